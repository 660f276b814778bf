"""What all sections of the benchmarks share: running and timing commands, and printing rows."""

import os
import re
import sys
from dataclasses import dataclass
from statistics import median
from types import SimpleNamespace

from tools import ROOT, build_command, run_step

BENCHES = ROOT / "benches"

ANALYSIS_LINE = re.compile(
    rb"^analyze +(?P<seconds>[\d.]+) s +(?P<mib>\d+) MiB +(?P<methods>\d+) methods, \d+ classes, (?P<bound>\d+) bound "
    rb"of (?P<virtual>\d+) virtual calls, (?P<operations>\d+) operations, (?P<largest>\d+) in the largest",
    re.MULTILINE,
)


@dataclass(frozen=True)
class Run:
    ms: float
    mib: float
    output: bytes
    page_faults: int
    cpu_ms: float


class Bench:
    """The tools and the scratch folder that the sections share."""

    def __init__(self, jkiln, jdk, folder, by_cpu, profiles):
        self.jkiln, self.jdk, self.folder = jkiln, jdk, folder
        self.by_cpu, self.profiles = by_cpu, profiles
        self.java, self.javac = jdk / "bin" / "java", jdk / "bin" / "javac"
        self.meter = self.compile_c("measure")
        os.environ["JKILN_CACHE_DIR"] = str(folder / "cache")

    def set_up(self):
        """Fills the cache with the Java support, as a user's first build does."""
        row("set-up, once for each JDK", "ms", self.measure([self.jkiln, "api", "--jdk", self.jdk, "-o", self.folder / "api.jar"]).ms)

    def compile_c(self, name):
        executable = self.folder / f"{name}-c"
        run_step(["cc", "-O2", "-o", executable, BENCHES / f"{name}.c"])
        return executable

    def build_command(self, class_path, main_class):
        """Returns a jkiln command and the executable that it makes."""
        executable = self.folder / main_class
        return build_command(self.jkiln, self.jdk, class_path, main_class, executable), executable

    def build(self, name, class_path, main_class):
        """Builds a program once, reports the cost and returns the executable."""
        command, executable = self.build_command(class_path, main_class)
        # This extracts the JDK's tables that the program needs, which counts as set-up.
        run_step([*command, "-H:+ReturnAfterAnalysis"])
        run = self.measure(command)
        row(f"{name}: build", "ms", run.ms)
        row(f"{name}: build memory", "MiB", run.mib)
        row(f"{name}: size", "MB", megabytes(executable))
        return executable

    def default_and_profiled(self, name, class_path, main_class, train):
        """Returns the executables by their build's name. `train` runs the instrumented one in the scratch folder."""
        executables = {"default": self.build(name, class_path, main_class).rename(self.folder / f"{name}-default")}
        if self.profiles:
            command, executable = self.build_command(class_path, main_class)
            run_step([*command, "--pgo-instrument"])
            train(executable)
            profile = (self.folder / "default.iprof").rename(self.folder / f"{name}.iprof")
            row(f"{name}, profiled: build", "ms", self.measure([*command, f"--pgo={profile}"]).ms)
            row(f"{name}, profiled: size", "MB", megabytes(executable))
            executables["profiled"] = executable
        return executables

    def train(self, *command):
        run_step(command, self.folder)

    def hotspots(self, class_path, main_class):
        """Returns a command for each collector."""
        return {gc: [self.java, f"-XX:+Use{gc}GC", "-cp", class_path, main_class] for gc in ["Serial", "G1"]}

    def analyze(self, rounds, *builds):
        """Analyzes in turn; a build is a class path, a main class and options. Returns each one's median figures."""

        def once(class_path, main_class, *options):
            command = [*self.build_command(class_path, main_class)[0], "--verbose", "-H:+ReturnAfterAnalysis", *options]
            return ANALYSIS_LINE.search(run_step(command, stream="stderr")).groupdict()

        def medians(runs):
            return SimpleNamespace(**{figure: median(float(run[figure]) for run in runs) for figure in runs[0]})

        return [medians(runs) for runs in zip(*([once(*build) for build in builds] for _ in range(rounds)))]

    def generate(self, write, size):
        """Compiles a generated program. Returns its class path and main class."""
        folder = self.folder / f"{write.__name__}-{size}"
        if not folder.exists():
            folder.mkdir()
            write(folder, size)
            run_step([self.javac, "-d", folder / "classes", *sorted(folder.glob("*.java"))])
        return folder / "classes", "Main"

    def measure(self, command, warm=False):
        """Unless it is to be `warm`, a build finds no machine code in the cache."""
        for code in [] if warm else self.folder.glob("cache/entries/code-*"):
            code.unlink()
        report = self.folder / "report"
        output = run_step([self.meter, report, *command], self.folder)
        seconds, kib, page_faults, cpu_seconds = report.read_text().split()
        return Run(float(seconds) * 1000, int(kib) / 1024, output, int(page_faults), float(cpu_seconds) * 1000)

    def interleave(self, rounds, *commands):
        """Runs the commands in turn, so that drifting load slows all alike. Returns each one's runs."""
        return list(zip(*([self.measure(command) for command in commands] for _ in range(rounds))))


def megabytes(file):
    return file.stat().st_size / 1e6


def require_same(what, results):
    if len(set(results)) != 1:
        sys.exit(f"error: {what}: jkiln's executable and its peer gave different results")


def columns(measure, ours, theirs, peer, ratio, mark):
    print(f"{measure:<42}{ours:>13}{theirs:>13}  {peer:<8}{ratio:>7}  {mark}".rstrip(), flush=True)


def amount(value, unit):
    decimals = 0 if not unit or value >= 100 else 2 if value < 10 else 1
    return f"{value:,.{decimals}f} {unit:<3}"


def verdict(value, mark, unit):
    return "" if mark is None else f"{round(mark, 3)}{unit}: {'met' if value <= mark else 'MISSED'}"


def row(measure, unit, ours, limit=None):
    columns(measure, amount(ours, unit), "", "", "", verdict(ours, limit, f" {unit}".rstrip()))


def ratio_row(measure, unit, ours, theirs, peer, mark=None):
    ratio = ours / theirs
    columns(measure, amount(ours, unit), amount(theirs, unit), peer, f"{ratio:.2f}x", verdict(ratio, mark, "x"))


def median_ms(runs):
    return median(run.ms for run in runs)


def median_mib(runs):
    return median(run.mib for run in runs)
