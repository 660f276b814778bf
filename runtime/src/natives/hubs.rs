//! Classes by name, and names by class.

use crate::api::{Handle, KnownField, Mutator, Result, Text, natives};
use crate::image::Class;
use crate::object::Object;

pub(super) fn mirror(m: &Mutator, class: Class) -> Option<Handle> {
    // SAFETY: the field holds the address of an image object.
    unsafe { Object::nullable(class.hub().mirror.0.into()) }.map(|mirror| m.handle(mirror))
}

pub(super) fn mirrored(m: &Mutator, mirror: Handle) -> Option<Class> {
    let address = m.field::<i32>(mirror, KnownField::ClassHub) as u32;
    // SAFETY: the image writer fills this field with a hub's address.
    (address != 0).then(|| unsafe { Class::at(address) })
}

natives!(
    mod jkiln_vm_Hubs {
        fn name(m: &mut Mutator, class: Handle) -> Result<Option<Handle<Text>>> {
            mirrored(m, class).map(|class| m.new_string(class.name())).transpose()
        }

        fn find(m: &mut Mutator, name: Handle<Text>) -> Option<Handle> {
            mirror(m, Class::find(&m.string(name))?)
        }
    }
);
