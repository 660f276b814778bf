//! Code that never runs as a method, and gives code that is compiled at run time something in the executable to
//! refer to.

use crate::{CallSite, Code, Encodings, Frame, InstanceTest, Layout, Target};
use abi::memory::CodeOffset;
use abi::platform::Cpu;
use cranelift_entity::PrimaryMap;
use model::{ClassId, MethodId, OrderedMap, OrderedSet};

pub struct Anchors {
    pub cpu: Cpu,
    /// Each gets a jump, whose place the builder knows although the linker places the function.
    pub symbols: OrderedSet<String>,
    /// A bytecode and its line. Each gets a call site, so a stack trace can name it even once the code is freed.
    pub positions: OrderedMap<(MethodId, u16), u16>,
}

/// Where the builder has put things.
pub struct Placement<'a> {
    pub layout: &'a dyn Layout,
    pub with_hubs: &'a OrderedSet<ClassId>,
    pub code: &'a dyn Fn(MethodId) -> Option<CodeOffset>,
    /// What a method that is called virtually selects on each receiver.
    pub selected: &'a dyn Fn(MethodId) -> Option<&'a OrderedMap<ClassId, MethodId>>,
    /// `None` if no code can test for the class.
    pub instance_test: &'a dyn Fn(ClassId) -> Option<InstanceTest>,
    /// Where the code of the [`Anchors`] starts.
    pub anchors: CodeOffset,
}

impl Anchors {
    /// Each symbol, with the offset of its jump.
    pub fn jumps(&self) -> impl Iterator<Item = (&str, u32)> {
        self.symbols.iter().map(String::as_str).zip((0..).step_by(Encodings::of(self.cpu).jump.size()))
    }

    /// Each position, with its site's return offset.
    pub fn sites(&self) -> impl Iterator<Item = ((MethodId, u16), u32)> {
        let jumps = self.symbols.len() * Encodings::of(self.cpu).jump.size();
        self.positions.keys().copied().zip(jumps as u32 + 1..)
    }

    pub fn code(&self) -> Code {
        let (encodings, mut bytes) = (Encodings::of(self.cpu), Vec::new());
        let jump =
            |symbol: &String| encodings.jump.append_to(&mut bytes, Target::Runtime(symbol.clone().into()));
        let relocations = self.symbols.iter().map(jump).collect();
        bytes.resize((bytes.len() + self.positions.len()).next_multiple_of(4), encodings.padding);
        let mut frames = PrimaryMap::new();
        let site = |(position @ (method, bci), return_offset)| {
            let frame =
                Frame { method, bci, line: self.positions[&position], caller: None, null_message: None };
            CallSite {
                return_offset,
                frame: Some(frames.push(frame)),
                stack_map: Default::default(),
                handler: None,
            }
        };
        let sites = self.sites().map(site).collect();
        Code { bytes, alignment: 1, relocations, sites, frames, source_map: None }
    }
}
