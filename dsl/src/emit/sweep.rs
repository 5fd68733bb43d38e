//! A sweep: its automata as constant tables, and the closures that fill in the input at each step.

use super::{Emitter, number};
use crate::analyse::local::{Rule, Sweep};
use crate::ir::{Expr, Paths};
use proc_macro2::TokenStream;
use quote::quote;

impl Emitter<'_> {
    /// Defines `rules`.
    pub(super) fn sweep(&self, sweep: &Sweep, paths: &Paths) -> TokenStream {
        let frame = &sweep.frame;
        let rules = |rules: &[Rule]| rules.iter().map(|rule| self.rule(rule, sweep, paths)).collect::<Vec<_>>();
        let (start, moves, accept) = (rules(&sweep.start), rules(&sweep.moves), self.rule(&sweep.accept, sweep, paths));
        let least_width = sweep
            .start
            .iter()
            .chain(&sweep.moves)
            .map(|rule| rule.least_width)
            .fold(sweep.accept.least_width, i64::max);
        let (width, least_width, letter_bits) =
            (self.value(&frame.width), number(least_width as usize), number(frame.letter_bits as usize));
        let bounds = frame.counters.iter().map(|counter| {
            let bounds = counter.shape.exprs().into_iter().map(|bound| self.value(bound));
            quote!((#(#bounds),*))
        });
        let reads_step = |expr: &Expr| expr.uses(&|var| var == paths.step);
        let mut fixed = sweep.moves.iter().flat_map(|rule| {
            rule.guards.iter().chain(&rule.given).chain(rule.tallies.iter().map(|tally| &tally.amount))
        });
        let steady = !fixed.any(reads_step);
        let unpack = |conditions: &[Expr]| {
            let used = frame
                .counters
                .iter()
                .enumerate()
                .filter(|(_, counter)| conditions.iter().any(|expr| expr.uses(&|var| var == counter.var)));
            let (indices, vars): (Vec<_>, Vec<_>) =
                used.map(|(index, counter)| (number(index), self.var(counter.var))).unzip();
            quote!(#(let #vars = counters[#indices];)*)
        };
        let (valid, after_move) = (self.all_of(&sweep.valid), self.all_of(&sweep.valid_after_move));
        let after_move = (!sweep.valid_after_move.is_empty()).then(|| quote!(&& (!moved || #after_move)));
        let counters: Vec<_> = frame.counters.iter().map(|counter| counter.var).collect();
        let first_bits = frame.rows.iter().map(|row| number(row.first_bit as usize));
        let (finish, weight) = (self.unless_lifted(&sweep.finish, &counters), self.value(&sweep.finish_weight));
        let for_valid = unpack(&[&sweep.valid[..], &sweep.valid_after_move].concat());
        let for_finish = unpack(&[&sweep.finish[..], std::slice::from_ref(&sweep.finish_weight)].concat());
        quote! {
            let rules = rt::Sweep {
                width: #width,
                least_width: #least_width,
                letter_bits: #letter_bits,
                first_bits: &[#(#first_bits),*],
                counters: &[#(#bounds),*],
                start: &[#(#start),*],
                moves: &[#(#moves),*],
                steady: #steady,
                accept: &[#accept],
                valid: &|counters, moved| { #for_valid Ok(#valid #after_move) },
                finish: &|counters, lifted| { #for_finish Ok(if #finish { Some(#weight) } else { None }) },
            };
        }
    }

    fn rule(&self, rule: &Rule, sweep: &Sweep, paths: &Paths) -> TokenStream {
        let automaton = &rule.automaton;
        let starts = automaton.starts.iter().map(|&start| number(start));
        let ends = (0..automaton.ends.len()).filter(|&state| automaton.ends[state]).map(number);
        let edges = automaton.edges.iter().map(|edge| {
            let numbers = [edge.from, edge.old.into(), edge.new.into(), edge.given.into(), edge.marks.into(), edge.to]
                .map(number);
            quote!([#(#numbers),*])
        });
        let (step, column, guards) = (self.var(paths.step), self.var(sweep.frame.column), self.all_of(&rule.guards));
        let guards = (!rule.guards.is_empty()).then(|| quote!(if !#guards { return Ok(false); }));
        let given = rule.given.iter().map(|mask| self.value(mask));
        let tallies = rule.tallies.iter().map(|tally| {
            let (counter, amount) = (
                tally.counter.map(number).map_or(quote!(None), |counter| quote!(Some(#counter))),
                self.value(&tally.amount),
            );
            quote!(setup.tally(#counter, &|#column| Ok(#amount))?;)
        });
        quote! {
            rt::Rule {
                automaton: &rt::Automaton { starts: &[#(#starts),*], ends: &[#(#ends),*], edges: &[#(#edges),*] },
                setup: &|#step, setup| { #guards #(setup.given(#given)?;)* #(#tallies)* Ok(true) },
            }
        }
    }
}
