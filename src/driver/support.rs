//! The Java support. It is embedded as source, and compiled once for each JDK into the user's cache.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use cache::{Cache, Folder, Name};
use classpath::Jdk;
use jdk::Tables;
use tempfile::TempDir;

use super::{Error, api, javac};
use crate::options;

/// Each file's relative name and text.
const SOURCES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/java_support.rs"));

/// Concatenation through `invokedynamic` cannot be used while `java.base` boots.
const JAVAC_OPTIONS: [&str; 3] =
    ["--patch-module=java.base=sources", "-XDstringConcat=inline", "-implicit:none"];

const FOLDER_VARIABLE: &str = "JKILN_CACHE_DIR";
const LIMIT_VARIABLE: &str = "JKILN_CACHE_MIB";
const DEFAULT_LIMIT_MIB: u64 = 512;

/// The folder of the support's classes.
pub fn compiled(jdk: &Jdk) -> Result<Folder, Error> {
    cache()?.folder(&Name::new("support", key(jdk, "")), || {
        let temporary = env::temp_dir();
        let unwritable = Error::scratch(&temporary, "TMPDIR");
        let (work, classes) = (TempDir::new().map_err(&unwritable)?, TempDir::new().map_err(&unwritable)?);
        let sources = write_sources(work.path()).map_err(&unwritable)?;
        let mut javac = javac::command(jdk, classes.path());
        javac::run(javac.current_dir(work.path()).args(JAVAC_OPTIONS).args(sources), Error::Support)?;
        api::pack(classes.path()).map_err(&unwritable)?;
        Ok(classes)
    })
}

pub fn cache() -> Result<Cache, Error> {
    let limit = variable(LIMIT_VARIABLE).map_or(Ok(DEFAULT_LIMIT_MIB), |value| {
        let what = format!("{LIMIT_VARIABLE} is {}", value.display());
        let invalid = || {
            options::Error::new(what, "that is not a whole number", "set it to a size in MiB, such as 512")
        };
        value.to_str().and_then(|text| text.trim().parse().ok()).ok_or_else(invalid)
    });
    Ok(Cache::new(&cache_folder(), limit?.saturating_mul(1 << 20)))
}

/// The tables depend only on the code that writes and reads them.
pub fn tables(jdk: Jdk, support: PathBuf) -> Result<Tables, Error> {
    let key = key(&jdk, "jkiln/extract/") ^ key(&jdk, "jkiln/data/NumberSymbols").rotate_left(1);
    Ok(Tables::new(jdk, support, cache()?, key))
}

fn variable(name: &str) -> Option<PathBuf> {
    env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from)
}

pub fn cache_folder() -> PathBuf {
    let user_cache =
        || variable("XDG_CACHE_HOME").unwrap_or_else(|| env::home_dir().unwrap_or_default().join(".cache"));
    variable(FOLDER_VARIABLE).unwrap_or_else(|| user_cache().join("jkiln"))
}

/// Stands for the JDK, and for the sources whose names start with `prefix`.
fn key(jdk: &Jdk, prefix: &str) -> u64 {
    let sources: Vec<_> =
        SOURCES.iter().chain(api::SOURCES).filter(|(name, _)| name.starts_with(prefix)).collect();
    let release = fs::read(jdk.home.join("release")).ok();
    let library_size = jdk.modules().metadata().map(|metadata| metadata.len()).ok();
    let mut hasher = DefaultHasher::new();
    (sources, JAVAC_OPTIONS, release, library_size).hash(&mut hasher);
    hasher.finish()
}

/// Returns their paths, relative to `work`.
fn write_sources(work: &Path) -> io::Result<Vec<PathBuf>> {
    let write = |&(name, text): &(&str, &str)| {
        let path = Path::new("sources").join(name);
        fs::create_dir_all(work.join(&path).with_file_name(""))?;
        fs::write(work.join(&path), text).map(|()| path)
    };
    SOURCES.iter().chain(api::SOURCES).map(write).collect()
}
