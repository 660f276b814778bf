//! The table of options, and the places that arguments come from.

use std::process::Command;

use crate::{BAD_REQUEST, BUILD_FAILED, Project, harness};

const PROPERTIES: &str = "META-INF/native-image/group/name/native-image.properties";

/// The arguments that `--dry-run` prints, and its warnings.
fn dry_run(command: &mut Command) -> (Vec<String>, String) {
    let outcome = harness::succeed(command.arg("--dry-run"));
    let text = String::from_utf8(outcome.stdout).unwrap();
    let words = text.lines().filter(|line| !line.starts_with('#') && *line != "--dry-run");
    (words.map(Into::into).collect(), outcome.stderr)
}

/// As editors save it.
fn saved_forms(text: &str) -> Vec<Vec<u8>> {
    let marked = format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
    vec![
        text.into(),
        text.trim_end().replace('\n', "\r").into(),
        text.replace('\n', " \t\n").into(),
        [b"# \xA9 in Latin-1\n", text.as_bytes()].concat(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        marked.into(),
    ]
}

#[test]
fn what_builds_for_graalvm_pass_is_accepted() {
    let project = Project::new("accepted");
    let options = "--no-fallback --no-server --allow-incomplete-classpath --report-unsupported-elements-at-runtime \
        --install-exit-handlers --strict-image-heap --enable-http --enable-https --enable-url-protocols=http,https \
        --enable-all-security-services -H:+UnlockExperimentalVMOptions -H:-UnlockExperimentalVMOptions -J-Xmx4g \
        --color=never --color -H:+ReportExceptionStackTraces --gc=serial --future-defaults=all --parallelism 2 \
        -R:MaxHeapSize=1g -R:MinHeapSize=1m -R:MaxNewSize=64M -H:Name=a -H:Path=. -Dkey=value -Ename=value -Werror \
        --initialize-at-build-time --initialize-at-run-time=a.b,c --link-at-build-time --enable-sbom=false \
        --add-exports=org.graalvm.nativeimage.builder/com.oracle.svm.core.jdk=ALL-UNNAMED";
    let (words, warnings) = dry_run(&mut project.jkiln(options));
    assert_eq!((words, &*warnings), (options.split_whitespace().map(Into::into).collect(), ""));
}

#[test]
fn a_mistake_is_named_with_its_fix() {
    let project = Project::new("mistakes");
    for (option, mention) in [
        ("--verbos", "did you mean --verbose?"),
        ("--initialise-at-build-time=a", "did you mean --initialize-at-build-time?"),
        ("-H:+printAnalysisCalltree", "did you mean -H:+PrintAnalysisCallTree?"),
        ("-R:MaxHeapsize=1g", "did you mean -R:MaxHeapSize?"),
        ("-classpth", "did you mean -classpath?"),
        ("--silent=yes", "takes no value"),
        ("-H:Name", "its value is missing"),
        ("-R:MaxHeapSize=1gb", "like 512m"),
        ("--initialize-at-run-time=a.*", "not the name of a class or package"),
        ("-EJKILN_NO_SUCH_VARIABLE", "not found"),
        ("--shared", "no shared libraries"),
        ("--gc=G1", "only the serial collector"),
        ("--enable-sbom=embed", "has no `embed`"),
    ] {
        project.refuses(&format!("-jar app.jar {option}"), BAD_REQUEST, &[option, mention]);
    }
}

#[test]
fn the_environment_comes_before_the_command_line() {
    let project = Project::new("environment");
    project.write("defaults", "NativeImageArgs = -O0 \\\n  --silent\n");
    let mut jkiln = project.jkiln("-O2 @@name");
    jkiln.env("NATIVE_IMAGE_CONFIG_FILE", "defaults").env("NATIVE_IMAGE_OPTIONS", "-g '-Da=b c'");
    assert_eq!(dry_run(&mut jkiln).0, ["-O0", "--silent", "-g", "\"-Da=b c\"", "-O2", "@name"]);
    let refusal = harness::run(jkiln.env("NATIVE_IMAGE_OPTIONS", "--wrong"));
    assert!(refusal.stderr.contains("--wrong (from NATIVE_IMAGE_OPTIONS)"), "{}", refusal.stderr);
}

#[test]
fn files_read_the_same_however_they_were_saved() {
    let project = Project::new("saved");
    let arguments = saved_forms("# The inputs\n-cp classes\n\n-o 'größe 1'\n");
    let properties =
        saved_forms("# The options\nArgs = -Dwhere=${.} \\\n       -Dgröße=1\n\nJavaArgs: -Xmx1g\n");
    for (arguments, properties) in arguments.into_iter().zip(properties) {
        project.write("arguments", arguments);
        project.write(&format!("classes/{PROPERTIES}"), properties);
        let from_jar = ["-J-Xmx1g", "-Dwhere=META-INF/native-image/group/name", "-Dgröße=1"];
        assert_eq!(
            dry_run(&mut project.jkiln("@arguments")).0,
            [&from_jar[..], &["-cp", "classes", "-o", "\"größe 1\""]].concat()
        );
    }
    project.write("arguments", b"-o gr\xF6\xDFe");
    project.refuses("@arguments", BAD_REQUEST, &["arguments", "not UTF-8"]);
    project.write("arguments", "-g\n-o 'open\n");
    project.refuses("@arguments", BAD_REQUEST, &["line 2 is not closed"]);
    project.refuses("@/dev/zero", BAD_REQUEST, &["limit of 64 MiB"]);
}

#[test]
fn a_jar_gives_defaults_and_cannot_break_the_build_or_choose_files() {
    let project = Project::new("jar-options");
    project.write(&format!("classes/{PROPERTIES}"), "ImageName=named\nArgs=-H:Class=Inherits -O0");
    let hostile =
        "ImageName=other\nArgs=-H:Class=Hello -H:+Unheard --shared -EHOME -H:BuildOutputJSONFile=app.jar";
    project.write(&format!("library/{PROPERTIES}"), hostile);
    let warnings = project.build("-cp classes:library");
    for option in ["-H:+Unheard", "--shared", "-EHOME", "-H:BuildOutputJSONFile=app.jar"] {
        assert!(
            warnings.contains(&format!("warning: cannot use {option} (from library!/{PROPERTIES})")),
            "{warnings}"
        );
    }
    assert_eq!(project.output_of("named", &[]), "inherited\n");
    project.refuses("-cp classes:library -Werror", BUILD_FAILED, &["-Werror"]);
    project.refuses("-cp classes NoMain", BUILD_FAILED, &["cannot launch NoMain"]);
    project.write(&format!("classes/{PROPERTIES}"), "ImageName=../outside");
    assert!(dry_run(&mut project.jkiln("-cp classes")).1.contains("only the user may give it"));
}

#[test]
fn bash_completes_commands_options_and_values() {
    let project = Project::new("completions");
    project.write("script", harness::succeed(&mut project.jkiln("completions bash")).stdout);
    // The line, and the current and the previous word as bash splits it.
    for (line, word, previous, expected) in [
        ("jkiln doc", "doc", "jkiln", "doctor"),
        ("jkiln Hel", "Hel", "jkiln", "Hello.java"),
        ("jkiln -g --paral", "--paral", "-g", "--parallelism="),
        ("jkiln -g -H:+ParseR", "+ParseR", ":", "+ParseRuntimeOptions"),
        ("jkiln flows a --format j", "j", "--format", "json"),
    ] {
        let script =
            r#". ./script; COMP_LINE=$1 COMP_POINT=${#1}; _jkiln jkiln "$2" "$3"; echo -n "${COMPREPLY[*]}""#;
        let mut bash = Command::new("bash");
        bash.current_dir(&project.0).env("COMP_CWORD", line.matches(' ').count().to_string());
        let printed = harness::succeed(bash.args(["-c", script, "bash", line, word, previous])).stdout;
        assert_eq!(String::from_utf8_lossy(&printed), expected);
    }
}

#[test]
fn the_doctor_names_what_is_missing() {
    let project = Project::new("doctor");
    let healthy = String::from_utf8(harness::succeed(&mut project.jkiln("doctor")).stdout).unwrap();
    let passed = healthy.lines().filter(|line| line.starts_with("ok ")).count();
    assert_eq!(passed, if cfg!(has_both_targets) { 5 } else { 4 }, "{healthy}");
    let outcome = harness::run(project.jkiln("doctor --jdk classes").env("PATH", &project.0));
    let text = String::from_utf8(outcome.stdout).unwrap();
    assert_eq!(
        (outcome.status.code(), text.matches("FAILED").count(), text.matches("fix: ").count()),
        (Some(1), 2, 2),
        "{text}"
    );
}
