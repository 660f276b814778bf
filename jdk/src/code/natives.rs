//! Binds native methods to the runtime's functions.

use crate::World;
use abi::symbols::{self, NativeStyle};
use ir::{Builder, Graph, Native, Node, Op, Type};
use model::{Classes, Flags, Kind, Method, MethodId};
use std::sync::Arc;

impl World<'_> {
    pub(crate) fn native(&self, id: MethodId) -> Graph {
        let method = self.classes.method(id);
        let mut builder = Builder::new(self.classes, id).with_frame();
        if let Some(native) = self.runtime_function(method) {
            let node = Node::new(
                Op::CallNative(Arc::new(native)),
                &builder.parameters(),
                method.signature.result.map(Type::from),
            );
            let stamp = builder.declared(method.descriptor.rsplit(')').next().unwrap_or_default());
            let call = |builder: &mut Builder| builder.push_node(Node { stamp, ..node });
            let is_synchronized = method.flags.contains(Flags::SYNCHRONIZED);
            let mut result =
                if is_synchronized { frontend::synchronize(&mut builder, call) } else { call(&mut builder) };
            if let Some(small @ (Kind::Boolean | Kind::Byte | Kind::Char | Kind::Short)) =
                method.signature.result
            {
                result = builder.convert(result, small);
            }
            return builder.finish(Some(result));
        }
        let is_jni_setup = matches!(&*method.name, "registerNatives" | "initIDs" | "initNative" | "init")
            && &*method.descriptor == "()V";
        if is_jni_setup && !self.is_application(id) {
            return builder.finish(None);
        }
        frontend::throw_error(&mut builder, "java/lang/UnsatisfiedLinkError", &self.java_signature(method));
        builder.graph
    }

    fn runtime_function(&self, method: &Method) -> Option<Native> {
        let class = self.classes.class(method.class);
        let is_namesake = |other: &Method| other.flags.contains(Flags::NATIVE) && other.name == method.name;
        let is_overloaded =
            class.methods.iter().filter(|&&other| is_namesake(self.classes.method(other))).count() > 1;
        let parameters = &method.signature.parameters[usize::from(!method.is_static())..];
        let letters: String = parameters.iter().map(|kind| kind.letter()).collect();
        [NativeStyle::Full, NativeStyle::Leaf].into_iter().find_map(|style| {
            let symbol = symbols::native(style, &class.name, &method.name, is_overloaded.then_some(&letters));
            (class.is_jdk() && self.runtime_symbols.contains(&symbol))
                .then(|| Native { symbol: symbol.into(), style })
        })
    }

    /// As the JVM quotes it: `'int Main.call(java.lang.String, long[])'`.
    fn java_signature(&self, method: &Method) -> String {
        let name = format!("{}.{}", self.classes.class(method.class).java_name(), method.name);
        format!("'{}'", classpath::external_method(&name, &method.descriptor))
    }
}
