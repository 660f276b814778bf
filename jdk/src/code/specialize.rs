//! Calls that constants turn into plain operations, or into calls of less general code.

use crate::World;
use crate::names::{CLASS, STRING};
use ir::{Builder, Constant, Graph, Op, Value};
use model::{ClassId, Classes, Hints, MethodId, Origin, Shape};

impl World<'_> {
    pub(crate) fn specialized(&self, graph: &Graph, call: Value) -> Option<Graph> {
        let node = &graph.nodes[call];
        let Op::Call(callee) = node.op else { return None };
        let constant = |index: usize| graph.constant(*node.args.get(index)?);
        let builder = || Builder::new(self.classes, callee);
        let returning = |mut builder: Builder, constant: Constant| {
            let result = builder.constant(constant);
            builder.finish(Some(result))
        };
        match (self.names(callee), constant(0)) {
            ((CLASS, "getResourceAsStream"), Some(Constant::Class(class))) => {
                let caller = self.classes.method(graph.states[node.state?].method).class;
                let reader = match self.classes.class(class).origin {
                    Origin::Application if self.module_of(class).is_none() => "applicationResource",
                    _ if self.is_base(class) && self.is_base(caller) => "baseResource",
                    _ => return None,
                };
                let mut builder = builder();
                let stream = builder.call(self.method(CLASS, reader), &builder.parameters());
                Some(builder.finish(Some(stream)))
            }
            ((CLASS, "desiredAssertionStatus"), Some(Constant::Class(class))) => {
                self.assertion_status(builder(), class, graph.states[node.state?].method)
            }
            ((CLASS, name), Some(Constant::Class(class))) => {
                let op = match name {
                    "isInstance" if !matches!(self.classes.class(class).shape, Shape::Primitive(_)) => {
                        Op::InstanceOf(class)
                    }
                    "initialize" => Op::Initialize(class),
                    "newArray" if self.classes.class(class).shape != Shape::Primitive(None) => {
                        Op::NewArray(self.classes.array_of(class))
                    }
                    "getName" => Op::Const(Constant::String(
                        self.classes.intern_str(&self.classes.class(class).java_name()),
                    )),
                    _ => return None,
                };
                let mut builder = builder();
                let result = builder.push(op, &builder.parameters()[1..]);
                Some(builder.finish(Some(result)))
            }
            ((CLASS, "forName"), Some(Constant::String(name))) => {
                let class = self.class_named(&String::from_utf16_lossy(self.classes.text(name)))?;
                let is_base = self.is_base(class);
                let initializes = match node.args.len() {
                    1 if is_base || self.is_application(graph.states[node.state?].method) => true,
                    3 if is_base && constant(2)? == Constant::Null => !constant(1)?.is_zero(),
                    _ => return None,
                };
                let mut builder = builder();
                if initializes && self.classes.class(class).shape == Shape::Instance {
                    builder.push(Op::Initialize(class), &[]);
                }
                Some(returning(builder, Constant::Class(class)))
            }
            (("java/nio/charset/Charset", "forName" | "lookup"), Some(Constant::String(name))) => {
                let holder = match &*String::from_utf16_lossy(self.classes.text(name)).to_ascii_uppercase() {
                    "UTF-8" | "UTF8" => "sun/nio/cs/UTF_8",
                    "ISO-8859-1" | "ISO8859_1" | "8859_1" | "LATIN1" => "sun/nio/cs/ISO_8859_1",
                    "US-ASCII" | "ASCII" => "sun/nio/cs/US_ASCII",
                    _ => return None,
                };
                let mut builder = builder();
                builder.push(Op::Initialize(self.class(holder)), &[]);
                let charset = builder.load(self.field(holder, "INSTANCE"), &[]);
                Some(builder.finish(Some(charset)))
            }
            ((STRING, "format" | "formatted"), _) => self.constant_format(graph, call, callee),
            (("java/text/MessageFormat", "format"), _)
                if self.classes.method(callee).is_static()
                    && self.names(graph.states[node.state?].method).0
                        == "sun/util/cldr/CLDRTimeZoneNameProviderImpl" =>
            {
                let mut builder = builder();
                let text =
                    builder.call(self.method("jkiln/data/TextTemplates", "fill"), &builder.parameters());
                Some(builder.finish(Some(text)))
            }
            ((STRING, "split"), _) => self.literal_split(graph, call, callee),
            ((STRING, "replaceAll"), _) => self.literal_replace_all(graph, call, callee),
            (("jdk/internal/reflect/Reflection", "getCallerClass"), _) => {
                let caller = graph.states[graph.states[node.state?].caller?].method;
                Some(returning(builder(), Constant::Class(self.as_caller(caller)?)))
            }
            _ => None,
        }
    }

    fn is_base(&self, class: ClassId) -> bool {
        matches!(&self.classes.class(class).origin, Origin::Jdk { module } if &**module == "java.base")
    }

    /// The class that a frame counts as to a caller-sensitive method, unless it belongs to a reflective call.
    pub(crate) fn as_caller(&self, method: MethodId) -> Option<ClassId> {
        let declared = self.classes.method(method);
        // The code of a hidden class that the program has defined is its own.
        let is_defined =
            self.is_application(method) && matches!(self.classes.body(method), classpath::Body::Code(_));
        let is_plumbing = (declared.hints.contains(Hints::HIDDEN) && !is_defined)
            || self.names(method) == ("java/lang/reflect/Method", "invoke");
        (!is_plumbing).then_some(declared.class)
    }
}
