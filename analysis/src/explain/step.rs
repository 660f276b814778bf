//! The links of a chain of causes, and their wording.

use crate::PositionView;
use crate::flows::Position;
use ir::Helper;
use model::{ClassId, Classes, FieldId, MethodId};

/// Each step follows from the one before it. A chain starts with one of the first five.
#[derive(Clone, Debug)]
pub enum Step {
    EntryPoint(MethodId),
    /// The runtime creates instances of the class.
    RuntimeClass(ClassId),
    /// The runtime accesses the field, or `Unsafe` has handed out its offset.
    OpenField(FieldId),
    /// The class's `Class` object, which every class in the image has.
    Mirror(ClassId),
    /// No live code names the class, but reflection may.
    LookedUp(ClassId),

    Call {
        callee: MethodId,
        at: Position,
        is_inlined: bool,
    },
    Dispatch {
        callee: MethodId,
        at: Position,
        receiver: ClassId,
        is_saturated: bool,
    },
    Helper {
        method: MethodId,
        helper: Helper,
        at: Position,
    },
    Initialize {
        class: ClassId,
        at: Position,
    },
    Allocate {
        class: ClassId,
        at: Position,
    },
    /// A cast, a type test or a class literal.
    Name {
        class: ClassId,
        at: Position,
    },
    Read {
        field: FieldId,
        at: Position,
    },
    Write {
        field: FieldId,
        at: Position,
    },
    /// The class declares the method or the static field that the chain has come to.
    Declares(ClassId),
    /// A supertype or the component of the class that the chain has come to.
    Related {
        class: ClassId,
        of: ClassId,
    },

    /// An object of the image heap, of this class, is a constant in the method.
    Constant {
        class: ClassId,
        user: MethodId,
    },
    /// Such an object is the field's value.
    Held {
        class: ClassId,
        field: FieldId,
    },
    /// Such an object is in the array that the chain has come to.
    Element(ClassId),
}

/// Where the instances of a class come from.
#[derive(Clone, Debug)]
pub struct Origin {
    /// Every live allocation, the nearest to an entry point first.
    pub allocations: Vec<Position>,
    /// If there is none: the way to its first object in the image heap, or to the runtime.
    pub otherwise: Vec<Step>,
}

impl Step {
    /// One word for the kind of cause, and the rest of the line.
    pub fn describe(&self, classes: &dyn Classes) -> (&'static str, String) {
        let name = |class| classes.class(class).java_name();
        let method = |method| classes.describe_method(method);
        let field = |field| classes.describe_field(field);
        let placed = |what: String, at| format!("{what} at {}", PositionView::new(classes, at));
        match *self {
            Step::EntryPoint(entry) => ("entry", method(entry)),
            Step::RuntimeClass(class) => ("runtime", format!("creates instances of {}", name(class))),
            Step::OpenField(open) => ("runtime", format!("or Unsafe accesses {}", field(open))),
            Step::Mirror(class) => ("object", format!("{}.class", name(class))),
            Step::LookedUp(class) => ("lookup", format!("reflection may ask for {}", name(class))),
            Step::Call { callee, at, is_inlined } => {
                (if is_inlined { "inline" } else { "call" }, placed(method(callee), at))
            }
            Step::Dispatch { callee, at, is_saturated, .. } => {
                let note = if is_saturated { ", a saturated call" } else { "" };
                ("dispatch", placed(method(callee), at) + note)
            }
            Step::Helper { method: helper, at, .. } => ("helper", placed(method(helper), at)),
            Step::Initialize { class, at } => ("initialize", placed(name(class), at)),
            Step::Allocate { class, at } => ("allocate", placed(name(class), at)),
            Step::Name { class, at } => ("name", placed(name(class), at)),
            Step::Read { field: read, at } => ("read", placed(field(read), at)),
            Step::Write { field: written, at } => ("write", placed(field(written), at)),
            Step::Declares(class) => ("member", format!("of {}", name(class))),
            Step::Related { class, of } => {
                let is_component = classes.class(of).component() == Some(class);
                (
                    if is_component { "component" } else { "supertype" },
                    format!("{} of {}", name(class), name(of)),
                )
            }
            Step::Constant { class, user } => {
                ("object", format!("{}, a constant in {}", name(class), method(user)))
            }
            Step::Held { class, field: holder } => {
                ("object", format!("{} in {}", name(class), field(holder)))
            }
            Step::Element(class) => ("object", format!("{} in an element", name(class))),
        }
    }
}
