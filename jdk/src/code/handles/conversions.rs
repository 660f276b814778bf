//! `asType` and `explicitCastArguments` on a constant handle.

use super::lowering::{Lowering, Returned};
use crate::names::{CLASS, OBJECT, OBJECT_TYPE};
use frontend::descriptor_of;
use ir::{Builder, Check, Condition, Constant, Exit, Op, Value};
use model::{ClassId, Classes, Kind, Shape};

/// A `MethodType`.
#[derive(PartialEq, Eq)]
pub(super) struct HandleType {
    pub parameters: Vec<ClassId>,
    pub result: ClassId,
}

impl HandleType {
    /// `None` if a class is missing.
    pub fn parse(classes: &dyn Classes, descriptor: &str) -> Option<HandleType> {
        let (parameters, result) = model::split_descriptor(descriptor)?;
        let parameters = parameters.into_iter().map(|ty| classes.find_type(ty)).collect::<Option<_>>()?;
        Some(HandleType { parameters, result: classes.find_type(result)? })
    }

    pub fn descriptor(&self, classes: &dyn Classes) -> String {
        let parameters: String = self.parameters.iter().map(|&ty| descriptor_of(classes, ty)).collect();
        format!("({parameters}){}", descriptor_of(classes, self.result))
    }
}

/// Whether a primitive value becomes one of the other kind without a cast.
pub(super) fn widens(from: Kind, to: Kind) -> bool {
    use Kind::{Byte, Char, Double, Float, Int, Long, Short};
    from == to
        || matches!(
            (from, to),
            (Byte, Short)
                | (Byte | Short | Char, Int)
                | (Byte | Short | Char | Int, Long)
                | (Byte | Short | Char | Int | Long, Float)
                | (Byte | Short | Char | Int | Long | Float, Double)
        )
}

impl Lowering<'_, '_> {
    /// Calls the handle's `asType(wanted)`; `None` if there is no such thing.
    pub fn call_as(
        &self,
        builder: &mut Builder,
        handle: Constant,
        wanted: &HandleType,
        args: &[Value],
    ) -> Option<Returned> {
        let (classes, own) = (self.world.classes, self.type_of(handle));
        let mut types = own.parameters.clone();
        let is_passed = |array| wanted.parameters.last().is_some_and(|&last| classes.is_subtype(last, array));
        let collected = types.last().copied().filter(|&array| {
            self.sort_of(handle) == "AsVarargsCollector" && !(args.len() == types.len() && is_passed(array))
        });
        if let Some(array) = collected {
            types.pop();
            types.resize(args.len().max(types.len()), classes.class(array).component()?);
        }
        let pairs = || wanted.parameters.iter().zip(&types).chain([(&own.result, &wanted.result)]);
        if types.len() != args.len() || !pairs().all(|(&from, &to)| self.converts(from, to)) {
            return None;
        }
        let triples = args.iter().zip(&wanted.parameters).zip(types);
        let mut args: Vec<_> =
            triples.filter_map(|((&arg, &from), to)| self.convert(builder, Some(arg), from, to)).collect();
        if let Some(array) = collected {
            let elements = args.split_off(own.parameters.len() - 1);
            args.push(frontend::array_of_class(builder, array, &elements));
        }
        let result = self.call(builder, handle, &args);
        Some(self.convert(builder, result, own.result, wanted.result))
    }

    pub fn conversion(&self, builder: &mut Builder, handle: Constant, args: &[Value]) -> Returned {
        let target = self.field(handle, "target");
        let (outer, inner) = (self.type_of(handle), self.type_of(target));
        let is_explicit = !self.field(handle, "isExplicit").is_zero();
        let classes = self.world.classes;
        // Code that has been compiled trusts its types, so it cannot hold an unchecked interface.
        let is_unchecked = |(&from, &to): (&ClassId, &ClassId)| {
            classes.class(to).is_interface() && !classes.is_subtype(from, to)
        };
        let pairs = || outer.parameters.iter().zip(&inner.parameters).chain([(&inner.result, &outer.result)]);
        if is_explicit && pairs().any(is_unchecked) {
            return self.boxed(builder, handle, args);
        }
        let convert = if is_explicit { Lowering::cast_explicitly } else { Lowering::convert };
        let triples = args.iter().zip(outer.parameters).zip(inner.parameters);
        let args: Vec<_> =
            triples.filter_map(|((&arg, from), to)| convert(self, builder, Some(arg), from, to)).collect();
        let result = self.call(builder, target, &args);
        convert(self, builder, result, inner.result, outer.result)
    }

    /// The types are such that [`Lowering::converts`] holds.
    pub fn convert(&self, builder: &mut Builder, value: Returned, from: ClassId, to: ClassId) -> Returned {
        let classes = self.world.classes;
        let Some(value) = value.filter(|_| self.kind(to).is_some()) else { return self.zero(builder, to) };
        if self.kind(from) != Some(Kind::Reference) || self.kind(to) != Some(Kind::Reference) {
            return Some(frontend::adapt(
                builder,
                value,
                &descriptor_of(classes, from),
                &descriptor_of(classes, to),
            ));
        }
        if !classes.is_subtype(from, to) {
            self.cast(builder, value, to);
        }
        Some(value)
    }

    pub fn zero(&self, builder: &mut Builder, ty: ClassId) -> Returned {
        self.kind(ty).map(|kind| builder.constant(Constant::zero(kind.into())))
    }

    /// `None` for `void`.
    pub fn kind(&self, ty: ClassId) -> Option<Kind> {
        match self.world.classes.class(ty).shape {
            Shape::Primitive(kind) => kind,
            _ => Some(Kind::Reference),
        }
    }

    /// As `MethodType.canConvert`.
    fn converts(&self, from: ClassId, to: ClassId) -> bool {
        let (classes, wrapper) = (self.world.classes, |kind| self.world.class(frontend::wrapper(kind)));
        match (self.kind(from), self.kind(to)) {
            (None, _) | (_, None) | (Some(Kind::Reference), Some(Kind::Reference)) => true,
            (Some(kind), Some(Kind::Reference)) => classes.is_subtype(wrapper(kind), to),
            (Some(Kind::Reference), Some(kind)) => {
                classes.is_subtype(wrapper(kind), from)
                    || Kind::PRIMITIVES.into_iter().any(|own| wrapper(own) == from && widens(own, kind))
            }
            (Some(from), Some(to)) => widens(from, to),
        }
    }

    /// Fails with the message of `Class.cast`, as the JDK's handles do.
    fn cast(&self, builder: &mut Builder, value: Value, class: ClassId) {
        let null = builder.constant(Constant::Null);
        let is_null = builder.compare(Condition::Eq, value, null);
        let [passed, present] = builder.branch(is_null);
        builder.block = present;
        let is_instance = builder.push(Op::InstanceOf(class), &[value]);
        frontend::unless(builder, is_instance, |builder| {
            let mirror = builder.constant(Constant::Class(class));
            builder.call(self.world.method(CLASS, "cast"), &[mirror, value]);
            builder.exit(Exit::Unreachable);
        });
        builder.jump(passed, &[]);
        builder.block = passed;
        builder.check(Check::Cast(class), &[value]);
    }

    fn cast_explicitly(
        &self,
        builder: &mut Builder,
        value: Returned,
        from: ClassId,
        to: ClassId,
    ) -> Returned {
        let (Some(argument), Some(source), Some(kind)) = (value, self.kind(from), self.kind(to)) else {
            return self.convert(builder, value, from, to);
        };
        match (source, kind) {
            (Kind::Reference, Kind::Reference) => self.convert(builder, value, from, to),
            (Kind::Reference, _) | (_, Kind::Reference) => {
                let object = self.world.class(OBJECT);
                let boxed =
                    frontend::adapt(builder, argument, &descriptor_of(self.world.classes, from), OBJECT_TYPE);
                let [source, wanted] = [object, to].map(|ty| builder.constant(Constant::Class(ty)));
                let args = [boxed, source, wanted, builder.constant(true)];
                let result = builder.call(self.world.method("java/lang/invoke/Conversion", "convert"), &args);
                self.convert(builder, Some(result), object, to)
            }
            _ if kind.size() < Kind::Int.size() => {
                let int = builder.convert(argument, Kind::Int);
                Some(builder.convert(int, kind))
            }
            _ => Some(builder.convert(argument, kind)),
        }
    }
}
