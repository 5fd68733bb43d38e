//! The names that a stretch of code uses. It reads tokens, and so sees inside macros too.

use proc_macro2::{Delimiter, Literal, Spacing, TokenStream, TokenTree};
use std::ops::Range;

#[derive(Default)]
pub struct Mentions {
    /// Each is looked up from the module that the code is in. Local variables are among them, and lead nowhere.
    pub paths: Vec<Vec<String>>,
    /// Methods, and the names after a `::`, which may be associated items.
    pub members: Vec<String>,
    pub macros: Vec<String>,
}

pub fn is_punct(token: Option<&TokenTree>, mark: char) -> bool {
    matches!(token, Some(TokenTree::Punct(punct)) if punct.as_char() == mark)
}

pub fn is_word(token: Option<&TokenTree>, word: &str) -> bool {
    matches!(token, Some(TokenTree::Ident(name)) if name == word)
}

fn group_at(tokens: &[TokenTree], at: usize) -> Option<Delimiter> {
    if let Some(TokenTree::Group(group)) = tokens.get(at) { Some(group.delimiter()) } else { None }
}

/// Whether `before` ends in `::`.
pub fn ends_in_colons(before: &[TokenTree]) -> bool {
    matches!(before, [.., TokenTree::Punct(first), last]
        if first.as_char() == ':' && first.spacing() == Spacing::Joint && is_punct(Some(last), ':'))
}

/// Whether `before` ends in the dot of a field or a method, and not in those of a range.
pub fn ends_in_dot(before: &[TokenTree]) -> bool {
    is_punct(before.last(), '.') && !is_punct(before.iter().nth_back(1), '.')
}

pub fn is_method_call(tokens: &[TokenTree], at: usize) -> bool {
    ends_in_dot(&tokens[..at])
        && (group_at(tokens, at + 1) == Some(Delimiter::Parenthesis)
            || tokens.get(..at + 3).is_some_and(ends_in_colons))
}

pub fn is_macro_call(tokens: &[TokenTree], at: usize) -> bool {
    // `if !(...)` has the same shape, but a keyword is no name.
    is_punct(tokens.get(at + 1), '!')
        && group_at(tokens, at + 2).is_some()
        && syn::parse2::<syn::Ident>(tokens[at].clone().into()).is_ok_and(|name| name != "macro_rules")
}

/// Where a format string names variables, as in `{name}` and `{:width$}`.
fn captures(literal: &str) -> Vec<Range<usize>> {
    let text = literal.replace("{{", "  ").replace("\\u{", "   ");
    let is_word = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
    let starts = text.match_indices('{').map(|(at, _)| at + 1);
    let names = starts.map(|start| start..text[start..].find(|c| !is_word(c)).map_or(start, |len| start + len));
    let widths = text.match_indices('$').map(|(end, _)| text[..end].trim_end_matches(is_word).len()..end);
    let widths = widths.map(|word| word.end - text[word.clone()].trim_start_matches(char::is_numeric).len()..word.end);
    let mut found: Vec<_> = names.chain(widths).filter(|range| !range.is_empty()).collect();
    found.sort_by_key(|range| range.start);
    found.dedup_by_key(|range| range.start);
    found
}

/// The variables that a format string names.
pub fn captured(literal: &Literal) -> Vec<String> {
    let text = literal.to_string();
    captures(&text).into_iter().map(|name| text[name].into()).collect()
}

/// A format string, with the variables that it names changed.
pub fn with_captures(literal: &Literal, mut change: impl FnMut(&str) -> Option<String>) -> TokenTree {
    let mut text = literal.to_string();
    for name in captures(&text).into_iter().rev() {
        if let Some(new) = change(&text[name.clone()]) {
            text.replace_range(name, &new);
        }
    }
    text.parse().unwrap_or_else(|_| literal.clone()).into()
}

impl Mentions {
    pub fn of(code: TokenStream) -> Mentions {
        let mut mentions = Mentions::default();
        mentions.scan(code);
        mentions
    }

    fn scan(&mut self, code: TokenStream) {
        let (tokens, mut path) = (Vec::from_iter(code), Vec::new());
        for (at, token) in tokens.iter().enumerate() {
            let continues = ends_in_colons(&tokens[..at]);
            match token {
                TokenTree::Ident(name) if is_method_call(&tokens, at) => self.members.push(name.to_string()),
                TokenTree::Ident(_) if ends_in_dot(&tokens[..at]) => {}
                TokenTree::Ident(name) => {
                    if continues {
                        self.members.push(name.to_string());
                    } else {
                        path.clear();
                    }
                    path.push(name.to_string());
                    if is_macro_call(&tokens, at) {
                        self.macros.push(name.to_string());
                    }
                    if !tokens.get(..at + 3).is_some_and(ends_in_colons)
                        || !matches!(tokens.get(at + 3), Some(TokenTree::Ident(_)))
                    {
                        self.paths.push(path.clone());
                    }
                }
                TokenTree::Group(group) => self.scan(group.stream()),
                TokenTree::Literal(literal) => self.paths.extend(captured(literal).into_iter().map(|name| vec![name])),
                TokenTree::Punct(punct) if punct.as_char() != ':' => path.clear(),
                TokenTree::Punct(_) => {}
            }
        }
    }
}
