"""The kernels, built by default and with a profile, against warmed HotSpot."""

import os
import sys
from statistics import geometric_mean

from libraries import maven_jar
from measuring import BENCHES, columns, ratio_row, require_same, verdict
from tools import run_step

# Marks for each build, as in `run`.
MEAN_TIME = {"default": 1.3, "profiled": 1.0}
WORST_TIME = {"default": 2.5, "profiled": 2}

HOTSPOT_MILLIS = 1800
EXECUTABLE_MILLIS = 500


def compare(bench, name, peers, builds):
    """Reports one kernel against the faster collector, and returns each build's ratio."""
    runs = {side: bench.measure([*command, name]) for side, command in (peers | builds).items()}
    require_same(name, (run.output.split()[2] for run in runs.values()))
    ms = {side: int(run.output.split()[1]) / 1e6 for side, run in runs.items()}
    peer = min(peers, key=ms.get)
    for build in builds:
        ratio_row(f"{name}, {build}", "ms", ms[build], ms[peer], peer)
    ratio_row(f"{name}, memory", "MiB", runs["default"].mib, runs[peer].mib, peer)
    return {build: ms[build] / ms[peer] for build in builds}


def summarize(half, ratios, complete):
    """The marks are for a complete half."""
    for build in MEAN_TIME:
        if times := {name: kernel[build] for name, kernel in ratios.items() if build in kernel}:
            mean, worst = geometric_mean(times.values()), max(times, key=times.get)
            columns(f"{half}, {build}: geometric mean", "", "", "", f"{mean:.2f}x", verdict(mean, MEAN_TIME[build] if complete else None, "x"))
            columns(f"{half}, {build}: worst", worst, "", "", f"{times[worst]:.2f}x", verdict(times[worst], WORST_TIME[build], "x"))


def measure(bench, chosen):
    """`chosen` has names of kernels and of halves."""
    classes = bench.folder / "kernel-classes"
    class_path = f"{classes}{os.pathsep}{maven_jar('gov.nist.math', 'scimark', '2.0')}"
    run_step([bench.javac, "-cp", class_path, "-d", classes, *(BENCHES / "kernels").rglob("*.java")])
    half_of = dict(line.split() for line in run_step([bench.java, "-cp", class_path, "Kernels", "--list"]).decode().splitlines())
    halves = list(dict.fromkeys(half_of.values()))
    if unknown := set(chosen) - {*half_of, *halves}:
        sys.exit(f"error: no kernel is called {min(unknown)}\n  fix: choose from {', '.join([*halves, *half_of])}")
    names = [name for name, half in half_of.items() if not chosen or name in chosen or half in chosen]

    clock = ["--cpu"] * bench.by_cpu
    peers = {gc: [*java, *clock, f"--millis={HOTSPOT_MILLIS}"] for gc, java in bench.hotspots(class_path, "Kernels").items()}
    executables = bench.default_and_profiled("kernels", class_path, "Kernels", lambda executable: bench.train(executable, "--train"))
    builds = {build: [executable, *clock, f"--millis={EXECUTABLE_MILLIS}"] for build, executable in executables.items()}
    ratios = {name: compare(bench, name, peers, builds) for name in names}
    for half in halves:
        members = [name for name in half_of if half_of[name] == half]
        summarize(half, {name: ratios[name] for name in members if name in ratios}, ratios.keys() >= set(members))
