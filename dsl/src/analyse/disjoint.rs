//! Restates two masks that never meet as one list of three values, so that their table has 3^n entries and not 4^n.
//!
//! That they never meet is a `valid` condition, or else likely from how moves treat any one position. The table checks
//! it, so a wrong guess costs time and never an answer.

use super::digits::{named, over};
use super::forms::{equation, literal_mask};
use crate::ir::{Binary, Clause, Declared, Expr, Fold, Length, Move, Op, Paths, Role, Shape, Spec, Type, VarId};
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
    let mut choices = Vec::new();
    for _ in 0..MAX_CASES {
        let mut case = Case { masks, choices: &mut choices, known: BTreeMap::new() };
        let filters = one.clauses.iter().filter(|clause| clause.var.is_none()).map(|clause| &clause.expr);
        if pair.iter().map(|&part| &one.values[part]).chain(filters).all(|expr| case.holds(expr)) {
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

/// `None` unless two parts are such masks.
pub(super) fn as_one_list(paths: &Paths, spec: &mut Spec) -> Option<Paths> {
    let width = |part: usize| if let Shape::Bits(width, _) = &paths.parts[part].shape { Some(width) } else { None };
    let mut pairs = (0..paths.parts.len()).flat_map(|second| (0..second).map(move |first| [first, second]));
    let (pair, masks, is_valid) = pairs.find_map(|pair| {
        let masks = spec.equal(width(pair[0])?, width(pair[1])?).then(|| pair.map(|part| paths.parts[part].var))?;
        let is_valid = paths.valid.iter().any(|valid| says_apart(valid, masks, spec));
        let is_kept = || paths.starts.iter().chain(&paths.transitions).all(|one| keeps_apart(one, pair, masks));
        (is_valid || is_kept()).then_some((pair, masks, is_valid))
    })?;
    let (width, ty, span) = (width(pair[0])?, paths.parts[pair[0]].shape.ty(), paths.span);
    let (int, list) = (|value| Expr::int(value, span), Type::List(Type::Int.into()));
    let name = masks.map(|mask| spec.var(mask).name.clone()).join("_or_");
    let cells = spec.add_var(&name, list.clone(), Role::Part);
    let (read, none) = (spec.read(cells, span), Expr::empty_mask(Type::Mask(None), span));
    let of_cells = [1, 2].map(|digit| {
        let cell = |place: Expr| {
            let is_own =
                Expr::new(Op::Item, [read.clone(), place.clone()], Type::Int, span).binary(Binary::Eq, int(digit));
            Expr::choice(is_own, place.bit(), none.clone())
        };
        over(Fold::Union, Type::Mask(None), [&int(0), width], spec, cell).wrap(Op::Cut, ty.clone())
    });
    let in_place =
        |by: &[Expr; 2], expr: &Expr| Some(by[masks.iter().position(|&mask| expr.op == Op::Var(mask))?].clone());
    let mut restate = |one: &Move, has_source: bool| {
        let [(first, a), (second, b)] = of_cells.clone().map(|mask| named("mask", mask, spec));
        let sources = [a, b];
        let mut one = one.replace(&|expr| in_place(&sources, expr));
        one.clauses.splice(0..0, [first, second].into_iter().filter(|_| has_source));
        let [b, a] = [pair[1], pair[0]].map(|part| {
            let (clause, value) = named("next", one.values.remove(part), spec);
            let inside = value.clone().wrap(Op::Cut, ty.clone());
            one.clauses.extend([clause, Clause::filter(value.binary(Binary::Eq, inside.clone()))]);
            inside
        });
        let shared = a.clone().binary(Binary::And, b.clone()).wrap(Op::Convert, Type::Int);
        let shared = if is_valid { shared } else { Expr::new(Op::Within, [shared, int(0), int(0)], Type::Int, span) };
        one.clauses.push(Clause::filter(shared.binary(Binary::Eq, int(0))));
        one.values.push(over(Fold::Collect, list.clone(), [&int(0), width], spec, |place| {
            let has = |mask| Expr::new(Op::Has, [mask, place.clone()], Type::Bool, span).wrap(Op::Convert, Type::Int);
            has(a).binary(Binary::Add, has(b).binary(Binary::Mul, int(2)))
        }));
        one
    };
    let mut paths = paths.clone();
    paths.starts = paths.starts.iter().map(|one| restate(one, false)).collect();
    paths.transitions = paths.transitions.iter().map(|one| restate(one, true)).collect();
    paths.valid.retain(|valid| !says_apart(valid, masks, spec));
    for expr in paths.valid.iter_mut().chain([&mut paths.accept, &mut paths.accept_weight]) {
        *expr = expr.replace(&|expr| in_place(&of_cells, expr));
    }
    paths.parts.retain(|part| !masks.contains(&part.var));
    let shape = Shape::List(Shape::Int([int(0), int(2)].into()).into(), Length::Given(width.clone()));
    paths.parts.push(Declared { var: cells, shape });
    Some(paths)
}
