//! A software bill of materials in CycloneDX 1.5. It has no time or serial number, so it is reproducible.

use std::path::Path;
use std::{fs, io};

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::Contents;
use crate::options::properties;

const JDK_LICENCE: &str = "GPL-2.0-only WITH Classpath-exception-2.0";

#[derive(Clone)]
struct Coordinates {
    group: String,
    name: String,
    version: String,
}

pub(super) fn document(contents: &Contents) -> io::Result<Value> {
    let jkiln = |kind, name| json!({ "type": kind, "name": name, "version": env!("CARGO_PKG_VERSION") });
    let mut components =
        contents.jars.iter().map(|&(entry, _)| jar(contents, entry)).collect::<io::Result<Vec<_>>>()?;
    let version = &contents.jdk.version;
    components.push(json!({
        "type": "library",
        "name": "openjdk",
        "version": version,
        "purl": format!("pkg:generic/openjdk@{}", escaped(version)),
        "licenses": [{ "expression": JDK_LICENCE }],
        "properties": [{ "name": "jkiln:modules", "value": contents.modules.join(",") }],
    }));
    components.push(jkiln("library", "jkiln-runtime"));
    if contents.has_glibc {
        components.push(json!({ "type": "library", "name": "glibc", "licenses": [{ "expression": "LGPL-2.1-or-later" }] }));
    }

    let references: Vec<_> = (0..components.len()).map(|position| format!("component-{position}")).collect();
    components.iter_mut().zip(&references).for_each(|(component, name)| component["bom-ref"] = json!(name));
    Ok(json!({
        "bomFormat": "CycloneDX",
        "specVersion": "1.5",
        "version": 1,
        "metadata": {
            "tools": { "components": [jkiln("application", "jkiln")] },
            "component": { "type": "application", "name": contents.name, "bom-ref": "executable" },
        },
        "components": components,
        "dependencies": [{ "ref": "executable", "dependsOn": references }],
    }))
}

/// A shaded jar keeps the `pom.properties` of what it has swallowed. Those become components within it.
fn jar(contents: &Contents, entry: usize) -> io::Result<Value> {
    let path = &contents.classes.entries()[entry];
    let stem = path.file_stem().unwrap_or_default().display().to_string();
    let poms = contents
        .texts_in(entry, |name| name.starts_with("META-INF/maven/") && name.ends_with("/pom.properties"));
    let mut inside: Vec<_> = poms.iter().filter_map(|(_, text)| from_pom(text)).collect();
    let own = (0..inside.len())
        .filter(|&it| stem.starts_with(&inside[it].name))
        .max_by_key(|&it| inside[it].name.len());
    let own = own.map(|position| inside.remove(position)).or_else(|| from_repository(path, &stem));

    let mut component = own.as_ref().map_or_else(|| from_file_name(path, &stem), component);
    let hash: String = Sha256::digest(fs::read(path)?).iter().map(|byte| format!("{byte:02x}")).collect();
    component["hashes"] = json!([{ "alg": "SHA-256", "content": hash }]);
    component["properties"] = json!([{ "name": "jkiln:file", "value": contents.jar_name(entry) }]);
    if !inside.is_empty() {
        component["components"] = inside.iter().map(self::component).collect();
    }
    Ok(component)
}

fn component(Coordinates { group, name, version }: &Coordinates) -> Value {
    let purl = format!("pkg:maven/{}/{}@{}", escaped(group), escaped(name), escaped(version));
    json!({ "type": "library", "group": group, "name": name, "version": version, "purl": purl })
}

fn from_pom(text: &str) -> Option<Coordinates> {
    let properties = properties(text);
    let get = |key| Some(properties.iter().rfind(|(name, _)| name == key)?.1.trim().to_owned());
    Some(Coordinates { group: get("groupId")?, name: get("artifactId")?, version: get("version")? })
}

/// Jars that Gradle built have no `pom.properties`, but their place in Maven's or Gradle's cache tells as much.
fn from_repository(path: &Path, stem: &str) -> Option<Coordinates> {
    let path = fs::canonicalize(path).ok()?;
    let parts: Vec<_> = path.iter().map(|part| part.to_str()).collect::<Option<_>>()?;
    let root = parts.iter().rposition(|&part| part == "repository" || part == "files-2.1")?;
    let (group, name, version) = match parts[root..] {
        ["files-2.1", group, name, version, _, _] => (group.into(), name, version),
        ["repository", ref group @ .., name, version, _] if !group.is_empty() => {
            (group.join("."), name, version)
        }
        _ => return None,
    };
    stem.starts_with(&format!("{name}-{version}")).then(|| Coordinates {
        group,
        name: name.into(),
        version: version.into(),
    })
}

fn from_file_name(path: &Path, stem: &str) -> Value {
    let dash = stem
        .match_indices('-')
        .map(|(dash, _)| dash)
        .find(|dash| stem[dash + 1..].starts_with(|it: char| it.is_ascii_digit()));
    let (name, version) = dash.map_or((stem, None), |dash| (&stem[..dash], Some(&stem[dash + 1..])));
    let manifest = classpath::Manifest::of_jar(path).unwrap_or_default();
    let mut component = json!({ "type": "library", "name": name });
    if let Some(version) =
        version.or(manifest.get("Implementation-Version")).or(manifest.get("Bundle-Version"))
    {
        component["version"] = json!(version);
    }
    component
}

fn escaped(part: &str) -> String {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b".-_~".contains(&byte);
    part.bytes()
        .map(|byte| if is_plain(byte) { char::from(byte).into() } else { format!("%{byte:02X}") })
        .collect()
}
