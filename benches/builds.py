"""The sections on the cost of builds, and on what a large program's executable costs to start."""

import json
import os
import platform
import shutil
from functools import cache
from statistics import median

import closure
import generated
import graalvm
from libraries import LIBRARIES
from measuring import median_mib, median_ms, megabytes, ratio_row, require_same, row
from tools import ROOT, run_step

# Marks: the most that jkiln may take, as a ratio to the peer unless a unit is named.
COLD_TIME = 1
COLD_MIB = 1200
CHANGED_TIME = 0.5
QUICK_TIME = 0.5
ANALYSIS_TIME = 0.25
ANALYSIS_MIB = 800
TENFOLD_PROGRAM = 12
TWO_CORES_TIME = 1 / 1.7
CLOSURE_SIZE = 0.7
CLOSURE_START_TIME = 0.5
CROSS_TIME = 1.1
GRAALVM_TIME = 0.1
GRAALVM_MEMORY = 0.25

ROUNDS = 3

# The class that gets changed. The change adds a class, a lambda and texts, so most addresses move.
LAUNCHER = "public class Launcher {{ public static void main(String[] arguments) {{ {} {}.main(arguments); }} }}"
CHANGE = """if (arguments.length > 99) {
    record Note(String text) {}
    java.util.function.Supplier<Note> note = () -> new Note("many arguments");
    System.err.println(note.get());
}"""


def closure_program(bench, change=""):
    """Returns the class path and main class of the Closure Compiler behind a launcher."""
    folder = bench.folder / "launcher"
    folder.mkdir(exist_ok=True)
    (folder / "Launcher.java").write_text(LAUNCHER.format(change, closure.MAIN_CLASS))
    run_step([bench.javac, "-proc:none", "-cp", closure.jar(), "-d", folder / "classes", folder / "Launcher.java"])
    return f"{folder / 'classes'}{os.pathsep}{closure.jar()}", "Launcher"


def hello_program(bench):
    run_step([bench.javac, "-d", bench.folder / "hello-classes", ROOT / "examples" / "Hello.java"])
    return bench.folder / "hello-classes", "Hello"


@cache
def closure_build(bench):
    """Builds it cold, once for all sections. Returns that run and the executable."""
    command, executable = bench.build_command(*closure_program(bench))
    run_step([*command, "-H:+ReturnAfterAnalysis"])
    return bench.measure(command), executable.rename(bench.folder / "closure")


def closure_builds(bench):
    def one_round():
        command, _ = bench.build_command(*closure_program(bench))
        cold = bench.measure(command)
        closure_program(bench, CHANGE)
        changed = bench.measure(command, warm=True)
        yardstick = bench.measure([bench.java, "-jar", closure.jar(), *closure.arguments("typescript")])
        return cold, changed, yardstick, *(bench.measure([*command, it]) for it in ["-Ob", "-H:+ReturnAfterAnalysis"])

    closure_build(bench)
    cold, changed, yardstick, quick, analysis = zip(*(one_round() for _ in range(ROUNDS)))
    for name, runs, mark, memory in [
        ("cold build", cold, COLD_TIME, COLD_MIB),
        ("after one class changed", changed, CHANGED_TIME, None),
        ("cold build with -Ob", quick, QUICK_TIME, None),
        ("analysis alone", analysis, ANALYSIS_TIME, ANALYSIS_MIB),
    ]:
        ratio_row(f"closure: {name}", "ms", median_ms(runs), median_ms(yardstick), "yardst.", mark)
        row(f"closure: {name}, memory", "MiB", median_mib(runs), memory)


def start_up_counts(bench, name, ours, theirs, peer):
    faults = [median(run.page_faults for run in runs) for runs in bench.interleave(5, ours, theirs)]
    ratio_row(f"{name}: page faults", "", *faults, peer)
    if not shutil.which("strace"):
        return print(f"{name}: system calls: skipped, as strace is not installed")

    def system_calls(command):
        run_step(["strace", "-f", "-qq", "-e", "signal=none", "-o", bench.folder / "calls", *command])
        return sum("resumed>" not in line for line in (bench.folder / "calls").read_text().splitlines())

    ratio_row(f"{name}: system calls", "", system_calls(ours), system_calls(theirs), peer)


def closure_executable(bench):
    (_, executable), peer = closure_build(bench), closure.graalvm_executable()
    ratio_row("closure: size", "MB", megabytes(executable), megabytes(peer), "GraalVM", CLOSURE_SIZE)
    for name, rounds, arguments, mark in [
        ("--version", 100, ["--version"], CLOSURE_START_TIME),
        ("jquery", 3, closure.arguments("jquery"), None),
    ]:
        ours, theirs = bench.interleave(rounds, [executable, *arguments], [peer, *arguments])
        require_same(f"closure {name}", (run.output for run in ours + theirs))
        ratio_row(f"closure {name}", "ms", median_ms(ours), median_ms(theirs), "GraalVM", mark)
        ratio_row(f"closure {name}, memory", "MiB", median_mib(ours), median_mib(theirs), "GraalVM")
    start_up_counts(bench, "closure --version", [executable, "--version"], [peer, "--version"], "GraalVM")


def debug_info(bench):
    """What -g adds to a large build."""
    cold, plain = closure_build(bench)
    command, executable = bench.build_command(*closure_program(bench))
    described = bench.measure([*command, "-g"])
    ratio_row("closure -g: cold build", "ms", described.ms, cold.ms, "no -g")
    ratio_row("closure -g: memory", "MiB", described.mib, cold.mib, "no -g")
    ratio_row("closure -g: size", "MB", megabytes(executable), megabytes(plain), "no -g")


def cross_build(bench):
    """A build for the other processor. Under an emulator, its executable must give the native one's output."""
    other = "aarch64" if platform.machine() == "x86_64" else "x86_64"
    if not shutil.which(f"{other}-linux-gnu-gcc") or not shutil.which(f"qemu-{other}"):
        return print(f"cross-build: skipped, as it needs {other}-linux-gnu-gcc and qemu-{other}")
    cold, native = closure_build(bench)
    command, executable = bench.build_command(*closure_program(bench))
    crossed = bench.measure([*command, f"--target=linux-{other}"])
    ratio_row(f"closure for {other}: cold build", "ms", crossed.ms, cold.ms, "native", CROSS_TIME)
    ratio_row(f"closure for {other}: size", "MB", megabytes(executable), megabytes(native), "native")
    emulated = [f"qemu-{other}", "-L", f"/usr/{other}-linux-gnu", executable]
    require_same("closure, emulated", (run_step([*it, *closure.arguments("jquery")]) for it in ([native], emulated)))


def levels(bench):
    """What -Ob and -Os gain and cost, against the default."""
    library = LIBRARIES["jsoup"]()
    program = library.compile_driver(bench.jdk, bench.folder / "jsoup-classes"), library.driver
    command, executable = bench.build_command(*program)
    run_step([*command, "-H:+ReturnAfterAnalysis"])
    figures = {}
    for level in ["-O2", "-Ob", "-Os"]:
        [builds] = bench.interleave(3, [*command, level])
        [runs] = bench.interleave(9, [executable, *library.documents[library.large]])
        figures[level] = median_ms(builds), megabytes(executable), median_ms(runs)
    for level in ["-Ob", "-Os"]:
        for (what, unit), ours, default in zip([("build", "ms"), ("size", "MB"), ("run", "ms")], figures[level], figures["-O2"]):
            ratio_row(f"jsoup {level}: {what}", unit, ours, default, "-O2")


def scaling(bench):
    large, small = (bench.build_command(*bench.generate(generated.write_hierarchies, size))[0] for size in [50_000, 5_000])
    [large_run], [small_runs] = bench.interleave(1, large), bench.interleave(3, small)
    ratio_row("50,000 methods: build", "ms", median_ms(large_run), median_ms(small_runs), "5,000", TENFOLD_PROGRAM)
    ratio_row("50,000 methods: build memory", "MiB", median_mib(large_run), median_mib(small_runs), "5,000", TENFOLD_PROGRAM)


def cores(bench):
    if len(os.sched_getaffinity(0)) < 2:
        return print("two cores: skipped, as there is only one")
    command, _ = bench.build_command(*closure_program(bench))
    run_step([*command, "-H:+ReturnAfterAnalysis"])
    trace = bench.folder / "trace.json"
    spans = {}
    for threads in [2, 1]:
        bench.measure([*command, f"--parallelism={threads}", "--trace", trace])
        spans[threads] = json.loads(trace.read_text())["traceEvents"]

    def ms(threads, stages):
        return sum(span["dur"] for span in spans[threads] if span["name"] in stages) / 1000

    stages = ["load", "boot", "analyze", "compile", "link"]
    ratio_row("closure: build on two cores", "ms", ms(2, stages), ms(1, stages), "one", TWO_CORES_TIME)
    for stage in stages:
        ratio_row(f"closure: {stage} on two cores", "ms", ms(2, [stage]), ms(1, [stage]), "one")


def against_graalvm(bench):
    """Takes many minutes, nearly all of them GraalVM's."""
    builder = graalvm.Builder(bench.jdk, bench.folder / "graalvm")
    for name, program in [("hello", hello_program(bench)), ("closure", closure_program(bench))]:
        command, _ = bench.build_command(*program)
        run_step([*command, "-H:+ReturnAfterAnalysis"])
        ours, theirs = bench.measure(command), bench.measure(builder.command(*program))
        ratio_row(f"{name}: cold build", "ms", ours.ms, theirs.ms, "GraalVM", GRAALVM_TIME)
        ratio_row(f"{name}: cold build, memory", "MiB", ours.mib, theirs.mib, "GraalVM", GRAALVM_MEMORY)


SECTIONS = {
    "closure-builds": closure_builds,
    "closure-executable": closure_executable,
    "debug-info": debug_info,
    "cross-build": cross_build,
    "levels": levels,
    "scaling": scaling,
    "cores": cores,
    "graalvm": against_graalvm,
}
