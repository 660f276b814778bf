//! The code of proxy classes.
//!
//! A method of a `java.lang.reflect.Proxy` makes a virtual call on the handler, with its arguments as they are. Each class
//! of handler gets a copy of its `invoke` for that one method, where the `Method` is a constant. Tests of its name then
//! fold, `Method.invoke` becomes a call, and escape analysis removes the array and the boxes.

use super::Recipe;
use super::boxing::{boxed_arguments, unboxed_result};
use crate::World;
use crate::names::{PROXY, SHELL, STRING};
use classpath::{Body, NewMember};
use ir::{Builder, Check, Condition, Constant, Exit, Graph, Op, Program, Stamp, Value};
use model::{ClassId, Classes, Flags, Hints, Kind, MethodId};

const HANDLER: &str = "java/lang/reflect/InvocationHandler";

/// A handler's methods are copied while each has fewer nodes than this, the copy has fewer than that, and calls nest less.
const MAX_CALLEE: usize = 500;
const MAX_COPY: usize = 1500;
const MAX_DEPTH: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum ProxyCode {
    /// A method of a proxy class. This and the next two are declared with their class.
    Method(Proxied),
    Constructor,
    /// A method of a shell, with its index there.
    Shell {
        index: i32,
        declared: MethodId,
    },
    /// The virtual method of `InvocationHandler` that this method of a proxy class calls.
    Dispatch(MethodId),
    /// What that does on one class of handler, or on any of the JDK's.
    Handler {
        handler: Option<ClassId>,
        method: MethodId,
    },
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Proxied {
    /// The `Method` that the handler is given.
    pub object: Constant,
    /// An array of the checked exceptions that pass.
    pub exceptions: Constant,
    pub is_specialized: bool,
}

impl World<'_> {
    pub(super) fn declare_proxy_code(&self, code: ProxyCode) -> MethodId {
        let (class, method, flags) = match code {
            ProxyCode::Dispatch(method) => (self.class(HANDLER), method, Flags::NATIVE),
            ProxyCode::Handler { handler: Some(handler), method } => (handler, method, Flags::FINAL),
            ProxyCode::Handler { method, .. } => (self.class(HANDLER), method, Flags::FINAL),
            _ => unreachable!("it is declared with its class"),
        };
        let method = self.classes.method(method);
        let proxy = self.classes.class(method.class).name.rsplit('/').next().unwrap_or_default();
        let verb = if flags == Flags::NATIVE { "dispatch" } else { "invoke" };
        let member = NewMember {
            name: format!("{verb}{proxy}${}", method.name),
            descriptor: format!("(L{PROXY};{}", &method.descriptor[1..]),
            flags: Flags::SYNTHETIC | Flags::PUBLIC | flags,
            hints: Hints::HIDDEN,
        };
        self.classes.define_method(class, member)
    }

    pub(super) fn handler_for(&self, handler: ClassId, method: MethodId) -> Recipe {
        Recipe::Proxy(ProxyCode::Handler {
            handler: Some(handler).filter(|&it| !self.classes.class(it).is_jdk()),
            method,
        })
    }

    pub(super) fn proxy_code(&self, mut builder: Builder, code: ProxyCode) -> Graph {
        let mut args = builder.parameters();
        let result = match code {
            ProxyCode::Method(proxied) if proxied.is_specialized => {
                args.insert(0, builder.load(self.field(PROXY, "h"), &args[..1]));
                builder.check(Check::NotNull, &args[..1]);
                let dispatch = self.method_for(Recipe::Proxy(ProxyCode::Dispatch(builder.graph.method)));
                Some(builder.call_virtual(dispatch, &args))
            }
            ProxyCode::Method(proxied) => self.forward(&mut builder, proxied, 0),
            ProxyCode::Constructor => {
                Some(builder.call(self.method(PROXY, "<init>(Ljava/lang/reflect/InvocationHandler;"), &args))
            }
            ProxyCode::Shell { index, declared } => self.shell_method(&mut builder, index, declared),
            ProxyCode::Dispatch(_) => return builder.graph,
            ProxyCode::Handler { handler: None, method } => {
                self.forward(&mut builder, self.proxied(method), 1)
            }
            ProxyCode::Handler { handler: Some(handler), method } => {
                builder.graph.nodes[args[0]].stamp = Stamp::exactly(handler);
                self.handle(&mut builder, self.proxied(method))
            }
        };
        builder.finish(result)
    }

    fn proxied(&self, method: MethodId) -> Proxied {
        let Some(Recipe::Proxy(ProxyCode::Method(proxied))) = self.recipe_of(method) else {
            unreachable!("it is a method of a proxy class")
        };
        proxied
    }

    /// `proxy` is the index of that parameter.
    fn forward(&self, builder: &mut Builder, proxied: Proxied, proxy: usize) -> Option<Value> {
        let [method, exceptions] = [proxied.object, proxied.exceptions].map(|it| builder.constant(it));
        let args = [builder.parameters()[proxy], method, exceptions, handler_arguments(builder, proxy)];
        let result = builder.call(self.method(PROXY, "forward"), &args);
        self.handler_result(builder, result)
    }

    fn handle(&self, builder: &mut Builder, proxied: Proxied) -> Option<Value> {
        let given = builder.parameters();
        let args = [given[0], given[1], builder.constant(proxied.object), handler_arguments(builder, 1)];
        let result = frontend::catch(
            builder,
            |builder| builder.call_virtual(self.method(HANDLER, "invoke"), &args),
            |builder, thrown| {
                let exceptions = builder.constant(proxied.exceptions);
                let permitted = builder.call(self.method(PROXY, "permitted"), &[thrown, exceptions]);
                builder.exit(Exit::Throw(permitted));
            },
        );
        self.handler_result(builder, result)
    }

    /// A box must be of exactly the result's type.
    fn handler_result(&self, builder: &mut Builder, object: Value) -> Option<Value> {
        let kind = self.classes.method(builder.graph.method).signature.result?;
        if kind == Kind::Reference {
            return unboxed_result(builder, object);
        }
        let wrapper = frontend::wrapper(kind);
        let null = builder.constant(Constant::Null);
        let is_present = builder.compare(Condition::Ne, object, null);
        frontend::unless(builder, is_present, |builder| {
            let unboxing = builder.string(&format!("{}.{}Value()", wrapper.replace('/', "."), kind.name()));
            let exception = builder.call(self.method(PROXY, "nullResult"), &[unboxing]);
            builder.exit(Exit::Throw(exception));
        });
        builder.check(Check::Cast(self.class(wrapper)), &[object]);
        Some(builder.load(self.field(wrapper, "value"), &[object]))
    }

    fn shell_method(&self, builder: &mut Builder, index: i32, declared: MethodId) -> Option<Value> {
        let (args, index) = (builder.parameters(), builder.constant(index));
        if !self.classes.method(declared).flags.contains(Flags::ABSTRACT) {
            let inherits = builder.call(self.method(SHELL, "inherits"), &[args[0], index]);
            let [inherited, linked] = builder.branch(inherits);
            builder.block = inherited;
            let result = builder.call(declared, &args);
            builder.exit(Exit::Return(builder.graph.nodes[result].ty.map(|_| result)));
            builder.block = linked;
        }
        let args = [args[0], index, boxed_arguments(builder, 0)];
        let result = builder.call(self.method(SHELL, "forward"), &args);
        unboxed_result(builder, result)
    }

    /// For a call in the copy of a handler: takes the `Method` into the callees that it is passed to.
    pub(super) fn specialized_for_proxy(
        &self,
        graph: &Graph,
        call: Value,
        method: MethodId,
    ) -> Option<Graph> {
        let node = &graph.nodes[call];
        let Op::Call(callee) = node.op else { return None };
        if self.names(callee).0 == STRING {
            return self.folded_test_of_name(graph, call, callee);
        }
        let is_accessor = matches!(
            self.names(callee),
            (
                "java/lang/reflect/Method" | "java/lang/reflect/Executable",
                "getName"
                    | "getDeclaringClass"
                    | "getParameterCount"
                    | "getReturnType"
                    | "getModifiers"
                    | "isDefault"
            )
        );
        let object = Some(self.proxied(method).object);
        let frames = std::iter::successors(node.state, |&state| graph.states[state].caller);
        let frames: Vec<_> = frames.map(|state| graph.states[state].method).collect();
        let is_copied = (is_accessor || self.is_application(callee))
            && node.args.iter().any(|&arg| graph.constant(arg) == object)
            && matches!(self.classes.body(callee), Body::Code(_) | Body::Generated)
            && !self.classes.method(callee).hints.contains(Hints::DONT_INLINE)
            && !frames.contains(&callee)
            && frames.len() <= MAX_DEPTH
            && graph.nodes.len() < MAX_COPY;
        let mut copy =
            Graph::clone(&*is_copied.then(|| self.graph(callee)).filter(|it| it.nodes.len() < MAX_CALLEE)?);
        // Locals in frame states would keep the array of arguments alive.
        copy.states
            .values_mut()
            .for_each(|state| (state.values, state.locals, state.stack) = (Vec::new(), 0, 0));
        Some(copy)
    }

    fn folded_test_of_name(&self, graph: &Graph, call: Value, callee: MethodId) -> Option<Graph> {
        let text = |&arg: &Value| match graph.constant(arg)? {
            Constant::String(text) => Some(self.classes.text(text)),
            _ => None,
        };
        let texts: Vec<_> = graph.nodes[call].args.iter().map(text).collect::<Option<_>>()?;
        let answer = match (self.names(callee).1, &texts[..]) {
            ("equals", [name, other]) => i32::from(name == other),
            ("startsWith", [name, prefix]) => i32::from(name.starts_with(prefix)),
            ("endsWith", [name, suffix]) => i32::from(name.ends_with(suffix)),
            ("hashCode", [name]) => {
                name.iter().fold(0, |hash: i32, &unit| hash.wrapping_mul(31).wrapping_add(unit.into()))
            }
            _ => return None,
        };
        let mut builder = Builder::new(self.classes, callee);
        let answer = builder.constant(answer);
        Some(builder.finish(Some(answer)))
    }
}

/// Null where the method has no parameters. `proxy` is the index of that parameter, which the others follow.
fn handler_arguments(builder: &mut Builder, proxy: usize) -> Value {
    if builder.parameters().len() == proxy + 1 {
        builder.constant(Constant::Null)
    } else {
        boxed_arguments(builder, proxy)
    }
}
