//! Gives Cranelift's instructions source locations, if a [`SourceMap`](crate::SourceMap) is wanted.

use super::Lowering;
use crate::bits::Bits;
use crate::source_map::{EPILOGUE_LOCATION, FIRST_POINT, Place, PlaceId, Point, Points, Statement};
use cranelift_codegen::ir::SourceLoc;
use cranelift_entity::{SecondaryMap, packed_option::PackedOption};
use ir::{Block, Dominators, Edge, FrameState, Op, State};
use model::{Hints, MethodId};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

#[derive(Default)]
pub(super) struct Recorder {
    pub out: Points,
    places: SecondaryMap<State, PackedOption<PlaceId>>,
    /// The point of the instructions that are being written. One without a state of its own shares the last one.
    current: usize,
    on_exit: SecondaryMap<Block, usize>,
    /// The blocks where each line of each inlined call has been opened.
    openings: FxHashMap<(MethodId, u16, Option<PlaceId>), SmallVec<[Block; 2]>>,
    dominators: Option<Dominators>,
}

impl Recorder {
    fn add(&mut self, point: Point) -> usize {
        self.out.points.push(point);
        self.out.points.len() - 1
    }

    fn current(&self) -> Point {
        self.out.points[self.current].clone()
    }
}

fn location(point: usize) -> SourceLoc {
    SourceLoc::new(FIRST_POINT + point as u32)
}

impl Lowering<'_> {
    /// The method's entry counts as part of its first line.
    pub(super) fn start_points(&mut self) {
        let (graph, mut recorder) = (self.graph, Recorder::default());
        let nodes = self.flow.order.iter().flat_map(|&block| &graph.blocks[block].body);
        let outermost =
            |&value| std::iter::successors(graph.nodes[value].state, |&it| graph.states[it].caller).last();
        let first =
            nodes.filter_map(outermost).map(|it| &graph.states[it]).find(|it| it.method == graph.method);
        let line = first.map_or(0, |state| state.line);
        let entry = Place { method: graph.method, bci: 0, line, caller: None, locals: Box::default() };
        let place = recorder.out.places.push(entry);
        recorder.add(Point { place, statement: None, arguments: SmallVec::new() });
        self.recorder = Some(recorder);
        // Cranelift stores locations relative to this one, which is no part of a template's key.
        self.builder.func.params.ensure_base_srcloc(location(0));
    }

    /// A block goes on with what its only predecessor was doing. Any other starts where its first state is.
    pub(super) fn locate_block(&mut self, block: Block) {
        let Some(recorder) = &mut self.recorder else { return };
        let predecessors = &self.flow.predecessors[block];
        recorder.current = predecessors.last().map_or(0, |&from| recorder.on_exit[from]);
        self.restore_location();
        if self.flow.is_handler(block) {
            self.locate_handler(block);
        } else if predecessors.len() > 1 {
            let nodes = self.graph.blocks[block].body.iter().map(|&value| &self.graph.nodes[value]);
            self.locate_at(nodes.filter(|node| node.op != Op::Poll).find_map(|node| node.state));
        }
    }

    /// A debugger stops where an exception lands, which counts as the first handler's line. Its locals are not there yet.
    fn locate_handler(&mut self, block: Block) {
        const SEARCHED_BLOCKS: usize = 4;
        let graph = self.graph;
        let path =
            std::iter::successors(Some(block), |&it| Some(graph.blocks[it].exit.edges().first()?.target));
        let mut nodes = path.take(SEARCHED_BLOCKS).flat_map(|it| &graph.blocks[it].body);
        self.locate_at(nodes.find_map(|&value| graph.nodes[value].state));
        let Some(recorder) = &mut self.recorder else { return };
        let (point, places) = (recorder.current(), &mut recorder.out.places);
        let place = places.push(Place { locals: Box::default(), ..places[point.place] });
        recorder.current = recorder.add(Point { place, ..point });
        recorder.out.of_handlers[block] = recorder.current;
        self.restore_location();
    }

    pub(super) fn leave_block(&mut self, block: Block) {
        if let Some(recorder) = &mut self.recorder {
            recorder.on_exit[block] = recorder.current;
        }
    }

    pub(super) fn locate_at(&mut self, state: Option<State>) {
        let (Some(state), Some(mut recorder)) = (state, self.recorder.take_if(|_| state.is_some())) else {
            return;
        };
        let (frame, current) = (&self.graph.states[state], &recorder.out.places[recorder.current().place]);
        let caller = frame.caller.map(|caller| recorder.places[caller].expand());
        let is_same_line =
            (frame.method, frame.line, caller) == (current.method, current.line, current.caller.map(Some));
        if !is_same_line || frame.locals != 0 || recorder.current == 0 {
            let place = self.place(state, &mut recorder);
            recorder.current = recorder.add(Point { place, statement: None, arguments: SmallVec::new() });
        }
        self.recorder = Some(recorder);
        self.restore_location();
    }

    fn place(&self, state: State, recorder: &mut Recorder) -> PlaceId {
        if let Some(place) = recorder.places[state].expand() {
            return place;
        }
        let frame @ &FrameState { method, bci, line, caller, .. } = &self.graph.states[state];
        // A frameless method has no state to be the caller of what it has inlined.
        let entry = (method != self.graph.method).then(|| recorder.out.points[0].place);
        let caller = caller.map(|caller| self.place(caller, recorder)).or(entry);
        // As in stack traces, so that a step leads through a lambda's class in one go.
        if let Some(caller) =
            caller.filter(|_| self.layout.classes().method(method).hints.contains(Hints::HIDDEN))
        {
            return caller;
        }
        let locals = frame.locals().iter().map(|&value| self.location_of(value?)).collect();
        let place = recorder.out.places.push(Place { method, bci, line, caller, locals });
        recorder.places[state] = place.into();
        place
    }

    /// Ends an instruction that has a location of its own.
    pub(super) fn restore_location(&mut self) {
        self.builder.set_srcloc(self.recorder.as_ref().map(|it| location(it.current)).unwrap_or_default());
    }

    pub(super) fn start_statement(&mut self) {
        let (Some(recorder), block) = (&mut self.recorder, self.position.0) else { return };
        let point = recorder.current();
        let Place { method, line, caller, .. } = recorder.out.places[point.place];
        let dominators = recorder.dominators.get_or_insert_with(|| Dominators::new(self.graph));
        let openings = recorder.openings.entry((method, line, caller)).or_default();
        let is_opening = !openings.iter().any(|&earlier| dominators.dominates(earlier, block));
        openings.extend(is_opening.then_some(block));
        let statement = Some(if is_opening { Statement::Opening } else { Statement::Later });
        self.builder.set_srcloc(location(recorder.add(Point { statement, ..point })));
    }

    pub(super) fn start_epilogue(&mut self) {
        if self.recorder.is_some() {
            self.builder.set_srcloc(SourceLoc::new(EPILOGUE_LOCATION));
        }
    }

    /// Notes the next safepoint, at which these references are in their slots.
    pub(super) fn locate_safepoint(&mut self, live: &Bits, handler: Option<&Edge>) {
        let Some(point) = self.recorder.as_ref().map(Recorder::current) else { return };
        let parameters = (0..=u8::MAX).zip(self.graph.parameters());
        let held =
            parameters.filter(|(_, value)| self.roots.number(**value).is_some_and(|it| live.contains(it)));
        let arguments = held.filter_map(|(index, &value)| Some((index, self.location_of(value)?))).collect();
        if let Some(recorder) = &mut self.recorder {
            let point = recorder.add(Point { arguments, ..point });
            recorder.out.of_safepoints.push((point, handler.map(|edge| edge.target)));
        }
    }
}
