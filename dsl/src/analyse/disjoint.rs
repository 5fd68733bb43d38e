//! Finds two masks of a state that never meet, so that their table has 3^n entries and not 4^n.
//!
//! That they never meet is a `valid` condition, or else likely from how moves treat any one position. The table checks
//! it, so a wrong guess costs time and never an answer.

use super::forms::{equation, literal_mask};
use crate::ir::{Binary, Clause, Expr, Move, Op, Paths, Spec, Type, VarId};
use std::collections::BTreeMap;

/// The most cases of one move that are tried.
const MAX_CASES: usize = 1 << 12;

/// One case of the unknowns that decide a position of two masks. They are chosen as they turn up.
struct Case<'a> {
    masks: [VarId; 2],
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
            (Op::Var(var), _) if *var == self.masks[0] => self.unknown("first".into()),
            (Op::Var(var), _) if *var == self.masks[1] => {
                !self.unknown("first".into()) && self.unknown("second".into())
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

fn keeps_apart(one: &Move, pair: [usize; 2], masks: [VarId; 2]) -> bool {
    let fact = |Clause { var, expr }: &Clause| match (var, &expr.op) {
        (None, _) => Some(expr.clone()),
        (Some(var), Op::Positions) => {
            let position = Expr::new(Op::Var(*var), [], Type::Int, expr.span);
            Some(Expr::new(Op::Has, [expr.args[0].clone(), position], Type::Bool, expr.span))
        }
        _ => None,
    };
    let (mut choices, facts) = (Vec::new(), Vec::from_iter(one.clauses.iter().filter_map(fact)));
    for _ in 0..MAX_CASES {
        let mut case = Case { masks, choices: &mut choices, known: BTreeMap::new() };
        if pair.iter().map(|&part| &one.values[part]).chain(&facts).all(|expr| case.holds(expr)) {
            return false;
        }
        let Some(last) = choices.iter().rposition(|&choice| !choice) else { return true };
        choices.truncate(last);
        choices.push(true);
    }
    false
}

fn says_apart(valid: &Expr, masks: [VarId; 2], spec: &Spec) -> bool {
    let Some((a, b, true)) = equation(valid) else { return false };
    [(a, b), (b, a)].into_iter().any(|(both, none)| {
        let has = |&mask: &VarId| both.args.iter().any(|own| own.op == Op::Var(mask));
        both.op == Op::Binary(Binary::And) && masks.iter().all(has) && literal_mask(none, spec) == Some(0)
    })
}

/// The variables of two such parts, and whether it is `valid` that keeps them apart.
pub(super) fn masks(paths: &Paths, spec: &Spec) -> Option<([VarId; 2], bool)> {
    super::in_part::like_masks(&paths.parts, spec).find_map(|pair| {
        let masks = pair.map(|part| paths.parts[part].var);
        let is_valid = paths.valid.iter().any(|valid| says_apart(valid, masks, spec));
        let is_kept = || paths.starts.iter().chain(&paths.transitions).all(|one| keeps_apart(one, pair, masks));
        (is_valid || is_kept()).then_some((masks, is_valid))
    })
}
