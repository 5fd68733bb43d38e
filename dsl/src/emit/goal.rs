//! An aggregate's goal as the runtime names it, and its answer as the spec's type.

use super::{Emitter, variant};
use crate::diagnostic::Span;
use crate::ir::{Expr, Goal, Op, Type};
use bitdp_runtime::Valuation;
use proc_macro2::TokenStream;
use quote::quote;

/// Whether some weight is known only modulo the count's modulus.
pub(super) fn has_residue_weights<'e>(goal: &Goal, mut weights: impl Iterator<Item = &'e Expr>) -> bool {
    matches!(goal, Goal::CountMod(_))
        && weights.any(|weight| weight.op == Op::Convert && matches!(weight.args[0].ty, Type::Residue(_)))
}

impl Emitter<'_> {
    pub(super) fn goal(&self, goal: &Goal) -> TokenStream {
        let goal = match goal {
            Goal::CountMod(modulus) => {
                let modulus = self.value(modulus);
                quote!(CountMod(#modulus))
            }
            Goal::Valued(valuation) => {
                let valuation = variant(valuation);
                quote!(Valued(rt::Valuation::#valuation))
            }
            plain => variant(plain),
        };
        quote!(rt::Goal::#goal)
    }

    /// The call that gives it from an `Answer`.
    pub(super) fn typed_answer(&self, goal: &Goal, span: Span) -> TokenStream {
        let at = self.at(span);
        match *goal {
            Goal::Count => quote!(count()),
            Goal::Min | Goal::Max => quote!(best(#at)?),
            Goal::CountMod(_) | Goal::Grundy => quote!(best(#at)?.unwrap_or(0)),
            Goal::Any | Goal::Game => quote!(truth()),
            Goal::Valued(Valuation::Sum) => quote!(into_real(rt::Valuation::Sum, #at)?.unwrap_or(0.0)),
            Goal::Valued(Valuation::Bottleneck(_)) => quote!(into_bottleneck(#at)?),
            Goal::Valued(valuation) => {
                let valuation = variant(valuation);
                quote!(into_real(rt::Valuation::#valuation, #at)?)
            }
        }
    }
}
