use crate::bytecode::Invalid;
use crate::emit;
use classpath::LinkError;

/// Why an instruction cannot be translated.
pub enum Failure {
    /// The whole method is rejected.
    Invalid(Invalid),
    /// The instruction throws when it runs.
    Link(LinkError),
}

impl From<Invalid> for Failure {
    fn from(invalid: Invalid) -> Failure {
        Failure::Invalid(invalid)
    }
}

impl From<&str> for Failure {
    fn from(reason: &str) -> Failure {
        Failure::Invalid(reason.into())
    }
}

impl From<LinkError> for Failure {
    fn from(error: LinkError) -> Failure {
        Failure::Link(error)
    }
}

impl Failure {
    /// Ends the block by throwing the error.
    pub fn throw(&self, builder: &mut ir::Builder) {
        match self {
            Failure::Invalid(Invalid(reason)) => emit::throw_error(builder, "java/lang/VerifyError", reason),
            Failure::Link(error) => emit::throw_link_error(builder, error),
        }
    }
}
