//! The graphs that do not come from bytecode.

mod initializers;
mod intrinsics;
mod invokers;
mod natives;
mod proxy_methods;
mod specialize;
mod unsafe_access;
mod var_handles;

use crate::World;
use classpath::{NewClass, NewMember};
use ir::{Builder, Graph};
use model::{ClassId, Classes, Flags, Hints, MethodId};

pub(crate) use invokers::Invocation;

/// A method that jkiln generates, once for each distinct recipe.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Recipe {
    /// Initializes a class at run time.
    Initializer(ClassId),
    /// The one method of a subclass of `jkiln.vm.Invoker`.
    Invoker(Invocation),
    /// Passes the call to a proxy's handler, with the `Method` at this index. It is declared with its class.
    ProxyMethod { index: i32 },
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
            Recipe::Invoker(invocation) => self.invoker(builder, invocation),
            Recipe::ProxyMethod { index } => self.proxy_method(builder, index),
            Recipe::VarHandleAccess { handle, call } => self.var_handle_access(builder, handle, call),
        }
    }

    fn declare(&self, recipe: Recipe) -> MethodId {
        let member = |name: &str, descriptor: &str, flags, hints| NewMember {
            name: name.into(),
            descriptor: descriptor.into(),
            flags: Flags::SYNTHETIC | flags,
            hints: Hints::HIDDEN | hints,
        };
        match recipe {
            Recipe::Initializer(class) => self
                .classes
                .define_method(class, member("<initialize>", "()V", Flags::STATIC, Hints::DONT_INLINE)),
            Recipe::ProxyMethod { .. } => unreachable!("it is declared with its class"),
            Recipe::Invoker(invocation) => {
                let invoke = self.classes.method(self.method("jkiln/vm/Invoker", "invoke"));
                let (host, number) = self.invoker_identity(invocation);
                let class = self.classes.define_class(NewClass {
                    name: format!("{}$$Invoker.{number:#x}", self.classes.class(host).name),
                    host,
                    superclass: invoke.class,
                    interfaces: Vec::new(),
                    fields: Vec::new(),
                    methods: vec![member(&invoke.name, &invoke.descriptor, Flags::PUBLIC, Hints::empty())],
                });
                self.classes.class(class).methods[0]
            }
            Recipe::VarHandleAccess { handle, call } => {
                let call = self.classes.method(call);
                self.classes.define_method(
                    handle,
                    member(&call.name, &call.descriptor, Flags::FINAL, Hints::FORCE_INLINE),
                )
            }
        }
    }
}
