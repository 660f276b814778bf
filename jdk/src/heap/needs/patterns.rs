//! The costly features that a regular expression may use. A doubt counts as a use.

use super::{FeatureSwitch, Given};
use ir::Constant;

/// `Pattern.CANON_EQ`
const CANONICAL_FLAG: i64 = 0x80;

pub(super) fn features(pattern: Given) -> impl Iterator<Item = FeatureSwitch> {
    let may = |uses: fn(&str) -> bool| match pattern {
        Given::Name(text) => uses(text),
        Given::Starting(_) | Given::Any => true,
    };
    [
        may(|text| text.contains(r"\N")).then_some(FeatureSwitch::CharacterNames),
        may(|text| text.contains(r"\p") || text.contains(r"\P"))
            .then_some(FeatureSwitch::CharacterProperties),
        may(has_canonical_switch).then_some(FeatureSwitch::CanonicalEquivalence),
    ]
    .into_iter()
    .flatten()
}

/// `None` stands for flags that are no constant.
pub(super) fn may_be_canonical(flags: Option<Constant>) -> bool {
    flags.and_then(Constant::integer).is_none_or(|flags| flags & CANONICAL_FLAG != 0)
}

/// Looks for `(?c)`, among whose characters there may be other flags, spaces and comments.
fn has_canonical_switch(pattern: &str) -> bool {
    pattern.split('(').skip(1).any(|group| {
        let group = group.trim_start();
        let flags = group.strip_prefix('?').unwrap_or_default();
        let mut rest = flags.chars().filter(|c| !c.is_whitespace() && !"imsduxU-".contains(*c));
        group.starts_with('#') || matches!(rest.next(), Some('c' | '#'))
    })
}

#[cfg(test)]
mod tests {
    use super::has_canonical_switch;

    #[test]
    fn finds_the_canonical_switch() {
        for pattern in ["(?c)a", "x(?ic:a)", "(?x)( ? i c)", "(?x)(?i#)\nc)"] {
            assert!(has_canonical_switch(pattern), "{pattern}");
        }
        for pattern in ["", "(c)", "(?:c)", "(?i)c", "(?<c>a)"] {
            assert!(!has_canonical_switch(pattern), "{pattern}");
        }
    }
}
