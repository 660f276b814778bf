//! Runs generated programs, and holds the analysis to each claim that it has made about them.

use crate::world::{Heap, World};
use analysis::Results;
use cranelift_entity::SecondaryMap;
use ir::{Access, Check, Constant, Constants, Exit, Graph, Node, Op, Place, Program, Value, semantics};
use model::{ClassId, Classes, MethodId};
use optimize::Facts;

/// A call of the native method: its two numbers, and the class of its object.
pub type Event = (Constant, Constant, Option<ClassId>);

/// The exception is the error.
type Outcome = Result<Option<Constant>, Constant>;

struct Run<'a> {
    world: &'a World,
    results: Option<&'a Results>,
    heap: Heap,
    events: Vec<Event>,
}

/// Runs the strengthened graphs if there are `results`, and otherwise the originals. Also says whether `main`
/// returned.
pub fn run(world: &World, results: Option<&Results>, main: MethodId, argument: i32) -> (Vec<Event>, bool) {
    let mut run = Run { world, results, heap: world.heap.clone(), events: Vec::new() };
    let outcome = run.call(main, &[argument.into()]);
    (run.events, outcome.is_ok())
}

impl Run<'_> {
    fn call(&mut self, method: MethodId, arguments: &[Constant]) -> Outcome {
        let graph = match self.results {
            Some(results) => results.graph(method).expect("a method that runs is reachable"),
            None => self.world.graph(method),
        };
        let mut values = SecondaryMap::<Value, Option<Constant>>::new();
        let (mut block, mut arguments) = (&graph.blocks[Graph::ENTRY], arguments.to_vec());
        loop {
            for (&param, argument) in block.params.iter().zip(arguments.drain(..)) {
                values[param] = self.checked(&graph.nodes[param], Some(argument));
            }
            for &value in &block.body {
                let node = &graph.nodes[value];
                let inputs: Vec<_> = node.args.iter().map(|&input| values[input].unwrap()).collect();
                match self.execute(&node.op, &inputs) {
                    Ok(result) => values[value] = self.checked(node, result),
                    Err(thrown) if block.exit.is_exceptional(1) && block.body.last() == Some(&value) => {
                        arguments.push(thrown);
                    }
                    Err(thrown) => return Err(thrown),
                }
            }
            let operand = block.exit.operand().and_then(|value| values[value]);
            let edge = match &block.exit {
                Exit::Jump(edge) => edge,
                Exit::Branch { edges, .. } => &edges[usize::from(operand.unwrap().is_zero())],
                Exit::Try { edges } => &edges[arguments.len()],
                Exit::Return(_) => return Ok(operand),
                Exit::Throw(_) => return Err(operand.unwrap()),
                exit => panic!("reached {exit:?} in\n{}", ir::print(&graph, self.world.classes())),
            };
            arguments.extend(edge.args.iter().map(|&value| values[value].unwrap()));
            block = &graph.blocks[edge.target];
        }
    }

    fn class_of(&self, value: Constant) -> Option<ClassId> {
        match value {
            Constant::Object(object) => Some(self.heap.objects[object].class),
            Constant::Class(_) => Some(self.world.class_of(value)),
            _ => None,
        }
    }

    fn is_instance(&self, value: Constant, class: ClassId) -> bool {
        self.class_of(value).is_some_and(|actual| self.world.is_subtype(actual, class))
    }

    fn checked(&self, node: &Node, value: Option<Constant>) -> Option<Constant> {
        assert!(!(node.stamp.non_null && value == Some(Constant::Null)), "{node:?} is null");
        if let Some(class) = self.class_of(value?) {
            assert!(self.results.is_none_or(|results| results.instantiated().contains(&class)));
            let holds =
                |bound| if node.stamp.exact { class == bound } else { self.world.is_subtype(class, bound) };
            assert!(node.stamp.class.is_none_or(holds), "{node:?} has {class}");
        }
        value
    }

    fn execute(&mut self, op: &Op, inputs: &[Constant]) -> Outcome {
        Ok(Some(match *op {
            Op::Const(constant) => constant,
            Op::Unary(op) => semantics::unary(op, inputs[0]).unwrap(),
            Op::Binary(op) => semantics::binary(op, inputs[0], inputs[1]).unwrap(),
            Op::Compare(condition) => semantics::compare(condition, inputs[0], inputs[1]).unwrap().into(),
            Op::Select => inputs[if inputs[0].is_zero() { 2 } else { 1 }],
            Op::InstanceOf(class) => {
                assert!(self.results.is_none_or(|results| results.classes().contains(&class)));
                self.is_instance(inputs[0], class).into()
            }
            Op::ClassOf => Constant::Class(self.class_of(inputs[0]).unwrap()),
            Op::New(class) => self.heap.add(class, &[], &[]),
            Op::NewArray(class) => self.heap.add(class, &[], &[Constant::Null]),
            Op::Initialize(_) => return Ok(None),
            Op::Check(check) if self.passes(check, inputs) => return Ok(None),
            Op::Check(check) => return self.call(self.world.helper(check.helper()), &[]),
            Op::Memory(place, access) => return Ok(self.access(place, access, inputs)),
            Op::Call(method) => return self.call(method, inputs),
            Op::CallVirtual { method, ref receivers } => {
                let class = self.class_of(inputs[0]).unwrap();
                assert!(receivers.as_ref().is_none_or(|receivers| receivers.contains(&class)));
                return self.call(self.world.dispatch(class, method).unwrap(), inputs);
            }
            Op::CallNative(_) => {
                self.events.push((inputs[0], inputs[1], self.class_of(inputs[2])));
                Constant::Int(self.events.len() as i32 % 3)
            }
            _ => unreachable!("generated programs have no {op:?}"),
        }))
    }

    fn passes(&self, check: Check, inputs: &[Constant]) -> bool {
        let fits = |value, class| value == Constant::Null || self.is_instance(value, class);
        match check {
            Check::NotNull => inputs[0] != Constant::Null,
            Check::Cast(class) => fits(inputs[0], class),
            Check::Store => {
                fits(inputs[1], self.world.class(self.class_of(inputs[0]).unwrap()).component().unwrap())
            }
            _ => unreachable!("generated programs have no {check:?}"),
        }
    }

    fn access(&mut self, place: Place, access: Access, inputs: &[Constant]) -> Option<Constant> {
        let is_load = matches!(access, Access::Load(_));
        if let Place::Field(field) | Place::Static(field) = place {
            assert!(!is_load || self.results.is_none_or(|results| results.is_read(field)));
        }
        let slot = match (place, inputs) {
            (Place::Static(field), _) => {
                self.heap.statics.entry(field).or_insert(self.world.or_zero(None, field))
            }
            (Place::Field(field), &[Constant::Object(object), ..]) => {
                self.heap.objects[object].fields.entry(field).or_insert(self.world.or_zero(None, field))
            }
            (Place::Element(_), &[Constant::Object(array), ..]) => &mut self.heap.objects[array].elements[0],
            _ => panic!("{place:?} of {inputs:?}"),
        };
        if !is_load {
            *slot = inputs[inputs.len() - 1];
        }
        is_load.then_some(*slot)
    }
}
