//! What a build leaves lying about while it runs, and its removal when a signal ends the build.

use std::path::{Path, PathBuf};
use std::process::{Child, ExitStatus};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{fs, io, thread};

use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};
use signal_hook::iterator::Signals;
use tempfile::TempDir;

pub struct Litter {
    paths: Vec<PathBuf>,
    /// It would go on writing into them.
    child: Option<Child>,
}

static LITTER: Mutex<Litter> = Mutex::new(Litter { paths: Vec::new(), child: None });

/// Until the guard is dropped, a signal has to wait.
pub fn hold() -> MutexGuard<'static, Litter> {
    LITTER.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Starts to watch for signals, and makes the folder that holds all other temporary files. If there is none, whoever
/// needs such a file says so.
pub fn start() -> Option<TempDir> {
    let watched =
        [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ].into_iter().filter(|&signal| !is_ignored(signal));
    if let Ok(mut signals) = Signals::new(watched) {
        _ = thread::Builder::new().spawn(move || signals.forever().for_each(clean_up_and_die));
    }
    let mut litter = hold();
    let folder = TempDir::with_prefix("jkiln-").ok()?;
    litter.paths.push(folder.path().into());
    _ = tempfile::env::override_temp_dir(folder.path());
    Some(folder)
}

/// The file or folder need not exist yet.
pub fn remove_on_signal(path: &Path) {
    hold().paths.push(path.into());
}

/// Lets a signal end the child while `read` takes its output.
pub fn supervise<T>(child: Child, read: impl FnOnce() -> T) -> (T, io::Result<ExitStatus>) {
    hold().child = Some(child);
    let output = read();
    let child = hold().child.take();
    (output, child.expect("one child runs at a time").wait())
}

/// As under `nohup`.
fn is_ignored(signal: i32) -> bool {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask =
        status.lines().find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    mask.is_some_and(|mask| mask >> (signal - 1) & 1 == 1)
}

fn clean_up_and_die(signal: i32) {
    let mut litter = hold();
    if let Some(child) = &mut litter.child {
        _ = child.kill().and_then(|()| child.wait());
    }
    // The build goes on meanwhile, and may add a file to a folder that is being emptied.
    for path in litter.paths.iter().cycle().take(3 * litter.paths.len()) {
        _ = fs::remove_dir_all(path).or_else(|_| fs::remove_file(path));
    }
    _ = signal_hook::low_level::emulate_default_handler(signal);
}
