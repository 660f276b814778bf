//! Annotations stay in their class-file form, for the JDK to parse on demand. An executable has no constant pools,
//! so their indices are rewritten to point into the one table of `jkiln.vm.AnnotationConstants`.

use super::inference::Sort;
use super::{BootedHeap, Evaluator, invoke, string};
use classpath::{Entry, Owner};
use ir::Constant;
use model::{ClassId, Classes, Flags};
use snapshot::Outcome;

const CONSTANTS: &str = "jkiln/vm/AnnotationConstants";
/// Bounds the builder's stack on a damaged attribute.
const DEEPEST_NESTING: usize = 64;

#[derive(Clone, Copy)]
pub(super) enum Form {
    Annotations,
    Parameters,
    Default,
    Types,
}

/// The bytes of one of the attributes of `owner`, which is `class` or one of its members; or null.
pub(super) fn attribute(
    evaluator: &mut Evaluator,
    class: ClassId,
    owner: Owner,
    form: Form,
) -> Outcome<Constant> {
    let name = match form {
        Form::Annotations => "RuntimeVisibleAnnotations",
        Form::Parameters => "RuntimeVisibleParameterAnnotations",
        Form::Default => "AnnotationDefault",
        Form::Types => "RuntimeVisibleTypeAnnotations",
    };
    rewritten(evaluator, class, evaluator.machine.classes.attribute(owner, name), form)
}

pub(super) fn rewritten(
    evaluator: &mut Evaluator,
    class: ClassId,
    bytes: Option<&[u8]>,
    form: Form,
) -> Outcome<Constant> {
    let world = evaluator.machine;
    let (Some(original), Some(pool)) = (bytes, world.classes.pool(class)) else { return Ok(Constant::Null) };
    let mut walk = Walk { bytes: original, position: 0, indices: Vec::new() };
    // The JDK reports a damaged attribute when it parses it.
    walk.attribute(form);
    let mut bytes = original.to_vec();
    for Index { position, is_type } in walk.indices {
        let entry = pool.get(u16::from_be_bytes([bytes[position], bytes[position + 1]]));
        let (adder, value) = match entry {
            Ok(Entry::Utf8(text)) => {
                world
                    .knowledge()
                    .annotation_types
                    .extend(is_type.then(|| world.classes.find_type(text)).flatten());
                ("addText", string(evaluator, text))
            }
            Ok(Entry::Int(value)) => ("addBits", Constant::Long(value.into())),
            Ok(Entry::Long(value)) => ("addBits", Constant::Long(value)),
            Ok(Entry::Float(bits)) => ("addBits", Constant::Long(bits.into())),
            Ok(Entry::Double(bits)) => ("addBits", Constant::Long(bits as i64)),
            _ => ("addText", Constant::Null),
        };
        let index = invoke(evaluator, CONSTANTS, adder, &[value])?.integer().unwrap_or_default() as u16;
        bytes[position..][..2].copy_from_slice(&index.to_be_bytes());
    }
    Ok(Constant::Object(evaluator.heap.new_bytes(&bytes)))
}

impl BootedHeap<'_> {
    /// Lets the JDK find the types that annotations mention, and make instances of the annotations themselves.
    pub(super) fn include_annotation_types(&mut self) {
        let world = self.world;
        let types = std::mem::take(&mut world.knowledge().annotation_types);
        for class in types {
            world.knowledge().inference.name(class);
            if world.classes.class(class).flags.contains(Flags::ANNOTATION) {
                world.knowledge().inference.look_up(world, Some(class), Sort::Method, None);
                self.include_proxy(&[class]);
            }
        }
    }
}

/// Where an attribute refers to the pool.
struct Index {
    position: usize,
    /// The entry is the descriptor of a type.
    is_type: bool,
}

struct Walk<'a> {
    bytes: &'a [u8],
    position: usize,
    indices: Vec<Index>,
}

impl Walk<'_> {
    fn attribute(&mut self, form: Form) -> Option<()> {
        match form {
            Form::Annotations => self.repeat(2, |walk| walk.annotation(0)),
            Form::Parameters => self.repeat(1, |walk| walk.attribute(Form::Annotations)),
            Form::Default => self.value(0),
            Form::Types => self.repeat(2, Walk::type_annotation),
        }
    }

    /// JVMS 4.7.20. The targets inside code never appear on a class or member.
    fn type_annotation(&mut self) -> Option<()> {
        let target_size = match self.number(1)? {
            0x13..=0x15 => 0,
            0x00 | 0x01 | 0x16 => 1,
            _ => 2,
        };
        self.number(target_size)?;
        self.repeat(1, |walk| walk.number(2).map(drop))?;
        self.annotation(0)
    }

    fn annotation(&mut self, depth: usize) -> Option<()> {
        self.index(true)?;
        self.repeat(2, |walk| walk.index(false).and_then(|()| walk.value(depth)))
    }

    fn value(&mut self, depth: usize) -> Option<()> {
        match self.number(1)? as u8 {
            _ if depth == DEEPEST_NESTING => None,
            b'e' => self.index(true).and_then(|()| self.index(false)),
            b'c' => self.index(true),
            b'@' => self.annotation(depth + 1),
            b'[' => self.repeat(2, |walk| walk.value(depth + 1)),
            _ => self.index(false),
        }
    }

    fn repeat(&mut self, count_size: usize, mut item: impl FnMut(&mut Self) -> Option<()>) -> Option<()> {
        (0..self.number(count_size)?).try_for_each(|_| item(self))
    }

    fn index(&mut self, is_type: bool) -> Option<()> {
        let position = self.position;
        self.number(2)?;
        self.indices.push(Index { position, is_type });
        Some(())
    }

    fn number(&mut self, size: usize) -> Option<usize> {
        let bytes = self.bytes.get(self.position..self.position + size)?;
        self.position += size;
        Some(bytes.iter().fold(0, |number, &byte| number << 8 | usize::from(byte)))
    }
}
