//! Makes real objects for the replaced ones, at the start of a block that deoptimizes.

use super::Pass;
use super::objects::Objects;
use crate::edit::{Edit, map_state_values, tried_node};
use cranelift_entity::SecondaryMap;
use ir::{Access, Block, Constant, Dominators, Exit, Graph, Node, Op, Order, Place, State, Value};
use model::OrderedMap;

/// The replaced objects that are locked where each block starts, outermost first.
pub(super) fn held_locks(
    graph: &Graph,
    dominators: &Dominators,
    objects: &Objects,
    is_needed: bool,
) -> SecondaryMap<Block, Vec<Value>> {
    let mut at_start = SecondaryMap::<Block, Vec<Value>>::new();
    // Locking is structured, so all the edges to a block agree.
    for &block in dominators.reverse_postorder().iter().filter(|_| is_needed) {
        let (data, mut locks) = (&graph.blocks[block], at_start[block].clone());
        let mut if_thrown = None;
        for &value in &data.body {
            let node = &graph.nodes[value];
            if_thrown = (tried_node(data) == Some(value)).then(|| locks.clone());
            match node.op {
                Op::MonitorEnter if objects.contains_key(&node.args[0]) => locks.push(node.args[0]),
                Op::MonitorExit => {
                    if let Some(index) = locks.iter().rposition(|&it| it == node.args[0]) {
                        locks.remove(index);
                    }
                }
                _ => {}
            }
        }
        for (index, edge) in data.exit.edges().iter().enumerate() {
            let held = if_thrown.as_ref().filter(|_| data.exit.is_exceptional(index)).unwrap_or(&locks);
            if !held.is_empty() && dominators.position(edge.target) > dominators.position(block) {
                at_start[edge.target] = held.clone();
            }
        }
    }
    at_start
}

/// The real objects of one block, by the replaced ones.
#[derive(Default)]
struct Copies {
    made: OrderedMap<Value, Value>,
    /// The nodes that make them.
    start: Vec<Value>,
}

impl Copies {
    fn of(&mut self, graph: &mut Graph, objects: &Objects, value: Value) -> Value {
        if !objects.contains_key(&value) {
            return value;
        }
        *self.made.entry(value).or_insert_with(|| {
            self.start.push(graph.nodes.next_key());
            graph.nodes.push(Node { state: None, ..graph.nodes[value].clone() })
        })
    }

    fn of_state(&mut self, graph: &mut Graph, objects: &Objects, state: State) -> State {
        map_state_values(graph, state, &mut |graph, value| self.of(graph, objects, value))
    }

    fn add(&mut self, graph: &mut Graph, op: Op, args: &[Value]) {
        self.start.push(graph.nodes.push(Node::new(op, args, None)));
    }
}

impl Pass<'_> {
    pub(super) fn materialize(&mut self, graph: &mut Graph, block: Block, locks: &[Value]) {
        let mut copies = Copies::default();
        let body = std::mem::take(&mut graph.blocks[block].body);
        for &value in &body {
            for index in 0..graph.nodes[value].args.len() {
                let argument = graph.nodes[value].args[index];
                graph.nodes[value].args[index] = copies.of(graph, &self.objects, argument);
            }
            graph.nodes[value].state =
                graph.nodes[value].state.map(|it| copies.of_state(graph, &self.objects, it));
        }
        let Exit::Deoptimize(state) = graph.blocks[block].exit else { unreachable!("the block deoptimizes") };
        graph.blocks[block].exit = Exit::Deoptimize(copies.of_state(graph, &self.objects, state));
        let locks: Vec<_> = locks.iter().map(|&lock| copies.of(graph, &self.objects, lock)).collect();

        // Each object exists before it is filled, so cycles end.
        let mut next = 0;
        while let Some((&object, &copy)) = copies.made.get_index(next) {
            next += 1;
            for &slot @ (place, index) in &self.objects[&object] {
                let value = self.ssa.at_start(graph, self.variables[&(object, slot)], block);
                if graph.constant(value).is_some_and(Constant::is_zero) {
                    continue;
                }
                let mut args = vec![copy];
                if matches!(place, Place::Element(_)) {
                    args.push(graph.new_constant(index.into()));
                    copies.start.push(args[1]);
                }
                args.push(copies.of(graph, &self.objects, value));
                copies.add(graph, Op::Memory(place, Access::Store(Order::Plain)), &args);
            }
        }
        locks.into_iter().for_each(|lock| copies.add(graph, Op::MonitorEnter, &[lock]));
        copies.start.extend(body);
        graph.blocks[block].body = copies.start;
    }
}
