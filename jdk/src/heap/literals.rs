//! The class literals in a class's code.

use crate::World;
use ir::{Access, Constant, Graph, Op, Place, Program, Value};
use model::{ClassId, Classes, Flags, Kind, OrderedMap};

impl World<'_> {
    pub(super) fn class_literals(&self, class: ClassId) -> Vec<Vec<ClassId>> {
        let methods = self.classes.class(class).methods.iter();
        let with_code = methods.filter(|&&method| {
            !self.classes.method(method).flags.intersects(Flags::ABSTRACT | Flags::NATIVE)
        });
        with_code.flat_map(|&method| literal_lists(&self.graph(method))).collect()
    }
}

pub(super) fn as_class(constant: Constant) -> Option<ClassId> {
    match constant {
        Constant::Class(class) => Some(class),
        _ => None,
    }
}

/// Each class literal alone, and the literals that are stored into each array.
fn literal_lists(graph: &Graph) -> Vec<Vec<ClassId>> {
    let mut lists: OrderedMap<Value, Vec<ClassId>> = OrderedMap::default();
    for value in
        graph.reverse_postorder().into_iter().flat_map(|block| graph.blocks[block].body.iter().copied())
    {
        let node = &graph.nodes[value];
        let (list, element) = match node.op {
            Op::Memory(Place::Element(Kind::Reference), Access::Store(_)) => (node.args[0], node.args[2]),
            _ => (value, value),
        };
        if let Some(class) = graph.constant(element).and_then(as_class) {
            lists.entry(list).or_default().push(class);
        }
    }
    lists.into_values().collect()
}
