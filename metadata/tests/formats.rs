use metadata::{Error, Extent, Format, Item, Metadata, MethodName, Pattern, TypeItem};

const CURRENT: &str = r#"{
  "comment": "café",
  "reflection": [
    {
      "condition": {"typeReached": "a.User"},
      "type": "a.Café",
      "allPublicMethods": true,
      "methods": [{"name": "<init>", "parameterTypes": ["int[]"]}],
      "fields": [{"name": "size"}]
    },
    {"type": {"proxy": ["a.One", "a.Two"]}},
    {"type": "a.Saved", "serializable": true},
    {"type": {"lambda": {"declaringClass": "a.Host", "interfaces": ["a.One"]}}}
  ],
  "resources": [{"glob": "a/b.txt"}, {"bundle": "a.Messages"}]
}"#;

fn read(format: Format, bytes: impl AsRef<[u8]>) -> Result<Metadata, Error> {
    let mut metadata = Metadata::default();
    metadata.read(format, "file.json", bytes.as_ref()).map(|()| metadata)
}

fn items(files: &[(Format, &[u8])]) -> Vec<(Option<String>, Item)> {
    let entries = files.iter().flat_map(|&(format, bytes)| read(format, bytes).unwrap().entries);
    entries.map(|entry| (entry.condition, entry.item)).collect()
}

fn expected() -> Vec<(Option<String>, Item)> {
    let cafe = TypeItem {
        name: "a.Café".into(),
        all_methods: Extent { declared: false, public: true },
        methods: vec![MethodName { name: "<init>".into(), parameter_types: Some(vec!["int[]".into()]) }],
        fields: vec!["size".into()],
        ..TypeItem::default()
    };
    vec![
        (Some("a.User".into()), Item::Type(cafe)),
        (None, Item::Proxy(vec!["a.One".into(), "a.Two".into()])),
        (None, Item::Type(TypeItem { name: "a.Saved".into(), is_serializable: true, ..TypeItem::default() })),
        (None, Item::Lambdas("a.Host".into())),
        (None, Item::Resources { module: None, pattern: Pattern::Exactly("a/b.txt".into()) }),
        (None, Item::Bundle { module: None, name: "a.Messages".into() }),
    ]
}

#[test]
fn the_legacy_formats_say_what_the_current_one_does() {
    let reflection = r#"[{"condition": {"typeReachable": "a.User"}, "name": "a.Café", "allPublicMethods": true,
        "queryAllDeclaredMethods": true, "methods": [{"name": "<init>", "parameterTypes": ["int[]"]}],
        "fields": [{"name": "size", "allowWrite": true}]}]"#;
    let serialization = br#"{"types": [{"name": "a.Saved"}], "lambdaCapturingTypes": [{"name": "a.Host"}]}"#;
    for (proxies, resources) in [
        (r#"[["a.One", "a.Two"]]"#, r#"[{"pattern": "\\Qa/b.txt\\E"}]"#),
        (r#"[{"interfaces": ["a.One", "a.Two"]}]"#, r#"{"includes": [{"pattern": "\\Qa/b.txt\\E"}]}"#),
    ] {
        let resources = format!(r#"{{"resources": {resources}, "bundles": [{{"name": "a.Messages"}}]}}"#);
        let files = [
            (Format::Reflection, reflection.as_bytes()),
            (Format::Proxies, proxies.as_bytes()),
            (Format::Serialization, serialization),
            (Format::Resources, resources.as_bytes()),
        ];
        assert_eq!(items(&files), expected());
    }
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let marked = format!("\u{feff}{}", CURRENT.replace('\n', "\r\n"));
    let little: Vec<_> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let big: Vec<_> = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
    for bytes in [CURRENT.as_bytes(), marked.as_bytes(), &little, &big] {
        assert_eq!(items(&[(Format::Reachability, bytes)]), expected());
    }
}

#[test]
fn a_fault_has_its_line_and_cause() {
    let latin1: Vec<u8> = CURRENT.chars().map(|character| character as u8).collect();
    for (text, wanted_line, wanted_cause) in [
        (CURRENT.replace("true,", "\"yes\",").into_bytes(), 7, "expected a boolean"),
        (CURRENT.replace("\"a.Two\"", "2").into_bytes(), 11, "expected a string"),
        (CURRENT.replace("\"type\": \"a.Saved\", ", "").into_bytes(), 12, "missing field `type`"),
        (CURRENT.replace("\"size\"}", "\"size\"},").into_bytes(), 9, "trailing comma"),
        (CURRENT.replace("\"glob\"", "\"blob\"").into_bytes(), 15, "exactly one of"),
        (latin1, 2, "not UTF-8"),
    ] {
        let Err(Error::Malformed { file, line, cause, .. }) = read(Format::Reachability, text) else {
            panic!("no fault in place of: {wanted_cause}");
        };
        assert_eq!((&*file, line), ("file.json", wanted_line), "{cause}");
        assert!(cause.contains(wanted_cause), "{cause}");
    }
}

#[test]
fn a_misspelt_key_is_a_warning() {
    assert_eq!(read(Format::Reachability, CURRENT).unwrap().warnings, [""; 0]);
    let misspelt =
        read(Format::Reachability, CURRENT.replace("allPublicMethods", "allPublicMethod")).unwrap();
    assert_eq!(misspelt.warnings, ["the metadata file file.json has the unknown key \"allPublicMethod\""]);
}

#[test]
fn a_truncated_file_is_always_refused() {
    for end in 0..CURRENT.len() {
        assert!(matches!(
            read(Format::Reachability, &CURRENT.as_bytes()[..end]),
            Err(Error::Malformed { .. })
        ));
    }
}

/// The definition of a glob, level by level.
fn glob_matches(glob: &[&str], path: &[&str]) -> bool {
    match (glob, path) {
        ([], []) | (["**"], [_, ..]) => true,
        (["**", rest @ ..], [_, deeper @ ..]) => glob_matches(rest, path) || glob_matches(glob, deeper),
        ([level, rest @ ..], [name, deeper @ ..]) => {
            let fits = level.strip_prefix('*').map_or(level == name, |end| name.ends_with(end));
            fits && glob_matches(rest, deeper)
        }
        _ => false,
    }
}

#[test]
fn globs_match_level_by_level() {
    let mut random = fastrand::Rng::with_seed(5);
    let mut levels = |choices: &[&'static str]| -> Vec<&str> {
        (0..random.usize(1..4)).map(|_| choices[random.usize(..choices.len())]).collect()
    };
    for _ in 0..2000 {
        let (glob, path) =
            (levels(&["a", "a.x", "(b)", "*", "*.x", "**"]), levels(&["a", "a.x", "aax", "(b)"]));
        let pattern = Pattern::glob(&glob.join("/")).unwrap();
        assert_eq!(pattern.matches(&path.join("/")), glob_matches(&glob, &path), "{glob:?} {path:?}");
    }
}

#[test]
fn regular_expressions_are_javas() {
    let pattern = Pattern::regex(r"\Qa.b/\E.*\.(txt|md)").unwrap();
    assert!(pattern.matches("a.b/c/d.md") && !pattern.matches("axb/d.md") && !pattern.matches("a.b/d.md5"));
    assert!(Pattern::regex("a(").unwrap_err().starts_with("cannot use the pattern a("));
}
