//! What is known about each call in a method, and in all that is inlined there. A call's tag leads to it.

use crate::guidance::CallCounts;
use ir::Tag;
use std::num::NonZeroU16;

#[derive(Clone, Default)]
pub(super) struct Trail {
    pub counts: CallCounts,
    pub role: Role,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Role {
    #[default]
    Ordinary,
    /// It takes the receivers that guards have let through, so it gets no more of those.
    Fallback,
    /// It takes over from an inlined portion of its callee, so it is not inlined.
    Replay,
}

#[derive(Default)]
pub(crate) struct Trails(Vec<Trail>);

impl Trails {
    pub(super) fn start(&mut self, counts: CallCounts) -> Option<Tag> {
        self.add(Trail { counts, role: Role::Ordinary })
    }

    /// For a call that stands in for the one with this tag.
    pub(super) fn fork(&mut self, tag: Option<Tag>, role: Role) -> Option<Tag> {
        self.add(Trail { role, ..self.get(tag).cloned().unwrap_or_default() })
    }

    pub(super) fn get(&self, tag: Option<Tag>) -> Option<&Trail> {
        tag.map(|Tag(number)| &self.0[usize::from(number.get()) - 1])
    }

    /// Once the tags have run out, nothing more is known.
    fn add(&mut self, trail: Trail) -> Option<Tag> {
        let number = NonZeroU16::new((self.0.len() + 1).try_into().ok()?)?;
        self.0.push(trail);
        Some(Tag(number))
    }
}
