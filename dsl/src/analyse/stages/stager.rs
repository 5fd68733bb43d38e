//! Walks a definition, and replaces each fold that has a stage by a read of it.

use super::reduction::Reduction;
use super::{Make, Stage};
use crate::analyse::forms::conjuncts;
use crate::analyse::{Obstacle, obstacle};
use crate::ir::{Clause, Declared, Definition, Expr, Op, Role, Shape, Spec, VarId};

pub(super) struct Stager<'a> {
    pub spec: &'a mut Spec,
    pub group: &'a [usize],
    pub owner: usize,
    /// The indices of the definition in hand, and the one along its rows.
    pub axes: Vec<Declared>,
    pub along: Declared,
    /// The owner's other indices.
    pub row: Vec<VarId>,
    pub by_size: bool,
    pub by_rows: bool,
    pub may_recur: bool,
    /// The variables of the enclosing folds, each with its domain.
    pub bound: Vec<(VarId, Option<Expr>)>,
    /// What holds of the row wherever the expression in hand is evaluated.
    pub guards: Vec<Expr>,
    pub stages: Vec<Stage>,
    pub missed: Option<Obstacle>,
}

impl Stager<'_> {
    pub fn reads_own(&self, expr: &Expr) -> bool {
        expr.find(&|expr| matches!(expr.op, Op::Entry(table) if self.group.contains(&table))).is_some()
    }

    /// Whether an expression uses a variable of an enclosing fold.
    pub fn is_open(&self, expr: &Expr) -> bool {
        expr.uses(&|var| self.bound.iter().any(|bound| bound.0 == var))
    }

    /// Whether a stage may compute this, before all the rows or else before each.
    pub fn may_stage(&self, expr: &Expr) -> bool {
        let reads_own = self.reads_own(expr);
        !(reads_own || expr.uses(&|var| self.row.contains(&var))) || self.by_rows && !(reads_own && self.by_size)
    }

    pub fn fresh(&mut self, name: &str, shape: Shape) -> Declared {
        Declared { var: self.spec.add_var(name, shape.ty(), Role::Local), shape }
    }

    pub fn add(&mut self, role: &str, parameters: Vec<Declared>, body: Expr, make: Make) -> usize {
        let by_row = |table: usize| self.stages.iter().any(|stage| stage.table == table && stage.each_row);
        let each_row = match &make {
            Make::Later => false,
            Make::Transform { operands, .. } => operands.iter().any(|&operand| by_row(operand)),
            _ => {
                body.uses(&|var| self.row.contains(&var) && parameters.iter().all(|own| own.var != var))
                    || self.reads_own(&body)
                    || body.find(&|expr| matches!(expr.op, Op::Entry(table) if by_row(table))).is_some()
            }
        };
        if let Make::Transform { operands, .. } = &make {
            // A transform uses its operands up, so each is made as often as it is.
            self.stages
                .iter_mut()
                .filter(|stage| operands.contains(&stage.table))
                .for_each(|stage| stage.each_row = each_row);
        }
        let (name, table) = (format!("{}_{role}", self.spec.tables[self.owner].name), self.spec.tables.len());
        self.spec.tables.push(Definition { name, parameters, body });
        self.stages.push(Stage { table, owner: self.owner, make, each_row });
        table
    }

    /// A transform's operand, whose own folds get stages in turn.
    pub fn operand(&mut self, index: &Declared, body: &Expr, recursive: bool) -> usize {
        let is_later = recursive && self.reads_own(body);
        let axes = std::mem::replace(&mut self.axes, vec![index.clone()]);
        let outer = (std::mem::replace(&mut self.along, index.clone()), std::mem::take(&mut self.may_recur));
        let guards = std::mem::take(&mut self.guards);
        let body = self.rewrite(body);
        self.guards = guards;
        (self.axes, (self.along, self.may_recur)) = (axes, outer);
        let indices = vec![index.clone()];
        let make = if is_later { Make::Later } else { Make::Operand(super::traced(&indices, &body, &[], self.spec)) };
        self.add("operand", indices, body, make)
    }

    pub fn rewrite(&mut self, expr: &Expr) -> Expr {
        if let Some(staged) = self.stage_fold(expr) {
            return staged;
        }
        let outer = self.bound.len();
        self.bound.extend(expr.clauses.iter().filter_map(|clause| Some((clause.var?, Some(clause.expr.clone())))));
        self.bound.extend(if let Op::Present(var) = expr.op { Some((var, None)) } else { None });
        let mut position = 0;
        let rewritten = expr.map_children(|child| {
            let guards = self.guards.len();
            self.guards.extend(self.guard(expr, position));
            let rewritten = self.rewrite(child);
            self.guards.truncate(guards);
            position += 1;
            rewritten
        });
        self.bound.truncate(outer);
        rewritten
    }

    /// The conditions on the row under which an argument is evaluated.
    fn guard(&self, expr: &Expr, argument: usize) -> Vec<Expr> {
        let of_row =
            |part: &Expr| !self.is_open(part) && !self.reads_own(part) && !part.uses(&|var| var == self.along.var);
        expr.condition_for(argument).iter().flat_map(conjuncts).filter(of_row).collect()
    }

    pub fn differs_by_row(&self, expr: &Expr) -> bool {
        expr.uses(&|var| self.row.contains(&var)) || self.reads_own(expr) && !self.by_size
    }

    /// A fold with its guards as filters, so that its stage does not read where the rows that skip it would fail.
    fn guarded(&self, fold: &Expr) -> Expr {
        let guards = self.guards.iter().filter(|_| self.differs_by_row(fold)).cloned().map(Clause::filter);
        Expr { clauses: guards.chain(fold.clauses.iter().cloned()).collect(), ..fold.clone() }
    }

    fn stage_fold(&mut self, expr: &Expr) -> Option<Expr> {
        let Op::Fold(_) = expr.op else { return None };
        let (written, expr) = (expr, &self.guarded(expr));
        let [plain, fold] = [written, expr].map(|fold| Reduction::of(fold).filter(|_| !self.is_open(fold)));
        if !written.uses(&|var| var == self.along.var) {
            return self.scatter(&plain?, written);
        }
        let transformed = match &Reduction::of_any(expr).filter(|_| !self.is_open(expr)) {
            Some(fold) => self.transform(fold, expr.span),
            None if self.is_open(expr) => obstacle(expr.span, "the fold uses a variable of the fold around it"),
            None => obstacle(
                expr.span,
                "only `sum` of integers, `min` and `max` of numbers, `any` and `all` have transforms",
            ),
        };
        let missed = match transformed {
            Ok(transformed) => return Some(transformed),
            Err(missed) => missed,
        };
        let by_key = plain.and_then(|fold| self.scatter(&fold, written));
        let other = by_key.or_else(|| {
            let fold = fold.as_ref()?;
            self.running(fold, expr).or_else(|| self.scatter_subsets(fold, expr))
        });
        let over_masks = expr.clauses.iter().any(|clause| matches!(clause.expr.op, Op::Subsets | Op::Masks));
        if other.is_none() && over_masks {
            self.missed.get_or_insert(missed);
        }
        other
    }
}
