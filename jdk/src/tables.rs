//! Data that only the JDK's own code can produce, such as every locale's formats. `jkiln.extract.Extract` writes
//! each table once, on that JDK's JVM, and later builds find it in the cache.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;
use std::{fs, io};

use cache::{Cache, Name};
use classpath::Jdk;
use tempfile::TempDir;

/// The user's settings for other Java programs, which must not change a table.
const IGNORED_VARIABLES: [&str; 3] = ["JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"];

/// The JDK's data outside its modules.
pub struct Tables {
    jdk: Jdk,
    support: PathBuf,
    cache: Cache,
    version: u64,
    failure: OnceLock<TableError>,
}

#[derive(Clone, Debug, thiserror::Error)]
#[error(
    "cannot get the JDK's {name}\n  cause: {cause}\n  \
     fix: check that the JDK is complete, and that you can write to the folder that TMPDIR names"
)]
pub struct TableError {
    name: String,
    cause: String,
}

impl Tables {
    /// `support` is the folder of the compiled Java support, and `version` stands for all that decides the tables.
    pub fn new(jdk: Jdk, support: PathBuf, cache: Cache, version: u64) -> Tables {
        Tables { jdk, support, cache, version, failure: OnceLock::new() }
    }

    /// The first failure so far. What could not be read was given as empty.
    pub fn check(&self) -> Result<(), TableError> {
        self.failure.get().cloned().map_or(Ok(()), Err)
    }

    pub(crate) fn table(&self, name: &str) -> Vec<u8> {
        let entry = Name::new("table", (self.version, name));
        let extract = || {
            self.run_extractor(name, &["--add-modules=ALL-DEFAULT".into()])
                .inspect(|table| self.cache.write(&entry, table))
        };
        self.or_remember(name, self.cache.read(&entry).map_or_else(extract, Ok))
    }

    /// A file under `java.home`.
    pub(crate) fn home_file(&self, name: &str) -> Vec<u8> {
        self.or_remember(name, fs::read(self.jdk.home.join(name)))
    }

    /// The table that `Extract` makes on a JVM with these options.
    pub(crate) fn run_extractor(&self, name: &str, options: &[OsString]) -> io::Result<Vec<u8>> {
        let work = TempDir::new()?;
        // The rest of the support has packages of other modules, which the JVM would not accept in java.base.
        for package in ["jkiln/data", "jkiln/extract", "jkiln/vm"] {
            fs::create_dir_all(work.path().join(package))?;
            for class in fs::read_dir(self.support.join(package))? {
                let class = Path::new(package).join(class?.file_name());
                fs::copy(self.support.join(&class), work.path().join(&class))?;
            }
        }
        let mut java = Command::new(self.jdk.tool("java"));
        for variable in IGNORED_VARIABLES {
            java.env_remove(variable);
        }
        let output = java
            .current_dir(work.path())
            .args(["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"])
            .arg("--patch-module=java.base=.")
            .args(options)
            .args(["--module=java.base/jkiln.extract.Extract", name, name])
            .output()?;
        if !output.status.success() {
            let messages = [output.stdout, output.stderr].concat();
            return Err(io::Error::other(String::from_utf8_lossy(&messages).trim_end().to_owned()));
        }
        fs::read(work.path().join(name))
    }

    fn or_remember(&self, name: &str, bytes: io::Result<Vec<u8>>) -> Vec<u8> {
        bytes.unwrap_or_else(|cause| {
            self.failure.get_or_init(|| TableError { name: name.into(), cause: cause.to_string() });
            Vec::new()
        })
    }
}
