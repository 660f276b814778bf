//! The graphs that do not come from bytecode.

mod assertions;
mod boxing;
mod constant_members;
mod formats;
mod handles;
mod initializers;
mod intrinsics;
mod invokers;
mod literal_patterns;
mod lowering;
mod natives;
mod proxies;
mod specialize;
mod unsafe_access;
mod unsupported;

use crate::World;
use classpath::{Body, NewClass, NewMember};
use ir::{Builder, Graph};
use model::{ClassId, Classes, Flags, Hints, MethodId};

pub(crate) use invokers::Invocation;
pub(crate) use proxies::{Proxied, ProxyCode};

/// A method that jkiln generates, once for each distinct recipe.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Recipe {
    /// Initializes a class at run time.
    Initializer(ClassId),
    /// The one method of a subclass of `jkiln.vm.Invoker`.
    Invoker(Invocation),
    /// Likewise, where each instance has a target of its own, in the batch with this number.
    Batch(usize),
    /// A method of a class that implements interfaces on behalf of a handler or of method handles.
    Proxy(ProxyCode),
    /// `invoke` or `invokeExact`, with its call site's descriptor.
    MethodHandleCall { call: MethodId },
    /// A virtual method of `Invoker` with that descriptor.
    TypedCall { call: MethodId },
    /// What that method does on one invoker.
    TypedInvoker { invoker: ClassId, call: MethodId },
    /// What an access mode, with its call site's descriptor, does on one class of `VarHandle`.
    VarHandleAccess { handle: ClassId, call: MethodId },
}

impl World<'_> {
    pub(crate) fn method_for(&self, recipe: Recipe) -> MethodId {
        if let Some(known) = self.generated.get(&recipe) {
            return *known;
        }
        *self.generated.entry(recipe).or_insert_with(|| {
            let method = self.declare(recipe);
            self.recipes.insert(method, recipe);
            method
        })
    }

    pub(crate) fn generate(&self, method: MethodId, recipe: Recipe) -> Graph {
        let builder = Builder::new(self.classes, method).with_frame();
        match recipe {
            Recipe::Initializer(class) => self.initializer(builder, class),
            Recipe::Invoker(_) | Recipe::Batch(_) => self.invoker(builder, recipe),
            Recipe::MethodHandleCall { call } => self.method_handle_call(builder, call),
            Recipe::TypedCall { .. } => builder.graph,
            Recipe::TypedInvoker { invoker, .. } => self.typed_invoker(builder, invoker),
            Recipe::Proxy(code) => self.proxy_code(builder, code),
            Recipe::VarHandleAccess { handle, call } => self.var_handle_method(builder, handle, call),
        }
    }

    fn declare(&self, recipe: Recipe) -> MethodId {
        let member = |name: &str, descriptor: &str, flags, hints| NewMember {
            name: name.into(),
            descriptor: descriptor.into(),
            flags: Flags::SYNTHETIC | flags,
            hints: Hints::HIDDEN | hints,
        };
        let like = |call, class, flags| {
            let call = self.classes.method(call);
            self.classes
                .define_method(class, member(&call.name, &call.descriptor, flags, Hints::FORCE_INLINE))
        };
        match recipe {
            Recipe::Initializer(class) => self
                .classes
                .define_method(class, member("<initialize>", "()V", Flags::STATIC, Hints::DONT_INLINE)),
            Recipe::Proxy(code) => self.declare_proxy_code(code),
            Recipe::Invoker(_) | Recipe::Batch(_) => {
                let invoke = self.classes.method(self.method("jkiln/vm/Invoker", "invoke"));
                let (host, number) = self.invoker_identity(recipe);
                let class = self.classes.define_class(NewClass {
                    flags: Flags::empty(),
                    name: format!("{}$$Invoker.{number:#x}", self.classes.class(host).name),
                    host,
                    superclass: invoke.class,
                    interfaces: Vec::new(),
                    fields: Vec::new(),
                    methods: vec![member(&invoke.name, &invoke.descriptor, Flags::PUBLIC, Hints::empty())],
                });
                self.classes.class(class).methods[0]
            }
            Recipe::MethodHandleCall { call } => like(call, self.classes.method(call).class, Flags::FINAL),
            Recipe::TypedCall { call } => like(call, self.class("jkiln/vm/Invoker"), Flags::NATIVE),
            Recipe::TypedInvoker { invoker: class, call }
            | Recipe::VarHandleAccess { handle: class, call } => like(call, class, Flags::FINAL),
        }
    }

    pub(crate) fn recipe_of(&self, method: MethodId) -> Option<Recipe> {
        self.recipes.get(&method).map(|entry| *entry)
    }

    /// The target of a virtual call that no class file implements. Such methods count as native.
    pub(crate) fn generated_target(&self, receiver: ClassId, call: MethodId) -> Option<MethodId> {
        let is_polymorphic = matches!(self.classes.body(call), Body::Polymorphic);
        Some(self.method_for(match (self.recipe_of(call), self.names(call)) {
            (Some(Recipe::TypedCall { call }), _) => Recipe::TypedInvoker { invoker: receiver, call },
            (Some(Recipe::Proxy(ProxyCode::Dispatch(method))), _) => self.handler_for(receiver, method),
            (_, ("java/lang/invoke/VarHandle", _)) => Recipe::VarHandleAccess { handle: receiver, call },
            (_, (_, "invoke" | "invokeExact")) if is_polymorphic => Recipe::MethodHandleCall { call },
            _ => return None,
        }))
    }
}
