//! Lays out instances anew, without the fields that the executable has no use for.
//!
//! A class gets its first layout when it is loaded, and the build-time heap has that one. An offset from it that
//! `Unsafe` has handed out may be anywhere in the heap or the code, so such a field stays where it was. No class grows
//! beyond its first layout, and so none can be in the way of such a field of a subclass.

use crate::Input;
use abi::object::{self, HEADER_SIZE};
use model::{ClassId, Field, FieldId};
use rustc_hash::{FxHashMap, FxHashSet};
use std::cmp::Reverse;
use std::ops::Range;

#[derive(Default)]
pub struct FieldLayout {
    offsets: FxHashMap<FieldId, u32>,
    instances: FxHashMap<ClassId, Instance>,
}

#[derive(Clone)]
struct Instance {
    /// With the inherited ones.
    fields: Vec<FieldId>,
    space: Space,
}

/// The bytes of an instance that are still free.
#[derive(Clone)]
struct Space {
    /// Ascending.
    gaps: Vec<Range<u32>>,
    end: u32,
}

impl FieldLayout {
    /// `used` has the fields that the code or the runtime names.
    pub fn new(
        input: &Input,
        classes: impl Iterator<Item = ClassId>,
        used: &FxHashSet<FieldId>,
    ) -> FieldLayout {
        let mut layout = FieldLayout::default();
        classes.for_each(|class| _ = layout.add(input, class, used));
        layout
    }

    pub fn offset(&self, field: FieldId) -> u32 {
        self.offsets[&field]
    }

    /// Those that its instances have, with their offsets.
    pub fn fields(&self, class: ClassId) -> impl Iterator<Item = (FieldId, u32)> {
        self.instances[&class].fields.iter().map(|&field| (field, self.offset(field)))
    }

    pub fn instance_size(&self, class: ClassId) -> u32 {
        object::aligned(self.instances[&class].space.end.into()) as u32
    }

    fn add(&mut self, input: &Input, id: ClassId, used: &FxHashSet<FieldId>) -> &Instance {
        if !self.instances.contains_key(&id) {
            let classes = input.program.classes();
            let class = classes.class(id);
            let mut instance = match class.superclass {
                Some(superclass) => self.add(input, superclass, used).clone(),
                None => Instance { fields: Vec::new(), space: Space { gaps: Vec::new(), end: HEADER_SIZE } },
            };
            let is_kept = |&field: &FieldId| {
                !classes.field(field).is_static() && (used.contains(&field) || (input.keeps_field)(field))
            };
            let kept = Vec::from_iter(class.fields.iter().copied().filter(is_kept));
            let wishes = kept.iter().map(|&field| (classes.field(field), (input.keeps_offset)(field)));
            let offsets = instance.space.arrange(&Vec::from_iter(wishes), class.fields_end);
            self.offsets.extend(kept.iter().copied().zip(offsets));
            instance.fields.extend(kept);
            self.instances.insert(id, instance);
        }
        &self.instances[&id]
    }
}

impl Space {
    /// Finds offsets below `limit`, where the fields' first layout ends. A field with `true` keeps its offset.
    fn arrange(&mut self, fields: &[(&Field, bool)], limit: u32) -> Vec<u32> {
        let mut order = Vec::from_iter(0..fields.len());
        order.sort_by_key(|&index| (!fields[index].1, Reverse(fields[index].0.kind.size())));
        let (mut space, mut offsets) = (self.clone(), vec![0; fields.len()]);
        for index in order {
            let (field, stays) = fields[index];
            offsets[index] = if stays { field.offset } else { space.find(field.kind.size()) };
            space.take(offsets[index]..offsets[index] + field.kind.size());
        }
        if space.end > limit && fields.iter().any(|&(_, stays)| !stays) {
            return self.arrange(&Vec::from_iter(fields.iter().map(|&(field, _)| (field, true))), limit);
        }
        *self = space;
        offsets
    }

    /// The first place that is aligned to `size`, and has that much room.
    fn find(&self, size: u32) -> u32 {
        let mut starts = self.gaps.iter().map(|gap| (gap.start.next_multiple_of(size), gap.end));
        starts.find(|&(start, end)| start + size <= end).map_or(self.end.next_multiple_of(size), |gap| gap.0)
    }

    fn take(&mut self, bytes: Range<u32>) {
        if bytes.start >= self.end {
            self.gaps.push(self.end..bytes.start);
            self.end = bytes.end;
        } else {
            let index = self.gaps.partition_point(|gap| gap.end <= bytes.start);
            let gap = self.gaps[index].clone();
            self.gaps.splice(index..=index, [gap.start..bytes.start, bytes.end..gap.end]);
        }
        self.gaps.retain(|gap| !gap.is_empty());
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use model::{Flags, Hints, Kind};

    #[test]
    fn random_hierarchies_keep_pinned_offsets_and_never_overlap_or_grow() {
        let mut random = fastrand::Rng::with_seed(3);
        let (mut first_bytes, mut final_bytes) = (0, 0);
        for _ in 0..3000 {
            let (mut space, mut first_end) = (Space { gaps: Vec::new(), end: HEADER_SIZE }, HEADER_SIZE);
            let mut taken = FxHashSet::from_iter(0..HEADER_SIZE);
            for _ in 0..random.usize(1..5) {
                let mut fields = Vec::new();
                for _ in 0..random.usize(..7) {
                    let kind = random.choice([Kind::Byte, Kind::Char, Kind::Int, Kind::Long]).unwrap();
                    let offset = first_end.next_multiple_of(kind.size());
                    first_end = offset + kind.size();
                    let (class, flags, hints) = (ClassId::from_u32(0), Flags::empty(), Hints::empty());
                    let field =
                        Field { class, name: "".into(), descriptor: "".into(), kind, flags, hints, offset };
                    fields.extend((random.u8(..4) != 0).then_some(field));
                }
                let wishes = Vec::from_iter(fields.iter().map(|field| (field, random.u8(..5) == 0)));
                for (offset, &(field, stays)) in space.arrange(&wishes, first_end).into_iter().zip(&wishes) {
                    assert!(offset.is_multiple_of(field.kind.size()) && (!stays || offset == field.offset));
                    assert!(
                        (offset..offset + field.kind.size())
                            .all(|byte| taken.insert(byte) && byte < space.end)
                    );
                }
                assert!(space.end <= first_end);
            }
            (first_bytes, final_bytes) = (first_bytes + first_end, final_bytes + space.end);
        }
        assert!(final_bytes < first_bytes * 9 / 10);
    }
}
