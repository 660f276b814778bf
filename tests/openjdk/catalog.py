"""Fetches OpenJDK's tests from Debian's source package, and picks those that are one file with a `main`."""

import re
import shlex
import sys
from dataclasses import dataclass
from pathlib import Path

from libraries import cached
from tools import run_step

PACKAGE, SUITE = "openjdk-25", "trixie"
AREAS = {name: f"jdk/java/{name}" for name in ["io", "lang", "math", "net", "nio", "security", "text", "util"]}
AREAS["compiler"] = "hotspot/jtreg/compiler"

NEEDS_MORE_FILES = {"library", "build", "compile", "ignore"}
OTHER_MACHINE = re.compile(r'^\(*os.family == "(windows|mac|aix)"|os.maxMemory|vm.debug(?! *(!=|== false))')
# Both runs are without HotSpot's own tuning, such as -Xcomp and -XX.
RUN_OPTION = re.compile(r"-D|-Xmx|-Xss")
BUILD_OPTION = re.compile(r"-(ea|da|esa|dsa|enable(system)?assertions)\b|--enable-preview|--add-(exports|opens|modules)=")
STRING = re.compile(r'"(?:[^"\\\n]|\\.)*"')
HOST = re.compile(
    r"(?:https?|ftp|ldap)://(?!localhost|127\.|\[::1|[\"/])"
    r"|\w\.(?:com|org|net|edu|gov|mil)(?![\w.])"
    r"|(?<![\d.])(?!127\.|0\.0\.0\.0)(?:\d{1,3}\.){3}\d{1,3}(?![\d.])"
)
USES_NETWORK = re.compile(r"java\.net|java\.nio\.channels|javax\.naming")


@dataclass(frozen=True)
class Test:
    name: str
    area: str
    source: Path
    main_class: str
    arguments: list[str]
    run_options: list[str]
    build_options: list[str]


def fetch():
    """Returns the folder `test` of OpenJDK's sources."""

    def download(scratch):
        fields = ["--format", "$(REPO_URI)", "Label: Debian", "Created-By: Packages"]
        mirrors = run_step(["apt-get", "indextargets", *fields]).decode().split()
        if not mirrors:
            sys.exit("error: apt knows no Debian mirror\n  fix: run this on Debian, after `apt-get update`")
        (scratch / "lists" / "partial").mkdir(parents=True)
        (scratch / "sources.list").write_text(f"deb-src {mirrors[0]} {SUITE} main\n")
        private = {"Etc::sourcelist": "sources.list", "Etc::sourceparts": "none", "State::lists": "lists", "Cache": "."}
        apt = ["apt-get", *(f"-oDir::{key}={scratch / path}" for key, path in private.items())]
        run_step([*apt, "update"])
        run_step([*apt, "source", "--download-only", PACKAGE], scratch)
        [archive] = scratch.glob("*.orig.tar.xz")
        folders = [f"*/test/{folder}/*" for folder in AREAS.values()]
        run_step(["tar", "-xf", archive, "--strip-components=1", "--wildcards", *folders], scratch)
        return scratch / "test"

    return cached(f"{PACKAGE}-tests", download)


def tags_of(text):
    """The tags of the file's first test description, as pairs of a name and its text."""
    comment = next((it for it in re.findall(r"/\*(.*?)\*/", text, re.DOTALL) if re.search(r"@test\b", it)), "")
    words = " ".join(re.sub(r"(^|\n)\s*\*+", " ", comment).split())
    return [(name, rest.strip()) for name, rest in re.findall(r"(?<!\S)@(\w+)((?:(?!\s@\w).)*)", words)]


def module_options(modules):
    for word in modules.split():
        target, _, access = word.partition(":")
        if target.startswith("jdk.incubator.") and "/" not in target:
            yield f"--add-modules={target}"
        if "/" in target and access != "open":
            yield f"--add-exports={target}=ALL-UNNAMED"
        if "open" in access:
            yield f"--add-opens={target}=ALL-UNNAMED"


def names_another_host(text):
    return USES_NETWORK.search(text) and any(HOST.search(literal) for literal in STRING.findall(text))


def describe(area, root, source):
    """The file's test, run as its first `@run` says; or None if it is not of our kind."""
    text = source.read_text(errors="replace")
    tags = tags_of(text)
    given = lambda wanted: [rest for name, rest in tags if name == wanted]
    if not tags or any(map(given, NEEDS_MORE_FILES)) or any(map(OTHER_MACHINE.search, given("requires"))):
        return None
    runs = given("run") or [f"main {source.stem}"]
    if not all(re.match(r"main(/othervm|/timeout=\d+)* ", run) for run in runs) or "${" in runs[0]:
        return None
    if not re.search(r"void\s+main\s*\(", text) or names_another_host(text):
        return None
    words = shlex.split(re.sub(r"(--add-\w+) ", r"\1=", runs[0]), posix=False)[1:]
    options = words[: next((index for index, word in enumerate(words) if word[0] != "-"), 0)]
    main_class, *arguments = words[len(options) :]
    package = re.search(r"^package\s+([\w.]+);", text, re.MULTILINE)
    if main_class.rpartition(".")[2] != source.stem:
        return None
    build_options = [*filter(BUILD_OPTION.match, options), *module_options(" ".join(given("modules")))]
    build_options += ["--enable-preview"] * len(given("enablePreview"))
    return Test(
        name=f"{area}/{source.relative_to(root).with_suffix('')}",
        area=area,
        source=source,
        main_class=f"{package[1]}.{source.stem}" if package else source.stem,
        arguments=[argument.strip('"') for argument in arguments],
        run_options=list(filter(RUN_OPTION.match, options)),
        build_options=build_options,
    )


def all_tests():
    roots = {area: fetch() / folder for area, folder in AREAS.items()}
    found = (describe(area, root, source) for area, root in roots.items() for source in sorted(root.rglob("*.java")))
    return [test for test in found if test]
