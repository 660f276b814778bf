//! Links `invokedynamic` and dynamic constants at build time, to ordinary code that does what the bootstrap
//! method's result would. `custom` is for the bootstrap methods that are not known here.

mod concat;
mod constants;
mod custom;
mod handle;
mod holder;
mod lambda;
mod records;
mod switches;

pub use constants::load_constant;
pub use holder::initialize_holder;

use crate::failure::Failure;
use crate::link::Site;
use classpath::{Entry, LinkErrorKind, MemberRef, NewMember};
use dashmap::DashMap;
use ir::{Block, Builder, Type, Value};
use model::{ClassId, Flags, Hints, MethodId};
use rustc_hash::FxBuildHasher;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

/// What has been generated so far, by name. A name depends only on the code that asks for it.
#[derive(Default)]
pub struct Generated {
    classes: DashMap<String, ClassId, FxBuildHasher>,
    concatenations: DashMap<String, MethodId, FxBuildHasher>,
}

/// A bootstrap method, with the name and type that a call site or a constant passes to it.
struct Bootstrap<'a> {
    site: Site<'a>,
    /// Of the bootstrap method's handle.
    kind: u8,
    method: MemberRef<'a>,
    name: &'a str,
    descriptor: &'a str,
    /// The pool indices of the static arguments.
    constants: Vec<u16>,
}

pub struct CallSite<'a> {
    bootstrap: Bootstrap<'a>,
    /// In the pool.
    index: u16,
    arguments: &'a [Value],
    /// The descriptors of the arguments.
    parameters: Vec<&'a str>,
    result: &'a str,
}

impl<'a> CallSite<'a> {
    pub fn new(
        site: Site<'a>,
        index: u16,
        bootstrap: u16,
        name: &'a str,
        descriptor: &'a str,
        arguments: &'a [Value],
    ) -> Result<CallSite<'a>, Failure> {
        let (parameters, result) = model::split_descriptor(descriptor).ok_or("Bad descriptor")?;
        Ok(CallSite {
            bootstrap: Bootstrap::new(site, bootstrap, name, descriptor)?,
            index,
            arguments,
            parameters,
            result,
        })
    }

    /// Emits what the call does, and returns its result.
    pub fn link(&self, builder: &mut Builder) -> Result<Value, Failure> {
        match (self.bootstrap.method.class, self.bootstrap.method.name) {
            ("java/lang/invoke/LambdaMetafactory", "metafactory") => lambda::link(self, builder, false),
            ("java/lang/invoke/LambdaMetafactory", "altMetafactory") => lambda::link(self, builder, true),
            ("java/lang/invoke/StringConcatFactory", "makeConcat") => concat::link(self, builder, false),
            ("java/lang/invoke/StringConcatFactory", "makeConcatWithConstants") => {
                concat::link(self, builder, true)
            }
            ("java/lang/runtime/ObjectMethods", "bootstrap") => records::link(self, builder),
            ("java/lang/runtime/SwitchBootstraps", "typeSwitch") => switches::link(self, builder, false),
            ("java/lang/runtime/SwitchBootstraps", "enumSwitch") => switches::link(self, builder, true),
            _ => custom::call(self, builder),
        }
    }
}

impl<'a> Bootstrap<'a> {
    fn new(site: Site<'a>, index: u16, name: &'a str, descriptor: &'a str) -> Result<Bootstrap<'a>, Failure> {
        let bootstrap = site.pool.bootstrap(index)?;
        let Entry::MethodHandle { kind, member } = site.pool.get(bootstrap.handle)? else {
            return Err("A bootstrap method is not a method handle".into());
        };
        Ok(Bootstrap { site, kind, method: member, name, descriptor, constants: bootstrap.arguments })
    }

    /// The pool index of a static argument.
    fn index(&self, position: usize) -> Result<u16, Failure> {
        self.constants.get(position).copied().ok_or_else(|| self.rejects("too few arguments"))
    }

    /// A static argument, which `pick` accepts if it is of the right sort.
    fn constant<T>(&self, position: usize, pick: impl FnOnce(Entry<'a>) -> Option<T>) -> Result<T, Failure> {
        let entry = self.site.pool.get(self.index(position)?)?;
        pick(entry).ok_or_else(|| self.rejects(&format!("argument {position}")))
    }

    fn class(&self, position: usize) -> Result<ClassId, Failure> {
        self.constant(position, |entry| matches!(entry, Entry::Class(_)).then_some(()))?;
        self.site.class(self.index(position)?)
    }

    fn text(&self, position: usize) -> Result<Vec<u16>, Failure> {
        self.constant(position, |entry| if let Entry::String(text) = entry { Some(text) } else { None })
    }

    fn handle(&self, position: usize) -> Result<handle::Handle<'a>, Failure> {
        let (kind, member) = self.constant(position, |entry| match entry {
            Entry::MethodHandle { kind, member } => Some((kind, member)),
            _ => None,
        })?;
        handle::Handle::resolve(self.site, kind, member)
    }

    fn rejects(&self, what: &str) -> Failure {
        self.failure(&format!("does not accept {what}"))
    }

    fn failure(&self, predicate: &str) -> Failure {
        let (class, name) = (self.method.class.replace('/', "."), &self.method.name);
        let message = format!("The bootstrap method {class}.{name} {predicate}");
        Failure::Link(LinkErrorKind::BootstrapMethod.error(message))
    }
}

/// Like the name of one of HotSpot's hidden classes, with a digest of `key` in place of the address.
fn hidden_class_name(site: &Site, sort: &str, key: impl Hash) -> String {
    let host = &model::Classes::class(site.classes, site.host()).name;
    format!("{host}$${sort}.{:#018x}", BuildHasherDefault::<DefaultHasher>::default().hash_one(key))
}

fn hidden_member(name: &str, descriptor: &str, flags: Flags) -> NewMember {
    NewMember { name: name.to_owned(), descriptor: descriptor.to_owned(), flags, hints: Hints::HIDDEN }
}

/// A block that several paths jump to, each with an int.
struct Outcome {
    block: Block,
    value: Value,
}

impl Outcome {
    fn new(builder: &mut Builder) -> Outcome {
        let block = builder.new_block();
        Outcome { block, value: builder.add_param(block, Type::I32) }
    }

    fn settle(&self, builder: &mut Builder, result: i32) {
        let result = builder.constant(result);
        builder.jump(self.block, &[result]);
    }

    /// Settles on `result` if the condition is as `expected`, and otherwise goes on.
    fn settle_if(&self, builder: &mut Builder, condition: Value, expected: bool, result: i32) {
        let blocks = builder.branch(condition);
        builder.block = blocks[usize::from(!expected)];
        self.settle(builder, result);
        builder.block = blocks[usize::from(expected)];
    }

    fn finish(self, builder: &mut Builder, otherwise: i32) -> Value {
        self.settle(builder, otherwise);
        builder.block = self.block;
        self.value
    }
}
