//! A vector loop is a word for each step: `OPERATION/KIND/INPUT`, and `/STEP` for each argument.

use crate::Op;
use crate::names::{KINDS, LANE_OPS, PLAIN_OPS};
use crate::vector::{LaneOp, Step, VectorLoop};
use std::fmt::{Display, Formatter, Result};

impl Display for VectorLoop {
    fn fmt(&self, out: &mut Formatter) -> Result {
        self.steps.iter().try_for_each(|step| {
            let name = match step.op {
                LaneOp::Unary(op) => PLAIN_OPS.name(&Op::Unary(op)),
                LaneOp::Binary(op) => PLAIN_OPS.name(&Op::Binary(op)),
                LaneOp::Compare(condition) => PLAIN_OPS.name(&Op::Compare(condition)),
                other => LANE_OPS.name(&other),
            };
            write!(out, " {}/{}/{}", name.unwrap_or_default(), step.kind.name(), step.input)?;
            step.args.iter().try_for_each(|arg| write!(out, "/{arg}"))
        })
    }
}

impl Step {
    pub(crate) fn parse(word: &str) -> Option<Step> {
        let mut parts = word.split('/');
        let name = parts.next()?;
        let op = match PLAIN_OPS.find(name) {
            Some(Op::Unary(op)) => LaneOp::Unary(op),
            Some(Op::Binary(op)) => LaneOp::Binary(op),
            Some(Op::Compare(condition)) => LaneOp::Compare(condition),
            _ => LANE_OPS.find(name)?,
        };
        let (kind, input) = (KINDS.find(parts.next()?)?, parts.next()?.parse().ok()?);
        Some(Step { op, kind, input, args: parts.map(|arg| arg.parse().ok()).collect::<Option<_>>()? })
    }
}
