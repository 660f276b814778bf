//! `unclosed-resource`: a file, socket or thread pool that some path neither closes nor hands on.
//!
//! `paths` follows one resource through one method. What a call does with it is known from `resources` for the
//! JDK, and for the application from following the callee's parameter in the same way.

mod paths;
mod resources;

use super::called;
use crate::library::{self, is_jdk};
use crate::objects::{Heap, Operation};
use crate::{Finding, Rule};
use ir::{Exit, Op};
use model::{ClassId, Classes, MethodId, OrderedSet};
use paths::{Fates, Leak};
use resources::Handling;
use rustc_hash::FxHashMap;

/// How many calls deep an exception may be thrown and still count as a way out.
const THROW_DEPTH: u8 = 2;

struct Search<'a> {
    heap: &'a Heap<'a>,
    /// The class of the resource that each method opens and returns.
    openers: FxHashMap<MethodId, Option<ClassId>>,
    parameters: FxHashMap<(MethodId, usize), Handling>,
    library_openers: FxHashMap<MethodId, Option<ClassId>>,
    thrown: FxHashMap<(MethodId, u8), OrderedSet<ClassId>>,
    findings: Vec<Finding>,
}

pub fn find(heap: &Heap) -> Vec<Finding> {
    let mut search = Search {
        heap,
        openers: FxHashMap::default(),
        parameters: FxHashMap::default(),
        library_openers: FxHashMap::default(),
        thrown: FxHashMap::default(),
        findings: Vec::new(),
    };
    let opens = |&(_, method): &(Operation, MethodId)| search.library_opener(method).is_some();
    let sources: Vec<_> = heap.library_calls().filter(opens).map(|(at, _)| heap.body(at).method()).collect();
    search.check_with_callers(sources);
    search.findings
}

impl Search<'_> {
    fn library_opener(&mut self, method: MethodId) -> Option<ClassId> {
        *self.library_openers.entry(method).or_insert_with(|| resources::opened_by(self.heap.classes, method))
    }

    /// A method that returns a resource makes it the concern of its callers.
    fn check_with_callers(&mut self, mut pending: Vec<MethodId>) {
        let (heap, mut callers) = (self.heap, None);
        while let Some(method) = pending.pop() {
            let was_opener = self.openers.get(&method).is_some_and(Option::is_some);
            let returned = self.check(method);
            self.openers.insert(method, returned);
            if returned.is_some() && !was_opener {
                pending
                    .extend(callers.get_or_insert_with(|| heap.callers()).get(&method).into_iter().flatten());
            }
        }
    }

    /// Returns the class of a resource that the method opens for its caller.
    fn check(&mut self, method: MethodId) -> Option<ClassId> {
        let (heap, mut returned) = (self.heap, None);
        let instance = heap.widest_instance(method);
        for (at, node) in heap.operations_in(instance) {
            let Some(callee) = called(heap, at) else { continue };
            let own = || self.callees(at).into_iter().find_map(|callee| *self.openers.get(&callee)?);
            let Some(class) = own().or_else(|| self.library_opener(callee)) else { continue };
            let is_constructor = &*heap.classes.method(callee).name == "<init>";
            let resource = if is_constructor { node.args[0] } else { at.value };
            let Fates { leak, is_returned, .. } = paths::follow(self, at.instance, Some(at.value), resource);
            // A subclass's constructor opens the resource for whoever makes the instance.
            let is_own_receiver = is_constructor && heap.body(at).graph.nodes[resource].op == Op::Param;
            if is_returned || is_own_receiver {
                returned = Some(class);
            }
            if let Some(leak) = leak.filter(|_| !is_own_receiver) {
                self.report(at, callee, class, leak);
            }
        }
        returned
    }

    fn report(&mut self, at: Operation, opener: MethodId, class: ClassId, leak: Leak) {
        let (heap, name) = (self.heap, self.heap.type_name(class));
        let (way, near) = match leak {
            Leak::Return(near) => ("the method returns".into(), near),
            Leak::Throw(near) => ("the method throws".into(), near),
            Leak::Failure(call, callee) => (format!("{} throws", heap.short_name(callee)), Some(call)),
            Leak::Replaced => ("a loop opens the next one".into(), None),
        };
        let message = format!("A {name} is still open when {way}");
        let subject = name.rsplit('.').next().unwrap_or_default().to_owned();
        let mut finding =
            heap.finding(Rule::UnclosedResource, at, subject, message, ("open", heap.short_name(opener)));
        finding.causes.push(heap.step("leak", way, Operation { value: near.unwrap_or(at.value), ..at }));
        self.findings.push(Finding { note: Some("Open it in a try-with-resources statement"), ..finding });
    }

    /// In any instance of the caller.
    fn callees(&self, at: Operation) -> OrderedSet<MethodId> {
        let heap = self.heap;
        let calls =
            heap.methods[&heap.body(at).method()].iter().map(|&instance| Operation { instance, ..at });
        let callees =
            calls.flat_map(|call| heap.callees(call)).map(|callee| heap.instances[callee].body.method());
        let name = called(heap, at).map(|method| &heap.classes.method(method).name);
        callees.filter(|&callee| Some(&heap.classes.method(callee).name) == name).collect()
    }

    /// What a call does with a resource that is its argument at this index.
    fn handling(&mut self, at: Operation, method: MethodId, index: usize) -> Handling {
        let classes = self.heap.classes;
        let is_receiver = index == 0 && !classes.method(method).is_static();
        if is_jdk(classes, method) || (is_receiver && resources::is_closing(&classes.method(method).name)) {
            return resources::handling(classes, method, index);
        }
        let handlings = self.callees(at).into_iter().map(|callee| self.handling_in(callee, index));
        handlings.max().unwrap_or(Handling::Takes)
    }

    fn handling_in(&mut self, method: MethodId, index: usize) -> Handling {
        if let Some(&known) = self.parameters.get(&(method, index)) {
            return known;
        }
        self.parameters.insert((method, index), Handling::Borrows);
        let instance = self.heap.widest_instance(method);
        let parameter = self.heap.instances[instance].body.graph.parameters()[index];
        let handling = match paths::follow(self, instance, None, parameter) {
            Fates { is_released: true, .. } => Handling::Takes,
            Fates { is_returned: true, .. } => Handling::Wraps,
            _ => Handling::Borrows,
        };
        self.parameters.insert((method, index), handling);
        handling
    }

    /// The exceptions that a call declares, and those that the application throws just below it.
    fn failures(&mut self, at: Operation, depth: u8) -> OrderedSet<ClassId> {
        let classes = self.heap.classes;
        let Some(method) =
            called(self.heap, at).filter(|&it| !resources::is_closing(library::names(classes, it).1))
        else {
            return OrderedSet::default();
        };
        let mut failures = OrderedSet::from_iter(resources::declared_exceptions(classes, method));
        if depth > 0 {
            self.callees(at)
                .into_iter()
                .for_each(|callee| failures.extend(self.thrown_by(callee, depth - 1)));
        }
        failures
    }

    fn thrown_by(&mut self, method: MethodId, depth: u8) -> OrderedSet<ClassId> {
        if let Some(known) = self.thrown.get(&(method, depth)) {
            return known.clone();
        }
        let (heap, mut thrown) = (self.heap, OrderedSet::default());
        let instance = heap.widest_instance(method);
        let body = &heap.instances[instance].body;
        for block in body.blocks(heap.instances[instance].extent).map(|block| &body.graph.blocks[block]) {
            let unhandled =
                &block.body[..block.body.len() - usize::from(matches!(block.exit, Exit::Try { .. }))];
            unhandled
                .iter()
                .for_each(|&value| thrown.extend(self.failures(Operation { instance, value }, depth)));
            if let Exit::Throw(value) = block.exit {
                thrown.extend(
                    Some(body.graph.nodes[value].stamp)
                        .filter(|stamp| stamp.exact)
                        .and_then(|stamp| stamp.class),
                );
            }
        }
        self.thrown.entry((method, depth)).or_insert(thrown).clone()
    }
}
