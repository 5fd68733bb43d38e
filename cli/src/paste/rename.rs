//! Gives the commonest names the shortest ones. One name has one new name in the whole file, so scopes stay as they are.

use super::mentions::{ends_in_colons, is_macro_call, is_method_call, is_punct, is_word, with_captures};
use super::names::{Names, takes_format};
use proc_macro2::{Group, Ident, Span, TokenStream, TokenTree};
use std::collections::{BTreeMap, BTreeSet};

pub fn rename(code: TokenStream, names: &Names) -> TokenStream {
    let (mut counts, mut taken) = (BTreeMap::<String, usize>::new(), BTreeSet::new());
    let mut count = |name: &str, may_change: bool| {
        if may_change {
            *counts.entry(name.into()).or_default() += 1
        } else {
            taken.insert(name.to_string());
        }
        None
    };
    rewrite(code.clone(), names, Within::Code, &mut count);
    let fresh =
        (0..).map(short_name).filter(|name| !taken.contains(name) && syn::parse_str::<syn::Ident>(name).is_ok());
    let new: BTreeMap<String, String> = commonest_first(counts).into_iter().map(|(name, _)| name).zip(fresh).collect();
    rewrite(code, names, Within::Code, &mut |name, may_change| new.get(name).filter(|_| may_change).cloned())
}

pub fn commonest_first(counts: BTreeMap<String, usize>) -> Vec<(String, usize)> {
    let mut order = Vec::from_iter(counts);
    order.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
    order
}

pub fn short_name(number: usize) -> String {
    const LETTERS: &[u8] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    let before = (number / LETTERS.len()).checked_sub(1).map(short_name).unwrap_or_default();
    format!("{before}{}", LETTERS[number % LETTERS.len()] as char)
}

#[derive(Clone, Copy, PartialEq)]
pub enum Within {
    Code,
    /// The arguments of `format!` and its kin.
    Format,
    /// An attribute or a `cfg!`, whose words are the compiler's.
    Attribute,
}

/// Whether this use of a name could be of a variable, a field or a free item.
fn is_free(tokens: &[TokenTree], at: usize, names: &Names) -> bool {
    let before = tokens[..at].last();
    let is_method = is_word(before, "fn") && !names.functions.contains(&tokens[at].to_string());
    !(is_method
        || is_method_call(tokens, at)
        || is_macro_call(tokens, at)
        || is_punct(before, '\'')
        || is_punct(before, '$'))
        && (!ends_in_colons(&tokens[..at]) || is_word(tokens[..at].iter().nth_back(2), "self"))
}

/// Asks `change` about each name, and says whether it may be changed there.
pub fn rewrite(
    code: TokenStream,
    names: &Names,
    mut within: Within,
    change: &mut dyn FnMut(&str, bool) -> Option<String>,
) -> TokenStream {
    let tokens = Vec::from_iter(code);
    let mut rewritten = |(at, token): (usize, &TokenTree)| match token {
        TokenTree::Ident(name) => {
            let name = name.to_string();
            let may_change = within != Within::Attribute && names.may_change(&name) && is_free(&tokens, at, names);
            change(&name, may_change).map_or_else(|| token.clone(), |new| Ident::new(&new, Span::call_site()).into())
        }
        TokenTree::Group(group) => {
            let inside = match &tokens[..at] {
                _ if within == Within::Attribute => within,
                [.., hash] if is_punct(Some(hash), '#') => Within::Attribute,
                [.., TokenTree::Ident(name), bang] if is_punct(Some(bang), '!') && name == "cfg" => Within::Attribute,
                [.., TokenTree::Ident(name), bang] if is_punct(Some(bang), '!') && takes_format(name) => Within::Format,
                _ => Within::Code,
            };
            Group::new(group.delimiter(), rewrite(group.stream(), names, inside, change)).into()
        }
        TokenTree::Literal(literal) if within == Within::Format => {
            within = Within::Code;
            with_captures(literal, |name| change(name, names.may_change(name)))
        }
        _ => token.clone(),
    };
    tokens.iter().enumerate().map(&mut rewritten).collect()
}
