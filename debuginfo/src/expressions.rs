//! DWARF expressions for where values are. They compress references: see `types`.

use abi::memory::{REFERENCE_SHIFT, compress};
use codegen::source_map::Location;
use gimli::write::Expression;
use gimli::{DW_OP_shr, DW_OP_stack_value, Register};
use model::Kind;

pub fn constant(bits: u64, kind: Kind) -> Expression {
    let mut expression = Expression::new();
    expression.op_constu(if kind == Kind::Reference { compress(bits).into() } else { bits });
    expression.op(DW_OP_stack_value);
    expression
}

/// It gives a value and no address, since the code would not notice a change to this copy.
pub fn in_frame(location: Location, kind: Kind, frame_pointer: Register) -> Expression {
    let words = match location {
        Location::Constant(bits) => return constant(bits, kind),
        Location::Slot(words) => words,
    };
    let mut expression = Expression::new();
    expression.op_breg(frame_pointer, -8 * i64::from(words));
    expression.op_deref();
    as_value(expression, kind)
}

pub fn in_register(register: Register, kind: Kind) -> Expression {
    let mut expression = Expression::new();
    if matches!(kind, Kind::Float | Kind::Double) {
        expression.op_reg(register);
        return expression;
    }
    expression.op_breg(register, 0);
    as_value(expression, kind)
}

fn as_value(mut expression: Expression, kind: Kind) -> Expression {
    if kind == Kind::Reference {
        expression.op_constu(REFERENCE_SHIFT.into());
        expression.op(DW_OP_shr);
    }
    expression.op(DW_OP_stack_value);
    expression
}
