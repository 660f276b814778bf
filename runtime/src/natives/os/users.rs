//! The databases of users and groups.

use super::calls::{Errno, Record, c_bytes, call};
use super::encoding::new_optional_text;
use crate::api::{Array, Handle, Mutator, Result, Text, natives};
use std::ffi::{CStr, c_char};

pub struct Entry {
    pub id: u32,
    pub name: Vec<u8>,
    /// Empty for a group.
    pub home: Vec<u8>,
}

/// The shape that `getpwuid_r` and its three siblings share.
type Query<Key, R> = unsafe extern "C" fn(Key, *mut R, *mut c_char, usize, *mut *mut R) -> i32;

/// `fields` gives the id, the name and the home folder.
fn find<Key: Copy, R: Record>(
    query: Query<Key, R>,
    key: Key,
    fields: fn(&R) -> (u32, *const c_char, *const c_char),
) -> Result<Entry, Errno> {
    let mut strings = vec![0; 1024];
    loop {
        let (mut record, mut found) = (R::blank(), std::ptr::null_mut());
        // SAFETY: the length is the buffer's, and a key that is a pointer comes from a `CStr`.
        match unsafe { query(key, &mut record, strings.as_mut_ptr(), strings.len(), &mut found) } {
            0 if found.is_null() => return Err(Errno(libc::ENOENT)),
            0 => {
                let (id, name, home) = fields(&record);
                // SAFETY: the strings lie in the buffer.
                return Ok(unsafe { Entry { id, name: c_bytes(name).into(), home: c_bytes(home).into() } });
            }
            libc::ERANGE => strings.resize(2 * strings.len(), 0),
            libc::EINTR => {}
            errno => return Err(Errno(errno)),
        }
    }
}

fn user_fields(user: &libc::passwd) -> (u32, *const c_char, *const c_char) {
    (user.pw_uid, user.pw_name, user.pw_dir)
}

fn group_fields(group: &libc::group) -> (u32, *const c_char, *const c_char) {
    (group.gr_gid, group.gr_name, c"".as_ptr())
}

pub fn user(id: u32) -> Result<Entry, Errno> {
    find(libc::getpwuid_r, id, user_fields)
}

pub fn user_named(name: &CStr) -> Result<Entry, Errno> {
    find(libc::getpwnam_r, name.as_ptr(), user_fields)
}

pub fn group(id: u32) -> Result<Entry, Errno> {
    find(libc::getgrgid_r, id, group_fields)
}

pub fn group_named(name: &CStr) -> Result<Entry, Errno> {
    find(libc::getgrnam_r, name.as_ptr(), group_fields)
}

pub fn current() -> Option<Entry> {
    user(own_id(libc::getuid)).ok()
}

fn own_id(get: unsafe extern "C" fn() -> u32) -> u32 {
    // SAFETY: these functions have no preconditions.
    unsafe { get() }
}

natives!(
    mod com_sun_security_auth_module_UnixSystem {
        fn userName(m: &mut Mutator) -> Result<Option<Handle<Text>>> {
            let name = m.blocking(current).map(|user| user.name);
            new_optional_text(m, name)
        }

        fn readGroups(m: &mut Mutator, into: Handle<Array<i64>>) -> Result<i32> {
            let mut groups = vec![0; m.length(into)];
            let count = call!(getgroups(groups.len() as i32, groups.as_mut_ptr()))?;
            m.slice_mut(into).iter_mut().zip(groups).for_each(|(element, group)| *element = group.into());
            Ok(count)
        }
    }

    mod jdk_internal_misc_VM {
        fn getuid() -> i64 {
            own_id(libc::getuid).into()
        }

        fn geteuid() -> i64 {
            own_id(libc::geteuid).into()
        }

        fn getgid() -> i64 {
            own_id(libc::getgid).into()
        }

        fn getegid() -> i64 {
            own_id(libc::getegid).into()
        }
    }
);
