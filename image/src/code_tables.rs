//! Writes what the runtime knows about code: the code map, with its stack maps, positions and methods.

use crate::layout::ImageLayout;
use crate::memory::{Memory, encode_fields};
use crate::text::Text;
use abi::code_map::{
    self, Handler, IndexEntry, MethodRecord, NullCheck, NullMessage, Position, PositionIndex, Site,
};
use abi::header::Table;
use abi::memory::{CodeOffset, ImageAddress};
use codegen::Layout;
use cranelift_entity::{PrimaryMap, SecondaryMap};
use model::{Flags, Hints, MethodId, OrderedSet};

encode_fields!(IndexEntry { return_offset, start });
encode_fields!(Position { method, caller, line });
encode_fields!(MethodRecord { hub, name, flags });
encode_fields!(NullCheck { position, message });
encode_fields!(NullMessage { action, cause });

pub struct CodeTables {
    pub site_index: Table,
    pub site_bytes: Table,
    pub positions: Table,
    pub methods: Table,
    pub null_checks: Table,
}

pub fn write(layout: &ImageLayout, text: &Text, memory: &mut Memory) -> CodeTables {
    let mut positions = Positions::default();
    let mut sites = Vec::new();
    for (method, code) in text.compiled() {
        let start = text.offset(method).0;
        let mut known = SecondaryMap::new();
        for site in &code.sites {
            let position = match site.frame {
                Some(frame) => positions.of_frame(frame, &code.frames, &mut known),
                None => positions.intern(Shown::Never(method), 0, PositionIndex::default(), None),
            };
            let stack_map = match site.stack_map.len() {
                0 => ImageAddress::default(),
                count => memory.shared(&[&[count as u16], &site.stack_map[..]].concat()),
            };
            let handler = site.handler.map(|landing| Handler {
                landing: CodeOffset(start + landing.offset),
                frame_size: landing.frame_size,
            });
            sites.push(Site {
                return_offset: CodeOffset(start + site.return_offset),
                position,
                stack_map,
                handler,
            });
        }
    }
    let methods: Vec<_> = positions.methods.iter().map(|&method| method.record(layout, memory)).collect();
    let null_checks = positions.null_checks(memory);
    let positions = positions.positions.iter().map(|&(position, _)| position);
    let positions: Vec<_> = [Position::default()].into_iter().chain(positions).collect();
    let (index, bytes) = code_map::encode(&sites);
    CodeTables {
        site_index: memory.table(&index),
        site_bytes: memory.table(&bytes),
        positions: memory.table(&positions),
        methods: memory.table(&methods),
        null_checks: memory.table(&null_checks),
    }
}

/// How stack traces treat a method's frame.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Shown {
    AsDeclared(MethodId),
    Never(MethodId),
}

impl Shown {
    fn record(self, layout: &ImageLayout, memory: &mut Memory) -> MethodRecord {
        let (Shown::AsDeclared(id) | Shown::Never(id)) = self;
        let method = layout.classes().method(id);
        let hints = method.hints | layout.classes().class(method.class).hints;
        let is_hidden = matches!(self, Shown::Never(_)) || hints.contains(Hints::HIDDEN);
        let flags = (u32::from(is_hidden) * MethodRecord::HIDDEN)
            | (u32::from(method.flags.contains(Flags::NATIVE)) * MethodRecord::NATIVE);
        MethodRecord { hub: layout.hub(method.class), name: memory.text(&method.name), flags }
    }
}

#[derive(Default)]
struct Positions<'a> {
    methods: OrderedSet<Shown>,
    /// Without the unused number 0.
    positions: OrderedSet<(Position, Option<&'a ir::NullMessage>)>,
}

impl<'a> Positions<'a> {
    fn intern(
        &mut self,
        method: Shown,
        line: u16,
        caller: PositionIndex,
        message: Option<&'a ir::NullMessage>,
    ) -> PositionIndex {
        let method = self.methods.insert_full(method).0 as u32;
        PositionIndex(self.positions.insert_full((Position { method, caller, line }, message)).0 as u32 + 1)
    }

    fn null_checks(&self, memory: &mut Memory) -> Vec<NullCheck> {
        let record = |(index, &(_, message)): (u32, &(_, Option<&ir::NullMessage>))| {
            let action = memory.text(&message?.action);
            let cause = message?.cause.as_ref().map(|cause| memory.text(cause)).unwrap_or_default();
            Some(NullCheck { position: PositionIndex(index), message: NullMessage { action, cause } })
        };
        (1..).zip(&self.positions).filter_map(record).collect()
    }

    fn of_frame(
        &mut self,
        id: codegen::FrameId,
        frames: &'a PrimaryMap<codegen::FrameId, codegen::Frame>,
        known: &mut SecondaryMap<codegen::FrameId, PositionIndex>,
    ) -> PositionIndex {
        if known[id] == PositionIndex::default() {
            let frame = &frames[id];
            let caller = frame.caller.map(|caller| self.of_frame(caller, frames, known)).unwrap_or_default();
            known[id] =
                self.intern(Shown::AsDeclared(frame.method), frame.line, caller, frame.null_message.as_ref());
        }
        known[id]
    }
}
