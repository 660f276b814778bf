//! `Class.desiredAssertionStatus`, where the class is a constant.

use crate::World;
use ir::{Builder, Constant, Graph};
use model::{ClassId, Classes, MethodId};

impl World<'_> {
    /// The class whose initializer this is, if that asks on behalf of its `assert` statements.
    pub(crate) fn asserting_class(&self, caller: MethodId) -> Option<ClassId> {
        let method = self.classes.method(caller);
        let has_assertions = || self.classes.find_field(method.class, "$assertionsDisabled").is_some();
        (&*method.name == "<clinit>" && has_assertions()).then_some(method.class)
    }

    pub(super) fn assertion_status(
        &self,
        mut builder: Builder,
        class: ClassId,
        caller: MethodId,
    ) -> Option<Graph> {
        let status = match self.launch.settings.assertions.status(self.classes.class(class)) {
            Some(status) => builder.constant(status),
            None => {
                let asserting = builder.constant(Constant::Class(self.asserting_class(caller)?));
                builder.call(self.method("jkiln/vm/Assertions", "initialize"), &[asserting])
            }
        };
        Some(builder.finish(Some(status)))
    }
}
