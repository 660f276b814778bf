//! jkiln as its user meets it: the forms of input, and what bad input leads to.

mod arguments;
mod companions;
mod graalvm;
#[path = "../harness/mod.rs"]
mod harness;
mod initialization;
mod jars;
mod output;

use std::fs;
use std::path::PathBuf;
use std::process::Command;
use std::sync::LazyLock;

const BUILD_FAILED: i32 = 1;
const BAD_REQUEST: i32 = 20;
const OLD_OUTPUT: &str = "the previous build";

const HELLO: &str = r#"
public class Hello {
    public static void main(String[] arguments) {
        System.out.println(Greeting.text());
        for (String argument : arguments) System.out.println(argument);
    }
}
class Greeting { static String text() { return "Hello"; } }
class NoMain { private static void main(String[] arguments) {} }
class NoConstructor { NoConstructor(int unused) {} void main() {} }
abstract class Abstract { void main() { System.out.println("inherited"); } }
class Inherits extends Abstract {}
"#;

/// Holds `Hello.java`, its classes in `classes`, and `app.jar`.
static COMPILED: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = harness::fresh_folder("command-line/compiled");
    fs::write(folder.join("Hello.java"), HELLO).unwrap();
    harness::succeed(harness::tool("javac").current_dir(&folder).args(["-d", "classes", "Hello.java"]));
    harness::succeed(
        harness::tool("jar").current_dir(&folder).args(["cfe", "app.jar", "Hello", "-C", "classes", "."]),
    );
    folder
});

/// A test's own copy of [`COMPILED`].
struct Project(PathBuf);

impl Project {
    fn new(name: &str) -> Project {
        let folder = harness::fresh_folder(&format!("command-line/{name}"));
        harness::succeed(Command::new("cp").arg("-R").arg(COMPILED.join(".")).arg(&folder));
        Project(folder)
    }

    fn read(&self, file: &str) -> Vec<u8> {
        fs::read(self.0.join(file)).unwrap()
    }

    fn write(&self, file: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.0.join(file).with_file_name("")).unwrap();
        fs::write(self.0.join(file), contents).unwrap();
    }

    fn text(&self, file: &str) -> String {
        String::from_utf8(self.read(file)).unwrap()
    }

    /// Runs one of the JDK's tools.
    fn tool(&self, command: &str) {
        let mut words = command.split_whitespace();
        harness::succeed(harness::tool(words.next().unwrap()).current_dir(&self.0).args(words));
    }

    fn jkiln(&self, arguments: &str) -> Command {
        let mut jkiln = harness::jkiln();
        jkiln.current_dir(&self.0).args(arguments.split_whitespace());
        jkiln
    }

    /// Returns what jkiln printed.
    fn build(&self, arguments: &str) -> String {
        harness::succeed(&mut self.jkiln(arguments)).stderr
    }

    /// Runs an executable with an empty environment.
    fn output_of(&self, executable: &str, arguments: &[&str]) -> String {
        let outcome = harness::succeed(Command::new(self.0.join(executable)).env_clear().args(arguments));
        String::from_utf8(outcome.stdout).unwrap()
    }

    /// The build must explain itself, and leave the folder as it was.
    fn refuses(&self, arguments: &str, exit_code: i32, mentions: &[&str]) {
        self.write("out", OLD_OUTPUT);
        let count_files = || fs::read_dir(&self.0).unwrap().count();
        let files = count_files();
        let outcome = harness::run(&mut self.jkiln(&format!("-o out {arguments}")));
        assert_eq!(outcome.status.code(), Some(exit_code), "{}", outcome.stderr);
        for text in mentions.iter().chain(&["cause: ", "fix: "]) {
            assert!(outcome.stderr.contains(text), "{text:?} is not in:\n{}", outcome.stderr);
        }
        assert_eq!(self.read("out"), OLD_OUTPUT.as_bytes());
        assert_eq!(count_files(), files);
    }
}

#[test]
fn a_jar_builds_under_its_own_name_and_gets_every_argument() {
    let project = Project::new("jar");
    project.write("app", OLD_OUTPUT);
    assert!(project.build("-jar app.jar").contains("Built app"));
    assert_eq!(
        project.output_of("app", &["-Dkey=value", "-Xmx1g", "two words"]),
        "Hello\n-Dkey=value\n-Xmx1g\ntwo words\n"
    );
}

#[test]
fn a_source_file_builds_under_its_class_name() {
    let project = Project::new("source");
    project.write("Compact.java", r#"void main() { System.out.println(Sibling.TEXT); }"#);
    project.write("Sibling.java", r#"class Sibling { static String TEXT = "compact"; }"#);
    assert_eq!(project.build("--silent Compact.java"), "");
    assert_eq!(project.output_of("compact", &[]), "compact\n");
}

#[test]
fn an_argument_file_names_a_class_that_inherits_an_instance_main() {
    let project = Project::new("inherited");
    project.write("arguments", "\u{FEFF}# The inputs\r\n-cp classes\r\nInherits \"two words\"\r\n");
    project.build("@arguments");
    assert_eq!(project.output_of("two words", &[]), "inherited\n");
}

#[test]
fn a_folder_gives_only_the_resources_that_the_program_points_to() {
    let project = Project::new("resources");
    project.write(
        "Reader.java",
        r#"void main(String[] names) throws Exception {
            for (String name : names) {
                try {
                    System.out.println(new String(getClass().getResourceAsStream("/texts/" + name).readAllBytes()));
                    getClass().getResource(name + ".key");
                } catch (Error e) {
                    System.out.println(e.getMessage());
                }
            }
        }"#,
    );
    fs::create_dir(project.0.join("texts")).unwrap();
    project.write("texts/greeting", "included");
    project.write("greeting.key", "a private key");
    project.build("-cp . Reader.java -H:+GenerateEmbeddedResourcesFile");
    let listed: serde_json::Value = serde_json::from_slice(&project.read("embedded-resources.json")).unwrap();
    assert_eq!(
        listed,
        serde_json::json!([{ "name": "texts/greeting", "entries": [{ "origin": ".", "size": 8 }] }])
    );
    let outcome = harness::run(Command::new(project.0.join("reader")).arg("greeting"));
    assert_eq!(outcome.status.code(), Some(172));
    let output = String::from_utf8(outcome.stdout).unwrap();
    assert!(output.starts_with("included\nThe resource greeting.key is not in this executable"), "{output}");
    assert!(!String::from_utf8_lossy(&project.read("reader")).contains("a private key"));
}

#[test]
fn a_class_knows_its_jar_s_version_and_its_executable() {
    let project = Project::new("origin");
    let main = r#"package tool;
        public class Origin {
            void main() {
                System.out.println(Origin.class.getPackage().getImplementationVersion());
                System.out.println(Origin.class.getPackage().getSpecificationVendor());
                System.out.println(Origin.class.getProtectionDomain().getCodeSource().getLocation().getPath());
            }
        }"#;
    project.write("Origin.java", main);
    project.write("manifest", "Main-Class: tool.Origin\nImplementation-Version: 1.2\n");
    harness::succeed(harness::tool("javac").current_dir(&project.0).args(["-d", ".", "Origin.java"]));
    harness::succeed(harness::tool("jar").current_dir(&project.0).args([
        "cfm",
        "origin.jar",
        "manifest",
        "tool",
    ]));
    project.build("-jar origin.jar");
    let executable = project.0.join("origin").canonicalize().unwrap();
    assert_eq!(project.output_of("origin", &[]), format!("1.2\nnull\n{}\n", executable.display()));
}

#[test]
fn the_thread_count_does_not_change_the_executable() {
    let project = Project::new("reproducible");
    project.build("--parallelism=1 -cp classes Hello -o one");
    project.build("--parallelism=7 -cp classes Hello -o seven");
    assert!(project.read("one") == project.read("seven"));
}

#[test]
fn a_missing_class_fails_where_it_is_used() {
    let project = Project::new("missing-class");
    fs::remove_file(project.0.join("classes/Greeting.class")).unwrap();
    project.build("-cp classes Hello");
    let outcome = harness::run(&mut Command::new(project.0.join("hello")));
    assert_eq!(outcome.status.code(), Some(1));
    assert!(outcome.stderr.contains("java.lang.NoClassDefFoundError: Greeting"), "{}", outcome.stderr);
}

#[test]
fn an_absent_class_path_entry_is_skipped_with_a_warning() {
    let project = Project::new("absent-entry");
    let printed = project.build("-O0 -cp gone.jar:lost/*:classes Hello");
    assert!(printed.contains("warning: gone.jar") && printed.contains("warning: lost"), "{printed}");
    assert_eq!(project.output_of("hello", &[]), "Hello\n");
}

#[test]
fn missing_files_are_named() {
    let project = Project::new("missing-files");
    project.refuses("-jar absent.jar", BAD_REQUEST, &["absent.jar"]);
    project.refuses("-cp absent Hello", BAD_REQUEST, &["absent"]);
    project.refuses("@absent", BAD_REQUEST, &["absent"]);
    project.refuses("Absent.java", BAD_REQUEST, &["Absent.java"]);
    project.refuses("--jdk classes -jar app.jar", BUILD_FAILED, &["classes", "JDK 25"]);
}

#[test]
fn a_damaged_jar_is_named() {
    let project = Project::new("damaged-jar");
    let jar = project.read("app.jar");
    for length in [0, jar.len() / 2] {
        project.write("app.jar", &jar[..length]);
        project.refuses("-jar app.jar", BUILD_FAILED, &["app.jar is not a valid jar"]);
    }
}

#[test]
fn a_damaged_main_class_is_named() {
    let project = Project::new("damaged-main");
    let mut class = project.read("classes/Hello.class");
    project.write("classes/Hello.class", &class[..class.len() - 3]);
    project.refuses("-cp classes Hello", BUILD_FAILED, &["Hello.class in classes", "Truncated"]);
    class[7] = 70;
    project.write("classes/Hello.class", class);
    project.refuses("-cp classes Hello", BUILD_FAILED, &["Hello.class in classes", "70.0", "--release 25"]);
}

#[test]
fn a_damaged_class_that_the_program_uses_is_named() {
    let project = Project::new("damaged-class");
    project.write("classes/Greeting.class", "not a class");
    project.refuses("-cp classes Hello", BUILD_FAILED, &["Greeting.class in classes"]);
}

#[test]
fn a_program_that_cannot_be_launched_is_refused() {
    let project = Project::new("launch");
    project.refuses("-cp classes Absent", BUILD_FAILED, &["main class Absent"]);
    project.refuses("-cp classes NoMain", BUILD_FAILED, &["NoMain", "void main"]);
    project.refuses("-cp classes NoConstructor", BUILD_FAILED, &["constructor"]);
    project.refuses("-cp classes Abstract", BUILD_FAILED, &["is abstract"]);
    harness::succeed(harness::tool("jar").current_dir(&project.0).args(["cf", "library.jar", "classes"]));
    project.refuses("-jar library.jar", BUILD_FAILED, &["Main-Class"]);
    project.write("Broken.java", "class Broken { int }");
    project.refuses("Broken.java", BUILD_FAILED, &["Broken.java:1"]);
}

#[test]
fn inputs_are_never_overwritten() {
    let project = Project::new("overwrite");
    project.refuses("-jar app.jar -o ./app.jar", BAD_REQUEST, &["one of the inputs"]);
    project.refuses("-cp classes Hello -o classes/Hello.class", BAD_REQUEST, &["existing"]);
    project.refuses("-cp classes Hello -o classes", BAD_REQUEST, &["folder"]);
    project.refuses("-cp classes Hello -o absent/hello", BAD_REQUEST, &["no folder absent"]);
    for file in ["app.jar", "classes/Hello.class"] {
        assert_eq!(project.read(file), fs::read(COMPILED.join(file)).unwrap());
    }
}

#[test]
fn mistakes_on_the_command_line_are_explained() {
    let project = Project::new("usage");
    project.refuses("", BAD_REQUEST, &["nothing to build"]);
    project.refuses("app.jar", BAD_REQUEST, &["app.jar is not a class name", "-jar"]);
    project.refuses("classes/Hello.class", BAD_REQUEST, &["Hello.class is not a class name", "-cp"]);
    project.refuses("-cp classes Hello surplus", BAD_REQUEST, &["surplus"]);
    for option in ["--unknown", "-O7", "--parallelism=0"] {
        let outcome = harness::run(&mut project.jkiln(&format!("{option} -jar app.jar")));
        assert_eq!(outcome.status.code(), Some(BAD_REQUEST), "{option}");
    }
    assert!(harness::succeed(&mut project.jkiln("--version")).stdout.starts_with(b"jkiln "));
}

#[test]
fn the_api_is_a_reproducible_jar_that_replaces_no_other() {
    let project = Project::new("api");
    let write = |jar: &str| harness::run(harness::jkiln().current_dir(&project.0).args(["api", "-o", jar]));
    for jar in ["first.jar", "second.jar", "first.jar"] {
        assert!(write(jar).status.success());
    }
    assert_eq!(project.read("first.jar"), project.read("second.jar"));
    let listing = harness::succeed(harness::tool("jar").current_dir(&project.0).args(["tf", "first.jar"]));
    let listing = String::from_utf8(listing.stdout).unwrap();
    assert!(listing.contains("jkiln/link/OnlineBootstrap.class") && !listing.contains('_'), "{listing}");

    let application = project.read("app.jar");
    assert_eq!(write("app.jar").status.code(), Some(BAD_REQUEST));
    assert_eq!(project.read("app.jar"), application);
}

#[test]
fn the_page_on_options_is_current() {
    let page = harness::succeed(harness::jkiln().args(["help", "--markdown"])).stdout;
    let is_current = page == include_bytes!("../../docs/options.md");
    assert!(is_current, "run `target/debug/jkiln help --markdown > docs/options.md`");
}
