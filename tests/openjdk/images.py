"""Compiles tests, and builds executables that hold many of them."""

import hashlib
import re
import shutil
import subprocess
import zipfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
QUICK_JVM = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"]
RESOURCES = {".properties", ".props", ".xml"}

# It stands in the test's package, since the test's class need not be public.
STARTER = """{package}
public class {name} {{
    public static void main(String[] arguments) throws InterruptedException {{
        harness.Verdict.of({test}::main, arguments);
    }}
}}
"""
CHOOSER = """public class ChooseTest {{
    public static void main(String[] words) throws InterruptedException {{
        String[] arguments = java.util.Arrays.copyOfRange(words, 1, words.length);
        switch (words[0]) {{
{cases}
            default -> throw new IllegalArgumentException(words[0]);
        }}
    }}
}}
"""


def starter(test):
    return f"{test.main_class}_Start"


class Compiler:
    """Keeps each test's classes in a folder of its own under `folder`."""

    def __init__(self, jdk, folder):
        self.folder = folder
        command = [jdk / "bin" / "java", *QUICK_JVM, HERE / "CompileAll.java"]
        self.server = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        self.harness = folder / "harness"
        self.javac("-d", self.harness, HERE / "Verdict.java")

    def javac(self, *arguments):
        """Returns the first message if it fails."""
        words = ["-proc:none", "-nowarn", "-XDsuppressNotes", "-XDignore.symbol.file", *map(str, arguments)]
        print("\t".join(words), file=self.server.stdin, flush=True)
        code, _, message = self.server.stdout.readline().strip().partition(" ")
        return None if code == "0" else message or "javac failed"

    def classes(self, test):
        return self.folder / test.name

    def compile(self, test):
        """Returns the first message if it fails."""
        if self.classes(test).exists():
            return None
        draft = self.folder / "draft"
        shutil.rmtree(draft, ignore_errors=True)
        draft.mkdir(parents=True)
        package, _, name = starter(test).rpartition(".")
        source = draft / f"{name}.java"
        source.write_text(STARTER.format(package=package and f"package {package};", name=name, test=test.main_class))
        options = [option for option in test.build_options if re.match("--add-(exports|modules)", option)]
        options += ["--enable-preview", "-source", "25"] * ("--enable-preview" in test.build_options)
        words = [*options, "-cp", self.harness, "-d", draft, test.source, source]
        # A test in a package would meet itself on the source path.
        failure = self.javac("-sourcepath", test.source.parent, *words) and self.javac(*words)
        if not failure:
            # jtreg has the test's whole folder on the class path. Its other tests' files would only clash.
            text = test.source.read_text(errors="replace")
            for file in test.source.parent.iterdir():
                if file.suffix in RESOURCES and re.split("[_$]", file.stem)[0] in text:
                    shutil.copy(file, draft)
            self.classes(test).parent.mkdir(parents=True, exist_ok=True)
            draft.rename(self.classes(test))
        return failure

    def files(self, test):
        folder = self.classes(test)
        return {str(path.relative_to(folder)): path for path in folder.rglob("*") if path.suffix in {".class", *RESOURCES}}

    def batches(self, tests, size):
        """Groups tests that agree on assertions, previews and modules, and have no two classes of one name."""
        groups = []
        for test in tests:
            key = sorted(option for option in test.build_options if not re.match("--add-(exports|opens)", option))
            digests = {name: hashlib.sha256(path.read_bytes()).digest() for name, path in self.files(test).items()}
            for members, group_key, taken in groups:
                agrees = all(taken.get(name, digest) == digest for name, digest in digests.items())
                if len(members) < size and group_key == key and agrees:
                    members.append(test)
                    taken.update(digests)
                    break
            else:
                groups.append(([test], key, digests))
        return [members for members, _, _ in groups]

    def pack(self, tests, work):
        """Returns a class path whose class `ChooseTest` runs the test that its first argument names."""
        jar = work / "tests.jar"
        with zipfile.ZipFile(jar, "w") as archive:
            for name, path in {name: path for test in tests for name, path in self.files(test).items()}.items():
                archive.write(path, name)
        cases = "\n".join(f'case "{test.name}" -> {starter(test)}.main(arguments);' for test in tests)
        (work / "ChooseTest.java").write_text(CHOOSER.format(cases=cases))
        previews = ["--enable-preview", "-source", "25"] * ("--enable-preview" in tests[0].build_options)
        failure = self.javac(*previews, "-cp", jar, "-d", work / "chooser", work / "ChooseTest.java")
        assert not failure, failure
        return f"{work / 'chooser'}:{jar}:{self.harness}"
