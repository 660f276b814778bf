use crate::Linker;
use std::io;
use std::path::PathBuf;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(
        "the C compiler `{}`, which links the executable, cannot be run: {cause}\n  \
         fix: install it, for example with `{}`",
        linker.program, linker.installation
    )]
    NoLinker { linker: Linker, cause: io::Error },
    #[error(
        "linking failed:\n{messages}\n  \
         fix: check that `{}` can link a C program; it needs the C library's development files, as from `{}`",
        linker.program, linker.installation
    )]
    Link { linker: Linker, messages: String },
    #[error("cannot write {}: {source}\n  fix: check that its folder exists, is writable and has room", path.display())]
    Write { path: PathBuf, source: io::Error },
    #[error("the runtime's archive is damaged: {0}\n  fix: install jkiln again")]
    Archive(object::Error),
    #[error(
        "the program has more {0} than an executable can hold\n  fix: leave unused jars off the class path"
    )]
    TooLarge(&'static str),
    #[error("{0} is missing from the class library\n  fix: use an unmodified JDK 25")]
    Missing(String),
    #[error("cannot compile {method}: {reason}\n  this is a fault in jkiln; please report it")]
    Compile { method: String, reason: String },
    /// The analysis, the heap and the graphs disagree.
    #[error("{problem}\n  reached from: {path}\n  this is a fault in jkiln; please report it")]
    Inconsistent { problem: String, path: String },
    #[error("cannot write the object file: {0}")]
    Elf(#[from] object::write::Error),
}
