//! Class initialization at run time (JVMS 5.5).

use crate::World;
use ir::{Builder, Constant, Edge, Exit, Graph, Op, Stamp, Type};
use model::{ClassId, Classes, Flags, OrderedSet};

const STEPS: &str = "jkiln/vm/ClassInitialization";

impl World<'_> {
    /// The superclass, and then the superinterfaces that have default methods.
    pub(crate) fn supertypes_to_initialize(&self, class: ClassId) -> Vec<ClassId> {
        let class = self.classes.class(class);
        let mut order = OrderedSet::default();
        if !class.is_interface() {
            order.extend(class.superclass);
            class
                .interfaces
                .iter()
                .for_each(|&interface| self.add_interfaces_with_code(interface, &mut order));
        }
        order.into_iter().collect()
    }

    fn add_interfaces_with_code(&self, interface: ClassId, order: &mut OrderedSet<ClassId>) {
        let declared = self.classes.class(interface);
        declared.interfaces.iter().for_each(|&parent| self.add_interfaces_with_code(parent, order));
        let is_default =
            |&method: &_| !self.classes.method(method).flags.intersects(Flags::ABSTRACT | Flags::STATIC);
        if declared.methods.iter().any(is_default) {
            order.insert(interface);
        }
    }

    pub(super) fn initializer(&self, mut builder: Builder, class: ClassId) -> Graph {
        let mirror = builder.constant(Constant::Class(class));
        let must_run = builder.call(self.method(STEPS, "begin"), &[mirror]);
        let [run, done] = builder.branch(must_run);

        let failed = builder.new_block();
        let exception = builder.add_param(failed, Type::Ref);
        builder.graph.nodes[exception].stamp =
            Stamp { non_null: true, ..Stamp::declared(Some(self.class("java/lang/Throwable"))) };
        builder.graph.blocks[failed].cold = true;
        builder.block = failed;
        let error = builder.call(self.method(STEPS, "fail"), &[mirror, exception]);
        builder.exit(Exit::Throw(error));

        builder.block = run;
        builder.handler = Some(Edge::new(failed, &[]));
        for supertype in self.supertypes_to_initialize(class) {
            builder.push(Op::Initialize(supertype), &[]);
        }
        if let Some(code) = self.classes.class_initializer(class) {
            builder.call(code, &[]);
        }
        builder.handler = None;
        builder.call(self.method(STEPS, "finish"), &[mirror]);
        builder.jump(done, &[]);
        builder.block = done;
        builder.finish(None)
    }
}
