//! Makes a method test the analysis's claims as it runs, where `strengthen` would rely on them.
//!
//! Each value is tested where it is defined, and whatever the analysis found dead reports that it was reached.
//! Calls stay unbound and stores stay in place.

use crate::closed_world::ClosedWorld;
use crate::flows::{FlowMap, Local};
use crate::lattice::{TypeId, TypeState, Values};
use crate::solver::{Body, FlowRange, Solver};
use abi::symbols::{self, NativeStyle};
use abi::verification::{Claim, Found};
use cranelift_entity::EntitySet;
use ir::{
    Access, BinaryOp, Block, BlockData, Builder, Check, Condition, Constant, Edge, Exit, FrameState, Graph,
    Native, Node, Op, Place, State, Type, UnaryOp, Value,
};
use model::{ClassId, Kind};
use std::sync::Arc;

/// A test lists the classes of a saturated state's pool up to these sizes, and otherwise tests for its bound.
const LISTED_RECEIVERS: usize = 512;
const LISTED_VALUES: usize = 48;

pub fn instrument(solver: &Solver, Body { graph, map, flows }: Body) -> Graph {
    let graph = graph.decode();
    let builder =
        Builder { classes: solver.classes(), graph, block: Graph::ENTRY, state: None, handler: None };
    let mut verifier = Verifier { solver, builder, map, flows, own_frame: None, pending: vec![Graph::ENTRY] };
    if !verifier.builder.graph.states.is_empty() {
        let frame = FrameState::somewhere_in(verifier.builder.graph.method);
        verifier.own_frame = Some(verifier.builder.graph.states.push(frame));
    }
    let mut seen = EntitySet::new();
    while let Some(block) = verifier.pending.pop() {
        if seen.insert(block) {
            verifier.block(block);
        }
    }
    let mut graph = verifier.builder.graph;
    graph.nodes.values_mut().filter(|node| !node.op.can_throw()).for_each(|node| node.state = None);
    ClosedWorld::of(solver).simplify(&mut graph, crate::Key::Original);
    graph
}

struct Verifier<'a, 'host> {
    solver: &'a Solver<'host>,
    /// Its state is where a failure is reported.
    builder: Builder<'a>,
    map: FlowMap,
    flows: FlowRange,
    /// For what has no position of its own.
    own_frame: Option<State>,
    /// The original blocks that live edges lead to.
    pending: Vec<Block>,
}

impl Verifier<'_, '_> {
    fn state(&self, flow: Local) -> TypeState {
        self.solver.state(self.flows.get(flow))
    }

    fn block(&mut self, block: Block) {
        let data = &mut self.builder.graph.blocks[block];
        let (params, body, mut exit) =
            (data.params.clone(), std::mem::take(&mut data.body), data.exit.clone());
        (self.builder.block, self.builder.state) = (block, self.own_frame);
        for param in params {
            self.test_result(param, if block == Graph::ENTRY { Claim::Argument } else { Claim::Value });
        }
        for (index, &value) in body.iter().enumerate() {
            self.builder.state = self.position(self.builder.graph.nodes[value].state);
            let can_throw = self.node(value);
            let mut normal = self.map.nodes[value].after;
            if let (Exit::Try { edges: [next, handler] }, true) = (&exit, index + 1 == body.len()) {
                if can_throw {
                    let after = self.builder.new_block();
                    self.pending.push(handler.target);
                    self.builder.exit(Exit::Try { edges: [Edge::new(after, &[]), handler.clone()] });
                    self.builder.block = after;
                }
                (exit, normal) = (Exit::Jump(next.clone()), self.map.edge(block, 0));
            }
            if self.state(normal).is_empty() {
                return self.fail(Claim::DeadCode, None);
            }
            let claim = match self.builder.graph.nodes[value].op {
                Op::Const(_) | Op::New(_) | Op::NewArray(_) => continue,
                Op::Call(_) | Op::CallVirtual { .. } | Op::CallNative(_) => Claim::Result,
                Op::Memory(Place::Field(_) | Place::Static(_), _) => Claim::Field,
                Op::Memory(..) => Claim::Element,
                _ => Claim::Value,
            };
            self.test_result(value, claim);
        }
        self.exit(block, exit);
    }

    fn exit(&mut self, block: Block, mut exit: Exit) {
        let last = self.builder.block;
        let condition = exit.operand().and_then(|operand| self.builder.graph.nodes[operand].state);
        self.builder.state = self.position(condition);
        if let Exit::Try { edges: [next, _] } = &exit {
            exit = Exit::Jump(next.clone());
        }
        for (index, edge) in exit.edges_mut().iter_mut().enumerate() {
            if self.state(self.map.edge(block, index)).is_empty() {
                self.builder.block = self.builder.new_block();
                *edge = Edge::new(self.builder.block, &[]);
                self.fail(Claim::DeadCode, None);
            } else {
                self.pending.push(edge.target);
            }
        }
        self.builder.graph.blocks[last].exit = exit;
    }

    /// Appends the node, after the tests of its inputs. Says whether what it has appended can throw.
    fn node(&mut self, value: Value) -> bool {
        let Node { op, args, .. } = self.builder.graph.nodes[value].clone();
        let result = self.state(self.map.nodes[value].result);
        // The image has no value for an unread field and no hub for an unreached class, so these two cannot run.
        // Their results follow from their inputs, which have been tested.
        let is_folded = match op {
            Op::Memory(Place::Field(field), Access::Load(_)) => {
                !self.solver.causes.reads.contains_key(&field)
            }
            Op::InstanceOf(class) => !self.solver.reached.contains(&class),
            _ => false,
        };
        match op {
            _ if is_folded && let Some(constant) = self.solver.lattice.constant(result) => {
                self.builder.graph.nodes[value] = Node::new(Op::Const(constant), &[], Some(constant.ty()));
            }
            Op::Check(check) if result.is_empty() => {
                self.test_check(check, args[0]);
                return false;
            }
            Op::CallVirtual { .. } => {
                let (_, receivers) = self.solver.resolution(self.flows.get(self.map.nodes[value].result));
                self.test(args[0], receivers.into(), Claim::Receiver);
            }
            Op::Memory(Place::Field(field) | Place::Static(field), Access::Store(_))
                // A narrower field holds what is left of the value.
                if self.builder.classes.field(field).kind.size() >= Kind::Int.size() =>
            {
                self.test(args[args.len() - 1], self.solver.field_state(field), Claim::Field);
            }
            _ => {}
        }
        self.builder.graph.blocks[self.builder.block].body.push(value);
        op.can_throw()
    }

    /// The helper that a check would call need not be in the image if the check cannot fail.
    fn test_check(&mut self, check: Check, subject: Value) {
        let holds = match check {
            Check::NotNull | Check::NotZero => {
                let zero = self.builder.graph.nodes[subject].ty.map(Constant::zero);
                zero.map(|zero| self.compare(Condition::Ne, subject, zero))
            }
            Check::Cast(class) => self.instance_of(subject, class).map(|is_instance| {
                let is_null = self.compare(Condition::Eq, subject, Constant::Null);
                self.builder.binary(BinaryOp::Or, is_instance, is_null)
            }),
            // A wrong element shows when it is loaded. The other two are never ruled out.
            Check::Store | Check::Bounds | Check::ArraySize => None,
        };
        holds.into_iter().for_each(|holds| self.require(holds, Claim::Check, subject));
    }

    fn test_result(&mut self, value: Value, claim: Claim) {
        if self.builder.graph.nodes[value].ty.is_some() {
            self.test(value, self.state(self.map.nodes[value].result), claim);
        }
    }

    fn test(&mut self, value: Value, state: TypeState, claim: Claim) {
        let lattice = &self.solver.lattice;
        let holds = match (state.values, lattice.constant(state.values.into())) {
            (Values::AnyPrimitive, _) => return,
            (_, Some(constant)) => self.is_same(value, constant),
            (Values::Saturated(bound), _) => self.is_in_pool(value, bound, claim),
            (Values::None, _) => self.builder.constant(false),
            (values, _) => self.is_exactly_any(value, lattice.types(values)),
        };
        let is_null = state.null.then(|| self.compare(Condition::Eq, value, Constant::Null));
        let holds = is_null.map_or(holds, |is_null| self.builder.binary(BinaryOp::Or, holds, is_null));
        self.require(holds, claim, value);
    }

    fn is_in_pool(&mut self, object: Value, bound: TypeId, claim: Claim) -> Value {
        let pool = self.solver.pool_of(bound);
        if pool.len() <= if claim == Claim::Receiver { LISTED_RECEIVERS } else { LISTED_VALUES } {
            return self.is_exactly_any(object, pool);
        }
        let is_instance = self.instance_of(object, self.solver.lattice.hierarchy[bound].class);
        is_instance.unwrap_or_else(|| self.compare(Condition::Ne, object, Constant::Null))
    }

    /// Floating-point numbers are compared by their bits.
    fn is_same(&mut self, value: Value, constant: Constant) -> Value {
        let constant = self.builder.constant(constant);
        let [x, y] = [value, constant].map(|value| self.bits(value));
        self.builder.compare(Condition::Eq, x, y)
    }

    fn bits(&mut self, value: Value) -> Value {
        match self.builder.graph.nodes[value].ty {
            Some(Type::F32 | Type::F64) => self.builder.push(Op::Unary(UnaryOp::Reinterpret), &[value]),
            _ => value,
        }
    }

    /// None for an array class without a hub, which may have instances all the same.
    fn instance_of(&mut self, object: Value, class: ClassId) -> Option<Value> {
        if self.solver.reached.contains(&class) {
            return Some(self.builder.push(Op::InstanceOf(class), &[object]));
        }
        self.builder.classes.class(class).component().is_none().then(|| self.builder.constant(false))
    }

    fn is_exactly_any(&mut self, object: Value, types: &[TypeId]) -> Value {
        let mut is_any = self.builder.constant(false);
        let done = self.builder.new_block();
        let is_null = self.compare(Condition::Eq, object, Constant::Null);
        let [null, not_null] = self.builder.branch(is_null);
        self.builder.block = null;
        self.builder.jump(done, &[is_any]);
        self.builder.block = not_null;
        let actual = self.builder.push(Op::ClassOf, &[object]);
        for &ty in types {
            let class = self.solver.lattice.hierarchy[ty].class;
            let is_this = self.compare(Condition::Eq, actual, Constant::Class(class));
            is_any = self.builder.binary(BinaryOp::Or, is_any, is_this);
        }
        self.builder.jump(done, &[is_any]);
        self.builder.block = done;
        self.builder.add_param(done, Type::I32)
    }

    fn compare(&mut self, condition: Condition, value: Value, constant: Constant) -> Value {
        let constant = self.builder.constant(constant);
        self.builder.compare(condition, value, constant)
    }

    fn require(&mut self, holds: Value, claim: Claim, subject: Value) {
        let [passed, failed] = self.builder.branch(holds);
        self.builder.block = failed;
        self.fail(claim, Some(subject));
        self.builder.block = passed;
    }

    /// Ends the current block by reporting the claim as false.
    fn fail(&mut self, claim: Claim, subject: Option<Value>) {
        let (mut object, mut bits) = (self.builder.constant(Constant::Null), self.builder.constant(0i64));
        let found = match subject.map(|subject| (subject, self.builder.graph.nodes[subject].ty)) {
            None => Found::Nothing,
            Some((subject, Some(Type::Ref))) => {
                object = subject;
                Found::Reference
            }
            Some((subject, ty)) => {
                bits = self.bits(subject);
                if matches!(ty, Some(Type::I32 | Type::F32)) {
                    bits = self.builder.convert(bits, Kind::Long);
                }
                if matches!(ty, Some(Type::I32 | Type::I64)) { Found::Integer } else { Found::FloatBits }
            }
        };
        let [claim, found] = [claim as i32, found as i32].map(|code| self.builder.constant(code));
        let symbol = symbols::native(NativeStyle::Full, "jkiln/Verification", "fail", None).into();
        let report = Op::CallNative(Arc::new(Native { symbol, style: NativeStyle::Full }));
        self.builder.push_node(Node::new(report, &[claim, found, object, bits], None));
        let BlockData { exit, cold, .. } = &mut self.builder.graph.blocks[self.builder.block];
        *exit = Exit::Unreachable;
        *cold = self.builder.block != Graph::ENTRY;
    }

    /// The state or, where its frames name a class that stack traces cannot, the nearest caller that will do.
    fn position(&self, state: Option<State>) -> Option<State> {
        let (graph, classes) = (&self.builder.graph, self.builder.classes);
        let frames: Vec<State> = std::iter::successors(state, |&state| graph.states[state].caller).collect();
        let has_hub = |&&state: &&State| {
            self.solver.reached.contains(&classes.method(graph.states[state].method).class)
        };
        let is_whole = frames.last().is_some_and(|&outermost| graph.states[outermost].method == graph.method);
        frames.iter().rev().take_while(has_hub).last().copied().filter(|_| is_whole).or(self.own_frame)
    }
}
