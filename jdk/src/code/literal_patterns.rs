//! `String`'s methods need no regular expressions for a constant pattern that matches only one text.

use crate::World;
use crate::names::STRING;
use ir::{Builder, Constant, Graph, Value};
use model::{Classes, MethodId};

impl World<'_> {
    /// For the overloads of `split` that take a pattern.
    pub(super) fn literal_split(&self, graph: &Graph, call: Value, callee: MethodId) -> Option<Graph> {
        let [separator] = literal(self.text_argument(graph, call, 1)?)?[..] else { return None };
        let mut builder = Builder::new(self.classes, callee);
        let mut args = builder.parameters();
        args[1] = builder.constant(i32::from(separator));
        // By default there is no limit, and the delimiters are left out.
        args.resize(4, builder.constant(0));
        let parts = builder.call(self.method(STRING, "split(CIZ"), &args);
        Some(builder.finish(Some(parts)))
    }

    pub(super) fn literal_replace_all(&self, graph: &Graph, call: Value, callee: MethodId) -> Option<Graph> {
        let target = literal(self.text_argument(graph, call, 1)?)?;
        if self.text_argument(graph, call, 2)?.iter().any(|&unit| is_among(unit, "$\\")) {
            return None;
        }
        let mut builder = Builder::new(self.classes, callee);
        let mut args = builder.parameters();
        args[1] = builder.constant(Constant::String(self.classes.intern(&target)));
        let replaced = builder.call(self.method(STRING, "replace(Ljava/lang/CharSequence;"), &args);
        Some(builder.finish(Some(replaced)))
    }

    fn text_argument(&self, graph: &Graph, call: Value, index: usize) -> Option<&[u16]> {
        match graph.constant(graph.nodes[call].args[index])? {
            Constant::String(text) => Some(self.classes.text(text)),
            _ => None,
        }
    }
}

/// The one text that the pattern matches, unless that is empty or has surrogates.
fn literal(pattern: &[u16]) -> Option<Vec<u16>> {
    let mut units = pattern.iter().copied();
    let mut text = Vec::new();
    while let Some(unit) = units.next() {
        text.push(if is_among(unit, "\\") {
            units.next().filter(|&next| u8::try_from(next).is_ok_and(|next| next.is_ascii_punctuation()))?
        } else {
            (char::from_u32(unit.into()).is_some() && !is_among(unit, ".$|()[{^?*+")).then_some(unit)?
        });
    }
    (!text.is_empty()).then_some(text)
}

fn is_among(unit: u16, characters: &str) -> bool {
    characters.bytes().any(|character| u16::from(character) == unit)
}
