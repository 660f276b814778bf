//! The boxing methods. As calls they are easier to see through than their code is: the result
//! holds the argument, and one that nobody uses is not needed.

use ir::Op;
use model::{Classes, FieldId, Kind};

/// `Boolean` is not among them, since its two boxes are constants.
const BOXES: [&str; 7] = [
    "java/lang/Byte",
    "java/lang/Character",
    "java/lang/Double",
    "java/lang/Float",
    "java/lang/Integer",
    "java/lang/Long",
    "java/lang/Short",
];

/// If this is a call of such a method, the field of its result that holds the argument.
pub fn boxed_field(op: &Op, classes: &dyn Classes) -> Option<FieldId> {
    let &Op::Call(method) = op else { return None };
    let method = classes.method(method);
    let boxes = &*method.name == "valueOf"
        && matches!(*method.signature.parameters, [kind] if kind != Kind::Reference)
        && BOXES.contains(&&*classes.class(method.class).name);
    boxes.then(|| classes.find_field(method.class, "value"))?
}
