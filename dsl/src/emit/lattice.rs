//! A lattice: the loops that list its moves.

use super::Emitter;
use super::paths::nested;
use crate::analyse::cubes::Union;
use crate::analyse::listing::{Listed, Listing, Test};
use crate::ir::Paths;
use crate::plan::Lattice;
use proc_macro2::TokenStream;
use quote::quote;

/// The one that takes `rules`, if the moves are listed.
pub(super) fn engines(lattice: &Lattice) -> Vec<TokenStream> {
    let listed = lattice.listing.iter().map(|_| if lattice.packed { quote!(Packed) } else { quote!(Listed) });
    listed.map(|engine| quote!(rt::#engine { lattice: &rules })).collect()
}

impl Emitter<'_> {
    /// Defines `rules`.
    pub(super) fn lattice(&self, lattice: &Lattice, paths: &Paths) -> TokenStream {
        let mask = (0..lattice.part).fold(quote!(parts), |pair, _| quote!(#pair.1));
        let mask = if lattice.part + 1 < paths.parts.len() { quote!(#mask.0) } else { mask };
        // Before Rust 1.89, which exports must build on, `Some(...)` does not keep the listing's closures alive.
        let listed = lattice.listing.iter().map(|listing| self.listing(listing, paths));
        let listing = if lattice.listing.is_some() { quote!(Some(rules)) } else { quote!(None) };
        quote! {
            #(let rules = #listed;)*
            let rules = rt::Lattice { mask: &#mask, bits: layout.bits(), listing: #listing };
        }
    }

    fn listing(&self, listing: &Listing, paths: &Paths) -> TokenStream {
        let state = self.state(paths);
        let state = (paths.parts.len() > 1).then(|| quote!(let #state = parts.get(key);));
        let step = paths.steps.as_ref().map(|_| self.var(paths.step)).into_iter();
        let (level, levelled) = (listing.level.map(|level| self.var(level)).into_iter(), listing.level.is_some());
        let bind = quote!(#state #(let #step = open.step;)* #(let #level = open.level();)*);
        let [moves, endings] = [&listing.moves, &listing.endings]
            .map(|list| list.iter().map(|one| self.listed(one)).collect::<TokenStream>());
        let (stops, invalid) =
            (self.cubes(&listing.stops, &quote!(rules.stops)), self.cubes(&listing.invalid, &quote!(rules.invalid)));
        quote! {
            rt::Listing {
                levelled: #levelled,
                moves: &|key, open, rules| { #bind #moves #stops #invalid Ok(()) },
                accept: &|key, open, rules| { #bind #endings Ok(()) },
            }
        }
    }

    fn cubes(&self, families: &Union, list: &TokenStream) -> TokenStream {
        let loops = families.iter().map(|family| {
            let [ones, zeros] = [&family.ones, &family.zeros].map(|masks| {
                masks
                    .iter()
                    .map(|mask| self.value(mask))
                    .reduce(|all, mask| quote!(#all | #mask))
                    .unwrap_or(quote!(EMPTY))
            });
            self.each(&family.clauses, quote!(#list.add(#ones, #zeros)?;))
        });
        loops.collect()
    }

    fn listed(&self, one: &Listed) -> TokenStream {
        let weight = self.value(&one.weight);
        let record = one.target.as_ref().map_or(quote!(rules.accept(&open, #weight)?;), |(values, from_full)| {
            let (target, from_full) = (nested(values.iter().map(|value| self.value(value))), self.value(from_full));
            quote! {
                let target = #target;
                if parts.holds(&target) { rules.allow(&open, &parts, &target, #from_full, #weight)?; }
            }
        });
        one.tests.iter().rev().fold(record, |body, test| match test {
            Test::Fixed(clause) => self.each(std::slice::from_ref(clause), body),
            Test::Union { families, inside } => {
                let cubes = self.cubes(families, &quote!(cubes));
                quote!(if let Some(open) = open.union(#inside, &|cubes| { #cubes Ok(()) })? { #body })
            }
            Test::Tally { mask, cell, amount, total, allowed } => {
                let (mask, cell, total) = (mask.iter().map(|mask| self.value(mask)), self.var(*cell), self.var(*total));
                let (amount, allowed) = (self.value(amount), self.value(allowed));
                quote!(if let Some(open) = open.tally([#(#mask),*], &|#cell| Ok(#amount), &|#total| Ok(#allowed))? { #body })
            }
        })
    }
}
