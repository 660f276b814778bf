//! Arranges a method's code as a tree of inlined calls and of the scopes of variables, and finds where each variable is.

use crate::cpu::Cpu;
use crate::{Compiled, Program, Variables};
use codegen::source_map::{Location, Place, PlaceId, Point, Statement};
use cranelift_entity::{PrimaryMap, SecondaryMap, entity_impl};
use gimli::Register;
use model::{Kind, MethodId};
use rustc_hash::{FxHashMap, FxHashSet};
use std::cmp::Reverse;
use std::ops::Range;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ScopeId(u32);
entity_impl!(ScopeId);

/// Offsets count from the method's first byte.
pub struct Scope<'a> {
    /// It comes earlier.
    pub parent: Option<ScopeId>,
    pub role: Role,
    pub ranges: Vec<Range<u32>>,
    pub variables: Vec<Tracked<'a>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Role {
    Method,
    Inlined {
        method: MethodId,
        caller: MethodId,
        bci: u16,
        line: u16,
    },
    /// Of the variable with this index among its method's.
    Block(usize),
    /// A statement's further copy, at this offset. gdb sets one breakpoint in a block, so each copy needs its own.
    Copy(u32),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Home {
    Register(Register),
    At(Location),
}

pub struct Tracked<'a> {
    pub name: String,
    /// `None` for the receiver.
    pub descriptor: Option<&'a str>,
    pub homes: Vec<(Range<u32>, Home)>,
    slot: u16,
    /// Bytecode indices.
    scope: Range<u16>,
}

struct Builder<'a> {
    program: &'a Program<'a>,
    places: &'a PrimaryMap<PlaceId, Place>,
    scopes: PrimaryMap<ScopeId, Scope<'a>>,
    children: FxHashMap<(ScopeId, Role), ScopeId>,
    /// Each one's innermost scope.
    of_places: SecondaryMap<PlaceId, Option<ScopeId>>,
    variables: FxHashMap<MethodId, Variables<'a>>,
    /// The methods whose locals the code keeps.
    with_locals: FxHashSet<MethodId>,
    /// An inlined method that is shown in the place of the compiled one.
    stand_in: Option<MethodId>,
}

const ROOT: ScopeId = ScopeId(0);

pub fn of<'a>(program: &'a Program, cpu: &Cpu, method: &Compiled<'a>) -> PrimaryMap<ScopeId, Scope<'a>> {
    let (places, spans) = (&method.map.places, &method.map.spans);
    let with_locals = places.values().filter(|it| !it.locals.is_empty()).map(|it| it.method).collect();
    let (scopes, children, of_places, variables) = Default::default();
    let shown = program.shown(method);
    let stand_in = (shown != method.method).then_some(shown);
    let mut builder =
        Builder { program, places, scopes, children, of_places, variables, with_locals, stand_in };
    let mut parameters = builder.parameters(shown);
    let registers = cpu.argument_registers(&program.classes.method(method.method).signature.parameters);
    let at_entry = 0..cpu.link_size(program.code_of(method)) + 1;
    for (parameter, register) in parameters.iter_mut().zip(registers).filter(|_| stand_in.is_none()) {
        parameter.homes.extend(register.map(|it| (at_entry.clone(), Home::Register(it))));
    }
    builder.scopes.push(Scope {
        parent: None,
        role: Role::Method,
        ranges: Vec::new(),
        variables: parameters,
    });

    let mut opened = FxHashSet::default();
    let ends = spans.iter().skip(1).map(|&(offset, _)| offset).chain([method.range.len() as u32]);
    for (&(start, ref point), end) in spans.iter().zip(ends) {
        let (mut scope, line) = (builder.scope_of(point.place), places[point.place].line);
        if point.statement.is_some()
            && !opened.insert((scope, line))
            && point.statement == Some(Statement::Opening)
        {
            scope = builder.child(scope, Role::Copy(start), |_| Vec::new());
        }
        builder.cover(scope, point, start..end);
        if stand_in.is_none() {
            builder.locate_arguments(method.method, point, start..end);
        }
    }
    builder.scopes
}

impl<'a> Builder<'a> {
    /// Outer variables come before inner ones.
    fn variables(&mut self, method: MethodId) -> &Variables<'a> {
        self.variables.entry(method).or_insert_with(|| {
            let mut variables = self.program.sources.variables(method);
            variables.named.sort_by_key(|it| (it.scope.start, Reverse(it.scope.end), it.slot));
            variables
        })
    }

    fn parameters(&mut self, id: MethodId) -> Vec<Tracked<'a>> {
        let method = self.program.classes.method(id);
        let declared = model::split_descriptor(&method.descriptor).into_iter().flat_map(|parts| parts.0);
        let descriptors = (!method.is_static()).then_some(None).into_iter().chain(declared.map(Some));
        let (named, mut next_slot) = (&self.variables(id).named, 0);
        let track = |(index, (descriptor, kind)): (usize, (Option<&'a str>, &Kind))| {
            let slot = next_slot;
            next_slot += 1 + u16::from(matches!(kind, Kind::Long | Kind::Double));
            let variable = named.iter().find(|it| it.slot == slot && it.scope.start == 0);
            let unnamed = || {
                descriptor
                    .map_or("this".into(), |_| format!("arg{}", index - usize::from(!method.is_static())))
            };
            let (name, scope) =
                variable.map_or_else(|| (unnamed(), 0..u16::MAX), |it| (it.name.into(), it.scope.clone()));
            Tracked { name, descriptor, homes: Vec::new(), slot, scope }
        };
        descriptors.zip(&method.signature.parameters).enumerate().map(track).collect()
    }

    fn child(
        &mut self,
        parent: ScopeId,
        role: Role,
        variables: impl FnOnce(&mut Self) -> Vec<Tracked<'a>>,
    ) -> ScopeId {
        if let Some(&child) = self.children.get(&(parent, role)) {
            return child;
        }
        let variables = variables(self);
        let child = self.scopes.push(Scope { parent: Some(parent), role, ranges: Vec::new(), variables });
        self.children.insert((parent, role), child);
        child
    }

    fn scope_of(&mut self, id: PlaceId) -> ScopeId {
        if let Some(scope) = self.of_places[id] {
            return scope;
        }
        let place @ &Place { method, .. } = &self.places[id];
        let is_root = |&call: &PlaceId| self.stand_in == Some(method) && self.places[call].caller.is_none();
        let mut scope = place.caller.filter(|call| !is_root(call)).map_or(ROOT, |call| {
            let (outer, Place { method: caller, bci, line, .. }) = (self.scope_of(call), &self.places[call]);
            let role = Role::Inlined { method, caller: *caller, bci: *bci, line: *line };
            self.child(outer, role, |it| {
                if it.with_locals.contains(&method) { it.parameters(method) } else { Vec::new() }
            })
        });
        let count = if place.locals.is_empty() { 0 } else { self.variables(method).named.len() };
        for index in 0..count {
            let variable = &self.variables[&method].named[index];
            // Only parameters have values from the start.
            if variable.scope.start != 0 && variable.scope.contains(&place.bci) {
                let (name, descriptor, slot, range) =
                    (variable.name, Some(variable.descriptor), variable.slot, variable.scope.clone());
                let track = |_: &mut _| {
                    vec![Tracked { name: name.into(), descriptor, homes: Vec::new(), slot, scope: range }]
                };
                scope = self.child(scope, Role::Block(index), track);
            }
        }
        *self.of_places[id].insert(scope)
    }

    /// Adds the range to the scope and to those around it, with the homes that their variables have there.
    fn cover(&mut self, innermost: ScopeId, point: &Point, range: Range<u32>) {
        let (mut next, mut place) = (Some(innermost), &self.places[point.place]);
        while let Some(scope) = next.map(|id| &mut self.scopes[id]) {
            match scope.ranges.last_mut() {
                Some(last) if last.end == range.start => last.end = range.end,
                _ => scope.ranges.push(range.clone()),
            }
            for variable in scope.variables.iter_mut().filter(|it| it.scope.contains(&place.bci)) {
                if let Some(&Some(location)) = place.locals.get(usize::from(variable.slot)) {
                    variable.add_home(range.clone(), location);
                }
            }
            if let (Role::Inlined { .. }, Some(call)) = (scope.role, place.caller) {
                place = &self.places[call];
            }
            next = scope.parent;
        }
    }

    /// An argument is its parameter's value only if the method never assigns to that.
    fn locate_arguments(&mut self, method: MethodId, point: &Point, range: Range<u32>) {
        for &(index, location) in &point.arguments {
            let parameter = self.scopes[ROOT].variables.get_mut(usize::from(index));
            if let Some(parameter) =
                parameter.filter(|it| !self.variables[&method].written.contains(&it.slot))
            {
                parameter.add_home(range.clone(), location);
            }
        }
    }
}

impl Tracked<'_> {
    /// Where it has a home already, that stays.
    fn add_home(&mut self, range: Range<u32>, location: Location) {
        let start = self.homes.last().map_or(range.start, |(last, _)| last.end.max(range.start));
        match self.homes.last_mut() {
            _ if start >= range.end => {}
            Some((last, home)) if last.end == start && *home == Home::At(location) => last.end = range.end,
            _ => self.homes.push((start..range.end, Home::At(location))),
        }
    }
}
