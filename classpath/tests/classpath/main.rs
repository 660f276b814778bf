//! Tests against a real JDK, with classes that its `javac` compiles.

mod damage;
mod jars;
mod jdk;
mod linking;
mod patches;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use classpath::{ClassPath, Jdk};
use model::{Classes, MethodId};
use tempfile::TempDir;

static JDK: LazyLock<Jdk> = LazyLock::new(|| Jdk::find(None).unwrap_or_else(|error| panic!("{error}")));

/// A temporary folder, in which the JDK's tools run.
struct Workspace(TempDir);

impl Workspace {
    fn new() -> Workspace {
        let workspace = Workspace(TempDir::new().unwrap());
        fs::create_dir(workspace.path("support")).unwrap();
        workspace
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    /// Runs a command line without quotes, and returns its output.
    fn run(&self, command: &str) -> String {
        let mut words = command.split_whitespace();
        let mut tool = Command::new(JDK.tool(words.next().unwrap()));
        let output =
            tool.arg("-J-XX:TieredStopAtLevel=1").args(words).current_dir(self.0.path()).output().unwrap();
        assert!(output.status.success(), "{command}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    fn compile(&self, options: &str, sources: &[(&str, &str)]) {
        let mut command = format!("javac -encoding UTF-8 {options}");
        for (name, text) in sources {
            self.write(&format!("sources/{name}"), text);
            command += &format!(" sources/{name}");
        }
        self.run(&command);
    }

    fn open(&self, entries: &[&str]) -> ClassPath {
        let entries: Vec<_> = entries.iter().map(|entry| self.path(entry)).collect();
        ClassPath::open(&JDK, &self.path("support"), &entries).unwrap()
    }
}

/// The only method of that name.
fn method(classes: &ClassPath, class: &str, name: &str) -> MethodId {
    let methods = classes.class(classes.load(class).unwrap()).methods.iter().copied();
    let named: Vec<_> = methods.filter(|&method| &*classes.method(method).name == name).collect();
    assert_eq!(named.len(), 1, "{class}.{name}");
    named[0]
}

fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}
