//! A whole program in memory, for the tests of every crate. It is declared in text, by calls, or both.

use crate::{Builder, Constant, Constants, Graph, Helper, Initialization, ParseError, Program};
use cranelift_entity::EntityRef;
use model::{
    Class, ClassId, Classes, Field, FieldId, Flags, Hints, Kind, Method, MethodId, OrderedMap, Origin, Shape,
    Signature, StringId,
};
use std::sync::{Arc, Mutex, PoisonError};

/// Classes, and graphs of their methods.
///
/// ```text
/// class Shape interface abstract        # flags and hints, in lower case, follow any declaration
/// class Square final extends java/lang/Object implements Shape
/// field Square.side I final
/// field Square.SIDES I static final = 4   # a value that `Constants` gives
/// method Shape.area()I abstract         # a method without a graph is unreachable
/// graph Square.area()I {                # declares an instance method
/// graph static Square.unit()LSquare; {  # declares a static one
/// ```
///
/// A class is declared before its members and its subclasses, and its fields before those of its subclasses. One
/// with a `<clinit>()V` is initialized at run time. `Object`, `String`, `Class` and `Thread` exist from the start.
pub struct Sample {
    classes: boxcar::Vec<Class>,
    strings: boxcar::Vec<Box<[u16]>>,
    /// Held while adding to those two.
    growth: Mutex<()>,
    methods: Vec<Method>,
    fields: Vec<Field>,
    graphs: OrderedMap<MethodId, Arc<Graph>>,
    values: OrderedMap<FieldId, Constant>,
}

const PRELUDE: &str = "
class java/lang/String final
class java/lang/Class final
class java/lang/Thread
class jkiln/Helpers
method jkiln/Helpers.any()V static";

const OBJECT: &str = "java/lang/Object";

fn new_class(name: &str, shape: Shape, flags: Flags, superclass: Option<ClassId>) -> Class {
    let (interfaces, fields, methods, source_file, hints) = Default::default();
    let (name, origin, fields_end) = (name.into(), Origin::Application, abi::object::HEADER_SIZE);
    Class {
        name,
        shape,
        flags,
        hints,
        origin,
        superclass,
        interfaces,
        fields,
        methods,
        fields_end,
        source_file,
    }
}

fn append<T: Clone>(list: &mut Box<[T]>, item: T) {
    *list = list.iter().cloned().chain([item]).collect();
}

impl Default for Sample {
    fn default() -> Sample {
        let (classes, strings, growth, methods, fields, graphs, values) = Default::default();
        let mut sample = Sample { classes, strings, growth, methods, fields, graphs, values };
        sample.classes.push(new_class(OBJECT, Shape::Instance, Flags::empty(), None));
        for kind in Kind::PRIMITIVES.map(Some).into_iter().chain([None]) {
            sample.classes.push(new_class(
                kind.map_or("void", Kind::name),
                Shape::Primitive(kind),
                Flags::FINAL,
                None,
            ));
        }
        sample.read(PRELUDE).expect("the prelude is well formed");
        sample
    }
}

impl Sample {
    pub fn parse(text: &str) -> Result<Sample, ParseError> {
        let mut sample = Sample::default();
        sample.read(text)?;
        Ok(sample)
    }

    /// Adds or replaces its method's graph.
    pub fn define(&mut self, graph: Graph) {
        self.graphs.insert(graph.method, Arc::new(graph));
    }

    /// In the order of their definition.
    pub fn graphs(&self) -> impl Iterator<Item = &Arc<Graph>> {
        self.graphs.values()
    }

    /// With the array classes that have been asked for so far.
    pub fn all_classes(&self) -> impl Iterator<Item = ClassId> + use<> {
        (0..self.classes.count()).map(ClassId::new)
    }

    pub fn object_class(&self) -> ClassId {
        ClassId::new(0)
    }

    pub fn add_class(
        &mut self,
        name: &str,
        superclass: ClassId,
        interfaces: &[ClassId],
        flags: Flags,
    ) -> ClassId {
        let class = new_class(name, Shape::Instance, flags, Some(superclass));
        let fields_end = self.class(superclass).fields_end;
        ClassId::new(self.classes.push(Class { interfaces: interfaces.into(), fields_end, ..class }))
    }

    /// Panics if the descriptor is malformed.
    pub fn add_field(&mut self, class: ClassId, name: &str, descriptor: &str, flags: Flags) -> FieldId {
        let kind = descriptor.bytes().next().and_then(Kind::from_letter).expect("a field descriptor");
        let id = FieldId::new(self.fields.len());
        let holder = self.class_mut(class);
        append(&mut holder.fields, id);
        let mut offset = 0;
        if !flags.contains(Flags::STATIC) {
            offset = holder.fields_end.next_multiple_of(kind.size());
            holder.fields_end = offset + kind.size();
        }
        let (name, descriptor, hints) = (name.into(), descriptor.into(), Hints::empty());
        self.fields.push(Field { class, name, descriptor, kind, flags, hints, offset });
        id
    }

    /// Panics if the descriptor is malformed.
    pub fn add_method(&mut self, class: ClassId, name: &str, descriptor: &str, flags: Flags) -> MethodId {
        let signature =
            Signature::parse(descriptor, !flags.contains(Flags::STATIC)).expect("a method descriptor");
        let id = MethodId::new(self.methods.len());
        append(&mut self.class_mut(class).methods, id);
        let (name, descriptor, hints) = (name.into(), descriptor.into(), Hints::empty());
        self.methods.push(Method { class, name, descriptor, signature, flags, hints });
        id
    }

    /// Makes `value` what [`Constants`] gives for the field.
    pub fn set_value(&mut self, field: FieldId, value: Constant) {
        self.values.insert(field, value);
    }

    pub fn class_mut(&mut self, class: ClassId) -> &mut Class {
        self.classes.get_mut(class.index()).expect("the id is this sample's")
    }

    pub fn field_mut(&mut self, field: FieldId) -> &mut Field {
        &mut self.fields[field.index()]
    }

    pub fn method_mut(&mut self, method: MethodId) -> &mut Method {
        &mut self.methods[method.index()]
    }

    fn named(&self, name: &str) -> Option<ClassId> {
        self.classes.iter().find(|(_, class)| &*class.name == name).map(|(index, _)| ClassId::new(index))
    }

    /// The class and its superclasses, then their interfaces.
    fn supertypes(&self, class: ClassId) -> Vec<ClassId> {
        let mut found: Vec<_> =
            std::iter::successors(Some(class), |&class| self.class(class).superclass).collect();
        let mut next = 0;
        while let Some(&class) = found.get(next) {
            found.extend(&self.class(class).interfaces);
            next += 1;
        }
        found
    }
}

impl Classes for Sample {
    fn class(&self, class: ClassId) -> &Class {
        &self.classes[class.index()]
    }

    fn method(&self, method: MethodId) -> &Method {
        &self.methods[method.index()]
    }

    fn field(&self, field: FieldId) -> &Field {
        &self.fields[field.index()]
    }

    fn find_class(&self, name: &str) -> Option<ClassId> {
        match name.strip_prefix('[') {
            Some(component) => {
                self.find_type(component).filter(|_| component != "V").map(|it| self.array_of(it))
            }
            None => self.named(name).filter(|&class| self.class(class).shape == Shape::Instance),
        }
    }

    fn find_type(&self, descriptor: &str) -> Option<ClassId> {
        match descriptor.as_bytes() {
            [b'L', .., b';'] => self.find_class(&descriptor[1..descriptor.len() - 1]),
            [b'[', ..] => self.find_class(descriptor),
            [b'V'] => self.named("void"),
            &[letter] => self.named(Kind::from_letter(letter)?.name()),
            _ => None,
        }
    }

    fn array_of(&self, component: ClassId) -> ClassId {
        let class = self.class(component);
        let (name, element) = match class.shape {
            Shape::Primitive(Some(kind)) => (format!("[{}", kind.letter()), kind),
            Shape::Array { .. } => (format!("[{}", class.name), Kind::Reference),
            _ => (format!("[L{};", class.name), Kind::Reference),
        };
        let _growth = self.growth.lock().unwrap_or_else(PoisonError::into_inner);
        self.named(&name).unwrap_or_else(|| {
            let shape = Shape::Array { component, element };
            ClassId::new(self.classes.push(new_class(
                &name,
                shape,
                class.flags & Flags::FINAL,
                self.named(OBJECT),
            )))
        })
    }

    fn is_subtype(&self, class: ClassId, supertype: ClassId) -> bool {
        match (self.class(class).component(), self.class(supertype).component()) {
            (Some(component), Some(other)) => self.is_subtype(component, other),
            _ => self.supertypes(class).contains(&supertype),
        }
    }

    fn intern(&self, text: &[u16]) -> StringId {
        let _growth = self.growth.lock().unwrap_or_else(PoisonError::into_inner);
        let known = self.strings.iter().find(|(_, string)| ***string == *text).map(|(index, _)| index);
        StringId::new(known.unwrap_or_else(|| self.strings.push(text.into())))
    }

    fn text(&self, string: StringId) -> &[u16] {
        &self.strings[string.index()]
    }
}

impl Program for Sample {
    fn classes(&self) -> &dyn Classes {
        self
    }

    fn graph(&self, method: MethodId) -> Arc<Graph> {
        self.graphs.get(&method).cloned().unwrap_or_else(|| Arc::new(Builder::new(self, method).graph))
    }

    fn dispatch(&self, receiver: ClassId, method: MethodId) -> Option<MethodId> {
        let Method { class, name, descriptor, .. } = self.method(method);
        let supertypes = self.supertypes(receiver);
        let mut declared = supertypes.iter().filter_map(|&class| self.find_method(class, name, descriptor));
        declared.next().filter(|_| supertypes.contains(class))
    }

    fn helper(&self, _: Helper) -> MethodId {
        MethodId::new(0)
    }
}

impl Constants for Sample {
    fn class_of(&self, object: Constant) -> ClassId {
        let name = match object {
            Constant::String(_) => "java/lang/String",
            Constant::Class(_) => "java/lang/Class",
            _ => OBJECT,
        };
        self.named(name).expect("the prelude declares it")
    }

    fn initialization(&self, class: ClassId) -> Initialization {
        self.find_method(class, "<clinit>", "()V").map_or(Initialization::Done, Initialization::AtRunTime)
    }

    fn static_value(&self, field: FieldId) -> Option<Constant> {
        self.values.get(&field).copied()
    }

    fn field_value(&self, _: Constant, field: FieldId) -> Option<Constant> {
        self.static_value(field)
    }

    fn element_value(&self, _: Constant, _: i32) -> Option<Constant> {
        None
    }

    fn length(&self, _: Constant) -> Option<i32> {
        None
    }
}
