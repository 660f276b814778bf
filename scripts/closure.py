#!/usr/bin/env python3
"""Fetches the Closure Compiler, Google's GraalVM executable of it, and JavaScript for them to compile.

Everything goes to the cache of libraries.py, through `npm`. Run this file to fetch it all and print the paths.
"""

from libraries import npm_file

VERSION = "20260830.0.0"
MAIN_CLASS = "com.google.javascript.jscomp.CommandLineRunner"
# The inputs follow.
OPTIONS = ["-O", "SIMPLE", "-W", "QUIET", "--js"]
# By size. Compiling the last with `java -jar` is the yardstick for build times.
INPUTS = {
    "jquery": ("jquery", "3.7.1", "dist/jquery.js"),
    "lodash": ("lodash", "4.17.21", "lodash.js"),
    "typescript": ("typescript", "4.9.5", "lib/typescript.js"),
}


def jar():
    return npm_file("google-closure-compiler-java", VERSION, "compiler.jar")


def graalvm_executable():
    """GraalVM CE 25.0.2 built it from the same jar."""
    executable = npm_file("google-closure-compiler-linux", VERSION, "compiler")
    executable.chmod(0o755)
    return executable


def source(name):
    return npm_file(*INPUTS[name])


def arguments(name):
    return [*OPTIONS, source(name)]


if __name__ == "__main__":
    paths = {"jar": jar(), "GraalVM": graalvm_executable(), **{name: source(name) for name in INPUTS}}
    for name, path in paths.items():
        print(f"{name}: {path}")
