//! The options that move initializers, and that demand linking.

use std::fs;

use crate::{BUILD_FAILED, Project, harness};

const PROPERTIES: &str = "classes/META-INF/native-image/native-image.properties";

#[test]
fn forcing_gives_the_options_values_and_never_captures_a_run() {
    let project = Project::new("timing");
    project.write("Timing.java", include_str!("sources/Timing.java"));
    project.tool("javac -d classes Timing.java");
    // From a jar, this is only a suggestion, so it breaks nothing.
    project.write(PROPERTIES, "Args = --initialize-at-build-time=Suggested,Worker,Dice");
    let log = project.build(
        "-O0 -cp classes Timing --initialize-at-build-time=Forced,Clock,Late --initialize-at-run-time=Late \
         -Dgiven=build -Dunread=1 -EGIVEN=variable --trace-class-initialization=Late",
    );
    assert_eq!(
        project.output_of("timing", &[]),
        "build,fallback,variable,buildtime,85 [forced] build null\n7 true\n"
    );
    for text in [
        "warning: Clock is initialized at run time",
        "has read -Dunread, and",
        "Late is initialized at run time: its initializer is named by --initialize-at-run-time",
    ] {
        assert!(log.contains(text), "{text:?} is not in:\n{log}");
    }

    let captures = "-H:+ReturnAfterAnalysis -cp classes Captures";
    let refusal =
        harness::run(&mut project.jkiln(&format!(
            "{captures} --initialize-at-build-time=Worker,Dice,Home,Name,Indirect,Log,Child,Boxed,Chance,Printer,Cleaning"
        )));
    assert_eq!(refusal.status.code(), Some(BUILD_FAILED));
    for (class, what) in [
        ("Worker", "a thread"),
        ("Indirect", "a thread"),
        ("Dice", "a random generator"),
        ("Home", "the environment"),
        ("Name", "the environment"),
        ("Log", "a file descriptor"),
        ("Child", "a file descriptor"),
        ("Boxed", "a thread"),
        ("Chance", "a random generator"),
        ("Printer", "a file descriptor"),
        ("Cleaning", "a thread"),
    ] {
        let text = format!("cannot initialize {class} at build time\n  cause: it would capture {what}");
        assert!(refusal.stderr.contains(&text), "{text:?} is not in:\n{}", refusal.stderr);
    }
    assert!(refusal.stderr.contains("the initializer of Indirect needs Helper"), "{}", refusal.stderr);
    for step in [
        "Boxed#IT holds a Boxed,",
        "Boxed#workers holds a java.util.List,",
        "is a java.lang.Thread,",
        "Home#IT holds a java.lang.String,",
    ] {
        assert!(refusal.stderr.contains(step), "{step:?} is not in:\n{}", refusal.stderr);
    }
    assert!(!project.0.join("touched").exists());
}

#[test]
fn linking_at_build_time_names_what_is_missing() {
    let project = Project::new("linking");
    fs::remove_file(project.0.join("classes/Greeting.class")).unwrap();
    let build = "-H:+ReturnAfterAnalysis -cp classes Hello";
    project.refuses(
        &format!("{build} --link-at-build-time"),
        BUILD_FAILED,
        &["Hello.main", "NoClassDefFoundError: Greeting"],
    );
    project.write(PROPERTIES, "Args = --link-at-build-time");
    let log = project.build(&format!("{build} --link-at-build-time=Other,Hell"));
    assert!(log.contains("warning: Hello.main") && log.contains("Greeting"), "{log}");
}
