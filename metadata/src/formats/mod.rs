//! The JSON files. The current format joins the legacy ones, and their entries differ little, so each kind of entry
//! is read by one type that takes both forms.

mod classes;
mod resources;
mod shorthand;

use crate::{Entry, Error, Item, Metadata};
use classes::{Class, Proxy, Serialization};
use resources::{Bundle, Resource, ResourceFile};
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use shorthand::Shortened;
use std::collections::BTreeMap;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Reachability,
    Reflection,
    Resources,
    Proxies,
    Serialization,
}

impl Format {
    pub(crate) const FILES: [(&str, Format); 5] = [
        ("reachability-metadata.json", Format::Reachability),
        ("reflect-config.json", Format::Reflection),
        ("resource-config.json", Format::Resources),
        ("proxy-config.json", Format::Proxies),
        ("serialization-config.json", Format::Serialization),
    ];
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "an object with the lists \"reflection\" and \"resources\"")]
struct Reachability {
    reflection: Vec<Class>,
    resources: Vec<Resource>,
    bundles: Vec<Bundle>,
    serialization: Vec<Class>,
    #[serde(flatten)]
    others: OtherKeys,
}

#[derive(Deserialize)]
#[serde(expecting = "an object with \"typeReached\"")]
struct Condition {
    #[serde(rename = "typeReached", alias = "typeReachable")]
    class: String,
}

type OtherKeys = BTreeMap<String, IgnoredAny>;

/// What jkiln provides unasked, or has no use for.
const IGNORED_KEYS: [&str; 16] = [
    "$schema",
    "comment",
    "reason",
    "jni",
    "jniAccessible",
    "foreign",
    "queriedMethods",
    "allDeclaredClasses",
    "allPublicClasses",
    "allRecordComponents",
    "allPermittedSubclasses",
    "allNestMembers",
    "allSigners",
    "locales",
    "resourcesOnly",
    "version",
];

/// Where the entries of one file go.
struct Output<'a> {
    metadata: &'a mut Metadata,
    origin: Arc<str>,
}

impl Output<'_> {
    fn add(&mut self, condition: Option<&Condition>, item: Item) {
        let condition = condition.map(|condition| condition.class.clone());
        self.metadata.entries.push(Entry { origin: self.origin.clone(), condition, item });
    }

    /// A later version of the format may have more keys, so a strange one is no error.
    fn check(&mut self, others: &OtherKeys) {
        let is_known = |key: &str| IGNORED_KEYS.contains(&key) || key.starts_with("queryAll");
        for key in others.keys().filter(|key| !is_known(key)) {
            let warning = format!("the metadata file {} has the unknown key {key:?}", self.origin);
            if !self.metadata.warnings.contains(&warning) {
                self.metadata.warnings.push(warning);
            }
        }
    }
}

impl Metadata {
    /// Adds the entries of a file. `origin` is its name, for messages.
    pub fn read(&mut self, format: Format, origin: &str, bytes: &[u8]) -> Result<(), Error> {
        let (text, _, is_damaged) = encoding_rs::UTF_8.decode(bytes);
        if let Some((before, _)) = text.split_once(char::REPLACEMENT_CHARACTER).filter(|_| is_damaged) {
            return Err(Error::Malformed {
                file: origin.into(),
                line: before.split('\n').count(),
                column: before.chars().rev().take_while(|&character| character != '\n').count() + 1,
                cause: "its encoding is not UTF-8".into(),
            });
        }
        let output = &mut Output { metadata: self, origin: origin.into() };
        match format {
            Format::Reachability => {
                let file: Reachability = parse(origin, &text)?;
                output.check(&file.others);
                file.reflection.into_iter().for_each(|class| class.add_to(output));
                file.serialization.into_iter().for_each(|class| class.serializable().add_to(output));
                file.resources.into_iter().for_each(|resource| resource.add_to(output));
                file.bundles.into_iter().for_each(|bundle| bundle.add_to(output));
            }
            Format::Reflection => {
                parse::<Vec<Class>>(origin, &text)?.into_iter().for_each(|class| class.add_to(output))
            }
            Format::Resources => parse::<ResourceFile>(origin, &text)?.add_to(output),
            Format::Proxies => parse::<Vec<Shortened<Proxy>>>(origin, &text)?
                .into_iter()
                .for_each(|proxy| proxy.0.add_to(output)),
            Format::Serialization => parse::<Shortened<Serialization>>(origin, &text)?.0.add_to(output),
        }
        Ok(())
    }
}

fn parse<T: DeserializeOwned>(origin: &str, text: &str) -> Result<T, Error> {
    serde_json::from_str(text).map_err(|error| Error::malformed(origin, &error))
}
