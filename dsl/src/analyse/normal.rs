//! Removes differences of wording before the analyses look: calls are written out, loops over a few constants are
//! unrolled, conditions are split at `&&`, and the rules of `simplify` are applied.

use super::forms::conjuncts;
use super::simplify::{simplified, simplified_loops};
use super::{Proved, obstacle};
use crate::ir::{Binary, Clause, Expr, Fold, Move, Op, Paths, Role, Spec, Type};
use crate::limits::{MAX_DEPTH, MAX_EXPANDED_NODES};

/// The most bindings that a loop is unrolled into.
const MAX_UNROLLED: usize = 16;

pub(crate) struct Normaliser<'a> {
    spec: &'a mut Spec,
    /// Nodes that may still be written; when they run out, the rest stays as it is.
    fuel: usize,
    depth: usize,
    most_unrolled: usize,
}

impl<'a> Normaliser<'a> {
    pub fn new(spec: &'a mut Spec) -> Self {
        Normaliser { spec, fuel: 8 * MAX_EXPANDED_NODES, depth: 0, most_unrolled: MAX_UNROLLED }
    }

    /// One that unrolls no loop, which keeps the result short.
    pub fn keeping_loops(spec: &'a mut Spec) -> Self {
        Normaliser { most_unrolled: 0, ..Normaliser::new(spec) }
    }

    pub fn paths(&mut self, paths: &Paths) -> Proved<Paths> {
        if paths.parts.iter().any(|part| part.shape.ty().contains(&|ty| matches!(ty, Type::Big))) {
            return obstacle(paths.span, "a part of the state is `big`");
        }
        let normal = Paths {
            valid: paths.valid.iter().flat_map(|condition| conjuncts(&self.expr(condition))).collect(),
            starts: paths.starts.iter().flat_map(|start| self.moves(start)).collect(),
            transitions: paths.transitions.iter().flat_map(|transition| self.moves(transition)).collect(),
            accept: self.expr(&paths.accept),
            accept_weight: self.expr(&paths.accept_weight),
            ..paths.clone()
        };
        if self.fuel == 0 {
            return obstacle(paths.span, "with its functions written out, the spec is too large to analyse");
        }
        Ok(normal)
    }

    fn moves(&mut self, written: &Move) -> Vec<Move> {
        let mut parts = written.values.clone();
        parts.push(written.weight.clone());
        let whole = Expr::new(Op::List, parts, Type::Unknown, written.weight.span);
        let unrolled = self.unroll(&written.clauses, &whole).into_iter().map(|(clauses, whole)| {
            let clauses: Vec<_> =
                clauses.iter().map(|clause| Clause { var: clause.var, expr: self.expr(&clause.expr) }).collect();
            let whole = self.expr(&whole);
            let (clauses, Expr { args: mut values, .. }) = self.loops(&clauses, &whole, true);
            Move { clauses, weight: values.remove(values.len() - 1), values }
        });
        unrolled.collect()
    }

    /// Clauses and a body that are each in normal form, with each filter split and the rules for loops applied.
    fn loops(&mut self, clauses: &[Clause], body: &Expr, is_unordered: bool) -> (Vec<Clause>, Expr) {
        let split = clauses.iter().flat_map(|clause| match clause.var {
            None => conjuncts(&clause.expr).into_iter().map(Clause::filter).collect(),
            Some(_) => vec![clause.clone()],
        });
        self.fuel = self.fuel.saturating_sub(body.size() / 16);
        simplified_loops(split.collect(), body.clone(), is_unordered, self.spec)
    }

    fn bindings(&self, domain: &Expr) -> Option<Vec<Expr>> {
        match domain.op {
            Op::List => Some(domain.args.clone()),
            Op::Var(var) => {
                self.spec.var(var).definition.as_ref().filter(|list| list.op == Op::List).map(|list| list.args.clone())
            }
            Op::Range => {
                let (low, end) = (self.spec.constant(&domain.args[0])?, self.spec.constant(&domain.args[1])?);
                // A longer range more likely runs over the columns of a row.
                (end.saturating_sub(low) <= 4).then(|| (low..end).map(|value| Expr::int(value, domain.span)).collect())
            }
            _ => None,
        }
    }

    /// One copy of the remaining clauses and of `body` for each binding of the short loops.
    fn unroll(&mut self, clauses: &[Clause], body: &Expr) -> Vec<(Vec<Clause>, Expr)> {
        let mut copies = vec![(clauses.to_vec(), body.clone())];
        for var in clauses.iter().filter_map(|clause| clause.var) {
            let mut next = Vec::new();
            for (clauses, body) in &copies {
                let domain = clauses.iter().find(|clause| clause.var == Some(var));
                let values = domain.and_then(|clause| self.bindings(&clause.expr));
                let Some(values) = values.filter(|values| {
                    values.len() * copies.len() <= self.most_unrolled
                        && values.iter().all(|value| self.pay(body, value))
                }) else {
                    next.push((clauses.clone(), body.clone()));
                    continue;
                };
                for value in values {
                    let others = clauses.iter().filter(|clause| clause.var != Some(var));
                    let others =
                        others.map(|clause| Clause { var: clause.var, expr: clause.expr.substitute(var, &value) });
                    next.push((others.collect(), body.substitute(var, &value)));
                }
            }
            copies = next;
        }
        copies
    }

    /// Whether there is fuel to write `value` into `body`.
    fn pay(&mut self, body: &Expr, value: &Expr) -> bool {
        self.fuel = self.fuel.saturating_sub(body.size() + value.size());
        self.fuel > 0 && body.size() * value.size() <= 16 * MAX_EXPANDED_NODES
    }

    pub fn expr(&mut self, expr: &Expr) -> Expr {
        if self.depth > 2 * MAX_DEPTH {
            self.fuel = 0;
        }
        if self.fuel == 0 {
            return expr.clone();
        }
        self.fuel -= 1;
        self.depth += 1;
        let rewritten = match expr.op {
            Op::Call(function) => self.inline(function, expr),
            Op::Fold(fold @ (Fold::Any | Fold::All | Fold::Sum)) if !expr.ty.is_maybe() => self.unroll_fold(fold, expr),
            _ => None,
        };
        let normal = match rewritten {
            Some(rewritten) => self.expr(&rewritten),
            None => {
                let mut mapped = expr.map_children(|child| self.expr(child));
                if let Op::Fold(fold) = mapped.op {
                    let is_unordered = !matches!(
                        (fold, mapped.ty.present()),
                        (Fold::Collect, _) | (Fold::Sum | Fold::Product, Type::Real)
                    );
                    (mapped.clauses, mapped.args[0]) = self.loops(&mapped.clauses, &mapped.args[0], is_unordered);
                }
                let simpler = simplified(&mapped, self.spec).unwrap_or(mapped);
                self.with_fresh_variables(simpler)
            }
        };
        self.depth -= 1;
        normal
    }

    fn inline(&mut self, function: usize, call: &Expr) -> Option<Expr> {
        let definition = self.spec.functions[function].clone();
        let argument = |expr: &Expr| {
            let position = definition.parameters.iter().position(|parameter| expr.op == Op::Var(parameter.var))?;
            Some(call.args[position].clone())
        };
        self.pay(&definition.body, call).then(|| definition.body.replace(&argument))
    }

    fn unroll_fold(&mut self, fold: Fold, expr: &Expr) -> Option<Expr> {
        let loops = |clauses: &[Clause]| clauses.iter().any(|clause| clause.var.is_some());
        let copies = self.unroll(&expr.clauses, &expr.args[0]);
        if copies.iter().any(|(clauses, _)| loops(clauses)) || !matches!(expr.ty, Type::Int | Type::Bool) {
            return None;
        }
        let (binary, neutral) = match fold {
            Fold::Sum => (Binary::Add, Expr::int(0, expr.span)),
            Fold::All => (Binary::Both, Expr::truth(true, expr.span)),
            _ => (Binary::Either, Expr::truth(false, expr.span)),
        };
        let filtered =
            |body, filter: Clause| Expr::new(Op::If, [filter.expr, body, neutral.clone()], expr.ty.clone(), expr.span);
        let terms = copies.into_iter().map(|(filters, body)| filters.into_iter().rev().fold(body, filtered));
        Some(terms.reduce(|a, b| a.binary(binary, b)).unwrap_or(neutral.clone()))
    }

    /// Copies of a fold must not share variables, since an analysis may nest one copy inside another.
    fn with_fresh_variables(&mut self, mut expr: Expr) -> Expr {
        for index in 0..expr.clauses.len() {
            let Some(old) = expr.clauses[index].var else { continue };
            let (name, ty) = (self.spec.var(old).name.clone(), self.spec.var(old).ty.clone());
            let new = self.spec.add_var(&name, ty, Role::Local);
            expr = expr.replace(&|read| (read.op == Op::Var(old)).then(|| Expr { op: Op::Var(new), ..read.clone() }));
            expr.clauses[index].var = Some(new);
        }
        expr
    }
}
