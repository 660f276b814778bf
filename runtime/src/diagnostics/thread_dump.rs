//! The thread dump that `SIGQUIT` asks for, in HotSpot's layout. The thread that gets the signal writes it.

use super::Output;
use super::threads::{Field, Inspector, Wait};
use crate::image::{self, Class};
use crate::object::Object;
use crate::stack::SourceFrame;
use crate::threads::{Carrier, StoppedWorld};
use abi::known::KnownField;

pub(super) extern "C" fn on_quit(signal: i32, _: &libc::siginfo_t, _: &mut libc::ucontext_t) {
    let errno = crate::api::errno();
    match Carrier::current() {
        Some(carrier) => carrier.request_dump(),
        // SAFETY: this thread is starting or ending, and the main thread lasts as long as the process.
        None => _ = unsafe { libc::syscall(libc::SYS_tgkill, libc::getpid(), libc::getpid(), signal) },
    }
    // SAFETY: libc returns this thread's own variable.
    unsafe { *libc::__errno_location() = errno };
}

pub fn dump_threads(world: &StoppedWorld) {
    let (inspector, mut buffer) = (&Inspector::new(), [0; 4096]);
    let out = &mut Output::new(libc::STDOUT_FILENO, &mut buffer);
    // SAFETY: it accepts null.
    let now = unsafe { libc::time(std::ptr::null_mut()) } as u64;
    out.format("#-~-~ ~:~:~\nFull thread dump jkiln executable:\n\n", &date_and_time(now));
    for carrier in world.carriers() {
        describe(out, inspector, carrier);
    }

    let mut count = 0;
    inspector.deadlocks(world, true, &mut |first| {
        count += 1;
        out.text("Found one Java-level deadlock:\n=============================\n");
        inspector.cycle(world, first, &mut |member, holder| {
            name(out, inspector, member);
            if let Some((lock, wait)) = inspector.awaited(member.threads()[0]) {
                let template = match wait {
                    Wait::Park => ":\n  waiting for ownable synchronizer &, (a ",
                    _ => ":\n  waiting to lock monitor & (object &, a ",
                };
                out.format(template, &[lock.address(); 2]);
                out.text(lock.class().name());
            }
            out.text("),\n  which is held by ");
            name(out, inspector, holder);
            out.text("\n\n");
        });
        out.text("Java stack information for the threads listed above:\n");
        out.text("===================================================\n");
        inspector.cycle(world, first, &mut |member, _| {
            name(out, inspector, member);
            out.text(":\n");
            trace(out, inspector, member, member.threads()[0]);
        });
        out.text("\n");
    });
    if count > 0 {
        out.format(if count == 1 { "Found # deadlock.\n\n" } else { "Found # deadlocks.\n\n" }, &[count]);
    }
}

fn describe(out: &mut Output, inspector: &Inspector, carrier: &Carrier) {
    let [thread, mounted] = carrier.threads();
    let state = |field| inspector.state(thread, field);
    // The states of JVM TI, as `jkiln.vm.Threads` sets them.
    let words = match state(Field::Status) {
        0x5 => "runnable\n   java.lang.Thread.State: RUNNABLE\n",
        0xe1 => "waiting on condition\n   java.lang.Thread.State: TIMED_WAITING (sleeping)\n",
        0x191 => "in Object.wait()\n   java.lang.Thread.State: WAITING (on object monitor)\n",
        0x1a1 => "in Object.wait()\n   java.lang.Thread.State: TIMED_WAITING (on object monitor)\n",
        0x291 => "waiting on condition\n   java.lang.Thread.State: WAITING (parking)\n",
        0x2a1 => "waiting on condition\n   java.lang.Thread.State: TIMED_WAITING (parking)\n",
        0x401 => "waiting for monitor entry\n   java.lang.Thread.State: BLOCKED (on object monitor)\n",
        _ => return,
    };
    name(out, inspector, carrier);
    let (system_id, micros) = (carrier.system_id() as u64, carrier.processor_nanos(true).unwrap_or(0) / 1000);
    out.text(" #");
    out.format("# [#] ", &[inspector.value(thread, Field::Id), system_id]);
    out.text(if state(Field::Daemon) != 0 { "daemon " } else { "" });
    let numbers = [state(Field::Priority), micros, std::ptr::from_ref(carrier) as u64, system_id];
    out.format("prio=# os_prio=0 cpu=^ms tid=& nid=# ", &numbers);
    let virtual_thread = |out: &mut Output, label| {
        out.text(label);
        out.format("#\n", &[inspector.value(mounted, Field::Id)]);
    };
    if mounted == thread {
        out.text(words);
        trace(out, inspector, carrier, thread);
    } else {
        virtual_thread(out, "\n   Carrying virtual thread #");
        trace(out, inspector, carrier, thread);
        virtual_thread(out, "   Mounted virtual thread #");
        trace(out, inspector, carrier, mounted);
    }
    out.text("\n");
}

#[inline(never)]
pub(super) fn name(out: &mut Output, inspector: &Inspector, carrier: &Carrier) {
    out.byte(b'"');
    out.string(inspector.object(carrier.threads()[0], Field::Name));
    out.byte(b'"');
}

#[inline(never)]
fn trace(out: &mut Output, inspector: &Inspector, carrier: &Carrier, thread: Option<Object>) {
    if carrier.is_running() {
        return out.text("\t(it does not stop)\n");
    }
    let mut awaited = inspector.awaited(thread);
    let rest = inspector.frames(carrier, thread, &mut |source, monitors| {
        frame(out, inspector, source);
        if let Some((object, wait)) = awaited.take() {
            let label = match wait {
                Wait::Lock => "\t- waiting to lock <&> (a ",
                Wait::Notification => "\t- waiting on <&> (a ",
                Wait::Park => "\t- parking to wait for  <&> (a ",
            };
            lock(out, label, object);
        }
        monitors.for_each(|monitor| lock(out, LOCKED, monitor));
    });
    rest.for_each(|monitor| lock(out, LOCKED, monitor));
}

const LOCKED: &str = "\t- locked <&> (a ";

#[inline(never)]
pub(super) fn frame(out: &mut Output, inspector: &Inspector, frame: SourceFrame) {
    let class = frame.class();
    out.texts(&["\tat ", class.name(), ".", frame.method_name(), "("]);
    // SAFETY: the field holds the address of an image object.
    let mirror = unsafe { Object::nullable(class.hub().mirror.0.into()) };
    let module = inspector.object(inspector.object(mirror, Field::Module), Field::ModuleName);
    if module.is_some() {
        out.string(module);
        out.byte(b'/');
    }
    let line = frame.line();
    out.text(if line == -2 { "Native Method" } else { class.source_file().unwrap_or("Unknown Source") });
    out.format(if line > 0 { ":#)\n" } else { ")\n" }, &[line as u64]);
}

#[inline(never)]
fn lock(out: &mut Output, template: &str, object: Object) {
    out.format(template, &[object.address()]);
    out.text(object.class().name());
    if object.class().name() == "java.lang.Class" {
        out.text(" for ");
        // SAFETY: every `Class` object has its hub's address there.
        out.text(unsafe { Class::at(*object.pointer(image::field_offset(KnownField::ClassHub))) }.name());
    }
    out.text(")\n");
}

/// In UTC, since libc's conversions take a lock.
fn date_and_time(seconds: u64) -> [u64; 6] {
    let (mut year, mut month, mut day) = (1970_u64, 1, seconds / 86_400);
    loop {
        let is_leap = year.is_multiple_of(if year.is_multiple_of(100) { 400 } else { 4 });
        let length = if month == 2 { 28 + u64::from(is_leap) } else { 30 + (month + month / 8) % 2 };
        if day < length {
            return [year, month, day + 1, seconds / 3600 % 24, seconds / 60 % 60, seconds % 60];
        }
        (year, month, day) = (year + month / 12, month % 12 + 1, day - length);
    }
}

#[cfg(test)]
mod tests {
    proptest::proptest! {
        #[test]
        fn dates_are_those_of_libc(seconds in 0..1_i64 << 33) {
            // SAFETY: zero is valid for the record, and both pointers are.
            let it = unsafe { let mut it = std::mem::zeroed(); libc::gmtime_r(&seconds, &mut it); it };
            let expected = [it.tm_year + 1900, it.tm_mon + 1, it.tm_mday, it.tm_hour, it.tm_min, it.tm_sec];
            assert_eq!(super::date_and_time(seconds as u64), expected.map(|part| part as u64));
        }
    }
}
