use std::process::ExitCode;

use super::{Command, JDK};
use crate::driver::api;
use crate::options::spec::own;

pub const COMMAND: Command = Command {
    name: "api",
    operands: &[],
    help: "Write jkiln's Java API as a jar, to compile against and to run on a plain JVM",
    options: &[own("-o JAR", "The default is `api.jar`"), JDK],
    takes_build_options: false,
    run: |request| {
        let path = request.options.own("-o").map_or(Ok("api.jar".into()), |it| it.path())?;
        api::write_jar(&request.jdk()?, path).map(|()| ExitCode::SUCCESS)
    },
};
