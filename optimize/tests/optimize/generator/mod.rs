//! Random methods, shaped as a bytecode parser would leave them: every local is a parameter of every merge.

mod expressions;

use ir::{
    BinaryOp, Block, Builder, Chance, Condition, Constant, Edge, Exit, FrameState, Graph, Op, Sample, Stamp,
    Type, Value,
};
use model::{ClassId, Classes, MethodId};
use proptest::prelude::RngExt;
use proptest::test_runner::TestRng;

/// Each method may call those after it, and sometimes itself.
pub const CLASSES: &str = "
class Marked interface abstract
class A
field A.number I
field A.small B
field A.next LA;
field A.numbers [I
field A.shared I static
field A.kept LA; static
field A.flag I static volatile
class B extends A implements Marked
field B.extra I
class C final extends B
class D extends A
method A.main(IILA;[I[LA;)I
method A.first(IILA;[I[LA;)I
method A.step(IILA;[I[LA;)I
method B.step(IILA;[I[LA;)I
method D.step(IILA;[I[LA;)I
method A.last(IILA;[I[LA;)I
";
pub const METHODS: usize = 6;
pub const OBJECT_CLASSES: [&str; 4] = ["A", "B", "C", "D"];

// Where the locals of each type are. Loops count in the ints after these.
const OBJECTS: std::ops::Range<usize> = 0..2;
const NUMBER_ARRAY: usize = 2;
const OBJECT_ARRAY: usize = 3;
const INTS: std::ops::Range<usize> = 4..7;
const MAX_LOOP_DEPTH: usize = 2;

pub struct Generator<'a> {
    sample: &'a Sample,
    rng: &'a mut TestRng,
    builder: Builder<'a>,
    /// Of the method, among the sample's random ones.
    index: usize,
    locals: Vec<Value>,
    /// Where `continue` and `break` go, for each open loop.
    loops: Vec<[Block; 2]>,
    handler: Option<Block>,
    /// A new object that only field accesses use.
    scratch: Option<Value>,
    /// How many more statements may nest others.
    budget: usize,
}

pub fn method(index: usize) -> MethodId {
    // The sample's prelude declares one method.
    MethodId::from_u32(index as u32 + 1)
}

pub fn generate(sample: &Sample, rng: &mut TestRng, index: usize) -> Graph {
    let mut builder = Builder::new(sample, method(index));
    let [this, x, y, object, numbers, objects] = builder.parameters()[..] else { unreachable!() };
    let zero = builder.constant(0);
    let locals = vec![this, object, numbers, objects, x, y, zero, zero, zero];
    let budget = rng.random_range(0..if index == 0 { 8 } else { 3 });
    let mut generator = Generator {
        sample,
        rng,
        builder,
        index,
        locals,
        loops: Vec::new(),
        handler: None,
        scratch: None,
        budget,
    };
    generator.statements();
    let result = generator.int(2);
    generator.builder.finish(Some(result))
}

impl Generator<'_> {
    fn below(&mut self, limit: usize) -> usize {
        self.rng.random_range(0..limit)
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    fn class(&self, name: &str) -> ClassId {
        self.sample.find_class(name).expect("it is declared")
    }

    /// Appends a node, which throws with the current locals to the current handler.
    fn push(&mut self, op: Op, args: &[Value]) -> Value {
        let line = (self.index * 1000 + self.builder.graph.states.len()) as u16;
        let values: Vec<_> = self.locals.iter().copied().map(Some).collect();
        let (method, locals) = (method(self.index), values.len() as u16);
        let state = FrameState { line, values, locals, ..FrameState::somewhere_in(method) };
        self.builder.state = op.can_throw().then(|| self.builder.graph.states.push(state));
        self.builder.handler = self.handler.map(|handler| Edge::new(handler, &self.locals));
        self.builder.push(op, args)
    }

    fn new_merge(&mut self) -> Block {
        let block = self.builder.new_block();
        self.add_locals(block);
        block
    }

    fn add_locals(&mut self, block: Block) {
        for local in 0..self.locals.len() {
            let param = self.builder.add_param(block, if local < INTS.start { Type::Ref } else { Type::I32 });
            let class = ["A", "A", "[I", "[LA;"].get(local).map(|name| self.class(name));
            self.builder.graph.nodes[param].stamp = Stamp::declared(class);
        }
    }

    fn jump(&mut self, merge: Block) {
        self.builder.jump(merge, &self.locals);
    }

    fn resume(&mut self, merge: Block) {
        let params = &self.builder.graph.blocks[merge].params;
        self.locals = params[params.len() - self.locals.len()..].to_vec();
        self.builder.block = merge;
    }

    fn fall_into(&mut self, merge: Block) {
        self.jump(merge);
        self.resume(merge);
    }

    /// Goes to one of two merges.
    fn branch(&mut self, condition: Value, targets: [Block; 2]) {
        let mut edges = targets.map(|target| Edge::new(target, &self.locals));
        // A profile may be wrong in any way.
        if let Some(share) = self.pick(&[None, None, Some(0.0001), Some(0.6), Some(0.9999)]) {
            (edges[0].chance, edges[1].chance) = (Chance::new(share), Chance::new(1.0 - share));
        }
        self.builder.exit(Exit::Branch { condition, edges });
    }

    /// Leaves for `target` if the condition is `leaves_if`.
    fn leave(&mut self, condition: Value, leaves_if: bool, target: Block) {
        let next = self.new_merge();
        self.branch(condition, if leaves_if { [target, next] } else { [next, target] });
        self.resume(next);
    }

    fn statements(&mut self) {
        let outer = self.scratch;
        if self.below(4) == 0 {
            self.scratch = Some(self.push(Op::New(self.class("B")), &[]));
        }
        for _ in 0..=self.below(3) {
            if self.budget > 0 && self.below(3) > 0 {
                self.budget -= 1;
                self.compound();
            } else {
                self.simple_statement();
            }
            if self.below(3) == 0 {
                self.shuffle_field();
            }
        }
        self.scratch = outer;
    }

    fn compound(&mut self) {
        let end = self.new_merge();
        match self.below(16) {
            14 | 15 => self.escape_sometimes(end),
            0..=4 if self.loops.len() < MAX_LOOP_DEPTH => self.counted_loop(end),
            5 => self.guarded(end),
            6 => self.switch(end),
            7 => self.irreducible_loop(end),
            8 if !self.loops.is_empty() => {
                let (condition, target) = (self.condition(), self.pick(&self.loops.concat()));
                self.leave(condition, true, target);
            }
            9 => {
                let condition = self.condition();
                self.leave(condition, false, end);
                let exit = if self.handler.is_none() && self.below(3) == 0 {
                    Exit::Throw(self.new_object())
                } else {
                    Exit::Return(Some(self.int(1)))
                };
                self.builder.exit(exit);
                return self.resume(end);
            }
            _ => {
                let (condition, otherwise) = (self.condition(), self.new_merge());
                self.leave(condition, false, otherwise);
                self.statements();
                self.jump(end);
                self.resume(otherwise);
                (0..self.below(2)).for_each(|_| self.statements());
            }
        }
        self.fall_into(end);
    }

    fn counted_loop(&mut self, end: Block) {
        let (counter, rises) = (INTS.end + self.loops.len(), self.below(4) > 0);
        let (header, next) = (self.new_merge(), self.new_merge());
        let low = if self.below(4) > 0 { self.small_constant() } else { self.int(0) };
        let fixed_high = (!rises || self.below(2) == 0).then(|| self.limit());
        let step = match self.below(8) {
            0 => self.int(0),
            size => self.builder.constant((1 + i32::from(size == 1)) * if rises { 1 } else { -1 }),
        };
        self.locals[counter] = fixed_high.filter(|_| !rises).unwrap_or(low);
        self.fall_into(header);

        let (current, limit) =
            (self.locals[counter], if rises { fixed_high.unwrap_or_else(|| self.limit()) } else { low });
        let (condition, is_negated) =
            (self.pick(&[Condition::Lt, Condition::Lt, Condition::Le]), self.below(2) == 0);
        let (x, y) = if rises != is_negated { (current, limit) } else { (limit, current) };
        let test = self.builder.compare(condition, x, y);
        self.leave(test, is_negated, end);
        self.loops.push([next, end]);
        self.statements();
        self.loops.pop();
        self.fall_into(next);
        self.locals[counter] = self.builder.binary(BinaryOp::Add, self.locals[counter], step);
        self.jump(header);
        self.resume(end);
        self.builder.block = self.builder.new_block();
    }

    fn guarded(&mut self, end: Block) {
        let handler = self.builder.new_block();
        self.builder.add_param(handler, Type::Ref);
        self.add_locals(handler);
        let outer = self.handler.replace(handler);
        self.statements();
        self.handler = outer;
        self.jump(end);
        self.resume(handler);
        self.simple_statement();
    }

    /// A new object that is used on both sides of a branch, and after it, and that a local takes on one side.
    fn escape_sometimes(&mut self, end: Block) {
        let object = self.push(Op::New(self.class("B")), &[]);
        let outer = self.scratch.replace(object);
        self.statements();
        let (condition, merge) = (self.condition(), if self.below(2) == 0 { end } else { self.new_merge() });
        let otherwise = self.new_merge();
        self.leave(condition, false, otherwise);
        self.locals[OBJECTS.end - 1] = object;
        self.simple_statement();
        self.jump(merge);
        self.resume(otherwise);
        self.statements();
        if merge != end {
            self.fall_into(merge);
            self.simple_statement();
        }
        self.scratch = outer;
    }

    fn switch(&mut self, end: Block) {
        let (value, cases) = (self.int(1), [self.new_merge(), self.new_merge()]);
        let edges = [cases[0], cases[1], cases[0], end].map(|target| Edge::new(target, &self.locals));
        self.builder.exit(Exit::Switch { value, keys: [0, 1, 3].into(), edges: edges.into() });
        self.resume(cases[0]);
        self.statements();
        self.fall_into(cases[1]);
        self.simple_statement();
    }

    fn irreducible_loop(&mut self, end: Block) {
        let (condition, entries) = (self.condition(), [self.new_merge(), self.new_merge()]);
        self.branch(condition, entries);
        self.resume(entries[0]);
        self.statements();
        self.fall_into(entries[1]);
        self.simple_statement();
        let (one, limit) = (self.builder.constant(1), self.builder.constant(Constant::Int(4)));
        self.locals[INTS.start] = self.builder.binary(BinaryOp::Add, self.locals[INTS.start], one);
        let repeats = self.builder.compare(Condition::Below, self.locals[INTS.start], limit);
        self.branch(repeats, [entries[0], end]);
        self.builder.block = self.builder.new_block();
    }
}
