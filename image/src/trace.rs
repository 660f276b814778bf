//! Finds the objects of the build-time heap that the executable can reach.

use crate::reach::Uses;
use crate::{Error, Input};
use abi::object::elements_offset;
use ir::Constant;
use model::{ClassId, FieldId, Hints, Kind, MethodId, ObjectId, OrderedMap};
use rustc_hash::{FxHashMap, FxHashSet};

/// Why an object is in the image.
#[derive(Clone, Copy)]
pub enum Cause {
    Cell(FieldId),
    Mirror(ClassId),
    Code(MethodId),
    Field(ObjectId, FieldId),
    Element(ObjectId, u32),
}

/// How the instances of one class are copied into the image.
#[derive(Default)]
pub struct Fields {
    /// The reference fields that keep their values, with their offsets.
    pub followed: Vec<(u32, FieldId)>,
    /// The offsets and sizes of those that become zero.
    pub cleared: Vec<(u32, u32)>,
    pub has_references: bool,
}

#[derive(Default)]
pub struct Traced {
    /// In breadth-first order.
    pub objects: OrderedMap<ObjectId, Cause>,
    /// For the class of each object.
    pub fields: FxHashMap<ClassId, Fields>,
}

pub fn trace(input: &Input, uses: &Uses) -> Result<Traced, Error> {
    let (heap, classes) = (input.heap, input.program.classes());
    let mut traced = Traced::default();
    let cells = uses.statics.iter().map(|(&field, &user)| (heap.cell(field), Cause::Cell(field), Some(user)));
    let mirrors =
        input.classes.iter().map(|&class| (heap.object(Constant::Class(class)), Cause::Mirror(class), None));
    let constants =
        uses.objects.iter().map(|(&object, &user)| (heap.object(object), Cause::Code(user), None));
    for (object, cause, user) in cells.chain(mirrors).chain(constants) {
        let Some(object) = object else {
            let user = user.map(|user| format!(", used by {}", classes.describe_method(user)));
            let path = traced.path(input, cause) + &user.unwrap_or_default();
            return Err(Error::Inconsistent { problem: "an object was never materialized".into(), path });
        };
        traced.objects.entry(object).or_insert(cause);
    }

    let with_mirror: FxHashSet<_> = input.classes.iter().copied().collect();
    let instantiated: FxHashSet<_> = input.instantiated.iter().copied().collect();
    let mut next = 0;
    while let Some((&object, &cause)) = traced.objects.get_index(next) {
        next += 1;
        let class = heap.class_of(object);
        let fault = match heap.mirrored(object) {
            Some(mirrored) if !with_mirror.contains(&mirrored) => {
                Some((mirrored, "has a mirror, but no hub"))
            }
            _ if matches!(cause, Cause::Cell(_)) || instantiated.contains(&class) => None,
            _ => Some((class, "has an instance, but is not listed as instantiated")),
        };
        if let Some((class, problem)) = fault {
            let problem = format!("{} {problem}", classes.class(class).java_name());
            return Err(Error::Inconsistent { problem, path: traced.path(input, cause) });
        }
        let fields = traced.fields.entry(class).or_insert_with(|| Fields::of(input, class));
        for (_, target, cause) in fields.references(input, object, cause) {
            if let Some(target) = target {
                traced.objects.entry(target).or_insert(cause);
            }
        }
    }
    Ok(traced)
}

impl Traced {
    fn path(&self, input: &Input, cause: Cause) -> String {
        let classes = input.program.classes();
        let steps = std::iter::successors(Some(cause), |cause| match cause {
            Cause::Field(holder, _) | Cause::Element(holder, _) => Some(self.objects[holder]),
            Cause::Cell(_) | Cause::Mirror(_) | Cause::Code(_) => None,
        });
        let describe = |cause| match cause {
            Cause::Cell(field) => format!("static {}", classes.describe_field(field)),
            Cause::Mirror(class) => format!("class {}", classes.class(class).java_name()),
            Cause::Code(method) => format!("a constant in {}", classes.describe_method(method)),
            Cause::Field(_, field) => classes.describe_field(field),
            Cause::Element(_, index) => format!("[{index}]"),
        };
        let mut steps: Vec<_> = steps.map(describe).collect();
        steps.reverse();
        steps.join(" -> ")
    }
}

impl Cause {
    /// Whether the object is the cell of a static field whose value is left out.
    pub fn is_empty_cell(self, input: &Input) -> bool {
        matches!(self, Cause::Cell(field) if !keeps_value(input, field))
    }
}

fn keeps_value(input: &Input, field: FieldId) -> bool {
    !input.program.classes().field(field).hints.contains(Hints::RESET) && (input.is_read)(field)
}

impl Fields {
    fn of(input: &Input, class: ClassId) -> Fields {
        let classes = input.program.classes();
        let mut fields = Fields {
            has_references: classes.class(class).element() == Some(Kind::Reference),
            ..Fields::default()
        };
        for id in classes.instance_fields(class) {
            let field = classes.field(id);
            let is_reference = field.kind == Kind::Reference;
            fields.has_references |= is_reference;
            if is_reference && keeps_value(input, id) {
                fields.followed.push((field.offset, id));
            } else if is_reference || field.hints.contains(Hints::RESET) {
                fields.cleared.push((field.offset, field.kind.size()));
            }
        }
        fields
    }

    /// The slots of `object` that keep their references: each one's offset, its target, and the cause that
    /// it gives that target.
    pub fn references(
        &self,
        input: &Input,
        object: ObjectId,
        cause: Cause,
    ) -> impl Iterator<Item = (u32, Option<ObjectId>, Cause)> {
        let heap = input.heap;
        let element = input.program.classes().class(heap.class_of(object)).element();
        let has_elements = element == Some(Kind::Reference) && !cause.is_empty_cell(input);
        let length = if has_elements { heap.length(object) as u32 } else { 0 };
        let elements = (0..length).map(move |index| {
            (elements_offset(Kind::Reference) + index * Kind::Reference.size(), Cause::Element(object, index))
        });
        let fields = self.followed.iter().map(move |&(offset, field)| (offset, Cause::Field(object, field)));
        fields.chain(elements).map(move |(offset, cause)| (offset, heap.reference_at(object, offset), cause))
    }
}
