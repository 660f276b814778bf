//! Which nodes change which memory, and which may run where they would not have.

mod callees;

pub(crate) use callees::{Effects, OwnWrites};

use super::boxes::boxed_field;
use crate::context::World;
use crate::edit::tried_node;
use abi::known::KnownField;
use ir::{Access, BinaryOp, Block, BlockData, Graph, Node, Op, Order, Place, Type, Value};
use model::{Classes, FieldId, Flags, Hints, Kind};
use smallvec::SmallVec;

/// Whether the node is pure, and relies on no check.
pub(super) fn can_speculate(node: &Node) -> bool {
    match node.op {
        Op::Binary(BinaryOp::Div | BinaryOp::Rem) => matches!(node.ty, Some(Type::F32 | Type::F64)),
        Op::Const(_) | Op::Unary(_) | Op::Binary(_) | Op::Compare(_) | Op::Select | Op::InstanceOf(_) => true,
        _ => false,
    }
}

/// The collector clears this field, so no two loads of it are the same.
pub(super) fn is_referent(field: FieldId, classes: &dyn Classes) -> bool {
    let (field, (class, name)) = (classes.field(field), KnownField::Referent.name());
    &*field.name == name && &*classes.class(field.class).name == class
}

/// The place of a plain access whose value only stores can change.
pub(super) fn tracked_place(op: &Op, classes: &dyn Classes) -> Option<Place> {
    match *op {
        Op::Memory(Place::Raw(_), _) => None,
        Op::Memory(Place::Field(field), _) if is_referent(field, classes) => None,
        Op::Memory(place, Access::Load(Order::Plain) | Access::Store(Order::Plain)) => Some(place),
        _ => None,
    }
}

/// A set of places that may have changed, whatever their objects.
#[derive(Clone, Default)]
pub(super) struct Writes {
    places: SmallVec<[Place; 4]>,
    /// Those of all kinds.
    elements: bool,
    /// Unknown code has run, or another thread's stores have become visible.
    all_mutable: bool,
    /// A raw store can even change a final field.
    all: bool,
}

impl Writes {
    /// Beyond this many places, a search among them would take too long.
    const MAX_PLACES: usize = 32;

    pub fn add(&mut self, op: &Op, classes: &dyn Classes) {
        match *op {
            Op::Memory(_, Access::Load(order)) => self.all_mutable |= order != Order::Plain,
            Op::Memory(Place::Raw(_), _) => self.all = true,
            Op::Memory(place, access) => {
                self.all_mutable |= access != Access::Store(Order::Plain);
                self.add_place(place);
            }
            Op::Vector(ref vector) => {
                let store = |kind| Op::Memory(Place::Element(kind), Access::Store(Order::Plain));
                vector.stored_kinds().for_each(|kind| self.add(&store(kind), classes));
            }
            Op::ArrayCopy => self.elements = true,
            Op::Call(_) => self.all_mutable |= boxed_field(op, classes).is_none(),
            Op::CallVirtual { .. }
            | Op::CallAddress
            | Op::CallNative(_)
            | Op::Fence(Order::Ordered | Order::Volatile)
            | Op::Initialize(_)
            | Op::MonitorEnter
            | Op::MonitorExit => self.all_mutable = true,
            _ => {}
        }
    }

    /// As [`Writes::add`], but looks into callees. That only tells about those that return, so not under a handler.
    pub fn add_in(&mut self, block: &BlockData, value: Value, op: &Op, world: World) {
        let effects = world.effects.filter(|_| tried_node(block) != Some(value));
        let callees = effects.and_then(|effects| Some((effects, callees::of(op, world)?)));
        let known = callees
            .and_then(|(effects, all)| all.iter().map(|&it| effects.get(it)).collect::<Option<Vec<_>>>());
        match known {
            Some(known) => known.into_iter().for_each(|writes| self.add_all(writes)),
            None => self.add(op, world.classes),
        }
    }

    /// A loop that keeps calling is not freed from reading what another thread may set without synchronizing.
    pub fn of_loop(graph: &Graph, blocks: &[Block], world: World) -> Writes {
        let mut writes = Writes::default();
        for data in blocks.iter().map(|&block| &graph.blocks[block]) {
            for &value in &data.body {
                if data.cold {
                    writes.add_in(data, value, &graph.nodes[value].op, world);
                } else {
                    writes.add(&graph.nodes[value].op, world.classes);
                }
            }
        }
        writes
    }

    fn add_all(&mut self, other: &Writes) {
        self.elements |= other.elements;
        self.all_mutable |= other.all_mutable;
        self.all |= other.all;
        other.places.iter().for_each(|&place| self.add_place(place));
    }

    fn add_place(&mut self, place: Place) {
        if !self.all && !self.places.contains(&family(place)) {
            self.all = self.places.len() == Writes::MAX_PLACES;
            self.places.push(family(place));
        }
    }

    pub fn is_empty(&self) -> bool {
        !self.elements && !self.all && !self.all_mutable && self.places.is_empty()
    }

    pub fn may_change(&self, place: Place, classes: &dyn Classes) -> bool {
        self.all
            || self.places.contains(&family(place))
            || (self.elements && matches!(place, Place::Element(_)))
            || (self.all_mutable && !is_immutable(place, classes))
    }
}

/// Places of one family may be the same memory.
pub(super) fn family(place: Place) -> Place {
    if place == Place::Element(Kind::Boolean) { Place::Element(Kind::Byte) } else { place }
}

/// Reflection may set the final fields of an application's classes, and HotSpot's code would notice.
fn is_immutable(place: Place, classes: &dyn Classes) -> bool {
    let Place::Field(field) = place else { return false };
    let field = classes.field(field);
    let holder = classes.class(field.class);
    let is_record =
        || holder.superclass.is_some_and(|class| &*classes.class(class).name == "java/lang/Record");
    field.flags.contains(Flags::FINAL)
        && !field.hints.intersects(Hints::MUTABLE | Hints::RUN_TIME_STATE | Hints::RESET | Hints::COMPUTED)
        && (holder.is_jdk()
            || holder.hints.contains(Hints::HIDDEN)
            || field.flags.contains(Flags::SYNTHETIC)
            || is_record())
}
