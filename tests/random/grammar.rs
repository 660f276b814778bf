//! Expands the rules of the `.grammar` files into a program.
//!
//! A line `name:` starts a rule, and each indented line after it is a weight and an alternative. A line that is
//! indented further goes on with that alternative. A weight that ends in `*` marks one that nests, which is left
//! out once the rules of its file are nested deeply enough. A `|` in place of the weight lists single words.
//!
//! | In an alternative | Stands for |
//! |---|---|
//! | `$rule` | An expansion of the rule |
//! | `@kind` | A name of that kind which is in scope. Without one, the alternative is left out |
//! | `$rule'1`, `@kind'1` | The same, but one choice serves the whole alternative |
//! | `#1` | A fresh name, the same in the whole alternative |
//! | `«kind name»` | Nothing. The name is in scope up to the closing brace |
//! | `«hide»` | Nothing. Kinds in lower case are hidden up to the closing brace, as a lambda requires |
//! | `«vary»` | Nothing. Changes the weights, so that each method dwells on a few features |

use fastrand::Rng;
use std::collections::BTreeMap;

pub struct Source {
    pub text: &'static str,
    pub max_depth: usize,
}

struct Alternative {
    weight: u32,
    nests: bool,
    text: String,
    /// What `«vary»` has multiplied the weight by.
    factor: u32,
}

struct Rule {
    source: usize,
    alternatives: Vec<Alternative>,
}

enum Scoped {
    Brace,
    Hiding,
    Name { kind: String, name: String },
}

pub struct Expander {
    rules: BTreeMap<&'static str, Rule>,
    /// For each source, how much deeper its rules may nest.
    depths_left: Vec<usize>,
    scope: Vec<Scoped>,
    names_made: usize,
    random: Rng,
}

impl Expander {
    pub fn new(sources: &[Source], seed: u64) -> Expander {
        let mut rules = Vec::<(_, Rule)>::new();
        for (index, source) in sources.iter().enumerate() {
            for line in source.text.lines().filter(|line| !line.is_empty() && !line.starts_with("//")) {
                if !line.starts_with(' ') {
                    rules.push((line.trim_end_matches(':'), Rule { source: index, alternatives: vec![] }));
                    continue;
                }
                let alternatives = &mut rules.last_mut().unwrap().1.alternatives;
                if line.starts_with("    ") {
                    alternatives.last_mut().unwrap().text += &format!("\n{}", line.trim());
                    continue;
                }
                let (weight, text) = line.trim().split_once(' ').unwrap_or((line.trim(), ""));
                let nests = weight.ends_with('*');
                let new =
                    |weight, text: &str| Alternative { weight, nests, text: text.to_owned(), factor: 1 };
                match weight {
                    "|" => alternatives.extend(text.split(' ').map(|word| new(1, word))),
                    _ => alternatives.push(new(weight.trim_end_matches('*').parse().unwrap(), text)),
                }
            }
        }
        Expander {
            rules: rules.into_iter().collect(),
            depths_left: sources.iter().map(|source| source.max_depth).collect(),
            scope: Vec::new(),
            names_made: 0,
            random: Rng::with_seed(seed),
        }
    }

    pub fn expand(&mut self, name: &str) -> String {
        let rule = self.rules.get(name).unwrap_or_else(|| panic!("there is no rule {name}"));
        let (source, depth_left) = (rule.source, self.depths_left[rule.source]);
        let is_possible = |it: &&Alternative| {
            let has_names = it.text.split('@').skip(1).all(|rest| self.visible(word(rest)).next().is_some());
            has_names && (!it.nests || depth_left > 0)
        };
        let possible: Vec<_> = rule.alternatives.iter().filter(is_possible).collect();
        let mut ticket = self.random.u32(..possible.iter().map(|it| it.weight * it.factor).sum::<u32>());
        let wins =
            |it: &&Alternative| ticket.checked_sub(it.weight * it.factor).map(|rest| ticket = rest).is_none();
        let Alternative { nests, text, .. } = possible.into_iter().find(wins).unwrap();

        self.depths_left[source] -= usize::from(*nests);
        let result = self.fill(&text.clone(), &mut BTreeMap::new());
        self.depths_left[source] = depth_left;
        result
    }

    fn fill(&mut self, text: &str, chosen: &mut BTreeMap<String, String>) -> String {
        let (mut result, mut rest) = (String::new(), text);
        while let Some(sign) = rest.chars().next() {
            rest = &rest[sign.len_utf8()..];
            match sign {
                '$' | '@' | '#' => {
                    let name = word(rest);
                    let is_labelled = rest[name.len()..].starts_with('\'');
                    let (hole, after) = rest.split_at(name.len() + if is_labelled { 2 } else { 0 });
                    let known = chosen.get(hole).filter(|_| is_labelled || sign == '#').cloned();
                    let choice = known.unwrap_or_else(|| self.choose(sign, name));
                    result += &choice;
                    chosen.insert(hole.to_owned(), choice);
                    rest = after;
                }
                '«' => {
                    let (directive, after) = rest.split_once('»').unwrap();
                    let directive = self.fill(directive, chosen);
                    self.obey(&directive);
                    rest = after.strip_prefix(' ').unwrap_or(after);
                }
                _ => {
                    match sign {
                        '{' => self.scope.push(Scoped::Brace),
                        '}' => while !matches!(self.scope.pop().unwrap(), Scoped::Brace) {},
                        _ => {}
                    }
                    result.push(sign);
                }
            }
        }
        result
    }

    fn choose(&mut self, sign: char, name: &str) -> String {
        match sign {
            '$' => self.expand(name),
            '@' => {
                // The latest names are the likeliest, so that values are used again soon.
                let count = self.visible(name).count();
                let among = self.random.usize(1..=count * 2).min(count);
                let index = self.random.usize(..among);
                self.visible(name).nth(index).unwrap().to_owned()
            }
            _ => {
                self.names_made += 1;
                format!("v{}", self.names_made)
            }
        }
    }

    fn obey(&mut self, directive: &str) {
        match directive.split_once(' ') {
            Some((kind, names)) => {
                let declare = |name: &str| Scoped::Name { kind: kind.to_owned(), name: name.to_owned() };
                self.scope.extend(names.split(' ').map(declare));
            }
            None if directive == "hide" => self.scope.push(Scoped::Hiding),
            None => {
                assert_eq!(directive, "vary");
                for alternative in self.rules.values_mut().flat_map(|rule| &mut rule.alternatives) {
                    alternative.factor = self.random.choice([1, 1, 1, 8, 8, 40]).unwrap();
                }
            }
        }
    }

    /// Innermost first.
    fn visible<'a>(&'a self, wanted: &'a str) -> impl Iterator<Item = &'a str> {
        let can_be_hidden = wanted.starts_with(char::is_lowercase);
        let scope = self.scope.iter().rev();
        scope.take_while(move |it| !(can_be_hidden && matches!(it, Scoped::Hiding))).filter_map(move |it| {
            match it {
                Scoped::Name { kind, name } if kind == wanted => Some(name.as_str()),
                _ => None,
            }
        })
    }
}

fn word(text: &str) -> &str {
    text.split(|it: char| !it.is_ascii_alphanumeric()).next().unwrap()
}
