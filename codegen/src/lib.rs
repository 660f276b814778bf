//! Turns one IR graph into x86-64 code, with its relocations and call sites.
//!
//! `flow` orders the blocks, `roots` plans where references live around safepoints, `lower` writes Cranelift's
//! IR, `code` reads the result back, and `polish` improves it.
//! Everything about the world outside the graph comes from a [`Layout`].

mod bits;
mod code;
mod flow;
mod layout;
mod lower;
mod needs;
mod non_null;
mod polish;
mod roots;

pub use code::{CallSite, Code, Frame, FrameId, Landing, Relocation, Target};
pub use layout::{Initializer, InstanceTest, Layout};
pub use needs::{Need, needs};

use cranelift_codegen::control::ControlPlane;
use cranelift_codegen::isa::{self, OwnedTargetIsa};
use cranelift_codegen::settings::{self, Configurable};
use cranelift_frontend::FunctionBuilderContext;
use ir::{Exit, Graph};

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

/// The target's settings, which all threads share.
pub struct Compiler {
    isa: OwnedTargetIsa,
}

/// Memory that one thread reuses from method to method.
pub struct Workspace {
    context: cranelift_codegen::Context,
    builder: FunctionBuilderContext,
}

impl Default for Workspace {
    fn default() -> Workspace {
        Workspace { context: cranelift_codegen::Context::new(), builder: FunctionBuilderContext::new() }
    }
}

impl Compiler {
    /// Targets x86-64-v3. The graph's verifier and Cranelift's run only if `JKILN_VERIFY` is set.
    pub fn new(optimize: bool) -> Compiler {
        let verify = std::env::var_os("JKILN_VERIFY").is_some();
        let mut shared = settings::builder();
        for (name, value) in [
            ("opt_level", if optimize { "speed" } else { "none" }),
            ("enable_verifier", if verify { "true" } else { "false" }),
            ("preserve_frame_pointers", "true"),
            ("enable_pinned_reg", "true"),
            ("unwind_info", "false"),
        ] {
            shared.set(name, value).expect("Cranelift has this setting");
        }
        let mut target = isa::lookup_by_name("x86_64-unknown-linux-gnu").expect("Cranelift is built for x86");
        for feature in ["x86-64-v3", "has_avx"] {
            target.enable(feature).expect("Cranelift has this feature");
        }
        Compiler { isa: target.finish(settings::Flags::new(shared)).expect("the settings agree") }
    }

    /// `layout` must answer for all of the graph's [`needs`].
    pub fn compile(
        &self,
        graph: &Graph,
        layout: &dyn Layout,
        workspace: &mut Workspace,
    ) -> Result<Code, Error> {
        if self.isa.flags().enable_verifier() {
            ir::verify(graph, layout.classes())?;
        }
        let flow = flow::Flow::of(graph);
        if flow.order.iter().any(|&block| matches!(graph.blocks[block].exit, Exit::Deoptimize(_))) {
            return Err(Error::Deoptimize);
        }
        let optimize = self.isa.flags().opt_level() != settings::OptLevel::None;
        match self.translate(graph, &flow, layout, workspace, optimize) {
            Err(Error::UnknownInstruction) if !self.isa.flags().enable_verifier() => {
                self.translate(graph, &flow, layout, workspace, false)
            }
            result => result,
        }
    }

    fn translate(
        &self,
        graph: &Graph,
        flow: &flow::Flow,
        layout: &dyn Layout,
        Workspace { context, builder }: &mut Workspace,
        is_polished: bool,
    ) -> Result<Code, Error> {
        context.clear();
        let builder = cranelift_frontend::FunctionBuilder::new(&mut context.func, builder);
        let lowered = lower::lower(graph, flow, layout, builder, self.isa.frontend_config(), is_polished);
        match context.compile(&*self.isa, &mut ControlPlane::default()) {
            Ok(compiled) => Code::read(compiled, lowered, is_polished),
            Err(error) => {
                Err(Error::Cranelift(cranelift_codegen::print_errors::pretty_error(error.func, error.inner)))
            }
        }
    }
}
