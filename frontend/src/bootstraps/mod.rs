//! Links `invokedynamic` and dynamic constants at build time, to ordinary code that does what the bootstrap
//! method's result would. `custom` is for the bootstrap methods that are not known here, and `twins` for those of
//! them that have an offline twin.

mod concat;
mod constants;
mod custom;
mod handle;
mod holder;
mod lambda;
mod records;
mod scala;
mod sites;
mod switches;
mod twins;

pub use constants::load_instruction_constant;
pub use holder::{Subject, generate as generate_for_holder};
pub use sites::{DynamicSite, Linking};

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
    /// By method and bci.
    pub sites: DashMap<(MethodId, u16), DynamicSite, FxBuildHasher>,
}

/// A bootstrap method, with the name and type that a call site or a constant passes to it.
struct Bootstrap<'a> {
    site: Site<'a>,
    /// The pool index of the call site or the constant.
    entry: u16,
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
    arguments: &'a [Value],
    /// The descriptors of the arguments.
    parameters: Vec<&'a str>,
    result: &'a str,
}

impl<'a> CallSite<'a> {
    pub fn new(site: Site<'a>, index: u16, arguments: &'a [Value]) -> Result<CallSite<'a>, Failure> {
        let bootstrap = Bootstrap::at(site, index)?;
        let (parameters, result) = model::split_descriptor(bootstrap.descriptor).ok_or("Bad descriptor")?;
        Ok(CallSite { bootstrap, arguments, parameters, result })
    }

    /// Emits what the call does, and returns its result.
    pub fn link(&self, builder: &mut Builder) -> Result<Value, Failure> {
        self.bootstrap.record(Linking::Offline);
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
            ("scala/runtime/LambdaDeserialize", "bootstrap") => scala::deserialize_lambda(self, builder),
            (scala::SYMBOL_LITERAL | scala::STRUCTURAL_CALL_SITE, "bootstrap") => scala::load(self, builder),
            _ => custom::call(self, builder),
        }
    }
}

impl<'a> Bootstrap<'a> {
    /// That of the call site or the dynamic constant with this pool index.
    fn at(site: Site<'a>, entry: u16) -> Result<Bootstrap<'a>, Failure> {
        let (Entry::Dynamic { bootstrap, name, descriptor }
        | Entry::InvokeDynamic { bootstrap, name, descriptor }) = site.pool.get(entry)?
        else {
            return Err("Illegal type at constant pool entry".into());
        };
        let bootstrap = site.pool.bootstrap(bootstrap)?;
        let Entry::MethodHandle { kind, member } = site.pool.get(bootstrap.handle)? else {
            return Err("A bootstrap method is not a method handle".into());
        };
        Ok(Bootstrap { site, entry, kind, method: member, name, descriptor, constants: bootstrap.arguments })
    }

    /// Records that the bootstrap method, or its twin, runs in the subject's holder.
    fn record_held(&self, subject: Subject, descriptor: &str) {
        let linking = match twins::twin_of(self) {
            Some(_) => Linking::Twin(holder::holder(&self.site, Subject::Plan(self.entry), twins::PLAN)),
            None => Linking::Bootstrap(holder::holder(&self.site, subject, descriptor)),
        };
        self.record(linking);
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
