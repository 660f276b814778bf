//! The classes that the JDK finds by a name: charsets, security algorithms and the providers of services.

use super::{FeatureSwitch, Given, Need};
use crate::code::Invocation;
use crate::heap::inference::Sort;
use crate::heap::{BootedHeap, invoke, members, string, text};
use ir::Constant;
use model::Classes;

const FACTORIES: &str = "jkiln/data/Factories";
const SERVICE_FILES: &str = "META-INF/services/";

impl Given<'_> {
    fn matches(self, name: &str) -> bool {
        match self {
            Given::Name(wanted) => wanted.eq_ignore_ascii_case(name),
            Given::Starting(start) => {
                name.get(..start.len()).is_some_and(|head| head.eq_ignore_ascii_case(start))
            }
            Given::Any => true,
        }
    }
}

impl BootedHeap<'_> {
    pub(super) fn include_charsets(&mut self, wanted: Given) {
        // These are in every executable.
        if ["UTF-8", "UTF8", "US-ASCII", "ISO-8859-1"]
            .iter()
            .any(|name| matches!(wanted, Given::Name(_)) && wanted.matches(name))
        {
            return;
        }
        let rows: Vec<[String; 2]> = self.rows("charsets");
        let classes: Vec<_> =
            rows.iter().filter(|[name, _]| wanted.matches(name)).map(|[_, class]| class).collect();
        match wanted {
            Given::Any => self.meet(Need::Feature(FeatureSwitch::AllCharsets)),
            // To say that a charset does not exist, the executable must know them all.
            _ if classes.is_empty() => self.meet(Need::Charsets(Given::Any)),
            _ => {}
        }
        for [name, class] in rows.iter().filter(|[_, class]| classes.contains(&class)) {
            self.add_factory("CHARSETS", name, class);
            if class.starts_with("sun.nio.cs.ext.") {
                self.add_factory("CHARSETS", " ", "sun.nio.cs.ext.ExtendedCharsets");
            }
        }
    }

    pub(super) fn include_algorithms(&mut self, wanted_service: &str, wanted: Given) {
        // A cipher's mode and padding may be part of its name, or be set on it afterwards.
        let stem = |name: &str| name.split('/').next().unwrap_or_default().trim().to_ascii_uppercase();
        for [service, algorithm, class, provider, provider_class] in self.rows("algorithms") {
            let is_named = match wanted {
                Given::Name(wanted) => stem(wanted) == stem(&algorithm),
                _ => wanted.matches(&algorithm),
            };
            if is_named && (wanted_service.is_empty() || wanted_service == service) {
                self.name_provider(&class);
                self.add_factory("SECURITY_PROVIDERS", &provider, &provider_class);
            }
        }
    }

    pub(super) fn include_security_providers(&mut self) {
        self.meet(Need::Feature(FeatureSwitch::AllSecurityProviders));
        for [_, _, _, provider, provider_class] in self.rows("algorithms") {
            self.add_factory("SECURITY_PROVIDERS", &provider, &provider_class);
        }
    }

    /// The services that the class path provides, whose names start with `prefix`.
    pub(in crate::heap) fn provided_services(&self, prefix: &str) -> Vec<String> {
        let files = self.world.classes.resource_names();
        let services = files.iter().filter_map(|file| file.strip_prefix(SERVICE_FILES));
        services.filter(|service| service.starts_with(prefix)).map(String::from).collect()
    }

    pub(super) fn module_providers(&mut self, service: &str) -> Vec<String> {
        let args = [string(&self.evaluator, service)];
        let names = self
            .evaluator
            .evaluate(|evaluator| invoke(evaluator, "jkiln/data/ModuleServices", "providersOf", &args));
        let names = names.and_then(|names| text(&self.evaluator, names)).unwrap_or_default();
        names.split_whitespace().map(String::from).collect()
    }

    /// A provider in a module may have a static factory in place of a constructor.
    pub(super) fn name_module_provider(&self, name: &str) {
        self.name_method(name, "provider");
    }

    pub(super) fn name_method(&self, class: &str, method: &str) {
        self.name_provider(class);
        if let Some(class) = self.world.class_named(class) {
            self.world.knowledge().inference.look_up(self.world, class, Sort::Method, Some(method));
        }
    }

    pub(super) fn name_classes_in(&self, suffix: &str) {
        let classes = self.world.classes;
        for file in classes
            .resource_names()
            .iter()
            .filter(|name| name.ends_with(suffix))
            .flat_map(|name| classes.resource(name))
        {
            let text = String::from_utf8_lossy(&file.bytes);
            text.split(|c: char| !c.is_alphanumeric() && !"._$".contains(c))
                .for_each(|word| self.name_provider(word));
        }
    }

    /// Lets one of the tables of `Factories` make a class with its constructor that has no parameters.
    fn add_factory(&mut self, table: &str, name: &str, class: &str) {
        if !self.needs.factories.insert(format!("{table} {name}")) {
            return;
        }
        let world = self.world;
        let Some(constructor) =
            world.class_named(class).and_then(|class| world.classes.find_method(class, "<init>", "()V"))
        else {
            return;
        };
        self.evaluator.evaluate(|evaluator| {
            let table = evaluator.get(Constant::Null, world.field(FACTORIES, table))?;
            let args =
                [table, string(evaluator, name), members::invoker(evaluator, Invocation::Call(constructor))?];
            invoke(evaluator, FACTORIES, "add", &args)
        });
    }

    pub(super) fn rows<const COLUMNS: usize>(&mut self, table: &'static str) -> Vec<[String; COLUMNS]> {
        let read = || String::from_utf8_lossy(&self.world.tables.table(table)).into_owned();
        let lines = self.needs.names.entry(table).or_insert_with(read).lines();
        lines
            .filter_map(|line| line.split('\t').map(String::from).collect::<Vec<_>>().try_into().ok())
            .collect()
    }
}
