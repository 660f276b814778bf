//! The line of each instruction, and where a breakpoint or a step stops.

use crate::Compiled;
use crate::sections::Section;
use crate::unit::Unit;
use codegen::source_map::Point;
use rustc_hash::FxHashSet;

impl Unit<'_> {
    pub fn write_lines(&mut self, method: &Compiled) {
        let (spans, places) = (&method.map.spans, &method.map.places);
        let method_at = |point: &Point| places[point.place].method;
        // A method whose statements are marked has no other stops.
        let marked = spans.iter().filter(|(_, point)| point.statement.is_some());
        let is_marked: FxHashSet<_> = marked.clone().map(|(_, point)| method_at(point)).collect();
        let (body, entry) = match marked.clone().next() {
            Some((offset, point)) if method_at(point) == self.program.shown(method) => (*offset, point),
            _ => (self.cpu.link_size(self.program.code_of(method)), &spans[0].1),
        };
        let first = spans.partition_point(|&(offset, _)| offset <= body) - 1;
        let prologue = (body > 0).then_some((0, entry));
        let rest = spans[first..].iter().map(|(offset, point)| (body.max(*offset), point));

        self.dwarf.unit.line_program.begin_sequence(Some(Section::code_address(method.range.start)));
        let mut last = None;
        for (offset, point) in prologue.into_iter().chain(rest) {
            let place = &places[point.place];
            let position = (place.method, place.line, place.caller);
            if last.replace(position) == Some(position) && point.statement.is_none() && offset != body {
                continue;
            }
            let file = self.file(place.method);
            let lines = &mut self.dwarf.unit.line_program;
            let row = lines.row();
            // A debugger steps over a call of code without lines, and so over all that a lambda's class leads to.
            (row.address_offset, row.file, row.line) = (offset.into(), file, place.line.max(1).into());
            row.is_statement = place.line != 0
                && (point.statement.is_some() || offset == 0 || !is_marked.contains(&place.method));
            row.prologue_end = offset == body;
            if place.line != 0 || offset <= body {
                lines.generate_row();
            }
        }
        self.dwarf.unit.line_program.end_sequence(method.range.len() as u64);
    }
}
