//! The objects that weak references and cleaners watch, and the calls that can tell when one has gone.

use crate::library::{inherits, matches, names};
use crate::objects::{Heap, ObjectId, Operation, Slot};
use crate::rules::called;
use cranelift_entity::EntitySet;
use ir::{Access, Constant, Op, Place};
use model::{FieldId, MethodId, OrderedMap, OrderedSet};
use rustc_hash::{FxHashMap, FxHashSet};

const WEAK_MAP: &[&str] = &["java/util/WeakHashMap"];
const WEAK_HOLDERS: &[&str] =
    &["java/lang/ref/PhantomReference", "java/lang/ref/WeakReference", "java/util/WeakHashMap"];

#[derive(Clone, Copy)]
pub struct Watch {
    pub at: Operation,
    /// Such as "a cleaner".
    pub watcher: &'static str,
    /// Something is released when the object goes.
    pub cleans: bool,
}

pub struct Watchers<'a> {
    heap: &'a Heap<'a>,
    watches: OrderedMap<ObjectId, Watch>,
    weak_maps: EntitySet<ObjectId>,
    weak_holders: EntitySet<ObjectId>,
    /// The fields that the program clears, which therefore hold nothing for sure.
    cleared: FxHashSet<FieldId>,
    /// What static fields and other threads keep alive.
    anchored: EntitySet<ObjectId>,
    /// The methods that start to watch, or can tell that something has gone, themselves or through others.
    watching: OrderedSet<MethodId>,
    noticing: OrderedSet<MethodId>,
}

pub fn is_fence(heap: &Heap, at: Operation) -> bool {
    called(heap, at)
        .is_some_and(|method| names(heap.classes, method) == ("java/lang/ref/Reference", "reachabilityFence"))
}

/// The objects of some classes, and the views of those.
fn objects_of(heap: &Heap, classes: &[&str]) -> EntitySet<ObjectId> {
    let (mut known, mut objects) = (FxHashMap::default(), EntitySet::new());
    objects.extend(heap.objects.keys().filter(|&object| {
        let class = heap.objects[heap.underlying(object)].class;
        *known.entry(class).or_insert_with(|| inherits(heap.classes, class, classes))
    }));
    objects
}

/// The call watches its second argument.
fn watch_of(heap: &Heap, weak_maps: &EntitySet<ObjectId>, at: Operation) -> Option<Watch> {
    let (watcher, cleans) = match names(heap.classes, called(heap, at)?) {
        ("java/lang/ref/WeakReference", "<init>") => ("a weak reference", false),
        ("java/lang/ref/PhantomReference", "<init>") => ("a phantom reference", true),
        ("java/lang/ref/Cleaner", "register") => ("a cleaner", true),
        (_, "add" | "computeIfAbsent" | "put" | "putIfAbsent")
            if heap.argument(at, 0).iter().any(|&it| weak_maps.contains(it)) =>
        {
            ("a WeakHashMap", false)
        }
        _ => return None,
    };
    Some(Watch { at, watcher, cleans })
}

/// Whether the call provokes a collection, or takes what one has enqueued.
fn awaits_collection(heap: &Heap, method: MethodId) -> bool {
    matches!(
        names(heap.classes, method),
        ("java/lang/System" | "java/lang/Runtime", "gc")
            | ("java/lang/ref/ReferenceQueue", "poll" | "remove")
    )
}

/// The weak holders whose contents the call looks at.
fn inspected(
    heap: &Heap,
    weak_holders: &EntitySet<ObjectId>,
    at: Operation,
    method: MethodId,
) -> impl Iterator<Item = ObjectId> {
    let looks = matches(
        names(heap.classes, method).1,
        &["contains*", "entrySet", "get", "isE*", "keySet", "refersTo", "size", "values"],
    );
    heap.argument(at, 0).iter().copied().filter(move |&holder| looks && weak_holders.contains(holder))
}

impl<'a> Watchers<'a> {
    /// `None` if nothing is watched.
    pub fn of(heap: &'a Heap<'a>) -> Option<Watchers<'a>> {
        let is_weak = |(_, method)| matches(names(heap.classes, method).0, &["java/lang/ref/", WEAK_MAP[0]]);
        let uses_references = heap.library_calls().any(is_weak);
        let (weak_maps, weak_holders) = (objects_of(heap, WEAK_MAP), objects_of(heap, WEAK_HOLDERS));
        let calls = || heap.library_calls().filter(|_| uses_references);
        let starts: Vec<Watch> = calls().filter_map(|(at, _)| watch_of(heap, &weak_maps, at)).collect();
        let mut watches = OrderedMap::default();
        for &watch in &starts {
            heap.argument(watch.at, 1).iter().for_each(|&object| _ = watches.entry(object).or_insert(watch));
        }
        watches.first()?;
        let callers = heap.callers();
        let with_callers = |mut methods: OrderedSet<MethodId>| {
            let mut index = 0;
            while let Some(&method) = methods.get_index(index) {
                methods.extend(callers.get(&method).into_iter().flatten().copied());
                index += 1;
            }
            methods
        };
        let notices = |&(at, method): &_| {
            awaits_collection(heap, method) || inspected(heap, &weak_holders, at, method).next().is_some()
        };
        let cleared = |(at, node): (Operation, &ir::Node)| match node.op {
            Op::Memory(Place::Field(field) | Place::Static(field), Access::Store(_)) => {
                let is_initial = matches(names(heap.classes, heap.body(at).method()).1, &["<*"]);
                (heap.body(at).graph.constant(*node.args.last()?) == Some(Constant::Null) && !is_initial)
                    .then_some(field)
            }
            _ => None,
        };
        let mut watchers = Watchers {
            heap,
            watches,
            cleared: heap.operations().filter_map(cleared).collect(),
            anchored: EntitySet::new(),
            watching: with_callers(starts.iter().map(|watch| heap.body(watch.at).method()).collect()),
            noticing: with_callers(calls().filter(notices).map(|(at, _)| heap.body(at).method()).collect()),
            weak_maps,
            weak_holders,
        };
        let statics = heap
            .statics()
            .filter(|(field, _)| !watchers.cleared.contains(field))
            .flat_map(|(_, objects)| objects);
        watchers.anchored = watchers.kept_by(statics.chain(&heap.callbacks).copied());
        Some(watchers)
    }

    pub fn kept_by(&self, roots: impl IntoIterator<Item = ObjectId>) -> EntitySet<ObjectId> {
        self.heap.closure(roots, |holder, slot| match slot {
            Slot::Field(field) => !self.cleared.contains(&field),
            Slot::Contents => !self.weak_holders.contains(holder),
            Slot::Entries | Slot::Held => true,
        })
    }

    pub fn is_endangered(&self, object: ObjectId) -> bool {
        self.watches.contains_key(&object)
            && !self.anchored.contains(object)
            && self.heap.objects[object].allocation.is_some()
    }

    pub fn watch(&self, object: ObjectId) -> Watch {
        self.watches[&object]
    }

    fn calls_any(&self, at: Operation, methods: &OrderedSet<MethodId>) -> bool {
        self.heap.callees(at).any(|callee| methods.contains(&self.heap.instances[callee].body.method()))
    }

    pub fn starts_to_watch(&self, at: Operation) -> bool {
        watch_of(self.heap, &self.weak_maps, at).is_some() || self.calls_any(at, &self.watching)
    }

    /// Whether the call asks a weak reference or map for one of these very objects.
    pub fn asks_for(&self, at: Operation, objects: &[ObjectId]) -> bool {
        let holds =
            |holder| self.heap.parts(self.heap.underlying(holder)).any(|(_, part)| objects.contains(&part));
        called(self.heap, at)
            .is_some_and(|method| inspected(self.heap, &self.weak_holders, at, method).any(holds))
    }

    pub fn may_notice(&self, at: Operation) -> bool {
        called(self.heap, at).is_some_and(|method| awaits_collection(self.heap, method))
            || self.calls_any(at, &self.noticing)
    }
}
