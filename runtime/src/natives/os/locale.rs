//! The locale that the environment names.

use super::calls::c_bytes;
use std::sync::OnceLock;

pub struct Locale {
    pub encoding: Vec<u8>,
    /// For messages.
    pub display: Parts,
    /// For numbers and dates.
    pub format: Parts,
}

/// Each part is empty where the name has none.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Parts {
    pub language: String,
    pub script: String,
    pub country: String,
    pub variant: String,
}

/// If any category names a locale that is not installed, this is the C locale, as under `java`.
pub fn current() -> &'static Locale {
    static CURRENT: OnceLock<Locale> = OnceLock::new();
    CURRENT.get_or_init(|| {
        // SAFETY: the name ends with a zero. Unlike `setlocale`, this changes nothing for other threads.
        let locale = unsafe { libc::newlocale(categories(), c"".as_ptr(), std::ptr::null_mut()) };
        // SAFETY: the locale is valid and is never freed, so its strings last.
        let item = |item| (!locale.is_null()).then(|| unsafe { c_bytes(libc::nl_langinfo_l(item, locale)) });
        // The C library's `_NL_LOCALE_NAME`.
        let parts = |category: i32| {
            Parts::parse(&String::from_utf8_lossy(item(category << 16 | 0xffff).unwrap_or(b"C")))
        };
        Locale {
            encoding: match item(libc::CODESET) {
                None => b"ANSI_X3.4-1968".as_slice(),
                Some(b"EUC-JP") => b"EUC-JP-LINUX",
                Some(name) => name,
            }
            .to_vec(),
            display: parts(libc::LC_MESSAGES),
            format: parts(libc::LC_CTYPE),
        }
    })
}

/// Loading a category takes five system calls. Unless some have locales of their own, those that are read speak for all.
fn categories() -> i32 {
    const OWN: [&str; 12] = [
        "LC_CTYPE",
        "LC_NUMERIC",
        "LC_TIME",
        "LC_COLLATE",
        "LC_MONETARY",
        "LC_MESSAGES",
        "LC_PAPER",
        "LC_NAME",
        "LC_ADDRESS",
        "LC_TELEPHONE",
        "LC_MEASUREMENT",
        "LC_IDENTIFICATION",
    ];
    let differ = OWN.iter().any(|name| std::env::var_os(name).is_some());
    if differ { libc::LC_ALL_MASK } else { libc::LC_CTYPE_MASK | libc::LC_MESSAGES_MASK }
}

impl Parts {
    /// The name has the form `language_COUNTRY.encoding@modifier`, where only the language is required.
    fn parse(name: &str) -> Parts {
        let name = if matches!(name, "C" | "POSIX") { "en_US" } else { name };
        let (name, modifier) = name.split_once('@').unwrap_or((name, ""));
        let name = name.split('.').next().unwrap_or_default();
        let (language, country) = name.split_once('_').unwrap_or((name, ""));
        let (script, variant) = match modifier {
            "arabic" => ("Arab", ""),
            "cyrillic" => ("Cyrl", ""),
            "devanagari" => ("Deva", ""),
            "iqtelif" | "latin" => ("Latn", ""),
            "nynorsk" => ("", "NY"),
            "valencia" => ("", "valencia"),
            _ => ("", ""),
        };
        Parts {
            language: if matches!(language, "C" | "POSIX") { "en" } else { language }.into(),
            script: script.into(),
            country: country.into(),
            variant: variant.into(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn splits_names() {
        for (name, expected) in [
            ("C", ["en", "", "US", ""]),
            ("C.UTF-8", ["en", "", "", ""]),
            ("de_DE.ISO-8859-15@euro", ["de", "", "DE", ""]),
            ("sr_RS@latin", ["sr", "Latn", "RS", ""]),
            ("ca_ES.UTF-8@valencia", ["ca", "", "ES", "valencia"]),
        ] {
            let Parts { language, script, country, variant } = Parts::parse(name);
            assert_eq!([language, script, country, variant], expected, "{name}");
        }
    }
}
