//! The application's classes that the JDK makes when its configuration names them.

use crate::heap::BootedHeap;
use classpath::Subtypes;
use model::{Classes, Flags};

impl BootedHeap<'_> {
    pub(super) fn name_plug_ins(&mut self, supertypes: &[&str]) {
        let classes = self.world.classes;
        let subtypes = self.needs.subtypes.take().unwrap_or_else(|| Subtypes::of(classes));
        for id in subtypes.below(supertypes).into_iter().filter_map(|name| classes.find_class(name)) {
            let class = classes.class(id);
            let is_public = |constructor| classes.method(constructor).flags.contains(Flags::PUBLIC);
            if class.flags & (Flags::PUBLIC | Flags::ABSTRACT) == Flags::PUBLIC
                && classes.find_method(id, "<init>", "()V").is_some_and(is_public)
            {
                self.name_provider(&class.java_name());
            }
        }
        self.needs.subtypes = Some(subtypes);
    }
}
