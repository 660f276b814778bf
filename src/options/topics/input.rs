use std::ffi::OsString;
use std::path::PathBuf;

use crate::options::spec::{Topic, flag, unneeded, value};
use crate::options::{Error, Options, Value};

#[derive(Default)]
pub struct Input {
    pub jar: Option<PathBuf>,
    pub class_path: Vec<OsString>,
    pub main_class: Option<String>,
    pub modules: jdk::Modules,
    pub previews: bool,
}

pub const TOPIC: Topic = Topic {
    title: "Input and modules",
    is_for_jars: false,
    specs: &[
        value("-jar, --jar JAR", "Build the main class that this jar's manifest names", |options, value| {
            value.path().map(|jar| options.input.jar = Some(jar))
        }),
        value(
            "-cp, -classpath, --class-path PATH",
            "Jars, folders and `FOLDER/*`, separated by colons. The default is `$CLASSPATH`, or else `.`",
            |options, value| {
                options.input.class_path.push(value.raw());
                Ok(())
            },
        ),
        value("-H:Class=CLASS", "The main class", |options, value| {
            value.text().map(|name| options.input.main_class = Some(name.into()))
        })
        .also_for_jars(),
        value(
            "-p, --module-path PATH",
            "Modules, and folders of them, separated by colons",
            |options, value| {
                options.input.modules.path.push(value.raw());
                Ok(())
            },
        ),
        value(
            "-m, --module MODULE/CLASS",
            "The main module, and the main class unless the module names it",
            main_module,
        ),
        value(
            "--add-modules=MODULES",
            "Resolve these too. `ALL-DEFAULT`, `ALL-SYSTEM` and `ALL-MODULE-PATH` stand for several",
            |options, value| value.list().map(|names| options.input.modules.added.extend(names)),
        )
        .also_for_jars(),
        value(
            "--add-exports=MODULE/PACKAGE=TARGETS",
            "Export a package to modules, or to `ALL-UNNAMED`",
            |options, value| edge(value, 2).map(|edge| options.input.modules.exports.extend(edge)),
        )
        .also_for_jars(),
        value(
            "--add-opens=MODULE/PACKAGE=TARGETS",
            "Likewise, open it to deep reflection",
            |options, value| edge(value, 2).map(|edge| options.input.modules.opens.extend(edge)),
        )
        .also_for_jars(),
        value("--add-reads=MODULE=TARGETS", "Let a module read others", |options, value| {
            edge(value, 1).map(|edge| options.input.modules.reads.extend(edge))
        })
        .also_for_jars(),
        unneeded("--enable-native-access=MODULES", "Executables call no native libraries").also_for_jars(),
        flag("--enable-preview", "Allow Java 25's preview features", |options| options.input.previews = true)
            .also_for_jars(),
    ],
};

fn main_module(options: &mut Options, value: &Value) -> Result<(), Error> {
    let text = value.text()?;
    let (module, class) = text.split_once('/').map_or((text, None), |(module, class)| (module, Some(class)));
    if module.is_empty() || module.contains(',') || class == Some("") {
        return Err(value.invalid("it must name one module, and at most one class"));
    }
    options.input.modules.main = Some(module.into());
    options.input.main_class = class.map(Into::into).or(options.input.main_class.take());
    Ok(())
}

/// A source with so many parts between slashes, an equals sign, and targets between commas. `None` if the source
/// is a module of GraalVM's builder, which libraries open for their features and substitutions.
fn edge(value: &Value, parts: usize) -> Result<Option<String>, Error> {
    let text = value.text()?;
    let is_whole = text.split_once('=').is_some_and(|(source, targets)| {
        source.split('/').count() == parts
            && source.split('/').all(|part| !part.is_empty())
            && targets.split(',').any(|target| !target.is_empty())
    });
    let is_builder =
        ["org.graalvm.nativeimage", "org.graalvm.sdk/", "jdk.graal.", "jdk.internal.vm.compiler"]
            .iter()
            .any(|it| text.starts_with(it));
    is_whole
        .then(|| (!is_builder).then(|| text.into()))
        .ok_or_else(|| value.invalid("a part of it is missing"))
}
