//! The control-flow graph, with exception dispatch as nodes of its own.

use super::decode::decode;
use super::{Instruction, Invalid, subroutines};
use classpath::Code;
use cranelift_entity::{EntityRef, EntitySet, PrimaryMap, SecondaryMap, entity_impl};
use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};
use std::ops::Range;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(u32);
entity_impl!(NodeId, "node");

/// Every node is reachable, and they are numbered in reverse postorder.
pub struct Flow {
    /// Each with its bci.
    pub instructions: Vec<(u16, Instruction)>,
    pub nodes: PrimaryMap<NodeId, Node>,
}

#[derive(Clone)]
pub struct Node {
    pub kind: NodeKind,
    /// The last instruction's targets and then what follows it. `athrow` leads to its dispatch, if any.
    pub successors: SmallVec<[NodeId; 2]>,
    /// Where the node's instructions throw to, if not to the caller.
    pub landing: Option<NodeId>,
}

#[derive(Clone)]
pub enum NodeKind {
    /// Instructions that run in sequence, and have the same handlers.
    Code(Range<usize>),
    /// Receives the exceptions of operations. Its successor is a dispatch.
    Landing,
    /// Picks a handler. These are the pool indices of the classes that its successors catch, or zero for any.
    Dispatch(SmallVec<[u16; 4]>),
}

impl Node {
    /// The successors and the landing.
    pub fn edges(&self) -> impl Iterator<Item = NodeId> {
        self.successors.iter().copied().chain(self.landing)
    }
}

impl Flow {
    pub const ENTRY: NodeId = NodeId(0);

    /// A synchronized method sees every exception, to unlock on the way out.
    pub fn new(code: &Code, is_synchronized: bool) -> Result<Flow, Invalid> {
        let mut flow = Flow { instructions: decode(code.bytes)?, nodes: PrimaryMap::new() };
        flow.split(code)?;
        flow.connect_handlers(code, is_synchronized);
        if flow.instructions.iter().any(|(_, instruction)| matches!(instruction, Instruction::Jsr(_))) {
            flow.nodes = subroutines::duplicate(&flow)?;
        }
        flow.sort();
        Ok(flow)
    }

    /// Nothing for a landing or a dispatch.
    pub fn code(&self, node: &Node) -> &[(u16, Instruction)] {
        match &node.kind {
            NodeKind::Code(range) => &self.instructions[range.clone()],
            NodeKind::Landing | NodeKind::Dispatch(_) => &[],
        }
    }

    /// Makes the nodes of code, in the order of their bcis.
    fn split(&mut self, code: &Code) -> Result<(), Invalid> {
        let mut starts: SmallVec<[u16; 32]> = smallvec![0];
        for pair in self.instructions.windows(2) {
            let (instruction, next) = (&pair[0].1, pair[1].0);
            starts.extend_from_slice(instruction.targets());
            if !instruction.continues() || !instruction.targets().is_empty() {
                starts.push(next);
            }
        }
        for handler in &code.handlers {
            if handler.start >= handler.end {
                return Err("Illegal exception table range".into());
            }
            starts.extend([handler.start, handler.end, handler.target]);
        }
        starts.sort_unstable();
        starts.dedup();

        let node_at = |bci: &u16| NodeId::new(starts.partition_point(|start| start < bci));
        let mut first = 0;
        for index in 0..starts.len() {
            let end = match starts.get(index + 1) {
                Some(next) => self
                    .instructions
                    .binary_search_by_key(next, |instruction| instruction.0)
                    .map_err(|_| Invalid(format!("Illegal target of jump or branch: {next}")))?,
                None => self.instructions.len(),
            };
            let last = &self.instructions[end - 1].1;
            let mut successors: SmallVec<_> = last.targets().iter().map(node_at).collect();
            successors.extend(last.continues().then(|| NodeId::new(index + 1)));
            self.nodes.push(Node { kind: NodeKind::Code(first..end), successors, landing: None });
            first = end;
        }
        Ok(())
    }

    fn connect_handlers(&mut self, code: &Code, is_synchronized: bool) {
        if code.handlers.is_empty() && !is_synchronized {
            return;
        }
        let starts: Vec<u16> = self.nodes.values().map(|node| self.code(node)[0].0).collect();
        let node_at = |bci: u16| NodeId::new(starts.partition_point(|&start| start < bci));
        let mut covering = vec![SmallVec::<[(u16, NodeId); 4]>::new(); starts.len()];
        for handler in &code.handlers {
            for handlers in &mut covering[node_at(handler.start).index()..node_at(handler.end).index()] {
                if handlers.last().is_none_or(|&(class, _)| class != 0) {
                    handlers.push((handler.class, node_at(handler.target)));
                }
            }
        }

        let mut shared = FxHashMap::default();
        for (index, handlers) in covering.into_iter().enumerate() {
            let id = NodeId::new(index);
            let instructions = self.code(&self.nodes[id]);
            let may_throw = instructions.iter().any(|(_, instruction)| instruction.may_throw());
            if !may_throw || handlers.is_empty() && !is_synchronized {
                continue;
            }
            let ends_in_throw = matches!(instructions.last(), Some((_, Instruction::Throw)));
            let (landing, dispatch) = *shared.entry(handlers).or_insert_with_key(|handlers| {
                let (classes, successors) = handlers.iter().copied().unzip();
                let mut add = |kind, successors| self.nodes.push(Node { kind, successors, landing: None });
                let dispatch = add(NodeKind::Dispatch(classes), successors);
                (add(NodeKind::Landing, smallvec![dispatch]), dispatch)
            });
            self.nodes[id].landing = Some(landing);
            self.nodes[id].successors.extend(ends_in_throw.then_some(dispatch));
        }
    }

    fn sort(&mut self) {
        let mut postorder = Vec::with_capacity(self.nodes.len());
        let mut seen = EntitySet::with_capacity(self.nodes.len());
        seen.insert(Flow::ENTRY);
        let mut path = vec![(Flow::ENTRY, self.nodes[Flow::ENTRY].edges())];
        while let Some((node, edges)) = path.last_mut() {
            if let Some(next) = edges.find(|&next| seen.insert(next)) {
                path.push((next, self.nodes[next].edges()));
            } else {
                postorder.push(*node);
                path.pop();
            }
        }
        drop(path);

        let mut renamed = SecondaryMap::with_default(Flow::ENTRY);
        for (index, &node) in postorder.iter().rev().enumerate() {
            renamed[node] = NodeId::new(index);
        }
        let rename = |node: &NodeId| {
            let Node { kind, successors, landing } = &self.nodes[*node];
            let successors = successors.iter().map(|&successor| renamed[successor]).collect();
            Node { kind: kind.clone(), successors, landing: landing.map(|landing| renamed[landing]) }
        };
        self.nodes = postorder.iter().rev().map(rename).collect();
    }
}
