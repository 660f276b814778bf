//! Where arguments come from, besides the command line: files, the environment, and jars.

use std::env;
use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::Read;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use super::{Argument, Error, Origin, syntax};

const OPTIONS_VARIABLE: &str = "NATIVE_IMAGE_OPTIONS";
const FILE_VARIABLE: &str = "NATIVE_IMAGE_CONFIG_FILE";

/// Replaces each `@FILE` with the words in the file. `@@` stands for `@`.
pub fn expand(arguments: impl Iterator<Item = OsString>) -> Result<Vec<Argument>, Error> {
    let mut expanded = Vec::new();
    for text in arguments {
        match text.as_bytes() {
            [b'@', b'@', ..] => {
                let text = OsStr::from_bytes(&text.as_bytes()[1..]).into();
                expanded.push(Argument { text, origin: Origin::CommandLine });
            }
            [b'@', file @ ..] => {
                let path = Path::new(OsStr::from_bytes(file));
                expanded.extend(split(&read(path)?, &Origin::File(path.into()))?);
            }
            _ => expanded.push(Argument { text, origin: Origin::CommandLine }),
        }
    }
    Ok(expanded)
}

/// What goes before the command line of a build.
pub fn from_environment() -> Result<Vec<Argument>, Error> {
    let mut arguments = Vec::new();
    if let Some(path) = env::var_os(FILE_VARIABLE).filter(|path| !path.is_empty()) {
        let properties = syntax::properties(&read(path.as_ref())?);
        let words = property(&properties, "NativeImageArgs").split_whitespace();
        arguments = checked(words.map(Into::into), &Origin::File(path.into()))?;
    }
    let text = env::var_os(OPTIONS_VARIABLE).unwrap_or_default();
    arguments.extend(split(&text.to_string_lossy(), &Origin::Variable(OPTIONS_VARIABLE))?);
    Ok(arguments)
}

/// What the `native-image.properties` with the path `file` in a jar or folder stands for.
pub fn from_jar(entry: &Path, file: &str, bytes: &[u8]) -> Result<Vec<Argument>, Error> {
    let properties = syntax::properties(&decode(bytes));
    let folder = file.rsplit_once('/').map_or("", |(folder, _)| folder);
    let words = |key, prefix: &'static str| {
        let words = property(&properties, key).split_whitespace();
        words.map(move |word| [prefix, &word.replace("${.}", folder)].concat())
    };
    let name =
        Some(property(&properties, "ImageName").trim().trim_matches('"')).filter(|name| !name.is_empty());
    let all = name
        .map(|name| format!("-H:Name={name}"))
        .into_iter()
        .chain(words("JavaArgs", "-J"))
        .chain(words("Args", ""));
    checked(all, &Origin::Jar { entry: entry.into(), file: file.into() })
}

fn property<'a>(properties: &'a [(String, String)], key: &str) -> &'a str {
    properties.iter().rfind(|(name, _)| name == key).map_or("", |(_, value)| value)
}

fn read(path: &Path) -> Result<String, Error> {
    let origin = Origin::File(path.into());
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(classpath::limits::TEXT_SIZE + 1).read_to_end(&mut bytes))
        .map_err(|cause| {
            unreadable(&origin, cause.to_string(), "check the path, and that you may read the file")
        })?;
    if bytes.len() as u64 > classpath::limits::TEXT_SIZE {
        let cause = format!("it is larger than the limit of {} MiB", classpath::limits::TEXT_SIZE >> 20);
        return Err(unreadable(&origin, cause, "check that it is the right file"));
    }
    Ok(decode(&bytes))
}

fn decode(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.into()
}

fn split(text: &str, origin: &Origin) -> Result<Vec<Argument>, Error> {
    let open_quote = |line| unreadable(origin, format!("a quote in line {line} is not closed"), "close it");
    checked(syntax::words(text).map_err(open_quote)?.into_iter(), origin)
}

/// Comments may be in any encoding, but an argument must not change unnoticed.
fn checked(words: impl Iterator<Item = String>, origin: &Origin) -> Result<Vec<Argument>, Error> {
    let argument = |word: String| {
        if word.contains([char::REPLACEMENT_CHARACTER, '\0']) {
            return Err(unreadable(origin, "it is not UTF-8 text".into(), "save it as UTF-8"));
        }
        Ok(Argument { text: word.into(), origin: origin.clone() })
    };
    words.map(argument).collect()
}

fn unreadable(origin: &Origin, cause: String, fix: &str) -> Error {
    Error::new(format!("cannot read arguments from {origin}"), cause, fix)
}
