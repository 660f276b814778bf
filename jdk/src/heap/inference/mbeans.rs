//! What an `MBeanServer` reflects on: the management interfaces of the classes in use, and the types in those.

use super::open::Step;
use super::roles::references;
use super::signatures::classes_in_type;
use super::{Open, Permission, Sort};
use crate::World;
use crate::heap::BootedHeap;
use classpath::Owner;
use model::{ClassId, Classes, Flags, OrderedSet};

/// The classes that stand for others in open data. The JDK finds them, and arrays of them, by name.
const OPEN_CLASSES: &str = "java.lang.Boolean java.lang.Byte java.lang.Character java.lang.Short java.lang.Integer \
    java.lang.Long java.lang.Float java.lang.Double java.lang.Void java.lang.String java.math.BigDecimal \
    java.math.BigInteger java.util.Date javax.management.ObjectName javax.management.openmbean.CompositeData \
    javax.management.openmbean.TabularData";
/// What the JDK makes by reflection.
const INSTANCES: &str =
    "javax.management.MBeanServerBuilder java.util.ArrayList java.util.HashSet java.util.TreeSet";
/// The JDK asks their subclasses which constructors they have, and which methods they override.
const INSPECTED: &str = "javax.management.DynamicMBean javax.management.MBeanInfo javax.management.MBeanFeatureInfo \
    javax.management.openmbean.OpenType";
const EMITTER: &str = "javax/management/NotificationEmitter";

#[derive(Default)]
pub(super) struct MBeans {
    has_basics: bool,
    /// The management interfaces, and the types that MXBeans convert to open data.
    types: OrderedSet<ClassId>,
    /// The interfaces among them that have no proxies yet.
    without_proxies: Vec<ClassId>,
}

impl BootedHeap<'_> {
    pub(super) fn include_mbeans(&mut self) {
        let world = self.world;
        self.include_open_classes();
        let inspected: Vec<_> =
            INSPECTED.split_whitespace().filter_map(|name| world.class_named(name)).collect();
        for class in self.newly_used(Step::For(Open::MBeans)) {
            if self.include_management_interfaces(class)
                || inspected.iter().any(|&it| world.classes.is_subtype(class, it))
            {
                allow_inspection(world, class);
            }
            // These take any interface, whatever its name.
            let takes_any =
                |name: &str| name.starts_with("javax/management/Standard") || name == "javax/management/JMX";
            if !world.classes.class(class).is_jdk() && references(world, class).any(takes_any) {
                world
                    .class_literals(class)
                    .into_iter()
                    .flatten()
                    .for_each(|it| self.include_named_interface(it));
            }
        }
        if world.knowledge().inference.is_open(Open::MBeanProxies) {
            for interface in std::mem::take(&mut self.search.mbeans.without_proxies) {
                self.include_proxy(&[interface]);
                self.include_proxy(&[interface, world.class(EMITTER)]);
            }
        }
    }

    /// The platform's beans also convert their own values, with no server.
    pub(in crate::heap) fn include_open_type(&mut self, class: Option<ClassId>) {
        self.include_open_classes();
        let usage = self.world.class_named("java.lang.management.MemoryUsage");
        class.or(usage).into_iter().for_each(|class| self.include_mbean_type(class));
    }

    fn include_open_classes(&mut self) {
        let world = self.world;
        if std::mem::replace(&mut self.search.mbeans.has_basics, true) {
            return;
        }
        if let Some(collection) = world.class_named("com.sun.management.GcInfo") {
            world.knowledge().inference.look_up_declared(world, collection, Sort::Field, None);
        }
        for name in OPEN_CLASSES.split_whitespace() {
            for prefix in ["[L", "[[L"] {
                self.name_class(&format!("{prefix}{name};"));
            }
            let (class, inference) = (world.class_named(name), &mut world.knowledge().inference);
            for class in class.into_iter() {
                inference.name(class);
                inference.permit(class, Permission::MakeArrays);
                inference.look_up(world, class, Sort::Field, Some("TYPE"));
            }
        }
        for letter in "ZBCSIJFD".chars() {
            self.name_class(&format!("[{letter}"));
            self.name_class(&format!("[[{letter}"));
        }
        for class in INSTANCES.split_whitespace().filter_map(|name| world.class_named(name)) {
            let constructor = world.classes.find_method(class, "<init>", "()V").map(Owner::Method);
            let inference = &mut world.knowledge().inference;
            inference.list(class, Sort::Constructor);
            constructor.into_iter().for_each(|it| inference.allow_use(world, class, it));
        }
        ["NotificationEmitter", "NotificationBroadcaster"]
            .iter()
            .for_each(|it| self.name_class(&format!("javax.management.{it}")));
    }

    fn include_named_interface(&mut self, class: ClassId) {
        let world = self.world;
        if world.classes.class(class).is_interface() && !self.search.mbeans.types.contains(&class) {
            self.include_mbean_type(class);
            let implementations = self.used.iter().filter(|&&other| world.classes.is_subtype(other, class));
            implementations.for_each(|&other| allow_inspection(world, other));
        }
    }

    /// Returns whether the class has any.
    fn include_management_interfaces(&mut self, class: ClassId) -> bool {
        let declared = self.world.classes.class(class);
        let mut has_any = declared.is_interface()
            && (is_management_interface(self.world, class) || self.search.mbeans.types.contains(&class));
        if has_any {
            self.include_mbean_type(class);
        }
        for &supertype in declared.superclass.iter().chain(&declared.interfaces) {
            has_any |= self.include_management_interfaces(supertype);
        }
        has_any
    }

    /// Open data is made with a type's getters, and turned back with `from`, a constructor, setters or a proxy.
    fn include_mbean_type(&mut self, class: ClassId) {
        let (world, declared) = (self.world, self.world.classes.class(class));
        if is_simple(&declared.name) || !self.search.mbeans.types.insert(class) {
            return;
        }
        let (is_interface, is_record) = (declared.is_interface(), world.is_record(class));
        let is_converted = |name: &str, flags: Flags| {
            let is_accessor = ["get", "is", "set"].iter().any(|prefix| name.starts_with(prefix));
            flags.contains(Flags::PUBLIC) && (is_interface || is_record || is_accessor || name == "from")
        };
        {
            let inference = &mut world.knowledge().inference;
            inference.name(class);
            inference.permit(class, Permission::MakeArrays);
            inference.list_with_supertypes(world, class, Sort::Method);
            inference.allow_members(world, class, Sort::Method, is_converted);
            inference
                .allow_members(world, class, Sort::Constructor, |_, flags| flags.contains(Flags::PUBLIC));
        }
        if is_interface {
            self.search.mbeans.without_proxies.push(class);
        }
        if is_interface && !is_management_interface(world, class) && !declared.is_jdk() {
            self.include_proxy(&[class]);
        }
        // A standard MBean passes its values on as they are.
        let converts = !declared.name.ends_with("MBean");
        for &id in declared.methods.iter().filter(|_| converts) {
            let method = world.classes.method(id);
            if !method.is_static() && is_converted(&method.name, method.flags) {
                classes_in_type(world, class, Owner::Method(id))
                    .into_iter()
                    .for_each(|it| self.include_mbean_type(it));
            }
        }
        let interfaces = declared.interfaces.iter().filter(|_| is_interface);
        declared
            .superclass
            .iter()
            .chain(interfaces)
            .for_each(|&supertype| self.include_mbean_type(supertype));
    }
}

fn allow_inspection(world: &World, class: ClassId) {
    let inference = &mut world.knowledge().inference;
    inference.permit(class, Permission::Find);
    inference.list(class, Sort::Constructor);
    inference.list_with_supertypes(world, class, Sort::Method);
}

/// Whether open data has this type as it is, or cannot have it at all.
fn is_simple(name: &str) -> bool {
    let is_composite = name.starts_with("java/lang/management/")
        || matches!(name, "java/lang/StackTraceElement" | "java/lang/Thread$State");
    (name.starts_with("java/") || name.starts_with("javax/management/"))
        && !is_composite
        && !name.ends_with("Bean")
}

fn is_management_interface(world: &World, class: ClassId) -> bool {
    let name = &*world.classes.class(class).name;
    let is_annotated =
        || world.annotation_names(class, Owner::Class(class)).any(|it| it.contains("management/MXBean"));
    (name.ends_with("MBean") || name.ends_with("MXBean") || is_annotated())
        && name != "javax/management/DynamicMBean"
}
