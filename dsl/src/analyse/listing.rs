//! Restates the moves of a lattice so that they can be listed once for all values of its mask.
//!
//! What does not read the mask is *fixed*. Each condition that does becomes a union of cubes or a test of a sum, and
//! the new mask must treat each cell on its own. Weights and the other parts must be fixed.

use super::cubes::{Analysis, Union};
use super::forms::conjuncts;
use super::pruning::after;
use super::{Proved, obstacle};
use crate::ir::{Binary, Clause, Expr, Fold, Move, Op, Paths, Role, Spec, Type, VarId};
use crate::limits::MAX_EXPANDED_NODES;

/// How many `if`s on the mask are turned into separate moves.
const MAX_SPLITS: usize = 4;

#[derive(Debug)]
pub(crate) enum Test {
    Fixed(Clause),
    Union {
        families: Union,
        inside: bool,
    },
    /// A sum of `amount` for each `cell` of a mask, given at the empty and the full position, and a condition on it.
    Tally {
        mask: Box<[Expr; 2]>,
        cell: VarId,
        amount: Expr,
        total: VarId,
        allowed: Expr,
    },
}

#[derive(Debug)]
pub(crate) struct Listed {
    pub tests: Vec<Test>,
    /// The target from the empty position, and its mask from the full one. An ending has none.
    pub target: Option<(Vec<Expr>, Expr)>,
    pub weight: Expr,
}

#[derive(Debug)]
pub(crate) struct Listing {
    /// Stands for the mask's number of cells, if that is read.
    pub level: Option<VarId>,
    pub moves: Vec<Listed>,
    pub endings: Vec<Listed>,
    /// Positions with no move, and those that no move may enter.
    pub stops: Union,
    pub invalid: Union,
}

/// `paths` is in normal form. For `packed`, conditions that all moves share are listed apart, and there are no levels.
pub(crate) fn listing(paths: &Paths, part: usize, packed: bool, spec: &mut Spec) -> Proved<Listing> {
    let (state, ty, span) = (paths.parts[part].var, paths.parts[part].shape.ty(), paths.span);
    let (width, level) =
        (ty.width().cloned().unwrap_or(Expr::int(0, span)), spec.add_var("level", Type::Int, Role::Local));
    let mut analysis = Analysis { spec, state, ty, width, fuel: 64 * MAX_EXPANDED_NODES };
    let (mut transitions, mut stops, mut invalid) = (paths.transitions.clone(), Vec::new(), Vec::new());
    if packed {
        stops = analysis.take_shared(&mut transitions, false);
        invalid = analysis.take_shared(&mut transitions, true);
    }
    for condition in &paths.valid {
        match analysis.union(condition, false) {
            Ok(families) if packed => invalid.extend(families),
            _ => {
                for one in &mut transitions {
                    let Some(test) = after(condition, one, paths) else {
                        return obstacle(condition.span, "a condition is too large");
                    };
                    one.clauses.push(Clause::filter(test));
                }
            }
        }
    }
    let clauses = conjuncts(&paths.accept).into_iter().map(Clause::filter).collect();
    let ending =
        (!paths.goal.is_game()).then(|| Move { clauses, values: Vec::new(), weight: paths.accept_weight.clone() });
    let mut levelled = false;
    let mut list = |moves: &[Move]| {
        let moves = moves.iter().map(|one| if packed { one.clone() } else { analysis.by_level(one, level) });
        let moves: Vec<Move> = moves.flat_map(|one| analysis.split(one, MAX_SPLITS)).collect();
        levelled |= moves.iter().flat_map(Move::exprs).any(|expr| expr.uses(&|var| var == level));
        moves.iter().map(|one| analysis.listed(one, part)).collect::<Proved<Vec<_>>>()
    };
    let (moves, endings) = (list(&transitions)?, list(ending.as_slice())?);
    Ok(Listing { level: levelled.then_some(level), moves, endings, stops, invalid })
}

impl Analysis<'_> {
    /// A filter as a condition on the state alone, before or `after` its move, if it is one.
    fn on_state(&self, filter: &Clause, transition: &Move, after: bool) -> Option<Expr> {
        let (target, state) = (transition.values[0].key(), self.spec.read(self.state, filter.expr.span));
        let with = |value: &Expr| filter.expr.replace(&|expr| (after && expr.key() == target).then(|| value.clone()));
        let rest = with(&Expr::empty_mask(self.ty.clone(), state.span));
        let alone = !rest
            .uses(&|var| after && var == self.state || transition.clauses.iter().any(|clause| clause.var == Some(var)));
        (filter.var.is_none() && alone && !self.is_fixed(&filter.expr)).then(|| with(&state))
    }

    /// Removes the conditions on the state that all transitions share, and gives the cubes where they fail.
    fn take_shared(&mut self, transitions: &mut [Move], after: bool) -> Union {
        let conditions =
            |one: &Move| one.clauses.iter().map(|filter| self.on_state(filter, one, after)).collect::<Vec<_>>();
        let all: Vec<Vec<Option<Expr>>> = transitions.iter().map(conditions).collect();
        let is = |condition: &Option<Expr>, wanted: &Expr| {
            condition.as_ref().is_some_and(|condition| condition.key() == wanted.key())
        };
        let (mut shared, mut failing): (Vec<Expr>, _) =
            (all.iter().take(1).flatten().flatten().cloned().collect(), Vec::new());
        shared.retain(|wanted| {
            all.iter().all(|own| own.iter().any(|condition| is(condition, wanted)))
                && self.union(wanted, false).map(|families| failing.extend(families)).is_ok()
        });
        for (transition, own) in transitions.iter_mut().zip(&all) {
            let mut kept = own.iter().map(|condition| !shared.iter().any(|wanted| is(condition, wanted)));
            transition.clauses.retain(|_| kept.next() == Some(true));
        }
        failing
    }

    fn by_level(&self, one: &Move, level: VarId) -> Move {
        let is_state = |mask: &Expr| mask.op == Op::Var(self.state);
        one.replace(&|expr| match (&expr.op, &expr.args[..], self.spec.read(level, expr.span)) {
            (Op::Popcount, [mask], level) if is_state(mask) => Some(level),
            (Op::Popcount, [mask], level) if mask.op == Op::Not && is_state(&mask.args[0]) => {
                Some(self.width.clone().binary(Binary::Sub, level))
            }
            _ => None,
        })
    }

    /// A condition on the mask that a value chooses by, outside any loop.
    fn branching<'e>(&self, value: &'e Expr) -> Option<&'e Expr> {
        let chooses = matches!(value.op, Op::If | Op::Convert) && matches!(value.args[0].ty, Type::Bool);
        match value.op {
            Op::Fold(_) | Op::Present(_) => None,
            _ if chooses && !self.is_fixed(&value.args[0]) => Some(&value.args[0]),
            _ => value.args.iter().find_map(|arg| self.branching(arg)),
        }
    }

    fn split(&self, one: Move, splits: usize) -> Vec<Move> {
        let found = one.values.iter().chain([&one.weight]).find_map(|value| self.branching(value));
        let Some(condition) = found.filter(|_| splits > 0) else { return vec![one] };
        let sides = [true, false].into_iter().flat_map(|holds| {
            let key = condition.key();
            let mut side = one.replace(&|expr| (expr.key() == key).then(|| Expr::truth(holds, expr.span)));
            side.clauses = one.clauses.clone();
            side.clauses.extend(
                conjuncts(&if holds { condition.clone() } else { condition.clone().not() })
                    .into_iter()
                    .map(Clause::filter),
            );
            side.values.iter_mut().chain([&mut side.weight]).for_each(|value| *value = taken_branches(value));
            self.split(side, splits - 1)
        });
        sides.collect()
    }

    fn listed(&mut self, one: &Move, part: usize) -> Proved<Listed> {
        let mut tests = Vec::new();
        for clause in &one.clauses {
            let expr = &clause.expr;
            match clause.var {
                _ if self.is_fixed(expr) => tests.push(Test::Fixed(clause.clone())),
                None => tests.push(self.test(expr)?),
                Some(var) if expr.op == Op::Positions => {
                    let families = self.has(&expr.args[0], &self.spec.read(var, expr.span), true)?;
                    tests.extend([Test::Fixed(self.all_positions(var, expr)), Test::Union { families, inside: true }]);
                }
                Some(_) => return obstacle(expr.span, "a loop that reads the mask is not over its cells"),
            }
        }
        let mut values = one.values.clone();
        let extremes = values.get(part).map(|mask| self.extremes(mask)).transpose()?;
        let from_full = extremes.map(|[from_empty, from_full]| {
            values[part] = from_empty;
            from_full
        });
        if let Some(value) = values.iter().chain([&one.weight]).find(|value| !self.is_fixed(value)) {
            return obstacle(value.span, "a weight or another part is computed from the mask");
        }
        Ok(Listed { tests, target: from_full.map(|from_full| (values, from_full)), weight: one.weight.clone() })
    }

    /// A condition as its own cubes or as those where it fails, whichever are fewer.
    fn test(&mut self, condition: &Expr) -> Proved<Test> {
        let size = |families: &Union| {
            (families.iter().flat_map(|one| &one.clauses).filter(|clause| clause.var.is_some()).count(), families.len())
        };
        match (self.union(condition, true), self.union(condition, false)) {
            (Ok(families), Ok(failing)) if size(&families) <= size(&failing) => {
                Ok(Test::Union { families, inside: true })
            }
            (_, Ok(families)) => Ok(Test::Union { families, inside: false }),
            (Ok(families), _) => Ok(Test::Union { families, inside: true }),
            (Err(obstacle), _) => self.tally(condition).ok_or(obstacle),
        }
    }

    fn tally(&mut self, condition: &Expr) -> Option<Test> {
        let is_sum = |expr: &Expr| matches!((&expr.op, &expr.ty), (Op::Popcount | Op::Fold(Fold::Sum), Type::Int));
        let sum = condition.find(&|expr| is_sum(expr) && !self.is_fixed(expr))?;
        let total = self.spec.add_var("total", Type::Int, Role::Local);
        let (mask, cell, amount) = match &sum.clauses[..] {
            [] => (&sum.args[0], self.spec.add_var("cell", Type::Int, Role::Local), Expr::int(1, sum.span)),
            [first, rest @ ..] if first.expr.op == Op::Positions => {
                (&first.expr.args[0], first.var?, Expr { clauses: rest.to_vec(), ..sum.clone() })
            }
            _ => return None,
        };
        let allowed = condition.replace(&|expr| (expr.key() == sum.key()).then(|| self.spec.read(total, expr.span)));
        // The sum must not stand inside a loop whose variable it reads.
        let binds = |expr: &Expr| matches!(expr.op, Op::Fold(_) | Op::Present(_)) && expr.uses(&|var| var == total);
        let mask = self.extremes(mask).ok().map(Box::new).filter(|_| allowed.find(&binds).is_none())?;
        (self.is_fixed(&allowed) && self.is_fixed(&amount)).then_some(Test::Tally {
            mask,
            cell,
            amount,
            total,
            allowed,
        })
    }
}

fn taken_branches(expr: &Expr) -> Expr {
    match (&expr.op, &expr.args[..]) {
        (Op::If, [Expr { op: Op::Bool(holds), .. }, then, otherwise]) => {
            taken_branches(if *holds { then } else { otherwise })
        }
        _ => expr.map_children(taken_branches),
    }
}
