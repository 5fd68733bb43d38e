//! The hook through which listing, sampling and the like see a spec's paths.

use super::paths::nested;
use super::{Emitter, number};
use crate::ir::{Expr, Goal, Move, Op, Paths, Type, VarId};
use proc_macro2::TokenStream;
use quote::quote;

impl Emitter<'_> {
    /// Needs `model`, `parts`, `is_valid`, `solve` and, with `steps`, `step_count` in scope.
    pub(super) fn inquiry(&self, paths: &Paths, method: &TokenStream) -> TokenStream {
        let steps = if paths.steps.is_some() { quote!(Some(&step_count)) } else { quote!(None) };
        let steady = !paths.transitions.iter().flat_map(Move::exprs).any(|expr| expr.uses(&|var| var == paths.step));
        let is_residue = |weight: &Expr| weight.op == Op::Convert && matches!(weight.args[0].ty, Type::Residue(_));
        let mut weights = paths.starts.iter().chain(&paths.transitions).map(|one| &one.weight);
        let residue_weights =
            matches!(paths.goal, Goal::CountMod(_)) && (weights.any(is_residue) || is_residue(&paths.accept_weight));
        let vars: Vec<VarId> = paths.parts.iter().map(|part| part.var).collect();
        let names = vars.iter().map(|&var| &self.spec.var(var).name);
        let state = nested(vars.iter().map(|&var| self.var(var)).map(|var| quote!(#var)));
        let (accept, weight) = (self.unless_lifted(&self.plan.endings, &vars), self.value(&paths.accept_weight));
        quote! {
            if let Some(inquiry) = inquiry {
                return Err(inquiry(Some(&rt::Problem {
                    model: &model,
                    steps: #steps,
                    steady: #steady,
                    residue_weights: #residue_weights,
                    names: &[#(#names),*],
                    parts: &parts,
                    valid: &|key| is_valid(&parts.get(key)),
                    accept_any: &|key, lifted| { let #state = parts.get(key); Ok(if #accept { Some(#weight) } else { None }) },
                    method: rt::Method::#method,
                    solve: &solve,
                }), run));
            }
        }
    }

    /// All the conditions, but for those that read `parts[lifted]` and no other part.
    pub(super) fn unless_lifted(&self, conditions: &[Expr], parts: &[VarId]) -> TokenStream {
        let liftable = |condition: &Expr| {
            let read = (0..parts.len()).filter(|&part| condition.uses(&|var| var == parts[part]));
            match (&read.map(number).collect::<Vec<_>>()[..], self.value(condition)) {
                ([only], holds) => super::whole(quote!(lifted == #only || #holds)),
                (_, holds) => holds,
            }
        };
        conditions.iter().map(liftable).reduce(|all, one| quote!(#all && #one)).unwrap_or(quote!(true))
    }
}
