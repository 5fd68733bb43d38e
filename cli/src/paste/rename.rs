//! Gives the commonest names the shortest ones. One name has one new name in the whole file, so scopes stay as they are.

use super::mentions::{ends_in_colons, is_macro_call, is_method_call, is_punct, is_word, with_captures};
use super::names::{MEMBER, Names, takes_format};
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
        || (0..).map(short_name).filter(|name| !taken.contains(name) && syn::parse_str::<syn::Ident>(name).is_ok());
    let (members, others): (Vec<_>, Vec<_>) =
        commonest_first(counts).into_iter().map(|(name, _)| name).partition(|name| name.starts_with(MEMBER));
    let mut new: BTreeMap<String, String> = others.into_iter().zip(fresh()).collect();
    let shared: BTreeSet<_> =
        new.iter().filter(|(name, _)| names.is_everywhere(name)).map(|(_, short)| short.clone()).collect();
    new.extend(members.into_iter().zip(fresh().filter(|short| !shared.contains(short))));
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

/// The name that a word is changed under, if it may be.
fn changeable(tokens: &[TokenTree], at: usize, names: &Names) -> Option<String> {
    let (name, before) = (tokens[at].to_string(), tokens[..at].last());
    let is_specifier = is_punct(before, ':') && is_punct(tokens[..at].iter().nth_back(2), '$');
    let is_member = is_word(before, "fn") && !names.functions.contains(&name)
        || is_method_call(tokens, at)
        || ends_in_colons(&tokens[..at]) && !is_word(tokens[..at].iter().nth_back(2), "self")
        || name.starts_with(char::is_uppercase) && names.members.contains(&name);
    match () {
        () if is_macro_call(tokens, at) || is_punct(before, '\'') || is_punct(before, '$') || is_specifier => None,
        () if is_member && !names.is_everywhere(&name) => {
            names.members.contains(&name).then(|| format!("{MEMBER}{name}"))
        }
        () => names.may_change(&name).then_some(name),
    }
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
            let key = changeable(&tokens, at, names).filter(|_| within != Within::Attribute);
            let new = change(key.as_ref().unwrap_or(&name.to_string()), key.is_some());
            new.map_or_else(|| token.clone(), |new| Ident::new(&new, Span::call_site()).into())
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
