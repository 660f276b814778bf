//! Random expressions and the statements that nest no others.

use super::{Generator, INTS, METHODS, NUMBER_ARRAY, OBJECT_ARRAY, OBJECT_CLASSES, OBJECTS, method};
use abi::symbols::NativeStyle;
use ir::BinaryOp::{self, *};
use ir::{Access, Check, Condition, Constant, Native, Node, Op, Order, Place, Type, UnaryOp, Value};
use model::{Classes, Flags, Kind};

/// The place of an access, with the arguments that name it.
type Target = (Place, Order, Vec<Value>);

const OPERATORS: [BinaryOp; 17] =
    [Add, Add, Add, Sub, Sub, Mul, Div, Rem, And, Or, Xor, Shl, Shr, UnsignedShr, RotateLeft, Min, Max];

impl Generator<'_> {
    pub(super) fn simple_statement(&mut self) {
        match self.below(14) {
            0..=3 => {
                let local = INTS.start + self.below(INTS.len());
                self.locals[local] = self.int(2);
            }
            4..=7 => {
                let (target, value) = (self.int_target(), self.int(1));
                self.store(target, value);
            }
            8 => {
                let local = self.below(OBJECTS.end);
                self.locals[local] = self.object(1);
            }
            9 => {
                let (target, value) = (self.object_target(), self.object(1));
                if let Place::Element(_) = target.0 {
                    self.push(Op::Check(Check::Store), &[target.2[0], value]);
                }
                self.store(target, value);
            }
            10 => {
                let (local, class) =
                    self.pick(&[(NUMBER_ARRAY, "[I"), (OBJECT_ARRAY, "[LA;"), (OBJECT_ARRAY, "[LB;")]);
                let (any, modulus) = (self.int(0), self.builder.constant(9));
                let length = self.builder.binary(Rem, any, modulus);
                self.push(Op::Check(Check::ArraySize), &[length]);
                self.locals[local] = self.push(Op::NewArray(self.class(class)), &[length]);
            }
            11 => {
                let (target, lock) = (self.field("A", "numbers"), self.non_null_object());
                self.push(Op::MonitorEnter, &[lock]);
                self.store(target, self.locals[NUMBER_ARRAY]);
                self.push(Op::MonitorExit, &[lock]);
            }
            12 => _ = self.call(),
            _ => {
                let value = self.int(2);
                self.log(value);
            }
        }
    }

    fn log(&mut self, value: Value) {
        let log = Native { symbol: "log".into(), style: NativeStyle::Leaf };
        self.builder.push_node(Node::new(Op::CallNative(log.into()), &[value], None));
    }

    /// Stores to one field of a few objects, which may be the same, and then reads it.
    pub(super) fn shuffle_field(&mut self) {
        let name = self.pick(&["number", "number", "small"]);
        for _ in 0..self.below(3) {
            let (target, value) = (self.field("A", name), self.int(0));
            self.store(target, value);
        }
        let (target, local) = (self.field("A", name), INTS.start + self.below(INTS.len()));
        self.locals[local] = self.load(target);
        if self.below(2) == 0 {
            self.log(self.locals[local]);
        }
    }

    pub(super) fn small_constant(&mut self) -> Value {
        let value = self.pick(&[0, 0, 0, 0, 1, 1, 2, -1]);
        self.builder.constant(value)
    }

    pub(super) fn limit(&mut self) -> Value {
        if self.below(2) == 0 {
            return self.int(0);
        }
        let (array, less) = (self.number_array(), self.small_constant());
        let length = self.push(Op::Length, &[array]);
        self.builder.binary(Sub, length, less)
    }

    pub(super) fn int(&mut self, depth: usize) -> Value {
        match self.below(if depth == 0 { 4 } else { 15 }) {
            0..=2 => {
                let local = INTS.start + self.below(INTS.len() + self.loops.len());
                self.locals[local]
            }
            3 => {
                let value =
                    self.pick(&[0, 1, 1, 2, 3, 4, 7, 8, 32, 255, -1, -2, i32::MAX, i32::MAX - 1, i32::MIN]);
                self.builder.constant(value)
            }
            4..=7 => {
                let (x, y) = (self.int(depth - 1), self.int(depth - 1));
                self.arithmetic(x, y)
            }
            8 => {
                let [x, y] =
                    [self.int(depth - 1), self.int(depth - 1)].map(|it| self.builder.convert(it, Kind::Long));
                let first = self.arithmetic(x, y);
                let second = self.arithmetic(first, x);
                self.builder.convert(second, Kind::Int)
            }
            9 => {
                use UnaryOp::*;
                let kind = self.pick(&[Kind::Boolean, Kind::Byte, Kind::Char, Kind::Short]);
                let (op, x) =
                    (self.pick(&[Convert(kind), Convert(kind), Negate, BitCount]), self.int(depth - 1));
                self.push(Op::Unary(op), &[x])
            }
            10..=12 => {
                let target = self.int_target();
                self.load(target)
            }
            13 if self.below(2) == 0 => self.call(),
            _ => self.materialized_condition(),
        }
    }

    fn arithmetic(&mut self, x: Value, mut y: Value) -> Value {
        let op = self.pick(&OPERATORS);
        if matches!(op, Div | Rem) {
            self.push(Op::Check(Check::NotZero), &[y]);
        } else if op.is_shift() {
            y = self.builder.convert(y, Kind::Int);
        }
        self.builder.binary(op, x, y)
    }

    /// As an inlined method that returns a boolean leaves it.
    fn materialized_condition(&mut self) -> Value {
        let (condition, merge) = (self.condition(), self.builder.new_block());
        for (block, value) in self.builder.branch(condition).into_iter().zip([1, 0]) {
            self.builder.block = block;
            let value = if self.below(4) == 0 { self.int(0) } else { self.builder.constant(value) };
            self.builder.jump(merge, &[value]);
        }
        self.builder.block = merge;
        self.builder.add_param(merge, Type::I32)
    }

    pub(super) fn condition(&mut self) -> Value {
        use Condition::*;
        let equality = self.pick(&[Eq, Ne]);
        let (condition, x, y) = match self.below(12) {
            0 | 1 => (equality, self.object(0), self.builder.constant(Constant::Null)),
            2 => (equality, self.object(1), self.object(0)),
            3 => {
                let (class, object) = (self.pick(&["A", "B", "C", "D", "Marked"]), self.object(0));
                (equality, self.push(Op::InstanceOf(self.class(class)), &[object]), self.builder.constant(0))
            }
            4 => {
                let (class, object) = (self.pick(&OBJECT_CLASSES), self.non_null_object());
                (
                    equality,
                    self.push(Op::ClassOf, &[object]),
                    self.builder.constant(Constant::Class(self.class(class))),
                )
            }
            5 | 6 => (equality, self.materialized_condition(), self.small_constant()),
            choice => {
                let condition = self.pick(&[Eq, Ne, Lt, Lt, Le, Le, Below, BelowOrEqual]);
                (condition, self.int(usize::from(choice == 7)), self.limit())
            }
        };
        self.builder.compare(condition, x, y)
    }

    pub(super) fn new_object(&mut self) -> Value {
        let class = self.pick(&OBJECT_CLASSES);
        self.push(Op::New(self.class(class)), &[])
    }

    fn object(&mut self, depth: usize) -> Value {
        match self.below(if depth == 0 { 2 } else { 7 }) {
            local @ (0 | 1) => self.locals[local],
            2..=4 => self.new_object(),
            _ => {
                let target = self.object_target();
                self.load(target)
            }
        }
    }

    fn non_null(&mut self, object: Value) -> Value {
        self.push(Op::Check(Check::NotNull), &[object]);
        object
    }

    fn non_null_object(&mut self) -> Value {
        let depth = usize::from(self.below(12) == 0);
        let object = self.object(depth);
        self.non_null(object)
    }

    fn number_array(&mut self) -> Value {
        let target = (self.below(5) == 0).then(|| self.field("A", "numbers"));
        let array = target.map(|target| self.load(target)).unwrap_or(self.locals[NUMBER_ARRAY]);
        self.non_null(array)
    }

    fn field(&mut self, class: &str, name: &str) -> Target {
        let class = self.class(class);
        let field = self.sample.find_field(class, name).expect("it is declared");
        let flags = self.sample.field(field).flags;
        let order = if flags.contains(Flags::VOLATILE) { Order::Volatile } else { Order::Plain };
        if flags.contains(Flags::STATIC) {
            return (Place::Static(field), order, Vec::new());
        }
        let object = self.scratch.filter(|_| self.below(2) == 0).unwrap_or_else(|| self.non_null_object());
        self.push(Op::Check(Check::Cast(class)), &[object]);
        (Place::Field(field), order, vec![object])
    }

    fn element(&mut self, array: Value, kind: Kind) -> Target {
        let length = self.push(Op::Length, &[array]);
        let counter = self.locals[INTS.end - 1 + self.loops.len()];
        let (any, small) = (self.int(0), self.small_constant());
        let index = match self.below(10) {
            0 => any,
            1 => small,
            2 => self.builder.binary(Add, counter, any),
            3 => self.arithmetic(any, length),
            4 | 5 => self.builder.binary(Add, counter, small),
            _ => counter,
        };
        self.push(Op::Check(Check::Bounds), &[index, length]);
        (Place::Element(kind), Order::Plain, vec![array, index])
    }

    fn int_target(&mut self) -> Target {
        if self.below(2) == 0 {
            let array = self.number_array();
            return self.element(array, Kind::Int);
        }
        let name =
            self.pick(&["number", "number", "number", "small", "small", "shared", "shared", "flag", "extra"]);
        self.field(if name == "extra" { "B" } else { "A" }, name)
    }

    fn object_target(&mut self) -> Target {
        match self.pick(&[Some("next"), Some("next"), Some("kept"), None]) {
            Some(name) => self.field("A", name),
            None => {
                let array = self.non_null(self.locals[OBJECT_ARRAY]);
                self.element(array, Kind::Reference)
            }
        }
    }

    fn load(&mut self, (place, order, args): Target) -> Value {
        self.push(Op::Memory(place, Access::Load(order)), &args)
    }

    fn store(&mut self, (place, order, mut args): Target, value: Value) {
        args.push(value);
        self.push(Op::Memory(place, Access::Store(order)), &args);
    }

    fn call(&mut self) -> Value {
        let last = METHODS - 1;
        let op = match self.below(12) {
            0 if self.index < 2 => Op::Call(method(self.index)),
            1..=4 if self.index == 0 => Op::Call(method(1)),
            1..=8 if self.index < 2 => Op::CallVirtual { method: method(2), receivers: None },
            _ if self.index < last => Op::Call(method(last)),
            _ => return self.int(0),
        };
        let (receiver, x, y, object) = (self.non_null_object(), self.int(0), self.int(0), self.object(1));
        self.push(op, &[receiver, x, y, object, self.locals[NUMBER_ARRAY], self.locals[OBJECT_ARRAY]])
    }
}
