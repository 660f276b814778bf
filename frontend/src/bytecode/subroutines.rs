//! Turns `jsr` and `ret` into jumps, by copying a subroutine's nodes for each of its callers.

use super::{Flow, Instruction, Invalid, Node, NodeId, live_locals};
use cranelift_entity::{EntityRef, PrimaryMap};
use model::OrderedSet;
use smallvec::{SmallVec, smallvec};

/// Nested subroutines multiply, so hostile code could ask for any number of copies.
const MAX_NODES: usize = 200_000;

/// The locals that hold return addresses, from the outermost call on, each with the node that it returns to.
type Returns = SmallVec<[(u16, NodeId); 2]>;

/// Afterwards `jsr` and `ret` each have one successor.
pub fn duplicate(flow: &Flow) -> Result<PrimaryMap<NodeId, Node>, Invalid> {
    // Forgetting an address that no `ret` can use leaves a subroutine by a jump or an exception, too.
    let needed = live_locals(flow, |instruction| match *instruction {
        Instruction::Ret(local) => Some(local),
        _ => None,
    });
    let still_needed = |target: NodeId, returns: &Returns| -> Returns {
        // A subroutine that may still return keeps its callers' addresses too.
        let innermost = returns.iter().rposition(|&(local, _)| needed[target].contains(local.into()));
        returns[..innermost.map_or(0, |position| position + 1)].into()
    };

    let mut copies = OrderedSet::from_iter([(Flow::ENTRY, Returns::new())]);
    let mut nodes = PrimaryMap::new();
    while let Some((original, returns)) = copies.get_index(nodes.len()).cloned() {
        if copies.len() > MAX_NODES {
            return Err("Subroutines are nested too deeply".into());
        }
        let node = &flow.nodes[original];
        let mut copy = |target, returns| NodeId::new(copies.insert_full((target, returns)).0);
        let successors = match flow.code(node).last() {
            Some((_, Instruction::Jsr(_))) => {
                let (subroutine, after) = (node.successors[0], node.successors[1]);
                let mut inner = returns.clone();
                if let Some(local) = address_local(flow, subroutine) {
                    inner.retain(|entry| entry.0 != local);
                    inner.push((local, after));
                }
                smallvec![copy(subroutine, inner)]
            }
            Some((_, Instruction::Ret(local))) => {
                let entry = returns.iter().find(|entry| entry.0 == *local);
                let &(_, after) = entry.ok_or("ret uses a local that holds no return address")?;
                smallvec![copy(after, still_needed(after, &returns))]
            }
            _ => node.successors.iter().map(|&next| copy(next, still_needed(next, &returns))).collect(),
        };
        let landing = node.landing.map(|landing| copy(landing, still_needed(landing, &returns)));
        nodes.push(Node { kind: node.kind.clone(), successors, landing });
    }
    Ok(nodes)
}

/// Where a subroutine keeps its return address. Every compiler stores it before any other reference.
fn address_local(flow: &Flow, subroutine: NodeId) -> Option<u16> {
    flow.code(&flow.nodes[subroutine]).iter().find_map(|(_, instruction)| match *instruction {
        Instruction::Store(ir::Type::Ref, local) => Some(local),
        _ => None,
    })
}
