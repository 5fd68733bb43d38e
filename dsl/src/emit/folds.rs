//! Loops and folds.

use super::Emitter;
use crate::ir::{Binary, Clause, Expr, Fold, Op, Type, VarId};
use proc_macro2::{Span, TokenStream};
use quote::quote;

/// How many folds lie inside each other here, which keeps the labels of nested folds apart.
fn nesting(expr: &Expr) -> usize {
    usize::from(matches!(expr.op, Op::Fold(_))) + expr.children().chain(expr.ty.width()).map(nesting).max().unwrap_or(0)
}

/// Whether a fold's values are those of its first loop, which rise.
fn takes_first(fold: &Expr) -> bool {
    let ([Clause { var: Some(var), expr: domain }, ..], Expr { op: Op::Convert, args, .. }) =
        (&fold.clauses[..], &fold.args[0])
    else {
        return false;
    };
    matches!(domain.op, Op::Range | Op::Positions | Op::Masks | Op::Subsets) && args[0].op == Op::Var(*var)
}

impl Emitter<'_> {
    pub(super) fn domain(&self, domain: &Expr) -> TokenStream {
        let (args, at) = (&domain.args, self.at(domain.span));
        if !matches!(domain.op, Op::Range | Op::Positions | Op::Masks | Op::Subsets | Op::Lists) {
            let (list, copied) =
                (self.place(domain), domain.ty.item().is_some_and(Type::is_plain).then(|| quote!(.copied())));
            return quote!(#list.iter()#copied);
        }
        let last = self.value(&args[args.len() - 1]);
        match domain.op {
            Op::Range => {
                let low = self.value(&args[0]);
                quote!(rt::range(#low, #last))
            }
            Op::Positions if self.is_short(&args[0].ty) => quote!(rt::short_positions(#last)),
            Op::Subsets if self.is_short(&args[0].ty) => quote!(rt::short_subsets(#last)),
            Op::Subsets if self.is_fast() => quote!(rt::short_subsets(rt::if_short(#last)?)),
            Op::Positions => quote!(#last.positions()),
            Op::Masks => quote!(rt::subsets(rt::all(#last))),
            Op::Subsets => quote!(rt::subsets(#last)),
            _ => {
                let (items, cloned) =
                    (self.domain(&args[0]), args[0].op != Op::Lists && !args[0].ty.item().is_some_and(Type::is_plain));
                let cloned = cloned.then(|| quote!(.cloned()));
                quote!(rt::lists(#items #cloned, #last, #at)?)
            }
        }
    }

    /// Runs `body` with a name for a value.
    pub(super) fn naming(&self, var: VarId, value: &Expr, body: TokenStream) -> TokenStream {
        let (name, ty, place) = (self.var(var), self.ty(&value.ty), self.place(value));
        // Unlike a `let`, a `match` keeps alive what a reference is into.
        if value.ty.is_plain() {
            quote!({ let #name: #ty = #place; #body })
        } else {
            quote!(match &#place { #name => { #body } })
        }
    }

    /// Runs `body` for each binding.
    pub(super) fn each(&self, clauses: &[Clause], body: TokenStream) -> TokenStream {
        clauses.iter().rev().fold(body, |body, clause| match clause.var {
            Some(var) if clause.only_names() => self.naming(var, &clause.expr.args[0], body),
            Some(var) => {
                let (var, domain) = (self.var(var), self.domain(&clause.expr));
                quote!(for #var in #domain { #body })
            }
            None => {
                let condition = self.value(&clause.expr);
                quote!(if #condition { #body })
            }
        })
    }

    /// The least or the greatest of two values that may be `none`.
    pub(super) fn best(&self, least: bool, [a, b]: [&TokenStream; 2], ty: &Type) -> TokenStream {
        match ty.present() {
            Type::Tuple(item, _) if matches!(**item, Type::Int) => quote!(rt::best_items(#a, #b, #least)),
            _ if least => quote!(rt::least(#a, #b)),
            _ => quote!(rt::greatest(#a, #b)),
        }
    }

    pub(super) fn fold(&self, fold: Fold, expr: &Expr) -> TokenStream {
        self.note_loops(&expr.clauses);
        let label = syn::Lifetime::new(&format!("'fold{}", nesting(expr)), Span::call_site());
        let (body, ty, at) = (self.value(&expr.args[0]), self.ty(expr.ty.present()), self.at(expr.span));
        let each = |step: TokenStream| self.each(&expr.clauses, step);
        let accumulate = |ty: &TokenStream, first: TokenStream, step: TokenStream, result: TokenStream| {
            let each = each(step);
            quote!({ let mut so_far: #ty = #first; #each #result })
        };
        let operator = fold.operator().unwrap_or(Binary::Add);
        let add = |value: TokenStream| self.operate(operator, [quote!(so_far), value], expr.ty.present(), &at);
        let unit = || match fold {
            Fold::Sum => quote!(Default::default()),
            _ => self.value(&Expr::number((fold == Fold::Product).into(), expr.ty.present(), expr.span)),
        };
        match fold {
            Fold::Any | Fold::All => {
                let (decisive, not) = (fold == Fold::Any, (fold == Fold::All).then(|| quote!(!)));
                let (each, otherwise) = (each(quote!(if #not #body { break #label #decisive; })), !decisive);
                quote!(#label: { #each #otherwise })
            }
            Fold::Sum | Fold::Product | Fold::Xor if expr.ty.is_maybe() => {
                let sum = add(quote!(element));
                let step = quote!(let Some(element) = (#body) else { break #label None }; so_far = #sum;);
                let block = accumulate(&ty, unit(), step, quote!(Some(so_far)));
                quote!(#label: #block)
            }
            Fold::Sum if self.is_fast() && matches!(expr.ty, Type::Real) => {
                let term = self.loose_real(&expr.args[0]);
                accumulate(&ty, quote!(0.0), quote!(so_far += #term;), quote!(rt::finite(so_far, #at)?))
            }
            Fold::Sum | Fold::Product | Fold::Xor | Fold::Union => {
                let sum = add(body);
                accumulate(&ty, unit(), quote!(so_far = #sum;), quote!(so_far))
            }
            Fold::Min if takes_first(expr) => {
                let each = each(quote!(break #label #body;));
                quote!(#label: { #each None::<#ty> })
            }
            Fold::Min | Fold::Max if matches!(expr.ty.present(), Type::Int) && self.has_lanes() => {
                let (least, worst) = (fold == Fold::Min, if fold == Fold::Min { quote!(MAX) } else { quote!(MIN) });
                let step = quote!(so_far = rt::best_int(so_far, #body, #least););
                accumulate(
                    &quote!((i64, bool)),
                    quote!((i64::#worst, false)),
                    step,
                    quote!(so_far.1.then_some(so_far.0)),
                )
            }
            Fold::Min | Fold::Max => {
                let best = self.best(fold == Fold::Min, [&quote!(so_far), &body], &expr.ty);
                accumulate(&quote!(Option<#ty>), quote!(None), quote!(so_far = #best;), quote!(so_far))
            }
            Fold::Collect
                if let [Clause { var: Some(var), expr: domain }, names @ ..] = &expr.clauses[..]
                    && names.iter().all(Clause::only_names) =>
            {
                let push = self.each(names, quote!(rt::push(&mut so_far, #body, run)?;));
                let foreseen =
                    (names.is_empty() && matches!(domain.op, Op::Var(_))).then(|| self.foreseen(*var, &expr.args[0]));
                let (var, domain) = (self.var(*var), self.domain(domain));
                let (ahead, fetch) =
                    foreseen.filter(|reads| !reads.is_empty()).map_or_else(Default::default, |reads| {
                        let ahead = self.names.fresh("ahead");
                        (
                            quote!(let mut #ahead = element.clone().skip(rt::AHEAD);),
                            quote!(if let Some(#var) = #ahead.next() { #reads }),
                        )
                    });
                quote!(match #domain {
                    element => {
                        let mut so_far: #ty = rt::list_for(&element, run);
                        #ahead
                        for #var in element { #fetch #push }
                        so_far
                    }
                })
            }
            Fold::Collect => {
                accumulate(&ty, quote!(Vec::new()), quote!(rt::push(&mut so_far, #body, run)?;), quote!(so_far))
            }
            Fold::Mex => accumulate(
                &quote!(Vec<i64>),
                quote!(Vec::new()),
                quote!(rt::push(&mut so_far, #body, run)?;),
                quote!(rt::mex(so_far)),
            ),
        }
    }
}
