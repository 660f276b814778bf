//! Builds and links the image of a tiny program.

use super::classes::DeclaredClasses;
use crate::{Error, Image, Input, build, link, runtime_symbols};
use abi::known::{EntryPoint, KnownClass, KnownField};
use ir::{Builder, Constant, Constants, Graph, Helper, Initialization, Program};
use model::{ClassId, Classes, FieldId, Flags, Kind, MethodId};
use std::fs;
use std::process::Command;
use std::sync::Arc;

/// Its one method returns the mirror of `Main`.
struct Tiny {
    classes: DeclaredClasses,
    main: MethodId,
}

impl Tiny {
    fn new() -> Tiny {
        let mut classes = DeclaredClasses::default();
        let main = classes.add_class("Main", None);
        let main = classes.add_method(main, "main", "()LClass;");
        let mut class_named =
            |name| classes.find_class(name).unwrap_or_else(|| classes.add_class(name, None));
        KnownClass::ALL.iter().for_each(|known| _ = class_named(known.name()));
        let holders: Vec<_> = KnownField::ALL.iter().map(|known| class_named(known.name().0)).collect();
        for (known, holder) in KnownField::ALL.iter().zip(holders) {
            classes.add_field(holder, known.name().1, Kind::Int, Flags::empty());
        }
        Tiny { classes, main }
    }

    /// With all the classes after the first `skipped`.
    fn build(&self, skipped: usize, keep_symbols: bool) -> Result<Image, Error> {
        let all: Vec<_> = self.classes.classes.keys().collect();
        let mut heap = snapshot::Heap::new(&self.classes).unwrap();
        all.iter().for_each(|&class| _ = heap.materialize(Constant::Class(class)));
        build(&Input {
            program: self,
            constants: self,
            heap: &heap,
            classes: &all[skipped..],
            instantiated: &all[skipped..],
            is_read: &|_| true,
            entry_points: &[self.main; EntryPoint::ALL.len()],
            graph: &|method| Some(Arc::unwrap_or_clone(self.graph(method))),
            optimize: true,
            keep_symbols,
        })
    }
}

impl Program for Tiny {
    fn classes(&self) -> &dyn Classes {
        &self.classes
    }

    fn graph(&self, method: MethodId) -> Arc<Graph> {
        let mut builder = Builder::new(&self.classes, method);
        let mirror = builder.constant(Constant::Class(self.classes.method(method).class));
        Arc::new(builder.finish(Some(mirror)))
    }

    fn dispatch(&self, _: ClassId, _: MethodId) -> Option<MethodId> {
        None
    }

    fn helper(&self, _: Helper) -> MethodId {
        self.main
    }
}

impl Constants for Tiny {
    fn class_of(&self, _: Constant) -> ClassId {
        self.classes.find_class("java/lang/Class").unwrap()
    }

    fn initialization(&self, _: ClassId) -> Initialization {
        Initialization::Done
    }

    fn static_value(&self, _: FieldId) -> Option<Constant> {
        None
    }

    fn field_value(&self, _: Constant, _: FieldId) -> Option<Constant> {
        None
    }

    fn element_value(&self, _: Constant, _: i32) -> Option<Constant> {
        None
    }

    fn length(&self, _: Constant) -> Option<i32> {
        None
    }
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
    let mirror_class = tiny.class_of(Constant::Null);
    let hub_field = tiny.classes.find_field(mirror_class, KnownField::ClassHub.name().1).unwrap();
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
        hub = tiny.classes.field(hub_field).offset,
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
            link(&tiny.build(0, keep_symbols).unwrap(), &runtime, &output).unwrap();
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
    let (image, output) = (Tiny::new().build(0, false).unwrap(), folder.path().join("tiny"));
    fs::write(&output, "earlier").unwrap();
    let error = link(&image, &archive("int unrelated;"), &output).unwrap_err();
    assert!(matches!(&error, Error::Link(messages) if messages.contains("main")), "{error}");
    assert_eq!(fs::read(&output).unwrap(), b"earlier");

    let error = link(&image, &archive("int main(void) {}"), &folder.path().join("missing/tiny")).unwrap_err();
    assert!(matches!(error, Error::Write { .. }), "{error}");
    assert!(matches!(runtime_symbols(b"no archive"), Err(Error::Archive(_))));
}

#[test]
fn a_mirror_without_a_hub_is_reported_with_its_path() {
    let Err(Error::Inconsistent { problem, path }) = Tiny::new().build(1, false) else {
        panic!("it was accepted")
    };
    assert_eq!([problem, path], ["Main has a mirror, but no hub", "a constant in Main.main()LClass;"]);
}
