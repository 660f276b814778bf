//! Open files, for the streams of `java.io` and for `RandomAccessFile`.

use super::calls::{Errno, Record, call, call_once};
use super::encoding::c_path;
use crate::api::{
    Bytes, Exception, Failure, Handle, KnownField, Mutator, Result, Text, describe_errno, natives,
};
use std::ffi::CStr;

pub const CLOSED: i32 = -1;
/// Bounds the copy that a write makes outside the heap.
const LARGEST_WRITE: usize = 1 << 20;
const NEW_FILE_PERMISSIONS: libc::mode_t = 0o666;

/// The number in a `FileDescriptor`.
pub fn number(m: &Mutator, descriptor: Handle) -> i32 {
    m.field(descriptor, KnownField::DescriptorNumber)
}

fn open_number(m: &Mutator, descriptor: Handle) -> Result<i32> {
    match number(m, descriptor) {
        CLOSED => Err(Failure::new(Exception::Io, "Stream Closed")),
        fd => Ok(fd),
    }
}

pub fn status(m: &mut Mutator, fd: i32) -> Result<libc::stat, Errno> {
    let mut status = libc::stat::blank();
    call!(m, fstat(fd, &mut status)).map(|_| status)
}

pub fn kind(status: &libc::stat) -> libc::mode_t {
    status.st_mode & libc::S_IFMT
}

pub fn size(m: &mut Mutator, fd: i32) -> Result<i64, Errno> {
    let status = status(m, fd)?;
    if kind(&status) != libc::S_IFBLK {
        return Ok(status.st_size);
    }
    const BLKGETSIZE64: libc::Ioctl = 0x8008_1272;
    let mut size = 0i64;
    call!(m, ioctl(fd, BLKGETSIZE64, &raw mut size)).map(|_| size)
}

/// How many bytes a read could return at once.
pub fn available(m: &mut Mutator, fd: i32) -> Result<i32, Errno> {
    let mut queued = 0;
    if matches!(kind(&status(m, fd)?), libc::S_IFCHR | libc::S_IFIFO | libc::S_IFSOCK)
        && call!(m, ioctl(fd, libc::FIONREAD, &raw mut queued)).is_ok()
    {
        return Ok(queued);
    }
    let position = call!(m, lseek(fd, 0, libc::SEEK_CUR))?;
    Ok((size(m, fd)? - position).clamp(0, i32::MAX.into()) as i32)
}

/// Linux frees the number even when a signal interrupts the call.
pub fn close(m: &mut Mutator, fd: i32) -> Result<(), Errno> {
    match call_once!(m, close(fd)) {
        Ok(_) | Err(Errno::INTERRUPTED) => Ok(()),
        Err(errno) => Err(errno),
    }
}

pub fn open(m: &mut Mutator, path: &CStr, flags: i32) -> Result<i32, Errno> {
    let fd = call!(m, open(path.as_ptr(), flags | libc::O_CLOEXEC, NEW_FILE_PERMISSIONS))?;
    let problem = match status(m, fd) {
        Ok(status) if kind(&status) != libc::S_IFDIR => return Ok(fd),
        Ok(_) => Errno(libc::EISDIR),
        Err(errno) => errno,
    };
    close(m, fd).and(Err(problem))
}

/// Room outside the heap, where a call can block without holding up a collection.
fn buffer(capacity: usize) -> Result<Vec<u8>> {
    let mut buffer = Vec::new();
    buffer.try_reserve_exact(capacity).map_err(|_| Exception::OutOfMemory)?;
    Ok(buffer)
}

fn write_all(m: &mut Mutator, descriptor: Handle, mut bytes: &[u8]) -> Result<()> {
    while !bytes.is_empty() {
        let fd = open_number(m, descriptor)?;
        bytes = &bytes[call!(m, write(fd, bytes.as_ptr().cast(), bytes.len()))? as usize..];
    }
    Ok(())
}

natives!(
    mod jkiln_vm_Descriptors {
        /// The number, or minus `errno`.
        fn tryOpen(m: &mut Mutator, path: Handle<Text>, flags: i32) -> i32 {
            c_path(m, path).and_then(|path| open(m, &path, flags)).unwrap_or_else(|errno| -errno.0)
        }

        fn describe(m: &mut Mutator, errno: i32) -> Result<Handle<Text>> {
            m.new_string(&describe_errno(errno))
        }

        fn readByte(m: &mut Mutator, descriptor: Handle) -> Result<i32> {
            let (fd, mut byte) = (open_number(m, descriptor)?, 0u8);
            Ok(if call!(m, read(fd, (&raw mut byte).cast(), 1))? == 0 { -1 } else { byte.into() })
        }

        fn read(
            m: &mut Mutator,
            descriptor: Handle,
            into: Handle<Bytes>,
            offset: i32,
            count: i32,
        ) -> Result<i32> {
            let range = m.range(into, offset, count)?;
            if range.is_empty() {
                return Ok(0);
            }
            let (fd, mut bytes) = (open_number(m, descriptor)?, buffer(range.len())?);
            let count = call!(m, read(fd, bytes.as_mut_ptr().cast(), range.len()))? as usize;
            // SAFETY: the kernel has written that many.
            unsafe { bytes.set_len(count) };
            m.slice_mut(into)[range][..count].copy_from_slice(&bytes);
            Ok(if count == 0 { -1 } else { count as i32 })
        }

        fn writeByte(m: &mut Mutator, descriptor: Handle, byte: i32) -> Result<()> {
            write_all(m, descriptor, &[byte as u8])
        }

        fn write(
            m: &mut Mutator,
            descriptor: Handle,
            from: Handle<Bytes>,
            offset: i32,
            count: i32,
        ) -> Result<()> {
            let range = m.range(from, offset, count)?;
            let mut bytes = buffer(range.len().min(LARGEST_WRITE))?;
            for start in range.clone().step_by(LARGEST_WRITE) {
                bytes.clear();
                bytes.extend_from_slice(&m.slice(from)[start..range.end.min(start + LARGEST_WRITE)]);
                write_all(m, descriptor, &bytes)?;
            }
            Ok(())
        }

        fn seek(m: &mut Mutator, descriptor: Handle, position: i64) -> Result<()> {
            let fd = open_number(m, descriptor)?;
            Ok(call!(m, lseek(fd, position, libc::SEEK_SET)).map(drop)?)
        }

        /// Returns the new position.
        fn advance(m: &mut Mutator, descriptor: Handle, distance: i64) -> Result<i64> {
            let fd = open_number(m, descriptor)?;
            Ok(call!(m, lseek(fd, distance, libc::SEEK_CUR))?)
        }

        fn length(m: &mut Mutator, descriptor: Handle) -> Result<i64> {
            let fd = open_number(m, descriptor)?;
            Ok(size(m, fd)?)
        }

        fn setLength(m: &mut Mutator, descriptor: Handle, length: i64) -> Result<()> {
            let fd = open_number(m, descriptor)?;
            call!(m, ftruncate(fd, length))?;
            if call!(m, lseek(fd, 0, libc::SEEK_CUR))? > length {
                call!(m, lseek(fd, 0, libc::SEEK_END))?;
            }
            Ok(())
        }

        fn available(m: &mut Mutator, descriptor: Handle) -> Result<i32> {
            let fd = open_number(m, descriptor)?;
            Ok(super::available(m, fd)?)
        }

        fn isAppending(fd: i32) -> bool {
            call!(fcntl(fd, libc::F_GETFL)).is_ok_and(|flags| flags & libc::O_APPEND != 0)
        }

        fn trySync(m: &mut Mutator, fd: i32) -> bool {
            call!(m, fsync(fd)).is_ok()
        }
    }

    mod java_io_FileInputStream {
        fn isRegularFile0(m: &mut Mutator, _this: Handle, descriptor: Handle) -> bool {
            let fd = number(m, descriptor);
            status(m, fd).is_ok_and(|status| kind(&status) == libc::S_IFREG)
        }
    }

    mod java_io_FileDescriptor {
        fn close0(m: &mut Mutator, this: Handle) -> Result<()> {
            let mut fd = number(m, this);
            if fd == CLOSED {
                return Ok(());
            }
            m.set_field(this, KnownField::DescriptorNumber, CLOSED);
            if fd <= libc::STDERR_FILENO {
                // The number stays taken, or the next file to be opened would become a standard stream.
                let standard = std::mem::replace(&mut fd, open(m, c"/dev/null", libc::O_WRONLY)?);
                call!(m, dup2(fd, standard))?;
            }
            Ok(close(m, fd)?)
        }
    }

    mod java_io_FileCleanable {
        fn cleanupClose0(m: &mut Mutator, fd: i32, _handle: i64) -> Result<()> {
            Ok(if fd != CLOSED { close(m, fd) } else { Ok(()) }?)
        }
    }
);
