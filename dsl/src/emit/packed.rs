//! A packed game: the loops that list its cubes.

use super::Emitter;
use crate::analyse::cubes::{Cubes, Family};
use crate::ir::Expr;
use proc_macro2::TokenStream;
use quote::quote;

impl Emitter<'_> {
    pub(super) fn packed(&self, cubes: &Cubes) -> TokenStream {
        let moves = cubes.moves.iter().map(|(family, effect)| self.family(family, &quote!(allow), effect));
        let stops = cubes.stops.iter().map(|family| self.family(family, &quote!(stop), &[]));
        let invalid = cubes.invalid.iter().map(|family| self.family(family, &quote!(forbid), &[]));
        let width = self.value(&cubes.width);
        quote! {
            let rules = |rules: &mut rt::Rules| { #(#moves)* #(#stops)* #(#invalid)* Ok(()) };
            rt::packed(model, #width, &rules, run)
        }
    }

    fn family(&self, family: &Family, method: &TokenStream, effect: &[Expr]) -> TokenStream {
        let [ones, zeros] = [&family.ones, &family.zeros].map(|masks| {
            masks.iter().map(|mask| self.value(mask)).reduce(|all, mask| quote!(#all | #mask)).unwrap_or(quote!(EMPTY))
        });
        let effect = effect.iter().map(|mask| self.value(mask));
        self.each(&family.clauses, quote!(rules.#method(#ones, #zeros, #(#effect),*)?;))
    }
}
