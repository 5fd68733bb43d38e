//! Arithmetic in lanes. A mask is an integer there.

use super::Batch;
use crate::emit::expr::symbol;
use crate::emit::whole;
use crate::ir::{Binary, Expr, Op, Type};
use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote};

pub(super) fn integer(value: i64) -> TokenStream {
    let literal = Literal::i64_suffixed(value);
    if value < 0 { whole(quote!(#literal)) } else { quote!(#literal) }
}

impl Batch<'_> {
    /// Every position of a mask's width.
    fn all(&mut self, ty: &Type) -> TokenStream {
        let width = self.emitter.width(ty);
        self.bind(&quote!(i64), &quote!(rt::lane_width(#width)?))
    }

    fn modulus(&mut self, modulus: &Expr) -> TokenStream {
        let modulus = self.emitter.modulus(modulus);
        self.bind(&quote!(i64), &modulus)
    }

    /// `None`, with nothing emitted, if the operation has no vector form.
    pub(super) fn scalar(&mut self, expr: &Expr) -> Option<TokenStream> {
        let (from, to) = (&expr.args.first()?.ty, &expr.ty);
        let has_form = match expr.op {
            Op::Convert => !matches!((from, to), (Type::Real, _) | (Type::Tuple(..), _)),
            Op::Binary(_) | Op::Not | Op::Cut | Op::Within | Op::Has | Op::Bit | Op::Full => true,
            Op::Lowest | Op::Popcount | Op::Abs => true,
            _ => false,
        };
        if !has_form {
            return None;
        }
        let (parts, on): (Vec<TokenStream>, _) =
            (expr.args.iter().map(|arg| self.part(arg)).collect(), self.on.clone());
        Some(whole(match (&expr.op, &parts[..], to) {
            (Op::Binary(binary), [a, b], _) => self.operate(*binary, [a, b], to),
            (Op::Not | Op::Cut, [mask], Type::Mask(_)) => {
                let (operator, all) = (if expr.op == Op::Not { quote!(^) } else { quote!(&) }, self.all(to));
                quote!(#mask #operator #all)
            }
            (Op::Not, [value], _) => quote!(!#value),
            (Op::Within, [value, low, high], _) => {
                quote!(checks.need(#value, (#low <= #value) & (#value <= #high), #on))
            }
            (Op::Has, [mask, position], _) => {
                let width = self.emitter.width(from);
                let width = self.bind(&quote!(i64), &quote!(i64::min(#width, 63)));
                quote!(checks.need(rt::lane_has(#mask, #position), (0 <= #position) & (#width > #position), #on))
            }
            (Op::Bit, [position], _) => quote!(checks.bit(#position, #on)),
            (Op::Full, [count], _) => quote!(i64::wrapping_sub(checks.bit(#count, #on), 1)),
            (Op::Lowest, [mask], _) => quote!(#mask & i64::wrapping_neg(#mask)),
            (Op::Popcount, [mask], _) => quote!(i64::from(i64::count_ones(#mask))),
            (Op::Abs, [value], Type::Real) => quote!(f64::abs(#value)),
            (Op::Abs, [value], _) => quote!(checks.sub(i64::max(#value, 0), i64::min(#value, 0), #on)),
            (_, parts, _) => self.convert(&parts[0], from, to),
        }))
    }

    fn convert(&mut self, value: &TokenStream, from: &Type, to: &Type) -> TokenStream {
        let on = self.on.clone();
        match (from, to) {
            (Type::Bool, _) => quote!(i64::from(#value)),
            (Type::Int, Type::Real) => quote!(#value as f64),
            (Type::Int, Type::Mask(_)) => quote!(checks.need(#value, #value >= 0, #on)),
            (Type::Int, Type::Residue(modulus)) => {
                let modulus = self.modulus(modulus);
                quote!(checks.residue(#value, #modulus, #on))
            }
            (Type::Mask(_), Type::Mask(Some(_))) => {
                let all = self.all(to);
                quote!(checks.need(#value, #value <= #all, #on))
            }
            _ => value.clone(),
        }
    }

    /// `ty` is the type of the result.
    pub(super) fn operate(&mut self, binary: Binary, [a, b]: [&TokenStream; 2], ty: &Type) -> TokenStream {
        let (operator, name, on) = (symbol(binary), format!("{binary:?}").to_lowercase(), self.on.clone());
        match (ty, binary) {
            _ if binary.is_bitwise() => whole(quote!(#a #operator #b)),
            (Type::Real, _) => quote!(checks.finite(#a #operator #b, #on)),
            (Type::Mask(Some(_)), Binary::Shl) => {
                let all = self.all(ty);
                quote!(checks.shift_up(#a, #b, #all, #on))
            }
            (Type::Residue(modulus), _) => {
                let prefix = if binary == Binary::Mul { "lane_mod" } else { "mod" };
                let (function, modulus) = (format_ident!("{prefix}_{name}"), self.modulus(modulus));
                quote!(rt::#function(#a, #b, #modulus))
            }
            _ => {
                let function = format_ident!("{name}");
                quote!(checks.#function(#a, #b, #on))
            }
        }
    }
}
