use abi::Kind;
use std::marker::PhantomData;

/// A reference that is not null and follows its object through collections. It lasts until the native method
/// returns, or until the [scope](super::Mutator::scope) that made it ends. `Option<Handle>` may be null.
pub struct Handle<T = Any> {
    pub(super) index: u32,
    /// The raw pointer keeps a handle on its own thread.
    class: PhantomData<*const T>,
}

impl<T> Handle<T> {
    pub(super) fn new(index: usize) -> Self {
        Handle { index: index as u32, class: PhantomData }
    }

    /// Accesses check the object's class, so a wrong type panics at worst.
    pub fn cast<U>(self) -> Handle<U> {
        Handle::new(self.index as usize)
    }

    /// Forgets the type.
    pub fn any(self) -> Handle {
        Handle::new(self.index as usize)
    }
}

impl<T> Clone for Handle<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Handle<T> {}

/// Any object.
pub enum Any {}
/// A `java.lang.String`.
pub enum Text {}
/// An array of primitives.
pub struct Array<E: Primitive>(PhantomData<E>);
/// A `byte[]`.
pub type Bytes = Array<u8>;
/// An array of references.
pub struct Objects<T = Any>(PhantomData<T>);

/// The type of a primitive field or element. `u8` stands for `byte`, and `u16` for `char`.
///
/// # Safety
/// The type must have the kind's size, and accept every value that Java stores in that kind.
pub unsafe trait Primitive: Copy + 'static {
    const KIND: Kind;
}

macro_rules! primitives {
    ($($type:ty = $kind:ident),*) => {$(
        // SAFETY: the sizes match, and Java stores only 0 and 1 in a boolean.
        unsafe impl Primitive for $type {
            const KIND: Kind = Kind::$kind;
        }
    )*};
}

primitives!(
    bool = Boolean,
    u8 = Byte,
    u16 = Char,
    i16 = Short,
    i32 = Int,
    i64 = Long,
    f32 = Float,
    f64 = Double
);
