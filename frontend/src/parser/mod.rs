//! Bytecode to SSA in one pass over the control-flow graph, checking types on the way.

mod arithmetic;
mod arrays;
mod control;
mod frame;
mod members;
mod merge;
mod objects;
mod references;
mod trivial;

use crate::bytecode::{Flow, Instruction, Invalid, LocalSet, Loops, Node, NodeId, NodeKind};
use crate::bytecode::{add_retained_locals, live_locals};
use crate::failure::Failure;
use crate::link::Site;
use crate::{Frontend, emit};
use classpath::Code;
use cranelift_entity::{EntityRef, EntitySet, SecondaryMap};
use frame::{Frame, Operand, Slot};
use ir::{Block, Builder, Check, Constant, Exit, FrameState, Graph, Op, Type, Value};
use merge::{Arrival, Header};
use model::{ClassId, Classes, Flags, Kind, Method, MethodId};
use references::{Demand, ReferenceType, References, Source};
use rustc_hash::FxHashSet;
use smallvec::SmallVec;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

pub fn parse(frontend: &Frontend, method: MethodId, code: &Code) -> Result<Graph, Invalid> {
    let classes = frontend.classes;
    let declaration = classes.method(method);
    let flow = Flow::new(code, is_synchronized(declaration))?;
    let live = if flow.nodes.len() > 1 || flow.nodes[Flow::ENTRY].edges().next().is_some() {
        live_locals(&flow, Instruction::local_read)
    } else {
        SecondaryMap::new()
    };
    let loops = Loops::find(&flow);
    let is_trusted = classes.class(declaration.class).is_jdk();

    // The Java support relies on letting go of what it no longer uses.
    let is_own_code = || classes.pool(declaration.class).is_some_and(|pool| std::ptr::eq(pool, code.pool));
    let is_support =
        || is_trusted && (classes.class(declaration.class).name.starts_with("jkiln/") || !is_own_code());
    let hides_locals = frontend.keeps_locals && is_support();

    let translate = |live: &_, doubts| {
        let mut parser = Parser {
            site: Site { frontend, classes, method, pool: code.pool, bci: 0 },
            method: declaration,
            code,
            flow: &flow,
            live,
            loops: &loops,
            is_trusted,
            hides_locals,
            doubts,
            builder: Builder::new(classes, method),
            frame: Frame::default(),
            before: Frame::default(),
            references: References::new(classes, is_trusted),
            booleans: EntitySet::new(),
            arrivals: flow.nodes.keys().map(|_| Vec::new()).collect(),
            headers: SecondaryMap::new(),
            ready: BinaryHeap::new(),
            method_lock: None,
            writes_final: false,
        };
        parser.run().map_err(|Invalid(reason)| Invalid(format!("{reason} at {}", parser.site.bci)))?;
        let doubts = parser.references.check()?;
        if parser.headers.values().any(Option::is_some) {
            trivial::remove_parameters(&mut parser.builder.graph);
        }
        Ok::<_, Invalid>((parser.builder.graph, doubts))
    };
    // The first attempt is optimistic, which suits everything that javac emits.
    let translate_with = |live: &_| {
        let (graph, doubts) = translate(live, FxHashSet::default())?;
        if doubts.is_empty() { Ok(graph) } else { Ok(translate(live, doubts)?.0) }
    };
    if frontend.keeps_locals && !hides_locals {
        let mut retained = live.clone();
        add_retained_locals(&flow, &declaration.signature.parameters, &mut retained);
        // A dead local may hold what cannot be merged, such as a return address.
        return translate_with(&retained).or_else(|_| translate_with(&live));
    }
    translate_with(&live)
}

fn is_synchronized(method: &Method) -> bool {
    method.flags.contains(Flags::SYNCHRONIZED) && &*method.name != "<clinit>"
}

struct Parser<'a> {
    /// The current instruction.
    site: Site<'a>,
    method: &'a Method,
    code: &'a Code<'a>,
    flow: &'a Flow,
    live: &'a SecondaryMap<NodeId, LocalSet>,
    loops: &'a Loops,
    /// The JDK's code comes from javac, and HotSpot does not verify it either.
    is_trusted: bool,
    /// Its frame states are mere positions.
    hides_locals: bool,
    /// The instructions whose assumptions about a class failed in the first attempt.
    doubts: FxHashSet<u16>,

    builder: Builder<'a>,
    frame: Frame,
    /// The frame before the current instruction, if that can throw.
    before: Frame,
    references: References<'a>,
    /// The values that are known to be 0 or 1; in trusted code nobody asks.
    booleans: EntitySet<Value>,
    /// By node.
    arrivals: Vec<Vec<Arrival>>,
    headers: SecondaryMap<NodeId, Option<Box<Header>>>,
    /// The nodes that have arrivals.
    ready: BinaryHeap<Reverse<NodeId>>,
    method_lock: Option<Value>,
    writes_final: bool,
}

impl Parser<'_> {
    fn run(&mut self) -> Result<(), Invalid> {
        self.builder.graph.nodes.reserve(self.flow.instructions.len());
        self.start()?;
        while let Some(Reverse(id)) = self.ready.pop() {
            self.enter(id)?;
            let node = &self.flow.nodes[id];
            let ends_in_throw = matches!(self.flow.code(node).last(), Some((_, Instruction::Throw)));
            self.frame.is_cold |= ends_in_throw || !matches!(node.kind, NodeKind::Code(_));
            let (is_cold, mark) = (self.frame.is_cold, self.mark());
            match &node.kind {
                NodeKind::Code(_) => self.translate_code(node)?,
                NodeKind::Landing => self.land(node)?,
                NodeKind::Dispatch(classes) => self.dispatch(classes, &node.successors)?,
            }
            if is_cold {
                for block in self.blocks_since(mark).filter(|&block| block != Graph::ENTRY) {
                    self.builder.graph.blocks[block].cold = true;
                }
            }
        }
        Ok(())
    }

    fn start(&mut self) -> Result<(), Invalid> {
        let locals = usize::from(self.code.max_locals);
        self.frame.locals = locals;
        self.frame.slots.reserve(locals + usize::from(self.code.max_stack));
        self.frame.slots.resize(locals, Slot::Empty);
        let mut local = 0;
        for (value, &kind) in self.builder.parameters().into_iter().zip(&self.method.signature.parameters) {
            let mut operand = self.operand(value, kind);
            if local == 0 && self.is_constructor() && !self.is_trusted {
                operand.reference = self.references.add(Source::UninitializedThis);
                self.frame.is_this_uninitialized = true;
            }
            self.frame.set_local(local, Slot::Operand(operand))?;
            local += 1 + usize::from(frame::is_wide(operand.ty));
        }
        if is_synchronized(self.method) {
            let lock = emit::method_lock(&mut self.builder);
            self.with_state(|parser| parser.builder.push(Op::MonitorEnter, &[lock]));
            self.frame.locks.push(lock);
            self.method_lock = Some(lock);
        }
        self.jump(Flow::ENTRY)
    }

    fn translate_code(&mut self, node: &Node) -> Result<(), Invalid> {
        let mut code = self.flow.code(node);
        while let [(bci, instruction), rest @ ..] = code {
            self.site.bci = *bci;
            code = rest;
            self.mark_statement(instruction);
            let first = self.builder.graph.nodes.len();
            if let (&Instruction::Order { ty, nan_is_greater }, [(_, Instruction::If(relation, against, _))]) =
                (instruction, rest)
                && *against == crate::bytecode::Comparand::Zero
            {
                return self
                    .branch_on_order(ty, nan_is_greater, *relation, node)
                    .map(|()| self.place_nodes(first));
            }
            let result = if instruction.may_throw() {
                self.translate_throwing(instruction, node)
            } else {
                self.translate(instruction, node)
            };
            self.place_nodes(first);
            match result {
                Ok(()) if !instruction.continues() || !instruction.targets().is_empty() => return Ok(()),
                Ok(()) => self.check_stack_size()?,
                Err(Failure::Link(_)) => return Ok(()),
                Err(Failure::Invalid(invalid)) => return Err(invalid),
            }
        }
        self.jump(node.successors[0])
    }

    /// Gives the instruction's operations their frame state and handler. A link error ends the block.
    fn translate_throwing(&mut self, instruction: &Instruction, node: &Node) -> Result<(), Failure> {
        let mark = self.mark();
        self.builder.handler = node.landing.map(|_| merge::pending_edge());
        let result = self.with_state(|parser| {
            let result = parser.translate(instruction, node);
            if let Err(Failure::Link(error)) = &result {
                emit::throw_link_error(&mut parser.builder, error);
            }
            result
        });
        self.builder.handler = None;
        if let Some(landing) = node.landing {
            let throws = |&block: &Block| matches!(self.builder.graph.blocks[block].exit, Exit::Try { .. });
            let edges: SmallVec<_> = self.blocks_since(mark).filter(throws).map(|block| (block, 1)).collect();
            if !edges.is_empty() {
                let mut frame = self.before.clone();
                frame.clear_stack();
                self.arrive(landing, Arrival { edges, frame })?;
            }
        }
        result
    }

    fn translate(&mut self, instruction: &Instruction, node: &Node) -> Result<(), Failure> {
        use Instruction::*;
        match *instruction {
            Nop => {}
            Const(constant) => self.push_constant(constant),
            Ldc { index, is_wide } => self.load_constant(index, is_wide)?,
            Load(ty, local) => self.frame.push(self.frame.load(ty, local)?),
            Store(ty, local) => self.frame.store(ty, local)?,
            Increment(local, amount) => self.increment(local, amount)?,
            ArrayLoad(kind) => self.load_element(kind)?,
            ArrayStore(kind) => self.store_element(kind)?,
            Pop(count) => self.frame.discard(count.into())?,
            Dup { count, under } => self.frame.duplicate(count.into(), under.into())?,
            Swap => self.frame.swap()?,
            Binary(op, ty) => self.binary(op, ty)?,
            Negate(ty) => self.unary(ir::UnaryOp::Negate, ty)?,
            Convert(ty, kind) => self.unary(ir::UnaryOp::Convert(kind), ty)?,
            Order { ty, nan_is_greater } => self.order(ty, nan_is_greater)?,
            If(relation, against, _) => self.branch_if(relation, against, node)?,
            Goto(_) => self.jump(node.successors[0])?,
            Jsr(_) => self.call_subroutine(node)?,
            Ret(local) => self.return_from_subroutine(local, node)?,
            Switch(ref switch) => self.switch(&switch.keys, node)?,
            Return(ty) => self.return_from_method(ty)?,
            Field(access, index) => self.access_field(access, index)?,
            Invoke(kind, index) => self.invoke(kind, index)?,
            InvokeDynamic(index) => self.invoke_dynamic(index)?,
            New(index) => self.new_instance(index)?,
            NewPrimitiveArray(kind) => self.new_primitive_array(kind)?,
            NewReferenceArray(index) => self.new_reference_array(index)?,
            NewMultiArray(index, dimensions) => self.new_multi_array(index, dimensions)?,
            ArrayLength => self.array_length()?,
            Throw => self.throw(node)?,
            CheckCast(index) => self.check_cast(index)?,
            InstanceOf(index) => self.instance_of(index)?,
            MonitorEnter => self.monitor_enter()?,
            MonitorExit => self.monitor_exit()?,
            End => return Err("Control flow falls through code end".into()),
        }
        Ok(())
    }

    /// Shares one state, of the current frame, among the nodes that `emit` adds. Many instructions turn out to
    /// need none, so it is only made afterwards.
    fn with_state<T>(&mut self, emit: impl FnOnce(&mut Self) -> T) -> T {
        self.before.copy_from(&self.frame);
        self.builder.state = Some(self.builder.graph.states.next_key());
        let first = self.builder.graph.nodes.len();
        let result = emit(self);
        if self.builder.graph.nodes.values().skip(first).any(|node| node.state.is_some()) {
            let state = self.state_of(&self.before);
            self.builder.graph.states.push(state);
        }
        result
    }

    fn state_of(&self, frame: &Frame) -> FrameState {
        if self.hides_locals {
            return self.position();
        }
        let (locals, stack) = (self.code.max_locals, frame.stack_depth() as u16);
        FrameState { values: frame.values(), locals, stack, ..self.position() }
    }

    fn position(&self) -> FrameState {
        FrameState { bci: self.site.bci, line: self.line(), ..FrameState::somewhere_in(self.site.method) }
    }

    fn has_statements(&self) -> bool {
        self.site.frontend.keeps_locals && !self.is_trusted
    }

    /// A throw has no state, so it too needs a mark, or it would count as part of an inlined constructor.
    fn mark_statement(&mut self, next: &Instruction) {
        let starts_line = || self.code.lines.binary_search_by_key(&self.site.bci, |it| it.0).is_ok();
        if self.has_statements() && (starts_line() || matches!(next, Instruction::Throw)) {
            let state = self.state_of(&self.frame);
            let state = Some(self.builder.graph.states.push(state));
            self.builder.push_node(ir::Node { state, ..ir::Node::new(Op::Statement, &[], None) });
        }
    }

    /// If all positions are kept, gives the current one to the operations from index `first` on that have none. A
    /// volatile read always has one, for it may be all that a thread dump can show of a loop that spins.
    fn place_nodes(&mut self, first: usize) {
        let last = self.builder.graph.nodes.values().skip(first).next_back().map(|node| &node.op);
        let is_volatile = matches!(last, Some(Op::Memory(_, ir::Access::Load(ir::Order::Volatile))));
        if (!self.site.frontend.keeps_all_positions && !is_volatile) || self.has_statements() {
            return;
        }
        let position = self.position();
        let Graph { nodes, states, .. } = &mut self.builder.graph;
        let mut state = None;
        for node in nodes.values_mut().skip(first) {
            if node.state.is_none() && !node.op.can_throw() && !matches!(node.op, Op::Param | Op::Const(_)) {
                node.state = Some(*state.get_or_insert_with(|| states.push(position.clone())));
            }
        }
    }

    /// Like HotSpot: the first entry that starts at the bci, or else the last one before it.
    fn line(&self) -> u16 {
        line_at(&self.code.lines, self.site.bci)
    }

    fn mark(&self) -> (Block, usize) {
        (self.builder.block, self.builder.graph.blocks.len())
    }

    /// The block that was current at the mark, and those made since.
    fn blocks_since(&self, (current, count): (Block, usize)) -> impl Iterator<Item = Block> + use<> {
        std::iter::once(current).chain((count..self.builder.graph.blocks.len()).map(Block::new))
    }

    fn check_stack_size(&self) -> Result<(), Invalid> {
        let fits = self.frame.stack_depth() <= self.code.max_stack.into();
        if fits { Ok(()) } else { Err("Operand stack overflow".into()) }
    }

    fn is_constructor(&self) -> bool {
        &*self.method.name == "<init>" && !self.method.is_static()
    }

    /// For a value that was declared as `kind`, and whose stamp has the declared class.
    fn operand(&mut self, value: Value, kind: Kind) -> Operand {
        if kind == Kind::Boolean && !self.is_trusted {
            self.booleans.insert(value);
        }
        let stamp = self.builder.graph.nodes[value].stamp;
        let reference = self.references.of_class(stamp.class);
        Operand { value, ty: kind.into(), reference, non_null: stamp.non_null }
    }

    fn push(&mut self, value: Value, kind: Kind) {
        let operand = self.operand(value, kind);
        self.frame.push(operand);
    }

    /// Pushes a value whose stamp may not be what the verifier takes it for.
    fn push_declared(&mut self, value: Value, descriptor: &str) {
        let Some(kind) = emit::kind_of(descriptor) else { return };
        let mut operand = self.operand(value, kind);
        if kind == Kind::Reference && !self.is_trusted {
            operand.reference = self.references.of_class(self.site.classes.find_type(descriptor));
        }
        self.frame.push(operand);
    }

    fn push_number(&mut self, value: Value, ty: Type) {
        self.frame.push(Operand { value, ty, reference: ReferenceType::ANY, non_null: false });
    }

    /// Pushes a number or null.
    fn push_constant(&mut self, constant: Constant) {
        let value = self.builder.constant(constant);
        if matches!(constant, Constant::Int(0 | 1)) && !self.is_trusted {
            self.booleans.insert(value);
        }
        self.push_number(value, constant.ty());
    }

    fn pop(&mut self, ty: Type) -> Result<Value, Invalid> {
        Ok(self.frame.pop(ty)?.value)
    }

    fn pop_reference(&mut self, demand: Demand) -> Result<Operand, Invalid> {
        let operand = self.frame.pop(Type::Ref)?;
        self.references.demand(operand.reference, demand, self.site.bci);
        Ok(operand)
    }

    /// Pops a value for a field, a parameter or a result with this descriptor.
    fn pop_declared(&mut self, descriptor: &str) -> Result<Value, Invalid> {
        let operand = self.frame.pop(emit::kind_of(descriptor).ok_or("Bad descriptor")?.into())?;
        if operand.reference != ReferenceType::ANY {
            self.demand_class(operand, self.site.classes.find_type(descriptor));
        }
        Ok(operand.value)
    }

    fn demand_class(&mut self, operand: Operand, class: Option<ClassId>) {
        let demand = class.map_or(Demand::Initialized, Demand::AssignableTo);
        self.references.demand(operand.reference, demand, self.site.bci);
    }

    /// Whether the instruction may rely on the operand's being a `class`, which the verifier does not promise.
    fn assume_class(&mut self, operand: Operand, class: ClassId) -> bool {
        self.references.assume(operand.reference, Demand::SubtypeOf(class), self.site.bci);
        !self.doubts.contains(&self.site.bci)
    }

    fn check_not_null(&mut self, operand: Operand) -> Value {
        if !operand.non_null {
            self.builder.check(Check::NotNull, &[operand.value]);
            self.frame.assume_non_null(operand.value);
        }
        operand.value
    }
}

/// Zero if unknown.
pub fn line_at(lines: &[(u16, u16)], bci: u16) -> u16 {
    let (before, after) = lines.split_at(lines.partition_point(|entry| entry.0 < bci));
    after.first().filter(|entry| entry.0 == bci).or(before.last()).map_or(0, |entry| entry.1)
}
