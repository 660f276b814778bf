//! The application's class path, with wildcards and manifests' `Class-Path` expanded.

use std::fs;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use super::Manifest;
use super::folder;
use super::jar::Jar;
use crate::Error;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Resource {
    /// Which of [`ClassPath::entries`](crate::ClassPath::entries) holds it.
    pub entry: usize,
    pub bytes: Vec<u8>,
}

#[derive(Default)]
pub(crate) struct Application {
    pub paths: Vec<PathBuf>,
    /// The entries that do not exist, which the JVM skips.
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
            for path in expand_wildcard(entry)? {
                application.add(path, &mut seen)?;
            }
        }
        Ok(application)
    }

    fn add(&mut self, path: PathBuf, seen: &mut FxHashSet<PathBuf>) -> Result<(), Error> {
        let real = fs::canonicalize(&path).map_err(|error| Error::unreadable(&path, &error))?;
        if !seen.insert(real.clone()) {
            return Ok(());
        }
        let jar = if real.is_dir() { None } else { Some(Jar::open(&path)?) };
        let mentioned: Vec<_> = jar
            .iter()
            .flat_map(|jar| jar.manifest.class_path())
            .map(|url| real.with_file_name("").join(url))
            .collect();
        self.paths.push(path);
        self.jars.push(jar);
        // Manifests often name optional jars, and the JVM skips those that are absent.
        mentioned.into_iter().filter(|path| path.exists()).try_for_each(|path| self.add(path, seen))
    }

    /// Every file of that name, in the order of the class path.
    pub fn read<'a>(&'a self, name: &'a str) -> impl Iterator<Item = Result<Resource, Error>> + 'a {
        self.jars.iter().enumerate().filter_map(move |(entry, jar)| {
            let bytes = match jar {
                Some(jar) => jar.read(name),
                None => folder::read(&self.paths[entry], name),
            };
            Some(bytes.transpose()?.map(|bytes| Resource { entry, bytes }))
        })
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
    let mut jars: Vec<_> = children.flatten().map(|child| child.path()).filter(is_jar).collect();
    jars.sort();
    Ok(jars)
}
