use std::env;

use jdk::{InitializationRules, Scope};
use snapshot::Timing;

use crate::options::spec::{Topic, flag, unneeded, value};
use crate::options::{Error, Options, Origin, Value};

#[derive(Default)]
pub struct Initialization {
    pub rules: InitializationRules,
    /// The `-D` options that the user gave.
    pub user_properties: Vec<String>,
    pub traced: Vec<Scope>,
    pub linked: Vec<Linked>,
    pub allows_ill_typed: bool,
}

/// Classes whose references must resolve.
pub struct Linked {
    pub scope: Scope,
    pub origin: Origin,
}

pub const TOPIC: Topic = Topic {
    title: "Initialization and linking",
    is_for_jars: true,
    specs: &[
        value(
            "--initialize-at-build-time[=NAMES]",
            "Run these classes' and packages' initializers in the builder, even where the program could tell",
            |options, value| {
                let timing = if value.origin.is_jar() { Timing::Suggested } else { Timing::BuildTime };
                add_rules(options, value, timing)
            },
        ),
        value("--initialize-at-run-time[=NAMES]", "Never run them in the builder", |options, value| {
            add_rules(options, value, Timing::RunTime)
        }),
        value(
            "-D<NAME=VALUE>",
            "A system property for those initializers. The executable does not have it",
            |options, value| add_property(options, value, value.text()?),
        ),
        value(
            "-E<NAME[=VALUE]>",
            "An environment variable for them, by default with the builder's value",
            add_variable,
        ),
        value(
            "--trace-class-initialization=NAMES",
            "Tell when these are initialized, and why",
            |options, value| scopes(value).map(|scopes| options.initialization.traced.extend(scopes)),
        ),
        value(
            "--link-at-build-time[=NAMES]",
            "Fail if reachable code of these classes and packages uses a class or member that is missing",
            |options, value| {
                let linked =
                    scopes(value)?.into_iter().map(|scope| Linked { scope, origin: value.origin.clone() });
                options.initialization.linked.extend(linked);
                Ok(())
            },
        ),
        flag(
            "--allow-ill-typed-classes",
            "Let a method that fails verification throw `VerifyError`, instead of ending the build",
            |options| options.initialization.allows_ill_typed = true,
        ),
        unneeded("--trace-object-instantiation=NAMES", "`jkiln why CLASS` tells where instances come from"),
        unneeded(
            "--future-defaults[=NAMES]",
            "Security and file system providers already behave as under `java`",
        ),
    ],
};

/// Without names, that is every class.
fn scopes(value: &Value) -> Result<Vec<Scope>, Error> {
    let names = value.list()?;
    if names.is_empty() {
        return Ok(vec![Scope::default()]);
    }
    let scope = |name: &String| {
        if name.contains(['*', '/', ' ', ':']) {
            return Err(value.invalid(format!("{name} is not the name of a class or package")));
        }
        Ok(Scope::new(name))
    };
    names.iter().map(scope).collect()
}

fn add_rules(options: &mut Options, value: &Value, timing: Timing) -> Result<(), Error> {
    options.initialization.rules.timings.extend(scopes(value)?.into_iter().map(|scope| (scope, timing)));
    Ok(())
}

pub fn add_property(options: &mut Options, value: &Value, setting: &str) -> Result<(), Error> {
    let (name, text) = setting.split_once('=').unwrap_or((setting, ""));
    if name.is_empty() {
        return Err(value.invalid("it names no property"));
    }
    options.initialization.user_properties.extend((!value.origin.is_jar()).then(|| name.into()));
    options.initialization.rules.properties.insert(name.into(), text.into());
    Ok(())
}

fn add_variable(options: &mut Options, value: &Value) -> Result<(), Error> {
    let (name, text) = match value.text()?.split_once('=') {
        Some((name, text)) => (name, text.into()),
        None if value.origin.is_jar() => {
            return Err(
                value.refusal("a jar may not read the builder's environment", "give the option yourself")
            );
        }
        None => {
            let missing =
                |cause: env::VarError| value.refusal(cause.to_string(), "set it, or write -ENAME=VALUE");
            (value.text()?, env::var(value.text()?).map_err(missing)?)
        }
    };
    options.initialization.rules.environment.insert(name.into(), text);
    Ok(())
}
