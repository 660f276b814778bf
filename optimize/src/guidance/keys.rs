//! Names the branches and calls of a method by what they do, and not by where they are. So a profile still fits when
//! lines move, and when other statements of the same method change.
//!
//! Released profiles hold these keys: the way that they are computed must stay.

use ir::{Block, Condition, Exit, Graph, Op, Place, Value};
use model::Classes;
use profile::Key;
use rustc_hash::FxHashMap;

/// How many operations deep a condition is described.
const DEPTH: usize = 3;

/// Of a compact graph.
pub(crate) struct Keys {
    /// Those of the blocks that end in a branch or a switch.
    pub exits: Vec<(Block, Key)>,
    pub calls: Vec<(Value, Key)>,
}

/// FNV-1a, in 32 bits.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Digest(u32);

impl Digest {
    const EMPTY: Digest = Digest(0x811c_9dc5);

    fn bytes(self, bytes: &[u8]) -> Digest {
        Digest(bytes.iter().fold(self.0, |sum, &byte| (sum ^ u32::from(byte)).wrapping_mul(0x0100_0193)))
    }

    fn text(self, text: &str) -> Digest {
        self.bytes(text.as_bytes())
    }

    fn number(self, number: i64) -> Digest {
        self.bytes(&number.to_le_bytes())
    }

    /// A call is the same whether or not it has been bound.
    fn value(self, graph: &Graph, value: Value, depth: usize, classes: &dyn Classes) -> Digest {
        let node = &graph.nodes[value];
        let own = match node.op {
            Op::Call(method) | Op::CallVirtual { method, .. } => {
                return self.text(&classes.method(method).name);
            }
            Op::Const(constant) => constant.integer().map_or(self.text("constant"), |it| self.number(it)),
            Op::Param if graph.parameters().contains(&value) => self.number(value.as_u32().into()),
            Op::Memory(Place::Field(field) | Place::Static(field), _) => {
                self.text(&classes.field(field).name)
            }
            Op::Memory(..) => self.text("[]"),
            Op::InstanceOf(class) => self.text(&classes.class(class).name),
            Op::Compare(Condition::Eq) => self.text("=="),
            Op::Compare(Condition::Ne) => self.text("!="),
            Op::Compare(Condition::Lt | Condition::Below) => self.text("<"),
            Op::Compare(Condition::Le | Condition::BelowOrEqual) => self.text("<="),
            _ => self.text("?"),
        };
        node.args
            .iter()
            .filter(|_| depth > 1)
            .fold(own, |sum, &arg| sum.value(graph, arg, depth - 1, classes))
    }
}

impl Keys {
    pub fn of(graph: &Graph, classes: &dyn Classes) -> Keys {
        let mut seen = FxHashMap::<Digest, i64>::default();
        let mut key = |kind, value| {
            let digest = Digest::EMPTY.text(kind).value(graph, value, DEPTH, classes);
            Key(digest.number(*seen.entry(digest).and_modify(|count| *count += 1).or_default()).0)
        };
        let mut keys = Keys { exits: Vec::new(), calls: Vec::new() };
        for (block, data) in graph.blocks.iter() {
            let is_call = |&&it: &&Value| matches!(graph.nodes[it].op, Op::Call(_) | Op::CallVirtual { .. });
            keys.calls.extend(data.body.iter().filter(is_call).map(|&call| (call, key("call", call))));
            if let Exit::Branch { condition: value, .. } | Exit::Switch { value, .. } = data.exit {
                keys.exits.push((block, key("exit", value)));
            }
        }
        keys
    }
}

/// One for each edge of the exit that has this key.
pub(super) fn of_edges(exit: &Exit, Key(key): Key) -> impl Iterator<Item = Key> {
    let cases: &[i32] = if let Exit::Switch { keys, .. } = exit { keys } else { &[1] };
    let others = Digest(key).text("else");
    cases.iter().map(move |&case| Digest(key).number(case.into())).chain([others]).map(|it| Key(it.0))
}
