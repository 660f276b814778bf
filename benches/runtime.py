"""The collector's pauses, the library's loops that the runtime replaces, and threads that wait for each other, against HotSpot."""

import re
from collections import defaultdict
from math import ceil
from statistics import geometric_mean

from measuring import BENCHES, columns, median_ms, ratio_row, require_same
from tools import run_step

LIVE_MIB = 1024
# A mark, as in `run`.
PAUSE_TIME = 0.5

PAUSE = re.compile(rb"Pause .* ([\d.]+)ms")


def prepare(bench, folder, program):
    """Returns the commands of the executable, and of HotSpot with Serial."""
    classes = bench.folder / f"{folder}-classes"
    run_step([bench.javac, "-d", classes, BENCHES / folder / f"{program}.java"])
    return [bench.build(program.lower(), classes, program)], bench.hotspots(classes, program)["Serial"]


def pauses(bench):
    """Each side's own log times its pauses, once the cache is full."""
    logged = ["/bin/sh", "-c", 'JAVA_TOOL_OPTIONS="-Xlog:gc:stderr -Xmx4g" exec "$@" 2>&1', "sh"]
    runs = [bench.measure([*logged, *command, str(LIVE_MIB)]) for command in prepare(bench, "collector", "Cache")]
    require_same("pauses", (run.output.split()[-1] for run in runs))
    sides = [sorted(map(float, PAUSE.findall(run.output.partition(b"serving")[2]))) for run in runs]
    for name, share, mark in [("median", 0.5, None), ("99th percentile", 0.99, PAUSE_TIME), ("longest", 1, None)]:
        ratio_row(f"pauses: {name}", "ms", *(side[ceil(share * len(side)) - 1] for side in sides), "Serial", mark)
    ratio_row("pauses: number", "", *map(len, sides), "Serial")
    ratio_row("pauses: all together", "ms", *map(sum, sides), "Serial")
    ratio_row("pauses: the whole process", "ms", *(run.ms for run in runs), "Serial")
    ratio_row("pauses: memory", "MiB", *(run.mib for run in runs), "Serial")


def intrinsics(bench):
    executable, (java, *arguments) = prepare(bench, "intrinsics", "Intrinsics")
    sides = [run_step(command).decode().splitlines() for command in [executable, [java, "-Xbatch", *arguments]]]
    ratios = defaultdict(list)
    for ours, theirs in zip(*sides):
        (name, length, our_time, our_result), (*_, their_time, their_result) = ours.split(), theirs.split()
        require_same(name, [our_result, their_result])
        ratio_row(f"{name}: {length}", "ns", float(our_time), float(their_time), "Serial")
        ratios[int(length)].append(float(our_time) / float(their_time))
    for length, group in ratios.items():
        columns(f"intrinsics: geometric mean at {length}", "", "", "", f"{geometric_mean(group):.2f}x", "")


def handoffs(bench):
    commands = prepare(bench, "intrinsics", "Handoffs")
    for name in ["synchronized", "park", "wait"]:
        ours, theirs = bench.interleave(3, *([*command, name] for command in commands))
        require_same(name, (run.output for run in ours + theirs))
        ratio_row(f"handoffs: {name}", "ms", median_ms(ours), median_ms(theirs), "Serial")


SECTIONS = {"pauses": pauses, "intrinsics": intrinsics, "handoffs": handoffs}
