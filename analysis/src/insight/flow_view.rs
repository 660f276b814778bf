//! A method's flow graph as plain data, with every name spelled out.

use super::{Analyzed, Insight};
use crate::flows::{Direction, FlowKind, Local, LocalFlow, Position, SlotAccess, Transfer};
use crate::lattice::{Filter, TypeState, Values};
use cranelift_entity::EntityRef;
use ir::{Check, Constant, Stamp};
use model::{ClassId, Classes, FieldId, MethodId, OrderedSet};
use serde::Serialize;
use std::fmt;

/// Longer string constants are cut short.
const STRING_LENGTH: usize = 40;

#[derive(Clone, Debug, Serialize)]
pub struct MethodView {
    /// Such as `java.lang.String.charAt(I)C`.
    pub method: String,
    pub variant: String,
    /// Calls are linked to it, but nothing has needed its code.
    pub is_stub: bool,
    /// Each one's `id` is its index. The fields that the method accesses come last.
    pub flows: Vec<FlowView>,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct FlowView {
    pub id: usize,
    /// One word, such as `parameter`, `filter`, `load` or `call`.
    pub kind: &'static str,
    /// The field, method, class or operator that goes with the kind. It may be empty.
    pub subject: String,
    /// What it lets in, unless that is everything.
    pub filter: Option<String>,
    /// Its own frame first, then the calls through which that was inlined.
    pub position: Vec<PositionView>,
    pub state: StateView,
    /// The flow that must hold a value before this one does anything. None always holds.
    pub predicate: Option<usize>,
    pub enabled: bool,
    /// The flows that take its state.
    pub uses: Vec<usize>,
    /// The flows that are evaluated again when its state changes.
    pub observers: Vec<usize>,
    pub call: Option<CallView>,
}

#[derive(Clone, Debug, Serialize)]
pub struct CallView {
    pub is_virtual: bool,
    pub saturated: bool,
    /// None is a primitive of which nothing is known.
    pub arguments: Vec<Option<usize>>,
    pub callees: Vec<String>,
}

/// It displays as a frame of a stack trace does.
#[derive(Clone, Debug, Serialize)]
pub struct PositionView {
    pub class: String,
    pub method: String,
    pub file: Option<String>,
    pub line: Option<u16>,
}

/// It displays as `{Circle, Square, null}`, `{42}`, `{any Shape}`, `{any}` or `{}`.
#[derive(Clone, Debug, Default, Serialize)]
pub struct StateView {
    pub null: bool,
    /// The only primitive or object that it holds.
    pub constant: Option<String>,
    /// Any primitive; or, where there is no value, that control gets here.
    pub any_primitive: bool,
    /// Sorted. If it is saturated, their bound alone.
    pub classes: Vec<String>,
    pub saturated: bool,
}

impl PositionView {
    pub fn new(classes: &dyn Classes, Position { method, line, .. }: Position) -> PositionView {
        let method = classes.method(method);
        let class = classes.class(method.class);
        PositionView {
            class: class.java_name(),
            method: method.name.to_string(),
            file: class.source_file.as_deref().map(Into::into),
            line: (line != 0).then_some(line),
        }
    }
}

impl fmt::Display for PositionView {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}.{}", self.class, self.method)?;
        match (&self.file, self.line) {
            (Some(file), Some(line)) => write!(out, "({file}:{line})"),
            (None, Some(line)) => write!(out, "(line {line})"),
            (_, None) => Ok(()),
        }
    }
}

impl fmt::Display for StateView {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mut parts = match &self.constant {
            Some(constant) => vec![constant.clone()],
            None if self.any_primitive => vec!["any".to_owned()],
            None if self.saturated => self.classes.iter().map(|bound| format!("any {bound}")).collect(),
            None => self.classes.clone(),
        };
        parts.extend(self.null.then(|| "null".to_owned()));
        write!(out, "{{{}}}", parts.join(", "))
    }
}

impl Insight {
    /// One for each variant. There is none if the method is unreachable, or was inlined into all its callers.
    pub fn flow_graphs(&self, classes: &dyn Classes, method: MethodId) -> Vec<MethodView> {
        let view = |variant| Viewer { insight: self, classes, method, variant }.view();
        self.variants(method).iter().map(view).collect()
    }
}

struct Viewer<'a> {
    insight: &'a Insight,
    classes: &'a dyn Classes,
    method: MethodId,
    variant: &'a Analyzed,
}

/// The flows that all methods share are left out.
fn index_of(flow: Local) -> Option<usize> {
    flow.index().checked_sub(Local::SHARED)
}

impl Viewer<'_> {
    fn view(&self) -> MethodView {
        let own = &self.variant.flows[Local::SHARED..];
        let mut flows: Vec<_> = own.iter().enumerate().map(|(id, flow)| self.flow(id, flow)).collect();
        let mut fields = OrderedSet::<FieldId>::default();
        for (id, (flow, _)) in own.iter().enumerate() {
            let [first, second] = flow.inputs.map(index_of);
            let mut field = |field| {
                let (index, is_new) = fields.insert_full(field);
                flows.extend(is_new.then(|| self.field(own.len() + index, field)));
                Some(own.len() + index)
            };
            let this = Some(id);
            let (used, observed) = match flow.kind {
                FlowKind::Forward => (vec![(first, this), (this, second)], vec![]),
                FlowKind::Store(stored) => (vec![(first, this), (this, field(stored))], vec![]),
                FlowKind::Load(loaded) => (vec![(field(loaded), this)], vec![first]),
                FlowKind::Slots(_) => (vec![(second, this)], vec![first]),
                FlowKind::Failure(Check::Store) => (vec![], vec![first, second]),
                FlowKind::Copy | FlowKind::Return | FlowKind::Failure(_) | FlowKind::Transfer(_) => {
                    (vec![(first, this)], vec![])
                }
                FlowKind::Call(index) => {
                    let (site, arguments) = &self.variant.calls[index as usize];
                    let mut arguments = arguments.iter().copied().map(index_of);
                    let receiver = arguments.by_ref().take(site.is_virtual.into()).collect();
                    (arguments.map(|argument| (argument, this)).collect(), receiver)
                }
                _ => (vec![], vec![first, second]),
            };
            for (source, target) in used.into_iter().filter_map(|(source, target)| source.zip(target)) {
                flows[source].uses.push(target);
            }
            observed.into_iter().flatten().for_each(|source| flows[source].observers.push(id));
        }
        for flow in &mut flows {
            flow.uses.dedup();
            flow.observers.dedup();
        }
        let variant = format!("{:?}", self.variant.key);
        MethodView {
            method: self.classes.describe_method(self.method),
            variant,
            is_stub: self.variant.is_stub,
            flows,
        }
    }

    fn flow(&self, id: usize, &(flow, state): &(LocalFlow, TypeState)) -> FlowView {
        let state_of = |flow: Local| self.variant.flows[flow.index()].1;
        // A merge acts through the flows that send to it.
        let predicate = if flow.kind == FlowKind::Merge { Local::ALWAYS } else { flow.predicate };
        let enabled = !state_of(predicate).is_empty();
        // The solver keeps no state for a flow that only passes one on.
        let passed = match flow.kind {
            FlowKind::Forward
            | FlowKind::Return
            | FlowKind::Store(_)
            | FlowKind::Transfer(Transfer::Save { .. }) => Some(flow.inputs[0]),
            FlowKind::Slots(SlotAccess { direction: Direction::Store, .. }) => Some(flow.inputs[1]),
            _ => None,
        };
        let (kind, subject) = self.kind(flow.kind);
        let frames = self.variant.frames(flow.frame.expand(), self.method);
        FlowView {
            id,
            kind,
            subject,
            filter: self.filter(flow.filter).filter(|_| !matches!(flow.kind, FlowKind::New(_))),
            position: frames.into_iter().map(|frame| PositionView::new(self.classes, frame)).collect(),
            state: self.state(passed.filter(|_| enabled).map_or(state, state_of)),
            predicate: index_of(predicate),
            enabled,
            call: if let FlowKind::Call(index) = flow.kind { Some(self.call(index)) } else { None },
            ..FlowView::default()
        }
    }

    fn field(&self, id: usize, field: FieldId) -> FlowView {
        let (subject, state) = (self.classes.describe_field(field), self.state(self.insight.fields[&field]));
        FlowView { id, kind: "field", subject, state, enabled: true, ..FlowView::default() }
    }

    fn call(&self, index: u32) -> CallView {
        let (site, arguments) = &self.variant.calls[index as usize];
        let mut callees: Vec<_> =
            site.callees.iter().map(|it| self.classes.describe_method(it.method)).collect();
        callees.sort_unstable();
        let arguments = arguments.iter().copied().map(index_of).collect();
        CallView { is_virtual: site.is_virtual, saturated: site.is_saturated, arguments, callees }
    }

    fn kind(&self, kind: FlowKind) -> (&'static str, String) {
        let bare = |name| (name, String::new());
        let word = |variant: &dyn fmt::Debug| format!("{variant:?}");
        let place = |method, entry| format!("{} {entry}", self.classes.describe_method(method));
        let slot =
            |index| if index == Transfer::RESULT { "result".to_owned() } else { format!("slot {index}") };
        match kind {
            FlowKind::Merge => bare("merge"),
            FlowKind::Copy => bare("filter"),
            FlowKind::Forward => bare("forward"),
            FlowKind::Parameter(index) => ("parameter", index.to_string()),
            FlowKind::Return => bare("return"),
            FlowKind::Constant(constant) => ("constant", self.constant(constant)),
            FlowKind::New(class) => ("new", self.class(class)),
            FlowKind::Unknown => bare("unknown"),
            FlowKind::Duplicate => bare("duplicate"),
            FlowKind::Unary(op) => ("unary", word(&op)),
            FlowKind::Binary(op) => ("binary", word(&op)),
            FlowKind::Compare(condition) => ("compare", word(&condition)),
            FlowKind::Test(class) => ("test", class.map(|class| self.class(class)).unwrap_or_default()),
            FlowKind::ClassOf => bare("class-of"),
            FlowKind::IsSubtype => bare("is-subtype"),
            FlowKind::Length => bare("length"),
            FlowKind::Failure(check) => ("failure", word(&check.helper())),
            FlowKind::Load(field) => ("load", self.classes.describe_field(field)),
            FlowKind::Store(field) => ("store", self.classes.describe_field(field)),
            FlowKind::Slots(SlotAccess { direction, is_raw }) => (
                if direction == Direction::Load { "load" } else { "store" },
                if is_raw { "raw memory" } else { "element" }.to_owned(),
            ),
            FlowKind::Call(index) => {
                ("call", self.classes.describe_method(self.variant.calls[index as usize].0.method))
            }
            FlowKind::Helper(helper) => ("helper", word(&helper)),
            FlowKind::Decide(class) => ("decide", self.class(class)),
            FlowKind::Initialize(class) => ("initialize", self.class(class)),
            FlowKind::Transfer(Transfer::Enter { method, entry }) => ("enter", place(method, entry)),
            FlowKind::Transfer(Transfer::Save { method, entry, index }) => {
                ("save", format!("{} {}", place(method, entry), slot(index)))
            }
            FlowKind::Transfer(Transfer::Finish { method, entry, callee }) => {
                ("finish", format!("{} by {}", place(method, entry), self.classes.describe_method(callee)))
            }
            FlowKind::Transfer(Transfer::Restore { entry, index }) => {
                ("restore", format!("{entry} {}", slot(index)))
            }
        }
    }

    fn filter(&self, filter: Filter) -> Option<String> {
        let when = |holds, text| if holds { text } else { "" };
        Some(match filter {
            Filter::Within(Stamp { class: None, non_null, .. }) => non_null.then(|| "non-null".to_owned())?,
            Filter::Within(Stamp { class: Some(class), exact, non_null }) => {
                format!("{}{}{}", when(non_null, "non-null "), when(exact, "exactly "), self.class(class))
            }
            Filter::Outside { class, exact, null } => {
                let null = if null { "null or " } else { "non-null, " };
                format!("{null}not {}{}", when(exact, "exactly "), self.class(class))
            }
            Filter::Null => "null".to_owned(),
            Filter::Equal(key) => format!("== {key}"),
            Filter::Unequal(key) => format!("!= {key}"),
        })
    }

    fn state(&self, TypeState { null, values }: TypeState) -> StateView {
        let lattice = &self.insight.lattice;
        let bound = if let Values::Saturated(bound) = values { Some(bound) } else { None };
        let types = lattice.types(values).iter().copied().chain(bound);
        let mut classes: Vec<_> = types.map(|ty| self.class(lattice.hierarchy[ty].class)).collect();
        classes.sort_unstable();
        let constant = lattice.constant(values.into()).map(|constant| match constant {
            Constant::Object(_) => format!("one {}", classes[0]),
            _ => self.constant(constant),
        });
        let any_primitive = values == Values::AnyPrimitive;
        StateView { null, constant, any_primitive, classes, saturated: bound.is_some() }
    }

    fn constant(&self, constant: Constant) -> String {
        match constant {
            Constant::Int(value) => value.to_string(),
            Constant::Long(value) => format!("{value}L"),
            Constant::Float(bits) => format!("{:?}f", f32::from_bits(bits)),
            Constant::Double(bits) => format!("{:?}", f64::from_bits(bits)),
            Constant::Null => "null".to_owned(),
            Constant::String(string) => {
                let text = self.classes.text(string);
                let start = String::from_utf16_lossy(&text[..text.len().min(STRING_LENGTH)]);
                format!("{start:?}{}", if text.len() > STRING_LENGTH { "..." } else { "" })
            }
            Constant::Class(class) => format!("{}.class", self.class(class)),
            Constant::Object(_) => "object".to_owned(),
        }
    }

    fn class(&self, class: ClassId) -> String {
        self.classes.class(class).java_name()
    }
}
