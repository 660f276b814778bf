//! What a debugger needs to know about a method's code. Asking for it never changes the code.

use crate::template::Site;
use abi::memory::ImageAddress;
use cranelift_entity::{PrimaryMap, SecondaryMap, entity_impl};
use ir::{Block, Constant};
use model::MethodId;
use smallvec::SmallVec;
use std::ops::Range;

/// Cranelift's source locations from here on are the numbers of [`Point`]s. Those below are the numbers of safepoints.
pub(crate) const FIRST_POINT: u32 = 1 << 30;
/// The source location of the instructions that give up the frame and return.
pub(crate) const EPILOGUE_LOCATION: u32 = u32::MAX - 2;
/// Cranelift's location for what it has made up itself.
pub(crate) const NO_LOCATION: u32 = u32::MAX;

#[derive(Debug, Default)]
pub struct SourceMap {
    /// Callers come before the places that were inlined into them.
    pub places: PrimaryMap<PlaceId, Place>,
    /// Each lasts until the next one's offset. The first is at zero.
    pub spans: Vec<(u32, Point)>,
    /// A method has at most one.
    pub epilogue: Option<Range<u32>>,
}

impl SourceMap {
    /// Counts the code from `start` on, which is a thunk or a routine without a frame, as part of a call of it.
    pub(crate) fn append(&mut self, start: usize, call: u32) {
        let (_, point) = &self.spans[self.spans.partition_point(|&(offset, _)| offset <= call) - 1];
        self.spans.push((start as u32, Point { statement: None, ..point.clone() }));
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct PlaceId(u32);
entity_impl!(PlaceId, "place");

/// A bytecode, in the compiled method or in one that was inlined.
#[derive(Clone, Debug)]
pub struct Place {
    pub method: MethodId,
    pub bci: u16,
    /// Zero if unknown.
    pub line: u16,
    pub caller: Option<PlaceId>,
    /// By the JVM's slot. Only unoptimized code has any.
    pub locals: Box<[Option<Location>]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Location {
    /// This many words below the frame pointer.
    Slot(u32),
    /// The value's bits, which for a reference are an address.
    Constant(u64),
}

impl Location {
    /// As [`Location::Constant`] holds them.
    pub fn bits_of(
        constant: Constant,
        address: impl FnOnce(Constant) -> Option<ImageAddress>,
    ) -> Option<u64> {
        Some(match constant {
            Constant::Int(value) => (value as u32).into(),
            Constant::Long(value) => value as u64,
            Constant::Float(bits) => bits.into(),
            Constant::Double(bits) => bits,
            Constant::Null => 0,
            object => address(object)?.0.into(),
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Point {
    pub place: PlaceId,
    pub statement: Option<Statement>,
    /// During a call: the compiled method's arguments that are in its frame, by their indices.
    pub arguments: SmallVec<[(u8, Location); 1]>,
}

/// An instruction that stands for an [`ir::Op::Statement`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Statement {
    /// The code can get here without passing another of the same line, as in each copy of a `finally` block.
    Opening,
    Later,
}

/// What lowering has noted. Its slots are still numbered as those of roots are.
#[derive(Default)]
pub(crate) struct Points {
    pub places: PrimaryMap<PlaceId, Place>,
    /// The first is the method's entry.
    pub points: Vec<Point>,
    /// Each with the block of its handler, if it has one.
    pub of_safepoints: Vec<(usize, Option<Block>)>,
    pub of_handlers: SecondaryMap<Block, usize>,
}

impl Points {
    /// `locations` has the offsets at which Cranelift's source location changes. `size` is without any thunks.
    pub fn resolve(
        self,
        mut locations: Vec<(u32, u32)>,
        sites: &[Site],
        first_slot: u16,
        size: u32,
    ) -> SourceMap {
        let Points { mut places, mut points, of_safepoints, of_handlers } = self;
        // Cranelift gives no location to the moves with which a landing starts.
        let landing = |site: &Site| {
            let (offset, block) = (site.handler?.offset, of_safepoints[site.safepoint as usize].1?);
            (location_at(&locations, offset) == NO_LOCATION)
                .then(|| (offset, FIRST_POINT + of_handlers[block] as u32))
        };
        locations.extend(Vec::from_iter(sites.iter().filter_map(landing)));
        locations.sort_by_key(|&(offset, _)| offset);
        let arguments = points.iter_mut().flat_map(|point| &mut point.arguments).map(|(_, it)| it);
        for location in places.values_mut().flat_map(|place| &mut place.locals).flatten().chain(arguments) {
            if let Location::Slot(slot) = location {
                *slot = u32::from(first_slot) - *slot;
            }
        }
        let entry = &places[points[0].place];
        let own = places.values().filter(|place| place.method == entry.method && place.caller.is_none());
        let last = Place { line: own.map(|place| place.line).max().unwrap_or(0), ..entry.clone() };
        let leaving = Point { place: places.push(last), ..points[0].clone() };

        let mut map = SourceMap { places, spans: vec![(0, points[0].clone())], epilogue: None };
        let ends = locations.iter().skip(1).map(|&(offset, _)| offset).chain([size]);
        for (&(offset, location), end) in locations.iter().zip(ends) {
            let point = match location {
                EPILOGUE_LOCATION => {
                    map.epilogue = Some(offset..end);
                    Some(&leaving)
                }
                FIRST_POINT.. => points.get((location - FIRST_POINT) as usize),
                safepoint => Some(&points[of_safepoints[safepoint as usize].0]),
            };
            if let Some(point) = point.filter(|&point| map.spans.last().is_none_or(|last| last.1 != *point)) {
                map.spans.pop_if(|last| last.0 == offset);
                map.spans.push((offset, point.clone()));
            }
        }
        map
    }
}

/// Notes that the code in `range`, which follows all that is in `locations`, has this source location.
pub(crate) fn append(locations: &mut Vec<(u32, u32)>, range: Range<u32>, location: u32) {
    locations.pop_if(|last| last.0 == range.start);
    if locations.last().is_none_or(|last| last.1 != location) {
        locations.push((range.start, location));
    }
    if location != NO_LOCATION {
        locations.push((range.end, NO_LOCATION));
    }
}

/// The source location of the code at this offset.
pub(crate) fn location_at(locations: &[(u32, u32)], offset: u32) -> u32 {
    locations[..locations.partition_point(|it| it.0 <= offset)].last().map_or(NO_LOCATION, |it| it.1)
}
