//! Names each function's variables by their rank in it, so that all functions share the same few short names.

use super::flatten::MARK;
use super::mentions::Mentions;
use super::names::Names;
use super::rename::{Use, Within, commonest_first, rewrite};
use quote::ToTokens;
use std::collections::{BTreeMap, BTreeSet};
use syn::visit::{self, Visit};
use syn::visit_mut::VisitMut;

pub struct Locals<'a>(pub &'a Names);

/// The names that a function may use for fields with no dot before them, as in `Point { x, y: 0 }`.
#[derive(Default)]
struct Labels(BTreeSet<String>);

impl Visit<'_> for Labels {
    fn visit_field_value(&mut self, field: &syn::FieldValue) {
        self.0.insert(field.member.to_token_stream().to_string());
        visit::visit_field_value(self, field);
    }

    fn visit_field_pat(&mut self, field: &syn::FieldPat) {
        self.0.insert(field.member.to_token_stream().to_string());
        visit::visit_field_pat(self, field);
    }

    fn visit_field(&mut self, field: &syn::Field) {
        self.0.extend(field.ident.iter().map(ToString::to_string));
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        if call.tokens.to_string().contains(" {") {
            self.0.extend(Mentions::of(call.tokens.clone()).paths.concat());
        }
    }
}

impl Locals<'_> {
    fn number(&self, signature: &mut syn::Signature, body: &mut syn::Block) {
        let (mut labels, mut counts, code) = (Labels::default(), BTreeMap::new(), quote::quote!(#signature #body));
        labels.visit_signature(signature);
        labels.visit_block(body);
        rewrite(code.clone(), self.0, Within::Code, &mut |name, usage| {
            let is_label = self.0.fields.contains(name) && labels.0.contains(name);
            if usage == Use::Free && self.0.may_be_local(name) && !is_label {
                *counts.entry(name.into()).or_default() += 1;
            }
            None
        });
        let order = commonest_first(counts);
        let numbered = rewrite(code, self.0, Within::Code, &mut |name, usage| {
            let rank = order.iter().position(|known| usage == Use::Free && known.0 == name)?;
            Some(format!("local{MARK}rank{rank}"))
        });
        if let Ok(syn::ItemFn { sig, block, .. }) = syn::parse2(numbered) {
            (*signature, *body) = (sig, *block);
        }
    }
}

impl VisitMut for Locals<'_> {
    fn visit_item_fn_mut(&mut self, function: &mut syn::ItemFn) {
        self.number(&mut function.sig, &mut function.block);
    }

    fn visit_impl_item_fn_mut(&mut self, method: &mut syn::ImplItemFn) {
        self.number(&mut method.sig, &mut method.block);
    }
}
