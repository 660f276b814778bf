//! Replaces a virtual call that has few targets by type tests and direct calls.

use crate::context::World;
use ir::{Builder, Exit, Graph, Op};
use model::{ClassId, MethodId, OrderedMap};

const MAX_RECEIVERS: usize = 16;

/// The methods that a virtual call may run, each with its receivers.
pub(super) struct Targets(OrderedMap<MethodId, Vec<ClassId>>);

impl Targets {
    /// `None` if the receivers are too many.
    pub fn of(world: World, method: MethodId, listed: Option<&[ClassId]>) -> Option<Targets> {
        let receivers = listed.or_else(|| world.instances_of(world.classes.method(method).class))?;
        let mut targets = OrderedMap::<_, Vec<_>>::default();
        for &receiver in (receivers.len() <= MAX_RECEIVERS).then_some(receivers)? {
            targets.entry(world.program.dispatch(receiver, method)?).or_default().push(receiver);
        }
        Some(Targets(targets))
    }

    pub fn methods(&self) -> impl ExactSizeIterator<Item = MethodId> + '_ {
        self.0.keys().copied()
    }

    /// A frameless graph to inline in place of the call. `None` if no single tests tell the targets apart.
    pub fn dispatcher(mut self, world: World, method: MethodId) -> Option<Graph> {
        let mut builder = Builder::new(world.classes, method);
        let args = builder.parameters();
        let call = |builder: &mut Builder, target| {
            let result = builder.call(target, &args);
            builder.exit(Exit::Return(builder.graph.nodes[result].ty.map(|_| result)));
        };
        while self.0.len() > 1 {
            let (target, class) =
                self.methods().find_map(|target| Some((target, self.test_for(world, target)?)))?;
            self.0.shift_remove(&target);
            let is_instance = builder.push(Op::InstanceOf(class), &args[..1]);
            let [passed, failed] = builder.branch(is_instance);
            builder.block = passed;
            call(&mut builder, target);
            builder.block = failed;
        }
        call(&mut builder, self.methods().next()?);
        Some(builder.graph)
    }

    /// A class that the target's receivers, and no others, are instances of.
    fn test_for(&self, world: World, target: MethodId) -> Option<ClassId> {
        let separates = |&class: &ClassId| {
            self.0.iter().all(|(&method, receivers)| {
                receivers
                    .iter()
                    .all(|&receiver| world.classes.is_subtype(receiver, class) == (method == target))
            })
        };
        [self.0[&target][0], world.classes.method(target).class].into_iter().find(separates)
    }
}
