//! Follows one object through a method's locals. It reads bytecode, since a graph forgets the locals that are dead.

use super::watchers::Watchers;
use crate::library::{is_jdk, names};
use crate::objects::{Heap, InstanceId, ObjectId, Operation};
use crate::rules::called;
use classpath::Code;
use frontend::{Flow, Instruction, NodeId, live_locals};
use ir::{Constant, Op, Type};
use model::Classes;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::{BTreeMap, VecDeque};

/// A search ends, with nothing found, after this many visits for each node.
const VISITS: usize = 64;

/// A call at which a local names the object, and will not be read again.
pub struct Lapse {
    pub local: u16,
    /// The bci of the assignment.
    pub store: u16,
    pub call: Operation,
    /// Some path gets to the call without that assignment.
    pub is_partial: bool,
}

/// What is true at a point of one path.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct State {
    /// The locals that hold the object, each with the bci of its assignment.
    holders: BTreeMap<u16, u16>,
    /// How many of the topmost operands are the object.
    on_stack: u8,
    /// It has been read for something other than being watched.
    is_used: bool,
    is_watched_here: bool,
    /// It has been in use across a collection, so its author has thought about its life.
    was_kept: bool,
}

pub struct Locals<'a> {
    heap: &'a Heap<'a>,
    watchers: &'a Watchers<'a>,
    flow: Flow,
    /// Whether each node may read a local before it writes it.
    is_live: Box<dyn Fn(NodeId, u16) -> bool>,
    calls: FxHashMap<u16, Operation>,
}

impl<'a> Locals<'a> {
    pub fn of(
        heap: &'a Heap<'a>,
        watchers: &'a Watchers<'a>,
        instance: InstanceId,
        code: &Code,
    ) -> Option<Locals<'a>> {
        let flow = Flow::new(code, false).ok()?;
        let live = live_locals(&flow, Instruction::local_read);
        let calls = heap.operations_in(instance).filter(|&(at, _)| called(heap, at).is_some());
        let calls = calls.filter_map(|(at, _)| Some((heap.body(at).frame(at.value)?.bci, at))).collect();
        Some(Locals {
            heap,
            watchers,
            flow,
            is_live: Box::new(move |node, local| live[node].contains(local.into())),
            calls,
        })
    }

    /// An object that the method `is_found` elsewhere has owners of its own, unless the local exists only to hold it.
    pub fn lapse(&self, source: Operation, objects: &[ObjectId], is_found: bool) -> Option<Lapse> {
        let bci = self.heap.body(source).frame(source.value)?.bci;
        // A graph has no call of `Object`'s constructor, which follows `new` and `dup`.
        let skipped = if matches!(self.heap.node(source).op, Op::New(_)) { 3 } else { 1 };
        let start = |(id, node)| {
            Some((
                id,
                self.flow.code(node).iter().position(|it| it.0 == bci)? + skipped,
                State { on_stack: 1, ..State::default() },
            ))
        };
        let (mut pending, mut seen) =
            (VecDeque::from_iter(self.flow.nodes.iter().filter_map(start)), FxHashSet::default());
        'paths: while let Some((id, start, mut state)) =
            pending.pop_front().filter(|_| seen.len() < VISITS * self.flow.nodes.len())
        {
            let code = self.flow.code(&self.flow.nodes[id]);
            for (index, (bci, instruction)) in code.iter().enumerate().skip(start) {
                if let Some(&call) = self.calls.get(bci) {
                    let is_held = state.holders.keys().any(|&local| self.is_read_again(id, index, local));
                    let last = state.holders.iter().max_by_key(|&(_, store)| store).filter(|_| !is_held);
                    if let Some((&local, &store)) = last
                        && (!is_found || !state.is_used || state.is_watched_here)
                        && self.is_exposed(call, objects, &state, self.is_cleared_later(*bci, local))
                    {
                        return Some(Lapse {
                            local,
                            store,
                            call,
                            is_partial: self.has_way_around(store, *bci),
                        });
                    }
                    state.was_kept |= is_held && self.watchers.may_notice(call);
                    if self.watchers.starts_to_watch(call) && self.passes(call, objects) {
                        (state.is_used, state.is_watched_here) = (false, true);
                    }
                }
                state.step(*bci, instruction, code.get(index + 1).map(|next| &next.1));
                if state.holders.is_empty() && state.on_stack == 0 {
                    continue 'paths;
                }
            }
            for next in self.flow.nodes[id].edges().filter(|&next| seen.insert((next, state.clone()))) {
                pending.push_back((next, 0, state.clone()));
            }
        }
        None
    }

    /// Whether it matters that the object may be gone at the call, and nothing else keeps it.
    fn is_exposed(
        &self,
        call: Operation,
        objects: &[ObjectId],
        state: &State,
        is_cleared_later: bool,
    ) -> bool {
        let watchers = self.watchers;
        let cleans = objects.iter().any(|&object| watchers.watch(object).cleans);
        let is_only_named = !state.is_used && !state.was_kept && !is_cleared_later;
        let matters = watchers.asks_for(call, objects)
            || (watchers.may_notice(call) && !state.was_kept && !(is_cleared_later && state.is_used))
            || (cleans && self.uses_part(call, objects))
            || is_only_named;
        matters && {
            let kept = watchers.kept_by(self.live_objects(call));
            !objects.iter().all(|&object| kept.contains(object))
        }
    }

    /// Those of the operand stack, of the locals that are read again, and of the parameters, which callers may hold.
    fn live_objects(&self, call: Operation) -> Vec<ObjectId> {
        let body = self.heap.body(call);
        let Some(frame) = body.frame(call.value) else { return Vec::new() };
        let place = |(id, node)| Some((id, self.flow.code(node).iter().position(|it| it.0 == frame.bci)?));
        let place = self.flow.nodes.iter().find_map(place);
        let is_live = |&(slot, _): &(u16, _)| {
            slot >= frame.locals || place.is_some_and(|(id, index)| self.is_read_again(id, index, slot))
        };
        let values = (0..).zip(&frame.values).filter(is_live).filter_map(|(_, value)| value.as_ref());
        values
            .chain(body.graph.parameters())
            .flat_map(|&value| self.heap.objects_of(call.instance, value))
            .copied()
            .collect()
    }

    fn passes(&self, call: Operation, objects: &[ObjectId]) -> bool {
        (0..self.heap.node(call).args.len())
            .any(|index| self.heap.argument(call, index).iter().any(|it| objects.contains(it)))
    }

    /// Whether the call works with something that was taken from the object, such as a handle that its cleaner frees.
    fn uses_part(&self, call: Operation, objects: &[ObjectId]) -> bool {
        let heap = self.heap;
        let is_part = |&value| {
            let part = Operation { value, ..call };
            let is_getter = || {
                heap.callees(part).any(|callee| {
                    heap.operations_in(callee).all(|(_, node)| matches!(node.op, Op::Memory(..)))
                })
            };
            (matches!(heap.node(part).op, Op::Memory(..)) || is_getter())
                && heap.argument(part, 0).iter().any(|it| objects.contains(it))
        };
        let Some(method) = called(heap, call) else { return false };
        let arguments = &heap.node(call).args[..];
        match is_jdk(heap.classes, method) && !names(heap.classes, method).0.ends_with("/Unsafe") {
            true => !heap.classes.method(method).is_static() && is_part(&arguments[0]),
            false => arguments.iter().any(is_part),
        }
    }

    fn is_read_again(&self, id: NodeId, index: usize, local: u16) -> bool {
        let node = &self.flow.nodes[id];
        let touches = |it: &&Instruction| it.local_read().or(it.local_written()) == Some(local);
        let next = self.flow.code(node)[index..].iter().map(|(_, instruction)| instruction).find(touches);
        node.landing.is_some_and(|landing| (self.is_live)(landing, local))
            || next.map_or_else(
                || node.successors.iter().any(|&it| (self.is_live)(it, local)),
                |it| it.local_read().is_some(),
            )
    }

    fn is_cleared_later(&self, bci: u16, local: u16) -> bool {
        let clearing = [Instruction::Const(Constant::Null), Instruction::Store(Type::Ref, local)];
        self.flow
            .instructions
            .windows(2)
            .any(|pair| pair[0].0 > bci && pair.iter().map(|it| &it.1).eq(&clearing))
    }

    /// Whether a path from the method's start gets to the `goal` without passing the `store`.
    fn has_way_around(&self, store: u16, goal: u16) -> bool {
        let (mut pending, mut seen) = (vec![Flow::ENTRY], FxHashSet::default());
        while let Some(node) = pending.pop().map(|id| &self.flow.nodes[id]) {
            match self.flow.code(node).iter().find(|(bci, _)| [store, goal].contains(bci)) {
                Some(&(bci, _)) if bci == goal => return true,
                Some(_) => {}
                None => pending.extend(node.successors.iter().filter(|&&next| seen.insert(next))),
            }
        }
        false
    }
}

impl State {
    fn step(&mut self, bci: u16, instruction: &Instruction, next: Option<&Instruction>) {
        let on_stack = std::mem::take(&mut self.on_stack);
        match *instruction {
            Instruction::Load(_, local) if self.holders.contains_key(&local) => {
                self.on_stack = 1;
                self.is_used |= !matches!(next, Some(Instruction::Store(..)));
            }
            Instruction::Store(_, local) if on_stack > 0 => {
                self.holders.insert(local, bci);
                self.on_stack = on_stack - 1;
            }
            Instruction::Store(_, local) => _ = self.holders.remove(&local),
            Instruction::Dup { count: 1, under: 0 } if on_stack > 0 => self.on_stack = 2,
            Instruction::CheckCast(_) | Instruction::Goto(_) => self.on_stack = on_stack,
            _ => {}
        }
    }
}
