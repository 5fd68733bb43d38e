//! Sorts a file's names into those that may be changed and those that may not.
//!
//! Variables, fields, functions and the names that flattening made are ours to rename. So are our *members*: methods,
//! variants and associated items. Only types tell those from `std`'s, so the names in `std_members.txt` stay. An export
//! that fails to find a method needs its name added there.

use super::flatten::MARK;
use super::mentions::{Mentions, captured, is_punct};
use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::ToTokens;
use std::collections::BTreeSet;
use syn::visit::{self, Visit};

/// The primitive types, the prelude's functions, and the fields of ranges.
const FROM_STD: &str = "bool char str f32 f64 i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize std core alloc main \
    start end drop size_of size_of_val align_of align_of_val";

#[derive(Default)]
pub struct Names {
    fixed: BTreeSet<String>,
    methods: BTreeSet<String>,
    pub members: BTreeSet<String>,
    /// Names that stay even if they are members.
    foreign: BTreeSet<String>,
    pub functions: BTreeSet<String>,
    pub variables: BTreeSet<String>,
    pub fields: BTreeSet<String>,
    /// Types that are not values too, as a tuple struct is.
    pub types: BTreeSet<String>,
}

/// Whether a macro's string is a format, whose captured names can be changed with it.
pub fn takes_format(name: &Ident) -> bool {
    ["format", "format_args", "write", "writeln"].iter().any(|known| name == known)
}

impl Names {
    pub fn of(file: &syn::File) -> Names {
        let mut names = Names::default();
        names.visit_file(file);
        names.fixed.extend(FROM_STD.split_whitespace().map(String::from));
        names.foreign.extend(
            [FROM_STD, include_str!("std_members.txt")].iter().flat_map(|all| all.split_whitespace()).map(String::from),
        );
        let from_std = Mentions::of(file.to_token_stream()).paths.into_iter().filter(|path| path[0] == "std");
        names.foreign.extend(from_std.flatten());
        names.members = &names.members - &names.foreign;
        names.fixed.extend(names.functions.intersection(&names.methods).cloned());
        names
    }

    pub fn of_item(item: &syn::Item) -> Names {
        let mut names = Names::default();
        names.visit_item(item);
        names
    }

    /// Whether a member's name is a function's too, or stands in a macro, so that all its uses must change alike.
    pub fn is_everywhere(&self, name: &str) -> bool {
        self.members.contains(name) && (self.functions.contains(name) || self.fixed.contains(name))
    }

    pub fn may_change(&self, name: &str) -> bool {
        let is_ours = self.functions.contains(name) || self.variables.contains(name) || self.fields.contains(name);
        self.is_everywhere(name)
            || name.contains(MARK)
            || is_ours && name.trim_start_matches('_').starts_with(char::is_lowercase) && !self.fixed.contains(name)
    }

    pub fn may_be_local(&self, name: &str) -> bool {
        !(name.contains(MARK) || self.is_everywhere(name) || self.functions.contains(name))
    }

    fn fix(&mut self, name: &Ident) {
        self.fixed.insert(name.to_string());
    }

    /// Fixes what a macro's tokens leave unclear, or all of them if the macro may make items of them.
    fn scan_macro(&mut self, code: TokenStream, all: bool, mut is_format: bool) {
        let tokens = Vec::from_iter(code);
        for (at, token) in tokens.iter().enumerate() {
            let back = |by: usize| tokens[..at].iter().nth_back(by - 1);
            match token {
                TokenTree::Ident(name) => {
                    let is_function = matches!(back(1), Some(TokenTree::Ident(word)) if word == "fn");
                    if all || is_function || is_punct(back(1), ':') && is_punct(back(3), '$') {
                        self.fix(name);
                    }
                }
                TokenTree::Group(group) => {
                    let is_format =
                        is_punct(back(1), '!') && matches!(back(2), Some(TokenTree::Ident(name)) if takes_format(name));
                    self.scan_macro(group.stream(), all, is_format);
                }
                TokenTree::Literal(literal) if !std::mem::take(&mut is_format) => {
                    self.fixed.extend(captured(literal));
                    self.foreign.extend(captured(literal));
                }
                _ => {}
            }
        }
    }
}

impl Visit<'_> for Names {
    fn visit_item(&mut self, item: &syn::Item) {
        let is_type = match item {
            syn::Item::Struct(declared) => matches!(declared.fields, syn::Fields::Named(_)),
            _ => matches!(item, syn::Item::Enum(_) | syn::Item::Trait(_) | syn::Item::Type(_)),
        };
        self.types.extend(super::scopes::names(item).into_iter().filter(|name| is_type && name.contains(MARK)));
        match item {
            syn::Item::Fn(function) => {
                self.functions.insert(function.sig.ident.to_string());
            }
            syn::Item::Macro(syn::ItemMacro { ident: Some(name), .. }) => {
                self.fix(name);
                self.foreign.insert(name.to_string());
            }
            syn::Item::Enum(declared) => {
                self.members.extend(declared.variants.iter().map(|variant| variant.ident.to_string()))
            }
            syn::Item::Trait(declared) => self.members.extend(declared.items.iter().filter_map(|item| match item {
                syn::TraitItem::Const(item) => Some(item.ident.to_string()),
                syn::TraitItem::Fn(item) => Some(item.sig.ident.to_string()),
                syn::TraitItem::Type(item) => Some(item.ident.to_string()),
                _ => None,
            })),
            syn::Item::Impl(syn::ItemImpl { trait_: None, items, .. }) => {
                self.members.extend(items.iter().filter_map(|item| match item {
                    syn::ImplItem::Fn(item) => Some(item.sig.ident.to_string()),
                    _ => None,
                }));
            }
            syn::Item::Macro(call) => self.scan_macro(call.mac.tokens.clone(), true, false),
            syn::Item::Use(import) => {
                for leaf in super::scopes::imports(&import.tree, &[]) {
                    self.types.extend(leaf.name.clone().filter(|_| leaf.path.contains(&"primitive".into())));
                    self.fixed.extend(leaf.name);
                }
            }
            _ => {}
        }
        visit::visit_item(self, item);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        self.scan_macro(call.tokens.clone(), false, call.path.get_ident().is_some_and(takes_format));
    }

    fn visit_pat_ident(&mut self, pattern: &syn::PatIdent) {
        self.variables.insert(pattern.ident.to_string());
        visit::visit_pat_ident(self, pattern);
    }

    fn visit_field(&mut self, field: &syn::Field) {
        self.fields.extend(field.ident.iter().map(Ident::to_string));
        visit::visit_field(self, field);
    }

    fn visit_impl_item_fn(&mut self, method: &syn::ImplItemFn) {
        self.methods.insert(method.sig.ident.to_string());
        visit::visit_impl_item_fn(self, method);
    }

    fn visit_trait_item_fn(&mut self, method: &syn::TraitItemFn) {
        self.methods.insert(method.sig.ident.to_string());
        visit::visit_trait_item_fn(self, method);
    }
}
