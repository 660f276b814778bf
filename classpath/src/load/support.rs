//! The compiled Java support: glue classes, and patches filed under their targets.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::Error;
use crate::file::ClassFile;
use crate::source::{Bytes, folder};

#[derive(Default)]
pub(crate) struct Support {
    classes: FxHashMap<String, Arc<ClassFile>>,
    pub(super) patches: BTreeMap<String, Vec<Patch>>,
}

pub(super) struct Patch {
    pub name: String,
    pub file: Arc<ClassFile>,
}

impl Support {
    pub fn open(path: &Path) -> Result<Support, Error> {
        let files = read_classes(path)?;
        let is_patch = |file: &ClassFile| {
            file.annotations(file.attributes)
                .iter()
                .any(|annotation| annotation.descriptor == "Ljkiln/vm/Patch;")
        };
        let targets: FxHashMap<String, String> = files
            .iter()
            .filter(|(_, file)| is_patch(file))
            .map(|(name, _)| {
                (name.clone(), name.rsplit_once('_').map_or(&**name, |(target, _)| target).to_owned())
            })
            .collect();

        let mut support = Support::default();
        for (name, mut file) in files {
            file.pool.rewrite(|text| text.contains('_').then(|| with_targets(text, &targets))?);
            match targets.get(&name) {
                Some(target) => {
                    // The target and its other patches number their lambdas from zero too.
                    let topic = &name[target.len()..];
                    file.pool.rewrite(|text| text.starts_with("lambda$").then(|| format!("{text}{topic}")));
                    support
                        .patches
                        .entry(target.clone())
                        .or_default()
                        .push(Patch { name, file: Arc::new(file) });
                }
                None => _ = support.classes.insert(name, Arc::new(file)),
            }
        }
        Ok(support)
    }

    pub(super) fn class(&self, name: &str) -> Option<Arc<ClassFile>> {
        self.classes.get(name).cloned()
    }
}

/// Sorted by name.
fn read_classes(path: &Path) -> Result<Vec<(String, ClassFile)>, Error> {
    path.metadata().map_err(|error| Error::unreadable(path, &error))?;
    let mut names = folder::names(path);
    names.sort_unstable();
    let read = |(name, file): (&str, &String)| {
        let bytes = fs::read(path.join(file)).map_err(|error| Error::unreadable(&path.join(file), &error))?;
        let damaged = |cause| Error::DamagedFile { path: path.to_owned(), file: file.clone(), cause };
        Ok((name.to_owned(), ClassFile::parse(Bytes::Owned(bytes)).map_err(|error| damaged(error.message))?))
    };
    names.iter().filter_map(|file| Some((file.strip_suffix(".class")?, file))).map(read).collect()
}

/// A class name or descriptor with each patch's name changed to its target's, or `None` if it has none.
pub(super) fn with_targets(text: &str, targets: &FxHashMap<String, String>) -> Option<String> {
    if let Some(target) = targets.get(text) {
        return Some(target.clone());
    }
    let mut rewritten = String::with_capacity(text.len());
    for piece in text.split_inclusive(';') {
        let class = piece.strip_suffix(';').and_then(|piece| piece.split_once('L'));
        match class.and_then(|(before, name)| Some((before, targets.get(name)?))) {
            Some((before, target)) => rewritten.extend([before, "L", target, ";"]),
            None => rewritten.push_str(piece),
        }
    }
    (rewritten != text).then_some(rewritten)
}
