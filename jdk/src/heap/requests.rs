//! Why the builder has included something for reflection.

use super::BootedHeap;
use classpath::Owner;
use ir::Constant;
use model::{ClassId, Classes, MethodId};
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
    /// It is part of the program itself.
    Own,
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

impl Ground {
    pub fn describe(self, classes: &dyn Classes) -> Option<String> {
        let name = |class| classes.class(class).java_name();
        Some(match self {
            Ground::Any => return None,
            Ground::Argument => "the program passes it there".into(),
            Ground::Literal(holder) => format!("the class is a literal in {}", name(holder)),
            Ground::Name => "the program's text names the class".into(),
            Ground::Orphan => "no code can name the class, and its package looks up classes".into(),
            Ground::Own => "the class is the program's own".into(),
            Ground::Instance => "the class is in use".into(),
            Ground::PartOf(outer) => format!("the declaration of {} leads to the class", name(outer)),
            Ground::Annotation => "an annotation names the class".into(),
            Ground::Annotated => "it has an annotation that the program asks for".into(),
            Ground::Word => "its name is in the program's text".into(),
        })
    }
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

    /// The fields, methods and constructors that reflection can use.
    pub fn reflected_members(&self) -> Vec<Owner> {
        self.world.knowledge().inference.usable.iter().copied().collect()
    }
}
