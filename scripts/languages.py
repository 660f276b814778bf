"""Compiles the Kotlin and Scala drivers in examples/libraries, with compilers from Maven Central."""

import hashlib
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Callable

from libraries import Library, cached, npm_file
from tools import ROOT, run_step

KOTLIN, COROUTINES, SCALA = "2.2.20", "1.10.2", "3.7.3"
COPY_DEPENDENCIES = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies"
POM = """<project><modelVersion>4.0.0</modelVersion>
<groupId>jkiln</groupId><artifactId>fetch</artifactId><version>0</version><dependencies>{}</dependencies></project>"""
DEPENDENCY = "<dependency><groupId>{}</groupId><artifactId>{}</artifactId><version>{}</version></dependency>"


def jars_with_dependencies(*artifacts):
    """Each artifact is a group, a name and a version."""

    def download(scratch):
        (scratch / "pom.xml").write_text(POM.format("".join(DEPENDENCY.format(*artifact) for artifact in artifacts)))
        run_step(["mvn", "-B", "-q", COPY_DEPENDENCIES, "-DoutputDirectory=jars"], scratch)
        return scratch / "jars"

    name = "+".join(f"{name}-{version}" for _, name, version in artifacts)
    return sorted(cached(name, download).glob("*.jar"))


def joined(paths):
    return os.pathsep.join(map(str, paths))


@dataclass(frozen=True)
class Language(Library):
    source: str
    # Gives the compiler's jars, and its main class with the options.
    compiler: Callable[[], tuple[list[Path], list[str]]]

    def compile_driver(self, jdk, folder):
        """These compilers are slow, so the classes stay in the cache until the source changes."""
        source = ROOT / "examples" / "libraries" / self.source
        digest = hashlib.sha256(source.read_bytes() + joined(self.jars).encode()).hexdigest()[:16]

        def compile_source(scratch):
            jars, command = self.compiler()
            classes = scratch / "classes"
            classes.mkdir()
            java = [jdk / "bin" / "java", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-cp", joined(jars)]
            run_step([*java, *command, "-classpath", joined(self.jars), "-d", classes, source])
            return classes

        return joined([cached(f"{self.driver}-{digest}", compile_source), *self.jars])


def language(name, driver, jars, source, compiler):
    documents = {
        "express README": [npm_file("express", "4.21.2", "Readme.md")],
        "CommonMark spec": [npm_file("commonmark-spec", "0.31.2", "spec.txt")],
    }
    return Language(name, driver, jars, documents, "express README", "CommonMark spec", source, compiler)


def kotlin():
    def compiler():
        jars = jars_with_dependencies(("org.jetbrains.kotlin", "kotlin-compiler-embeddable", KOTLIN))
        options = ["-no-stdlib", "-no-reflect", "-jvm-target", "21", "-Xwhen-expressions=indy"]
        return jars, ["org.jetbrains.kotlin.cli.jvm.K2JVMCompiler", *options]

    jars = jars_with_dependencies(
        ("org.jetbrains.kotlin", "kotlin-stdlib", KOTLIN),
        ("org.jetbrains.kotlinx", "kotlinx-coroutines-core-jvm", COROUTINES),
    )
    return language("kotlin", "CountWordsKt", jars, "CountWords.kt", compiler)


def scala():
    def compiler():
        jars = jars_with_dependencies(("org.scala-lang", "scala3-compiler_3", SCALA))
        return jars, ["dotty.tools.dotc.Main", "-java-output-version", "21"]

    jars = jars_with_dependencies(("org.scala-lang", "scala3-library_3", SCALA))
    return language("scala", "Outline", jars, "Outline.scala", compiler)


LANGUAGES = {"kotlin": kotlin, "scala": scala}
