//! What takes code to link, a constant or a call site, is a field of a hidden class. That class's initializer
//! computes it once, at build time where possible, or keeps the error that every use then throws.

use super::{constants, hidden_class_name, hidden_member};
use crate::emit::{self, LINKAGE};
use crate::link::Site;
use crate::{Definition, Frontend};
use classpath::{Body, NewClass, NewMember};
use ir::{Builder, Condition, Constant, Exit, Graph, Op, Value};
use model::{ClassId, Classes, Flags, Hints, MethodId};

const ERROR: &str = "Ljava/lang/Error;";
const VALUE: usize = 0;
const FAILURE: usize = 1;

/// Who shares the result of linking a pool entry.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    Class,
    Instruction,
}

pub fn load(site: &Site, builder: &mut Builder, index: u16, descriptor: &str, scope: Scope) -> Value {
    let holder = holder(site, index, descriptor, scope);
    let fields = &site.classes.class(holder).fields;
    builder.push(Op::Initialize(holder), &[]);
    let (failure, null) = (builder.load(fields[FAILURE], &[]), builder.constant(Constant::Null));
    let is_linked = builder.compare(Condition::Eq, failure, null);
    emit::unless(builder, is_linked, |builder| {
        emit::call(builder, LINKAGE, "throwAgain", &format!("({ERROR})V"), &[failure]);
        builder.exit(Exit::Unreachable);
    });
    builder.load(fields[VALUE], &[])
}

/// The initializer is generated only when it is asked for, since a constant may refer to itself.
fn holder(site: &Site, index: u16, descriptor: &str, scope: Scope) -> ClassId {
    let classes = site.classes;
    let user = classes.method(site.method);
    // Each patch has a pool of its own.
    let is_per_method = scope == Scope::Instruction || user.hints.contains(Hints::SUPPORT);
    let method = is_per_method.then_some((&user.name, &user.descriptor));
    let name = hidden_class_name(
        site,
        "Constant",
        (index, method, (scope == Scope::Instruction).then_some(site.bci)),
    );
    *site.frontend.generated.classes.entry(name.clone()).or_insert_with(|| {
        let field = |(name, descriptor)| NewMember {
            hints: Hints::empty(),
            ..hidden_member(name, descriptor, Flags::STATIC | Flags::FINAL)
        };
        let class = classes.define_class(NewClass {
            flags: Flags::empty(),
            name,
            host: site.host(),
            superclass: emit::class(classes, "java/lang/Object"),
            interfaces: Vec::new(),
            fields: [("VALUE", descriptor), ("FAILURE", ERROR)].map(field).into(),
            methods: vec![hidden_member("<clinit>", "()V", Flags::STATIC)],
        });
        let definition = Definition::Constant { user: site.method, index };
        site.frontend.definitions.insert(classes.class(class).methods[0], definition);
        class
    })
}

pub fn initialize_holder(frontend: &Frontend, initializer: MethodId, user: MethodId, index: u16) -> Graph {
    let classes = frontend.classes;
    let Body::Code(code) = classes.body(user) else { unreachable!("only bytecode loads constants") };
    let site = Site { frontend, classes, method: user, pool: code.pool, bci: 0 };
    let fields = &classes.class(classes.method(initializer).class).fields;
    let mut builder = Builder::new(classes, initializer).with_frame();
    let store = |builder: &mut Builder, field: usize, value| {
        builder.store(fields[field], &[value]);
        builder.exit(Exit::Return(None));
    };
    emit::catch(
        &mut builder,
        |builder| match constants::compute(&site, builder, index) {
            Ok(value) => store(builder, VALUE, value),
            Err(failure) => failure.throw(builder),
        },
        |builder, exception| {
            let descriptor = format!("(Ljava/lang/Throwable;){ERROR}");
            let error = emit::call(builder, LINKAGE, "bootstrapFailure", &descriptor, &[exception]);
            store(builder, FAILURE, error);
        },
    );
    builder.graph
}
