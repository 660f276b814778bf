//! Checks the rules that every pass relies on.

mod types;

use crate::{Block, Dominators, Exit, Graph, Op, State, Type, Value};
use cranelift_entity::SecondaryMap;
use model::Classes;

/// A broken rule, and where it is broken.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{method}: {block}{}: {message}", node.map_or(String::new(), |node| format!(", {node}")))]
pub struct Fault {
    pub method: String,
    pub block: Block,
    /// None if the block's exit is at fault.
    pub node: Option<Value>,
    pub message: String,
}

type Verdict = Result<(), String>;

macro_rules! require {
    ($condition:expr, $($message:tt)*) => {
        let holds: bool = $condition;
        if !holds {
            return Err(format!($($message)*));
        }
    };
}
use require;

/// Finds the first fault in the reachable part of `graph`.
pub fn verify(graph: &Graph, classes: &dyn Classes) -> Result<(), Fault> {
    let at = |block, node| {
        move |message| Fault { method: classes.describe_method(graph.method), block, node, message }
    };
    let dominators = Dominators::new(graph);
    let mut verifier = Verifier { graph, classes, dominators: &dominators, definitions: SecondaryMap::new() };
    for &block in dominators.reverse_postorder() {
        let data = &graph.blocks[block];
        let listed = data.params.iter().map(|&param| (param, 0)).chain(data.body.iter().copied().zip(1..));
        for (value, index) in listed {
            verifier.define(value, Point { block, index }).map_err(at(block, Some(value)))?;
        }
    }
    verifier.entry().map_err(at(Graph::ENTRY, None))?;
    for &block in dominators.reverse_postorder() {
        for (&value, index) in graph.blocks[block].body.iter().zip(1..) {
            verifier.node(value, Point { block, index }).map_err(at(block, Some(value)))?;
        }
        verifier.exit(block).map_err(at(block, None))?;
    }
    Ok(())
}

/// A block's parameters have index zero, and its nodes count from one.
#[derive(Clone, Copy)]
struct Point {
    block: Block,
    index: usize,
}

struct Verifier<'a> {
    graph: &'a Graph,
    classes: &'a dyn Classes,
    dominators: &'a Dominators,
    definitions: SecondaryMap<Value, Option<Point>>,
}

impl Verifier<'_> {
    fn define(&mut self, value: Value, point: Point) -> Verdict {
        let node = self.graph.nodes.get(value).ok_or("it does not exist")?;
        require!(self.definitions[value].replace(point).is_none(), "it is listed twice");
        require!(
            (node.op == Op::Param) == (point.index == 0),
            "parameters, and only they, belong in `params`"
        );
        require!(node.op != Op::Param || node.ty.is_some(), "a parameter needs a type");
        Ok(())
    }

    fn entry(&self) -> Verdict {
        require!(self.dominators.predecessors(Graph::ENTRY).is_empty(), "an edge leads to the entry");
        let declared = self.classes.method(self.graph.method).signature.parameters.iter();
        let declared: Vec<_> = declared.map(|&kind| Type::from(kind)).collect();
        let actual = self.types(self.graph.parameters());
        require!(actual == declared, "the parameters are {actual:?}, but the method's are {declared:?}");
        Ok(())
    }

    fn node(&self, value: Value, point: Point) -> Verdict {
        let node = &self.graph.nodes[value];
        node.args.iter().try_for_each(|&arg| self.usable(arg, point))?;
        self.state(node.state, point)?;
        types::check(node, &self.types(&node.args), self.classes)
    }

    fn state(&self, state: Option<State>, point: Point) -> Verdict {
        let (mut next, mut depth) = (state, 0);
        while let Some(id) = next {
            let state = self.graph.states.get(id).ok_or_else(|| format!("{id} does not exist"))?;
            depth += 1;
            require!(depth <= self.graph.states.len(), "{id} is its own caller");
            let mut values = state.values.iter().flatten();
            values
                .try_for_each(|&value| self.usable(value, point))
                .map_err(|why| format!("in {id}, {why}"))?;
            next = state.caller;
        }
        Ok(())
    }

    fn exit(&self, block: Block) -> Verdict {
        let data = &self.graph.blocks[block];
        let end = Point { block, index: data.body.len() + 1 };
        data.exit.operand().iter().try_for_each(|&value| self.usable(value, end))?;
        let actual = data.exit.operand().and_then(|value| self.graph.nodes[value].ty);
        let expected = match &data.exit {
            Exit::Branch { .. } => Some(Type::I32),
            Exit::Switch { keys, edges, .. } => {
                require!(keys.is_sorted_by(|a, b| a < b), "the keys do not ascend");
                require!(edges.len() == keys.len() + 1, "a switch has an edge for each key, and a default");
                Some(Type::I32)
            }
            Exit::Try { .. } => {
                let throws = data.body.last().is_some_and(|&last| self.graph.nodes[last].op.can_throw());
                require!(throws, "the last node before a `try` must be able to throw");
                None
            }
            Exit::Return(_) => self.classes.method(self.graph.method).signature.result.map(Type::from),
            Exit::Throw(_) => Some(Type::Ref),
            Exit::Deoptimize(state) => return self.state(Some(*state), end),
            Exit::Jump(_) | Exit::Unreachable => None,
        };
        require!(actual == expected, "the exit's operand is {actual:?}, but should be {expected:?}");
        (0..data.exit.edges().len()).try_for_each(|index| self.edge(end, index))
    }

    fn edge(&self, end: Point, index: usize) -> Verdict {
        let edge = &self.graph.blocks[end.block].exit.edges()[index];
        let target = edge.target;
        let is_exceptional =
            |(from, index): (Block, usize)| self.graph.blocks[from].exit.is_exceptional(index);
        let throws = is_exceptional((end.block, index));
        let is_handler = self.dominators.incoming(target).next().is_some_and(is_exceptional);
        require!(throws == is_handler, "both exceptional and ordinary edges lead to {target}");
        let point = Point { index: end.index - usize::from(throws), ..end };
        edge.args.iter().try_for_each(|&arg| self.usable(arg, point))?;
        let actual: Vec<_> = throws.then_some(Type::Ref).into_iter().chain(self.types(&edge.args)).collect();
        let expected = self.types(&self.graph.blocks[target].params);
        require!(actual == expected, "{target} takes {expected:?}, but is given {actual:?}");
        Ok(())
    }

    fn usable(&self, value: Value, point: Point) -> Verdict {
        let definition =
            self.definitions[value].ok_or_else(|| format!("no reachable block defines {value}"))?;
        require!(self.graph.nodes[value].ty.is_some(), "{value} has no result");
        if definition.block == point.block {
            require!(definition.index < point.index, "{value} is used before it is defined");
            return Ok(());
        }
        require!(
            self.dominators.dominates(definition.block, point.block),
            "{value} does not dominate its use"
        );
        let data = &self.graph.blocks[definition.block];
        if let Exit::Try { edges: [normal, _] } = &data.exit
            && data.body.last() == Some(&value)
        {
            let has_returned = self.dominators.sole_entry(normal.target) == Some((definition.block, 0))
                && self.dominators.dominates(normal.target, point.block);
            require!(has_returned, "{value} is used on a path on which it may have thrown");
        }
        Ok(())
    }

    fn types(&self, values: &[Value]) -> Vec<Type> {
        values.iter().filter_map(|&value| self.graph.nodes[value].ty).collect()
    }
}
