//! The run-time compiler. It is safe Rust, and sees the running program only through a [`Heap`].
//!
//! The builder writes a [`catalog`] of the runtime-compiled variants into the executable. A compilation `evaluate`s
//! one of them for a constant call target, turns checks into `guards`, and runs the builder's own optimizer. Then
//! `exits` reduces each deoptimization to a [`Recipe`], and `codegen` makes the machine code.

pub mod catalog;
mod constants;
mod evaluate;
mod exits;
mod guards;
mod link;
mod snapshot;

pub use exits::{FrameRecipe, Operand, Recipe, Step};
pub use link::{InstalledSite, Linked, link, linked_size};
pub use snapshot::{Heap, Object};

use abi::platform::{Cpu, CpuLevel};
use catalog::Catalog;
use codegen::{Code, Compiler, Goal, Workspace};
use evaluate::Evaluator;
use ir::Constant;
use optimize::{Context, Level, Optimizer};
use snapshot::Snapshot;

pub struct Request<'a> {
    pub target: Object,
    /// An instance of each class of boxes, which the program never sees.
    pub placeholders: &'a [Object],
    /// The address of an `int` that is zero once the code is invalid. It also names the code to the natives.
    pub validity: u64,
    /// Tests validity at every frame state, by asking [`catalog::symbols::STRESS`].
    pub is_stressed: bool,
}

/// The code takes an `Object[]` of the `constants` and the call's arguments, and returns its result.
pub struct Compiled {
    pub code: Code,
    /// The objects that may move. They start at [`FIRST_CONSTANT`].
    pub constants: Vec<Object>,
    pub assumptions: Vec<Object>,
    pub exits: Vec<Recipe>,
    /// How many tests of validity there are.
    pub guards: usize,
}

/// Among the constants, the Java object that owns the code comes first, and then the table of cached boxes.
pub const BOXES: usize = 1;
pub const FIRST_CONSTANT: usize = 2;

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("its execute method is a @Boundary, or is never called")]
    NoGraph,
    #[error(
        "it exceeds the budget in {0}. If a loop there is exploded, its bound must be constant, and otherwise a \
         @Boundary is missing"
    )]
    Budget(String),
    #[error("{0} has a loop with several entries")]
    Irreducible(String),
    #[error(transparent)]
    Code(#[from] codegen::Error),
}

/// What one thread keeps from compilation to compilation.
pub struct Jit<'a> {
    pub catalog: &'a Catalog<'a>,
    compiler: Compiler,
    workspace: Workspace,
}

impl<'a> Jit<'a> {
    pub fn new(catalog: &'a Catalog<'a>, level: CpuLevel) -> Jit<'a> {
        Jit { catalog, compiler: Compiler::new(level, Goal::Speed), workspace: Workspace::default() }
    }

    pub fn compile(&mut self, heap: &dyn Heap, request: &Request) -> Result<Compiled, Failure> {
        let (catalog, snapshot) = (self.catalog, Snapshot::new(self.catalog, heap));
        let target = snapshot.constant(request.target);
        let evaluate =
            |inlines_targets| Evaluator::run(&snapshot, target, inlines_targets, request.is_stressed);
        let mut graph = evaluate(true).or_else(|_| evaluate(false))?;

        let context = Context { program: catalog, constants: &snapshot };
        let class = |object| ir::Constants::class_of(&snapshot, object);
        let placeholders = request.placeholders.iter().map(|&it| snapshot.constant(it));
        let placeholders: Vec<(_, Constant)> = placeholders.map(|it| (class(it), it)).collect();
        let optimizer =
            Optimizer::without_inlining(context, None, Level::Full).with_placeholders(&placeholders);
        optimizer.inspect(&graph, "evaluation");
        optimize::simplify(&mut graph, context);
        let mut graph = guards::expand(graph, catalog, request.validity);
        optimize::simplify(&mut graph, context);
        let mut graph = optimizer.finish(graph);

        let guards = guards::fix(&mut graph, request);
        let mut constants = constants::Table::default();
        let (mut graph, exits) = exits::lower(graph, catalog, &mut constants, request.validity);
        constants.lower(&mut graph, &snapshot);
        optimizer.inspect(&graph, "exits");
        let mut code = self.compiler.compile(&graph, catalog, &mut self.workspace)?;
        // The executable's data lies between its code and this.
        code.lengthen_calls(Cpu::HOST, |_| true);
        Ok(Compiled {
            code,
            constants: constants.objects(),
            assumptions: snapshot.assumptions(),
            exits,
            guards,
        })
    }
}
