"""Finds and runs the programs that the test and benchmark scripts drive."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
DEFAULT_JKILN = ROOT / "target" / "release" / "jkiln"


def find_jdk():
    """Returns the home of a JDK 25: JAVA_HOME's, else one on PATH, else one in /usr/lib/jvm."""
    homes = [Path(os.environ["JAVA_HOME"])] if os.environ.get("JAVA_HOME") else []
    homes += [Path(folder, "javac").resolve().parent.parent for folder in os.get_exec_path()]
    homes += sorted(Path("/usr/lib/jvm").glob("*"))
    for home in homes:
        release = home / "release"
        if release.is_file() and (home / "bin" / "javac").is_file():
            if re.search(r'^JAVA_VERSION="25\b', release.read_text(), re.MULTILINE):
                return home
    sys.exit("error: no JDK 25 was found\n  fix: install one, or point JAVA_HOME at it")


def find_jkiln(path):
    found = shutil.which(path)
    if not found:
        sys.exit(f"error: {path} is not an executable\n  fix: run `cargo build --release`, or name another")
    return Path(found).resolve()


def build_command(jkiln, jdk, class_path, main_class, output):
    """The jkiln command for a program. It names the JDK only so that both sides use the same one."""
    return [jkiln, "--jdk", jdk, "-cp", class_path, "-o", output, main_class]


def run_step(command, folder=None, stream="stdout"):
    """Returns what a command that must succeed writes to `stream`; exits with its messages if it fails."""
    if not shutil.which(command[0]):
        sys.exit(f"error: {command[0]} was not found\n  fix: install it and put it on PATH")
    result = subprocess.run(command, cwd=folder, capture_output=True)
    if result.returncode != 0:
        messages = (result.stdout + result.stderr).decode(errors="replace")
        sys.exit(f"error: this failed: {shlex.join(map(str, command))}\n{messages}")
    return getattr(result, stream)
