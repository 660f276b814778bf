//! Compiles the methods on all cores, joins their code, and resolves the calls between them.

use crate::layout::ImageLayout;
use crate::{BATCH, Error};
use abi::memory::CodeOffset;
use abi::platform::Cpu;
use codegen::{Code, Compiler, Encodings, Form, Layout, Relocation, Target, Workspace};
use ir::{Encoded, Graph};
use model::{MethodId, OrderedMap};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::borrow::Cow;
use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicUsize, Ordering};
use tracing::info_span;

const METHOD_ALIGNMENT: u32 = 4;
/// The linker puts the runtime's code no further than this from either end of the text.
const RUNTIME_DISTANCE: usize = 32 << 20;
/// For tests: so many MiB of padding in the middle of the text put some calls beyond the reach of a branch.
const GAP_VARIABLE: &str = "JKILN_CODE_GAP_MIB";

thread_local! {
    static WORKSPACE: RefCell<Workspace> = RefCell::default();
}

pub struct Text {
    cpu: Cpu,
    pub bytes: Vec<u8>,
    pub alignment: u32,
    /// Whether a plain call may be unable to cross it.
    pub is_long: bool,
    /// In address order, except for those that share code.
    pub methods: OrderedMap<MethodId, Placed>,
    pub runtime_calls: Vec<RuntimeCall>,
}

pub struct Placed {
    pub offset: CodeOffset,
    /// Zero if it shares the code of an earlier method.
    pub size: u32,
    /// Without its bytes and relocations. `None` for the trap that stands for a method that is never called.
    pub code: Option<Code>,
}

/// A relocation that is left to the linker.
pub struct RuntimeCall {
    pub offset: u32,
    pub symbol: Cow<'static, str>,
    pub form: Form,
}

impl Text {
    /// Fills the unused entries of dispatch tables.
    pub const TRAP: CodeOffset = CodeOffset(0);

    pub fn compile(layout: &ImageLayout, graphs: Vec<(MethodId, Option<Encoded>)>) -> Result<Text, Error> {
        let (level, cpu) = (layout.input.platform.level, layout.input.platform.cpu());
        let mut compiler = Compiler::new(level, layout.input.goal);
        compiler.maps_source = layout.input.sources.is_some();
        let (started, total) = (AtomicUsize::new(1), graphs.len());
        let generate = |(method, graph): (MethodId, Option<Encoded>)| {
            let _span = info_span!("generate", method = layout.classes().describe_method(method)).entered();
            (layout.input.progress)(started.fetch_add(1, Ordering::Relaxed), total);
            let compile = |graph| WORKSPACE.with_borrow_mut(|it| compile(&compiler, layout, &graph, it));
            Ok((method, graph.as_ref().map(Encoded::decode).map(compile).transpose()?))
        };
        let compiled: Vec<_> = info_span!("wave")
            .in_scope(|| graphs.into_par_iter().with_max_len(BATCH).map(generate).collect());
        let _span = info_span!("join code").entered();
        let embedded = layout.input.embedding.map(|it| it.code()).map(|(method, code)| (method, Some(code)));
        let mut compiled = compiled.into_iter().chain(embedded.map(Ok)).collect::<Result<Vec<_>, Error>>()?;
        let gap = std::env::var(GAP_VARIABLE).ok().and_then(|it| it.parse().ok()).unwrap_or(0usize) << 20;
        let middle = compiled.len() / 2;
        let is_long = lengthen_far_calls(&mut compiled, cpu, gap);
        let mut text = Text {
            cpu,
            bytes: Encodings::of(cpu).trap.into(),
            alignment: METHOD_ALIGNMENT,
            is_long,
            methods: OrderedMap::default(),
            runtime_calls: Vec::new(),
        };
        let mut leaves = FxHashMap::default();
        for (index, (method, code)) in compiled.into_iter().enumerate() {
            if index == middle {
                text.bytes.resize(text.bytes.len() + gap, Encodings::of(cpu).padding);
            }
            // Stack traces tell all other methods apart, and breakpoints tell unoptimized ones.
            let leaf = code.as_ref().filter(|code| code.sites.is_empty() && code.relocations.is_empty());
            let leaf = leaf.filter(|_| layout.input.goal != codegen::Goal::Plainness);
            match leaf.map(|leaf| *leaves.entry(leaf.bytes.clone()).or_insert(method)) {
                Some(twin) if twin != method => {
                    text.methods.insert(method, Placed { offset: text.offset(twin), size: 0, code });
                }
                _ => text.append(method, code),
            }
        }
        if i32::try_from(text.bytes.len()).is_err() {
            return Err(Error::TooLarge("code"));
        }
        text.resolve_calls();
        Ok(text)
    }

    pub fn offset(&self, method: MethodId) -> CodeOffset {
        self.methods[&method].offset
    }

    pub fn compiled(&self) -> impl Iterator<Item = (MethodId, &Code)> {
        self.methods.iter().filter_map(|(&method, placed)| Some((method, placed.code.as_ref()?)))
    }

    fn append(&mut self, method: MethodId, mut code: Option<Code>) {
        let encodings = Encodings::of(self.cpu);
        let (bytes, alignment) = match &mut code {
            Some(code) => (std::mem::take(&mut code.bytes), code.alignment.max(METHOD_ALIGNMENT)),
            None => (encodings.trap.into(), 1),
        };
        self.alignment = self.alignment.max(alignment);
        self.bytes.resize(self.bytes.len().next_multiple_of(alignment as usize), encodings.padding);
        let offset = CodeOffset(self.bytes.len() as u32);
        self.bytes.extend_from_slice(&bytes);
        self.methods.insert(method, Placed { offset, size: bytes.len() as u32, code });
    }

    fn resolve_calls(&mut self) {
        for index in 0..self.methods.len() {
            let Placed { offset: start, code: Some(ref mut code), .. } = self.methods[index] else {
                continue;
            };
            for relocation in std::mem::take(&mut code.relocations) {
                let relocation = Relocation { offset: start.0 + relocation.offset, ..relocation };
                match relocation {
                    Relocation { target: Target::Method(method), .. } => {
                        let destination = self.offset(method);
                        relocation.patch(&mut self.bytes, destination.0.into());
                    }
                    Relocation { offset, target: Target::Runtime(symbol), form } => {
                        self.runtime_calls.push(RuntimeCall { offset, symbol, form });
                    }
                }
            }
        }
    }
}

/// Gives a longer form to the calls that may be out of reach once the methods are joined. Returns whether any may be.
fn lengthen_far_calls(methods: &mut [(MethodId, Option<Code>)], cpu: Cpu, gap: usize) -> bool {
    let encodings = Encodings::of(cpu);
    // No two methods end up further apart than they are here.
    let (mut places, mut end) = (FxHashMap::default(), 0);
    for (index, (method, code)) in methods.iter().enumerate() {
        let start = end + if index == methods.len() / 2 { gap } else { 0 };
        let size = code.as_ref().map(|code| code.largest_size(cpu) + code.alignment as usize);
        end = start + size.unwrap_or(0) + METHOD_ALIGNMENT as usize;
        // One that calls nothing may share the code of any method before it.
        let is_leaf = code.as_ref().is_some_and(|code| code.relocations.is_empty());
        places.insert(*method, if is_leaf { 0 } else { start }..end);
    }
    let reach = encodings.call.reach() as usize;
    if end + RUNTIME_DISTANCE < reach {
        return false;
    }
    for (method, code) in methods {
        let caller = &places[method];
        let is_far = |target: &Target| match target {
            Target::Method(callee) => {
                let callee = &places[callee];
                caller.end.max(callee.end) - caller.start.min(callee.start) >= reach
            }
            Target::Runtime(_) => true,
        };
        code.iter_mut().for_each(|code| code.lengthen_calls(cpu, is_far));
    }
    true
}

/// A panic in Cranelift or in lowering is of no use without the method's name.
fn compile(
    compiler: &Compiler,
    layout: &ImageLayout,
    graph: &Graph,
    workspace: &mut Workspace,
) -> Result<Code, Error> {
    let reason = match catch_unwind(AssertUnwindSafe(|| {
        compiler.compile_with(layout.input.memo, graph, layout, workspace)
    })) {
        Ok(Ok(code)) => return Ok(code),
        Ok(Err(error)) => error.to_string(),
        Err(_) => {
            *workspace = Workspace::default();
            "the code generator panicked".into()
        }
    };
    Err(Error::Compile { method: layout.classes().describe_method(graph.method), reason })
}
