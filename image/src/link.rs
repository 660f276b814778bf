//! Links the image with the runtime, through the system's C compiler.

use crate::archive::without_backtraces;
use crate::libraries::drop_unused_libraries;
use crate::{Error, Image, Linker};
use abi::platform::Linkage;
use std::fs;
use std::io;
use std::os::unix::fs::OpenOptionsExt;
use std::path::Path;
use std::process::{Command, Stdio};

// The linker runs in a temporary folder, whose path these names keep out of the executable.
const OBJECT: &str = "image.o";
const ARCHIVE: &str = "runtime.a";
const EXECUTABLE: &str = "executable";

const OPTIONS: &[&str] = &[
    "-static-libgcc",
    // An exported symbol is never collected, and Rust's own `fmod` and the like would be, as libm has them too.
    "-Wl,--gc-sections,--as-needed,--exclude-libs,ALL,-z,noexecstack",
    crate::debugging::BUILD_ID_OPTION,
    "-lm",
    "-lpthread",
    "-ldl",
];

/// `output` must not exist. After a failure it may be incomplete.
pub fn link(image: &Image, runtime_archive: &[u8], output: &Path) -> Result<(), Error> {
    let folder = tempfile::tempdir().map_err(cannot_write(&std::env::temp_dir()))?;
    let (cpu, linker) = (image.platform.cpu(), Linker::of(image.platform.cpu()));
    let runtime_archive = &without_backtraces(runtime_archive, cpu, image.keep_symbols)?;
    for (name, bytes) in [(OBJECT, image.object.as_slice()), (ARCHIVE, runtime_archive)] {
        let path = folder.path().join(name);
        fs::write(&path, bytes).map_err(cannot_write(&path))?;
    }
    let run = Command::new(&linker.program)
        .current_dir(folder.path())
        .args(["-o", EXECUTABLE, OBJECT, ARCHIVE])
        .arg(if image.platform.linkage == Linkage::Static { "-static-pie" } else { "-pie" })
        .args(OPTIONS)
        .arg(if image.keep_symbols { "-Wl,--strip-debug" } else { "-s" })
        .stdin(Stdio::null())
        .output()
        .map_err(|cause| Error::NoLinker { linker: Linker::of(cpu), cause })?;
    if !run.status.success() {
        let messages = String::from_utf8_lossy(&run.stderr);
        let messages = format!("{}\n  {} ended with {}", messages.trim_end(), linker.program, run.status);
        return Err(Error::Link { linker, messages });
    }
    let executable = folder.path().join(EXECUTABLE);
    drop_unused_libraries(&executable).map_err(cannot_write(&executable))?;
    install(&executable, output).map_err(cannot_write(output))
}

fn install(executable: &Path, output: &Path) -> io::Result<()> {
    let mut copy = fs::File::options().write(true).create_new(true).mode(0o777).open(output)?;
    io::copy(&mut fs::File::open(executable)?, &mut copy).map(drop)
}

fn cannot_write(path: &Path) -> impl FnOnce(io::Error) -> Error {
    move |source| Error::Write { path: path.into(), source }
}
