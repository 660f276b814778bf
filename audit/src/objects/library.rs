//! The constraints of a call into the JDK, and of the calls that the JDK makes in return.

use super::calls::SiteId;
use super::instances::Context;
use super::sets::{SetId, Use};
use super::{Cause, Heap, Kind, ObjectId, Phase, Slot};
use crate::library::effects::is_mutator;
use crate::library::operations::{Filling, Inquiry, Operation, Outcome, Role, is_function};
use crate::library::{self, OBJECT, matches, names};
use ir::Constant;
use model::{ClassId, Classes, Flags, MethodId};
use std::sync::Arc;

/// The objects that one call passes around.
#[derive(Clone)]
pub struct Exchange {
    operation: Arc<Operation>,
    /// The arguments that are elements, and the elements of the others.
    pub given: SetId,
    /// Those and the receiver's elements, for callbacks.
    at_hand: SetId,
    /// What callbacks return.
    returned: SetId,
    /// The contents of a new holder that the call returns.
    filled: Option<SetId>,
}

impl Heap<'_> {
    pub(super) fn call_library(&mut self, site: SiteId, receiver: Option<ObjectId>) {
        let exchange = match self.sites[site].exchange.clone() {
            Some(exchange) => exchange,
            None => self.open_exchange(site),
        };
        match receiver.map(|receiver| (receiver, self.objects[receiver].kind)) {
            Some((_, Kind::Member(member))) => self.use_member(site, member, exchange.given),
            Some((receiver, _)) => self.add_receiver(site, receiver, &exchange),
            None => {}
        }
    }

    /// All that does not depend on the receiver.
    fn open_exchange(&mut self, site: SiteId) -> Exchange {
        let (classes, method) = (self.classes, self.sites[site].method);
        let operation = self
            .known
            .operations
            .entry(method)
            .or_insert_with(|| Arc::new(Operation::of(classes, method)))
            .clone();
        let [given, at_hand, returned] = [(); 3].map(|()| self.new_set(None));
        let mut exchange = Exchange { operation: operation.clone(), given, at_hand, returned, filled: None };
        self.sites[site].exchange = Some(exchange.clone());
        if self.call_special(site, given) {
            return exchange;
        }
        self.copy(given, at_hand);
        for &(index, role, class) in &operation.parameters {
            let argument = self.argument_set(site, index);
            match role {
                Role::Element => self.copy(argument, given),
                Role::Source => self.attach(argument, Use::Load(Slot::Contents, given)),
                Role::Collaborator => {}
            }
            if role != Role::Element && classes.class(class).component().is_none() {
                self.attach(argument, Use::CallBack(site, class));
            }
        }
        self.add_enum_constants(site, given);
        operation.inquiry.into_iter().for_each(|inquiry| self.attach(given, Use::Inquire(site, inquiry)));
        if let (Some((outcome, class)), Some(result)) = (operation.result, self.result_set(site)) {
            exchange.filled = self.yield_result(site, outcome, class, result, &exchange);
            self.sites[site].exchange = Some(exchange.clone());
        }
        exchange
    }

    /// The methods that signatures do not explain. Returns whether there is no more to do.
    fn call_special(&mut self, site: SiteId, given: SetId) -> bool {
        let ([first, second, third], result) =
            ([0, 1, 2].map(|index| self.argument_set(site, index)), self.result_set(site));
        match names(self.classes, self.sites[site].method) {
            ("java/lang/System", "arraycopy") => {
                self.access(first, Slot::Contents, Some(given), None);
                self.access(third, Slot::Contents, None, Some(given));
            }
            ("java/lang/reflect/Array", "get" | "set") => self.access(first, Slot::Contents, result, third),
            ("java/util/Arrays" | "java/util/Collections", "addAll" | "copy" | "fill" | "setAll") => {
                let returned = self.sites[site].exchange.as_ref().map(|it| it.returned);
                [Some(given), returned]
                    .into_iter()
                    .for_each(|from| self.access(first, Slot::Contents, None, from));
                return false;
            }
            (_, "toArray" | "drainTo") => {
                let elements = self.new_set(None);
                self.access(first, Slot::Contents, Some(elements), None);
                self.access(second, Slot::Contents, None, Some(elements));
                return false;
            }
            ("java/util/Map", "ofEntries") => {
                self.access(Some(given), Slot::Contents, Some(given), None);
                return false;
            }
            _ => return self.look_up(site, given),
        }
        true
    }

    /// `Enum.valueOf` and `EnumSet.allOf` find the constants of the class that they are given.
    fn add_enum_constants(&mut self, site: SiteId, given: SetId) {
        let (classes, at) = (self.classes, self.sites[site].at);
        let literal = self.node(at).args.first().and_then(|&value| self.body(at).graph.constant(value));
        if let Some(Constant::Class(class)) = literal
            && matches(names(classes, self.sites[site].method).1, &["allOf", "getEnumConstants", "valueOf"])
        {
            self.initialize(class, Cause::Initialize(at));
            for &field in classes
                .class(class)
                .fields
                .iter()
                .filter(|&&it| classes.field(it).flags.contains(Flags::ENUM))
            {
                let constant = self.static_set(field);
                self.copy(constant, given);
            }
        }
    }

    /// Returns the contents of a new holder that takes the receiver's elements too.
    fn yield_result(
        &mut self,
        site: SiteId,
        outcome: Outcome,
        class: ClassId,
        result: SetId,
        exchange: &Exchange,
    ) -> Option<SetId> {
        let is_static = self.classes.method(self.sites[site].method).is_static();
        match outcome {
            _ if self.subject.traced == Some(self.sites[site].method) => {
                let made = self.allocate(self.sites[site].at, class, Kind::Made, true);
                self.add(result, made);
            }
            _ if library::is_value(self.classes, class) => self.add_unknown(result, Some(class)),
            Outcome::Unknown => self.add_unknown(result, Some(class)),
            Outcome::Element { or_argument } => {
                self.copy(exchange.returned, result);
                self.copy(or_argument.then_some(exchange.given), result);
            }
            Outcome::View { is_frozen, .. } if is_static => {
                self.attach(self.argument_set(site, 0), Use::View { class, is_frozen, result });
            }
            Outcome::New { filling, is_frozen } => {
                let made = self.allocate(self.sites[site].at, class, Kind::Made, is_frozen);
                self.add(result, made);
                let contents = (filling != Filling::Nothing).then(|| self.slot(made, Slot::Contents))?;
                match filling {
                    Filling::ElementsOfResults => {
                        self.attach(exchange.returned, Use::Load(Slot::Contents, contents))
                    }
                    _ => self.copy(exchange.returned, contents),
                }
                if is_function(self.classes, class) {
                    self.copy(contents, exchange.at_hand);
                }
                if exchange.operation.defers {
                    self.hold_collaborators(site, made, &exchange.operation);
                }
                let contents = (filling == Filling::Everything).then_some(contents);
                self.copy(exchange.given, contents);
                return contents;
            }
            Outcome::View { .. } | Outcome::Receiver | Outcome::Copy => {}
        }
        None
    }

    fn add_receiver(&mut self, site: SiteId, receiver: ObjectId, exchange: &Exchange) {
        let (classes, method, result) = (self.classes, self.sites[site].method, self.result_set(site));
        let (Exchange { operation, given, at_hand, returned, filled }, class) =
            (exchange, self.objects[receiver].class);
        let is_constructor = &*classes.method(method).name == "<init>";
        let is_holder = self.has_contents(receiver);
        let is_own = !classes.class(class).is_jdk();
        let has_callbacks =
            is_own || operation.parameters.iter().any(|&(_, role, _)| role == Role::Collaborator);
        if is_own && !is_constructor && classes.class(classes.method(method).class).superclass.is_some() {
            self.call_back(site, receiver, class);
        }
        if is_constructor {
            self.hold_collaborators(site, receiver, operation);
        }
        let mut contents =
            |is_needed: bool| (is_holder && is_needed).then(|| self.slot(receiver, Slot::Contents));
        let element =
            matches!(operation.result, Some((Outcome::Element { .. }, _))).then_some(result).flatten();
        for (from, to) in
            [has_callbacks.then_some(*at_hand), *filled, element].map(|to| (contents(to.is_some()), to))
        {
            self.copy(from, to);
        }
        if is_holder && (operation.stores || is_own) {
            operation.stores.then(|| self.store(receiver, Slot::Contents, *given));
            has_callbacks.then(|| self.store(receiver, Slot::Contents, *returned));
        }
        match (operation.result, result) {
            (Some((Outcome::Receiver, _)), Some(result)) => self.add(result, receiver),
            (Some((Outcome::Copy, _)), Some(result)) => self.duplicate(self.sites[site].at, receiver, result),
            (Some((Outcome::View { of_entries, is_frozen }, class)), Some(result)) => {
                let view = self.view(receiver, class, of_entries, is_frozen);
                self.add(result, view);
            }
            _ => {}
        }
    }

    fn hold_collaborators(&mut self, site: SiteId, holder: ObjectId, operation: &Operation) {
        for &(index, ..) in operation.parameters.iter().filter(|&&(_, role, _)| role == Role::Collaborator) {
            if let Some(argument) = self.argument_set(site, index) {
                self.store(holder, Slot::Held, argument);
            }
        }
    }

    /// The JDK may call what the object overrides of `class` and its supertypes.
    pub(super) fn call_back(&mut self, site: SiteId, object: ObjectId, class: ClassId) {
        let Some(Exchange { operation, at_hand, returned, .. }) = self.sites[site].exchange.clone() else {
            return;
        };
        let (classes, own) = (self.classes, self.objects[object].class);
        if classes.class(own).is_jdk() {
            // A comparator or a collector passes elements on to the functions that it was made from.
            if is_function(classes, own) && self.objects[object].kind == Kind::Made {
                let contents = self.slot(object, Slot::Contents);
                self.copy(at_hand, contents);
                self.copy(
                    contents,
                    Some(returned).filter(|_| !classes.class(own).name.ends_with("Comparator")),
                );
            }
            return;
        }
        let (called, cause) =
            (names(classes, self.sites[site].method).1, Cause::Callback(self.sites[site].at));
        let is_later = operation.defers
            || (called == "<init>"
                && !library::inherits(classes, class, &["java/lang/Iterable", "java/util/Map"]));
        let phase = if is_later { Phase::Running } else { self.phase(site) };
        if is_later {
            self.callbacks.insert(object);
        }
        let only_reads =
            !is_mutator(called) && library::is_holder(classes, class) && !is_function(classes, class);
        for &method in self.overrides(own, class).iter() {
            if self.is_ruled_out(site, method)
                || (only_reads && is_mutator(names(classes, method).1) && !operation.defers)
            {
                continue;
            }
            let Some(callee) = self.link_callee(site, method, Some(object), phase, cause) else { continue };
            let (parameters, result) = library::signature(classes, method);
            (1..parameters.len()).for_each(|index| self.copy(at_hand, self.parameter_set(callee, index)));
            match result
                .filter(|&it| library::inherits(classes, it, &["java/util/Iterator", "java/util/Set"]))
            {
                Some(cursor) => {
                    self.attach(self.instances[callee].result, Use::CallBack(site, cursor));
                    self.attach(self.instances[callee].result, Use::Load(Slot::Contents, returned));
                }
                None => self.copy(self.instances[callee].result, returned),
            }
        }
    }

    /// The application's methods that instances of `class` run for the JDK's methods of `view`, but for `Object`'s.
    fn overrides(&mut self, class: ClassId, view: ClassId) -> Arc<[MethodId]> {
        let classes = self.classes;
        let find = || {
            let mut types = model::OrderedSet::from_iter([view]);
            let mut index = 0;
            while let Some(declared) = types.get_index(index).map(|&it| classes.class(it)) {
                types.extend(declared.superclass.iter().chain(&declared.interfaces).copied());
                index += 1;
            }
            let types =
                types.iter().map(|&it| classes.class(it)).filter(|it| it.is_jdk() && &*it.name != OBJECT);
            let is_virtual = |&method: &MethodId| {
                let method = classes.method(method);
                !method.flags.intersects(Flags::STATIC | Flags::PRIVATE | Flags::FINAL)
                    && !matches(
                        &method.name,
                        &["<init>", "clone", "equals", "finalize", "hashCode", "toString"],
                    )
            };
            let methods = types.flat_map(|it| it.methods.iter().copied()).filter(is_virtual);
            let selected = methods.filter_map(|method| classes.select(class, method));
            model::OrderedSet::from_iter(selected.filter(|&it| !library::is_jdk(classes, it)))
                .into_iter()
                .collect()
        };
        self.known.overrides.entry((class, view)).or_insert_with(find).clone()
    }

    pub(super) fn inquire(&mut self, site: SiteId, object: ObjectId, inquiry: Inquiry) {
        let (classes, class, phase) = (self.classes, self.objects[object].class, self.phase(site));
        if classes.class(class).is_jdk() || !self.known.inquiries.insert((object, phase, inquiry)) {
            return;
        }
        let methods: &[_] = match inquiry {
            Inquiry::Text => &[("toString", "()Ljava/lang/String;")],
            Inquiry::Equality => &[
                ("hashCode", "()I"),
                ("equals", "(Ljava/lang/Object;)Z"),
                ("compareTo", "(Ljava/lang/Object;)I"),
            ],
        };
        for method in
            methods.iter().filter_map(|(name, descriptor)| classes.lookup_method(class, name, descriptor))
        {
            if !library::is_jdk(classes, method) && !self.is_ruled_out(site, method) {
                let callee = self.instance(method, phase, Context::Any, Cause::Callback(self.sites[site].at));
                self.give_receiver(callee, object);
                self.parameter_set(callee, 1).into_iter().for_each(|other| self.add(other, object));
            }
        }
    }
}
