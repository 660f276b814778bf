//! Reading, writing and locking through file channels and pipes.

use super::{END_OF_FILE, io_status};
use crate::api::{Array, Handle, KnownField, Mutator, Result, natives};
use crate::natives::os::calls::{Errno, Record, call, call_once};
use crate::natives::os::descriptors::{self, CLOSED, number};
use crate::natives::os::platform::descriptor_limit;

// The constants of `sun.nio.ch.FileDispatcher`.
const NO_LOCK: i32 = -1;
const LOCKED: i32 = 0;
const LOCK_INTERRUPTED: i32 = 2;

fn read_status(result: Result<isize, Errno>) -> Result<i64> {
    if result == Ok(0) { Ok(END_OF_FILE.into()) } else { io_status(result) }
}

fn plain_status(result: Result<i32, Errno>) -> Result<i32> {
    Ok(io_status(result.map(|value| value as isize))? as i32)
}

fn set_lock(
    m: &mut Mutator,
    file: Handle,
    command: i32,
    kind: i32,
    start: i64,
    size: i64,
) -> Result<i32, Errno> {
    let lock = libc::flock {
        l_type: kind as i16,
        l_start: start,
        l_len: if size == i64::MAX { 0 } else { size },
        ..libc::flock::blank()
    };
    let fd = number(m, file);
    call_once!(m, fcntl(fd, command, &raw const lock))
}

pub(super) fn set_flag(fd: i32, flag: i32, on: bool) -> Result<(), Errno> {
    let flags = call!(fcntl(fd, libc::F_GETFL))?;
    call!(fcntl(fd, libc::F_SETFL, if on { flags | flag } else { flags & !flag })).map(drop)
}

natives!(
    mod sun_nio_ch_UnixFileDispatcherImpl {
        fn read0(m: &mut Mutator, file: Handle, address: i64, count: i32) -> Result<i32> {
            let fd = number(m, file);
            Ok(read_status(call_once!(m, read(fd, address as _, count as usize)))? as i32)
        }

        fn pread0(m: &mut Mutator, file: Handle, address: i64, count: i32, position: i64) -> Result<i32> {
            let fd = number(m, file);
            Ok(read_status(call_once!(m, pread(fd, address as _, count as usize, position)))? as i32)
        }

        fn readv0(m: &mut Mutator, file: Handle, vectors: i64, count: i32) -> Result<i64> {
            let fd = number(m, file);
            read_status(call_once!(m, readv(fd, vectors as _, count)))
        }

        fn write0(m: &mut Mutator, file: Handle, address: i64, count: i32) -> Result<i32> {
            let fd = number(m, file);
            Ok(io_status(call_once!(m, write(fd, address as _, count as usize)))? as i32)
        }

        fn pwrite0(m: &mut Mutator, file: Handle, address: i64, count: i32, position: i64) -> Result<i32> {
            let fd = number(m, file);
            Ok(io_status(call_once!(m, pwrite(fd, address as _, count as usize, position)))? as i32)
        }

        fn writev0(m: &mut Mutator, file: Handle, vectors: i64, count: i32) -> Result<i64> {
            let fd = number(m, file);
            io_status(call_once!(m, writev(fd, vectors as _, count)))
        }

        fn force0(m: &mut Mutator, file: Handle, with_metadata: bool) -> Result<i32> {
            let fd = number(m, file);
            plain_status(if with_metadata { call_once!(m, fsync(fd)) } else { call_once!(m, fdatasync(fd)) })
        }

        /// A negative offset asks for the position.
        fn seek0(m: &mut Mutator, file: Handle, offset: i64) -> Result<i64> {
            let (fd, origin) = (number(m, file), if offset < 0 { libc::SEEK_CUR } else { libc::SEEK_SET });
            Ok(call!(m, lseek(fd, offset.max(0), origin))?)
        }

        fn truncate0(m: &mut Mutator, file: Handle, size: i64) -> Result<i32> {
            let fd = number(m, file);
            plain_status(call_once!(m, ftruncate(fd, size)))
        }

        fn size0(m: &mut Mutator, file: Handle) -> Result<i64> {
            let fd = number(m, file);
            Ok(descriptors::size(m, fd)?)
        }

        fn available0(m: &mut Mutator, file: Handle) -> i32 {
            let fd = number(m, file);
            descriptors::available(m, fd).unwrap_or(0)
        }

        fn isOther0(m: &mut Mutator, file: Handle) -> Result<bool> {
            let fd = number(m, file);
            let kind = descriptors::kind(&descriptors::status(m, fd)?);
            Ok(!matches!(kind, libc::S_IFREG | libc::S_IFDIR | libc::S_IFLNK))
        }

        fn lock0(
            m: &mut Mutator,
            file: Handle,
            wait: bool,
            start: i64,
            size: i64,
            shared: bool,
        ) -> Result<i32> {
            let command = if wait { libc::F_SETLKW } else { libc::F_SETLK };
            match set_lock(m, file, command, if shared { libc::F_RDLCK } else { libc::F_WRLCK }, start, size)
            {
                Ok(_) => Ok(LOCKED),
                Err(Errno(libc::EAGAIN | libc::EACCES)) if !wait => Ok(NO_LOCK),
                Err(Errno::INTERRUPTED) => Ok(LOCK_INTERRUPTED),
                Err(errno) => Err(errno.into()),
            }
        }

        fn release0(m: &mut Mutator, file: Handle, start: i64, size: i64) -> Result<()> {
            Ok(set_lock(m, file, libc::F_SETLK, libc::F_UNLCK, start, size).map(drop)?)
        }

        fn closeIntFD(m: &mut Mutator, fd: i32) -> Result<()> {
            Ok(if fd != CLOSED { descriptors::close(m, fd) } else { Ok(()) }?)
        }

        /// Returns the alignment that transfers need from now on.
        fn setDirect0(m: &mut Mutator, file: Handle) -> Result<i32> {
            let (fd, mut store) = (number(m, file), libc::statvfs::blank());
            set_flag(fd, libc::O_DIRECT, true)?;
            call!(m, fstatvfs(fd, &mut store))?;
            Ok(store.f_frsize as i32)
        }
    }

    mod sun_nio_ch_FileKey {
        fn init(m: &mut Mutator, file: Handle, key: Handle<Array<i64>>) -> Result<()> {
            let fd = number(m, file);
            let status = descriptors::status(m, fd)?;
            m.slice_mut(key).copy_from_slice(&[status.st_dev as i64, status.st_ino as i64]);
            Ok(())
        }
    }

    mod sun_nio_ch_IOUtil {
        fn fdVal(m: &mut Mutator, file: Handle) -> i32 {
            number(m, file)
        }

        fn setfdVal(m: &mut Mutator, file: Handle, fd: i32) {
            m.set_field(file, KnownField::DescriptorNumber, fd)
        }

        fn configureBlocking(m: &mut Mutator, file: Handle, blocking: bool) -> Result<()> {
            Ok(set_flag(number(m, file), libc::O_NONBLOCK, !blocking)?)
        }

        /// The end to read from is in the high half.
        fn makePipe(m: &mut Mutator, blocking: bool) -> Result<i64> {
            let mut ends = [CLOSED; 2];
            call!(
                m,
                pipe2(ends.as_mut_ptr(), libc::O_CLOEXEC | if blocking { 0 } else { libc::O_NONBLOCK })
            )?;
            Ok(i64::from(ends[0]) << 32 | i64::from(ends[1]))
        }

        fn write1(m: &mut Mutator, fd: i32, byte: i8) -> Result<i32> {
            Ok(io_status(call_once!(m, write(fd, (&raw const byte).cast(), 1)))? as i32)
        }

        fn drain1(m: &mut Mutator, fd: i32) -> Result<i32> {
            let mut byte = 0u8;
            match call_once!(m, read(fd, (&raw mut byte).cast(), 1)) {
                Err(Errno::WOULD_BLOCK) => Ok(0),
                result => Ok(io_status(result)? as i32),
            }
        }

        /// Whether there was anything to read.
        fn drain(m: &mut Mutator, fd: i32) -> Result<bool> {
            let (mut bytes, mut found) = ([0u8; 128], false);
            loop {
                match call!(m, read(fd, bytes.as_mut_ptr().cast(), bytes.len())) {
                    Ok(count) if count as usize == bytes.len() => found = true,
                    Ok(count) => return Ok(found || count > 0),
                    Err(Errno::WOULD_BLOCK) => return Ok(found),
                    Err(errno) => return Err(errno.into()),
                }
            }
        }

        fn fdLimit() -> i32 {
            descriptor_limit().rlim_max.try_into().unwrap_or(i32::MAX)
        }

        fn iovMax() -> i32 {
            libc::UIO_MAXIOV
        }

        fn writevMax() -> i64 {
            i32::MAX.into()
        }
    }
);
