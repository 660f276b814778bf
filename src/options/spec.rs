//! One row of the table of options.

use super::{Error, Options, Value};

/// An option. Its `usage` is both what the user reads and what the parser follows:
///
/// | Usage | Takes |
/// |---|---|
/// | `--verbose` | Nothing |
/// | `-cp, --class-path PATH` | The next argument, or one for each placeholder. A long name may also use `=` |
/// | `-H:Name=NAME` | What follows `=`. A long name may also use the next argument |
/// | `--enable-sbom[=WHAT]`, `-ea[:NAME]` | What follows the separator, if there is one |
/// | `-D<NAME=VALUE>` | The rest of the argument |
/// | `-H:±Name` | `+` or `-` |
///
/// Completion offers the words of a placeholder like `this|that`.
#[derive(Clone, Copy)]
pub struct Spec {
    pub usage: &'static str,
    /// A sentence of Markdown without its full stop: what it does, or why it does nothing, or why it is refused.
    pub help: &'static str,
    pub effect: Effect,
    pub is_for_jars: bool,
}

#[derive(Clone, Copy)]
pub enum Effect {
    Flag(fn(&mut Options)),
    Switch(fn(&mut Options, bool)),
    Value(fn(&mut Options, &Value) -> Result<(), Error>),
    /// Kept for [`Options::own`].
    Own,
    Unneeded,
    Refused,
}

const fn spec(usage: &'static str, help: &'static str, effect: Effect) -> Spec {
    Spec { usage, help, effect, is_for_jars: false }
}

pub const fn flag(usage: &'static str, help: &'static str, set: fn(&mut Options)) -> Spec {
    spec(usage, help, Effect::Flag(set))
}

pub const fn switch(usage: &'static str, help: &'static str, set: fn(&mut Options, bool)) -> Spec {
    spec(usage, help, Effect::Switch(set))
}

pub const fn value(
    usage: &'static str,
    help: &'static str,
    set: fn(&mut Options, &Value) -> Result<(), Error>,
) -> Spec {
    spec(usage, help, Effect::Value(set))
}

/// An option of one command.
pub const fn own(usage: &'static str, help: &'static str) -> Spec {
    spec(usage, help, Effect::Own)
}

/// Accepted, because jkiln needs no such thing.
pub const fn unneeded(usage: &'static str, reason: &'static str) -> Spec {
    spec(usage, reason, Effect::Unneeded)
}

pub const fn refused(usage: &'static str, reason: &'static str) -> Spec {
    spec(usage, reason, Effect::Refused)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Bare,
    Separate(usize),
    Equals,
    Optional(char),
    Joined,
}

impl Spec {
    /// Lets a jar's `native-image.properties` give it, in a topic that is otherwise the user's alone.
    pub const fn also_for_jars(self) -> Spec {
        Spec { is_for_jars: true, ..self }
    }

    /// The names, and what follows the last.
    fn parts(&self) -> (&'static str, &'static str) {
        let last_name = self.usage.rfind(", -").map_or(0, |comma| comma + 2);
        let end = self.usage[last_name..].find([' ', '=', '[', '<']);
        self.usage.split_at(end.map_or(self.usage.len(), |end| last_name + end))
    }

    /// As they are typed, so a switch has two for each of its names.
    pub fn names(&self) -> impl Iterator<Item = String> + use<> {
        self.parts().0.split(", ").flat_map(|name| {
            let signs: &[&str] = if name.contains('±') { &["+", "-"] } else { &[""] };
            signs.iter().map(|sign| name.replace('±', sign))
        })
    }

    pub fn form(&self) -> Form {
        let rest = self.parts().1;
        let mut letters = rest.chars();
        match letters.next() {
            None => Form::Bare,
            Some(' ') => Form::Separate(rest.split_whitespace().count()),
            Some('[') => Form::Optional(letters.next().unwrap_or('=')),
            Some('<') => Form::Joined,
            Some(_) => Form::Equals,
        }
    }

    pub fn placeholder(&self) -> &'static str {
        self.parts().1.trim_matches([' ', '=', ':', '[', ']', '<', '>'])
    }
}

/// A section of the table.
pub struct Topic {
    pub title: &'static str,
    /// Whether a jar's `native-image.properties` may give all of its options. A jar chooses no file to write.
    pub is_for_jars: bool,
    pub specs: &'static [Spec],
}
