//! Gives the commonest names the shortest ones. One name has one new name in the whole file, so scopes stay as they are.

use super::flatten::MARK;
use super::mentions::{ends_in_colons, ends_in_dot, is_macro_call, is_method_call, is_punct, is_word, with_captures};
use super::names::{Names, takes_format};
use proc_macro2::{Group, Ident, Span, TokenStream, TokenTree};
use std::collections::{BTreeMap, BTreeSet};

/// What a name stands for where it is used.
#[derive(Clone, Copy, PartialEq)]
pub enum Use {
    /// Something that is not ours to rename.
    Fixed,
    Member,
    /// A field, after a dot.
    Field,
    /// A variable, a free item, or a field elsewhere.
    Free,
}

pub fn rename(code: TokenStream, names: &Names) -> TokenStream {
    // Members and types each have a namespace of their own.
    let namespace =
        |name: &str, usage| if usage == Use::Member { 1 } else { 2 * usize::from(names.types.contains(name)) };
    let (mut counts, mut taken) = (<[BTreeMap<String, usize>; 3]>::default(), BTreeSet::new());
    rewrite(code.clone(), names, Within::Code, &mut |name, usage| {
        match usage {
            Use::Fixed => drop(taken.insert(name.to_string())),
            _ => *counts[namespace(name, usage)].entry(name.into()).or_default() += 1,
        }
        None
    });
    let new = counts.map(|counts| {
        let fresh =
            (0..).map(short_name).filter(|name| !taken.contains(name) && syn::parse_str::<syn::Ident>(name).is_ok());
        let new: BTreeMap<_, _> = commonest_first(counts).into_iter().map(|(name, _)| name).zip(fresh).collect();
        // These may stand in any namespace: members that are named with the rest, constants, tuple structs and imports.
        let is_shared = |name: &str| {
            names.is_everywhere(name)
                || name.contains(MARK) && name.starts_with(char::is_uppercase) && !names.types.contains(name)
        };
        taken.extend(new.iter().filter(|(name, _)| is_shared(name)).map(|(_, short)| short.clone()));
        new
    });
    rewrite(code, names, Within::Code, &mut |name, usage| {
        new[namespace(name, usage)].get(name).filter(|_| usage != Use::Fixed).cloned()
    })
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

fn usage(tokens: &[TokenTree], at: usize, names: &Names) -> Use {
    let (name, before) = (tokens[at].to_string(), tokens[..at].last());
    let is_specifier = is_punct(before, ':') && is_punct(tokens[..at].iter().nth_back(2), '$');
    let is_member = is_word(before, "fn") && !names.functions.contains(&name)
        || is_method_call(tokens, at)
        || ends_in_colons(&tokens[..at]) && !is_word(tokens[..at].iter().nth_back(2), "self")
        || name.starts_with(char::is_uppercase) && names.members.contains(&name);
    let is_foreign = is_macro_call(tokens, at) || is_punct(before, '\'') || is_punct(before, '$') || is_specifier;
    match is_member && !names.is_everywhere(&name) {
        _ if is_foreign => Use::Fixed,
        true if names.members.contains(&name) => Use::Member,
        false if names.may_change(&name) && ends_in_dot(&tokens[..at]) => Use::Field,
        false if names.may_change(&name) => Use::Free,
        _ => Use::Fixed,
    }
}

/// Asks `change` for the new name of each.
pub fn rewrite(
    code: TokenStream,
    names: &Names,
    mut within: Within,
    change: &mut dyn FnMut(&str, Use) -> Option<String>,
) -> TokenStream {
    let tokens = Vec::from_iter(code);
    let mut rewritten = |(at, token): (usize, &TokenTree)| match token {
        TokenTree::Ident(name) => {
            let new = change(
                &name.to_string(),
                if within == Within::Attribute { Use::Fixed } else { usage(&tokens, at, names) },
            );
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
            with_captures(literal, |name| change(name, if names.may_change(name) { Use::Free } else { Use::Fixed }))
        }
        _ => token.clone(),
    };
    tokens.iter().enumerate().map(&mut rewritten).collect()
}
