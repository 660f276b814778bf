//! Hands a native method's failure to the Java code that throws it.

use crate::api::{Handle, Mutator, Result, Text, describe_errno, natives};

natives!(
    mod jkiln_vm_Faults {
        fn takePending(m: &mut Mutator) -> i32 {
            m.carrier.pending().replace(0) as i32
        }

        fn pendingErrno(m: &mut Mutator) -> i32 {
            m.carrier.failure.borrow().as_ref().map_or(0, |failure| failure.errno)
        }

        fn pendingMessage(m: &mut Mutator) -> Result<Option<Handle<Text>>> {
            let Some(failure) = m.carrier.failure.borrow().clone() else { return Ok(None) };
            let described = || (failure.errno != 0).then(|| describe_errno(failure.errno).into());
            failure.message.or_else(described).map(|message| m.new_string(&message)).transpose()
        }
    }
);
