//! The syntax of argument files and of properties files.

/// Splits as `java` does an argument file, where a backslash is special only inside quotes. A quote that stays open
/// gives the number of its line.
pub fn words(text: &str) -> Result<Vec<String>, usize> {
    let (mut words, mut word, mut quote) = (Vec::new(), None::<String>, None);
    for (number, line) in (1..).zip(lines(text)) {
        let mut letters = if quote.is_some() { line.trim_ascii_start() } else { line }.chars();
        let mut continues = false;
        while let Some(letter) = letters.next() {
            match (quote, letter) {
                (Some(open), _) if letter == open => quote = None,
                (Some(_), '\\') => match letters.next() {
                    Some(escaped) => word.get_or_insert_default().push(unescaped(escaped)),
                    None => continues = true,
                },
                (None, '"' | '\'') => {
                    quote = Some(letter);
                    word.get_or_insert_default();
                }
                (None, '#') if word.is_none() => break,
                (None, _) if letter.is_whitespace() => words.extend(word.take()),
                _ => word.get_or_insert_default().push(letter),
            }
        }
        match quote {
            None => words.extend(word.take()),
            Some(_) if !continues => return Err(number),
            Some(_) => {}
        }
    }
    if quote.is_some() { Err(lines(text).count()) } else { Ok(words) }
}

/// What [`words`] reads as this word.
pub fn quoted(word: &str) -> String {
    if !word.is_empty() && !word.contains(|letter: char| letter.is_whitespace() || "\"'#".contains(letter)) {
        return word.into();
    }
    format!(
        "\"{}\"",
        word.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n").replace('\r', "\\r")
    )
}

/// The keys and values, in order, as `java.util.Properties` reads them.
pub fn properties(text: &str) -> Vec<(String, String)> {
    let mut pairs = Vec::new();
    let mut lines = lines(text).map(str::trim_ascii_start);
    while let Some(first) = lines.next() {
        if first.is_empty() || first.starts_with(['#', '!']) {
            continue;
        }
        let (mut whole, mut line) = (String::new(), first);
        // Unlike Java, this allows for the spaces that nobody sees after a continuing backslash.
        while let Some(start) = before_continuation(line.trim_ascii_end()) {
            whole += start;
            line = lines.next().unwrap_or_default();
        }
        pairs.push(key_and_value(&(whole + line)));
    }
    pairs
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.split('\r'))
}

fn before_continuation(line: &str) -> Option<&str> {
    let backslashes = line.len() - line.trim_end_matches('\\').len();
    (backslashes % 2 == 1).then(|| &line[..line.len() - 1])
}

fn key_and_value(line: &str) -> (String, String) {
    let mut is_escaped = false;
    let end = line.find(|letter: char| {
        let ends = !is_escaped && (letter.is_ascii_whitespace() || "=:".contains(letter));
        is_escaped = !is_escaped && letter == '\\';
        ends
    });
    let (key, rest) = line.split_at(end.unwrap_or(line.len()));
    let rest = rest.trim_ascii_start();
    (without_escapes(key), without_escapes(rest.strip_prefix(['=', ':']).unwrap_or(rest).trim_ascii_start()))
}

fn without_escapes(text: &str) -> String {
    let (mut units, mut letters) = (Vec::new(), text.chars());
    while let Some(letter) = letters.next() {
        let rest = letters.as_str();
        let digits = rest.strip_prefix('u').and_then(|rest| rest.get(..4)).filter(|_| letter == '\\');
        if let Some(unit) = digits.and_then(|digits| u16::from_str_radix(digits, 16).ok()) {
            units.push(unit);
            letters = rest[5..].chars();
        } else if let Some(letter) = if letter == '\\' { letters.next().map(unescaped) } else { Some(letter) }
        {
            units.extend(&*letter.encode_utf16(&mut [0; 2]));
        }
    }
    String::from_utf16_lossy(&units)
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

#[cfg(test)]
mod tests {
    use super::*;

    const LETTERS: &[char] =
        &['a', 'u', '0', 'é', '😀', ' ', '\t', '\n', '\r', '\\', '"', '\'', '#', '!', '=', ':', '@', '\0'];

    fn random_text(random: &mut fastrand::Rng, most: usize) -> String {
        (0..random.usize(..most)).map(|_| LETTERS[random.usize(..LETTERS.len())]).collect()
    }

    #[test]
    fn a_backslash_is_special_only_inside_quotes() {
        let text = "# comment\r\n\\Qa.jar\\E 'two \\\n   lines' a#b \"c:\\\\d e\"f \"\" # more\rlast";
        assert_eq!(words(text).unwrap(), ["\\Qa.jar\\E", "two lines", "a#b", "c:\\d ef", "", "last"]);
        assert_eq!(words("a\n\"b\nc\""), Err(2));
    }

    #[test]
    fn properties_have_javas_separators_and_continuations() {
        let text = "! comment \\\nArgs = -a \\ \r\n   -b\\\\\nImageName:x\\u00e9\r  Key\\ 2 value\nEmpty";
        let expected = [("Args", "-a -b\\"), ("ImageName", "xé"), ("Key 2", "value"), ("Empty", "")];
        assert_eq!(properties(text), expected.map(|(key, value)| (key.into(), value.into())));
    }

    #[test]
    fn any_text_survives_being_written_and_read() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..20_000 {
            let texts = [(); 2].map(|()| "k".to_owned() + &random_text(&mut random, 12));
            let ending = ["\n", "\r\n", "\r"][random.usize(..3)];
            assert_eq!(words(&texts.clone().map(|text| quoted(&text)).join(ending)).unwrap(), texts);
            let [key, value] = texts
                .clone()
                .map(|text| text.encode_utf16().map(|unit| format!("\\u{unit:04x}")).collect::<String>());
            assert_eq!(properties(&format!("{key} =\\{ending}  {value}{ending}")), [texts.into()]);
        }
    }

    #[test]
    fn line_endings_do_not_matter_in_any_text() {
        let mut random = fastrand::Rng::with_seed(2);
        for _ in 0..20_000 {
            let text = random_text(&mut random, 30).replace('\r', "") + "a";
            for other in ["\r\n", "\r"].map(|ending| text.replace('\n', ending)) {
                assert_eq!(
                    (words(&text), properties(&text)),
                    (words(&other), properties(&other)),
                    "{text:?}"
                );
            }
        }
    }
}
