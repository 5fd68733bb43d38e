//! What `solve` returns: `Output`, and in a spec with cases `CaseOutput`.

use super::{Emitter, number};
use crate::ir::{Output, Type, VarId};
use proc_macro2::TokenStream;
use quote::quote;

impl Emitter<'_> {
    fn accessor(&self, name: &TokenStream, doc: &str, place: &TokenStream, ty: &Type) -> TokenStream {
        let (borrowed, borrow) = (self.borrowed_ty(ty), (!ty.is_plain()).then(|| quote!(&)));
        quote! {
            #[doc = #doc]
            pub fn #name(&self) -> #borrowed { #borrow #place }
        }
    }

    fn outputs(&self, in_case: bool) -> Vec<&Output> {
        self.spec.outputs.iter().filter(|output| output.in_case == in_case).collect()
    }

    fn answer_of(&self, in_case: bool) -> Option<VarId> {
        self.spec.aggregate().map(|(_, answer, _)| answer).filter(|_| in_case == self.spec.has_cases())
    }

    /// Rust's own tuples have `Debug` and `PartialEq` only up to twelve items.
    fn long_tuple(&self, in_case: bool) -> Option<TokenStream> {
        (self.outputs(in_case).len() > 12).then(|| if in_case { quote!(__CaseValues) } else { quote!(__Values) })
    }

    /// Defines `values`.
    pub(super) fn output_values(&self, in_case: bool) -> TokenStream {
        let (tuple, values) =
            (self.long_tuple(in_case), self.outputs(in_case).into_iter().map(|output| self.value(&output.value)));
        quote!(let values = #tuple(#(#values,)*);)
    }

    /// The field of the result that has the aggregate's answer, with its value.
    pub(super) fn output_answer(&self, in_case: bool) -> Option<TokenStream> {
        self.answer_of(in_case).map(|answer| self.var(answer)).map(|answer| quote!(answer: #answer))
    }

    /// The answer for `--json`: the aggregate's, or else the value of the output or outputs.
    fn typed(&self, in_case: bool) -> TokenStream {
        match self.outputs(in_case).len() {
            _ if self.spec.has_cases() && !in_case => quote!(rt::Typed::typed(&self.cases)),
            _ if self.spec.aggregate().is_some() => quote!(rt::Typed::typed(&self.answer)),
            1 => quote!(rt::Typed::typed(&self.values.0)),
            count => {
                let places = (0..count).map(number);
                quote!(rt::Typed::typed(&[#(rt::Typed::typed(&self.values.#places)),*]))
            }
        }
    }

    pub(super) fn output(&self, in_case: bool) -> TokenStream {
        let (outputs, kept, has_cases) =
            (self.outputs(in_case), self.access().field, self.spec.has_cases() && !in_case);
        let answer = self.answer_of(in_case).map(|answer| &self.spec.var(answer).ty);
        let (answer_ty, types) =
            (answer.map(|ty| self.ty(ty)).into_iter(), outputs.iter().map(|output| self.ty(&output.value.ty)));
        let answer =
            answer.map(|ty| self.accessor(&quote!(answer), " The aggregate's `answer`.", &quote!(self.answer), ty));
        let value = (outputs.len() == 1).then(|| {
            self.accessor(&quote!(value), " The value that is printed.", &quote!(self.values.0), &outputs[0].value.ty)
        });
        let lines = |in_case, owner: TokenStream| {
            let line = |(index, output): (usize, &Output)| {
                let (index, method) = (number(index), if output.lines { quote!(lines) } else { quote!(line) });
                quote!(lines.#method(&#owner.values.#index)?;)
            };
            self.outputs(in_case).into_iter().enumerate().map(line).collect::<TokenStream>()
        };
        let (values, tuple) = match self.long_tuple(in_case) {
            Some(name) => (quote!(#name), quote!(#[derive(Clone, Debug, PartialEq)] struct #name(#(#types),*);)),
            None => (quote!((#(#types,)*)), quote!()),
        };
        let (name, doc) = match in_case {
            true => (quote!(CaseOutput), " The result of one case. It displays as that case's `output`."),
            false => (quote!(Output), " The result. It displays as the spec's `output`, with no final newline."),
        };
        let [case_output, case_field, cases, case_lines] = if has_cases {
            let lines = lines(true, quote!(case));
            let cases = quote! {
                #[doc = " The result of each case."]
                pub fn cases(&self) -> &[CaseOutput] { &self.cases }
            };
            [self.output(true), quote!(cases: Vec<CaseOutput>,), cases, quote!(for case in &self.cases { #lines })]
        } else {
            Default::default()
        };
        let (lines, typed) = (lines(in_case, quote!(self)), self.typed(in_case));
        let typed = (!self.is_export).then(|| {
            quote! {
                impl rt::Typed for #name {
                    fn typed(&self) -> rt::solutions::Value { #typed }
                }
            }
        });
        quote! {
            #case_output
            #tuple
            #[doc = #doc]
            #[derive(Clone, Debug, PartialEq)]
            pub struct #name {
                values: #values,
                #kept
                #case_field
                #(answer: #answer_ty)*
            }

            impl #name {
                #answer
                #value
                #cases
            }

            impl ::core::fmt::Display for #name {
                fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                    let mut lines = rt::Lines::new(f);
                    #lines
                    #case_lines
                    Ok(())
                }
            }

            #typed
        }
    }
}
