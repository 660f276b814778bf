//! Makes the variant of a marked graph that is compiled at run time.

use crate::{Annotations, Directive, Resumption, Role};
use ir::{Exit, Graph, Node, Op, Type};

/// Failed checks leave through their states, so they lose their handlers; the code after a deoptimization goes too.
pub fn speculate(graph: &mut Graph, annotations: &dyn Annotations) {
    for block in graph.reverse_postorder() {
        let data = &mut graph.blocks[block];
        for (index, value) in data.body.clone().into_iter().enumerate() {
            let node = &mut graph.nodes[value];
            let role = if let Op::Call(callee) = node.op { Some(annotations.role(callee)) } else { None };
            match role {
                Some(Role::Directive(Directive::Deoptimize | Directive::DeoptimizeAndInvalidate)) => {
                    data.body.truncate(index + 1);
                    data.exit = Exit::Deoptimize(node.state.expect("a marked call has a state"));
                    break;
                }
                Some(Role::Directive(Directive::InCompiledCode)) => {
                    *node = Node::new(Op::Const(true.into()), &[], Some(Type::I32));
                }
                _ if Resumption::of(&node.op) == Some(Resumption::Before) => {}
                _ => continue,
            }
            if let Exit::Try { edges: [normal, _] } = &data.exit
                && index + 1 == data.body.len()
            {
                data.exit = Exit::Jump(normal.clone());
            }
        }
    }
    optimize::compact(graph);
}
