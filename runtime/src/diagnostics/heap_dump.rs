//! Heap dumps in the HPROF format. An object's id is its address, and a name's id is the address of its text.

use super::Output;
use super::fields::{element, load};
use crate::api::errno;
use crate::heap::{Heap, Objects};
use crate::image::Class;
use crate::object::Object;
use crate::stack::{self, SourceFrame};
use crate::threads::{Carrier, StoppedWorld};
use abi::Kind;
use abi::fields::{Field, Place};
use abi::hub::Shape;
use abi::memory::IMAGE_BASE;

const ID: u32 = 8;
/// A segment's length must fit 32 bits, even with the longest array that is written.
const SEGMENT_SIZE: u64 = 1 << 30;
const LONGEST_ARRAY_BYTES: u32 = 3 << 30;
const MOST_FRAMES: u64 = 1024;
/// The serial number of the empty trace, which stands for where objects were allocated.
const NO_TRACE: u64 = 1;
const NO_FRAME: u64 = u32::MAX as u64;

// The tags of records.
const TEXT: u64 = 0x01;
const LOAD_CLASS: u64 = 0x02;
const FRAME: u64 = 0x04;
const TRACE: u64 = 0x05;
const SEGMENT: u64 = 0x1c;
const END: u64 = 0x2c;
// The tags within a segment.
const ROOT: u64 = 0xff;
const ROOT_IN_FRAME: u64 = 0x03;
const ROOT_CLASS: u64 = 0x05;
const ROOT_THREAD: u64 = 0x08;
const CLASS: u64 = 0x20;
const INSTANCE: u64 = 0x21;
const OBJECT_ARRAY: u64 = 0x22;
const PRIMITIVE_ARRAY: u64 = 0x23;

/// Writes all live objects to a new file. Returns its size, or else the error's number. This is a safepoint.
pub fn dump_heap(heap: &mut Heap, carrier: &Carrier, path: &std::ffi::CStr) -> Result<u64, i32> {
    // The heap may hold secrets, and an earlier dump is not to be lost.
    let flags = libc::O_WRONLY | libc::O_CREAT | libc::O_EXCL | libc::O_CLOEXEC;
    // SAFETY: the text is terminated.
    let file = unsafe { libc::open(path.as_ptr(), flags, 0o600) };
    if file < 0 {
        return Err(errno());
    }
    let mut buffer = [0; 16 << 10];
    let object_class = Class::find("java.lang.Object");
    let mut dump = Dump { out: Output::new(file, &mut buffer), file, segment: 0, frames: 0, object_class };
    heap.inspect(carrier, &mut |world, objects| dump.write(world, objects));
    dump.out.flush();
    // SAFETY: the descriptor is this function's own, and the buffer is empty.
    unsafe { libc::close(file) };
    if dump.out.errno == 0 { Ok(dump.out.position()) } else { Err(dump.out.errno) }
}

struct Dump<'b> {
    out: Output<'b>,
    file: i32,
    /// Where the open segment's contents start.
    segment: u64,
    /// How many frames have been written, each of which has its number as its id.
    frames: u64,
    object_class: Option<Class>,
}

impl Dump<'_> {
    fn write(&mut self, world: &StoppedWorld, objects: &mut Objects) {
        self.out.text("JAVA PROFILE 1.0.2\0");
        // SAFETY: it accepts null.
        self.put("48", &[ID.into(), unsafe { libc::time(std::ptr::null_mut()) } as u64 * 1000]);
        self.record(TRACE, "444", &[NO_TRACE, 0, 0], 0);
        let classes = || Class::all().iter().copied().filter(|&class| id(Some(class)) != 0);
        for class in classes() {
            let name = self.text(class.name().as_bytes(), b'/');
            self.record(LOAD_CLASS, "4848", &[class.address().into(), id(Some(class)), NO_TRACE, name], 0);
            class.fields().for_each(|field| _ = self.text(field.name, b'.'));
        }
        // A thread and its trace have the same serial number.
        let threads = |visit: &mut dyn FnMut(u64, &Carrier, Object)| {
            for (number, carrier) in (1..).zip(world.carriers()) {
                let [platform, current] = carrier.threads();
                for (serial, thread) in
                    (2 * number..).zip([platform, current.filter(|_| current != platform)])
                {
                    thread.into_iter().for_each(|thread| visit(serial, carrier, thread));
                }
            }
        };
        threads(&mut |serial, carrier, thread| self.trace(serial, carrier, thread));

        self.open_segment();
        threads(&mut |serial, carrier, thread| {
            self.put("1844", &[ROOT_THREAD, thread.address(), serial, serial]);
            if carrier.threads()[1] == Some(thread) {
                for root in world.roots_of(carrier) {
                    self.put("1844", &[ROOT_IN_FRAME, root.get().address(), serial, NO_FRAME]);
                }
            }
        });
        classes().for_each(|class| self.class(class));
        let image_end = IMAGE_BASE + u64::from(crate::image::header().size);
        for object in objects {
            if self.out.position() - self.segment > SEGMENT_SIZE {
                self.close_segment();
                self.open_segment();
            }
            // What the builder made is never collected, and code refers to it directly.
            if object.address() < image_end {
                self.put("18", &[ROOT, object.address()]);
            }
            self.object(object);
        }
        self.close_segment();
        self.record(END, "", &[], 0);
    }

    /// Each digit of `sizes` is that of one value, in bytes.
    #[inline(never)]
    fn put(&mut self, sizes: &str, values: &[u64]) {
        sizes.bytes().zip(values).for_each(|(size, &value)| self.out.binary(value, (size - b'0').into()));
    }

    /// The caller goes on to write `more` bytes.
    #[inline(never)]
    fn record(&mut self, tag: u64, sizes: &str, values: &[u64], more: u64) {
        let length = sizes.bytes().fold(more, |sum, size| sum + u64::from(size - b'0'));
        self.put("144", &[tag, 0, length]);
        self.put(sizes, values);
    }

    /// Returns its id.
    #[inline(never)]
    fn text(&mut self, text: &[u8], for_dots: u8) -> u64 {
        self.record(TEXT, "8", &[text.as_ptr() as u64], text.len() as u64);
        text.iter().for_each(|&byte| self.out.byte(if byte == b'.' { for_dots } else { byte }));
        text.as_ptr() as u64
    }

    fn trace(&mut self, serial: u64, carrier: &Carrier, thread: Object) {
        let first = self.frames;
        if let Some(mut frames) = carrier.frames_of(thread) {
            stack::visit_source_frames(&mut frames, &mut |frame| {
                if self.frames - first < MOST_FRAMES {
                    self.frame(frame);
                }
            });
        }
        let count = self.frames - first;
        self.record(TRACE, "444", &[serial, serial, count], count * u64::from(ID));
        (first..self.frames).for_each(|frame| self.out.binary(frame + 1, ID));
    }

    fn frame(&mut self, frame: SourceFrame) {
        // Readers want a descriptor, which the executable may not have.
        let texts = [frame.method_name(), "()V", frame.class().source_file().unwrap_or("Unknown Source")];
        let [name, descriptor, file] = texts.map(|text| self.text(text.as_bytes(), b'.'));
        let line = if frame.line() == -2 { -3 } else { frame.line() } as u64;
        self.frames += 1;
        self.record(
            FRAME,
            "888844",
            &[self.frames, name, descriptor, file, frame.class().address().into(), line],
            0,
        );
    }

    fn open_segment(&mut self) {
        self.record(SEGMENT, "", &[], 0);
        self.segment = self.out.position();
    }

    #[inline(never)]
    fn close_segment(&mut self) {
        self.out.flush();
        let length = ((self.out.position() - self.segment) as u32).to_be_bytes();
        // SAFETY: the length is the array's.
        let written = unsafe { libc::pwrite(self.file, length.as_ptr().cast(), 4, self.segment as i64 - 4) };
        if written < 0 && self.out.errno == 0 {
            self.out.errno = errno();
        }
    }

    fn class(&mut self, class: Class) {
        let superclass = class.superclass().or(self.object_class.filter(|&object| object != class));
        let header = [ROOT_CLASS, id(Some(class)), CLASS, id(Some(class)), NO_TRACE, id(superclass)];
        self.put("181848", &header);
        // No loader, signers, domain or reserved ids; then the size of an instance, and an empty constant pool.
        self.put("88888", &[0; 5]);
        self.put("42", &[instance_size(class), 0]);
        for of_instance in [false, true] {
            let fields =
                class.fields().filter(|field| matches!(field.place, Place::Instance(_)) == of_instance);
            self.out.binary(fields.clone().count() as u64, 2);
            for Field { name, kind, place } in fields {
                self.put("81", &[name.as_ptr() as u64, type_of(kind)]);
                match place {
                    Place::Static(at) => {
                        // SAFETY: the field's value is there.
                        self.out.binary(unsafe { load(at.0.into(), kind) }, size_of_value(kind));
                    }
                    Place::Constant(object) => self.out.binary(object.0.into(), ID),
                    Place::Instance(_) => {}
                }
            }
        }
    }

    fn object(&mut self, object: Object) {
        let (class, address) = (object.class(), object.address());
        if class.hub().shape != Shape::Array {
            self.put("18484", &[INSTANCE, address, NO_TRACE, id(Some(class)), instance_size(class)]);
            return instance_fields(class, &mut |offset, kind| {
                // SAFETY: the object has the field.
                self.out.binary(unsafe { load(address + u64::from(offset), kind) }, size_of_value(kind));
            });
        }
        let (kind, size) = (class.hub().element, size_of_value(class.hub().element));
        // SAFETY: it is an array.
        let length = unsafe { object.length() }.min(LONGEST_ARRAY_BYTES >> size.trailing_zeros());
        let (sizes, tag, of) = match kind {
            Kind::Reference => ("18448", OBJECT_ARRAY, id(Some(class))),
            _ => ("18441", PRIMITIVE_ARRAY, type_of(kind)),
        };
        self.put(sizes, &[tag, address, NO_TRACE, length.into(), of]);
        (0..length).for_each(|index| self.out.binary(element(object, index), size));
    }
}

/// The address of its `Class` object.
fn id(class: Option<Class>) -> u64 {
    class.map_or(0, |class| class.hub().mirror.0.into())
}

/// In the format's order: a class's own, and then its superclass's.
#[inline(never)]
fn instance_fields(class: Class, visit: &mut dyn FnMut(u32, Kind)) {
    for class in std::iter::successors(Some(class), |class| class.superclass()) {
        for field in class.fields() {
            if let Place::Instance(offset) = field.place {
                visit(offset, field.kind);
            }
        }
    }
}

fn instance_size(class: Class) -> u64 {
    let mut size = 0;
    instance_fields(class, &mut |_, kind| size += u64::from(size_of_value(kind)));
    size
}

fn size_of_value(kind: Kind) -> u32 {
    if kind == Kind::Reference { ID } else { kind.size() }
}

fn type_of(kind: Kind) -> u64 {
    match kind {
        Kind::Reference => 2,
        Kind::Boolean => 4,
        Kind::Char => 5,
        Kind::Float => 6,
        Kind::Double => 7,
        Kind::Byte => 8,
        Kind::Short => 9,
        Kind::Int => 10,
        Kind::Long => 11,
    }
}
