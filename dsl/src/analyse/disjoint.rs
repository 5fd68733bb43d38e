//! Finds two masks of a state that never meet, or of which one is within the other, so that their
//! table has 3^n entries and not 4^n.
//!
//! That they are so is a `valid` condition, or else likely from how moves treat any one position. The table checks
//! it, so a wrong guess costs time and never an answer.

use super::forms::equation;
use crate::ir::{Binary, Clause, Expr, Move, Op, Paths, Spec, Type, VarId};
use std::collections::BTreeMap;

/// The most cases of one move that are tried.
const MAX_CASES: usize = 1 << 12;

#[derive(Clone, Copy)]
pub(super) struct Masks {
    pub vars: [VarId; 2],
    /// Whether the first is within the second.
    pub is_nested: bool,
}

/// One case of the unknowns that decide a position of two masks. They are chosen as they turn up.
struct Case<'a> {
    pair: Masks,
    /// Whether the position is one that such masks cannot have.
    is_broken: bool,
    choices: &'a mut Vec<bool>,
    known: BTreeMap<String, bool>,
}

impl Case<'_> {
    fn unknown(&mut self, name: String) -> bool {
        let count = self.known.len();
        *self.known.entry(name).or_insert_with(|| {
            self.choices.resize(self.choices.len().max(count + 1), false);
            self.choices[count]
        })
    }

    /// Whether a mask has the position, or a condition holds.
    fn holds(&mut self, expr: &Expr) -> bool {
        let is_here = |position: &Expr| format!("at {}", position.key());
        match (&expr.op, &expr.args[..]) {
            (Op::Mask(0), _) => false,
            (Op::Var(var), _) if *var == self.pair.vars[0] => self.is_broken || self.unknown("first".into()),
            (Op::Var(var), _) if *var == self.pair.vars[1] => {
                (self.is_broken || !self.unknown("first".into()) && self.unknown("second".into()))
                    != self.pair.is_nested
            }
            (Op::Bit, [position]) => self.unknown(is_here(position)),
            (Op::Has, [mask, position]) if self.unknown(is_here(position)) => self.holds(mask),
            (Op::Convert | Op::Cut, [mask]) if mask.ty.is_mask() => self.holds(mask),
            (Op::Not, [inner]) => !self.holds(inner),
            (Op::Binary(Binary::And | Binary::Both), [a, b]) => self.holds(a) && self.holds(b),
            (Op::Binary(Binary::Or | Binary::Either), [a, b]) => self.holds(a) || self.holds(b),
            (Op::Binary(Binary::Xor), [a, b]) => self.holds(a) != self.holds(b),
            (Op::If, [condition, then, otherwise]) => {
                let side = if self.holds(condition) { then } else { otherwise };
                self.holds(side)
            }
            _ => self.unknown(expr.key()),
        }
    }
}

/// Whether a test fails in every case of a position.
fn never(pair: Masks, is_broken: bool, test: impl Fn(&mut Case) -> bool) -> bool {
    let mut choices = Vec::new();
    for _ in 0..MAX_CASES {
        if test(&mut Case { pair, is_broken, choices: &mut choices, known: BTreeMap::new() }) {
            return false;
        }
        let Some(last) = choices.iter().rposition(|&choice| !choice) else { return true };
        choices.truncate(last);
        choices.push(true);
    }
    false
}

fn keeps(one: &Move, parts: [usize; 2], pair: Masks) -> bool {
    let fact = |Clause { var, expr }: &Clause| match (var, &expr.op) {
        (None, _) => Some(expr.clone()),
        (Some(var), Op::Positions) => {
            let position = Expr::new(Op::Var(*var), [], Type::Int, expr.span);
            Some(Expr::new(Op::Has, [expr.args[0].clone(), position], Type::Bool, expr.span))
        }
        _ => None,
    };
    let ([first, second], facts) =
        (parts.map(|part| &one.values[part]), Vec::from_iter(one.clauses.iter().filter_map(fact)));
    never(pair, false, |case| {
        case.holds(first) && case.holds(second) != pair.is_nested && facts.iter().all(|fact| case.holds(fact))
    })
}

fn demands(valid: &Expr, pair: Masks) -> bool {
    let Some((a, b, true)) = equation(valid).filter(|sides| sides.0.ty.is_mask()) else { return false };
    never(pair, true, |case| case.holds(a) == case.holds(b))
}

/// Two such parts, and whether it is `valid` that keeps them so.
pub(super) fn masks(paths: &Paths, spec: &Spec) -> Option<(Masks, bool)> {
    let ways = |[a, b]: [usize; 2]| [([a, b], false), ([a, b], true), ([b, a], true)];
    super::in_part::like_masks(&paths.parts, spec).flat_map(ways).find_map(|(parts, is_nested)| {
        let pair = Masks { vars: parts.map(|part| paths.parts[part].var), is_nested };
        let is_valid = paths.valid.iter().any(|valid| demands(valid, pair));
        // Nothing can be told of a first mask that a loop makes.
        let is_made = |start: &Move| {
            parts.iter().all(|&part| start.values[part].find(&|expr| matches!(expr.op, Op::Fold(_))).is_some())
        };
        let mut moves = paths.starts.iter().filter(|start| !is_made(start)).chain(&paths.transitions);
        (is_valid || moves.all(|one| keeps(one, parts, pair))).then_some((pair, is_valid))
    })
}
