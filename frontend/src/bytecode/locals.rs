//! Which locals are live, and which a loop changes: together they say where a block needs a parameter.

use super::{Flow, Instruction, NodeId};
use cranelift_entity::SecondaryMap;
use cranelift_entity::packed_option::PackedOption;
use smallvec::SmallVec;

#[derive(Clone, Default, PartialEq)]
pub struct LocalSet(SmallVec<[u64; 2]>);

impl LocalSet {
    pub fn contains(&self, local: usize) -> bool {
        self.word(local / 64) >> (local % 64) & 1 != 0
    }

    pub(super) fn insert(&mut self, local: u16) {
        self.add_word(usize::from(local / 64), 1 << (local % 64));
    }

    /// Adds the locals of `added` that are not in `except`, and tells whether any was new.
    fn add(&mut self, added: &LocalSet, except: &LocalSet) -> bool {
        let mut grew = false;
        for (index, word) in added.0.iter().enumerate() {
            grew |= self.add_word(index, word & !except.word(index));
        }
        grew
    }

    fn word(&self, index: usize) -> u64 {
        self.0.get(index).copied().unwrap_or(0)
    }

    fn add_word(&mut self, index: usize, word: u64) -> bool {
        let grows = word & !self.word(index) != 0;
        if grows {
            self.0.resize(self.0.len().max(index + 1), 0);
            self.0[index] |= word;
        }
        grows
    }
}

/// For each node, the locals that may be read, as `reads` tells, before they are written.
pub fn live_locals(
    flow: &Flow,
    reads: impl Fn(&Instruction) -> Option<u16>,
) -> SecondaryMap<NodeId, LocalSet> {
    let mut live = SecondaryMap::<NodeId, LocalSet>::with_capacity(flow.nodes.len());
    let mut written = SecondaryMap::<NodeId, LocalSet>::with_capacity(flow.nodes.len());
    for (id, node) in flow.nodes.iter() {
        for (_, instruction) in flow.code(node) {
            if let Some(local) = reads(instruction).filter(|&local| !written[id].contains(local.into())) {
                live[id].insert(local);
            }
            if let Some(local) = instruction.local_written() {
                written[id].insert(local);
            }
        }
    }

    let has_cycles = flow.nodes.iter().any(|(id, node)| node.edges().any(|next| next <= id));
    loop {
        let mut grew = false;
        for (id, node) in flow.nodes.iter().rev() {
            let mut set = std::mem::take(&mut live[id]);
            for &successor in &node.successors {
                grew |= set.add(&live[successor], &written[id]);
            }
            if let Some(landing) = node.landing {
                grew |= set.add(&live[landing], &LocalSet::default());
            }
            live[id] = set;
        }
        if !grew || !has_cycles {
            return live;
        }
    }
}

pub enum Loops {
    /// For each loop's header, the locals that the loop writes.
    Natural(SecondaryMap<NodeId, Option<LocalSet>>),
    /// Some loop has several entries.
    Irreducible,
}

impl Loops {
    pub fn find(flow: &Flow) -> Loops {
        let mut written = SecondaryMap::new();
        if flow.nodes.iter().all(|(id, node)| node.edges().all(|next| next > id)) {
            return Loops::Natural(written);
        }
        let mut predecessors = SecondaryMap::<NodeId, SmallVec<[NodeId; 4]>>::with_capacity(flow.nodes.len());
        for (id, node) in flow.nodes.iter() {
            node.edges().for_each(|next| predecessors[next].push(id));
        }

        let mut last_seen_in = SecondaryMap::<NodeId, PackedOption<NodeId>>::with_capacity(flow.nodes.len());
        let mut body = Vec::new();
        for header in flow.nodes.keys() {
            body.extend(predecessors[header].iter().filter(|&&latch| latch >= header));
            while let Some(id) = body.pop() {
                // Everything in a natural loop comes after its header.
                if id < header {
                    return Loops::Irreducible;
                }
                if std::mem::replace(&mut last_seen_in[id], header.into()) == header.into() {
                    continue;
                }
                let set: &mut LocalSet = written[header].get_or_insert_default();
                let code = flow.code(&flow.nodes[id]).iter();
                code.filter_map(|(_, instruction)| instruction.local_written())
                    .for_each(|local| set.insert(local));
                if id != header {
                    body.extend_from_slice(&predecessors[id]);
                }
            }
        }
        Loops::Natural(written)
    }
}
