//! Reads the words of one line.

use crate::names::Names;
use crate::{Constant, Type};
use cranelift_entity::EntityRef;
use model::{ClassId, Classes, FieldId, MethodId, ObjectId};
use std::str::FromStr;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {message}")]
pub struct ParseError {
    pub line: usize,
    pub message: String,
}

pub(super) type Parsed<T> = Result<T, ParseError>;

/// Tables grow to the highest number in the text.
const MAX_ID: usize = 1 << 22;

#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    number: usize,
    rest: &'a str,
}

/// The lines that hold more than a comment.
pub(super) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    text.lines()
        .zip(1..)
        .map(|(rest, number)| Line { number, rest: rest.trim() })
        .filter(|line| !line.is_done())
}

impl<'a> Line<'a> {
    pub fn error(&self, message: impl Into<String>) -> ParseError {
        ParseError { line: self.number, message: message.into() }
    }

    pub fn expected(&self, what: &str) -> ParseError {
        self.error(format!("expected {what}, found `{}`", self.rest))
    }

    pub fn is_done(&self) -> bool {
        self.rest.is_empty() || self.rest.starts_with('#')
    }

    pub fn end(&self) -> Parsed<()> {
        if self.is_done() { Ok(()) } else { Err(self.expected("the end of the line")) }
    }

    fn take_until(&mut self, stop: impl Fn(char) -> bool) -> &'a str {
        let (taken, rest) = self.rest.split_at(self.rest.find(stop).unwrap_or(self.rest.len()));
        self.rest = rest.trim_start();
        taken
    }

    /// Up to the next space or punctuation.
    pub fn word(&mut self) -> &'a str {
        self.take_until(|c| c.is_whitespace() || "(),:!".contains(c))
    }

    /// Consumes `text`, a whole word or a punctuation mark, if it comes next.
    pub fn eat(&mut self, text: &str) -> bool {
        let Some(rest) = self.rest.strip_prefix(text) else { return false };
        let is_whole = !(text.ends_with(char::is_alphanumeric)
            && rest.starts_with(|c: char| c.is_alphanumeric() || c == '_'));
        if is_whole {
            self.rest = rest.trim_start();
        }
        is_whole
    }

    pub fn expect(&mut self, text: &str) -> Parsed<()> {
        if self.eat(text) { Ok(()) } else { Err(self.expected(&format!("`{text}`"))) }
    }

    /// Consumes the next word if `read` accepts it.
    pub fn accept<T>(&mut self, read: impl FnOnce(&'a str) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        read(ahead.word()).inspect(|_| *self = ahead)
    }

    pub fn require<T>(&mut self, what: &str, read: impl FnOnce(&'a str) -> Option<T>) -> Parsed<T> {
        self.accept(read).ok_or_else(|| self.expected(what))
    }

    pub fn named<T: PartialEq + Clone>(&mut self, names: &Names<T>) -> Option<T> {
        self.accept(|word| names.find(word))
    }

    pub fn number<T: FromStr>(&mut self) -> Parsed<T> {
        self.require("a number", |word| word.parse().ok())
    }

    /// Such as `v7`, if the prefix is `v`.
    pub fn id<T: EntityRef>(&mut self, prefix: &str) -> Option<T> {
        self.accept(|word| {
            word.strip_prefix(prefix)?.parse().ok().filter(|&index| index < MAX_ID).map(T::new)
        })
    }

    pub fn required_id<T: EntityRef>(&mut self, prefix: &str) -> Parsed<T> {
        self.id(prefix).ok_or_else(|| self.expected(&format!("`{prefix}` and a number")))
    }

    pub fn class(&mut self, classes: &dyn Classes) -> Parsed<ClassId> {
        self.require("a known class", |name| {
            let primitive = model::Kind::PRIMITIVES.into_iter().find(|kind| kind.name() == name);
            match primitive.map(|kind| kind.letter()).or((name == "void").then_some('V')) {
                Some(letter) => classes.find_type(&letter.to_string()),
                None => classes.find_class(name),
            }
        })
    }

    /// `Class.name` and what follows it without a space: a method's descriptor.
    pub fn member(&mut self, classes: &dyn Classes) -> Parsed<(ClassId, &'a str, &'a str)> {
        let start = *self;
        let text = self.take_until(char::is_whitespace);
        let (path, descriptor) = text.split_at(text.find('(').unwrap_or(text.len()));
        let member = path
            .rsplit_once('.')
            .and_then(|(class, name)| Some((classes.find_class(class)?, name, descriptor)));
        member.ok_or_else(|| start.expected("a member of a known class"))
    }

    pub fn method(&mut self, classes: &dyn Classes) -> Parsed<MethodId> {
        let (class, name, descriptor) = self.member(classes)?;
        classes
            .find_method(class, name, descriptor)
            .ok_or_else(|| self.error(format!("no method {name}{descriptor}")))
    }

    pub fn field(&mut self, classes: &dyn Classes) -> Parsed<FieldId> {
        let (class, name, _) = self.member(classes)?;
        classes.find_field(class, name).ok_or_else(|| self.error(format!("no field {name}")))
    }

    pub fn constant(&mut self, ty: Type, classes: &dyn Classes) -> Parsed<Constant> {
        let bits = |word: &str| u64::from_str_radix(word.strip_prefix("0x")?, 16).ok();
        Ok(match ty {
            Type::I32 => Constant::Int(self.number()?),
            Type::I64 => Constant::Long(self.number()?),
            Type::F32 => match self.accept(|word| bits(word)?.try_into().ok()) {
                Some(bits) => Constant::Float(bits),
                None => self.number::<f32>()?.into(),
            },
            Type::F64 => match self.accept(bits) {
                Some(bits) => Constant::Double(bits),
                None => self.number::<f64>()?.into(),
            },
            Type::Ref if self.eat("null") => Constant::Null,
            Type::Ref if self.eat("class") => Constant::Class(self.class(classes)?),
            Type::Ref if self.rest.starts_with('"') => Constant::String(classes.intern(&self.string()?)),
            Type::Ref => Constant::Object(self.required_id::<ObjectId>("object")?),
        })
    }

    /// The only escape is `\u` with four digits.
    fn string(&mut self) -> Parsed<Vec<u16>> {
        let (text, rest) = self.rest[1..].split_once('"').ok_or_else(|| self.expected("a whole string"))?;
        let mut parts = text.split("\\u");
        let mut units: Vec<_> = parts.next().unwrap_or_default().encode_utf16().collect();
        for part in parts {
            let unit = part.get(..4).and_then(|digits| u16::from_str_radix(digits, 16).ok());
            units.push(unit.ok_or_else(|| self.expected("four digits after `\\u`"))?);
            units.extend(part[4..].encode_utf16());
        }
        self.rest = rest.trim_start();
        Ok(units)
    }
}
