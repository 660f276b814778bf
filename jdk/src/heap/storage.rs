//! Stores data that the executable only reads in as little room as it can: equal arrays once, and bytes deflated.

use super::Evaluator;
use super::mirrors::class_array;
use flate2::{Compress, Compression, FlushCompress, Status};
use ir::Constant;
use model::{ClassId, ObjectId};
use rustc_hash::FxHashMap;
use snapshot::Outcome;
use std::ops::Range;

const DEFLATED: &str = "jkiln/data/Deflated";

/// Less gains too little. More would take too much of a small Java heap, where `java` would stream it.
const DEFLATED_LENGTHS: Range<usize> = 200..4 << 20;
/// Until there is this much, the code that inflates would cost more than it saves.
const LEAST_TOTAL: usize = 128 << 10;
/// Higher levels take twice the time for a few percent.
const LEVEL: u32 = 4;

#[derive(Default)]
pub(super) struct Storage {
    class_lists: FxHashMap<Vec<ClassId>, Constant>,
    short: FxHashMap<Vec<u8>, ObjectId>,
    total: usize,
    compressor: Option<Compress>,
}

pub(super) struct Stored {
    /// What `Deflated.expand` takes.
    pub object: Constant,
    /// Holds the bytes, deflated or not.
    pub array: ObjectId,
}

impl Storage {
    /// `None` unless that saves a fifth.
    fn deflate(&mut self, bytes: &[u8]) -> Option<Vec<u8>> {
        self.total += Some(bytes.len()).filter(|length| DEFLATED_LENGTHS.contains(length))?;
        if self.total < LEAST_TOTAL {
            return None;
        }
        let compressor = self.compressor.get_or_insert_with(|| Compress::new(Compression::new(LEVEL), false));
        compressor.reset();
        let mut deflated = vec![0; bytes.len() / 5 * 4];
        let status = compressor.compress(bytes, &mut deflated, FlushCompress::Finish).ok()?;
        deflated.truncate(compressor.total_out() as usize);
        (status == Status::StreamEnd).then_some(deflated)
    }
}

/// For code that hands out only copies of the array.
pub(super) fn classes(evaluator: &mut Evaluator, classes: &[ClassId]) -> Outcome<Constant> {
    let known = evaluator.machine.knowledge().storage.class_lists.get(classes).copied();
    let array = known.map_or_else(|| class_array(evaluator, classes), Ok)?;
    if known.is_none() {
        evaluator.machine.knowledge().storage.class_lists.insert(classes.into(), array);
    }
    Ok(array)
}

pub(super) fn bytes(evaluator: &mut Evaluator, bytes: &[u8]) -> Outcome<Stored> {
    let world = evaluator.machine;
    let deflated = world.knowledge().storage.deflate(bytes);
    let Some(deflated) = deflated else {
        let mut new = || evaluator.heap.new_bytes(bytes);
        let array = match bytes.len() < DEFLATED_LENGTHS.start {
            true => *world.knowledge().storage.short.entry(bytes.into()).or_insert_with(new),
            false => new(),
        };
        return Ok(Stored { object: Constant::Object(array), array });
    };
    evaluator.initialize(world.class(DEFLATED))?;
    let (object, array) =
        (evaluator.new_instance(world.class(DEFLATED))?, evaluator.heap.new_bytes(&deflated));
    evaluator.set(object, world.field(DEFLATED, "compressed"), Constant::Object(array))?;
    evaluator.set(object, world.field(DEFLATED, "length"), Constant::Int(bytes.len() as i32))?;
    Ok(Stored { object, array })
}
