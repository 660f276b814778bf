//! What builds keep for later builds.
//!
//! An entry is a file or a [`Folder`]. It is named after a hash of what it was made from, appears whole or not at
//! all, and carries a checksum. One that is missing or damaged is made again, and one that cannot be written is not
//! kept: no state of the cache fails a build or changes its result.

mod eviction;
mod folder;
mod pack;

pub use folder::Folder;
pub use pack::Pack;

use std::fs::{self, File, Permissions};
use std::hash::Hash;
use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use xxhash_rust::xxh3::Xxh3Default;

/// Starts the names of entries that are still being written.
const DRAFT: &str = ".draft-";

#[derive(Clone)]
pub struct Cache {
    folder: PathBuf,
    /// In bytes.
    limit: u64,
}

/// Of an entry.
pub struct Name(String);

impl Name {
    /// `kind` is a word for people who look into the folder.
    pub fn new(kind: &str, inputs: impl Hash) -> Name {
        let mut hasher = Xxh3Default::new();
        inputs.hash(&mut hasher);
        Name(format!("{kind}-{:032x}", hasher.digest128()))
    }

    fn is_like(file_name: &str) -> bool {
        file_name
            .rsplit_once('-')
            .is_some_and(|(_, hash)| hash.len() == 32 && u128::from_str_radix(hash, 16).is_ok())
    }
}

impl Cache {
    /// The entries go into a folder of their own under `home`, which may hold other things.
    pub fn new(home: &Path, limit: u64) -> Cache {
        Cache { folder: home.join("entries"), limit }
    }

    pub fn read(&self, name: &Name) -> Option<Vec<u8>> {
        let path = self.folder.join(&name.0);
        let mut bytes = path.is_file().then(|| fs::read(&path).ok())??;
        let (contents, stated) = bytes.split_last_chunk()?;
        if *stated != checksum(name, contents) {
            return None;
        }
        bytes.truncate(contents.len());
        touch(&path);
        Some(bytes)
    }

    /// Does nothing if the cache cannot take it.
    pub fn write(&self, name: &Name, contents: &[u8]) {
        let write = || -> io::Result<()> {
            fs::create_dir_all(&self.folder)?;
            let mut builder = tempfile::Builder::new();
            let mut draft =
                builder.prefix(DRAFT).permissions(Permissions::from_mode(0o666)).tempfile_in(&self.folder)?;
            draft.write_all(contents)?;
            draft.write_all(&checksum(name, contents))?;
            Ok(draft.into_temp_path().persist(self.folder.join(&name.0))?)
        };
        if contents.len() as u64 <= self.limit {
            _ = write();
        }
        self.evict();
    }
}

/// It covers the name, so that a file which was put in another's place is damaged too.
fn checksum(name: &Name, contents: &[u8]) -> [u8; 16] {
    let mut hasher = Xxh3Default::new();
    hasher.update(name.0.as_bytes());
    hasher.update(contents);
    hasher.digest128().to_le_bytes()
}

/// Marks an entry as used, if that is allowed.
fn touch(entry: &Path) {
    _ = File::open(entry).and_then(|file| file.set_modified(SystemTime::now()));
}
