use std::fs;
use std::io::ErrorKind;
use std::os::unix::fs::MetadataExt;
use std::path::{Component, Path};

use rustc_hash::FxHashMap;

use crate::{Error, limits};

/// Links can make one folder appear under more names than the disk has bytes.
const MOST_VISITS: u32 = 64;

/// `None` if there is no such file inside the folder.
pub(crate) fn read(folder: &Path, name: &str) -> Result<Option<Vec<u8>>, Error> {
    let stays_inside =
        Path::new(name).components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
    let path = folder.join(name);
    let Some(metadata) = path.metadata().ok().filter(|metadata| stays_inside && metadata.is_file()) else {
        return Ok(None);
    };
    limits::check_size(name, metadata.len()).map_err(|cause| Error::limit(folder, name, cause))?;
    match fs::read(&path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        result => result.map(Some).map_err(|error| Error::unreadable(&path, &error)),
    }
}

/// The relative names of all the files that can be listed, in no particular order.
pub(crate) fn names(folder: &Path) -> Vec<String> {
    let mut walk = Walk::default();
    walk.visit(folder, "");
    walk.names
}

/// A device's and an inode's number.
type Identity = (u64, u64);

#[derive(Default)]
struct Walk {
    names: Vec<String>,
    /// To stop at a link that leads back up.
    ancestors: Vec<Identity>,
    visits: FxHashMap<Identity, u32>,
}

impl Walk {
    fn visit(&mut self, path: &Path, name: &str) {
        let Ok(metadata) = path.metadata() else { return };
        let identity = (metadata.dev(), metadata.ino());
        if metadata.is_file() {
            return self.names.push(name.to_owned());
        }
        let visits = self.visits.entry(identity).or_default();
        if *visits == MOST_VISITS || self.ancestors.contains(&identity) {
            return;
        }
        *visits += 1;
        self.ancestors.push(identity);
        let separator = if name.is_empty() { "" } else { "/" };
        let mut children: Vec<_> =
            fs::read_dir(path).into_iter().flatten().flatten().map(|it| it.file_name()).collect();
        children.sort_unstable();
        for child in children {
            self.visit(&path.join(&child), &format!("{name}{separator}{}", child.display()));
        }
        self.ancestors.pop();
    }
}
