//! `Unsafe`'s accesses and fences. The modes that are not listed here are written in terms of these.

use ir::{Access, Builder, Condition, Graph, Op, Order, Place};
use model::{Classes, Kind, MethodId};

const VERBS: [&str; 6] = ["compareAndSet", "compareAndExchange", "getAndAdd", "getAndSet", "get", "put"];

pub(super) fn intrinsic(classes: &dyn Classes, method: MethodId) -> Option<Graph> {
    let declared = classes.method(method);
    let op = match &*declared.name {
        "fullFence" => Op::Fence(Order::Volatile),
        "loadFence" | "storeFence" | "storeStoreFence" => Op::Fence(Order::Ordered),
        name => {
            let (kind, access) = access_named(name)?;
            // Other overloads take a bare address, or a byte order.
            let operands = match access {
                Access::Load(_) => 0,
                Access::CompareExchange => 2,
                _ => 1,
            };
            let is_plain_form = declared.descriptor.starts_with("(Ljava/lang/Object;J")
                && declared.signature.parameters.len() == 3 + operands;
            is_plain_form.then_some(Op::Memory(Place::Raw(kind), access))?
        }
    };
    let mut builder = Builder::new(classes, method);
    let args = builder.parameters().split_off(1);
    let mut result = builder.push(op, &args);
    if declared.name.starts_with("compareAndSet") {
        result = builder.compare(Condition::Eq, result, args[2]);
    } else if declared.name.starts_with("getBoolean") {
        // The byte may hold any value, and a Java boolean only two.
        let zero = builder.constant(0);
        result = builder.compare(Condition::Ne, result, zero);
    }
    Some(builder.finish(Some(result)))
}

/// Reads a name such as `getIntAcquire`: a verb, a kind and a mode.
fn access_named(name: &str) -> Option<(Kind, Access)> {
    let (verb, rest) = VERBS.iter().find_map(|&verb| Some((verb, name.strip_prefix(verb)?)))?;
    let rest = rest.to_ascii_lowercase();
    let mut kinds = Kind::PRIMITIVES.into_iter().chain([Kind::Reference]);
    let (kind, mode) = kinds.find_map(|kind| Some((kind, rest.strip_prefix(kind.name())?)))?;
    let order = match mode {
        "" | "unaligned" => Order::Plain,
        "acquire" | "release" | "opaque" => Order::Ordered,
        "volatile" => Order::Volatile,
        _ => return None,
    };
    let access = match verb {
        "get" => Access::Load(order),
        "put" => Access::Store(order),
        _ if !matches!(kind, Kind::Int | Kind::Long | Kind::Reference) => return None,
        "getAndAdd" => Access::Add,
        "getAndSet" => Access::Exchange,
        _ => Access::CompareExchange,
    };
    Some((kind, access))
}
