//! What takes code to link, a constant or a call site, belongs to a hidden class: its holder.
//!
//! The holder's initializer links it, if the builder can evaluate that. Otherwise it is linked late, as on the JVM: each
//! thread that finds it unlinked tries, without a lock, and the first to finish decides for all.

use super::{constants, hidden_class_name, hidden_member, twins};
use crate::emit::{self, LINKAGE, OBJECT};
use crate::link::Site;
use crate::{Definition, Frontend, adapt};
use classpath::{Body, NewClass, NewMember};
use ir::{Access, Builder, Condition, Constant, Exit, Graph, Op, Place, Type, Value};
use model::{ClassId, Classes, Flags, Hints, MethodId};

const OUTCOME: &str = "Ljkiln/vm/Linkage$Outcome;";

// The holder's fields and methods.
const VALUE: usize = 0;
const IS_EVALUATED: usize = 1;
const LATE_OUTCOME: usize = 2;
const COMPUTE: usize = 1;
const LINK_LATE: usize = 2;

/// What is linked, by its index in the pool.
#[derive(Clone, Copy, Hash)]
pub enum Subject {
    /// Its class shares it.
    Constant(u16),
    /// Each instruction has its own.
    CallSite(u16),
    /// What the offline twin of that entry's bootstrap method decides.
    Plan(u16),
}

pub fn load(site: &Site, builder: &mut Builder, subject: Subject, descriptor: &str) -> Value {
    let id = holder(site, subject, descriptor);
    let holder = site.classes.class(id);
    builder.push(Op::Initialize(id), &[]);
    let is_evaluated = builder.load(holder.fields[IS_EVALUATED], &[]);
    let [evaluated, late] = builder.branch(is_evaluated);
    let done = builder.new_block();
    builder.block = evaluated;
    let value = builder.load(holder.fields[VALUE], &[]);
    builder.jump(done, &[value]);

    builder.block = late;
    let known = builder.load(holder.fields[LATE_OUTCOME], &[]);
    let outcome = or_else(builder, known, |builder| builder.call(holder.methods[LINK_LATE], &[]));
    let boxed = emit::call(builder, "jkiln/vm/Linkage$Outcome", "get", &format!("(){OBJECT}"), &[outcome]);
    let value = adapt(builder, boxed, OBJECT, descriptor);
    builder.jump(done, &[value]);

    builder.block = done;
    let value = builder.add_param(done, site.classes.field(holder.fields[VALUE]).kind.into());
    builder.graph.nodes[value].stamp = builder.declared(descriptor);
    value
}

/// The outcome, unless it is null.
fn or_else(builder: &mut Builder, outcome: Value, other: impl FnOnce(&mut Builder) -> Value) -> Value {
    let null = builder.constant(Constant::Null);
    let is_absent = builder.compare(Condition::Eq, outcome, null);
    let [absent, present] = builder.branch(is_absent);
    let done = builder.new_block();
    builder.block = present;
    builder.jump(done, &[outcome]);
    builder.block = absent;
    builder.graph.blocks[absent].cold = true;
    let other = other(builder);
    builder.jump(done, &[other]);
    builder.block = done;
    builder.add_param(done, Type::Ref)
}

pub fn holder(site: &Site, subject: Subject, descriptor: &str) -> ClassId {
    let classes = site.classes;
    let user = classes.method(site.method);
    let bci = matches!(subject, Subject::CallSite(_)).then_some(site.bci);
    // Each patch has a pool of its own.
    let method =
        (bci.is_some() || user.hints.contains(Hints::SUPPORT)).then_some((&user.name, &user.descriptor));
    let name = hidden_class_name(site, "Constant", (subject, method, bci));
    *site.frontend.generated.classes.entry(name.clone()).or_insert_with(|| {
        let member = |name, descriptor: &str, flags, hints| NewMember {
            hints,
            ..hidden_member(name, descriptor, Flags::STATIC | flags)
        };
        let class = classes.define_class(NewClass {
            flags: Flags::empty(),
            name,
            host: site.host(),
            superclass: emit::class(classes, "java/lang/Object"),
            interfaces: Vec::new(),
            fields: vec![
                member("VALUE", descriptor, Flags::FINAL, Hints::empty()),
                member("IS_EVALUATED", "Z", Flags::FINAL, Hints::empty()),
                member("lateOutcome", OUTCOME, Flags::VOLATILE, Hints::RUN_TIME_STATE),
            ],
            methods: vec![
                member("<clinit>", "()V", Flags::empty(), Hints::HIDDEN),
                member("compute", &format!("(){descriptor}"), Flags::empty(), Hints::HIDDEN),
                member(
                    "linkLate",
                    &format!("(){OUTCOME}"),
                    Flags::empty(),
                    Hints::HIDDEN | Hints::DONT_INLINE,
                ),
            ],
        });
        // They are generated only when they are asked for, since a constant may refer to itself.
        for &method in &classes.class(class).methods {
            site.frontend.definitions.insert(method, Definition::Holder { user: site.method, subject });
        }
        class
    })
}

pub fn generate(frontend: &Frontend, method: MethodId, user: MethodId, subject: Subject) -> Graph {
    let classes = frontend.classes;
    let holder = classes.class(classes.method(method).class);
    let mut builder = Builder::new(classes, method).with_frame();
    if method == holder.methods[COMPUTE] {
        let Body::Code(code) = classes.body(user) else { unreachable!("only bytecode loads constants") };
        let site = Site { frontend, classes, method: user, pool: code.pool, bci: 0 };
        let value = match subject {
            Subject::Constant(index) | Subject::CallSite(index) => {
                constants::compute(&site, &mut builder, index)
            }
            Subject::Plan(index) => twins::plan(&site, &mut builder, index),
        };
        match value {
            Ok(value) => builder.exit(Exit::Return(Some(value))),
            Err(failure) => failure.throw(&mut builder),
        }
        builder.graph
    } else if method == holder.methods[LINK_LATE] {
        link_late(builder, holder)
    } else {
        link_early(builder, holder)
    }
}

fn link_early(mut builder: Builder, holder: &model::Class) -> Graph {
    let is_build_time = builder.push(Op::IsBuildTime, &[]);
    let [building, done] = builder.branch(is_build_time);
    builder.block = building;
    let value = builder.call(holder.methods[COMPUTE], &[]);
    builder.store(holder.fields[VALUE], &[value]);
    builder.store(holder.fields[IS_EVALUATED], &[is_build_time]);
    builder.jump(done, &[]);
    builder.block = done;
    builder.finish(None)
}

fn link_late(mut builder: Builder, holder: &model::Class) -> Graph {
    let publish = |builder: &mut Builder, factory, parameter: &str, argument| {
        let own = emit::call(builder, LINKAGE, factory, &format!("({parameter}){OUTCOME}"), &[argument]);
        let null = builder.constant(Constant::Null);
        let exchange = Op::Memory(Place::Static(holder.fields[LATE_OUTCOME]), Access::CompareExchange);
        let earlier = builder.push(exchange, &[null, own]);
        let outcome = or_else(builder, earlier, |_| own);
        builder.exit(Exit::Return(Some(outcome)));
    };
    let value = emit::catch(
        &mut builder,
        |builder| builder.call(holder.methods[COMPUTE], &[]),
        |builder, exception| publish(builder, "failed", "Ljava/lang/Throwable;", exception),
    );
    let descriptor = &builder.classes.field(holder.fields[VALUE]).descriptor;
    let boxed = adapt(&mut builder, value, descriptor, OBJECT);
    publish(&mut builder, "linked", OBJECT, boxed);
    builder.graph
}
