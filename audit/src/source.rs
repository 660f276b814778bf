//! Names and positions as the source has them, and the chains of causes that findings show.

use crate::finding::{Finding, Key, Position, Rank, Rule, Step};
use crate::objects::{Cause, Heap, InstanceId, Operation};
use model::{ClassId, Classes, FieldId, Hints, MethodId};

impl Heap<'_> {
    /// Such as `java.lang.String[]`.
    pub fn type_name(&self, class: ClassId) -> String {
        let declared = self.classes.class(class);
        match declared.component() {
            Some(component) => self.type_name(component) + "[]",
            None if self.lambdas.contains_key(&class) => "lambda".into(),
            None => declared.java_name(),
        }
    }

    pub fn field_name(&self, field: FieldId) -> String {
        let field = self.classes.field(field);
        format!("{}#{}", self.type_name(field.class), field.name)
    }

    pub fn method_name(&self, method: MethodId) -> String {
        let method = self.classes.method(method);
        format!("{}#{}", self.type_name(method.class), method.name)
    }

    /// Such as `Map.put` or `new FileReader`.
    pub fn short_name(&self, method: MethodId) -> String {
        let (class, name) = crate::library::names(self.classes, method);
        let class = class.rsplit('/').next().unwrap_or(class);
        if name == "<init>" { format!("new {class}") } else { format!("{class}.{name}") }
    }

    /// The code of a method reference is that of the place where it stands.
    fn in_source(&self, at: Operation) -> Operation {
        self.lambdas
            .get(&self.classes.method(self.body(at).method()).class)
            .map_or(at, |&user| self.in_source(user))
    }

    /// The method around an operation, which for a lambda is the one around that.
    pub fn member(&self, at: Operation) -> String {
        let method = self.classes.method(self.body(self.in_source(at)).method());
        let is_generated = method.flags.contains(model::Flags::SYNTHETIC) || method.name.contains("$lambda");
        let name = if is_generated { enclosing_name(&method.name) } else { &method.name };
        format!("{}#{name}", self.type_name(method.class))
    }

    pub fn position(&self, at: Operation) -> Position {
        let at = self.in_source(at);
        self.position_in(self.body(at).method(), self.body(at).frame(at.value).map_or(0, |frame| frame.line))
    }

    /// A line of zero is unknown.
    pub fn position_in(&self, method: MethodId, line: u16) -> Position {
        let class = self.classes.class(self.classes.method(method).class);
        let (package, name) = class.name.split_at(class.name.rfind('/').map_or(0, |slash| slash + 1));
        let file = class.source_file.as_deref().map_or_else(|| format!("{name}.class"), String::from);
        Position { file: format!("{package}{file}"), line: (line > 0).then_some(line) }
    }

    pub fn step(&self, kind: &'static str, text: String, at: Operation) -> Step {
        Step { kind, text, position: Some(self.position(at)) }
    }

    /// From an entry to the instance.
    pub fn causes(&self, instance: InstanceId) -> Vec<Step> {
        let (mut steps, mut next) = (Vec::<Step>::new(), Some(instance));
        while let Some(instance) = next.map(|it| &self.instances[it]) {
            let (kind, at) = match instance.cause {
                Cause::Entry => ("entry", None),
                Cause::Library => ("callback", None),
                Cause::Reflection => ("reflection", None),
                Cause::Call(at) => ("call", Some(at)),
                Cause::Callback(at) => ("callback", Some(at)),
                Cause::Initialize(at) => ("initialize", Some(at)),
            };
            let (method, position) = (instance.body.method(), at.map(|at| self.position(at)));
            match steps.last_mut().filter(|_| self.classes.method(method).hints.contains(Hints::HIDDEN)) {
                // A lambda's class only forwards the call.
                Some(forwarded) => (forwarded.kind, forwarded.position) = (kind, position),
                None => steps.push(Step { kind, text: self.method_name(method), position }),
            }
            next = at.map(|at| at.instance);
        }
        steps.reverse();
        steps
    }

    /// A finding in the method around `at`, whose chain of causes ends with that operation.
    pub fn finding(
        &self,
        rule: Rule,
        at: Operation,
        subject: String,
        message: String,
        last: (&'static str, String),
    ) -> Finding {
        let mut causes = self.causes(at.instance);
        causes.push(self.step(last.0, last.1, at));
        Finding {
            key: Key { rule, member: self.member(at), subject },
            rank: Rank::High,
            message,
            note: None,
            position: self.position(at),
            other_positions: Vec::new(),
            path: Vec::new(),
            causes,
        }
    }
}

/// The compilers of Java, Scala and Kotlin name a lambda's method after the one around it.
fn enclosing_name(name: &str) -> &str {
    let numbered = name
        .strip_prefix("lambda$")
        .or(name.strip_prefix("$anonfun$"))
        .and_then(|rest| rest.split('$').next());
    match numbered.or(name.split_once("$lambda").map(|parts| parts.0)) {
        Some("static") => "<clinit>",
        Some("new" | "_init_") => "<init>",
        Some(enclosing) if enclosing.starts_with(|first: char| !first.is_ascii_digit()) => enclosing,
        _ => name,
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn lambdas_belong_to_the_methods_around_them() {
        for (name, enclosing) in [
            ("lambda$run$12", "run"),
            ("lambda$run$5f3a$1", "run"),
            ("lambda$static$0", "<clinit>"),
            ("lambda$new$0", "<init>"),
            ("run$lambda$1$lambda$0", "run"),
            ("$anonfun$run$2$adapted", "run"),
            ("lambda$3", "lambda$3"),
            ("access$000", "access$000"),
        ] {
            assert_eq!(super::enclosing_name(name), enclosing);
        }
    }
}
