"""Prints the failures, and the tables of docs/compatibility.md."""

import collections
import re

from catalog import AREAS

CAUSES = {
    "Defines a class at run time": "Defining a class",
    "Asks for a class, member, array class, proxy or resource that inference left out": "is not in this executable",
    "Runs out of time": "out of CPU time|timed out",
    "Uses AWT, native code or another unsupported feature": "is not supported in a jkiln",
    "Does not build": "the build failed",
    "Others": "",
}


def cause_of(failure):
    return next(cause for cause, pattern in CAUSES.items() if re.search(pattern, failure))


def summarize(tests, verdicts, hotspot):
    """Returns the rate of all."""
    counted = [test for test in tests if test.name in verdicts and not hotspot.get(test.name)]
    failed = [test for test in counted if verdicts[test.name]]
    for test in failed:
        print(f"{test.name}: {verdicts[test.name]}")

    print("\n| Area | Pass | Of | Rate |\n|---|---|---|---|")
    totals, failures = (collections.Counter(test.area for test in some) for some in [counted, failed])
    rows = [(f"`{area}`", totals[area] - failures[area], totals[area]) for area in AREAS if totals[area]]
    for name, passed, total in [*rows, ("All", len(counted) - len(failed), len(counted))]:
        rate = passed / max(total, 1)
        print(f"| {name} | {passed:,} | {total:,} | {rate:.1%} |")

    print("\n| Cause | Failures |\n|---|---|")
    causes = collections.Counter(cause_of(verdicts[test.name]) for test in failed)
    for cause in filter(causes.get, CAUSES):
        print(f"| {cause} | {causes[cause]} |")

    left_out = sum(bool(hotspot.get(test.name)) for test in tests)
    unasked = sum(test.name not in hotspot for test in counted)
    print(f"\nOf {len(tests):,} tests, {left_out} fail on HotSpot and {len(tests) - len(counted) - left_out} have not run.")
    print(f"HotSpot has not run {unasked:,} of those that pass.")
    return rate
