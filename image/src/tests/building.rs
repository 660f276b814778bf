//! Builds and links the image of a tiny program.

use crate::{Error, Image, Input, build, link, runtime_symbols};
use abi::known::{EntryPoint, KnownClass, KnownField};
use ir::{Constant, Program, Sample};
use model::{Classes, Flags};
use std::fs;
use std::process::Command;
use std::sync::Arc;

/// Its one method returns the mirror of `Main`.
struct Tiny(Sample);

impl Tiny {
    fn new() -> Tiny {
        let text = "class Main
            graph static Main.main()Ljava/lang/Class; {
            block0:
                v0: ref = const class Main
                return v0
            }";
        let mut sample = Sample::parse(text).unwrap();
        for (holder, name) in KnownField::ALL.iter().map(|known| known.name()) {
            let object = sample.object_class();
            let holder = sample
                .find_class(holder)
                .unwrap_or_else(|| sample.add_class(holder, object, &[], Flags::empty()));
            sample.add_field(holder, name, "I", Flags::empty());
        }
        KnownClass::ALL.iter().for_each(|known| _ = sample.find_class(known.name()));
        Tiny(sample)
    }

    /// With all the classes that are not named `skipped`.
    fn build(&self, skipped: &str, keep_symbols: bool) -> Result<Image, Error> {
        let Tiny(sample) = self;
        let mut heap = snapshot::Heap::new(sample).unwrap();
        sample.all_classes().for_each(|class| _ = heap.materialize(Constant::Class(class)));
        let classes =
            Vec::from_iter(sample.all_classes().filter(|&class| &*sample.class(class).name != skipped));
        build(&Input {
            locked_ranges: &|_| Vec::new(),
            describes_frames: false,
            original: &|method| method,
            rank: &|_| 0,
            profile_headings: "",
            program: sample,
            constants: sample,
            heap: &heap,
            classes: &classes,
            instantiated: &classes,
            is_read: &|_| true,
            keeps_field: &|_| true,
            keeps_offset: &|_| true,
            entry_points: &[sample.graphs().next().unwrap().method; EntryPoint::ALL.len()],
            graph: &|method| Some(Arc::unwrap_or_clone(sample.graph(method))),
            platform: abi::platform::Platform::HOST,
            goal: codegen::Goal::Speed,
            memo: &Forgetful,
            embedding: None,
            sources: keep_symbols.then_some(&Sourceless),
            take_inventory: false,
            run_options: "",
            progress: &|_, _| {},
        })
    }
}

struct Sourceless;

impl debuginfo::Sources for Sourceless {
    fn file(&self, _: model::MethodId) -> Option<String> {
        None
    }

    fn variables(&self, _: model::MethodId) -> debuginfo::Variables<'_> {
        Default::default()
    }
}

struct Forgetful;

impl codegen::Memo for Forgetful {
    fn get(&self, _: u128) -> Option<std::borrow::Cow<'_, [u8]>> {
        None
    }

    fn put(&self, _: u128, _: Vec<u8>) {}
}

/// An archive of this C source.
fn archive(source: &str) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("main.c"), source).unwrap();
    for command in [["cc", "-fPIE", "-c", "main.c"], ["ar", "rcs", "main.a", "main.o"]] {
        assert!(
            Command::new(command[0]).args(&command[1..]).current_dir(&folder).status().unwrap().success()
        );
    }
    fs::read(folder.path().join("main.a")).unwrap()
}

/// Calls the first entry point, and prints the name in the hub of the mirror that it returns.
fn name_printer(tiny: &Tiny) -> Vec<u8> {
    let mirror_class = tiny.0.find_class("java/lang/Class").unwrap();
    let hub_field = tiny.0.find_field(mirror_class, KnownField::ClassHub.name().1).unwrap();
    archive(&format!(
        "#include <stdio.h>
         extern char jkiln_code[], jkiln_image[];
         #define AT(address) (jkiln_image + (address) - {base})
         #define WORD(address) *(unsigned *) AT(address)
         void jkiln_poll(void) {{}}
         int main(void) {{
             long mirror = ((long (*)(void)) (jkiln_code + WORD({base} + {entry})))();
             char *name = AT(WORD(WORD(mirror + {hub}) + {name}));
             printf(\"%.*s\", name[0], name + 2);
         }}",
        base = abi::memory::IMAGE_BASE,
        entry = std::mem::offset_of!(abi::header::Header, entry_points),
        hub = tiny.0.field(hub_field).offset,
        name = std::mem::offset_of!(abi::hub::Hub, name),
    ))
}

#[test]
fn links_an_executable_that_runs_and_is_the_same_every_time() {
    let (tiny, folder) = (Tiny::new(), tempfile::tempdir().unwrap());
    let (runtime, output) = (name_printer(&tiny), folder.path().join("tiny"));
    assert_eq!(Vec::from_iter(runtime_symbols(&runtime).unwrap()), ["jkiln_poll"]);
    for keep_symbols in [false, true] {
        let [first, second] = [(); 2].map(|()| {
            _ = fs::remove_file(&output);
            let mut image = tiny.build("", keep_symbols).unwrap();
            link(&image, &runtime, &output).and_then(|()| image.seal(&output, None)).unwrap();
            fs::read(&output).unwrap()
        });
        assert!(first == second);
        assert_eq!(first.windows(9).any(|bytes| bytes == b"Main.main"), keep_symbols);
    }
    assert_eq!(Command::new(&output).output().unwrap().stdout, b"Main");
}

#[test]
fn a_failed_link_leaves_the_output_as_it_was() {
    let folder = tempfile::tempdir().unwrap();
    let (image, output) = (Tiny::new().build("", false).unwrap(), folder.path().join("tiny"));
    fs::write(&output, "earlier").unwrap();
    let error = link(&image, &archive("int unrelated;"), &output).unwrap_err();
    assert!(matches!(&error, Error::Link { messages, .. } if messages.contains("main")), "{error}");
    assert_eq!(fs::read(&output).unwrap(), b"earlier");

    let error = link(&image, &archive("int main(void) {}"), &folder.path().join("missing/tiny")).unwrap_err();
    assert!(matches!(error, Error::Write { .. }), "{error}");
    assert!(matches!(runtime_symbols(b"no archive"), Err(Error::Archive(_))));
}

#[test]
fn a_mirror_without_a_hub_is_reported_with_its_path() {
    let Err(Error::Inconsistent { problem, path }) = Tiny::new().build("Main", false) else {
        panic!("it was accepted")
    };
    assert_eq!(
        [problem, path],
        ["Main has a mirror, but no hub", "a constant in Main.main()Ljava/lang/Class;"]
    );
}
