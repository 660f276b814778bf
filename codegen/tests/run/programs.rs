//! Random programs that allocate, call, loop and catch, compared with a direct interpretation.

use crate::machine::{Machine, NATIVE};
use crate::world::{FAILURES, World};
use abi::symbols::NativeStyle;
use ir::{
    BinaryOp, Block, Builder, Check, Constant, Edge, Exit, Graph, Helper, Native, Node, Op, Type, Value,
};
use model::MethodId;
use proptest::prelude::*;
use std::sync::Arc;

const VARIABLES: usize = 7;
const ITERATIONS: i32 = 3;

/// The numbers are variables, which hold nodes or null. There is also one integer, the sum.
#[derive(Clone, Debug)]
enum Statement {
    New(usize, bool),
    Clear(usize),
    Copy(usize, usize),
    Link(usize, usize),
    Follow(usize, usize),
    Read(usize),
    Write(usize),
    Cast(usize),
    /// Calls a method that collects, and then either throws or returns its argument.
    Call(usize, usize),
    Native(usize),
    Poll,
    /// The arm for each remainder of the sum; one may be marked as cold.
    Switch(Vec<Vec<Statement>>, usize),
    IfLeaf(usize, [Vec<Statement>; 2]),
    Loop(Vec<Statement>),
    /// The handler gets the exception in a variable.
    Try(Vec<Statement>, usize, Vec<Statement>),
}

fn statements() -> impl Strategy<Value = Vec<Statement>> {
    use {Statement::*, prop::collection::vec};
    let simple = (0..20, 0..VARIABLES, 0..VARIABLES).prop_map(|(choice, a, b)| match choice {
        0..=3 => New(a, b > 0),
        4 if b == 0 => Clear(a),
        4 | 5 => Copy(a, b),
        6..=8 => Link(a, b),
        9 => Follow(a, b),
        10..=12 => Read(a),
        13 => Write(a),
        14 => Cast(a),
        15 | 16 => Call(a, b),
        17 => Native(a),
        _ => Poll,
    });
    let nested = simple.prop_recursive(4, 60, 5, |inner| {
        let body = || vec(inner.clone(), 0..6);
        prop_oneof![
            (vec(body(), 2..5), 0..8usize).prop_map(|(arms, cold)| Switch(arms, cold)),
            (0..VARIABLES, [body(), body()]).prop_map(|(a, arms)| IfLeaf(a, arms)),
            body().prop_map(Loop),
            (body(), 0..VARIABLES, body()).prop_map(|(body, a, handler)| Try(body, a, handler)),
        ]
    });
    vec(nested, 1..8).prop_map(|body| {
        let fill = (0..VARIABLES).map(|a| New(a, true));
        let read_all = (0..VARIABLES).map(|a| Try(vec![Read(a), Follow(a, a), Read(a)], a, Vec::new()));
        fill.chain([Try(body, 0, Vec::new())]).chain(read_all).collect()
    })
}

#[derive(Default)]
struct Interpreter {
    /// Each one's value, next node, and whether it is a leaf.
    nodes: Vec<(i32, Option<usize>, bool)>,
    variables: [Option<usize>; VARIABLES],
    sum: i32,
}

impl Interpreter {
    /// Fails with the value of the node that is thrown.
    fn run(&mut self, statements: &[Statement]) -> Result<(), i32> {
        let failure = |helper| FAILURES.iter().position(|&other| other == helper).unwrap() as i32 + 1;
        for statement in statements {
            let node = |variable: usize| self.variables[variable].ok_or(failure(Helper::NullPointer));
            self.sum = self.sum.wrapping_mul(31).wrapping_add(1);
            match *statement {
                Statement::New(a, is_leaf) => self.allocate(a, self.sum, is_leaf),
                Statement::Clear(a) => self.variables[a] = None,
                Statement::Copy(a, b) => self.variables[a] = self.variables[b],
                Statement::Link(a, b) => {
                    let node = node(a)?;
                    self.nodes[node].1 = self.variables[b];
                }
                Statement::Follow(a, b) => self.variables[a] = self.nodes[node(b)?].1,
                Statement::Read(a) => self.sum ^= self.nodes[node(a)?].0,
                Statement::Write(a) => {
                    let node = node(a)?;
                    self.nodes[node].0 = self.sum;
                }
                Statement::Cast(a) if node(a).is_ok_and(|node| !self.nodes[node].2) => {
                    return Err(failure(Helper::ClassCast));
                }
                Statement::Call(..) if self.sum & 0x70 == 0 => return Err(failure(Helper::DivisionByZero)),
                Statement::Call(a, b) => self.variables[a] = self.variables[b],
                Statement::Native(a) => {
                    let (value, number) = (self.nodes[node(a)?].0, self.sum & 0x70);
                    self.sum ^= if number == 0 {
                        Err(failure(Helper::ThrowPending))?
                    } else {
                        value.wrapping_add(number)
                    };
                }
                Statement::Cast(_) | Statement::Poll => {}
                Statement::Switch(ref arms, _) => {
                    self.run(&arms[(self.sum >> 3 & 0xff) as usize % arms.len()])?
                }
                Statement::IfLeaf(a, ref arms) => {
                    self.run(&arms[usize::from(!node(a).is_ok_and(|node| self.nodes[node].2))])?;
                }
                Statement::Loop(ref body) => (0..ITERATIONS).try_for_each(|_| self.run(body))?,
                Statement::Try(ref body, a, ref handler) => {
                    if let Err(value) = self.run(body) {
                        self.allocate(a, value, false);
                        self.run(handler)?;
                    }
                }
            }
        }
        Ok(())
    }

    fn allocate(&mut self, variable: usize, value: i32, is_leaf: bool) {
        self.variables[variable] = Some(self.nodes.len());
        self.nodes.push((value, None, is_leaf));
    }
}

/// A block where paths meet, with a parameter for each variable that they may have changed.
#[derive(Clone)]
struct Join {
    block: Block,
    changed: Vec<usize>,
    values: Vec<Value>,
}

struct Translator<'a> {
    world: &'a World,
    callee: MethodId,
    builder: Builder<'a>,
    /// The variables, and then the sum.
    values: Vec<Value>,
    handler: Option<Join>,
}

impl Statement {
    fn may_assign(&self, variable: usize) -> bool {
        let any = |body: &Vec<Statement>| body.iter().any(|statement| statement.may_assign(variable));
        match self {
            Self::New(a, _) | Self::Clear(a) | Self::Copy(a, _) | Self::Follow(a, _) | Self::Call(a, _) => {
                *a == variable
            }
            Self::Switch(arms, _) => arms.iter().any(any),
            Self::IfLeaf(_, arms) => arms.iter().any(any),
            Self::Loop(body) => any(body),
            Self::Try(body, a, handler) => *a == variable || any(body) || any(handler),
            _ => false,
        }
    }
}

impl Translator<'_> {
    /// `first` is the type of an extra first parameter.
    fn join(&mut self, statement: &Statement, first: Option<Type>) -> (Join, Option<Value>) {
        let block = self.builder.new_block();
        let first = first.map(|ty| self.builder.add_param(block, ty));
        let changed: Vec<_> =
            (0..VARIABLES).filter(|&a| statement.may_assign(a)).chain([VARIABLES]).collect();
        let mut values = self.values.clone();
        for &index in &changed {
            values[index] =
                self.builder.add_param(block, if index == VARIABLES { Type::I32 } else { Type::Ref });
        }
        (Join { block, changed, values }, first)
    }

    fn edge(&self, join: &Join, first: Option<Value>) -> Edge {
        let args = first.into_iter().chain(join.changed.iter().map(|&index| self.values[index]));
        Edge::passing(join.block, args.collect())
    }

    fn enter(&mut self, join: &Join) {
        (self.builder.block, self.values) = (join.block, join.values.clone());
    }

    fn with_constant(&mut self, op: BinaryOp, x: Value, y: i32) -> Value {
        let y = self.builder.constant(y);
        self.builder.binary(op, x, y)
    }

    fn not_null(&mut self, variable: usize) -> Value {
        self.builder.check(Check::NotNull, &[self.values[variable]]);
        self.values[variable]
    }

    fn mix(&mut self, value: Value) {
        self.values[VARIABLES] = self.builder.binary(BinaryOp::Xor, self.values[VARIABLES], value);
    }

    fn arms(&mut self, statement: &Statement, blocks: &[Block], arms: &[Vec<Statement>]) {
        let (before, (end, _)) = (self.values.clone(), self.join(statement, None));
        for (&block, arm) in blocks.iter().zip(arms) {
            (self.builder.block, self.values) = (block, before.clone());
            self.body(arm);
            self.builder.exit(Exit::Jump(self.edge(&end, None)));
        }
        self.enter(&end);
    }

    fn body(&mut self, statements: &[Statement]) {
        for statement in statements {
            let product = self.with_constant(BinaryOp::Mul, self.values[VARIABLES], 31);
            self.values[VARIABLES] = self.with_constant(BinaryOp::Add, product, 1);
            self.builder.handler = self.handler.as_ref().map(|handler| self.edge(handler, None));
            self.statement(statement, self.values[VARIABLES]);
        }
    }

    fn statement(&mut self, statement: &Statement, sum: Value) {
        let world = self.world;
        match *statement {
            Statement::New(a, is_leaf) => {
                self.values[a] =
                    world.new_node(&mut self.builder, if is_leaf { world.leaf } else { world.node }, sum);
            }
            Statement::Clear(a) => self.values[a] = self.builder.constant(Constant::Null),
            Statement::Copy(a, b) => self.values[a] = self.values[b],
            Statement::Link(a, b) => {
                let node = self.not_null(a);
                self.builder.store(world.next, &[node, self.values[b]]);
            }
            Statement::Follow(a, b) => {
                let node = self.not_null(b);
                self.values[a] = self.builder.load(world.next, &[node]);
            }
            Statement::Read(a) => {
                let node = self.not_null(a);
                let value = self.builder.load(world.value, &[node]);
                self.mix(value);
            }
            Statement::Write(a) => {
                let node = self.not_null(a);
                self.builder.store(world.value, &[node, sum]);
            }
            Statement::Cast(a) => self.builder.check(Check::Cast(world.leaf), &[self.values[a]]),
            Statement::Call(a, b) => {
                // So many arguments that the last go on the stack.
                let mut args = vec![self.values[a]; 7];
                args.extend([self.with_constant(BinaryOp::And, sum, 0x70), self.values[b]]);
                self.values[a] = self.builder.call(self.callee, &args);
            }
            Statement::Native(a) => {
                let args = [self.not_null(a), self.with_constant(BinaryOp::And, sum, 0x70)];
                let native =
                    Op::CallNative(Arc::new(Native { symbol: NATIVE.into(), style: NativeStyle::Full }));
                let result = self.builder.push_node(Node::new(native, &args, Some(Type::I32)));
                self.mix(result);
            }
            Statement::Poll => _ = self.builder.push(Op::Poll, &[]),
            Statement::Switch(ref arms, cold) => {
                let steps = [
                    (BinaryOp::Shr, 3),
                    (BinaryOp::And, 0xff),
                    (BinaryOp::Rem, arms.len() as i32),
                    (BinaryOp::Sub, 1),
                ];
                let value = steps.into_iter().fold(sum, |x, (op, y)| self.with_constant(op, x, y));
                let blocks: Vec<_> = arms.iter().map(|_| self.builder.new_block()).collect();
                if let Some(&cold) = blocks.get(cold) {
                    self.builder.graph.blocks[cold].cold = true;
                }
                let edges = blocks.iter().map(|&block| Edge::new(block, &[])).collect();
                self.builder.exit(Exit::Switch { value, keys: (-1..arms.len() as i32 - 2).collect(), edges });
                self.arms(statement, &blocks, arms);
            }
            Statement::IfLeaf(a, ref arms) => {
                let is_leaf = self.builder.push(Op::InstanceOf(world.leaf), &[self.values[a]]);
                let blocks = self.builder.branch(is_leaf);
                self.arms(statement, &blocks, arms);
            }
            Statement::Loop(ref body) => {
                let (header, remaining) = self.join(statement, Some(Type::I32));
                let count = self.builder.constant(ITERATIONS);
                self.builder.exit(Exit::Jump(self.edge(&header, Some(count))));
                self.enter(&header);
                self.body(body);
                let condition = self.with_constant(BinaryOp::Sub, remaining.unwrap(), 1);
                let end = self.builder.new_block();
                let edges = [self.edge(&header, Some(condition)), Edge::new(end, &[])];
                self.builder.exit(Exit::Branch { condition, edges });
                self.builder.block = end;
            }
            Statement::Try(ref body, a, ref handler) => {
                let ((end, _), (catch, exception)) =
                    (self.join(statement, None), self.join(statement, Some(Type::Ref)));
                let outer = self.handler.replace(catch.clone());
                self.body(body);
                self.builder.exit(Exit::Jump(self.edge(&end, None)));
                self.handler = outer;
                self.enter(&catch);
                self.values[a] = exception.unwrap();
                self.body(handler);
                self.builder.exit(Exit::Jump(self.edge(&end, None)));
                self.enter(&end);
            }
        }
    }
}

fn callee_graph(world: &World, method: MethodId) -> Graph {
    let mut builder = world.builder(method);
    let [.., number, node] = builder.parameters()[..] else { panic!("it has many parameters") };
    builder.push(Op::Poll, &[]);
    builder.check(Check::NotZero, &[number]);
    builder.finish(Some(node))
}

proptest! {
    #![proptest_config(crate::seeded(200))]

    #[test]
    fn survive_a_moving_collection_at_every_safepoint(statements in statements(), seed: i32) {
        let mut interpreter = Interpreter { sum: seed, ..Interpreter::default() };
        let expected = interpreter.run(&statements).map(|()| interpreter.sum);

        let mut world = World::new();
        let (main, callee) = (world.declare("(I)I"), world.declare(&format!("({}ILNode;)LNode;", "LNode;".repeat(7))));
        let mut builder = world.builder(main);
        let values = [vec![builder.constant(Constant::Null); VARIABLES], builder.parameters()].concat();
        let mut translator = Translator { world: &world, callee, builder, values, handler: None };
        translator.body(&statements);
        let graph = translator.builder.finish(Some(translator.values[VARIABLES]));
        ir::verify(&graph, &world.classes).unwrap();

        let (level, goal) = Machine::GOALS[seed as usize % Machine::GOALS.len()];
        crate::source_maps::check(codegen::Compiler::new(level, goal), &graph, &world);

        let graphs = [world.support_graphs(), vec![graph, callee_graph(&world, callee)]].concat();
        for goal in Machine::GOALS {
            let mut machine = Machine::load(&world, &graphs, goal);
            prop_assert_eq!(machine.run(main, [seed as u64, 0]).map(|[sum, _]| sum as i32), expected);
            prop_assert!(machine.heap.collections > 0);
        }
    }
}
