//! From the syntax tree to the typed IR. Each statement reports its first mistake, and a name whose statement failed
//! has the unknown type, so one mistake gives one message.

mod calls;
mod choices;
mod coding;
mod convert;
mod exprs;
mod folds;
mod goals;
mod graphs;
mod lists;
mod operators;
mod paths;
mod scope;
mod shapes;
mod symbols;
mod tables;
mod widths;

use crate::diagnostic::{Checked, Diagnostic, Source, Span};
use crate::editor::Symbol;
use crate::ir::{Cases, Definition, End, Expr, Fold, Item, Op, Output, Polynomial, Role, Spec, Type};
use crate::syntax::Parsed;
use crate::syntax::ast::{self, Form, Statement};
use scope::{Binding, Scope};
use shapes::Use;

/// A table's type depends on itself, so the spec is checked again until the types settle.
const MAX_ROUNDS: usize = 12;

struct Checker<'a> {
    source: &'a Source,
    spec: Spec,
    scope: Scope,
    diagnostics: Vec<Diagnostic>,
    paths: paths::Draft,
    rules: choices::Draft,
    /// The type of each table in the round before.
    table_types: &'a [Type],
}

pub(crate) struct Outcome {
    /// It means something only if no diagnostic is an error.
    pub spec: Spec,
    pub diagnostics: Vec<Diagnostic>,
}

/// Whether a mistake cannot come from a statement that did not parse.
fn stands_alone(mistake: &Diagnostic, parsed: &Parsed, source: &Source) -> bool {
    let text = |span: Span| &source.text()[span.start..span.end];
    let mut unparsed = parsed.mistakes.iter().map(|own| own.1);
    parsed.mistakes.is_empty()
        || mistake.is_error
            && parsed.statements.iter().all(|statement| statement.span != mistake.span)
            && mistake.span != Span::default()
            && text(mistake.span) != "step"
            && unparsed.all(|span| mistake.span.end < span.start && !text(span).contains(text(mistake.span)))
}

pub(crate) fn check(parsed: &Parsed, source: &Source, symbols: Option<&mut Vec<Symbol>>) -> Outcome {
    let (mut table_types, mut rounds) = (Vec::new(), 0);
    loop {
        let (scope, paths, rules) = Default::default();
        let mut checker = Checker {
            source,
            spec: Spec::default(),
            scope,
            diagnostics: Vec::new(),
            paths,
            rules,
            table_types: &table_types,
        };
        checker.statements(&parsed.statements);
        rounds += 1;
        match checker.next_table_types() {
            Some((types, _)) if rounds < MAX_ROUNDS => table_types = types,
            unsettled => {
                let unsettled =
                    unsettled.map(|(_, span)| span.error("the type of this table depends on itself and never settles"));
                checker.diagnostics.extend(unsettled.filter(|_| !checker.failed()));
                checker.diagnostics.retain(|mistake| stands_alone(mistake, parsed, source));
                checker.diagnostics.extend(parsed.mistakes.iter().map(|own| own.0.clone()));
                checker.diagnostics.sort_by_key(|diagnostic| diagnostic.span.start);
                if let Some(symbols) = symbols {
                    *symbols = checker.symbols();
                }
                return Outcome { spec: checker.spec, diagnostics: checker.diagnostics };
            }
        }
    }
}

impl Checker<'_> {
    fn failed(&self) -> bool {
        self.diagnostics.iter().any(|diagnostic| diagnostic.is_error)
    }

    /// Checks one statement's worth, and notes its mistake.
    fn attempt<T>(&mut self, check: impl FnOnce(&mut Self) -> Checked<T>) -> Option<T> {
        let result = check(self);
        self.scope.leave_statement();
        // A limit is broken by every statement past it, and once is enough to say so.
        let repeats = |error: &Diagnostic, last: &Diagnostic| last.is_last && last.message == error.message;
        let is_new = |error: &Diagnostic| !self.diagnostics.last().is_some_and(|last| repeats(error, last));
        let error = result.as_ref().err().filter(|error| is_new(error)).cloned();
        self.diagnostics.extend(error);
        result.ok()
    }

    fn statements(&mut self, statements: &[Statement]) {
        let first = statements.first().map_or(Span::default(), |statement| statement.span);
        match statements.first().map(|statement| &statement.form) {
            Some(Form::Problem(name)) => self.spec.name = name.text.clone(),
            _ => self.diagnostics.push(first.error("a spec starts with `problem name;`")),
        }
        self.rules.is_wanted = statements.iter().any(|statement| matches!(statement.form, Form::Choose(..)));
        let last_of_paths = statements.iter().rfind(|statement| paths::describes_paths(&statement.form));
        let is_table = |statement: &Statement| matches!(statement.form, Form::Table(_));
        for run in statements.chunk_by(|a, b| is_table(a) && is_table(b)) {
            match &run[0].form {
                Form::Table(_) => self.tables(run),
                Form::Problem(_) if run[0].span == first || self.spec.name.is_empty() => {}
                _ => self.statement(&run[0]),
            }
            if last_of_paths.is_some_and(|last| last.span == run[0].span) {
                self.finish_paths(run[0].span);
            }
        }
        if let Some(last) = statements.last().filter(|_| self.lacks_output() && !self.failed()) {
            match self.spec.aggregate() {
                Some((_, answer, span)) => {
                    let (value, in_case) = (self.spec.read(answer, span), self.spec.has_cases());
                    self.spec.outputs.push(Output { value, lines: false, in_case })
                }
                None => {
                    self.diagnostics.push(last.span.error("the spec has no result").hint("add `aggregate` or `output`"))
                }
            }
        }
    }

    fn lacks_output(&self) -> bool {
        !self.spec.outputs.iter().any(|output| output.in_case == self.spec.has_cases())
    }

    fn statement(&mut self, statement: &Statement) {
        let checked = self.attempt(|this| match &statement.form {
            Form::Problem(_) => Err(statement.span.error("`problem` comes once, as the first statement")),
            Form::Input(name, shape) => this.input(name, shape),
            Form::Cases(_) | Form::CasesUntil(_) => this.cases(statement),
            Form::Let(name, value) => this.binding(name, value),
            Form::Function(function) => this.function(function),
            Form::Output(value, clauses) => this.output(value, clauses),
            _ if this.rules.is_wanted => this.choice_statement(statement),
            _ => this.path_statement(statement),
        });
        if let (
            None,
            Form::Input(name, _)
            | Form::Let(name, _)
            | Form::State(name, ..)
            | Form::Choose(name, ..)
            | Form::Function(ast::Definition { name, .. }),
        ) = (checked, &statement.form)
        {
            self.scope.declare(name, Binding::Broken).ok();
        }
    }

    fn input(&mut self, name: &ast::Name, shape: &ast::Expr) -> Checked<()> {
        if self.spec.paths().is_some() {
            return Err(name.span.error("an input cannot come after the aggregate"));
        } else if !self.spec.choices.is_empty() {
            return Err(name.span.error("an input cannot come after a `choose`"));
        }
        let input = self.declared(name, shape, Use::Input, Role::Global)?;
        self.scope.declare(name, Binding::Var(input.var))?;
        self.spec.items.push(Item::Input(input));
        Ok(())
    }

    fn binding(&mut self, name: &ast::Name, value: &ast::Expr) -> Checked<()> {
        self.scope.sees_choices = self.scope.answer.is_none();
        let value = self.expr(value)?;
        if self.spec.reads_choices(&value) {
            return self.let_of_choices(name, value);
        } else if value.ty.is_mask() && widths::unsized_complement(&value).is_some() {
            return self.scope.declare(name, Binding::Unsized(widths::small_enough(value)?));
        }
        let value = widths::settled(value)?;
        let var = self.spec.add_var(&name.text, value.ty.clone(), Role::Global);
        self.scope.declare(name, Binding::Var(var))?;
        self.scope.width_dependent.extend(self.depends_on_width(&value).then_some(var));
        self.spec.vars[var.0].polynomial = matches!(value.ty, Type::Int).then(|| Polynomial::of(&value, &self.spec));
        self.spec.vars[var.0].definition = Some(value);
        self.spec.items.push(Item::Let(var));
        Ok(())
    }

    fn function(&mut self, function: &ast::Definition) -> Checked<()> {
        let parameters = self.parameters(&function.parameters, Use::Parameter)?;
        self.bind_all(&parameters);
        self.scope.sees_choices = self.scope.answer.is_none();
        let mut body = widths::settled(self.expr(&function.body)?)?;
        let number = self.spec.functions.len();
        self.scope.declare(&function.name, Binding::Function(number))?;
        if self.spec.reads_choices(&body) {
            body = self.deferring(&body);
            self.spec.choice_readers.insert(number, false);
        }
        self.spec.functions.push(Definition { name: function.name.text.clone(), parameters, body });
        self.spec.items.push(Item::Function(number));
        Ok(())
    }

    fn cases(&mut self, statement: &Statement) -> Checked<()> {
        let (is_second, var) = (self.scope.case.is_some(), self.spec.add_var("case", Type::Int, Role::Global));
        let end = match &statement.form {
            _ if is_second => Err(statement.span.error("a spec has only one `cases`")),
            _ if self.paths.parts().next().is_some() || self.spec.paths().is_some() => {
                Err(statement.span.error("`cases` comes before the statements that describe paths"))
            }
            _ if !self.spec.choices.is_empty() => Err(statement.span.error("`cases` comes before `choose`")),
            Form::Cases(count) => self.integer(count).map(End::Count),
            Form::CasesUntil(ast::Expr { kind: ast::Kind::Name(word), .. }) if word == "end" => Ok(End::Input),
            Form::CasesUntil(ast::Expr { kind: ast::Kind::Text(mark), .. }) if !mark.trim().is_empty() => {
                Ok(End::Mark(mark.clone()))
            }
            _ => Err(statement
                .span
                .error("expected `cases until end`, or the values that end them, as in `cases until \"0 0\"`")),
        };
        self.scope.case = Some(var);
        self.spec.items.push(Item::Cases(Cases { var, end: end? }));
        Ok(())
    }

    fn output(&mut self, parts: &[ast::Expr], clauses: &[ast::Clause]) -> Checked<()> {
        let (lines, span) = (!clauses.is_empty(), parts[0].span.to(parts[parts.len() - 1].span));
        let line = |this: &mut Self| {
            let mut parts = this.exprs(parts)?.into_iter().map(convert::printable).collect::<Checked<Vec<_>>>()?;
            Ok(if parts.len() == 1 { parts.remove(0) } else { Expr::new(Op::Join, parts, Type::Printed, span) })
        };
        let value = if lines { self.fold(Fold::Collect, line, clauses, span)? } else { line(self)? };
        self.spec.outputs.push(Output { value: widths::settled(value)?, lines, in_case: self.spec.has_cases() });
        Ok(())
    }
}

fn unknown(span: Span) -> Expr {
    Expr::new(Op::None, [], Type::Unknown, span)
}

fn is_unknown(expr: &Expr) -> bool {
    expr.ty.contains(&|ty| matches!(ty, Type::Unknown))
}
