//! Finds the template for a Cranelift input that has been compiled before, in this build or an earlier one.

use crate::Error;
use crate::lower::Lowered;
use crate::polish::Polish;
use crate::template::Template;
use cranelift_codegen::ir::Function;
use std::borrow::Cow;
use std::hash::{Hash, Hasher};
use xxhash_rust::xxh3::xxh3_128;

/// Keeps bytes by a hash of all that decided them. It must serve one [`Compiler`](crate::Compiler) of one version
/// of this crate, and give back just what it was given.
pub trait Memo: Sync {
    fn get(&self, key: u128) -> Option<Cow<'_, [u8]>>;
    fn put(&self, key: u128, bytes: Vec<u8>);
}

pub struct Keys {
    /// For a template with placeholders.
    open: u128,
    /// For one that holds the immediates themselves.
    bound: u128,
}

/// Gathers what `Hash` writes, since one long input is hashed much faster than many short ones.
struct Gatherer<'a>(&'a mut Vec<u8>);

impl Hasher for Gatherer<'_> {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
    }

    fn finish(&self) -> u64 {
        unreachable!("the bytes are hashed as a whole")
    }
}

impl Keys {
    pub fn of(function: &Function, lowered: &Lowered, polish: Polish, scratch: &mut Vec<u8>) -> Keys {
        scratch.clear();
        // Only their number tells immediates from parameters.
        (&function.stencil, lowered.immediates.len(), lowered.root_area, polish).hash(&mut Gatherer(scratch));
        lowered.safepoints.iter().for_each(|safepoint| safepoint.call.hash(&mut Gatherer(scratch)));
        let open = xxh3_128(scratch);
        scratch.clear();
        (open, &lowered.immediates).hash(&mut Gatherer(scratch));
        Keys { open, bound: xxh3_128(scratch) }
    }

    /// `generate` also says whether its template has placeholders.
    pub fn find_or(
        self,
        memo: &dyn Memo,
        generate: impl FnOnce() -> Result<(Template, bool), Error>,
    ) -> Result<Template, Error> {
        let known = memo.get(self.open).or_else(|| memo.get(self.bound));
        if let Some(template) = known.and_then(|bytes| postcard::from_bytes(&bytes).ok()) {
            return Ok(template);
        }
        let (template, is_open) = generate()?;
        let bytes = postcard::to_allocvec(&template).expect("a template is plain data");
        memo.put(if is_open { self.open } else { self.bound }, bytes);
        Ok(template)
    }
}
