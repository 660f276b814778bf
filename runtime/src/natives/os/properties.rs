//! The system properties that depend on the run. Each is computed only when it is asked for.

use super::calls::{Record, c_bytes, call_once};
use super::encoding::{Use, new_optional_text, new_texts, text_bytes};
use super::locale::{self, Parts};
use super::users;
use crate::api::{Handle, Mutator, Objects, Result, Text, natives};
use crate::process;
use std::os::unix::ffi::OsStringExt;

type Value = Option<Vec<u8>>;
type Compute = fn() -> Value;
type Part = fn(&Parts) -> &String;

/// An option overrides these.
const DEFAULTS: &[(&str, Compute)] = &[
    ("file.separator", || Some(b"/".into())),
    ("path.separator", || Some(b":".into())),
    ("line.separator", || Some(b"\n".into())),
    // `RunProperties.JAVA_HOME`
    ("java.home", || Some(b"/jkiln/jdk".into())),
    ("java.io.tmpdir", || Some(b"/tmp".into())),
    ("java.library.path", library_path),
    ("os.name", || Some(b"Linux".into())),
    ("os.arch", || Some(abi::platform::Cpu::HOST.java_name().into())),
    ("os.version", kernel_release),
    ("stdin.encoding", || Some(Use::FileNames.name().into())),
    ("sun.arch.data.model", || Some(b"64".into())),
    ("sun.cpu.endian", || Some(b"little".into())),
    ("sun.io.unicode.encoding", || Some(b"UnicodeLittle".into())),
    ("sun.java.command", || Some(process::arguments().collect::<Vec<_>>().join(&b' '))),
    ("sun.nio.MaxDirectMemorySize", direct_memory_limit),
    ("user.dir", || Some(std::env::current_dir().ok()?.into_os_string().into_vec())),
    ("user.home", home),
    ("user.name", || Some(users::current().map_or(b"?".into(), |user| user.name))),
];

/// These have taken the options into account.
const ENCODINGS: &[(&str, Use)] = &[
    ("file.encoding", Use::FileContents),
    ("native.encoding", Use::FileNames),
    ("stderr.encoding", Use::Errors),
    ("stdout.encoding", Use::Output),
    ("sun.jnu.encoding", Use::FileNames),
];

/// The key for the display locale, and the one that exists only where the format locale differs.
const LOCALE_PARTS: &[(&str, &str, Part)] = &[
    ("user.language", "user.language.format", |parts| &parts.language),
    ("user.script", "user.script.format", |parts| &parts.script),
    ("user.country", "user.country.format", |parts| &parts.country),
    ("user.variant", "user.variant.format", |parts| &parts.variant),
];

/// The value of the last `-D` option for this key.
pub fn option(key: &[u8]) -> Option<&'static [u8]> {
    process::options().properties.iter().rfind(|(name, _)| name == key).map(|(_, value)| value.as_slice())
}

fn look_up(key: &[u8]) -> Value {
    if let Some((_, usage)) = ENCODINGS.iter().find(|(name, _)| name.as_bytes() == key) {
        return Some(usage.name().into());
    }
    if let Some(value) = option(key) {
        return Some(value.into());
    }
    match DEFAULTS.iter().find(|(name, _)| name.as_bytes() == key) {
        Some((_, compute)) => compute(),
        None => locale_part(key),
    }
}

fn locale_part(key: &[u8]) -> Value {
    let (base, _, part) =
        LOCALE_PARTS.iter().find(|(base, format, _)| key == base.as_bytes() || key == format.as_bytes())?;
    let (display, format) = (part(&locale::current().display), part(&locale::current().format));
    let value = match key == base.as_bytes() {
        true => display,
        false if format != display && option(base.as_bytes()).is_none() => format,
        false => return None,
    };
    (!value.is_empty()).then(|| value.as_bytes().into())
}

fn all_keys() -> Vec<&'static [u8]> {
    let defaults = DEFAULTS.iter().map(|(key, _)| *key);
    let encodings = ENCODINGS.iter().map(|(key, _)| *key);
    let locale = LOCALE_PARTS.iter().flat_map(|(base, format, _)| [*base, *format]);
    let options = process::options().properties.iter().map(|(key, _)| key.as_slice());
    defaults.chain(encodings).chain(locale).map(str::as_bytes).chain(options).collect()
}

fn library_path() -> Value {
    let mut path =
        std::env::var_os("LD_LIBRARY_PATH").map_or(Vec::new(), |own| [own.as_encoded_bytes(), b":"].concat());
    path.extend(b"/usr/java/packages/lib:/usr/lib64:/lib64:/lib:/usr/lib");
    Some(path)
}

fn kernel_release() -> Value {
    let mut system = libc::utsname::blank();
    call_once!(uname(&mut system)).ok()?;
    // SAFETY: the kernel ends each field with a zero.
    Some(unsafe { c_bytes(system.release.as_ptr()) }.into())
}

fn direct_memory_limit() -> Value {
    Some(process::parse_size(process::options().value("MaxDirectMemorySize")?)?.to_string().into())
}

/// The JDK trusts the user database over `HOME`, unless that has no entry or only `/`.
fn home() -> Value {
    let listed = users::current().map(|user| user.home).filter(|home| home.len() > 1);
    let variable = || std::env::var_os("HOME").map(OsStringExt::into_vec).filter(|home| !home.is_empty());
    Some(listed.or_else(variable).unwrap_or(b"?".into()))
}

natives!(
    mod jkiln_vm_RunProperties {
        fn option(m: &mut Mutator, key: Handle<Text>) -> Result<Option<Handle<Text>>> {
            let value = super::option(&text_bytes(m, key));
            new_optional_text(m, value)
        }

        fn lookUp(m: &mut Mutator, key: Handle<Text>) -> Result<Option<Handle<Text>>> {
            let key = text_bytes(m, key);
            let value = m.blocking(|| look_up(&key));
            new_optional_text(m, value)
        }

        fn keys(m: &mut Mutator) -> Result<Handle<Objects<Text>>> {
            new_texts(m, all_keys())
        }
    }
);
