//! Annotations stay in their class-file form, for the JDK to parse on demand. An executable has no constant pools,
//! so their indices are rewritten to point into the one table of `jkiln.vm.AnnotationConstants`.

use super::inference::{Permission, Sort};
use super::{BootedHeap, Evaluator, invoke, string};
use crate::World;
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

impl Form {
    /// The attribute, as it is in the class file.
    pub fn of<'a>(self, world: &'a World, owner: Owner) -> Option<&'a [u8]> {
        let name = match self {
            Form::Annotations => "RuntimeVisibleAnnotations",
            Form::Parameters => "RuntimeVisibleParameterAnnotations",
            Form::Default => "AnnotationDefault",
            Form::Types => "RuntimeVisibleTypeAnnotations",
        };
        world.classes.attribute(owner, name)
    }
}

impl World<'_> {
    /// The internal names of the annotations on a member and on its parameters, and of those inside them.
    pub(super) fn annotation_names(&self, class: ClassId, member: Owner) -> impl Iterator<Item = &str> {
        [Form::Annotations, Form::Parameters].into_iter().flat_map(move |form| {
            let mut walk =
                Walk { bytes: form.of(self, member).unwrap_or_default(), position: 0, indices: Vec::new() };
            walk.attribute(form);
            let annotations = walk.indices.into_iter().filter(|index| index.meaning == Meaning::Annotation);
            annotations.filter_map(move |index| {
                self.pool_text(class, index.entry)?.strip_prefix('L')?.strip_suffix(';')
            })
        })
    }
}

/// The bytes of one of the attributes of `owner`, which is `class` or one of its members; or null.
pub(super) fn attribute(
    evaluator: &mut Evaluator,
    class: ClassId,
    owner: Owner,
    form: Form,
) -> Outcome<Constant> {
    array(evaluator, class, form.of(evaluator.machine, owner), form)
}

pub(super) fn array(
    evaluator: &mut Evaluator,
    class: ClassId,
    bytes: Option<&[u8]>,
    form: Form,
) -> Outcome<Constant> {
    let bytes = rewritten(evaluator, class, bytes, form)?;
    Ok(bytes.map_or(Constant::Null, |bytes| Constant::Object(evaluator.heap.new_bytes(&bytes))))
}

pub(super) fn rewritten(
    evaluator: &mut Evaluator,
    class: ClassId,
    bytes: Option<&[u8]>,
    form: Form,
) -> Outcome<Option<Vec<u8>>> {
    let world = evaluator.machine;
    let (Some(original), Some(pool)) = (bytes, world.classes.pool(class)) else { return Ok(None) };
    let mut walk = Walk { bytes: original, position: 0, indices: Vec::new() };
    // The JDK reports a damaged attribute when it parses it.
    walk.attribute(form);
    let mut bytes = original.to_vec();
    for Index { position, entry, meaning } in walk.indices {
        let (adder, value) = match pool.get(entry) {
            Ok(Entry::Utf8(text)) => {
                let ty = (meaning != Meaning::Other).then(|| world.classes.find_type(text)).flatten();
                world.knowledge().annotation_types.extend(ty);
                world.knowledge().annotation_values.extend(ty.filter(|_| meaning == Meaning::Class));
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
    Ok(Some(bytes))
}

impl BootedHeap<'_> {
    /// Lets the JDK find the types that annotations mention, and make instances of the annotations themselves.
    pub(super) fn include_annotation_types(&mut self) {
        let world = self.world;
        let types = std::mem::take(&mut world.knowledge().annotation_types);
        for class in types {
            let is_enum = world.classes.class(class).flags.contains(Flags::ENUM);
            world.knowledge().inference.permit(class, Permission::Find);
            if is_enum {
                world.knowledge().inference.name(class);
            }
            if world.classes.class(class).flags.contains(Flags::ANNOTATION) {
                world.knowledge().inference.look_up(world, class, Sort::Method, None);
                self.include_proxy(&[class]);
            }
        }
    }
}

/// Where an attribute refers to the pool.
struct Index {
    position: usize,
    entry: u16,
    meaning: Meaning,
}

/// All but the last are descriptors of types.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Meaning {
    Annotation,
    Enum,
    Class,
    Other,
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
        self.index(Meaning::Annotation)?;
        self.repeat(2, |walk| walk.index(Meaning::Other).and_then(|()| walk.value(depth)))
    }

    fn value(&mut self, depth: usize) -> Option<()> {
        match self.number(1)? as u8 {
            _ if depth == DEEPEST_NESTING => None,
            b'e' => self.index(Meaning::Enum).and_then(|()| self.index(Meaning::Other)),
            b'c' => self.index(Meaning::Class),
            b'@' => self.annotation(depth + 1),
            b'[' => self.repeat(2, |walk| walk.value(depth + 1)),
            _ => self.index(Meaning::Other),
        }
    }

    fn repeat(&mut self, count_size: usize, mut item: impl FnMut(&mut Self) -> Option<()>) -> Option<()> {
        (0..self.number(count_size)?).try_for_each(|_| item(self))
    }

    fn index(&mut self, meaning: Meaning) -> Option<()> {
        let position = self.position;
        let entry = self.number(2)? as u16;
        self.indices.push(Index { position, entry, meaning });
        Some(())
    }

    fn number(&mut self, size: usize) -> Option<usize> {
        let bytes = self.bytes.get(self.position..self.position + size)?;
        self.position += size;
        Some(bytes.iter().fold(0, |number, &byte| number << 8 | usize::from(byte)))
    }
}
