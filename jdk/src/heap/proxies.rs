//! Defines the classes of `java.lang.reflect.Proxy` at build time, and the shells that method handles fill.

use super::inference::{Sort, literals, references};
use super::literals::as_class;
use super::mirrors::class_array;
use super::{BootedHeap, Evaluator, invoke, members};
use crate::World;
use crate::code::{Proxied, ProxyCode, Recipe};
use crate::names::{CLASS, OBJECT, PROXY, SHELL};
use classpath::{NewClass, NewMember, Owner};
use ir::{Constant, Op, Program};
use model::{ClassId, Classes, Flags, Hints, MethodId, OrderedMap, OrderedSet};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use snapshot::Outcome;

/// Each such method gets a copy of every handler. The proxies that constants ask for come first, and the many that are
/// guessed from a large program's classes last.
const MOST_SPECIALIZED_METHODS: usize = 1_000;

#[derive(Default)]
pub(super) struct Proxies {
    /// By their superclass and their interfaces.
    classes: FxHashMap<(ClassId, Vec<ClassId>), ClassId>,
    /// In all but those of annotations.
    methods: usize,
}

/// `ProxyPrototypes.define(superclass, interfaces)`
pub(super) fn define(evaluator: &mut Evaluator, args: &[Constant]) -> Outcome<Constant> {
    let world = evaluator.machine;
    let (Constant::Class(superclass), Some(array)) = (args[0], evaluator.heap.object(args[1])) else {
        return evaluator.refuse();
    };
    let interfaces: Vec<_> = evaluator.heap.elements(array).into_iter().filter_map(as_class).collect();
    let groups = world.proxied_methods(&interfaces);
    let methods: Vec<_> = groups.iter().map(|group| group[0]).collect();
    let mut objects = Vec::new();
    for &method in &methods {
        let Some(object) = members::method_object(evaluator, method)? else { return Ok(Constant::Null) };
        objects.push(object);
    }
    if superclass == world.class(SHELL) {
        let code = (0..).zip(&methods).map(|(index, &declared)| ProxyCode::Shell { index, declared });
        let prototype =
            evaluator.new_instance(world.proxy_class(superclass, interfaces, &methods, code.collect()))?;
        let objects = evaluator.array_of(world.class("java/lang/reflect/Method"), &objects)?;
        evaluator.set(prototype, world.field(SHELL, "methods"), objects)?;
        return Ok(prototype);
    }

    let is_annotation = |&class: &ClassId| world.classes.class(class).flags.contains(Flags::ANNOTATION);
    let is_ordinary = !interfaces.iter().any(is_annotation);
    let is_specialized = is_ordinary && world.knowledge().proxies.methods < MOST_SPECIALIZED_METHODS;
    world.knowledge().proxies.methods += if is_ordinary { methods.len() } else { 0 };
    let mut code = Vec::new();
    for (group, object) in groups.iter().zip(objects) {
        world.make_invocable(group[0]);
        let exceptions = class_array(evaluator, &world.permitted_exceptions(group))?;
        code.push(ProxyCode::Method(Proxied { object, exceptions, is_specialized }));
    }
    code.extend(is_ordinary.then_some(ProxyCode::Constructor));
    let class = world.proxy_class(superclass, interfaces, &methods, code);
    if is_ordinary {
        world.knowledge().inference.look_up(world, class, Sort::Constructor, None);
    }
    evaluator.new_instance(class)
}

impl BootedHeap<'_> {
    /// Does nothing for a list that `Proxy` would refuse. Such a list may be asked of a shell too.
    pub(super) fn include_proxy(&mut self, interfaces: &[ClassId]) {
        self.shells.lists.insert(interfaces.to_vec());
        self.include_prototype(PROXY, interfaces);
    }

    pub(super) fn include_prototype(&mut self, superclass: &str, interfaces: &[ClassId]) {
        let superclass = Constant::Class(self.world.class(superclass));
        self.evaluator.evaluate(|evaluator| {
            let interfaces = class_array(evaluator, interfaces)?;
            invoke(evaluator, "java/lang/reflect/ProxyPrototypes", "of", &[superclass, interfaces])
        });
    }

    /// Includes a proxy for each interface that a class's code has as a literal, and for each array of those; and if it
    /// makes proxies, for each that it names in text. Code that takes the list from an object's class may be given any
    /// class in use.
    pub(super) fn include_proxies_named_in(&mut self, classes: &[ClassId]) {
        let lists: Vec<_> = classes.par_iter().map(|&class| self.world.interface_literals(class)).collect();
        classes.iter().zip(lists).for_each(|(&class, lists)| self.include_proxies_of(class, lists));
    }

    fn include_proxies_of(&mut self, class: ClassId, mut lists: Vec<Vec<ClassId>>) {
        let world = self.world;
        let names_proxy = references(world, class).any(|name| name == PROXY);
        if names_proxy {
            let named = literals(world, class).filter_map(|text| world.class_named(&text));
            lists.extend(named.filter(|&it| world.classes.class(it).is_interface()).map(|it| vec![it]));
        }
        if !self.shells.copies_interfaces && names_proxy && world.copies_interfaces(class) {
            self.shells.copies_interfaces = true;
            lists.extend(self.used.iter().flat_map(|&used| world.interfaces_to_copy(used)));
        } else if self.shells.copies_interfaces {
            lists.extend(world.interfaces_to_copy(class));
        }
        lists.iter().for_each(|list| self.include_prototype(PROXY, list));
    }
}

impl World<'_> {
    pub(super) fn interface_literals(&self, class: ClassId) -> Vec<Vec<ClassId>> {
        let mut lists = self.class_literals(class);
        lists.retain(|list| list.iter().all(|&class| self.classes.class(class).is_interface()));
        lists
    }

    /// Whether the class both makes proxies and asks for a class's interfaces.
    fn copies_interfaces(&self, class: ClassId) -> bool {
        let mut called = OrderedSet::default();
        for &method in &self.classes.class(class).methods {
            if !self.classes.method(method).flags.intersects(Flags::ABSTRACT | Flags::NATIVE) {
                let graph = self.graph(method);
                let callees = graph.nodes.values().filter_map(|node| match node.op {
                    Op::Call(callee) => Some(self.names(callee)),
                    _ => None,
                });
                called.extend(callees.filter(|&(class, _)| class == CLASS || class == PROXY));
            }
        }
        called.contains(&(CLASS, "getInterfaces")) && called.contains(&(PROXY, "newProxyInstance"))
    }

    /// What a class of the application lists itself, and that with what its superclasses list.
    fn interfaces_to_copy(&self, class: ClassId) -> Vec<Vec<ClassId>> {
        let declared = self.classes.class(class);
        if declared.is_jdk() || declared.is_interface() || declared.superclass == Some(self.class(PROXY)) {
            return Vec::new();
        }
        let lineage = std::iter::successors(Some(declared), |it| Some(self.classes.class(it.superclass?)));
        let inherited: OrderedSet<_> = lineage.flat_map(|it| it.interfaces.iter().copied()).collect();
        [declared.interfaces.to_vec(), inherited.into_iter().collect()]
            .into_iter()
            .filter(|it| !it.is_empty())
            .collect()
    }

    pub(super) fn make_invocable(&self, method: MethodId) {
        let declared = self.classes.method(method);
        self.knowledge().inference.look_up(self, declared.class, Sort::Method, Some(&declared.name));
    }

    /// Grouped by name and descriptor. The handler is told of the first in each group.
    pub(super) fn proxied_methods(&self, interfaces: &[ClassId]) -> Vec<Vec<MethodId>> {
        let mut groups = OrderedMap::<_, Vec<_>>::default();
        let mut add = |method| {
            let declared = self.classes.method(method);
            if !declared.flags.intersects(Flags::STATIC | Flags::PRIVATE) {
                groups.entry((&declared.name, &declared.descriptor)).or_default().push(method);
            }
        };
        ["hashCode", "equals", "toString"].into_iter().for_each(|name| add(self.method(OBJECT, name)));
        for &interface in interfaces {
            let (mut waiting, mut seen) = (vec![interface], OrderedSet::default());
            while let Some(class) = waiting.pop() {
                if !seen.insert(class) {
                    continue;
                }
                let class = self.classes.class(class);
                let selected =
                    |&method| self.classes.select(interface, method).filter(|&chosen| self.is_listed(chosen));
                class.methods.iter().for_each(|method| add(selected(method).unwrap_or(*method)));
                waiting.extend(class.interfaces.iter().rev());
            }
        }
        groups.into_values().collect()
    }

    fn is_listed(&self, method: MethodId) -> bool {
        self.classes.class(self.classes.method(method).class).methods.contains(&method)
    }

    /// The checked exceptions that all of the methods may throw.
    fn permitted_exceptions(&self, methods: &[MethodId]) -> Vec<ClassId> {
        let thrown_by = |&method: &MethodId| -> Vec<_> {
            let names =
                self.class_list(self.classes.method(method).class, Owner::Method(method), "Exceptions");
            names.unwrap_or_default().into_iter().filter_map(|name| self.classes.find_class(name)).collect()
        };
        let lists: Vec<_> = methods.iter().map(thrown_by).collect();
        let is_permitted = |&class: &ClassId| {
            lists.iter().all(|list| list.iter().any(|&it| self.classes.is_subtype(class, it)))
        };
        lists.iter().flatten().copied().filter(is_permitted).collect::<OrderedSet<_>>().into_iter().collect()
    }

    /// `code` has an entry for each method, and may have one more, for a constructor.
    fn proxy_class(
        &self,
        superclass: ClassId,
        interfaces: Vec<ClassId>,
        methods: &[MethodId],
        code: Vec<ProxyCode>,
    ) -> ClassId {
        let proxies = &mut self.knowledge().proxies.classes;
        let number = proxies.len();
        *proxies.entry((superclass, interfaces)).or_insert_with_key(|(_, interfaces)| {
            let classes = || interfaces.iter().map(|&interface| self.classes.class(interface));
            let restricted = classes().find(|interface| !interface.flags.contains(Flags::PUBLIC));
            let package = restricted
                .map_or("jdk/proxy1/", |class| &class.name[..class.name.rfind('/').map_or(0, |end| end + 1)]);
            let host = interfaces.iter().copied().find(|&interface| !self.classes.class(interface).is_jdk());
            let is_shell = superclass == self.class(SHELL);
            let member = |name: &str, descriptor: &str, flags| NewMember {
                name: name.into(),
                descriptor: descriptor.into(),
                flags: Flags::PUBLIC | flags,
                hints: if is_shell { Hints::HIDDEN } else { Hints::empty() },
            };
            let methods = methods.iter().map(|&method| self.classes.method(method));
            let constructor = member("<init>", "(Ljava/lang/reflect/InvocationHandler;)V", Flags::empty());
            let members =
                methods.map(|it| member(&it.name, &it.descriptor, Flags::FINAL)).chain([constructor]);
            let class = self.classes.define_class(NewClass {
                flags: if restricted.is_none() { Flags::PUBLIC } else { Flags::empty() },
                name: format!("{package}{}{number}", if is_shell { "$$Lambda$Shell" } else { "$Proxy" }),
                host: host.unwrap_or(self.launch.main_class),
                superclass,
                interfaces: interfaces.clone(),
                fields: Vec::new(),
                methods: members.take(code.len()).collect(),
            });
            for (&method, code) in self.classes.class(class).methods.iter().zip(code) {
                self.recipes.insert(method, Recipe::Proxy(code));
            }
            class
        })
    }
}
