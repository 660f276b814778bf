//! What the options and the main jar say about the platform that the program runs on.

use std::ffi::{OsStr, OsString};

use classpath::Manifest;
use jdk::Settings;

use super::Error;
use crate::options::Options;

pub fn settings(options: &Options) -> Result<Settings, Error> {
    let mut modules = options.input.modules.clone();
    if let Some(jar) = &options.input.jar {
        let manifest = Manifest::of_jar(jar)?;
        let packages = |name| manifest.get(name).unwrap_or_default().split_whitespace();
        let to_class_path = |package: &str| {
            let (module, package) = package.split_once('/')?;
            let is_whole = ![module, package].iter().any(|part| part.is_empty() || part.contains(['/', '=']));
            is_whole.then(|| format!("{module}/{package}=ALL-UNNAMED"))
        };
        modules.exports.extend(packages("Add-Exports").filter_map(to_class_path));
        modules.opens.extend(packages("Add-Opens").filter_map(to_class_path));
    }
    let data = &options.jdk_data;
    Ok(Settings {
        assertions: options.code.assertions.clone(),
        modules,
        previews: options.input.previews,
        languages: data.languages.clone().filter(|_| !data.all_locales),
        charsets: data.charsets.clone(),
        opens_urls: data.opens_urls,
        time_zones: data.time_zones.clone(),
    })
}

/// For compiling sources against the same platform.
pub fn javac_options(settings: &Settings) -> Vec<OsString> {
    let modules = &settings.modules;
    let mut options: Vec<OsString> = Vec::new();
    if !modules.path.is_empty() {
        options.extend(["--module-path".into(), modules.path.join(OsStr::new(":"))]);
    }
    options.extend(
        modules
            .added
            .iter()
            .filter(|&name| name != "ALL-DEFAULT")
            .map(|name| format!("--add-modules={name}").into()),
    );
    options.extend(modules.exports.iter().map(|export| format!("--add-exports={export}").into()));
    if settings.previews {
        options.extend(["--enable-preview".into(), format!("--source={}", classpath::RELEASE).into()]);
    }
    options
}
