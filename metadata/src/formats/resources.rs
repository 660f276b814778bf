//! The entries that name resources and bundles.

use super::shorthand::{Shortened, Shorthand};
use super::{Condition, OtherKeys, Output};
use crate::{Extent, Item, Pattern, TypeItem};
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(try_from = "Written")]
pub(super) struct Resource {
    condition: Option<Condition>,
    item: Item,
}

#[derive(Deserialize)]
#[serde(expecting = "an object with a \"glob\" or a \"bundle\"")]
struct Written {
    condition: Option<Condition>,
    module: Option<String>,
    glob: Option<String>,
    pattern: Option<String>,
    bundle: Option<String>,
}

impl TryFrom<Written> for Resource {
    type Error = String;

    fn try_from(Written { condition, module, glob, pattern, bundle }: Written) -> Result<Resource, String> {
        let item = match (glob, pattern, bundle) {
            (Some(glob), None, None) => Item::Resources { module, pattern: Pattern::glob(&glob)? },
            (None, Some(regex), None) => Item::resources_matching(&regex)?,
            (None, None, Some(name)) => Item::bundle(module, &name),
            _ => return Err("a resource needs exactly one of \"glob\", \"pattern\" and \"bundle\"".into()),
        };
        Ok(Resource { condition, item })
    }
}

impl Resource {
    pub fn add_to(self, output: &mut Output) {
        output.add(self.condition.as_ref(), self.item);
    }
}

impl Item {
    pub(crate) fn resources_matching(regex: &str) -> Result<Item, String> {
        let (module, regex) = split_module(regex);
        Ok(Item::Resources { module, pattern: Pattern::regex(regex)? })
    }

    pub(crate) fn bundle(module: Option<String>, name: &str) -> Item {
        let (prefix, name) = split_module(name);
        Item::Bundle { module: module.or(prefix), name: name.replace('/', ".") }
    }
}

/// The legacy formats put a module and a colon in front.
fn split_module(text: &str) -> (Option<String>, &str) {
    let is_name = |name: &str| name.chars().all(|c| c.is_alphanumeric() || "._-".contains(c));
    match text.split_once(':').filter(|(module, _)| is_name(module)) {
        Some((module, rest)) => (Some(module.into()), rest),
        None => (None, text),
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an object with the name of a bundle")]
pub(super) struct Bundle {
    condition: Option<Condition>,
    module: Option<String>,
    name: String,
    #[serde(default)]
    class_names: Vec<String>,
}

impl Bundle {
    pub fn add_to(self, output: &mut Output) {
        output.add(self.condition.as_ref(), Item::bundle(self.module, &self.name));
        for name in self.class_names {
            let all_constructors = Extent { declared: true, public: true };
            let class = TypeItem { name, all_constructors, ..TypeItem::default() };
            output.add(self.condition.as_ref(), Item::Type(class));
        }
    }
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "an object with \"resources\", \"globs\" or \"bundles\"")]
pub(super) struct ResourceFile {
    resources: Shortened<Selection>,
    globs: Vec<Resource>,
    bundles: Vec<Bundle>,
    #[serde(flatten)]
    others: OtherKeys,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Selection {
    includes: Vec<Resource>,
    excludes: Vec<Resource>,
}

impl Shorthand for Selection {
    type Short = Vec<Resource>;
    const EXPECTED: &str = "an object with \"includes\"";

    fn expand(includes: Vec<Resource>) -> Selection {
        Selection { includes, excludes: Vec::new() }
    }
}

impl ResourceFile {
    pub fn add_to(self, output: &mut Output) {
        output.check(&self.others);
        let Selection { includes, excludes } = self.resources.0;
        includes.into_iter().chain(self.globs).for_each(|resource| resource.add_to(output));
        for Resource { condition, item } in excludes {
            if let Item::Resources { pattern, .. } = item {
                output.add(condition.as_ref(), Item::ExcludedResources(pattern));
            }
        }
        self.bundles.into_iter().for_each(|bundle| bundle.add_to(output));
    }
}
