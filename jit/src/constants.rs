//! Objects that may move cannot be immediates. Compiled code gets them in an array, so the collector knows nothing of
//! it, and they die with the code.

use crate::snapshot::Snapshot;
use crate::{FIRST_CONSTANT, Object};
use ir::{Access, Constants, Exit, Graph, Node, Op, Order, Place, Stamp, Type, Value};
use model::{Kind, OrderedSet};
use rustc_hash::FxHashMap;

#[derive(Default)]
pub(crate) struct Table(OrderedSet<Object>);

impl Table {
    pub fn index(&mut self, object: Object) -> usize {
        FIRST_CONSTANT + self.0.insert_full(object).0
    }

    pub fn objects(self) -> Vec<Object> {
        self.0.into_iter().collect()
    }

    /// Loads each one in every block that uses it, which keeps it out of registers and stack maps.
    pub fn lower(&mut self, graph: &mut Graph, snapshot: &Snapshot) {
        let table = graph.parameters()[0];
        for block in graph.reverse_postorder() {
            let mut data = std::mem::take(&mut graph.blocks[block]);
            let (mut loaded, mut body) = (FxHashMap::default(), Vec::with_capacity(data.body.len()));
            let mut lower = |graph: &mut Graph, body: &mut Vec<Value>, value: Value| {
                let Some(constant) = graph.constant(value) else { return value };
                let Some(object @ Object::Movable(_)) = Object::of(constant, snapshot.catalog) else {
                    return value;
                };
                *loaded.entry(object).or_insert_with(|| {
                    let index =
                        Node::new(Op::Const((self.index(object) as i32).into()), &[], Some(Type::I32));
                    let args = [table, graph.nodes.push(index)];
                    let load = Op::Memory(Place::Element(Kind::Reference), Access::Load(Order::Plain));
                    let stamp = Stamp::exactly(snapshot.class_of(constant));
                    let load = graph.nodes.push(Node { stamp, ..Node::new(load, &args, Some(Type::Ref)) });
                    body.extend([args[1], load]);
                    load
                })
            };
            for value in data.body {
                for index in 0..graph.nodes[value].args.len() {
                    let argument = graph.nodes[value].args[index];
                    graph.nodes[value].args[index] = lower(graph, &mut body, argument);
                }
                body.push(value);
            }
            let tried = body.pop_if(|_| matches!(data.exit, Exit::Try { .. }));
            data.exit.operand_mut().into_iter().for_each(|it| *it = lower(graph, &mut body, *it));
            for argument in data.exit.edges_mut().iter_mut().flat_map(|edge| &mut edge.args) {
                *argument = lower(graph, &mut body, *argument);
            }
            body.extend(tried);
            graph.blocks[block] = ir::BlockData { body, ..data };
        }
    }
}
