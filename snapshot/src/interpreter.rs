//! Runs graphs, one node at a time.

use crate::{BuildNative, Evaluator, Machine, Outcome, Reason, Stop};
use cranelift_entity::EntityRef;
use ir::{Access, BinaryOp, Check, Condition, Constant, Edge, Exit, Graph, Op, Place, Value, semantics};
use model::{ClassId, Hints, MethodId};
use smallvec::SmallVec;
use std::sync::Arc;

/// Bounds the builder's own stack.
const DEPTH_BUDGET: usize = 1_000;

/// The result of a node or a method that has none.
const NOTHING: Constant = Constant::Null;

pub(crate) enum Callee<M: Machine> {
    Graph(Arc<Graph>),
    Native(BuildNative<M>),
}

impl<M: Machine> Clone for Callee<M> {
    fn clone(&self) -> Self {
        match self {
            Callee::Graph(graph) => Callee::Graph(graph.clone()),
            Callee::Native(native) => Callee::Native(*native),
        }
    }
}

impl<M: Machine> Evaluator<'_, M> {
    /// Calls exactly this method, without initializing its class.
    pub fn call(&mut self, method: MethodId, args: &[Constant]) -> Outcome<Constant> {
        if self.frames.len() == DEPTH_BUDGET {
            return Err(Reason::Budget.into());
        }
        let machine = self.machine;
        let find = || {
            machine.build_native(method).map_or_else(|| Callee::Graph(machine.graph(method)), Callee::Native)
        };
        let callee = self.callees[method].get_or_insert_with(find).clone();

        let declared = self.classes.method(method);
        let was_trusted = self.trusted;
        self.trusted = declared.hints.contains(Hints::BENIGN)
            || (was_trusted && self.classes.class(declared.class).is_jdk());
        self.frames.push(method);
        let base = self.values.len();
        let result = match callee {
            Callee::Graph(graph) => self.run(&graph, base, args),
            Callee::Native(native) => native(self, args),
        };
        if result.is_err() && !self.stopped_at.starts_with(&self.frames) {
            self.stopped_at.clone_from(&self.frames);
        }
        self.values.truncate(base);
        self.frames.pop();
        self.trusted = was_trusted;
        result
    }

    pub fn call_virtual(&mut self, method: MethodId, args: &[Constant]) -> Outcome<Constant> {
        let target = self.machine.dispatch(self.heap.class_of_constant(args[0]), method);
        self.call(target.ok_or(Reason::Calls(method))?, args)
    }

    pub(crate) fn is_null_or_instance(&self, object: Constant, class: ClassId) -> bool {
        object == Constant::Null || self.classes.is_subtype(self.heap.class_of_constant(object), class)
    }

    /// The frame's values start at `base`.
    fn run(&mut self, graph: &Graph, base: usize, args: &[Constant]) -> Outcome<Constant> {
        self.values.resize(base + graph.nodes.len(), NOTHING);
        let mut incoming: SmallVec<[Constant; 8]> = SmallVec::from_slice(args);
        let mut block = &graph.blocks[Graph::ENTRY];
        loop {
            for (param, &value) in block.params.iter().zip(&incoming) {
                self.values[base + param.index()] = value;
            }
            self.attempt.spend_steps(block.body.len() + 1)?;
            let mut thrown = None;
            for &value in &block.body {
                let node = &graph.nodes[value];
                let get = |arg: &Value| self.values[base + arg.index()];
                let outcome = match (&node.op, &node.args[..]) {
                    (&Op::Const(constant), _) => Ok(constant),
                    (op, [x]) => self.execute(op, &[get(x)]),
                    (op, [x, y]) => self.execute(op, &[get(x), get(y)]),
                    (op, args) => self.execute(op, &args.iter().map(get).collect::<SmallVec<[_; 8]>>()),
                };
                match outcome {
                    Ok(result) => self.values[base + value.index()] = result,
                    Err(Stop::Throw(exception))
                        if matches!(block.exit, Exit::Try { .. }) && block.body.last() == Some(&value) =>
                    {
                        thrown = Some(exception);
                    }
                    Err(stop) => return Err(stop),
                }
            }
            let get = |value: &Value| self.values[base + value.index()];
            let edge: &Edge = match &block.exit {
                Exit::Jump(edge) => edge,
                Exit::Branch { condition, edges } => &edges[usize::from(get(condition).is_zero())],
                Exit::Switch { value, keys, edges } => {
                    let key = get(value).integer().unwrap_or_default() as i32;
                    &edges[keys.binary_search(&key).unwrap_or(keys.len())]
                }
                Exit::Try { edges } => &edges[usize::from(thrown.is_some())],
                Exit::Return(value) => return Ok(value.as_ref().map_or(NOTHING, get)),
                Exit::Throw(exception) => return Err(Stop::Throw(get(exception))),
                Exit::Deoptimize(_) | Exit::Unreachable => return self.refuse(),
            };
            incoming.clear();
            thrown.into_iter().chain(edge.args.iter().map(get)).for_each(|value| incoming.push(value));
            block = &graph.blocks[edge.target];
        }
    }

    fn execute(&mut self, op: &Op, args: &[Constant]) -> Outcome<Constant> {
        let length = |index: usize| args[index].integer().unwrap_or_default() as u32;
        let result = match *op {
            Op::Const(constant) => Some(constant),
            Op::Unary(op) => semantics::unary(op, args[0]),
            Op::Binary(op) => semantics::binary(op, args[0], args[1]),
            Op::Compare(condition) => Some(self.compare(condition, args[0], args[1]).into()),
            Op::Select => Some(args[1 + usize::from(args[0].is_zero())]),
            Op::Check(check) => return self.check(check, args),
            Op::InstanceOf(class) => {
                Some((args[0] != Constant::Null && self.is_null_or_instance(args[0], class)).into())
            }
            Op::ClassOf => Some(Constant::Class(self.heap.class_of_constant(args[0]))),
            Op::IsSubtype => match *args {
                [Constant::Class(class), Constant::Class(of)] => {
                    Some(self.classes.is_subtype(class, of).into())
                }
                _ => None,
            },
            Op::Length => self.heap.object(args[0]).map(|array| self.heap.length(array).into()),
            Op::Memory(place, access) => return self.access(place, access, args),
            Op::New(class) => return self.new_instance(class),
            Op::NewArray(class) => return self.new_array(class, length(0)).map(Constant::Object),
            Op::NewArrayLike => {
                return self.new_array(self.heap.class_of_constant(args[0]), length(1)).map(Constant::Object);
            }
            Op::Clone => return self.clone_object(args[0]),
            Op::ArrayCopy => Some(Constant::Int(if self.copy_array(args)? { -1 } else { 0 })),
            Op::Initialize(class) => return self.initialize(class).map(|()| NOTHING),
            Op::Call(method) => return self.call(method, args),
            Op::CallVirtual { method, .. } => return self.call_virtual(method, args),
            Op::Thread(_) if self.trusted => Some(self.main_thread),
            Op::Thread(_) => return Err(Reason::CurrentThread.into()),
            Op::IsBuildTime => Some(true.into()),
            // There is only one thread.
            Op::Fence(_) | Op::MonitorEnter | Op::MonitorExit | Op::KeepAlive | Op::Poll => Some(NOTHING),
            Op::Statement => Some(NOTHING),
            Op::CallNative(_) | Op::Param | Op::CallAddress | Op::Spill | Op::Vector(_) | Op::Transfer(_) => {
                None
            }
        };
        result.map_or_else(|| self.refuse(), Ok)
    }

    fn compare(&self, condition: Condition, x: Constant, y: Constant) -> bool {
        semantics::compare(condition, x, y)
            .unwrap_or_else(|| (self.heap.object(x) == self.heap.object(y)) == (condition == Condition::Eq))
    }

    fn check(&mut self, check: Check, args: &[Constant]) -> Outcome<Constant> {
        let holds = match check {
            Check::NotNull | Check::NotZero => !args[0].is_zero(),
            Check::Bounds => self.compare(Condition::Below, args[0], args[1]),
            Check::ArraySize => self.compare(Condition::Le, Constant::Int(0), args[0]),
            Check::Cast(class) => self.is_null_or_instance(args[0], class),
            Check::Store => {
                let component = self.classes.class(self.heap.class_of_constant(args[0])).component();
                component.is_some_and(|component| self.is_null_or_instance(args[1], component))
            }
        };
        if holds {
            return Ok(NOTHING);
        }
        let helper = self.machine.helper(check.helper());
        match check {
            Check::NotNull | Check::NotZero => self.call(helper, &[]),
            Check::Bounds | Check::ArraySize => self.call(helper, args),
            Check::Cast(class) => self.call(helper, &[args[0], Constant::Class(class)]),
            Check::Store => self.call(helper, &args[1..]),
        }
    }

    fn access(&mut self, place: Place, access: Access, args: &[Constant]) -> Outcome<Constant> {
        let slot = self.slot(place, args)?;
        let operands = &args[place.argument_count()..];
        let old = if matches!(access, Access::Store(_)) { NOTHING } else { self.read(slot)? };
        let new = match access {
            Access::Load(_) => None,
            Access::Store(_) | Access::Exchange => Some(operands[0]),
            Access::CompareExchange => self.compare(Condition::Eq, old, operands[0]).then(|| operands[1]),
            Access::Add => semantics::binary(BinaryOp::Add, old, operands[0]),
        };
        new.map_or(Ok(()), |new| self.write(slot, new))?;
        Ok(old)
    }
}
