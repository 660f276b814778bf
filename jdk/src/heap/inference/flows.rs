//! Follows classes and names backwards through the application's code.
//!
//! The points-to analysis cannot answer this: to it, all `Class` objects are alike as soon as two of them meet.

use super::summary::{Place, Source, summarize};
use crate::World;
use model::{ClassId, Classes, Flags, OrderedSet};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

#[derive(Default)]
pub(super) struct Flows {
    sources: FxHashMap<Place, Vec<Source>>,
    /// How many of the classes in use have been summarized.
    summarized: usize,
}

/// What can get to a place.
#[derive(Default)]
pub(super) struct Origins {
    /// Each class, with the one in whose code it is a literal.
    pub literals: OrderedSet<(ClassId, ClassId)>,
    /// The classes that are looked up by constant names.
    pub named: OrderedSet<ClassId>,
    pub texts: OrderedSet<String>,
    /// The types of the objects whose classes are taken.
    pub instances: OrderedSet<ClassId>,
    /// Some class is looked up by a name that cannot be told.
    pub has_unknown_name: bool,
    /// There are other values: any that are shared, and the types of members.
    pub is_incomplete: bool,
}

impl Flows {
    /// Returns whether any of the classes is new.
    pub fn extend(&mut self, world: &World, in_use: &[ClassId]) -> bool {
        let new = &in_use[std::mem::replace(&mut self.summarized, in_use.len())..];
        let classes = new.iter().map(|&class| world.classes.class(class)).filter(|class| !class.is_jdk());
        let methods: Vec<_> = classes
            .flat_map(|class| class.methods.iter().copied())
            .filter(|&method| !world.classes.method(method).flags.intersects(Flags::ABSTRACT | Flags::NATIVE))
            .collect();
        let summaries: Vec<_> = methods.par_iter().map(|&method| summarize(world, method)).collect();
        for (place, source) in summaries.into_iter().flatten() {
            self.sources.entry(place).or_default().push(source);
        }
        !methods.is_empty()
    }

    pub fn trace(&self, world: &World, start: Place) -> Origins {
        let mut origins = Origins::default();
        // Each place, and whether what it holds is on its way to a lookup by name.
        let mut waiting = vec![(start, false)];
        let mut seen: FxHashSet<_> = waiting.iter().copied().collect();
        while let Some((place, is_name)) = waiting.pop() {
            // A place that no code in use writes gets its values in some other way.
            for &source in self.sources.get(&place).map_or(&[Source::Unknown][..], Vec::as_slice) {
                let mut follow = |next| waiting.extend(seen.insert(next).then_some(next));
                match source {
                    Source::Null => {}
                    Source::Place(place) => follow((place, is_name)),
                    Source::Named(place) => follow((place, true)),
                    Source::Literal { class, holder } => _ = origins.literals.insert((class, holder)),
                    Source::Instance(class) => _ = origins.instances.insert(class),
                    Source::Text(_) if start == Place::Shared && !is_name => {}
                    Source::Text(text) => {
                        let text = String::from_utf16_lossy(world.classes.text(text));
                        if is_name {
                            origins.named.extend(world.class_named(&text));
                        } else {
                            origins.texts.insert(text);
                        }
                    }
                    Source::Unknown if is_name => origins.has_unknown_name = true,
                    Source::Unknown => origins.is_incomplete = true,
                }
            }
        }
        origins
    }
}
