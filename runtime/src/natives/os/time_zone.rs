//! The name of the machine's time zone.

use super::calls::{Record, call_once};
use super::clock;
use super::encoding::new_optional_text;
use crate::api::{Handle, Mutator, Result, Text, natives};
use std::fs;
use std::path::{Path, PathBuf};

const LOCAL_ZONE: &str = "/etc/localtime";
const DATABASE: &str = "/usr/share/zoneinfo";

fn system_zone() -> Option<String> {
    let name = std::env::var("TZ").ok().filter(|name| !name.is_empty());
    let name = name.or_else(|| zone_of(Path::new(LOCAL_ZONE), Path::new(DATABASE)))?;
    let name = name.strip_prefix(':').unwrap_or(&name);
    Some(name.strip_prefix("posix/").unwrap_or(name).to_owned())
}

/// The file is a link into the database, or else a copy of one of its files.
fn zone_of(file: &Path, database: &Path) -> Option<String> {
    let target = fs::read_link(file).unwrap_or_default();
    if let Some((_, name)) = target.to_str()?.split_once("zoneinfo/") {
        return Some(name.trim_start_matches('/').to_owned());
    }
    let rules = fs::read(file).ok()?;
    let likely = ["UTC", "GMT"].into_iter().find_map(|name| find_copy(database.join(name), &rules));
    let copy = likely.or_else(|| find_copy(database.to_owned(), &rules))?;
    Some(copy.strip_prefix(database).ok()?.to_str()?.to_owned())
}

fn find_copy(path: PathBuf, rules: &[u8]) -> Option<PathBuf> {
    let metadata = fs::metadata(&path).ok()?;
    if !metadata.is_dir() {
        return (metadata.len() == rules.len() as u64 && fs::read(&path).ok()? == rules).then_some(path);
    }
    let entries = fs::read_dir(path).ok()?.flatten();
    entries
        .filter(|entry| !["ROC", "posixrules", "localtime"].iter().any(|&alias| entry.file_name() == alias))
        .find_map(|entry| find_copy(entry.path(), rules))
}

fn offset_name(seconds: i64) -> String {
    let (sign, minutes) = (if seconds < 0 { '-' } else { '+' }, seconds.abs() / 60);
    if minutes == 0 { "GMT".into() } else { format!("GMT{sign}{:02}:{:02}", minutes / 60, minutes % 60) }
}

natives!(
    mod java_util_TimeZone {
        fn getSystemTimeZoneID(m: &mut Mutator, _java_home: Option<Handle>) -> Result<Option<Handle<Text>>> {
            let name = m.blocking(system_zone);
            new_optional_text(m, name)
        }

        fn getSystemGMTOffsetID(m: &mut Mutator) -> Result<Handle<Text>> {
            let (now, mut local) = (clock::now(libc::CLOCK_REALTIME).tv_sec, libc::tm::blank());
            let offset = call_once!(m, localtime_r(&now, &mut local)).map_or(0, |_| local.tm_gmtoff);
            m.new_string(&offset_name(offset))
        }
    }
);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_a_zone_by_link_or_by_contents() {
        let folder = tempfile::tempdir().unwrap();
        let [database, link, copy] = ["zoneinfo", "link", "copy"].map(|name| folder.path().join(name));
        fs::create_dir_all(database.join("Europe")).unwrap();
        fs::write(database.join("Europe/Oslo"), "oslo").unwrap();
        fs::write(database.join("Europe/Rome"), "rome").unwrap();
        std::os::unix::fs::symlink(database.join("Europe/Oslo"), &link).unwrap();
        fs::write(&copy, "rome").unwrap();
        assert_eq!(zone_of(&link, &database).as_deref(), Some("Europe/Oslo"));
        assert_eq!(zone_of(&copy, &database).as_deref(), Some("Europe/Rome"));
        assert_eq!(zone_of(&folder.path().join("missing"), &database), None);
    }

    #[test]
    fn names_offsets() {
        assert_eq!([0, 19800, -3600].map(offset_name), ["GMT", "GMT+05:30", "GMT-01:00"]);
    }
}
