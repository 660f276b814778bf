//! Includes what metadata names.

use super::{Permission, Sort, supertypes};
use crate::World;
use crate::heap::BootedHeap;
use crate::heap::members::members_of;
use crate::heap::requests::Cause;
use classpath::Owner;
use metadata::{Extent, Item, MethodName, Pattern, Selection, TypeItem};
use model::{ClassId, Classes, Flags, Kind};

#[derive(Default)]
pub(super) struct Entries {
    /// The number of each entry that has not been applied, with the class of its condition.
    waiting: Option<Vec<(usize, Option<ClassId>)>>,
    /// The class path's files, once a pattern has needed them.
    files: Option<Vec<String>>,
}

impl BootedHeap<'_> {
    pub(super) fn apply_metadata(&mut self) {
        let (world, entries) = (self.world, &self.world.launch.metadata.entries);
        let possible = |(number, entry): (usize, &metadata::Entry)| match &entry.condition {
            Some(name) => Some((number, Some(type_named(world, name)?))),
            None => Some((number, None)),
        };
        let waiting = self.search.entries.waiting.take();
        let mut waiting =
            waiting.unwrap_or_else(|| entries.iter().enumerate().filter_map(possible).collect());
        waiting.retain(|&(number, condition)| {
            let holds =
                condition.is_none_or(|class| self.reached.contains(&class) || self.in_use.contains(&class));
            if holds {
                world.knowledge().inference.cause = Some(Cause::Metadata(entries[number].origin.clone()));
                self.apply_item(&entries[number].item);
            }
            !holds
        });
        self.search.entries.waiting = Some(waiting);
    }

    /// Metadata is written for many class paths, so what this one lacks is passed over.
    fn apply_item(&mut self, item: &Item) {
        let world = self.world;
        match item {
            Item::Type(item) => self.apply_type(item),
            Item::Proxy(names) => {
                let interfaces: Option<Vec<_>> = names.iter().map(|name| type_named(world, name)).collect();
                interfaces.into_iter().for_each(|interfaces| self.include_proxy(&interfaces));
            }
            Item::Lambdas(host) => {
                type_named(world, host).into_iter().for_each(|it| self.include_lambdas_of(it))
            }
            Item::Resources { module, pattern } => self.include_matching(module.as_deref(), pattern),
            Item::ExcludedResources(_) => {}
            Item::Bundle { module: Some(module), name } if is_in_jdk(module) => {
                self.include_module_bundle(module, name)
            }
            Item::Bundle { name, .. } => self.include_bundle(name),
            Item::Preserve(selection) => self.preserve(selection),
        }
    }

    fn apply_type(&mut self, item: &TypeItem) {
        let world = self.world;
        let Some(class) = type_named(world, &item.name) else { return };
        if item.is_serializable {
            self.include_serializable_lineage(class);
        }
        let inference = &mut world.knowledge().inference;
        inference.name(class);
        if item.is_unsafe_allocated {
            inference.permit(class, Permission::Allocate);
        }
        for (sort, Extent { declared, public }) in
            Sort::ALL.into_iter().zip([item.all_fields, item.all_methods, item.all_constructors])
        {
            inference.list_with_supertypes(world, class, sort);
            inference.allow_members(world, class, sort, |name, _| {
                declared || (sort == Sort::Field && item.fields.iter().any(|field| field == name))
            });
            let mut waiting = Vec::from_iter(public.then_some(class));
            while let Some(class) = waiting.pop() {
                inference.allow_members(world, class, sort, |_, flags| flags.contains(Flags::PUBLIC));
                waiting.extend(supertypes(world, class).filter(|_| sort != Sort::Constructor));
            }
        }
        for wanted in &item.methods {
            let sort = if wanted.name == "<init>" { Sort::Constructor } else { Sort::Method };
            let mut waiting = vec![class];
            while let Some(class) = waiting.pop() {
                let mut found = members_of(world.classes, class, sort)
                    .filter(|&(_, it)| fits(world, it, wanted))
                    .peekable();
                waiting.extend(
                    supertypes(world, class).filter(|_| sort == Sort::Method && found.peek().is_none()),
                );
                found.for_each(|(_, member)| inference.allow_use(world, class, member));
            }
        }
    }

    fn include_matching(&mut self, module: Option<&str>, pattern: &Pattern) {
        let (classes, module) = (self.world.classes, module.filter(|module| is_in_jdk(module)));
        let mut paths: Vec<_> = match (pattern, module) {
            (Pattern::Exactly(path), _) => vec![path.clone()],
            (_, Some(_)) => classes.jdk_paths().filter(|path| pattern.matches(path)).collect(),
            (Pattern::Matching(regex), None) => {
                let files = self.search.entries.files.get_or_insert_with(|| classes.resource_names());
                // A pattern for every folder does not mean the classes, unless it says so.
                let start = regex.as_str().trim_start_matches(['^', '(', '?', ':']);
                let means_classes = start.starts_with(char::is_alphabetic) || start.contains("class");
                let class_names = means_classes.then(|| classes.application_class_names());
                let class_files = class_names.into_iter().flatten().map(|name| name + ".class");
                files.iter().cloned().chain(class_files).filter(|path| pattern.matches(path)).collect()
            }
        };
        for entry in &self.world.launch.metadata.entries {
            if let Item::ExcludedResources(excluded) = &entry.item {
                paths.retain(|path| !excluded.matches(path));
            }
        }
        paths.iter().for_each(|path| self.include_resource(module, path));
    }

    fn preserve(&mut self, selection: &Selection) {
        let classes = self.world.classes;
        for (entry, place) in classes.entries().iter().enumerate() {
            let is_selected = |path: &String| match selection {
                Selection::All => true,
                Selection::Path(selected) => selected == place,
                Selection::Package { name, with_subpackages } => path
                    .strip_prefix(&(name.replace('.', "/") + "/"))
                    .is_some_and(|rest| *with_subpackages || !rest.contains('/')),
            };
            for name in classes.class_names_in(entry).into_iter().filter(is_selected) {
                self.apply_type(&TypeItem {
                    is_serializable: true,
                    ..TypeItem::whole(&name.replace('/', "."))
                });
                let interface =
                    classes.find_class(&name).filter(|&class| classes.class(class).is_interface());
                interface.into_iter().for_each(|interface| self.include_proxy(&[interface]));
            }
            for path in classes.resource_names_in(entry).into_iter().filter(is_selected) {
                self.include_resource(None, &path);
            }
        }
    }
}

/// The application's modules are on the class path.
fn is_in_jdk(module: &str) -> bool {
    module.starts_with("java.") || module.starts_with("jdk.")
}

/// Takes the names of Java source, and those of `Class.getName`.
fn type_named(world: &World, name: &str) -> Option<ClassId> {
    if let Some(component) = name.strip_suffix("[]") {
        return type_named(world, component).map(|component| world.classes.array_of(component));
    }
    match Kind::PRIMITIVES.iter().find(|kind| kind.name() == name) {
        Some(kind) => world.classes.find_type(&kind.letter().to_string()),
        None => world.class_named(name),
    }
}

fn fits(world: &World, member: Owner, wanted: &MethodName) -> bool {
    let Owner::Method(method) = member else { return false };
    let method = world.classes.method(method);
    *method.name == wanted.name
        && wanted.parameter_types.as_ref().is_none_or(|names| {
            let (parameters, _) = model::split_descriptor(&method.descriptor).unwrap_or_default();
            let types = parameters.into_iter().map(|parameter| world.classes.find_type(parameter));
            types.eq(names.iter().map(|name| type_named(world, name)))
        })
}
