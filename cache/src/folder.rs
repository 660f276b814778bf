//! Entries that other programs must read as files.

use crate::{Cache, DRAFT, Name, eviction, touch};
use std::fs::{self, File};
use std::hash::Hash;
use std::io;
use std::ops::Deref;
use std::path::{Path, PathBuf};
use tempfile::TempDir;
use xxhash_rust::xxh3::Xxh3Default;

/// A file in each such entry, with the size and the checksum of all the others.
const SEAL: &str = "seal";

/// An entry, or a temporary folder that stands in for one which the cache could not take.
pub struct Folder {
    path: PathBuf,
    _temporary: Option<TempDir>,
}

impl Deref for Folder {
    type Target = Path;

    fn deref(&self) -> &Path {
        &self.path
    }
}

impl Cache {
    /// Unless the entry is there and whole, `make` fills a temporary folder for it.
    pub fn folder<E>(&self, name: &Name, make: impl FnOnce() -> Result<TempDir, E>) -> Result<Folder, E> {
        let path = self.folder.join(&name.0);
        let is_whole = || {
            seal_of(&path).is_ok_and(|seal| fs::read_to_string(path.join(SEAL)).is_ok_and(|it| it == seal))
        };
        if !is_whole() {
            let _turn = self.wait_for_turn();
            if !is_whole() {
                let made = make()?;
                if self.copy_in(made.path(), &path).is_err() {
                    return Ok(Folder { path: made.path().to_owned(), _temporary: Some(made) });
                }
                self.evict();
            }
        }
        touch(&path);
        Ok(Folder { path, _temporary: None })
    }

    /// Concurrent builds take turns, so that only the first does the work. Closing the file ends the turn.
    fn wait_for_turn(&self) -> io::Result<File> {
        fs::create_dir_all(&self.folder)?;
        let file = File::create(self.folder.join("lock"))?;
        file.lock()?;
        Ok(file)
    }

    fn copy_in(&self, source: &Path, entry: &Path) -> io::Result<()> {
        let draft = TempDir::with_prefix_in(DRAFT, &self.folder)?;
        for file in files(source)? {
            fs::create_dir_all(draft.path().join(&file).with_file_name(""))?;
            fs::copy(source.join(&file), draft.path().join(&file))?;
        }
        fs::write(draft.path().join(SEAL), seal_of(source)?)?;
        eviction::remove(entry);
        fs::rename(draft.path(), entry)
    }
}

/// As its seal states it.
pub(crate) fn size(entry: &Path) -> u64 {
    let stated = || fs::read_to_string(entry.join(SEAL)).ok()?.split(' ').next()?.parse().ok();
    stated().unwrap_or(0)
}

fn seal_of(folder: &Path) -> io::Result<String> {
    let (mut hasher, mut size) = (Xxh3Default::new(), 0);
    for file in files(folder)?.into_iter().filter(|file| file != Path::new(SEAL)) {
        let contents = fs::read(folder.join(&file))?;
        size += contents.len();
        (file, contents).hash(&mut hasher);
    }
    Ok(format!("{size} {:032x}", hasher.digest128()))
}

/// Relative to `root`, and sorted.
fn files(root: &Path) -> io::Result<Vec<PathBuf>> {
    let (mut files, mut pending) = (Vec::new(), vec![PathBuf::new()]);
    while let Some(folder) = pending.pop() {
        for child in fs::read_dir(root.join(&folder))? {
            let child = child?;
            if child.file_type()?.is_dir() { &mut pending } else { &mut files }
                .push(folder.join(child.file_name()));
        }
    }
    files.sort_unstable();
    Ok(files)
}
