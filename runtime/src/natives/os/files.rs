//! The operations of `java.io.File`, which mostly report failure as `false` or zero.

use super::calls::{Errno, Record, call, call_once};
use super::clock::NANOSECONDS_PER_MILLISECOND;
use super::descriptors;
use super::encoding::{c_path, new_text, new_texts, path};
use crate::api::{Handle, Mutator, Objects, Result, Text, natives};
use std::fs::{self, Metadata, Permissions};
use std::io;
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Component, Path, PathBuf};

// The constants of `java.io.FileSystem`.
const EXISTS: i32 = 1;
const REGULAR: i32 = 2;
const DIRECTORY: i32 = 4;
const TOTAL_SPACE: i32 = 0;
const FREE_SPACE: i32 = 1;

const DEFAULT_NAME_LIMIT: i64 = 255;

fn with_path<T>(
    m: &mut Mutator,
    name: Handle<Text>,
    action: impl FnOnce(&Path) -> io::Result<T>,
) -> io::Result<T> {
    let path = path(m, name);
    m.blocking(|| action(&path))
}

fn metadata(m: &mut Mutator, name: Handle<Text>) -> Option<Metadata> {
    with_path(m, name, |path| fs::metadata(path)).ok()
}

/// Resolves links in the longest prefix that exists, and then `..` in the rest.
fn canonical(path: &Path) -> Result<PathBuf, Errno> {
    for prefix in path.ancestors() {
        let mut resolved = match fs::canonicalize(prefix).map_err(Errno::from) {
            Ok(resolved) => resolved,
            Err(Errno(libc::ENOENT | libc::ENOTDIR | libc::EACCES)) => continue,
            Err(errno) if prefix != path => return Err(errno),
            Err(_) => continue,
        };
        for component in path.components().skip(prefix.components().count()) {
            match component {
                Component::ParentDir => drop(resolved.pop()),
                _ => resolved.push(component),
            }
        }
        return Ok(resolved);
    }
    Ok(path.to_owned())
}

natives!(
    mod java_io_FilePaths {
        fn canonicalize(m: &mut Mutator, name: Handle<Text>) -> Result<Handle<Text>> {
            let path = path(m, name);
            let resolved = m.blocking(|| canonical(&path))?;
            new_text(m, resolved.as_os_str().as_bytes())
        }

        fn attributes(m: &mut Mutator, name: Handle<Text>) -> i32 {
            metadata(m, name).map_or(0, |file| {
                EXISTS | (i32::from(file.is_file()) * REGULAR) | (i32::from(file.is_dir()) * DIRECTORY)
            })
        }

        /// Java numbers the kinds of access as POSIX does.
        fn isAccessible(m: &mut Mutator, name: Handle<Text>, access: i32) -> bool {
            c_path(m, name).and_then(|path| call!(m, access(path.as_ptr(), access))).is_ok()
        }

        fn lastModified(m: &mut Mutator, name: Handle<Text>) -> i64 {
            metadata(m, name).map_or(0, |file| {
                file.mtime().wrapping_mul(1000).wrapping_add(file.mtime_nsec() / NANOSECONDS_PER_MILLISECOND)
            })
        }

        fn setLastModified(m: &mut Mutator, name: Handle<Text>, milliseconds: i64) -> bool {
            let modified = libc::timespec {
                tv_sec: milliseconds / 1000,
                tv_nsec: milliseconds % 1000 * NANOSECONDS_PER_MILLISECOND,
            };
            let times = [libc::timespec { tv_sec: 0, tv_nsec: libc::UTIME_OMIT }, modified];
            c_path(m, name)
                .and_then(|path| call!(m, utimensat(libc::AT_FDCWD, path.as_ptr(), times.as_ptr(), 0)))
                .is_ok()
        }

        fn length(m: &mut Mutator, name: Handle<Text>) -> i64 {
            metadata(m, name).map_or(0, |file| file.len() as i64)
        }

        fn setPermission(
            m: &mut Mutator,
            name: Handle<Text>,
            access: i32,
            enable: bool,
            owner_only: bool,
        ) -> bool {
            let bits = access as u32 * if owner_only { 0o100 } else { 0o111 };
            let change = |path: &Path| {
                let mode = fs::metadata(path)?.mode();
                fs::set_permissions(
                    path,
                    Permissions::from_mode(if enable { mode | bits } else { mode & !bits }),
                )
            };
            with_path(m, name, change).is_ok()
        }

        /// False if it exists.
        fn createFile(m: &mut Mutator, name: Handle<Text>) -> Result<bool> {
            let path = c_path(m, name)?;
            match descriptors::open(m, &path, libc::O_RDWR | libc::O_CREAT | libc::O_EXCL) {
                Ok(fd) => Ok(descriptors::close(m, fd).map(|()| true)?),
                Err(Errno(libc::EEXIST)) => Ok(false),
                Err(errno) => Err(errno.into()),
            }
        }

        fn createDirectory(m: &mut Mutator, name: Handle<Text>) -> bool {
            with_path(m, name, |path| fs::create_dir(path)).is_ok()
        }

        fn delete(m: &mut Mutator, name: Handle<Text>) -> bool {
            c_path(m, name).and_then(|path| call!(m, remove(path.as_ptr()))).is_ok()
        }

        fn rename(m: &mut Mutator, from: Handle<Text>, to: Handle<Text>) -> bool {
            let to = path(m, to);
            with_path(m, from, |from| fs::rename(from, to)).is_ok()
        }

        fn list(m: &mut Mutator, name: Handle<Text>) -> Result<Option<Handle<Objects<Text>>>> {
            let names = with_path(m, name, |path| {
                let entries = fs::read_dir(path)?.map_while(io::Result::ok);
                Ok(entries.map(|entry| entry.file_name().into_vec()).collect::<Vec<_>>())
            });
            names.ok().map(|names| new_texts(m, names)).transpose()
        }

        fn space(m: &mut Mutator, name: Handle<Text>, kind: i32) -> i64 {
            let mut store = libc::statvfs::blank();
            c_path(m, name).and_then(|path| call!(m, statvfs(path.as_ptr(), &mut store))).map_or(0, |_| {
                let blocks = match kind {
                    TOTAL_SPACE => store.f_blocks,
                    FREE_SPACE => store.f_bfree,
                    _ => store.f_bavail,
                };
                blocks.wrapping_mul(store.f_frsize) as i64
            })
        }

        fn nameLimit(m: &mut Mutator, name: Handle<Text>) -> i64 {
            let limit =
                c_path(m, name).and_then(|path| call_once!(m, pathconf(path.as_ptr(), libc::_PC_NAME_MAX)));
            limit.unwrap_or(DEFAULT_NAME_LIMIT)
        }
    }
);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_canonical_path_need_not_exist() {
        let folder = tempfile::tempdir().unwrap();
        let root = fs::canonicalize(folder.path()).unwrap();
        fs::create_dir_all(root.join("real/inner")).unwrap();
        std::os::unix::fs::symlink("real/inner", root.join("link")).unwrap();
        for (path, expected) in
            [("link", "real/inner"), ("link/../new", "real/new"), ("link/./a/b/../../../c", "real/c")]
        {
            assert_eq!(canonical(&root.join(path)), Ok(root.join(expected)));
        }
    }
}
