//! The aggregate: the model that the general plans run, and the call to the chosen plan.

use super::Emitter;
use crate::ir::{Binary, Expr, Goal, Length, Move, Paths, Shape};
use crate::plan::PathPlan;
use proc_macro2::TokenStream;
use quote::quote;

/// `(a, (b, c))`, since the runtime packs pairs.
pub(super) fn nested(items: impl DoubleEndedIterator<Item = TokenStream>) -> TokenStream {
    items.rev().reduce(|rest, item| quote!((#item, #rest))).unwrap_or_default()
}

impl Emitter<'_> {
    pub(super) fn all_of(&self, conditions: &[Expr]) -> TokenStream {
        conditions
            .iter()
            .cloned()
            .reduce(|all, one| all.binary(Binary::Both, one))
            .map_or(quote!(true), |all| self.value(&all))
    }

    pub(super) fn aggregate(&self, paths: &Paths) -> TokenStream {
        let (answer, at, model) = (self.var(paths.answer), self.at(paths.span), self.model(paths));
        let steps = paths.steps.as_ref().map(|steps| {
            let (count, at) = (self.value(steps), self.at(steps.span));
            quote!(let step_count = rt::step_count(#count, #at)?;)
        });
        let general = match paths.goal {
            _ if paths.steps.is_some() => quote!(rt::stepped(model, &step_count, run)),
            Goal::Game | Goal::Grundy => quote!(rt::game(model, false, run)),
            _ => quote!(rt::paths(model, run)),
        };
        let plan = self.plan.paths.as_ref().map(|choice| &choice.plan);
        let (method, solve) = match plan {
            Some(PathPlan::Packed(cubes)) => (quote!(Dense), self.packed(cubes)),
            _ => (quote!(Sparse), general),
        };
        let (rules, method, solved) = match plan {
            Some(PathPlan::Sweep(sweep)) => (
                self.sweep(sweep, paths),
                quote!(Sweep(&rules)),
                quote!(rt::sweep(&rules, &step_count, run)?.map_or_else(|| solve(&model), Ok)?),
            ),
            _ => (quote!(), method, quote!(solve(&model)?)),
        };
        let inquiry = self.inquiry(paths, &method);
        let typed = match paths.goal {
            Goal::Count => quote!(count()),
            Goal::Min | Goal::Max => quote!(best(#at)?),
            Goal::CountMod(_) | Goal::Grundy => quote!(best(#at)?.unwrap_or(0)),
            Goal::Any | Goal::Game => quote!(truth()),
        };
        quote! {
            let #answer = {
                #model #steps #rules
                let solve = |model: &rt::Model| -> rt::Result<rt::Answer> { #solve };
                #inquiry
                #solved
            }.#typed;
        }
    }

    fn layout(&self, shape: &Shape) -> TokenStream {
        let values = shape.exprs().into_iter().map(|expr| self.value(expr));
        match shape {
            Shape::Bits(..) => quote!(layout.mask(#(#values)*)),
            Shape::Residue(_) => quote!(layout.int(0, #(#values)* - 1)),
            Shape::List(item, Length::Given(len)) => {
                let (at, len, item) = (self.at(len.span), self.value(len), self.layout(item));
                quote!(layout.list(#len, #at, |layout| Ok(#item))?)
            }
            _ => quote!(layout.int(#(#values),*)),
        }
    }

    fn model(&self, paths: &Paths) -> TokenStream {
        let parts = || paths.parts.iter().map(|part| (self.var(part.var), part.shape.ty()));
        let (layout, ty) = (
            nested(paths.parts.iter().map(|part| self.layout(&part.shape))),
            nested(parts().map(|(_, ty)| self.ty(&ty))),
        );
        let owned = nested(parts().map(|(var, _)| quote!(#var)));
        let borrowed = nested(parts().map(|(var, ty)| if ty.is_plain() { quote!(#var) } else { quote!(ref #var) }));
        let valid = self.all_of(&paths.valid);
        let valid = (!paths.valid.is_empty()).then(|| quote!(&& { let #borrowed = *state; #valid }));
        let moves = |moves: &[Move]| moves.iter().map(|one| self.push_moves(one)).collect::<TokenStream>();
        let (starts, transitions, step) = (moves(&paths.starts), moves(&paths.transitions), self.var(paths.step));
        let (accept, weight, at) = (self.value(&paths.accept), self.value(&paths.accept_weight), self.at(paths.span));
        let (names, vars) = (paths.parts.iter().map(|part| &self.spec.var(part.var).name), parts().map(|(var, _)| var));
        let goal = match &paths.goal {
            Goal::CountMod(modulus) => {
                let modulus = self.value(modulus);
                quote!(CountMod(#modulus))
            }
            plain => format!("{plain:?}").parse().unwrap_or_default(),
        };
        quote! {
            let mut layout = rt::Layout::default();
            let parts = #layout;
            let is_valid = |state: &#ty| -> rt::Result<bool> { Ok(parts.holds(state) #valid) };
            let model = rt::Model {
                goal: rt::Goal::#goal,
                at: #at,
                words: layout.words(),
                starts: &|moves| { #starts Ok(()) },
                moves: &|key, #step, moves| { let #owned = parts.get(key); #transitions Ok(()) },
                accept: &|key| { let #owned = parts.get(key); Ok(if #accept { Some(#weight) } else { None }) },
                describe: &|key| { let #owned = parts.get(key); rt::describe(&[#((#names, &#vars)),*]) },
            };
        }
    }

    fn push_moves(&self, one: &Move) -> TokenStream {
        let (target, weight) = (nested(one.values.iter().map(|value| self.value(value))), self.value(&one.weight));
        let push = quote! {
            let target = #target;
            if is_valid(&target)? { moves.push(&parts, &target, #weight)?; }
        };
        self.each(&one.clauses, push)
    }
}
