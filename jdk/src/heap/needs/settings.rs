//! The options that widen or narrow the JDK's data.

use super::{FeatureSwitch, Given, Need};
use crate::Charsets;
use crate::heap::{BootedHeap, Evaluator, string};
use ir::Constant;

/// Languages that take their data from one another.
const RELATED_LANGUAGES: &[&[&str]] =
    &[&["nb", "nn", "no"], &["he", "iw"], &["id", "in"], &["ji", "yi"], &["fil", "tl"], &["fr", "ht"]];

/// A field of `jkiln.data.Settings`.
pub(in crate::heap) fn setting(evaluator: &Evaluator, name: &str) -> Constant {
    let settings = &evaluator.machine.launch.settings;
    match (name, &settings.languages) {
        ("assertions", _) => string(evaluator, &settings.assertions.words()),
        ("previews", _) => settings.previews.into(),
        ("hasModules", _) => (!settings.modules.resolved.is_empty()).into(),
        ("moduleOptions", _) => string(evaluator, &settings.modules.words().join(" ")),
        ("languages", Some(languages)) => {
            let is_wanted = |language: &&str| languages.iter().any(|wanted| wanted == language);
            let related = RELATED_LANGUAGES.iter().filter(|group| group.iter().any(is_wanted));
            let related: Vec<_> = related.map(|group| group.join(" ")).collect();
            string(evaluator, &format!(" en {} {} ", languages.join(" "), related.join(" ")))
        }
        _ => Constant::Null,
    }
}

impl BootedHeap<'_> {
    pub(super) fn include_wanted_charsets(&mut self, wanted: Given) {
        if matches!((wanted, &self.world.launch.settings.charsets), (Given::Any, Charsets::Only(_))) {
            self.meet(Need::Charsets(Given::Starting("UTF")));
            self.meet(Need::Feature(FeatureSwitch::AllCharsets));
        } else {
            self.include_charsets(wanted);
        }
    }

    pub(super) fn include_requested_charsets(&mut self) {
        let world = self.world;
        match &world.launch.settings.charsets {
            Charsets::AsNeeded => {}
            Charsets::All => self.meet(Need::Charsets(Given::Any)),
            Charsets::Only(names) => {
                names.iter().for_each(|name| self.meet(Need::Charsets(Given::Name(name))))
            }
        }
    }

    /// What the options name and the JDK does not have.
    pub fn unknown_names(&mut self) -> Vec<String> {
        let settings = &self.world.launch.settings;
        let mut unknown = Vec::new();
        if let Charsets::Only(names) = &settings.charsets {
            let rows: Vec<[String; 2]> = self.rows("charsets");
            let absent =
                names.iter().filter(|name| !rows.iter().any(|[known, _]| known.eq_ignore_ascii_case(name)));
            unknown.extend(absent.map(|name| format!("the charset {name}")));
        }
        if let Some(zones) = &settings.time_zones {
            let database = self.world.tables.home_file("lib/tzdb.dat");
            unknown
                .extend(super::zones::absent(&database, zones).map(|zone| format!("the time zone {zone}")));
        }
        unknown
    }
}
