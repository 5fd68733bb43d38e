//! The clauses of a fold or a move, as the loops of a trace.

use super::{Steps, Traced, Tracing};
use crate::analyse::stages::cell_count;
use crate::analyse::{Proved, obstacle};
use crate::ir::{Binary, Clause, Expr, Op, Role, Type, VarId};

impl Tracing<'_> {
    pub fn steps(&mut self, clauses: &[Clause], body: &Expr) -> Proved<Steps> {
        let outer = self.loops.len();
        let steps = self.first_step(clauses, body);
        self.loops.truncate(outer);
        steps
    }

    /// A loop over a list of the input whose first filters compare its item with one or two integers of the state.
    fn passing(&mut self, clause: &Clause, rest: &[Clause], body: &Expr) -> Option<Steps> {
        let (var, list, span) = (clause.var?, &clause.expr, clause.expr.span);
        let is_input = matches!(list.op, Op::Var(own) if self.spec.inputs().any(|input| input.var == own));
        let is_keyed = |test: &&Clause| {
            let is_equation = |expr: &Expr| {
                expr.op == Op::Binary(Binary::Eq) && matches!(expr.args[0].ty, Type::Int) && self.varies(expr)
            };
            let is_costly = |expr: &Expr| matches!(expr.op, Op::Entry(_) | Op::Fold(_));
            test.expr.uses(&|read| read == var)
                && test.expr.find(&is_equation).is_some()
                && test.expr.find(&is_costly).is_none()
                && !self.reads_more_than_integers(&test.expr)
        };
        let tests = rest.iter().take_while(|clause| is_input && clause.var.is_none()).filter(is_keyed);
        let test = tests.map(|test| test.expr.clone()).reduce(|all, one| all.binary(Binary::Both, one))?;
        let mut keys: Vec<_> = self.symbolic.iter().copied().filter(|&key| test.uses(&|read| read == key)).collect();
        keys.sort_unstable();
        keys.dedup();
        (keys.len() <= 2).then_some(())?;
        let place = self.spec.add_var("place", Type::Int, Role::Local);
        let item =
            Expr::new(Op::Item, [list.clone(), self.spec.read(place, span)], self.spec.var(var).ty.clone(), span);
        self.symbolic.push(place);
        let rest: Vec<_> =
            rest.iter().map(|clause| Clause { var: clause.var, expr: clause.expr.substitute(var, &item) }).collect();
        let rest = self.steps(&rest, &body.substitute(var, &item)).ok()?.into();
        Some(Steps::Passing {
            keys,
            len: list.clone().wrap(Op::Len, Type::Int),
            place,
            test: test.substitute(var, &item),
            rest,
        })
    }

    /// A loop over subsets whose next filters measure its mask alone, and so may let few pass.
    fn listed(&mut self, var: VarId, of: &Expr, rest: &[Clause], body: &Expr) -> Option<Steps> {
        let width = of.ty.width().filter(|width| !self.own.is_empty() && !self.varies(width))?.clone();
        let filters = rest.iter().take_while(|clause| clause.var.is_none()).map(|clause| &clause.expr);
        let tests: Vec<_> = filters.filter(|test| !self.varies(test)).collect();
        let measures = |expr: &Expr| {
            matches!(expr.op, Op::Entry(_) | Op::Fold(_) | Op::Popcount) && expr.uses(&|read| read == var)
        };
        tests.iter().find(|test| test.find(&measures).is_some())?;
        let test = tests.into_iter().cloned().reduce(|all, one| all.binary(Binary::Both, one))?;
        Some(Steps::Listed { of: self.value(of).ok()?, width, var, test, rest: self.steps(rest, body).ok()?.into() })
    }

    fn first_step(&mut self, clauses: &[Clause], body: &Expr) -> Proved<Steps> {
        let Some((clause @ Clause { expr: domain, .. }, rest)) = clauses.split_first() else {
            if let (Op::List, Type::Unknown, [parts @ .., weight]) = (&body.op, &body.ty, &body.args[..]) {
                return Ok(Steps::Move(
                    parts.iter().map(|part| self.value(part)).collect::<Proved<_>>()?,
                    self.value(weight)?,
                ));
            }
            return self.value(body).map(Steps::Give);
        };
        let (args, span) = (&domain.args, domain.span);
        // What a loop's domain repeats is of no account, so the loop counts from here.
        self.loops.extend(clause.var.filter(|_| !clause.only_names()));
        if let Some(passing) = self.passing(clause, rest, body) {
            return Ok(passing);
        }
        let Some(var) = clause.var.filter(|_| self.varies(domain)) else {
            let condition = self.varies(domain).then(|| self.value(domain)).transpose()?;
            let rest = self.steps(rest, body)?.into();
            return Ok(match condition {
                Some(condition) => Steps::Under("when", vec![condition], None, rest),
                None => Steps::Plain(clause.clone(), rest),
            });
        };
        let with = |this: &mut Self, first: Vec<Clause>, value: &Expr| {
            let rest = rest.iter().map(|clause| Clause { var: clause.var, expr: clause.expr.substitute(var, value) });
            this.steps(&first.into_iter().chain(rest).collect::<Vec<_>>(), &body.substitute(var, value))
        };
        let (name, values) = match domain.op {
            Op::List if clause.only_names() && cell_count(&args[0].ty).is_none() && self.root(&args[0]).is_some() => {
                return with(self, Vec::new(), &args[0]);
            }
            Op::List if clause.only_names() => {
                let value = self.value(&args[0])?;
                self.symbolic.push(var);
                return Ok(Steps::Let(var, value, self.steps(rest, body)?.into()));
            }
            // It has one position at most, so there is no loop.
            Op::Positions if args[0].op == Op::Lowest => {
                let (mask, int) = (&args[0], args[0].clone().wrap(Op::Convert, Type::Int));
                let below = int.binary(Binary::Sub, Expr::int(1, span)).wrap(Op::Convert, Type::Mask(None));
                let position = Expr::new(Op::List, [below.wrap(Op::Popcount, Type::Int)], domain.ty.clone(), span);
                let is_there = Clause::filter(mask.clone().binary(Binary::Ne, Expr::empty_mask(mask.ty.clone(), span)));
                return self.steps(&[&[is_there, Clause { var: Some(var), expr: position }], rest].concat(), body);
            }
            Op::Positions => {
                let mask = vec![self.value(&args[0])?];
                return Ok(Steps::Under("each_position", mask, Some(var), self.steps(rest, body)?.into()));
            }
            Op::Range => ("each_between", vec![self.value(&args[0])?, self.value(&args[1])?]),
            // A mask that follows from a table's integers, such as the step, may be the same for a whole layer.
            Op::Subsets if !self.own.is_empty() && !self.reads_more_than_integers(domain) => {
                ("each_subset", vec![self.value(&args[0])?])
            }
            Op::Subsets if let Some(listed) = self.listed(var, &args[0], rest, body) => return Ok(listed),
            Op::Subsets | Op::Masks | Op::Lists => {
                return obstacle(span, "this loop differs too much from state to state");
            }
            _ if self.root(domain).is_some() => {
                let (place, mut keys) = (self.spec.add_var("place", Type::Int, Role::Local), Vec::new());
                let len = self.keyed(&domain.clone().wrap(Op::Len, Type::Int), &mut keys)?;
                let item = Expr::new(
                    Op::Item,
                    [domain.clone(), self.spec.read(place, span)],
                    self.spec.var(var).ty.clone(),
                    span,
                );
                self.symbolic.push(place);
                let bounds = vec![Traced::Constant(Expr::int(0, span)), Traced::Lookup(keys, len)];
                return Ok(Steps::Under("each_between", bounds, Some(place), with(self, Vec::new(), &item)?.into()));
            }
            _ => ("each_item", vec![self.value(domain)?]),
        };
        self.symbolic.push(var);
        Ok(Steps::Under(name, values, Some(var), self.steps(rest, body)?.into()))
    }
}
