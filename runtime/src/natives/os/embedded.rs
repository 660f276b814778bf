//! The JDK's data that the builder has put into the executable.

use super::calls::call;
use crate::api::{Bytes, Exception, Handle, Mutator, Result, natives};
use zlib_rs::{InflateConfig, ReturnCode};

/// A deflated stream without a header or a checksum.
const RAW_STREAM: InflateConfig = InflateConfig { window_bits: -15 };

natives!(
    mod jkiln_data_Inflation {
        fn expand(
            m: &mut Mutator,
            from: Handle<Bytes>,
            offset: i32,
            count: i32,
            into: Handle<Bytes>,
        ) -> Result<()> {
            let deflated = m.slice(from)[m.range(from, offset, count)?].to_vec();
            match zlib_rs::decompress_slice(m.slice_mut(into), &deflated, RAW_STREAM) {
                (_, ReturnCode::Ok) => Ok(()),
                // The builder made the data, so nothing else can go wrong.
                _ => Err(Exception::OutOfMemory.into()),
            }
        }
    }
);

natives!(
    mod jkiln_data_HomeFiles {
        fn newFileInMemory(m: &mut Mutator) -> Result<i32> {
            Ok(call!(m, memfd_create(c"java.home".as_ptr(), libc::MFD_CLOEXEC))?)
        }
    }
);
