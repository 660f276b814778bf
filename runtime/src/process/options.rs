//! The syntax of `JAVA_TOOL_OPTIONS`.

/// Options that only HotSpot knows are ignored. Sizes are in bytes.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// `-Xmx`
    pub maximum_heap: Option<u64>,
    /// `-Xms`
    pub initial_heap: Option<u64>,
    /// `-Xmn`
    pub young_size: Option<u64>,
    /// `-Xss`
    pub stack_size: Option<u64>,
    /// `-Xlog:gc`, `-verbose:gc` or `-XX:+PrintGC`
    pub log_collections: bool,
    /// `-Dname=value`, in order, and in the platform's encoding.
    pub properties: Vec<(Vec<u8>, Vec<u8>)>,
    /// What follows each `-XX:`.
    advanced: Vec<String>,
}

impl Options {
    pub fn parse(text: &[u8]) -> Result<Options, String> {
        let mut options = Options::default();
        for word in split(text)? {
            if let Some(property) = word.strip_prefix(b"-D") {
                let mut parts = property.splitn(2, |&byte| byte == b'=').map(<[u8]>::to_vec);
                options.properties.push((parts.next().unwrap_or_default(), parts.next().unwrap_or_default()));
            } else {
                options.add(&String::from_utf8_lossy(&word))?;
            }
        }
        options.log_collections |= options.is_enabled("PrintGC") || options.is_enabled("PrintGCDetails");
        match (options.initial_heap, options.maximum_heap) {
            (Some(initial), Some(maximum)) if initial > maximum => {
                Err("in JAVA_TOOL_OPTIONS, -Xms is larger than -Xmx; lower -Xms or raise -Xmx".into())
            }
            _ => Ok(options),
        }
    }

    fn add(&mut self, word: &str) -> Result<(), String> {
        let sizes = [
            (["-Xmx", "-XX:MaxHeapSize="], &mut self.maximum_heap),
            (["-Xms", "-XX:InitialHeapSize="], &mut self.initial_heap),
            (["-Xmn", "-XX:MaxNewSize="], &mut self.young_size),
        ];
        let stack = (["-Xss"; 2], &mut self.stack_size);
        for (prefixes, size) in sizes.into_iter().chain([stack]) {
            if let Some(text) = prefixes.iter().find_map(|prefix| word.strip_prefix(prefix)) {
                let advice = " in JAVA_TOOL_OPTIONS has no valid size; write one like 512m or 2g";
                *size =
                    Some(parse_size(text).ok_or_else(|| [word, advice].concat())?).filter(|&size| size > 0);
            }
        }
        self.log_collections |= word.starts_with("-Xlog:gc") || word == "-verbose:gc";
        self.advanced.extend(word.strip_prefix("-XX:").map(str::to_owned));
        Ok(())
    }

    /// The value of the last `-XX:name=value`.
    pub fn value(&self, name: &str) -> Option<&str> {
        self.advanced.iter().rev().find_map(|option| option.strip_prefix(name)?.strip_prefix('='))
    }

    /// Whether the last of `-XX:+name` and `-XX:-name` is the former, if there is either.
    #[inline(never)]
    pub fn flag(&self, name: &str) -> Option<bool> {
        let last = self.advanced.iter().rfind(|option| option.strip_prefix(['+', '-']) == Some(name));
        last.map(|option| option.starts_with('+'))
    }

    pub fn is_enabled(&self, name: &str) -> bool {
        self.flag(name) == Some(true)
    }
}

/// A number of bytes, with an optional suffix of `k`, `m`, `g` or `t`.
pub fn parse_size(text: &str) -> Option<u64> {
    let suffix = text.bytes().last()?.to_ascii_lowercase();
    match b"kmgt".iter().position(|&letter| letter == suffix) {
        Some(rank) => text[..text.len() - 1].parse::<u64>().ok()?.checked_mul(1024 << (10 * rank)),
        None => text.parse().ok(),
    }
}

/// White space separates words, except inside single or double quotes, which are dropped.
pub fn split(text: &[u8]) -> Result<Vec<Vec<u8>>, String> {
    let (mut words, mut word, mut quote) = (Vec::new(), None::<Vec<u8>>, None);
    for &byte in text {
        match quote {
            Some(open) if byte == open => quote = None,
            None if byte == b'"' || byte == b'\'' => quote = Some(byte),
            None if byte.is_ascii_whitespace() => words.extend(word.take()),
            _ => word.get_or_insert_default().push(byte),
        }
    }
    words.extend(word);
    match quote {
        Some(_) => Err("JAVA_TOOL_OPTIONS has an unmatched quote; close it".into()),
        None => Ok(words),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_sizes_and_ignores_what_only_hotspot_knows() {
        let options = Options::parse(b" -Xmx1g -Xshare:off -Xss256K\t-Xmx64m -XX:+UseG1GC -Xmn4096").unwrap();
        assert_eq!(options.maximum_heap, Some(64 << 20));
        assert_eq!(options.stack_size, Some(256 << 10));
        assert_eq!(options.young_size, Some(4096));
    }

    #[test]
    fn quotes_may_start_inside_a_word() {
        let options = Options::parse(br#"-Da="b c"d '-De=f="g"' -Dh"#).unwrap();
        let expected = [("a", "b cd"), ("e", "f=\"g\""), ("h", "")];
        assert_eq!(options.properties, expected.map(|(name, value)| (name.into(), value.into())));
    }

    #[test]
    fn the_last_advanced_option_wins() {
        let options = Options::parse(b"-XX:+A -XX:-A -XX:+B -XX:C=1 -XX:C=2 -XX:CC=3").unwrap();
        assert!(!options.is_enabled("A") && options.is_enabled("B"));
        assert_eq!(options.value("C"), Some("2"));
    }

    #[test]
    fn names_the_bad_option() {
        for bad in ["-Xmx", "-Xmx1q", "-Xss-1", "-Xmx99999999999t", "-Xmxé"] {
            assert!(Options::parse(bad.as_bytes()).unwrap_err().starts_with(bad));
        }
        assert!(Options::parse(b"-Da='b").unwrap_err().contains("unmatched quote"));
        assert!(Options::parse(b"-Xms2g -Xmx1g").unwrap_err().contains("larger"));
    }
}
