//! The public Java API. It is compiled with the support, and packed into a jar for `javac` and for plain JVMs.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{fs, iter};

use classpath::{Jdk, Manifest};
use flate2::{Compression, write::DeflateEncoder};
use rawzip::{CompressionMethod, ZipArchiveWriter};

use super::{Error, Output, support};

/// Each file's relative name and text.
pub const SOURCES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/java_api.rs"));

const MODULE: (&str, &str) = ("Automatic-Module-Name", "jkiln");

pub fn write_jar(jdk: &Jdk, path: PathBuf) -> Result<(), Error> {
    let support = support::compiled(jdk)?;
    let failed = |cause: io::Error| Error::Output { path: path.clone(), cause: cause.to_string() };
    // An earlier copy is the only jar that may be replaced.
    if Manifest::of_jar(&path).is_ok_and(|manifest| manifest.get(MODULE.0) == Some(MODULE.1)) {
        fs::remove_file(&path).map_err(failed)?;
    }
    let output = Output::prepare(path.clone(), iter::empty())?;
    fs::copy(jar(&support), output.draft()).map_err(failed)?;
    output.install().map(drop)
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
            // A patch of a nested class starts with the same name.
            if file.split(['$', '.']).next() == source.strip_suffix(".java") && !file.contains('_') {
                names.push(format!("{package}/{file}"));
            }
        }
    }
    names.sort_unstable();
    Ok(names)
}
