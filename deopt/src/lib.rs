//! Deoptimization by calls, as transformations of IR. The stack is never rewritten.
//!
//! 1. [`points`] lists where a speculative graph may have to go on.
//! 2. [`Targets::build`] gives each of those methods a *target*: its parsed code behind a switch over entries.
//! 3. [`Targets::lower`] turns each `Exit::Deoptimize` into code that writes a record for every inlined frame, and
//!    returns whatever the outermost frame's target returns. An entry inside a call resumes the next record.

mod liveness;
mod lower;
mod point;
mod record;
mod target;

pub use point::{Point, points};

use ir::{Graph, Program, Type};
use model::{Classes, MethodId, OrderedMap};
use record::Records;
use target::Target;

/// Declares the methods whose graphs this crate writes. Each is static, and takes one `Object[]`.
pub trait Declarations {
    /// It has the result of `method`.
    fn target(&self, method: MethodId) -> MethodId;
    /// Resumes a frame of any method that has this type of result.
    fn resumer(&self, result: Option<Type>) -> MethodId;
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("cannot deoptimize to {method}, at bytecode {bci}: {problem}")]
pub struct Error {
    pub method: String,
    pub bci: u16,
    pub problem: Problem,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Problem {
    #[error("its target has no such entry")]
    NoEntry,
    #[error("several places in its code match")]
    Ambiguous,
    #[error("its code needs {0}, which is not in the frame and cannot be computed again")]
    OutsideFrame(ir::Value),
    #[error("its target needs a value of type {ty:?} in slot {slot}")]
    Slot { slot: usize, ty: Type },
    #[error("the next frame is not that of the method which it calls")]
    OtherCallee,
}

/// What speculative code must know about the targets of a program.
pub struct Targets {
    records: Records,
    /// A target's number is its index here.
    by_method: OrderedMap<MethodId, Target>,
}

impl Targets {
    /// Also gives the graphs of the targets and of the resumers, which need no further lowering.
    pub fn build(
        program: &dyn Program,
        declarations: &dyn Declarations,
        points: impl IntoIterator<Item = Point>,
    ) -> Result<(Targets, Vec<Graph>), Error> {
        let classes = program.classes();
        let mut wanted = OrderedMap::<_, Vec<_>>::default();
        points.into_iter().for_each(|point| wanted.entry(point.method).or_default().push(point));

        let mut targets = Targets { records: Records::new(classes), by_method: OrderedMap::default() };
        let (mut graphs, mut resumed) = (Vec::new(), OrderedMap::<_, Vec<_>>::default());
        for (number, (method, points)) in (0..).zip(wanted) {
            let (target, graph) =
                target::build(&program.graph(method), &points, targets.records, classes, declarations)?;
            let result = classes.method(method).signature.result.map(Type::from);
            resumed.entry(result).or_default().push((number, target.method));
            targets.by_method.insert(method, target);
            graphs.push(graph);
        }
        for (result, callees) in resumed {
            graphs.push(target::resumer(declarations.resumer(result), &callees, targets.records, classes));
        }
        Ok((targets, graphs))
    }
}

impl Problem {
    fn at(self, point: Point, classes: &dyn Classes) -> Error {
        Error { method: classes.describe_method(point.method), bci: point.bci, problem: self }
    }
}
