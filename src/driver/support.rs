//! The Java support. It is embedded as source, and compiled once for each JDK into the user's cache.

use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::{env, io};

use classpath::Jdk;
use jdk::Tables;
use tempfile::TempDir;

use super::{Error, api, javac};

/// Each file's relative name and text.
const SOURCES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/java_support.rs"));

/// Concatenation through `invokedynamic` cannot be used while `java.base` boots.
const JAVAC_OPTIONS: [&str; 3] =
    ["--patch-module=java.base=sources", "-XDstringConcat=inline", "-implicit:none"];

const CACHE_VARIABLE: &str = "JKILN_CACHE_DIR";

/// The folder of the support's classes.
pub fn compiled(jdk: &Jdk) -> Result<PathBuf, Error> {
    let cache = cache_folder();
    let classes = cache.join(format!("support-{:016x}", key(jdk, "")));
    if classes.is_dir() {
        return Ok(classes);
    }
    let unwritable = Error::scratch(&cache, CACHE_VARIABLE);
    let _turn = wait_for_turn(&cache).map_err(&unwritable)?;
    if !classes.is_dir() {
        let work = TempDir::with_prefix_in("compiling-", &cache).map_err(&unwritable)?;
        let sources = write_sources(work.path()).map_err(&unwritable)?;
        let mut javac = javac::command(jdk, Path::new("classes"));
        javac::run(javac.current_dir(work.path()).args(JAVAC_OPTIONS).args(sources), Error::Support)?;
        api::pack(&work.path().join("classes")).map_err(&unwritable)?;
        // The folder appears whole or not at all, so builds that find it need no lock.
        fs::rename(work.path().join("classes"), &classes).map_err(&unwritable)?;
    }
    Ok(classes)
}

/// The tables depend only on the code that writes and reads them.
pub fn tables(jdk: Jdk, support: PathBuf) -> Tables {
    let key = key(&jdk, "jkiln/extract/") ^ key(&jdk, "jkiln/data/NumberSymbols").rotate_left(1);
    Tables::new(jdk, support, cache_folder().join(format!("tables-{key:016x}")))
}

fn cache_folder() -> PathBuf {
    let variable = |name| env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    let user_cache =
        || variable("XDG_CACHE_HOME").unwrap_or_else(|| env::home_dir().unwrap_or_default().join(".cache"));
    variable(CACHE_VARIABLE).unwrap_or_else(|| user_cache().join("jkiln"))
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

/// Concurrent builds take turns, so that only the first compiles. Closing the file ends the turn.
fn wait_for_turn(cache: &Path) -> io::Result<File> {
    fs::create_dir_all(cache)?;
    let file = File::create(cache.join("lock"))?;
    file.lock()?;
    Ok(file)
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
