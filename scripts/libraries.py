#!/usr/bin/env python3
"""Fetches real libraries and documents for the drivers in examples/libraries.

Everything goes to the user's cache folder, through `mvn` and `npm`. Run this file to fetch it all
and print each driver's class path.
"""

import json
import os
import shutil
import tarfile
import tempfile
import zipfile
from dataclasses import dataclass
from pathlib import Path

from tools import ROOT, run_step

CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "jkiln" / "libraries"
MAVEN_COPY = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy"


@dataclass(frozen=True)
class Library:
    name: str
    driver: str
    jars: list[Path]
    # Each document is the arguments of one run.
    documents: dict[str, list[Path]]
    # The documents that the benchmarks time.
    small: str
    large: str

    def compile_driver(self, jdk, folder):
        """Compiles the driver into `folder` and returns the program's class path."""
        class_path = os.pathsep.join(map(str, [folder, *self.jars]))
        source = ROOT / "examples" / "libraries" / f"{self.driver}.java"
        run_step([jdk / "bin" / "javac", "-cp", class_path, "-d", folder, source])
        return class_path


def cached(name, produce):
    """Returns CACHE/name. `produce` makes it in a scratch folder, so no half of it is ever cached."""
    target = CACHE / name
    if not target.exists():
        print(f"fetching {name}", flush=True)
        CACHE.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
            produce(Path(scratch)).rename(target)
    return target


def maven_jar(group, artifact, version, classifier=None):
    suffix = [classifier] if classifier else []
    name = "-".join([artifact, version, *suffix]) + ".jar"
    coordinates = ":".join([group, artifact, version, "jar", *suffix])

    def download(scratch):
        run_step(["mvn", "-B", "-q", MAVEN_COPY, f"-Dartifact={coordinates}", f"-DoutputDirectory={scratch}"], scratch)
        return scratch / name

    return cached(name, download)


def unpacked(jar):
    def unpack(scratch):
        with zipfile.ZipFile(jar) as archive:
            archive.extractall(scratch / "files")
        return scratch / "files"

    return cached(jar.stem, unpack)


def npm_file(package, version, file):
    name = Path(file).name

    def download(scratch):
        [packed] = json.loads(run_step(["npm", "pack", "--json", "--ignore-scripts", f"{package}@{version}"], scratch))
        with tarfile.open(scratch / packed["filename"]) as archive, open(scratch / name, "wb") as copy:
            shutil.copyfileobj(archive.extractfile(f"package/{file}"), copy)
        return scratch / name

    return cached(f"{package}-{version}-{name}", download)


def commons_lang(classifier=None):
    return maven_jar("org.apache.commons", "commons-lang3", "3.17.0", classifier)


def asm():
    jars = [maven_jar("org.ow2.asm", part, "9.9") for part in ["asm", "asm-util", "asm-tree", "asm-analysis"]]
    classes = unpacked(commons_lang())
    documents = {
        "one class": [classes / "org/apache/commons/lang3/Range.class"],
        "commons-lang3 folder": [classes],
        "commons-lang3 jar": [commons_lang()],
        "ASM's jars": jars,
    }
    return Library("asm", "Disassemble", jars, documents, small="one class", large="commons-lang3 jar")


def commonmark():
    parts = ["", "-ext-gfm-tables", "-ext-gfm-strikethrough", "-ext-heading-anchor"]
    jars = [maven_jar("org.commonmark", f"commonmark{part}", "0.27.0") for part in parts]
    documents = {
        "express README": [npm_file("express", "4.21.2", "Readme.md")],
        "express changelog": [npm_file("express", "4.21.2", "History.md")],
        "ajv README": [npm_file("ajv", "6.12.6", "README.md")],
        "CommonMark spec": [npm_file("commonmark-spec", "0.31.2", "spec.txt")],
    }
    return Library("commonmark", "RenderMarkdown", jars, documents, small="express README", large="CommonMark spec")


def jsoup():
    pages = unpacked(commons_lang("javadoc"))
    [package] = [page.parent for page in pages.rglob("lang3/StringUtils.html") if "src-html" not in page.parts]
    documents = {
        "Range javadoc": [package / "Range.html"],
        "StringUtils javadoc": [package / "StringUtils.html"],
        "javadoc index": [pages / "index-all.html"],
        "a package's javadoc": sorted((package / "time").glob("*.html")),
    }
    jars = [maven_jar("org.jsoup", "jsoup", "1.21.2")]
    return Library("jsoup", "TidyHtml", jars, documents, small="Range javadoc", large="javadoc index")


# Each function fetches what is missing, then describes its library.
LIBRARIES = {"asm": asm, "commonmark": commonmark, "jsoup": jsoup}

if __name__ == "__main__":
    for fetch in LIBRARIES.values():
        library = fetch()
        print(f"{library.driver}: {os.pathsep.join(map(str, library.jars))}")
