"""The speed of reflective calls, and what inference adds to an executable."""

import os
from statistics import median

import binding
from measuring import BENCHES, megabytes, ratio_row, require_same
from tools import run_step

# Marks: the most that jkiln may take, as a ratio to the peer.
VARIABLE_CALL = 1.0
CONSTANT_CALL = 1.1
INFERRED_SIZE = 1.25


def calls(bench):
    classes = bench.folder / "reflection-classes"
    run_step([bench.javac, "-d", classes, BENCHES / "reflection" / "Reflect.java"])
    build, executable = bench.build_command(classes, "Reflect")
    run_step(build)
    sides = bench.interleave(3, [executable], [bench.java, "-cp", classes, "Reflect"])
    ours, theirs = ([line.split() for run in runs for line in run.output.decode().splitlines()] for runs in sides)

    def nanoseconds(lines, kernel):
        return median(float(time) for name, time, _ in lines if name == kernel)

    for kernels in [["direct", "constant"], ["variable"]]:
        require_same("reflection", (result for name, _, result in ours + theirs if name in kernels))
    ratio_row("Method.invoke", "ns", nanoseconds(ours, "variable"), nanoseconds(theirs, "variable"), "HotSpot", VARIABLE_CALL)
    ratio_row("constant reflection", "ns", nanoseconds(ours, "constant"), nanoseconds(ours, "direct"), "direct", CONSTANT_CALL)


def inferred_size(bench):
    """The exact metadata is what one run of the driver looks up."""
    library = binding.LIBRARIES["jackson"]()
    class_path = library.compile_driver(bench.jdk, bench.folder / "jackson-classes")
    build, executable = bench.build_command(class_path, library.driver)
    run_step(build)
    inferred = megabytes(executable)
    metadata = bench.folder / "jackson-metadata"
    metadata.mkdir()
    output = run_step(["env", f"JAVA_TOOL_OPTIONS=-Djkiln.recordLookups={metadata}{os.sep}reachability-metadata.json", executable])
    run_step([*build, "--exact-reachability-metadata", f"-H:ConfigurationFileDirectories={metadata}"])
    require_same("jackson", [output, run_step([executable])])
    ratio_row("jackson: size with inference", "MB", inferred, megabytes(executable), "exact", INFERRED_SIZE)


def measure(bench):
    calls(bench)
    inferred_size(bench)
