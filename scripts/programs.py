"""Large programs for tests/libraries: compilers, an interpreter and a database. libraries.py has the cache."""

import closure
from libraries import Library, commons_lang, maven_jar, npm_file, unpacked
from tools import find_jdk


def javac():
    sources = unpacked(commons_lang("sources"))
    documents = {
        "one package": [find_jdk(), sources, "org/apache/commons/lang3/mutable"],
        "commons-lang3": [find_jdk(), sources, "org"],
    }
    return Library("javac", "CompileSources", [], documents, small="one package", large="commons-lang3")


def dx():
    documents = {
        "commons-cli": [maven_jar("commons-cli", "commons-cli", "1.4")],
        "commons-lang3": [maven_jar("org.apache.commons", "commons-lang3", "3.8.1")],
    }
    jars = [maven_jar("com.jakewharton.android.repackaged", "dalvik-dx", "16.0.1")]
    return Library("dx", "ConvertToDex", jars, documents, small="commons-cli", large="commons-lang3")


def rhino():
    markdown = [npm_file("marked", "0.8.2", "lib/marked.js"), "marked(text)"]
    parser = [npm_file("esprima", "4.0.1", "dist/esprima.js"), "JSON.stringify(esprima.parseScript(text))"]
    documents = {
        "marked on a README": [*markdown, npm_file("express", "4.21.2", "Readme.md")],
        "esprima on jQuery": [*parser, closure.source("jquery")],
    }
    jars = [maven_jar("org.mozilla", "rhino", "1.8.0")]
    return Library("rhino", "InterpretScript", jars, documents, small="marked on a README", large="esprima on jQuery")


def h2():
    documents = {"few transfers": ["200"], "many transfers": ["5000"]}
    jars = [maven_jar("com.h2database", "h2", "2.3.232")]
    return Library("h2", "KeepLedger", jars, documents, small="few transfers", large="many transfers")


def closure_compiler():
    documents = {name: closure.arguments(name) for name in closure.INPUTS}
    return Library("closure", "MinifyScript", [closure.jar()], documents, small="jquery", large="typescript")


PROGRAMS = {"javac": javac, "dx": dx, "rhino": rhino, "h2": h2, "closure": closure_compiler}
