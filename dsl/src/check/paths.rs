//! Checks the statements that describe paths, and puts them together once the last has been seen.

use super::scope::Binding;
use super::shapes::Use;
use super::{Checker, widths::settled};
use crate::diagnostic::{Checked, Diagnostic, Span};
use crate::ir::{Clause, Declared, Expr, Fold, Goal, Item, Length, Move, Op, Paths, Role, Shape, Type, VarId};
use crate::limits::MAX_PARTS;
use crate::syntax::ast::{self, Form, Statement};
use std::collections::BTreeMap;

pub(super) fn describes_paths(form: &Form) -> bool {
    !matches!(
        form,
        Form::Problem(_)
            | Form::Cases(_)
            | Form::CasesUntil(_)
            | Form::Input(..)
            | Form::Let(..)
            | Form::Function(_)
            | Form::Table(_)
            | Form::Output(..)
    )
}

/// A move before the goal, and with it the weight's type, is known.
#[derive(Default)]
struct DraftMove {
    clauses: Vec<Clause>,
    assigned: BTreeMap<VarId, Expr>,
    weight: Option<Expr>,
    span: Span,
}

#[derive(Default)]
pub(super) struct Draft {
    /// Each part with its start value.
    parts: Vec<(Declared, Expr)>,
    valid: Vec<Expr>,
    steps: Option<Expr>,
    step: Option<VarId>,
    starts: Vec<DraftMove>,
    transitions: Vec<DraftMove>,
    accept: Option<(Expr, Option<Expr>)>,
    goal: Option<(Goal, Span)>,
}

impl Checker<'_> {
    pub(super) fn path_statement(&mut self, statement: &Statement) -> Checked<()> {
        let span = statement.span;
        let again = |word: &str| Err(span.error(format!("a spec has only one `{word}`")));
        self.scope.sees_state = matches!(statement.form, Form::Valid(..) | Form::Transition(_) | Form::Accept(..));
        match &statement.form {
            Form::State(name, shape, start) => self.part(name, shape, start.as_ref())?,
            Form::Valid(condition, clauses) => {
                let holds = |this: &mut Self| this.typed(condition, &Type::Bool);
                let condition =
                    if clauses.is_empty() { holds(self)? } else { self.fold(Fold::All, holds, clauses, span)? };
                self.paths.valid.push(settled(condition)?);
            }
            Form::Weight(..) => {
                let error = span.error("`weight` starts a statement only in a spec with `choose`");
                return Err(error.hint("a move's weight comes before its `;`"));
            }
            Form::Steps(_) if self.paths.steps.is_some() => return again("steps"),
            Form::Steps(steps) => self.paths.steps = Some(settled(self.typed(steps, &Type::Big)?)?),
            Form::Start(start) => self.draft_move(start, span).map(|start| self.paths.starts.push(start))?,
            Form::Transition(transition) => {
                self.scope.step = Some(self.step_var());
                self.draft_move(transition, span).map(|transition| self.paths.transitions.push(transition))?;
            }
            Form::Accept(..) if self.paths.accept.is_some() => return again("accept"),
            Form::Accept(condition, weight) => {
                let condition = settled(self.typed(condition, &Type::Bool)?)?;
                self.paths.accept = Some((condition, weight.as_ref().map(|weight| self.expr(weight)).transpose()?));
            }
            Form::Aggregate(..) if self.paths.goal.is_some() => return again("aggregate"),
            Form::Aggregate(kind, modulus) => self.paths.goal = Some((self.goal(kind, modulus.as_ref())?, span)),
            _ => {}
        }
        Ok(())
    }

    fn step_var(&mut self) -> VarId {
        *self.paths.step.get_or_insert_with(|| self.spec.add_var("step", Type::Int, Role::Step))
    }

    fn part(&mut self, name: &ast::Name, shape: &ast::Expr, start: Option<&ast::Expr>) -> Checked<()> {
        if self.paths.parts.len() == MAX_PARTS {
            return Err(name.span.last_error(format!("more state parts than the limit of {MAX_PARTS}")));
        }
        let part = self.declared(name, shape, Use::Part, Role::Part)?;
        let start = match start {
            Some(start) => self.expr(start)?,
            None => self.zero(&part.shape, self.spec.var(part.var).coding.is_some(), name.span),
        };
        let start = self.assigned(start, part.var)?;
        self.scope.declare(name, Binding::Var(part.var))?;
        self.paths.parts.push((part, start));
        Ok(())
    }

    /// A coded part starts as the first of its values.
    fn zero(&mut self, shape: &Shape, is_coded: bool, span: Span) -> Expr {
        let Shape::List(item, Length::Given(len)) = shape else {
            return if is_coded { shape.exprs()[0].clone() } else { Expr::int(0, span) };
        };
        let (var, item) = (self.spec.add_var("i", Type::Int, Role::Local), self.zero(item, is_coded, span));
        let expr = Expr::below(len.clone(), span);
        let ty = Type::List(item.ty.clone().into());
        Expr::fold(Fold::Collect, vec![Clause { var: Some(var), expr }], item, ty, span)
    }

    /// Bounds and widths are not checked here: a value outside its part's type drops the move.
    fn assigned(&mut self, value: Expr, part: VarId) -> Checked<Expr> {
        let ty = self.spec.var(part).ty.clone();
        settled(if ty.is_mask() { self.mask_beside(value, &ty)? } else { self.encoded(value, &ty)? })
    }

    fn draft_move(&mut self, written: &ast::Move, span: Span) -> Checked<DraftMove> {
        let settle = |clause: Clause| Ok(Clause { var: clause.var, expr: settled(clause.expr)? });
        let clauses = self.clauses(&written.clauses)?.into_iter().map(settle).collect::<Checked<_>>()?;
        let mut assigned = BTreeMap::new();
        for (name, value) in &written.assignments {
            let value = self.expr(value)?;
            let part = match self.scope.global(&name.text) {
                Some(Binding::Var(var)) if self.spec.var(var).role == Role::Part => var,
                Some(Binding::Broken) => continue,
                _ => {
                    let parts = self.paths.parts().map(|part| self.spec.var(part.var).name.as_str());
                    return Err(name
                        .span
                        .error(format!("`{}` is not a state part", name.text))
                        .suggest(&name.text, parts));
                }
            };
            if assigned.insert(part, self.assigned(value, part)?).is_some() {
                return Err(name.span.error(format!("`{}` is assigned twice", name.text)));
            }
        }
        Ok(DraftMove {
            clauses,
            assigned,
            weight: written.weight.as_ref().map(|weight| self.expr(weight)).transpose()?,
            span,
        })
    }

    pub(super) fn finish_paths(&mut self, last: Span) {
        let assemble = |this: &mut Self| {
            let (kind, goal) =
                (if this.rules.is_wanted { "has choices" } else { "describes paths" }, this.paths.goal.take());
            let goal = goal.ok_or_else(|| last.error(format!("the spec {kind}, but has no `aggregate`")))?;
            Ok(if this.rules.is_wanted {
                Item::Rules(this.assemble_rules(goal)?.into())
            } else {
                Item::Aggregate(this.assemble(goal)?.into())
            })
        };
        let item = if self.failed() { None } else { self.attempt(assemble) };
        self.spec.items.extend(item);
        self.scope.answer = Some(self.spec.aggregate().map_or(Binding::Broken, |(_, answer, _)| Binding::Var(answer)));
    }

    fn assemble(&mut self, (goal, span): (Goal, Span)) -> Checked<Paths> {
        let (step, mut draft) = (self.step_var(), std::mem::take(&mut self.paths));

        let weights = draft
            .starts
            .iter()
            .chain(&draft.transitions)
            .map(|one| &one.weight)
            .chain(draft.accept.iter().map(|accept| &accept.1));
        let goal = super::goals::over(goal, weights.flatten());
        draft.require_what_fits(&goal, span)?;
        if draft.starts.is_empty() {
            draft.starts.push(DraftMove { span, ..DraftMove::default() });
        }
        for (part, start) in &draft.parts {
            if draft.starts.iter().all(|one| !one.assigned.contains_key(&part.var)) {
                self.diagnostics.extend(self.start_outside_type(part, start));
            }
        }
        let (parts, initial): (Vec<Declared>, Vec<Expr>) = draft.parts.into_iter().unzip();
        let kept: Vec<Expr> = parts.iter().map(|part| self.spec.read(part.var, span)).collect();
        let mut finished = |moves: Vec<DraftMove>, defaults: &[Expr]| {
            let finish = |mut one: DraftMove| {
                let values = parts
                    .iter()
                    .zip(defaults)
                    .map(|(part, default)| one.assigned.remove(&part.var).unwrap_or_else(|| default.clone()));
                Ok(Move {
                    values: values.collect(),
                    weight: self.weight(one.weight, &goal, one.span)?,
                    clauses: one.clauses,
                })
            };
            moves.into_iter().map(finish).collect::<Checked<Vec<Move>>>()
        };
        let (starts, transitions) = (finished(draft.starts, &initial)?, finished(draft.transitions, &kept)?);
        let read =
            transitions.iter().flat_map(Move::exprs).find_map(|expr| expr.find(&|expr| expr.op == Op::Var(step)));
        if let Some(read) = read.filter(|_| draft.steps.is_none()) {
            return Err(read.span.error("`step` exists only in a spec that has `steps`"));
        }
        let (accept, weight) = draft.accept.unwrap_or((Expr::truth(true, span), None));
        let ty = super::goals::answer_type(&goal);
        let (accept_weight, answer) =
            (self.weight(weight, &goal, span)?, self.spec.add_var("answer", ty, Role::Global));
        Ok(Paths {
            parts,
            valid: draft.valid,
            steps: draft.steps,
            step,
            starts,
            transitions,
            accept,
            accept_weight,
            goal,
            answer,
            span,
        })
    }

    /// Such a spec has no paths, which is legal, and easy to miss where the start is the default.
    fn start_outside_type(&self, part: &Declared, start: &Expr) -> Option<Diagnostic> {
        let Shape::Int(ends) = &part.shape else { return None };
        let (name, value) = (&self.spec.var(part.var).name, self.spec.constant(start)?);
        let [low, high] = [0, 1].map(|end| self.spec.constant(&ends[end]).unwrap_or(value));
        let warning =
            start.span.warning(format!("`{name}` starts as {value}, outside its type, so there are no paths"));
        let warning = warning.hint(format!("give it a start, as in `state {name}: type = value;`"));
        (value < low || value > high).then_some(warning)
    }
}

impl Draft {
    pub fn parts(&self) -> impl Iterator<Item = &Declared> {
        self.parts.iter().map(|part| &part.0)
    }

    fn require_what_fits(&self, goal: &Goal, aggregate: Span) -> Checked<()> {
        let (steps, accept) =
            (self.steps.as_ref().map(|steps| steps.span), self.accept.as_ref().map(|accept| accept.0.span));
        match (steps.or(accept), self.starts.first()) {
            _ if self.parts.is_empty() => Err(aggregate.error("an aggregate needs a `state`")),
            (Some(span), _) if goal.is_game() => {
                Err(span.error("a game has no `steps` or `accept`").hint("it ends when there is no move"))
            }
            (_, Some(start)) if goal.is_game() => {
                Err(start.span.error("a game has one start").hint("give it as `state x: type = value;`"))
            }
            (None, _) if !goal.is_game() => {
                Err(aggregate.error("nothing says where a path ends").hint("add `steps` or `accept`"))
            }
            _ => Ok(()),
        }
    }
}
