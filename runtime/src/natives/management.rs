//! What the management beans show. `jkiln.management.Probes` describes each array.

use crate::api::{Array, Handle, KnownClass, Mutator, Objects, Result, Text, describe_errno, natives};
use crate::diagnostics::threads::{Field, Inspector};
use crate::heap::history::{COLLECTED, Collection, Usages};
use crate::natives::os::encoding::{new_texts, text_bytes};
use crate::object::Object;
use crate::threads::{Carrier, StoppedWorld};
use crate::{diagnostics, heap, image, process};

type Longs = Handle<Array<i64>>;

fn longs(m: &mut Mutator, numbers: impl IntoIterator<Item = u64>) -> Result<Longs> {
    m.new_array_of(KnownClass::LongArray, &Vec::from_iter(numbers.into_iter().map(|number| number as i64)))
}

/// An array of the same class as `like`.
fn objects(m: &mut Mutator, like: Handle, elements: &[Option<Handle>]) -> Result<Handle<Objects>> {
    let array = m.handle(heap::new_array(m.carrier, m.object(like).class(), elements.len())?);
    elements.iter().enumerate().for_each(|(index, &element)| m.set_element(array, index, element));
    Ok(array)
}

fn sizes(usages: Usages) -> impl Iterator<Item = u64> {
    usages.into_iter().flat_map(|space| [space.used, space.committed])
}

fn describe(
    Collection { depth, number, cause, start, end, before, after }: Collection,
) -> impl Iterator<Item = u64> {
    [depth as u64, number, cause as u64, start, end].into_iter().chain(sizes(before)).chain(sizes(after))
}

/// -1 if the thread is not alive.
fn measure(m: &Mutator, thread: Handle, measure: impl Fn(&Carrier) -> Option<u64>) -> i64 {
    let is_it = |carrier: &&Carrier| carrier.threads()[0] == Some(m.object(thread));
    let figure = match is_it(&m.carrier) {
        true => measure(m.carrier),
        false => StoppedWorld::new(m.carrier).carriers().find(is_it).and_then(measure),
    };
    figure.map_or(-1, |figure| figure as i64)
}

natives!(
    mod jkiln_management_ThreadReport {
        fn element(m: &mut Mutator, array: Handle<Objects>, index: i32) -> Option<Handle> {
            m.element(array, index as usize)
        }
    }

    mod jkiln_management_Probes {
        fn uptimeMicros() -> i64 {
            process::uptime_micros() as i64
        }

        fn processNanos() -> i64 {
            process::read_clock(libc::CLOCK_PROCESS_CPUTIME_ID).map_or(-1, |nanos| nanos as i64)
        }

        fn processId() -> i32 {
            std::process::id() as i32
        }

        fn loadAverage(period: i32) -> f64 {
            let mut averages = [-1.0; 3];
            // SAFETY: the length is the array's.
            unsafe { libc::getloadavg(averages.as_mut_ptr(), 3) };
            averages[period as usize]
        }

        fn descriptorLimit() -> i64 {
            process::resource_limit(libc::RLIMIT_NOFILE) as i64
        }

        fn countProcessors(only_online: bool) -> i32 {
            // SAFETY: it has no preconditions.
            unsafe {
                libc::sysconf(if only_online {
                    libc::_SC_NPROCESSORS_ONLN
                } else {
                    libc::_SC_NPROCESSORS_CONF
                }) as i32
            }
        }

        fn options(m: &mut Mutator) -> Result<Handle<Objects<Text>>> {
            new_texts(m, process::option_words().iter().map(Vec::as_slice))
        }

        fn classCount() -> i32 {
            image::Class::all().len() as i32
        }

        fn codeSize() -> i64 {
            image::header().code_size.into()
        }

        fn imageSize() -> i64 {
            image::header().size.into()
        }

        fn initialHeap() -> i64 {
            process::options().initial_heap.unwrap_or(0) as i64
        }

        fn spaces(m: &mut Mutator) -> Result<Longs> {
            let mut heap = heap::lock(m.carrier);
            let (usage, peaks) = (heap.usage(), &mut heap.history.peaks);
            peaks.iter_mut().zip(usage).for_each(|(peak, space)| *peak = space.used.max(*peak));
            let numbers = sizes(usage).chain(*peaks);
            drop(heap);
            longs(m, numbers)
        }

        fn resetPeak(m: &mut Mutator, space: i32) {
            heap::lock(m.carrier).history.peaks[space as usize] = 0;
        }

        fn collectionMicros(m: &mut Mutator, depth: i32) -> i64 {
            heap::lock(m.carrier).history.series[depth as usize].micros as i64
        }

        fn lastCollection(m: &mut Mutator, depth: i32) -> Result<Option<Longs>> {
            let last = heap::lock(m.carrier).history.series[depth as usize].last;
            last.map(|collection| longs(m, describe(collection))).transpose()
        }

        fn recordCollections(m: &mut Mutator) {
            heap::lock(m.carrier).history.unreported.get_or_insert_default();
        }

        fn awaitCollections(m: &mut Mutator) -> Result<Longs> {
            m.blocking(|| COLLECTED.wait(None));
            let collections = heap::lock(m.carrier).history.unreported.replace(Vec::new());
            longs(m, collections.into_iter().flatten().flat_map(describe))
        }

        fn logsCollections(m: &mut Mutator) -> bool {
            heap::lock(m.carrier).history.is_logged
        }

        fn logCollections(m: &mut Mutator, is_logged: bool) {
            heap::lock(m.carrier).history.is_logged = is_logged;
        }

        fn dumpHeap(m: &mut Mutator, path: Handle<Text>) -> Result<Option<Handle<Text>>> {
            let path = std::ffi::CString::new(text_bytes(m, path)).unwrap_or_default();
            let failure = diagnostics::dump_heap(&mut heap::lock(m.carrier), m.carrier, &path).err();
            failure.map(|errno| m.new_string(&describe_errno(errno))).transpose()
        }

        fn processorNanos(m: &mut Mutator, thread: Handle, counts_kernel: bool) -> i64 {
            measure(m, thread, |carrier| carrier.processor_nanos(counts_kernel))
        }

        fn allocatedBy(m: &mut Mutator, thread: Handle) -> i64 {
            measure(m, thread, |carrier| Some(carrier.allocated()))
        }

        fn allocatedByAll(m: &mut Mutator) -> i64 {
            StoppedWorld::new(m.carrier).allocated() as i64
        }

        fn inspect(m: &mut Mutator, threads: Handle<Objects>, limit: i32) -> Result<Handle<Objects>> {
            let (inspector, mut reports) = (Inspector::new(), Vec::new());
            let world = StoppedWorld::new(m.carrier);
            for index in 0..m.length(threads) {
                let thread = m.element(threads, index).map(|thread| m.object(thread));
                let carrier =
                    world.carriers().find(|carrier| thread.is_some() && carrier.threads().contains(&thread));
                let awaited = inspector.awaited(thread);
                let mut locks = vec![awaited.map(|(lock, _)| lock), inspector.holder(&world, thread)];
                let (mut positions, mut depths) = (Vec::new(), Vec::new());
                let mut hold = |monitor: Object, depth| {
                    if awaited.is_none_or(|(lock, _)| lock != monitor) {
                        locks.push(Some(monitor));
                        depths.push(depth);
                    }
                };
                let rest = inspector.frames(carrier.unwrap_or(m.carrier), thread, &mut |frame, monitors| {
                    let depth = Some(positions.len() as i32).filter(|&depth| depth < limit);
                    monitors.for_each(|monitor| hold(monitor, depth.unwrap_or(-1)));
                    positions.extend(depth.map(|_| frame.index.0 as i32));
                });
                rest.for_each(|monitor| hold(monitor, -1));
                let status = inspector.state(thread, Field::Status) as i32;
                let numbers =
                    [&[status, awaited.map_or(0, |(_, wait)| wait as i32)], &depths[..], &positions].concat();
                reports
                    .push((numbers, Vec::from_iter(locks.into_iter().map(|it| it.map(|it| m.handle(it))))));
            }
            drop(world);
            let mut parts = Vec::new();
            for (numbers, locks) in reports {
                parts.push(Some(m.new_array_of(KnownClass::IntArray, &numbers)?.any()));
                parts.push(Some(objects(m, threads.any(), &locks)?.any()));
            }
            objects(m, threads.any(), &parts)
        }

        fn ownedSynchronizers(m: &mut Mutator, like: Handle) -> Result<Handle<Objects>> {
            let (inspector, mut pairs) = (Inspector::new(), Vec::new());
            heap::lock(m.carrier).inspect(m.carrier, &mut |_, objects| {
                for object in objects {
                    if let Some(owner) = inspector.object(Some(object), Field::ExclusiveOwner) {
                        pairs.extend([owner, object].map(|it| Some(m.handle(it))));
                    }
                }
            });
            objects(m, like, &pairs)
        }

        fn deadlocked(m: &mut Mutator, counts_parking: bool) -> Result<Longs> {
            let (inspector, mut ids) = (Inspector::new(), Vec::new());
            let world = StoppedWorld::new(m.carrier);
            inspector.deadlocks(&world, counts_parking, &mut |first| {
                inspector.cycle(&world, first, &mut |member, _| {
                    ids.push(inspector.value(member.threads()[0], Field::Id))
                });
            });
            drop(world);
            longs(m, ids)
        }
    }
);
