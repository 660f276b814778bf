//! Only the program and the options decide an executable's bytes: not the cache, the folder, the user or the threads.

mod harness;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::thread;
use std::time::Instant;

/// `EDIT` stands for a statement that a test may change.
const PROGRAM: &str = r#"
import java.util.*;
public class Main {
    static class Wide { long a, b, c, d, e, f, g, h, i, j, k, l; int used; Wide next; }
    sealed interface Shape {}
    record Circle(int radius) implements Shape {}
    record Square(int side) implements Shape {}

    public static void main(String[] arguments) {
        Wide list = null;
        for (int n = 0; n < 1_000_000; n++) {
            Wide wide = new Wide();
            wide.a = wide.b = wide.c = wide.d = wide.e = wide.f = wide.g = wide.h = wide.i = wide.j = wide.k = wide.l = n;
            wide.used = n;
            wide.next = list;
            list = wide;
        }
        var sizes = new TreeMap<String, Integer>();
        for (Shape shape : List.of(new Circle(list.next.used), new Square(arguments.length))) {
            sizes.put(shape.toString(), switch (shape) { case Circle(int r) -> r; case Square(int s) -> -s; });
        }
        EDIT
        System.out.println(sizes + " " + !System.getProperty("java.class.path").isEmpty());
    }
}"#;
const OUTPUT: &str = "{Circle[radius=999998]=999998, Square[side=0]=0} true\n";

struct Project(PathBuf);

impl Project {
    fn new(name: &str) -> Project {
        let project = Project(harness::fresh_folder(&format!("builds/{name}")));
        project.edit("");
        project
    }

    fn edit(&self, statement: &str) {
        fs::write(self.0.join("Main.java"), PROGRAM.replace("EDIT", statement)).unwrap();
        harness::succeed(harness::tool("javac").current_dir(&self.0).args(["-d", "classes", "Main.java"]));
    }

    fn command(&self, output: &str) -> Command {
        let mut jkiln = harness::jkiln();
        jkiln.current_dir(&self.0).arg("-cp").arg(self.0.join("classes")).args([
            "--verbose",
            "Main",
            "-o",
            output,
        ]);
        jkiln
    }

    /// Returns the executable, and how many methods were not in the cache.
    fn build(&self, output: &str, set_up: impl FnOnce(&mut Command) -> &mut Command) -> (Vec<u8>, usize) {
        let log = harness::succeed(set_up(&mut self.command(output))).stderr;
        let misses = log.split_once(" methods not in the cache").unwrap().0.rsplit(' ').next().unwrap();
        (fs::read(self.0.join(output)).unwrap(), misses.parse().unwrap())
    }

    /// A cache of its own, with copies of the support and the tables, which are slow to make.
    fn private_cache(&self) -> PathBuf {
        let shared = Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache/entries");
        let entries = self.0.join("cache/entries");
        fs::create_dir_all(&entries).unwrap();
        let mut kept = Vec::from_iter(
            files(&shared, "support-")
                .into_iter()
                .max_by_key(|it| it.metadata().unwrap().modified().unwrap()),
        );
        kept.extend(files(&shared, "table-"));
        harness::succeed(Command::new("cp").arg("-r").args(kept).arg(&entries));
        self.0.join("cache")
    }
}

fn files(folder: &Path, prefix: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(Result::unwrap);
    entries
        .filter(|entry| entry.file_name().to_string_lossy().starts_with(prefix))
        .map(|it| it.path())
        .collect()
}

#[test]
fn no_state_of_the_cache_changes_the_executable() {
    let project = Project::new("cache");
    let (cold, all) = project.build("cold", |it| it.arg("--no-cache"));
    let cache = project.private_cache();
    let cached = |output: &str| project.build(output, |it| it.env("JKILN_CACHE_DIR", &cache));

    let racing = thread::scope(|scope| {
        ["a", "b"].map(|name| scope.spawn(move || cached(name))).map(|it| it.join().unwrap())
    });
    assert!(racing.iter().all(|(bytes, _)| *bytes == cold));
    assert!(cached("warm") == (cold.clone(), 0));

    let [pack] = &files(&cache.join("entries"), "code-")[..] else { panic!("there is not just one") };
    let mut bytes = fs::read(pack).unwrap();
    bytes[100] ^= 1;
    fs::write(pack, bytes).unwrap();
    assert!(cached("damaged") == (cold.clone(), all));

    // The new class and string move most objects and hubs.
    project
        .edit(r#"System.err.println(new Object() { public String toString() { return "a new text"; } });"#);
    let (edited, misses) = cached("edited");
    assert!(misses > 0 && misses < all / 3, "{misses} of {all}");
    assert!(edited == project.build("edited-cold", |it| it.arg("--no-cache")).0 && edited != cold);
    assert_eq!(harness::succeed(&mut Command::new(project.0.join("edited"))).stdout, OUTPUT.as_bytes());

    project.edit("System.err.println(1);");
    project.build("bounded", |it| it.env("JKILN_CACHE_DIR", &cache).env("JKILN_CACHE_MIB", "0"));
    assert!(!pack.exists());
    let refused = harness::run(project.command("refused").env("JKILN_CACHE_MIB", "1G"));
    assert!(
        refused.status.code() == Some(20) && refused.stderr.contains("JKILN_CACHE_MIB is 1G"),
        "{refused:?}"
    );
}

#[test]
fn a_build_that_is_killed_at_any_moment_does_no_harm() {
    let project = Project::new("killed");
    let start = Instant::now();
    let (cold, _) = project.build("cold", |it| it.arg("--no-cache"));
    let (duration, cache) = (start.elapsed(), project.private_cache());
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..4 {
        let mut command = project.command("again");
        let mut build = command.env("JKILN_CACHE_DIR", &cache).stderr(Stdio::null()).spawn().unwrap();
        // The cache and the output are written at the end.
        thread::sleep(duration.mul_f64(0.7 + 0.4 * random.f64()));
        build.kill().and_then(|()| build.wait()).unwrap();
        assert!(fs::read(project.0.join("again")).ok().is_none_or(|bytes| bytes == cold));
    }
    assert!(project.build("again", |it| it.env("JKILN_CACHE_DIR", &cache)).0 == cold);
}

#[test]
fn large_resources_are_deflated() {
    let project = Project::new("resources");
    project.edit(r#"System.out.println(Main.class.getResourceAsStream("text") == null);"#);
    let size_with = |text: String| {
        fs::write(project.0.join("classes/text"), text).unwrap();
        project.build("main", |it| it).0.len()
    };
    let growth = size_with("clay and fire\n".repeat(150_000)) - size_with(String::new());
    assert!(growth < 100_000, "{growth}");
}

#[test]
fn the_folder_the_user_and_the_threads_do_not_change_it_either() {
    let [here, there] = ["here", "somewhere/else"].map(Project::new);
    let first = here.build("one", |it| it.args(["--no-cache", "--parallelism=1"]));
    let second = there.build("other", |it| {
        let user =
            [("USER", "other"), ("HOME", "/nowhere"), ("LC_ALL", "tr_TR.UTF-8"), ("TZ", "Asia/Kathmandu")];
        it.args(["--no-cache", "--parallelism=5"]).envs(user).env("TMPDIR", &there.0)
    });
    assert!(first == second);
}

#[test]
fn every_level_drops_unread_fields_and_os_is_the_smallest() {
    let project = Project::new("levels");
    let [quick, small, fast] = ["-Ob", "-Os", "-O2"].map(|level| {
        let size = project.build("main", |it| it.arg(level)).0.len();
        // With all their fields, the objects would take 112 MB.
        let mut run = Command::new(project.0.join("main"));
        assert_eq!(harness::succeed(run.env("JAVA_TOOL_OPTIONS", "-Xmx40m")).stdout, OUTPUT.as_bytes());
        size
    });
    assert!(small < fast && small < quick, "{quick} {small} {fast}");
}

#[test]
fn the_trace_has_every_stage_and_changes_nothing() {
    let project = Project::new("trace");
    let traced = project.build("traced", |it| it.args(["-Ob", "--trace", "trace.json"])).0;
    assert!(traced == project.build("plain", |it| it.arg("-Ob")).0);
    let trace: serde_json::Value =
        serde_json::from_slice(&fs::read(project.0.join("trace.json")).unwrap()).unwrap();
    let events = trace["traceEvents"].as_array().unwrap();
    let mut end = 0.0;
    for stage in ["load", "boot", "analyze", "compile", "link"] {
        let event = events.iter().find(|event| event["name"] == stage).unwrap();
        let [start, length, cpu] = ["ts", "dur", "tdur"].map(|key| event[key].as_f64().unwrap());
        assert!(event["ph"] == "X" && start >= end && cpu > 0.0, "{event}");
        end = start + length;
    }
    assert!(
        events
            .iter()
            .any(|it| it["name"] == "generate" && it["args"]["method"] == "Main.main([Ljava/lang/String;)V")
    );
}
