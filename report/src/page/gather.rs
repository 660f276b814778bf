//! Builds the page's graph from the analysis's results and the image's inventory.

use super::{
    Block, Class, ClassIndex, FlowGraph, Initialization, Item, ItemId, ItemKind, Link, Origin, Page,
};
use crate::{Analyzed, Linked};
use analysis::{ActionKind, CallSite, Explainer, Position, PositionView, Step};
use classpath::external_type;
use image::HeapRoot;
use ir::{Op, Place};
use model::{ClassId, Classes, MethodId, OrderedMap};
use optimize::Facts;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

/// More methods in a block compress better, and take longer to unpack.
const METHODS_IN_A_BLOCK: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key {
    Method(MethodId),
    /// The method, the bound, and the address of the list of callees that the calls share.
    Saturated(MethodId, ClassId, usize),
    Heap(HeapRoot),
}

struct Gatherer<'a> {
    analyzed: &'a Analyzed<'a>,
    linked: &'a Linked<'a>,
    origins: OrderedMap<String, Origin>,
    classes: OrderedMap<ClassId, Class>,
    items: OrderedMap<Key, Item>,
    /// The first method that needs each class.
    users: FxHashMap<ClassId, Link>,
}

pub fn gather(analyzed: &Analyzed, linked: &Linked) -> Page {
    let (origins, classes, items, users) = Default::default();
    let mut gatherer = Gatherer { analyzed, linked, origins, classes, items, users };
    let methods = analyzed.results.methods();
    methods.iter().chain(linked.inventory.methods.keys()).for_each(|&it| _ = gatherer.item(Key::Method(it)));
    let explainer = Explainer::new(analyzed.results, analyzed.classes);
    methods.iter().for_each(|&method| gatherer.add_code(method, &explainer));
    let mut roots: Vec<_> = analyzed.entry_points.iter().map(|&it| gatherer.item(Key::Method(it))).collect();
    gatherer.add_heap();
    gatherer.add_initializations();
    let flow_blocks = gatherer.pack_flows();

    let mut items: Vec<Item> = gatherer.items.into_values().collect();
    for id in 0..items.len() {
        match items[id].cause.from {
            Some(from) if items[id].kind != ItemKind::Mirror => {
                // A method's cause is among the edges already, unless it leads through a saturated call.
                if items[id].kind != ItemKind::Method {
                    items[from.0].needs.push(ItemId(id));
                }
            }
            // Stack traces, subclasses and arrays need classes too, and the graph has no edges for those.
            _ => roots.push(ItemId(id)),
        }
    }
    for list in items.iter_mut().map(|item| &mut item.needs).chain([&mut roots]) {
        list.sort_unstable();
        list.dedup();
    }
    Page {
        name: analyzed.name.into(),
        builder: crate::BUILDER.into(),
        file_bytes: linked.file_bytes,
        metadata_bytes: linked.statistics.metadata_bytes,
        origins: gatherer.origins.into_values().collect(),
        classes: gatherer.classes.into_values().collect(),
        items,
        roots,
        dynamic_sites: (analyzed.dynamic_sites)(),
        flow_blocks,
    }
}

impl Gatherer<'_> {
    fn class(&mut self, id: ClassId) -> ClassIndex {
        if let Some(index) = self.classes.get_index_of(&id) {
            return ClassIndex(index);
        }
        let class = self.analyzed.classes.class(id);
        let whole = if class.component().is_some() { external_type(&class.name) } else { class.java_name() };
        let (package, name) = whole.rsplit_once('.').unwrap_or(("", &whole));
        let origin = match (&class.origin, self.analyzed.classes.entry_of(id)) {
            (model::Origin::Jdk { module }, _) => module.to_string(),
            (_, Some(entry)) => (self.analyzed.entry_name)(entry),
            (_, None) => "generated".into(),
        };
        let origin = self.origins.entry(origin);
        let entry =
            Class { package: package.into(), name: name.into(), origin: origin.index(), ..Class::default() };
        origin.or_insert_with_key(|name| Origin { name: name.clone(), is_application: !class.is_jdk() });
        ClassIndex(self.classes.insert_full(id, entry).0)
    }

    fn item(&mut self, key: Key) -> ItemId {
        if let Some(index) = self.items.get_index_of(&key) {
            return ItemId(index);
        }
        let classes = self.analyzed.classes;
        let method_name = |method| short_name(classes.method(method));
        let (kind, class, name) = match key {
            Key::Method(method) => (ItemKind::Method, classes.method(method).class, method_name(method)),
            Key::Saturated(method, bound, _) => (ItemKind::Saturated, bound, method_name(method)),
            Key::Heap(HeapRoot::Code(method)) => {
                (ItemKind::Constants, classes.method(method).class, method_name(method))
            }
            Key::Heap(HeapRoot::Static(field)) => {
                (ItemKind::Static, classes.field(field).class, classes.field(field).name.to_string())
            }
            Key::Heap(HeapRoot::Mirror(class)) => (ItemKind::Mirror, class, "class".into()),
        };
        let bytes = match key {
            Key::Method(method) => self.linked.inventory.methods.get(&method).copied().unwrap_or_default(),
            Key::Saturated(..) => 0,
            Key::Heap(root) => self.linked.inventory.roots[&root].bytes,
        };
        let cause = Link::new("is needed by the runtime, or by code that the optimizer adds", None);
        let item = Item { kind, class: self.class(class), name, bytes, cause, ..Item::default() };
        ItemId(self.items.insert_full(key, item).0)
    }

    fn link(&mut self, how: &'static str, from: MethodId, at: Option<Position>) -> Link {
        let at = at.map(|at| PositionView::new(self.analyzed.classes, at).to_string()).unwrap_or_default();
        Link { at, ..Link::new(how, Some(self.item(Key::Method(from)))) }
    }

    fn need(&mut self, user: ItemId, needed: Key) -> ItemId {
        let needed = self.item(needed);
        self.items[user.0].needs.push(needed);
        needed
    }

    fn cause(&mut self, step: &Step, from: Option<MethodId>) -> Link {
        let Some(from) = from else { return Link::new("is an entry point", None) };
        match *step {
            Step::Call { at, .. } => self.link("is called", from, Some(at)),
            Step::Dispatch { at, receiver, is_saturated, .. } => {
                let how =
                    if is_saturated { "is selected by a saturated call" } else { "is selected by a call" };
                Link { receiver: Some(self.class(receiver)), ..self.link(how, from, Some(at)) }
            }
            Step::Helper { at, .. } => self.link("carries out an operation", from, Some(at)),
            Step::Initialize { at, .. } => self.link("runs if the class is first used", from, Some(at)),
            _ => self.link("is needed", from, None),
        }
    }

    fn add_code(&mut self, method: MethodId, explainer: &Explainer) {
        let (analyzed, id) = (self.analyzed, self.item(Key::Method(method)));
        if let Some((step, from)) = explainer.last_step(method) {
            self.items[id.0].cause = self.cause(step, from);
        }
        let class = analyzed.classes.method(method).class;
        self.users.entry(class).or_insert_with(|| Link::new("declares a reachable method", Some(id)));
        analyzed.insight().call_sites(method).for_each(|site| self.add_call(id, method, site));
        for action in analyzed.insight().actions(method) {
            let at = action.frames.first().copied();
            match action.kind {
                ActionKind::Helper(_, callee) | ActionKind::Initialize(_, callee) => {
                    self.need(id, Key::Method(callee));
                }
                ActionKind::Allocate(class) => {
                    let index = self.class(class).0;
                    if self.classes[index].instance.is_none() {
                        self.classes[index].instance = Some(self.link("is allocated", method, at));
                    }
                }
                ActionKind::Name(class) if !self.users.contains_key(&class) => {
                    let link = self.link("is named", method, at);
                    self.users.insert(class, link);
                }
                _ => {}
            }
        }
        self.add_uses_of_objects(id, method);
    }

    fn add_call(&mut self, caller: ItemId, method: MethodId, site: &CallSite) {
        let mut source = caller;
        if let Some(bound) = site.bound {
            source = self.need(caller, Key::Saturated(site.method, bound, site.callees.as_ptr().addr()));
            let link = self.link("is called", method, site.frames.first().copied());
            let shared = &mut self.items[source.0];
            shared.sites.push(link);
            if shared.sites.len() > 1 {
                return;
            }
            shared.cause = shared.sites[0].clone();
        }
        site.callees.iter().for_each(|callee| _ = self.need(source, Key::Method(callee.method)));
    }

    fn add_uses_of_objects(&mut self, id: ItemId, method: MethodId) {
        let (inventory, heap) = (self.linked.inventory, self.linked.heap);
        let Some(graph) = self.analyzed.results.graph(method) else { return };
        for &value in graph.reverse_postorder().into_iter().flat_map(|block| &graph.blocks[block].body) {
            let object = match graph.nodes[value].op {
                Op::Const(constant) if constant.ty() == ir::Type::Ref => heap.object(constant),
                Op::Memory(Place::Static(field), _) => heap.cell(field),
                _ => None,
            };
            if let Some(&root) = object.and_then(|object| inventory.objects.get(&object)) {
                let used = self.need(id, Key::Heap(root));
                if self.items[used.0].cause.from.is_none() {
                    self.items[used.0].cause = Link::new("is used", Some(id));
                }
            }
        }
    }

    fn add_heap(&mut self) {
        for &class in self.analyzed.results.instantiated() {
            let index = self.class(class).0;
            let otherwise =
                || Link::new("has an instance in the image heap, or one that the runtime makes", None);
            self.classes[index].instance.get_or_insert_with(otherwise);
        }
        for (&root, holdings) in &self.linked.inventory.roots {
            let id = self.item(Key::Heap(root));
            holdings.refers_to.iter().for_each(|&other| _ = self.need(id, Key::Heap(other)));
            self.items[id.0].cause = match root {
                HeapRoot::Static(_) => continue,
                HeapRoot::Code(method) => self.link("are used", method, None),
                HeapRoot::Mirror(class) => {
                    let known = self.classes[&class].instance.as_ref().or(self.users.get(&class)).cloned();
                    known.unwrap_or(Link::new(
                        "is a supertype, or is named by an object or a stack frame",
                        None,
                    ))
                }
            };
        }
    }

    /// Also for the classes of which only constants are left.
    fn add_initializations(&mut self) {
        let Analyzed { classes, constants, reason, .. } = self.analyzed;
        let mut loaded: Vec<_> = classes.loaded_classes().collect();
        loaded.sort_by_key(|&class| &classes.class(class).name);
        for class in loaded {
            let initialization = match constants.initialization(class) {
                ir::Initialization::Done if classes.class_initializer(class).is_some() => {
                    Initialization::Build
                }
                ir::Initialization::AtRunTime(method) => Initialization::Run {
                    reason: reason(class).unwrap_or_default(),
                    initializer: self.items.get_index_of(&Key::Method(method)).map(ItemId),
                },
                _ => continue,
            };
            let index = self.class(class).0;
            self.classes[index].initialization = Some(initialization);
        }
    }

    fn pack_flows(&mut self) -> Vec<Block> {
        let (classes, insight) = (self.analyzed.classes, self.analyzed.insight());
        let methods = self.analyzed.results.methods().iter();
        let methods: Vec<_> = methods.map(|&method| (self.item(Key::Method(method)), method)).collect();
        let by_name: FxHashMap<_, _> =
            methods.iter().map(|&(id, it)| (classes.describe_method(it), id)).collect();
        let is_application = |&(_, method): &_| !classes.class(classes.method(method).class).is_jdk();
        let methods: Vec<_> = methods.into_iter().filter(is_application).collect();
        for (index, (id, _)) in methods.iter().enumerate() {
            self.items[id.0].flow_block = Some(index / METHODS_IN_A_BLOCK);
        }
        let graphs = |&(id, method): &(ItemId, MethodId)| {
            let views = insight.flow_graphs(classes, method).into_iter();
            (
                id,
                views.map(|view| FlowGraph::new(view, |name| by_name.get(name).copied())).collect::<Vec<_>>(),
            )
        };
        let blocks = methods.par_chunks(METHODS_IN_A_BLOCK);
        blocks.map(|block| Block::pack(&block.iter().map(graphs).collect::<Vec<_>>())).collect()
    }
}

/// Such as `put(Object, Object)`.
fn short_name(method: &model::Method) -> String {
    let parameters = model::split_descriptor(&method.descriptor).unwrap_or_default().0.into_iter();
    let simple = |descriptor| external_type(descriptor).rsplit('.').next().unwrap_or_default().to_owned();
    format!("{}({})", method.name, parameters.map(simple).collect::<Vec<_>>().join(", "))
}
