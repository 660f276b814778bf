//! One frame's state on the heap, where the collector needs no help to keep it up to date.
//!
//! A record is an `Object[]` of a `long[]`, the record of the frame that this one is calling, and then the
//! frame's references. The `long[]` has the numbers of a target and of its entry, and then the primitives' bits.

use ir::{Access, Builder, Constant, Op, Order, Place, Type, UnaryOp, Value};
use model::{ClassId, Classes, Kind};

const WORDS: i32 = 0;
const CALLEE: i32 = 1;
const FIRST_REFERENCE: i32 = 2;

/// The indices of the first words.
#[derive(Clone, Copy)]
pub enum Number {
    Target,
    Entry,
}

const FIRST_PRIMITIVE: i32 = 2;

#[derive(Clone, Copy)]
pub struct Records {
    objects: ClassId,
    longs: ClassId,
}

/// Reads a record's values, in the order in which they were written.
pub struct Reader {
    record: Value,
    words: Value,
    references: std::ops::RangeFrom<i32>,
    primitives: std::ops::RangeFrom<i32>,
}

impl Records {
    pub fn new(classes: &dyn Classes) -> Records {
        let [objects, longs] =
            ["[Ljava/lang/Object;", "[J"].map(|name| classes.find_class(name).expect("every program has it"));
        Records { objects, longs }
    }

    /// `numbers` are as [`Number`] lists them.
    pub fn write(
        self,
        builder: &mut Builder,
        numbers: [usize; 2],
        values: &[Value],
        callee: Option<Value>,
    ) -> Value {
        let (references, primitives): (Vec<Value>, Vec<Value>) =
            values.iter().partition(|&&value| builder.graph.nodes[value].ty == Some(Type::Ref));
        let mut words = Vec::from(numbers.map(|number| builder.constant(number as i64)));
        words.extend(primitives.into_iter().map(|value| to_bits(builder, value)));
        let words = new_array(builder, self.longs, Kind::Long, &words);
        let callee = callee.unwrap_or_else(|| builder.constant(Constant::Null));
        new_array(builder, self.objects, Kind::Reference, &[&[words, callee][..], &references].concat())
    }

    pub fn open(self, builder: &mut Builder, record: Value) -> Reader {
        let words = load(builder, record, Kind::Reference, WORDS);
        builder.graph.nodes[words].stamp = ir::Stamp::exactly(self.longs);
        Reader { record, words, references: FIRST_REFERENCE.., primitives: FIRST_PRIMITIVE.. }
    }
}

impl Reader {
    pub fn number(&self, builder: &mut Builder, number: Number) -> Value {
        let word = load(builder, self.words, Kind::Long, number as i32);
        builder.convert(word, Kind::Int)
    }

    pub fn callee(&self, builder: &mut Builder) -> Value {
        load(builder, self.record, Kind::Reference, CALLEE)
    }

    pub fn value(&mut self, builder: &mut Builder, ty: Type) -> Value {
        let (array, kind, indices) = match ty {
            Type::Ref => (self.record, Kind::Reference, &mut self.references),
            _ => (self.words, Kind::Long, &mut self.primitives),
        };
        let mut value = load(builder, array, kind, indices.next().expect("the range has no end"));
        if matches!(ty, Type::I32 | Type::F32) {
            value = builder.convert(value, Kind::Int);
        }
        reinterpret_if_float(builder, value, ty)
    }
}

fn to_bits(builder: &mut Builder, value: Value) -> Value {
    let ty = builder.graph.nodes[value].ty.expect("a frame's values have types");
    let bits = reinterpret_if_float(builder, value, ty);
    if matches!(ty, Type::I32 | Type::F32) { builder.convert(bits, Kind::Long) } else { bits }
}

fn reinterpret_if_float(builder: &mut Builder, value: Value, ty: Type) -> Value {
    match ty {
        Type::F32 | Type::F64 => builder.push(Op::Unary(UnaryOp::Reinterpret), &[value]),
        _ => value,
    }
}

fn new_array(builder: &mut Builder, class: ClassId, kind: Kind, elements: &[Value]) -> Value {
    let length = builder.constant(elements.len() as i32);
    let array = builder.push(Op::NewArray(class), &[length]);
    for (index, &element) in (0i32..).zip(elements) {
        let index = builder.constant(index);
        builder.push(Op::Memory(Place::Element(kind), Access::Store(Order::Plain)), &[array, index, element]);
    }
    array
}

fn load(builder: &mut Builder, array: Value, kind: Kind, index: i32) -> Value {
    let index = builder.constant(index);
    builder.push(Op::Memory(Place::Element(kind), Access::Load(Order::Plain)), &[array, index])
}
