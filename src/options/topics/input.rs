use std::ffi::OsString;
use std::path::PathBuf;

use crate::options::spec::{Topic, refused, value};

#[derive(Default)]
pub struct Input {
    pub jar: Option<PathBuf>,
    pub class_path: Vec<OsString>,
    pub main_class: Option<String>,
}

const NO_MODULES: &str = "There is no module path: put the jars on the class path";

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
        refused("-p, --module-path PATH", NO_MODULES),
        refused("-m, --module MODULE/CLASS", NO_MODULES),
        refused("--add-modules=MODULES", NO_MODULES).also_for_jars(),
        refused("--add-exports=MODULE/PACKAGE=TARGETS", NO_MODULES).also_for_jars(),
        refused("--add-opens=MODULE/PACKAGE=TARGETS", NO_MODULES).also_for_jars(),
        refused("--add-reads=MODULE=TARGETS", NO_MODULES).also_for_jars(),
        refused("--enable-native-access=MODULES", "Executables call no native libraries").also_for_jars(),
        refused("--enable-preview", "Classes with preview features are not supported").also_for_jars(),
    ],
};
