//! Where metadata comes from: the class path's `META-INF/native-image`, and options.

use crate::{Error, Format, Item, Metadata, Pattern, Selection};
use classpath::ClassPath;
use std::path::{Path, PathBuf};

const FOLDER: &str = "META-INF/native-image/";

/// What a build's options say about metadata.
#[derive(Clone, Debug, Default)]
pub struct Sources {
    pub given: Vec<Source>,
    pub exclusions: Vec<Exclusion>,
    pub is_exact: bool,
}

/// Each holds an option's value as it was typed. All but the regular expressions are lists, with commas.
#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    /// `-H:ConfigurationFileDirectories`
    Folders(String),
    /// `-H:ConfigurationResourceRoots`
    ResourceFolders(String),
    /// `-H:ReflectionConfigurationFiles` and its like
    Files(Format, String),
    /// `-H:ReflectionConfigurationResources` and its like
    Resources(Format, String),
    /// `-H:IncludeResources`
    IncludeResources(String),
    /// `-H:ExcludeResources`
    ExcludeResources(String),
    /// `-H:IncludeResourceBundles`
    Bundles(String),
    /// `-H:Preserve`
    Preserve(String),
}

/// `--exclude-config`
#[derive(Clone, Debug)]
pub struct Exclusion {
    jars: Pattern,
    files: Pattern,
}

impl Exclusion {
    pub fn new(jars: &str, files: &str) -> Result<Exclusion, String> {
        Ok(Exclusion { jars: Pattern::search(jars)?, files: Pattern::search(files)? })
    }

    /// `file` is the path of a resource in `jar`.
    pub fn covers(&self, jar: &Path, file: &str) -> bool {
        let absolute = std::path::absolute(jar).unwrap_or_else(|_| jar.into());
        [jar, &absolute].iter().any(|jar| self.jars.matches(&jar.to_string_lossy()))
            && (self.files.matches(file) || self.files.matches(&format!("/{file}")))
    }
}

impl Sources {
    pub fn read(&self, classes: &ClassPath) -> Result<Metadata, Error> {
        let mut reader = Reader { classes, exclusions: &self.exclusions, metadata: Metadata::default() };
        for path in classes.resource_names().iter().filter(|path| path.starts_with(FOLDER)) {
            let name = path.rsplit('/').next();
            if let Some(&(_, format)) = Format::FILES.iter().find(|(known, _)| name == Some(known)) {
                reader.resource(format, path)?;
            }
        }
        self.given.iter().try_for_each(|source| reader.source(source))?;
        Ok(Metadata { is_exact: self.is_exact, ..reader.metadata })
    }
}

struct Reader<'a> {
    classes: &'a ClassPath,
    exclusions: &'a [Exclusion],
    metadata: Metadata,
}

impl Reader<'_> {
    fn source(&mut self, source: &Source) -> Result<(), Error> {
        match source {
            Source::Folders(list) => items(list).try_for_each(|folder| self.folder(Path::new(folder))),
            Source::ResourceFolders(list) => items(list).try_for_each(|folder| {
                let path = |name| format!("{}/{name}", folder.trim_matches('/'));
                Format::FILES
                    .iter()
                    .try_for_each(|&(name, format)| self.resource(format, &path(name)).map(drop))
            }),
            Source::Files(format, list) => {
                items(list).try_for_each(|file| self.file(*format, Path::new(file)))
            }
            Source::Resources(format, list) => items(list).try_for_each(|path| {
                let is_found = self.resource(*format, path.trim_start_matches('/'))?;
                let cause = "the class path has no such resource".into();
                is_found.then_some(()).ok_or_else(|| Error::Unreadable { path: path.into(), cause })
            }),
            Source::IncludeResources(regex) => {
                self.add("-H:IncludeResources", Item::resources_matching(regex))
            }
            Source::ExcludeResources(regex) => {
                self.add("-H:ExcludeResources", Pattern::regex(regex).map(Item::ExcludedResources))
            }
            Source::Bundles(list) => items(list)
                .try_for_each(|name| self.add("-H:IncludeResourceBundles", Ok(Item::bundle(None, name)))),
            Source::Preserve(list) => items(list)
                .try_for_each(|text| self.add("-H:Preserve", self.selection(text).map(Item::Preserve))),
        }
    }

    fn add(&mut self, option: &str, item: Result<Item, String>) -> Result<(), Error> {
        self.metadata.add(option, item.map_err(bad_option(option))?);
        Ok(())
    }

    fn folder(&mut self, folder: &Path) -> Result<(), Error> {
        folder.read_dir().map_err(unreadable(folder))?;
        let files = Format::FILES.iter().map(|&(name, format)| (format, folder.join(name)));
        files.filter(|(_, file)| file.exists()).try_for_each(|(format, file)| self.file(format, &file))
    }

    fn file(&mut self, format: Format, file: &Path) -> Result<(), Error> {
        let bytes = std::fs::read(file).map_err(unreadable(file))?;
        self.metadata.read(format, &file.to_string_lossy(), &bytes)
    }

    /// Returns whether there is one.
    fn resource(&mut self, format: Format, path: &str) -> Result<bool, Error> {
        let versions = self.classes.resource(path);
        for version in &versions {
            let entry = &self.classes.entries()[version.entry];
            if !self.exclusions.iter().any(|exclusion| exclusion.covers(entry, path)) {
                let separator = if entry.is_dir() { "/" } else { "!/" };
                self.metadata.read(
                    format,
                    &format!("{}{separator}{path}", entry.display()),
                    &version.bytes,
                )?;
            }
        }
        Ok(!versions.is_empty())
    }

    fn selection(&self, text: &str) -> Result<Selection, String> {
        match text.split_once('=').unwrap_or((text, "")) {
            ("all", "") | ("module", "ALL-UNNAMED") => Ok(Selection::All),
            ("package", name) if !name.is_empty() => Ok(Selection::Package {
                name: name.trim_end_matches(".*").into(),
                with_subpackages: name.ends_with(".*"),
            }),
            ("path", path) => {
                let real = |path: &Path| path.canonicalize().ok();
                let is_it = |entry: &&PathBuf| real(entry).is_some() && real(entry) == real(Path::new(path));
                let entry = self.classes.entries().iter().find(is_it);
                entry.cloned().map(Selection::Path).ok_or_else(|| format!("{path} is not on the class path"))
            }
            _ => Err(format!(
                "{text} is none of all, package=NAME, package=NAME.*, path=JAR and module=ALL-UNNAMED"
            )),
        }
    }
}

fn items(list: &str) -> impl Iterator<Item = &str> {
    list.split(',').map(str::trim).filter(|item| !item.is_empty())
}

fn bad_option(option: &str) -> impl Fn(String) -> Error {
    move |cause| Error::BadOption { option: option.into(), cause }
}

fn unreadable(path: &Path) -> impl Fn(std::io::Error) -> Error {
    move |error| Error::Unreadable { path: path.display().to_string(), cause: error.to_string() }
}
