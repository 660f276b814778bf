//! Which variants of its callee a call is linked to, besides the original.

use crate::Key;
use deopt::Role;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    /// Only its parameters and its return. A call is linked once, so it must have something to link to even if the
    /// variant turns out to be needed later.
    Stub,
    Full,
}

#[derive(Clone, Copy)]
pub struct Linkage {
    pub key: Key,
    pub extent: Extent,
    /// Whether the call's arguments flow to it. Its results always flow back.
    pub takes_arguments: bool,
}

pub fn linkages(caller: Key, callee: Role) -> &'static [Linkage] {
    const COMPILED: Linkage =
        Linkage { key: Key::RuntimeCompiled, extent: Extent::Full, takes_arguments: true };
    const TARGET: Linkage = Linkage { key: Key::DeoptTarget, extent: Extent::Stub, takes_arguments: true };
    const RESULT_OF_COMPILED: Linkage = Linkage { extent: Extent::Stub, takes_arguments: false, ..COMPILED };
    const RESULT_OF_TARGET: Linkage = Linkage { takes_arguments: false, ..TARGET };
    match (caller, callee) {
        (Key::Original, Role::Root) | (Key::RuntimeCompiled, Role::Root | Role::Candidate) => {
            &[COMPILED, TARGET]
        }
        (Key::DeoptTarget, Role::Root | Role::Candidate) => &[RESULT_OF_COMPILED, RESULT_OF_TARGET],
        (Key::Original, Role::Candidate)
        | (_, Role::Boundary | Role::Blocked | Role::Gateway | Role::Directive(_)) => &[],
    }
}
