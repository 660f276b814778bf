//! Starting child processes, and waiting for them.

use super::calls::{Errno, Record, call};
use crate::api::{Array, Bytes, Exception, Failure, Handle, Mutator, Result, describe_errno, natives};
use std::ffi::{CStr, CString, c_char};
use std::os::fd::{AsRawFd, IntoRawFd, OwnedFd};
use std::sync::OnceLock;

/// In place of a descriptor: the stream is to be a pipe, or it has none.
const NO_DESCRIPTOR: i32 = -1;
/// `ProcessHandleImpl.NOT_A_CHILD`
const NOT_A_CHILD: i32 = -2;
/// Shells add this to the number of the signal that ended a process.
const KILLED: i32 = 0x80;

static INHERITED: OnceLock<Vec<i32>> = OnceLock::new();

struct Launch {
    /// The program comes first.
    arguments: Vec<CString>,
    /// Ours, if none.
    environment: Option<Vec<CString>>,
    folder: Option<CString>,
    streams: [i32; 3],
    merge_errors: bool,
}

/// The first `count` strings of a block in which each ends with a zero.
fn strings(block: &[u8], count: i32) -> Vec<CString> {
    let strings = block.split_inclusive(|&byte| byte == 0).take(count as usize);
    strings.filter_map(|string| CStr::from_bytes_with_nul(string).ok()).map(CStr::to_owned).collect()
}

fn pointers<'a>(strings: impl IntoIterator<Item = &'a CStr>) -> Vec<*mut c_char> {
    strings.into_iter().map(|string| string.as_ptr().cast_mut()).chain([std::ptr::null_mut()]).collect()
}

/// Those that this process has inherited, and would pass on. The runtime's own close when a program starts.
fn inherited_descriptors() -> Vec<i32> {
    let open = std::fs::read_dir("/proc/self/fd").into_iter().flatten().flatten();
    let is_passed_on =
        |&fd: &i32| call!(fcntl(fd, libc::F_GETFD)).is_ok_and(|flags| flags & libc::FD_CLOEXEC == 0);
    let numbers = open.filter_map(|entry| entry.file_name().to_str()?.parse().ok());
    numbers.filter(|&fd| fd > libc::STDERR_FILENO).filter(is_passed_on).collect()
}

/// If our parent has left `SIGCHLD` ignored, the kernel would throw each child's status away.
fn keep_exit_statuses() {
    let mut action = libc::sigaction::blank();
    if call!(sigaction(libc::SIGCHLD, std::ptr::null(), &mut action)).is_ok()
        && action.sa_sigaction == libc::SIG_IGN
    {
        // It fails only for an unknown signal.
        let _ = call!(sigaction(libc::SIGCHLD, &libc::sigaction::blank(), std::ptr::null_mut()));
    }
}

impl Launch {
    /// The child's id, and our ends of the pipes.
    fn start(&self) -> Result<(i32, [i32; 3]), Errno> {
        keep_exit_statuses();
        let (mut streams, mut ours, mut theirs) = (self.streams, [None, None, None], Vec::new());
        for (index, stream) in streams.iter_mut().enumerate().filter(|(_, stream)| **stream == NO_DESCRIPTOR)
        {
            let (reader, writer) = std::io::pipe()?;
            let (reader, writer) = (OwnedFd::from(reader), OwnedFd::from(writer));
            let (our_end, their_end) = if index == 0 { (writer, reader) } else { (reader, writer) };
            (*stream, ours[index]) = (their_end.as_raw_fd(), Some(our_end));
            theirs.push(their_end);
        }
        if self.merge_errors {
            streams[2] = libc::STDOUT_FILENO;
        }
        let id = match self.spawn(&[], streams) {
            // A script without a `#!` line is for the shell.
            Err(Errno(libc::ENOEXEC)) => self.spawn(&[c"/bin/sh", c"-c", cr#"exec "$0" "$@""#], streams),
            result => result,
        }?;
        Ok((id, ours.map(|end| end.map_or(NO_DESCRIPTOR, IntoRawFd::into_raw_fd))))
    }

    fn spawn(&self, prefix: &[&CStr], streams: [i32; 3]) -> Result<i32, Errno> {
        let arguments = pointers(prefix.iter().copied().chain(self.arguments.iter().map(CString::as_c_str)));
        let environment =
            self.environment.as_ref().map(|entries| pointers(entries.iter().map(CString::as_c_str)));
        let (mut actions, mut attributes) =
            (libc::posix_spawn_file_actions_t::blank(), libc::posix_spawnattr_t::blank());
        let (mut signals, mut id) = (libc::sigset_t::blank(), 0);
        // SAFETY: every pointer leads to a local that outlives the calls, and both vectors end with a null.
        let status = unsafe {
            libc::posix_spawn_file_actions_init(&mut actions);
            libc::posix_spawnattr_init(&mut attributes);
            // The child gets neither our blocked signals nor our deafness to these two.
            libc::posix_spawnattr_setsigmask(&mut attributes, &signals);
            libc::sigaddset(&mut signals, libc::SIGPIPE);
            libc::sigaddset(&mut signals, libc::SIGXFSZ);
            libc::posix_spawnattr_setsigdefault(&mut attributes, &signals);
            libc::posix_spawnattr_setflags(
                &mut attributes,
                (libc::POSIX_SPAWN_SETSIGMASK | libc::POSIX_SPAWN_SETSIGDEF) as _,
            );
            let mut status = 0;
            for (standard, stream) in (0..).zip(streams) {
                status = status.max(libc::posix_spawn_file_actions_adddup2(&mut actions, stream, standard));
            }
            for &fd in INHERITED.get_or_init(inherited_descriptors) {
                status = status.max(libc::posix_spawn_file_actions_addclose(&mut actions, fd));
            }
            if let Some(folder) = &self.folder {
                status =
                    status.max(libc::posix_spawn_file_actions_addchdir_np(&mut actions, folder.as_ptr()));
            }
            if status == 0 {
                let environment = environment.as_ref().map_or(environ, Vec::as_ptr);
                status = libc::posix_spawnp(
                    &mut id,
                    arguments[0],
                    &actions,
                    &attributes,
                    arguments.as_ptr(),
                    environment,
                );
            }
            libc::posix_spawnattr_destroy(&mut attributes);
            libc::posix_spawn_file_actions_destroy(&mut actions);
            status
        };
        if status == 0 { Ok(id) } else { Err(Errno(status)) }
    }
}

unsafe extern "C" {
    static environ: *const *mut c_char;
}

fn wait_for_exit(id: i32, reap: bool) -> Result<i32, Errno> {
    let mut child = libc::siginfo_t::blank();
    call!(waitid(libc::P_PID, id as _, &mut child, libc::WEXITED | if reap { 0 } else { libc::WNOWAIT }))?;
    // SAFETY: `waitid` fills in the fields of a child's signal.
    let status = unsafe { child.si_status() };
    Ok(if child.si_code == libc::CLD_EXITED { status } else { KILLED + status })
}

natives!(
    mod java_lang_ProcessImpl {
        fn forkAndExec(
            m: &mut Mutator,
            _this: Handle,
            _mechanism: i32,
            _helper: Option<Handle>,
            program: Handle<Bytes>,
            arguments: Handle<Bytes>,
            argument_count: i32,
            environment: Option<Handle<Bytes>>,
            variable_count: i32,
            folder: Option<Handle<Bytes>>,
            streams: Handle<Array<i32>>,
            merge_errors: bool,
        ) -> Result<i32> {
            let launch = Launch {
                arguments: [strings(m.slice(program), 1), strings(m.slice(arguments), argument_count)]
                    .concat(),
                environment: environment.map(|block| strings(m.slice(block), variable_count)),
                folder: folder.and_then(|folder| strings(m.slice(folder), 1).pop()),
                streams: std::array::from_fn(|index| m.slice(streams)[index]),
                merge_errors,
            };
            let (id, pipes) = m.blocking(|| launch.start()).map_err(|Errno(errno)| {
                Failure::new(
                    Exception::Io,
                    format!("Exec failed, error: {errno} ({}) ", describe_errno(errno)),
                )
            })?;
            m.slice_mut(streams).copy_from_slice(&pipes);
            Ok(id)
        }
    }

    mod jkiln_vm_JavaCommand {
        fn isChild() -> bool {
            crate::process::options().is_java_command
        }
    }

    mod java_lang_ProcessHandleImpl {
        fn waitForProcessExit0(m: &mut Mutator, id: i64, reap: bool) -> i32 {
            match m.blocking(|| wait_for_exit(id as i32, reap)) {
                Ok(status) => status,
                Err(Errno(libc::ECHILD)) => NOT_A_CHILD,
                Err(_) => -1,
            }
        }
    }
);

#[cfg(test)]
mod tests {
    use super::*;
    use std::io::Read;
    use std::os::fd::FromRawFd;

    fn launch(arguments: &[u8]) -> Launch {
        Launch {
            arguments: strings(arguments, i32::MAX),
            environment: Some(strings(b"WORD=kiln\0", 1)),
            folder: Some(c"/".into()),
            streams: [libc::STDIN_FILENO, NO_DESCRIPTOR, libc::STDERR_FILENO],
            merge_errors: true,
        }
    }

    #[test]
    fn a_child_gets_its_environment_folder_and_pipes() {
        let (id, pipes) = launch(b"sh\0-c\0echo $WORD; pwd >&2; exit 3\0").start().unwrap();
        let mut output = String::new();
        // SAFETY: nothing else owns this end of the pipe.
        unsafe { std::fs::File::from_raw_fd(pipes[1]) }.read_to_string(&mut output).unwrap();
        assert_eq!((output.as_str(), pipes[0], pipes[2]), ("kiln\n/\n", NO_DESCRIPTOR, NO_DESCRIPTOR));
        assert_eq!(
            [false, true, true].map(|reap| wait_for_exit(id, reap)),
            [Ok(3), Ok(3), Err(Errno(libc::ECHILD))]
        );
    }

    #[test]
    fn a_missing_program_fails_at_once() {
        assert_eq!(launch(b"/no/such/program\0").start(), Err(Errno(libc::ENOENT)));
    }
}
