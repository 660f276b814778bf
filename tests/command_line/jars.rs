//! Jars as people have them, and jars past the limits.

use std::io::Write;
use std::process::Command;

use flate2::{Compression, write::DeflateEncoder};
use rawzip::{CompressionMethod, ZipArchiveWriter};

use crate::{BUILD_FAILED, Project, harness};

const MANIFEST: &str = "META-INF/MANIFEST.MF";

/// Only large files are compressed.
pub fn zip<'a>(files: impl IntoIterator<Item = (&'a str, &'a [u8])>) -> Vec<u8> {
    let mut archive = ZipArchiveWriter::new(Vec::new());
    for (name, bytes) in files {
        let is_large = bytes.len() > 100;
        let method = if is_large { CompressionMethod::DEFLATE } else { CompressionMethod::STORE };
        let (mut entry, config) = archive.new_file(name).compression_method(method).start().unwrap();
        let mut summarizer = config.wrap(std::io::sink());
        summarizer.write_all(bytes).unwrap();
        if is_large {
            let mut encoder = DeflateEncoder::new(&mut entry, Compression::default());
            encoder.write_all(bytes).and_then(|()| encoder.finish()).unwrap();
        } else {
            entry.write_all(bytes).unwrap();
        }
        entry.finish(summarizer.finish().unwrap().1).unwrap();
    }
    archive.finish().unwrap()
}

/// Makes the directory claim that each entry whose name starts so has this size.
fn claim_size(jar: &mut [u8], name: &str, size: u32) {
    for start in 0..jar.len() - 46 {
        if jar[start..].starts_with(b"PK\x01\x02") && jar[start + 46..].starts_with(name.as_bytes()) {
            jar[start + 24..][..4].copy_from_slice(&size.to_le_bytes());
        }
    }
}

/// A class without members.
fn empty_class(name: &str, superclass: &str) -> Vec<u8> {
    let text = |text: &str| [&[1, 0, text.len() as u8], text.as_bytes()].concat();
    let pool = [text(name), vec![7, 0, 1], text(superclass), vec![7, 0, 3]].concat();
    [&b"\xCA\xFE\xBA\xBE\0\0\0\x34\0\x05"[..], &pool, &[0, 0x21, 0, 2, 0, 4], &[0; 8]].concat()
}

#[test]
fn one_program_spread_over_every_sort_of_jar_runs_as_under_java() {
    let project = Project::new("every-jar");
    let (hello, greeting) = (project.read("classes/Hello.class"), project.read("classes/Greeting.class"));
    // A line that is wrapped inside a letter, with old Macintosh line endings.
    let manifest = [
        &b"Main-Class: Hel\r lo\rClass-Path: gone.jar notes.txt sign\r ed.jar gr%C3%B6%C3%9Fe%20\xC3"[..],
        b"\r \xA9.jar\r",
    ]
    .concat();
    let junk: [(&str, &[u8]); 6] = [
        ("Unused.class", b"not a class"),
        ("__MACOSX/._Hello.class", b"\0\x05\x16\x07"),
        ("../outside.class", b""),
        ("module-info.class", b"\xCA\xFE"),
        ("META-INF/STALE.SF", b"Signature-Version: 1.0\n"),
        ("huge.bin", b"it claims more than a file may have"),
    ];
    let mut main = zip([("meta-inf/manifest.mf", &manifest[..])].into_iter().chain(junk));
    claim_size(&mut main, "huge.bin", 3 << 30);
    project.write("mein öl/app.jar", [b"#!/bin/sh\nexec java -jar \"$0\" \"$@\"\n", &main[..]].concat());
    project.write("mein öl/notes.txt", "no jar");

    project.write("mein öl/signed.jar", zip([("Hello.class", &hello[..])]));
    let store = ["-keystore", "keys", "-storepass", "for-this-test"];
    let tool = |name, arguments: &[&str]| {
        harness::succeed(harness::tool(name).current_dir(&project.0).args(store).args(arguments))
    };
    tool("keytool", &["-genkeypair", "-keyalg", "EC", "-alias", "test", "-dname", "CN=test"]);
    tool("jarsigner", &["mein öl/signed.jar", "test"]);

    // More entries than a plain archive can count make it Zip64.
    let padding: Vec<_> = (0..66_000).map(|number| format!("padding/{number}")).collect();
    let versions: [(&str, &[u8]); 4] = [
        (MANIFEST, b"Multi-Release: true\n"),
        ("Greeting.class", b"for Java 8"),
        ("META-INF/versions/21/Greeting.class", &greeting),
        ("META-INF/versions/26/Greeting.class", b"for Java 26"),
    ];
    let large = zip(padding.iter().map(|name| (&**name, &b""[..])).chain(versions));
    project.write("mein öl/größe é.jar", large);

    let warnings =
        harness::succeed(project.jkiln("-O0 -jar").args(["mein öl/app.jar", "-o", "fertig ü"])).stderr;
    assert!(warnings.contains("notes.txt on the class path is neither a jar nor a folder"), "{warnings}");
    assert_eq!(project.output_of("fertig ü", &["x"]), "Hello\nx\n");
}

#[test]
fn what_is_past_a_limit_is_refused_with_little_memory_and_time() {
    let project = Project::new("limits");
    let refuses = |jar: Vec<u8>, mention: &str| {
        project.write("large.jar", jar);
        let jkiln = project.jkiln("--parallelism=2 -cp large.jar Main");
        let mut capped = Command::new("sh");
        capped.args(["-c", "ulimit -d 600000 && ulimit -t 10 && exec \"$@\"", "sh"]).current_dir(&project.0);
        capped.envs(jkiln.get_envs().filter_map(|(name, value)| Some((name, value?))));
        let outcome = harness::run(capped.arg(jkiln.get_program()).args(jkiln.get_args()));
        assert_eq!(outcome.status.code(), Some(BUILD_FAILED), "{}", outcome.stderr);
        assert!(
            outcome.stderr.contains("is past a limit") && outcome.stderr.contains(mention),
            "{}",
            outcome.stderr
        );
    };
    // The caps are not for the first build's javac.
    project.refuses("-cp classes Absent", BUILD_FAILED, &[]);

    for name in ["Main.class", MANIFEST, "META-INF/native-image/native-image.properties"] {
        let mut jar = zip([(name, &b"small"[..])]);
        claim_size(&mut jar, name, u32::MAX - 1);
        refuses(jar, &format!("{name} in large.jar"));
    }
    refuses(zip([("Main.class", &vec![0; 17 << 20][..])]), "more than 200 times");

    let names: Vec<_> = (0..3_000).map(|number| format!("Level{number}")).collect();
    let mut many = zip(names.iter().map(|name| (&**name, &b"small"[..])));
    claim_size(&mut many, "Level", 15 << 20);
    refuses(many, "large.jar is past");

    let lineage: Vec<_> =
        ["Main"].into_iter().chain(names.iter().map(|name| &**name)).chain(["java/lang/Object"]).collect();
    let classes: Vec<_> =
        lineage.windows(2).map(|it| (format!("{}.class", it[0]), empty_class(it[0], it[1]))).collect();
    refuses(zip(classes.iter().map(|(name, bytes)| (&**name, &bytes[..]))), "more than 1000 supertypes");
}

#[test]
fn a_jar_of_jars_is_refused_with_the_way_to_build_it() {
    let project = Project::new("nested");
    project.write(
        "boot.jar",
        zip([(MANIFEST, &b"Main-Class: L\nStart-Class: S\nSpring-Boot-Lib: BOOT-INF/lib/\n"[..])]),
    );
    project.refuses("-jar boot.jar", BUILD_FAILED, &["boot.jar", "BOOT-INF/lib/*"]);
}

#[test]
fn an_ill_typed_method_is_named() {
    let project = Project::new("ill-typed");
    let mut class = project.read("classes/Greeting.class");
    // `ldc` and `areturn` become `bipush` and `areturn`.
    let load = class.windows(3).rposition(|code| code[0] == 0x12 && code[2] == 0xB0).unwrap();
    class[load] = 0x10;
    project.write("classes/Greeting.class", class);
    project.refuses("-O0 -cp classes Hello", BUILD_FAILED, &["Greeting.text", "is ill-typed"]);
}
