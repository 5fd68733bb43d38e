//! The aggregate: the model that the general engines run, and the engines to choose from.

use super::{Detail, Emitter, variant};
use crate::analyse::labels::Labels;
use crate::analyse::pruning::Pruning;
use crate::ir::{Binary, Expr, Length, Move, Op, Paths, Shape, VarId};
use crate::plan::{PathPlan, Transfer};
use bitdp_runtime::{MAX_SWEPT_STEPS, POWER_STEPS};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

/// `(a, (b, c))`, since the runtime packs pairs.
pub(super) fn nested(items: impl DoubleEndedIterator<Item = TokenStream>) -> TokenStream {
    items.rev().reduce(|rest, item| quote!((#item, #rest))).unwrap_or_default()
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
        let (answer, model) = (self.var(paths.answer), self.model(paths));
        let steps = paths.steps.as_ref().map(|steps| {
            let (count, at) = (self.value(steps), self.at(steps.span));
            let limit = paths.goal.valuation().filter(|own| own.rounds()).map(variant).into_iter();
            quote!(let step_count = rt::step_count(#count, #at)?; #(rt::Valuation::#limit.admit_steps(&step_count, #at)?;)*)
        });
        let plan = self.plan.paths.as_ref().map_or(&PathPlan::Sparse, |choice| &choice.plan);
        let plan = if self.detail == Detail::Loops { &PathPlan::Sparse } else { plan };
        let (rules, mut engines) = match plan {
            PathPlan::Sweep(_, transfer) if transfer.huge && self.detail == Detail::Lean => {
                (quote!(), self.for_steps(transfer, false, paths))
            }
            PathPlan::Sweep(sweep, transfer) => {
                // With no loop over rows, the spec's own moves are the quicker to follow.
                let search = (self.detail != Detail::Lean && self.plan.general.is_none())
                    .then(|| quote!(rt::RowSearch { sweep: &rules }));
                let own = [quote!(rules)].into_iter().chain(search).collect();
                // A sweep leaves to `transfer` only very many steps that differ.
                let lists = !transfer.step_reads.is_empty()
                    && self.may_take(MAX_SWEPT_STEPS, paths)
                    && self.detail != Detail::Lean;
                (self.sweep(sweep, paths), [own, self.for_steps(transfer, lists, paths)].concat())
            }
            PathPlan::Transfer(transfer) => (quote!(), self.for_steps(transfer, true, paths)),
            PathPlan::Lattice(lattice) => (self.lattice(lattice, paths), super::lattice::engines(lattice)),
            PathPlan::Sparse => (quote!(), Vec::new()),
        };
        let tabled = self.tabled(plan);
        // Searches come last. `transfer` is one, and so is what follows a sweep.
        let place = match plan {
            PathPlan::Sweep(..) => 1,
            _ => engines.len() - usize::from(matches!(plan, PathPlan::Transfer(_))),
        };
        engines.splice(place..place, tabled.iter().map(|_| quote!(tabled)));
        let (only_rises, is_even) = (self.plan.only_rises, self.plan.is_even);
        engines.push(match paths.steps {
            Some(_) => quote!(rt::SparseSteps),
            None if paths.goal.is_game() => quote!(rt::SparseGame),
            None if self.detail == Detail::Lean => quote!(rt::DepthFirst),
            None => quote!(rt::SparsePaths { only_rises: #only_rises, is_even: #is_even }),
        });
        let step_count = if paths.steps.is_some() { quote!(Some(&step_count)) } else { quote!(None) };
        let query = self.query(paths);
        let typed = self.typed_answer(&paths.goal, paths.span);
        quote! {
            let #answer = {
                #model #steps #rules #tabled
                let task = rt::Problem { model: &model, steps: #step_count, engines: &[#(&#engines),*] };
                #query
                rt::solve(&task, run)?
            }.#typed;
        }
    }

    fn may_take(&self, steps: i64, paths: &Paths) -> bool {
        paths.steps.as_ref().and_then(|steps| self.spec.ceiling(steps)).is_none_or(|most| most >= steps)
    }

    /// `power` where some input could use it, and with `lists`, `transfer`.
    fn for_steps(&self, transfer: &Transfer, lists: bool, paths: &Paths) -> Vec<TokenStream> {
        let period = transfer.periods.as_ref().map(|periods| {
            match periods.iter().cloned().reduce(|a, b| a.binary(Binary::Mul, b)) {
                None => quote!(Some(1)),
                Some(period) => {
                    let period = self.value(&period);
                    quote!(rt::attempt(|| Ok(#period)))
                }
            }
        });
        let power = period.or(self.traced_moves().map(|_| quote!(None))).filter(|_| self.may_take(POWER_STEPS, paths));
        let power = power.map(|period| quote!(rt::Power { period: #period }));
        power.into_iter().chain(lists.then(|| self.transfer(transfer, paths))).collect()
    }

    fn transfer(&self, transfer: &Transfer, paths: &Paths) -> TokenStream {
        let step = self.var(paths.step);
        let of_kinds = |reads: &[Expr]| {
            let reads = reads.iter().map(|read| self.value(read));
            let kind =
                if reads.len() == 0 { quote!(String::new()) } else { quote!(rt::describe(&[#(("", &#reads)),*])) };
            quote!(rt::Transfer { kind: &|#step| Ok(#kind) })
        };
        let plain = of_kinds(&transfer.step_reads);
        let Some(Labels { labels, step_reads }) = transfer.labels.as_ref().filter(|_| self.has_lanes()) else {
            return plain;
        };
        let most = labels.iter().map(|label| label.values.len()).max().unwrap_or(0);
        let moves = paths.transitions.iter().zip(labels).enumerate().map(|(place, (one, label))| {
            let values = label.values.iter().map(|value| self.value(&value.1)).chain(std::iter::repeat(quote!(0)));
            let (place, values) = (super::number(place), values.take(most));
            self.push_weighed(one, quote!(values(&[#place, #(#values),*])?))
        });
        let weights = labels.iter().enumerate().map(|(place, label)| {
            let (vars, places) = (label.values.iter().map(|value| self.var(value.0)), (1..).map(super::number));
            let (place, weight) = (super::number(place), self.value(&label.weight));
            quote!(#place => { #(let #vars = values[#places] as i64;)* #weight })
        });
        let (labelled, state, words) = (of_kinds(step_reads), self.state(paths), super::number(1 + most));
        quote! {
            rt::Labelled {
                plain: #plain,
                labelled: #labelled,
                words: #words,
                moves: &|key, #step, moves, values| { let #state = parts.get(key); #(#moves)* Ok(()) },
                weight: &|values, #step| Ok(match values[0] { #(#weights)* _ => 0 }),
            }
        }
    }

    fn layout(&self, shape: &Shape) -> TokenStream {
        let values = shape.exprs().into_iter().map(|expr| self.value(expr));
        match shape {
            Shape::Bits(..) => quote!(layout.mask(#(#values)*)),
            Shape::Big(_) => quote!(layout.big()),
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
        let lanes = self.traced_moves().map(|traced| self.moves_in_lanes(traced)).into_iter();
        let traced = self.traced_moves().map_or(quote!(None), |_| quote!(Some(&traced)));
        let passing: Vec<_> = self.listed_loops().map(|_| quote!(rt::Passing::default())).collect();
        let passing = (!passing.is_empty()).then(|| quote!(let passing = [#(#passing),*];));
        let mut append = quote!({ let #owned = parts.get(key); #transitions Ok(()) });
        // This is compiled twice, so only where no trace or sweep takes most of the moves.
        if self.detail == Detail::Whole && self.plan.general.is_some() && self.traced_moves().is_none() {
            append = quote!(run.on_words(#[inline(always)] || #append));
        }
        let sharing = if self.plan.tables.is_empty() { quote!(Shared) } else { quote!(Local) };
        let goal = self.goal(&paths.goal);
        quote! {
            let mut layout = rt::Layout::default();
            let parts = #layout;
            let is_valid = |state: &#ty| -> rt::Result<bool> { Ok(parts.holds(state) #valid) };
            #(let traced = #lanes;)*
            #passing
            let model = rt::Model {
                goal: #goal,
                at: #at,
                words: layout.words(),
                starts: &|moves| { #starts Ok(()) },
                moves: rt::Expand::#sharing {
                    append: &|key, #step, moves| #append,
                },
                traced: #traced,
                accept: &|key| { let #owned = parts.get(key); Ok(if #accept { Some(#weight) } else { None }) },
                describe: &|key| { let #owned = parts.get(key); rt::describe(&[#((#names, &#vars)),*]) },
            };
        }
    }

    fn push_moves(&self, one: &Move) -> TokenStream {
        let mut weight = self.value(&one.weight);
        // A costly weight that all bindings share is worked out for the first.
        let (mut vars, mut known) = (one.clauses.iter().filter_map(|clause| clause.var).peekable(), None);
        if vars.peek().is_some()
            && vars.all(|var| !one.weight.uses(&|read| read == var))
            && one.weight.find(&|expr| matches!(expr.op, Op::Call(_) | Op::Fold(_))).is_some()
        {
            let name = self.names.fresh("weight");
            known = Some(quote!(let mut #name = None;));
            weight = quote!(match #name { Some(element) => element, None => *#name.insert(#weight) });
        }
        let loops = self.push_weighed(one, weight);
        quote!(#known #loops)
    }

    fn push_weighed(&self, one: &Move, weight: TokenStream) -> TokenStream {
        let target = nested(one.values.iter().map(|value| self.value(value)));
        let push = quote! {
            let target = #target;
            if is_valid(&target)? { moves.push(&parts, &target, #weight)?; }
        };
        one.clauses.iter().rev().fold(push, |body, clause| {
            let Some(var) = clause.var.filter(|_| !clause.only_names()) else {
                return self.each(std::slice::from_ref(clause), body);
            };
            let pruning = self.plan.prunings.get(&var);
            let mut domain = pruning.map_or_else(|| self.domain(&clause.expr), |own| self.pruned(&clause.expr, own));
            let (name, ty) = (self.var(var), &self.spec.var(var).ty);
            if let (Some(place), Some(width)) = (self.listed_loops().position(|own| own == var), ty.width()) {
                let (width, tests) = (self.value(width), self.all_of(&self.plan.own_tests[&var]));
                let of = if clause.expr.op == Op::Masks {
                    quote!(rt::all(#width))
                } else {
                    self.value(&clause.expr.args[0])
                };
                let place = super::number(place);
                domain = quote!(passing[#place].among((#of, #width), |#name| Ok(#tests), #domain));
            }
            quote!(for #name in #domain { #body })
        })
    }

    /// The variables of the loops whose masks may be listed once for all states.
    fn listed_loops(&self) -> impl Iterator<Item = VarId> {
        self.plan.own_tests.keys().copied().filter(|_| self.detail == Detail::Whole)
    }

    fn pruned(&self, domain: &Expr, pruning: &Pruning) -> TokenStream {
        let ([least, most], tests) = (pruning.bounds.map(|bound| self.var(bound)), self.all_of(&pruning.tests));
        let (may, last) = (quote!(|#least, #most| Ok(#tests)), self.value(&domain.args[domain.args.len() - 1]));
        let reads_greatest = pruning.tests.iter().any(|test| test.uses(&|var| var == pruning.bounds[1]));
        match domain.op {
            Op::Masks | Op::Subsets => {
                let of = if domain.op == Op::Masks { quote!(rt::all(#last)) } else { last };
                let of = if self.is_short(&self.spec.var(pruning.bounds[0]).ty) { quote!(rt::short(#of)) } else { of };
                quote!(rt::pruned_subsets(#of, #reads_greatest, #may))
            }
            _ => {
                let (items, at) = (self.domain(&domain.args[0]), self.at(domain.span));
                quote!(rt::pruned_lists(#items, #last, #at, #may)?)
            }
        }
    }
}
