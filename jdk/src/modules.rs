//! The module path, and the options that change the graph of modules.

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;

use crate::{Tables, World};
use classpath::{ClassPath, Resource};
use model::{ClassId, Classes};

/// The values are as `java` takes them.
#[derive(Clone, Debug, Default)]
pub struct Modules {
    pub path: Vec<OsString>,
    pub main: Option<String>,
    pub added: Vec<String>,
    pub exports: Vec<String>,
    pub opens: Vec<String>,
    pub reads: Vec<String>,
    /// What [`Modules::resolve`] has found, by name.
    pub(crate) resolved: Vec<Module>,
}

/// A module of the module path that is in the boot layer.
#[derive(Clone, Debug)]
pub(crate) struct Module {
    pub name: String,
    location: PathBuf,
    main_class: String,
    packages: Vec<String>,
    /// What `ApplicationModules.add` takes.
    pub description: String,
}

#[derive(Debug, thiserror::Error)]
#[error(
    "cannot resolve the modules\n  cause: {0}\n  \
     fix: check --module-path, --module and --add-modules; `java` refuses them too"
)]
pub struct ModuleError(String);

impl Modules {
    /// Asks the JDK's own launcher which modules it would take from the module path.
    pub fn resolve(&mut self, tables: &Tables) -> Result<(), ModuleError> {
        if self.path.is_empty() && self.main.is_none() && self.added.is_empty() {
            return Ok(());
        }
        let first_root = self.main.as_deref().unwrap_or("ALL-DEFAULT");
        let mut options = Vec::new();
        for root in [first_root].into_iter().chain(self.added.iter().map(String::as_str)) {
            options.push(OsString::from(format!("--add-modules={root}")));
        }
        if !self.path.is_empty() {
            let absolute = std::env::split_paths(&self.path.join(OsStr::new(":")))
                .map(|entry| std::path::absolute(&entry).unwrap_or(entry).into_os_string())
                .collect::<Vec<_>>();
            options.extend(["--module-path".into(), absolute.join(OsStr::new(":"))]);
        }
        let lines = tables.run_extractor("modules", &options).map_err(|cause| {
            let cause = cause.to_string().replace("Error occurred during initialization of boot layer", "");
            ModuleError(cause.trim().replace('\n', "\n    "))
        })?;
        self.resolved = String::from_utf8_lossy(&lines).lines().filter_map(Module::parse).collect();
        Ok(())
    }

    /// The jars and folders of the resolved modules, which are searched before the class path.
    pub fn entries(&self) -> impl Iterator<Item = PathBuf> {
        self.resolved.iter().map(|module| module.location.clone())
    }

    /// The one that the main module's descriptor names.
    pub fn main_class(&self) -> Option<&str> {
        let main = self.resolved.iter().find(|module| Some(&module.name) == self.main.as_ref())?;
        Some(main.main_class.as_str()).filter(|name| !name.is_empty())
    }

    /// The options that change the graph, as a JVM reports them.
    pub(crate) fn words(&self) -> Vec<String> {
        let lists = [
            ("modules", &self.added),
            ("exports", &self.exports),
            ("opens", &self.opens),
            ("reads", &self.reads),
        ];
        let words =
            lists.map(|(option, values)| values.iter().map(move |value| format!("--add-{option}={value}")));
        words.into_iter().flatten().collect()
    }

    /// The system properties through which a JVM would hand the options to the JDK.
    pub(crate) fn properties(&self) -> Vec<(String, &str)> {
        let lists = [
            ("addmods", &self.added),
            ("addexports", &self.exports),
            ("addopens", &self.opens),
            ("addreads", &self.reads),
        ];
        let numbered = lists.into_iter().flat_map(|(option, values)| {
            values
                .iter()
                .enumerate()
                .map(move |(index, value)| (format!("jdk.module.{option}.{index}"), &**value))
        });
        numbered.chain(self.main.as_deref().map(|main| ("jdk.module.main".into(), main))).collect()
    }
}

impl Module {
    /// A line of `jkiln.extract.ModuleTable`.
    fn parse(line: &str) -> Option<Module> {
        let (location, description) = line.split_once('\0')?;
        let mut fields = description.split('\t');
        Some(Module {
            location: location.into(),
            name: fields.next()?.into(),
            main_class: fields.next()?.into(),
            packages: fields.next()?.split_whitespace().map(|package| package.replace('.', "/")).collect(),
            description: description.into(),
        })
    }

    pub fn holds(&self, classes: &ClassPath, resource: &Resource) -> bool {
        classes.entries()[resource.entry] == self.location
    }

    /// Whether a class or a resource with this path is in one of its packages.
    pub fn has_package_of(&self, path: &str) -> bool {
        let package = path.rsplit_once('/').map(|(package, _)| package);
        package.is_some_and(|package| self.packages.iter().any(|own| own == package))
    }
}

impl World<'_> {
    /// The module of the module path that an application's class belongs to.
    pub(crate) fn module_of(&self, class: ClassId) -> Option<&Module> {
        let class = self.classes.class(class);
        match class.component() {
            Some(component) => self.module_of(component),
            None => {
                self.launch.settings.modules.resolved.iter().find(|module| module.has_package_of(&class.name))
            }
        }
    }
}
