"""Runs GraalVM's Native Image builder from its Maven Central jars, on a plain JDK 25, up to the link step.

Those jars lack the launcher, the C libraries with their headers, and a helper for the progress display. This supplies
the launcher's JVM options, and stand-ins for the headers and the helper. The builder then does all of its work and
writes the object file. Nothing can be linked, so its times leave out that step, while jkiln's include it.
"""

import re
import zipfile

from libraries import maven_jar
from tools import run_step

VERSION = "25.0.2"
ARTIFACTS = {
    "org.graalvm.nativeimage": ["svm", "pointsto", "objectfile", "native-image-base", "svm-configure", "svm-capnproto-runtime"],
    "org.graalvm.sdk": ["collections", "nativeimage", "nativeimage-libgraal", "word"],
    "org.graalvm.compiler": ["compiler"],
    "org.graalvm.espresso": ["espresso-svm"],
    "org.graalvm.truffle": ["truffle-compiler"],
}
BUILDER = "org.graalvm.nativeimage.builder"
# These modules use the internals of those.
READERS = [BUILDER, "jdk.graal.compiler", "org.graalvm.truffle.compiler", "org.graalvm.nativeimage"] + [
    f"org.graalvm.nativeimage.{part}" for part in ["base", "pointsto", "objectfile", "configure"]
]
OPENED = ["java.base", "jdk.internal.vm.ci", "java.management", "jdk.management", "jdk.jfr"]
JVMCI = ["-XX:+UnlockExperimentalVMOptions", "-XX:+EnableJVMCI", "-XX:-UseJVMCICompiler"]
JVM_OPTIONS = ["-XX:+UseParallelGC", "-XX:MaxRAMPercentage=85", "-XX:GCTimeRatio=9", "-Xss10m", "-Xshare:off"]
PROPERTIES = {
    "java.awt.headless": "true",
    "java.system.class.loader": "com.oracle.svm.hosted.NativeImageSystemClassLoader",
    "com.oracle.graalvm.isaot": "true",
    "org.graalvm.version": VERSION,
    "org.graalvm.nativeimage.imagecode": "buildtime",
    "jdk.internal.lambda.disableEagerInitialization": "true",
    "java.lang.invoke.MethodHandle.PROFILE_GWT": "false",
}
PROGRESS_HELPER = """package com.oracle.svm.hosted;
public final class ProgressReporterCHelper {
    public static int getTerminalWindowColumns() { return 120; }
    public static int getTerminalWindowColumnsClamped() { return 120; }
    public static long getPeakRSS() { return -1; }
}"""


class Builder:
    def __init__(self, jdk, folder):
        self.java, self.folder = jdk / "bin" / "java", folder
        self.jars = {name: maven_jar(group, name, VERSION) for group, names in ARTIFACTS.items() for name in names}
        (folder / "include").mkdir(parents=True)
        self.write_headers()
        (folder / "exports").write_text("\n".join(self.exports()))
        (folder / "ProgressReporterCHelper.java").write_text(PROGRESS_HELPER)
        run_step([jdk / "bin" / "javac", "-d", "patch", "ProgressReporterCHelper.java"], folder)

    def write_headers(self):
        """The builder only asks the C compiler for the offsets of these fields."""

        def struct(name, field_type, fields):
            return f"typedef struct {{ {''.join(f'{field_type} {field}; ' for field in fields)}}} {name};\n"

        with zipfile.ZipFile(self.jars["svm"]) as jar:
            for cpu in ["AMD64", "AArch64", "RISCV64"]:
                accessors = jar.read(f"com/oracle/svm/core/{cpu.lower()}/{cpu}LibCHelper$CPUFeatures.class")
                features = sorted({name.decode() for name in re.findall(rb"(?s)\x01\x00.(f[A-Z][A-Z0-9_]*)", accessors)})
                (self.folder / "include" / f"{cpu.lower()}cpufeatures.h").write_text(struct("CPUFeatures", "char", features))
        parts = [f"{use}_{part}" for use in ["display", "format"] for part in ["language", "script", "country", "variant"]]
        results = "enum { SVM_LOCALE_INITIALIZATION_SUCCEEDED, SVM_LOCALE_INITIALIZATION_OUT_OF_MEMORY };\n"
        (self.folder / "include" / "svm_locale.h").write_text(results + struct("svm_locale_props_t", "const char *", parts))

    def exports(self):
        for module in OPENED:
            description = run_step([self.java, *JVMCI, "--describe-module", module]).decode()
            for package in re.findall(r"(?m)^(?:qualified exports|contains) (\S+)", description):
                yield f"--add-exports={module}/{package}={','.join(READERS)}"

    def command(self, class_path, main_class):
        return [
            *[self.java, *JVMCI, *JVM_OPTIONS, *(f"-D{name}={value}" for name, value in PROPERTIES.items())],
            *[f"@{self.folder / 'exports'}", f"--patch-module={BUILDER}={self.folder / 'patch'}"],
            *["--upgrade-module-path", self.jars["compiler"], "--module-path", ":".join(map(str, self.jars.values()))],
            *["--add-modules=ALL-DEFAULT", f"--enable-native-access={BUILDER}"],
            *["--module", f"{BUILDER}/com.oracle.svm.hosted.NativeImageGeneratorRunner", "-imagecp", class_path],
            *[f"-H:Class={main_class}", "-H:Name=image", f"-H:Path={self.folder}", f"-H:CLibraryPath={self.folder}"],
            *["-H:ImageBuildID=00000000-0000-0000-0000-000000000001", "-H:+ExitAfterRelocatableImageWrite"],
        ]
