//! What a graph's code will refer to, so that it can be laid out before the code is compiled.

use abi::symbols::NativeStyle;
use ir::{Check, Constant, Graph, Helper, Op, Place, Value};
use model::{ClassId, Classes, FieldId, MethodId, OrderedSet};
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Need {
    Method(MethodId),
    Helper(Helper),
    /// A virtual call, with its receivers if they are known.
    Dispatch(MethodId, Option<Arc<[ClassId]>>),
    Initializer(ClassId),
    /// A constant that is an object.
    Object(Constant),
    Static(FieldId),
    Field(FieldId),
    Allocation(ClassId),
    InstanceTest(ClassId),
    /// A method of this class has a frame at some call site.
    Frame(ClassId),
}

/// In the order of first use.
pub fn needs(graph: &Graph, classes: &dyn Classes) -> OrderedSet<Need> {
    let mut needs = OrderedSet::default();
    let mut seen_states = cranelift_entity::EntitySet::with_capacity(graph.states.len());
    let object = |&value: &Value| match graph.constant(value)? {
        object @ (Constant::String(_) | Constant::Class(_) | Constant::Object(_)) => {
            Some(Need::Object(object))
        }
        _ => None,
    };
    needs.insert(Need::Frame(classes.method(graph.method).class));
    for block in graph.reverse_postorder() {
        let block = &graph.blocks[block];
        for node in block.body.iter().map(|&value| &graph.nodes[value]) {
            needs.extend(node.args.iter().filter_map(object));
            needs.extend(of_operation(&node.op));
            match node.op {
                Op::Check(Check::Cast(class)) => {
                    needs.extend([Need::InstanceTest(class), Need::Object(Constant::Class(class))]);
                }
                Op::Check(Check::Store) => {
                    needs.extend(exact_component(graph, classes, node.args[0]).map(Need::InstanceTest));
                }
                _ => {}
            }
            let mut next = node.traced_state();
            while let Some(state) = next.filter(|&state| seen_states.insert(state)) {
                needs.insert(Need::Frame(classes.method(graph.states[state].method).class));
                needs.extend(graph.states[state].locals().iter().flatten().filter_map(object));
                next = graph.states[state].caller;
            }
        }
        needs.extend(block.exit.operand().iter().filter_map(object));
        needs.extend(block.exit.edges().iter().flat_map(|edge| &edge.args).filter_map(object));
    }
    needs
}

/// The component type of an array whose class is known exactly.
pub(crate) fn exact_component(graph: &Graph, classes: &dyn Classes, array: Value) -> Option<ClassId> {
    let stamp = graph.nodes[array].stamp;
    classes.class(stamp.class.filter(|_| stamp.exact)?).component()
}

fn of_operation(op: &Op) -> Option<Need> {
    Some(match *op {
        Op::Check(check) => Need::Helper(check.helper()),
        Op::InstanceOf(class) => Need::InstanceTest(class),
        Op::Memory(Place::Static(field), _) => Need::Static(field),
        Op::Memory(Place::Field(field), _) => Need::Field(field),
        Op::New(class) | Op::NewArray(class) => Need::Allocation(class),
        Op::Initialize(class) => Need::Initializer(class),
        Op::MonitorEnter => Need::Helper(Helper::MonitorEnter),
        Op::MonitorExit => Need::Helper(Helper::MonitorExit),
        Op::Call(method) => Need::Method(method),
        Op::CallVirtual { method, ref receivers } => Need::Dispatch(method, receivers.clone()),
        Op::CallNative(ref native) if native.style == NativeStyle::Full => Need::Helper(Helper::ThrowPending),
        _ => return None,
    })
}
