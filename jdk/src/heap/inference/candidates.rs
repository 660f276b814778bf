//! The classes that can get to a wide lookup, each with how much of it is exposed.

use super::exposure::{Exposure, is_container, is_data, is_plain};
use super::roles::{Role, Roles, references};
use super::signatures::classes_in_type;
use super::{Sort, supertypes};
use crate::World;
use crate::heap::members::{members_of, name_and_flags};
use crate::heap::requests::Ground;
use classpath::Owner;
use ir::{Constant, Op, Program};
use model::{ClassId, Classes, Flags, Hints, OrderedMap, OrderedSet, Origin, Shape};
use rustc_hash::FxHashSet;

#[derive(Default)]
pub(super) struct Candidates {
    pub roles: Roles,
    /// It only grows.
    pub list: OrderedMap<(ClassId, Exposure), Ground>,
    /// The JDK's other public classes whose instances can get there. Only members that are asked for by name are open.
    pub strangers: OrderedSet<ClassId>,
    /// How many of the list have had their members' types added.
    followed: usize,
    /// The classes that the program's own code refers to.
    pub familiar: OrderedSet<ClassId>,
    /// The names of those that any code in use refers to.
    pub referenced: FxHashSet<Box<str>>,
    /// The classes outside `java.base` that the program is known to deal with.
    pub present: OrderedSet<ClassId>,
    idle_adapters: OrderedMap<(ClassId, Exposure), Ground>,
}

impl Candidates {
    pub fn note_used(&mut self, world: &World, class: ClassId) {
        self.note_present(world, class);
        if !world.classes.class(class).is_jdk() {
            self.roles.note_used(world, class);
            self.referenced.extend(references(world, class).map(Into::into));
        }
    }

    /// Once the roles are known.
    pub fn note_references(&mut self, world: &World, class: ClassId) {
        if self.roles.of(world, class) == Role::Own {
            for other in references(world, class).filter_map(|name| world.classes.find_class(name)) {
                self.note_present(world, other);
                self.familiar.insert(other);
            }
        }
    }

    pub fn add_literal(&mut self, world: &World, class: ClassId, holder: ClassId) {
        let class = element_of(world, class);
        let exposure = match self.roles.of(world, class) {
            Role::Own | Role::Library => Exposure::Whole,
            Role::Machinery => Exposure::Bean,
            Role::Jdk if !is_data(world, class) => Exposure::Listed,
            Role::Jdk if self.roles.of(world, holder) == Role::Own => Exposure::Bean,
            Role::Jdk => Exposure::Constructible,
        };
        self.add(world, class, exposure, Ground::Literal(holder));
    }

    /// `exposure` is for a library's class.
    pub fn add_named(&mut self, world: &World, class: ClassId, exposure: Exposure, ground: Ground) {
        let exposure = match self.roles.of(world, class) {
            Role::Own => Exposure::Whole,
            Role::Jdk if exposure == Exposure::Listed => exposure,
            Role::Jdk => Exposure::Constructible,
            Role::Library | Role::Machinery => exposure,
        };
        self.add(world, class, exposure, ground);
    }

    pub fn add_instances(&mut self, world: &World, class: ClassId) {
        let is_hidden = world.classes.class(class).hints.contains(Hints::HIDDEN);
        let is_proxy = world.classes.is_subtype(class, world.class("java/lang/reflect/Proxy"));
        let exposures: &[Exposure] = match self.roles.of(world, class) {
            Role::Own => &[Exposure::Whole],
            _ if is_hidden && !is_proxy => &[],
            Role::Library => &[Exposure::Properties, Exposure::Constructible],
            Role::Machinery if self.familiar.contains(&class) => &[Exposure::Properties],
            Role::Machinery => &[Exposure::Listed],
            Role::Jdk if !is_data(world, class) && !self.familiar.contains(&class) => {
                self.strangers
                    .extend(world.classes.class(class).flags.contains(Flags::PUBLIC).then_some(class));
                &[]
            }
            Role::Jdk if is_container(world, class) => &[Exposure::Properties, Exposure::Constructible],
            Role::Jdk if is_plain(world, class) => &[Exposure::Properties],
            Role::Jdk => &[Exposure::Listed],
        };
        exposures.iter().for_each(|&exposure| self.add(world, class, exposure, Ground::Instance));
    }

    /// Adds the types of the candidates' members, as a library that takes one apart goes on to look at those.
    pub fn follow_members(&mut self, world: &World) {
        while let Some((&(class, exposure), _)) = self.list.get_index(self.followed) {
            self.followed += 1;
            let role = self.roles.of(world, class);
            if role == Role::Jdk || matches!(exposure, Exposure::Listed | Exposure::Constructible) {
                continue;
            }
            let Parts { data, others } = parts(world, class, exposure, role);
            for &part in data.union(&others) {
                if role != Role::Machinery {
                    self.note_present(world, part);
                }
                let is_incidental = !data.contains(&part) && self.roles.of(world, part) == Role::Library;
                let inner = if is_incidental {
                    Exposure::Listed
                } else {
                    self.exposure_of_part(world, part, exposure, role)
                };
                self.add(world, part, inner, Ground::PartOf(class));
            }
        }
    }

    pub fn wake_adapters(&mut self, world: &World) {
        for ((class, exposure), ground) in std::mem::take(&mut self.idle_adapters) {
            self.add(world, class, exposure, ground);
        }
    }

    /// See [`adapted_types`].
    pub fn is_idle(&mut self, world: &World, class: ClassId, ground: Ground) -> bool {
        let mut types = adapted_types(world, class);
        if types.is_empty() && matches!(ground, Ground::Name) {
            types = recognized_types(world, class);
        }
        let is_adapted = |&present: &ClassId| types.iter().any(|&ty| world.classes.is_subtype(present, ty));
        !types.is_empty()
            && matches!(self.roles.of(world, class), Role::Library | Role::Machinery)
            && !self.present.iter().any(is_adapted)
    }

    fn exposure_of_part(&mut self, world: &World, part: ClassId, outer: Exposure, role: Role) -> Exposure {
        let is_made = outer != Exposure::Properties;
        match (self.roles.of(world, part), role) {
            (Role::Own, _) => Exposure::Whole,
            (Role::Jdk, Role::Own) if is_data(world, part) => Exposure::Bean,
            (Role::Jdk, _) if is_made && is_data(world, part) => Exposure::Constructible,
            (Role::Jdk, _) => Exposure::Listed,
            (Role::Library, Role::Own | Role::Library) | (Role::Machinery, Role::Machinery) if is_made => {
                Exposure::Bean
            }
            (Role::Library, _) => Exposure::Properties,
            (Role::Machinery, _) => Exposure::Listed,
        }
    }

    fn add(&mut self, world: &World, class: ClassId, exposure: Exposure, ground: Ground) {
        let candidate = (class, exposure);
        if world.classes.class(class).shape != Shape::Instance
            || self.list.contains_key(&candidate)
            || self.idle_adapters.contains_key(&candidate)
        {
            return;
        }
        if !matches!(ground, Ground::Instance) && self.is_idle(world, class, ground) {
            self.idle_adapters.insert(candidate, ground);
        } else {
            self.list.insert(candidate, ground);
        }
    }

    fn note_present(&mut self, world: &World, class: ClassId) {
        if is_outside_base(world, class) {
            self.present.insert(class);
        }
    }
}

pub(super) fn is_outside_base(world: &World, class: ClassId) -> bool {
    matches!(&world.classes.class(class).origin, Origin::Jdk { module } if &**module != "java.base")
}

fn element_of(world: &World, class: ClassId) -> ClassId {
    world.classes.class(class).component().map_or(class, |component| element_of(world, component))
}

/// A class such as `Serializer<org.w3c.dom.Node>` would bring in a whole module of the JDK, and is of no use until the
/// program has such objects. These are its type arguments from outside `java.base`.
fn adapted_types(world: &World, class: ClassId) -> Vec<ClassId> {
    let mut types = classes_in_type(world, class, Owner::Class(class));
    types.retain(|&ty| is_outside_base(world, ty) && !world.classes.is_subtype(class, ty));
    types
}

/// Likewise for a factory of adapters: the literals that it compares classes with, if all are from outside `java.base`.
fn recognized_types(world: &World, class: ClassId) -> Vec<ClassId> {
    let declared = world.classes.class(class);
    let mut others = references(world, class).filter_map(|name| world.classes.find_class(name));
    if declared.is_jdk() || !others.any(|other| is_outside_base(world, other)) {
        return Vec::new();
    }
    let mut types = Vec::new();
    for &method in &declared.methods {
        if world.classes.method(method).flags.intersects(Flags::ABSTRACT | Flags::NATIVE) {
            continue;
        }
        let graph = world.graph(method);
        let values = graph.reverse_postorder().into_iter().flat_map(|block| &graph.blocks[block].body);
        let tests = values.map(|&value| &graph.nodes[value]).filter(|node| match node.op {
            Op::Compare(_) => true,
            Op::Call(callee) | Op::CallVirtual { method: callee, .. } => {
                world.names(callee).1 == "isAssignableFrom"
            }
            _ => false,
        });
        types.extend(tests.flat_map(|test| &test.args).filter_map(
            |&operand| match graph.constant(operand)? {
                Constant::Class(literal) => Some(literal),
                _ => None,
            },
        ));
    }
    if types.iter().all(|&ty| is_outside_base(world, ty)) { types } else { Vec::new() }
}

#[derive(Default)]
struct Parts {
    data: OrderedSet<ClassId>,
    /// Those in the signatures of methods that hold no data, such as callbacks.
    others: OrderedSet<ClassId>,
}

/// The classes that one finds by looking at a class's exposed members, and at what it extends and contains.
fn parts(world: &World, class: ClassId, exposure: Exposure, role: Role) -> Parts {
    let mut parts = Parts::default();
    let mut lineage = OrderedSet::from_iter([class]);
    let mut next = 0;
    while let Some(&class) = lineage.get_index(next) {
        next += 1;
        lineage
            .extend(supertypes(world, class).filter(|&supertype| !world.classes.class(supertype).is_jdk()));
        let members = Sort::ALL.into_iter().flat_map(|sort| members_of(world.classes, class, sort));
        for (_, member) in members {
            let (name, flags) = name_and_flags(world.classes, member);
            let is_annotated = world.classes.attribute(member, "RuntimeVisibleAnnotations").is_some()
                && world.classes.attribute(member, "Deprecated").is_none();
            let is_part = match role {
                // It configures its own classes through these alone.
                Role::Machinery => name.starts_with("set") || name.starts_with("add"),
                Role::Library => {
                    !flags.contains(Flags::STATIC) && Exposure::Properties.allows(world, class, member)
                }
                _ => true,
            };
            if is_annotated || (is_part && exposure.allows(world, class, member)) {
                let is_data = is_annotated || Exposure::Bean.allows(world, class, member);
                if is_data { &mut parts.data } else { &mut parts.others }
                    .extend(classes_in_type(world, class, member));
            }
        }
        if role != Role::Machinery {
            parts.data.extend(classes_in_type(world, class, Owner::Class(class)));
            let permitted = world.class_list(class, Owner::Class(class), "PermittedSubclasses");
            parts
                .data
                .extend(permitted.into_iter().flatten().filter_map(|name| world.classes.find_class(name)));
        }
    }
    if role == Role::Own {
        parts.data.extend(world.member_classes(class).filter_map(|name| world.classes.find_class(name)));
    }
    parts
}
