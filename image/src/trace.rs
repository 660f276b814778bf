//! Finds the objects of the build-time heap that the executable can reach.

use crate::fields::FieldLayout;
use crate::header::Known;
use crate::reach::Uses;
use crate::{Error, Input};
use abi::known::KnownField;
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
    /// The reference fields that keep their values, with their offsets in the image.
    followed: Vec<(u32, FieldId)>,
    /// Likewise, the primitive ones.
    pub copied: Vec<(u32, FieldId)>,
    pub has_references: bool,
    /// None for an array.
    size: Option<u32>,
}

#[derive(Default)]
pub struct Traced {
    /// In breadth-first order.
    pub objects: OrderedMap<ObjectId, Cause>,
    /// For the class of each object.
    pub fields: FxHashMap<ClassId, Fields>,
    /// Equal strings share one array, whose identity no program can see. This maps the others to it.
    twins: FxHashMap<ObjectId, ObjectId>,
}

pub fn trace(input: &Input, uses: &Uses, layout: &FieldLayout, known: &Known) -> Result<Traced, Error> {
    let _span = tracing::info_span!("trace heap").entered();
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
    let mut texts = FxHashMap::default();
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
        let fields = traced.fields.entry(class).or_insert_with(|| Fields::of(input, layout, class));
        for (_, target, cause) in fields.references(input, object, cause) {
            let Some(target) = target else { continue };
            let is_text =
                matches!(cause, Cause::Field(_, field) if field == known.field(KnownField::StringValue));
            let kept = if is_text { *texts.entry(heap.bytes(target)).or_insert(target) } else { target };
            if kept == target {
                traced.objects.entry(target).or_insert(cause);
            } else {
                traced.twins.insert(target, kept);
            }
        }
    }
    Ok(traced)
}

impl Traced {
    /// In the image, in bytes.
    pub fn size(&self, input: &Input, object: ObjectId) -> usize {
        let size = self.fields[&input.heap.class_of(object)].size;
        size.map_or(input.heap.bytes(object).len(), |size| size as usize)
    }

    /// The object of the image that a reference to `target` leads to.
    pub fn resolve(&self, target: ObjectId) -> ObjectId {
        self.twins.get(&target).copied().filter(|_| !self.objects.contains_key(&target)).unwrap_or(target)
    }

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
    fn of(input: &Input, layout: &FieldLayout, class: ClassId) -> Fields {
        let classes = input.program.classes();
        let element = classes.class(class).element();
        let mut fields = Fields {
            has_references: element == Some(Kind::Reference),
            size: element.is_none().then(|| layout.instance_size(class)),
            ..Fields::default()
        };
        for (id, offset) in layout.fields(class) {
            let field = classes.field(id);
            let is_reference = field.kind == Kind::Reference;
            fields.has_references |= is_reference;
            if is_reference && keeps_value(input, id) {
                fields.followed.push((offset, id));
            } else if !is_reference && !field.hints.contains(Hints::RESET) {
                fields.copied.push((offset, id));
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
            let offset = elements_offset(Kind::Reference) + index * Kind::Reference.size();
            (offset, heap.reference_at(object, offset), Cause::Element(object, index))
        });
        let fields = self.followed.iter().map(move |&(offset, field)| {
            let target = heap.reference_at(object, input.program.classes().field(field).offset);
            (offset, target, Cause::Field(object, field))
        });
        fields.chain(elements)
    }
}
