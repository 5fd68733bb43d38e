//! Names each function's variables by their rank in it, so that all functions share the same few short names.

use super::flatten::MARK;
use super::names::Names;
use super::rename::{Within, commonest_first, rewrite};
use quote::ToTokens;
use std::collections::BTreeMap;
use syn::visit_mut::VisitMut;

pub struct Locals<'a>(pub &'a Names);

impl Locals<'_> {
    fn number<T: ToTokens + syn::parse::Parse>(&self, function: &mut T) {
        let mut counts = BTreeMap::<String, usize>::new();
        rewrite(function.to_token_stream(), self.0, Within::Code, &mut |name, may_change| {
            if may_change && self.0.is_only_variable(name) {
                *counts.entry(name.into()).or_default() += 1;
            }
            None
        });
        let order = commonest_first(counts);
        let numbered = rewrite(function.to_token_stream(), self.0, Within::Code, &mut |name, may_change| {
            order.iter().position(|known| may_change && known.0 == name).map(|rank| format!("local{MARK}rank{rank}"))
        });
        if let Ok(numbered) = syn::parse2(numbered) {
            *function = numbered;
        }
    }
}

impl VisitMut for Locals<'_> {
    fn visit_item_fn_mut(&mut self, function: &mut syn::ItemFn) {
        self.number(function);
    }

    fn visit_impl_item_fn_mut(&mut self, method: &mut syn::ImplItemFn) {
        self.number(method);
    }
}
