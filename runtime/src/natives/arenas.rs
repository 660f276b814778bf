//! Native memory that threads share.

use crate::api::{Mutator, natives};
use crate::threads::StoppedWorld;

natives!(
    mod jdk_internal_misc_ScopedMemoryAccess {
        fn awaitAccesses(m: &mut Mutator) {
            drop(StoppedWorld::new(m.carrier));
        }
    }
);
