//! Compiles the methods on all cores, joins their code, and resolves the calls between them.

use crate::layout::ImageLayout;
use crate::{BATCH, Error};
use abi::memory::CodeOffset;
use codegen::{Code, Compiler, Layout, Target, Workspace};
use ir::{Encoded, Graph};
use model::{MethodId, OrderedMap};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::borrow::Cow;
use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicUsize, Ordering};
use tracing::info_span;

/// `ud2`
const TRAP_CODE: [u8; 2] = [0x0f, 0x0b];
/// `int3`
const PADDING: u8 = 0xcc;
const METHOD_ALIGNMENT: u32 = 4;

thread_local! {
    static WORKSPACE: RefCell<Workspace> = RefCell::default();
}

pub struct Text {
    pub bytes: Vec<u8>,
    pub alignment: u32,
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
    pub addend: i32,
}

impl Text {
    /// Fills the unused entries of dispatch tables.
    pub const TRAP: CodeOffset = CodeOffset(0);

    pub fn compile(layout: &ImageLayout, graphs: Vec<(MethodId, Option<Encoded>)>) -> Result<Text, Error> {
        let mut compiler = Compiler::with_goal(layout.input.goal);
        compiler.maps_source = layout.input.keep_symbols;
        let (started, total) = (AtomicUsize::new(1), graphs.len());
        let generate = |(method, graph): (MethodId, Option<Encoded>)| {
            let _span = info_span!("generate", method = layout.classes().describe_method(method)).entered();
            (layout.input.progress)(started.fetch_add(1, Ordering::Relaxed), total);
            let compile = |graph| WORKSPACE.with_borrow_mut(|it| compile(&compiler, layout, &graph, it));
            (method, graph.as_ref().map(Encoded::decode).map(compile))
        };
        let compiled: Vec<_> = info_span!("wave")
            .in_scope(|| graphs.into_par_iter().with_max_len(BATCH).map(generate).collect());
        let _span = info_span!("join code").entered();
        let mut text = Text {
            bytes: TRAP_CODE.into(),
            alignment: METHOD_ALIGNMENT,
            methods: OrderedMap::default(),
            runtime_calls: Vec::new(),
        };
        let mut leaves = FxHashMap::default();
        for (method, code) in compiled {
            let code = code.transpose()?;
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
        if let Some((method, code)) = layout.input.embedding.map(|embedding| embedding.code()) {
            text.append(method, Some(code));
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
        let (bytes, alignment) = match &mut code {
            Some(code) => (std::mem::take(&mut code.bytes), code.alignment.max(METHOD_ALIGNMENT)),
            None => (TRAP_CODE.into(), 1),
        };
        self.alignment = self.alignment.max(alignment);
        self.bytes.resize(self.bytes.len().next_multiple_of(alignment as usize), PADDING);
        let offset = CodeOffset(self.bytes.len() as u32);
        self.bytes.extend_from_slice(&bytes);
        self.methods.insert(method, Placed { offset, size: bytes.len() as u32, code });
    }

    fn resolve_calls(&mut self) {
        for index in 0..self.methods.len() {
            let Placed { offset: start, code: Some(ref mut code), .. } = self.methods[index] else {
                continue;
            };
            for codegen::Relocation { offset, target, addend } in std::mem::take(&mut code.relocations) {
                let offset = start.0 + offset;
                let destination = match target {
                    Target::Method(method) => self.offset(method).0,
                    Target::Runtime(symbol) => {
                        self.runtime_calls.push(RuntimeCall { offset, symbol, addend });
                        continue;
                    }
                };
                let distance = destination.wrapping_add_signed(addend).wrapping_sub(offset);
                self.bytes[offset as usize..][..4].copy_from_slice(&distance.to_le_bytes());
            }
        }
    }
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
