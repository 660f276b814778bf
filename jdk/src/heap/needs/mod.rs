//! Data follows its reader: when one of the JDK's methods becomes reachable, the image gets the files, classes and
//! features that it would look up at run time. The Java side is the package `jkiln.data`.

mod arguments;
mod files;
mod named;
mod patterns;
mod plug_ins;
mod rules;
mod services;
mod settings;
mod zones;

use super::{BootedHeap, text};
use ir::Constant;
use model::{ClassId, Classes, MethodId, OrderedMap};
use rustc_hash::{FxHashMap, FxHashSet};

pub(super) use files::table;
pub(super) use settings::setting;

#[derive(Clone, Copy, Debug)]
enum Need<'a> {
    Feature(FeatureSwitch),
    /// If the class path provides a service whose name starts so.
    FeatureIfProvided(&'a str, FeatureSwitch),
    /// A module's resources whose paths start or end so.
    Files(&'a str, &'a str),
    HomeFile(&'a str),
    /// A module's resource bundles whose paths start so.
    Bundles(&'a str, &'a str),
    /// Classes that are made by reflection.
    Instances(&'a [&'a str]),
    /// Likewise, the JDK's classes whose paths start so, and end with what follows any `*`.
    InstancesUnder(&'a str),
    /// Likewise, the application's classes that are named in its resources whose paths end so.
    InstancesNamedIn(&'a str),
    /// Likewise, the application's public subtypes of these classes, which a property or a file may name.
    PlugIns(&'a [&'a str]),
    /// A class's methods of this name, which are called by reflection.
    Method(&'a str, &'a str),
    /// The field of this name in each class that [`Need::InstancesUnder`] would take.
    FieldsUnder(&'a str, &'a str),
    /// The providers of a service, in the JDK and on the class path.
    Service(&'a str),
    /// The application's resources of this name, and the classes that they name.
    Configuration(&'a str),
    /// The class path's providers of the services whose names start so.
    Providers(&'a str),
    /// What a regular expression may use.
    Pattern(Given<'a>),
    /// Likewise, for the flags that are the second argument, if there is one.
    PatternFlags,
    /// The providers of the service that is an argument, and the classes that other arguments name.
    Factory,
    /// The application's class that a property is set to, or the URL handlers in the packages that it is set to.
    PropertyValue,
    /// The handlers of the network's protocols, unless an argument shows that a URL is local.
    UrlHandlers,
    Charsets(Given<'a>),
    /// Those that the build's options ask for.
    RequestedCharsets,
    /// Likewise, the network's protocols.
    RequestedProtocols,
    /// Of a type of security service, or of every type if that is empty.
    Algorithms(&'a str, Given<'a>),
    SecurityProviders,
}

#[derive(Clone, Copy, Debug)]
enum Given<'a> {
    Name(&'a str),
    /// Any name that starts so, in any case.
    Starting(&'a str),
    Any,
}

/// A field of `jkiln.data.Features`.
#[derive(Clone, Copy, Debug)]
enum FeatureSwitch {
    DateConversions,
    UnusualLocales,
    LocaleProviders,
    LocaleNames,
    CurrencyNames,
    AllCharsets,
    CharsetProviders,
    Services,
    Logging,
    AllSecurityProviders,
    UrlConnections,
    CharacterNames,
    CharacterProperties,
    CanonicalEquivalence,
    SharedArenas,
}

#[derive(Default)]
pub(super) struct Needs {
    /// Each need in its debug form, with the caller and the callee that first had it.
    met: OrderedMap<String, Option<[MethodId; 2]>>,
    current_call: Option<[MethodId; 2]>,
    factories: FxHashSet<String>,
    /// Read when first needed.
    jdk_paths: Vec<String>,
    /// Likewise.
    subtypes: Option<classpath::Subtypes>,
    /// The tables of names that have been read.
    names: FxHashMap<&'static str, String>,
}

impl BootedHeap<'_> {
    /// A line for each thing that the JDK's code needs at run time, with the call that needs it.
    pub fn describe_needs(&self) -> impl Iterator<Item = String> {
        self.needs.met.iter().filter_map(|(need, call)| {
            let [caller, callee] = (*call)?.map(|method| self.world.classes.describe_method(method));
            Some(format!("{need} is needed since {caller} calls {callee}"))
        })
    }

    pub(super) fn has_needs(&self, method: MethodId) -> bool {
        let names = self.world.names(method);
        !rules::of_method(names).is_empty()
            || !rules::of_application_call(names).is_empty()
            || arguments::deciding_argument(self.world, method).is_some()
    }

    pub(super) fn meet_needs(&mut self, caller: MethodId, callee: MethodId, arguments: &[Option<Constant>]) {
        let world = self.world;
        let names = world.names(callee);
        self.needs.current_call = Some([caller, callee]);
        let own = if world.is_application(caller) { rules::of_application_call(names) } else { &[] };
        for &need in rules::of_method(names).iter().chain(own) {
            match need {
                Need::PatternFlags if !arguments.get(1).copied().is_some_and(patterns::may_be_canonical) => {}
                Need::Factory => self.include_factory(arguments),
                Need::PropertyValue => self.include_property_value(arguments),
                Need::UrlHandlers => self.include_url_handlers(arguments),
                _ => self.meet(need),
            }
        }
        let Some((meaning, number)) = arguments::deciding_argument(world, callee) else { return };
        let given = arguments[number].and_then(|name| text(&self.evaluator, name));
        let is_handed_on =
            || arguments::deciding_argument(world, caller).is_some_and(|(outer, _)| outer == meaning);
        if given.is_none() && (arguments[number] == Some(Constant::Null) || is_handed_on()) {
            return;
        }
        let is_bounded =
            !world.is_application(caller) && (given.is_none() || arguments::is_narrowed(meaning));
        match arguments::within_jdk(world.names(caller).0, meaning).filter(|_| is_bounded) {
            Some(needs) => needs.iter().for_each(|&need| self.meet(need)),
            None => meaning.need(given.as_deref()).into_iter().for_each(|need| self.meet(need)),
        }
    }

    /// What a `ServiceLoader` needs besides the class path's providers. `None` is a service that is no constant.
    pub(super) fn include_module_providers(&mut self, service: Option<ClassId>, is_open: bool) {
        let name = service.map(|service| self.world.classes.class(service).java_name());
        let providers = name.as_deref().map(|name| self.module_providers(name)).unwrap_or_default();
        providers.iter().for_each(|provider| self.name_module_provider(provider));
        // The application may search with a class loader of its own.
        if is_open || !providers.is_empty() {
            self.meet(Need::Feature(FeatureSwitch::Services));
        } else {
            self.meet(Need::FeatureIfProvided(name.as_deref().unwrap_or_default(), FeatureSwitch::Services));
        }
    }

    /// The bundle that one of the JDK's own methods names.
    pub(super) fn include_module_bundle(&mut self, module: &str, name: &str) {
        self.meet(Need::Bundles(module, &name.replace('.', "/")));
    }

    fn meet(&mut self, need: Need) {
        let name = format!("{need:?}");
        if self.needs.met.contains_key(&name) {
            return;
        }
        self.needs.met.insert(name, self.needs.current_call);
        match need {
            Need::Feature(switch) => self.turn_on(switch),
            Need::FeatureIfProvided(service, switch) => {
                if !self.provided_services(service).is_empty() {
                    self.meet(Need::Feature(switch));
                }
            }
            Need::Files(module, part) => self.include_files(module, part),
            Need::HomeFile(name) => self.include_home_file(name),
            Need::Bundles(module, prefix) => self.include_bundles(module, prefix),
            Need::Instances(classes) => classes.iter().for_each(|class| self.name_provider(class)),
            Need::InstancesUnder(prefix) => self.name_classes_under(prefix),
            Need::InstancesNamedIn(suffix) => self.name_classes_in(suffix),
            Need::PlugIns(supertypes) => self.name_plug_ins(supertypes),
            Need::Method(class, name) => self.name_method(class, name),
            Need::FieldsUnder(pattern, name) => self.name_fields_under(pattern, name),
            Need::Service(service) => self.include_service(self.world.class_named(service)),
            Need::Configuration(name) => {
                self.include_resource(None, name);
                self.name_classes_in(name);
            }
            Need::Providers(prefix) => {
                for service in self.provided_services(prefix) {
                    self.include_service(self.world.class_named(&service));
                }
            }
            Need::Pattern(pattern) => {
                patterns::features(pattern).for_each(|switch| self.meet(Need::Feature(switch)))
            }
            Need::PatternFlags => self.meet(Need::Feature(FeatureSwitch::CanonicalEquivalence)),
            Need::Factory | Need::PropertyValue | Need::UrlHandlers => {
                unreachable!("these depend on the arguments of a call")
            }
            Need::Charsets(name) => self.include_wanted_charsets(name),
            Need::RequestedProtocols if !self.world.launch.settings.opens_urls => {}
            Need::RequestedProtocols => {
                self.meet(rules::NETWORK_HANDLERS);
                self.meet(Need::Feature(FeatureSwitch::UrlConnections));
            }
            Need::RequestedCharsets => self.include_requested_charsets(),
            Need::Algorithms(service, name) => self.include_algorithms(service, name),
            Need::SecurityProviders => self.include_security_providers(),
        }
    }

    fn turn_on(&mut self, switch: FeatureSwitch) {
        let mut name = format!("{switch:?}");
        name[..1].make_ascii_lowercase();
        let field = self.world.field("jkiln/data/Features", &name);
        self.evaluator.evaluate(|evaluator| evaluator.set(Constant::Null, field, true.into()));
    }

    fn include_factory(&mut self, arguments: &[Option<Constant>]) {
        for &argument in arguments.iter().flatten() {
            match argument {
                Constant::Class(service) => self.include_service(Some(service)),
                _ => self.as_text(argument).into_iter().for_each(|name| self.name_provider(&name)),
            }
        }
    }

    fn include_property_value(&mut self, arguments: &[Option<Constant>]) {
        let [key, value] = [0, 1].map(|index| self.as_text(arguments[index]?));
        if key.as_deref() == Some("java.protocol.handler.pkgs") {
            self.meet(Need::PlugIns(&["java/net/URLStreamHandler"]));
        }
        let is_own = |name: &String| {
            self.world.class_named(name).is_some_and(|it| !self.world.classes.class(it).is_jdk())
        };
        value.filter(is_own).into_iter().for_each(|name| self.name_provider(&name));
    }

    fn include_url_handlers(&mut self, arguments: &[Option<Constant>]) {
        let first_text = arguments.iter().flatten().find_map(|&argument| self.as_text(argument));
        if first_text.is_none_or(|url| url.split(':').next() != Some("file")) {
            self.meet(rules::NETWORK_HANDLERS);
        }
    }

    /// The text of a string, whether or not it is a literal.
    fn as_text(&self, constant: Constant) -> Option<String> {
        let is_string = match constant {
            Constant::Object(object) => {
                self.heap().class_of(object) == self.world.class(crate::names::STRING)
            }
            _ => matches!(constant, Constant::String(_)),
        };
        is_string.then(|| text(&self.evaluator, constant))?
    }

    fn include_service(&mut self, service: Option<ClassId>) {
        self.include_providers(service, false);
    }
}
