use std::fs;
use std::io::ErrorKind;
use std::os::unix::fs::MetadataExt;
use std::path::{Component, Path};

use crate::Error;

/// `None` if there is no such file inside the folder.
pub(crate) fn read(folder: &Path, name: &str) -> Result<Option<Vec<u8>>, Error> {
    let stays_inside =
        Path::new(name).components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
    let path = folder.join(name);
    if !stays_inside || !path.is_file() {
        return Ok(None);
    }
    match fs::read(&path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        result => result.map(Some).map_err(|error| Error::unreadable(&path, &error)),
    }
}

/// The relative names of all the files that can be listed, in no particular order.
pub(crate) fn names(folder: &Path) -> Vec<String> {
    let mut names = Vec::new();
    walk(folder, "", &mut Vec::new(), &mut names);
    names
}

/// `ancestors` holds device and inode numbers, to stop at a link that leads back up.
fn walk(path: &Path, name: &str, ancestors: &mut Vec<(u64, u64)>, names: &mut Vec<String>) {
    let Ok(metadata) = path.metadata() else { return };
    let identity = (metadata.dev(), metadata.ino());
    if metadata.is_file() {
        names.push(name.to_owned());
    } else if !ancestors.contains(&identity) {
        ancestors.push(identity);
        let separator = if name.is_empty() { "" } else { "/" };
        for child in fs::read_dir(path).into_iter().flatten().flatten() {
            walk(
                &child.path(),
                &format!("{name}{separator}{}", child.file_name().display()),
                ancestors,
                names,
            );
        }
        ancestors.pop();
    }
}
