//! Where arguments come from, besides the command line.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use super::{Argument, Error, Origin};

/// Replaces each `@FILE` with the words in the file. `@@` stands for `@`.
pub fn expand(arguments: impl Iterator<Item = OsString>) -> Result<Vec<Argument>, Error> {
    let mut expanded = Vec::new();
    for text in arguments {
        match text.as_bytes() {
            [b'@', b'@', ..] => {
                let text = OsStr::from_bytes(&text.as_bytes()[1..]).into();
                expanded.push(Argument { text, origin: Origin::CommandLine });
            }
            [b'@', file @ ..] => expanded.extend(read_file(Path::new(OsStr::from_bytes(file)))?),
            _ => expanded.push(Argument { text, origin: Origin::CommandLine }),
        }
    }
    Ok(expanded)
}

fn read_file(path: &Path) -> Result<Vec<Argument>, Error> {
    let refuse = |cause: &str| {
        let fix = "check the path, and that the file is UTF-8 text with all its quotes closed";
        Error::new(format!("cannot read arguments from {}", path.display()), cause, fix)
    };
    let text = fs::read_to_string(path).map_err(|cause| refuse(&cause.to_string()))?;
    let words = split(text.trim_start_matches('\u{FEFF}')).ok_or_else(|| refuse("a quote is not closed"))?;
    Ok(words
        .into_iter()
        .map(|word| Argument { text: word.into(), origin: Origin::File(path.into()) })
        .collect())
}

/// The syntax of `java`'s argument files, where a backslash is special only inside quotes. `None` if one stays open.
fn split(text: &str) -> Option<Vec<String>> {
    let (mut words, mut word, mut quote) = (Vec::new(), None::<String>, None);
    let mut letters = text.chars().peekable();
    while let Some(letter) = letters.next() {
        match (quote, letter) {
            (Some(open), _) if letter == open => quote = None,
            (Some(_), '\n' | '\r') => return None,
            (Some(_), '\\') => match letters.next()? {
                '\n' | '\r' => while letters.next_if(char::is_ascii_whitespace).is_some() {},
                escaped => word.get_or_insert_default().push(unescaped(escaped)),
            },
            (None, '"' | '\'') => {
                quote = Some(letter);
                word.get_or_insert_default();
            }
            (None, '#') if word.is_none() => {
                while letters.next_if(|next| !"\r\n".contains(*next)).is_some() {}
            }
            (None, _) if letter.is_ascii_whitespace() => words.extend(word.take()),
            _ => word.get_or_insert_default().push(letter),
        }
    }
    words.extend(word);
    quote.is_none().then_some(words)
}

/// What a backslash and this letter stand for.
fn unescaped(letter: char) -> char {
    match letter {
        'n' => '\n',
        'r' => '\r',
        't' => '\t',
        'f' => '\x0C',
        other => other,
    }
}
