"""What servers spend their time on, against HotSpot: virtual threads, files, sockets, TLS and checksums."""

from statistics import median

from measuring import BENCHES, ratio_row, row
from servers import PASSWORD, make_keys
from tools import run_step

# Marks, as in `run`.
SWITCH_TIME = 1
PARKED_BYTES = 1500
TRANSFER_TIME = 1.2

SWITCHES = {
    "yield": "yield",
    "deep-yield": "yield 1,000 frames deep",
    "park": "park and unpark",
    "monitor": "wait and notify",
    "start": "start and end",
}
TRANSFERS = [
    "file-streams",
    "file-channels",
    "socket-streams",
    "socket-channels",
    "TLS_AES_256_GCM_SHA384",
    "TLS_CHACHA20_POLY1305_SHA256",
]
CHECKSUMS = ["SHA-256", "SHA-512", "CRC32", "CRC32C", "Adler32"]


def prepare(bench, program):
    """Returns a function that runs the program on both sides, and gives each one's median figure and its last run."""
    classes = bench.folder / f"{program}-classes"
    run_step([bench.javac, "-d", classes, BENCHES / "services" / f"{program}.java"])
    commands = [[bench.build(program.lower(), classes, program)], [bench.java, "-cp", classes, program]]

    def compare(rounds, *arguments):
        sides = bench.interleave(rounds, *([*command, *arguments] for command in commands))
        return [median(float(run.output) for run in runs) for runs in sides], [runs[-1] for runs in sides]

    return compare


def virtual_threads(bench):
    compare = prepare(bench, "Switching")
    for name, title in SWITCHES.items():
        ratio_row(f"virtual: {title}", "ns", *compare(3, name)[0], "java", SWITCH_TIME)
    (ours, theirs), runs = compare(1, "parked")
    row("virtual: heap for each of a million", "B", ours, PARKED_BYTES)
    ratio_row("virtual: heap for each of a million", "B", ours, theirs, "java")
    ratio_row("virtual: peak memory with a million", "MiB", *(run.mib for run in runs), "java")
    row("virtual: young pause beside a million", "us", compare(1, "young-pause")[0][0])


def transfers(bench):
    compare, store = prepare(bench, "Transfers"), make_keys(bench.jdk, bench.folder) / "keys.p12"
    for name in TRANSFERS + CHECKSUMS:
        mark = TRANSFER_TIME if name in TRANSFERS else None
        ratio_row(f"1 GiB: {name}", "ms", *compare(1, name, store, PASSWORD)[0], "java", mark)


SECTIONS = {"virtual-threads": virtual_threads, "transfers": transfers}
