//! Replaces deoptimization exits by calls.

use crate::point::{self, Point};
use crate::{Error, Problem, Targets};
use ir::{Builder, Exit, Graph, State, Value};
use model::{Classes, MethodId};

impl Targets {
    /// Checks each frame against its entry, slot by slot. Nothing may be inlined into the result, nor it into
    /// anything, since a target finishes the work of the outermost frame.
    ///
    /// The new nodes have neither a state nor a handler. So the abandoned frame is hidden from stack traces, holds
    /// no references, and catches nothing: its handlers now belong to the targets.
    pub fn lower(&self, graph: Graph, classes: &dyn Classes) -> Result<Graph, Error> {
        let mut builder = Builder { classes, graph, block: Graph::ENTRY, state: None, handler: None };
        for (block, innermost) in point::exits(&builder.graph) {
            builder.block = block;
            builder.graph.blocks[block].cold = true;
            let mut written = None;
            for (point, state) in Vec::from_iter(point::frames(&builder.graph, innermost)) {
                let record = self.write(&mut builder, point, state, written);
                written = Some((point.method, record.map_err(|problem| problem.at(point, classes))?));
            }
            let (method, record) = written.expect("there is at least one frame");
            let result = builder.call(self.by_method[&method].method, &[record]);
            builder.exit(Exit::Return(builder.graph.nodes[result].ty.map(|_| result)));
        }
        optimize::prune_states(&mut builder.graph);
        Ok(builder.graph)
    }

    /// `inner` is the method and the record of the frame that this one is calling.
    fn write(
        &self,
        builder: &mut Builder,
        point: Point,
        state: State,
        inner: Option<(MethodId, Value)>,
    ) -> Result<Value, Problem> {
        let (target_number, _, target) = self.by_method.get_full(&point.method).ok_or(Problem::NoEntry)?;
        let (entry_number, _, entry) = target.entries.get_full(&point).ok_or(Problem::NoEntry)?;

        // A frameless graph between the two frames would have work left that no target can finish.
        let selector = |method| {
            let method = builder.classes.method(method);
            (&method.name, &method.descriptor)
        };
        if entry.callee.map(selector) != inner.map(|(method, _)| selector(method)) {
            return Err(Problem::OtherCallee);
        }

        let graph = &builder.graph;
        let supplied = |&(slot, ty): &(usize, _)| {
            let value = graph.states[state].values[slot].filter(|&value| graph.nodes[value].ty == Some(ty));
            value.ok_or(Problem::Slot { slot, ty })
        };
        let values: Vec<_> = entry.slots.iter().map(supplied).collect::<Result<_, _>>()?;
        Ok(self.records.write(
            builder,
            [target_number, entry_number],
            &values,
            inner.map(|(_, record)| record),
        ))
    }
}
