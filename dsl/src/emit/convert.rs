//! Conversions between types.

use super::{Emitter, number};
use crate::diagnostic::Span;
use crate::ir::{Expr, Op, Type};
use proc_macro2::TokenStream;
use quote::quote;

impl Emitter<'_> {
    pub(super) fn modulus(&self, modulus: &Expr) -> TokenStream {
        self.value(&if matches!(modulus.op, Op::Int(_)) {
            modulus.clone()
        } else {
            modulus.clone().wrap(Op::Modulus, Type::Int)
        })
    }

    pub(super) fn convert(&self, from: &Expr, to: &Type, span: Span) -> TokenStream {
        let at = self.at(span);
        if from.ty.item().is_some() && to.item().is_some() {
            let list = self.place(from);
            return match to {
                Type::Tuple(_, len) => {
                    let len = number(*len);
                    quote!(rt::tuple::<_, #len>(&#list, #at)?)
                }
                _ => quote!(#list.to_vec()),
            };
        }
        let value = self.value(from);
        match (&from.ty, to) {
            (Type::Int | Type::Big | Type::Residue(_), Type::Printed) => quote!(rt::printed_integer(#value)),
            (Type::Maybe(number), Type::Printed)
                if matches!(**number, Type::Int | Type::Big | Type::Residue(_) | Type::Real) =>
            {
                let print = if matches!(**number, Type::Real) { quote!(printed_real) } else { quote!(printed_integer) };
                quote!(#value.map_or_else(|| rt::join(&[&"none"]), rt::#print))
            }
            (Type::Real, Type::Printed) => quote!(rt::printed_real(#value)),
            (_, Type::Printed) => quote!(rt::join(&[&#value])),
            (_, Type::Maybe(_)) => quote!(Some(#value)),
            (Type::Maybe(_), _) => quote!(rt::present(#value, #at)?),
            (Type::Int, Type::Big) => quote!(rt::int_to_big(#value)),
            (Type::Int, Type::Real) => quote!(#value as f64),
            (Type::Int, Type::Mask(_)) => quote!(rt::int_to_mask(#value, #at)?),
            (Type::Int | Type::Big, Type::Residue(modulus)) => {
                let modulus = self.modulus(modulus);
                if matches!(from.ty, Type::Int) {
                    quote!(rt::residue(#value, #modulus))
                } else {
                    quote!(rt::big_residue(&#value, #modulus))
                }
            }
            (Type::Int, Type::Char) => quote!(rt::int_to_char(#value, #at)?),
            (Type::Char, _) => quote!(#value as i64),
            (Type::Text, _) => quote!(#value.chars().collect::<Vec<char>>()),
            (Type::Big, Type::Real) => quote!(rt::big_to_real(&#value, #at)?),
            (Type::Big, _) => quote!(rt::big_to_int(&#value, #at)?),
            (Type::Mask(_), Type::Int) => quote!(rt::mask_to_int(#value, #at)?),
            (Type::Mask(_), Type::Mask(Some(_))) => {
                let width = self.width(to);
                quote!(rt::fit(#value, #width, #at)?)
            }
            (Type::Real, _) => quote!(rt::real_to_int(#value, #at)?),
            (Type::Bool, _) => quote!(i64::from(#value)),
            _ => value,
        }
    }
}
