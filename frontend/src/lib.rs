//! Type-checked bytecode to IR, with bootstraps linked offline.
//!
//! `bytecode` finds a method's control flow, and `parser` translates it to SSA. On the way, `link` resolves the
//! members that instructions name, and `bootstraps` replaces `invokedynamic` and dynamic constants with
//! ordinary code.

mod adapt;
mod assertions;
mod bootstraps;
mod bytecode;
mod emit;
mod failure;
mod finalizers;
mod link;
mod null_messages;
mod parser;

pub use adapt::{adapt, wrapper};
pub use assertions::{AssertionScope, Assertions};
pub use bootstraps::{DynamicSite, Linking};
pub use bytecode::{Flow, Instruction, NodeId, live_locals};
pub use emit::{array_of_class, catch, descriptor_of, synchronize, throw_error, unless};
pub use finalizers::declares_finalizer;
pub use parser::line_at;

use bootstraps::{Generated, Subject};
use bytecode::Invalid;
use classpath::{Body, ClassPath};
use dashmap::DashMap;
use ir::{Builder, Graph, NullMessage};
use model::{Classes, MethodId};
use null_messages::NullMessages;
use rustc_hash::FxBuildHasher;

pub struct Frontend<'a> {
    classes: &'a ClassPath,
    /// Gives every operation a frame state with its line, and not only those that can throw.
    pub keeps_all_positions: bool,
    /// Keeps each local in frame states for as long as HotSpot's interpreter does, and marks where the
    /// application's statements start.
    pub keeps_locals: bool,
    /// The class path's entry whose locals have names only for a debugger's sake, which messages must not show.
    pub entry_with_extra_names: Option<usize>,
    pub assertions: Assertions,
    /// The generated methods that nobody has asked for yet.
    definitions: DashMap<MethodId, Definition, FxBuildHasher>,
    generated: Generated,
    null_messages: DashMap<MethodId, NullMessages, FxBuildHasher>,
}

enum Definition {
    Graph(Graph),
    /// A method of the class that holds a constant or a call site from the pool of `user`.
    Holder {
        user: MethodId,
        subject: Subject,
    },
}

impl<'a> Frontend<'a> {
    pub fn new(classes: &'a ClassPath) -> Frontend<'a> {
        Frontend {
            classes,
            keeps_all_positions: false,
            keeps_locals: false,
            entry_with_extra_names: None,
            assertions: Assertions::default(),
            definitions: DashMap::default(),
            generated: Generated::default(),
            null_messages: DashMap::default(),
        }
    }

    /// Call it once for each method. A method that cannot run gets a graph that throws what the JVM would.
    pub fn parse(&self, method: MethodId) -> Graph {
        let throwing = |throw: &dyn Fn(&mut Builder)| {
            let mut builder = Builder::new(self.classes, method);
            throw(&mut builder);
            builder.graph
        };
        let name = || self.classes.describe_method(method);
        let without_code = || throwing(&|it| throw_error(it, "java/lang/UnsatisfiedLinkError", &name()));
        match self.classes.body(method) {
            Body::Code(code) => parser::parse(self, method, &code).unwrap_or_else(|Invalid(reason)| {
                throwing(&|it| throw_error(it, "java/lang/VerifyError", &format!("{reason} in {}", name())))
            }),
            Body::Abstract => throwing(&emit::throw_abstract_method_error),
            Body::Fails(error) => throwing(&|it| emit::throw_link_error(it, &error)),
            Body::Generated => match self.definitions.remove(&method) {
                Some((_, Definition::Graph(graph))) => graph,
                Some((_, Definition::Holder { user, subject })) => {
                    bootstraps::generate_for_holder(self, method, user, subject)
                }
                None => without_code(),
            },
            Body::Native | Body::Polymorphic => without_code(),
        }
    }

    /// See [`ir::Program::null_message`].
    pub fn null_message(&self, method: MethodId, bci: u16) -> Option<NullMessage> {
        let entry = || self.classes.entry_of(self.classes.method(method).class);
        let shows_names = || self.entry_with_extra_names.is_none_or(|it| entry() != Some(it));
        let find = || null_messages::of_method(self.classes, method, shows_names()).unwrap_or_default();
        let messages = self.null_messages.entry(method).or_insert_with(find);
        let index = messages.binary_search_by_key(&bci, |&(bci, _)| bci).ok()?;
        Some(messages[index].1.clone())
    }

    /// Those of the methods that have been parsed, in no particular order.
    pub fn dynamic_sites(&self) -> Vec<DynamicSite> {
        let with_line = |site: &DynamicSite| match self.classes.body(site.method) {
            Body::Code(code) => DynamicSite { line: parser::line_at(&code.lines, site.bci), ..site.clone() },
            _ => site.clone(),
        };
        self.generated.sites.iter().map(|site| with_line(&site)).collect()
    }

    /// Gives a generated method its code.
    pub fn define(&self, graph: Graph) {
        self.definitions.insert(graph.method, Definition::Graph(graph));
    }
}

/// The locals that some instruction writes, in any order.
pub fn written_locals(code: &classpath::Code) -> Vec<u16> {
    let instructions = bytecode::decode(code.bytes).unwrap_or_default();
    instructions.iter().filter_map(|(_, instruction)| instruction.local_written()).collect()
}
