//! A heap that punishes every mistake: each collection moves all objects, spoils their old copies, and checks
//! the cards of the survivors of the last one.

use crate::world::World;
use abi::hub::{Hub, slot_offset};
use abi::memory::{CARD_DIRTY, CARD_SHIFT, CARD_TABLE, IMAGE_BASE, compress, expand};
use abi::object::{self, LENGTH_OFFSET};
use codegen::Layout;
use ir::Constant;
use model::{ClassId, Classes, Kind};
use std::collections::HashMap;
use std::ops::Range;
use std::sync::{Mutex, MutexGuard};

const IMAGE_SIZE: u64 = 1 << 16;
const SPACE_SIZE: u64 = 1 << 16;
/// The second lies beyond 4 GiB, where a reference that lost its upper half shows.
const SPACES: [u64; 2] = [0x3000_0000, 0x1_3000_0000];
const SPOILED: u8 = 0xa5;

/// Whether the fixed addresses are mapped. Its lock lets one test at a time use them.
static MAPPED: Mutex<bool> = Mutex::new(false);

pub fn read<T>(address: u64) -> T {
    // SAFETY: the tests pass addresses in their own mappings and stacks; wrong code crashes the test.
    unsafe { (address as *const T).read_unaligned() }
}

pub fn write<T>(address: u64, value: T) {
    // SAFETY: as for `read`.
    unsafe { (address as *mut T).write_unaligned(value) }
}

fn fill(range: Range<u64>, byte: u8) {
    range.for_each(|address| write(address, byte));
}

/// At `address`, or anywhere if that is zero.
pub fn map(address: u64, size: u64, protection: i32) -> u64 {
    let flags =
        libc::MAP_PRIVATE | libc::MAP_ANONYMOUS | if address == 0 { 0 } else { libc::MAP_FIXED_NOREPLACE };
    // SAFETY: it replaces no mapping.
    let mapped = unsafe { libc::mmap(address as *mut _, size as usize, protection, flags, -1, 0) };
    assert_ne!(mapped, libc::MAP_FAILED);
    mapped as u64
}

fn card(address: u64) -> u64 {
    CARD_TABLE + (address >> CARD_SHIFT)
}

pub struct Heap<'a> {
    world: &'a World,
    space: usize,
    /// The survivors of the last collection, which count as old.
    survivors: Vec<u64>,
    old_end: u64,
    top: u64,
    pub collections: u32,
    _lock: MutexGuard<'static, bool>,
}

impl<'a> Heap<'a> {
    pub fn new(world: &'a World) -> Heap<'a> {
        let mut lock = MAPPED.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
        if !std::mem::replace(&mut *lock, true) {
            let cards = (CARD_TABLE, IMAGE_BASE - CARD_TABLE);
            for (address, size) in
                [cards, (IMAGE_BASE, IMAGE_SIZE), (SPACES[0], SPACE_SIZE), (SPACES[1], SPACE_SIZE)]
            {
                map(address, size, libc::PROT_READ | libc::PROT_WRITE);
            }
        }
        fill(IMAGE_BASE..IMAGE_BASE + IMAGE_SIZE, 0);
        for id in world.classes.all_classes() {
            let class = world.classes.class(id);
            let (hub, mirror) = (world.hub(id), world.object(Constant::Class(id)));
            let field = |offset: usize| u64::from(hub.0) + offset as u64;
            write(field(0).wrapping_add_signed(slot_offset(0).into()), world.type_test(id).start);
            write(field(std::mem::offset_of!(Hub, test)), world.type_test(id));
            write(field(std::mem::offset_of!(Hub, mirror)), mirror);
            write(field(std::mem::offset_of!(Hub, component)), world.hub(class.component().unwrap_or(id)));
            write((mirror.0 + world.mirror_hub_offset()).into(), hub);
        }
        let top = SPACES[0];
        Heap { world, space: 0, survivors: Vec::new(), old_end: top, top, collections: 0, _lock: lock }
    }

    pub fn take_zeroed(&mut self, size: u64) -> Range<u64> {
        let taken = self.top..self.top + size;
        assert!(taken.end <= SPACES[self.space] + SPACE_SIZE, "the test's heap is full");
        fill(taken.clone(), 0);
        self.top = taken.end;
        taken
    }

    /// The length of an instance is ignored.
    pub fn allocate(&mut self, class: ClassId, length: u32) -> u64 {
        let object = self.take_zeroed(self.size(class, length)).start;
        write(object, self.world.hub(class));
        if let Some(element) = self.world.classes.class(class).element() {
            write(object + u64::from(LENGTH_OFFSET), length);
            // As a large array would be, which the runtime may place among the old objects.
            if element == Kind::Reference {
                self.survivors.push(object);
                self.old_end = self.top;
            }
        }
        object
    }

    /// `roots` are the addresses of stack slots.
    pub fn collect(&mut self, roots: &[u64]) {
        let from = SPACES[self.space]..self.top;
        for slot in std::mem::take(&mut self.survivors).into_iter().flat_map(|object| self.slots(object)) {
            let is_young = (self.old_end..self.top).contains(&expand(read(slot)));
            assert!(!is_young || read::<u8>(card(slot)) == CARD_DIRTY, "a store did not mark its card");
        }
        self.space ^= 1;
        self.top = SPACES[self.space];
        let mut moved = HashMap::new();
        for &root in roots {
            write(root, self.evacuate(read(root), &from, &mut moved));
        }
        let mut scanned = 0;
        while let Some(&object) = self.survivors.get(scanned) {
            for slot in self.slots(object) {
                write(slot, compress(self.evacuate(expand(read(slot)), &from, &mut moved)));
            }
            scanned += 1;
        }
        self.old_end = self.top;
        self.collections += 1;
        fill(card(from.start)..card(from.end) + 1, 0);
        fill(from, SPOILED);
    }

    fn evacuate(&mut self, object: u64, from: &Range<u64>, moved: &mut HashMap<u64, u64>) -> u64 {
        if object == 0 || (IMAGE_BASE..IMAGE_BASE + IMAGE_SIZE).contains(&object) {
            return object;
        }
        assert!(from.contains(&object), "{object:#x} is a stale reference");
        *moved.entry(object).or_insert_with(|| {
            let size = self.size(self.world.class_at(read(object)), read(object + u64::from(LENGTH_OFFSET)));
            let copy = self.take_zeroed(size).start;
            (0..size).for_each(|offset| write(copy + offset, read::<u8>(object + offset)));
            self.survivors.push(copy);
            copy
        })
    }

    fn size(&self, class: ClassId, length: u32) -> u64 {
        let class = self.world.classes.class(class);
        class
            .element()
            .map_or(object::aligned(class.fields_end.into()), |kind| object::array_size(kind, length))
    }

    fn slots(&self, object: u64) -> Vec<u64> {
        match self.world.classes.class(self.world.class_at(read(object))).element() {
            None => vec![object + u64::from(self.world.classes.field(self.world.next).offset)],
            Some(Kind::Reference) => {
                let first = object + u64::from(object::elements_offset(Kind::Reference));
                (0..read::<u32>(object + u64::from(LENGTH_OFFSET)))
                    .map(|index| first + 4 * u64::from(index))
                    .collect()
            }
            Some(_) => Vec::new(),
        }
    }
}
