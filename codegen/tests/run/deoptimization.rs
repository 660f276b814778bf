//! Runs code that deoptimizes through inlined frames, while the collector moves every object.

use crate::heap::{read, write};
use crate::machine::Machine;
use crate::world::{FAILURES, World};
use codegen::{Compiler, Layout, Target, Workspace};
use deopt::{Declarations, Problem, Targets};
use ir::{BinaryOp, BlockData, Builder, Edge, Exit, Graph, Helper, Op, Program, Sample, Type, Value};
use model::{Classes, MethodId};

const ITERATIONS: i32 = 4;

struct Declared<'a>(&'a Sample);

impl Declared<'_> {
    fn find(&self, name: &str, matches: impl Fn(&model::Method) -> bool) -> MethodId {
        let methods = self.0.class(self.0.find_class("T").unwrap()).methods.iter();
        methods.copied().find(|&id| &*self.0.method(id).name == name && matches(self.0.method(id))).unwrap()
    }

    fn graph(&self, name: &str) -> Graph {
        Graph::clone(&self.0.graph(self.find(name, |_| true)))
    }
}

impl Declarations for Declared<'_> {
    fn target(&self, method: MethodId) -> MethodId {
        self.find(&format!("{}$target", self.0.method(method).name), |_| true)
    }

    fn resumer(&self, result: Option<Type>) -> MethodId {
        self.find("resume", |method| method.signature.result.map(Type::from) == result)
    }
}

fn world() -> World {
    let mut world = World::new();
    world.classes.read(include_str!("deoptimization.ir")).unwrap();
    world
}

/// What `outer` computes.
fn expected(divisor: i32) -> i64 {
    let (mut value, mut sum, mut f, mut d) = (0, 1i64 << 40, -0.5f32, 1e300f64);
    for i in 0..ITERATIONS {
        value += i + 1;
        sum = match 1000i32.checked_div(i - divisor) {
            Some(quotient) => {
                let small = (quotient - i + value).wrapping_add(f.to_bits() as i32);
                sum.wrapping_mul(32).wrapping_add(small.into()).wrapping_add(d.to_bits() as i64)
            }
            None => {
                let thrown =
                    FAILURES.iter().position(|&helper| helper == Helper::DivisionByZero).unwrap() + 1;
                sum.wrapping_add(thrown as i64 + i64::from(i))
            }
        };
        (f, d) = (f + 1.25, d / 3.0);
    }
    sum ^ d.to_bits() as i64 ^ i64::from(f.to_bits() as i32 ^ value)
}

fn nodes(graph: &Graph) -> impl Iterator<Item = Value> {
    graph.reverse_postorder().into_iter().flat_map(|block| graph.blocks[block].body.iter().copied())
}

/// `outer`, with its callees inlined. Before the node at `line` it counts down, and deoptimizes at zero.
fn speculate(world: &World, line: u16) -> Graph {
    let mut graph = Declared(&world.classes).graph("outer");
    let mut has_guard = false;
    loop {
        let is_guarded = |graph: &Graph, node: Value| {
            graph.nodes[node].state.is_some_and(|it| graph.states[it].line == line)
        };
        let guarded = nodes(&graph).find(|&node| !has_guard && is_guarded(&graph, node));
        if let Some(node) = guarded {
            (graph, has_guard) = (guard(world, graph, node), true);
        }
        let call = nodes(&graph).find_map(|node| match graph.nodes[node].op {
            Op::Call(callee) => Some((node, world.classes.graph(callee))),
            _ => None,
        });
        let Some(call) = call else { return graph };
        optimize::inline(&mut graph, &[call]);
    }
}

fn guard(world: &World, mut graph: Graph, node: Value) -> Graph {
    let block = graph
        .reverse_postorder()
        .into_iter()
        .find(|&block| graph.blocks[block].body.contains(&node))
        .unwrap();
    let data = &mut graph.blocks[block];
    let body = data.body.split_off(data.body.iter().position(|&value| value == node).unwrap());
    let rest = BlockData { body, exit: std::mem::take(&mut data.exit), ..BlockData::default() };
    let failed =
        BlockData { exit: Exit::Deoptimize(graph.nodes[node].state.unwrap()), ..BlockData::default() };
    let edges = [rest, failed].map(|data| Edge::new(graph.blocks.push(data), &[]));

    let mut builder = Builder { classes: &world.classes, graph, block, state: None, handler: None };
    let (count, one) = (builder.load(world.counter, &[]), builder.constant(1));
    let condition = builder.binary(BinaryOp::Sub, count, one);
    builder.store(world.counter, &[condition]);
    builder.exit(Exit::Branch { condition, edges });
    builder.graph
}

/// Each state's line, and how often a run passes it.
const GUARDS: [(u16, i32); 5] =
    [(1, 1), (3, ITERATIONS), (10, ITERATIONS), (11, ITERATIONS), (20, ITERATIONS)];

/// Targets that have every entry.
fn all_targets(world: &World) -> (Targets, Vec<Graph>) {
    let points = GUARDS.iter().flat_map(|&(line, _)| deopt::points(&speculate(world, line)));
    Targets::build(&world.classes, &Declared(&world.classes), points).unwrap()
}

#[test]
fn goes_on_from_every_state_in_every_iteration() {
    let world = world();
    let (declared, counter) = (Declared(&world.classes), u64::from(world.static_field(world.counter).0));
    for (line, passes) in GUARDS {
        let speculative = speculate(&world, line);
        let few_targets = Targets::build(&world.classes, &declared, deopt::points(&speculative)).unwrap();
        for (targets, mut graphs) in [few_targets, all_targets(&world)] {
            graphs.push(targets.lower(speculative.clone(), &world.classes).unwrap());
            graphs.extend(
                world.support_graphs().into_iter().chain(["inner", "leaf"].map(|name| declared.graph(name))),
            );
            graphs.iter().for_each(|graph| ir::verify(graph, &world.classes).unwrap());
            for goal in Machine::GOALS {
                let mut machine = Machine::load(&world, &graphs, goal);
                // With a divisor below `ITERATIONS`, that iteration's `inner` throws, and `outer` catches.
                for (countdown, divisor) in
                    (1..=passes + 1).flat_map(|it| (0..=ITERATIONS).map(move |d| (it, d)))
                {
                    write(counter, countdown);
                    let collections = machine.heap.collections;
                    let [result, _] =
                        machine.run(speculative.method, [ITERATIONS as u64, divisor as u64]).unwrap();
                    assert_eq!(
                        result as i64,
                        expected(divisor),
                        "line {line}, pass {countdown}, divisor {divisor}"
                    );
                    // Only the speculative code counts, so it stops at zero if it was really abandoned.
                    assert_eq!(read::<i32>(counter), i32::from(countdown > passes));
                    assert!(machine.heap.collections > collections);
                }
            }
        }
    }
}

#[test]
fn the_abandoned_frame_is_hidden_holds_no_references_and_catches_nothing() {
    let world = world();
    let (targets, graphs) = all_targets(&world);
    let call_of = |graph: &Graph, callee| {
        let code = Compiler::new(true).compile(graph, &world, &mut Workspace::default()).unwrap();
        let call = code.relocations.iter().find(|call| call.target == Target::Method(callee)).unwrap();
        let site = code.sites.iter().find(|site| site.return_offset == call.offset + 4).unwrap();
        (site.frame.map(|frame| code.frames[frame].line), site.stack_map.len(), site.handler.is_some())
    };
    let (declared, lowered) =
        (Declared(&world.classes), targets.lower(speculate(&world, 20), &world.classes).unwrap());
    let outer = declared.target(lowered.method);
    assert_eq!(call_of(&lowered, outer), (None, 0, false));
    let target = graphs.iter().find(|graph| graph.method == outer).unwrap();
    assert_eq!(call_of(target, declared.resumer(Some(Type::I64))), (Some(3), 1, true));
}

#[test]
fn a_frame_that_does_not_fit_its_entry_is_refused() {
    let world = world();
    let (targets, _) = all_targets(&world);
    let problem = |spoil: &dyn Fn(&mut ir::FrameState)| {
        let mut graph = speculate(&world, 11);
        graph.states.values_mut().filter(|state| state.line == 11).for_each(spoil);
        targets.lower(graph, &world.classes).err().map(|error| error.problem)
    };
    assert_eq!(problem(&|state| state.values[0] = None), None, "a dead slot may be empty");
    assert_eq!(problem(&|state| state.values[2] = None), Some(Problem::Slot { slot: 2, ty: Type::I64 }));
    assert_eq!(
        problem(&|state| state.values[4] = state.values[5]),
        Some(Problem::Slot { slot: 4, ty: Type::F32 })
    );
    assert_eq!(problem(&|state| state.bci += 1), Some(Problem::NoEntry));
}
