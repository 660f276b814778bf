use profile::{Fault, Key, Profile, Site};

const BODY: &str = "\
jkiln profile 1
method Main.main()V
entries 1
call a 100
call b 900
method Main.idle()V
jdk Map.get()V
entries 30
edge 1 30
entries 70 0:a
edge 1 70
call c 70 Text
entries 900 0:b
edge 2 900
call c 800 Number
call c 100 Text
";

fn sealed(body: &str) -> String {
    let mut checksum = flate2::Crc::new();
    checksum.update(body.as_bytes());
    format!("{body}end {:x}\n", checksum.sum())
}

fn read(text: &str) -> Result<Profile, Fault> {
    let mut profile = Profile::default();
    profile.add(text).map(drop).map(|()| profile)
}

#[test]
fn contexts_are_told_apart_and_add_up() {
    let profile = read(&sealed(BODY)).unwrap();
    let [main, idle, get] =
        ["Main.main()V", "Main.idle()V", "Map.get()V"].map(|it| profile.find(it).unwrap());
    let from = |key| Site { method: main, key: Key(key) };
    assert_eq!(profile.total(idle).entries, 0);
    assert_eq!(profile.find("Main.added()V"), None);
    assert_eq!(profile.total(get).receivers(Key(0xc)).collect::<Vec<_>>(), [("Number", 800), ("Text", 170)]);
    let edges = |callers: &[Site]| [1, 2].map(|key| profile.counts(get, callers).edge(Key(key)));
    assert_eq!(edges(&[from(0xa)]), [70, 0]);
    assert_eq!(edges(&[from(0xb), from(0xa)]), [0, 900]);
    assert_eq!(edges(&[from(0xd)]), [100, 900]);
}

#[test]
fn files_merge_by_name_whatever_their_order() {
    let other =
        "jkiln profile 1\njdk Map.get()V\nentries 60 1:a\nedge 2 60\nmethod Main.main()V\nentries 1\n";
    let mut profile = read(&sealed(BODY)).unwrap();
    assert_eq!(profile.add(&sealed(other)), Ok(vec!["Main.main()V"]));
    let site = Site { method: profile.find("Main.main()V").unwrap(), key: Key(0xa) };
    let counts = profile.counts(profile.find("Map.get()V").unwrap(), &[site]);
    assert_eq!((counts.entries, counts.edge(Key(1)), counts.edge(Key(2))), (130, 70, 60));
}

#[test]
fn line_endings_and_blank_lines_do_not_matter() {
    let profile = read(&sealed(BODY).replace('\n', " \r\n\r\n")).unwrap();
    assert_eq!(profile.total(profile.find("Map.get()V").unwrap()).entries, 1000);
}

#[test]
fn each_fault_is_named() {
    let whole = sealed(BODY);
    for (text, fault) in [
        ("", Fault::Truncated),
        (BODY, Fault::Truncated),
        ("{\n  \"version\": \"1.0.0\"", Fault::Json),
        ("PK\x03\x04", Fault::Foreign),
        ("jkiln profile 2\n", Fault::Version(2)),
        (&whole.replace("900", "901"), Fault::Checksum),
        (&sealed(&BODY.replace("0:a", "3:a")), Fault::Line(10)),
        (&sealed(&BODY.replace("entries 1\n", "")), Fault::Line(3)),
    ] {
        assert_eq!(read(text).err(), Some(fault), "{text}");
    }
}

#[test]
fn scrambled_files_never_panic() {
    let mut random = fastrand::Rng::with_seed(1);
    let words: Vec<_> = BODY.split_inclusive([' ', '\n']).chain(["18446744073709551615 ", "é\n"]).collect();
    let read_one = |_: &_| {
        let mut scrambled = words.clone();
        for _ in 0..random.usize(1..4) {
            scrambled[random.usize(3..words.len())] = words[random.usize(..words.len())];
        }
        scrambled.truncate(words.len() - 2);
        read(&sealed(&scrambled.concat())).is_ok()
    };
    assert!((1..2000).contains(&(0..2000).filter(read_one).count()));
}

#[test]
fn a_flat_profile_has_a_limited_number_of_hot_calls() {
    let counts = 1_000..21_000;
    let calls: String = counts.clone().map(|count| format!("call {count:x} {count}\n")).collect();
    let profile =
        read(&sealed(&format!("jkiln profile 1\nmethod Main.main()V\nentries 1\n{calls}"))).unwrap();
    let hot = counts.filter(|&count| count >= profile.hot_count()).count();
    assert!((1_000..7_000).contains(&hot), "{hot}");
}
