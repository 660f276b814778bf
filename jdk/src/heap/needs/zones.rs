//! Cuts the JDK's `tzdb.dat` down to some of its zones.
//!
//! After a header, the file has four lists: the zones' names, their rules, pairs of a name and its rules, and pairs of
//! an alias and a name. Each list starts with its count, and pairs are of indices. Numbers are big-endian shorts.

/// The JDK falls back on these.
const ALWAYS_KEPT: [&str; 4] = ["GMT", "UTC", "Etc/GMT", "Etc/UTC"];

struct Database<'a> {
    header: &'a [u8],
    names: Vec<&'a [u8]>,
    rules: Vec<&'a [u8]>,
    zones: Vec<[usize; 2]>,
    aliases: Vec<[usize; 2]>,
}

struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn number(&mut self) -> Option<usize> {
        Some(u16::from_be_bytes(self.0.split_off(..2)?.try_into().ok()?).into())
    }

    fn bytes(&mut self) -> Option<&'a [u8]> {
        let length = self.number()?;
        self.0.split_off(..length)
    }

    fn pair(&mut self) -> Option<[usize; 2]> {
        Some([self.number()?, self.number()?])
    }

    fn list<T>(&mut self, item: fn(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        (0..self.number()?).map(|_| item(self)).collect()
    }
}

fn parse(file: &[u8]) -> Option<Database<'_>> {
    let mut reader = Reader(file.strip_prefix(b"\x01\x00\x04TZDB")?);
    reader.list(Reader::bytes).filter(|versions| versions.len() == 1)?;
    Some(Database {
        header: &file[..file.len() - reader.0.len()],
        names: reader.list(Reader::bytes)?,
        rules: reader.list(Reader::bytes)?,
        zones: reader.list(Reader::pair)?,
        aliases: reader.list(Reader::pair)?,
    })
}

fn matches(wanted: &str, name: &[u8]) -> bool {
    if wanted.ends_with('/') { name.starts_with(wanted.as_bytes()) } else { name == wanted.as_bytes() }
}

/// Those of `wanted` that match no zone.
pub fn absent<'a>(file: &[u8], wanted: &'a [String]) -> impl Iterator<Item = &'a String> {
    let names = parse(file).map(|database| database.names).unwrap_or_default();
    wanted.iter().filter(move |wanted| !names.iter().any(|name| matches(wanted, name)))
}

/// `None` if the file has another format.
pub fn narrow(file: &[u8], wanted: &[String]) -> Option<Vec<u8>> {
    let database = parse(file)?;
    let wanted = || wanted.iter().map(String::as_str).chain(ALWAYS_KEPT);
    let is_wanted = |name: usize| wanted().any(|wanted| matches(wanted, database.names[name]));
    let is_kept = |name: usize| {
        is_wanted(name) || database.aliases.iter().any(|&[alias, target]| target == name && is_wanted(alias))
    };
    let zones: Vec<_> = database.zones.iter().filter(|&&[name, _]| is_kept(name)).collect();
    let position = |name: usize| zones.iter().position(|zone| zone[0] == name);
    let aliases =
        database.aliases.iter().filter_map(|&[alias, name]| Some([position(alias)?, position(name)?]));

    let short = |number: usize| (number as u16).to_be_bytes();
    let mut narrowed = database.header.to_vec();
    for (column, list) in [&database.names, &database.rules].into_iter().enumerate() {
        narrowed.extend(short(zones.len()));
        for bytes in zones.iter().map(|zone| list[zone[column]]) {
            narrowed.extend(short(bytes.len()).iter().chain(bytes));
        }
    }
    for pairs in [(0..zones.len()).map(|index| [index; 2]).collect::<Vec<_>>(), aliases.collect()] {
        narrowed.extend(short(pairs.len()));
        narrowed.extend(pairs.into_iter().flatten().flat_map(short));
    }
    Some(narrowed)
}
