"""The section `audit` of benches/run: an audit's time against that of the analysis alone."""

import json
import sys

from libraries import jsoup
from measuring import median_ms, ratio_row
from programs import dx, h2, rhino
from tools import run_step

AGAINST_ANALYSIS = 1.3
DX = "com.android.dx.rop."
DX_FINDINGS = {
    ("mutable-static", f"{DX}type.Type#internTable"),
    ("mutable-static", f"{DX}type.Prototype#internTable"),
    ("mutable-static", f"{DX}cst.CstType#interns"),
    ("mutable-static", f"{DX}code.RegisterSpec#theInterns"),
    ("identity", f"{DX}code.RegisterSpecSet#intersect"),
}


def audit(bench):
    for library, rounds in [(dx(), 5), (jsoup(), 3), (rhino(), 2), (h2(), 1)]:
        class_path = library.compile_driver(bench.jdk, bench.folder / f"{library.name}-audited")
        jkiln, *arguments = bench.build_command(class_path, library.driver)[0]
        analysis = [jkiln, *arguments, "-H:+ReturnAfterAnalysis"]
        # With every finding accepted, the exit code is zero.
        baseline = ["--baseline", bench.folder / f"{library.name}.baseline"]
        identity = ["--identity-of", f"{DX}code.RegisterSpec"] * (library.name == "dx")
        command = [jkiln, "audit", *arguments, *baseline, *identity, "--format", "json"]
        findings = json.loads(run_step([*command, "--update-baseline"]))["findings"]
        if identity and (missed := DX_FINDINGS - {(finding["rule"], finding["member"]) for finding in findings}):
            sys.exit(f"error: audit: in dx, it missed {sorted(missed)}")
        audits, analyses = bench.interleave(rounds, command, analysis)
        ratio_row(f"{library.name}: audit", "ms", median_ms(audits), median_ms(analyses), "analysis", AGAINST_ANALYSIS)


SECTIONS = {"audit": audit}
