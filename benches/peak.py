"""The peak speed of large programs, built by default and with a profile that is trained on other input."""

import os
import socket
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import median

import closure
import programs
import servers
from libraries import maven_jar, npm_file, unpacked
from measuring import BENCHES, median_mib, ratio_row, require_same
from tools import run_step

# Marks for each build, as in `run`.
CLOSURE_TIME = {"default": 1 / 1.2, "profiled": 1 / 2}
CLOSURE_MEMORY = {"default": 1, "profiled": None}
STEADY_TIME = {"default": 1.4, "profiled": 1.1}
STEADY_MEMORY = {"default": None, "profiled": 0.5}

# How long the work is repeated. HotSpot needs most of its time to warm up.
HOTSPOT_SECONDS = {"h2": 20, "javac": 40, "rhino": 15, "jetty": 20}
EXECUTABLE_SECONDS = 6
TRAINING_SECONDS = 2

CONNECTIONS = 8
PIPELINED = 4
JETTY_TIMED = ["/element-list", "/overview-summary.html", "/script.js", "/absent"]
JETTY_TRAINING = ["/package-search-index.js", "/help-doc.html", "/legal/absent", "/jquery-ui.overrides.css"]


@dataclass(frozen=True)
class Steady:
    ms: float
    mib: float
    result: object


def closure_compiler(bench):
    """Whole processes, against Google's executable."""
    sources = [npm_file("esprima", "4.0.1", "dist/esprima.js"), npm_file("marked", "0.8.2", "lib/marked.js")]
    sources.append(npm_file("moment", "2.30.1", "moment.js"))
    builds = bench.default_and_profiled(
        "closure", closure.jar(), closure.MAIN_CLASS, lambda executable: bench.train(executable, *closure.OPTIONS, *sources)
    )
    for name in closure.INPUTS:
        commands = ([executable, *closure.arguments(name)] for executable in [closure.graalvm_executable(), *builds.values()])
        theirs, *sides = bench.interleave(1 if name == "typescript" else 3, *commands)
        require_same(f"closure {name}", (run.output for runs in [theirs, *sides] for run in runs))
        for build, ours in zip(builds, sides):
            ms = (median(run.cpu_ms if bench.by_cpu else run.ms for run in runs) for runs in [ours, theirs])
            ratio_row(f"closure {name}, {build}", "ms", *ms, "GraalVM", CLOSURE_TIME[build])
            ratio_row(f"closure {name}, {build}, memory", "MiB", median_mib(ours), median_mib(theirs), "GraalVM", CLOSURE_MEMORY[build])


def settled(times):
    """The median of the last quarter."""
    return median(times[-max(1, len(times) // 4) :])


def steady_state(bench, name, class_path, main_class, run):
    """`run` takes a command, the seconds that it may work, and whether this is training."""
    builds = bench.default_and_profiled(name, class_path, main_class, lambda executable: run([executable], TRAINING_SECONDS, True))
    peers = {gc: run(java, HOTSPOT_SECONDS[name], False) for gc, java in bench.hotspots(class_path, main_class).items()}
    peer = min(peers, key=lambda gc: peers[gc].ms)
    for build, executable in builds.items():
        ours, theirs = run([executable], EXECUTABLE_SECONDS, False), peers[peer]
        require_same(name, [ours.result, theirs.result])
        ratio_row(f"{name}, {build}", "ms", ours.ms, theirs.ms, peer, STEADY_TIME[build])
        ratio_row(f"{name}, {build}, memory", "MiB", ours.mib, theirs.mib, peer, STEADY_MEMORY[build])


def repeated(bench, library, main_class, timed, training):
    """A program in benches/peak repeats the work of the library's driver."""
    classes = bench.folder / f"{library.name}-classes"
    class_path = library.compile_driver(bench.jdk, classes)
    sources = [BENCHES / "peak" / f"{main_class}.java", BENCHES / "peak" / "Repeats.java", BENCHES / "kernels" / "Clock.java"]
    run_step([bench.javac, "-cp", class_path, "-d", classes, *sources])

    def run(command, seconds, is_training):
        done = bench.measure([*command, "CPU" if bench.by_cpu else "WALL", str(seconds), *(training if is_training else timed)])
        checksum, *nanos = done.output.split()
        return Steady(settled([int(time) / 1e6 for time in nanos]), done.mib, checksum)

    steady_state(bench, library.name, class_path, main_class, run)


def h2(bench):
    repeated(bench, programs.h2(), "RepeatLedger", timed=["2000", "1"], training=["700", "2"])


def javac(bench):
    library = programs.javac()
    other = unpacked(maven_jar("commons-io", "commons-io", "2.16.1", "sources"))
    repeated(bench, library, "RepeatCompiler", library.documents[library.large], [bench.jdk, other, "org"])


def rhino(bench):
    library = programs.rhino()
    *marked, _ = library.documents[library.small]
    repeated(bench, library, "RepeatScript", library.documents[library.large], [*marked, npm_file("ajv", "6.12.6", "README.md")])


def fetch_for(port, paths, seconds):
    """Returns the number of responses, and their distinct statuses."""
    requests = b"".join(f"GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode() for path in paths * PIPELINED)
    count, statuses, end = 0, set(), time.monotonic() + seconds
    with socket.create_connection(("127.0.0.1", port), timeout=60) as connection, connection.makefile("rb") as responses:
        while time.monotonic() < end:
            connection.sendall(requests)
            for path in paths * PIPELINED:
                status, *headers = iter(lambda: responses.readline().rstrip(), b"")
                [length] = (int(line.split()[1]) for line in headers if line.startswith(b"Content-Length:"))
                statuses.add((path, status, len(responses.read(length))))
                count += 1
    return count, statuses


def cpu_ms(process):
    user, system = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) * 1000 / os.sysconf("SC_CLK_TCK")


def serve(bench, command, seconds, is_training):
    """The time is the server's CPU time for a thousand requests, since the client shares the machine."""
    arguments = [*command, *servers.jetty_arguments("platform")]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(arguments, cwd=bench.folder, **pipes) as server, ThreadPoolExecutor(CONNECTIONS) as clients:
        port = int(server.stdout.readline().split()[0])
        times, statuses = [], set()
        for _ in range(seconds):
            start = cpu_ms(server)
            counts, seen = zip(*clients.map(partial(fetch_for, port, JETTY_TRAINING if is_training else JETTY_TIMED), [1] * CONNECTIONS))
            times.append((cpu_ms(server) - start) * 1000 / sum(counts))
            statuses = statuses.union(*seen)
        [kib] = (int(line.split()[1]) for line in Path(f"/proc/{server.pid}/status").read_text().splitlines() if line.startswith("VmHWM"))
    return Steady(settled(times), kib / 1024, frozenset(statuses))


def jetty(bench):
    library = servers.jetty()
    class_path = library.compile_driver(bench.jdk, bench.folder / "jetty-classes")
    steady_state(bench, "jetty", class_path, library.driver, partial(serve, bench))


SECTIONS = {"peak-closure": closure_compiler, "peak-h2": h2, "peak-javac": javac, "peak-rhino": rhino, "peak-jetty": jetty}
