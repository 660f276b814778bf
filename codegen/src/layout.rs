use abi::hub::TypeTest;
use abi::memory::ImageAddress;
use ir::{Constant, Helper, NullMessage};
use model::{ClassId, Classes, FieldId, MethodId};

/// Where things lie in the executable.
pub trait Layout {
    fn classes(&self) -> &dyn Classes;

    /// Of a constant that is an object. Such objects never move and never die.
    fn object(&self, constant: Constant) -> ImageAddress;
    /// Of the field's value.
    fn static_field(&self, field: FieldId) -> ImageAddress;
    /// Instances may lack the fields that nothing [needs](crate::needs), and have the others elsewhere.
    fn field_offset(&self, field: FieldId) -> u32 {
        self.classes().field(field).offset
    }
    fn instance_size(&self, class: ClassId) -> u32 {
        abi::object::aligned(self.classes().class(class).fields_end.into()) as u32
    }
    fn hub(&self, class: ClassId) -> ImageAddress;
    /// For shortcuts that the code can do without.
    fn hub_if_any(&self, _class: ClassId) -> Option<ImageAddress> {
        None
    }
    /// The offset of [`ClassHub`](abi::known::KnownField::ClassHub) in a `Class` object.
    fn mirror_hub_offset(&self) -> u32;

    fn instance_test(&self, class: ClassId) -> InstanceTest;
    /// The entry of the dispatch tables that virtual calls of `method` use.
    fn dispatch_index(&self, method: MethodId) -> u32;
    /// `None` if the class is initialized when the program starts.
    fn initializer(&self, class: ClassId) -> Option<Initializer>;
    fn helper(&self, helper: Helper) -> MethodId;
    /// See [`ir::Program::null_message`].
    fn null_message(&self, _method: MethodId, _bci: u16) -> Option<NullMessage> {
        None
    }
}

/// The cheapest way to tell whether an object, not null, is an instance of a class.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InstanceTest {
    Always,
    Never,
    /// Only objects with this hub are.
    Exact(ImageAddress),
    Range(TypeTest),
}

#[derive(Clone, Copy, Debug)]
pub struct Initializer {
    /// Of the byte that is set once the class is initialized.
    pub flag: ImageAddress,
    pub method: MethodId,
}
