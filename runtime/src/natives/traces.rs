//! Stack traces. Java holds one as an `int[]`: first of return offsets, then, once it is read, of positions.

use super::hubs::{mirror, mirrored};
use crate::api::{Array, Handle, KnownClass, Mutator, Result, Text, natives};
use crate::stack::{self, Frozen, SourceFrame};
use crate::threads::StoppedWorld;
use abi::code_map::PositionIndex;
use abi::memory::CodeOffset;

type Ints = Handle<Array<i32>>;

fn frame(position: i32) -> SourceFrame {
    SourceFrame::at(PositionIndex(position as u32)).expect("a position that `resolve` returned")
}

/// Whether a frame belongs to a reflective call, which is transparent to caller-sensitive methods.
fn is_reflection(frame: &SourceFrame) -> bool {
    let class = frame.class().name();
    (class == "java.lang.reflect.Method" && frame.method_name() == "invoke")
        || (class.starts_with("jdk.internal.reflect.") && class.contains("Accessor"))
}

/// Traces show such a frame, but a handle's caller is whoever invokes it.
fn is_handle_call(frame: &SourceFrame) -> bool {
    frame.method_name() == "invokeWithArguments" && frame.class().name().starts_with("java.lang.invoke.")
}

natives!(
    mod jkiln_vm_Traces {
        fn capture(m: &mut Mutator, limit: i32) -> Result<Ints> {
            let offsets = stack::capture(m.carrier.thread_frames(), limit as usize);
            m.new_array_of(KnownClass::IntArray, &offsets)
        }

        fn captureOther(m: &mut Mutator, thread: Handle, limit: i32) -> Result<Option<Ints>> {
            let world = StoppedWorld::new(m.carrier);
            let frames = world.carriers().find_map(|carrier| carrier.frames_of(m.object(thread)));
            let offsets = frames.map(|frames| stack::capture(frames, limit as usize));
            drop(world);
            offsets.map(|offsets| m.new_array_of(KnownClass::IntArray, &offsets)).transpose()
        }

        fn captureFrozen(m: &mut Mutator, frames: Handle, limit: i32) -> Result<Ints> {
            // SAFETY: the Java support passes the frames of a continuation that it keeps from running.
            let frames = unsafe { Frozen::of(m.object(frames)) }.map(Frozen::frames);
            m.new_array_of(KnownClass::IntArray, &stack::capture(frames.unwrap_or_default(), limit as usize))
        }

        fn resolve(m: &mut Mutator, trace: Ints, throwable: Option<Handle>, limit: i32) -> Result<Ints> {
            let throwable = throwable.and_then(|class| mirrored(m, class));
            let is_own = |frame: &SourceFrame, name: &str| {
                frame.method_name() == name
                    && throwable.is_some_and(|class| class.is_subtype_of(frame.class()))
            };
            let offsets = m.slice(trace).iter().map(|&offset| CodeOffset(offset as u32));
            let positions: Vec<i32> = stack::source_frames(offsets, &mut m.carrier.sites.borrow_mut())
                .skip_while(|frame| is_own(frame, "fillInStackTrace"))
                .skip_while(|frame| is_own(frame, "<init>"))
                .take(limit as usize)
                .map(|frame| frame.index.0 as i32)
                .collect();
            m.new_array_of(KnownClass::IntArray, &positions)
        }

        fn nullMessage(m: &mut Mutator, trace: Ints) -> Result<Option<Handle<Text>>> {
            let offsets = m.slice(trace).iter().map(|&offset| CodeOffset(offset as u32));
            let message = stack::null_message(offsets, &mut m.carrier.sites.borrow_mut());
            message.map(|message| m.new_string(&message)).transpose()
        }

        fn declaringClass(m: &mut Mutator, position: i32) -> Option<Handle> {
            mirror(m, frame(position).class())
        }

        fn methodName(m: &mut Mutator, position: i32) -> Result<Handle<Text>> {
            m.new_string(frame(position).method_name())
        }

        fn fileName(m: &mut Mutator, position: i32) -> Result<Option<Handle<Text>>> {
            frame(position).class().source_file().map(|name| m.new_string(name)).transpose()
        }

        fn line(position: i32) -> i32 {
            frame(position).line()
        }

        fn isReflection(position: i32) -> bool {
            is_reflection(&frame(position))
        }
    }

    mod jkiln_vm_WalkedFrame {
        fn descriptor(m: &mut Mutator, position: i32) -> Result<Handle<Text>> {
            m.new_string(frame(position).name_and_descriptor().1)
        }

        fn bytecodeIndex(position: i32) -> i32 {
            frame(position).position.bytecode_index.map_or(-1, i32::from)
        }
    }

    mod jdk_internal_reflect_Reflection {
        fn getCallerClass(m: &mut Mutator) -> Option<Handle> {
            let offsets = m.carrier.thread_frames().flat_map(|frame| frame.positions());
            let caller = stack::source_frames(offsets, &mut m.carrier.sites.borrow_mut())
                .skip_while(|frame| frame.method_name() == "getCallerClass")
                .skip(1)
                .find(|frame| !is_reflection(frame) && !is_handle_call(frame))?;
            mirror(m, caller.class())
        }
    }
);
