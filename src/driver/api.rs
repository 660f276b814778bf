//! The public Java API. It is compiled with the support, and packed into a jar for `javac` and for plain JVMs.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{fs, iter};

use clap::Parser;
use classpath::{Jdk, Manifest};
use flate2::{Compression, write::DeflateEncoder};
use rawzip::{CompressionMethod, ZipArchiveWriter};

use super::{Error, Output, support};

/// Each file's relative name and text.
pub const SOURCES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/java_api.rs"));

const MODULE: (&str, &str) = ("Automatic-Module-Name", "jkiln");

/// Writes jkiln's Java API as a jar, to compile against and to run on a plain JVM.
#[derive(Debug, Parser)]
#[command(name = "jkiln api", bin_name = "jkiln api")]
pub struct Request {
    /// The jar to write
    #[arg(short, value_name = "OUTPUT", default_value = "api.jar")]
    output: PathBuf,
    /// The JDK 25 to compile it with [default: from JAVA_HOME, PATH or the usual folders]
    #[arg(long, value_name = "FOLDER")]
    jdk: Option<PathBuf>,
}

impl Request {
    /// `None` unless the first argument is `api`.
    pub fn parse(arguments: &[OsString]) -> Option<Result<Request, clap::Error>> {
        (arguments.get(1)? == "api").then(|| Request::try_parse_from(&arguments[1..]))
    }

    pub fn execute(&self) -> Result<(), Error> {
        let jar = jar(&support::compiled(&Jdk::find(self.jdk.as_deref())?)?);
        let failed = |cause: io::Error| Error::Output { path: self.output.clone(), cause: cause.to_string() };
        // An earlier copy is the only jar that may be replaced.
        if Manifest::of_jar(&self.output).is_ok_and(|manifest| manifest.get(MODULE.0) == Some(MODULE.1)) {
            fs::remove_file(&self.output).map_err(failed)?;
        }
        let output = Output::prepare(self.output.clone(), iter::empty())?;
        fs::copy(jar, output.draft()).map_err(failed)?;
        output.install().map(drop)
    }
}

/// Where [`pack`] leaves it.
pub fn jar(support: &Path) -> PathBuf {
    support.join("api.jar")
}

/// The entries are sorted and have no dates, so the same classes give the same bytes.
pub fn pack(support: &Path) -> io::Result<()> {
    let mut archive = ZipArchiveWriter::new(Vec::new());
    let mut add = |name: &str, bytes: &[u8]| -> Result<(), rawzip::Error> {
        let file = archive.new_file(name).compression_method(CompressionMethod::DEFLATE);
        let (mut entry, config) = file.start()?;
        let mut writer = config.wrap(DeflateEncoder::new(&mut entry, Compression::default()));
        writer.write_all(bytes)?;
        let (encoder, summary) = writer.finish()?;
        encoder.finish()?;
        entry.finish(summary).map(drop)
    };
    let manifest = format!("Manifest-Version: 1.0\r\n{}: {}\r\n\r\n", MODULE.0, MODULE.1);
    add("META-INF/MANIFEST.MF", manifest.as_bytes()).map_err(io::Error::other)?;
    for name in class_files(support)? {
        add(&name, &fs::read(support.join(&name))?).map_err(io::Error::other)?;
    }
    fs::write(jar(support), archive.finish().map_err(io::Error::other)?)
}

/// Those of the API's sources. The support's patches share their packages.
fn class_files(support: &Path) -> io::Result<Vec<String>> {
    let mut names = Vec::new();
    for (package, source) in SOURCES.iter().filter_map(|(name, _)| name.rsplit_once('/')) {
        for file in fs::read_dir(support.join(package))? {
            let file = file?.file_name().display().to_string();
            if file.split(['$', '.']).next() == source.strip_suffix(".java") {
                names.push(format!("{package}/{file}"));
            }
        }
    }
    names.sort_unstable();
    Ok(names)
}
