//! The call graph, as a tree of text or as tables, in the layouts of `-H:+PrintAnalysisCallTree`.

use crate::Analyzed;
use analysis::{ActionKind, Callee, Frames};
use classpath::external_type;
use model::{Classes, Flags, MethodId, OrderedMap, OrderedSet};
use rustc_hash::FxHashSet;
use std::io::{self, Write};
use std::sync::Arc;

/// Below this depth, a subtree is set apart, or a long chain of calls would take quadratic space to indent.
const DEEPEST: usize = 200;

const FLAG_LETTERS: [(Flags, char); 11] = [
    (Flags::PUBLIC, 'p'),
    (Flags::PRIVATE, 'P'),
    (Flags::PROTECTED, 'd'),
    (Flags::STATIC, 's'),
    (Flags::FINAL, 'f'),
    (Flags::SYNCHRONIZED, 'S'),
    (Flags::BRIDGE, 'b'),
    (Flags::VARARGS, 'v'),
    (Flags::NATIVE, 'n'),
    (Flags::ABSTRACT, 'a'),
    (Flags::SYNTHETIC, 'y'),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Table {
    Methods,
    Invokes,
    Targets,
}

impl Table {
    pub const ALL: [Table; 3] = [Table::Methods, Table::Invokes, Table::Targets];

    pub fn file_name(self) -> &'static str {
        match self {
            Table::Methods => "call_tree_methods.csv",
            Table::Invokes => "call_tree_invokes.csv",
            Table::Targets => "call_tree_targets.csv",
        }
    }
}

/// A call, or the use of a helper or of a class initializer.
struct Invoke<'a> {
    named: MethodId,
    frames: &'a Frames,
    is_direct: bool,
    callees: Arc<[Callee]>,
}

struct Node<'a> {
    /// The caller's id and the invoke's index under which the method is expanded.
    parent: Option<(usize, usize)>,
    invokes: Vec<Invoke<'a>>,
}

pub struct CallTree<'a> {
    classes: &'a dyn Classes,
    /// In breadth-first order. A method's id is its index.
    nodes: OrderedMap<MethodId, Node<'a>>,
    entry_points: usize,
}

impl<'a> CallTree<'a> {
    pub fn new(analyzed: &'a Analyzed) -> CallTree<'a> {
        let node = |parent| Node { parent, invokes: Vec::new() };
        let mut nodes: OrderedMap<_, _> = analyzed.entry_points.iter().map(|&it| (it, node(None))).collect();
        let entry_points = nodes.len();
        let mut walked = FxHashSet::default();
        let mut id = 0;
        while let Some((&method, _)) = nodes.get_index(id) {
            let invokes = invokes(analyzed, method);
            for (index, invoke) in invokes.iter().enumerate() {
                if walked.insert(Arc::as_ptr(&invoke.callees)) {
                    for callee in invoke.callees.iter() {
                        nodes.entry(callee.method).or_insert_with(|| node(Some((id, index))));
                    }
                }
            }
            nodes[id].invokes = invokes;
            id += 1;
        }
        CallTree { classes: analyzed.classes, nodes, entry_points }
    }

    pub fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        let names = self.nodes.keys().map(|&method| self.name(method)).collect();
        let mut text = Text { tree: self, names, out, indent: String::new(), set_apart: Vec::new() };
        writeln!(text.out, "VM Entry Points")?;
        for id in 0..self.entry_points {
            let label = format!("entry {} id={id} ", text.names[id]);
            text.branch(&label, id + 1 == self.entry_points, |text| text.method(id, 0))?;
        }
        while let Some(id) = text.set_apart.pop() {
            writeln!(text.out, "\ncontinued {} id-ref={id} ", text.names[id])?;
            text.method(id, 0)?;
        }
        Ok(())
    }

    pub fn write_table(&self, table: Table, out: impl Write) -> io::Result<()> {
        let invokes = || {
            self.nodes.values().zip(0..).flat_map(|(node, id)| node.invokes.iter().map(move |it| (id, it)))
        };
        // Calls name abstract methods too.
        let methods: OrderedSet<_> =
            self.nodes.keys().copied().chain(invokes().map(|it| it.1.named)).collect();
        let id_of = |method| methods.get_index_of(&method);
        let mut out = csv::Writer::from_writer(out);
        match table {
            Table::Methods => {
                out.serialize([
                    "Id",
                    "Name",
                    "Type",
                    "Parameters",
                    "Return",
                    "Display",
                    "Flags",
                    "IsEntryPoint",
                ])?;
                for (id, &method) in methods.iter().enumerate() {
                    let (class, parameters, result) = self.signature(method);
                    let parameters =
                        if parameters.is_empty() { "empty".into() } else { parameters.join(" ") };
                    let method = self.classes.method(method);
                    let display = format!("{}.{}", initials(&class), method.name);
                    let letters = FLAG_LETTERS.iter().filter(|it| method.flags.contains(it.0));
                    let flags: String = letters.map(|it| it.1).collect();
                    let is_entry = id < self.entry_points;
                    out.serialize((id, &method.name, class, parameters, result, display, flags, is_entry))?;
                }
            }
            Table::Invokes => {
                out.serialize(["Id", "MethodId", "BytecodeIndexes", "TargetId", "IsDirect"])?;
                for (id, (caller, invoke)) in invokes().enumerate() {
                    let caller: usize = caller;
                    out.serialize((
                        id,
                        caller,
                        indexes(invoke.frames),
                        id_of(invoke.named),
                        invoke.is_direct,
                    ))?;
                }
            }
            Table::Targets => {
                out.serialize(["InvokeId", "TargetId"])?;
                for (id, (_, invoke)) in invokes().enumerate() {
                    invoke.callees.iter().try_for_each(|callee| out.serialize((id, id_of(callee.method))))?;
                }
            }
        }
        out.flush()
    }

    /// The declaring class, the parameters and the result.
    fn signature(&self, method: MethodId) -> (String, Vec<String>, String) {
        let method = self.classes.method(method);
        let (parameters, result) = model::split_descriptor(&method.descriptor).unwrap_or_default();
        let class = self.classes.class(method.class).java_name();
        (class, parameters.into_iter().map(external_type).collect(), external_type(result))
    }

    /// A class file may put a line break into a name.
    fn name(&self, method: MethodId) -> String {
        let (class, parameters, result) = self.signature(method);
        let name =
            format!("{class}.{}({}):{result}", self.classes.method(method).name, parameters.join(", "));
        name.replace(char::is_control, "\u{FFFD}")
    }
}

fn invokes<'a>(analyzed: &'a Analyzed, method: MethodId) -> Vec<Invoke<'a>> {
    let calls = analyzed.insight().call_sites(method).map(|site| Invoke {
        named: site.method,
        frames: &site.frames,
        is_direct: !site.is_virtual,
        callees: site.callees.clone(),
    });
    let mut seen = FxHashSet::default();
    let implicit = analyzed.insight().actions(method).filter_map(|action| match action.kind {
        ActionKind::Helper(_, method) | ActionKind::Initialize(_, method) if seen.insert(method) => {
            let callees = [Callee { method, receiver: None }].into();
            Some(Invoke { named: method, frames: &action.frames, is_direct: true, callees })
        }
        _ => None,
    });
    calls.chain(implicit).collect()
}

fn indexes(frames: &Frames) -> String {
    frames.iter().map(|frame| frame.bci.to_string()).collect::<Vec<_>>().join("->")
}

/// `j.u.HM` for `java.util.HashMap`.
fn initials(class: &str) -> String {
    let initials = |part: &str| -> String {
        part.char_indices().filter(|&(at, letter)| at == 0 || letter.is_uppercase()).map(|it| it.1).collect()
    };
    class.split('.').map(initials).collect::<Vec<_>>().join(".")
}

struct Text<'a, W> {
    tree: &'a CallTree<'a>,
    names: Vec<String>,
    out: W,
    indent: String,
    set_apart: Vec<usize>,
}

impl<W: Write> Text<'_, W> {
    fn branch(
        &mut self,
        label: &str,
        is_last: bool,
        below: impl FnOnce(&mut Self) -> io::Result<()>,
    ) -> io::Result<()> {
        let (fork, trunk) = if is_last { ("└── ", "    ") } else { ("├── ", "│   ") };
        writeln!(self.out, "{}{fork}{label}", self.indent)?;
        self.indent += trunk;
        below(self)?;
        self.indent.truncate(self.indent.len() - trunk.len());
        Ok(())
    }

    fn method(&mut self, id: usize, depth: usize) -> io::Result<()> {
        let tree = self.tree;
        let invokes = &tree.nodes[id].invokes;
        if depth == DEEPEST && !invokes.is_empty() {
            self.set_apart.push(id);
            return self.branch("is continued below", true, |_| Ok(()));
        }
        for (index, invoke) in invokes.iter().enumerate() {
            let (is_last, place) = (index + 1 == invokes.len(), format!("@bci={}", indexes(invoke.frames)));
            let callee = |text: &mut Self, verb: &str, callee: &Callee, place: &str, is_last| {
                let (callee, _, node) = tree.nodes.get_full(&callee.method).expect("every callee is a node");
                let is_here = node.parent == Some((id, index));
                let key = if is_here { "id" } else { "id-ref" };
                let label = format!("{verb} {} {key}={callee} {place}", text.names[callee]);
                text.branch(
                    &label,
                    is_last,
                    |text| if is_here { text.method(callee, depth + 1) } else { Ok(()) },
                )
            };
            if invoke.is_direct {
                callee(self, "directly calls", &invoke.callees[0], &place, is_last)?;
                continue;
            }
            let (verb, relation) =
                if tree.classes.class(tree.classes.method(invoke.named).class).is_interface() {
                    ("interfacially calls", "is implemented by")
                } else {
                    ("virtually calls", "is overridden by")
                };
            self.branch(&format!("{verb} {} {place}", tree.name(invoke.named)), is_last, |text| {
                let mut callees = invoke.callees.iter().zip(1..);
                callees
                    .try_for_each(|(it, count)| callee(text, relation, it, "", count == invoke.callees.len()))
            })?;
        }
        Ok(())
    }
}
