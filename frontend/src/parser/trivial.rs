//! Removes the block parameters that only ever receive one value, which a loop reveals only once it is parsed.

use cranelift_entity::SecondaryMap;
use cranelift_entity::packed_option::PackedOption;
use ir::{Graph, Value};

#[derive(Clone, Copy, Default, PartialEq)]
enum Received {
    #[default]
    Nothing,
    Only(Value),
    Several,
}

#[derive(Default)]
struct Replacements(SecondaryMap<Value, PackedOption<Value>>);

impl Replacements {
    fn resolve(&mut self, value: Value) -> Value {
        let last =
            std::iter::successors(Some(value), |&value| self.0[value].expand()).last().unwrap_or(value);
        let mut step = value;
        while step != last {
            step = std::mem::replace(&mut self.0[step], last.into()).unwrap();
        }
        last
    }

    /// Tells whether it found any.
    fn find_more(&mut self, graph: &Graph) -> bool {
        let mut received = SecondaryMap::<Value, Received>::new();
        for edge in graph.blocks.values().flat_map(|block| block.exit.edges()) {
            // Backwards, since a landing's first parameter has no argument.
            for (&parameter, &argument) in
                graph.blocks[edge.target].params.iter().rev().zip(edge.args.iter().rev())
            {
                let argument = self.resolve(argument);
                received[parameter] = match received[parameter] {
                    before if argument == parameter || before == Received::Only(argument) => before,
                    Received::Nothing => Received::Only(argument),
                    _ => Received::Several,
                };
            }
        }
        let mut found = false;
        for &parameter in graph.blocks.values().flat_map(|block| &block.params) {
            if let Received::Only(value) = received[parameter]
                && self.0[parameter].is_none()
                && self.resolve(value) != parameter
            {
                self.0[parameter] = value.into();
                found = true;
            }
        }
        found
    }
}

pub fn remove_parameters(graph: &mut Graph) {
    let mut replacements = Replacements::default();
    if !replacements.find_more(graph) {
        return;
    }
    while replacements.find_more(graph) {}

    let is_kept = |parameter: &Value| replacements.0[*parameter].is_none();
    for block in graph.blocks.keys() {
        let mut exit = std::mem::take(&mut graph.blocks[block].exit);
        for edge in exit.edges_mut() {
            let parameters = &graph.blocks[edge.target].params;
            let mut parameters = parameters[parameters.len() - edge.args.len()..].iter();
            edge.args.retain(|_| parameters.next().is_some_and(is_kept));
        }
        graph.blocks[block].exit = exit;
    }
    graph.blocks.values_mut().for_each(|block| block.params.retain(is_kept));

    let mut replace = |value: &mut Value| *value = replacements.resolve(*value);
    for block in graph.blocks.values_mut() {
        block.exit.operand_mut().into_iter().for_each(&mut replace);
        block.exit.edges_mut().iter_mut().flat_map(|edge| &mut edge.args).for_each(&mut replace);
    }
    graph.nodes.values_mut().flat_map(|node| &mut node.args).for_each(&mut replace);
    graph.states.values_mut().flat_map(|state| &mut state.values).flatten().for_each(replace);
}
