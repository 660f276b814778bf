//! The first cause of everything that the analysis includes, and the chains that those causes form.

use crate::flows::Position;
use crate::lattice::ImageObject;
use crate::variant::{Variant, VariantId};
use cranelift_entity::PrimaryMap;
use ir::Helper;
use model::{ClassId, Classes, FieldId, MethodId, OrderedMap};

/// Why a method is reachable. `M` names the method whose code is the cause.
#[derive(Clone, Copy, Debug)]
pub enum Cause<M = MethodId> {
    Root,
    Call { caller: M, position: Position },
    Dispatch { caller: M, position: Position, receiver: ClassId, is_saturated: bool },
    Helper { user: M, helper: Helper },
    Initializer { user: M, class: ClassId },
}

pub type CallCause = Cause<VariantId>;

impl<M> Cause<M> {
    /// The method whose code is the cause.
    pub fn source(self) -> Option<M> {
        match self {
            Cause::Root => None,
            Cause::Call { caller, .. } | Cause::Dispatch { caller, .. } => Some(caller),
            Cause::Helper { user, .. } | Cause::Initializer { user, .. } => Some(user),
        }
    }

    pub(crate) fn map<N>(self, name: impl Fn(M) -> N) -> Cause<N> {
        match self {
            Cause::Root => Cause::Root,
            Cause::Call { caller, position } => Cause::Call { caller: name(caller), position },
            Cause::Dispatch { caller, position, receiver, is_saturated } => {
                Cause::Dispatch { caller: name(caller), position, receiver, is_saturated }
            }
            Cause::Helper { user, helper } => Cause::Helper { user: name(user), helper },
            Cause::Initializer { user, class } => Cause::Initializer { user: name(user), class },
        }
    }
}

/// Why a class is instantiated.
#[derive(Clone, Copy)]
pub enum InstanceCause {
    Root,
    Allocation(VariantId),
    Image(ImageObject),
}

/// Why an object is in the image.
#[derive(Clone, Copy)]
pub enum ObjectCause {
    Code(VariantId),
    Static(FieldId),
    Field(ImageObject, FieldId),
    Element(ImageObject),
    Mirror(ClassId),
}

/// Why a field counts as read.
#[derive(Clone, Copy)]
pub enum ReadCause {
    Code(VariantId),
    Open,
}

/// Each cause names only what was included before, so every chain ends.
#[derive(Default)]
pub struct Causes {
    pub variants: OrderedMap<Variant, CallCause>,
    pub instances: OrderedMap<ClassId, InstanceCause>,
    pub objects: PrimaryMap<ImageObject, (ClassId, ObjectCause)>,
    pub reads: OrderedMap<FieldId, ReadCause>,
}

/// Puts chains of causes into words, one line for each link.
pub struct Explainer<'a> {
    causes: &'a Causes,
    classes: &'a dyn Classes,
    pub lines: Vec<String>,
}

impl<'a> Explainer<'a> {
    pub fn new(causes: &'a Causes, classes: &'a dyn Classes) -> Explainer<'a> {
        Explainer { causes, classes, lines: Vec::new() }
    }

    /// Follows the callers back to a root. Where each receiver comes from is told in indented lines.
    pub fn method(&mut self, variant: VariantId) {
        let mut next = Some(variant);
        while let Some(variant) = next {
            let cause = *variant.entry(&self.causes.variants).1;
            let (reason, caller) = self.call_reason(cause);
            self.lines.push(format!("{} {reason}", self.name(variant)));
            if let CallCause::Dispatch { receiver, .. } = cause {
                self.origin(receiver, "    ");
            }
            next = caller;
        }
    }

    pub fn instance(&mut self, class: ClassId) {
        if let Some(variant) = self.origin(class, "") {
            self.method(variant);
        }
    }

    pub fn read(&mut self, field: FieldId) {
        if let Some(&cause) = self.causes.reads.get(&field) {
            self.lines.push(self.field(field));
            if let ReadCause::Code(reader) = cause {
                self.method(reader);
            }
        }
    }

    fn call_reason(&self, cause: CallCause) -> (String, Option<VariantId>) {
        match cause {
            CallCause::Root => ("is a root".to_owned(), None),
            CallCause::Call { caller, position } => {
                (format!("is called at {}", self.position(position)), Some(caller))
            }
            CallCause::Dispatch { caller, position, receiver, is_saturated } => {
                let call = if is_saturated { "saturated call" } else { "call" };
                let (receiver, position) = (self.class(receiver), self.position(position));
                (format!("is selected for {receiver} by a {call} at {position}"), Some(caller))
            }
            CallCause::Helper { user, helper } => (format!("is the helper for {helper:?}"), Some(user)),
            CallCause::Initializer { user, class } => {
                (format!("initializes {} at run time", self.class(class)), Some(user))
            }
        }
    }

    /// Tells where the first instance of a class comes from, and returns the method at which that ends.
    fn origin(&mut self, class: ClassId, indent: &str) -> Option<VariantId> {
        let (reason, end) = match *self.causes.instances.get(&class)? {
            InstanceCause::Root => ("is instantiated by the runtime".to_owned(), None),
            InstanceCause::Allocation(user) => (format!("is allocated in {}", self.name(user)), Some(user)),
            InstanceCause::Image(object) => return self.heap_path(object, indent),
        };
        self.lines.push(format!("{indent}{} {reason}", self.class(class)));
        end
    }

    fn heap_path(&mut self, mut object: ImageObject, indent: &str) -> Option<VariantId> {
        loop {
            let (class, cause) = self.causes.objects[object];
            let reason = match cause {
                ObjectCause::Code(user) => format!("is a constant in {}", self.name(user)),
                ObjectCause::Static(field) | ObjectCause::Field(_, field) => {
                    format!("is held by a field: {}", self.field(field))
                }
                ObjectCause::Element(_) => "is an element of an array".to_owned(),
                ObjectCause::Mirror(class) => format!("stands for {}", self.class(class)),
            };
            self.lines.push(format!("{indent}an image object of class {} {reason}", self.class(class)));
            match cause {
                ObjectCause::Field(holder, _) | ObjectCause::Element(holder) => object = holder,
                ObjectCause::Code(user) => return Some(user),
                ObjectCause::Mirror(_) => return None,
                ObjectCause::Static(field) => match self.causes.reads[&field] {
                    ReadCause::Code(reader) => return Some(reader),
                    ReadCause::Open => return None,
                },
            }
        }
    }

    fn field(&self, field: FieldId) -> String {
        let name = self.classes.describe_field(field);
        match self.causes.reads[&field] {
            ReadCause::Code(reader) => format!("{name} is read in {}", self.name(reader)),
            ReadCause::Open => format!("{name} is open to the runtime or to Unsafe"),
        }
    }

    fn position(&self, Position { method, line, .. }: Position) -> String {
        let method = self.classes.method(method);
        let place = format!("{}.{}", self.class(method.class), method.name);
        if line == 0 { place } else { format!("{place}:{line}") }
    }

    fn name(&self, variant: VariantId) -> String {
        self.classes.describe_method(variant.entry(&self.causes.variants).0.method)
    }

    fn class(&self, class: ClassId) -> String {
        self.classes.class(class).java_name()
    }
}
