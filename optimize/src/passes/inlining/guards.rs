//! Puts type tests and direct calls before a virtual call, for the targets that it is likely to have.

use crate::context::World;
use ir::{Builder, Chance, Condition, Constant, Exit, Graph, Op, Tag};
use model::{ClassId, MethodId, OrderedMap};

/// With up to so many receivers, a call's targets count as few, and can be listed at all.
const FEW_RECEIVERS: usize = 16;
const MAX_RECEIVERS: usize = 64;
/// A test must let through this much of its target's calls.
const MIN_COVERAGE: f64 = 0.9;
const MAX_DOUBTED_CHANCE: f64 = 0.8;

/// Methods that a virtual call may run, each with its receivers and their weights.
pub(crate) struct Targets(OrderedMap<MethodId, Vec<(ClassId, f64)>>);

fn receivers<'a>(world: World<'a>, method: MethodId, listed: Option<&'a [ClassId]>) -> Option<&'a [ClassId]> {
    listed
        .or_else(|| world.instances_of(world.classes.method(method).class))
        .filter(|all| all.len() <= MAX_RECEIVERS)
}

impl Targets {
    /// All of them, unless the receivers are many.
    pub fn few(world: World, method: MethodId, listed: Option<&[ClassId]>) -> Option<Targets> {
        let all = receivers(world, method, listed).filter(|all| all.len() <= FEW_RECEIVERS)?;
        let found = Targets::weighed(world, method, listed, all.iter().map(|&class| (class, 1.0)));
        (found.0.values().map(Vec::len).sum::<usize>() == all.len()).then_some(found)
    }

    /// Shares the weight of each target among its receivers.
    pub(super) fn guessed(
        world: World,
        method: MethodId,
        listed: Option<&[ClassId]>,
        weight: impl Fn(MethodId) -> f64,
    ) -> Option<Targets> {
        let all = receivers(world, method, listed)
            .filter(|all| all.iter().all(|&it| world.classes.class(it).is_jdk()))?;
        let Targets(mut found) =
            Targets::weighed(world, method, listed, all.iter().map(|&class| (class, 0.0)));
        let total: f64 = found.keys().map(|&target| weight(target)).sum();
        for (&target, classes) in found.iter_mut().filter(|_| total > 0.0) {
            let share = weight(target) / total / classes.len() as f64;
            classes.iter_mut().for_each(|class| class.1 = share);
        }
        Some(Targets(found))
    }

    /// Those of these receivers, as far as the call can have them.
    pub(super) fn weighed(
        world: World,
        method: MethodId,
        listed: Option<&[ClassId]>,
        receivers: impl Iterator<Item = (ClassId, f64)>,
    ) -> Targets {
        let mut targets = OrderedMap::<_, Vec<_>>::default();
        for (class, weight) in receivers.filter(|(class, _)| listed.is_none_or(|all| all.contains(class))) {
            if let Some(target) = world.program.dispatch(class, method) {
                targets.entry(target).or_default().push((class, weight));
            }
        }
        Targets(targets)
    }

    pub fn methods(&self) -> impl ExactSizeIterator<Item = MethodId> + '_ {
        self.0.keys().copied()
    }

    pub(super) fn weight(&self, target: MethodId) -> f64 {
        self.0[&target].iter().map(|class| class.1).sum()
    }
}

/// The tests for one virtual call.
pub(super) struct Guards {
    method: MethodId,
    guards: Vec<Guard>,
    /// The receivers that pass none of them, if they can be listed.
    rest: Option<Vec<ClassId>>,
}

struct Guard {
    target: MethodId,
    class: ClassId,
    /// Its subclasses do not pass.
    is_exact: bool,
    chance: Chance,
}

impl Guards {
    /// For the `wanted` targets, in that order as far as the tests allow. If the weights `are_shares` of all calls, the
    /// tests get their chances.
    pub fn new(
        world: World,
        (method, listed): (MethodId, Option<&[ClassId]>),
        targets: &Targets,
        mut wanted: Vec<MethodId>,
        are_shares: bool,
    ) -> Option<Guards> {
        let rest = receivers(world, method, listed).map(<[_]>::to_vec);
        let (mut found, mut left) = (Guards { method, guards: Vec::new(), rest }, 1.0);
        while !wanted.is_empty() && !found.is_rest_bound(world) {
            let test = |&target: &MethodId| Some((target, found.test_for(world, targets, target)?, false));
            let (target, class, is_exact) = match wanted.iter().find_map(test) {
                Some(test) if !are_shares || test.0 == wanted[0] => test,
                _ if are_shares => (wanted[0], targets.0[&wanted[0]][0].0, true),
                _ => return None,
            };
            let passes = |other| other == class || (!is_exact && world.classes.is_subtype(other, class));
            let share: f64 = targets.0[&target].iter().filter(|it| passes(it.0)).map(|it| it.1).sum();
            // Other input may bring other receivers.
            let chance = if are_shares { Chance::new((share / left).min(0.999)) } else { Chance::default() };
            found.guards.push(Guard { target, class, is_exact, chance });
            found.rest.iter_mut().for_each(|rest| rest.retain(|&other| !passes(other)));
            wanted.retain(|&other| other != target);
            left = (left - share).max(f64::EPSILON);
        }
        (!found.guards.is_empty() && found.rest.as_ref().is_none_or(|rest| !rest.is_empty())).then_some(found)
    }

    /// For chances that come from other programs.
    pub fn doubted(mut self) -> Guards {
        for guard in &mut self.guards {
            guard.chance =
                guard.chance.get().map(|it| Chance::new(it.min(MAX_DOUBTED_CHANCE))).unwrap_or_default();
        }
        self
    }

    pub fn len(&self) -> usize {
        self.guards.len()
    }

    /// A frameless graph to inline in place of the call. The direct calls get the first tag, and the virtual one the second.
    pub fn graph(self, world: World, tags: [Option<Tag>; 2]) -> Graph {
        let mut builder = Builder::new(world.classes, self.method);
        let args = builder.parameters();
        let call = |builder: &mut Builder, op, tag| {
            let result = builder.push(op, &args);
            builder.graph.nodes[result].tag = tag;
            builder.exit(Exit::Return(builder.graph.nodes[result].ty.map(|_| result)));
        };
        for Guard { target, class, is_exact, chance } in self.guards {
            let passes = if is_exact {
                let (actual, wanted) =
                    (builder.push(Op::ClassOf, &args[..1]), builder.constant(Constant::Class(class)));
                builder.compare(Condition::Eq, actual, wanted)
            } else {
                builder.push(Op::InstanceOf(class), &args[..1])
            };
            let [passed, failed] = builder.branch(passes);
            let edges = builder.graph.blocks[builder.block].exit.edges_mut();
            edges[0].chance = chance;
            edges[1].chance = chance.get().map(|it| Chance::new(1.0 - it)).unwrap_or_default();
            builder.block = passed;
            call(&mut builder, Op::Call(target), tags[0]);
            builder.block = failed;
        }
        call(
            &mut builder,
            Op::CallVirtual { method: self.method, receivers: self.rest.map(Into::into) },
            tags[1],
        );
        builder.graph
    }

    /// Whether the last call will be bound without a test.
    fn is_rest_bound(&self, world: World) -> bool {
        let target = |&class: &ClassId| world.program.dispatch(class, self.method);
        self.rest
            .as_ref()
            .is_some_and(|rest| rest.iter().all(|class| target(class) == rest.first().and_then(target)))
    }

    /// A class that most of the target's receivers are instances of, and none of the others that are left.
    fn test_for(&self, world: World, targets: &Targets, target: MethodId) -> Option<ClassId> {
        let own = &targets.0[&target];
        let separates = |&class: &ClassId| {
            let is_below = |other: ClassId| world.classes.is_subtype(other, class);
            let covered: f64 = own.iter().filter(|it| is_below(it.0)).map(|it| it.1).sum();
            let others =
                self.rest.as_deref().or(world.instances_of(class).filter(|all| all.len() <= MAX_RECEIVERS));
            let selects_target =
                |&other: &ClassId| world.program.dispatch(other, self.method) == Some(target);
            covered >= MIN_COVERAGE * targets.weight(target)
                && others.is_some_and(|others| others.iter().filter(|&&it| is_below(it)).all(selects_target))
        };
        [own[0].0, world.classes.method(target).class].into_iter().find(separates)
    }
}
