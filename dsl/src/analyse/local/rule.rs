//! Puts one move, or the end of a path, together as a rule.

use super::row::{Cases, Cells, Row};
use super::tallies::{Product, Term, as_type, gain};
use super::{Frame, RowPart, Rule, Tally, bits_for, few_values};
use crate::analyse::automaton::{Builder, Global, Track};
use crate::analyse::bdd::{Bdd, FALSE, TRUE, Variable};
use crate::analyse::{Proved, obstacle};
use crate::diagnostic::Span;
use crate::ir::{Expr, Goal, Move, Op, Paths, Spec, Type, VarId};
use bitdp_runtime::Valuation;
use std::ops::RangeInclusive;

pub(super) const TOO_LARGE: &str = "the automaton grows too large";
const MAX_TALLIES: usize = 16;

struct Draft<'a> {
    row: Row<'a>,
    /// Conditions on the whole row.
    required: Vec<Bdd>,
    guards: Vec<Expr>,
    tallies: Vec<Tally>,
    /// The marks of a weight's terms that add up under `count`, if it has such terms.
    summed: Option<u16>,
    span: Span,
}

/// `first` says that the move is a start, which has no old state.
pub(super) fn of_move(
    one: &Move,
    first: bool,
    valid: &[Expr],
    paths: &Paths,
    frame: &Frame,
    spec: &Spec,
) -> Proved<Rule> {
    let span = one.clauses.iter().map(|clause| clause.expr.span).reduce(Span::to).unwrap_or(one.weight.span);
    let mut draft = Draft::new(frame, spec, span);
    let value_of = |var: VarId| &one.values[paths.parts.iter().position(|part| part.var == var).unwrap_or(0)];
    if !first {
        draft.read_state(Track::Old);
    }
    for clause in &one.clauses {
        match clause.var {
            // A variable that becomes a row is that row's track, which spares the automaton a copy.
            Some(var) => {
                draft.bind(var, &clause.expr, frame.rows.iter().find(|part| value_of(part.var).op == Op::Var(var)))?
            }
            None => draft.require(&clause.expr)?,
        }
    }
    for part in &frame.rows {
        draft.assign(part, value_of(part.var))?;
    }
    for (number, counter) in frame.counters.iter().enumerate() {
        let value = value_of(counter.var);
        let Some(gain) = (if first { Some(value.clone()) } else { gain(value, counter.var) }) else {
            return obstacle(value.span, "an integer part is not a counter that only gains and loses");
        };
        let terms = draft.row.terms(&gain, TRUE)?;
        draft.tally(Some(number), terms)?;
    }
    draft.weigh(&one.weight, &paths.goal)?;
    draft.read_state(Track::New);
    valid.iter().try_for_each(|condition| draft.require(condition))?;
    draft.finish()
}

pub(super) fn of_ending(conditions: &[Expr], weight: &Expr, paths: &Paths, frame: &Frame, spec: &Spec) -> Proved<Rule> {
    let mut draft = Draft::new(frame, spec, paths.accept.span);
    draft.read_state(Track::Old);
    conditions.iter().try_for_each(|condition| draft.require(condition))?;
    draft.weigh(weight, &paths.goal)?;
    draft.finish()
}

impl<'a> Draft<'a> {
    fn new(frame: &'a Frame, spec: &'a Spec, span: Span) -> Self {
        Draft {
            row: Row::new(frame, spec),
            required: Vec::new(),
            guards: Vec::new(),
            tallies: Vec::new(),
            summed: None,
            span,
        }
    }

    fn forbid(&mut self, columns: Bdd) {
        self.required.push(self.row.nowhere(columns));
    }

    fn require(&mut self, condition: &Expr) -> Proved<()> {
        if self.row.is_fixed(condition) {
            self.guards.push(condition.clone());
        } else {
            self.required.push(self.row.condition(condition)?);
        }
        Ok(())
    }

    /// Small integers written in binary on consecutive tracks.
    fn cases(&mut self, values: &RangeInclusive<i64>, track: impl Fn(u32) -> Track) -> Cases {
        let bits: Vec<Bdd> = (0..bits_for(values)).map(|bit| self.row.track(track(bit))).collect();
        let case = |(code, value): (u32, i64)| {
            let spelt = (0..).zip(&bits).fold(TRUE, |all, (bit, &set)| match code >> bit & 1 {
                1 => self.row.bdd.and(all, set),
                _ => self.row.bdd.and_not(all, set),
            });
            (value, spelt)
        };
        (0..).zip(values.clone()).map(case).collect()
    }

    fn cells(&mut self, part: &RowPart, track: fn(u32) -> Track) -> Cells {
        match &part.values {
            Some(values) => Cells::List(self.cases(values, |bit| track(part.first_bit + bit)), part.short),
            None => {
                let (cell, own) = (self.row.track(track(part.first_bit)), self.row.between(0, part.short));
                Cells::Mask(if part.short == 0 { cell } else { self.row.bdd.and(cell, own) })
            }
        }
    }

    fn read_state(&mut self, track: fn(u32) -> Track) {
        for part in &self.row.frame.rows {
            let cells = self.cells(part, track);
            self.row.vars.insert(part.var, cells);
        }
    }

    /// Requires a list's tracks to spell one of its values in its own columns, and 0 in the others.
    fn confine(&mut self, cases: &Cases, short: i64) {
        let (own, spelt) =
            (self.row.between(0, short), cases.iter().fold(FALSE, |any, case| self.row.bdd.or(any, case.1)));
        let allowed = self.row.bdd.choose(own, spelt, cases[0].1);
        let broken = self.row.bdd.not(allowed);
        self.forbid(broken);
    }

    fn bind(&mut self, var: VarId, domain: &Expr, becomes: Option<&RowPart>) -> Proved<()> {
        let (row, args) = (&mut self.row, &domain.args);
        let cells = match domain.op {
            Op::Masks | Op::Subsets => {
                let allowed = match domain.op {
                    Op::Masks => row.positions(&row.spec.var(var).ty, domain.span)?,
                    _ if row.is_confined(&args[0]) => row.mask(&args[0])?,
                    _ => return obstacle(domain.span, "a `for` mask may be wider than the row"),
                };
                let track = row.track(becomes.map_or(Track::Hidden, |part| Track::New(part.first_bit)));
                let is_whole_row = row.spec.var(var).ty.width().is_some_and(|width| row.shortfall(width) == Some(0));
                let (cell, stray) =
                    (if is_whole_row { track } else { row.bdd.and(track, allowed) }, row.bdd.and_not(track, allowed));
                self.forbid(stray);
                Cells::Mask(cell)
            }
            Op::Lists
                if args[0].op == Op::Range
                    && let Some(short) = row.shortfall(&args[1]) =>
            {
                row.least_width = row.least_width.max(short);
                let values = few_values(&args[0].args[0], &args[0].args[1].clone().plus(-1), row.spec)?;
                let becomes = becomes.filter(|part| part.values.as_ref() == Some(&values));
                let cases =
                    self.cases(&values, |bit| becomes.map_or(Track::Hidden, |part| Track::New(part.first_bit + bit)));
                self.confine(&cases, short);
                Cells::List(cases, short)
            }
            _ => return obstacle(domain.span, "a `for` does not run over rows"),
        };
        self.row.vars.insert(var, cells);
        Ok(())
    }

    /// A value outside the part's type has no spelling on its tracks, so its move is dropped.
    fn assign(&mut self, part: &RowPart, value: &Expr) -> Proved<()> {
        let broken = match self.cells(part, Track::New) {
            Cells::Mask(new) => {
                let (value, track) = (self.row.mask(value)?, self.row.track(Track::New(part.first_bit)));
                let [wrong, stray] = [value, track].map(|other| self.row.bdd.xor(new, other));
                self.row.bdd.or(wrong, stray)
            }
            Cells::List(new, short) => {
                self.confine(&new, short);
                let (items, own_short) = self.row.list(value)?;
                if own_short != short {
                    return obstacle(value.span, "a list is not as long as its part");
                }
                let pairs = new.iter().flat_map(|a| items.iter().filter(|b| b.0 == a.0).map(|b| (a.1, b.1)));
                pairs.fold(self.row.between(0, short), |broken, (new, item)| {
                    let same = self.row.bdd.and(new, item);
                    self.row.bdd.and_not(broken, same)
                })
            }
        };
        self.forbid(broken);
        Ok(())
    }

    /// Gives each term a track that marks its columns, and returns those marks.
    fn tally(&mut self, counter: Option<usize>, terms: Vec<Term>) -> Proved<u16> {
        let mut marks = 0;
        for Term { columns, amount } in terms {
            if self.tallies.len() == MAX_TALLIES {
                return obstacle(amount.span, "the counters and the weight have more than 16 terms");
            }
            let (mark, inside) = (self.row.track(Track::Mark(self.tallies.len() as u32)), self.row.inside(0));
            let columns = self.row.bdd.and(columns, inside);
            let wrong = self.row.bdd.xor(mark, columns);
            self.forbid(wrong);
            marks |= 1 << self.tallies.len();
            self.tallies.push(Tally { counter, amount });
        }
        Ok(marks)
    }

    fn weigh(&mut self, weight: &Expr, goal: &Goal) -> Proved<()> {
        if let Some(valuation) = goal.valuation() {
            return self.value(weight, valuation);
        } else if !goal.counts() {
            return self.row.terms(weight, TRUE).and_then(|terms| self.tally(None, terms)).map(drop);
        }
        let weight = match (goal, &weight.op, weight.args.first().map(|inner| &inner.ty)) {
            (Goal::CountMod(modulus), Op::Convert, Some(Type::Residue(own))) if self.row.spec.equal(modulus, own) => {
                &weight.args[0]
            }
            _ => weight,
        };
        let mut product = Product::default();
        self.row.factors(weight, TRUE, &mut product)?;
        self.tally(None, product.factors)?;
        self.summed = product.sum.map(|terms| self.tally(None, terms)).transpose()?;
        Ok(())
    }

    /// Each column's share of a weight becomes an amount, as the whole was.
    fn value(&mut self, amount: &Expr, valuation: Valuation) -> Proved<()> {
        let Some(weight) = amount.args.first() else { return Ok(()) };
        let mut product = Product::default();
        match valuation {
            Valuation::Sum | Valuation::Likeliest => self.row.factors(weight, TRUE, &mut product)?,
            Valuation::Cost(_) => product.factors = self.row.terms(weight, TRUE)?,
            Valuation::Bottleneck(sign) | Valuation::RealBottleneck(sign) => {
                self.row.extremes(weight, TRUE, sign > 0, &mut product.factors)?
            }
        }
        if product.sum.is_some() && valuation == Valuation::Likeliest {
            return obstacle(weight.span, "a weight adds over the row, and paths are compared by their products");
        }
        let of_column = |term: Term| {
            let mut own = amount.clone();
            own.args[0] = as_type(term.amount, &weight.ty);
            Term { amount: own, ..term }
        };
        self.tally(None, product.factors.into_iter().map(of_column).collect())?;
        self.summed =
            product.sum.map(|terms| self.tally(None, terms.into_iter().map(of_column).collect())).transpose()?;
        Ok(())
    }

    fn finish(mut self) -> Proved<Rule> {
        let row = &mut self.row;
        let mut condition = self.required.iter().fold(TRUE, |all, &one| row.bdd.and(all, one));
        for (number, global) in (0..).zip(&row.globals) {
            if let Global::Guess(fact) = *global {
                let guess = row.bdd.variable(Variable::Global(number));
                let wrong = row.bdd.xor(guess, fact);
                condition = row.bdd.and_not(condition, wrong);
            }
        }
        let small = !row.is_too_large();
        let built = small
            .then(|| Builder { diagrams: &mut row.bdd, tracks: &row.tracks, globals: &row.globals }.build(condition));
        let Some(automaton) = built.flatten() else { return obstacle(self.span, TOO_LARGE) };
        let automaton = self.summed.into_iter().fold(automaton, |automaton, summed| automaton.picking_one_of(summed));
        Ok(Rule {
            guards: self.guards,
            given: self.row.given,
            tallies: self.tallies,
            automaton,
            least_width: self.row.least_width,
        })
    }
}
