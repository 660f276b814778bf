//! Finding a JDK of the right release.

use std::path::{Path, PathBuf};
use std::{env, fs};

use crate::{Error, RELEASE};

/// Folders whose children are JDKs.
const SYSTEM_FOLDERS: &[&str] = &["/usr/lib/jvm", "/usr/lib64/jvm", "/usr/java", "/opt/java", "/opt"];
const USER_FOLDERS: &[&str] = &[
    ".sdkman/candidates/java",
    ".jdks",
    ".gradle/jdks",
    ".asdf/installs/java",
    ".local/share/mise/installs/java",
];

#[derive(Clone, Debug)]
pub struct Jdk {
    pub home: PathBuf,
    /// Such as `25.0.1`.
    pub version: String,
}

impl Jdk {
    /// The given JDK, or else the first of the right release in `JAVA_HOME`, on `PATH` or in the usual folders.
    pub fn find(explicit: Option<&Path>) -> Result<Jdk, Error> {
        match explicit {
            Some(home) => Jdk::at(home).map_err(|cause| Error::WrongJdk { home: home.to_owned(), cause }),
            None => candidates().find_map(|home| Jdk::at(&home).ok()).ok_or(Error::NoJdk),
        }
    }

    pub fn tool(&self, name: &str) -> PathBuf {
        self.home.join("bin").join(name)
    }

    /// The jimage that holds the class library.
    pub fn modules(&self) -> PathBuf {
        self.home.join("lib/modules")
    }

    fn at(home: &Path) -> Result<Jdk, String> {
        let home = fs::canonicalize(home).map_err(|error| error.to_string())?;
        let release = fs::read_to_string(home.join("release"))
            .map_err(|error| format!("its release file cannot be read: {error}"))?;
        let version = release
            .lines()
            .find_map(|line| line.strip_prefix("JAVA_VERSION="))
            .ok_or("its release file names no version")?
            .trim_matches('"');
        if version.split(|c: char| !c.is_ascii_digit()).next() != Some(&RELEASE.to_string()) {
            return Err(format!("it is version {version}"));
        }
        let jdk = Jdk { home, version: version.into() };
        match [jdk.modules(), jdk.tool("javac")].iter().find(|file| !file.is_file()) {
            Some(file) => Err(format!("{} is missing", file.display())),
            None => Ok(jdk),
        }
    }
}

fn candidates() -> impl Iterator<Item = PathBuf> {
    let path: Vec<_> = env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect();
    let on_path = path.into_iter().filter_map(|folder| {
        Some(fs::canonicalize(folder.join("javac")).ok()?.parent()?.parent()?.to_owned())
    });
    let user = env::home_dir().into_iter().flat_map(|home| USER_FOLDERS.iter().map(move |f| home.join(f)));
    let installed = SYSTEM_FOLDERS.iter().map(PathBuf::from).chain(user).flat_map(|folder| {
        let mut homes: Vec<_> =
            fs::read_dir(folder).into_iter().flatten().flatten().map(|e| e.path()).collect();
        homes.sort();
        homes
    });
    env::var_os("JAVA_HOME").map(PathBuf::from).into_iter().chain(on_path).chain(installed)
}
