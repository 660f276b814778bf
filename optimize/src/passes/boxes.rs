//! The boxing methods that have a cache. As calls they are easier to see through than their code is: the result
//! holds the argument, and one that nobody uses is not needed.

use ir::Op;
use model::{Classes, FieldId, Kind};

const BOXES: [&str; 5] =
    ["java/lang/Byte", "java/lang/Character", "java/lang/Integer", "java/lang/Long", "java/lang/Short"];

/// If this is a call of such a method, the field of its result that holds the argument.
pub(super) fn boxed_field(op: &Op, classes: &dyn Classes) -> Option<FieldId> {
    let &Op::Call(method) = op else { return None };
    let method = classes.method(method);
    let boxes = &*method.name == "valueOf"
        && matches!(*method.signature.parameters, [kind] if kind != Kind::Reference)
        && BOXES.contains(&&*classes.class(method.class).name);
    boxes.then(|| classes.find_field(method.class, "value"))?
}
