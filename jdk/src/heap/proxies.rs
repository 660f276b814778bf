//! Defines the classes of `java.lang.reflect.Proxy` at build time.

use super::inference::Sort;
use super::literals::as_class;
use super::mirrors::class_array;
use super::{BootedHeap, Evaluator, invoke, members};
use crate::World;
use crate::code::Recipe;
use crate::names::OBJECT;
use classpath::{NewClass, NewMember};
use ir::Constant;
use model::{ClassId, Classes, Flags, Hints, MethodId, OrderedMap};
use snapshot::Outcome;

const PROXY: &str = "java/lang/reflect/Proxy";

/// `Proxy.newPrototype(interfaces)`: an instance without a handler, or null if a method needs a missing class.
pub(super) fn new_prototype(evaluator: &mut Evaluator, args: &[Constant]) -> Outcome<Constant> {
    let world = evaluator.machine;
    let mirrors =
        evaluator.heap.object(args[0]).map(|array| evaluator.heap.elements(array)).unwrap_or_default();
    let interfaces: Vec<_> = mirrors.into_iter().filter_map(as_class).collect();
    let methods = world.proxied_methods(&interfaces);
    let mut objects = Vec::new();
    for &method in &methods {
        let Some(object) = members::method_object(evaluator, method)? else { return Ok(Constant::Null) };
        let declared = world.classes.method(method);
        world.knowledge().inference.look_up(world, declared.class, Sort::Method, Some(&declared.name));
        objects.push(object);
    }
    let prototype = evaluator.new_instance(world.proxy_class(interfaces, &methods))?;
    let objects = evaluator.array_of(world.class("java/lang/reflect/Method"), &objects)?;
    evaluator.set(prototype, world.field(PROXY, "methods"), objects)?;
    Ok(prototype)
}

impl BootedHeap<'_> {
    /// Does nothing for a list that `Proxy` would refuse.
    pub(super) fn include_proxy(&mut self, interfaces: &[ClassId]) {
        self.evaluator.evaluate(|evaluator| {
            let interfaces = class_array(evaluator, interfaces)?;
            invoke(evaluator, PROXY, "prototype", &[interfaces])
        });
    }

    /// Includes a proxy for each interface that a class's code has as a literal, and for each array of those.
    pub(super) fn include_proxies_named_in(&mut self, class: ClassId) {
        let world = self.world;
        for list in world.class_literals(class) {
            if list.iter().all(|&class| world.classes.class(class).is_interface()) {
                self.include_proxy(&list);
            }
        }
    }
}

impl World<'_> {
    /// Where several have the same name and descriptor, the handler is told of the first.
    fn proxied_methods(&self, interfaces: &[ClassId]) -> Vec<MethodId> {
        let mut methods = OrderedMap::default();
        let mut add = |method| {
            let declared = self.classes.method(method);
            if !declared.flags.intersects(Flags::STATIC | Flags::PRIVATE) {
                methods.entry((&declared.name, &declared.descriptor)).or_insert(method);
            }
        };
        ["hashCode", "equals", "toString"].into_iter().for_each(|name| add(self.method(OBJECT, name)));
        for &interface in interfaces {
            let mut waiting = vec![interface];
            while let Some(class) = waiting.pop().map(|class| self.classes.class(class)) {
                let selected =
                    |&method| self.classes.select(interface, method).filter(|&chosen| self.is_listed(chosen));
                class.methods.iter().for_each(|method| add(selected(method).unwrap_or(*method)));
                waiting.extend(class.interfaces.iter().rev());
            }
        }
        methods.into_values().collect()
    }

    fn is_listed(&self, method: MethodId) -> bool {
        self.classes.class(self.classes.method(method).class).methods.contains(&method)
    }

    fn proxy_class(&self, interfaces: Vec<ClassId>, methods: &[MethodId]) -> ClassId {
        let proxies = &mut self.knowledge().proxies;
        let number = proxies.len();
        *proxies.entry(interfaces).or_insert_with_key(|interfaces| {
            let classes = || interfaces.iter().map(|&interface| self.classes.class(interface));
            let restricted = classes().find(|interface| !interface.flags.contains(Flags::PUBLIC));
            let package = restricted
                .map_or("jdk/proxy1/", |class| &class.name[..class.name.rfind('/').map_or(0, |end| end + 1)]);
            let host = interfaces.iter().copied().find(|&interface| !self.classes.class(interface).is_jdk());
            let member = |&method: &MethodId| NewMember {
                name: self.classes.method(method).name.to_string(),
                descriptor: self.classes.method(method).descriptor.to_string(),
                flags: Flags::PUBLIC | Flags::FINAL,
                hints: Hints::empty(),
            };
            let class = self.classes.define_class(NewClass {
                flags: if restricted.is_none() { Flags::PUBLIC } else { Flags::empty() },
                name: format!("{package}$Proxy{number}"),
                host: host.unwrap_or(self.launch.main_class),
                superclass: self.class(PROXY),
                interfaces: interfaces.clone(),
                fields: Vec::new(),
                methods: methods.iter().map(member).collect(),
            });
            for (index, &method) in (0..).zip(&self.classes.class(class).methods) {
                self.recipes.insert(method, Recipe::ProxyMethod { index });
            }
            class
        })
    }
}
