//! Lets a parameter that receives boxes take their primitives instead.
//!
//! The reference stays, beside a new parameter for the primitive. In place of a box it gets a *placeholder*: an
//! instance of the box's class that the program never sees. So type tests need no change, whatever else the parameter
//! receives. Where the reference itself is needed, a placeholder gives way to a new box, whose identity may differ.

use super::deoptimizes;
use crate::edit::{Aliases, EdgeId, Edit, argument, map_state_values, split_block};
use crate::passes::boxes::boxed_field;
use ir::{
    Access, Block, Check, Condition, Constant, Dominators, Edge, Exit, Graph, Node, Op, Order, Place, Stamp,
    Type, Value,
};
use model::{ClassId, Classes, FieldId, OrderedMap};

/// A boxing method whose class has a placeholder.
#[derive(Clone)]
struct Boxing {
    call: Node,
    class: ClassId,
    field: FieldId,
    ty: Type,
    placeholder: Value,
}

/// A parameter's boxing method, by its index, and its primitive.
type Split = (usize, Value);

struct Pass<'a> {
    graph: &'a mut Graph,
    boxings: Vec<Boxing>,
    params: OrderedMap<Value, Split>,
}

pub(crate) fn run(graph: &mut Graph, classes: &dyn Classes, placeholders: &[(ClassId, Constant)]) -> bool {
    let mut pass = Pass { graph, boxings: Vec::new(), params: OrderedMap::default() };
    pass.find_boxings(classes, placeholders);
    if pass.boxings.is_empty() {
        return false;
    }
    separate_handlers(pass.graph);
    let dominators = Dominators::new(pass.graph);
    pass.find_params(&dominators);
    // Unlocking must get the very object that was locked.
    let locks = |node: &Node| node.op == Op::MonitorEnter && pass.params.contains_key(&node.args[0]);
    if pass.params.is_empty() || pass.graph.nodes.values().any(locks) {
        return false;
    }
    for &block in dominators.reverse_postorder() {
        let params = &mut pass.graph.blocks[block].params;
        let primitives: Vec<_> = params.iter().filter_map(|param| Some(pass.params.get(param)?.1)).collect();
        params.extend(primitives);
    }
    let mut aliases = Aliases::default();
    let mut pending: Vec<_> = dominators.reverse_postorder().to_vec();
    while let Some(block) = pending.pop() {
        pending.extend(pass.rewrite_body(block, &mut aliases).or_else(|| pass.rewrite_exit(block)));
    }
    let blocks = pass.graph.reverse_postorder();
    aliases.apply(pass.graph, &blocks);
    true
}

/// Leads each exceptional edge that has arguments to a block of its own, where code for the edge can go.
fn separate_handlers(graph: &mut Graph) {
    for block in graph.reverse_postorder() {
        if graph.blocks[block].exit.is_exceptional(1) && !graph.edge((block, 1)).args.is_empty() {
            let landing = graph.new_block(Exit::Unreachable, true);
            let mut onward = std::mem::replace(graph.edge_mut((block, 1)), Edge::new(landing, &[]));
            let exception = graph.new_param(landing, Some(Type::Ref));
            graph.nodes[exception].stamp = graph.nodes[graph.blocks[onward.target].params[0]].stamp;
            onward.args.insert(0, exception);
            graph.blocks[landing].exit = Exit::Jump(onward);
        }
    }
}

impl Pass<'_> {
    fn find_boxings(&mut self, classes: &dyn Classes, placeholders: &[(ClassId, Constant)]) {
        for value in self.graph.nodes.keys() {
            let call = &self.graph.nodes[value];
            if let Some(field) = boxed_field(&call.op, classes).filter(|_| self.boxing_of(value).is_none())
                && let Some(&(class, object)) =
                    placeholders.iter().find(|it| it.0 == classes.field(field).class)
            {
                let call = Node { state: None, stamp: Stamp::exactly(class), ..call.clone() };
                let placeholder = self.graph.new_constant(object);
                self.graph.blocks[Graph::ENTRY].body.insert(0, placeholder);
                self.boxings.push(Boxing {
                    call,
                    class,
                    field,
                    ty: classes.field(field).kind.into(),
                    placeholder,
                });
            }
        }
    }

    fn boxing_of(&self, value: Value) -> Option<usize> {
        self.boxings.iter().position(|boxing| boxing.call.op == self.graph.nodes[value].op)
    }

    /// The boxing method and the primitive, of a box or of a parameter that is split.
    fn parts(&self, value: Value) -> Option<Split> {
        let boxed = || Some((self.boxing_of(value)?, self.graph.nodes[value].args[0]));
        self.params.get(&value).copied().or_else(boxed)
    }

    fn find_params(&mut self, dominators: &Dominators) {
        let mut count = usize::MAX;
        while std::mem::replace(&mut count, self.params.len()) != self.params.len() {
            for &block in dominators.reverse_postorder() {
                for (index, param) in self.graph.blocks[block].params.clone().into_iter().enumerate() {
                    let is_new =
                        self.graph.nodes[param].ty == Some(Type::Ref) && !self.params.contains_key(&param);
                    let input = |edge| self.parts(argument(self.graph, edge, index)?);
                    if let Some((boxing, _)) = dominators.incoming(block).filter(|_| is_new).find_map(input) {
                        let primitive =
                            self.graph.nodes.push(Node::new(Op::Param, &[], Some(self.boxings[boxing].ty)));
                        self.params.insert(param, (boxing, primitive));
                    }
                }
            }
        }
    }

    fn add(&mut self, body: &mut Vec<Value>, op: Op, args: &[Value], ty: Type) -> Value {
        body.push(self.graph.nodes.next_key());
        self.graph.nodes.push(Node::new(op, args, Some(ty)))
    }

    /// Whether the placeholder serves this argument of the node as well as the box.
    fn only_tests(&self, node: &Node, index: usize) -> bool {
        match node.op {
            Op::InstanceOf(_) | Op::ClassOf | Op::Check(Check::NotNull | Check::Cast(_) | Check::Store) => {
                true
            }
            Op::Compare(_) => self.graph.constant(node.args[1 - index]) == Some(Constant::Null),
            // Such an access is guarded by a test that no box passes.
            Op::Memory(Place::Field(_) | Place::Element(_), _) | Op::Length => index == 0,
            _ => false,
        }
    }

    /// Stops at the first use that needs a branch, and then returns the block with the rest.
    fn rewrite_body(&mut self, block: Block, aliases: &mut Aliases) -> Option<Block> {
        let mut position = 0;
        while let Some(&value) = self.graph.blocks[block].body.get(position) {
            let node = &self.graph.nodes[value];
            if let Op::Memory(Place::Field(field), Access::Load(_)) = node.op
                && let Some((_, primitive)) =
                    self.parts(node.args[0]).filter(|it| self.boxings[it.0].field == field)
            {
                aliases.replace(value, primitive);
            }
            let needs_box =
                |&index: &usize| self.params.contains_key(&node.args[index]) && !self.only_tests(node, index);
            if let Some(index) = (0..node.args.len()).find(needs_box) {
                let (real, rest, next) = self.rebox(block, position, node.args[index]);
                self.graph.nodes[value].args[index] = real;
                if rest != block {
                    return Some(rest);
                }
                position = next;
            } else {
                position += 1;
            }
        }
        None
    }

    /// Makes the real reference before the node at `position`. Also returns where that node now is.
    fn rebox(&mut self, block: Block, position: usize, param: Value) -> (Value, Block, usize) {
        let (boxing, primitive) = self.params[&param];
        let Boxing { call, placeholder, .. } = self.boxings[boxing].clone();
        let mut nodes = Vec::new();
        let is_absent = self.add(&mut nodes, Op::Compare(Condition::Eq), &[param, placeholder], Type::I32);
        let boxed = self.graph.nodes.push(Node { args: [primitive][..].into(), ..call });
        let stamp = self.graph.nodes[param].stamp;
        if deoptimizes(self.graph, block) {
            nodes.push(boxed);
            let real = self.add(&mut nodes, Op::Select, &[is_absent, boxed, param], Type::Ref);
            self.graph.nodes[real].stamp = stamp;
            let next = position + nodes.len();
            self.graph.blocks[block].body.splice(position..position, nodes);
            return (real, block, next);
        }
        let rest = split_block(self.graph, block, position);
        let real = self.graph.new_param(rest, Some(Type::Ref));
        self.graph.nodes[real].stamp = stamp;
        let boxes =
            self.graph.new_block(Exit::Jump(Edge::new(rest, &[boxed])), self.graph.blocks[block].cold);
        self.graph.blocks[boxes].body.push(boxed);
        let data = &mut self.graph.blocks[block];
        data.body.extend(nodes);
        data.exit =
            Exit::Branch { condition: is_absent, edges: [Edge::new(boxes, &[]), Edge::new(rest, &[param])] };
        (real, rest, 0)
    }

    fn real_at_end(&mut self, block: &mut Block, value: Value) -> Value {
        if !self.params.contains_key(&value) {
            return value;
        }
        let (real, rest, _) = self.rebox(*block, self.graph.blocks[*block].body.len(), value);
        *block = rest;
        real
    }

    fn rewrite_exit(&mut self, mut block: Block) -> Option<Block> {
        match self.graph.blocks[block].exit {
            Exit::Return(Some(value)) => {
                let real = self.real_at_end(&mut block, value);
                self.graph.blocks[block].exit = Exit::Return(Some(real));
            }
            Exit::Deoptimize(state) => {
                let states = std::iter::successors(Some(state), |&state| self.graph.states[state].caller);
                let values = states.flat_map(|state| self.graph.states[state].values.iter().flatten());
                let mut reals: OrderedMap<_, _> = values.map(|&value| (value, value)).collect();
                reals.values_mut().for_each(|value| *value = self.real_at_end(&mut block, *value));
                let state = map_state_values(self.graph, state, &mut |_, value| reals[&value]);
                self.graph.blocks[block].exit = Exit::Deoptimize(state);
            }
            _ => (0..self.graph.blocks[block].exit.edges().len())
                .for_each(|index| self.rewrite_edge((block, index))),
        }
        None
    }

    fn rewrite_edge(&mut self, id: EdgeId) {
        let Edge { target, mut args, .. } = self.graph.edge(id).clone();
        let params = self.graph.blocks[target].params.clone();
        if !args.iter().chain(&params).any(|value| self.params.contains_key(value)) {
            return;
        }
        // The edge gets a block of its own, for the work that is done on it.
        let cold = self.graph.blocks[id.0].cold || self.graph.blocks[target].cold;
        let mut block = self.graph.new_block(Exit::Unreachable, cold);
        *self.graph.edge_mut(id) = Edge::new(block, &[]);
        for index in 0..args.len() {
            let (argument, split) = (args[index], self.params.get(&params[index]).copied());
            match (split, self.parts(argument)) {
                (Some((wanted, _)), Some((boxing, primitive))) if boxing == wanted => {
                    if !self.params.contains_key(&argument) {
                        args[index] = self.boxings[boxing].placeholder;
                    }
                    args.push(primitive);
                }
                _ => {
                    args[index] = self.real_at_end(&mut block, argument);
                    let primitive =
                        split.map(|(boxing, _)| self.unbox_if_possible(block, args[index], boxing));
                    args.extend(primitive);
                }
            }
        }
        self.graph.blocks[block].exit = Exit::Jump(Edge::passing(target, args));
    }

    /// The primitive of any reference that is such a box.
    fn unbox_if_possible(&mut self, block: Block, object: Value, boxing: usize) -> Value {
        let Boxing { class, field, ty, placeholder, .. } = self.boxings[boxing];
        let mut body = std::mem::take(&mut self.graph.blocks[block].body);
        let is_box = self.add(&mut body, Op::InstanceOf(class), &[object], Type::I32);
        let holder = self.add(&mut body, Op::Select, &[is_box, object, placeholder], Type::Ref);
        let primitive =
            self.add(&mut body, Op::Memory(Place::Field(field), Access::Load(Order::Plain)), &[holder], ty);
        self.graph.blocks[block].body = body;
        primitive
    }
}
