//! What the analysis needs from the program and its build-time heap.

use ir::{Constant, Constants, Program};
use model::{ClassId, FieldId, MethodId, ObjectId};

/// The methods that take `&mut self` are called between parallel phases, in a reproducible order.
pub trait Host: Sync {
    fn program(&self) -> &dyn Program;
    fn constants(&self) -> &dyn Constants;

    fn annotations(&self) -> &dyn deopt::Annotations {
        &deopt::Unannotated
    }

    /// Afterwards the class's [`Initialization`](ir::Initialization) is not `Undecided`.
    fn decide(&mut self, class: ClassId);

    /// The heap object of a `String`, `Class` or `Object` constant.
    fn materialize(&mut self, object: Constant) -> ObjectId;
    /// The class that `object` stands for, if it is a `Class` object.
    fn mirrored(&self, object: ObjectId) -> Option<ClassId>;
    fn read_field(&mut self, object: ObjectId, field: FieldId) -> Constant;
    /// The field's value at start-up. It is asked for every static field that live code reads or writes.
    fn read_static(&mut self, field: FieldId) -> Constant;
    /// Of an array of references.
    fn elements(&mut self, array: ObjectId) -> Vec<Constant>;

    /// Calls of such a method are not inlined before the analysis, so that [`Host::observe`] sees them.
    fn watches(&self, method: MethodId) -> bool;
    /// A live call has been linked to a watched method. `caller` is the method of its innermost frame. The same
    /// call is reported again whenever an argument stops being one constant.
    fn observe(&mut self, caller: MethodId, callee: MethodId, arguments: &[Option<Constant>]);
    /// The class has joined [`Results::classes`](crate::Results::classes).
    fn class_reached(&mut self, class: ClassId);
    /// The class is instantiated, or one of its methods has become reachable. This may be repeated.
    fn class_used(&mut self, _class: ClassId) {}
    /// One of the class's methods is part of a reachable one. This may be repeated.
    fn class_inlined(&mut self, _class: ClassId) {}

    /// The method's graph will be asked for soon. The host may parse it meanwhile, on another thread.
    fn expect(&self, _method: MethodId) {}

    /// What has changed since the last call. The analysis ends only once this is empty.
    fn take_changes(&mut self) -> Changes;
    /// How many methods are reachable so far.
    fn progress(&self, _methods: usize) {}
}

#[derive(Clone, Debug, Default)]
pub struct Changes {
    /// Objects that were written to. Those that have been scanned are scanned again.
    pub objects: Vec<ObjectId>,
    /// Fields of scanned objects that may have a value by now.
    pub fields: Vec<(ObjectId, FieldId)>,
    /// Static fields that were written to, likewise.
    pub statics: Vec<FieldId>,
    /// Fields whose offset `Unsafe` has handed out. A raw access of an instance of their class may reach them.
    pub open_fields: Vec<FieldId>,
    /// Classes that the program may look up by name.
    pub classes: Vec<ClassId>,
}

impl Changes {
    pub fn is_empty(&self) -> bool {
        self.objects.is_empty()
            && self.fields.is_empty()
            && self.statics.is_empty()
            && self.open_fields.is_empty()
            && self.classes.is_empty()
    }
}

/// What the runtime uses without any Java code saying so.
#[derive(Clone, Debug, Default)]
pub struct Roots {
    /// Called with any arguments.
    pub methods: Vec<MethodId>,
    /// An array of references among these holds any instance of its component type.
    pub instantiated: Vec<ClassId>,
    /// These count as read, and as holding any value of their type.
    pub open_fields: Vec<FieldId>,
    /// These count as read, and may become null at any time.
    pub cleared_fields: Vec<FieldId>,
}
