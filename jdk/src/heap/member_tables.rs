//! The builder's side of `java.lang.reflect.MemberTable`: one class's members of one sort, packed into bytes that the
//! executable decodes when it first lists them, and the means to use those that inference allows.

use super::annotations::{self, Form};
use super::inference::{Open, Permission, Sort};
use super::members::{self, Missing, Types, members_of, name_and_flags};
use super::{BootedHeap, Evaluator, generic_signature, is_for_image, storage};
use crate::code::Invocation;
use crate::names::{CLASS, OBJECT};
use classpath::Owner;
use ir::Constant;
use model::{ClassId, Classes, OrderedSet};
use snapshot::Outcome;

pub(super) const TABLE: &str = "java/lang/reflect/MemberTable";

/// The bits of a member's first number, which say what follows. The first four are these attributes, in this order.
const ATTRIBUTES: [Form; 4] = [Form::Annotations, Form::Parameters, Form::Default, Form::Types];
const HAS_SIGNATURE: usize = 1 << 4;
const HAS_PARAMETERS: usize = 1 << 5;
const IS_TRUSTED: usize = 1 << 6;
const LACKS_CLASS: usize = 1 << 7;

/// The numbers that a signature is made of. The last is added to a unit of text.
const SIGNATURE_END: usize = 0;
const SIGNATURE_CLASS: usize = 1;
const SIGNATURE_TEXT: usize = 2;

impl Sort {
    /// The field of `Class` that holds the table.
    pub(super) fn field(self) -> &'static str {
        match self {
            Sort::Field => "fields",
            Sort::Method => "methods",
            Sort::Constructor => "constructors",
        }
    }
}

pub(super) fn new_table(evaluator: &mut Evaluator, class: ClassId, sort: Sort) -> Outcome<Constant> {
    let world = evaluator.machine;
    let table = evaluator.new_instance(world.class(TABLE))?;
    evaluator.set(table, world.field(TABLE, "clazz"), Constant::Class(class))?;
    evaluator.set(table, world.field(TABLE, "sort"), Constant::Int(sort as i32))?;
    Ok(table)
}

impl BootedHeap<'_> {
    /// A computed field never changes, so a class whose members have been opened further gets new tables.
    pub(super) fn renew_tables(&mut self, class: ClassId) {
        let Some(mirror) = self.heap().object(Constant::Class(class)) else { return };
        for sort in Sort::ALL {
            let field = self.world.field(CLASS, sort.field());
            if self.evaluator.is_computed(mirror, field) {
                self.evaluator.evaluate(|evaluator| {
                    let table = new_table(evaluator, class, sort)?;
                    evaluator.set(Constant::Class(class), field, table)
                });
            }
        }
    }
}

pub(super) fn compute(evaluator: &mut Evaluator, table: Constant, field: &str) -> Outcome<Option<Constant>> {
    let world = evaluator.machine;
    let mut get = |name| evaluator.get(table, world.field(TABLE, name));
    let (Constant::Class(class), Constant::Int(sort)) = (get("clazz")?, get("sort")?) else {
        return Ok(None);
    };
    let sort = Sort::ALL[sort as usize];
    if !is_for_image(evaluator) {
        return members::list(evaluator, class, sort).map(Some);
    }
    if !world.knowledge().inference.permits(class, Permission::List(sort)) {
        return Ok(None);
    }
    let usable = || {
        let knowledge = world.knowledge();
        Vec::from_iter(
            members_of(world.classes, class, sort).filter(|&(_, it)| knowledge.inference.is_usable(it)),
        )
    };
    match (field, sort) {
        ("data" | "types", _) => {
            let known = world.knowledge().packed_members.get(&(class, sort)).copied();
            let [data, types] = known.map_or_else(|| pack(evaluator, class, sort), Ok)?;
            world.knowledge().packed_members.insert((class, sort), [data, types]);
            Ok(Some(if field == "data" { data } else { types }))
        }
        ("methodInvokers", Sort::Method) | ("constructorInvokers", Sort::Constructor) => {
            invokers(evaluator, &usable(), Invocation::Call)
        }
        ("exactInvokers", Sort::Method | Sort::Constructor) => {
            let is_open = world.knowledge().inference.is_open(Open::ExactCalls);
            if is_open { invokers(evaluator, &usable(), Invocation::CallExactly) } else { Ok(None) }
        }
        ("offsets" | "cells", Sort::Field) => {
            let (component, zero) = match field {
                "offsets" => (world.classes.find_type("I").expect("a core type"), Constant::Int(0)),
                _ => (world.class(OBJECT), Constant::Null),
            };
            let mut values = Vec::new();
            for (slot, member) in usable() {
                let Owner::Field(id) = member else { continue };
                let value = if field == "offsets" {
                    members::offset(evaluator, id)
                } else {
                    members::cell(evaluator, id)
                };
                if value != zero {
                    values.resize(slot, zero);
                    values.push(value);
                }
            }
            if values.is_empty() {
                Ok(Some(Constant::Null))
            } else {
                evaluator.array_of(component, &values).map(Some)
            }
        }
        _ => Ok(Some(Constant::Null)),
    }
}

/// An array by slots; or `None` while some of them wait for their batch.
fn invokers(
    evaluator: &mut Evaluator,
    members: &[(usize, Owner)],
    invocation: fn(model::MethodId) -> Invocation,
) -> Outcome<Option<Constant>> {
    let mut by_slot = Vec::new();
    for &(slot, member) in members {
        let Owner::Method(method) = member else { continue };
        by_slot.resize(slot, Some(Constant::Null));
        by_slot.push(evaluator.machine.knowledge().batches.invoker(invocation(method)));
    }
    match by_slot.into_iter().collect::<Option<Vec<_>>>() {
        Some(invokers) if invokers.is_empty() => Ok(Some(Constant::Null)),
        Some(invokers) => {
            evaluator.array_of(evaluator.machine.class("jkiln/vm/Invoker"), &invokers).map(Some)
        }
        None => Ok(None),
    }
}

#[derive(Default)]
struct Packer {
    bytes: Vec<u8>,
    types: OrderedSet<ClassId>,
}

impl Packer {
    /// Seven bits to a byte, the lowest first.
    fn number(&mut self, mut number: usize) {
        while number >= 0x80 {
            self.bytes.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.bytes.push(number as u8);
    }

    fn text(&mut self, text: &str) {
        self.number(text.encode_utf16().count());
        text.encode_utf16().for_each(|unit| self.number(unit.into()));
    }

    fn class(&mut self, class: ClassId) {
        let index = self.types.insert_full(class).0;
        self.number(index);
    }

    /// Most of a signature is the names of classes, which the executable has already.
    fn signature(&mut self, classes: &dyn Classes, mut rest: &str) {
        while let Some(first) = rest.chars().next() {
            let name = rest.strip_prefix('L').and_then(|name| name.split([';', '<']).next());
            match name.filter(|name| name.contains('/')).and_then(|name| classes.find_class(name)) {
                Some(class) => {
                    self.number(SIGNATURE_CLASS);
                    self.class(class);
                    rest = &rest[1 + classes.class(class).name.len()..];
                }
                None => {
                    for &mut unit in first.encode_utf16(&mut [0; 2]) {
                        self.number(SIGNATURE_TEXT + usize::from(unit));
                    }
                    rest = &rest[first.len_utf8()..];
                }
            }
        }
        self.number(SIGNATURE_END);
    }

    fn classes(&mut self, classes: &[ClassId]) {
        self.number(classes.len());
        classes.iter().for_each(|&class| self.class(class));
    }
}

/// The bytes, and the classes that they refer to. `MemberDecoder` reads them.
fn pack(evaluator: &mut Evaluator, class: ClassId, sort: Sort) -> Outcome<[Constant; 2]> {
    let (world, classes) = (evaluator.machine, evaluator.classes);
    let mut packer = Packer::default();
    packer.number(members_of(classes, class, sort).count());
    for (slot, member) in members_of(classes, class, sort) {
        let (name, flags) = name_and_flags(world.classes, member);
        let types = match Types::of(world, member) {
            Ok(types) => types,
            Err(Missing(missing)) => {
                [LACKS_CLASS, flags.bits().into()].into_iter().for_each(|number| packer.number(number));
                packer.text(&missing);
                continue;
            }
        };
        let (mut contents, mut attributes) = (0, Vec::new());
        for (bit, form) in ATTRIBUTES.into_iter().enumerate() {
            if let Some(bytes) = annotations::rewritten(evaluator, class, form.of(world, member), form)? {
                contents |= 1 << bit;
                attributes.push(bytes);
            }
        }
        let (signature, parameters) =
            (generic_signature(world, class, member), world.parameters(class, member));
        contents |=
            signature.map_or(0, |_| HAS_SIGNATURE) | parameters.as_ref().map_or(0, |_| HAS_PARAMETERS);
        contents |= if members::is_trusted_final(world, member) { IS_TRUSTED } else { 0 };
        [contents, flags.bits().into(), slot].into_iter().for_each(|number| packer.number(number));
        if sort != Sort::Constructor {
            packer.text(name);
            packer.class(types.result);
        }
        for bytes in attributes {
            packer.number(bytes.len());
            packer.bytes.extend(bytes);
        }
        signature.into_iter().for_each(|signature| packer.signature(classes, signature));
        if sort != Sort::Field {
            packer.classes(&types.parameters);
            packer.classes(&types.thrown);
        }
        if let Some(parameters) = parameters {
            packer.number(parameters.len());
            for (name, flags) in parameters {
                packer.text(name.unwrap_or_default());
                packer.number(flags.into());
            }
        }
    }
    let types = storage::classes(evaluator, &Vec::from_iter(packer.types))?;
    Ok([storage::bytes(evaluator, &packer.bytes)?.object, types])
}
