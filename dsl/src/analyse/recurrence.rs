//! Restates paths as a table: for each state, the aggregate over the ways to finish from it.
//!
//! The table has an entry for every value of the parts, reachable or not. If one fails, or the moves go round, filling
//! it declines, and an engine that follows the paths takes over.

use super::disjoint::Masks;
use super::pruning::after;
use super::stages::{Staged, of_pair, staged};
use super::{Proved, obstacle};
use crate::ir::{
    Binary, Clause, Declared, Definition, Expr, Fold, Goal, Move, Op, Paths, Role, Shape, Spec, Type, VarId,
};
use bitdp_runtime::{Pair, Valuation};

#[derive(Debug)]
pub(crate) struct Tabled {
    pub table: usize,
    pub staged: Staged,
    pub pair: Option<Pair>,
    /// The aggregate's value as an integer, or `none`. A condition is 0 if it holds.
    pub answer: Expr,
}

struct Builder<'a> {
    paths: &'a Paths,
    table: usize,
    /// That of the entries.
    ty: Type,
    /// Two masks that are not valid unless they are a pair, and then have no entry.
    valid_pair: Option<Masks>,
    /// Whether no weight is negative, so that a bottleneck can start from 0 and keep to narrow cells.
    is_natural: bool,
    spec: &'a mut Spec,
}

/// The number of cells of a mask, if that is plain from how it is written.
fn cell_count(mask: &Expr) -> Option<Expr> {
    match mask.op {
        Op::Mask(bits) => Some(Expr::int(bits.count_ones().into(), mask.span)),
        Op::Bit => Some(Expr::int(1, mask.span)),
        Op::Full => Some(mask.args[0].clone()),
        Op::Convert if mask.args[0].ty.is_mask() => cell_count(&mask.args[0]),
        Op::Not => Some(mask.ty.width()?.clone().binary(Binary::Sub, cell_count(&mask.args[0])?)),
        _ => None,
    }
}

/// Whether a move adds exactly one cell to a mask, or else takes one away.
fn adds_one_cell(one: &Move, number: usize, mask: &Expr) -> Option<bool> {
    let (value, key) = (&one.values[number], mask.key());
    let other =
        (0..2).find(|&own| value.args.len() == 2 && value.args[own].key() == key).map(|own| &value.args[1 - own])?;
    let cell =
        if value.op == Op::Binary(Binary::And) { other.args.first().filter(|_| other.op == Op::Not)? } else { other };
    let [Expr { op: Op::Bit, args, .. }] = &cell.args[..] else { return None };
    let domain = &one.clauses.iter().find(|clause| clause.var.map(Op::Var).as_ref() == Some(&args[0].op))?.expr;
    let from =
        domain.args.first().filter(|_| domain.op == Op::Positions && matches!(cell.op, Op::Convert | Op::Cut))?;
    let from = if from.op == Op::Lowest { &from.args[0] } else { from };
    let factors = if from.op == Op::Binary(Binary::And) { &from.args[..] } else { std::slice::from_ref(from) };
    let has = |wanted: String| factors.iter().any(|factor| factor.key() == wanted);
    match value.op {
        Op::Binary(Binary::Or | Binary::Xor) if has(mask.clone().not().key()) => Some(true),
        Op::Binary(Binary::And | Binary::Xor) if has(mask.key()) => Some(false),
        _ => None,
    }
}

/// The step as a function of the state, where every move changes the size of one mask by one.
fn step_of_state(paths: &Paths, spec: &Spec) -> Option<Expr> {
    paths.parts.iter().enumerate().find_map(|(number, part)| {
        let mask = Some(spec.read(part.var, paths.span)).filter(|mask| mask.ty.is_mask())?;
        let first = cell_count(&paths.starts.first()?.values[number])?;
        let adds = adds_one_cell(paths.transitions.first()?, number, &mask)?;
        let is_fixed = !first.uses(&|var| spec.var(var).role != Role::Global);
        let starts_agree = paths
            .starts
            .iter()
            .all(|start| cell_count(&start.values[number]).is_some_and(|own| spec.equal(&own, &first)));
        let moves_agree = paths.transitions.iter().all(|one| adds_one_cell(one, number, &mask) == Some(adds));
        let size = mask.wrap(Op::Popcount, Type::Int);
        (is_fixed && starts_agree && moves_agree)
            .then(|| if adds { size.binary(Binary::Sub, first) } else { first.binary(Binary::Sub, size) })
    })
}

impl Builder<'_> {
    fn int(&self, value: i64) -> Expr {
        self.of_int(Expr::int(value, self.paths.span))
    }

    fn of_int(&self, int: Expr) -> Expr {
        match (&self.ty, &int.op, &int.args[..]) {
            (Type::Int, ..) => int,
            (Type::Real, ..) if matches!(int.ty, Type::Real) => int,
            (Type::Residue(_), Op::Convert, [residue]) if matches!(residue.ty, Type::Residue(_)) => residue.clone(),
            _ => int.wrap(Op::Convert, self.ty.clone()),
        }
    }

    /// The weight that an amount stands for, as an entry holds it.
    fn weight(&self, amount: &Expr) -> Expr {
        let (Some(valuation), span) = (self.paths.goal.valuation(), amount.span) else { return amount.clone() };
        match (valuation, &amount.op) {
            (Valuation::Bottleneck(1), Op::Int(_)) if self.is_natural => Expr::int(0, span),
            (Valuation::Bottleneck(_) | Valuation::RealBottleneck(_), _) => amount.clone(),
            (_, Op::Int(bits)) => Expr::real(f64::from_bits(*bits as u64), span),
            _ => self.moderate(amount.args[0].clone()),
        }
    }

    /// Lanes do not tell when a product is too small, so its factors are kept from that.
    fn moderate(&self, value: Expr) -> Expr {
        match self.paths.goal.valuation() {
            Some(own @ (Valuation::Sum | Valuation::Likeliest)) => {
                value.wrap(Op::Moderate { may_be_negative: own == Valuation::Sum }, Type::Real)
            }
            _ => value,
        }
    }

    /// What joins paths, unless they are a game's.
    fn fold(&self) -> Fold {
        match self.paths.goal {
            Goal::Count | Goal::CountMod(_) | Goal::Valued(Valuation::Sum) => Fold::Sum,
            Goal::Min | Goal::Valued(Valuation::Cost(1) | Valuation::Bottleneck(1) | Valuation::RealBottleneck(1)) => {
                Fold::Min
            }
            Goal::Max | Goal::Valued(_) => Fold::Max,
            Goal::Any | Goal::Game | Goal::Grundy => Fold::Any,
        }
    }

    /// The value of no path. In a game, a move to it counts for nothing.
    fn nothing(&self) -> Expr {
        match (&self.paths.goal, self.fold()) {
            (Goal::Grundy, _) => self.int(-1),
            (_, Fold::Sum) => self.int(0),
            (goal, Fold::Any) => Expr::truth(matches!(goal, Goal::Game), self.paths.span),
            _ => Expr::new(Op::None, [], self.ty.clone(), self.paths.span),
        }
    }

    fn join(&self, a: Expr, b: Expr) -> Expr {
        match self.fold() {
            Fold::Sum => a.binary(Binary::Add, b),
            Fold::Min => Expr::new(Op::Least, [a, b], self.ty.clone(), self.paths.span),
            Fold::Max => Expr::new(Op::Greatest, [a, b], self.ty.clone(), self.paths.span),
            _ => a.binary(Binary::Or, b),
        }
    }

    /// The value of a move and then the best way to finish.
    fn extended(&self, weight: Expr, rest: Expr) -> Expr {
        match self.paths.goal.valuation() {
            Some(Valuation::Bottleneck(sign) | Valuation::RealBottleneck(sign)) => {
                let (op, span) = (if sign > 0 { Op::Greatest } else { Op::Least }, weight.span);
                let worse = Expr::new(op, [weight, rest].map(|own| self.of_int(own)), self.ty.clone(), span);
                self.of_int(worse.wrap(Op::Convert, Type::Int))
            }
            Some(Valuation::Likeliest) => self.of_int(weight.binary(Binary::Mul, rest)),
            _ => self.of_int(weight.binary(Binary::Add, rest)),
        }
    }

    /// The clauses of a move, with those that keep its target inside the types, and the target's entry.
    fn target(&self, one: &Move, step: Option<&Expr>) -> (Vec<Clause>, Expr) {
        let (mut clauses, mut indices) = (one.clauses.clone(), Vec::from_iter(step.cloned()));
        for (part, value) in self.paths.parts.iter().zip(&one.values) {
            let mut require =
                |binary, other: &Expr| clauses.push(Clause::filter(value.clone().binary(binary, other.clone())));
            let mut index = value.clone();
            match (&part.shape, &value.ty) {
                _ if value.op == Op::Var(part.var) => {}
                (Shape::Int(ends), _) => {
                    [Binary::Ge, Binary::Le].into_iter().zip(ends.iter()).for_each(|(side, end)| require(side, end))
                }
                (_, Type::Mask(None)) => {
                    index = index.wrap(Op::Cut, part.shape.ty());
                    require(Binary::Eq, &index);
                }
                _ => {}
            }
            indices.push(index);
        }
        if let Some(Masks { vars, is_nested }) = self.valid_pair {
            let own = || self.paths.parts.iter().zip(&indices[usize::from(step.is_some())..]);
            if let [Some((_, first)), Some((_, second))] = vars.map(|var| own().find(|own| own.0.var == var)) {
                let both = first.clone().binary(Binary::And, second.clone());
                let wanted = if is_nested { first.clone() } else { Expr::empty_mask(both.ty.clone(), both.span) };
                clauses.push(Clause::filter(wanted.binary(Binary::Eq, both)));
            }
        }
        (clauses, Expr::new(Op::Entry(self.table), indices, self.ty.clone(), one.weight.span))
    }

    /// The aggregate over some moves, each followed by the ways to finish from its target.
    fn over(&mut self, moves: &[Move], step: Option<&Expr>) -> Option<Expr> {
        let mut folds = Vec::new();
        for one in moves {
            let ((mut clauses, rest), span, weight) =
                (self.target(one, step), one.weight.span, self.weight(&one.weight));
            let is_unit = one.weight.op == self.paths.goal.unit(span).op;
            // A constant weight is applied once, to the total of its moves.
            let is_factored =
                matches!(self.paths.goal, Goal::CountMod(_)) && !is_unit && self.spec.constant(&weight).is_some();
            let factor = is_factored.then(|| self.of_int(weight.clone()));
            let (fold, body) = match self.paths.goal {
                Goal::Count | Goal::CountMod(_) | Goal::Valued(Valuation::Sum) => match is_factored || is_unit {
                    true => (Fold::Sum, rest),
                    false => (Fold::Sum, self.of_int(weight).binary(Binary::Mul, rest)),
                },
                Goal::Valued(_) if is_unit => (self.fold(), rest),
                Goal::Min | Goal::Max | Goal::Valued(_) => {
                    (self.fold(), self.where_present(rest, |this, rest| this.extended(weight, rest)))
                }
                Goal::Any => (Fold::Any, rest),
                Goal::Game => (Fold::Any, rest.not()),
                Goal::Grundy => {
                    clauses.push(Clause::filter(rest.clone().binary(Binary::Ge, self.int(0))));
                    (Fold::Union, rest.bit())
                }
            };
            let total = Expr::fold(fold, clauses, body.clone(), body.ty, span);
            folds.push(factor.into_iter().fold(total, |total, factor| factor.binary(Binary::Mul, total)));
        }
        let joined = folds.into_iter().reduce(|a, b| self.join(a, b))?;
        if !joined.ty.is_mask() {
            return Some(joined);
        }
        // The least value that is not seen.
        let as_mask = |int: Expr| int.wrap(Op::Convert, Type::Mask(None));
        let unseen = as_mask(joined.wrap(Op::Convert, Type::Int).plus(1)).wrap(Op::Lowest, Type::Mask(None));
        Some(as_mask(unseen.wrap(Op::Convert, Type::Int).plus(-1)).wrap(Op::Popcount, Type::Int))
    }

    fn where_present(&mut self, value: Expr, build: impl FnOnce(&Self, Expr) -> Expr) -> Expr {
        let (var, span) = (self.spec.add_var("rest", value.ty.present().clone(), Role::Local), value.span);
        let built = build(self, self.spec.read(var, span));
        let ty = built.ty.clone();
        Expr::new(Op::Present(var), [value, built], ty, span)
    }

    fn answer(&mut self, step: Option<&Expr>) -> Option<Expr> {
        let (paths, maybe) = (self.paths, Type::Int.maybe());
        let total = match &paths.starts[..] {
            [start] if paths.goal.is_game() => {
                // A start that is not valid is an error, which another engine reports.
                let (mut clauses, entry) = self.target(start, None);
                clauses.extend(
                    paths
                        .valid
                        .iter()
                        .map(|valid| after(valid, start, paths).map(Clause::filter))
                        .collect::<Option<Vec<_>>>()?,
                );
                let some = if matches!(entry.ty, Type::Bool) { entry.wrap(Op::Convert, Type::Int) } else { entry }
                    .wrap(Op::Convert, maybe.clone());
                let value =
                    Expr::fold(Fold::Max, clauses, some, maybe.clone(), paths.span).wrap(Op::Convert, Type::Int);
                if matches!(paths.goal, Goal::Game) {
                    value.binary(Binary::Ne, Expr::int(0, paths.span))
                } else {
                    value
                }
            }
            starts => self.over(starts, step)?,
        };
        let (zero, none) = (
            Expr::int(0, paths.span).wrap(Op::Convert, maybe.clone()),
            Expr::new(Op::None, [], maybe.clone(), paths.span),
        );
        let amount = |real: Expr| real.wrap(Op::Amount(Valuation::Sum), Type::Int).wrap(Op::Convert, maybe.clone());
        Some(match total.ty {
            Type::Real => amount(total),
            _ if matches!(total.ty.present(), Type::Real) => self.where_present(total, |_, real| amount(real)),
            Type::Bool => Expr::choice(total, zero, none),
            Type::Maybe(_) => total,
            _ => total.wrap(Op::Convert, maybe),
        })
    }
}

/// `paths` is in normal form.
pub(crate) fn tabled(paths: &Paths, spec: &mut Spec) -> Proved<Tabled> {
    let masks = super::disjoint::masks(paths, spec);
    let paths = if masks.is_some() { paths } else { &super::windows::without_unread_positions(paths, spec) };
    let paths = &super::digits::without_lists(paths, spec)?;
    let (span, mut parameters) = (paths.span, Vec::new());
    let int = |value| Expr::int(value, span);
    let count = paths.steps.as_ref().map(|steps| match &steps.args[..] {
        [count] if steps.op == Op::Convert => count.clone(),
        _ => steps.clone().wrap(Op::Convert, Type::Int),
    });
    let implied = count.as_ref().and_then(|_| step_of_state(paths, spec));
    let has_axis = count.is_some() && implied.is_none();
    parameters.extend(
        count
            .iter()
            .filter(|_| has_axis)
            .map(|count| Declared { var: paths.step, shape: Shape::Int([int(0), count.clone()].into()) }),
    );
    for part in &paths.parts {
        parameters.push(match &part.shape {
            Shape::Residue(modulus) => {
                Declared { var: part.var, shape: Shape::Int([int(0), modulus.clone().plus(-1)].into()) }
            }
            _ => part.clone(),
        });
    }
    let ty = match paths.goal {
        Goal::Count => Type::Int,
        Goal::Valued(Valuation::RealBottleneck(_)) => Type::Int.maybe(),
        _ => spec.var(paths.answer).ty.clone(),
    };
    let (step, table) = (spec.read(paths.step, span), spec.tables.len());
    let is_natural =
        [&paths.starts, &paths.transitions].iter().all(|moves| super::signs::are_natural(moves, paths, spec));
    let mut builder =
        Builder { paths, table, ty, is_natural, valid_pair: masks.filter(|own| own.1).map(|own| own.0), spec };
    let moves = builder.over(&paths.transitions, has_axis.then(|| step.clone().plus(1)).as_ref());
    let (Some(moves), Some(answer)) = (moves, builder.answer(has_axis.then(|| int(0)).as_ref())) else {
        return obstacle(span, "there is no move or no start");
    };
    let ending = match paths.goal {
        Goal::Any => paths.accept.clone(),
        Goal::Game | Goal::Grundy => moves.clone(),
        _ => {
            Expr::choice(paths.accept.clone(), builder.of_int(builder.weight(&paths.accept_weight)), builder.nothing())
        }
    };
    let (mut valid, mut body) = (paths.valid.clone(), moves);
    match count {
        Some(count) => {
            valid.extend(implied.iter().flat_map(|_| {
                [int(0).binary(Binary::Le, step.clone()), step.clone().binary(Binary::Le, count.clone())]
            }));
            body = Expr::choice(step.binary(Binary::Eq, count), ending, body);
        }
        None if !paths.goal.is_game() => body = builder.join(ending, body),
        None => {}
    }
    if let Some(valid) = valid.into_iter().reduce(|all, one| all.binary(Binary::Both, one)) {
        body = Expr::choice(valid, body, builder.nothing());
    }
    body = match paths.goal.valuation() {
        Some(Valuation::Likeliest) => builder.where_present(body, |this, total| this.of_int(this.moderate(total))),
        _ => builder.moderate(body),
    };
    let body = implied.iter().fold(body, |body, implied| body.substitute(paths.step, implied));
    let axis = |mask: VarId| parameters.iter().position(|index| index.var == mask).unwrap_or(0);
    let pair = masks.map(|(Masks { vars, is_nested }, _)| Pair { axes: vars.map(axis), is_nested });
    spec.tables.push(Definition { name: "rest".into(), parameters, body: body.clone() });
    super::stages::readable(&answer, spec)?;
    if let Some(Ok(staged)) = pair.map(|pair| of_pair(table, pair.axes, &answer, spec)) {
        return Ok(Tabled { table, staged, pair, answer });
    }
    Ok(Tabled { table, staged: staged(&[table], &[body], &[&answer], spec)?, pair: None, answer })
}
