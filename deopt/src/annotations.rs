//! What a program says about compiling it at run time.

use ir::{Constant, Constants, Initialization};
use model::{ClassId, FieldId, MethodId};
use serde::{Deserialize, Serialize};

/// What becomes of a call of a method, in code that is compiled at run time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    /// A candidate where compilations start.
    Root,
    /// It may be inlined.
    Candidate,
    /// The original is called.
    Boundary,
    /// Like a boundary, but a frequent path must not call it.
    Blocked,
    /// To the analysis it calls a root. In the executable it calls that root's compiled code, so it is never inlined
    /// before the analysis.
    Gateway,
    Directive(Directive),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Directive {
    InCompiledCode,
    Deoptimize,
    DeoptimizeAndInvalidate,
    /// Asks the compiler whether to inline the call target that is its argument.
    InlinesTarget,
}

/// What becomes of a method's loops.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Explosion {
    Unroll,
    /// Iterations of the outermost loops that start with equal constants become one.
    Merge,
}

pub trait Annotations: Sync {
    /// Whether [`Annotations::role`] is `Root` or `Gateway`. It is asked of every method, so it is quick.
    fn is_entrance(&self, method: MethodId) -> bool;
    fn role(&self, method: MethodId) -> Role;
    fn explosion(&self, method: MethodId) -> Option<Explosion>;
    /// If the field is constant to the run-time compiler by request: through how many levels of arrays.
    fn constant_dimensions(&self, field: FieldId) -> Option<u8>;
}

/// A program that compiles nothing at run time.
pub struct Unannotated;

impl Annotations for Unannotated {
    fn is_entrance(&self, _: MethodId) -> bool {
        false
    }

    fn role(&self, _: MethodId) -> Role {
        Role::Boundary
    }

    fn explosion(&self, _: MethodId) -> Option<Explosion> {
        None
    }

    fn constant_dimensions(&self, _: FieldId) -> Option<u8> {
        None
    }
}

/// Leaves annotated fields to the run-time compiler, which must see the load to know that an array is constant.
pub struct Unfolded<'a> {
    pub constants: &'a dyn Constants,
    pub annotations: &'a dyn Annotations,
}

impl Unfolded<'_> {
    fn may_fold(&self, field: FieldId) -> bool {
        self.annotations.constant_dimensions(field).is_none()
    }
}

impl Constants for Unfolded<'_> {
    fn class_of(&self, object: Constant) -> ClassId {
        self.constants.class_of(object)
    }

    fn initialization(&self, class: ClassId) -> Initialization {
        self.constants.initialization(class)
    }

    fn static_value(&self, field: FieldId) -> Option<Constant> {
        self.constants.static_value(field).filter(|_| self.may_fold(field))
    }

    fn field_value(&self, object: Constant, field: FieldId) -> Option<Constant> {
        self.constants.field_value(object, field).filter(|_| self.may_fold(field))
    }

    fn element_value(&self, array: Constant, index: i32) -> Option<Constant> {
        self.constants.element_value(array, index)
    }

    fn length(&self, array: Constant) -> Option<i32> {
        self.constants.length(array)
    }
}
