//! Makes `Field`, `Method`, `Constructor` and `RecordComponent` objects. A member's slot is its index in its class.

use super::annotations::{self, Form};
use super::inference::{Open, Sort};
use super::mirrors::class_array;
use super::{Evaluator, generic_signature, invoke, is_for_image, string};
use crate::code::{Invocation, Recipe};
use classpath::Owner;
use ir::Constant;
use model::{ClassId, Classes, FieldId, Flags, Hints, MethodId};
use snapshot::Outcome;

const FIELD: &str = "java/lang/reflect/Field";
const METHOD: &str = "java/lang/reflect/Method";
const CONSTRUCTOR: &str = "java/lang/reflect/Constructor";
const COMPONENT: &str = "java/lang/reflect/RecordComponent";

/// The name of a class that a member needs and the class path lacks.
struct Missing(String);

type Made = Outcome<Result<Constant, Missing>>;

/// An array of the members; or, as the JVM would fail, the name of a missing class.
pub(super) fn list(evaluator: &mut Evaluator, id: ClassId, sort: Sort) -> Outcome<Constant> {
    let classes = evaluator.classes;
    let mut members = Vec::new();
    if sort == Sort::Field {
        let visible = (0..)
            .zip(&classes.class(id).fields)
            .filter(|(_, field)| !classes.field(**field).hints.contains(Hints::ADDED));
        for (slot, &field) in visible {
            members.push(new_field(evaluator, field, slot)?);
        }
    } else {
        for (slot, &method) in (0..).zip(&classes.class(id).methods) {
            if sort_of(classes, method) == Some(sort) {
                members.push(new_executable(evaluator, method, slot)?);
            }
        }
    }
    match members.into_iter().collect::<Result<Vec<_>, _>>() {
        Ok(members) => evaluator.array_of(evaluator.machine.class(class_name(sort)), &members),
        Err(Missing(name)) => Ok(string(evaluator, &name)),
    }
}

/// The computed fields of a member: its rarely used attributes, and its invoker or its offset and cell.
pub(super) fn compute(evaluator: &mut Evaluator, member: Constant, name: &str) -> Outcome<Option<Constant>> {
    let (world, classes) = (evaluator.machine, evaluator.classes);
    let holder = &*classes.class(evaluator.heap.class_of_constant(member)).name;
    let mut get = |name| evaluator.get(member, world.field(holder, name));
    let (Constant::Class(class), Constant::Int(slot), root) = (get("clazz")?, get("slot")?, get("root")?)
    else {
        return Ok(None);
    };
    let index = slot as usize;
    match (name, holder) {
        ("typeAnnotations", FIELD) => {
            return annotations::attribute(
                evaluator,
                class,
                Owner::Field(classes.class(class).fields[index]),
                Form::Types,
            )
            .map(Some);
        }
        ("typeAnnotations", _) => {
            return annotations::attribute(
                evaluator,
                class,
                Owner::Method(classes.class(class).methods[index]),
                Form::Types,
            )
            .map(Some);
        }
        ("parameterNames" | "parameterModifiers", _) => {
            return parameter_facts(evaluator, classes.class(class).methods[index], name).map(Some);
        }
        _ => {}
    }
    // Code that ran at build time asked for each copy, and has kept this one.
    let is_asked_for = !is_for_image(evaluator) || root != Constant::Null;
    let is_wanted = |member, sort, name| {
        let inference = &mut world.knowledge().inference;
        let is_wanted = is_asked_for || inference.uses(world, class, member, sort, name);
        if is_wanted && is_for_image(evaluator) {
            // Accessors are made from a copy's root.
            inference.look_up_declared(class, sort, Some(name));
            inference.allow_initialization(class);
        }
        is_wanted
    };
    if holder != FIELD {
        let method = classes.class(class).methods[index];
        let wanted = sort_of(classes, method)
            .is_some_and(|sort| is_wanted(Owner::Method(method), sort, &classes.method(method).name));
        if name == "exactInvoker" {
            let wanted =
                wanted && (!is_for_image(evaluator) || world.knowledge().inference.is_open(Open::ExactCalls));
            return wanted.then(|| invoker(evaluator, Invocation::CallExactly(method))).transpose();
        }
        return wanted.then(|| invoker(evaluator, Invocation::Call(method))).transpose();
    }
    let id = classes.class(class).fields[index];
    let field = classes.field(id);
    if !is_wanted(Owner::Field(id), Sort::Field, &field.name) {
        return Ok(None);
    }
    world.knowledge().opened.push(id);
    Ok(Some(match (name, field.is_static()) {
        ("offset", false) => Constant::Int(field.offset as i32),
        ("offset", true) => Constant::Int(abi::object::elements_offset(field.kind) as i32),
        (_, false) => Constant::Null,
        (_, true) => Constant::Object(evaluator.cell(id)),
    }))
}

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
            (
                "annotations",
                annotations::rewritten(evaluator, class, component.annotations, Form::Annotations)?,
            ),
            (
                "typeAnnotations",
                annotations::rewritten(evaluator, class, component.type_annotations, Form::Types)?,
            ),
        ] {
            evaluator.set(object, world.field(COMPONENT, name), value)?;
        }
        components.push(object);
    }
    evaluator.array_of(world.class(COMPONENT), &components)
}

/// The names or the modifiers in `MethodParameters`, or null.
fn parameter_facts(evaluator: &mut Evaluator, method: MethodId, field: &str) -> Outcome<Constant> {
    let (world, class) = (evaluator.machine, evaluator.classes.method(method).class);
    let Some([_, entries @ ..]) = world.classes.attribute(Owner::Method(method), "MethodParameters") else {
        return Ok(Constant::Null);
    };
    let entries = entries.as_chunks::<4>().0.iter();
    let (component, facts): (_, Vec<_>) = if field == "parameterNames" {
        let name = |entry: &[u8; 4]| world.pool_text(class, u16::from_be_bytes([entry[0], entry[1]]));
        (
            "Ljava/lang/String;",
            entries.map(|entry| name(entry).map_or(Constant::Null, |name| string(evaluator, name))).collect(),
        )
    } else {
        ("I", entries.map(|entry| Constant::Int(u16::from_be_bytes([entry[2], entry[3]]).into())).collect())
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
    let is_in_record = evaluator.machine.is_record(field.class);
    let is_in_hidden = evaluator.classes.class(field.class).hints.contains(Hints::HIDDEN);
    let is_trusted =
        field.flags.contains(Flags::FINAL) && (field.is_static() || is_in_record || is_in_hidden);
    let args = [
        Constant::Class(field.class),
        string(evaluator, &field.name),
        Constant::Class(ty),
        Constant::Int(field.flags.bits().into()),
        is_trusted.into(),
        slot.into(),
        generic_signature(evaluator, field.class, owner),
        annotations::attribute(evaluator, field.class, owner, Form::Annotations)?,
    ];
    invoke(evaluator, FIELD, "<init>", &args).map(Ok)
}

fn new_executable(evaluator: &mut Evaluator, id: MethodId, slot: i32) -> Made {
    let (world, classes) = (evaluator.machine, evaluator.classes);
    let (method, owner) = (classes.method(id), Owner::Method(id));
    let types = || {
        let (parameters, result) = model::split_descriptor(&method.descriptor).unwrap_or((Vec::new(), "V"));
        let parameters: Result<Vec<_>, _> =
            parameters.into_iter().map(|parameter| find_type(classes, parameter)).collect();
        let thrown = world.class_list(method.class, owner, "Exceptions").unwrap_or_default().into_iter();
        let thrown: Result<Vec<_>, _> =
            thrown.map(|name| classes.find_class(name).ok_or_else(|| Missing(name.into()))).collect();
        Ok((parameters?, find_type(classes, result)?, thrown?))
    };
    let (parameters, result, thrown) = match types() {
        Ok(types) => types,
        Err(missing) => return Ok(Err(missing)),
    };
    let mut args = vec![
        Constant::Class(method.class),
        class_array(evaluator, &parameters)?,
        class_array(evaluator, &thrown)?,
        Constant::Int(method.flags.bits().into()),
        slot.into(),
        generic_signature(evaluator, method.class, owner),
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
