"""Every command, on a small and a large program that nothing was tuned on."""

import os

from libraries import maven_jar
from measuring import median_mib, median_ms, ratio_row, row
from tools import run_step

COMPANIONS = ["--enable-sbom", "--notices", "-H:+GenerateEmbeddedResourcesFile", "-H:BuildOutputJSONFile=output.json"]


def on_program(bench, name, jars, main_class, rounds):
    """Each is set against the same work without what it adds."""
    (jkiln, *arguments), _ = bench.build_command(os.pathsep.join(map(str, jars)), main_class)
    analysis, quick = ([jkiln, *arguments, option] for option in ["-H:+ReturnAfterAnalysis", "-Ob"])
    questions = {question: [jkiln, question, f"{main_class}.main", *arguments] for question in ["why", "flows"]}
    # An audit's exit code says whether it has found anything.
    questions["audit"] = ["/bin/sh", "-c", '"$@"; test $? -le 1', "audit", jkiln, "audit", *arguments]
    questions["call tree"] = [*analysis, "-H:+PrintAnalysisCallTree"]
    reports = {"report": [*quick, "--emit", "build-report"], "companions": [*quick, *COMPANIONS]}
    run_step(analysis)
    for peer, plain, others in [("analysis", analysis, questions), ("-Ob", quick, reports)]:
        theirs, *sides = bench.interleave(rounds, plain, *others.values())
        for what, ours in zip(others, sides):
            ratio_row(f"{name}: {what}", "ms", median_ms(ours), median_ms(theirs), peer)
            ratio_row(f"{name}: {what}, memory", "MiB", median_mib(ours), median_mib(theirs), peer)
    row(f"{name}: --dry-run", "ms", bench.measure([jkiln, *arguments, "--dry-run"]).ms)
    row(f"{name}: cold build", "ms", bench.measure([jkiln, *arguments]).ms)


def commands(bench):
    on_program(bench, "LuaJ", [maven_jar("org.luaj", "luaj-jse", "3.0.1")], "lua", 3)
    saxon = [maven_jar("net.sf.saxon", "Saxon-HE", "12.5"), maven_jar("org.xmlresolver", "xmlresolver", "5.2.2")]
    on_program(bench, "Saxon", saxon, "net.sf.saxon.Transform", 1)
    for words in [["help"], ["completions", "bash"], ["api", "-o", "api.jar"], ["home", "home"], ["doctor"]]:
        row(words[0], "ms", median_ms(*bench.interleave(3, [bench.jkiln, *words])))


SECTIONS = {"commands": commands}
