//! Recording profiles, and building with them.

mod harness;

use std::fs;
use std::io::{BufRead, BufReader};
use std::os::unix::process::ExitStatusExt;
use std::path::PathBuf;
use std::process::{Command, Stdio};

/// It sums the areas of one kind of shape, out of too many for the optimizer to guess. `EDIT` stands for statements.
const PROGRAM: &str = r#"
public class Main {
    interface Shape { long area(long scale); }
    record A(int n) implements Shape { public long area(long scale) { return n * scale * 1009; } }
    record B(int n) implements Shape { public long area(long scale) { return n * scale * 2003; } }
    record C(int n) implements Shape { public long area(long scale) { return n * scale * 3001; } }
    record D(int n) implements Shape { public long area(long scale) { return n * scale * 4001; } }
    record E(int n) implements Shape { public long area(long scale) { return 5555 / (scale - 99_999); } }

    static Shape[] shapes;

    static long measure(Shape shape, long scale) {
        return shape.area(scale) + shape.area(scale + 1) * 3 + shape.area(scale + 2) * 5 + shape.area(scale + 3) * 7;
    }

    static long sum(int first) {
        EDIT
        long sum = 0;
        for (int i = 0; i < 100_000; i++) sum += measure(shapes[first], i);
        return sum;
    }

    public static void main(String[] arguments) throws Exception {
        shapes = new Shape[] {new A(1), new B(2), new C(3), new D(4), new E(5)};
        System.out.println(sum(arguments[0].charAt(0) - 'A'));
        if (arguments.length > 1) Thread.sleep(Long.MAX_VALUE);
    }
}"#;

struct Project(PathBuf);

impl Project {
    fn new(name: &str, source: &str) -> Project {
        let project = Project(harness::fresh_folder(&format!("profiles/{name}")));
        project.compile(source);
        project
    }

    fn compile(&self, source: &str) {
        fs::write(self.0.join("Main.java"), source).unwrap();
        harness::succeed(harness::tool("javac").current_dir(&self.0).args(["-d", "classes", "Main.java"]));
    }

    fn jkiln(&self, option: &str) -> Command {
        let mut jkiln = harness::jkiln();
        jkiln.current_dir(&self.0).args(["--silent", "-cp", "classes", "-o", "main", option, "Main"]);
        jkiln
    }

    /// Returns the shapes whose `area` has been inlined into `sum`.
    fn build(&self, option: &str) -> String {
        let log = harness::succeed(self.jkiln(option).env("JKILN_PRINT", "Main.sum")).stderr;
        let graph = log.rsplit("# after polls").next().unwrap();
        let factors = "ABCD".chars().zip([1009, 2003, 3001, 4001]);
        factors.filter(|(_, factor)| graph.contains(&format!("const {factor}\n"))).map(|it| it.0).collect()
    }

    fn program(&self, shape: &str) -> Command {
        let mut program = Command::new(self.0.join("main"));
        program.current_dir(&self.0).arg(shape);
        program
    }

    fn refusal(&self, option: &str) -> (String, Option<i32>) {
        let outcome = harness::run(&mut self.jkiln(option));
        (outcome.stderr, outcome.status.code())
    }
}

#[test]
fn profiles_guide_inlining_merge_and_outlast_edits() {
    let project = Project::new("guide", &PROGRAM.replace("EDIT", ""));
    project.build("--pgo-instrument");
    let results = || ["B", "C", "E"].map(|shape| harness::run(&mut project.program(shape)));
    let instrumented = results();
    harness::succeed(project.program("C").env("JAVA_TOOL_OPTIONS", "-XX:ProfilesDumpFile=c.iprof"));
    harness::succeed(&mut project.program("B"));

    assert_eq!(project.build("-O2"), "");
    assert_eq!(project.build("--pgo"), "B");
    for (optimized, instrumented) in results().iter().zip(&instrumented) {
        assert_eq!((&optimized.stdout, &optimized.stderr), (&instrumented.stdout, &instrumented.stderr));
    }
    assert_eq!(project.build("--pgo=default.iprof,c.iprof"), "BC");

    let edit = "\n\nif (first > 100) System.out.println(String.valueOf(first).trim());";
    project.compile(&PROGRAM.replace("EDIT", edit));
    assert_eq!(project.build("--pgo=c.iprof"), "C");
}

/// It was recorded with the first release of the format, on the shape `D`, and cut down to the program's own methods.
#[test]
fn a_stored_profile_still_guides() {
    let project = Project::new("stored", &PROGRAM.replace("EDIT", ""));
    let stored = include_str!("profiles/version-1.iprof");
    fs::write(project.0.join("default.iprof"), format!("\u{feff}{}", stored.replace('\n', "\r\n"))).unwrap();
    assert_eq!(project.build("--pgo"), "D");
}

#[test]
fn a_signal_leaves_a_profile() {
    let project = Project::new("signal", &PROGRAM.replace("EDIT", ""));
    project.build("--pgo-instrument");
    let mut server = project.program("A").arg("wait").stdout(Stdio::piped()).spawn().unwrap();
    BufReader::new(server.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    harness::succeed(Command::new("sh").args(["-c", &format!("kill {}", server.id())]));
    assert_eq!(server.wait().unwrap().signal(), Some(15));
    assert_eq!(project.build("--pgo"), "A");
}

#[test]
fn unfit_profiles_are_refused_with_their_cause() {
    let source = "public class Main { public static void main(String[] a) { System.out.println(new Main()); }
        public String toString() { return Integer.toString(hashCode()); } }";
    let project = Project::new("unfit", source);
    let stored = include_str!("profiles/version-1.iprof");
    for (text, cause) in [
        (stored, "it is that of another program"),
        (&stored[..stored.len() / 2], "it has been cut short"),
        (&stored.replacen("entries 1", "entries 2", 1), "no longer fits its checksum"),
        ("{\"version\": \"1.0.0\", \"types\": []}", "as GraalVM's profiles are"),
    ] {
        fs::write(project.0.join("default.iprof"), text).unwrap();
        let (message, code) = project.refusal("--pgo");
        assert!(message.contains("default.iprof") && message.contains(cause) && code == Some(1), "{message}");
    }
    let (message, code) = project.refusal("--pgo=absent.iprof");
    assert!(message.contains("cannot read the profile absent.iprof") && code == Some(20), "{message}");
    assert!(!project.0.join("main").exists());
}
