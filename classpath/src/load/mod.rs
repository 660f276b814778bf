//! Loading (JVMS 5.3): from a name to a class with its supertypes, patches and layout.
//!
//! Threads that want the same class each prepare it, and the first to finish registers its copy. So no thread
//! waits while it holds a half-loaded class, and a cycle of supertypes cannot deadlock.

mod derive;
mod draft;
mod generate;
mod hidden;
mod hints;
mod layout;
mod patch;
mod substitute;
mod support;

use std::sync::Arc;

use model::{ClassId, Classes, Kind, Origin};

use draft::Draft;
pub use generate::{NewClass, NewMember};
pub use substitute::Condition;
pub(crate) use substitute::Substitutions;
pub(crate) use support::Support;

use crate::class_path::lock;
use crate::error::malformed;
use crate::file::{ClassFile, text};
use crate::source::{Bytes, Resource};
use crate::{ClassPath, Error, LinkError, LinkErrorKind, limits};

const BASE_MODULE: &str = "java.base";

/// A class file, and whose it is.
struct Found {
    file: Arc<ClassFile>,
    origin: Origin,
    is_support: bool,
}

impl ClassPath {
    /// The class or array class with this internal name.
    pub fn load(&self, name: &str) -> Result<ClassId, LinkError> {
        self.load_for(name, &mut Vec::new())
    }

    pub(crate) fn load_type(&self, descriptor: &str) -> Result<ClassId, LinkError> {
        match *descriptor.as_bytes() {
            [b'L', first, .., b';'] if first != b'[' => self.load(&descriptor[1..descriptor.len() - 1]),
            [b'[', ..] => self.load(descriptor),
            [letter] => match Kind::from_letter(letter) {
                None | Some(Kind::Reference) => Err(not_found(descriptor)),
                Some(kind) => Ok(self.primitives[kind as usize]),
            },
            _ => Err(not_found(descriptor)),
        }
    }

    /// `waiting` names the subtypes whose loading has led here.
    fn load_for(&self, name: &str, waiting: &mut Vec<String>) -> Result<ClassId, LinkError> {
        if let Some(known) = self.by_name.get(name) {
            return known.clone();
        }
        if name.starts_with('[') {
            let array = self.load_array(name)?;
            self.by_name.insert(name.into(), Ok(array));
            return Ok(array);
        }
        if waiting.iter().any(|subtype| subtype == name) {
            return Err(LinkErrorKind::ClassCircularity.error(name));
        }
        if waiting.len() > limits::SUPERTYPES {
            return Err(self.too_many_supertypes(&waiting[0]));
        }
        waiting.push(name.to_owned());
        let draft = self.prepare(name, waiting);
        waiting.pop();
        match draft {
            // Its message depends on where the cycle was entered, so another class must not inherit it.
            Err(error) if error.kind == LinkErrorKind::ClassCircularity => Err(error),
            draft => {
                let registration = lock(&self.registration);
                let entry = self.by_name.entry(name.into());
                entry.or_insert_with(|| draft.map(|draft| self.register(draft, &registration))).clone()
            }
        }
    }

    fn load_array(&self, name: &str) -> Result<ClassId, LinkError> {
        let element = name.trim_start_matches('[');
        let dimensions = name.len() - element.len();
        if dimensions > text::MOST_DIMENSIONS {
            return Err(not_found(name));
        }
        let element = self.load_type(element).map_err(|error| {
            let is_missing = error.kind == LinkErrorKind::NoClassDefFound && element.contains(&error.message);
            if is_missing { not_found(name) } else { error }
        })?;
        Ok((0..dimensions).fold(element, |component, _| self.array_of(component)))
    }

    fn prepare(&self, name: &str, waiting: &mut Vec<String>) -> Result<Draft, LinkError> {
        let found = self.find_file(name)?;
        let declared_name = found.file.name()?;
        if declared_name != name {
            return Err(not_found(&format!("{name} (wrong name: {declared_name})")));
        }
        let mut draft = Draft::of_file(&found)?;
        let interfaces = found.file.interfaces()?.into_iter().map(|name| self.load_for(name, waiting));
        draft.class.interfaces = interfaces.collect::<Result<_, _>>()?;
        draft.class.superclass =
            found.file.superclass()?.map(|name| self.load_for(name, waiting)).transpose()?;
        if draft.class.is_jdk() {
            self.apply_patches(&mut draft)?;
        } else {
            self.check_derivation(&draft)?;
        }
        let inherited = |&class| self.data(class).lineage.len() + self.data(class).all_interfaces.len();
        if draft
            .class
            .superclass
            .iter()
            .chain(&draft.class.interfaces)
            .any(|it| inherited(it) > limits::SUPERTYPES)
        {
            return Err(self.too_many_supertypes(name));
        }
        self.apply_substitutions(&mut draft, &found)?;
        Ok(draft)
    }

    fn too_many_supertypes(&self, name: &str) -> LinkError {
        let cause = format!("it has more than {} supertypes", limits::SUPERTYPES);
        self.remember(Error::Limit { what: format!("the class {}", name.replace('/', ".")), cause });
        malformed(format!("Too many supertypes in class {name}"))
    }

    fn find_file(&self, name: &str) -> Result<Found, LinkError> {
        if !text::is_class_name(name) {
            return Err(not_found(name));
        }
        if let Some(file) = self.support.class(name) {
            return Ok(Found { file, origin: Origin::Jdk { module: BASE_MODULE.into() }, is_support: true });
        }
        let file_name = format!("{name}.class");
        let unreadable = |error: Error| {
            self.remember(error);
            malformed(format!("Unreadable class file {name}"))
        };
        let mut is_jdk_package = name.starts_with("java/");
        for module in self.jimage.modules_of(text::package_of(name)) {
            is_jdk_package = true;
            if let Some(bytes) = self.jimage.read(module, &file_name).map_err(unreadable)? {
                let file = Arc::new(ClassFile::parse(bytes)?);
                return Ok(Found { file, origin: Origin::Jdk { module: module.into() }, is_support: false });
            }
        }
        if is_jdk_package || name == "module-info" {
            return Err(not_found(name));
        }
        let resource = self.application.read(&file_name).next().ok_or_else(|| not_found(name))?;
        let mut file = self.parse_application_class(name, resource.map_err(unreadable)?)?;
        let is_support = self.name_targets(&mut file);
        Ok(Found { file: Arc::new(file), origin: Origin::Application, is_support })
    }

    fn parse_application_class(&self, name: &str, resource: Resource) -> Result<ClassFile, LinkError> {
        let parsed = ClassFile::parse(Bytes::Owned(resource.bytes)).and_then(|file| {
            if file.uses_previews && !self.accepts_previews {
                return Err(LinkErrorKind::UnsupportedClassVersion.error("Preview features are not enabled"));
            }
            Ok(file)
        });
        parsed.and_then(|file| file.check_format().map(|()| file)).map_err(
            |LinkError { kind, message: cause }| {
                let (path, file) = (self.entries()[resource.entry].clone(), format!("{name}.class"));
                let error = kind.error(format!("{cause} in class file {name}"));
                self.remember(match kind {
                    LinkErrorKind::UnsupportedClassVersion => Error::UnsupportedClass { path, file, cause },
                    _ => Error::DamagedFile { path, file, cause },
                });
                error
            },
        )
    }
}

fn not_found(name: &str) -> LinkError {
    LinkErrorKind::NoClassDefFound.error(name)
}
