//! Finds a switch's case by tables, as few as its keys allow, and a search among those.

use super::{Lowering, SWITCH_LOCATION};
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{self as clif, InstBuilder};
use ir::Edge;

/// A table has at least this many keys, and at most this many holes in a row and for each key.
const MIN_TABLE_KEYS: usize = 4;
const MAX_GAP: i64 = 24;
const MAX_ENTRIES_PER_KEY: usize = 6;
/// A case that a profile finds this likely is tested for first.
const DOMINANT: f64 = 0.6;

type Case = (i32, clif::Block);

impl Lowering<'_> {
    /// Ends the block. `targets` has one for each edge.
    pub(super) fn select_case(
        &mut self,
        value: clif::Value,
        keys: &[i32],
        edges: &[Edge],
        targets: &[clif::Block],
    ) {
        let default = targets[keys.len()];
        let is_dominant = |&index: &usize| edges[index].chance.get().is_some_and(|it| it > DOMINANT);
        if let Some(index) = (0..keys.len()).find(is_dominant) {
            self.test_case(value, (keys[index], targets[index]));
        }
        let cases: Vec<_> =
            keys.iter().copied().zip(targets.iter().copied()).filter(|it| it.1 != default).collect();
        let mut groups = Vec::new();
        for close in cases.chunk_by(|a, b| i64::from(b.0) - i64::from(a.0) <= MAX_GAP) {
            let span = close[close.len() - 1].0.abs_diff(close[0].0) as usize;
            let is_table = close.len() >= MIN_TABLE_KEYS && span < MAX_ENTRIES_PER_KEY * close.len();
            groups.extend(close.chunks(if is_table { close.len() } else { 1 }));
        }
        self.search(value, &groups, default);
    }

    fn search(&mut self, value: clif::Value, groups: &[&[Case]], default: clif::Block) {
        match *groups {
            [cases] if cases.len() > 1 => self.jump_by_table(value, cases, default),
            _ if groups.len() < MIN_TABLE_KEYS && groups.iter().all(|cases| cases.len() == 1) => {
                groups.iter().for_each(|cases| self.test_case(value, cases[0]));
                self.ins().jump(default, &[]);
            }
            _ => {
                let halves = <[_; 2]>::from(groups.split_at(groups.len() / 2));
                let blocks = halves.map(|_| self.new_block(self.is_cold));
                let is_low =
                    self.ins().icmp_imm_s(IntCC::SignedLessThan, value, i64::from(halves[1][0][0].0));
                self.ins().brif(is_low, blocks[0], &[], blocks[1], &[]);
                for (block, half) in blocks.into_iter().zip(halves) {
                    self.enter(block);
                    self.search(value, half, default);
                }
            }
        }
    }

    fn test_case(&mut self, value: clif::Value, (key, target): Case) {
        let (matches, next) =
            (self.ins().icmp_imm_s(IntCC::Equal, value, i64::from(key)), self.new_block(self.is_cold));
        self.ins().brif(matches, target, &[], next, &[]);
        self.enter(next);
    }

    fn jump_by_table(&mut self, value: clif::Value, cases: &[Case], default: clif::Block) {
        let first = cases[0].0;
        let mut targets = Vec::new();
        for &(key, target) in cases {
            targets.resize(key.abs_diff(first) as usize, default);
            targets.push(target);
        }
        let index = self.ins().iadd_imm_s(value, i64::from(first.wrapping_neg()));
        let mut call = |block| self.builder.func.dfg.block_call(block, &[]);
        let table = clif::JumpTableData::new(call(default), &Vec::from_iter(targets.into_iter().map(call)));
        let table = self.builder.create_jump_table(table);
        self.builder.set_srcloc(clif::SourceLoc::new(SWITCH_LOCATION));
        self.ins().br_table(index, table);
        self.restore_location();
    }
}
