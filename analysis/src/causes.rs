//! The first cause of everything that the analysis includes.

use crate::flows::Position;
use crate::lattice::ImageObject;
use crate::variant::{Variant, VariantId};
use cranelift_entity::PrimaryMap;
use ir::Helper;
use model::{ClassId, FieldId, MethodId, OrderedMap};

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
    /// The `Class` objects that the heap or the code held before their classes were reached.
    pub held_mirrors: OrderedMap<ClassId, ImageObject>,
    pub reads: OrderedMap<FieldId, ReadCause>,
}
