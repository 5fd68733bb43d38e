//! Hands a spec's paths to a query, such as listing or sampling, in place of solving.

use super::{Emitter, number};
use crate::ir::{Expr, Move, Paths, VarId};
use proc_macro2::TokenStream;
use quote::quote;

/// The one of these parts that a condition reads, if it reads just one.
fn only_part(condition: &Expr, parts: &[VarId]) -> Option<usize> {
    let mut read = (0..parts.len()).filter(|&part| condition.uses(&|var| var == parts[part]));
    read.next().filter(|_| read.next().is_none())
}

impl Emitter<'_> {
    /// Needs `task`, `parts` and `is_valid` in scope.
    pub(super) fn query(&self, paths: &Paths) -> TokenStream {
        let steady = !paths.transitions.iter().flat_map(Move::exprs).any(|expr| expr.uses(&|var| var == paths.step));
        let weights = paths.starts.iter().chain(&paths.transitions).map(|one| &one.weight);
        let residue_weights = super::goal::has_residue_weights(&paths.goal, weights.chain([&paths.accept_weight]));
        let vars: Vec<VarId> = paths.parts.iter().map(|part| part.var).collect();
        let names = vars.iter().map(|&var| &self.spec.var(var).name);
        let codings = vars.iter().enumerate().filter_map(|(part, &var)| {
            let (part, coding) = (number(part), super::variant(self.spec.var(var).coding?));
            Some(quote!((#part, rt::Coding::#coding)))
        });
        let state = self.state(paths);
        let (accept, weight) = (self.unless_lifted(&self.plan.endings, &vars), self.value(&paths.accept_weight));
        let pinned = self.plan.endings.iter().filter_map(|condition| only_part(condition, &vars)).map(number);
        quote! {
            if let Some(query) = query {
                return query.report(&task, &rt::Details {
                    steady: #steady,
                    residue_weights: #residue_weights,
                    names: &[#(#names),*],
                    codings: &[#(#codings),*],
                    parts: &parts,
                    valid: &|key| is_valid(&parts.get(key)),
                    accept_any: &|key, lifted| { let #state = parts.get(key); Ok(if #accept { Some(#weight) } else { None }) },
                    pinned: &[#(#pinned),*],
                }, run).map(rt::Reply::Reported);
            }
        }
    }

    /// All the conditions, but for those that read `parts[lifted]` and no other part.
    pub(super) fn unless_lifted(&self, conditions: &[Expr], parts: &[VarId]) -> TokenStream {
        let liftable = |condition: &Expr| match (only_part(condition, parts).map(number), self.value(condition)) {
            (Some(only), holds) => super::whole(quote!(lifted == #only || #holds)),
            (None, holds) => holds,
        };
        conditions.iter().map(liftable).reduce(|all, one| quote!(#all && #one)).unwrap_or(quote!(true))
    }
}
