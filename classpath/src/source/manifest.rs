use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;
use std::path::{Path, PathBuf};

use super::jar::Jar;
use crate::Error;

/// The main section of a jar's `META-INF/MANIFEST.MF`.
#[derive(Clone, Debug, Default)]
pub struct Manifest {
    attributes: Vec<(String, String)>,
}

impl Manifest {
    /// Empty if the jar has none.
    pub fn of_jar(path: &Path) -> Result<Manifest, Error> {
        Ok(Jar::open(path)?.manifest)
    }

    pub(super) fn parse(bytes: &[u8]) -> Manifest {
        let bytes = bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(bytes);
        // Lines are joined before they are decoded, since a break may fall inside a character.
        let mut headers: Vec<Vec<u8>> = Vec::new();
        let lines = bytes.split(|&byte| byte == b'\n').map(|line| line.strip_suffix(b"\r").unwrap_or(line));
        for line in
            lines.flat_map(|line| line.split(|&byte| byte == b'\r')).take_while(|line| !line.is_empty())
        {
            match (line.strip_prefix(b" "), headers.last_mut()) {
                (Some(continuation), Some(header)) => header.extend(continuation),
                _ => headers.push(line.to_vec()),
            }
        }
        let attribute = |header: &Vec<u8>| {
            let header = String::from_utf8_lossy(header);
            header.split_once(':').map(|(name, value)| (name.to_owned(), value.trim().to_owned()))
        };
        Manifest { attributes: headers.iter().filter_map(attribute).collect() }
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.attributes.iter().rfind(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| &**value)
    }

    pub fn main_class(&self) -> Option<&str> {
        self.get("Main-Class").filter(|name| !name.is_empty())
    }

    pub(super) fn is_multi_release(&self) -> bool {
        self.get("Multi-Release").is_some_and(|value| value.eq_ignore_ascii_case("true"))
    }

    /// The entries of `Class-Path`, which are URLs relative to the jar's folder.
    pub(super) fn class_path(&self) -> impl Iterator<Item = PathBuf> {
        let urls = self.get("Class-Path").unwrap_or_default().split_ascii_whitespace();
        urls.map(|url| percent_decoded(url.strip_prefix("file:").unwrap_or(url)))
    }
}

fn percent_decoded(url: &str) -> PathBuf {
    let mut pieces = url.split('%');
    let mut bytes = pieces.next().unwrap_or_default().as_bytes().to_vec();
    for piece in pieces {
        let escape = piece.get(..2).and_then(|digits| u8::from_str_radix(digits, 16).ok());
        bytes.push(escape.unwrap_or(b'%'));
        bytes.extend(&piece.as_bytes()[if escape.is_some() { 2 } else { 0 }..]);
    }
    OsString::from_vec(bytes).into()
}
