//! Folds checks, type tests, memory accesses and calls.

use super::knowledge::Known;
use super::stamps::MAX_CLASSES;
use super::walk::{Fold, Walk};
use ir::{Access, Check, Condition, Constant, Initialization, Op, Place, Stamp, Value};
use model::{ClassId, Kind, MethodId};
use std::sync::Arc;

/// A call with more possible receivers than this is not searched for a single target.
const MAX_DISPATCHED: usize = 4 * MAX_CLASSES;

impl Walk<'_> {
    pub fn fold_object_operation(&mut self, value: Value) -> Fold {
        let node = &self.graph.nodes[value];
        let constant = |constant: Option<Constant>| constant.map_or(Fold::Keep, Fold::Constant);
        match (&node.op, &node.args[..]) {
            (&Op::Check(check), args) => match self.decide_check(check, args) {
                Some(true) => Fold::Remove,
                Some(false) => Fold::Fails,
                None => Fold::Keep,
            },
            (&Op::InstanceOf(class), &[object]) => self.fold_instance_of(value, object, class),
            (Op::ClassOf, &[object]) => constant(self.exact_class(object).map(Constant::Class)),
            (Op::IsSubtype, &[class, supertype]) => self.fold_is_subtype(value, class, supertype),
            (Op::Length, &[array]) => match &self.graph.nodes[array] {
                ir::Node { op: Op::NewArray(_) | Op::NewArrayLike, args, .. } => {
                    Fold::Value(args[args.len() - 1])
                }
                _ => constant(
                    self.object(array).and_then(|it| self.world.constants.length(it)).map(Constant::Int),
                ),
            },
            (Op::NewArrayLike, &[array, length]) => match self.exact_class(array) {
                Some(class) => self.rewrite(value, Op::NewArray(class), &[length]),
                None => Fold::Keep,
            },
            (&Op::Memory(Place::Raw(kind), access), _) => {
                self.fold_raw(value, kind, access).unwrap_or(Fold::Keep)
            }
            (&Op::Memory(place, Access::Load(_)), args) => {
                constant(self.settled_value(place, args).filter(|constant| Some(constant.ty()) == node.ty))
            }
            (&Op::Initialize(class), _)
                if self.find(Op::Initialize(class), &[]).is_some()
                    || self.world.constants.initialization(class) == Initialization::Done =>
            {
                Fold::Remove
            }
            (Op::CallVirtual { method, receivers }, _) => self.bind(value, *method, receivers.clone()),
            (Op::IsBuildTime, _) => Fold::Constant(false.into()),
            (Op::KeepAlive, &[object]) if self.constant(object).is_some() => Fold::Remove,
            _ => Fold::Keep,
        }
    }

    /// The constant that `value` is, unless that is null.
    fn object(&self, value: Value) -> Option<Constant> {
        self.graph.constant(value).filter(|&constant| constant != Constant::Null)
    }

    /// In dead code, a stamp may name a class that the analysis has left out.
    fn exact_class(&self, object: Value) -> Option<ClassId> {
        let stamp = self.known.stamp(object);
        let class = stamp.class.filter(|_| stamp.exact && !self.known.get(object).is_null)?;
        self.world
            .facts
            .is_none_or(|facts| facts.instantiated_subtypes(class).contains(&class))
            .then_some(class)
    }

    /// Whether the check passes, if that is known.
    fn decide_check(&self, check: Check, args: &[Value]) -> Option<bool> {
        let Known { range, stamp, is_null } = self.known.get(args[0]);
        let has_passed = || self.find(Op::Check(check), args).is_some();
        let (passes, fails) = match check {
            Check::NotNull => (stamp.non_null, is_null),
            Check::Bounds => (
                (range.low >= 0 && self.known.is_at_most(args[0], args[1], -1)) || has_passed(),
                range.high < 0 || range.low >= self.known.range(args[1]).high,
            ),
            Check::NotZero => return self.truth(args[0]),
            Check::ArraySize => (range.low >= 0, range.high < 0),
            Check::Cast(class) => {
                let is_instance = self.is_instance(args[0], class);
                (is_null || is_instance == Some(true), stamp.non_null && is_instance == Some(false))
            }
            Check::Store => (self.can_store(args[0], args[1]) || has_passed(), false),
        };
        (passes || fails).then_some(passes)
    }

    fn can_store(&self, array: Value, object: Value) -> bool {
        let source = &self.graph.nodes[object];
        let is_own_element = matches!(source.op, Op::Memory(Place::Element(_), _)) && source.args[0] == array;
        let fits = |array: &ClassId| {
            let component = self.world.classes.class(*array).component();
            component.is_some_and(|component| self.is_instance(object, component) == Some(true))
        };
        let stamp = self.known.stamp(array);
        let arrays = match &stamp.class {
            Some(class) if stamp.exact => Some(std::slice::from_ref(class)),
            class => class.and_then(|class| self.world.instances_of(class)),
        };
        self.known.get(object).is_null
            || is_own_element
            || arrays.is_some_and(|arrays| arrays.len() <= MAX_CLASSES && arrays.iter().all(fits))
    }

    /// Whether `object`, unless it is null, is an instance of the class.
    fn is_instance(&self, object: Value, class: ClassId) -> Option<bool> {
        let by_stamp = self.world.is_instance(self.known.stamp(object), class);
        by_stamp.or_else(|| self.find(Op::Check(Check::Cast(class)), &[object]).map(|_| true))
    }

    pub fn decide_instance_of(&self, object: Value, class: ClassId) -> Option<bool> {
        let known = self.known.get(object);
        if known.is_null {
            return Some(false);
        }
        self.is_instance(object, class).filter(|&is_instance| !is_instance || known.stamp.non_null)
    }

    fn fold_instance_of(&mut self, value: Value, object: Value, class: ClassId) -> Fold {
        if let Some(answer) = self.decide_instance_of(object, class) {
            return Fold::Constant(answer.into());
        }
        if self.is_instance(object, class) != Some(true) {
            return Fold::Keep;
        }
        let null = self.constant_node(Constant::Null);
        self.rewrite(value, Op::Compare(Condition::Ne), &[object, null])
    }

    fn fold_is_subtype(&mut self, value: Value, class: Value, supertype: Value) -> Fold {
        let node = &self.graph.nodes[class];
        match (&node.op, self.graph.constant(supertype)) {
            _ if class == supertype => Fold::Constant(true.into()),
            (&Op::Const(Constant::Class(class)), Some(Constant::Class(supertype))) => {
                Fold::Constant(self.world.classes.is_subtype(class, supertype).into())
            }
            (Op::ClassOf, Some(Constant::Class(supertype))) => {
                match self.world.classes.class(supertype).shape {
                    model::Shape::Primitive(_) => Fold::Constant(false.into()),
                    _ => self.rewrite(value, Op::InstanceOf(supertype), &[node.args[0]]),
                }
            }
            _ => Fold::Keep,
        }
    }

    pub fn are_distinct(&self, x: Value, y: Value) -> bool {
        let is_new = |value| matches!(self.graph.nodes[value].op, Op::New(_) | Op::NewArray(_));
        let excludes = |x: Value, y: Value| {
            let (own, other) = (self.known.stamp(x), self.known.get(y));
            let is_no_instance = |class| self.world.is_instance(own, class) == Some(false);
            (own.non_null && (other.is_null || other.stamp.class.is_some_and(is_no_instance)))
                || (is_new(x) && (is_new(y) || self.object(y).is_some()))
        };
        excludes(x, y) || excludes(y, x)
    }

    fn settled_value(&self, place: Place, args: &[Value]) -> Option<Constant> {
        let constants = self.world.constants;
        match place {
            Place::Static(field) => constants.static_value(field),
            Place::Field(field) => {
                // In dead code the object may be of any class.
                let object = self.object(args[0])?;
                let holder = self.world.classes.field(field).class;
                self.is_instance(args[0], holder)?.then(|| constants.field_value(object, field))?
            }
            Place::Element(_) => {
                let (array, index) = (self.object(args[0])?, self.known.range(args[1]).single()? as i32);
                (0..constants.length(array)?)
                    .contains(&index)
                    .then(|| constants.element_value(array, index))?
            }
            Place::Raw(_) => None,
        }
    }

    /// Turns a raw access into that of the field which it must reach.
    fn fold_raw(&mut self, value: Value, kind: Kind, access: Access) -> Option<Fold> {
        let (classes, args) = (self.world.classes, &self.graph.nodes[value].args);
        let offset = self.known.range(args[1]).single()?;
        let holders =
            std::iter::successors(self.known.stamp(args[0]).class, |&it| classes.class(it).superclass);
        let field = holders.flat_map(|class| &classes.class(class).fields).copied().find(|&field| {
            let field = classes.field(field);
            !field.is_static() && i64::from(field.offset) == offset && field.kind == kind
        })?;
        let node = &mut self.graph.nodes[value];
        node.op = Op::Memory(Place::Field(field), access);
        node.args.remove(1);
        if node.ty == Some(ir::Type::Ref) && node.stamp.class.is_none() {
            node.stamp.class = classes.find_type(&classes.field(field).descriptor);
        }
        Some(Fold::Changed)
    }

    /// Makes a virtual call direct if all its receivers share one target, or else narrows their list.
    fn bind(&mut self, call: Value, method: MethodId, listed: Option<Arc<[ClassId]>>) -> Fold {
        let world = self.world;
        let stamp = self.known.stamp(self.graph.nodes[call].args[0]);
        let bound = world.both(stamp, Stamp::declared(Some(world.classes.method(method).class))).class;
        let candidates = match (&stamp.class, &listed) {
            (Some(class), _) if stamp.exact => Some(std::slice::from_ref(class)),
            (_, Some(listed)) => Some(&listed[..]),
            (_, None) => bound.and_then(|class| world.instances_of(class)),
        };
        let Some(candidates) = candidates.filter(|all| all.len() <= MAX_DISPATCHED) else {
            return Fold::Keep;
        };
        let is_possible =
            |&class: &ClassId| stamp.class.is_none_or(|bound| world.classes.is_subtype(class, bound));
        let possible = candidates.iter().copied().filter(is_possible);
        let mut targets = possible.clone().filter_map(|class| world.program.dispatch(class, method));
        let Some(first) = targets.next() else { return Fold::Keep };
        if targets.all(|target| target == first) {
            self.graph.nodes[call].op = Op::Call(first);
        } else if listed.as_ref().is_some_and(|listed| possible.clone().count() < listed.len()) {
            self.graph.nodes[call].op = Op::CallVirtual { method, receivers: Some(possible.collect()) };
        }
        Fold::Keep
    }

    pub fn describe_reference(&mut self, value: Value) {
        let (node, world) = (&self.graph.nodes[value], self.world);
        let own = Known::of(node);
        let argument = |index: usize| self.known.get(node.args[index]);
        let implied = match node.op {
            Op::Const(Constant::Null) => return,
            Op::Const(object) if !node.stamp.exact => {
                let stamp = Stamp::exactly(world.constants.class_of(object));
                self.graph.nodes[value].stamp = stamp;
                stamp
            }
            Op::New(class) | Op::NewArray(class) => Stamp::exactly(class),
            Op::NewArrayLike | Op::Clone => Stamp { non_null: true, ..argument(0).stamp },
            Op::Select => argument(1).either(argument(2), world).stamp,
            Op::Memory(Place::Element(_), _) => Stamp::declared(
                argument(0).stamp.class.and_then(|array| world.classes.class(array).component()),
            ),
            _ => Stamp::default(),
        };
        self.known.define(value, Known { stamp: world.sharpen(world.both(own.stamp, implied)), ..own });
    }
}
