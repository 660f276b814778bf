//! Answers the code generator's questions about the image.

use crate::Input;
use crate::fields::FieldLayout;
use crate::header::Known;
use crate::hierarchy::Hierarchy;
use crate::hubs::Hubs;
use crate::objects::Objects;
use abi::known::KnownField;
use abi::memory::ImageAddress;
use abi::object::elements_offset;
use codegen::{Initializer, InstanceTest, Layout};
use ir::{Constant, Helper, Initialization};
use model::{ClassId, Classes, FieldId, MethodId};

pub struct ImageLayout<'a> {
    pub input: &'a Input<'a>,
    pub hierarchy: &'a Hierarchy<'a>,
    pub known: &'a Known,
    pub fields: &'a FieldLayout,
    pub objects: &'a Objects,
    pub hubs: &'a Hubs,
}

impl ImageLayout<'_> {
    pub fn known_offset(&self, field: KnownField) -> u32 {
        self.fields.offset(self.known.field(field))
    }
}

impl Layout for ImageLayout<'_> {
    fn classes(&self) -> &dyn Classes {
        self.input.program.classes()
    }

    fn object(&self, constant: Constant) -> ImageAddress {
        self.objects.address(self.input.heap.object(constant))
    }

    fn static_field(&self, field: FieldId) -> ImageAddress {
        let cell = self.objects.address(self.input.heap.cell(field));
        ImageAddress(cell.0 + elements_offset(self.classes().field(field).kind))
    }

    fn field_offset(&self, field: FieldId) -> u32 {
        self.fields.offset(field)
    }

    fn instance_size(&self, class: ClassId) -> u32 {
        self.fields.instance_size(class)
    }

    fn hub(&self, class: ClassId) -> ImageAddress {
        self.hubs.address(class)
    }

    fn hub_if_any(&self, class: ClassId) -> Option<ImageAddress> {
        self.hubs.find(class)
    }

    fn mirror_hub_offset(&self) -> u32 {
        self.known_offset(KnownField::ClassHub)
    }

    fn instance_test(&self, class: ClassId) -> InstanceTest {
        match *self.hierarchy.instances(class) {
            [] => InstanceTest::Never,
            _ if self.hierarchy.covers_all_instances(class) => InstanceTest::Always,
            [only] => InstanceTest::Exact(self.hubs.address(only)),
            _ => InstanceTest::Range(self.hubs.test(class)),
        }
    }

    fn dispatch_index(&self, method: MethodId) -> u32 {
        self.hubs.dispatch.index(method)
    }

    fn initializer(&self, class: ClassId) -> Option<Initializer> {
        let Initialization::AtRunTime(method) = self.input.constants.initialization(class) else {
            return None;
        };
        let mirror = self.object(Constant::Class(class));
        Some(Initializer {
            flag: ImageAddress(mirror.0 + self.known_offset(KnownField::ClassInitialized)),
            method,
        })
    }

    fn helper(&self, helper: Helper) -> MethodId {
        self.input.program.helper(helper)
    }

    fn null_message(&self, method: MethodId, bci: u16) -> Option<ir::NullMessage> {
        self.input.program.null_message(method, bci)
    }
}
