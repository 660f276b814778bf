//! Tells the debug information what class files say about their sources, and where it goes.

use crate::companions::{self, Drafts, Kind};
use classpath::{Body, ClassPath, Code};
use debuginfo::{SeparateFile, Variable, Variables};
use model::{Classes, MethodId, Origin};

pub fn separate_file<'a>(drafts: &'a Drafts) -> Option<SeparateFile<'a>> {
    let name = companions::debug_file(drafts.executable).file_name()?.into();
    Some(SeparateFile { path: drafts.draft(Kind::DebugInfo)?, name })
}

pub struct Sources<'a>(pub &'a ClassPath);

impl Sources<'_> {
    fn code(&self, method: MethodId) -> Option<Code<'_>> {
        if let Body::Code(code) = self.0.body(method) { Some(code) } else { None }
    }
}

impl debuginfo::Sources for Sources<'_> {
    /// The JDK's files start with their module, as in its `src.zip`.
    fn file(&self, method: MethodId) -> Option<String> {
        let class = self.0.class(self.0.method(method).class);
        let file = self.code(method).map_or(class.source_file.as_deref(), |code| code.source_file());
        let package = class.name.rfind('/').map_or("", |end| &class.name[..=end]);
        let path = format!("{package}{}", file.filter(|name| !name.is_empty())?);
        Some(match &class.origin {
            Origin::Jdk { module } => format!("{module}/{path}"),
            Origin::Application => path,
        })
    }

    fn variables(&self, method: MethodId) -> Variables<'_> {
        let Some(code) = self.code(method) else { return Variables::default() };
        let named = code.local_variables().into_iter().map(|it| Variable {
            name: it.name,
            descriptor: it.descriptor,
            slot: it.local,
            scope: *it.scope.start()..*it.scope.end(),
        });
        Variables { named: named.collect(), written: frontend::written_locals(&code) }
    }
}
