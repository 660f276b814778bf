//! Finds the application's subtypes of a class without loading the others.

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::ClassPath;
use crate::file::ClassFile;
use crate::source::Bytes;

/// The internal names of the application's classes that directly extend or implement each class.
pub struct Subtypes(FxHashMap<String, Vec<String>>);

impl Subtypes {
    /// Reads every class file. A damaged one is skipped, since nothing says that the program uses it.
    pub fn of(classes: &ClassPath) -> Subtypes {
        let supertypes = |name: &String| {
            let resource = classes.application.read(&format!("{name}.class")).next()?.ok()?;
            let file = ClassFile::parse(Bytes::Owned(resource.bytes)).ok()?;
            let superclass = file.superclass().ok()?.filter(|&name| name != "java/lang/Object");
            Some(file.interfaces().ok()?.into_iter().chain(superclass).map(String::from).collect::<Vec<_>>())
        };
        let names = classes.application_class_names();
        let parents: Vec<_> = names.par_iter().map(supertypes).collect();
        let mut children = FxHashMap::<_, Vec<_>>::default();
        for (name, parents) in names.into_iter().zip(parents) {
            parents
                .into_iter()
                .flatten()
                .for_each(|parent| children.entry(parent).or_default().push(name.clone()));
        }
        Subtypes(children)
    }

    /// Those that derive from one of `roots` through the application's classes alone, in a fixed order.
    pub fn below<'a>(&'a self, roots: &[&'a str]) -> Vec<&'a str> {
        let (mut found, mut seen, mut waiting) = (Vec::new(), FxHashSet::default(), roots.to_vec());
        while let Some(parent) = waiting.pop() {
            for child in self.0.get(parent).into_iter().flatten().filter(|&child| seen.insert(child)) {
                found.push(child.as_str());
                waiting.push(child);
            }
        }
        found
    }
}
