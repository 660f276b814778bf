//! Answers the code generator's questions, as the image's layout did in the builder.

use super::Catalog;
use super::format::StoredTest;
use crate::Object;
use abi::hub::TypeTest;
use abi::memory::ImageAddress;
use codegen::{Initializer, InstanceTest, Layout};
use cranelift_entity::EntityRef;
use ir::{Constant, Helper, Program};
use model::{ClassId, Classes, FieldId, MethodId};

impl Catalog<'_> {
    /// A class that is only named by stamps has none.
    pub(crate) fn has_mirror(&self, class: ClassId) -> bool {
        self.stored.classes[class.index()].mirror != 0
    }
}

impl Layout for Catalog<'_> {
    fn classes(&self) -> &dyn Classes {
        self
    }

    fn object(&self, constant: Constant) -> ImageAddress {
        match constant {
            Constant::Class(class) => ImageAddress(self.stored.classes[class.index()].mirror),
            _ => match Object::of(constant, self) {
                Some(Object::Image(address)) => address,
                _ => unreachable!("other objects are loaded from the code's constants"),
            },
        }
    }

    fn static_field(&self, field: FieldId) -> ImageAddress {
        ImageAddress(self.field(field).offset)
    }

    fn hub(&self, class: ClassId) -> ImageAddress {
        ImageAddress(self.stored.classes[class.index()].hub)
    }

    fn mirror_hub_offset(&self) -> u32 {
        self.stored.mirror_hub_offset
    }

    fn instance_test(&self, class: ClassId) -> InstanceTest {
        match self.stored.classes[class.index()].test {
            StoredTest::Always => InstanceTest::Always,
            StoredTest::Never => InstanceTest::Never,
            StoredTest::Exact(hub) => InstanceTest::Exact(ImageAddress(hub)),
            StoredTest::Range([slot, start, count]) => InstanceTest::Range(TypeTest { slot, start, count }),
        }
    }

    fn dispatch_index(&self, method: MethodId) -> u32 {
        self.stored.methods[method.index()].dispatch_index.expect("an embedded graph calls it virtually")
    }

    fn initializer(&self, class: ClassId) -> Option<Initializer> {
        let (flag, method) = self.stored.classes[class.index()].initializer?;
        Some(Initializer { flag: ImageAddress(flag), method: MethodId::from_u32(method) })
    }

    fn helper(&self, helper: Helper) -> MethodId {
        Program::helper(self, helper)
    }
}
