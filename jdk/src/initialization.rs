//! What a build's options say about the time of the application's initializers, and what those may read.

use std::collections::BTreeMap;

use model::Class;
use snapshot::Timing;

/// A class with its nested classes, or a package with its subpackages. The default is every class.
#[derive(Clone, Debug, Default)]
pub struct Scope(String);

impl Scope {
    pub fn new(java_name: &str) -> Scope {
        Scope(java_name.replace('.', "/"))
    }

    pub fn is_everything(&self) -> bool {
        self.0.is_empty()
    }

    pub fn has(&self, class: &Class) -> bool {
        let rest = class.name.strip_prefix(&self.0);
        self.is_everything() || rest.is_some_and(|rest| rest.is_empty() || rest.starts_with(['/', '$']))
    }
}

#[derive(Clone, Debug, Default)]
pub struct InitializationRules {
    pub timings: Vec<(Scope, Timing)>,
    /// `-D`
    pub properties: BTreeMap<String, String>,
    /// `-E`
    pub environment: BTreeMap<String, String>,
}

impl InitializationRules {
    /// The longest name decides, and of equal ones the last. A suggestion yields to any other rule.
    pub fn timing(&self, class: &Class) -> Timing {
        let rules = self.timings.iter().filter(|(scope, _)| !class.is_jdk() && scope.has(class));
        let rule = rules.max_by_key(|(scope, timing)| (*timing != Timing::Suggested, scope.0.len()));
        rule.map_or(Timing::Inferred, |&(_, timing)| timing)
    }
}
