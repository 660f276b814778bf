//! Reads the classes, members and graphs of a [`Sample`].

use super::line::{Line, ParseError, Parsed, lines};
use super::parse::parse_graph;
use crate::Sample;
use model::{Classes, Flags, Hints, Kind, Signature};

fn modifiers(line: &mut Line) -> (Flags, Hints) {
    let (mut flags, mut hints) = Default::default();
    let read = |word: &str| {
        let name = word.to_uppercase();
        (Flags::from_name(&name).map(|flag| (flag, Hints::empty())))
            .or_else(|| Hints::from_name(&name).map(|hint| (Flags::empty(), hint)))
    };
    while let Some((flag, hint)) = line.accept(read) {
        flags |= flag;
        hints |= hint;
    }
    (flags, hints)
}

impl Sample {
    /// Adds what `text` declares.
    pub fn read(&mut self, text: &str) -> Result<(), ParseError> {
        // Graphs come second, so that each may call any method.
        let mut bodies = Vec::new();
        let mut lines = lines(text);
        while let Some(mut line) = lines.next() {
            match line.word() {
                "class" => self.declare_class(&mut line)?,
                "field" => self.declare_field(&mut line)?,
                "method" => self.declare_method(&mut line, Default::default())?,
                "graph" => {
                    let modifiers = modifiers(&mut line);
                    let first = line;
                    self.declare_method(&mut line, modifiers)?;
                    line.expect("{")?;
                    let mut is_open = true;
                    let next =
                        || is_open.then(|| lines.next())?.inspect(|line| is_open = !{ *line }.eat("}"));
                    bodies.push((first, std::iter::from_fn(next).collect::<Vec<_>>()));
                }
                other => {
                    return Err(line.error(format!("`{other}` is not `class`, `field`, `method` or `graph`")));
                }
            }
            line.end()?;
        }
        for (first, body) in bodies {
            self.define(parse_graph(first, &mut body.into_iter(), self)?);
        }
        Ok(())
    }

    fn declare_class(&mut self, line: &mut Line) -> Parsed<()> {
        let name =
            line.require("the name of a new class", |name| self.find_class(name).is_none().then_some(name))?;
        let (flags, hints) = modifiers(line);
        let superclass = if line.eat("extends") { line.class(self)? } else { self.object_class() };
        let (has_interfaces, mut interfaces) = (line.eat("implements"), Vec::new());
        while has_interfaces && !line.is_done() {
            interfaces.push(line.class(self)?);
        }
        let class = self.add_class(name, superclass, &interfaces, flags);
        self.class_mut(class).hints = hints;
        Ok(())
    }

    fn declare_field(&mut self, line: &mut Line) -> Parsed<()> {
        let (class, name, _) = line.member(self)?;
        let (descriptor, kind) =
            line.require("a descriptor", |word| Some((word, Kind::from_letter(word.bytes().next()?)?)))?;
        let (flags, hints) = modifiers(line);
        let field = self.add_field(class, name, descriptor, flags);
        self.field_mut(field).hints = hints;
        if line.eat("=") {
            self.set_value(field, line.constant(kind.into(), self)?);
        }
        Ok(())
    }

    fn declare_method(&mut self, line: &mut Line, before: (Flags, Hints)) -> Parsed<()> {
        let (class, name, descriptor) = line.member(self)?;
        let after = modifiers(line);
        if Signature::parse(descriptor, false).is_none() {
            return Err(line.error(format!("`{descriptor}` is no method descriptor")));
        }
        if self.find_method(class, name, descriptor).is_none() {
            let method = self.add_method(class, name, descriptor, before.0 | after.0);
            self.method_mut(method).hints = before.1 | after.1;
        }
        Ok(())
    }
}
