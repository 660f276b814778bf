//! Turns a check into a branch if its handler never looks at the exception, which then needs no message and no trace.

use crate::context::World;
use crate::edit::{Edit, exit_uses, tried_node};
use cranelift_entity::EntitySet;
use ir::{Block, Builder, Check, Condition, Constant, Edge, Exit, Graph, Op, Value};
use model::{ClassId, OrderedMap};

/// More blocks than this are not searched for a use of the exception.
const MAX_BLOCKS: usize = 300;

pub(crate) fn run(graph: &mut Graph, world: World) -> bool {
    let (mut verdicts, mut found) = (OrderedMap::default(), Vec::new());
    for (block, data) in graph.blocks.iter() {
        if let Some(Op::Check(check)) = tried_node(data).map(|last| &graph.nodes[last].op)
            && let Some(class) = exception_class(*check, world)
            && let handler = graph.edge((block, 1)).target
            && *verdicts.entry((handler, class)).or_insert_with(|| ignores(graph, handler, class, world))
        {
            found.push((block, class));
        }
    }
    if found.is_empty() {
        return false;
    }
    let mut builder = Builder::resume(world.classes, graph.take(), Graph::ENTRY);
    let mut catchers = OrderedMap::default();
    // A handler may itself end in such a check, which its catcher then takes over.
    for &(block, _) in &found {
        let handler = builder.graph.edge((block, 1)).target;
        catchers.insert(handler, handler);
    }
    catchers.values_mut().for_each(|it| *it = builder.graph.split_at_start(*it));
    for (block, class) in found {
        builder.block = catchers.get(&block).copied().unwrap_or(block);
        let [passed, handler] = [0, 1].map(|index| builder.graph.edge((builder.block, index)).clone());
        let failed = builder.graph.new_block(Exit::Unreachable, true);
        branch_on_check(&mut builder, passed, Edge::new(failed, &[]));
        // Only its class is tested, and mostly those tests fold.
        builder.block = failed;
        let exception = builder.push(Op::New(class), &[]);
        builder.jump(catchers[&handler.target], &[&[exception], &handler.args[..]].concat());
    }
    *graph = builder.graph;
    true
}

fn exception_class(check: Check, world: World) -> Option<ClassId> {
    let name = match check {
        Check::NotNull => "java/lang/NullPointerException",
        Check::Bounds => "java/lang/ArrayIndexOutOfBoundsException",
        Check::NotZero => "java/lang/ArithmeticException",
        Check::Cast(_) => "java/lang/ClassCastException",
        Check::ArraySize | Check::Store => return None,
    };
    world.facts?;
    world
        .classes
        .find_class(name)
        .filter(|&class| world.instances_of(class).is_some_and(|all| all.contains(&class)))
}

/// Whether the handler does nothing with an exception of this class but test its type.
fn ignores(graph: &Graph, handler: Block, class: ClassId, world: World) -> bool {
    let exception = graph.blocks[handler].params[0];
    let outcome = |value: Value| match graph.nodes[value].op {
        Op::InstanceOf(tested) if graph.nodes[value].args[0] == exception => {
            Some(world.classes.is_subtype(class, tested))
        }
        _ => None,
    };
    let (mut seen, mut pending) = (EntitySet::new(), vec![handler]);
    seen.insert(handler);
    for _ in 0..MAX_BLOCKS {
        let Some(block) = pending.pop() else { return true };
        let data = &graph.blocks[block];
        let is_use =
            |&value: &Value| outcome(value).is_none() && graph.nodes[value].args.contains(&exception);
        let edges = match (&data.exit, data.exit.operand().and_then(outcome)) {
            (Exit::Branch { edges, .. }, Some(holds)) => std::slice::from_ref(&edges[usize::from(!holds)]),
            (exit, _) if exit_uses(exit).any(|it| it == exception) => return false,
            (exit, _) => exit.edges(),
        };
        if data.body.iter().any(is_use) || edges.iter().any(|edge| edge.args.contains(&exception)) {
            return false;
        }
        pending.extend(edges.iter().map(|edge| edge.target).filter(|&target| seen.insert(target)));
    }
    false
}

/// Replaces the check that the current block ends with.
fn branch_on_check(builder: &mut Builder, passed: Edge, failed: Edge) {
    let check = builder.graph.blocks[builder.block].body.pop().expect("it ends with the check");
    let ir::Node { op, args, .. } = builder.graph.nodes[check].clone();
    let zero = builder.constant(Constant::zero(builder.graph.nodes[args[0]].ty.expect("it has a type")));
    let condition = match op {
        Op::Check(Check::Bounds) => builder.compare(Condition::Below, args[0], args[1]),
        Op::Check(Check::Cast(class)) => {
            let (is_null, next) = (builder.compare(Condition::Eq, args[0], zero), builder.new_block());
            builder.exit(Exit::Branch { condition: is_null, edges: [passed.clone(), Edge::new(next, &[])] });
            builder.block = next;
            builder.push(Op::InstanceOf(class), &args)
        }
        _ => builder.compare(Condition::Ne, args[0], zero),
    };
    builder.exit(Exit::Branch { condition, edges: [passed, failed] });
}
