use std::io;
use std::path::{Path, PathBuf};

use flate2::bufread::DeflateDecoder;
use memmap2::Mmap;
use rawzip::{CompressionMethod, ZipArchive, ZipArchiveEntryWayfinder, ZipSliceArchive};
use rustc_hash::FxHashMap;

use super::{Manifest, bytes};
use crate::{Error, RELEASE, limits};

const MANIFEST: &str = "META-INF/MANIFEST.MF";
const VERSIONS: &str = "META-INF/versions/";
const FIRST_VERSION: u16 = 8;

pub(super) struct Jar {
    path: PathBuf,
    archive: ZipSliceArchive<Mmap>,
    files: FxHashMap<Box<str>, StoredFile>,
    pub manifest: Manifest,
}

#[derive(Clone, Copy)]
struct StoredFile {
    place: ZipArchiveEntryWayfinder,
    method: CompressionMethod,
}

impl StoredFile {
    fn size(&self) -> u64 {
        self.place.uncompressed_size_hint()
    }

    fn check_size(&self, name: &str) -> Result<(), String> {
        limits::check_size(name, self.size())?;
        if self.size()
            > limits::SMALL_FILE.max(self.place.compressed_size_hint().saturating_mul(limits::EXPANSION))
        {
            return Err(format!(
                "it expands to {} bytes, more than {} times",
                self.size(),
                limits::EXPANSION
            ));
        }
        Ok(())
    }
}

impl Jar {
    pub fn open(path: &Path) -> Result<Jar, Error> {
        let damaged =
            |error: rawzip::Error| Error::DamagedJar { path: path.to_owned(), cause: error.to_string() };
        let map = bytes::map(path).map_err(|error| Error::unreadable(path, &error))?;
        let most = limits::SMALL_JAR.max(map.len() as u64 * limits::EXPANSION);
        let archive = ZipArchive::from_slice(map).map_err(damaged)?;
        let mut files = FxHashMap::<Box<str>, StoredFile>::default();
        for record in archive.entries() {
            let record = record.map_err(damaged)?;
            if !record.is_dir() {
                let file = StoredFile { place: record.wayfinder(), method: record.compression_method() };
                files.insert(String::from_utf8_lossy(record.file_path().as_ref()).into(), file);
            }
        }
        // An entry that is too large on its own matters only if it is used.
        let readable = files.iter().filter(|(name, file)| file.check_size(name).is_ok());
        let total: u64 = readable.map(|(_, file)| file.size()).sum();
        if total > most {
            let cause = format!("it expands to {total} bytes, more than {} times", limits::EXPANSION);
            return Err(Error::Limit { what: path.display().to_string(), cause });
        }
        let manifest = files.keys().filter(|name| name.eq_ignore_ascii_case(MANIFEST)).min().cloned();
        let mut jar = Jar { path: path.to_owned(), archive, files, manifest: Manifest::default() };
        if let Some(manifest) = jar.read(manifest.as_deref().unwrap_or(MANIFEST))? {
            jar.manifest = Manifest::parse(&manifest);
        }
        if jar.manifest.is_multi_release() {
            jar.prefer_versioned_files();
        }
        Ok(jar)
    }

    fn prefer_versioned_files(&mut self) {
        let versioned = |(name, file): (&str, &StoredFile)| {
            let (version, name) = name.strip_prefix(VERSIONS)?.split_once('/')?;
            let version =
                version.parse().ok().filter(|version| (FIRST_VERSION..=RELEASE).contains(version))?;
            (!name.starts_with("META-INF/")).then(|| (version, Box::<str>::from(name), *file))
        };
        let mut files: Vec<_> =
            self.files.iter().map(|(name, file)| (&**name, file)).filter_map(versioned).collect();
        files.sort_by_key(|&(version, ..)| version);
        self.files.extend(files.into_iter().map(|(_, name, file)| (name, file)));
    }

    /// In no particular order.
    pub fn names(&self) -> Vec<String> {
        self.files.keys().map(|name| name.to_string()).collect()
    }

    /// With their sizes, in no particular order.
    pub fn files(&self) -> impl Iterator<Item = (&str, u64)> {
        self.files.iter().map(|(name, file)| (&**name, file.size()))
    }

    pub fn read(&self, name: &str) -> Result<Option<Vec<u8>>, Error> {
        let Some(file) = self.files.get(name) else { return Ok(None) };
        file.check_size(name).map_err(|cause| Error::limit(&self.path, name, cause))?;
        self.extract(file).map(Some).map_err(|error| Error::DamagedFile {
            path: self.path.clone(),
            file: name.to_owned(),
            cause: error.to_string(),
        })
    }

    fn extract(&self, file: &StoredFile) -> io::Result<Vec<u8>> {
        let entry = self.archive.get_entry(file.place).map_err(io::Error::other)?;
        let size = file.size();
        match file.method {
            CompressionMethod::STORE => bytes::read_exactly(entry.verifying_reader(entry.data()), size),
            CompressionMethod::DEFLATE => {
                bytes::read_exactly(entry.verifying_reader(DeflateDecoder::new(entry.data())), size)
            }
            other => Err(io::Error::other(format!("jars cannot use the compression method {other}"))),
        }
    }
}
