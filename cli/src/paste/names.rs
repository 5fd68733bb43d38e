//! Sorts a file's names into those that may be changed and those that may not.
//!
//! Variables, fields, functions and the names that flattening made are ours to rename. Methods, variants and associated
//! items are not, since only types tell ours from `std`'s. Nor is any name that `std` might lend to the same code.

use super::flatten::MARK;
use super::mentions::{captured, is_punct};
use proc_macro2::{Ident, TokenStream, TokenTree};
use std::collections::BTreeSet;
use syn::visit::{self, Visit};

/// The primitive types, the prelude's functions, and the fields of ranges.
const FROM_STD: &str = "bool char str f32 f64 i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize std core alloc main \
    start end drop size_of size_of_val align_of align_of_val";

#[derive(Default)]
pub struct Names {
    fixed: BTreeSet<String>,
    methods: BTreeSet<String>,
    pub functions: BTreeSet<String>,
    pub variables: BTreeSet<String>,
    pub fields: BTreeSet<String>,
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
        names.fixed.extend(names.functions.intersection(&names.methods).cloned());
        names
    }

    pub fn of_item(item: &syn::Item) -> Names {
        let mut names = Names::default();
        names.visit_item(item);
        names
    }

    pub fn may_change(&self, name: &str) -> bool {
        let is_ours = self.functions.contains(name) || self.variables.contains(name) || self.fields.contains(name);
        name.contains(MARK) || is_ours && name.starts_with(char::is_lowercase) && !self.fixed.contains(name)
    }

    pub fn is_only_variable(&self, name: &str) -> bool {
        !(name.contains(MARK) || self.functions.contains(name) || self.fields.contains(name))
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
                TokenTree::Literal(literal) if !std::mem::take(&mut is_format) => self.fixed.extend(captured(literal)),
                _ => {}
            }
        }
    }
}

impl Visit<'_> for Names {
    fn visit_item(&mut self, item: &syn::Item) {
        match item {
            syn::Item::Fn(function) => {
                self.functions.insert(function.sig.ident.to_string());
            }
            syn::Item::Macro(syn::ItemMacro { ident: Some(name), .. }) => self.fix(name),
            syn::Item::Macro(call) => self.scan_macro(call.mac.tokens.clone(), true, false),
            syn::Item::Use(import) => {
                for leaf in super::scopes::imports(&import.tree, &[]) {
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
