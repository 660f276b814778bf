//! `jkiln why`: the chain of causes behind a method, a class, a field or a resource.

use super::target::Target;
use super::{Answer, Subject, join_lines};
use analysis::{Explainer, Key, PositionView, Step, Variant};
use classpath::Owner;
use ir::{Constants, Initialization};
use jdk::{Cause, Request};
use model::{ClassId, Classes, FieldId, Flags, MethodId};

pub fn answer(subject: Subject, targets: &[Target]) -> Answer {
    let explainer = Explainer::new(subject.results, subject.classes);
    let mut teller = Teller { subject, explainer, lines: Vec::new(), is_reachable: false };
    for target in targets {
        match *target {
            Target::Class(class) => teller.class(class),
            Target::Method(method) => teller.method(method),
            Target::Field(field) => teller.field(field),
            Target::Resource(ref path) => teller.resource(path),
        }
        match *target {
            Target::Class(class) => teller.reflection(Owner::Class(class), "find"),
            Target::Method(method) => teller.reflection(Owner::Method(method), "call"),
            Target::Field(field) => teller.reflection(Owner::Field(field), "read and write"),
            Target::Resource(_) => {}
        }
    }
    Answer { is_reachable: teller.is_reachable, text: join_lines(&teller.lines), note: None }
}

struct Teller<'a, 'world> {
    subject: Subject<'a, 'world>,
    explainer: Explainer<'a>,
    lines: Vec<String>,
    is_reachable: bool,
}

impl Teller<'_, '_> {
    fn method(&mut self, method: MethodId) {
        let Subject { classes, results, .. } = self.subject;
        let (name, chain) = (classes.describe_method(method), self.explainer.method(method));
        let verdict = match (&chain, results.first_cause(method)) {
            (None, _) if classes.method(method).flags.contains(Flags::ABSTRACT) => {
                "is abstract, and has no code"
            }
            (None, _) => "is not reachable",
            (Some(_), None) => "is reachable, and inlined into all its callers",
            (Some(_), Some(_)) => "is reachable",
        };
        self.tell(format!("The method {name} {verdict}"), chain);
        for (key, is_stub) in results.insight().iter().flat_map(|insight| insight.other_variants(method)) {
            let (name, calls) = (format!("Its {key:?} variant"), results.calls_to(Variant { method, key }));
            self.lines.push(match key {
                _ if is_stub => format!("{name} is a stub."),
                Key::DeoptTarget => format!("{name} resumes its frames."),
                _ if calls.is_empty() => format!("{name} is a root."),
                _ => format!("{name} is called:"),
            });
            let calls = calls.into_iter().filter(|_| key == Key::RuntimeCompiled);
            self.lines.extend(calls.map(|call| format!("  at {}", PositionView::new(classes, call))));
        }
        if &*classes.method(method).name == "<clinit>" {
            self.initialization(classes.method(method).class);
        }
    }

    fn class(&mut self, class: ClassId) {
        let (name, chain) = (self.subject.classes.class(class).java_name(), self.explainer.class(class));
        let verdict = match chain {
            None => "is not reachable",
            Some(_) if self.subject.results.instantiated().contains(&class) => {
                "is reachable, and instantiated"
            }
            Some(_) => "is reachable, but not instantiated",
        };
        self.tell(format!("The class {name} {verdict}"), chain);
        self.initialization(class);
    }

    fn field(&mut self, field: FieldId) {
        let (classes, chain) = (self.subject.classes, self.explainer.field(field));
        let verdict = match chain.as_ref().and_then(|chain| chain.last()) {
            None if classes.field(field).flags.contains(Flags::FINAL) => {
                "is not reachable: no live code uses it, or its value was folded into the code"
            }
            None => "is not reachable",
            Some(Step::Write { .. }) => "is reachable, but never read",
            Some(_) => "is reachable",
        };
        self.tell(format!("The field {} {verdict}", classes.describe_field(field)), chain);
    }

    fn resource(&mut self, path: &str) {
        match self.subject.host.heap.resource_cause(path) {
            Some(cause) => self.cause(format!("The resource {path} is included"), cause),
            None => self.tell(format!("The resource {path} is not included"), None),
        }
    }

    fn reflection(&mut self, subject: Owner, verb: &str) {
        let was_reachable = self.is_reachable;
        if let Some(cause) = self.subject.host.heap.reflection_cause(subject) {
            self.cause(format!("Reflection may {verb} it"), &cause);
        }
        self.is_reachable = was_reachable;
    }

    fn cause(&mut self, verdict: String, cause: &Cause) {
        let (request, verdict) = match cause {
            Cause::Metadata(origin) => {
                return self.tell(format!("{verdict}, since {origin} names it"), Some(Vec::new()));
            }
            Cause::Call(request) => (request, verdict),
            Cause::Guess(request, ground) => {
                let ground = ground
                    .describe(self.subject.classes)
                    .map_or(String::new(), |ground| format!(" ({ground})"));
                (
                    request,
                    format!("{verdict}, since a call whose argument is no constant may ask for it{ground}"),
                )
            }
        };
        let Request { caller, callee, ref arguments } = **request;
        let chain = self.explainer.call(caller, callee, arguments).or_else(|| self.explainer.method(callee));
        self.tell(verdict, Some(chain.unwrap_or_default()));
    }

    fn initialization(&mut self, class: ClassId) {
        let Subject { classes, host, .. } = self.subject;
        let name = classes.class(class).java_name();
        match (host.heap.initialization(class), host.heap.reason(class)) {
            (Initialization::AtRunTime(initializer), Some(reason)) => {
                let mut lines = reason.lines();
                let reason = lines.next().unwrap_or_default();
                self.lines.push(format!("{name} is initialized at run time: its initializer {reason}"));
                self.lines.extend(lines.map(Into::into));
                if self.subject.results.first_cause(initializer).is_none() {
                    self.lines.push("No live code initializes it.".to_owned());
                }
            }
            (Initialization::Done, _) if classes.class_initializer(class).is_some() => {
                self.lines.push(format!("{name} is initialized at build time."));
            }
            _ => {}
        }
    }

    fn tell(&mut self, verdict: String, chain: Option<Vec<Step>>) {
        self.is_reachable |= chain.is_some();
        let steps = self.explainer.lines(&chain.unwrap_or_default());
        self.lines.push(verdict + if steps.is_empty() { "." } else { ":" });
        self.lines.extend(steps.into_iter().map(|step| format!("  {step}")));
    }
}
