"""Run-time compilation, measured on the interpreters in examples/interpreters."""

import re
from statistics import geometric_mean, median

from measuring import BENCHES, columns, median_ms, megabytes, ratio_row, require_same, row
from tools import ROOT, run_step

FOLDER = BENCHES / "jit"
INTERPRETERS = ROOT / "examples" / "interpreters"
BACKENDS = ["tree", "bytecode"]
STEPS = "200000"
DEOPTIMIZATIONS = 10_000

# Marks. A workload must meet one of the first two.
INTERPRETER_TIME = 0.1
PLAIN_JAVA_TIME = 1.5
COMPILATION_MS = 10
DEOPTIMIZATION_MICROS = 20

COMPILED = re.compile(rb"^\[jit\] .*: compiled to \d+ bytes in (\d+) us$", re.MULTILINE)


def jit(bench):
    api, classes = bench.folder / "api.jar", bench.folder / "jit-classes"
    run_step([bench.javac, "-cp", api, "--source-path", INTERPRETERS, "-d", classes, *sorted(FOLDER.glob("*.java"))])
    executable = build_cost(bench, classes)
    java = [bench.java, "-cp", f"{classes}:{api}"]
    workloads(executable, java)
    compilations(executable)
    deoptimization(bench, classes)


def with_options(executable, options):
    return ["env", f"JAVA_TOOL_OPTIONS={options}", executable]


def timed(*command):
    """Returns the result and the milliseconds that Timing.java prints."""
    result, nanos = run_step(command).split()
    return result, int(nanos) / 1e6


def workloads(executable, java):
    uncompiled = []
    for program in sorted(FOLDER.glob("*.ember")):
        expected, plain = timed(*java, "Plain", program.stem, STEPS)
        for backend in BACKENDS:
            name, arguments = f"{program.stem}, {backend}", [program, backend.upper(), STEPS]
            launchers = [[executable], with_options(executable, "-Djkiln.jit=false"), [*java, "Guest"]]
            results, (compiled, off, hotspot) = zip(*(timed(*launcher, *arguments) for launcher in launchers))
            require_same(name, [expected, *results])
            ratio_row(f"{name}: compiled", "ms", compiled, hotspot, "HotSpot")
            ratio_row(f"{name}: compiled", "ms", compiled, plain, "Java")
            is_met = compiled <= INTERPRETER_TIME * hotspot or compiled <= PLAIN_JAVA_TIME * plain
            columns("", "", "", "", "", f"{INTERPRETER_TIME}x or {PLAIN_JAVA_TIME}x: {'met' if is_met else 'MISSED'}")
            ratio_row(f"{name}: compilation off", "ms", off, hotspot, "HotSpot")
            uncompiled.append(off / hotspot)
    columns("compilation off: geometric mean", "", "", "HotSpot", f"{geometric_mean(uncompiled):.2f}x", "")


def compilations(executable):
    """In the foreground, so that the compiler does not compete with the interpreter for a core."""
    launcher = with_options(executable, "-Djkiln.jit.trace=true -Djkiln.jit.background=false")
    for backend in BACKENDS:
        commands = [[*launcher, it, backend.upper(), STEPS] for it in sorted(FOLDER.glob("*.ember"))]
        times = [int(us) / 1000 for it in commands for us in COMPILED.findall(run_step(it, stream="stderr"))]
        row(f"{backend}: median of {len(times)} compilations", "ms", median(times), COMPILATION_MS)
        row(f"{backend}: longest compilation", "ms", max(times))


def deoptimization(bench, classes):
    command, executable = bench.build_command(classes, "Deoptimizing")
    run_step(command)
    count, ms = timed(executable, str(DEOPTIMIZATIONS))
    require_same("deoptimizations", [int(count), DEOPTIMIZATIONS])
    row("a deoptimization of four frames", "µs", 1000 * ms / DEOPTIMIZATIONS, DEOPTIMIZATION_MICROS)


def build_cost(bench, classes):
    """Compares with the same interpreters on a copy of the API that jkiln does not know. Returns the executable."""
    copies, inert = bench.folder / "inert-sources", bench.folder / "inert-classes"
    copies.mkdir()
    originals = [*INTERPRETERS.rglob("*.java"), *(ROOT / "api/jkiln/jit").glob("*.java"), *FOLDER.glob("*.java")]
    for file in originals:
        (copies / file.name).write_text(file.read_text().replace("jkiln.jit", "inert.jit"))
    run_step([bench.javac, "-d", inert, *sorted(copies.iterdir())])

    command, executable = bench.build_command(classes, "Guest")
    peer = bench.folder / "Guest-inert"
    peer_command = [peer if it == executable else it for it in bench.build_command(inert, "Guest")[0]]
    run_step([*command, "-H:+ReturnAfterAnalysis"])
    ours, theirs = bench.interleave(3, command, peer_command)
    ratio_row("interpreters: build", "ms", median_ms(ours), median_ms(theirs), "no API")
    ratio_row("interpreters: size", "MB", megabytes(executable), megabytes(peer), "no API")
    return executable


SECTIONS = {"jit": jit}
