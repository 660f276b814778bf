use model::{ClassId, Kind, ObjectId, StringId};

/// The type of a value. Booleans, bytes, chars and shorts are `I32`s within their range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    I32,
    I64,
    F32,
    F64,
    Ref,
}

impl From<Kind> for Type {
    fn from(kind: Kind) -> Type {
        match kind {
            Kind::Boolean | Kind::Byte | Kind::Char | Kind::Short | Kind::Int => Type::I32,
            Kind::Long => Type::I64,
            Kind::Float => Type::F32,
            Kind::Double => Type::F64,
            Kind::Reference => Type::Ref,
        }
    }
}

/// Equal constants have the same bits. Unequal references are different objects, except that an `Object` may
/// be the string that a `String` names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Constant {
    Int(i32),
    Long(i64),
    /// The bits of an `f32`.
    Float(u32),
    /// The bits of an `f64`.
    Double(u64),
    Null,
    /// The interned string.
    String(StringId),
    /// The `java.lang.Class` object.
    Class(ClassId),
    /// Any other object.
    Object(ObjectId),
}

impl Constant {
    pub fn zero(ty: Type) -> Constant {
        match ty {
            Type::I32 => Constant::Int(0),
            Type::I64 => Constant::Long(0),
            Type::F32 => Constant::Float(0),
            Type::F64 => Constant::Double(0),
            Type::Ref => Constant::Null,
        }
    }

    pub fn ty(self) -> Type {
        match self {
            Constant::Int(_) => Type::I32,
            Constant::Long(_) => Type::I64,
            Constant::Float(_) => Type::F32,
            Constant::Double(_) => Type::F64,
            Constant::Null | Constant::String(_) | Constant::Class(_) | Constant::Object(_) => Type::Ref,
        }
    }

    pub fn is_zero(self) -> bool {
        self == Constant::zero(self.ty())
    }

    /// The value of an `Int` or a `Long`.
    pub fn integer(self) -> Option<i64> {
        match self {
            Constant::Int(value) => Some(value.into()),
            Constant::Long(value) => Some(value),
            _ => None,
        }
    }
}

impl From<bool> for Constant {
    fn from(value: bool) -> Constant {
        Constant::Int(value.into())
    }
}

impl From<i32> for Constant {
    fn from(value: i32) -> Constant {
        Constant::Int(value)
    }
}

impl From<i64> for Constant {
    fn from(value: i64) -> Constant {
        Constant::Long(value)
    }
}

impl From<f32> for Constant {
    fn from(value: f32) -> Constant {
        Constant::Float(value.to_bits())
    }
}

impl From<f64> for Constant {
    fn from(value: f64) -> Constant {
        Constant::Double(value.to_bits())
    }
}
