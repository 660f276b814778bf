use ir::Constant;
use model::{ClassId, Classes, FieldId, MethodId};

pub type Outcome<T> = Result<T, Stop>;

/// Why an evaluation did not return.
#[derive(Clone, Copy, Debug)]
pub enum Stop {
    /// A Java exception, which Java code may catch.
    Throw(Constant),
    /// The rest must wait for run time.
    Abandon(Reason),
}

/// Why a class is initialized at run time.
#[derive(Clone, Debug)]
pub struct Refusal {
    pub reason: Reason,
    /// The methods that were active, starting with the initializer.
    pub frames: Vec<MethodId>,
}

/// What an initializer did that others could have noticed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    Reads(FieldId),
    Writes(FieldId),
    /// The elements of an array of this class, which belongs to someone else.
    SharedArray(ClassId),
    /// This class is initialized at run time.
    Needs(ClassId),
    /// This class's initialization is in progress, so the result depends on which of the two comes first.
    Cycle(ClassId),
    Calls(MethodId),
    Creates(ClassId),
    Throws(ClassId),
    CurrentThread,
    NativeMemory,
    Budget,
    /// [`Timing::RunTime`](crate::Timing)
    Requested,
}

impl From<Reason> for Stop {
    fn from(reason: Reason) -> Stop {
        Stop::Abandon(reason)
    }
}

impl Reason {
    /// Completes "The initializer ...".
    pub fn describe(self, classes: &dyn Classes) -> String {
        let name = |class| classes.class(class).java_name();
        match self {
            Reason::Reads(field) => format!("reads {}, which can change", classes.describe_field(field)),
            Reason::Writes(field) => {
                format!("writes {}, which is not its own", classes.describe_field(field))
            }
            Reason::SharedArray(class) => {
                format!("uses the elements of a {} that is not its own", name(class))
            }
            Reason::Needs(class) => format!("needs {}, which is initialized at run time", name(class)),
            Reason::Cycle(class) => format!("is in a cycle with that of {}", name(class)),
            Reason::Calls(method) => format!("calls {}", classes.describe_method(method)),
            Reason::Creates(class) => format!("creates a {}", name(class)),
            Reason::Throws(class) => format!("throws {}", name(class)),
            Reason::CurrentThread => "uses the current thread".into(),
            Reason::NativeMemory => "uses memory outside any object".into(),
            Reason::Requested => "is named by --initialize-at-run-time".into(),
            Reason::Budget => "takes too many steps or too much memory".into(),
        }
    }
}
