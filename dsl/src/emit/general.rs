//! The two ways to take any paths: as a table over all states, and with their moves traced for a search.

use super::tables::Filling;
use super::{Emitter, number};
use crate::analyse::recurrence::Tabled;
use crate::analyse::stages::{Make, Transform};
use crate::analyse::trace::TracedMoves;
use crate::ir::Move;
use crate::plan::PathPlan;
use bitdp_runtime::Pair;
use proc_macro2::TokenStream;
use quote::quote;

impl Emitter<'_> {
    pub(super) fn traced_moves(&self) -> Option<&TracedMoves> {
        self.plan.general.as_ref().filter(|_| self.has_lanes())?.traced.as_ref().ok()
    }

    pub(super) fn moves_in_lanes(&self, TracedMoves { paths, valid, moves, accept }: &TracedMoves) -> TokenStream {
        let (vars, places) = (paths.parts.iter().map(|part| self.var(part.var)), (0..paths.parts.len()).map(number));
        let (bind, step) = (quote!(#(let #vars = state[#places];)*), self.var(paths.step));
        let valid_cells = self.earlier_cells(paths.valid.iter(), &[], &quote!(&[]));
        let cells = self.earlier_cells(paths.transitions.iter().flat_map(Move::exprs), &[], &quote!(&[]));
        let (valid, moves) = self.while_filling(Filling::Stage, || {
            (self.traced(valid), moves.iter().map(|one| self.steps(one)).collect::<Vec<_>>())
        });
        let accept = accept.as_ref().map_or(quote!(&|_, _| Err(rt::declined())), |accept| {
            let cells = self.earlier_cells([&paths.accept].into_iter(), &[], &quote!(&[]));
            let accept = self.while_filling(Filling::Stage, || self.traced(accept));
            quote!(&|lanes, state| { #cells #bind Ok(#accept) })
        });
        quote! {
            rt::TracedMoves {
                parts: &parts,
                words: layout.words(),
                run,
                valid: &|lanes, state| { #valid_cells #bind Ok(#valid) },
                moves: &|lanes, state, #step, moves| { #cells #bind #(#moves?;)* Ok(()) },
                accept: #accept,
            }
        }
    }

    /// Defines `tabled`. Without traces it would be no match for moves that are listed.
    pub(super) fn tabled(&self, plan: &PathPlan) -> Option<TokenStream> {
        let Tabled { table, staged, pair, answer } = self.plan.general.as_ref()?.tabled.as_ref().ok()?;
        let mask = match plan {
            _ if pair.is_some() && !self.has_lanes() => return None,
            PathPlan::Lattice(lattice) if lattice.listing.is_some() && !self.has_lanes() => return None,
            PathPlan::Sweep(..) if !self.has_lanes() => return None,
            PathPlan::Transfer(_) if self.detail == super::Detail::Lean => return None,
            PathPlan::Lattice(_) => quote!(Some(rules.mask)),
            _ => quote!(None),
        };
        let (name, axes) = (&self.names.tables[*table], self.axes(&self.spec.tables[*table].parameters));
        let pair = pair.map_or(quote!(None), |Pair { axes, is_nested }| {
            let axes = axes.map(number);
            quote!(Some(rt::Pair { axes: [#(#axes),*], is_nested: #is_nested }))
        });
        let is_split = |make: &Make| matches!(make, Make::Transform { transform: Transform::Splits(..), .. });
        let each = match staged.stages.iter().any(|stage| is_split(&stage.make)) {
            true => quote!(1.5f64.powf(bits)),
            false => quote!(8.0 * bits),
        };
        let noting = (!staged.stages.is_empty()).then(|| quote!(filler.transforms(&#axes, |bits| #each)?;));
        let earlier = self.earlier_cells([answer].into_iter(), &[], &quote!(&#axes));
        let (filled, answer) =
            self.while_filling(Filling::Stage, || (self.staged(&[*table], staged), self.value(answer)));
        Some(quote! {
            let tabled = rt::Tabled {
                axes: &|| Ok(#axes.to_vec()),
                mask: #mask,
                pair: #pair,
                answer: &|filler| { #noting let #name = #filled; #earlier Ok(#answer) },
            };
        })
    }
}
