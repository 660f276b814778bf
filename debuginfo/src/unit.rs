//! The unit for one source file: its methods, with what was inlined into them and their variables.

use crate::cpu::Cpu;
use crate::entries::Entries;
use crate::scopes::{self, Home, Role, Tracked};
use crate::sections::{ENCODING, Section, Written};
use crate::types::Types;
use crate::{Compiled, Program, expressions, names};
use cranelift_entity::SecondaryMap;
use gimli::write::{self, AttributeValue, DwarfUnit, FileId, LineProgram, LineString, UnitEntryId};
use gimli::{LineEncoding, constants::*};
use model::{Kind, MethodId, OrderedSet};
use rustc_hash::{FxHashMap, FxHashSet};
use std::ops::Range;

pub struct Unit<'a> {
    pub program: &'a Program<'a>,
    pub cpu: &'a Cpu,
    pub dwarf: DwarfUnit,
    types: &'a Types<'a>,
    /// Where its code starts, from which its lists of ranges count.
    base: u32,
    files: FxHashMap<MethodId, FileId>,
    /// The entry that names each inlined method.
    origins: FxHashMap<MethodId, UnitEntryId>,
}

pub fn write(program: &Program, types: &Types, file: &str, methods: &[&Compiled]) -> Written {
    let mut dwarf = DwarfUnit::new(ENCODING);
    let text = |text: &str| LineString::String(text.into());
    // There is no working folder, so that nothing depends on where the build ran.
    dwarf.unit.line_program =
        LineProgram::new(ENCODING, LineEncoding::default(), text(""), None, text(file), None);
    let (root, base, cpu) =
        (dwarf.describe_root(file), methods[0].range.start, Cpu::of(program.architecture));
    let mut unit =
        Unit { program, cpu, dwarf, types, base, files: Default::default(), origins: Default::default() };

    let code: Vec<_> = methods.iter().map(|method| method.range.clone()).collect();
    unit.dwarf.set(root, DW_AT_low_pc, AttributeValue::Address(Section::code_address(base)));
    unit.set_ranges(root, 0, &code);
    for method in methods {
        unit.write_lines(method);
        unit.write_method(method);
    }
    unit.write_statics(methods);
    Written::new(unit.dwarf, &code)
}

impl Unit<'_> {
    pub fn file(&mut self, method: MethodId) -> FileId {
        *self.files.entry(method).or_insert_with(|| {
            let (lines, name) = (&mut self.dwarf.unit.line_program, names::file(self.program, method));
            lines.add_file(LineString::String(name.into()), lines.default_directory(), None)
        })
    }

    fn write_method(&mut self, method: &Compiled) {
        let (root, start) = (self.dwarf.unit.root(), method.range.start);
        let shown = self.program.shown(method);
        let mut entries = SecondaryMap::with_default((root, shown));
        for (id, scope) in &scopes::of(self.program, self.cpu, method) {
            let (parent, mut owner) = scope.parent.map_or((root, shown), |parent| entries[parent]);
            let entry = match scope.role {
                Role::Method => self.add_subprogram(method, shown),
                Role::Inlined { method, caller, line, .. } => {
                    let (origin, file) = (self.origin(method), self.file(caller));
                    let entry = self.dwarf.unit.add(parent, DW_TAG_inlined_subroutine);
                    self.dwarf.set(entry, DW_AT_abstract_origin, AttributeValue::UnitRef(origin));
                    self.dwarf.set(entry, DW_AT_call_file, AttributeValue::FileIndex(Some(file)));
                    self.dwarf.set(entry, DW_AT_call_line, AttributeValue::Udata(line.into()));
                    owner = method;
                    entry
                }
                Role::Block(_) => self.dwarf.unit.add(parent, DW_TAG_lexical_block),
                Role::Copy(offset) => {
                    // gdb ignores a block that declares nothing.
                    let entry = self.dwarf.unit.add(parent, DW_TAG_lexical_block);
                    let label = self.dwarf.add_named(entry, DW_TAG_label, "<copy>");
                    self.dwarf.set(
                        label,
                        DW_AT_low_pc,
                        AttributeValue::Address(Section::code_address(start + offset)),
                    );
                    entry
                }
            };
            entries[id] = (entry, owner);
            if let [only] = &scope.ranges[..] {
                self.dwarf.set(
                    entry,
                    DW_AT_low_pc,
                    AttributeValue::Address(Section::code_address(start + only.start)),
                );
                self.dwarf.set(entry, DW_AT_high_pc, AttributeValue::Udata(only.len() as u64));
            } else {
                self.set_ranges(entry, start, &scope.ranges);
            }
            let tag =
                if matches!(scope.role, Role::Block(_)) { DW_TAG_variable } else { DW_TAG_formal_parameter };
            scope.variables.iter().for_each(|variable| self.add_variable(entry, tag, owner, start, variable));
        }
    }

    fn add_subprogram(&mut self, method: &Compiled, shown: MethodId) -> UnitEntryId {
        let (entry, file) = (self.add_named_method(shown), self.file(shown));
        self.dwarf.set(entry, DW_AT_decl_file, AttributeValue::FileIndex(Some(file)));
        let line = method.map.places.values().find(|it| it.method == shown).map_or(0, |entry| entry.line);
        self.dwarf.set(entry, DW_AT_decl_line, AttributeValue::Udata(line.into()));
        let result = self.program.classes.method(method.method).signature.result;
        if let Some(kind) = result.filter(|_| self.cpu.returns_like_c) {
            self.dwarf.set(entry, DW_AT_type, Types::of_result(kind));
        }
        entry
    }

    fn origin(&mut self, method: MethodId) -> UnitEntryId {
        if let Some(&entry) = self.origins.get(&method) {
            return entry;
        }
        let entry = self.add_named_method(method);
        self.dwarf.set(entry, DW_AT_inline, AttributeValue::Inline(DW_INL_inlined));
        self.origins.insert(method, entry);
        entry
    }

    fn add_named_method(&mut self, method: MethodId) -> UnitEntryId {
        let name = names::method(self.program.classes, method);
        let entry = self.dwarf.add_named(self.dwarf.unit.root(), DW_TAG_subprogram, &name);
        // Without this, gdb adds the parameters' types to the name, as it would in C++.
        let name = AttributeValue::StringRef(self.dwarf.strings.add(name));
        self.dwarf.set(entry, DW_AT_linkage_name, name);
        self.dwarf.set(entry, DW_AT_external, AttributeValue::FlagPresent);
        entry
    }

    fn set_ranges(&mut self, entry: UnitEntryId, start: u32, ranges: &[Range<u32>]) {
        let offset = |offset: u32| u64::from(start + offset - self.base);
        let pair = |range: &Range<u32>| write::Range::OffsetPair {
            begin: offset(range.start),
            end: offset(range.end),
        };
        let list = self.dwarf.unit.ranges.add(write::RangeList(ranges.iter().map(pair).collect()));
        self.dwarf.set(entry, DW_AT_ranges, AttributeValue::RangeListRef(list));
    }

    fn add_variable(
        &mut self,
        parent: UnitEntryId,
        tag: DwTag,
        owner: MethodId,
        start: u32,
        variable: &Tracked,
    ) {
        let classes = self.program.classes;
        let entry = self.dwarf.add_named(parent, tag, &variable.name);
        let receiver = || self.types.of_class(&classes.class(classes.method(owner).class).name);
        self.dwarf.set(
            entry,
            DW_AT_type,
            variable.descriptor.map_or_else(receiver, |it| self.types.of_descriptor(it)),
        );

        let kind = variable.descriptor.map_or(Kind::Reference, names::kind);
        let offset = |offset: u32| u64::from(start + offset - self.base);
        let locate = |(range, home): &(Range<u32>, Home)| write::Location::OffsetPair {
            begin: offset(range.start),
            end: offset(range.end),
            data: match *home {
                Home::Register(register) => expressions::in_register(register, kind),
                Home::At(location) => expressions::in_frame(location, kind, self.cpu.frame_pointer),
            },
        };
        if !variable.homes.is_empty() {
            let list = write::LocationList(variable.homes.iter().map(locate).collect());
            let list = self.dwarf.unit.locations.add(list);
            self.dwarf.set(entry, DW_AT_location, AttributeValue::LocationListRef(list));
        }
    }

    /// Lets the application's code name its file's static fields without their classes.
    fn write_statics(&mut self, methods: &[&Compiled]) {
        let classes = self.program.classes;
        let declaring: OrderedSet<_> =
            methods.iter().map(|it| classes.method(self.program.shown(it)).class).collect();
        let mut taken = FxHashSet::default();
        for class in declaring.into_iter().filter(|&class| !classes.class(class).is_jdk()) {
            for (field, place) in self.types.statics(class) {
                let name = &classes.field(*field).name;
                if taken.insert(name) {
                    self.types.add_static(&mut self.dwarf, name, *field, place);
                }
            }
        }
    }
}
