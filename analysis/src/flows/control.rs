//! Turns blocks and edges into predicates and merges, walking down the dominator tree.

use super::builder::{Builder, Path};
use super::{FlowKind, Local};
use crate::lattice::Filter;
use cranelift_entity::SecondaryMap;
use ir::{Block, Dominators, Exit, Graph, Stamp};
use smallvec::{SmallVec, smallvec};

enum Step {
    Enter(Block),
    Leave(usize),
}

#[derive(Clone, Copy, Default)]
struct Entrance {
    path: Path,
    /// Several edges lead here from outside any loop that the block heads, so the path's predicate is a merge.
    is_merge: bool,
    is_handler: bool,
}

impl Builder<'_> {
    pub(super) fn walk(&mut self) {
        let tree = Dominators::new(self.graph);
        let mut entrances = self.declare_blocks(&tree);
        let mut steps = vec![Step::Enter(Graph::ENTRY)];
        while let Some(step) = steps.pop() {
            match step {
                Step::Leave(scope) => self.leave(scope),
                Step::Enter(block) => {
                    steps.push(Step::Leave(self.scope()));
                    steps.extend(tree.children(block).iter().rev().map(|&child| Step::Enter(child)));
                    let paths = self.block(block, entrances[block]);
                    self.edges(block, &paths, &tree, &mut entrances);
                }
            }
        }
    }

    /// Makes the flows that edges send to, before any edge is met.
    fn declare_blocks(&mut self, tree: &Dominators) -> SecondaryMap<Block, Entrance> {
        let graph = self.graph;
        let mut entrances = SecondaryMap::<Block, Entrance>::with_capacity(graph.blocks.len());
        for &block in tree.reverse_postorder() {
            let entrance = &mut entrances[block];
            entrance.is_handler =
                tree.incoming(block).take(1).any(|(from, edge)| graph.blocks[from].exit.is_exceptional(edge));
            if block != Graph::ENTRY && tree.sole_entry(block).is_none() {
                entrance.is_merge = true;
                entrance.path = Path::under(self.add(FlowKind::Merge, &[]));
            }
            let params = graph.blocks[block].params.iter().enumerate();
            for (index, &param) in params.skip(entrance.is_handler.into()) {
                let kind =
                    if block == Graph::ENTRY { FlowKind::Parameter(index as u16) } else { FlowKind::Merge };
                let flow = self.add_filtered(kind, Filter::Within(graph.nodes[param].stamp), &[]);
                self.define(param, flow);
            }
        }
        entrances
    }

    /// Returns a path for each of the block's edges.
    fn block(&mut self, block: Block, entrance: Entrance) -> SmallVec<[Path; 2]> {
        let data = &self.graph.blocks[block];
        self.follow(entrance.path);
        self.frame = None;
        if entrance.is_handler {
            let exception = &self.graph.nodes[data.params[0]];
            let class = exception.stamp.class.or_else(|| self.classes.find_class("java/lang/Throwable"));
            let flow = self.unknown(exception.ty, Stamp { class, non_null: true, ..exception.stamp });
            self.define(data.params[0], flow);
        }
        for (index, &value) in data.body.iter().enumerate() {
            let outcome = self.node(value);
            if index + 1 == data.body.len() && matches!(data.exit, Exit::Try { .. }) {
                // What the node establishes holds on the first edge alone.
                return smallvec![outcome.normal, Path::under(outcome.throws)];
            }
            self.follow(outcome.normal);
        }
        self.exit(&data.exit)
    }

    fn exit(&mut self, exit: &Exit) -> SmallVec<[Path; 2]> {
        self.frame = exit.operand().and_then(|value| self.graph.nodes[value].state);
        let operand = exit.operand().map_or(Local::ALWAYS, |value| self.flow_of(value));
        match exit {
            Exit::Jump(_) => return smallvec![Path::under(self.predicate)],
            Exit::Try { .. } => return smallvec![Path::under(self.predicate), Path::under(Local::NEVER)],
            Exit::Branch { condition, .. } => return self.split(*condition).into(),
            Exit::Switch { keys, .. } => return self.switch(operand, keys),
            Exit::Return(_) => _ = self.add(FlowKind::Return, &[operand]),
            Exit::Deoptimize(state) => self.cover_frames(Some(*state)),
            Exit::Throw(_) | Exit::Unreachable => {}
        }
        SmallVec::new()
    }

    fn switch(&mut self, value: Local, keys: &[i32]) -> SmallVec<[Path; 2]> {
        let mut paths: SmallVec<[Path; 2]> =
            keys.iter().map(|&key| self.guard(value, Filter::Equal(key))).collect();
        let mut default = Path::under(self.predicate);
        if value != Local::ALWAYS {
            let mut rest = value;
            for &key in keys {
                rest = self.narrow(rest, Filter::Unequal(key));
                default = Path::under(rest);
            }
        }
        paths.push(default);
        paths
    }

    fn edges(
        &mut self,
        block: Block,
        paths: &[Path],
        tree: &Dominators,
        entrances: &mut SecondaryMap<Block, Entrance>,
    ) {
        let graph = self.graph;
        self.out.map.first_edge[block] = self.out.map.edges.len() as u32;
        for (edge, &path) in graph.blocks[block].exit.edges().iter().zip(paths) {
            self.out.map.edges.push(path.predicate);
            let entrance = &mut entrances[edge.target];
            let is_back_edge = tree.dominates(edge.target, block);
            if !is_back_edge && !entrance.is_merge {
                entrance.path = path;
            }
            self.along(path, |builder| {
                if !is_back_edge && entrance.is_merge {
                    builder.add(FlowKind::Forward, &[Local::ALWAYS, entrance.path.predicate]);
                }
                let params = &graph.blocks[edge.target].params[entrance.is_handler.into()..];
                for (&argument, &param) in edge.args.iter().zip(params) {
                    let inputs = [builder.flow_of(argument), builder.out.map.nodes[param].result];
                    builder.add(FlowKind::Forward, &inputs);
                }
            });
        }
    }
}
