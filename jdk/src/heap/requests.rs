//! Why the builder has included something for reflection.

use super::BootedHeap;
use classpath::Owner;
use ir::Constant;
use model::{ClassId, MethodId};
use std::sync::Arc;

/// A live call of a watched method.
#[derive(Debug)]
pub struct Request {
    pub caller: MethodId,
    pub callee: MethodId,
    pub arguments: Vec<Option<Constant>>,
}

#[derive(Clone, Debug)]
pub enum Cause {
    /// The call names it.
    Call(Arc<Request>),
    /// It is among what the call could mean.
    Guess(Arc<Request>, Ground),
    /// The file or option names it.
    Metadata(Arc<str>),
}

/// Why a call whose arguments are no constants could mean something.
#[derive(Clone, Copy, Debug)]
pub enum Ground {
    /// It is passed there.
    Argument,
    /// It is a literal in this class.
    Literal(ClassId),
    /// Text in the program or its resources names it.
    Name,
    /// Only reflection can reach it.
    Orphan,
    Instance,
    /// It is the type of a member of this class.
    PartOf(ClassId),
    /// An annotation names it.
    Annotation,
    /// It has an annotation that the program asks for.
    Annotated,
    /// Its name is a word in the program's text.
    Word,
    Any,
}

impl Cause {
    pub(super) fn on(&self, ground: Ground) -> Cause {
        match self {
            Cause::Call(request) | Cause::Guess(request, _) => Cause::Guess(request.clone(), ground),
            Cause::Metadata(_) => self.clone(),
        }
    }

    pub(super) fn as_guess(&self) -> Cause {
        self.on(Ground::Any)
    }
}

impl BootedHeap<'_> {
    /// Why the image holds the resource, which is the application's or the JDK's.
    pub fn resource_cause(&self, path: &str) -> Option<&Cause> {
        self.resource_causes.get(path)
    }

    /// Why reflection can find the class, or use the member.
    pub fn reflection_cause(&self, subject: Owner) -> Option<Cause> {
        self.world.knowledge().inference.cause_of(subject).cloned()
    }
}
