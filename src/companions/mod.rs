//! The files that ship with an executable, or tell tools about it.

mod notices;
mod sbom;

use std::path::{Path, PathBuf};
use std::{fs, io};

use analysis::Results;
use classpath::{ClassPath, Jdk};
use model::{Classes, Origin};
use serde_json::json;

use crate::host::Host;
use crate::options::Options;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Sbom,
    Notices,
    Resources,
    Artifacts,
    DebugInfo,
}

/// Each file that the options ask for.
pub fn wanted(options: &Options, executable: &Path) -> Vec<(Kind, PathBuf)> {
    let (settings, debugging) = (&options.companions, &options.debugging);
    let name = executable.file_name().unwrap_or_default().display();
    let beside = |file: &str| executable.with_file_name(file);
    let notices = settings.notices.clone().map(|file| file.unwrap_or(beside(&format!("{name}-notices.txt"))));
    let all = [
        (Kind::Sbom, settings.sbom.then(|| beside(&format!("{name}.sbom.json")))),
        (Kind::Notices, notices),
        (Kind::Resources, settings.resources.then(|| beside("embedded-resources.json"))),
        (Kind::Artifacts, settings.artifacts.then(|| beside("build-artifacts.json"))),
        (Kind::DebugInfo, (debugging.is_enabled && debugging.is_separate).then(|| debug_file(executable))),
    ];
    all.into_iter().filter_map(|(kind, path)| Some((kind, path?))).collect()
}

pub fn debug_file(executable: &Path) -> PathBuf {
    executable.with_added_extension("debug")
}

/// The files to write, and what they say besides the results of the analysis.
pub struct Drafts<'a> {
    pub files: Vec<(Kind, &'a Path)>,
    pub executable: &'a Path,
    /// Where all the build's other files will be.
    pub others: Vec<&'a Path>,
    pub jdk: &'a Jdk,
    pub has_glibc: bool,
}

/// Whose code an executable has.
struct Contents<'a> {
    classes: &'a ClassPath,
    jdk: &'a Jdk,
    has_glibc: bool,
    name: String,
    /// Each jar that contributes, as its position on the class path, with the internal names of its classes that do.
    jars: Vec<(usize, Vec<&'a str>)>,
    /// The JDK's, sorted.
    modules: Vec<&'a str>,
}

impl Drafts<'_> {
    pub fn write(&self, classes: &ClassPath, host: &Host, results: &Results) -> io::Result<()> {
        if self.files.is_empty() {
            return Ok(());
        }
        let contents = self.contents(classes, host, results);
        self.files.iter().try_for_each(|&(kind, draft)| {
            let text = match kind {
                Kind::Sbom => format!("{:#}\n", sbom::document(&contents)?),
                Kind::Notices => notices::text(&contents)?,
                Kind::Resources => format!("{:#}\n", resources(classes, host)),
                Kind::Artifacts => format!("{:#}\n", self.artifacts()?),
                // Only a linked executable has that.
                Kind::DebugInfo => return Ok(()),
            };
            fs::write(draft, text)
        })
    }

    pub fn draft(&self, wanted: Kind) -> Option<&Path> {
        self.files.iter().find(|&&(kind, _)| kind == wanted).map(|&(_, draft)| draft)
    }

    /// A class whose methods were all inlined, or have run at build time, contributes as well.
    fn contents<'a>(&'a self, classes: &'a ClassPath, host: &Host, results: &Results) -> Contents<'a> {
        let declaring = results.methods().iter().map(|&method| classes.method(method).class);
        let initialized = classes.loaded_classes().filter(|&class| host.heap.is_decided(class));
        let used = declaring.chain(results.classes().iter().copied()).chain(initialized);
        let mut used: Vec<_> = used.map(|class| (&*classes.class(class).name, class)).collect();
        used.sort_by_key(|&(name, _)| name);
        used.dedup();

        let (mut by_entry, mut modules) = (vec![Vec::new(); classes.entries().len()], Vec::new());
        for (name, class) in used {
            match (&classes.class(class).origin, classes.entry_of(class)) {
                (Origin::Jdk { module }, _) => modules.push(&**module),
                (_, Some(entry)) => by_entry[entry].push(name),
                _ => {}
            }
        }
        modules.sort_unstable();
        modules.dedup();
        let contributes =
            |(entry, names): &(usize, Vec<&str>)| !names.is_empty() && classes.entries()[*entry].is_file();
        let jars = by_entry.into_iter().enumerate().filter(contributes).collect();
        let name = self.executable.file_name().unwrap_or_default().display().to_string();
        Contents { classes, jdk: self.jdk, has_glibc: self.has_glibc, name, jars, modules }
    }

    /// The paths are relative to the executable's folder, for the files that are in it.
    fn artifacts(&self) -> io::Result<serde_json::Value> {
        let folder = std::path::absolute(self.executable)?.with_file_name("");
        let relative = |file: &&Path| {
            let file = std::path::absolute(file)?;
            Ok(file.strip_prefix(&folder).unwrap_or(&file).display().to_string())
        };
        let others: Vec<_> = self.others.iter().map(relative).collect::<io::Result<_>>()?;
        Ok(json!({ "executables": [relative(&self.executable)?], "build_info": others }))
    }
}

fn resources(classes: &ClassPath, host: &Host) -> serde_json::Value {
    let included =
        classes.resource_names().into_iter().filter(|name| host.heap.resource_cause(name).is_some());
    let describe = |name: String| {
        let versions = classes.resource(&name).into_iter().map(|version| {
            json!({ "origin": classes.entries()[version.entry].display().to_string(), "size": version.bytes.len() })
        });
        json!({ "entries": versions.collect::<Vec<_>>(), "name": name })
    };
    included.map(describe).collect()
}

impl Contents<'_> {
    fn jar_name(&self, entry: usize) -> String {
        self.classes.entries()[entry].file_name().unwrap_or_default().display().to_string()
    }

    /// The name and text of each of a jar's files that `is_wanted`.
    fn texts_in(&self, entry: usize, is_wanted: impl Fn(&str) -> bool) -> Vec<(String, String)> {
        let names = self.classes.resource_names_in(entry).into_iter().filter(|name| is_wanted(name));
        let with_text = |name: String| {
            let bytes = self.classes.resource_in(entry, &name)?;
            Some((name, encoding_rs::UTF_8.decode(&bytes).0.into()))
        };
        names.filter_map(with_text).collect()
    }
}
