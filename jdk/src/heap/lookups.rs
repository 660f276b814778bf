//! The calls that tell what reflection will ask for, and what each of them implies.

use super::inference::{Open, Permission, Question, Sort};
use super::{BootedHeap, Cause, Request, invoke, string, text};
use crate::World;
use crate::names::{CATALOG, CLASS, UNSAFE};
use ir::Constant;
use model::{ClassId, Classes, MethodId, Origin};
use std::sync::Arc;

const LOOKUP: &str = "java/lang/invoke/MethodHandles$Lookup";
const LOADER: &str = "java/lang/ClassLoader";
const LOGGER: &str = "java/util/logging/Logger";
/// How many `Array.newInstance` is taken to add, since its lengths are rarely constants.
const MOST_DIMENSIONS: usize = 8;

/// The numbers are those of arguments, counting a receiver.
#[derive(Clone, Copy)]
enum Lookup {
    Members {
        sort: Sort,
        class: usize,
        name: Option<usize>,
    },
    /// A field of the calling class.
    OwnField {
        name: usize,
    },
    /// `ldc` of a method handle.
    HandleConstant,
    /// `Lookup.bind`: a method of some object.
    Bound,
    /// The member that a local class is declared in.
    Enclosing,
    ClassByName(usize),
    InstanceByName(usize),
    /// The conversion of a class to JMX's open data.
    OpenType,
    Initialization(usize),
    Array(usize),
    /// Of an object without its constructor.
    Allocation(usize),
    /// An operation that the application applies to classes that cannot be told from the call.
    Open(Open),
    /// One that a method of the JDK stands for, whoever calls it.
    Always(Open),
    /// Relative to the receiver, which is a class.
    ClassResource,
    LoaderResource(usize),
    /// The name may start with a slash.
    ModuleResource,
    Bundle(usize),
    Service,
}

fn lookup_by(world: &World, method: MethodId) -> Option<Lookup> {
    let members = |sort, class, name| Lookup::Members { sort, class, name };
    let last = world.classes.method(method).signature.parameters.len().wrapping_sub(1);
    Some(match world.names(method) {
        (CLASS, "getField" | "getDeclaredField") => members(Sort::Field, 0, Some(1)),
        (CLASS, "getFields" | "getDeclaredFields") => members(Sort::Field, 0, None),
        (CLASS, "getMethod" | "getDeclaredMethod") => members(Sort::Method, 0, Some(1)),
        (CLASS, "getMethods" | "getDeclaredMethods" | "getRecordComponents") => {
            members(Sort::Method, 0, None)
        }
        (
            CLASS,
            "getConstructor"
            | "getConstructors"
            | "getDeclaredConstructor"
            | "getDeclaredConstructors"
            | "newInstance",
        ) => members(Sort::Constructor, 0, None),
        ("java/beans/Introspector", "getBeanInfo") => members(Sort::Method, 0, None),
        (CLASS, "getEnclosingMethod" | "getEnclosingConstructor") => Lookup::Enclosing,
        (CLASS, "forName") => {
            Lookup::ClassByName(usize::from(world.is_member(method, "forName(Ljava/lang/Module")))
        }
        (CLASS, "arrayType") | ("java/lang/reflect/Array", "newInstance") => Lookup::Array(0),
        (CLASS, "getResource" | "getResourceAsStream" | "applicationResource" | "baseResource") => {
            Lookup::ClassResource
        }
        (LOADER, "loadClass") if last == 1 => Lookup::ClassByName(1),
        (LOADER | "jdk/internal/loader/BuiltinClassLoader", name)
            if name.starts_with("getResource")
                || name.starts_with("getSystemResource")
                || name == "resources" =>
        {
            Lookup::LoaderResource(last)
        }
        ("java/lang/invoke/MethodHandleNatives", "linkMethodHandleConstant") => Lookup::HandleConstant,
        (LOOKUP, "findClass") => Lookup::ClassByName(1),
        (LOOKUP, "ensureInitialized") => Lookup::Initialization(1),
        (LOOKUP, "findStatic" | "findVirtual" | "findSpecial") => members(Sort::Method, 1, Some(2)),
        (LOOKUP, "bind") => Lookup::Bound,
        (LOOKUP, "checkSpecialCaller") | ("java/lang/reflect/Proxy", "invokeDefault") => {
            Lookup::Always(Open::ExactCalls)
        }
        (LOOKUP, "findConstructor") => members(Sort::Constructor, 1, None),
        (LOOKUP, name)
            if name.starts_with("find") && (name.ends_with("etter") || name.ends_with("VarHandle")) =>
        {
            members(Sort::Field, 1, Some(2))
        }
        ("jdk/internal/invoke/MhUtil", "findVarHandle") if last == 2 => Lookup::OwnField { name: 1 },
        ("jdk/internal/invoke/MhUtil", "findVarHandle") => members(Sort::Field, 1, Some(2)),
        (UNSAFE, "objectFieldOffset") if last == 2 => members(Sort::Field, 1, Some(2)),
        (class, "newUpdater") if class.starts_with("java/util/concurrent/atomic/") => {
            members(Sort::Field, 0, Some(last))
        }
        ("sun/misc/Unsafe", "allocateInstance")
        | ("sun/reflect/ReflectionFactory", "newConstructorForSerialization") => Lookup::Allocation(1),
        ("java/lang/reflect/Proxy", "newProxyInstance" | "getProxyClass") => Lookup::Open(Open::Proxies),
        ("java/io/ObjectOutputStream" | "java/io/ObjectInputStream", "<init>")
        | ("javax/crypto/SealedObject" | "java/security/SignedObject", "<init>" | "getObject")
        | ("java/rmi/MarshalledObject", "<init>" | "get")
        | ("java/io/ObjectStreamClass", "lookup" | "lookupAny") => Lookup::Open(Open::Serialization),
        ("com/sun/crypto/provider/JceKeyStore", "engineLoad") => Lookup::Always(Open::SealedKeys),
        ("java/util/concurrent/ForkJoinTask", "getException") if last == 1 => {
            Lookup::Always(Open::Rethrowing)
        }
        ("jdk/internal/util/Exceptions", "create") => Lookup::Always(Open::Rewording),
        ("javax/xml/transform/TransformerException", "printStackTrace") => {
            Lookup::Always(Open::NestedExceptions)
        }
        ("java/lang/ProcessImpl", "start") => Lookup::Always(Open::Processes),
        ("sun/reflect/generics/factory/CoreReflectionFactory", "makeNamedType") => {
            Lookup::Always(Open::Generics)
        }
        ("sun/reflect/annotation/AnnotationParser", "parseAnnotation2") => Lookup::Always(Open::Annotations),
        ("java/lang/Package", "getPackageInfo") => Lookup::Always(Open::Packages),
        ("jkiln/vm/WalkedFrame", "type") => Lookup::Always(Open::FrameTypes),
        ("sun/management/MappedMXBeanType", "toOpenType" | "getMappedType") => Lookup::OpenType,
        ("com/sun/jmx/mbeanserver/MBeanAnalyzer", "<init>")
        | ("javax/management/MBeanServerFactory", "newBuilder") => Lookup::Always(Open::MBeans),
        ("javax/management/MBeanServerInvocationHandler", "<init>") => Lookup::Always(Open::MBeanProxies),
        ("com/sun/jmx/mbeanserver/JmxMBeanServer", "createMBean" | "instantiate") => {
            Lookup::InstanceByName(1)
        }
        ("java/lang/Module", "getResourceAsStream") => Lookup::ModuleResource,
        ("java/util/ResourceBundle", "getBundle") => Lookup::Bundle(0),
        (LOGGER, "getLogger") if last == 1 => Lookup::Bundle(last),
        (LOGGER, "getAnonymousLogger") if last == 0 => Lookup::Bundle(last),
        ("java/util/logging/Level", "<init>") if last == 3 => Lookup::Bundle(last),
        ("java/util/ServiceLoader", "load" | "loadInstalled") => Lookup::Service,
        _ => return None,
    })
}

pub(super) fn is_lookup(world: &World, method: MethodId) -> bool {
    !world.is_application(method) && lookup_by(world, method).is_some()
}

/// If the method finds a class by its name, which argument that is.
pub(super) fn name_argument(world: &World, method: MethodId) -> Option<usize> {
    match lookup_by(world, method)? {
        Lookup::ClassByName(index) => Some(index),
        _ => None,
    }
}

impl BootedHeap<'_> {
    pub fn watches(&self, method: MethodId) -> bool {
        lookup_by(self.world, method).is_some() || self.has_needs(method) || self.makes_shells(method)
    }

    /// Takes note of a live call of a watched method.
    pub fn observe(&mut self, caller: MethodId, callee: MethodId, arguments: &[Option<Constant>]) {
        let world = self.world;
        let request = Arc::new(Request { caller, callee, arguments: arguments.to_vec() });
        world.knowledge().inference.cause = Some(Cause::Call(request.clone()));
        self.meet_needs(caller, callee, arguments);
        self.observe_shells(callee, arguments);
        let Some(lookup) = lookup_by(world, callee) else { return };
        let class_at = |index: usize| match arguments[index] {
            Some(Constant::Class(class)) => Some(class),
            _ => None,
        };
        let text_at = |index: usize| text(&self.evaluator, arguments[index]?);
        // The JDK's unknown lookups only pass on what its callers ask for.
        // A nominal descriptor hides the names from the application's own call.
        let resolves = world.names(caller).1 == "resolveConstantDesc";
        let is_open = (world.is_application(caller) || resolves) && !world.launch.metadata.is_exact;
        let look_up = |class, sort, name: Option<String>| {
            let inference = &mut world.knowledge().inference;
            if world.names(callee).1.starts_with("getDeclared") {
                inference.look_up_declared(world, class, sort, name.as_deref());
            } else {
                inference.look_up(world, class, sort, name.as_deref());
            }
        };
        match lookup {
            Lookup::Members { sort, class, name } => match (class_at(class), name.map(text_at)) {
                (None, _) | (_, Some(None)) if is_open => {
                    self.ask(request, Question::Members { sort, class: Some(class), name })
                }
                (Some(class), name) => look_up(class, sort, name.flatten()),
                (None, _) => {}
            },
            Lookup::Enclosing => match class_at(0) {
                Some(class) => self.list_enclosing_members(class),
                None if is_open => self.open(Open::Enclosing),
                None => {}
            },
            Lookup::Bound => {
                self.open(Open::ExactCalls);
                if !world.launch.metadata.is_exact {
                    self.ask(request, Question::Members { sort: Sort::Method, class: None, name: Some(2) });
                }
            }
            Lookup::OwnField { name } => {
                look_up(world.classes.method(caller).class, Sort::Field, text_at(name))
            }
            Lookup::HandleConstant => {
                // The reference kinds of JVMS 5.4.3.5.
                let sort = match arguments[1] {
                    Some(Constant::Int(1..=4)) => Sort::Field,
                    Some(Constant::Int(8)) => Sort::Constructor,
                    _ => Sort::Method,
                };
                let name = text_at(3).filter(|name| name != "<init>");
                class_at(2).into_iter().for_each(|class| look_up(class, sort, name.clone()));
            }
            Lookup::ClassByName(index) => match text_at(index) {
                Some(name) => self.name_class(&name),
                None if is_open => self.ask(request, Question::Class { name: index }),
                None => {}
            },
            Lookup::InstanceByName(index) => {
                text_at(index).into_iter().for_each(|name| self.name_provider(&name))
            }
            Lookup::OpenType => self.include_open_type(class_at(0)),
            Lookup::Initialization(index) => match class_at(index) {
                Some(class) => world.knowledge().inference.name(class),
                None if is_open => self.ask(request, Question::Initialization { class: index }),
                None => {}
            },
            Lookup::Array(index) => match class_at(index) {
                Some(class) if world.classes.method(callee).descriptor.contains(";I)") => {
                    world.knowledge().inference.permit(class, Permission::MakeArrays)
                }
                Some(class) if world.classes.method(callee).descriptor.contains(";[I)") => {
                    let levels =
                        std::iter::successors(Some(class), |&level| Some(world.classes.array_of(level)));
                    for level in levels.take(MOST_DIMENSIONS) {
                        world.knowledge().inference.permit(level, Permission::MakeArrays);
                    }
                }
                _ if is_open => self.ask(request, Question::Array { component: index }),
                _ => {}
            },
            Lookup::Allocation(index) => {
                self.open(Open::Allocation);
                match class_at(index) {
                    Some(class) => world.knowledge().inference.permit(class, Permission::Allocate),
                    None if is_open => self.ask(request, Question::Allocation { class: index }),
                    None => {}
                }
            }
            Lookup::Open(operation) if is_open => self.open(operation),
            Lookup::Always(operation) => self.open(operation),
            Lookup::ClassResource => match (class_at(0), text_at(1)) {
                (Some(class), Some(name)) => self.include_class_resource(class, &name),
                _ if is_open => self.ask(request, Question::Resource { name: 1 }),
                (None, Some(name)) => self.include_class_resource(world.classes.method(caller).class, &name),
                _ => {}
            },
            Lookup::LoaderResource(index) => match text_at(index) {
                Some(name) => self.include_resource(None, &name),
                None if is_open => self.ask(request, Question::Resource { name: index }),
                None => {}
            },
            Lookup::ModuleResource if is_open => self.ask(request, Question::Resource { name: 1 }),
            Lookup::Bundle(index) => match text_at(index) {
                Some(name) => match &world.classes.class(world.classes.method(caller).class).origin {
                    Origin::Jdk { module } => self.include_module_bundle(module, &name),
                    Origin::Application => self.include_bundle(&name),
                },
                None if is_open => self.ask(request, Question::Bundle { name: index }),
                None => {}
            },
            Lookup::Service => {
                self.include_providers((0..arguments.len()).find_map(class_at), world.is_application(caller))
            }
            Lookup::Open(_) | Lookup::ModuleResource => {}
        }
    }

    fn open(&self, operation: Open) {
        self.world.knowledge().inference.open(operation);
    }

    /// A bundle's versions are classes or property files, with the locale after its name.
    pub(super) fn include_bundle(&mut self, name: &str) {
        let (classes, path) = (self.world.classes, name.replace('.', "/"));
        let is_version = |other: &&str| {
            other.strip_prefix(&path).is_some_and(|rest| rest.is_empty() || rest.starts_with('_'))
        };
        for file in classes.resource_names() {
            if file.strip_suffix(".properties").filter(is_version).is_some() {
                self.include_resource(None, &file);
            }
        }
        for class in classes.application_class_names().iter().map(String::as_str).filter(is_version) {
            self.name_provider(&class.replace('/', "."));
        }
    }

    /// A class that the JDK looks up and instantiates.
    pub(super) fn name_provider(&self, name: &str) {
        if let Some(class) = self.world.class_named(name) {
            let inference = &mut self.world.knowledge().inference;
            inference.name(class);
            inference.look_up(self.world, class, Sort::Constructor, None);
        }
    }

    pub(super) fn name_class(&self, name: &str) {
        self.world
            .class_named(name)
            .into_iter()
            .for_each(|class| self.world.knowledge().inference.name(class));
    }

    fn include_class_resource(&mut self, class: ClassId, name: &str) {
        let class = self.world.classes.class(class);
        let package = class.name.rfind('/').map_or("", |end| &class.name[..=end]);
        let path = name.strip_prefix('/').map_or_else(|| format!("{package}{name}"), Into::into);
        let module = match &class.origin {
            Origin::Jdk { module } => Some(&**module),
            Origin::Application => None,
        };
        self.include_resource(module, &path);
    }

    pub(super) fn include_resource(&mut self, module: Option<&str>, path: &str) {
        if let Some(cause) = self.world.knowledge().inference.cause.clone() {
            self.resource_causes.entry(path.into()).or_insert(cause);
        }
        if module.is_none() {
            if !self.included_paths.insert(path.into()) {
                return;
            }
            self.search.note_resource(path.into());
            self.note_included_path(path);
        }
        let args = [
            module.map_or(Constant::Null, |name| string(&self.evaluator, name)),
            string(&self.evaluator, path),
        ];
        self.evaluator.evaluate(|evaluator| invoke(evaluator, CATALOG, "include", &args));
    }

    /// An unknown service may be any class in the executable.
    pub(super) fn include_providers(&mut self, service: Option<ClassId>, is_open: bool) {
        self.include_module_providers(service, is_open);
        match service {
            Some(service) => self.include_listed_providers(service),
            None if is_open => self.open(Open::Services),
            None => {}
        }
    }

    pub(super) fn include_listed_providers(&mut self, service: ClassId) {
        let name = format!("META-INF/services/{}", self.world.classes.class(service).java_name());
        for file in self.world.classes.resource(&name) {
            self.include_resource(None, &name);
            let text = String::from_utf8_lossy(&file.bytes);
            text.lines()
                .filter_map(|line| line.split('#').next())
                .for_each(|line| self.name_provider(line.trim()));
        }
    }
}
