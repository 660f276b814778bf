//! How far methods and objects are told apart. These keep the cost linear, and small programs reach none of them.

/// The instances of one method, after initialization and in each initializer.
pub const CONTEXTS: usize = 12;
pub const CONTEXTS_IN_INITIALIZER: usize = 64;
/// The initializers that get their own instances of one method.
pub const PHASES: usize = 8;
/// The operations that may be copied for contexts and phases, after initialization and again during it. Beyond that,
/// only accessors get any.
pub const COPIES: usize = 20_000;
/// The size of a getter, a setter or a constructor that sets one field.
pub const ACCESSOR: usize = 6;

/// The objects of one of the application's classes after initialization: at first, and once the copies are used up.
pub const OBJECTS_OF_CLASS: usize = 48;
pub const OBJECTS_OF_CLASS_LATER: usize = 1;
/// The objects of one allocation otherwise, after initialization and in each initializer.
pub const OBJECTS_OF_SITE: usize = 12;
pub const OBJECTS_OF_SITE_IN_INITIALIZER: usize = 64;

/// A set is saturated once it has so many objects that are not one initializer's own, or so many in all.
pub const SET: SetLimits = SetLimits { late: 24, all: 256 };
/// Likewise, once there are so many sets.
pub const SET_LATER: SetLimits = SetLimits { late: 6, all: 48 };
pub const SETS: usize = 150_000;

pub struct SetLimits {
    pub late: u32,
    pub all: usize,
}
