//! Runs graphs, and panics if an operation's precondition or a stamp does not hold.

use cranelift_entity::{EntityRef, SecondaryMap};
use ir::vector::VectorLoop;
use ir::{Access, Check, Constant, Exit, Graph, Node, Op, Place, Program, Sample, Stamp, Value, semantics};
use model::{ClassId, Classes, FieldId, MethodId, ObjectId, OrderedMap};
use std::sync::Arc;

pub struct Machine<'a> {
    sample: &'a Sample,
    graphs: &'a OrderedMap<MethodId, Arc<Graph>>,
    objects: Vec<Object>,
    statics: OrderedMap<FieldId, Constant>,
    /// The effects so far: native calls, and the checks that have failed, with their frames.
    pub trace: Vec<String>,
    /// The lines of the calls that are running.
    stack: Vec<u16>,
    /// How many more blocks may run.
    pub fuel: usize,
}

struct Object {
    class: ClassId,
    fields: OrderedMap<FieldId, Constant>,
    elements: Vec<Constant>,
    locks: u32,
}

pub enum Abrupt {
    Throws(Constant),
    OutOfFuel,
}

type Outcome = Result<Option<Constant>, Abrupt>;

fn int(value: Constant) -> i32 {
    let Constant::Int(value) = value else { panic!("{value:?} is no int") };
    value
}

/// The lines of a node's frames, outermost first.
fn lines(graph: &Graph, node: &Node) -> Vec<u16> {
    let frames = std::iter::successors(node.state, |&state| graph.states[state].caller);
    frames.map(|state| graph.states[state].line).collect::<Vec<_>>().into_iter().rev().collect()
}

impl<'a> Machine<'a> {
    pub fn new(sample: &'a Sample, graphs: &'a OrderedMap<MethodId, Arc<Graph>>, fuel: usize) -> Machine<'a> {
        let (objects, statics, trace, stack) = Default::default();
        Machine { sample, graphs, objects, statics, trace, stack, fuel }
    }

    pub fn allocate(&mut self, class: ClassId, length: i32) -> Constant {
        let zero =
            self.sample.class(class).element().map_or(Constant::Null, |kind| Constant::zero(kind.into()));
        let elements = vec![zero; length.try_into().expect("the length is not negative")];
        self.objects.push(Object { class, fields: OrderedMap::default(), elements, locks: 0 });
        Constant::Object(ObjectId::new(self.objects.len() - 1))
    }

    fn object(&mut self, reference: Constant) -> &mut Object {
        let Constant::Object(object) = reference else { panic!("{reference:?} is no object") };
        &mut self.objects[object.index()]
    }

    fn is_instance(&mut self, reference: Constant, class: ClassId) -> bool {
        reference != Constant::Null && self.sample.is_subtype(self.object(reference).class, class)
    }

    /// All that the roots and the static fields lead to, in a form that does not depend on the order of allocation.
    pub fn describe(&mut self, roots: &[Constant]) -> String {
        self.statics.sort_by_key(|field, _| field.index());
        let statics = self.statics.values().filter(|value| !value.is_zero());
        let mut pending: Vec<_> = roots.iter().chain(statics).copied().collect();
        let (mut seen, mut text) = (model::OrderedSet::default(), String::new());
        while let Some(value) = pending.pop() {
            let Constant::Object(id) = value else {
                text += &format!("{value:?} ");
                continue;
            };
            let (number, is_new) = seen.insert_full(id);
            let object = &self.objects[id.index()];
            text += &format!("#{number} {} locks {} ", self.sample.class(object.class).name, object.locks);
            let fields = self.sample.instance_fields(object.class).into_iter();
            let zero = |field| Constant::zero(self.sample.field(field).kind.into());
            let values = fields.map(|field| object.fields.get(&field).copied().unwrap_or(zero(field)));
            pending.extend(values.chain(object.elements.iter().copied()).filter(|_| is_new));
        }
        text
    }

    pub fn call(&mut self, method: MethodId, args: &[Constant]) -> Outcome {
        let graph = &*self.graphs[&method];
        let mut values = SecondaryMap::<Value, Option<Constant>>::new();
        let (mut block, mut args) = (Graph::ENTRY, args.to_vec());
        loop {
            self.fuel =
                self.fuel.checked_sub(1).filter(|_| self.stack.len() < 60).ok_or(Abrupt::OutOfFuel)?;
            let data = &graph.blocks[block];
            for (&param, &arg) in data.params.iter().zip(&args) {
                self.check_stamp(param, graph.nodes[param].stamp, arg);
                values[param] = Some(arg);
            }
            let mut caught = None;
            for &value in &data.body {
                let node = &graph.nodes[value];
                let args: Vec<_> = node.args.iter().map(|&arg| values[arg].expect("it is defined")).collect();
                match self.execute(graph, node, &args) {
                    Ok(result) => {
                        values[value] = result.inspect(|&it| self.check_stamp(value, node.stamp, it))
                    }
                    Err(Abrupt::Throws(exception))
                        if data.exit.is_exceptional(1) && data.body.last() == Some(&value) =>
                    {
                        caught = Some(exception);
                    }
                    Err(abrupt) => return Err(abrupt),
                }
            }
            let get = |value: &Value| values[*value].expect("it is defined");
            let index = match &data.exit {
                Exit::Jump(_) => 0,
                Exit::Branch { condition, .. } => usize::from(get(condition).is_zero()),
                Exit::Switch { value, keys, .. } => {
                    keys.binary_search(&int(get(value))).unwrap_or(keys.len())
                }
                Exit::Try { .. } => usize::from(caught.is_some()),
                Exit::Return(value) => return Ok(value.as_ref().map(get)),
                Exit::Throw(exception) => return Err(Abrupt::Throws(get(exception))),
                Exit::Deoptimize(_) | Exit::Unreachable => panic!("{block} was reached"),
            };
            let edge = &data.exit.edges()[index];
            (block, args) = (edge.target, caught.into_iter().chain(edge.args.iter().map(get)).collect());
        }
    }

    fn check_stamp(&mut self, value: Value, stamp: Stamp, actual: Constant) {
        let holds = match (actual, stamp.class) {
            (Constant::Null, _) => !stamp.non_null,
            (Constant::Object(_), Some(class)) if stamp.exact => self.object(actual).class == class,
            (Constant::Object(_), Some(class)) => self.is_instance(actual, class),
            _ => true,
        };
        assert!(holds, "{value} is {actual:?}, against its {stamp:?}");
    }

    fn execute(&mut self, graph: &Graph, node: &Node, args: &[Constant]) -> Outcome {
        let call = |machine: &mut Self, method| {
            let depth = machine.stack.len();
            machine.stack.extend(lines(graph, node));
            let outcome = machine.call(method, args);
            machine.stack.truncate(depth);
            outcome
        };
        let result = match node.op {
            Op::Const(constant) => Some(constant),
            Op::Unary(op) => semantics::unary(op, args[0]),
            Op::Binary(op) => semantics::binary(op, args[0], args[1]),
            Op::Compare(condition) => semantics::compare(condition, args[0], args[1]).map(Constant::from),
            Op::Select => Some(args[if args[0].is_zero() { 2 } else { 1 }]),
            Op::InstanceOf(class) => Some(self.is_instance(args[0], class).into()),
            Op::ClassOf => Some(Constant::Class(self.object(args[0]).class)),
            Op::Length => Some(Constant::Int(self.object(args[0]).elements.len() as i32)),
            Op::Memory(place, access) => self.access(place, access, args),
            Op::Vector(ref vector) => {
                let bytes = [VectorLoop::LEAST_BYTES, VectorLoop::MOST_BYTES][self.fuel % 2];
                assert!(int(args[0]) > 0 && int(args[0]).cast_unsigned().is_multiple_of(vector.granule()));
                vector.evaluate(args, bytes, &mut |kind, array, index, stored| {
                    let access =
                        if stored.is_some() { Access::Store } else { Access::Load }(ir::Order::Plain);
                    self.access(Place::Element(kind), access, &[array, index.into(), stored.unwrap_or(array)])
                })
            }
            Op::New(class) => Some(self.allocate(class, 0)),
            Op::NewArray(class) => Some(self.allocate(class, int(args[0]))),
            Op::Call(method) => return call(self, method),
            Op::CallVirtual { method, .. } => {
                let target =
                    self.sample.dispatch(self.object(args[0]).class, method).expect("it has the method");
                return call(self, target);
            }
            Op::Check(check) if !self.passes(check, args) => {
                self.trace.push(format!(
                    "{check:?} fails at {:?}",
                    [&self.stack[..], &lines(graph, node)].concat()
                ));
                return Err(Abrupt::Throws(
                    self.allocate(self.sample.find_class("java/lang/Object").unwrap(), 0),
                ));
            }
            Op::CallNative(_) => {
                self.trace.push(format!("{args:?}"));
                None
            }
            Op::MonitorEnter | Op::MonitorExit => {
                let locks = &mut self.object(args[0]).locks;
                *locks = if node.op == Op::MonitorEnter { *locks + 1 } else { *locks - 1 };
                None
            }
            Op::Check(_) | Op::Poll | Op::Fence(_) => None,
            _ => panic!("random programs have no {:?}", node.op),
        };
        assert_eq!(result.map(Constant::ty), node.ty, "{:?} of {args:?}", node.op);
        Ok(result)
    }

    fn passes(&mut self, check: Check, args: &[Constant]) -> bool {
        match check {
            Check::NotNull | Check::NotZero => !args[0].is_zero(),
            Check::Bounds => (0..int(args[1])).contains(&int(args[0])),
            Check::ArraySize => int(args[0]) >= 0,
            Check::Cast(class) => args[0] == Constant::Null || self.is_instance(args[0], class),
            Check::Store => {
                let component = self.sample.class(self.object(args[0]).class).component().unwrap();
                self.passes(Check::Cast(component), &args[1..])
            }
        }
    }

    pub fn access(&mut self, place: Place, access: Access, args: &[Constant]) -> Option<Constant> {
        let kind = place.kind(self.sample);
        let zero = Constant::zero(kind.into());
        let cell = match place {
            Place::Static(field) => self.statics.entry(field).or_insert(zero),
            Place::Field(field) => {
                assert!(
                    self.is_instance(args[0], self.sample.field(field).class),
                    "the object lacks the field"
                );
                self.object(args[0]).fields.entry(field).or_insert(zero)
            }
            Place::Element(_) => &mut self.object(args[0]).elements[int(args[1]) as usize],
            Place::Raw(_) => panic!("random programs have no raw accesses"),
        };
        let Access::Store(_) = access else { return Some(*cell) };
        let value = args[place.argument_count()];
        *cell = semantics::unary(ir::UnaryOp::Convert(kind), value).unwrap_or(value);
        None
    }
}
