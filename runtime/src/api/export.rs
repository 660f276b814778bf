//! Turns Rust functions into native methods. Only [`natives!`] uses the items here.

use super::{Exception, Handle, Mutator, Result};
use crate::object::Object;
use crate::threads::Carrier;

/// Defines native methods, and exports them under the names of [`abi::symbols::native`].
///
/// ```text
/// natives!(
///     mod java_io_Example {
///         fn read(m: &mut Mutator, _this: Handle, into: Handle<Bytes>, name: Option<Handle<Text>>) -> Result<i32> { .. }
///         fn pageSize() -> i32 { .. }
///     }
/// );
/// ```
///
/// The module is the class's name with `_` for `/` and `$`; an overloaded method is named like `write__LII`.
/// A function that starts with the mutator may collect, block and fail; a null for a plain `Handle` throws
/// `NullPointerException`. Any other function is a leaf, which takes and returns only primitives.
#[macro_export]
macro_rules! natives {
    ($(mod $class:ident { $($(#[$note:meta])* fn $name:ident $parameters:tt $(-> $result:ty)? $body:block)* })*) => {$(
        #[allow(non_snake_case, clippy::too_many_arguments)]
        pub(crate) mod $class {
            #[allow(unused_imports)]
            use super::*;
            $(
                $(#[$note])*
                pub(crate) fn $name $parameters $(-> $result)? $body
                $crate::natives!(@export $class $name $parameters ($($result)?));
            )*
        }
    )*};
    (@export $class:ident $name:ident $parameters:tt ()) => {
        $crate::natives!(@export $class $name $parameters (()));
    };
    (@export $class:ident $name:ident ($m:ident: &mut Mutator $(, $argument:ident: $type:ty)* $(,)?) ($result:ty)) => {
        const _: () = {
            #[allow(unused_imports)]
            use $crate::api::export::{Argument, Outcome, Thread};
            #[unsafe(export_name = concat!("jkiln_native_", stringify!($class), "_", stringify!($name)))]
            extern "C" fn exported(
                thread: Thread $(, $argument: <$type as Argument>::Raw)*
            ) -> <$result as Outcome>::Raw {
                thread.run(|$m| {
                    $(let $argument = <$type as Argument>::from_raw($m, $argument)?;)*
                    Ok($name($m $(, $argument)*))
                })
            }
        };
    };
    (@export $class:ident $name:ident ($($argument:ident: $type:ty),* $(,)?) ($result:ty)) => {
        const _: () = {
            use $crate::api::export::Scalar;
            #[unsafe(export_name = concat!("jkiln_leaf_", stringify!($class), "_", stringify!($name)))]
            extern "C" fn exported($($argument: <$type as Scalar>::Raw),*) -> <$result as Scalar>::Raw {
                Scalar::widen($name($(<$type as Scalar>::narrow($argument)),*))
            }
        };
    };
}

/// The first argument of a full native method.
#[repr(transparent)]
pub struct Thread(&'static Carrier);

impl Thread {
    #[inline]
    pub fn run<T: Outcome>(self, method: impl FnOnce(&mut Mutator) -> Result<T>) -> T::Raw {
        Mutator { carrier: self.0 }.scope(|mutator| method(mutator).into_raw(mutator))
    }
}

/// A reference as generated code passes it.
#[derive(Default)]
#[repr(transparent)]
pub struct Reference(Option<Object>);

/// A value that crosses to and from Java without the mutator.
pub trait Scalar {
    type Raw: Default;
    fn narrow(raw: Self::Raw) -> Self;
    fn widen(self) -> Self::Raw;
}

macro_rules! scalars {
    ($($type:ty as $raw:ty: |$in:ident| $narrow:expr, |$out:ident| $widen:expr;)*) => {$(
        impl Scalar for $type {
            type Raw = $raw;
            fn narrow($in: $raw) -> Self {
                $narrow
            }
            fn widen(self) -> $raw {
                (|$out: $type| $widen)(self)
            }
        }
    )*};
    ($($type:ty),*) => {
        scalars!($($type as $type: |raw| raw, |value| value;)*);
    };
}

scalars!((), i32, i64, f32, f64, Option<Object>);
scalars! {
    bool as i32: |raw| raw != 0, |value| value.into();
    i8 as i32: |raw| raw as i8, |value| value.into();
    u16 as i32: |raw| raw as u16, |value| value.into();
    i16 as i32: |raw| raw as i16, |value| value.into();
}

pub trait Argument: Sized {
    type Raw;
    fn from_raw(mutator: &Mutator, raw: Self::Raw) -> Result<Self>;
}

impl<S: Scalar> Argument for S {
    type Raw = S::Raw;
    fn from_raw(_: &Mutator, raw: S::Raw) -> Result<S> {
        Ok(S::narrow(raw))
    }
}

impl<T> Argument for Option<Handle<T>> {
    type Raw = Reference;
    fn from_raw(mutator: &Mutator, raw: Reference) -> Result<Self> {
        Ok(raw.0.map(|object| mutator.handle(object)))
    }
}

impl<T> Argument for Handle<T> {
    type Raw = Reference;
    fn from_raw(mutator: &Mutator, raw: Reference) -> Result<Self> {
        raw.0.map(|object| mutator.handle(object)).ok_or_else(|| Exception::NullPointer.into())
    }
}

pub trait Outcome {
    type Raw: Default;
    fn into_raw(self, mutator: &mut Mutator) -> Self::Raw;
}

impl<S: Scalar> Outcome for S {
    type Raw = S::Raw;
    fn into_raw(self, _: &mut Mutator) -> S::Raw {
        self.widen()
    }
}

impl<T> Outcome for Option<Handle<T>> {
    type Raw = Reference;
    fn into_raw(self, mutator: &mut Mutator) -> Reference {
        Reference(self.map(|handle| mutator.object(handle)))
    }
}

impl<T> Outcome for Handle<T> {
    type Raw = Reference;
    fn into_raw(self, mutator: &mut Mutator) -> Reference {
        Some(self).into_raw(mutator)
    }
}

impl<T: Outcome> Outcome for Result<T> {
    type Raw = T::Raw;
    fn into_raw(self, mutator: &mut Mutator) -> T::Raw {
        match self {
            Ok(value) => value.into_raw(mutator),
            Err(failure) => {
                mutator.fail(failure);
                T::Raw::default()
            }
        }
    }
}
