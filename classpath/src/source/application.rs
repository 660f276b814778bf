//! The application's class path, with wildcards and manifests' `Class-Path` expanded.

use std::fs;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::Manifest;
use super::folder;
use super::jar::Jar;
use crate::{Error, limits};

/// A file on the class path that is no archive is a fault if it is named like one, and otherwise skipped.
const ARCHIVES: [&str; 4] = ["jar", "zip", "war", "ear"];
/// [`Application::classes_where`] skips larger classes.
const LARGEST_SEARCHED: u64 = 256 << 10;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Resource {
    /// Which of [`ClassPath::entries`](crate::ClassPath::entries) holds it.
    pub entry: usize,
    pub bytes: Vec<u8>,
}

/// A file that [`texts_in`] has found.
pub struct Text {
    /// The jar or folder.
    pub path: PathBuf,
    pub is_in_first_entry: bool,
    pub name: String,
    pub bytes: Vec<u8>,
}

/// The files under `folder` whose names end with `ending`, in the order of the class path and then of their names.
pub fn texts_in(entries: &[PathBuf], folder: &str, ending: &str) -> Result<Vec<Text>, Error> {
    let application = Application::open(entries)?;
    let mut texts = Vec::new();
    for (entry, path) in application.paths.iter().enumerate() {
        let mut names: Vec<_> = match &application.jars[entry] {
            Some(jar) => jar
                .files()
                .filter(|(name, _)| name.starts_with(folder))
                .map(|(name, _)| name.into())
                .collect(),
            None => folder::names(&path.join(folder)).iter().map(|name| format!("{folder}{name}")).collect(),
        };
        names.sort_unstable();
        for name in names.into_iter().filter(|name: &String| name.ends_with(ending)) {
            let bytes = application.read_in(entry, &name)?.unwrap_or_default();
            texts.push(Text { path: path.clone(), is_in_first_entry: entry == 0, name, bytes });
        }
    }
    Ok(texts)
}

#[derive(Default)]
pub(crate) struct Application {
    pub paths: Vec<PathBuf>,
    /// The entries that do not exist, or are neither jar nor folder. The JVM skips those.
    pub absent: Vec<PathBuf>,
    /// `None` for a folder.
    jars: Vec<Option<Jar>>,
}

impl Application {
    pub fn open(entries: &[PathBuf]) -> Result<Application, Error> {
        let mut application = Application::default();
        let mut seen = FxHashSet::default();
        for entry in entries {
            let place = if entry.ends_with("*") { entry.parent().unwrap_or(entry) } else { entry };
            if matches!(Path::new(".").join(place).try_exists(), Ok(false)) {
                application.absent.push(place.to_owned());
                continue;
            }
            let mut pending: Vec<_> = expand_wildcard(entry)?.into_iter().rev().collect();
            while let Some(path) = pending.pop() {
                pending.extend(application.add(path, &mut seen)?.into_iter().rev());
            }
        }
        Ok(application)
    }

    /// Returns the entries that its manifest adds.
    fn add(&mut self, path: PathBuf, seen: &mut FxHashSet<PathBuf>) -> Result<Vec<PathBuf>, Error> {
        let real = fs::canonicalize(&path).map_err(|error| Error::unreadable(&path, &error))?;
        if !seen.insert(real.clone()) {
            return Ok(Vec::new());
        }
        if self.paths.len() == limits::ENTRIES {
            let cause = format!("it has more than {} jars and folders", limits::ENTRIES);
            return Err(Error::Limit { what: "the class path".into(), cause });
        }
        let is_archive =
            ARCHIVES.iter().any(|it| path.extension().unwrap_or_default().eq_ignore_ascii_case(it));
        let jar = match real.is_file().then(|| Jar::open(&path)) {
            Some(Ok(jar)) => Some(jar),
            Some(Err(error)) if is_archive || !matches!(error, Error::DamagedJar { .. }) => {
                return Err(error);
            }
            None if real.is_dir() => None,
            _ => {
                self.absent.push(path);
                return Ok(Vec::new());
            }
        };
        let urls = jar.iter().flat_map(|jar| jar.manifest.class_path());
        // Manifests often name optional jars, and the JVM skips those that are absent.
        let mentioned =
            urls.map(|url| real.with_file_name("").join(url)).filter(|path| path.exists()).collect();
        self.paths.push(path);
        self.jars.push(jar);
        Ok(mentioned)
    }

    /// Every file of that name, in the order of the class path.
    pub fn read<'a>(&'a self, name: &'a str) -> impl Iterator<Item = Result<Resource, Error>> + 'a {
        (0..self.jars.len()).filter_map(move |entry| {
            Some(self.read_in(entry, name).transpose()?.map(|bytes| Resource { entry, bytes }))
        })
    }

    pub fn read_in(&self, entry: usize, name: &str) -> Result<Option<Vec<u8>>, Error> {
        match &self.jars[entry] {
            Some(jar) => jar.read(name),
            None => folder::read(&self.paths[entry], name),
        }
    }

    /// The internal names of the classes whose files pass the test, sorted. Files that cannot be read do not.
    pub fn classes_where(&self, test: impl Fn(&[u8]) -> bool + Sync) -> Vec<String> {
        let candidates = |entry: usize| {
            let is_small = |&(_, size): &(&str, u64)| size <= LARGEST_SEARCHED;
            let names = match &self.jars[entry] {
                Some(jar) => jar.files().filter(is_small).map(|(name, _)| name.into()).collect(),
                None => folder::names(&self.paths[entry]),
            };
            names.into_par_iter().map(move |name: String| (entry, name))
        };
        let passing =
            (0..self.jars.len()).into_par_iter().flat_map(candidates).filter_map(|(entry, file)| {
                let name = file.strip_suffix(".class").filter(|name| !name.starts_with("META-INF/"))?;
                test(&self.read_in(entry, &file).ok()??).then(|| name.to_owned())
            });
        let mut names: Vec<_> = passing.collect();
        names.sort_unstable();
        names.dedup();
        names
    }

    /// In no particular order.
    pub fn names_in(&self, entry: usize) -> Vec<String> {
        self.jars[entry].as_ref().map_or_else(|| folder::names(&self.paths[entry]), Jar::names)
    }

    /// That of the jar which a file is read from; `None` if that is a folder.
    pub fn manifest_for(&self, name: &str) -> Option<&Manifest> {
        Some(&self.jars[self.read(name).next()?.ok()?.entry].as_ref()?.manifest)
    }

    /// Sorted, each once.
    pub fn names(&self) -> Vec<String> {
        let mut names: Vec<_> = (0..self.paths.len()).flat_map(|entry| self.names_in(entry)).collect();
        names.sort_unstable();
        names.dedup();
        names
    }
}

/// `folder/*` stands for the jars in the folder. They are sorted, so that builds are reproducible.
fn expand_wildcard(entry: &Path) -> Result<Vec<PathBuf>, Error> {
    if !entry.ends_with("*") || entry.exists() {
        return Ok(vec![entry.to_owned()]);
    }
    let folder = entry.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let children = fs::read_dir(folder).map_err(|error| Error::unreadable(folder, &error))?;
    let is_jar =
        |path: &PathBuf| path.extension().is_some_and(|extension| extension == "jar" || extension == "JAR");
    let mut jars: Vec<_> =
        children.flatten().map(|child| child.path()).filter(is_jar).filter(|jar| jar.exists()).collect();
    jars.sort();
    Ok(jars)
}
