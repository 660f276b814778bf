//! An access through a `VarHandle` is a virtual call. Each class of handle has a static method for each mode that it
//! supports, and gets an adapter to it for each descriptor that call sites use. A constant handle thus inlines
//! down to one memory access, and any other costs a dispatch.

use crate::World;
use ir::{Builder, Exit, Graph, Op};
use model::{ClassId, Classes, Kind, MethodId};

const FAILURES: &str = "java/lang/invoke/VarHandleFailures";

impl World<'_> {
    pub(super) fn var_handle_access(&self, mut builder: Builder, handle: ClassId, call: MethodId) -> Graph {
        let mut args = builder.parameters();
        let site = self.classes.method(call);
        if &*self.classes.class(handle).name == "java/lang/invoke/LazyInitializingVarHandle" {
            args[0] = builder.call_virtual(self.method("java/lang/invoke/VarHandle", "target"), &args[..1]);
            let result = builder.call_virtual(call, &args);
            return builder.finish(Some(result));
        }
        let mut lineage = std::iter::successors(Some(handle), |&class| self.classes.class(class).superclass)
            .flat_map(|class| self.classes.class(class).methods.iter().copied());
        let is_mode = |&method: &MethodId| {
            self.classes.method(method).is_static() && self.is_member(method, &site.name)
        };
        let Some(mode) = lineage.find(is_mode) else { return self.fail(builder, "unsupported", call) };

        let parts =
            |method| model::split_descriptor(&self.classes.method(method).descriptor).unwrap_or_default();
        let ((given, wanted_result), (wanted, given_result)) = (parts(call), parts(mode));
        let fits = given.len() + 1 == wanted.len()
            && given.iter().zip(&wanted[1..]).all(|(from, to)| converts(from, to))
            && (wanted_result == "V" || given_result == "V" || converts(given_result, wanted_result));
        if !fits {
            return self.fail(builder, "wrongType", call);
        }
        for ((arg, from), to) in args[1..].iter_mut().zip(given).zip(&wanted[1..]) {
            *arg = frontend::adapt(&mut builder, *arg, from, to);
        }
        builder.push(Op::Initialize(self.classes.method(mode).class), &[]);
        let result = builder.call(mode, &args);
        let result = site.signature.result.map(|kind| match given_result {
            "V" => builder.constant(ir::Constant::zero(kind.into())),
            _ => frontend::adapt(&mut builder, result, given_result, wanted_result),
        });
        builder.finish(result)
    }

    fn fail(&self, mut builder: Builder, failure: &str, call: MethodId) -> Graph {
        let site = self.classes.method(call);
        let access = builder.string(&format!("{}{}", site.name, site.descriptor));
        let exception = builder.call(self.method(FAILURES, failure), &[access]);
        builder.exit(Exit::Throw(exception));
        builder.graph
    }
}

/// Whether a value of one field descriptor could ever become one of the other. Casts are checked at run time.
fn converts(from: &str, to: &str) -> bool {
    use Kind::{Boolean, Byte, Char, Double, Float, Int, Long, Reference, Short};
    let kind = |descriptor: &str| Kind::from_letter(descriptor.as_bytes()[0]);
    let may_be_box = |descriptor: &str| descriptor.starts_with("Ljava/lang/");
    match (kind(from), kind(to)) {
        (Some(from), Some(to)) if from == to => true,
        (Some(Reference), Some(_)) => may_be_box(from),
        (Some(_), Some(Reference)) => may_be_box(to),
        (Some(Boolean), _) => false,
        (Some(Byte), Some(Short)) | (Some(Byte | Short | Char), Some(Int)) => true,
        (Some(Byte | Short | Char | Int), Some(Long))
        | (Some(Byte | Short | Char | Int | Long), Some(Float)) => true,
        (_, to) => to == Some(Double),
    }
}
