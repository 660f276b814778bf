//! Finding the main class and its main method, as the `java` launcher of JDK 25 does.

use std::path::Path;

use classpath::ClassPath;
use model::{ClassId, Classes, Flags, MethodId};

use super::{Error, Program};

/// In order of preference.
const MAIN_DESCRIPTORS: [&str; 2] = ["([Ljava/lang/String;)V", "()V"];

pub fn main_class(classes: &ClassPath, program: &Program) -> Result<ClassId, Error> {
    match &program.main_class {
        Some(name) => classes.load(&name.replace('.', "/")).map_err(|cause| {
            match classes.absent_entries().iter().find(|it| !it.exists()) {
                Some(entry) => Error::AbsentEntry { name: name.clone(), cause, entry: entry.clone() },
                None => Error::MainClass { name: name.clone(), cause },
            }
        }),
        None => main_class_of_source(classes, &program.sources[0]),
    }
}

/// Of the file's classes that have a main method: the one named after the file, or else the only one.
fn main_class_of_source(classes: &ClassPath, file: &Path) -> Result<ClassId, Error> {
    let is_from_file =
        |class| classes.class(class).source_file.as_deref().map(AsRef::as_ref) == file.file_name();
    // The compiled sources are the first entry.
    let candidates: Vec<_> = (classes.class_names_in(0).iter())
        .filter_map(|name| classes.find_class(name))
        .filter(|&class| is_from_file(class) && find_main(classes, class).is_some())
        .collect();
    let is_named_after_file =
        |&&class: &&ClassId| Path::new(&*classes.class(class).name).file_name() == file.file_stem();
    match (candidates.iter().find(is_named_after_file), &candidates[..]) {
        (Some(&class), _) | (None, &[class]) => Ok(class),
        _ => Err(Error::SourceMain { file: file.to_owned(), count: candidates.len() }),
    }
}

pub fn main_method(classes: &ClassPath, class: ClassId) -> Result<MethodId, Error> {
    let refuse = |cause| Err(Error::MainMethod { name: classes.class(class).java_name(), cause });
    let Some(main) = find_main(classes, class) else {
        return refuse("it has no method void main(String[]) or void main() that is not private");
    };
    if classes.method(main).is_static() {
        return Ok(main);
    }
    if classes.class(class).flags.contains(Flags::ABSTRACT) {
        return refuse("its main method is not static, and the class is abstract");
    }
    match classes.find_method(class, "<init>", "()V") {
        Some(constructor) if !is_private(classes, constructor) => Ok(main),
        _ => refuse(
            "its main method is not static, and it has no constructor without parameters that is not private",
        ),
    }
}

fn find_main(classes: &ClassPath, class: ClassId) -> Option<MethodId> {
    let mut declared =
        MAIN_DESCRIPTORS.iter().filter_map(|descriptor| classes.lookup_method(class, "main", descriptor));
    declared.find(|&method| !is_private(classes, method))
}

fn is_private(classes: &ClassPath, method: MethodId) -> bool {
    classes.method(method).flags.contains(Flags::PRIVATE)
}
