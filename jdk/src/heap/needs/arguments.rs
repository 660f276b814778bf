//! The JDK's methods whose needs depend on a name or a format that they are given.

use super::{FeatureSwitch, Given, Need};
use crate::World;
use crate::names::STRING;
use model::{Classes, MethodId};

/// What an argument is to the method that takes it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Meaning<'a> {
    Format,
    Pattern,
    Charset,
    /// Of this type of security service.
    Algorithm(&'a str),
}

/// The meaning and number of the argument, counting a receiver. The methods that only hand such an argument on are
/// all here too, so that it is judged where it is first given.
pub(super) fn deciding_argument<'a>(world: &'a World, id: MethodId) -> Option<(Meaning<'a>, usize)> {
    let (class, name) = world.names(id);
    let texts = || {
        let method = world.classes.method(id);
        let parameters = model::split_descriptor(&method.descriptor).map(|(parameters, _)| parameters);
        let numbered = parameters.unwrap_or_default().into_iter().zip(usize::from(!method.is_static())..);
        numbered.filter(|&(parameter, _)| parameter == "Ljava/lang/String;").map(|(_, number)| number)
    };
    let is_printer =
        || matches!(class, "java/io/PrintStream" | "java/io/PrintWriter" | "java/util/Formatter");
    let is_console =
        || class.contains("Console") && (class.starts_with("java/io/") || class.starts_with("jdk/"));
    let is_engine = || {
        ["java/security/", "javax/crypto/", "javax/net/ssl/", "javax/security/"]
            .iter()
            .any(|package| class.starts_with(package))
    };
    Some(match (class, name) {
        (STRING, "formatted") => (Meaning::Format, 0),
        (_, "format" | "printf" | "implFormat") if class == STRING || is_printer() => {
            (Meaning::Format, texts().next()?)
        }
        (_, "format" | "printf" | "readLine" | "readPassword" | "readPassword0") if is_console() => {
            (Meaning::Format, texts().next()?)
        }

        ("java/util/regex/Pattern", "compile" | "matches")
        | (STRING, "matches" | "replaceAll" | "replaceFirst" | "split" | "splitWithDelimiters") => {
            (Meaning::Pattern, texts().next()?)
        }

        ("java/nio/charset/Charset", "forName" | "isSupported")
        | (STRING, "getBytes" | "lookupCharset")
        | ("java/util/logging/Handler" | "java/util/logging/StreamHandler", "setEncoding")
        | ("java/io/ByteArrayOutputStream", "toString")
        | ("sun/nio/cs/StreamDecoder", "forInputStreamReader")
        | ("sun/nio/cs/StreamEncoder", "forOutputStreamWriter")
        | ("java/nio/channels/Channels", "newReader" | "newWriter") => (Meaning::Charset, texts().next()?),
        (_, "toCharset") if is_printer() || class == "java/util/Scanner" => {
            (Meaning::Charset, texts().next()?)
        }
        ("java/net/URLEncoder", "encode") | ("java/net/URLDecoder", "decode") => {
            (Meaning::Charset, texts().nth(1)?)
        }
        (_, "<init>")
            if is_printer()
                || matches!(
                    class,
                    STRING | "java/util/Scanner" | "java/io/InputStreamReader" | "java/io/OutputStreamWriter"
                ) =>
        {
            (Meaning::Charset, texts().find(|&number| number > 1)?)
        }

        // Given a file in place of a name, it tries every type of store.
        ("java/security/KeyStore", "getInstance") => (Meaning::Algorithm("KeyStore"), 0),
        (_, "getInstance") if is_engine() && class != "javax/crypto/JceSecurity" => {
            (Meaning::Algorithm(class.rsplit('/').next()?), texts().next()?)
        }
        _ => return None,
    })
}

/// Whether [`within_jdk`] also overrules the names that the JDK gives as constants.
pub(super) fn is_narrowed(meaning: Meaning) -> bool {
    meaning == Meaning::Algorithm("CertStore")
}

/// What a class of the JDK needs when it passes an argument that is no constant, if that is less than everything.
pub(super) fn within_jdk(caller: &str, meaning: Meaning) -> Option<&'static [Need<'static>]> {
    use Given::{Name, Starting};
    Some(match (meaning, caller) {
        // Only logging takes formats from outside, and it has a rule of its own.
        (Meaning::Format, _) => &[],
        // A log's encoding is rarely set, and the large charsets would double the size of a small program.
        (Meaning::Charset, _) if caller.starts_with("java/util/logging/") => &[
            Need::Charsets(Starting("UTF")),
            Need::Charsets(Starting("ISO-8859")),
            Need::Charsets(Starting("windows-125")),
        ],
        // A security property chooses between Latin-1 and UTF-8.
        (Meaning::Charset, "sun/security/ssl/AlpnExtension") => &[],
        // Its patterns are the providers' lists of modes and paddings.
        (Meaning::Pattern, "javax/crypto/Cipher$Transform") => &[],
        // Revocation lists over LDAP would bring JNDI and RMI into every program that uses TLS.
        (Meaning::Algorithm("CertStore"), _) => &[Need::Algorithms("CertStore", Name("Collection"))],
        (Meaning::Algorithm("Cipher"), "sun/security/provider/CtrDrbg") => {
            &[Need::Algorithms("Cipher", Name("AES"))]
        }
        (Meaning::Algorithm("Mac"), "sun/security/provider/HmacDrbg") => {
            &[Need::Algorithms("Mac", Starting("HmacSHA"))]
        }
        _ => return None,
    })
}

impl<'a> Meaning<'a> {
    /// `text` is `None` if the argument is no constant.
    pub fn need(self, text: Option<&'a str>) -> Option<Need<'a>> {
        let given = text.map_or(Given::Any, Given::Name);
        match self {
            Meaning::Format => {
                text.is_none_or(has_date_conversion).then_some(Need::Feature(FeatureSwitch::DateConversions))
            }
            Meaning::Pattern => Some(Need::Pattern(given)),
            Meaning::Charset => Some(Need::Charsets(given)),
            Meaning::Algorithm(service) => Some(Need::Algorithms(service, given)),
        }
    }
}

fn has_date_conversion(format: &str) -> bool {
    let mut rest = format.chars();
    while rest.any(|c| c == '%') {
        if matches!(rest.find(|&c| !c.is_ascii_digit() && !"$-#+ ,(<.".contains(c)), Some('t' | 'T')) {
            return true;
        }
    }
    false
}

#[cfg(test)]
mod tests {
    use super::has_date_conversion;

    #[test]
    fn finds_date_conversions() {
        for format in ["%tY", "%s at %2$-10TH", "%%%<tm"] {
            assert!(has_date_conversion(format), "{format}");
        }
        for format in ["", "%", "100%%top", "%st", "%,.2f tons", "%1$"] {
            assert!(!has_date_conversion(format), "{format}");
        }
    }
}
