//! Shortens the words that cannot be renamed, such as methods and keywords. The program becomes the body of one macro,
//! whose arguments are those words, so that `.enumerate()` is written `.$a()`.

use super::mentions::{captured, is_punct};
use super::rename::{commonest_first, short_name};
use proc_macro2::{Group, Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use std::collections::{BTreeMap, BTreeSet};

/// Hygiene would hide any other variable in the macro's arguments from its body. `self` is abbreviated with them.
fn has_only_self(code: TokenStream) -> bool {
    code.into_iter().all(|token| match token {
        TokenTree::Group(group) => has_only_self(group.stream()),
        TokenTree::Ident(word) => word == "self" || word == "mut",
        TokenTree::Literal(literal) => captured(&literal).into_iter().next().is_none(),
        TokenTree::Punct(_) => true,
    })
}

#[derive(Default)]
struct Words {
    /// How often each occurs, and the bytes that it takes, with the spaces before it that a `$` does not need.
    uses: BTreeMap<String, (usize, usize)>,
    /// Hygiene would hide an abbreviated variable from the format string that names it.
    captured: BTreeSet<String>,
}

/// The text of a token that may be abbreviated: a word, an attribute's brackets, or brackets with no name.
fn word(tokens: &[TokenTree], at: usize) -> Option<String> {
    match &tokens[at] {
        TokenTree::Ident(word) if !is_punct(tokens[..at].last(), '\'') => Some(word.to_string()),
        TokenTree::Group(group) if is_punct(tokens[..at].last(), '#') => Some(group.to_string()),
        TokenTree::Group(group) if !group.stream().is_empty() && has_only_self(group.stream()) => {
            Some(super::minify::minify(group.to_token_stream()))
        }
        _ => None,
    }
}

impl Words {
    fn count(&mut self, code: TokenStream) {
        let tokens = Vec::from_iter(code);
        for (at, token) in tokens.iter().enumerate() {
            match (word(&tokens, at), token) {
                (Some(word), _) => {
                    let size = word.len() + usize::from(matches!(tokens[..at].last(), Some(TokenTree::Ident(_))));
                    let (count, bytes) = self.uses.entry(word).or_default();
                    (*count, *bytes) = (*count + 1, *bytes + size);
                }
                (_, TokenTree::Group(group)) => self.count(group.stream()),
                (_, TokenTree::Literal(literal)) => self.captured.extend(captured(literal)),
                _ => {}
            }
        }
    }

    /// Each word that saves more than its entry costs, with its abbreviation.
    fn dictionary(self) -> BTreeMap<String, Ident> {
        // The names of one letter go to the words that would lose most without them.
        let gains =
            self.uses.iter().map(|(word, &(count, bytes))| (word.clone(), bytes.saturating_sub(2 * count).min(count)));
        let order = commonest_first(gains.collect()).into_iter().filter(|(word, _)| {
            !(self.captured.contains(word) || self.captured.contains("self") && word.contains("self"))
        });
        let mut dictionary = BTreeMap::new();
        for (word, _) in order {
            let (short, (count, bytes)) = (short_name(dictionary.len()), self.uses[&word]);
            if bytes > count * (short.len() + 1) + word.len() + short.len() + "$:tt ".len() {
                dictionary.insert(word, Ident::new(&short, Span::call_site()));
            }
        }
        dictionary
    }
}

fn substitute(code: TokenStream, dictionary: &BTreeMap<String, Ident>) -> TokenStream {
    let tokens = Vec::from_iter(code);
    let substituted = tokens.iter().enumerate().map(|(at, token)| {
        match (word(&tokens, at).and_then(|word| dictionary.get(&word)), token) {
            (Some(short), _) => quote!($#short),
            (_, TokenTree::Group(group)) if !is_punct(tokens[..at].last(), '#') => {
                Group::new(group.delimiter(), substitute(group.stream(), dictionary)).into_token_stream()
            }
            _ => token.into_token_stream(),
        }
    });
    substituted.collect()
}

/// Whether code defines a macro, whose own `$`s cannot stand inside another's body.
fn defines_macro(code: TokenStream) -> bool {
    code.into_iter().any(|token| match token {
        TokenTree::Group(group) => defines_macro(group.stream()),
        TokenTree::Ident(word) => word == "macro_rules",
        _ => false,
    })
}

/// A macro's definition with short names for its variables, and no lint levels. `names` has those so far.
fn shortened(code: TokenStream, names: &mut Vec<Ident>) -> TokenStream {
    let mut written = Vec::new();
    for token in code {
        let token = match token {
            TokenTree::Ident(name) if is_punct(written.last(), '$') && name != "crate" => {
                let number = names.iter().position(|known| *known == name).unwrap_or(names.len());
                names.extend((number == names.len()).then_some(name));
                Ident::new(&short_name(number), Span::call_site()).into()
            }
            TokenTree::Group(group) if is_punct(written.last(), '#') && group.to_string().starts_with("[allow") => {
                written.pop();
                continue;
            }
            TokenTree::Group(group) => Group::new(group.delimiter(), shortened(group.stream(), names)).into(),
            other => other,
        };
        written.push(token);
    }
    written.into_iter().collect()
}

/// Makes one import of all that are from `std` and have no condition.
fn join_imports(items: &mut Vec<syn::Item>) {
    let mut trees = Vec::new();
    items.retain(|item| match item {
        syn::Item::Use(syn::ItemUse { attrs, tree: syn::UseTree::Path(path), .. })
            if attrs.is_empty() && path.ident == "std" =>
        {
            (trees.push(path.tree.clone()), false).1
        }
        _ => true,
    });
    items.push(syn::parse_quote!(use std::{#(#trees),*};));
}

pub fn abbreviate(mut file: syn::File) -> TokenStream {
    join_imports(&mut file.items);
    let (outside, inside): (Vec<_>, Vec<_>) = file.items.iter().partition(|item| defines_macro(item.to_token_stream()));
    let outside = outside.iter().map(|item| shortened(item.to_token_stream(), &mut Vec::new()));
    let (inside, mut words) = (quote!(#(#inside)*), Words::default());
    words.count(inside.clone());
    let dictionary = words.dictionary();
    let (body, shorts) = (substitute(inside, &dictionary), dictionary.values());
    let long = dictionary.keys().filter_map(|word| word.parse::<TokenStream>().ok());
    quote!(#(#outside)* macro_rules! program { (#($#shorts:tt)*) => { #body } } program! { #(#long)* })
}
