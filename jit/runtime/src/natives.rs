//! The native methods of `jkiln.jit.Machine`, and the two that compiled code calls.

use crate::heap::{LiveHeap, Movables};
use crate::unit::Unit;
use jit::catalog::Catalog;
use jit::{Jit, Request};
use runtime::api::{Array, Exception, Failure, Handle, Mutator, Objects, Result};
use std::cell::RefCell;
use std::sync::LazyLock;
use std::sync::atomic::Ordering;

static CATALOG: LazyLock<Catalog> = LazyLock::new(|| {
    unsafe extern "C" {
        static jkiln_catalog: u32;
    }
    let start = &raw const jkiln_catalog;
    // SAFETY: the image writer defines the symbol as a count of bytes, followed by those.
    Catalog::open(unsafe { std::slice::from_raw_parts(start.add(1).cast(), *start as usize) })
});

thread_local! {
    static JIT: RefCell<Jit<'static>> = RefCell::new(Jit::new(&CATALOG, runtime::cpu_level()));
}

fn unit<'a>(at: i64) -> &'a Unit {
    // SAFETY: Java gets the address from `compile`, and releases it only once its code is unreachable.
    unsafe { Unit::at(at) }
}

runtime::natives!(
    mod jkiln_jit_Machine {
        fn compile(
            m: &mut Mutator,
            target: Handle,
            boxes: Handle<Objects<Objects>>,
            is_stressed: bool,
            result: Handle<Array<i64>>,
        ) -> Result<Option<Handle<Objects>>> {
            let (mut unit, mut movables) = (Box::<Unit>::default(), Movables::default());
            let classes: Vec<_> = (0..m.length(boxes)).filter_map(|index| m.element(boxes, index)).collect();
            let placeholders = classes.iter().filter_map(|&class| m.element(class, 0));
            let placeholders: Vec<_> = placeholders.map(|it| movables.object(m, it)).collect();
            let request = Request {
                target: movables.object(m, target),
                placeholders: &placeholders,
                validity: &raw const *unit as u64,
                is_stressed,
            };
            let movables = RefCell::new(movables);
            let compiled = m.detached(|thread| {
                JIT.with_borrow_mut(|jit| jit.compile(&LiveHeap { thread, movables: &movables }, &request))
            });
            let compiled =
                compiled.map_err(|cause| Failure::new(Exception::IllegalArgument, cause.to_string()))?;

            let objects = [&compiled.constants[..], &compiled.assumptions].concat();
            // SAFETY: it is the hub of `Object[]`.
            let constants =
                unsafe { m.allocate(m.hub(classes[0]), Some((jit::FIRST_CONSTANT + objects.len()) as u32)) }?
                    .cast();
            m.set_element(constants, jit::BOXES, Some(boxes.any()));
            for (index, object) in (jit::FIRST_CONSTANT..).zip(objects) {
                // SAFETY: a handle or the image has just given the address.
                m.set_element(constants, index, unsafe { m.adopt(movables.borrow().address(m, object)) });
            }
            if !m.blocking(|| unit.install(compiled, &CATALOG)) {
                return Ok(None);
            }
            m.slice_mut(result)[0] = Box::into_raw(unit) as i64;
            Ok(Some(constants))
        }

        fn assumption(m: &mut Mutator, at: i64, constants: Handle<Objects>, index: i32) -> Option<Handle> {
            m.element(constants, unit(at).assumptions.clone().nth(index as usize)?)
        }

        fn address(at: i64) -> i64 {
            unit(at).pages.as_ref().map_or(0, |pages| runtime::code_address(pages.start) as i64)
        }

        fn size(at: i64) -> i32 {
            unit(at).code_size as i32
        }

        fn invalidate(at: i64) {
            unit(at).is_valid.store(0, Ordering::SeqCst);
        }

        fn release(at: i64) {
            // SAFETY: `compile` made the box, and this is its last use.
            drop(unsafe { Box::from_raw(at as *mut Unit) });
        }

        /// Only a constant target is inlined.
        fn inlines(_m: &mut Mutator, _target: Handle) -> bool {
            false
        }

        fn unpack(
            m: &mut Mutator,
            at: i64,
            exit: i32,
            spilled: i64,
            constants: Handle<Objects>,
        ) -> Result<Option<Handle>> {
            // SAFETY: the exit's code has just stored the words.
            unsafe {
                crate::unpack::unpack(m, &unit(at).exits[exit as usize], spilled as *const u64, constants)
            }
        }

        /// Each guard fails when it is reached for the first time, the 64th, the 4096th, and so on.
        fn stress(at: i64, guard: i32) -> bool {
            let visits = unit(at).visits[guard as usize].fetch_add(1, Ordering::Relaxed).wrapping_add(1);
            !(visits.is_power_of_two() && visits.ilog2().is_multiple_of(6))
                && unit(at).is_valid.load(Ordering::SeqCst) != 0
        }
    }
);
