//! The `-ea` and `-da` options of a build.

use model::Class;

/// With no option, the run decides for the application's classes, and the JDK's have no assertions.
#[derive(Clone, Debug, Default)]
pub struct Assertions {
    /// In the order that they were given, each with whether it enables.
    pub options: Vec<(AssertionScope, bool)>,
}

/// What an option is about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum AssertionScope {
    Application,
    System,
    /// With its subpackages. The unnamed package has none.
    Package(String),
    Class(String),
}

impl AssertionScope {
    /// `text` is what follows `-ea:`.
    pub fn named(text: &str) -> AssertionScope {
        match text.strip_suffix("...") {
            Some(package) => AssertionScope::Package(package.into()),
            None if text.is_empty() => AssertionScope::Application,
            None => AssertionScope::Class(text.into()),
        }
    }

    /// How closely it describes the class, if it does.
    fn closeness(&self, class: &str, is_jdk: bool) -> Option<usize> {
        let is_within = |package: &str| match package {
            "" => !class.contains('.'),
            _ => class.strip_prefix(package).is_some_and(|rest| rest.starts_with('.')),
        };
        match self {
            AssertionScope::Application => (!is_jdk).then_some(0),
            AssertionScope::System => is_jdk.then_some(0),
            AssertionScope::Package(package) => is_within(package).then_some(1 + package.len()),
            AssertionScope::Class(name) => (name == class).then_some(usize::MAX),
        }
    }
}

impl Assertions {
    /// Whether the class's assertions are enabled, if the build decides that.
    pub fn status(&self, class: &Class) -> Option<bool> {
        // These are about how HotSpot runs method handles.
        if class.name.starts_with("java/lang/invoke/") {
            return Some(false);
        }
        (class.is_jdk() || !self.options.is_empty()).then(|| self.enable(&class.java_name(), class.is_jdk()))
    }

    /// The closest option decides, and the last among equals. A nested class follows the outermost.
    fn enable(&self, class: &str, is_jdk: bool) -> bool {
        let outermost = class.split('$').next().unwrap_or(class);
        let ranked =
            self.options.iter().filter_map(|(scope, on)| Some((scope.closeness(outermost, is_jdk)?, *on)));
        ranked.max_by_key(|&(closeness, _)| closeness).is_some_and(|(_, on)| on)
    }

    /// As `java` takes them.
    pub fn words(&self) -> String {
        let word = |(scope, on): &(AssertionScope, bool)| {
            let start = if *on { "-e" } else { "-d" };
            match scope {
                AssertionScope::Application => format!("{start}a"),
                AssertionScope::System => format!("{start}sa"),
                AssertionScope::Package(package) => format!("{start}a:{package}..."),
                AssertionScope::Class(class) => format!("{start}a:{class}"),
            }
        };
        self.options.iter().map(word).collect::<Vec<_>>().join(" ")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_closest_option_wins_and_then_the_last() {
        let given =
            [("a.b.Off", false), ("a.b...", true), ("a...", false), ("", false), ("", true), ("...", false)];
        let assertions =
            Assertions { options: given.map(|(text, on)| (AssertionScope::named(text), on)).into() };
        let expected = [
            ("a.b.On", true),
            ("a.b.Off$Inner", false),
            ("a.b.c.Deep", true),
            ("a.bc.Other", false),
            ("z.Elsewhere", true),
            ("Unnamed", false),
        ];
        for (class, on) in expected {
            assert_eq!(assertions.enable(class, false), on, "{class}");
        }
        assert!(!assertions.enable("java.util.HashMap", true));
    }
}
