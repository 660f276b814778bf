//! The objects that exist at build time, each in the layout that it will have in the executable.

use abi::known::KnownField;
use abi::object::{self, LENGTH_OFFSET};
use cranelift_entity::packed_option::PackedOption;
use cranelift_entity::{EntityRef, PrimaryMap, SecondaryMap};
use ir::Constant;
use model::{ClassId, Classes, FieldId, Kind, ObjectId, StringId};

pub struct Heap<'a> {
    classes: &'a dyn Classes,
    objects: PrimaryMap<ObjectId, Object>,
    /// These three have the objects that are not `Role::Plain`.
    interned: SecondaryMap<StringId, PackedOption<ObjectId>>,
    mirrors: SecondaryMap<ClassId, PackedOption<ObjectId>>,
    cells: SecondaryMap<FieldId, PackedOption<ObjectId>>,
    string_class: ClassId,
    mirror_class: ClassId,
    bytes_class: ClassId,
    string_value: u32,
    string_coder: u32,
}

pub(crate) struct Object {
    pub class: ClassId,
    /// A reference slot holds an object's number plus one.
    pub bytes: Box<[u8]>,
    pub role: Role,
    pub owner: Owner,
    pub elements: Elements,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Plain,
    Interned(StringId),
    Mirror(ClassId),
    /// A one-element array that holds a static field.
    Cell(FieldId),
}

/// The run of an initializer that allocated an object.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Owner(pub u32);

impl Owner {
    pub const NOBODY: Owner = Owner(0);
}

/// What the fields that have held an array promise about its elements.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Elements {
    Mutable,
    /// A private table: other initializers may read it.
    Settled,
    /// `@Stable`: the compiler may also fold an element that is not zero.
    Stable,
}

const LATIN1: i32 = 0;
const UTF16: i32 = 1;

impl<'a> Heap<'a> {
    /// `None` if the class path lacks `String` or `Class`.
    pub fn new(classes: &'a dyn Classes) -> Option<Heap<'a>> {
        let string_class = classes.find_class("java/lang/String")?;
        let offset =
            |known: KnownField| Some(classes.field(classes.find_field(string_class, known.name().1)?).offset);
        Some(Heap {
            classes,
            objects: PrimaryMap::new(),
            interned: SecondaryMap::new(),
            mirrors: SecondaryMap::new(),
            cells: SecondaryMap::new(),
            string_class,
            mirror_class: classes.find_class("java/lang/Class")?,
            bytes_class: classes.find_class("[B")?,
            string_value: offset(KnownField::StringValue)?,
            string_coder: offset(KnownField::StringCoder)?,
        })
    }

    /// `None` for null, and for a string or class that nothing has materialized.
    pub fn object(&self, constant: Constant) -> Option<ObjectId> {
        match constant {
            Constant::Object(object) => Some(object),
            Constant::String(string) => self.interned[string].expand(),
            Constant::Class(class) => self.mirrors[class].expand(),
            _ => None,
        }
    }

    /// `None` for null.
    pub fn materialize(&mut self, constant: Constant) -> Option<ObjectId> {
        self.object(constant).or_else(|| {
            let (object, role) = match constant {
                Constant::String(string) => {
                    (self.new_string(self.classes.text(string)), Role::Interned(string))
                }
                Constant::Class(class) => {
                    (self.new_instance(self.mirror_class, Owner::NOBODY), Role::Mirror(class))
                }
                _ => return None,
            };
            self.assign_role(object, role);
            Some(object)
        })
    }

    pub fn class_of(&self, object: ObjectId) -> ClassId {
        self.objects[object].class
    }

    /// The class of a constant that is not null, whether or not it has been materialized.
    pub fn class_of_constant(&self, constant: Constant) -> ClassId {
        match constant {
            Constant::Object(object) => self.class_of(object),
            Constant::String(_) => self.string_class,
            Constant::Class(_) => self.mirror_class,
            _ => unreachable!("{constant:?} is not an object"),
        }
    }

    /// The class that a `Class` object stands for.
    pub fn mirrored(&self, object: ObjectId) -> Option<ClassId> {
        match self.objects[object].role {
            Role::Mirror(class) => Some(class),
            _ => None,
        }
    }

    pub fn is_interned(&self, object: ObjectId) -> bool {
        matches!(self.objects[object].role, Role::Interned(_))
    }

    /// The whole object. Its hub word and reference slots are left for the image writer to fill.
    pub fn bytes(&self, object: ObjectId) -> &[u8] {
        &self.objects[object].bytes
    }

    pub fn reference_at(&self, object: ObjectId, offset: u32) -> Option<ObjectId> {
        (self.bits(object, offset, Kind::Reference) as usize).checked_sub(1).map(ObjectId::new)
    }

    /// The one-element array that holds a static field, once something has used the field.
    pub fn cell(&self, field: FieldId) -> Option<ObjectId> {
        self.cells[field].expand()
    }

    pub fn length(&self, array: ObjectId) -> i32 {
        self.bits(array, LENGTH_OFFSET, Kind::Int) as i32
    }

    pub fn field(&self, object: ObjectId, field: FieldId) -> Constant {
        let field = self.classes.field(field);
        self.load(object, field.offset, field.kind)
    }

    /// Every element of an array.
    pub fn elements(&self, array: ObjectId) -> Vec<Constant> {
        let kind = self.element_kind(array);
        (0..self.length(array)).map(|index| self.load(array, element_offset(kind, index), kind)).collect()
    }

    /// The characters of a `String`; `None` for null.
    pub fn text(&self, string: Constant) -> Option<Vec<u16>> {
        if let Constant::String(string) = string {
            return Some(self.classes.text(string).to_vec());
        }
        let string = self.object(string)?;
        let value = self.reference_at(string, self.string_value)?;
        let bytes =
            &self.bytes(value)[element_offset(Kind::Byte, 0) as usize..][..self.length(value) as usize];
        Some(if self.load(string, self.string_coder, Kind::Byte) == Constant::Int(LATIN1) {
            bytes.iter().map(|&byte| byte.into()).collect()
        } else {
            bytes.as_chunks().0.iter().map(|&pair| u16::from_le_bytes(pair)).collect()
        })
    }

    /// `String.intern`.
    pub fn intern(&mut self, string: Constant) -> Constant {
        let Some(text) = self.text(string) else { return Constant::Null };
        let id = self.classes.intern(&text);
        if let Constant::Object(object) = string
            && self.object(Constant::String(id)).is_none()
        {
            self.assign_role(object, Role::Interned(id));
        }
        Constant::String(id)
    }

    /// A `byte[]` that belongs to no initializer.
    pub fn new_bytes(&mut self, bytes: &[u8]) -> ObjectId {
        let array = self.new_array(self.bytes_class, bytes.len() as u32, Owner::NOBODY);
        let start = element_offset(Kind::Byte, 0) as usize;
        self.objects[array].bytes[start..][..bytes.len()].copy_from_slice(bytes);
        array
    }

    pub(crate) fn get(&self, object: ObjectId) -> &Object {
        &self.objects[object]
    }

    pub(crate) fn get_mut(&mut self, object: ObjectId) -> &mut Object {
        &mut self.objects[object]
    }

    pub(crate) fn element_kind(&self, array: ObjectId) -> Kind {
        self.classes.class(self.class_of(array)).element().expect("only arrays have elements")
    }

    pub(crate) fn new_instance(&mut self, class: ClassId, owner: Owner) -> ObjectId {
        self.allocate(class, object::aligned(self.classes.class(class).fields_end.into()), owner)
    }

    pub(crate) fn new_array(&mut self, class: ClassId, length: u32, owner: Owner) -> ObjectId {
        let kind = self.classes.class(class).element().expect("an array class");
        let array = self.allocate(class, object::array_size(kind, length), owner);
        self.set_bits(array, LENGTH_OFFSET, Kind::Int, length.into());
        array
    }

    pub(crate) fn new_copy(&mut self, original: ObjectId, owner: Owner) -> ObjectId {
        let mut bytes = self.objects[original].bytes.clone();
        bytes[..object::HEADER_SIZE as usize].fill(0);
        let class = self.class_of(original);
        self.objects.push(Object { class, bytes, role: Role::Plain, owner, elements: Elements::Mutable })
    }

    pub(crate) fn new_cell(&mut self, field: FieldId) -> ObjectId {
        let name = match self.classes.field(field).kind {
            Kind::Reference => "[Ljava/lang/Object;".into(),
            kind => format!("[{}", kind.letter()),
        };
        let cell =
            self.new_array(self.classes.find_class(&name).expect("a core array class"), 1, Owner::NOBODY);
        self.assign_role(cell, Role::Cell(field));
        cell
    }

    pub(crate) fn load(&self, object: ObjectId, offset: u32, kind: Kind) -> Constant {
        let bits = self.bits(object, offset, kind);
        match kind {
            Kind::Byte => Constant::Int((bits as i8).into()),
            Kind::Short => Constant::Int((bits as i16).into()),
            Kind::Boolean | Kind::Char | Kind::Int => Constant::Int(bits as i32),
            Kind::Long => Constant::Long(bits as i64),
            Kind::Float => Constant::Float(bits as u32),
            Kind::Double => Constant::Double(bits),
            Kind::Reference => {
                self.reference_at(object, offset).map_or(Constant::Null, |to| self.constant(to))
            }
        }
    }

    pub(crate) fn store(&mut self, object: ObjectId, offset: u32, kind: Kind, value: Constant) {
        let bits = match value {
            Constant::Int(value) => value as u64,
            Constant::Long(value) => value as u64,
            Constant::Float(bits) => bits.into(),
            Constant::Double(bits) => bits,
            reference => self.materialize(reference).map_or(0, |to| to.index() as u64 + 1),
        };
        self.set_bits(object, offset, kind, bits);
    }

    /// The one constant that names an object.
    pub fn constant(&self, object: ObjectId) -> Constant {
        match self.objects[object].role {
            Role::Interned(string) => Constant::String(string),
            Role::Mirror(class) => Constant::Class(class),
            Role::Plain | Role::Cell(_) => Constant::Object(object),
        }
    }

    pub(crate) fn bits(&self, object: ObjectId, offset: u32, kind: Kind) -> u64 {
        let bytes = &self.objects[object].bytes[offset as usize..][..kind.size() as usize];
        match *bytes {
            [a, b, c, d] => u32::from_le_bytes([a, b, c, d]).into(),
            _ => bytes.iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte)),
        }
    }

    pub(crate) fn set_bits(&mut self, object: ObjectId, offset: u32, kind: Kind, bits: u64) {
        let bytes = &mut self.objects[object].bytes[offset as usize..][..kind.size() as usize];
        bytes.iter_mut().zip(bits.to_le_bytes()).for_each(|(byte, new)| *byte = new);
    }

    fn allocate(&mut self, class: ClassId, size: u64, owner: Owner) -> ObjectId {
        let bytes = vec![0; size as usize].into();
        self.objects.push(Object { class, bytes, role: Role::Plain, owner, elements: Elements::Mutable })
    }

    fn assign_role(&mut self, object: ObjectId, role: Role) {
        self.objects[object].role = role;
        self.objects[object].owner = Owner::NOBODY;
        match role {
            Role::Plain => {}
            Role::Interned(string) => self.interned[string] = object.into(),
            Role::Mirror(class) => self.mirrors[class] = object.into(),
            Role::Cell(field) => self.cells[field] = object.into(),
        }
    }

    fn new_string(&mut self, text: &[u16]) -> ObjectId {
        let latin1: Option<Vec<u8>> = text.iter().map(|&unit| u8::try_from(unit).ok()).collect();
        let coder = if latin1.is_some() { LATIN1 } else { UTF16 };
        let value = self
            .new_bytes(&latin1.unwrap_or_else(|| text.iter().flat_map(|unit| unit.to_le_bytes()).collect()));
        self.objects[value].elements = Elements::Stable;
        let string = self.new_instance(self.string_class, Owner::NOBODY);
        self.store(string, self.string_value, Kind::Reference, Constant::Object(value));
        self.store(string, self.string_coder, Kind::Byte, Constant::Int(coder));
        string
    }
}

pub(crate) fn element_offset(kind: Kind, index: i32) -> u32 {
    object::elements_offset(kind) + ((index as u32) << kind.shift())
}
