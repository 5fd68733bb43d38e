//! Checks `choose`, the reads of choices, and the rules over them.

use super::graphs::graph_of;
use super::scope::Binding;
use super::shapes::Use;
use super::{Checker, widths};
use crate::analyse::forms::conjuncts;
use crate::diagnostic::{Checked, Span};
use crate::ir::{Binary, Choose, Clause, Definition, Expr, Fold, Goal, Item, Op, Role, Rule, Rules, Shape, Type};
use crate::limits::MAX_CLAUSES;
use crate::syntax::ast::{self, Form, Statement};
use bitdp_runtime::Valuation;

#[derive(Default)]
pub(super) struct Draft {
    /// Whether the spec has a `choose`, even one that is still to come or has a mistake.
    pub is_wanted: bool,
    conditions: Vec<Rule>,
    weights: Vec<Rule>,
}

impl Checker<'_> {
    pub(super) fn choice_statement(&mut self, statement: &Statement) -> Checked<()> {
        match &statement.form {
            Form::Choose(name, indices, values) => self.choose(name, indices, values),
            Form::Valid(condition, clauses) => {
                let rule = self.rule(clauses, |this| this.typed(condition, &Type::Bool))?;
                self.rules
                    .conditions
                    .extend(conjuncts(&rule.expr).into_iter().map(|expr| Rule { expr, ..rule.clone() }));
                Ok(())
            }
            Form::Weight(weight, clauses) => {
                self.rule(clauses, |this| this.expr(weight)).map(|rule| self.rules.weights.push(rule))
            }
            Form::Aggregate(..) => self.path_statement(statement),
            _ => Err(statement.span.error("a spec has choices or paths, not both")),
        }
    }

    fn choose(&mut self, name: &ast::Name, indices: &[(ast::Name, ast::Expr)], values: &ast::Expr) -> Checked<()> {
        if indices.len() > MAX_CLAUSES {
            return Err(name.span.last_error(format!("more indices than the limit of {MAX_CLAUSES}")));
        }
        let index = |(_, domain): &(ast::Name, ast::Expr)| match self.domain(domain)?.0 {
            range if range.op == Op::Range => widths::settled(range),
            other if super::is_unknown(&other) => Ok(Expr::below(Expr::int(0, other.span), other.span)),
            _ => {
                let error = domain.span.error("a choice's index is a range, `bool`, `vertices(g)` or `edges(g)`");
                Err(error.hint("to choose among a list's items, take `0..len(list)`"))
            }
        };
        let indices = indices.iter().map(index).collect::<Checked<Vec<_>>>()?;
        let declared = match &values.kind {
            ast::Kind::Range { .. } => self.declared(name, values, Use::Part, Role::Local)?,
            ast::Kind::Name(word) if word == "bool" => self.declared(name, values, Use::Part, Role::Local)?,
            _ => {
                return Err(values
                    .span
                    .error("a choice is a `bool`, or an integer or a character in a range with two ends"));
            }
        };
        let Shape::Int(values) = declared.shape else { unreachable!("a range and `bool` are coded as integers") };
        let over = if let [only] = &indices[..] { graph_of(only) } else { None };
        self.scope.declare(name, Binding::Choice(self.spec.choices.len()))?;
        self.spec.items.push(Item::Choose(self.spec.choices.len()));
        self.spec.choices.push(Choose { var: declared.var, indices, values: *values, over, span: name.span });
        Ok(())
    }

    pub(super) fn admit_choices(&self, span: Span) -> Checked<()> {
        self.scope.sees_choices.then_some(()).ok_or_else(|| {
            let error = span
                .error("choices can be read only by `valid`, `weight`, and a `let` or `fn` before the last of those");
            error.hint("`--list` and `--sample` show solutions, and `--by` splits the answer by a `let`")
        })
    }

    pub(super) fn chosen(&mut self, choice: usize, indices: &[ast::Expr], span: Span) -> Checked<Expr> {
        self.admit_choices(span)?;
        let Choose { var, indices: declared, .. } = &self.spec.choices[choice];
        let (name, coding, count) = (self.spec.var(*var).name.clone(), self.spec.var(*var).coding, declared.len());
        if count != indices.len() {
            let error = span.error(format!("`{name}` has {count} indices, but is given {}", indices.len()));
            return Err(if count > 0 {
                error.hint(format!("read one unknown, as in `{name}[{}]`", vec!["i"; count].join(", ")))
            } else {
                error
            });
        }
        let indices = indices.iter().map(|index| self.expr(index).and_then(|index| self.encoded(index, &Type::Int)));
        let read = Expr::new(Op::Chosen(choice), indices.collect::<Checked<Vec<_>>>()?, Type::Int, span);
        self.decoded(read, coding)
    }

    /// A `let` that reads choices has no one value, so it is a function with no parameters.
    pub(super) fn let_of_choices(&mut self, name: &ast::Name, value: Expr) -> Checked<()> {
        let (number, body) = (self.spec.functions.len(), self.deferring(&widths::settled(value)?));
        self.scope.declare(name, Binding::OfChoices(number))?;
        self.spec.choice_readers.insert(number, true);
        self.spec.functions.push(Definition { name: name.text.clone(), parameters: Vec::new(), body });
        self.spec.items.push(Item::Function(number));
        Ok(())
    }

    /// An item of a list that is made of choices over a range. It then reads only its own.
    pub(super) fn item_of_choices(&self, list: &Expr, index: &Expr) -> Option<Expr> {
        let list = match list.op {
            Op::Call(function) if self.spec.choice_readers.get(&function) == Some(&true) => {
                &self.spec.functions[function].body
            }
            _ => list,
        };
        let (Op::Fold(Fold::Collect), [Clause { var: Some(var), expr: range }]) = (&list.op, &list.clauses[..]) else {
            return None;
        };
        let is_simple =
            |own: &Expr| !self.spec.reads_choices(own) && own.find(&|part| part.binds().next().is_some()).is_none();
        (range.op == Op::Range && self.spec.reads_choices(&list.args[0]) && is_simple(range) && is_simple(index)).then(
            || {
                let last = range.args[1].clone().binary(Binary::Sub, range.args[0].clone()).plus(-1);
                let place =
                    Expr::new(Op::Within, [index.clone(), Expr::int(0, index.span), last], Type::Int, index.span);
                list.args[0].substitute(*var, &place.binary(Binary::Add, range.args[0].clone()))
            },
        )
    }

    /// The clauses that give the bindings, and those that follow them because they read choices. It fails with a domain
    /// that does.
    fn parted(&self, clauses: &[Clause]) -> Result<[Vec<Clause>; 2], Span> {
        let is_loop = |clause: &Clause| clause.var.is_some() && !clause.only_names();
        let (mut outer, mut inner) = (Vec::new(), Vec::<Clause>::new());
        for (place, clause) in clauses.iter().enumerate() {
            let reads = self.spec.reads_choices(&clause.expr)
                || clause.expr.uses(&|var| inner.iter().any(|own| own.var == Some(var)));
            if reads && is_loop(clause) {
                return Err(clause.expr.span);
            }
            let is_last = !inner.is_empty() && !clauses[place..].iter().any(is_loop);
            if reads || is_last { &mut inner } else { &mut outer }.push(clause.clone());
        }
        Ok([outer, inner])
    }

    /// Moves into the body of each sum, `any` and `all` the clauses that read choices, so that each term stands alone.
    pub(super) fn deferring(&self, expr: &Expr) -> Expr {
        let own = expr.map_children(|child| self.deferring(child));
        match (&own.op, self.parted(&own.clauses), &own.ty) {
            (Op::Fold(Fold::Sum | Fold::Any | Fold::All), Ok([outer, inner]), Type::Int | Type::Bool)
                if !outer.is_empty() && !inner.is_empty() =>
            {
                Expr { clauses: outer, args: vec![Expr { clauses: inner, ..own.clone() }], ..own }
            }
            _ => own,
        }
    }

    fn rule(&mut self, clauses: &[ast::Clause], body: impl FnOnce(&mut Self) -> Checked<Expr>) -> Checked<Rule> {
        self.scope.sees_choices = true;
        let settle = |clause: Clause, this: &Self| {
            Ok(Clause { var: clause.var, expr: this.deferring(&widths::settled(clause.expr)?) })
        };
        let clauses =
            self.clauses(clauses)?.into_iter().map(|clause| settle(clause, self)).collect::<Checked<Vec<_>>>()?;
        let [clauses, guards] = self.parted(&clauses).map_err(|span| {
            span.error("a loop's domain cannot depend on choices")
                .hint("loop over all that it may hold, and test with `where`")
        })?;
        let expr = widths::settled(body(self)?)?;
        Ok(Rule { clauses, guards, expr: self.deferring(&expr) })
    }

    /// A fold that combines as weights do is as many weights.
    fn spread(&self, rule: Rule, goal: &Goal) -> Rule {
        let combines = match (&rule.expr.op, &rule.expr.ty, goal) {
            (Op::Fold(Fold::Sum), Type::Real, Goal::Valued(Valuation::Cost(_))) => true,
            (Op::Fold(Fold::Product), ty, Goal::Valued(Valuation::Sum) | Goal::Count | Goal::CountMod(_)) => {
                !ty.is_maybe()
            }
            _ => false,
        };
        match self.parted(&[&rule.clauses[..], &rule.guards, &rule.expr.clauses].concat()) {
            Ok([clauses, guards]) if combines && rule.guards.is_empty() => {
                Rule { clauses, guards, expr: rule.expr.args[0].clone() }
            }
            _ => rule,
        }
    }

    pub(super) fn assemble_rules(&mut self, (goal, span): (Goal, Span)) -> Checked<Rules> {
        if goal.is_game() {
            return Err(span.error("a game is played on paths, not on choices"));
        }
        let Draft { conditions, weights, .. } = std::mem::take(&mut self.rules);
        let goal = super::goals::over(goal, weights.iter().map(|rule| &rule.expr));
        let weight = |rule: Rule| {
            let rule = self.spread(rule, &goal);
            Ok(Rule { expr: self.weight(Some(rule.expr), &goal, span)?, ..rule })
        };
        let weights = weights.into_iter().map(weight).collect::<Checked<_>>()?;
        let answer = self.spec.add_var("answer", super::goals::answer_type(&goal), Role::Global);
        Ok(Rules { conditions, weights, goal, answer, span })
    }
}
