//! The steps of a trace, as calls on the tracer `lanes`.

use super::{Emitter, number};
use crate::analyse::trace::{Steps, Traced};
use crate::ir::{Fold, Type};
use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};

impl Emitter<'_> {
    pub(super) fn traced(&self, traced: &Traced) -> TokenStream {
        let all = |items: &[Traced]| items.iter().map(|item| self.traced(item)).collect::<Vec<_>>();
        match traced {
            Traced::Constant(expr) => {
                let value = self.value(expr);
                quote!(lanes.of(#value))
            }
            Traced::Plain(expr) => self.value(expr),
            Traced::Flag(flag) => quote!(#flag),
            Traced::Valuation(valuation) => {
                let valuation = super::variant(valuation);
                quote!(rt::Valuation::#valuation)
            }
            Traced::Var(var) => {
                let var = self.var(*var);
                quote!(#var)
            }
            Traced::Call(name, args) => {
                let (name, args) = (format_ident!("{name}"), all(args));
                quote!(lanes.#name(#(#args),*))
            }
            Traced::Code(var, value) => {
                let (var, value) = (var.map(|var| self.var(var)), self.traced(value));
                quote!(&|#var| Ok(#value))
            }
            Traced::List(items) => {
                let items = all(items);
                quote!(lanes.list(&[#(#items),*]))
            }
            Traced::Entry(table, ty, indices) => {
                let (cells, ty, plane, indices) =
                    (self.cells_of(*table), self.ty(ty), number(self.plane(*table)), all(indices));
                quote!(#cells.read::<#ty>(lanes, #plane, &[#(#indices),*]))
            }
            Traced::Item(list, index) => {
                let (list, index) = (self.place(list), self.traced(index));
                quote!(lanes.item_of(&#list, #index))
            }
            Traced::Lookup(keys, value) => {
                let (vars, keys): (Vec<_>, Vec<_>) =
                    keys.iter().map(|(var, key)| (self.var(*var), self.traced(key))).unzip();
                let (ty, count, value) = (self.ty(&value.ty), number(keys.len()), self.value(value));
                quote!(lanes.lookup::<#ty, #count>([#(#keys),*], &|[#(#vars),*]| Ok(#value)))
            }
            Traced::Once(place, read, value) => {
                let (place, read, value) = (number(*place), all(read), self.traced(value));
                quote!(lanes.once(#place, &[#(#read),*], &|| Ok(#value)))
            }
            Traced::Fold(fold, ty, steps) => {
                let fold = match (fold, ty.present()) {
                    (Fold::Sum | Fold::Product, Type::Real) => {
                        format_ident!("Real{}", format!("{fold:?}")).into_token_stream()
                    }
                    (Fold::Sum | Fold::Product, Type::Residue(modulus)) => {
                        let (name, modulus) = (format_ident!("{}Mod", format!("{fold:?}")), self.modulus(modulus));
                        quote!(#name(#modulus))
                    }
                    _ => super::variant(fold),
                };
                let (is_maybe, steps) = (ty.is_maybe(), self.steps(steps));
                quote!(lanes.fold(rt::Fold::#fold, #is_maybe, &|| #steps))
            }
        }
    }

    /// An expression whose value is a `Result` of nothing.
    pub(super) fn steps(&self, steps: &Steps) -> TokenStream {
        match steps {
            Steps::Plain(clause, rest) => {
                let rest = self.steps(rest);
                let each = self.each(std::slice::from_ref(clause), quote!(#rest?;));
                super::whole(quote!({ #each rt::Result::Ok(()) }))
            }
            Steps::Let(var, value, rest) => {
                let (var, value, rest) = (self.var(*var), self.traced(value), self.steps(rest));
                super::whole(quote!({ let #var = #value; #rest }))
            }
            Steps::Under(name, args, var, rest) => {
                let (name, args) =
                    (format_ident!("{name}"), args.iter().map(|arg| self.traced(arg)).collect::<Vec<_>>());
                let (var, rest) = (var.map(|var| self.var(var)), self.steps(rest));
                quote!(lanes.#name(#(#args,)* &|#var| #rest))
            }
            Steps::Passing { keys, len, place, test, rest } => {
                let (others, keys): (_, Vec<_>) =
                    ((keys.len() < 2).then(|| quote!(lanes.of(0))), keys.iter().map(|&key| self.var(key)).collect());
                let (len, place, test, rest) = (self.value(len), self.var(*place), self.value(test), self.steps(rest));
                quote!(lanes.each_passing([#(#keys,)* #others], #len, &|[#(#keys,)* ..], #place| Ok(#test), &|#place| #rest))
            }
            Steps::Listed { of, width, var, test, rest } => {
                let (of, width, var, test, rest) =
                    (self.traced(of), self.value(width), self.var(*var), self.value(test), self.steps(rest));
                quote!(lanes.each_listed(#of, #width, |#var| Ok(#test), &|#var| #rest))
            }
            Steps::Move(parts, weight) => {
                let (parts, weight) =
                    (parts.iter().map(|part| self.traced(part)).collect::<Vec<_>>(), self.traced(weight));
                quote!(moves.push(lanes, &[#(#parts),*], &|| Ok(#weight)))
            }
            Steps::Give(value) => {
                let value = self.traced(value);
                quote!(lanes.give(#value))
            }
        }
    }
}
