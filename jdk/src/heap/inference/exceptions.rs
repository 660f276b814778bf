//! The members that the JDK itself looks up in the class of whatever exception it is given.

use super::open::Step;
use super::{Open, Sort};
use crate::heap::BootedHeap;
use classpath::Owner;
use model::{ClassId, Classes, Flags};

const THROWABLE: &str = "java/lang/Throwable";

impl BootedHeap<'_> {
    pub(super) fn include_members_of_exceptions(&mut self) {
        let world = self.world;
        for class in self.new_exceptions(Open::Rethrowing, THROWABLE) {
            self.include_first_constructor(class, &["(Ljava/lang/Throwable;)V", "()V"]);
        }
        for class in self.new_exceptions(Open::Rewording, "java/io/IOException") {
            self.include_first_constructor(class, &["(Ljava/lang/String;)V"]);
        }
        for class in self.new_exceptions(Open::NestedExceptions, THROWABLE) {
            world.knowledge().inference.look_up(world, class, Sort::Method, Some("getException"));
        }
    }

    /// None, unless the operation is open.
    fn new_exceptions(&mut self, operation: Open, supertype: &str) -> Vec<ClassId> {
        let world = self.world;
        if !world.knowledge().inference.resume(operation) {
            return Vec::new();
        }
        let mut classes = self.newly_used(Step::For(operation));
        classes.retain(|&class| world.classes.is_subtype(class, world.class(supertype)));
        classes
    }

    /// Of those with these descriptors that are public.
    fn include_first_constructor(&self, class: ClassId, descriptors: &[&str]) {
        let (world, classes) = (self.world, self.world.classes);
        let inference = &mut world.knowledge().inference;
        inference.list(class, Sort::Constructor);
        let mut constructors = descriptors.iter().filter_map(|it| classes.find_method(class, "<init>", it));
        if let Some(chosen) = constructors.find(|&it| classes.method(it).flags.contains(Flags::PUBLIC)) {
            inference.allow_use(world, class, Owner::Method(chosen));
        }
    }
}
