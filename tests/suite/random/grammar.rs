//! Random well-typed specs, from the rules in `grammar/`.
//!
//! A rule is `name = choice ;; choice`, and indented lines continue it. A choice that starts with `3:` is three times
//! as likely. Deep inside a spec only first choices are taken, so these must lead to an end. In a choice:
//!
//! - `@name(a, b)` expands a rule, in which `#1` and `#2` stand for the arguments, expanded anew at each use;
//! - `$Name` is a rule that is expanded once for the whole spec, unless `@set(Name, value)` has settled it;
//! - `@~name(a, b)` picks among wordings of one meaning, from a seed of its own. `#0` is a number for a fresh name.

use fastrand::Rng;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

const FILES: [&str; 8] = [
    include_str!("grammar/choices.txt"),
    include_str!("grammar/common.txt"),
    include_str!("grammar/rows.txt"),
    include_str!("grammar/lattices.txt"),
    include_str!("grammar/profiles.txt"),
    include_str!("grammar/tables.txt"),
    include_str!("grammar/valued.txt"),
    include_str!("grammar/texts.txt"),
];
const MAX_DEPTH: usize = 22;

/// Each choice stands as often as it is likely.
static RULES: LazyLock<BTreeMap<String, Vec<String>>> = LazyLock::new(|| {
    let text = FILES.concat().replace("\n ", " ");
    let choices = |choice: &str| match choice.trim().split_once(':').map(|(times, rest)| (times.parse(), rest)) {
        Some((Ok(times), rest)) => vec![rest.trim().to_string(); times],
        _ => vec![choice.trim().into()],
    };
    let mut rules = BTreeMap::new();
    for (name, body) in text.lines().filter(|line| !line.starts_with("//")).filter_map(|line| line.split_once(" =")) {
        assert!(rules.insert(name.into(), body.split(" ;;").flat_map(choices).collect()).is_none(), "{name} twice");
    }
    rules
});

struct Writer {
    shape: Rng,
    wording: Rng,
    settled: BTreeMap<String, String>,
    fresh: usize,
}

/// Specs of one `shape` mean the same, whatever their `wording`.
pub fn spec(shape: u64, wording: u64) -> String {
    let root = match shape % 8 {
        _ if shape & super::CHOICES != 0 => "choices",
        2 | 5 => "valued",
        6 => "texts",
        _ => "spec",
    };
    let (shape, wording) = (Rng::with_seed(shape), Rng::with_seed(wording));
    let text = Writer { shape, wording, settled: [("Scales".into(), "16".into())].into(), fresh: 0 }.rule(root, &[], 0);
    format!("problem random;\n{}", without_unused(&text))
}

fn is_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// The pieces between the marks that are outside all brackets, up to an unmatched closing bracket, and the rest.
fn pieces(text: &str, mark: char) -> (Vec<&str>, &str) {
    let (mut found, mut start, mut depth) = (Vec::new(), 0, 0);
    for (at, letter) in text.char_indices() {
        depth += i32::from("([{".contains(letter)) - i32::from(")]}".contains(letter));
        if depth < 0 || depth == 0 && letter == mark {
            found.push(text[start..at].trim());
            start = at + 1;
        }
        if depth < 0 {
            break;
        }
    }
    (found, &text[start..])
}

/// One statement to a line.
fn without_unused(text: &str) -> String {
    let (mut kept, mut used) = (Vec::new(), BTreeSet::new());
    for statement in pieces(text, ';').0.into_iter().rev() {
        let words: Vec<&str> = statement.split(|letter| !is_word(letter)).filter(|word| !word.is_empty()).collect();
        if !matches!(words[..], ["input" | "let" | "table", name, ..] if !used.contains(name)) {
            used.extend(words);
            kept.push(statement.split_whitespace().collect::<Vec<_>>().join(" ") + ";\n");
        }
    }
    kept.into_iter().rev().collect()
}

impl Writer {
    fn rule(&mut self, name: &str, arguments: &[&str], depth: usize) -> String {
        let choices = RULES.get(name).unwrap_or_else(|| panic!("there is no rule {name}"));
        let with = |choice: &str, arguments: &[&str]| {
            (1..)
                .zip(arguments)
                .fold(choice.to_string(), |text, (n, argument)| text.replace(&format!("#{n}"), argument))
        };
        if name.starts_with('~') {
            let values: Vec<String> = arguments.iter().map(|argument| self.expand(argument, depth)).collect();
            self.fresh += 1;
            let choice = choices[self.wording.usize(..choices.len())].replace("#0", &self.fresh.to_string());
            return with(&choice, &values.iter().map(String::as_str).collect::<Vec<_>>());
        }
        let choice = &choices[if depth < MAX_DEPTH { self.shape.usize(..choices.len()) } else { 0 }];
        self.expand(&with(choice, arguments), depth + 1)
    }

    /// A name, perhaps with a settled one at its end, and the text after it.
    fn name<'t>(&mut self, text: &'t str) -> (String, &'t str) {
        let word = |text: &'t str| text.split_at(text.find(|next| !is_word(next) && next != '~').unwrap_or(text.len()));
        let (name, rest) = word(text);
        let Some((setting, rest)) = rest.strip_prefix('$').map(word) else { return (name.into(), rest) };
        if !self.settled.contains_key(setting) {
            let value = self.rule(setting, &[], 0);
            self.settled.insert(setting.into(), value);
        }
        (format!("{name}{}", self.settled[setting]), rest)
    }

    fn expand(&mut self, text: &str, depth: usize) -> String {
        let Some(at) = text.find(['@', '$']) else { return text.into() };
        let (name, rest) = self.name(text[at..].trim_start_matches('@'));
        let (arguments, rest) = rest.strip_prefix('(').map_or((Vec::new(), rest), |inside| pieces(inside, ','));
        let own = match name.as_str() {
            _ if text[at..].starts_with('$') => name,
            "set" => {
                let value = self.expand(arguments[1], depth);
                self.settled.insert(arguments[0].into(), value);
                String::new()
            }
            _ => self.rule(&name, &arguments, depth),
        };
        format!("{}{own}{}", &text[..at], self.expand(rest, depth))
    }
}
