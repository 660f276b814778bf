//! `LambdaMetafactory`: a hidden class for each call site.

use super::handle::Handle;
use super::{Bootstrap, CallSite, hidden_class_name, hidden_member};
use crate::adapt;
use crate::emit::{self, OBJECT};
use crate::failure::Failure;
use classpath::{Entry, NewClass, NewMember};
use ir::{Builder, Constant, Exit, Graph, Op, Order, Value};
use model::{ClassId, Classes, Flags, Hints, MethodId};

const FLAG_SERIALIZABLE: i32 = 1;
const FLAG_MARKERS: i32 = 2;
const FLAG_BRIDGES: i32 = 4;
const WRITE_REPLACE: &str = "writeReplace";

struct Lambda<'a> {
    call: &'a CallSite<'a>,
    implementation: Handle<'a>,
    /// The functional interface comes first.
    interfaces: Vec<ClassId>,
    /// That of the interface's method, and then those of its bridges.
    descriptors: Vec<&'a str>,
    /// The method's descriptor once type variables are filled in.
    instantiated: &'a str,
    is_serializable: bool,
}

pub fn link(call: &CallSite, builder: &mut Builder, is_alternative: bool) -> Result<Value, Failure> {
    let site = call.bootstrap.site;
    let lambda = Lambda::read(call, is_alternative)?;
    let host = site.classes.method(site.method);
    let name =
        hidden_class_name(&site, "Lambda", (&host.name, &host.descriptor, site.bci, call.bootstrap.entry));
    let class = *site.frontend.generated.classes.entry(name.clone()).or_insert_with(|| lambda.define(name));

    builder.push(Op::Initialize(class), &[]);
    let fields = &site.classes.class(class).fields;
    if call.arguments.is_empty() {
        return Ok(builder.load(fields[0], &[]));
    }
    let instance = builder.push(Op::New(class), &[]);
    for (&field, &captured) in fields.iter().zip(call.arguments) {
        builder.store(field, &[instance, captured]);
    }
    builder.push(Op::Fence(Order::Plain), &[]);
    Ok(instance)
}

impl<'a> Lambda<'a> {
    fn read(call: &'a CallSite<'a>, is_alternative: bool) -> Result<Lambda<'a>, Failure> {
        let bootstrap = &call.bootstrap;
        let mut lambda = Lambda {
            call,
            interfaces: vec![bootstrap.site.type_of(call.result)?],
            descriptors: vec![method_type(bootstrap, 0)?],
            implementation: bootstrap.handle(1)?,
            instantiated: method_type(bootstrap, 2)?,
            is_serializable: false,
        };
        if is_alternative {
            lambda.read_options()?;
        }
        let arity = |descriptor: &&str| parts(descriptor).0.len() + call.arguments.len();
        let expected = lambda.implementation.parameters.len();
        if lambda.implementation.kind <= Handle::LAST_FIELD_KIND
            || lambda.descriptors.iter().chain([&lambda.instantiated]).any(|it| arity(it) != expected)
        {
            return Err(bootstrap.rejects("an implementation that does not fit the interface's method"));
        }
        if !lambda.interfaces.iter().all(|&class| bootstrap.site.classes.class(class).is_interface()) {
            return Err(bootstrap.rejects("a class in place of an interface"));
        }
        Ok(lambda)
    }

    fn read_options(&mut self) -> Result<(), Failure> {
        let bootstrap = &self.call.bootstrap;
        let integer = |position| {
            bootstrap.constant(position, |entry| if let Entry::Int(n) = entry { Some(n) } else { None })
        };
        let flags = integer(3)?;
        let mut next = 4;
        // The positions of a list that its length precedes.
        let mut list = |flag: i32| -> Result<std::ops::Range<usize>, Failure> {
            if flags & flag == 0 {
                return Ok(0..0);
            }
            let start = next + 1;
            next = start + integer(next)?.max(0) as usize;
            Ok(start..next)
        };
        for position in list(FLAG_MARKERS)? {
            push_new(&mut self.interfaces, bootstrap.class(position)?);
        }
        for position in list(FLAG_BRIDGES)? {
            push_new(&mut self.descriptors, method_type(bootstrap, position)?);
        }
        self.is_serializable = flags & FLAG_SERIALIZABLE != 0;
        let classes = bootstrap.site.classes;
        let serializable = emit::class(classes, "java/io/Serializable");
        if self.is_serializable
            && !self.interfaces.iter().any(|&class| classes.is_subtype(class, serializable))
        {
            self.interfaces.push(serializable);
        }
        Ok(())
    }

    fn define(&self, name: String) -> ClassId {
        let Bootstrap { site, name: method_name, .. } = self.call.bootstrap;
        let private = Flags::PRIVATE | Flags::FINAL;
        let field = |name: &str, descriptor, flags| NewMember {
            hints: Hints::empty(),
            ..hidden_member(name, descriptor, flags)
        };
        let captured = (1..).zip(&self.call.parameters);
        let mut fields: Vec<_> =
            captured.map(|(n, descriptor)| field(&format!("arg${n}"), descriptor, private)).collect();
        let mut methods: Vec<_> = self
            .descriptors
            .iter()
            .map(|descriptor| hidden_member(method_name, descriptor, Flags::PUBLIC))
            .collect();
        if self.is_serializable {
            methods.push(hidden_member(WRITE_REPLACE, &format!("(){OBJECT}"), private));
        }
        if fields.is_empty() {
            let instance = field("INSTANCE", self.call.result, private | Flags::STATIC);
            fields.push(NewMember { hints: Hints::ADDED, ..instance });
            methods.push(hidden_member("<clinit>", "()V", Flags::STATIC));
        }

        let superclass = emit::class(site.classes, "java/lang/Object");
        let interfaces = self.interfaces.clone();
        let class = site.classes.define_class(NewClass {
            flags: Flags::empty(),
            name,
            host: site.host(),
            superclass,
            interfaces,
            fields,
            methods,
        });
        for (index, &method) in site.classes.class(class).methods.iter().enumerate() {
            site.frontend.define(match self.descriptors.get(index) {
                Some(descriptor) => self.forward(method, descriptor),
                None if site.classes.method(method).is_static() => self.create_singleton(method),
                None => self.write_replace(method),
            });
        }
        class
    }

    fn builder(&self, method: MethodId) -> Builder<'a> {
        Builder::new(self.call.bootstrap.site.classes, method).with_frame()
    }

    /// Loads the captured values, each with its descriptor.
    fn captured(&self, builder: &mut Builder) -> Vec<(Value, &'a str)> {
        let classes = builder.classes;
        let this = builder.graph.parameters()[0];
        let fields = &classes.class(classes.method(builder.graph.method).class).fields;
        let captured = fields.iter().zip(&self.call.parameters);
        captured.map(|(&field, &descriptor)| (builder.load(field, &[this]), descriptor)).collect()
    }

    fn forward(&self, method: MethodId, descriptor: &str) -> Graph {
        let mut builder = self.builder(method);
        let (erased, result) = parts(descriptor);
        let mut arguments = self.captured(&mut builder);
        let parameters = builder.parameters().into_iter().skip(1);
        for ((value, from), to) in parameters.zip(erased).zip(parts(self.instantiated).0) {
            arguments.push((adapt(&mut builder, value, from, to), to));
        }
        match self.implementation.invoke(&mut builder, &arguments) {
            Ok(value) => {
                let value = adapt(&mut builder, value, &self.implementation.result, result);
                builder.exit(Exit::Return((result != "V").then_some(value)));
            }
            Err(failure) => failure.throw(&mut builder),
        }
        builder.graph
    }

    fn create_singleton(&self, initializer: MethodId) -> Graph {
        let mut builder = self.builder(initializer);
        let class = builder.classes.method(initializer).class;
        let instance = builder.push(Op::New(class), &[]);
        builder.store(builder.classes.class(class).fields[0], &[instance]);
        builder.finish(None)
    }

    fn write_replace(&self, method: MethodId) -> Graph {
        const SERIALIZED: &str = "java/lang/invoke/SerializedLambda";
        let mut builder = self.builder(method);
        let (classes, Handle { kind, member, .. }) = (builder.classes, &self.implementation);
        let captured = self.captured(&mut builder);
        let boxed: Vec<_> =
            captured.into_iter().map(|(value, from)| adapt(&mut builder, value, from, OBJECT)).collect();

        let class = emit::class(classes, SERIALIZED);
        builder.push(Op::Initialize(class), &[]);
        let arguments = [
            builder.push(Op::New(class), &[]),
            builder.constant(Constant::Class(self.call.bootstrap.site.host())),
            builder.string(&classes.class(self.interfaces[0]).name),
            builder.string(self.call.bootstrap.name),
            builder.string(self.descriptors[0]),
            builder.constant(i32::from(*kind)),
            builder.string(&classes.class(self.implementation.declaring_class()).name),
            builder.string(member.name),
            builder.string(member.descriptor),
            builder.string(self.instantiated),
            emit::array(&mut builder, "[Ljava/lang/Object;", &boxed),
        ];
        let (three, four) = (emit::STRING.repeat(3), emit::STRING.repeat(4));
        let descriptor = format!("(Ljava/lang/Class;{three}I{four}[{OBJECT})V");
        emit::call(&mut builder, SERIALIZED, "<init>", &descriptor, &arguments);
        builder.finish(Some(arguments[0]))
    }
}

/// A static argument that is a well-formed method descriptor.
pub fn method_type<'a>(bootstrap: &Bootstrap<'a>, position: usize) -> Result<&'a str, Failure> {
    bootstrap.constant(position, |entry| match entry {
        Entry::MethodType(descriptor) => model::split_descriptor(descriptor).map(|_| descriptor),
        _ => None,
    })
}

fn parts(descriptor: &str) -> (Vec<&str>, &str) {
    model::split_descriptor(descriptor).unwrap_or_default()
}

fn push_new<T: PartialEq>(list: &mut Vec<T>, item: T) {
    if !list.contains(&item) {
        list.push(item);
    }
}
