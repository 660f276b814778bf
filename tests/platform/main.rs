//! The options that shape the platform: modules, assertions, previews and the JDK's data.

#[path = "../harness/mod.rs"]
mod harness;

use std::path::{Path, PathBuf};
use std::process::Command;

use harness::{JDK, run, succeed, tool};

/// A folder in which the test's commands run. `src` in it leads to the sources beside this file.
struct Work(PathBuf);

impl Work {
    fn new(name: &str) -> Work {
        let folder = harness::fresh_folder(&format!("platform/{name}"));
        let sources = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/platform");
        std::os::unix::fs::symlink(sources, folder.join("src")).unwrap();
        Work(folder)
    }

    fn command(&self, mut command: Command, words: &str) -> Command {
        command.current_dir(&self.0).args(words.split_whitespace());
        command
    }

    fn output(&self, command: Command, words: &str) -> String {
        String::from_utf8(succeed(&mut self.command(command, words)).stdout).unwrap()
    }

    fn java(&self, words: &str) -> String {
        self.output(
            Command::new(JDK.tool("java")),
            &format!("-XX:TieredStopAtLevel=1 -Dstdout.encoding=UTF-8 {words}"),
        )
    }

    fn build(&self, words: &str) {
        self.output(harness::jkiln(), &format!("-o program {words}"));
    }

    fn program(&self, tool_options: &str, words: &str) -> String {
        let mut program = Command::new(self.0.join("program"));
        program.env("JAVA_TOOL_OPTIONS", format!("-Dstdout.encoding=UTF-8 {tool_options}"));
        self.output(program, words)
    }

    fn assert_refused(&self, words: &str, message: &str) {
        let outcome = run(&mut self.command(harness::jkiln(), words));
        assert_eq!(outcome.status.code(), Some(20), "{}", outcome.stderr);
        assert!(outcome.stderr.contains(message), "{}", outcome.stderr);
    }
}

#[test]
fn modules_are_as_java_sees_them() {
    let work = Work::new("modules");
    std::fs::create_dir(work.0.join("lib")).unwrap();
    work.output(tool("javac"), "-d plain src/plain/plain/Words.java");
    work.output(tool("jar"), "-cf lib/plain-words-2.1.jar -C plain . -C src/plain META-INF");
    work.output(
        tool("javac"),
        "-p lib -d classes --module-version 1.5 --module-source-path src/modules -m shop,tax,unused",
    );
    let resources = "-C src/modules/shop notice.txt -C src/modules/shop shop/prices";
    work.output(tool("jar"), &format!("-cfe lib/shop.jar shop.Main -C classes/shop . {resources}"));

    let widened = "--add-modules unused --add-reads tax=shop --add-exports tax/tax.internal=shop \
                   --add-opens java.base/java.lang=shop -m shop/shop.Main";
    for options in ["-m shop", widened] {
        let options = format!("-p lib:classes {options}");
        work.build(&options);
        assert_eq!(work.program("", ""), work.java(&options), "{options}");
    }
    work.assert_refused("-p classes -m shop/shop.Main", "Module plain.words not found, required by shop");
    work.assert_refused("-p classes -m tax", "-m tax/CLASS");
    work.assert_refused("--add-opens java.base=ALL-UNNAMED Main", "a part of it is missing");
}

#[test]
fn the_build_or_else_the_run_enables_assertions() {
    let work = Work::new("assertions");
    work.output(tool("javac"), "-d classes -sourcepath src/assertions src/assertions/Main.java");
    let mixed = "-ea -da:checks... -ea:checks.deep.Deep";
    work.build("-cp classes Main");
    for options in ["", "-ea", mixed, "-enableassertions:...", "-ea:checks... -da:checks.deep..."] {
        assert_eq!(work.program(options, ""), work.java(&format!("{options} -cp classes Main")), "{options}");
    }
    let options = format!("{mixed} -cp classes Main");
    work.build(&options);
    assert_eq!(work.program("-da", ""), work.java(&options));
}

#[test]
fn preview_features_need_their_option() {
    let work = Work::new("preview");
    work.output(tool("javac"), "--enable-preview --source 25 -d classes src/Preview.java");
    let refusal = run(&mut work.command(harness::jkiln(), "-cp classes Preview"));
    assert!(refusal.stderr.contains("build with --enable-preview"), "{}", refusal.stderr);
    work.build("--enable-preview -cp classes Preview");
    assert_eq!(work.program("", ""), work.java("--enable-preview -cp classes Preview"));
}

#[test]
fn options_narrow_the_data() {
    let work = Work::new("data");
    work.output(tool("javac"), "-d classes src/Data.java");
    work.build("-O0 -H:IncludeLocales=de-CH,nb -H:IncludeCharsets=koi8-r -H:IncludeTimeZones=Europe/,Japan -cp classes Data");
    let kept = "de KOI8-R Europe/Zurich nb UTF-16 Japan en ISO-8859-1 UTC";
    assert_eq!(work.program("", kept), work.java(&format!("-cp classes Data {kept}")));
    assert_eq!(work.program("", "fr Shift_JIS Asia/Seoul"), work.java("-cp classes Data xx none none"));
    work.assert_refused("-H:IncludeTimeZones=Europe/Bern -cp classes Data", "the time zone Europe/Bern");
    work.assert_refused("-H:IncludeLocales=German Data", "German is not a language tag");
}

#[test]
fn the_run_gives_a_jdk_open_packages_and_a_container() {
    let work = Work::new("machine");
    let file = "/modules/java.base/java/lang/Object.class";
    let home = format!("-Djava.home={}", JDK.home.display());
    work.output(tool("javac"), "-d classes src/Machine.java");
    work.build("-O0 -cp classes Machine");
    assert_eq!(work.program(&home, file), work.java(&format!("-cp classes Machine {file}")));
    for option in
        ["--add-opens=java.base/java.lang=ALL-UNNAMED", "--add-exports=java.base/java.lang=ALL-UNNAMED"]
    {
        assert_eq!(work.program(option, "opens"), work.java(&format!("{option} -cp classes Machine opens")));
    }

    // A folder with the files of both versions stands for the control groups, in a namespace of its own.
    let (quota, memory) = ("50000", "1073741824");
    let files = [
        ("cpu.max", "50000 100000"),
        ("memory.max", memory),
        ("cpu/cpu.cfs_quota_us", quota),
        ("cpu/cpu.cfs_period_us", "100000"),
        ("memory/memory.limit_in_bytes", memory),
    ];
    for (name, contents) in files {
        let path = work.0.join("groups").join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, contents).unwrap();
    }
    let contained = |command: &str| {
        let script = format!("mount --bind groups /sys/fs/cgroup && {command}");
        run(work.command(Command::new("unshare"), "--map-root-user --mount sh -c").arg(script))
    };
    if !contained("true").status.success() {
        return eprintln!("skipped the container's limits: this machine allows no mount namespace");
    }
    assert_eq!(contained("./program limits").stdout, b"1 256");
    let unlimited = "-XX:-UseContainerSupport";
    let ignoring = contained(&format!("JAVA_TOOL_OPTIONS={unlimited} ./program limits"));
    assert_eq!(ignoring.stdout, work.program(unlimited, "limits").as_bytes());
}

#[test]
fn what_is_not_supported_says_so() {
    let work = Work::new("not-yet");
    work.build("-O0 src/NotYet.java");
    let errors = work.program("", "");
    let features =
        ["Defining a class", "JNI", "foreign functions", "AWT", "ImageIO", "Flight Recorder", "JMX", "JMX"];
    assert_eq!(errors.lines().count(), features.len(), "{errors}");
    for (error, feature) in errors.lines().zip(features) {
        assert!(error.contains(feature) && error.contains("not support"), "{error}");
    }
}
