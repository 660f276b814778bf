//! No state of the cache gives a wrong entry, and the cache stays within its limit.

use cache::{Cache, Name, Pack};
use std::cell::Cell;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{io, thread};
use tempfile::TempDir;

fn entries(home: &Path) -> Vec<PathBuf> {
    let all = fs::read_dir(home.join("entries")).unwrap().map(|entry| entry.unwrap().path());
    all.filter(|path| !path.ends_with("lock")).collect()
}

fn age(path: &Path, hours: u64) {
    File::open(path).unwrap().set_modified(SystemTime::now() - Duration::from_secs(3600 * hours)).unwrap();
}

fn sample_folder() -> io::Result<TempDir> {
    let folder = TempDir::new()?;
    fs::create_dir(folder.path().join("inner"))?;
    fs::write(folder.path().join("inner/file"), "contents")?;
    Ok(folder)
}

#[test]
fn a_damaged_file_is_a_miss() {
    let (home, mut random) = (TempDir::new().unwrap(), fastrand::Rng::with_seed(1));
    let (cache, name) = (Cache::new(home.path(), u64::MAX), Name::new("test", 1));
    for round in 0..300 {
        let contents = Vec::from_iter((0..random.usize(..200)).map(|_| random.u8(..)));
        cache.write(&name, &contents);
        assert_eq!(cache.read(&name), Some(contents));
        let path = entries(home.path()).remove(0);
        let mut bytes = fs::read(&path).unwrap();
        let place = random.usize(..bytes.len());
        match round % 3 {
            0 => bytes[place] ^= 1 << random.u8(..8),
            1 => bytes.truncate(place),
            _ => bytes.insert(place, 0),
        }
        fs::write(path, bytes).unwrap();
        assert_eq!(cache.read(&name), None);
    }
}

#[test]
fn a_damaged_folder_is_made_again() {
    let (home, made) = (TempDir::new().unwrap(), Cell::new(0));
    let open = || {
        let make = || sample_folder().inspect(|_| made.set(made.get() + 1));
        let folder = Cache::new(home.path(), u64::MAX).folder(&Name::new("test", 1), make).unwrap();
        assert_eq!(fs::read(folder.join("inner/file")).unwrap(), b"contents");
        assert!(folder.starts_with(home.path()) && !folder.join("extra").exists());
        folder
    };
    let damages: [fn(&Path) -> io::Result<()>; 5] = [
        |entry| fs::write(entry.join("inner/file"), "Contents"),
        |entry| fs::remove_file(entry.join("inner/file")),
        |entry| fs::write(entry.join("extra"), ""),
        |entry| fs::remove_file(entry.join("seal")),
        |entry| fs::remove_dir_all(entry).and_then(|()| fs::write(entry, "")),
    ];
    open();
    for (damage, count) in damages.into_iter().zip(1..) {
        damage(&open()).unwrap();
        assert_eq!(made.get(), count);
        open();
        assert_eq!(made.get(), count + 1);
    }
}

#[test]
fn a_cache_that_cannot_be_written_keeps_nothing() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let (cache, name) = (Cache::new(file.path(), u64::MAX), Name::new("test", 1));
    cache.write(&name, b"lost");
    assert_eq!(cache.read(&name), None);
    let folder = cache.folder(&name, sample_folder).unwrap();
    let inside = folder.join("inner/file");
    assert!(inside.is_file());
    drop(folder);
    assert!(!inside.exists());
}

#[test]
fn the_least_recently_used_entries_go_and_foreign_files_stay() {
    let home = TempDir::new().unwrap();
    let (cache, name) = (Cache::new(home.path(), 3500), |number: u32| Name::new("test", number));
    (0..3).for_each(|number| cache.write(&name(number), &[0; 1000]));
    let [foreign, abandoned] = ["notes.txt", ".draft-1"].map(|name| home.path().join("entries").join(name));
    [&foreign, &abandoned].iter().for_each(|path| fs::write(path, [0; 5000]).unwrap());
    entries(home.path()).iter().for_each(|path| age(path, 2));
    [0, 2].into_iter().for_each(|number| assert!(cache.read(&name(number)).is_some()));
    cache.write(&name(3), &[0; 1000]);
    cache.write(&name(4), &[0; 4000]);
    assert_eq!(
        [0, 1, 2, 3, 4].map(|number| cache.read(&name(number)).is_some()),
        [true, false, true, true, false]
    );
    assert!(foreign.exists() && !abandoned.exists());
}

#[test]
fn concurrent_builds_only_ever_see_right_values_and_a_pack_stays_bounded() {
    let home = TempDir::new().unwrap();
    let (cache, name) = (&Cache::new(home.path(), u64::MAX), &Name::new("test", 1));
    let value = |key: u128| vec![key as u8; 20_000 + key as usize];
    let build = move |seed| {
        let (mut random, mut hits) = (fastrand::Rng::with_seed(seed), 0);
        for _ in 0..20 {
            let pack = Pack::open(cache, name);
            for key in std::iter::repeat_with(|| random.u128(..500)).take(10) {
                match pack.get(key) {
                    Some(found) => {
                        assert!(*found == value(key), "{key} has a wrong value");
                        hits += 1;
                    }
                    None => pack.put(key, value(key)),
                }
            }
            pack.save(cache, name);
        }
        hits
    };
    let hits = thread::scope(|scope| {
        [1, 2, 3].map(|seed| scope.spawn(move || build(seed))).map(|it| it.join().unwrap())
    });
    assert!(hits.iter().sum::<usize>() > 30, "{hits:?}");
    assert!(matches!(&entries(home.path())[..], [only] if only.metadata().unwrap().len() < 5 << 19));
}
