//! The running program's heap, as one compilation sees it. Each value is read once, so it never contradicts itself.

use crate::catalog::{Catalog, Folding};
use abi::Kind;
use abi::memory::{ImageAddress, REFERENCE_SHIFT};
use abi::object::{HUB_OFFSET, LENGTH_OFFSET, elements_offset};
use codegen::Layout;
use ir::{Constant, Constants, Initialization};
use model::{ClassId, Classes, FieldId, ObjectId, OrderedSet};
use rustc_hash::FxHashMap;
use std::sync::{Mutex, MutexGuard};

/// Equal values are the same object, and unequal ones are not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Object {
    Image(ImageAddress),
    /// The [`Heap`] numbers these.
    Movable(u32),
}

/// Other threads run and collect meanwhile. Without an object, an offset is an address in the image.
pub trait Heap: Sync {
    /// Zero-extended.
    fn bits(&self, object: Option<Object>, offset: u32, kind: Kind) -> u64;
    fn reference(&self, object: Option<Object>, offset: u32) -> Option<Object>;
}

const MOVABLE: u32 = 1 << 31;

impl Object {
    pub(crate) fn id(self) -> ObjectId {
        ObjectId::from_u32(match self {
            Object::Image(address) => address.0 >> REFERENCE_SHIFT,
            Object::Movable(number) => MOVABLE | number,
        })
    }

    pub(crate) fn of(constant: Constant, catalog: &Catalog) -> Option<Object> {
        match constant {
            Constant::Object(id) if id.as_u32() & MOVABLE != 0 => {
                Some(Object::Movable(id.as_u32() & !MOVABLE))
            }
            Constant::Object(id) => Some(Object::Image(ImageAddress(id.as_u32() << REFERENCE_SHIFT))),
            Constant::Class(_) => Some(Object::Image(catalog.object(constant))),
            _ => None,
        }
    }
}

pub(crate) struct Snapshot<'a> {
    pub catalog: &'a Catalog<'a>,
    heap: &'a dyn Heap,
    memory: Mutex<Memory>,
}

#[derive(Default)]
struct Memory {
    values: FxHashMap<(Option<Object>, u32), Constant>,
    /// The arrays whose elements are constant, by the rule of the field that led to them.
    arrays: FxHashMap<Constant, Folding>,
    assumptions: OrderedSet<Object>,
}

impl<'a> Snapshot<'a> {
    pub fn new(catalog: &'a Catalog<'a>, heap: &'a dyn Heap) -> Snapshot<'a> {
        Snapshot { catalog, heap, memory: Mutex::default() }
    }

    /// Those that were found valid.
    pub fn assumptions(&self) -> Vec<Object> {
        self.memory().assumptions.iter().copied().collect()
    }

    pub fn constant(&self, object: Object) -> Constant {
        if matches!(object, Object::Image(_))
            && &*self.catalog.class(self.class_at(object, HUB_OFFSET)).name == "java/lang/Class"
        {
            return Constant::Class(self.class_at(object, self.catalog.mirror_hub_offset()));
        }
        Constant::Object(object.id())
    }

    fn memory(&self) -> MutexGuard<'_, Memory> {
        self.memory.lock().expect("a panic ends the process")
    }

    fn class_at(&self, object: Object, offset: u32) -> ClassId {
        let hub = self.read(Some(object), offset, Kind::Int).integer().unwrap_or_default();
        self.catalog.class_at(ImageAddress(hub as u32))
    }

    fn read(&self, object: Option<Object>, offset: u32, kind: Kind) -> Constant {
        if let Some(&known) = self.memory().values.get(&(object, offset)) {
            return known;
        }
        let bits = || self.heap.bits(object, offset, kind);
        let value = match kind {
            Kind::Reference => {
                self.heap.reference(object, offset).map_or(Constant::Null, |it| self.constant(it))
            }
            Kind::Byte => Constant::Int((bits() as i8).into()),
            Kind::Short => Constant::Int((bits() as i16).into()),
            Kind::Boolean | Kind::Char | Kind::Int => Constant::Int(bits() as i32),
            Kind::Long => Constant::Long(bits() as i64),
            Kind::Float => Constant::Float(bits() as u32),
            Kind::Double => Constant::Double(bits()),
        };
        self.memory().values.insert((object, offset), value);
        value
    }

    fn fold(&self, object: Option<Object>, offset: u32, kind: Kind, folding: Folding) -> Option<Constant> {
        let value = (folding != Folding::Never).then(|| self.read(object, offset, kind))?;
        let of_elements = match folding {
            Folding::UnlessZero if value.is_zero() => return None,
            Folding::Always { dimensions: 0 } => return Some(value),
            Folding::Always { dimensions } => Folding::Always { dimensions: dimensions - 1 },
            _ => folding,
        };
        self.memory().arrays.insert(value, of_elements);
        Some(value)
    }
}

impl Constants for Snapshot<'_> {
    fn class_of(&self, object: Constant) -> ClassId {
        self.class_at(Object::of(object, self.catalog).expect("it is an object"), HUB_OFFSET)
    }

    fn initialization(&self, class: ClassId) -> Initialization {
        let pending =
            self.catalog.initializer(class).filter(|it| self.read(None, it.flag.0, Kind::Boolean).is_zero());
        pending.map_or(Initialization::Done, |it| Initialization::AtRunTime(it.method))
    }

    fn static_value(&self, id: FieldId) -> Option<Constant> {
        let field = self.catalog.field(id);
        (self.initialization(field.class) == Initialization::Done)
            .then(|| self.fold(None, self.catalog.static_field(id).0, field.kind, self.catalog.folding(id)))?
    }

    fn field_value(&self, constant: Constant, id: FieldId) -> Option<Constant> {
        let (object, field) = (Object::of(constant, self.catalog)?, self.catalog.field(id));
        // Code that is about to fail a cast may ask about an object of another class.
        if !self.catalog.is_subtype(self.class_of(constant), field.class) {
            return None;
        }
        if id != self.catalog.known.is_valid {
            return self.fold(Some(object), field.offset, field.kind, self.catalog.folding(id));
        }
        let is_valid = self.read(Some(object), field.offset, field.kind);
        self.memory().assumptions.extend((!is_valid.is_zero()).then_some(object));
        Some(is_valid)
    }

    fn element_value(&self, array: Constant, index: i32) -> Option<Constant> {
        let folding = *self.memory().arrays.get(&array)?;
        let kind = (0..self.length(array)?)
            .contains(&index)
            .then(|| self.catalog.class(self.class_of(array)).element())??;
        let offset = (index as u32).checked_mul(kind.size())?.checked_add(elements_offset(kind))?;
        self.fold(Object::of(array, self.catalog), offset, kind, folding)
    }

    fn length(&self, array: Constant) -> Option<i32> {
        let object = Object::of(array, self.catalog)?;
        self.catalog.class(self.class_of(array)).element()?;
        Some(self.read(Some(object), LENGTH_OFFSET, Kind::Int).integer()? as i32)
    }
}
