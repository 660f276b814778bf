//! Turns one IR graph into machine code, with its relocations and call sites.
//!
//! `flow` orders the blocks, `roots` plans where references live around safepoints, `lower` writes Cranelift's
//! IR, `template` reads the result back, `polish` improves it, and `code` fills in its `immediates`.
//! `memo` skips the middle steps for an input that has been seen before.
//! Everything about the world outside the graph comes from a [`Layout`].

mod anchors;
mod avx2;
mod bits;
mod code;
mod cpu;
mod flow;
mod immediates;
mod invariants;
mod layout;
mod lower;
mod memo;
mod needs;
mod non_null;
mod polish;
mod quiet_loops;
mod relocation;
mod roots;
pub mod source_map;
mod template;

pub use anchors::{Anchors, Placement};
pub use code::{CallSite, Code, Frame, FrameId, Landing};
pub use cpu::Encodings;
pub use layout::{Initializer, InstanceTest, Layout};
pub use memo::Memo;
pub use needs::{Need, needs};
pub use relocation::{Form, Relocation, Target};
pub use source_map::SourceMap;

use abi::platform::{Cpu, CpuLevel};
use cranelift_codegen::control::ControlPlane;
use cranelift_codegen::isa::{self, OwnedTargetIsa};
use cranelift_codegen::print_errors::pretty_error;
use cranelift_codegen::settings::{self, Configurable};
use cranelift_frontend::FunctionBuilderContext;
use ir::{Exit, Graph};
use lower::Lowered;
use polish::Polish;
use template::Template;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("its graph still holds a deoptimization exit")]
    Deoptimize,
    #[error(transparent)]
    Malformed(#[from] ir::Fault),
    #[error("Cranelift rejected it: {0}")]
    Cranelift(String),
    #[error("its code has an instruction that cannot be decoded")]
    UnknownInstruction,
    #[error("its frame is too large for a stack map")]
    FrameTooLarge,
}

/// What the code is made for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Goal {
    /// Cranelift's output as it is, without any optimization.
    Plainness,
    BuildTime,
    Size,
    Speed,
}

/// The target's settings, which all threads share.
pub struct Compiler {
    isa: OwnedTargetIsa,
    level: CpuLevel,
    goal: Goal,
    /// Whether its code comes with a [`SourceMap`].
    pub maps_source: bool,
}

/// Memory that one thread reuses from method to method.
pub struct Workspace {
    context: cranelift_codegen::Context,
    builder: FunctionBuilderContext,
    allocator: regalloc2::Ctx,
    scratch: Vec<u8>,
}

impl Default for Workspace {
    fn default() -> Workspace {
        let (builder, allocator, scratch) = Default::default();
        Workspace { context: cranelift_codegen::Context::new(), builder, allocator, scratch }
    }
}

impl Compiler {
    /// The graph's verifier and Cranelift's run only if `JKILN_VERIFY` is set.
    pub fn new(level: CpuLevel, goal: Goal) -> Compiler {
        let optimize = matches!(goal, Goal::Size | Goal::Speed);
        let verify = std::env::var_os("JKILN_VERIFY").is_some();
        let mut shared = settings::builder();
        for (name, value) in [
            ("opt_level", if optimize { "speed" } else { "none" }),
            ("regalloc_algorithm", if goal == Goal::BuildTime { "single_pass" } else { "backtracking" }),
            ("enable_verifier", if verify { "true" } else { "false" }),
            ("preserve_frame_pointers", "true"),
            ("enable_pinned_reg", "true"),
            ("unwind_info", "false"),
        ] {
            shared.set(name, value).expect("Cranelift has this setting");
        }
        let mut target = isa::lookup_by_name(&level.cpu().triple()).expect("Cranelift has this back end");
        for feature in cpu::features(level) {
            target.enable(feature).expect("Cranelift has this feature");
        }
        Compiler {
            isa: target.finish(settings::Flags::new(shared)).expect("the settings agree"),
            level,
            goal,
            maps_source: false,
        }
    }

    /// `layout` must answer for all of the graph's [`needs`].
    pub fn compile(
        &self,
        graph: &Graph,
        layout: &dyn Layout,
        workspace: &mut Workspace,
    ) -> Result<Code, Error> {
        self.translate(graph, layout, workspace, |lowered, polish, workspace| {
            Ok(self.generate(lowered, polish, workspace)?.0)
        })
    }

    /// Gives the same code as [`Compiler::compile`], whatever `memo` has.
    pub fn compile_with(
        &self,
        memo: &dyn Memo,
        graph: &Graph,
        layout: &dyn Layout,
        workspace: &mut Workspace,
    ) -> Result<Code, Error> {
        self.translate(graph, layout, workspace, |lowered, polish, workspace| {
            let keys = memo::Keys::of(&workspace.context.func, lowered, polish, &mut workspace.scratch);
            keys.find_or(memo, || self.generate(lowered, polish, workspace))
        })
    }

    fn translate(
        &self,
        graph: &Graph,
        layout: &dyn Layout,
        workspace: &mut Workspace,
        template_for: impl Fn(&Lowered, Polish, &mut Workspace) -> Result<Template, Error>,
    ) -> Result<Code, Error> {
        let verifies = self.isa.flags().enable_verifier();
        if verifies {
            ir::verify(graph, layout.classes())?;
        }
        let flow = flow::Flow::of(graph, self.goal == Goal::Size);
        if flow.order.iter().any(|&block| matches!(graph.blocks[block].exit, Exit::Deoptimize(_))) {
            return Err(Error::Deoptimize);
        }
        let mut attempt = |polish| {
            workspace.context.clear();
            // Cranelift forgets these, and they would become part of the next function's key.
            workspace.context.func.dfg.exception_tables.clear();
            let builder =
                cranelift_frontend::FunctionBuilder::new(&mut workspace.context.func, &mut workspace.builder);
            let lowered = lower::lower(
                graph,
                &flow,
                layout,
                builder,
                self,
                polish == Polish::Speed && self.level.cpu() == Cpu::X86_64,
            );
            Ok(Code::new(template_for(&lowered, polish, workspace)?, lowered, self.level.cpu()))
        };
        let polish = match self.goal {
            Goal::Plainness => Polish::None,
            Goal::BuildTime => Polish::Jumps,
            Goal::Size => Polish::Size,
            Goal::Speed if flow.is_for_size && !flow.has_loops => Polish::Size,
            Goal::Speed => Polish::Speed,
        };
        match attempt(polish) {
            Err(Error::UnknownInstruction) if !verifies => attempt(Polish::None),
            result => result,
        }
    }

    /// Compiles the workspace's function. Also says whether the template has placeholders for the immediates.
    fn generate(
        &self,
        lowered: &Lowered,
        polish: Polish,
        workspace: &mut Workspace,
    ) -> Result<(Template, bool), Error> {
        let (isa, control) = (&*self.isa, &mut ControlPlane::default());
        let Workspace { context, allocator, .. } = workspace;
        let rejected = |function: &_, error| Error::Cranelift(pretty_error(function, error));
        context.optimize(isa, control).map_err(|error| rejected(&context.func, error))?;
        if polish == Polish::Speed {
            invariants::hoist(context);
        }
        let values = &lowered.immediates;
        // Only polishing finds placeholders.
        let is_deferred = polish != Polish::None
            && !values.is_empty()
            && immediates::can_defer(&context.func, values.len());
        immediates::substitute(&mut context.func, values, is_deferred);
        if polish == Polish::Speed && self.level.cpu() == Cpu::X86_64 {
            quiet_loops::isolate(context);
        }
        let compiled = context
            .verify_if(isa)
            .and_then(|()| isa.compile_function(&context.func, &context.domtree, allocator, false, control));
        let compiled =
            compiled.map_err(|error| rejected(&context.func, error))?.apply_params(&context.func.params);
        Ok((Template::read(&compiled, lowered, polish, is_deferred, self.level.cpu())?, is_deferred))
    }
}
