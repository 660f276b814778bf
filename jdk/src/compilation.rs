//! What the API in `jkiln.jit` means to the builder, and which of the JDK's methods suit partial evaluation.

use crate::World;
use classpath::{NewMember, Owner};
use deopt::{Annotations, Directive, Explosion, Role};
use ir::{Builder, Graph, Node, Op, Type};
use model::{Classes, FieldId, Flags, Hints, Kind, MethodId};

pub const CALL_TARGET: &str = "jkiln/jit/CallTarget";
pub const MACHINE: &str = "jkiln/jit/Machine";

/// The JDK's classes whose methods are small, and mostly compute on values. Calls of any other stay calls.
const SUITABLE: &[&str] = &[
    "java/lang/Boolean",
    "java/lang/Enum",
    "java/lang/Number",
    "java/lang/Record",
    "java/util/Objects",
    "java/util/Optional",
    "java/util/OptionalDouble",
    "java/util/OptionalInt",
    "java/util/OptionalLong",
    "java/util/concurrent/atomic/AtomicBoolean",
    "java/util/concurrent/atomic/AtomicInteger",
    "java/util/concurrent/atomic/AtomicLong",
    "java/util/concurrent/atomic/AtomicReference",
];
const NUMBERS: &[&str] =
    &["Byte", "Character", "Double", "Float", "Integer", "Long", "Math", "Short", "StrictMath"];

/// Prefixes of classes and their methods that take far longer than any compiled code around them saves.
const BLOCKED: &[(&str, &str)] = &[
    ("java/lang/String", "format"),
    ("java/lang/String", "matches"),
    ("java/lang/String", "replaceAll"),
    ("java/lang/String", "replaceFirst"),
    ("java/lang/Class", "forName"),
    ("java/lang/reflect/Method", "invoke"),
    ("java/lang/reflect/Constructor", "newInstance"),
    ("java/io/PrintStream", "printf"),
    ("java/io/PrintStream", "format"),
    ("java/io/PrintWriter", "printf"),
    ("java/io/PrintWriter", "format"),
    ("java/text/", ""),
    ("java/util/Formatter", ""),
    ("java/util/regex/", ""),
    ("java/util/stream/", ""),
];

impl Annotations for World<'_> {
    fn is_entrance(&self, method: MethodId) -> bool {
        matches!(self.names(method), (_, "execute") | (MACHINE, "run"))
            && matches!(self.role(method), Role::Root | Role::Gateway)
    }

    fn role(&self, id: MethodId) -> Role {
        let (method, names @ (class, name)) = (self.classes.method(id), self.names(id));
        let is_root = || {
            (name, &*method.descriptor) == ("execute", "([Ljava/lang/Object;)Ljava/lang/Object;")
                && !method.is_static()
                && self.classes.is_subtype(method.class, self.class(CALL_TARGET))
        };
        match names {
            ("jkiln/jit/Directives", "inCompiledCode") => Role::Directive(Directive::InCompiledCode),
            ("jkiln/jit/Directives", "deoptimize") => Role::Directive(Directive::Deoptimize),
            ("jkiln/jit/Directives", "deoptimizeAndInvalidate") => {
                Role::Directive(Directive::DeoptimizeAndInvalidate)
            }
            (MACHINE, "inlines") => Role::Directive(Directive::InlinesTarget),
            (MACHINE, "run") => Role::Gateway,
            _ if method.flags.intersects(Flags::NATIVE | Flags::ABSTRACT) && self.is_application(id) => {
                Role::Boundary
            }
            _ if self.classes.annotation(Owner::Method(id), "Ljkiln/jit/Boundary;").is_some() => {
                Role::Boundary
            }
            _ if self.is_application(id) && is_root() => Role::Root,
            _ if self.is_application(id) || self.is_suitable(id) => Role::Candidate,
            _ if BLOCKED.iter().any(|it| class.starts_with(it.0) && name.starts_with(it.1)) => Role::Blocked,
            _ => Role::Boundary,
        }
    }

    fn explosion(&self, method: MethodId) -> Option<Explosion> {
        let merges = self.classes.annotation(Owner::Method(method), "Ljkiln/jit/ExplodeLoop;")?;
        Some(if merges == 0 { Explosion::Unroll } else { Explosion::Merge })
    }

    fn constant_dimensions(&self, id: FieldId) -> Option<u8> {
        let field = self.classes.field(id);
        // The tables that compilers make for a switch over an enum.
        if field.flags.contains(Flags::SYNTHETIC | Flags::FINAL) && field.name.starts_with("$SwitchMap$") {
            return Some(1);
        }
        let levels = field.descriptor.bytes().take_while(|&letter| letter == b'[').count() as i32;
        Some(self.classes.annotation(Owner::Field(id), "Ljkiln/jit/CompilationFinal;")?.clamp(0, levels) as u8)
    }
}

impl World<'_> {
    fn is_suitable(&self, id: MethodId) -> bool {
        let (method, (class, name)) = (self.classes.method(id), self.names(id));
        let is_numeric = || {
            let takes_numbers = method.signature.parameters[usize::from(!method.is_static())..]
                .iter()
                .all(|&it| it != Kind::Reference);
            (takes_numbers && method.signature.result != Some(Kind::Reference)) || name == "equals"
        };
        match (class, name) {
            _ if method.flags.contains(Flags::NATIVE) || method.hints.contains(Hints::DONT_INLINE) => false,
            (_, "toString" | "deepEquals" | "hash") => false,
            (CALL_TARGET, name) => matches!(name, "call" | "executesInPlace" | "reportLoop" | "self"),
            ("jkiln/jit/Assumption", name) => name == "isValid",
            ("java/lang/Object", name) => name == "equals",
            ("java/lang/String", name) => {
                matches!(name, "length" | "charAt" | "isEmpty" | "coder" | "isLatin1" | "checkIndex")
            }
            ("java/lang/StringLatin1" | "java/lang/StringUTF16", name) => {
                matches!(name, "charAt" | "getChar" | "checkIndex" | "length")
            }
            ("java/util/ArrayList", name) => {
                matches!(name, "get" | "set" | "size" | "isEmpty" | "elementData")
            }
            ("java/util/ImmutableCollections$ListN" | "java/util/ImmutableCollections$List12", name) => {
                matches!(name, "get" | "size")
            }
            // An interpreter's exceptions for control flow have no trace, and need not be allocated.
            (
                "java/lang/Throwable"
                | "java/lang/Exception"
                | "java/lang/RuntimeException"
                | "java/lang/Error",
                name,
            ) => name == "<init>",
            _ if class.strip_prefix("java/lang/").is_some_and(|it| NUMBERS.contains(&it)) => is_numeric(),
            _ => SUITABLE.contains(&class),
        }
    }

    /// The graph that [`Role::Gateway`] has in the executable.
    pub fn gateway(&self) -> Graph {
        let mut builder = Builder::new(self.classes, self.method(MACHINE, "run")).with_frame();
        let [_, address, constants, args] = builder.parameters()[..] else {
            unreachable!("those are its parameters")
        };
        let result =
            builder.push_node(Node::new(Op::CallAddress, &[address, constants, args], Some(Type::Ref)));
        builder.push(Op::KeepAlive, &[constants]);
        builder.finish(Some(result))
    }

    /// Declares a method of `like`'s class that takes a record of frames and an index into it.
    pub fn declare_resumption(&self, like: MethodId, name: String, result: Option<Type>) -> MethodId {
        let result = result.map_or("V", descriptor_of);
        // An overflow here would skip the handlers of the frames that are being resumed. The next call reports it.
        let (flags, hints) = (Flags::STATIC | Flags::SYNTHETIC, Hints::HIDDEN | Hints::UNCHECKED);
        let member = NewMember { name, descriptor: format!("([Ljava/lang/Object;I){result}"), flags, hints };
        self.classes.define_method(self.classes.method(like).class, member)
    }

    /// A method for other code of `original`. Nothing but that code's callers knows it.
    pub fn declare_clone(&self, original: MethodId) -> MethodId {
        let &model::Method { class, ref name, ref descriptor, flags, hints, .. } =
            self.classes.method(original);
        let member = NewMember { name: name.to_string(), descriptor: descriptor.to_string(), flags, hints };
        self.classes.define_method(class, member)
    }

    /// A method for code that several others share, and that ends by throwing.
    pub fn declare_outline(&self, parameters: &[Type]) -> MethodId {
        let descriptor = format!("({})V", String::from_iter(parameters.iter().copied().map(descriptor_of)));
        let (flags, hints) = (Flags::STATIC | Flags::SYNTHETIC, Hints::HIDDEN | Hints::UNCHECKED);
        let member = NewMember { name: "outlined".into(), descriptor, flags, hints };
        self.classes.define_method(self.class("jkiln/vm/Faults"), member)
    }
}

fn descriptor_of(ty: Type) -> &'static str {
    match ty {
        Type::I32 => "I",
        Type::I64 => "J",
        Type::F32 => "F",
        Type::F64 => "D",
        Type::Ref => "Ljava/lang/Object;",
    }
}
