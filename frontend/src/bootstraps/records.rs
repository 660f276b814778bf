//! `ObjectMethods`: a record's `equals`, `hashCode` and `toString`, written out at the call site.

use super::concat::Concatenation;
use super::handle::Handle;
use super::{CallSite, Outcome};
use crate::adapt::wrapper;
use crate::emit::{self, OBJECT, STRING};
use crate::failure::Failure;
use classpath::{ClassPath, Entry, Owner};
use ir::{BinaryOp, Builder, Condition, Op, Value};
use model::{ClassId, Classes, Kind};

const OBJECTS: &str = "java/util/Objects";

struct Record<'a> {
    class: ClassId,
    descriptor: String,
    getters: Vec<Handle<'a>>,
}

pub fn link(call: &CallSite, builder: &mut Builder) -> Result<Value, Failure> {
    let bootstrap = &call.bootstrap;
    let class = bootstrap.class(0)?;
    let descriptor = emit::descriptor_of(bootstrap.site.classes, class);
    let getters = (2..bootstrap.constants.len()).map(|position| bootstrap.handle(position));
    let record = Record { class, descriptor, getters: getters.collect::<Result<_, _>>()? };
    let is_getter = |getter: &Handle| getter.parameters.len() == 1 && getter.result != "V";
    if call.parameters.first() != Some(&&*record.descriptor) || !record.getters.iter().all(is_getter) {
        return Err(bootstrap.rejects("these getters"));
    }
    match (bootstrap.name, &call.parameters[1..], call.result) {
        ("equals", [OBJECT], "Z") => record.equals(builder, call.arguments[0], call.arguments[1]),
        ("hashCode", [], "I") => record.hash_code(builder, call.arguments[0]),
        ("toString", [], STRING) => record.to_string(builder, call),
        _ => Err(bootstrap.rejects(&format!("the method {}{}", bootstrap.name, bootstrap.descriptor))),
    }
}

impl Record<'_> {
    fn get(&self, builder: &mut Builder, getter: &Handle, record: Value) -> Result<Value, Failure> {
        getter.invoke(builder, &[(record, &self.descriptor)])
    }

    fn equals(&self, builder: &mut Builder, this: Value, other: Value) -> Result<Value, Failure> {
        let outcome = Outcome::new(builder);
        let is_same = builder.compare(Condition::Eq, this, other);
        outcome.settle_if(builder, is_same, true, 1);
        let is_instance = builder.push(Op::InstanceOf(self.class), &[other]);
        outcome.settle_if(builder, is_instance, false, 0);
        // The JDK compares the last component first, which a component's `equals` can tell.
        for getter in self.getters.iter().rev() {
            let pair = [self.get(builder, getter, this)?, self.get(builder, getter, other)?];
            let is_equal = match emit::kind_of(&getter.result) {
                Some(Kind::Reference) => {
                    emit::call(builder, OBJECTS, "equals", &format!("({OBJECT}{OBJECT})Z"), &pair)
                }
                Some(kind @ (Kind::Float | Kind::Double)) => {
                    let order = emit::call(
                        builder,
                        wrapper(kind),
                        "compare",
                        &format!("({0}{0})I", kind.letter()),
                        &pair,
                    );
                    let zero = builder.constant(0);
                    builder.compare(Condition::Eq, order, zero)
                }
                _ => builder.compare(Condition::Eq, pair[0], pair[1]),
            };
            outcome.settle_if(builder, is_equal, false, 0);
        }
        Ok(outcome.finish(builder, 1))
    }

    fn hash_code(&self, builder: &mut Builder, this: Value) -> Result<Value, Failure> {
        let (mut hash, factor) = (builder.constant(0), builder.constant(31));
        for getter in &self.getters {
            let value = self.get(builder, getter, this)?;
            let component = match emit::kind_of(&getter.result) {
                Some(Kind::Reference) => {
                    emit::call(builder, OBJECTS, "hashCode", &format!("({OBJECT})I"), &[value])
                }
                Some(kind @ (Kind::Boolean | Kind::Long | Kind::Float | Kind::Double)) => {
                    emit::call(builder, wrapper(kind), "hashCode", &format!("({})I", kind.letter()), &[value])
                }
                _ => value,
            };
            let scaled = builder.binary(BinaryOp::Mul, hash, factor);
            hash = builder.binary(BinaryOp::Add, scaled, component);
        }
        Ok(hash)
    }

    fn to_string(&self, builder: &mut Builder, call: &CallSite) -> Result<Value, Failure> {
        let site = &call.bootstrap.site;
        let names = call.bootstrap.text(1)?;
        let mut parts = Concatenation::default();
        parts.add_text(simple_name(site.classes, self.class).encode_utf16().chain("[".encode_utf16()));
        let names = names.split(|&unit| unit == u16::from(b';'));
        for (index, (getter, name)) in self.getters.iter().zip(names).enumerate() {
            let separator = if index == 0 { "" } else { ", " };
            parts.add_text(separator.encode_utf16().chain(name.iter().copied()).chain("=".encode_utf16()));
            let value = self.get(builder, getter, call.arguments[0])?;
            parts.add(builder, value, &getter.result);
        }
        parts.add_text("]".encode_utf16());
        Ok(parts.finish(site, builder))
    }
}

/// As `Class.getSimpleName` gives it.
fn simple_name(classes: &ClassPath, class: ClassId) -> &str {
    let name = &*classes.class(class).name;
    let inner_name = || {
        let pool = classes.pool(class)?;
        let entries = classes.attribute(Owner::Class(class), "InnerClasses")?.get(2..)?;
        entries.chunks_exact(8).find_map(|entry| {
            let item = |at: usize| pool.get(u16::from_be_bytes([entry[at], entry[at + 1]])).ok();
            match (item(0)?, item(4)?) {
                (Entry::Class(inner), Entry::Utf8(simple)) if inner == name => Some(simple),
                _ => None,
            }
        })
    };
    inner_name().unwrap_or_else(|| name.rsplit('/').next().unwrap_or(name))
}
