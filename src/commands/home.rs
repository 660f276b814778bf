//! `jkiln home`: a folder that build tools take for an installation of GraalVM.

use std::ffi::OsStr;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use classpath::Jdk;
use serde_json::json;

use super::{Command, JDK, print};
use crate::driver::Error;
use crate::options;

pub const ALIAS: &str = "native-image";

/// The plugins compare its version with that of the metadata repository's schema.
const SCHEMA: &str = "lib/svm/schemas/reachability-metadata-schema.json";
const SCHEMA_TITLE: &str = "Reachability metadata, as jkiln reads it";
const SCHEMA_VERSION: &str = "1.2.0";

/// These get files of ours, so they link to the JDK's files one by one.
const MIXED_FOLDERS: [&str; 2] = ["bin", "lib"];

pub const COMMAND: Command = Command {
    name: "home",
    operands: &["FOLDER"],
    help: "Write a folder that serves as `GRAALVM_HOME`: links to the JDK, and `bin/native-image`",
    options: &[JDK],
    takes_build_options: false,
    run: |request| {
        let (home, jdk) = (Path::new(&request.operands[0]), request.jdk()?);
        let refuse =
            |cause: String, fix| options::Error::new(format!("cannot write {}", home.display()), cause, fix);
        let is_ours = fs::read_to_string(home.join(SCHEMA)).is_ok_and(|schema| schema.contains(SCHEMA_TITLE));
        if !is_ours && fs::read_dir(home).is_ok_and(|mut files| files.next().is_some()) {
            return Err(refuse("it has other files in it".into(), "name a new or empty folder").into());
        }
        write(home, &jdk)
            .map_err(|cause| refuse(cause.to_string(), "name a folder that you can write to"))?;
        print(&format!("{}\n", std::path::absolute(home).unwrap_or(home.into()).display()))
    },
};

fn write(home: &Path, jdk: &Jdk) -> io::Result<()> {
    let sections = json!({ "type": "array", "items": { "type": "object" } });
    let schema = json!({
        "title": SCHEMA_TITLE,
        "version": SCHEMA_VERSION,
        "type": "object",
        "properties": { "reflection": sections, "resources": sections },
    });
    fs::create_dir_all(home.join(SCHEMA).with_file_name(""))?;
    fs::write(home.join(SCHEMA), format!("{schema:#}\n"))?;

    // The JDK may be a home like this one, or this very one.
    let real = fs::canonicalize(jdk.home.join("release"))?.with_file_name("");
    for folder in MIXED_FOLDERS.into_iter().chain([""]) {
        fs::create_dir_all(home.join(folder))?;
        for old in fs::read_dir(home.join(folder))? {
            let old = old?.path();
            if old.is_symlink() {
                fs::remove_file(old)?;
            }
        }
        if folder == "bin" {
            symlink(env::current_exe()?, home.join(folder).join(ALIAS))?;
        }
        for file in fs::read_dir(real.join(folder))? {
            let name = Path::new(folder).join(file?.file_name());
            if !home.join(&name).exists() {
                symlink(real.join(&name), home.join(&name))?;
            }
        }
    }
    Ok(())
}

/// The home whose `bin/native-image` is `program`.
pub fn of_program(program: &Path) -> Option<PathBuf> {
    let home = program.parent().filter(|bin| bin.file_name() == Some(OsStr::new("bin")))?.join("..");
    home.join(SCHEMA).is_file().then_some(home)
}

/// The plugins take the JDK's release from the first line, and that of the interface from the second.
pub fn version(home: Option<&Path>) -> Result<String, Error> {
    let jdk = Jdk::find(home)?;
    let numbers = jdk.version.split('.').chain(["0"; 2]).take(3).collect::<Vec<_>>().join(".");
    Ok(format!(
        "{ALIAS} {numbers}\njkiln Runtime Environment {numbers} (jkiln {})\n",
        env!("CARGO_PKG_VERSION")
    ))
}
