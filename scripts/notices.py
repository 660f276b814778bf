#!/usr/bin/env python3
"""Prints the notices of the crates that are linked into every executable.

    scripts/notices.py > src/companions/runtime-notices.txt
"""

import json
from pathlib import Path

from tools import ROOT, run_step

HEAD = """Executables contain jkiln's runtime, parts of Rust's standard library (MIT OR Apache-2.0, copyright the Rust
Project contributors), parts of libgcc (GPL-3.0 with the GCC Runtime Library Exception), and parts of these crates.
Where a crate offers a choice of licences, the text of one follows."""

# In order of preference.
FILES = ["LICENSE-MIT", "LICENSE", "LICENSE.txt", "LICENSE.md", "LICENSE-APACHE"]


def linked_crates():
    tree = ["cargo", "tree", "--locked", "-p", "runtime", "-e", "normal,no-proc-macro", "--prefix", "none"]
    used = {tuple(line.split()[:2]) for line in run_step(tree, ROOT).decode().splitlines()}
    listing = ["cargo", "metadata", "--locked", "--format-version=1", "--filter-platform=x86_64-unknown-linux-gnu"]
    packages = json.loads(run_step(listing, ROOT))["packages"]
    return [it for it in packages if it["source"] and (it["name"], "v" + it["version"]) in used]


def main():
    print(HEAD)
    for crate in sorted(linked_crates(), key=lambda crate: crate["name"]):
        folder = Path(crate["manifest_path"]).parent
        text = next((folder / name).read_text() for name in FILES if (folder / name).is_file())
        print(f"\n-- {crate['name']} ({crate['license']}) --\n\n{text.strip()}")


if __name__ == "__main__":
    main()
