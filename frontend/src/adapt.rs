//! Conversions between types, as lambdas and `MethodHandle.asType` apply them.

use crate::emit::{self, OBJECT, kind_of};
use ir::{Builder, Check, Constant, Type, Value};
use model::Kind;

/// In the order of [`Kind::PRIMITIVES`].
pub const WRAPPERS: [&str; 8] = [
    "java/lang/Boolean",
    "java/lang/Byte",
    "java/lang/Character",
    "java/lang/Short",
    "java/lang/Integer",
    "java/lang/Long",
    "java/lang/Float",
    "java/lang/Double",
];

/// Casts, boxes, unboxes or widens `value` between two field descriptors. From `V` comes zero or null, and to
/// `V` nothing is done.
pub fn adapt(builder: &mut Builder, value: Value, from: &str, to: &str) -> Value {
    match (kind_of(from), kind_of(to)) {
        (_, None) => value,
        (None, Some(kind)) => builder.constant(Constant::zero(kind.into())),
        (Some(Kind::Reference), Some(Kind::Reference)) => cast(builder, value, from, to),
        (Some(Kind::Reference), Some(kind)) => unbox(builder, value, from, kind),
        (Some(kind), Some(Kind::Reference)) => {
            let boxed_kind = wrapped_by(to).unwrap_or(kind);
            let value = widen(builder, value, kind, boxed_kind);
            let wrapper = wrapper(boxed_kind);
            let descriptor = format!("({})L{wrapper};", boxed_kind.letter());
            let boxed = emit::call(builder, wrapper, "valueOf", &descriptor, &[value]);
            cast(builder, boxed, emit::result_of(&descriptor), to)
        }
        (Some(from), Some(to)) => widen(builder, value, from, to),
    }
}

/// The name of the class that boxes a primitive kind.
pub fn wrapper(kind: Kind) -> &'static str {
    WRAPPERS[kind as usize]
}

fn wrapped_by(descriptor: &str) -> Option<Kind> {
    let name = descriptor.strip_prefix('L')?.strip_suffix(';')?;
    Kind::PRIMITIVES.into_iter().find(|&kind| wrapper(kind) == name)
}

fn widen(builder: &mut Builder, value: Value, from: Kind, to: Kind) -> Value {
    if Type::from(from) == Type::from(to) { value } else { builder.convert(value, to) }
}

fn cast(builder: &mut Builder, value: Value, from: &str, to: &str) -> Value {
    if from == to || to == OBJECT {
        return value;
    }
    let classes = builder.classes;
    match classes.find_type(to) {
        Some(target) if classes.find_type(from).is_some_and(|from| classes.is_subtype(from, target)) => {}
        Some(target) => builder.check(Check::Cast(target), &[value]),
        None => {
            let null = builder.constant(Constant::Null);
            let is_null = builder.compare(ir::Condition::Eq, value, null);
            let name = to.strip_prefix('L').map_or(to, |name| name.trim_end_matches(';'));
            emit::unless(builder, is_null, |it| {
                emit::throw_error(it, "java/lang/NoClassDefFoundError", name)
            });
        }
    }
    value
}

fn unbox(builder: &mut Builder, value: Value, from: &str, to: Kind) -> Value {
    let Some(kind) = wrapped_by(from) else {
        let name = format!("{}Value", to.name());
        return emit::call(
            builder,
            "jkiln/vm/Unboxing",
            &name,
            &format!("({OBJECT}){}", to.letter()),
            &[value],
        );
    };
    builder.check(Check::NotNull, &[value]);
    let name = format!("{}Value", kind.name());
    let unboxed = emit::call(builder, wrapper(kind), &name, &format!("(){}", kind.letter()), &[value]);
    widen(builder, unboxed, kind, to)
}
