//! The code behind reflective calls: subclasses of `jkiln.vm.Invoker`, each for one target or for a batch of them.

use super::Recipe;
use crate::World;
use crate::names::OBJECT_TYPE;
use ir::{
    Access, Block, Builder, Check, Condition, Constant, Edge, Exit, Graph, Op, Order, Place, Type, Value,
};
use model::{ClassId, Classes, Flags, Kind, MethodId};

const INVOKER: &str = "jkiln/vm/Invoker";

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Invocation {
    /// A method or a constructor.
    Call(MethodId),
    /// This very method, even where it is overridden.
    CallExactly(MethodId),
    Initialize(ClassId),
    Allocate(ClassId),
}

impl Invocation {
    pub fn method(self) -> Option<MethodId> {
        match self {
            Invocation::Call(method) | Invocation::CallExactly(method) => Some(method),
            Invocation::Initialize(_) | Invocation::Allocate(_) => None,
        }
    }

    pub fn class(self, classes: &dyn Classes) -> ClassId {
        match self {
            Invocation::Call(method) | Invocation::CallExactly(method) => classes.method(method).class,
            Invocation::Initialize(class) | Invocation::Allocate(class) => class,
        }
    }
}

impl World<'_> {
    /// The class that an invoker is named after, and its number among that class's invokers.
    pub(super) fn invoker_identity(&self, recipe: Recipe) -> (ClassId, usize) {
        match recipe {
            Recipe::Batch(number) => (self.class(INVOKER), number),
            Recipe::Invoker(Invocation::Initialize(class)) => (class, 0),
            Recipe::Invoker(Invocation::Allocate(class)) => (class, 1),
            Recipe::Invoker(Invocation::Call(id)) => {
                (self.classes.method(id).class, 2 * self.slot_of(id) + 2)
            }
            Recipe::Invoker(Invocation::CallExactly(id)) => {
                (self.classes.method(id).class, 2 * self.slot_of(id) + 3)
            }
            _ => unreachable!("it is no invoker's recipe"),
        }
    }

    pub(super) fn invoker(&self, mut builder: Builder, recipe: Recipe) -> Graph {
        let misfit = builder.new_block();
        self.for_each_target(&mut builder, Some(recipe), |builder, invocation| {
            let result = match invocation {
                Invocation::Call(method) => self.reflective_call(builder, method, false, misfit),
                Invocation::CallExactly(method) => self.reflective_call(builder, method, true, misfit),
                Invocation::Initialize(class) => {
                    builder.push(Op::Initialize(class), &[]);
                    builder.constant(Constant::Null)
                }
                Invocation::Allocate(class) => allocate(builder, class),
            };
            builder.exit(Exit::Return(Some(result)));
        });
        builder.block = misfit;
        builder.graph.blocks[misfit].cold = true;
        let invoker = builder.parameters()[0];
        builder.finish(Some(invoker))
    }

    /// Takes the arguments of a direct handle's type. A call never reaches a target whose kinds differ.
    pub(super) fn typed_invoker(&self, mut builder: Builder, invoker: ClassId) -> Graph {
        let site = &self.classes.method(builder.graph.method).signature;
        let recipe = self.recipe_of(self.classes.class(invoker).methods[0]);
        self.for_each_target(&mut builder, recipe, |builder, invocation| {
            let Some(id) = invocation.method() else { return };
            let method = self.classes.method(id);
            let is_constructor = &*method.name == "<init>";
            let result = if is_constructor { Some(Kind::Reference) } else { method.signature.result };
            if site.parameters[1..] != method.signature.parameters[usize::from(is_constructor)..]
                || site.result != result
            {
                return;
            }
            let mut args = builder.parameters().split_off(1);
            if is_constructor {
                let null = builder.constant(Constant::Null);
                args.insert(0, null);
            }
            let value = self.call_member(builder, id, invocation != Invocation::Call(id), args);
            builder.exit(Exit::Return(result.map(|_| value)));
        });
        builder.graph
    }

    /// Lets `build` fill the block that runs for each of the targets of an invoker's class.
    fn for_each_target(
        &self,
        builder: &mut Builder,
        recipe: Option<Recipe>,
        mut build: impl FnMut(&mut Builder, Invocation),
    ) {
        let targets = match recipe {
            Some(Recipe::Invoker(invocation)) => vec![invocation],
            Some(Recipe::Batch(number)) => self.knowledge().batches.targets[number].clone(),
            _ => return,
        };
        if let [only] = targets[..] {
            return build(builder, only);
        }
        let value = builder.load(self.field(INVOKER, "index"), &builder.parameters()[..1]);
        let blocks: Vec<_> = targets.iter().map(|_| builder.new_block()).collect();
        let edges = blocks.iter().map(|&block| Edge::new(block, &[])).collect();
        builder.exit(Exit::Switch { value, keys: (0..targets.len() as i32 - 1).collect(), edges });
        for (block, invocation) in blocks.into_iter().zip(targets) {
            builder.block = block;
            build(builder, invocation);
        }
    }

    fn reflective_call(&self, builder: &mut Builder, id: MethodId, is_exact: bool, misfit: Block) -> Value {
        let method = self.classes.method(id);
        let (receiver, array) = (builder.parameters()[1], builder.parameters()[2]);
        if !method.is_static() && &*method.name != "<init>" {
            let fits = builder.push(Op::InstanceOf(method.class), &[receiver]);
            require(builder, fits, misfit);
        }
        let mut args = Vec::from_iter((!method.is_static()).then_some(receiver));
        let (parameters, _) = model::split_descriptor(&method.descriptor).unwrap_or_default();
        for (index, parameter) in parameters.into_iter().enumerate() {
            let boxed = element(builder, array, index);
            args.push(fitting(builder, boxed, parameter, misfit));
        }
        let result = self.call_member(builder, id, is_exact, args);
        self.boxed_result(builder, id, result)
    }

    pub(super) fn boxed_result(&self, builder: &mut Builder, method: MethodId, result: Value) -> Value {
        let method = self.classes.method(method);
        match model::split_descriptor(&method.descriptor).unwrap_or_default().1 {
            _ if &*method.name == "<init>" => result,
            ty => frontend::adapt(builder, result, ty, OBJECT_TYPE),
        }
    }

    /// A constructor gives its receiver, which it allocates if that is null.
    pub(super) fn call_member(
        &self,
        builder: &mut Builder,
        id: MethodId,
        is_exact: bool,
        mut args: Vec<Value>,
    ) -> Value {
        let method = self.classes.method(id);
        let is_constructor = &*method.name == "<init>";
        if is_constructor && !self.classes.class(method.class).flags.contains(Flags::ABSTRACT) {
            args[0] = given_or_new(builder, args[0], method.class);
        }
        if method.is_static() {
            builder.push(Op::Initialize(method.class), &[]);
        } else {
            builder.check(Check::NotNull, &args[..1]);
            builder.check(Check::Cast(method.class), &args[..1]);
        }
        let is_direct = is_exact
            || is_constructor
            || method.flags.intersects(Flags::STATIC | Flags::PRIVATE | Flags::FINAL);
        let result = if is_direct { builder.call(id, &args) } else { builder.call_virtual(id, &args) };
        if is_constructor { args[0] } else { result }
    }
}

/// Goes on if the condition holds.
pub(super) fn require(builder: &mut Builder, condition: Value, otherwise: Block) {
    let [holds, fails] = builder.branch(condition);
    builder.block = fails;
    builder.jump(otherwise, &[]);
    builder.block = holds;
}

pub(super) fn element(builder: &mut Builder, array: Value, index: usize) -> Value {
    let index = builder.constant(index as i32);
    builder.push(Op::Memory(Place::Element(Kind::Reference), Access::Load(Order::Plain)), &[array, index])
}

/// The object as a value of the type, if it is one or is a box of exactly that type. If not, control goes to `misfit`.
pub(super) fn fitting(builder: &mut Builder, object: Value, descriptor: &str, misfit: Block) -> Value {
    let kind = Kind::from_letter(descriptor.as_bytes()[0]).filter(|&kind| kind != Kind::Reference);
    let boxed = kind.map_or(descriptor.into(), |kind| format!("L{};", frontend::wrapper(kind)));
    let Some(class) = builder.classes.find_type(&boxed).filter(|_| descriptor != OBJECT_TYPE) else {
        return frontend::adapt(builder, object, OBJECT_TYPE, descriptor);
    };
    let fits = builder.push(Op::InstanceOf(class), &[object]);
    if kind.is_some() {
        require(builder, fits, misfit);
        return frontend::adapt(builder, object, &boxed, descriptor);
    }
    let ([instance, other], join) = (builder.branch(fits), builder.new_block());
    builder.block = instance;
    builder.jump(join, &[object]);
    builder.block = other;
    let null = builder.constant(Constant::Null);
    let is_null = builder.compare(Condition::Eq, object, null);
    require(builder, is_null, misfit);
    builder.jump(join, &[null]);
    builder.block = join;
    let value = builder.add_param(join, Type::Ref);
    builder.graph.nodes[value].stamp = builder.declared(descriptor);
    value
}

fn allocate(builder: &mut Builder, class: ClassId) -> Value {
    builder.push(Op::Initialize(class), &[]);
    builder.push(Op::New(class), &[])
}

fn given_or_new(builder: &mut Builder, given: Value, class: ClassId) -> Value {
    let null = builder.constant(Constant::Null);
    let is_null = builder.compare(Condition::Eq, given, null);
    let [absent, present] = builder.branch(is_null);
    let join = builder.new_block();
    builder.block = present;
    builder.jump(join, &[given]);
    builder.block = absent;
    let fresh = allocate(builder, class);
    builder.jump(join, &[fresh]);
    builder.block = join;
    builder.add_param(join, Type::Ref)
}
