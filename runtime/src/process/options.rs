//! An executable's options: those that it was built with, `JAVA_TOOL_OPTIONS`, and on request its arguments.

use abi::options::parse_size;

/// The program's name in a process that stands for `java`, as in `JavaCommand.java`. Its options end with `--`.
const JAVA_COMMAND: &[u8] = b"/proc/self/./exe";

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
    /// The positions of the arguments that are options, and so do not reach `main`.
    pub taken_arguments: Vec<usize>,
    /// Whether the executable has started itself in place of `java`.
    pub is_java_command: bool,
    /// What follows each `-XX:`.
    advanced: Vec<String>,
}

impl Options {
    /// Each of the sources overrides the one before.
    pub fn parse<'a>(
        built_in: &[u8],
        variable: &[u8],
        mut arguments: impl Iterator<Item = &'a [u8]>,
    ) -> Result<Options, String> {
        let mut options = Options::default();
        split(built_in)?.iter().try_for_each(|word| options.add_word(word))?;
        let (takes_arguments, least) =
            (options.is_enabled("ParseRuntimeOptions"), options.initial_heap.take());
        split(variable)?.iter().try_for_each(|word| options.add_word(word))?;
        options.is_java_command = arguments.next() == Some(JAVA_COMMAND);
        if takes_arguments || options.is_java_command {
            for (position, word) in (1..).zip(arguments).take_while(|&(_, word)| word != b"--") {
                let starts = ["-D", "-Xmx", "-Xms", "-Xmn", "-Xss", "-XX:"];
                if options.is_java_command || starts.iter().any(|start| word.starts_with(start.as_bytes())) {
                    options.add_word(word)?;
                    options.taken_arguments.push(position);
                }
            }
        }
        let most = options.maximum_heap.unwrap_or(u64::MAX);
        options.initial_heap = options.initial_heap.or(least.map(|least| least.min(most)));
        options.log_collections |= options.is_enabled("PrintGC") || options.is_enabled("PrintGCDetails");
        if options.initial_heap.is_some_and(|initial| initial > most) {
            return Err("-Xms is larger than -Xmx; lower -Xms or raise -Xmx".into());
        }
        Ok(options)
    }

    fn add_word(&mut self, word: &[u8]) -> Result<(), String> {
        let Some(property) = word.strip_prefix(b"-D") else {
            return self.add(&String::from_utf8_lossy(word));
        };
        let mut parts = property.splitn(2, |&byte| byte == b'=').map(<[u8]>::to_vec);
        self.properties.push((parts.next().unwrap_or_default(), parts.next().unwrap_or_default()));
        Ok(())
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
                let advice = " has no valid size; write one like 512m or 2g";
                *size =
                    Some(parse_size(text).ok_or_else(|| [word, advice].concat())?).filter(|&size| size > 0);
            }
        }
        self.log_collections |= word.starts_with("-Xlog:gc") || word == "-verbose:gc";
        self.advanced.extend(word.strip_prefix("-XX:").map(str::to_owned));
        // GraalVM's name for it.
        let share = word.strip_prefix("-XX:MaximumHeapSizePercent=");
        self.advanced.extend(share.map(|percent| ["MaxRAMPercentage=", percent].concat()));
        Ok(())
    }

    /// The value of the last `-XX:name=value`.
    #[inline(never)]
    pub fn value(&self, name: &str) -> Option<&str> {
        self.advanced.iter().rev().find_map(|option| option.strip_prefix(name)?.strip_prefix('='))
    }

    #[inline(never)]
    pub fn number(&self, name: &str) -> Option<u32> {
        parse_size(self.value(name)?)?.try_into().ok()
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

/// White space separates words, except inside single or double quotes, which are dropped.
pub(super) fn split(text: &[u8]) -> Result<Vec<Vec<u8>>, String> {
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

    fn parse(variable: &[u8]) -> Result<Options, String> {
        Options::parse(b"", variable, std::iter::empty())
    }

    #[test]
    fn arguments_override_the_variable_and_that_the_defaults() {
        let arguments =
            || ["-Dprogram", "a", "-Xmx3m", "-Dk=v", "-Xlint", "--", "-Dkept"].map(str::as_bytes).into_iter();
        let options =
            Options::parse(b"-XX:+ParseRuntimeOptions -Xms8m -Xmx9m -Xss1m", b"-Xmx5m", arguments()).unwrap();
        assert_eq!(
            [options.initial_heap, options.maximum_heap, options.stack_size],
            [3, 3, 1].map(|it| Some(it << 20))
        );
        assert_eq!(options.taken_arguments, [2, 3]);
        assert_eq!(
            Options::parse(b"", b"-XX:+ParseRuntimeOptions", arguments()).unwrap().taken_arguments,
            []
        );
    }

    #[test]
    fn reads_sizes_and_ignores_what_only_hotspot_knows() {
        let options = parse(b" -Xmx1g -Xshare:off -Xss256K\t-Xmx64m -XX:+UseG1GC -Xmn4096").unwrap();
        assert_eq!(options.maximum_heap, Some(64 << 20));
        assert_eq!(options.stack_size, Some(256 << 10));
        assert_eq!(options.young_size, Some(4096));
    }

    #[test]
    fn quotes_may_start_inside_a_word() {
        let options = parse(br#"-Da="b c"d '-De=f="g"' -Dh"#).unwrap();
        let expected = [("a", "b cd"), ("e", "f=\"g\""), ("h", "")];
        assert_eq!(options.properties, expected.map(|(name, value)| (name.into(), value.into())));
    }

    #[test]
    fn the_last_advanced_option_wins() {
        let options = parse(b"-XX:+A -XX:-A -XX:+B -XX:C=1 -XX:C=2 -XX:CC=3").unwrap();
        assert!(!options.is_enabled("A") && options.is_enabled("B"));
        assert_eq!(options.value("C"), Some("2"));
    }

    #[test]
    fn names_the_bad_option() {
        for bad in ["-Xmx", "-Xmx1q", "-Xss-1", "-Xmx99999999999t", "-Xmxé"] {
            assert!(parse(bad.as_bytes()).unwrap_err().starts_with(bad));
        }
        assert!(parse(b"-Da='b").unwrap_err().contains("unmatched quote"));
        assert!(parse(b"-Xms2g -Xmx1g").unwrap_err().contains("larger"));
    }
}
