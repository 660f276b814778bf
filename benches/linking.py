"""The section `linking` of benches/run: what a call costs through a proxy or a handle."""

import os
import sys

from measuring import ratio_row
from tools import ROOT, run_step

PROXY_AGAINST_HOTSPOT = 0.5
AGAINST_DIRECT_CALL = 1.1
# Each way that should cost nothing, with the direct one that does the same work.
DIRECT_WAYS = {
    "link-time proxy": ("linked-proxy", "interface"),
    "constant handle": ("handle", "call"),
    "constant chain of combinators": ("chain", "branch"),
    "constant VarHandle": ("variable", "field"),
}


def best_times(runs):
    """Nanoseconds for a call, and checksums, by way."""
    lines = [line.split() for run in runs for line in run.output.decode().splitlines()]
    times = {name: min(float(time) for other, time, _ in lines if other == name) for name, _, _ in lines}
    return times, {name: checksum for name, _, checksum in lines}


def linking(bench):
    api, classes = bench.folder / "api.jar", bench.folder / "linking-classes"
    run_step([bench.jkiln, "api", "--jdk", bench.jdk, "-o", api])
    run_step([bench.javac, "-cp", api, "-d", classes, ROOT / "benches" / "linking" / "Indirection.java"])
    executable = bench.build("linking", classes, "Indirection")
    java = [bench.java, "-cp", os.pathsep.join(map(str, [classes, api])), "Indirection"]
    (ours, our_sums), (theirs, their_sums) = map(best_times, bench.interleave(2, [executable], java))
    if our_sums != their_sums or any(our_sums[way] != our_sums[direct] for way, direct in DIRECT_WAYS.values()):
        sys.exit("error: linking: two ways of making the same calls gave different results")

    ratio_row("delegating Proxy, five methods", "ns", ours["proxy"], theirs["proxy"], "java", PROXY_AGAINST_HOTSPOT)
    for title, (way, direct) in DIRECT_WAYS.items():
        ratio_row(title, "ns", ours[way], ours[direct], "direct", AGAINST_DIRECT_CALL)
        ratio_row(title, "ns", ours[way], theirs[way], "java")
    ratio_row("chain that is no constant", "ns", ours["late-chain"], theirs["late-chain"], "java")


SECTIONS = {"linking": linking}
