//! Chains of causes, from an entry point to a method, a class or a field.

mod paths;
mod step;

pub use step::{Origin, Step};

use crate::causes::{InstanceCause, ObjectCause, ReadCause};
use crate::flows::Position;
use crate::insight::ActionKind;
use crate::lattice::ImageObject;
use crate::variant::VariantId;
use crate::{PositionView, Results};
use ir::Constant;
use model::{ClassId, Classes, FieldId, MethodId};
use paths::Paths;
use rustc_hash::{FxHashMap, FxHashSet};

/// A receiver's further allocations are only counted.
const LISTED_ALLOCATIONS: usize = 3;

/// Its chains are the shortest ones if the results have an [`Insight`](crate::Insight), and otherwise those of
/// first causes. Each query gives `None` for what is not reachable.
pub struct Explainer<'a> {
    results: &'a Results,
    classes: &'a dyn Classes,
    paths: Paths<'a>,
    /// The frames of the actions of each kind, the nearest to an entry point first.
    places: FxHashMap<ActionKind, Vec<&'a [Position]>>,
}

impl<'a> Explainer<'a> {
    pub fn new(results: &'a Results, classes: &'a dyn Classes) -> Explainer<'a> {
        let paths = Paths::find(results);
        let mut actions = Vec::new();
        if let Some(insight) = results.insight() {
            for &method in results.methods() {
                let start = paths.distance(method);
                actions.extend(insight.actions(method).map(|action| (start + action.frames.len(), action)));
            }
        }
        actions.sort_by_key(|&(distance, _)| distance);
        let mut places = FxHashMap::<_, Vec<&[Position]>>::default();
        actions.iter().for_each(|(_, action)| places.entry(action.kind).or_default().push(&action.frames));
        Explainer { results, classes, paths, places }
    }

    /// Whether it is called, or was inlined into live code.
    pub fn method(&self, callee: MethodId) -> Option<Vec<Step>> {
        let called = self.results.first_cause(callee).map(|_| self.paths.to_method(callee));
        let inlined =
            self.action(ActionKind::Inlined(callee), |at| Step::Call { callee, at, is_inlined: true });
        shortest([called, inlined].into_iter().flatten())
    }

    /// The end of a called method's chain, and the reachable method whose code takes that step.
    pub fn last_step(&self, callee: MethodId) -> Option<(&Step, Option<MethodId>)> {
        self.paths.last_step(callee)
    }

    /// To a read of it or, if there is none, to a write.
    pub fn field(&self, field: FieldId) -> Option<Vec<Step>> {
        let read = |at| Step::Read { field, at };
        let first_read = || {
            Some(match *self.results.causes.reads.get(&field)? {
                ReadCause::Code(reader) => self.somewhere_in(reader, read),
                ReadCause::Open => vec![Step::OpenField(field)],
            })
        };
        (self.action(ActionKind::Read(field), read).or_else(first_read))
            .or_else(|| self.action(ActionKind::Write(field), |at| Step::Write { field, at }))
    }

    /// To an instance of it or, if there is none, to any other use.
    pub fn class(&self, class: ClassId) -> Option<Vec<Step>> {
        self.own_use(class).or_else(|| self.inherited_use(class))
    }

    pub fn instance(&self, class: ClassId) -> Option<Vec<Step>> {
        let allocate = |at| Step::Allocate { class, at };
        self.action(ActionKind::Allocate(class), allocate).or_else(|| {
            Some(match *self.results.causes.instances.get(&class)? {
                InstanceCause::Root => vec![Step::RuntimeClass(class)],
                InstanceCause::Allocation(user) => self.somewhere_in(user, allocate),
                InstanceCause::Image(object) => self.object(object),
            })
        })
    }

    /// To a live call of `callee` in the code of `caller`; if possible, to one with these constant arguments.
    pub fn call(
        &self,
        caller: MethodId,
        callee: MethodId,
        arguments: &[Option<Constant>],
    ) -> Option<Vec<Step>> {
        let insight = self.results.insight()?;
        let calls = self.results.methods().iter().flat_map(|&method| insight.calls_with_constants(method));
        let (site, _) = calls
            .filter(|(site, _)| {
                site.frames[0].method == caller && site.callees.iter().any(|it| it.method == callee)
            })
            .min_by_key(|(site, constants)| (constants() != arguments, self.length(&site.frames)))?;
        let step = Step::Call { callee, at: site.frames[0], is_inlined: false };
        Some(followed_by(self.paths.to_frames(&site.frames), step))
    }

    pub fn origin(&self, class: ClassId) -> Origin {
        let mut seen = FxHashSet::default();
        let places =
            self.places.get(&ActionKind::Allocate(class)).into_iter().flatten().map(|frames| frames[0]);
        let allocations: Vec<_> = places.filter(|at| seen.insert((at.method, at.line))).collect();
        let mut otherwise =
            if allocations.is_empty() { self.instance(class).unwrap_or_default() } else { Vec::new() };
        // The calls that lead to the method are another question.
        let is_heap = |step: &Step| matches!(step, Step::Held { .. } | Step::Element(_));
        let start = otherwise.iter().rposition(|step| !is_heap(step)).unwrap_or_default();
        otherwise.drain(..start);
        Origin { allocations, otherwise }
    }

    /// One line for each step, and indented ones for where each receiver comes from.
    pub fn lines(&self, chain: &[Step]) -> Vec<String> {
        let line = |indent: usize, (kind, text): (&str, String)| format!("{:indent$}{kind:<10} {text}", "");
        let mut lines = Vec::new();
        for step in chain {
            lines.push(line(0, step.describe(self.classes)));
            if let Step::Dispatch { receiver, .. } = *step {
                let Origin { allocations, otherwise } = self.origin(receiver);
                let name = self.classes.class(receiver).java_name();
                lines.push(line(0, ("", format!("for a {name}{}", self.allocated(&allocations)))));
                lines.extend(otherwise.iter().map(|step| line(13, step.describe(self.classes))));
            }
        }
        lines
    }

    fn allocated(&self, allocations: &[Position]) -> String {
        let listed = allocations.iter().take(LISTED_ALLOCATIONS);
        let mut places: Vec<_> = listed.map(|&at| PositionView::new(self.classes, at).to_string()).collect();
        if allocations.len() > places.len() {
            places.push(format!("{} more", allocations.len() - places.len()));
        }
        if places.is_empty() {
            ", from".to_owned()
        } else {
            format!(", allocated at {}", places.join(" or "))
        }
    }

    fn own_use(&self, class: ClassId) -> Option<Vec<Step>> {
        self.instance(class).or_else(|| {
            let declared = self.classes.class(class);
            let methods = declared.methods.iter().filter_map(|&method| self.method(method));
            let statics = declared.fields.iter().filter(|&&field| self.classes.field(field).is_static());
            let members = methods.chain(statics.filter_map(|&field| self.field(field)));
            let named = self.action(ActionKind::Name(class), |at| Step::Name { class, at });
            let named = named.filter(|_| self.results.classes().contains(&class));
            shortest(members.map(|chain| followed_by(chain, Step::Declares(class))).chain(named))
        })
    }

    /// For a class that is in the image, although live code makes no use of it.
    fn inherited_use(&self, class: ClassId) -> Option<Vec<Step>> {
        let reached = self.results.classes();
        // A class joins the list just before those that it brings in.
        let earlier = &reached[..reached.iter().position(|&other| other == class)?];
        let brings_in = |&&other: &&ClassId| {
            let other = self.classes.class(other);
            other.superclass.iter().chain(&other.interfaces).chain(&other.component()).any(|&it| it == class)
        };
        if let Some(&of) = earlier.iter().find(brings_in) {
            return Some(followed_by(self.class(of)?, Step::Related { class, of }));
        }
        let held = self.results.causes.held_mirrors.get(&class);
        Some(held.map_or(vec![Step::LookedUp(class)], |&mirror| self.object(mirror)))
    }

    fn object(&self, mut object: ImageObject) -> Vec<Step> {
        let mut backwards = Vec::new();
        let mut chain = loop {
            let (class, cause) = self.results.causes.objects[object];
            match cause {
                ObjectCause::Field(holder, field) => {
                    backwards.push(Step::Held { class, field });
                    object = holder;
                }
                ObjectCause::Element(array) => {
                    backwards.push(Step::Element(class));
                    object = array;
                }
                ObjectCause::Static(field) => {
                    break followed_by(self.field(field).unwrap_or_default(), Step::Held { class, field });
                }
                ObjectCause::Code(user) => {
                    break self.somewhere_in(user, |at| Step::Constant { class, user: at.method });
                }
                ObjectCause::Mirror(mirrored) => break vec![Step::Mirror(mirrored)],
            }
        };
        chain.extend(backwards.into_iter().rev());
        chain
    }

    fn action(&self, kind: ActionKind, step: impl FnOnce(Position) -> Step) -> Option<Vec<Step>> {
        let frames = self.places.get(&kind)?[0];
        Some(followed_by(self.paths.to_frames(frames), step(frames[0])))
    }

    fn somewhere_in(&self, variant: VariantId, step: impl FnOnce(Position) -> Step) -> Vec<Step> {
        let method = variant.entry(&self.results.causes.variants).0.method;
        followed_by(self.paths.to_method(method), step(Position::somewhere_in(method)))
    }

    fn length(&self, frames: &[Position]) -> usize {
        frames.last().map_or(0, |outermost| self.paths.distance(outermost.method)) + frames.len()
    }
}

fn followed_by(mut chain: Vec<Step>, step: Step) -> Vec<Step> {
    chain.push(step);
    chain
}

fn shortest(chains: impl Iterator<Item = Vec<Step>>) -> Option<Vec<Step>> {
    chains.min_by_key(Vec::len)
}
