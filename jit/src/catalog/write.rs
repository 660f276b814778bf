//! Writes the catalog, in the builder.

use super::format::{Folding, Known, Stored, StoredClass, StoredField, StoredMethod, StoredTest};
use super::symbols;
use crate::Object;
use abi::symbols as runtime;
use codegen::{Anchors, InstanceTest, Layout, Need, Placement};
use deopt::Annotations;
use ir::{Check, Constant, Encoded, Graph, Helper, Op, Place, Program};
use model::{ClassId, FieldId, Flags, Hints, MethodId, OrderedMap, OrderedSet};
use std::hash::Hash;

/// The functions that any generated code may call.
const STUBS: [&str; 14] = [
    runtime::ALLOCATE_INSTANCE,
    runtime::ALLOCATE_ARRAY,
    runtime::CLONE,
    runtime::POLL,
    runtime::STACK_OVERFLOW,
    runtime::THROW,
    runtime::ARRAY_COPY,
    runtime::FLOAT_REMAINDER,
    runtime::DOUBLE_REMAINDER,
    runtime::FLOOR,
    runtime::CEIL,
    runtime::RINT,
    symbols::UNPACK,
    symbols::STRESS,
];

pub struct Contents<'a> {
    pub cpu: abi::platform::Cpu,
    pub program: &'a dyn Program,
    pub annotations: &'a dyn Annotations,
    /// The runtime-compiled variants, compact.
    pub graphs: OrderedMap<MethodId, Graph>,
    /// The methods that have deoptimization targets, by number.
    pub targets: OrderedSet<MethodId>,
    pub known: Known<MethodId, FieldId>,
}

impl Contents<'_> {
    /// All that code which is compiled from these graphs may refer to, each with a method that does.
    pub fn needs(&self) -> Vec<(Need, MethodId)> {
        let (classes, known) = (self.program.classes(), self.known);
        let shared = [
            Need::Method(known.resume),
            Need::Method(known.invalidate),
            Need::Helper(Helper::ThrowPending),
            Need::Dispatch(known.execute, None),
            Need::Field(known.is_valid),
            Need::Frame(classes.method(known.compiled).class),
        ];
        let mut needs: Vec<_> = shared.into_iter().map(|need| (need, known.compiled)).collect();
        for (&method, graph) in &self.graphs {
            let more = graph.nodes.values().filter_map(|node| match node.op {
                Op::Const(object @ (Constant::String(_) | Constant::Class(_) | Constant::Object(_))) => {
                    Some(Need::Object(object))
                }
                // A static field is constant once its class is initialized.
                Op::Memory(Place::Static(field), _) => Some(Need::Initializer(classes.field(field).class)),
                _ => optimize::boxed_field(&node.op, classes).map(Need::Field),
            });
            needs.extend(codegen::needs(graph, classes).into_iter().chain(more).map(|need| (need, method)));
        }
        needs
    }

    /// Code of the executable that stands for each source position, and jumps to each function of the runtime.
    pub fn anchors(&self) -> Anchors {
        let natives =
            self.graphs.values().flat_map(|graph| graph.nodes.values()).filter_map(|node| match &node.op {
                Op::CallNative(native) => Some(&*native.symbol),
                _ => None,
            });
        let states = self.graphs.values().flat_map(|graph| graph.states.values());
        Anchors {
            cpu: self.cpu,
            symbols: STUBS.into_iter().chain(natives).map(String::from).collect(),
            positions: states.map(|state| ((state.method, state.bci), state.line)).collect(),
        }
    }

    pub fn write(&self, placement: &Placement) -> Vec<u8> {
        let (classes, layout, anchors) = (self.program.classes(), placement.layout, self.anchors());
        let mut ids = Ids { classes: placement.with_hubs.clone(), ..Ids::default() };
        let known = self.known.map(|it| number(&mut ids.methods, it), |it| number(&mut ids.fields, it));
        let encode = |graph: &Graph| Encoded::new(&ids.renumber(graph.clone(), layout));
        let graphs: Vec<_> = self.graphs.values().map(encode).collect();

        let (mut helpers, mut initializers) = (OrderedMap::default(), OrderedMap::default());
        for (need, _) in self.needs() {
            match need {
                Need::Helper(it) => {
                    _ = helpers.insert(format!("{it:?}"), number(&mut ids.methods, layout.helper(it)))
                }
                Need::Initializer(class) => {
                    let initializer =
                        layout.initializer(class).map(|it| (it.flag.0, number(&mut ids.methods, it.method)));
                    initializers.extend(initializer.map(|it| (class, it)));
                }
                Need::Field(field) => _ = number(&mut ids.fields, field),
                _ => {}
            }
        }
        let mut methods = Vec::new();
        while let Some(&id) = ids.methods.get_index(methods.len()) {
            let (method, selector) = (classes.method(id), (placement.selected)(id));
            let pair =
                |(&class, &target)| (number(&mut ids.classes, class), number(&mut ids.methods, target));
            let mut selected: Vec<_> = selector.into_iter().flatten().map(pair).collect();
            selected.sort_unstable();
            methods.push(StoredMethod {
                class: number(&mut ids.classes, method.class),
                name: &method.name,
                descriptor: &method.descriptor,
                flags: method.flags.bits(),
                role: self.annotations.role(id),
                explosion: self.annotations.explosion(id),
                code: (placement.code)(id).map(|offset| offset.0),
                graph: self.graphs.get_index_of(&id).map(|index| graphs[index].bytes()),
                target: self.targets.get_index_of(&id).map(|index| index as i32),
                dispatch_index: selector.map(|_| layout.dispatch_index(id)),
                selected,
            });
        }
        let fields = ids.fields.iter().map(|&id| {
            let field = classes.field(id);
            StoredField {
                class: number(&mut ids.classes, field.class),
                name: &field.name,
                descriptor: &field.descriptor,
                flags: field.flags.bits(),
                offset: if field.is_static() { layout.static_field(id).0 } else { layout.field_offset(id) },
                folding: self.folding(id),
            }
        });
        let fields = fields.collect();
        let mut stored_classes = Vec::new();
        while let Some(&id) = ids.classes.get_index(stored_classes.len()) {
            let initializer = initializers.get(&id).copied();
            stored_classes.push(StoredClass { initializer, ..stored_class(id, placement, &mut ids.classes) });
        }

        let start = placement.anchors.0;
        let stored = Stored {
            classes: stored_classes,
            methods,
            fields,
            helpers: helpers.into_iter().collect(),
            symbols: anchors.jumps().map(|(symbol, offset)| (symbol, start + offset)).collect(),
            positions: anchors
                .sites()
                .map(|((it, bci), at)| (number(&mut ids.methods, it), bci, start + at))
                .collect(),
            known,
            mirror_hub_offset: layout.mirror_hub_offset(),
        };
        postcard::to_allocvec(&stored).expect("plain data can be written")
    }

    fn folding(&self, id: FieldId) -> Folding {
        let field = self.program.classes().field(id);
        match self.annotations.constant_dimensions(id) {
            Some(dimensions) => Folding::Always { dimensions },
            None if field.hints.intersects(Hints::MUTABLE | Hints::RUN_TIME_STATE | Hints::RESET) => {
                Folding::Never
            }
            None if field.hints.contains(Hints::STABLE) => Folding::UnlessZero,
            None if field.flags.contains(Flags::FINAL) => Folding::Always { dimensions: 0 },
            None => Folding::Never,
        }
    }
}

fn stored_class<'a>(
    id: ClassId,
    placement: &Placement<'a>,
    ids: &mut OrderedSet<ClassId>,
) -> StoredClass<'a> {
    let (layout, has_hub) = (placement.layout, placement.with_hubs.contains(&id));
    let class = layout.classes().class(id);
    StoredClass {
        name: &class.name,
        flags: class.flags.bits(),
        superclass: class.superclass.map(|it| number(ids, it)),
        interfaces: class.interfaces.iter().map(|&it| number(ids, it)).collect(),
        component: class.component().map(|it| number(ids, it)),
        hub: if has_hub { layout.hub(id).0 } else { 0 },
        mirror: layout.object(Constant::Class(id)).0,
        size: if has_hub { layout.instance_size(id) } else { 0 },
        test: match (placement.instance_test)(id) {
            Some(InstanceTest::Always) => StoredTest::Always,
            Some(InstanceTest::Exact(hub)) => StoredTest::Exact(hub.0),
            Some(InstanceTest::Range(test)) => StoredTest::Range([test.slot, test.start, test.count]),
            Some(InstanceTest::Never) | None => StoredTest::Never,
        },
        initializer: None,
    }
}

/// The builder's ids depend on how its threads raced, and these do not.
#[derive(Default)]
struct Ids {
    classes: OrderedSet<ClassId>,
    methods: OrderedSet<MethodId>,
    fields: OrderedSet<FieldId>,
}

fn number<T: Hash + Eq>(ids: &mut OrderedSet<T>, id: T) -> u32 {
    ids.insert_full(id).0 as u32
}

impl Ids {
    fn renumber(&mut self, mut graph: Graph, layout: &dyn Layout) -> Graph {
        let mut class = |class: &mut ClassId| *class = ClassId::from_u32(number(&mut self.classes, *class));
        let mut method =
            |method: &mut MethodId| *method = MethodId::from_u32(number(&mut self.methods, *method));
        method(&mut graph.method);
        graph.states.values_mut().for_each(|state| method(&mut state.method));
        for node in graph.nodes.values_mut() {
            node.stamp.class.iter_mut().for_each(&mut class);
            match &mut node.op {
                Op::Const(Constant::Class(it))
                | Op::Check(Check::Cast(it))
                | Op::InstanceOf(it)
                | Op::New(it)
                | Op::NewArray(it)
                | Op::Initialize(it) => class(it),
                Op::Const(object @ (Constant::String(_) | Constant::Object(_))) => {
                    *object = Constant::Object(Object::Image(layout.object(*object)).id());
                }
                Op::Memory(Place::Field(field) | Place::Static(field), _) => {
                    *field = FieldId::from_u32(number(&mut self.fields, *field));
                }
                Op::Call(callee) => method(callee),
                Op::CallVirtual { method: callee, receivers } => {
                    method(callee);
                    receivers.iter_mut().flat_map(std::sync::Arc::make_mut).for_each(&mut class);
                }
                _ => {}
            }
        }
        graph
    }
}
