use std::io;
use std::path::{Path, PathBuf};

use crate::RELEASE;

/// A fault in the build's inputs.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, thiserror::Error)]
pub enum Error {
    #[error(
        "no JDK {RELEASE} was found\n  \
         cause: there is none in JAVA_HOME, on PATH or in the usual folders\n  \
         fix: install one (the package is often called openjdk-{RELEASE}-jdk), or name its folder with --jdk"
    )]
    NoJdk,
    #[error(
        "cannot use {home} as the JDK\n  cause: {cause}\n  fix: give --jdk the folder of a JDK {RELEASE}"
    )]
    WrongJdk { home: PathBuf, cause: String },
    #[error("cannot read {path}\n  cause: {cause}\n  fix: check the path, and that you may read the file")]
    Unreadable { path: PathBuf, cause: String },
    #[error("{path} is not a valid jar\n  cause: {cause}\n  fix: download or build it again")]
    DamagedJar { path: PathBuf, cause: String },
    #[error("{file} in {path} is damaged\n  cause: {cause}\n  fix: download or build it again")]
    DamagedFile { path: PathBuf, file: String, cause: String },
    #[error(
        "{what} is past a limit\n  cause: {cause}\n  fix: if the input is sound, split it or leave that part out"
    )]
    Limit { what: String, cause: String },
    #[error(
        "{file} in {path} has an unsupported version\n  cause: {cause}\n  \
         fix: compile it with --release {RELEASE} or older; for preview features, build with --enable-preview"
    )]
    UnsupportedClass { path: PathBuf, file: String, cause: String },
    #[error(
        "the JDK's class library cannot be read from {path}\n  cause: {cause}\n  \
         fix: reinstall the JDK, or name another with --jdk"
    )]
    DamagedJdk { path: PathBuf, cause: String },
    #[error(
        "jkiln's Java support does not fit this JDK\n  cause: {}\n  \
         fix: name another build of JDK {RELEASE} with --jdk",
        faults.join("\n  cause: ")
    )]
    Patches { faults: Vec<String> },
}

impl Error {
    pub(crate) fn limit(path: &Path, file: &str, cause: String) -> Error {
        Error::Limit { what: format!("{file} in {}", path.display()), cause }
    }

    pub fn unreadable(path: &Path, cause: &io::Error) -> Error {
        Error::Unreadable { path: path.to_owned(), cause: cause.to_string() }
    }
}

/// An error that the JVM would throw where the class or member is used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}: {message}", kind.class_name().replace('/', "."))]
pub struct LinkError {
    pub kind: LinkErrorKind,
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LinkErrorKind {
    AbstractMethod,
    BootstrapMethod,
    ClassCircularity,
    ClassFormat,
    IllegalAccess,
    IncompatibleClassChange,
    Instantiation,
    NoClassDefFound,
    NoSuchField,
    NoSuchMethod,
    UnsatisfiedLink,
    UnsupportedClassVersion,
    Verify,
}

impl LinkErrorKind {
    pub fn class_name(self) -> &'static str {
        match self {
            Self::AbstractMethod => "java/lang/AbstractMethodError",
            Self::BootstrapMethod => "java/lang/BootstrapMethodError",
            Self::ClassCircularity => "java/lang/ClassCircularityError",
            Self::ClassFormat => "java/lang/ClassFormatError",
            Self::IllegalAccess => "java/lang/IllegalAccessError",
            Self::IncompatibleClassChange => "java/lang/IncompatibleClassChangeError",
            Self::Instantiation => "java/lang/InstantiationError",
            Self::NoClassDefFound => "java/lang/NoClassDefFoundError",
            Self::NoSuchField => "java/lang/NoSuchFieldError",
            Self::NoSuchMethod => "java/lang/NoSuchMethodError",
            Self::UnsatisfiedLink => "java/lang/UnsatisfiedLinkError",
            Self::UnsupportedClassVersion => "java/lang/UnsupportedClassVersionError",
            Self::Verify => "java/lang/VerifyError",
        }
    }

    pub fn error(self, message: impl Into<String>) -> LinkError {
        LinkError { kind: self, message: message.into() }
    }
}

pub(crate) fn malformed(message: impl Into<String>) -> LinkError {
    LinkErrorKind::ClassFormat.error(message)
}
