//! The heap as Java sees it: its sizes, collections, pending references and interned strings.

use crate::api::{Handle, Mutator, Text, natives};
use crate::object::Object;
use crate::threads::Unstarted;
use crate::{heap, image};
use abi::memory::ImageAddress;

natives!(
    mod java_lang_Runtime {
        fn maxMemory(m: &mut Mutator, _this: Handle) -> i64 {
            heap::lock(m.carrier).limit() as i64
        }

        fn totalMemory(m: &mut Mutator, _this: Handle) -> i64 {
            heap::lock(m.carrier).committed() as i64
        }

        fn freeMemory(m: &mut Mutator, _this: Handle) -> i64 {
            let mut heap = heap::lock(m.carrier);
            let unused = m.carrier.allocation_end().get() - m.carrier.allocation_top().get();
            heap.committed().saturating_sub(heap.used() - unused) as i64
        }

        fn gc(m: &mut Mutator, _this: Handle) {
            if !crate::process::options().is_enabled("DisableExplicitGC") {
                heap::lock(m.carrier).collect_fully(m.carrier);
            }
        }
    }

    mod jkiln_vm_ReferenceHandler {
        fn startWhenNeeded(m: &mut Mutator, thread: Handle) {
            let handler = Unstarted::new(m, thread, None);
            heap::lock(m.carrier).dormant_handler = Some(handler);
        }

        fn hasPending(m: &mut Mutator) -> bool {
            !heap::lock(m.carrier).pending_references().is_empty()
        }

        fn nextPending(m: &mut Mutator) -> Option<Handle> {
            heap::lock(m.carrier).pending_references().pop().map(|reference| m.handle(reference))
        }

        fn awaitPending(m: &mut Mutator) {
            m.blocking(|| heap::REFERENCES_PENDING.wait(None));
        }
    }

    mod jkiln_vm_InternedStrings {
        fn findInImage(m: &mut Mutator, string: Handle<Text>) -> Option<Handle<Text>> {
            // SAFETY: the index lists the addresses of strings.
            let entry = |address: ImageAddress| m.handle(unsafe { Object::at(address.0.into()) });
            let wanted = m.characters(string);
            let mut found = image::candidates(image::header().interned_strings, wanted.bytes).map(entry);
            found.find(|&literal| m.characters(literal) == wanted)
        }
    }
);
