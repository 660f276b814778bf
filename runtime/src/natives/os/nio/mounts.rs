//! File stores and the table of mounts.

use super::OrUnixException;
use crate::api::{Array, Bytes, Handle, KnownClass, Mutator, Objects, Result, natives};
use crate::natives::os::calls::{Record, c_bytes, call, call_once};

natives!(
    mod sun_nio_fs_UnixNativeDispatcher {
        /// The size of a block, and how many there are in all, free and available.
        fn readSpace(m: &mut Mutator, path: i64) -> Result<Handle<Array<i64>>> {
            let mut store = libc::statvfs::blank();
            call!(m, statvfs(path as _, &mut store)).or_throw()?;
            let words = [store.f_frsize, store.f_blocks, store.f_bfree, store.f_bavail];
            m.new_array_of(KnownClass::LongArray, &words.map(|word| word as i64))
        }

        fn rewind(m: &mut Mutator, stream: i64) -> Result<()> {
            call!(m, fseek(stream as _, 0, libc::SEEK_SET)).done()
        }

        /// Skips a line. -1 at the end.
        fn getlinelen(m: &mut Mutator, stream: i64) -> i32 {
            let (mut line, mut capacity) = (std::ptr::null_mut(), 0);
            let length = call_once!(m, getline(&mut line, &mut capacity, stream as _));
            // SAFETY: `getline` allocated it, or it is null.
            unsafe { libc::free(line.cast()) };
            length.map_or(-1, |length| length as i32)
        }
    }

    mod sun_nio_fs_LinuxNativeDispatcher {
        fn setmntent0(m: &mut Mutator, path: i64, mode: i64) -> Result<i64> {
            Ok(call!(m, setmntent(path as _, mode as _)).or_throw()? as i64)
        }

        /// The device, the folder, the type and the options; or null at the end.
        fn readMount(
            m: &mut Mutator,
            stream: i64,
            buffer: i64,
            size: i32,
        ) -> Result<Option<Handle<Objects<Bytes>>>> {
            let mut mount = libc::mntent::blank();
            if call_once!(m, getmntent_r(stream as _, &mut mount, buffer as _, size)).is_err() {
                return Ok(None);
            }
            let fields = [mount.mnt_fsname, mount.mnt_dir, mount.mnt_type, mount.mnt_opts];
            // SAFETY: the strings lie in the JDK's buffer.
            let fields = fields.map(|field| unsafe { c_bytes(field) });
            m.new_objects(KnownClass::ByteArrayArray, fields, Mutator::new_bytes).map(Some)
        }

        fn endmntent(m: &mut Mutator, stream: i64) -> Result<()> {
            call_once!(m, endmntent(stream as _)).done()
        }
    }
);
