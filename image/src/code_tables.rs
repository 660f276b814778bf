//! Writes what the runtime knows about code: the code map, with its stack maps, positions and methods.

use crate::Input;
use crate::layout::ImageLayout;
use crate::memory::{Memory, encode_fields};
use crate::text::Text;
use abi::code_map::{self, Handler, IndexEntry, MethodRecord, NullMessage, Position, PositionIndex, Site};
use abi::header::Table;
use abi::memory::{CodeOffset, ImageAddress};
use codegen::{Code, FrameId, Layout};
use cranelift_entity::SecondaryMap;
use model::{Classes, Flags, Hints, MethodId, OrderedMap, OrderedSet};
use rustc_hash::FxHashMap;
use std::cmp::Reverse;
use std::ops::Range;

encode_fields!(IndexEntry { return_offset, start });
encode_fields!(MethodRecord { hub, name, flags, base_line });
encode_fields!(NullMessage { action, cause });

pub struct CodeTables {
    pub site_index: Table,
    pub site_bytes: Table,
    pub stack_maps: Table,
    pub positions: Table,
    pub methods: Table,
    pub null_messages: Table,
}

pub fn write(layout: &ImageLayout, text: &Text, memory: &mut Memory) -> CodeTables {
    let (methods, locked_ranges, messages, bytes, written, models) = Default::default();
    let mut positions = Positions {
        input: layout.input,
        classes: layout.classes(),
        methods,
        locked_ranges,
        messages,
        bytes,
        written,
        models,
    };
    let (stack_maps, map_addresses) = write_stack_maps(text, memory);
    let mut sites = Vec::with_capacity(text.compiled().map(|(_, code)| code.sites.len()).sum());
    for (method, code) in text.compiled() {
        let start = text.offset(method).0;
        let mut known = SecondaryMap::with_capacity(code.frames.len());
        // Methods hardly share positions, and a small table is much faster.
        positions.written = FxHashMap::with_capacity_and_hasher(code.frames.len(), Default::default());
        positions.models = FxHashMap::default();
        for site in &code.sites {
            let position = positions.of_frame(site.frame, code, &mut known);
            let stack_map = match &site.stack_map[..] {
                [] => ImageAddress::default(),
                map => map_addresses[map],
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
    let methods =
        positions.methods.iter().map(|(&method, &line)| method_record(layout, method, line, memory));
    let methods: Vec<_> = methods.collect();
    let messages: Vec<_> = positions.messages.iter().map(|message| message_record(message, memory)).collect();
    let (index, bytes) = code_map::encode(&sites, stack_maps.start);
    CodeTables {
        site_index: memory.table(&index),
        site_bytes: memory.table(&bytes),
        stack_maps,
        positions: memory.table(&positions.bytes),
        methods: memory.table(&methods),
        null_messages: memory.table(&messages),
    }
}

/// Each once, the most used first.
fn write_stack_maps<'a>(text: &'a Text, memory: &mut Memory) -> (Table, FxHashMap<&'a [u16], ImageAddress>) {
    let mut uses = OrderedMap::<&[u16], usize>::default();
    for site in text.compiled().flat_map(|(_, code)| &code.sites).filter(|site| !site.stack_map.is_empty()) {
        *uses.entry(&site.stack_map).or_default() += 1;
    }
    uses.sort_by_key(|_, &count| Reverse(count));
    let start = memory.reserve(0, align_of::<u16>());
    let length = uses.keys().map(|map| 1 + map.len() as u32).sum();
    let write = |map: &'a [u16]| (map, memory.table(&[&[map.len() as u16], map].concat()).start);
    (Table { start, length }, uses.into_keys().map(write).collect())
}

fn is_hidden(classes: &dyn Classes, method: MethodId) -> bool {
    classes.method(method).hints.contains(Hints::HIDDEN)
}

fn method_record(layout: &ImageLayout, id: MethodId, base_line: u16, memory: &mut Memory) -> MethodRecord {
    let method = layout.classes().method(id);
    let flags = (u16::from(is_hidden(layout.classes(), id)) * MethodRecord::HIDDEN)
        | (u16::from(method.flags.contains(Flags::NATIVE)) * MethodRecord::NATIVE);
    let name = match layout.input.describes_frames {
        true => memory.text(&format!("{};{}", method.name, method.descriptor)),
        false => memory.text(&method.name),
    };
    MethodRecord { hub: layout.hub(method.class), name, flags, base_line }
}

fn message_record(message: &ir::NullMessage, memory: &mut Memory) -> NullMessage {
    let cause = message.cause.as_ref().map(|cause| memory.text(cause)).unwrap_or_default();
    NullMessage { action: memory.text(&message.action), cause }
}

struct Positions<'a> {
    input: &'a Input<'a>,
    classes: &'a dyn Classes,
    /// With their base lines.
    methods: OrderedMap<MethodId, u16>,
    /// For each of `methods`.
    locked_ranges: Vec<Vec<Range<u16>>>,
    messages: OrderedSet<&'a ir::NullMessage>,
    bytes: Vec<u8>,
    written: FxHashMap<Position, PositionIndex>,
    /// For each method and caller, the last position that spells them out.
    models: FxHashMap<(u32, PositionIndex), PositionIndex>,
}

impl<'a> Positions<'a> {
    /// `known` has the positions of the code's frames so far.
    fn of_frame(
        &mut self,
        id: Option<FrameId>,
        code: &'a Code,
        known: &mut SecondaryMap<FrameId, Option<PositionIndex>>,
    ) -> PositionIndex {
        let Some(id) = id else { return PositionIndex::default() };
        if let Some(index) = known[id] {
            return index;
        }
        let frame = &code.frames[id];
        let caller = self.of_frame(frame.caller, code, known);
        if frame.null_message.is_none() && is_hidden(self.classes, frame.method) {
            return *known[id].insert(caller);
        }
        let entry = self.methods.entry(frame.method);
        if entry.index() == self.locked_ranges.len() {
            self.locked_ranges.push((self.input.locked_ranges)(frame.method));
        }
        let position = Position {
            locks: self.locked_ranges[entry.index()].iter().filter(|it| it.contains(&frame.bci)).count()
                as u32,
            bytecode_index: self.input.describes_frames.then_some(frame.bci),
            method: entry.index() as u32,
            caller,
            line_offset: i32::from(frame.line) - i32::from(*entry.or_insert(frame.line)),
            null_message: frame
                .null_message
                .as_ref()
                .map(|message| self.messages.insert_full(message).0 as u32),
        };
        let index = *self.written.entry(position).or_insert_with(|| {
            let is_near = |model: &PositionIndex| self.bytes.len() as u32 - model.0 < Position::MODEL_REACH;
            let model = self.models.get(&(position.method, caller)).copied().filter(is_near);
            let index = position.append_to(&mut self.bytes, model);
            self.models.extend(model.is_none().then_some(((position.method, caller), index)));
            index
        });
        *known[id].insert(index)
    }
}
