//! Instructions that create and use arrays.

use super::frame::Operand;
use super::references::{Demand, Source};
use super::{Failure, Parser};
use crate::bytecode::Invalid;
use crate::emit;
use ir::{Access, BinaryOp, Builder, Check, Condition, Constant, Op, Order, Place, Type, Value};
use model::{ClassId, Classes, Kind};

const MAX_DIMENSIONS: usize = 255;

impl Parser<'_> {
    pub(super) fn array_length(&mut self) -> Result<(), Invalid> {
        let array = self.pop_reference(Demand::Array)?;
        let length = self.length(array);
        self.push_number(length, Type::I32);
        Ok(())
    }

    pub(super) fn load_element(&mut self, kind: Kind) -> Result<(), Invalid> {
        let (array, index) = self.pop_element(kind)?;
        let load = Op::Memory(Place::Element(kind), Access::Load(Order::Plain));
        let value = self.builder.push(load, &[array.value, index]);
        if kind == Kind::Reference {
            let reference = self.references.add(Source::ElementOf(array.reference));
            self.frame.push(Operand { value, ty: Type::Ref, reference, non_null: false });
        } else {
            self.push(value, self.element_kind(array.value).filter(|_| kind == Kind::Byte).unwrap_or(kind));
        }
        Ok(())
    }

    pub(super) fn store_element(&mut self, kind: Kind) -> Result<(), Invalid> {
        let stored = self.frame.pop(kind.into())?;
        self.references.demand(stored.reference, Demand::Initialized, self.site.bci);
        let (array, index) = self.pop_element(kind)?;
        let value = if kind == Kind::Byte { self.byte_or_boolean(array, stored.value) } else { stored.value };
        if kind == Kind::Reference && !self.surely_accepts(array.value, value) {
            self.builder.check(Check::Store, &[array.value, value]);
        }
        let store = Op::Memory(Place::Element(kind), Access::Store(Order::Plain));
        self.builder.push(store, &[array.value, index, value]);
        Ok(())
    }

    pub(super) fn new_primitive_array(&mut self, kind: Kind) -> Result<(), Invalid> {
        self.new_array(emit::class(self.site.classes, &format!("[{}", kind.letter())), 1)
    }

    pub(super) fn new_reference_array(&mut self, index: u16) -> Result<(), Failure> {
        if dimensions(self.site.class_name(index)?) >= MAX_DIMENSIONS {
            return Err("Array with too many dimensions".into());
        }
        Ok(self.new_array(self.site.classes.array_of(self.site.class(index)?), 1)?)
    }

    pub(super) fn new_multi_array(&mut self, index: u16, count: u8) -> Result<(), Failure> {
        if !(1..=dimensions(self.site.class_name(index)?)).contains(&count.into()) {
            return Err("Illegal dimension in multianewarray instruction".into());
        }
        Ok(self.new_array(self.site.class(index)?, count)?)
    }

    fn new_array(&mut self, class: ClassId, dimensions: u8) -> Result<(), Invalid> {
        let mut lengths = (0..dimensions).map(|_| self.pop(Type::I32)).collect::<Result<Vec<_>, _>>()?;
        lengths.reverse();
        // Even the lengths after a zero are checked, though no such array is made.
        for &length in &lengths {
            if self.integer(length).is_none_or(|length| length < 0) {
                self.builder.check(Check::ArraySize, &[length]);
            }
        }
        let array = allocate(&mut self.builder, class, &lengths);
        self.push(array, Kind::Reference);
        Ok(())
    }

    /// Pops an array and an index, and checks them.
    fn pop_element(&mut self, kind: Kind) -> Result<(Operand, Value), Invalid> {
        let index = self.pop(Type::I32)?;
        let array = self.pop_reference(Demand::ArrayOf(kind))?;
        let length = self.length(array);
        // Array literals make up most of the largest methods.
        let is_inside =
            matches!((self.integer(index), self.integer(length)), (Some(i @ 0..), Some(n)) if i < n);
        if !is_inside {
            self.builder.check(Check::Bounds, &[index, length]);
        }
        Ok((array, index))
    }

    fn length(&mut self, array: Operand) -> Value {
        let array = self.check_not_null(array);
        let node = &self.builder.graph.nodes[array];
        if let Op::NewArray(_) = node.op { node.args[0] } else { self.builder.push(Op::Length, &[array]) }
    }

    /// `bastore` keeps only the lowest bit if the array turns out to hold booleans.
    fn byte_or_boolean(&mut self, array: Operand, value: Value) -> Value {
        if self.is_trusted || self.booleans.contains(value) {
            return value;
        }
        match self.element_kind(array.value) {
            Some(Kind::Boolean) => self.narrow(value, Kind::Boolean),
            Some(_) => value,
            None if self.assume_class(array, emit::class(self.site.classes, "[B")) => value,
            None => {
                let booleans = emit::class(self.site.classes, "[Z");
                let holds_booleans = self.builder.push(Op::InstanceOf(booleans), &[array.value]);
                let bit = self.builder.convert(value, Kind::Boolean);
                self.builder.push(Op::Select, &[holds_booleans, bit, value])
            }
        }
    }

    fn surely_accepts(&self, array: Value, value: Value) -> bool {
        let (classes, nodes) = (self.site.classes, &self.builder.graph.nodes);
        let (array, stamp) = (nodes[array].stamp, nodes[value].stamp);
        let component =
            array.class.filter(|_| array.exact).and_then(|class| classes.class(class).component());
        // The verifier lets any object pass for an interface, so such a stamp proves nothing.
        let proven = stamp.class.filter(|&class| stamp.exact || !classes.class(class).is_interface());
        nodes[value].op == Op::Const(Constant::Null)
            || component.is_some_and(|component| {
                classes.class(component).superclass.is_none()
                    || proven.is_some_and(|class| classes.is_subtype(class, component))
            })
    }

    fn element_kind(&self, array: Value) -> Option<Kind> {
        let kind = self.site.classes.class(self.builder.graph.nodes[array].stamp.class?).element();
        kind.filter(|kind| matches!(kind, Kind::Byte | Kind::Boolean))
    }

    fn integer(&self, value: Value) -> Option<i64> {
        self.builder.graph.constant(value)?.integer()
    }
}

fn dimensions(class_name: &str) -> usize {
    class_name.bytes().take_while(|&letter| letter == b'[').count()
}

/// Makes an array, and in a loop the arrays inside it.
fn allocate(builder: &mut Builder, class: ClassId, lengths: &[Value]) -> Value {
    let array = builder.push(Op::NewArray(class), &lengths[..1]);
    let Some(component) = builder.classes.class(class).component().filter(|_| lengths.len() > 1) else {
        return array;
    };
    let zero = builder.constant(0);
    let header = builder.new_block();
    let index = builder.add_param(header, Type::I32);
    builder.jump(header, &[zero]);

    builder.block = header;
    let has_more = builder.compare(Condition::Lt, index, lengths[0]);
    let [body, done] = builder.branch(has_more);

    builder.block = body;
    let element = allocate(builder, component, &lengths[1..]);
    builder.push(
        Op::Memory(Place::Element(Kind::Reference), Access::Store(Order::Plain)),
        &[array, index, element],
    );
    let one = builder.constant(1);
    let next = builder.binary(BinaryOp::Add, index, one);
    builder.jump(header, &[next]);

    builder.block = done;
    array
}
