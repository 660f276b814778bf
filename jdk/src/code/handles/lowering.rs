//! Writes the code that a constant method handle stands for. Each case follows the `apply` method of the class that it
//! names, in `jdk/java/java/lang/invoke`.

use super::conversions::HandleType;
use super::{HANDLE, VAR_HANDLE};
use crate::World;
use crate::names::{BUILD, OBJECT};
use ir::{Access, Builder, Check, Constant, Constants, Graph, Op, Order, Place, Value};
use model::{ClassId, Classes, Flags, Kind, MethodId, Shape};
use std::cell::Cell;

/// A tree may share its branches, so its code could grow exponentially. Past this many handles, the rest stay boxed.
const MAX_HANDLES: usize = 600;

/// The result of a handle; `None` for `void`.
pub(super) type Returned = Option<Value>;

pub(super) struct Lowering<'l, 'a> {
    pub world: &'l World<'a>,
    constants: &'l dyn Constants,
    handles: Cell<usize>,
}

impl World<'_> {
    /// What `invoke` or `invokeExact` does on this handle; `None` if their types do not fit.
    pub(in crate::code) fn lowered_handle(
        &self,
        callee: MethodId,
        handle: Constant,
        constants: &dyn Constants,
    ) -> Option<Graph> {
        let lowering = Lowering { world: self, constants, handles: Cell::new(0) };
        let site = self.classes.method(callee);
        let wanted = HandleType::parse(self.classes, &site.descriptor)?;
        let mut builder = Builder::new(self.classes, callee);
        let args = builder.parameters().split_off(1);
        let result = match &*site.name {
            _ if wanted == lowering.type_of(handle) => lowering.call(&mut builder, handle, &args),
            "invoke" => lowering.call_as(&mut builder, handle, &wanted, &args)?,
            _ => return None,
        };
        Some(builder.finish(result))
    }
}

impl Lowering<'_, '_> {
    /// The arguments have the handle's own types.
    pub fn call(&self, builder: &mut Builder, handle: Constant, args: &[Value]) -> Returned {
        self.handles.set(self.handles.get() + 1);
        let part = |name| self.field(handle, name);
        match self.sort_of(handle) {
            _ if self.handles.get() > MAX_HANDLES => self.boxed(builder, handle, args),
            "DirectMethodHandle" | "Special" | "Interface" | "Constructor" => {
                self.method(builder, handle, args)
            }
            "Accessor" | "StaticAccessor" => self.field_access(builder, handle, args),
            "AsVarargsCollector" | "WrappedMember" => self.call(builder, part("target"), args),
            "Conversion" => self.conversion(builder, handle, args),
            "Rearranged" => self.rearranged(builder, handle, args),
            "Collected" => {
                let (filter, start) = (part("filter"), self.index(handle, "position"));
                let taken = start..start + self.type_of(filter).parameters.len();
                let result = self.call(builder, filter, &args[taken.clone()]);
                let mut args = args.to_vec();
                args.splice(if part("consumes").is_zero() { start..start } else { taken }, result);
                self.call(builder, part("target"), &args)
            }
            "Spread" => self.spread(builder, handle, args),
            "Guarded" => self.guarded(builder, handle, args),
            "Switch" => self.switch(builder, handle, args),
            "Catching" => self.catching(builder, handle, args),
            "CleaningUp" => self.cleaning_up(builder, handle, args),
            "Loop" => self.looping(builder, handle, args),
            "Following" => self.following(builder, handle, args),
            "Invoking" => {
                let name = if part("isExact").is_zero() { "invoke" } else { "invokeExact" };
                self.polymorphic_call(builder, (HANDLE, name), &self.type_of(handle), args)
            }
            "VariableAccess" => {
                let name = &self.world.access_modes()[self.index(handle, "mode")];
                self.polymorphic_call(builder, (VAR_HANDLE, name), &self.type_of(handle), args)
            }
            "Identity" => args.first().copied(),
            "Throwing" => {
                self.raise(builder, args[0]);
                self.zero(builder, self.type_of(handle).result)
            }
            "Gathering" => Some(frontend::array_of_class(builder, self.type_of(handle).result, args)),
            "ArrayAccess" => self.array_access(builder, self.type_of(handle).parameters[0], args),
            _ => self.boxed(builder, handle, args),
        }
    }

    /// The simple name of its class.
    pub fn sort_of(&self, handle: Constant) -> &str {
        let name = &self.world.classes.class(self.constants.class_of(handle)).name;
        name.rsplit(['/', '$']).next().unwrap_or_default()
    }

    /// A final or stable field, which is null unless it has been set.
    pub fn field(&self, object: Constant, name: &str) -> Constant {
        let classes = self.world.classes;
        let mut lineage = std::iter::successors(Some(self.constants.class_of(object)), |&class| {
            classes.class(class).superclass
        });
        let field =
            lineage.find_map(|class| classes.find_field(class, name)).expect("the support declares it");
        self.constants.field_value(object, field).unwrap_or(Constant::Null)
    }

    pub fn index(&self, object: Constant, name: &str) -> usize {
        self.field(object, name).integer().unwrap_or_default() as usize
    }

    pub fn class(&self, object: Constant, name: &str) -> ClassId {
        as_class(self.field(object, name)).expect("the field holds a class")
    }

    /// Of a stable array. A zero or a null comes as a null.
    pub fn elements(&self, object: Constant, name: &str) -> Vec<Constant> {
        let array = self.field(object, name);
        let indices = 0..self.constants.length(array).unwrap_or_default();
        indices.map(|index| self.constants.element_value(array, index).unwrap_or(Constant::Null)).collect()
    }

    pub fn type_of(&self, handle: Constant) -> HandleType {
        let ty = self.field(handle, "type");
        let parameters = self.elements(ty, "ptypes").into_iter().filter_map(as_class).collect();
        HandleType { parameters, result: self.class(ty, "rtype") }
    }

    /// Walks the tree at run time.
    pub fn boxed(&self, builder: &mut Builder, handle: Constant, args: &[Value]) -> Returned {
        let (ty, object) = (self.type_of(handle), self.world.class(OBJECT));
        let boxes = args.iter().zip(&ty.parameters);
        let boxes: Vec<_> =
            boxes.filter_map(|(&arg, &from)| self.convert(builder, Some(arg), from, object)).collect();
        let args = [
            builder.constant(handle),
            frontend::array_of_class(builder, self.world.classes.array_of(object), &boxes),
        ];
        let result = builder.call_virtual(self.world.method(HANDLE, "apply"), &args);
        self.convert(builder, Some(result), object, ty.result)
    }

    /// `ty` starts with the receiver.
    pub fn polymorphic_call(
        &self,
        builder: &mut Builder,
        (class, name): (&str, &str),
        ty: &HandleType,
        args: &[Value],
    ) -> Returned {
        let site = HandleType { parameters: ty.parameters[1..].to_vec(), result: ty.result };
        builder.check(Check::NotNull, &args[..1]);
        let result = builder
            .call_virtual(self.world.polymorphic(class, name, &site.descriptor(self.world.classes)), args);
        builder.graph.nodes[result].ty.map(|_| result)
    }

    /// The call never returns. Unlike an exit, it reaches the builder's handler.
    pub fn raise(&self, builder: &mut Builder, exception: Value) {
        builder.call(self.world.method(BUILD, "raise"), &[exception]);
    }

    /// The class that declares a direct handle's member, and the member's index there.
    fn member(&self, handle: Constant) -> (&model::Class, usize) {
        let member = self.field(self.field(handle, "member"), "member");
        (self.world.classes.class(self.class(member, "clazz")), self.index(member, "slot"))
    }

    fn method(&self, builder: &mut Builder, handle: Constant, args: &[Value]) -> Returned {
        let (class, slot) = self.member(handle);
        let mut args = args.to_vec();
        if self.sort_of(handle) == "Constructor" {
            if class.flags.contains(Flags::ABSTRACT) {
                return self.boxed(builder, handle, &args);
            }
            args.insert(0, builder.constant(Constant::Null));
        }
        let result =
            self.world.call_member(builder, class.methods[slot], self.sort_of(handle) == "Special", args);
        builder.graph.nodes[result].ty.map(|_| result)
    }

    fn field_access(&self, builder: &mut Builder, handle: Constant, args: &[Value]) -> Returned {
        let (class, slot) = self.member(handle);
        let (id, field) = (class.fields[slot], self.world.classes.field(class.fields[slot]));
        if field.is_static() {
            builder.push(Op::Initialize(field.class), &[]);
        } else {
            builder.check(Check::NotNull, &args[..1]);
        }
        if args.len() == usize::from(!field.is_static()) {
            return Some(builder.load(id, args));
        }
        builder.store(id, args);
        None
    }

    fn rearranged(&self, builder: &mut Builder, handle: Constant, args: &[Value]) -> Returned {
        let (target, values) = (self.field(handle, "target"), self.elements(handle, "values"));
        let sources = self.elements(handle, "sources").into_iter().zip(self.type_of(target).parameters);
        let pass = |(source, ty): (Constant, ClassId)| match source.integer().unwrap_or_default() {
            index @ 0.. => args[index as usize],
            complement => {
                let value = self.field(values[!complement as usize], "value");
                let is_boxed = matches!(self.world.classes.class(ty).shape, Shape::Primitive(_));
                builder.constant(if is_boxed { self.field(value, "value") } else { value })
            }
        };
        let args: Vec<_> = sources.map(pass).collect();
        self.call(builder, target, &args)
    }

    fn spread(&self, builder: &mut Builder, handle: Constant, args: &[Value]) -> Returned {
        let (position, length) = (self.index(handle, "position"), self.index(handle, "length") as i32);
        let (array, class) = (args[position], self.type_of(handle).parameters[position]);
        let wanted = builder.constant(length);
        builder.call(
            self.world.method("java/lang/invoke/MethodHandleImpl", "checkSpreadArgument"),
            &[array, wanted],
        );
        let element = |index| {
            let index = builder.constant(Constant::Int(index));
            self.array_access(builder, class, &[array, index])
        };
        let mut args = args.to_vec();
        args.splice(position..=position, (0..length).filter_map(element));
        self.call(builder, self.field(handle, "target"), &args)
    }

    fn array_access(&self, builder: &mut Builder, class: ClassId, args: &[Value]) -> Returned {
        let kind = self.world.classes.class(class).element()?;
        builder.check(Check::NotNull, &args[..1]);
        let length = builder.push(Op::Length, &args[..1]);
        let Some(&index) = args.get(1) else { return Some(length) };
        builder.check(Check::Bounds, &[index, length]);
        let place = Place::Element(if kind == Kind::Boolean { Kind::Byte } else { kind });
        let Some(&value) = args.get(2) else {
            return Some(builder.push(Op::Memory(place, Access::Load(Order::Plain)), args));
        };
        if kind == Kind::Reference {
            builder.check(Check::Store, &[args[0], value]);
        }
        builder.push(Op::Memory(place, Access::Store(Order::Plain)), args);
        None
    }
}

fn as_class(constant: Constant) -> Option<ClassId> {
    if let Constant::Class(class) = constant { Some(class) } else { None }
}
