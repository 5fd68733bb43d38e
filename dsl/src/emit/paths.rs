//! The aggregate: the model that the general plans run, and the call to the chosen plan.

use super::Emitter;
use crate::analyse::pruning::Pruning;
use crate::ir::{Binary, Expr, Goal, Length, Move, Op, Paths, Shape};
use crate::plan::{PathPlan, Transfer};
use bitdp_runtime::POWER_STEPS;
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

/// `(a, (b, c))`, since the runtime packs pairs.
pub(super) fn nested(items: impl DoubleEndedIterator<Item = TokenStream>) -> TokenStream {
    items.rev().reduce(|rest, item| quote!((#item, #rest))).unwrap_or_default()
}

/// The number of steps, as the runtime takes it where there may be none.
pub(super) fn step_count(paths: &Paths) -> TokenStream {
    if paths.steps.is_some() { quote!(Some(&step_count)) } else { quote!(None) }
}

impl Emitter<'_> {
    /// The pattern that binds every part of a state.
    pub(super) fn state(&self, paths: &Paths) -> TokenStream {
        nested(paths.parts.iter().map(|part| self.var(part.var).into_token_stream()))
    }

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
        let plan = self.plan.paths.as_ref().map_or(&PathPlan::Sparse, |choice| &choice.plan);
        let solve = match (plan, &paths.goal) {
            (PathPlan::Sweep(_, transfer) | PathPlan::Transfer(transfer), _) => self.transfer(transfer, paths),
            (PathPlan::Lattice(lattice), _) if lattice.packed => quote!(rt::packed(model, &rules, run)),
            (PathPlan::Lattice(_), _) => quote!(rt::lattice(model, &rules, run)),
            _ if paths.steps.is_some() => quote!(rt::stepped(model, &step_count, run)),
            (_, Goal::Game | Goal::Grundy) => quote!(rt::game(model, false, run)),
            _ => quote!(rt::paths(model, run)),
        };
        let (rules, method, solved) = match plan {
            PathPlan::Sweep(sweep, _) => (
                self.sweep(sweep, paths),
                quote!(Sweep(&rules)),
                quote!(rt::sweep(&rules, &step_count, run)?.map_or_else(|| solve(&model), Ok)?),
            ),
            PathPlan::Lattice(lattice) => {
                (self.lattice(lattice, paths), quote!(Lattice(&rules)), quote!(solve(&model)?))
            }
            _ => (quote!(), quote!(Sparse), quote!(solve(&model)?)),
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

    fn transfer(&self, transfer: &Transfer, paths: &Paths) -> TokenStream {
        let (step, reads) = (self.var(paths.step), transfer.step_reads.iter().map(|read| self.value(read)));
        // An export is much shorter without `power`.
        let are_few = paths.steps.as_ref().and_then(|steps| self.ceiling(steps)).is_some_and(|most| most < POWER_STEPS);
        let kind = match reads.len() {
            0 if are_few => quote!(None),
            0 => return quote!(rt::power_or_transfer(model, &step_count, run)),
            _ => quote!(Some(&|#step| Ok(rt::describe(&[#(("", &#reads)),*])))),
        };
        quote!(rt::transfer(model, &step_count, #kind, run))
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
        let owned = self.state(paths);
        let borrowed = nested(parts().map(|(var, ty)| if ty.is_plain() { quote!(#var) } else { quote!(ref #var) }));
        let valid = self.all_of(&paths.valid);
        let valid = (!paths.valid.is_empty()).then(|| quote!(&& { let #borrowed = *state; #valid }));
        let moves = |moves: &[Move]| moves.iter().map(|one| self.push_moves(one)).collect::<TokenStream>();
        let (starts, transitions, step) = (moves(&paths.starts), moves(&paths.transitions), self.var(paths.step));
        let (accept, weight, at) = (self.value(&paths.accept), self.value(&paths.accept_weight), self.at(paths.span));
        let (names, vars) = (paths.parts.iter().map(|part| &self.spec.var(part.var).name), parts().map(|(var, _)| var));
        let sharing = if self.spec.tables.is_empty() { quote!(Shared) } else { quote!(Local) };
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
                moves: rt::Expand::#sharing {
                    append: &|key, #step, moves| { let #owned = parts.get(key); #transitions Ok(()) },
                },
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
        one.clauses.iter().rev().fold(push, |body, clause| {
            let Some((var, pruning)) = clause.var.and_then(|var| self.plan.prunings.get_key_value(&var)) else {
                return self.each(std::slice::from_ref(clause), body);
            };
            let (var, domain) = (self.var(*var), self.pruned(&clause.expr, pruning));
            quote!(for #var in #domain { #body })
        })
    }

    fn pruned(&self, domain: &Expr, pruning: &Pruning) -> TokenStream {
        let ([least, most], tests) = (pruning.bounds.map(|bound| self.var(bound)), self.all_of(&pruning.tests));
        let (may, last) = (quote!(|#least, #most| Ok(#tests)), self.value(&domain.args[domain.args.len() - 1]));
        match domain.op {
            Op::Masks => quote!(rt::pruned_subsets(rt::all(#last), #may)),
            Op::Subsets => quote!(rt::pruned_subsets(#last, #may)),
            _ => {
                let (items, at) = (self.domain(&domain.args[0]), self.at(domain.span));
                quote!(rt::pruned_lists(#items, #last, #at, #may)?)
            }
        }
    }
}
