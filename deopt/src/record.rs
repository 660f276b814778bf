//! The abandoned frames on the heap, where the collector needs no help to keep them up to date.
//!
//! All frames share one `Object[]` and one `long[]`, which is the first element of the other. A frame starts at the
//! same index in both, with a [`Header`]. Each of its values follows in the array that suits its type.

use ir::{
    Access, Builder, Edge, Entry, Exit, Graph, Node, Op, Order, Place, Stamp, Transfer, Type, UnaryOp, Value,
};
use model::{Classes, Kind, MethodId};

/// Where the `long[]` is in the `Object[]`.
pub const WORDS: usize = 0;
/// Where the outermost frame starts.
pub const FIRST_FRAME: usize = 1;
pub const HEADER_SIZE: usize = 3;

/// The words that start a frame.
#[derive(Clone, Copy)]
pub enum Header {
    /// The number of its method's target, or that of an [`Outcome`].
    Target,
    Entry,
    /// Where the frame that it is calling starts.
    Callee,
}

/// Stands for a callee that has already ended. Its only value is the result, if there is one, or the exception.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Returned = -2,
    Threw = -1,
}

impl Outcome {
    /// What marks a frame state as this outcome's. No method has that many entries.
    pub fn entry(self) -> Entry {
        Entry::from_u32((self as i32 - 1) as u32)
    }

    pub fn of(entry: Entry) -> Option<Outcome> {
        [Outcome::Returned, Outcome::Threw].into_iter().find(|outcome| outcome.entry() == entry)
    }
}

/// The methods whose graphs this module writes. Each is static, and takes the `Object[]` and a frame's index.
pub struct Declarations<'a> {
    pub classes: &'a dyn Classes,
    /// Gives the method that resumes a frame of any method with this type of result.
    pub resumer: &'a (dyn Fn(Option<Type>) -> MethodId + Sync),
}

impl Declarations<'_> {
    /// Makes a [`target`](crate::target) take its values from a record.
    pub fn lower(&self, graph: Graph) -> Graph {
        let mut builder =
            Builder { classes: self.classes, graph, block: Graph::ENTRY, state: None, handler: None };
        let parameters = [Type::Ref, Type::I32].map(|ty| builder.add_param(Graph::ENTRY, ty));
        let mut frame = None;
        for block in builder.graph.reverse_postorder() {
            builder.block = block;
            let body = std::mem::take(&mut builder.graph.blocks[block].body);
            let frame = *frame.get_or_insert_with(|| Frame::open(&mut builder, parameters));
            for value in body {
                if let Op::Transfer(transfer) = builder.graph.nodes[value].op {
                    let Node { ty, stamp, state, .. } = builder.graph.nodes[value];
                    self.read(&mut builder, frame, transfer, ty);
                    // The last of the new nodes takes the old one's place.
                    let last = builder.graph.blocks[block].body.pop().expect("a node was added");
                    builder.graph.nodes[value] =
                        Node { ty, stamp, state, ..builder.graph.nodes[last].clone() };
                }
                builder.graph.blocks[block].body.push(value);
            }
        }
        builder.graph
    }

    fn read(&self, builder: &mut Builder, frame: Frame, transfer: Transfer, ty: Option<Type>) -> Value {
        match (transfer, ty) {
            (Transfer::WhichEntry, _) => frame.header(builder, Header::Entry),
            (Transfer::Restore { index, .. }, Some(ty)) => frame.value(builder, index.into(), ty),
            (Transfer::Resume(_), _) => {
                let callee = frame.header(builder, Header::Callee);
                builder.call((self.resumer)(ty), &[frame.references, callee])
            }
            _ => unreachable!("a target has no such {transfer:?}"),
        }
    }

    /// The graph of a resumer, given the numbers and methods of the targets with its result. It has no frame.
    pub fn resumer(&self, result: Option<Type>, targets: &[(i32, MethodId)]) -> Graph {
        let mut builder = Builder::new(self.classes, (self.resumer)(result));
        let parameters = builder.parameters();
        let frame = Frame::open(&mut builder, [parameters[0], parameters[1]]);
        let value = frame.header(&mut builder, Header::Target);
        let outcomes = [Outcome::Returned as i32, Outcome::Threw as i32];
        let keys: Box<[i32]> = outcomes.into_iter().chain(targets.iter().map(|target| target.0)).collect();
        let blocks: Vec<_> = (0..=keys.len()).map(|_| builder.new_block()).collect();
        builder.exit(Exit::Switch {
            value,
            keys,
            edges: blocks.iter().map(|&it| Edge::new(it, &[])).collect(),
        });

        builder.block = blocks[0];
        let returned = result.map(|ty| frame.value(&mut builder, 0, ty));
        builder.exit(Exit::Return(returned));
        builder.block = blocks[1];
        let exception = frame.value(&mut builder, 0, Type::Ref);
        builder.exit(Exit::Throw(exception));
        for (&(_, target), &block) in targets.iter().zip(&blocks[outcomes.len()..]) {
            builder.block = block;
            let value = builder.call(target, &parameters);
            builder.exit(Exit::Return(result.map(|_| value)));
        }
        builder.graph
    }
}

#[derive(Clone, Copy)]
struct Frame {
    references: Value,
    words: Value,
    start: Value,
}

impl Frame {
    fn open(builder: &mut Builder, [references, start]: [Value; 2]) -> Frame {
        let index = builder.constant(WORDS as i32);
        let words = load(builder, references, Kind::Reference, index);
        builder.graph.nodes[words].stamp = Stamp { non_null: true, ..builder.declared("[J") };
        Frame { references, words, start }
    }

    fn index(self, builder: &mut Builder, offset: usize) -> Value {
        let offset = builder.constant(offset as i32);
        builder.binary(ir::BinaryOp::Add, self.start, offset)
    }

    fn header(self, builder: &mut Builder, header: Header) -> Value {
        let index = self.index(builder, header as usize);
        let word = load(builder, self.words, Kind::Long, index);
        builder.convert(word, Kind::Int)
    }

    fn value(self, builder: &mut Builder, index: usize, ty: Type) -> Value {
        let index = self.index(builder, HEADER_SIZE + index);
        if ty == Type::Ref {
            return load(builder, self.references, Kind::Reference, index);
        }
        let mut value = load(builder, self.words, Kind::Long, index);
        if matches!(ty, Type::I32 | Type::F32) {
            value = builder.convert(value, Kind::Int);
        }
        if matches!(ty, Type::F32 | Type::F64) {
            value = builder.push(Op::Unary(UnaryOp::Reinterpret), &[value]);
        }
        value
    }
}

fn load(builder: &mut Builder, array: Value, kind: Kind, index: Value) -> Value {
    builder.push(Op::Memory(Place::Element(kind), Access::Load(Order::Plain)), &[array, index])
}
