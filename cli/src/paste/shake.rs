//! Finds what `main` can reach.
//!
//! An item is live if a live path leads to it, and an `impl` if all of our types and traits in its heading are. A method
//! is live if its `impl` or trait is and live code has a member of that name. The methods of `std`'s traits all stay.

use super::mentions::Mentions;
use super::scopes::{Place, Scopes, is_item_macro};
use super::variants::{Pruner, Unmade};
use quote::{ToTokens, quote};
use std::collections::BTreeSet;
use syn::visit::Visit;
use syn::visit_mut::VisitMut;
use syn::{ImplItem, Item, TraitItem};

struct Live<'a> {
    scopes: &'a Scopes<'a>,
    items: BTreeSet<Place>,
    members: BTreeSet<String>,
    macros: BTreeSet<String>,
    unmade: Unmade,
    has_settled: bool,
    /// Those that have been followed, each from its module.
    paths: BTreeSet<(usize, Vec<String>)>,
}

impl Live<'_> {
    fn size(&self) -> [usize; 2] {
        [self.items.len() + self.members.len() + self.macros.len() + self.paths.len(), self.unmade.count()]
    }

    fn places(&self, module: usize, path: &[String]) -> impl Iterator<Item = Place> + use<> {
        self.scopes.find(module, path).0.items.into_iter().map(|item| item.0)
    }

    fn follow(&mut self, module: usize, path: Vec<String>) {
        if self.paths.insert((module, path.clone())) {
            let (found, _) = self.scopes.find(module, &path);
            self.items.extend(found.items.into_iter().map(|item| item.0));
            found.imported.into_iter().for_each(|(importer, path)| self.follow(importer, path));
        }
    }

    fn read(&mut self, module: usize, code: impl ToTokens) {
        let Mentions { paths, members, macros } = Mentions::of(code.into_token_stream());
        self.members.extend(members);
        self.macros.extend(macros);
        paths.into_iter().for_each(|path| self.follow(module, path));
    }

    fn uses(&self, module: usize) -> bool {
        self.items.range((module, 0)..(module + 1, 0)).next().is_some()
    }

    fn calls(&self, method: &syn::Signature) -> bool {
        self.members.contains(&method.ident.to_string())
    }

    /// Whether an item that no path leads to is needed all the same.
    fn implies(&self, place @ (module, _): Place) -> bool {
        match self.scopes.item(place) {
            Item::Impl(syn::ItemImpl { trait_, self_ty, .. }) => {
                let implemented = trait_.iter().map(|(path, _)| path);
                let heading = Mentions::of(quote!(#(#implemented)* for #self_ty)).paths;
                let mut named = heading.iter().flat_map(|path| self.places(module, path));
                named.all(|place| self.items.contains(&place) || is_item_macro(self.scopes.item(place)))
            }
            // Calling a trait's method does not name the trait.
            Item::Trait(declared) => {
                let sees = |user: usize| {
                    let name = [declared.ident.to_string()];
                    let unnamed = self.scopes.0[user].imports.iter().filter(|import| import.path.ends_with(&name));
                    let mut paths = unnamed.map(|import| &import.path[..]).chain([&name[..]]);
                    paths.any(|path| self.places(user, path).any(|found| found == place))
                };
                // The root sees every public trait, but only passes them on.
                declared.items.iter().any(|item| matches!(item, TraitItem::Fn(method) if self.calls(&method.sig)))
                    && (1..self.scopes.0.len()).any(|user| self.uses(user) && sees(user))
            }
            Item::Macro(syn::ItemMacro { ident: Some(name), .. }) => self.macros.contains(&name.to_string()),
            Item::Macro(_) => self.uses(module),
            _ => false,
        }
    }

    /// The item without its dead methods and arms.
    fn trimmed(&self, place @ (module, _): Place) -> Item {
        let mut item = self.scopes.item(place).clone();
        let is_ours = |path: &syn::Path| {
            let names: Vec<_> = path.segments.iter().map(|segment| segment.ident.to_string()).collect();
            self.places(module, &names).next().is_some()
        };
        match &mut item {
            Item::Trait(declared) => {
                declared.items.retain(|item| !matches!(item, TraitItem::Fn(method) if !self.calls(&method.sig)))
            }
            Item::Impl(block) if block.trait_.as_ref().is_none_or(|(path, _)| is_ours(path)) => {
                block.items.retain(|item| !matches!(item, ImplItem::Fn(method) if !self.calls(&method.sig)));
            }
            _ => {}
        }
        Pruner { unmade: &self.unmade, has_settled: self.has_settled }.visit_item_mut(&mut item);
        item
    }

    fn grow(&mut self) {
        for (module, scope) in self.scopes.0.iter().enumerate() {
            for place in (0..scope.items.len()).map(|number| (module, number)) {
                if self.items.contains(&place) || self.implies(place) {
                    self.items.insert(place);
                    let item = self.trimmed(place);
                    self.unmade.visit_item(&item);
                    self.read(module, item);
                    // A macro may implement a trait's methods, and they cannot be dropped from it.
                    if let Item::Macro(definition) = self.scopes.item(place) {
                        self.members.extend(Mentions::of(definition.mac.tokens.clone()).paths.concat());
                    }
                }
            }
        }
    }
}

/// The live items, each with the number of its module.
pub fn shake(scopes: &Scopes) -> Vec<(usize, Item)> {
    let ([members, macros], unmade) = (Default::default(), Unmade::of(scopes.0.iter().flat_map(|module| module.items)));
    let mut live =
        Live { scopes, items: BTreeSet::new(), members, macros, unmade, has_settled: false, paths: BTreeSet::new() };
    live.read(0, quote!(main));
    for has_settled in [false, true] {
        let mut size = [0; 2];
        while size != live.size() {
            (size, live.has_settled) = (live.size(), has_settled);
            live.grow();
        }
    }
    live.items.iter().map(|&place| (place.0, live.trimmed(place))).collect()
}
