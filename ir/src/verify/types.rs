//! The types that each operation takes and gives.

use super::{Verdict, require};
use crate::Type::{self, F32, F64, I32, I64, Ref};
use crate::vector::{LaneOp, VectorLoop};
use crate::{Access, BinaryOp, Check, Condition, Node, Op, Place, UnaryOp};
use model::{Classes, Kind};

const INTEGERS: &[Type] = &[I32, I64];
const FLOATS: &[Type] = &[F32, F64];
const NUMBERS: &[Type] = &[I32, I64, F32, F64];
const ANY: &[Type] = &[I32, I64, F32, F64, Ref];

pub(super) fn check(node: &Node, args: &[Type], classes: &dyn Classes) -> Verdict {
    // The type of one argument, on which the others' and the result's depend.
    let generic = |index: usize, allowed: &[Type]| {
        args.get(index).copied().filter(|ty| allowed.contains(ty)).unwrap_or(allowed[0])
    };
    let (parameters, result) = match node.op {
        Op::Param | Op::CallNative(_) | Op::CallAddress | Op::Transfer(_) => return Ok(()),
        Op::Spill => (args.to_vec(), Some(I64)),
        Op::Vector(ref vector) => {
            (vector_inputs(vector, args)?, vector.reduction().map(|(_, kind)| kind.into()))
        }
        Op::Const(constant) => (vec![], Some(constant.ty())),
        Op::Unary(op) => {
            let ty = generic(0, unary_domain(op));
            (vec![ty], Some(op.result_type(ty)))
        }
        Op::Binary(op) => {
            let ty = generic(0, binary_domain(op));
            (vec![ty, if op.is_shift() { I32 } else { ty }], Some(ty))
        }
        Op::Compare(Condition::Eq | Condition::Ne) => (vec![generic(0, ANY); 2], Some(I32)),
        Op::Compare(Condition::Lt | Condition::Le) => (vec![generic(0, NUMBERS); 2], Some(I32)),
        Op::Compare(_) => (vec![generic(0, INTEGERS); 2], Some(I32)),
        Op::Select => (vec![I32, generic(1, ANY), generic(1, ANY)], Some(generic(1, ANY))),
        Op::Check(Check::NotNull | Check::Cast(_)) | Op::MonitorEnter | Op::MonitorExit | Op::KeepAlive => {
            (vec![Ref], None)
        }
        Op::Check(Check::Bounds) => (vec![I32, I32], None),
        Op::Check(Check::NotZero) => (vec![generic(0, INTEGERS)], None),
        Op::Check(Check::ArraySize) => (vec![I32], None),
        Op::Check(Check::Store) => (vec![Ref, Ref], None),
        Op::InstanceOf(_) | Op::Length => (vec![Ref], Some(I32)),
        Op::ClassOf | Op::Clone => (vec![Ref], Some(Ref)),
        Op::IsSubtype => (vec![Ref, Ref], Some(I32)),
        Op::Memory(place, access) => memory(place, access, classes)?,
        Op::Fence(_) | Op::Initialize(_) | Op::Statement | Op::Poll => (vec![], None),
        Op::New(_) | Op::Thread(_) => (vec![], Some(Ref)),
        Op::NewArray(_) => (vec![I32], Some(Ref)),
        Op::NewArrayLike => (vec![Ref, I32], Some(Ref)),
        Op::ArrayCopy => (vec![Ref, I32, Ref, I32, I32], Some(I32)),
        Op::Call(method) | Op::CallVirtual { method, .. } => {
            let signature = &classes.method(method).signature;
            (signature.parameters.iter().map(|&kind| kind.into()).collect(), signature.result.map(Type::from))
        }
        Op::IsBuildTime => (vec![], Some(I32)),
    };
    require!(args == parameters, "{:?} takes {parameters:?}, but is given {args:?}", node.op);
    require!(node.ty == result, "{:?} gives {result:?}, not {:?}", node.op, node.ty);
    Ok(())
}

fn unary_domain(op: UnaryOp) -> &'static [Type] {
    match op {
        UnaryOp::Convert(Kind::Boolean | Kind::Byte | Kind::Char | Kind::Short) => &[I32],
        UnaryOp::Negate | UnaryOp::Convert(_) | UnaryOp::Reinterpret => NUMBERS,
        UnaryOp::LeadingZeros | UnaryOp::TrailingZeros | UnaryOp::BitCount | UnaryOp::ReverseBytes => {
            INTEGERS
        }
        UnaryOp::Abs | UnaryOp::Sqrt | UnaryOp::Floor | UnaryOp::Ceil | UnaryOp::Rint => FLOATS,
    }
}

fn binary_domain(op: BinaryOp) -> &'static [Type] {
    use BinaryOp::*;
    match op {
        Add | Sub | Mul | Div | Rem | Min | Max => NUMBERS,
        And | Or | Xor | Shl | Shr | UnsignedShr | RotateLeft => INTEGERS,
        MulHigh | UnsignedMulHigh => &[I64],
    }
}

fn vector_inputs(vector: &VectorLoop, args: &[Type]) -> Result<Vec<Type>, String> {
    let mut parameters = vec![I32; args.len().max(1)];
    for (index, step) in vector.steps.iter().enumerate() {
        let (inputs, operands): (&[Type], _) = match step.op {
            LaneOp::Load => (&[Ref, I32], 0),
            LaneOp::Store => (&[Ref, I32], 1),
            LaneOp::Broadcast => (&[step.kind.into()], 0),
            LaneOp::Position => (&[], 0),
            LaneOp::Binary(op) if op.is_shift() => (&[I32], 1),
            LaneOp::Convert | LaneOp::Unary(_) | LaneOp::Reduce(_) => (&[], 1),
            LaneOp::Binary(_) | LaneOp::Compare(_) => (&[], 2),
            LaneOp::Select => (&[], 3),
        };
        let fits = |&arg: &u8| {
            let earlier = vector.steps[..index].get(usize::from(arg));
            earlier.is_some_and(|it| step.op == LaneOp::Convert || it.kind.size() == step.kind.size())
        };
        require!(
            step.args.len() == operands && step.args.iter().all(fits),
            "step {index} has wrong arguments"
        );
        let used = parameters.get_mut(step.input.into()..usize::from(step.input) + inputs.len());
        used.ok_or_else(|| format!("step {index} lacks its input"))?.copy_from_slice(inputs);
    }
    Ok(parameters)
}

fn memory(place: Place, access: Access, classes: &dyn Classes) -> Result<(Vec<Type>, Option<Type>), String> {
    if let Place::Field(field) | Place::Static(field) = place {
        let agrees = classes.field(field).is_static() == (place == Place::Static(field));
        require!(agrees, "{} is accessed as the wrong kind of field", classes.describe_field(field));
    }
    let ty = Type::from(place.kind(classes));
    let mut parameters = match place {
        Place::Static(_) => vec![],
        Place::Field(_) => vec![Ref],
        Place::Element(_) => vec![Ref, I32],
        Place::Raw(_) => vec![Ref, I64],
    };
    let operands = match access {
        Access::Load(_) => 0,
        Access::Store(_) | Access::Exchange | Access::Add => 1,
        Access::CompareExchange => 2,
    };
    parameters.extend(std::iter::repeat_n(ty, operands));
    Ok((parameters, (!matches!(access, Access::Store(_))).then_some(ty)))
}
