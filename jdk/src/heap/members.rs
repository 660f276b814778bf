//! Makes `Field`, `Method`, `Constructor` and `RecordComponent` objects at build time. A member's slot is its index in
//! its class.

use super::annotations::{self, Form};
use super::inference::{Open, Sort};
use super::mirrors::class_array;
use super::{Evaluator, generic_signature, invoke, is_for_image, string, string_or_null};
use crate::World;
use crate::code::{Invocation, Recipe};
use classpath::{ClassPath, Owner};
use ir::Constant;
use model::{ClassId, Classes, FieldId, Flags, Hints, MethodId};
use snapshot::Outcome;

const FIELD: &str = "java/lang/reflect/Field";
const METHOD: &str = "java/lang/reflect/Method";
const CONSTRUCTOR: &str = "java/lang/reflect/Constructor";
const COMPONENT: &str = "java/lang/reflect/RecordComponent";

/// The name of a class that a member needs and the class path lacks.
pub(super) struct Missing(pub String);

type Made = Outcome<Result<Constant, Missing>>;

/// The classes in a member's declaration.
pub(super) struct Types {
    /// Or a field's type.
    pub result: ClassId,
    pub parameters: Vec<ClassId>,
    pub thrown: Vec<ClassId>,
}

impl Types {
    pub fn of(world: &World, member: Owner) -> Result<Types, Missing> {
        let classes = world.classes;
        let ((parameters, result), thrown) = match member {
            Owner::Field(field) => ((Vec::new(), &*classes.field(field).descriptor), None),
            Owner::Method(method) => {
                let method = classes.method(method);
                let types = model::split_descriptor(&method.descriptor).unwrap_or((Vec::new(), "V"));
                (types, world.class_list(method.class, member, "Exceptions"))
            }
            Owner::Class(_) => unreachable!("a class is no member"),
        };
        let thrown = thrown
            .into_iter()
            .flatten()
            .map(|name| classes.find_class(name).ok_or_else(|| Missing(name.into())));
        Ok(Types {
            parameters: parameters.into_iter().map(|ty| find_type(classes, ty)).collect::<Result<_, _>>()?,
            result: find_type(classes, result)?,
            thrown: thrown.collect::<Result<_, _>>()?,
        })
    }
}

/// Those that reflection shows, with their slots.
pub(super) fn members_of(
    classes: &dyn Classes,
    class: ClassId,
    sort: Sort,
) -> impl Iterator<Item = (usize, Owner)> {
    let class = classes.class(class);
    let fields = class.fields.iter().take(if sort == Sort::Field { usize::MAX } else { 0 }).enumerate();
    let fields = fields.filter(|&(_, &field)| !classes.field(field).hints.contains(Hints::ADDED));
    let methods =
        class.methods.iter().enumerate().filter(move |&(_, &method)| sort_of(classes, method) == Some(sort));
    fields
        .map(|(slot, &field)| (slot, Owner::Field(field)))
        .chain(methods.map(|(slot, &it)| (slot, Owner::Method(it))))
}

pub(super) fn name_and_flags(classes: &ClassPath, owner: Owner) -> (&str, Flags) {
    let name = match owner {
        Owner::Field(field) => &classes.field(field).name,
        Owner::Method(method) => &classes.method(method).name,
        Owner::Class(class) => &classes.class(class).name,
    };
    (name, classes.declared_flags(owner))
}

/// Whether it is a field that not even reflection may set.
pub(super) fn is_trusted_final(world: &World, member: Owner) -> bool {
    let Owner::Field(field) = member else { return false };
    let field = world.classes.field(field);
    let is_in_hidden = world.classes.class(field.class).hints.contains(Hints::HIDDEN);
    field.flags.contains(Flags::FINAL) && (field.is_static() || is_in_hidden || world.is_record(field.class))
}

/// An array of the members, or null if one of them needs a missing class.
pub(super) fn list(evaluator: &mut Evaluator, class: ClassId, sort: Sort) -> Outcome<Constant> {
    let mut members = Vec::new();
    for (slot, member) in members_of(evaluator.classes, class, sort) {
        let made = match member {
            Owner::Field(field) => new_field(evaluator, field, slot as i32)?,
            Owner::Method(method) => new_executable(evaluator, method, slot as i32)?,
            Owner::Class(_) => continue,
        };
        let Ok(made) = made else { return Ok(Constant::Null) };
        members.push(made);
    }
    evaluator.array_of(evaluator.machine.class(class_name(sort)), &members)
}

/// The computed fields of a member: its rarely used attributes, and its invoker or its offset and cell. A member that
/// is in the image was asked for at build time, so it can be used.
pub(super) fn compute(evaluator: &mut Evaluator, object: Constant, name: &str) -> Outcome<Option<Constant>> {
    let (world, classes) = (evaluator.machine, evaluator.classes);
    let holder = &*classes.class(evaluator.heap.class_of_constant(object)).name;
    let mut get = |name| evaluator.get(object, world.field(holder, name));
    let (Constant::Class(class), Constant::Int(slot)) = (get("clazz")?, get("slot")?) else {
        return Ok(None);
    };
    let member = match holder {
        FIELD => Owner::Field(classes.class(class).fields[slot as usize]),
        _ => Owner::Method(classes.class(class).methods[slot as usize]),
    };
    if is_for_image(evaluator) && matches!(name, "invoker" | "exactInvoker" | "offset") {
        world.knowledge().inference.cause = None;
        world.knowledge().inference.allow_use(world, class, member);
    }
    match (name, member) {
        ("typeAnnotations", _) => annotations::attribute(evaluator, class, member, Form::Types).map(Some),
        ("parameterNames" | "parameterModifiers", _) => {
            parameter_facts(evaluator, class, member, name).map(Some)
        }
        ("invoker", Owner::Method(method)) => shared_invoker(evaluator, Invocation::Call(method)),
        ("exactInvoker", Owner::Method(method)) => {
            let is_wanted = !is_for_image(evaluator) || world.knowledge().inference.is_open(Open::ExactCalls);
            if is_wanted { shared_invoker(evaluator, Invocation::CallExactly(method)) } else { Ok(None) }
        }
        ("offset", Owner::Field(field)) => Ok(Some(offset(evaluator, field))),
        ("cell", Owner::Field(field)) => Ok(Some(cell(evaluator, field))),
        _ => Ok(Some(Constant::Null)),
    }
}

/// From now on, raw accesses may reach the field.
pub(super) fn offset(evaluator: &Evaluator, id: FieldId) -> Constant {
    let field = evaluator.classes.field(id);
    evaluator.machine.knowledge().opened.push(id);
    Constant::Int(
        if field.is_static() { abi::object::elements_offset(field.kind) } else { field.offset } as i32
    )
}

/// The array that holds a static field, or null.
pub(super) fn cell(evaluator: &mut Evaluator, field: FieldId) -> Constant {
    if evaluator.classes.field(field).is_static() {
        Constant::Object(evaluator.cell(field))
    } else {
        Constant::Null
    }
}

/// Code that runs at build time gets one at once; the image gets one from a batch, and `None` until then.
pub(super) fn shared_invoker(evaluator: &mut Evaluator, invocation: Invocation) -> Outcome<Option<Constant>> {
    if is_for_image(evaluator) {
        return Ok(evaluator.machine.knowledge().batches.invoker(invocation));
    }
    invoker(evaluator, invocation).map(Some)
}

/// It has a class of its own, so a call through a constant one folds to a plain call.
pub(super) fn invoker(evaluator: &mut Evaluator, invocation: Invocation) -> Outcome<Constant> {
    let method = evaluator.machine.method_for(Recipe::Invoker(invocation));
    evaluator.new_instance(evaluator.classes.method(method).class)
}

/// `None` if the method needs a missing class.
pub(super) fn method_object(evaluator: &mut Evaluator, method: MethodId) -> Outcome<Option<Constant>> {
    Ok(new_executable(evaluator, method, evaluator.machine.slot_of(method) as i32)?.ok())
}

pub(super) fn record_components(evaluator: &mut Evaluator, class: ClassId) -> Outcome<Constant> {
    let (world, classes) = (evaluator.machine, evaluator.classes);
    let mut components = Vec::new();
    for component in world.record_components(class) {
        let descriptor = format!("(){}", component.descriptor);
        let Some(accessor) = classes.find_method(class, component.name, &descriptor) else { continue };
        let accessor = match new_executable(evaluator, accessor, world.slot_of(accessor) as i32)? {
            Ok(accessor) => accessor,
            Err(Missing(name)) => return Ok(string(evaluator, &name)),
        };
        let object = invoke(evaluator, COMPONENT, "<init>", &[])?;
        for (name, value) in [
            ("clazz", Constant::Class(class)),
            ("name", string(evaluator, component.name)),
            ("type", evaluator.get(accessor, world.field(METHOD, "returnType"))?),
            ("accessor", accessor),
            ("signature", component.signature.map_or(Constant::Null, |text| string(evaluator, text))),
            ("annotations", annotations::array(evaluator, class, component.annotations, Form::Annotations)?),
            (
                "typeAnnotations",
                annotations::array(evaluator, class, component.type_annotations, Form::Types)?,
            ),
        ] {
            evaluator.set(object, world.field(COMPONENT, name), value)?;
        }
        components.push(object);
    }
    evaluator.array_of(world.class(COMPONENT), &components)
}

/// The names or the modifiers in `MethodParameters`, or null.
fn parameter_facts(
    evaluator: &mut Evaluator,
    class: ClassId,
    method: Owner,
    field: &str,
) -> Outcome<Constant> {
    let Some(entries) = evaluator.machine.parameters(class, method) else { return Ok(Constant::Null) };
    let (component, facts): (_, Vec<_>) = if field == "parameterNames" {
        ("Ljava/lang/String;", entries.iter().map(|&(name, _)| string_or_null(evaluator, name)).collect())
    } else {
        ("I", entries.iter().map(|&(_, flags)| Constant::Int(flags.into())).collect())
    };
    evaluator.array_of(evaluator.classes.find_type(component).expect("a core type"), &facts)
}

fn class_name(sort: Sort) -> &'static str {
    match sort {
        Sort::Field => FIELD,
        Sort::Method => METHOD,
        Sort::Constructor => CONSTRUCTOR,
    }
}

/// `None` for a method that reflection does not show.
fn sort_of(classes: &dyn Classes, method: MethodId) -> Option<Sort> {
    let method = classes.method(method);
    match &*method.name {
        _ if method.hints.contains(Hints::ADDED) => None,
        "<clinit>" => None,
        "<init>" => Some(Sort::Constructor),
        _ => Some(Sort::Method),
    }
}

fn find_type(classes: &dyn Classes, descriptor: &str) -> Result<ClassId, Missing> {
    let element = descriptor.trim_start_matches('[');
    classes.find_type(descriptor).ok_or_else(|| Missing(element[1..].trim_end_matches(';').into()))
}

fn new_field(evaluator: &mut Evaluator, id: FieldId, slot: i32) -> Made {
    let (field, owner) = (evaluator.classes.field(id), Owner::Field(id));
    let ty = match find_type(evaluator.classes, &field.descriptor) {
        Ok(ty) => ty,
        Err(missing) => return Ok(Err(missing)),
    };
    let args = [
        Constant::Class(field.class),
        string(evaluator, &field.name),
        Constant::Class(ty),
        Constant::Int(field.flags.bits().into()),
        is_trusted_final(evaluator.machine, owner).into(),
        slot.into(),
        string_or_null(evaluator, generic_signature(evaluator.machine, field.class, owner)),
        annotations::attribute(evaluator, field.class, owner, Form::Annotations)?,
    ];
    invoke(evaluator, FIELD, "<init>", &args).map(Ok)
}

fn new_executable(evaluator: &mut Evaluator, id: MethodId, slot: i32) -> Made {
    let (world, classes) = (evaluator.machine, evaluator.classes);
    let (method, owner) = (classes.method(id), Owner::Method(id));
    let Types { parameters, result, thrown } = match Types::of(world, owner) {
        Ok(types) => types,
        Err(missing) => return Ok(Err(missing)),
    };
    let mut args = vec![
        Constant::Class(method.class),
        class_array(evaluator, &parameters)?,
        class_array(evaluator, &thrown)?,
        Constant::Int(world.classes.declared_flags(owner).bits().into()),
        slot.into(),
        string_or_null(evaluator, generic_signature(world, method.class, owner)),
        annotations::attribute(evaluator, method.class, owner, Form::Annotations)?,
        annotations::attribute(evaluator, method.class, owner, Form::Parameters)?,
    ];
    if &*method.name == "<init>" {
        return invoke(evaluator, CONSTRUCTOR, "<init>", &args).map(Ok);
    }
    args.insert(1, string(evaluator, &method.name));
    args.insert(3, Constant::Class(result));
    args.push(annotations::attribute(evaluator, method.class, owner, Form::Default)?);
    invoke(evaluator, METHOD, "<init>", &args).map(Ok)
}
