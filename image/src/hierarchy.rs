//! The supertypes of classes, and the instantiated subtypes of types.

use model::{ClassId, Classes, OrderedSet, Shape};
use rustc_hash::FxHashMap;

/// Names a class or an array class, without loading the latter.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct TypeName {
    element: ClassId,
    dimensions: u32,
}

pub struct Hierarchy<'a> {
    classes: &'a dyn Classes,
    instances: FxHashMap<TypeName, Vec<ClassId>>,
    instantiated: usize,
}

impl<'a> Hierarchy<'a> {
    pub fn new(classes: &'a dyn Classes, instantiated: &[ClassId]) -> Hierarchy<'a> {
        let instantiated: OrderedSet<_> = instantiated.iter().copied().collect();
        let mut hierarchy =
            Hierarchy { classes, instances: FxHashMap::default(), instantiated: instantiated.len() };
        for class in instantiated {
            for supertype in hierarchy.supertypes(class) {
                hierarchy.instances.entry(supertype).or_default().push(class);
            }
        }
        hierarchy
    }

    /// The instantiated subtypes, with the class itself.
    pub fn instances(&self, class: ClassId) -> &[ClassId] {
        self.instances.get(&self.name(class)).map_or(&[], Vec::as_slice)
    }

    pub fn covers_all_instances(&self, class: ClassId) -> bool {
        self.instances(class).len() == self.instantiated
    }

    pub fn name(&self, class: ClassId) -> TypeName {
        match self.classes.class(class).component() {
            Some(component) => self.name(component).array(),
            None => TypeName { element: class, dimensions: 0 },
        }
    }

    /// Interfaces, and arrays of them, do not form a tree with their subtypes.
    pub fn is_interface_like(&self, name: TypeName) -> bool {
        self.classes.class(name.element).is_interface()
    }

    /// With the class itself, first. Of those that are not interface-like, the nearer come first.
    pub fn supertypes(&self, class: ClassId) -> OrderedSet<TypeName> {
        let mut found = OrderedSet::default();
        self.add_supertypes(class, 0, &mut found);
        found
    }

    /// Adds the supertypes of `class`, each inside `depth` more dimensions.
    fn add_supertypes(&self, id: ClassId, depth: u32, found: &mut OrderedSet<TypeName>) {
        let class = self.classes.class(id);
        if let Shape::Array { component, .. } = class.shape {
            self.add_supertypes(component, depth + 1, found);
        } else if !found.insert(TypeName { element: id, dimensions: depth }) {
            return;
        }
        for &supertype in class.superclass.iter().chain(&class.interfaces) {
            self.add_supertypes(supertype, depth, found);
        }
    }
}

impl TypeName {
    fn array(self) -> TypeName {
        TypeName { dimensions: self.dimensions + 1, ..self }
    }
}
