//! Where one method gets its classes and names from, and where it puts them.
//!
//! Only places that are declared as `Class` or `String` are told apart. All the others, such as arrays, collections
//! and parameters of type `Object`, count as one: [`Place::Shared`].

use super::supertypes;
use crate::World;
use crate::heap::lookups::{is_lookup, name_argument};
use crate::names::{CLASS, OBJECT};
use ir::{Access, Constant, Exit, Graph, Op, Program, Type, Value};
use model::{ClassId, Classes, FieldId, Flags, MethodId, StringId};
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::hash::BuildHasher;

const CLASS_TYPE: &str = "Ljava/lang/Class;";
const STRING_TYPE: &str = "Ljava/lang/String;";
/// The JDK's methods of these names keep none of their arguments.
const FORGETFUL: [&str; 8] =
    ["append", "valueOf", "equals", "get", "contains", "containsKey", "remove", "requireNonNull"];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Place {
    /// Counting a receiver.
    Parameter(Selector, usize),
    Result(Selector),
    Field(FieldId),
    /// An argument of the lookups of one name that a method makes.
    Argument(MethodId, Selector, usize),
    Shared,
}

/// Stands for all the methods that a call may reach.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Selector(u64);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Source {
    Place(Place),
    Null,
    /// The class, or its name.
    Literal {
        class: ClassId,
        holder: ClassId,
    },
    Text(StringId),
    /// `getClass` of an object of this type.
    Instance(ClassId),
    /// The class that the names in a place stand for.
    Named(Place),
    /// Something that is computed or read.
    Unknown,
}

impl Place {
    pub fn argument(world: &World, caller: MethodId, callee: MethodId, index: usize) -> Place {
        Place::Argument(caller, Selector(FxBuildHasher.hash_one(&world.classes.method(callee).name)), index)
    }
}

impl Selector {
    fn of(world: &World, id: MethodId) -> Selector {
        let method = world.classes.method(id);
        let class = is_bound(world, id).then(|| &world.classes.class(method.class).name);
        Selector(FxBuildHasher.hash_one((class, &method.name, &method.descriptor)))
    }
}

fn is_bound(world: &World, method: MethodId) -> bool {
    let method = world.classes.method(method);
    method.flags.intersects(Flags::STATIC | Flags::PRIVATE) || &*method.name == "<init>"
}

fn is_tracked(descriptor: &str) -> bool {
    matches!(descriptor, CLASS_TYPE | STRING_TYPE)
}

/// The descriptor of each of a call's arguments, and that of its result.
fn types_of<'a>(world: &'a World, method: MethodId) -> (Vec<&'a str>, &'a str) {
    let method = world.classes.method(method);
    let (mut parameters, result) = model::split_descriptor(&method.descriptor).unwrap_or_default();
    parameters.splice(..0, (!method.is_static()).then_some(""));
    (parameters, result)
}

pub(super) fn summarize(world: &World, method: MethodId) -> Vec<(Place, Source)> {
    let graph = world.graph(method);
    let blocks: Vec<_> = graph.reverse_postorder().into_iter().map(|block| &graph.blocks[block]).collect();
    let mut incoming: FxHashMap<Value, Vec<Value>> = FxHashMap::default();
    for edge in blocks.iter().flat_map(|block| block.exit.edges()) {
        // A handler's first parameter has no argument.
        let pairs = graph.blocks[edge.target].params.iter().rev().zip(edge.args.iter().rev());
        for (&parameter, &argument) in pairs.filter(|(_, value)| graph.nodes[**value].ty == Some(Type::Ref)) {
            incoming.entry(parameter).or_default().push(argument);
        }
    }
    let (parameters, result) = types_of(world, method);
    let mut summary = Summary { world, graph: &graph, parameters, incoming, edges: Vec::new() };
    for block in blocks {
        block.body.iter().for_each(|&value| summary.operation(value));
        if let Exit::Return(Some(value)) = block.exit {
            summary.put(value, is_tracked(result).then(|| Place::Result(Selector::of(world, method))));
            if result == CLASS_TYPE && summary.is_called_by_jdk() {
                summary.put(value, None);
            }
        }
    }
    summary.edges
}

struct Summary<'a> {
    world: &'a World<'a>,
    graph: &'a Graph,
    parameters: Vec<&'a str>,
    /// What each block parameter may be.
    incoming: FxHashMap<Value, Vec<Value>>,
    edges: Vec<(Place, Source)>,
}

impl Summary<'_> {
    fn operation(&mut self, value: Value) {
        let (world, node) = (self.world, &self.graph.nodes[value]);
        match node.op {
            Op::Memory(place, Access::Store(_) | Access::Exchange | Access::CompareExchange) => {
                self.put(node.args[node.args.len() - 1], self.tracked_field(place).map(Place::Field))
            }
            Op::Call(callee) | Op::CallVirtual { method: callee, .. } => {
                let (class, name) = world.names(callee);
                let is_reflection = class == CLASS || class.starts_with("java/lang/reflect/");
                for (index, (&argument, ty)) in node.args.iter().zip(types_of(world, callee).0).enumerate() {
                    if is_lookup(world, callee) {
                        self.put(argument, Some(Place::argument(world, self.graph.method, callee, index)));
                    } else if world.is_application(callee) && !ty.is_empty() {
                        let parameter = || Place::Parameter(Selector::of(world, callee), index);
                        self.put(argument, is_tracked(ty).then(parameter));
                    } else if !matches!(ty, "" | STRING_TYPE) && !is_reflection && !FORGETFUL.contains(&name)
                    {
                        self.put(argument, None);
                    }
                }
            }
            _ => {}
        }
    }

    /// Without a place, the value is shared, which matters only if it is known to be a class or the name of one.
    fn put(&mut self, value: Value, place: Option<Place>) {
        if self.graph.nodes[value].ty != Some(Type::Ref) {
            return;
        }
        let (mut values, mut next) = (vec![value], 0);
        while let Some(&value) = values.get(next) {
            next += 1;
            let (source, inputs) = self.source_of(value);
            for &input in inputs {
                if !values.contains(&input) {
                    values.push(input);
                }
            }
            match (place, source) {
                (_, None) | (None, Some(Source::Null | Source::Text(_) | Source::Unknown)) => {}
                (_, Some(source)) => self.edges.push((place.unwrap_or(Place::Shared), source)),
            }
            if let Some(place) = place.filter(|_| self.may_be_injected(value)) {
                self.edges.push((place, Source::Unknown));
            }
        }
    }

    /// Where a value comes from, and the other values of this method that it may be.
    fn source_of(&self, value: Value) -> (Option<Source>, &[Value]) {
        let (world, graph, node) = (self.world, self.graph, &self.graph.nodes[value]);
        let literal = |class| Source::Literal { class, holder: world.classes.method(graph.method).class };
        let instance =
            || Source::Instance(graph.nodes[node.args[0]].stamp.class.unwrap_or(world.class(OBJECT)));
        let source = match node.op {
            Op::Const(Constant::Class(class)) => literal(class),
            Op::Const(Constant::String(text)) => Source::Text(text),
            Op::Const(Constant::Null) => Source::Null,
            Op::ClassOf => instance(),
            Op::Select => return (None, &node.args[1..]),
            Op::Param => match graph.parameters().iter().position(|&parameter| parameter == value) {
                Some(index) if is_tracked(self.parameters[index]) => {
                    Source::Place(Place::Parameter(Selector::of(world, graph.method), index))
                }
                Some(_) => Source::Unknown,
                None => return (None, self.incoming.get(&value).map_or(&[], Vec::as_slice)),
            },
            Op::Memory(place, _) => {
                self.tracked_field(place).map_or(Source::Unknown, |field| Source::Place(Place::Field(field)))
            }
            Op::Call(callee) | Op::CallVirtual { method: callee, .. } => match world.names(callee) {
                (_, "getClass") if !world.is_application(callee) => instance(),
                (CLASS, "getSuperclass" | "asSubclass" | "getComponentType" | "componentType")
                | ("java/util/Objects", "requireNonNull") => return (None, &node.args[..1]),
                (CLASS, "getName") => match graph.constant(node.args[0]) {
                    Some(Constant::Class(class)) => literal(class),
                    _ => Source::Unknown,
                },
                _ if let Some(index) = name_argument(world, callee) => {
                    Source::Named(Place::argument(world, graph.method, callee, index))
                }
                _ if self.is_followed(callee) => Source::Place(Place::Result(Selector::of(world, callee))),
                _ => Source::Unknown,
            },
            _ => Source::Unknown,
        };
        (Some(source), &[])
    }

    fn is_followed(&self, callee: MethodId) -> bool {
        let method = self.world.classes.method(callee);
        let class = self.world.classes.class(method.class);
        method.descriptor.rsplit(')').next().is_some_and(is_tracked)
            && !class.is_jdk()
            && !class.flags.contains(Flags::ANNOTATION)
    }

    /// Whether the JDK or data binding may supply the value, besides the program's own code.
    fn may_be_injected(&self, value: Value) -> bool {
        match self.graph.nodes[value].op {
            Op::Memory(ir::Place::Field(field), _) => {
                let field = self.world.classes.field(field);
                !field.flags.contains(Flags::FINAL) || self.world.is_record(field.class)
            }
            Op::Param => self.graph.parameters().contains(&value) && self.is_called_by_jdk(),
            _ => false,
        }
    }

    fn is_called_by_jdk(&self) -> bool {
        let (world, method) = (self.world, self.world.classes.method(self.graph.method));
        let mut waiting = Vec::from_iter((!is_bound(world, self.graph.method)).then_some(method.class));
        while let Some(class) = waiting.pop() {
            let declares = world.classes.find_method(class, &method.name, &method.descriptor).is_some();
            if declares && world.classes.class(class).is_jdk() {
                return true;
            }
            waiting.extend(supertypes(world, class));
        }
        false
    }

    fn tracked_field(&self, place: ir::Place) -> Option<FieldId> {
        let (ir::Place::Field(id) | ir::Place::Static(id)) = place else { return None };
        let field = self.world.classes.field(id);
        let is_primitive_class = &*field.name == "TYPE";
        (is_tracked(&field.descriptor) && !is_primitive_class).then_some(id)
    }
}
