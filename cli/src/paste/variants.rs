//! Drops the arms of a `match` that no value can take, since live code never makes their variant.
//!
//! This is what leaves out the semirings of other aggregates.

use super::mentions::Mentions;
use quote::ToTokens;
use std::collections::BTreeSet;
use syn::visit::{self, Visit};
use syn::visit_mut::{self, VisitMut};
use syn::{BinOp, Expr, Item, Pat, parse_quote};

/// Dropping an arm can leave a type unknown, so only these are pruned, whose matches are written with that in mind.
const PRUNED: [&str; 7] = ["Goal", "Valuation", "Cells", "Numbers", "Join", "Combine", "Worth"];

/// Their variants that no live code has been seen to make, each with its enum's name.
#[derive(Default)]
pub struct Unmade(BTreeSet<(String, String)>);

fn names(path: &syn::Path) -> Vec<String> {
    path.segments.iter().map(|segment| segment.ident.to_string()).collect()
}

impl Unmade {
    pub fn of<'a>(items: impl Iterator<Item = &'a Item>) -> Unmade {
        let enums = items.filter_map(|item| if let Item::Enum(declared) = item { Some(declared) } else { None });
        let variants = enums.flat_map(|declared| declared.variants.iter().map(move |variant| (declared, variant)));
        let pruned = variants.filter(|(declared, _)| PRUNED.iter().any(|name| declared.ident == name));
        Unmade(pruned.map(|(declared, variant)| (declared.ident.to_string(), variant.ident.to_string())).collect())
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    fn make(&mut self, path: &[String]) {
        if let [.., owner, variant] = path {
            self.0.retain(|unmade| unmade.1 != *variant || unmade.0 != *owner && owner != "Self");
        }
    }

    fn has(&self, path: &syn::Path) -> bool {
        matches!(&names(path)[..], [.., owner, variant] if self.0.contains(&(owner.clone(), variant.clone())))
    }

    fn never_matches(&self, pattern: &Pat) -> bool {
        match pattern {
            Pat::Path(plain) => self.has(&plain.path),
            Pat::Struct(record) => self.has(&record.path),
            Pat::TupleStruct(tuple) => self.has(&tuple.path) || tuple.elems.iter().any(|one| self.never_matches(one)),
            Pat::Tuple(tuple) => tuple.elems.iter().any(|one| self.never_matches(one)),
            Pat::Or(choice) => choice.cases.iter().all(|case| self.never_matches(case)),
            Pat::Guard(guarded) => self.never_matches(&guarded.pat),
            _ => false,
        }
    }
}

/// Notes the variants that some code makes. Comparing with one does not make it.
impl Visit<'_> for Unmade {
    fn visit_pat(&mut self, pattern: &Pat) {
        if let Pat::Guard(guarded) = pattern {
            self.visit_expr(&guarded.guard);
        }
    }

    fn visit_expr(&mut self, expr: &Expr) {
        match expr {
            Expr::Path(syn::ExprPath { path, .. }) | Expr::Struct(syn::ExprStruct { path, .. }) => {
                self.make(&names(path))
            }
            Expr::Binary(syn::ExprBinary { left, op: BinOp::Eq(_) | BinOp::Ne(_), right, .. })
                if matches!(**right, Expr::Path(_)) =>
            {
                return self.visit_expr(left);
            }
            _ => {}
        }
        visit::visit_expr(self, expr);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        let is_pattern = |token: &_| call.path.is_ident("matches") && super::mentions::is_punct(Some(token), ',');
        let code = call.tokens.clone().into_iter().take_while(|token| !is_pattern(token));
        Mentions::of(code.collect()).paths.iter().for_each(|path| self.make(path));
    }
}

pub struct Pruner<'a> {
    pub unmade: &'a Unmade,
    /// Until the search has settled, a match with no live arm may yet gain one. After it, such a match stays whole.
    pub has_settled: bool,
}

impl VisitMut for Pruner<'_> {
    /// A variant that is never made need not keep the types in it alive.
    fn visit_item_enum_mut(&mut self, declared: &mut syn::ItemEnum) {
        let unmade = declared
            .variants
            .iter_mut()
            .filter(|one| self.unmade.0.contains(&(declared.ident.to_string(), one.ident.to_string())));
        for field in unmade.flat_map(|variant| &mut variant.fields) {
            if field.ty.to_token_stream().to_string().starts_with(char::is_uppercase) {
                field.ty = parse_quote!(());
            }
        }
    }

    fn visit_expr_match_mut(&mut self, choice: &mut syn::ExprMatch) {
        let before = choice.arms.len();
        let stays_whole = self.has_settled && choice.arms.iter().all(|arm| self.unmade.never_matches(&arm.pat));
        choice.arms.retain(|arm| stays_whole || !self.unmade.never_matches(&arm.pat));
        if choice.arms.len() < before && !matches!(choice.arms.last(), Some(syn::Arm { pat: Pat::Wild(_), .. })) {
            choice.arms.last_mut().into_iter().for_each(|arm| arm.comma = Some(Default::default()));
            choice.arms.push(parse_quote!(_ => panic!()));
        }
        visit_mut::visit_expr_match_mut(self, choice);
    }
}
