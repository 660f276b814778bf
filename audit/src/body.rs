//! One method of the application as it was parsed, with a variable for each reference that is worth following.

use crate::{Subject, library};
use cranelift_entity::packed_option::PackedOption;
use cranelift_entity::{EntitySet, PrimaryMap, SecondaryMap, entity_impl};
use ir::{Access, Block, Check, Constant, Exit, FrameState, Graph, Node, Op, Place, Type, Value};
use model::{ClassId, Classes, FieldId, MethodId};
use rustc_hash::FxHashSet;
use std::sync::Arc;

/// The length of the longest instruction that yields a reference: no branch fits between it and a cast so near.
const CAST_DISTANCE: u16 = 5;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Variable(u32);
entity_impl!(Variable);

/// Which of a method's blocks count.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Extent {
    /// Those that the type flows have not ruled out.
    Live,
    /// The type flows have not seen all the calls.
    Whole,
}

pub struct Body {
    pub graph: Arc<Graph>,
    /// The type of each variable.
    pub types: PrimaryMap<Variable, Option<ClassId>>,
    /// Whether mixing up its callers' objects would mislead.
    pub needs_context: bool,
    variables: SecondaryMap<Value, PackedOption<Variable>>,
    order: Vec<Block>,
    live: EntitySet<Block>,
    /// The nodes that do something with objects or classes.
    operations: Vec<(Block, Value)>,
}

impl Body {
    pub fn of(subject: &Subject, method: MethodId) -> Body {
        let graph = subject.program.graph(method);
        let order = graph.reverse_postorder();
        let mut body = Body {
            live: live_blocks(&graph, &subject.coverage.dead_blocks(&graph)),
            graph,
            types: PrimaryMap::new(),
            needs_context: false,
            variables: SecondaryMap::new(),
            order,
            operations: Vec::new(),
        };
        body.declare_variables(subject);
        let nodes = body
            .order
            .iter()
            .flat_map(|&block| body.graph.blocks[block].body.iter().map(move |&it| (block, it)));
        body.operations = nodes.filter(|&(_, value)| body.is_operation(value)).collect();
        body.needs_context = body.relates_objects();
        body
    }

    pub fn method(&self) -> MethodId {
        self.graph.method
    }

    pub fn size(&self) -> usize {
        self.operations.len() + self.types.len()
    }

    pub fn variable(&self, value: Value) -> Option<Variable> {
        self.variables[value].expand()
    }

    pub fn has(&self, block: Block, extent: Extent) -> bool {
        extent == Extent::Whole || self.live.contains(block)
    }

    pub fn blocks(&self, extent: Extent) -> impl Iterator<Item = Block> {
        self.order.iter().copied().filter(move |&block| self.has(block, extent))
    }

    pub fn operations(&self, extent: Extent) -> impl Iterator<Item = (Block, Value)> {
        self.operations.iter().copied().filter(move |&(block, _)| self.has(block, extent))
    }

    /// Generated code may have none.
    pub fn frame(&self, value: Value) -> Option<&FrameState> {
        self.graph.nodes[value].state.map(|state| &self.graph.states[state])
    }

    /// Pairs of an instance field and a static field that it is compared with.
    pub fn placeholders(&self) -> impl Iterator<Item = (FieldId, FieldId)> {
        let nodes = &self.graph.nodes;
        self.operations.iter().filter(|&&(_, it)| matches!(nodes[it].op, Op::Compare(_))).filter_map(
            |&(_, it)| match [0, 1].map(|index| &nodes[nodes[it].args[index]].op) {
                [&Op::Memory(Place::Field(field), _), &Op::Memory(Place::Static(placeholder), _)]
                | [&Op::Memory(Place::Static(placeholder), _), &Op::Memory(Place::Field(field), _)] => {
                    Some((field, placeholder))
                }
                _ => None,
            },
        )
    }

    fn declare_variables(&mut self, subject: &Subject) {
        let (graph, casts) = (&self.graph, self.casts());
        for block in self.order.iter().map(|&block| &graph.blocks[block]) {
            for &value in block.params.iter().chain(&block.body) {
                let node = &graph.nodes[value];
                let class = casts[value].expand().or(node.stamp.class);
                let is_followed = match node.op {
                    Op::Const(Constant::Null) => false,
                    // Even a string can be watched.
                    Op::New(_) => true,
                    _ => {
                        node.ty == Some(Type::Ref)
                            && class.is_none_or(|class| library::is_followed(subject, class))
                    }
                };
                if is_followed {
                    let is_narrow = |&class: &ClassId| subject.classes.class(class).superclass.is_some();
                    self.variables[value] = self.types.push(class.filter(is_narrow)).into();
                }
            }
        }
    }

    /// The cast that follows a value at once, as for the result of a generic method.
    fn casts(&self) -> SecondaryMap<Value, PackedOption<ClassId>> {
        let mut casts = SecondaryMap::<Value, PackedOption<ClassId>>::new();
        for &value in self.order.iter().flat_map(|&block| &self.graph.blocks[block].body) {
            if let Node { op: Op::Check(Check::Cast(class)), ref args, .. } = self.graph.nodes[value]
                && let (Some(cast), Some(source)) = (self.frame(value), self.frame(args[0]))
                && cast.bci.wrapping_sub(source.bci) <= CAST_DISTANCE
            {
                casts[args[0]] = class.into();
            }
        }
        casts
    }

    fn is_operation(&self, value: Value) -> bool {
        let node = &self.graph.nodes[value];
        match node.op {
            Op::Memory(Place::Static(_), _) => true,
            Op::Memory(_, Access::Load(_)) => self.variable(value).is_some(),
            Op::Memory(..) | Op::Call(_) | Op::CallVirtual { .. } | Op::Initialize(_) | Op::MonitorEnter => {
                true
            }
            Op::Compare(_) => node.args.iter().all(|&argument| self.variable(argument).is_some()),
            _ => self.variable(value).is_some(),
        }
    }

    /// Whether it returns an object, or brings two together.
    fn relates_objects(&self) -> bool {
        let is_object = |value: &&Value| self.variable(**value).is_some();
        let returns = |&block: &Block| matches!(&self.graph.blocks[block].exit, Exit::Return(Some(it)) if is_object(&it));
        let relates =
            |&(_, value): &(Block, Value)| self.graph.nodes[value].args.iter().filter(is_object).count() > 1;
        self.order.iter().any(returns)
            || (self.graph.parameters().iter().any(|it| is_object(&it))
                && self.operations.iter().any(relates))
    }
}

/// A branch with no live way out lies after a call that does not return in an executable, such as one of a native
/// method. On a JVM it may, so that rules nothing out.
fn live_blocks(graph: &Graph, dead: &FxHashSet<Block>) -> EntitySet<Block> {
    let (mut live, mut pending) = (EntitySet::new(), vec![Graph::ENTRY]);
    live.insert(Graph::ENTRY);
    while let Some(block) = pending.pop() {
        let exit = &graph.blocks[block].exit;
        let targets = exit.edges().iter().map(|edge| edge.target);
        let is_choice = matches!(exit, Exit::Branch { .. } | Exit::Switch { .. });
        let is_decided = is_choice && targets.clone().any(|target| !dead.contains(&target));
        pending
            .extend(targets.filter(|&target| !(is_decided && dead.contains(&target)) && live.insert(target)));
    }
    live
}
