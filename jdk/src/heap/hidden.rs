//! Code that runs at build time may define hidden classes, which the executable then has like any other.

use super::Evaluator;
use crate::names::CLASS;
use ir::Constant;
use snapshot::Outcome;

// The flags of `MethodHandleNatives.Constants`.
const NESTMATE: i32 = 1;
const HIDDEN: i32 = 2;

/// `ClassLoader.defineClass0`. A class that others could find by its name must not appear before its time.
pub(super) fn define(evaluator: &mut Evaluator, args: &[Constant]) -> Outcome<Constant> {
    let &[
        _,
        Constant::Class(neighbour),
        _,
        Constant::Object(bytes),
        ..,
        initializes,
        Constant::Int(flags),
        data,
    ] = args
    else {
        return evaluator.refuse();
    };
    if flags & HIDDEN == 0 {
        return evaluator.refuse();
    }
    let world = evaluator.machine;
    let bytes =
        evaluator.heap.elements(bytes).into_iter().filter_map(|byte| Some(byte.integer()? as u8)).collect();
    world.knowledge().hidden_classes += 1;
    let number = world.knowledge().hidden_classes;
    let Ok(class) = world.classes.define_hidden(bytes, number, neighbour, flags & NESTMATE != 0) else {
        return evaluator.refuse();
    };
    evaluator.set(Constant::Class(class), world.field(CLASS, "classData"), data)?;
    if !initializes.is_zero() {
        evaluator.initialize(class)?;
    }
    Ok(Constant::Class(class))
}
