/// How a value is stored in a field or an array element.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Kind {
    Boolean,
    Byte,
    Char,
    Short,
    Int,
    Long,
    Float,
    Double,
    Reference,
}

impl Kind {
    pub const PRIMITIVES: [Kind; 8] = [
        Kind::Boolean,
        Kind::Byte,
        Kind::Char,
        Kind::Short,
        Kind::Int,
        Kind::Long,
        Kind::Float,
        Kind::Double,
    ];

    /// The base-two logarithm of [`Kind::size`].
    pub const fn shift(self) -> u32 {
        match self {
            Kind::Boolean | Kind::Byte => 0,
            Kind::Char | Kind::Short => 1,
            Kind::Int | Kind::Float | Kind::Reference => 2,
            Kind::Long | Kind::Double => 3,
        }
    }

    pub const fn size(self) -> u32 {
        1 << self.shift()
    }

    /// The kind of the field descriptor that starts with `letter`.
    pub fn from_letter(letter: u8) -> Option<Kind> {
        match letter {
            b'L' | b'[' => Some(Kind::Reference),
            _ => Kind::PRIMITIVES.into_iter().find(|kind| kind.letter() == char::from(letter)),
        }
    }

    pub const fn letter(self) -> char {
        b"ZBCSIJFDL"[self as usize] as char
    }

    /// The Java keyword, or `reference`.
    pub const fn name(self) -> &'static str {
        ["boolean", "byte", "char", "short", "int", "long", "float", "double", "reference"][self as usize]
    }
}
