//! The computed fields of `java.lang.Class`.

use super::annotations::{self, Form};
use super::inference::{Permission, Sort};
use super::{
    Evaluator, generic_signature, invoke, is_for_image, member_tables, members, storage, string,
    string_or_null,
};
use crate::World;
use crate::code::Invocation;
use crate::names::{CLASS, OBJECT, STRING};
use classpath::Owner;
use ir::{Constant, Constants, Initialization};
use model::{ClassId, Classes, FieldId, Flags, Hints, Origin, Shape};
use snapshot::Outcome;

const MODULE: &str = "java/lang/Module";

impl World<'_> {
    /// A fact that the compiler may fold at any time, since it brings no new object into the image.
    pub(super) fn foldable_fact(&self, class: ClassId, field: FieldId) -> Option<Constant> {
        let field = self.classes.field(field);
        let is_fact = &*self.classes.class(field.class).name == CLASS;
        is_fact.then(|| self.fact(class, &field.name))?.filter(|value| !matches!(value, Constant::String(_)))
    }

    /// The fields that follow from the class alone.
    fn fact(&self, id: ClassId, field: &str) -> Option<Constant> {
        let class = self.classes.class(id);
        let mirror = |class: Option<ClassId>| class.map_or(Constant::Null, Constant::Class);
        let text = |text: Option<&str>| {
            text.map_or(Constant::Null, |text| Constant::String(self.classes.intern_str(text)))
        };
        let nesting = || self.own_nesting(id);
        let has = |attribute| self.classes.attribute(Owner::Class(id), attribute).is_some();
        Some(match field {
            "componentType" => mirror(class.component()),
            "superclass" => mirror(class.superclass.filter(|_| !class.is_interface())),
            "primitive" => matches!(class.shape, Shape::Primitive(_)).into(),
            "modifiers" => Constant::Int(self.modifiers(id).into()),
            "accessFlags" => Constant::Int(class.flags.bits().into()),
            "version" => Constant::Int(self.classes.version(id).unwrap_or(69).into()),
            "hidden" => class.hints.contains(Hints::HIDDEN).into(),
            "hasInitializer" => self.classes.class_initializer(id).is_some().into(),
            "hasFinalizer" => self.has_finalizer(id).into(),
            "record" => self.is_record(id).into(),
            "sealed" => has("PermittedSubclasses").into(),
            "local" => has("EnclosingMethod").into(),
            "declaringClass" => mirror(nesting().and_then(|nesting| self.classes.find_class(nesting.outer?))),
            "binarySimpleName" => text(nesting().and_then(|nesting| nesting.simple_name)),
            "comparesWithItself" => {
                let signature = self.attribute_text(id, Owner::Class(id), "Signature");
                signature.is_some_and(|signature| compares_with_itself(&class.name, signature)).into()
            }
            "nestHost" => Constant::Class(self.classes.nest_host(id)),
            _ => return None,
        })
    }

    fn has_finalizer(&self, class: ClassId) -> bool {
        let mut lineage = std::iter::successors(Some(class), |&class| self.classes.class(class).superclass);
        lineage.any(|class| frontend::declares_finalizer(self.classes, class))
    }

    fn modifiers(&self, id: ClassId) -> u16 {
        let class = self.classes.class(id);
        let sealed = (Flags::ABSTRACT | Flags::FINAL).bits();
        let access = (Flags::PUBLIC | Flags::PROTECTED | Flags::PRIVATE).bits();
        match class.shape {
            Shape::Primitive(_) => Flags::PUBLIC.bits() | sealed,
            Shape::Array { component, .. } => self.modifiers(component) & access | sealed,
            Shape::Instance => {
                self.own_nesting(id).map_or(class.flags.bits(), |nesting| nesting.flags)
                    & !Flags::SUPER.bits()
            }
        }
    }
}

/// Whether `Comparable` of the class is among the supertypes in its signature, and not inside a type argument or bound.
fn compares_with_itself(class: &str, signature: &str) -> bool {
    signature.match_indices(&format!("Ljava/lang/Comparable<L{class};>;")).any(|(start, _)| {
        let before = &signature[..start];
        before.ends_with(';') && before.matches('<').count() == before.matches('>').count()
    })
}

pub(super) fn compute(evaluator: &mut Evaluator, id: ClassId, field: &str) -> Outcome<Option<Constant>> {
    let world = evaluator.machine;
    if let Some(fact) = world.fact(id, field) {
        return Ok(Some(fact));
    }
    if is_for_image(evaluator) && !is_wanted(world, id, field) {
        return Ok(None);
    }
    let (class, owner) = (world.classes.class(id), Owner::Class(id));
    let found = |names: Vec<&str>| {
        names.into_iter().filter_map(|name| world.classes.find_class(name)).collect::<Vec<_>>()
    };
    Ok(Some(match field {
        "module" => return module(evaluator, id),
        "classLoader" => match module(evaluator, id)? {
            Some(module) => evaluator.get(module, world.field(MODULE, "loader"))?,
            None => Constant::Null,
        },
        "interfaces" => storage::classes(evaluator, &class.interfaces)?,
        "nestMembers" => {
            let host = world.classes.nest_host(id);
            let members =
                found(world.class_list(host, Owner::Class(host), "NestMembers").unwrap_or_default());
            storage::classes(evaluator, &[vec![host], members].concat())?
        }
        "memberClasses" => storage::classes(evaluator, &found(world.member_classes(id).collect()))?,
        "permittedSubclasses" => match world.class_list(id, owner, "PermittedSubclasses") {
            Some(names) => storage::classes(evaluator, &found(names))?,
            None => Constant::Null,
        },
        "genericSignature" => string_or_null(evaluator, generic_signature(world, id, owner)),
        "packageAttributes" if !class.is_jdk() => package_attributes(evaluator, id)?,
        "enclosingMethod" => enclosing_method(evaluator, id)?,
        "emptyArray" if class.shape != Shape::Primitive(None) => evaluator.array_of(id, &[])?,
        "enumValues" if class.flags.contains(Flags::ENUM) => {
            match world.classes.find_method(id, "values", &format!("()[L{};", class.name)) {
                Some(values) if evaluator.initialization(id) == Initialization::Done => {
                    evaluator.call(values, &[])?
                }
                Some(values) => members::invoker(evaluator, Invocation::Call(values))?,
                None => Constant::Null,
            }
        }
        "initializer"
            if class.shape == Shape::Instance && evaluator.initialization(id) != Initialization::Done =>
        {
            return members::shared_invoker(evaluator, Invocation::Initialize(id));
        }
        "allocator" if class.shape == Shape::Instance && !class.flags.contains(Flags::ABSTRACT) => {
            return members::shared_invoker(evaluator, Invocation::Allocate(id));
        }
        "fields" => member_tables::new_table(evaluator, id, Sort::Field)?,
        "methods" => member_tables::new_table(evaluator, id, Sort::Method)?,
        "constructors" => member_tables::new_table(evaluator, id, Sort::Constructor)?,
        "recordComponents" if world.is_record(id) => members::record_components(evaluator, id)?,
        "annotations" => annotations::attribute(evaluator, id, owner, Form::Annotations)?,
        "typeAnnotations" => annotations::attribute(evaluator, id, owner, Form::Types)?,
        _ => Constant::Null,
    }))
}

/// The fields that would bring in much else are left null until the program shows a need for them.
fn is_wanted(world: &World, class: ClassId, field: &str) -> bool {
    let inference = &world.knowledge().inference;
    let permits = |permission| inference.permits(class, permission);
    match field {
        "fields" => permits(Permission::List(Sort::Field)),
        "methods" => permits(Permission::List(Sort::Method)),
        "constructors" => permits(Permission::List(Sort::Constructor)),
        "recordComponents" => inference.lists_anything_of(class),
        "initializer" => permits(Permission::Initialize),
        "allocator" => permits(Permission::Allocate),
        "emptyArray" => inference.makes_arrays_of(world, class),
        _ => true,
    }
}

pub(super) fn class_array(evaluator: &mut Evaluator, classes: &[ClassId]) -> Outcome<Constant> {
    let mirrors: Vec<_> = classes.iter().copied().map(Constant::Class).collect();
    evaluator.array_of(evaluator.machine.class(CLASS), &mirrors)
}

/// `None` until the JDK has booted far enough.
fn module(evaluator: &mut Evaluator, class: ClassId) -> Outcome<Option<Constant>> {
    match &evaluator.classes.class(class).origin {
        Origin::Jdk { module } => {
            // A module outside the boot layer is never initialized, but its classes may still be named.
            let modules = &evaluator.machine.knowledge().modules;
            Ok(modules.get(&**module).or(modules.get("java.base")).copied())
        }
        Origin::Application => {
            if let Some(module) = evaluator.machine.module_of(class) {
                return Ok(evaluator.machine.knowledge().modules.get(&module.name).copied());
            }
            let loader = invoke(evaluator, "jdk/internal/loader/ClassLoaders", "appClassLoader", &[])?;
            evaluator.get(loader, evaluator.machine.field("java/lang/ClassLoader", "unnamedModule")).map(Some)
        }
    }
}

/// The title, version and vendor of the specification and then of the implementation; null if there is none of them.
fn package_attributes(evaluator: &mut Evaluator, class: ClassId) -> Outcome<Constant> {
    let Some(manifest) = evaluator.machine.classes.manifest_for(class) else { return Ok(Constant::Null) };
    let values = ["Specification", "Implementation"].map(|subject| {
        let get = |name| {
            manifest.get(&format!("{subject}-{name}")).map_or(Constant::Null, |text| string(evaluator, text))
        };
        ["Title", "Version", "Vendor"].map(get)
    });
    if values == [[Constant::Null; 3]; 2] {
        return Ok(Constant::Null);
    }
    evaluator.array_of(evaluator.machine.class(STRING), values.as_flattened())
}

/// The enclosing class, and the name and descriptor of the method if there is one.
fn enclosing_method(evaluator: &mut Evaluator, class: ClassId) -> Outcome<Constant> {
    let world = evaluator.machine;
    let Some((outer, method)) = world.enclosing_method(class) else { return Ok(Constant::Null) };
    let [name, descriptor] =
        method.map_or([Constant::Null; 2], |(name, ty)| [name, ty].map(|it| string(evaluator, it)));
    evaluator.array_of(world.class(OBJECT), &[Constant::Class(outer), name, descriptor])
}
