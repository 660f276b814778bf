#!/usr/bin/env python3
"""Records src/typical.iprof: how the JDK's own methods branch and call in a range of programs.

None of the programs that the benchmarks hold out is among them.
"""

import argparse
import os
import tempfile
import zlib
from collections import Counter, defaultdict
from pathlib import Path

import programs
from libraries import LIBRARIES, maven_jar
from tools import DEFAULT_JKILN, ROOT, build_command, find_jdk, find_jkiln, run_step

LIBRARY_PROGRAMS = [*LIBRARIES.values(), programs.dx]
# A longer run is scaled down to this many calls, so that none outweighs the others.
MOST_CALLS = 20_000_000
# What has counted less is left out.
LEAST_WORK = 20_000
LEAST_SHARE = 0.04


def read(path):
    """Returns the counts of the JDK's methods by the words before them, over all contexts, and the number of all calls."""
    methods, counts, calls = defaultdict(Counter), None, 0
    for kind, *words in map(str.split, path.read_text().splitlines()[1:-1]):
        if kind in ("method", "jdk"):
            counts = methods[words[0]] if kind == "jdk" and "$$Lambda" not in words[0] else Counter()
        elif kind == "entries":
            counts["entries",] += int(words[0])
            calls += int(words[0])
        else:
            key, count, *receiver = words
            is_shared = receiver and receiver[0].startswith(("java.", "jdk.", "sun.")) and "$$Lambda" not in receiver[0]
            counts[(kind, key, *(receiver if is_shared else []))] += int(count)
    return methods, calls


def runs(jkiln, jdk, folder):
    """Yields a command for each run."""

    def build(class_path, main_class):
        run_step([*build_command(jkiln, jdk, class_path, main_class, folder / "program"), "--pgo-instrument"])
        return folder / "program"

    for fetch in LIBRARY_PROGRAMS:
        library = fetch()
        print(library.name, flush=True)
        program = build(library.compile_driver(jdk, folder / library.name), library.driver)
        yield [program, *library.documents[library.large]]
    class_path = f"{folder / 'kernels'}{os.pathsep}{maven_jar('gov.nist.math', 'scimark', '2.0')}"
    run_step([jdk / "bin" / "javac", "-cp", class_path, "-d", folder / "kernels", *(ROOT / "benches" / "kernels").rglob("*.java")])
    program = build(class_path, "Kernels")
    for name, half in map(str.split, run_step([program, "--list"], folder).decode().splitlines()):
        if half == "tuning":
            yield [program, "--train", name]


def lines(name, counts):
    calls = Counter()
    for (kind, *words), count in counts.items():
        if kind == "call":
            calls[words[0]] += count
    kept = Counter()
    for words, count in counts.items():
        is_minor = words[0] == "call" and count < LEAST_SHARE * calls[words[1]]
        kept[words[:2] if is_minor else words] += count
    yield f"jdk {name}"
    yield f"entries {rounded(kept.pop(('entries',)))}"
    for (kind, key, *receiver), count in sorted(kept.items()):
        yield " ".join([kind, key, str(rounded(count)), *receiver])


def rounded(count):
    return max(1, int(float(f"{count:.2g}")))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("jkiln", nargs="?", default=DEFAULT_JKILN, help="default: target/release/jkiln")
    jkiln, total = find_jkiln(parser.parse_args().jkiln), defaultdict(Counter)
    with tempfile.TemporaryDirectory() as folder:
        for command in runs(jkiln, find_jdk(), Path(folder)):
            run_step(command, folder)
            methods, calls = read(Path(folder, "default.iprof"))
            for name, counts in methods.items():
                total[name].update({words: count * min(1, MOST_CALLS / calls) for words, count in counts.items()})
    work = lambda counts: sum(count for words, count in counts.items() if words[0] != "call")
    kept = sorted(name for name, counts in total.items() if work(counts) >= LEAST_WORK)
    text = "".join(f"{line}\n" for line in ["jkiln profile 1", *(line for name in kept for line in lines(name, total[name]))])
    (ROOT / "src" / "typical.iprof").write_text(f"{text}end {zlib.crc32(text.encode()):x}\n")
    print(f"{len(kept)} methods, {len(text)} bytes")


if __name__ == "__main__":
    main()
