//! Moves every item into one module, which does away with imports, paths and `pub`.
//!
//! Types and constants get names of their own. A function keeps its name unless another has it, since a variable or a
//! field of the same name cannot always be told from it.

use super::mentions::{ends_in_colons, ends_in_dot, is_punct, is_word, with_captures};
use super::names::{Names, takes_format};
use super::scopes::{self, Scopes, is_item_macro};
use proc_macro2::{Delimiter, Group, Spacing, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote};
use std::collections::{BTreeMap, BTreeSet};
use syn::Item;
use syn::visit_mut::{self, VisitMut};

/// Is in every name that this pass makes.
pub const MARK: &str = "__of_";

/// What is common enough to be worth a shorter name.
const WORTH_IMPORTING: &[&str] = &[
    "primitive::usize",
    "primitive::u128",
    "primitive::i128",
    "primitive::i64",
    "primitive::u64",
    "option::Option",
    "option::Option::Some",
    "option::Option::None",
];

/// Modules of `std` whose imports are needed only where they are mentioned.
const HAVE_NO_TRAITS: &[&str] = &["cell", "collections", "path", "rc", "sync", "time"];

/// Our names that would hide one of the prelude's.
const IN_PRELUDE: &[&str] = &["Result", "Option", "Vec", "Box", "String", "Iterator", "Default", "Send", "Sync"];

struct Flattener<'a> {
    /// Whether types and constants keep their names too, where they can.
    keeps_names: bool,
    scopes: &'a Scopes<'a>,
    fields: BTreeSet<String>,
    /// The new name of each item, by its module and name; and of each import, by its path and no module.
    names: BTreeMap<(Option<usize>, String), String>,
    imports: Vec<String>,
    /// The module of the item in hand, and every name that the item could have as a variable.
    module: usize,
    variables: BTreeSet<String>,
}

struct Bare;

impl VisitMut for Bare {
    fn visit_visibility_mut(&mut self, visibility: &mut syn::Visibility) {
        *visibility = syn::Visibility::Inherited;
    }

    fn visit_block_mut(&mut self, block: &mut syn::Block) {
        block.stmts.retain(
            |statement| !matches!(statement, syn::Stmt::Item(Item::Use(import)) if scopes::is_from_crate(import)),
        );
        visit_mut::visit_block_mut(self, block);
    }
}

impl Flattener<'_> {
    fn name(&mut self, module: Option<usize>, key: &str, wanted: &str) -> String {
        let may_keep = !wanted.starts_with(char::is_uppercase) || self.keeps_names && !IN_PRELUDE.contains(&wanted);
        let keeps = may_keep && !self.names.values().any(|name| name == wanted);
        let mark = if self.keeps_names { "_" } else { MARK };
        let fresh = if keeps { wanted.into() } else { format!("{wanted}{mark}{}", self.names.len()) };
        self.names.entry((module, key.into())).or_insert(fresh).clone()
    }

    /// `path` is as the module wrote it.
    fn import(&mut self, module: usize, path: &[String]) -> String {
        let (first, place) = self.resolve(module, path).unwrap_or((path[0].clone(), 0));
        let (path, last) = ([&[first], &path[place + 1..]].concat().join("::"), &path[path.len() - 1]);
        let is_new = !self.names.contains_key(&(None, path.clone()));
        let name = self.name(
            None,
            &path,
            &if path.starts_with("std::primitive") { last.to_uppercase() } else { last.clone() },
        );
        let conditions =
            self.scopes.0[module].attributes.iter().map(|attribute| attribute.to_token_stream().to_string());
        let renaming = if name == *last { String::new() } else { format!(" as {name}") };
        self.imports.extend(is_new.then(|| format!("{} use {path}{renaming};", conditions.collect::<String>())));
        name
    }

    /// The new name of what a path leads to, and the place in the path of the name that it replaces.
    fn resolve(&mut self, module: usize, path: &[String]) -> Option<(String, usize)> {
        let (found, place) = self.scopes.find(module, path);
        let defined = found.items.iter().find(|item| !is_item_macro(self.scopes.item(item.0)));
        let common = WORTH_IMPORTING.iter().find(|known| known.rsplit("::").next() == Some(&path[0]));
        let common = common.filter(|_| !self.keeps_names);
        let name = match (defined, found.imported, common) {
            (Some((at, name)), ..) => self.name(Some(at.0), name, name),
            (_, Some((importer, path)), _) => self.import(importer, &path),
            (_, _, Some(known)) => {
                self.import(0, &format!("std::{known}").split("::").map(String::from).collect::<Vec<_>>())
            }
            _ => (place > 0).then(|| path[place].clone())?,
        };
        Some((name, place))
    }

    /// Whether the name at the start of a path could be an item's, and not one that is being given to something else.
    fn may_be_item(&self, tokens: &[TokenTree], at: usize, is_nested: bool) -> bool {
        let (before, name) = (tokens[..at].last(), tokens[at].to_string());
        let is_defined = is_nested
            && ["fn", "type", "const"].iter().any(|word| is_word(before, word))
            && !is_punct(tokens[..at].iter().nth_back(1), '*');
        let is_bound = is_punct(before, '<')
            && matches!(tokens.get(at + 1), Some(TokenTree::Punct(mark)) if mark.as_char() == '=' && mark.spacing() == Spacing::Alone);
        let is_called = is_word(before, "fn")
            || tokens.get(..at + 3).is_some_and(ends_in_colons)
            || matches!(tokens.get(at + 1), Some(TokenTree::Group(group)) if group.delimiter() == Delimiter::Parenthesis);
        let is_member = ends_in_dot(&tokens[..at])
            || ends_in_colons(&tokens[..at])
            || is_punct(before, '\'')
            || is_punct(before, '$') && name != "crate";
        let is_field = is_nested && self.fields.contains(&name) && is_punct(tokens.get(at + 1), ':') && !is_called;
        !(is_defined || is_bound || is_member || is_field || name == "_")
            && (is_called || name.starts_with(char::is_uppercase) || !self.fields.contains(&name))
    }

    fn rewrite(&mut self, code: TokenStream, within: Within) -> TokenStream {
        let (tokens, mut written, mut at) = (Vec::from_iter(code), Vec::new(), 0);
        while let Some(token) = tokens.get(at) {
            match token {
                TokenTree::Ident(_)
                    if within != Within::Variants && self.may_be_item(&tokens, at, within != Within::Item) =>
                {
                    let ends = (at..tokens.len()).step_by(3).take_while(|&end| {
                        (end == at || ends_in_colons(&tokens[..end])) && matches!(tokens[end], TokenTree::Ident(_))
                    });
                    let path: Vec<String> = ends.map(|end| tokens[end].to_string()).collect();
                    let (name, place) = self.resolve(self.module, &path).unwrap_or((path[0].clone(), 0));
                    written.pop_if(|last| is_punct(Some(last), '$'));
                    if place > 0 && self.variables.contains(&name) {
                        written.extend(quote!(self::));
                    }
                    written.push(if name == path[0] { token.clone() } else { format_ident!("{name}").into() });
                    at += 3 * place;
                }
                TokenTree::Group(_) if is_punct(written.last(), '#') => written.push(token.clone()),
                TokenTree::Group(group) => {
                    let inside = match &tokens[..at] {
                        before
                            if within == Within::Item
                                && group.delimiter() == Delimiter::Brace
                                && before.iter().any(|token| is_word(Some(token), "enum")) =>
                        {
                            Within::Variants
                        }
                        [.., TokenTree::Ident(name), bang] if is_punct(Some(bang), '!') && takes_format(name) => {
                            Within::Format
                        }
                        _ => Within::Code,
                    };
                    written.push(Group::new(group.delimiter(), self.rewrite(group.stream(), inside)).into());
                }
                TokenTree::Literal(literal) if within == Within::Format => {
                    written.push(with_captures(literal, |name| Some(self.resolve(self.module, &[name.into()])?.0)));
                }
                _ => written.push(token.clone()),
            }
            at += 1;
        }
        written.into_iter().collect()
    }

    /// Imports that may be needed with no mention: those of `std`'s traits, and its globs.
    fn import_unmentioned(&mut self, module: usize) {
        for import in &self.scopes.0[module].imports {
            let is_type = import.path.last().is_some_and(|last| last.starts_with(char::is_uppercase));
            if import.name.is_none() {
                self.imports.push(format!("use {}::*;", import.path.join("::")));
            } else if is_type && import.path[0] == "std" && !HAVE_NO_TRAITS.contains(&&*import.path[1]) {
                self.import(module, &import.path);
            }
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Within {
    Item,
    Variants,
    Format,
    Code,
}

pub fn flatten(scopes: &Scopes, mut items: Vec<(usize, Item)>, keeps_names: bool) -> syn::Result<syn::File> {
    let fields = items.iter().flat_map(|(_, item)| Names::of_item(item).fields).collect();
    let (names, imports, variables) = Default::default();
    let mut flattener = Flattener { keeps_names, scopes, fields, names, imports, module: 0, variables };
    // A macro is seen only below its definition.
    items.sort_by_key(|(_, item)| !matches!(item, Item::Macro(syn::ItemMacro { ident: Some(_), .. })));
    let mut code = TokenStream::new();
    for (module, mut item) in items {
        Bare.visit_item_mut(&mut item);
        (flattener.module, flattener.variables) = (module, Names::of_item(&item).variables);
        flattener.import_unmentioned(module);
        code.extend(scopes.0[module].attributes.iter().map(ToTokens::to_token_stream));
        code.extend(flattener.rewrite(item.into_token_stream(), Within::Item));
    }
    code.extend(BTreeSet::from_iter(flattener.imports).into_iter().collect::<String>().parse::<TokenStream>()?);
    syn::parse2(code)
}
