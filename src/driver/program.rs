//! What the options and operands say is to be built.

use std::env;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use classpath::{ClassPath, Manifest};
use jdk::{Settings, Tables};
use model::{ClassId, Classes};

use super::Error;
use crate::options::Options;

#[derive(Debug)]
pub struct Program {
    pub sources: Vec<PathBuf>,
    /// As the user wrote it.
    pub class_path: OsString,
    /// `None` leaves it to the first source file.
    pub main_class: Option<String>,
    pub settings: Settings,
    output: Option<PathBuf>,
}

impl Program {
    pub fn of(options: &Options) -> Result<Program, Error> {
        let (sources, others): (Vec<_>, Vec<_>) =
            options.operands.iter().map(PathBuf::from).partition(|operand| is_source(operand));
        let mut others = others.into_iter();
        let settings = super::platform::settings(options)?;
        let has_main_module = settings.modules.main.is_some();
        let main_class = match (&options.input.main_class, &options.input.jar) {
            (Some(name), _) => Some(name.clone()),
            (None, Some(jar)) => Some(manifest_main_class(jar, options)?),
            (None, None) if has_main_module => None,
            (None, None) => others.next().map(|name| name.display().to_string()),
        };
        let main_class = main_class.or(options.from_jar.main_class.clone().filter(|_| sources.is_empty()));
        match &main_class {
            None if sources.is_empty() && !has_main_module => return Err(Error::NoProgram),
            Some(name) if is_input_file(Path::new(name)) => {
                return Err(Error::FileAsClass(name.clone()));
            }
            _ => {}
        }
        let named_after_jar = || options.input.jar.as_ref()?.file_stem().map(PathBuf::from);
        let output = options
            .output
            .file
            .clone()
            .or_else(|| others.next())
            .or(options.from_jar.output.clone())
            .or_else(named_after_jar);
        if let Some(extra) = others.next() {
            return Err(Error::ExtraArgument(extra.display().to_string()));
        }

        let mut paths: Vec<_> =
            options.input.jar.iter().map(OsString::from).chain(options.input.class_path.clone()).collect();
        if paths.is_empty() && sources.is_empty() && !has_main_module {
            paths.push(default_class_path());
        }
        Ok(Program { sources, class_path: paths.join(OsStr::new(":")), main_class, settings, output })
    }

    /// Finds the modules, and the main class that the main module names.
    pub fn resolve_modules(&mut self, tables: &Tables) -> Result<(), Error> {
        let modules = &mut self.settings.modules;
        modules.resolve(tables)?;
        if let (Some(module), None) = (&modules.main, &self.main_class) {
            let named = modules.main_class().ok_or_else(|| Error::NoModuleMain(module.clone()))?;
            self.main_class = Some(named.into());
        }
        Ok(())
    }
}

fn is_source(operand: &Path) -> bool {
    operand.extension().is_some_and(|extension| extension == "java")
}

fn default_class_path() -> OsString {
    env::var_os("CLASSPATH").filter(|path| !path.is_empty()).unwrap_or(".".into())
}

fn or_current_folder(entry: PathBuf) -> PathBuf {
    if entry.as_os_str().is_empty() { ".".into() } else { entry }
}

/// Whether it is an existing source, class or jar file.
pub fn is_input_file(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    ["class", "jar", "java"].iter().any(|known| extension.eq_ignore_ascii_case(known)) && path.is_file()
}

fn manifest_main_class(jar: &Path, options: &Options) -> Result<String, Error> {
    let manifest = Manifest::of_jar(jar)?;
    if manifest.get("Start-Class").is_some() && manifest.get("Spring-Boot-Lib").is_some() {
        return Err(Error::NestedJars(jar.into()));
    }
    let named = manifest.main_class().map(str::to_owned).or(options.from_jar.main_class.clone());
    named.ok_or_else(|| Error::NoManifestMain(jar.to_owned()))
}

impl Program {
    /// The parts of the class path. As for `java`, an empty part is the current folder.
    pub fn entries(&self) -> impl Iterator<Item = PathBuf> {
        let entries = env::split_paths(&self.class_path).filter(|_| {
            (self.sources.is_empty() && self.settings.modules.main.is_none()) || !self.class_path.is_empty()
        });
        entries.map(or_current_folder)
    }

    /// Those of a program whose main class a jar may be yet to name.
    pub fn entries_of(options: &Options) -> Vec<PathBuf> {
        let given = options.input.jar.iter().map(OsString::from).chain(options.input.class_path.clone());
        let mut paths: Vec<_> = given.collect();
        if paths.is_empty()
            && options.input.modules.main.is_none()
            && !options.operands.iter().any(|operand| is_source(operand.as_ref()))
        {
            paths.push(default_class_path());
        }
        let modules = options.input.modules.path.iter().flat_map(env::split_paths).map(|place| {
            let holds_modules = place.is_dir() && !place.join("module-info.class").exists();
            if holds_modules { place.join("*") } else { place }
        });
        paths.iter().flat_map(env::split_paths).map(or_current_folder).chain(modules).collect()
    }

    pub fn output(&self, classes: &ClassPath, main_class: ClassId) -> PathBuf {
        self.output.clone().unwrap_or_else(|| classes.class(main_class).java_name().to_lowercase().into())
    }
}
