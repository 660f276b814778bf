#!/usr/bin/env python3
"""Prints the notices of the crates that are linked into executables.

    scripts/notices.py > src/companions/runtime-notices.txt
"""

import json
from pathlib import Path

from tools import ROOT, run_step

HEAD = """Executables contain jkiln's runtime, parts of Rust's standard library (MIT OR Apache-2.0, copyright the Rust
Project contributors), parts of libgcc (GPL-3.0 with the GCC Runtime Library Exception), and parts of these crates.
Where a crate offers a choice of licences, the text of one follows. Those marked * are only in executables that
compile code at run time."""

# In order of preference.
FILES = ["LICENSE-MIT", "LICENSE", "LICENSE.txt", "LICENSE.md", "LICENSE-APACHE"]


def linked_crates(package):
    tree = ["cargo", "tree", "--locked", "-p", package, "-e", "normal,no-proc-macro", "--prefix", "none"]
    used = {tuple(line.split()[:2]) for line in run_step(tree, ROOT).decode().splitlines()}
    listing = ["cargo", "metadata", "--locked", "--format-version=1", "--filter-platform=x86_64-unknown-linux-gnu"]
    packages = json.loads(run_step(listing, ROOT))["packages"]
    return [it for it in packages if it["source"] and (it["name"], "v" + it["version"]) in used]


def main():
    everywhere = {crate["name"] for crate in linked_crates("runtime")}
    headings = {}
    for crate in sorted(linked_crates("jit-runtime"), key=lambda crate: crate["name"]):
        files = [Path(crate["manifest_path"]).with_name(name) for name in FILES]
        text = next((file.read_text().strip() for file in files if file.is_file()), f"See {crate['repository']}")
        mark = "" if crate["name"] in everywhere else " *"
        headings.setdefault(text, []).append(f"-- {crate['name']} ({crate['license']}){mark}")
    print(HEAD)
    for text, crates in headings.items():
        print("", *crates, "", text, sep="\n")


if __name__ == "__main__":
    main()
