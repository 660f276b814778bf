//! `mutable-static`: a static field that is written after its class's initialization, or that reaches an object
//! that is written after the initializer that made it.

mod laziness;
mod writes;

use crate::finding::{Finding, Key, Rank, Rule};
use crate::library;
use crate::objects::{Heap, ObjectId, Operation, Phase, Slot};
use crate::shared::{Holder, Shared, holding, is_declared};
use ir::{Access, Op, Place};
use laziness::Purpose;
use model::{Classes, FieldId, OrderedMap, OrderedSet};
use rustc_hash::FxHashMap;
use writes::{Write, Writes};

/// They exist only to be changed, so they count even without a write.
const BUFFERS: &[&str] = &["java/lang/StringBuffer", "java/lang/StringBuilder"];

/// For each object that reaches one of a set of objects: how far that is, and the first step.
type Routes = OrderedMap<ObjectId, (usize, Option<(Slot, ObjectId)>)>;

pub fn find(heap: &Heap, shared: &Shared) -> Vec<Finding> {
    let writes = Writes::of(heap, shared);
    let mut holders = FxHashMap::<ObjectId, Vec<(ObjectId, Slot)>>::default();
    for &holder in shared.0.keys() {
        // The JDK's holders may call back for their contents, as a `ThreadLocal` does.
        let is_lazy = |slot| {
            slot == Slot::Contents && heap.classes.class(heap.objects[holder].class).component().is_none()
        };
        let is_open = heap.objects[holder].is_late() || writes.objects.contains_key(&heap.underlying(holder));
        for (slot, part) in
            heap.parts(holder).filter(|&(slot, part)| is_open || is_lazy(slot) || is_initial(heap, part))
        {
            holders.entry(part).or_default().push((holder, slot));
        }
    }
    let goals = |is_goal: &dyn Fn(ObjectId) -> bool| {
        Vec::from_iter(shared.0.keys().copied().filter(|&it| is_goal(it)))
    };
    let purpose = |object| writes.objects.get(&object).map(|write| write.purpose);
    // A cache of counters is no mere cache, but what lies deeper is as likely a part of its keys.
    let is_beyond_cache =
        |holder, distance| distance > 0 && matches!(purpose(holder), Some(Purpose::Cache | Purpose::Table));
    let to_state = routes(goals(&|it| purpose(it) == Some(Purpose::State)), &holders, is_beyond_cache);
    let to_cache = routes(goals(&|it| purpose(it).is_some()), &holders, |_, _| false);
    let is_buffer =
        |object: ObjectId| library::matches(&heap.classes.class(heap.objects[object].class).name, BUFFERS);
    let to_buffer = routes(goals(&is_buffer), &holders, |_, _| false);

    let initializations = initializations(heap);
    let contents: OrderedMap<_, _> = heap.statics().collect();
    let fields: OrderedSet<FieldId> = writes.statics.keys().chain(contents.keys()).copied().collect();
    let judge = |field: FieldId| {
        let (own, objects) = (writes.statics.get(&field), contents.get(&field).copied().unwrap_or_default());
        let is_open = own.is_some() || !objects.iter().any(|&object| is_initial(heap, object));
        let objects =
            Vec::from_iter(objects.iter().copied().filter(|&object| is_open || is_initial(heap, object)));
        let reached = |routes| nearest(heap, field, &objects, routes);
        let written = |routes| reached(routes).map(|(path, object)| (path, writes.objects.get(&object)));
        let itself = |write| (Vec::new(), Some(write));
        let (path, write) = (own.filter(|write| write.purpose == Purpose::State).map(itself))
            .or_else(|| written(&to_state))
            .or_else(|| own.map(itself))
            .or_else(|| written(&to_cache))
            .or_else(|| written(&to_buffer))?;
        Some(describe(heap, field, path, write, initializations.get(&field).copied()))
    };
    fields.into_iter().filter(|&field| is_declared(heap, field)).filter_map(judge).flatten().collect()
}

/// What is never written holds only such objects. Any other has come from merging, as through a cache of values.
fn is_initial(heap: &Heap, object: ObjectId) -> bool {
    heap.objects[object].phase != Phase::Running
}

/// `is_barred` is asked for a holder, with the distance of its part.
fn routes(
    goals: Vec<ObjectId>,
    holders: &FxHashMap<ObjectId, Vec<(ObjectId, Slot)>>,
    is_barred: impl Fn(ObjectId, usize) -> bool,
) -> Routes {
    let mut routes: Routes = goals.into_iter().map(|goal| (goal, (0, None))).collect();
    let mut index = 0;
    while let Some((&part, &(distance, _))) = routes.get_index(index) {
        for &(holder, slot) in
            holders.get(&part).into_iter().flatten().filter(|it| !is_barred(it.0, distance))
        {
            routes.entry(holder).or_insert((distance + 1, Some((slot, part))));
        }
        index += 1;
    }
    routes
}

fn nearest(
    heap: &Heap,
    field: FieldId,
    objects: &[ObjectId],
    routes: &Routes,
) -> Option<(Vec<crate::Step>, ObjectId)> {
    let mut object = *objects.iter().filter(|&it| routes.contains_key(it)).min_by_key(|&it| routes[it].0)?;
    let mut path = vec![holding(heap, Holder::Static(field), object)];
    while let Some((slot, part)) = routes[&object].1 {
        path.push(holding(heap, Holder::Object(object, slot), part));
        object = part;
    }
    Some((path, object))
}

/// Class files give fields no lines, so a field's position is that of its initialization.
fn initializations(heap: &Heap) -> FxHashMap<FieldId, Operation> {
    let mut stores = FxHashMap::default();
    for (&method, instances) in
        heap.methods.iter().filter(|(it, _)| &*heap.classes.method(**it).name == "<clinit>")
    {
        for (at, node) in heap.operations_in(instances[0]) {
            if let Op::Memory(Place::Static(field), Access::Store(_)) = node.op
                && heap.classes.field(field).class == heap.classes.method(method).class
            {
                stores.entry(field).or_insert(at);
            }
        }
    }
    stores
}

fn describe(
    heap: &Heap,
    field: FieldId,
    mut path: Vec<crate::Step>,
    write: Option<&Write>,
    initialization: Option<Operation>,
) -> Option<Finding> {
    let message = match write {
        Some(_) if path.is_empty() => "The field is written after initialization",
        Some(_) => "The field reaches state that is written after initialization",
        None => "The field reaches a mutable buffer",
    };
    let at = write.map(|write| write.at).or(initialization)?;
    let mut causes = heap.causes(at.instance);
    if let Some(write) = write {
        let step = heap.step("write", format!("{} in {}", write.describe(heap), heap.member(at)), at);
        path.push(step.clone());
        causes.push(step);
    }
    let finding = Finding {
        key: Key { rule: Rule::MutableStatic, member: heap.field_name(field), subject: String::new() },
        rank: Rank::High,
        message: message.into(),
        note: None,
        position: heap.position(initialization.filter(|&it| heap.position(it).line.is_some()).unwrap_or(at)),
        other_positions: Vec::new(),
        path,
        causes,
    };
    Some(match write.map(|write| write.purpose) {
        Some(Purpose::State | Purpose::Eviction) => finding,
        Some(Purpose::Cache) => finding.ranked_low("It looks like a lazily filled cache"),
        Some(Purpose::Table) => finding.ranked_low("It looks like a lazily filled cache or an intern table"),
        None => finding.ranked_low("No reachable code writes to it"),
    })
}
