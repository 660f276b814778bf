//! Matches arguments with the table.

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;

use super::spec::{Effect, Form, Spec};
use super::{Argument, Error, Options, TOPICS, Value};

/// How alike two names must be, from 0 to 1, for one to be suggested for the other.
const SIMILAR: f64 = 0.6;

pub struct Parser {
    /// Each name of each option.
    names: Vec<(String, Spec)>,
}

impl Parser {
    /// `own` are the options of a command.
    pub fn new(own: &[Spec], takes_build_options: bool) -> Parser {
        let topics = TOPICS.iter().filter(|_| takes_build_options);
        let table = topics.flat_map(|topic| {
            topic.specs.iter().map(|&spec| if topic.is_for_jars { spec.also_for_jars() } else { spec })
        });
        let specs = own.iter().copied().chain(table);
        Parser { names: specs.flat_map(|spec| spec.names().map(move |name| (name, spec))).collect() }
    }

    pub fn apply(&self, arguments: &[Argument], options: &mut Options) -> Result<(), Error> {
        options.applied.extend_from_slice(arguments);
        let mut rest = arguments.iter();
        while let Some(argument) = rest.next() {
            if argument.text == "--" {
                options.operands.extend(rest.by_ref().map(|operand| operand.text.clone()));
            } else if argument.text.as_bytes().starts_with(b"-") {
                let (spec, value) = self.read(argument, &mut rest)?;
                take_effect(spec, value, options)?;
            } else {
                options.operands.push(argument.text.clone());
            }
        }
        Ok(())
    }

    /// A jar was written for GraalVM, so what cannot be used gives only a warning. The first jar of the class path may
    /// also give defaults for the main class and the executable's name.
    pub fn apply_from_jar(&self, arguments: &[Argument], is_first: bool, options: &mut Options) {
        options.applied.extend_from_slice(arguments);
        let mut rest = arguments.iter();
        while let Some(argument) = rest.next() {
            let outcome = if argument.text.as_bytes().starts_with(b"-") {
                self.read(argument, &mut rest)
                    .and_then(|(spec, value)| take_effect_from_jar(spec, value, is_first, options))
            } else {
                let named = is_first.then(|| argument.text.display().to_string());
                options.from_jar.main_class = options.from_jar.main_class.take().or(named);
                Ok(())
            };
            outcome.unwrap_or_else(|error| options.ignore(&error));
        }
    }

    fn read<'a>(
        &self,
        argument: &Argument,
        rest: &mut impl Iterator<Item = &'a Argument>,
    ) -> Result<(Spec, Value), Error> {
        let matches = self.names.iter().filter_map(|(name, spec)| {
            let after = argument.text.as_bytes().strip_prefix(name.as_bytes())?;
            Some((name, *spec, attached_value(name, spec.form(), after)?))
        });
        let (name, spec, attached) =
            matches.max_by_key(|(name, ..)| name.len()).ok_or_else(|| self.unknown(argument))?;
        let wanted = match spec.form() {
            Form::Bare | Form::Optional(_) => 0,
            Form::Separate(count) => count,
            Form::Equals | Form::Joined => 1,
        };
        let mut value = Value {
            name: name.clone(),
            words: attached.into_iter().collect(),
            origin: argument.origin.clone(),
            typed: argument.text.display().to_string(),
            usage: spec.usage,
        };
        let may_be_separate = name.starts_with("--") || matches!(spec.form(), Form::Separate(_));
        while value.words.len() < wanted {
            let next = if may_be_separate { rest.next() } else { None };
            let next = next.ok_or_else(|| value.invalid("its value is missing"))?;
            value.typed = format!("{} {}", value.typed, next.text.display());
            value.words.push(next.text.clone());
        }
        Ok((spec, value))
    }

    fn unknown(&self, argument: &Argument) -> Error {
        let typed = argument.text.to_string_lossy();
        let name = typed.split('=').next().unwrap_or_default();
        let what = format!("cannot use {typed}{}", argument.origin.remark());
        if self.names.iter().any(|(known, _)| known == name) {
            return Error::new(what, "it takes no value after =", format!("see how --help writes {name}"));
        }
        let likeness =
            |known: &str| strsim::normalized_damerau_levenshtein(&known.to_lowercase(), &name.to_lowercase());
        let scored = self.names.iter().map(|(known, _)| (likeness(known), known));
        let fix = match scored.max_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((score, known)) if score >= SIMILAR => format!("did you mean {known}?"),
            _ => "--help lists the options".into(),
        };
        Error::new(what, "there is no such option", fix)
    }
}

/// `None` if an argument that goes on like this after the name is some other option.
fn attached_value(name: &str, form: Form, after: &[u8]) -> Option<Option<OsString>> {
    let attached = |value| Some(Some(OsStr::from_bytes(value).to_owned()));
    match (form, after) {
        (_, []) => Some(None),
        (Form::Joined, value) | (Form::Equals, [b'=', value @ ..]) => attached(value),
        (Form::Separate(_), [b'=', value @ ..]) if name.starts_with("--") => attached(value),
        (Form::Optional(separator), [first, value @ ..]) if char::from(*first) == separator => {
            attached(value)
        }
        _ => None,
    }
}

fn take_effect_from_jar(
    spec: Spec,
    value: Value,
    is_first: bool,
    options: &mut Options,
) -> Result<(), Error> {
    match &*value.name {
        "-H:Class" | "-H:Name" | "-o" if !is_first => {}
        "-H:Class" => options.from_jar.main_class = Some(value.text()?.into()),
        "-H:Name" | "-o" if !value.text()?.contains('/') && !value.text()?.starts_with('.') => {
            options.from_jar.output = Some(value.path()?);
        }
        _ if spec.is_for_jars || matches!(spec.effect, Effect::Unneeded | Effect::Refused) => {
            take_effect(spec, value, options)?;
        }
        _ => return Err(value.invalid("only the user may give it")),
    }
    Ok(())
}

fn take_effect(spec: Spec, value: Value, options: &mut Options) -> Result<(), Error> {
    match spec.effect {
        Effect::Flag(set) => set(options),
        Effect::Switch(set) => set(options, value.name.contains('+')),
        Effect::Value(set) => set(options, &value)?,
        Effect::Own => options.own.push(value),
        Effect::Unneeded => {}
        Effect::Refused => return Err(value.refusal(spec.help.replace('`', ""), "build without it")),
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::os::unix::ffi::OsStringExt;

    use super::*;
    use crate::options::Origin;

    #[test]
    fn no_two_options_have_one_name() {
        let mut names: Vec<_> = Parser::new(&[], true).names.into_iter().map(|(name, _)| name).collect();
        names.sort();
        assert_eq!(names.windows(2).find(|pair| pair[0] == pair[1]), None);
    }

    #[test]
    fn any_arguments_take_effect_or_are_named_in_an_error() {
        const PIECES: &[&[u8]] = &[
            b"=",
            b":",
            b",",
            b"/",
            b"a.b",
            b"-1",
            b"9999999999999999999999",
            b"1g",
            b"\xFF",
            b"\xC3\xA9",
            b"(",
            b"\\Q",
        ];
        let (parser, mut random) = (Parser::new(&[], true), fastrand::Rng::with_seed(1));
        for _ in 0..5_000 {
            let argument = |_| {
                let mut text = parser.names[random.usize(..parser.names.len())].0.clone().into_bytes();
                text.truncate(if random.u8(..10) == 0 { random.usize(..text.len()) } else { text.len() });
                text.extend(random.bool().then_some(b'='));
                (0..random.usize(..3)).for_each(|_| text.extend(PIECES[random.usize(..PIECES.len())]));
                Argument { text: OsString::from_vec(text), origin: Origin::CommandLine }
            };
            let arguments = [(); 2].map(argument);
            if let Err(error) = parser.apply(&arguments, &mut Options::default()) {
                assert!(
                    arguments.iter().any(|it| error.what.contains(&*it.text.to_string_lossy())),
                    "{error}"
                );
            }
            let mut options = Options::default();
            parser.apply_from_jar(&arguments, true, &mut options);
            assert!(
                options.output.file.is_none() && options.analysis.build_output.is_none(),
                "{arguments:?}"
            );
        }
    }
}
