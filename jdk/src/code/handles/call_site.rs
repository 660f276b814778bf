//! Calls through a `MethodHandle`. Where the handle is a direct one of the call site's type, the arguments go to its
//! invoker as they are. Otherwise they are boxed.

use super::HANDLE;
use crate::World;
use crate::code::Recipe;
use crate::code::boxing::{boxed_arguments, unboxed_result};
use ir::{Builder, Condition, Constant, Exit, Graph, Type, Value};
use model::{Classes, MethodId};

impl World<'_> {
    pub(in crate::code) fn method_handle_call(&self, mut builder: Builder, call: MethodId) -> Graph {
        let site = self.classes.method(call);
        let mut args = builder.parameters();
        let own = builder.load(self.field(HANDLE, "descriptor"), &args[..1]);
        let wanted = builder.string(&site.descriptor);
        let matches = builder.compare(Condition::Eq, own, wanted);
        let [same, different] = builder.branch(matches);
        let ready = builder.new_block();
        let handle = builder.add_param(ready, Type::Ref);
        builder.block = same;
        builder.jump(ready, &args[..1]);
        builder.block = different;
        let null = builder.constant(Constant::Null);
        if &*site.name == "invoke" {
            let recent = builder.call(self.method(HANDLE, "recentAdapter"), &[args[0], wanted]);
            let is_absent = builder.compare(Condition::Eq, recent, null);
            let [absent, present] = builder.branch(is_absent);
            builder.block = present;
            builder.jump(ready, &[recent]);
            builder.block = absent;
        }
        builder.graph.blocks[builder.block].cold = true;
        if let Some(adapted) = self.adapt_to_site(&mut builder, args[0], call) {
            builder.jump(ready, &[adapted]);
        }

        builder.block = ready;
        let invoker = builder.load(self.field(HANDLE, "invoker"), &[handle]);
        let null = builder.constant(Constant::Null);
        let is_composed = builder.compare(Condition::Eq, invoker, null);
        let [composed, direct] = builder.branch(is_composed);
        builder.block = direct;
        args[0] = invoker;
        let result = builder.call_virtual(self.method_for(Recipe::TypedCall { call }), &args);
        builder.exit(Exit::Return(site.signature.result.map(|_| result)));

        builder.block = composed;
        let arguments = boxed_arguments(&mut builder, 0);
        let result = builder.call_virtual(self.method(HANDLE, "apply"), &[handle, arguments]);
        let result = unboxed_result(&mut builder, result);
        builder.finish(result)
    }

    /// Ends the block, and gives `None`, if the site's descriptor names a missing class.
    fn adapt_to_site(&self, builder: &mut Builder, handle: Value, call: MethodId) -> Option<Value> {
        let site = self.classes.method(call);
        let (parameters, result) = model::split_descriptor(&site.descriptor)?;
        let mut mirrors = Vec::new();
        for descriptor in [result].into_iter().chain(parameters) {
            let Some(class) = self.classes.find_type(descriptor) else {
                let name = classpath::external_type(descriptor).replace('.', "/");
                frontend::throw_error(builder, "java/lang/NoClassDefFoundError", &name);
                return None;
            };
            mirrors.push(builder.constant(Constant::Class(class)));
        }
        let parameters = frontend::array_of_class(builder, self.class("[Ljava/lang/Class;"), &mirrors[1..]);
        let is_exact = builder.constant(&*site.name == "invokeExact");
        Some(builder.call(self.method(HANDLE, "adaptToSite"), &[handle, mirrors[0], parameters, is_exact]))
    }
}
