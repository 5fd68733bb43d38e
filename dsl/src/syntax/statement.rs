//! Builds statements from the parser's pairs.

use super::ast::{Definition, Form, Move, Statement};
use super::expr::{expr, primary};
use super::{Children, Pair, Rule, all_named, clauses, named, span};
use crate::diagnostic::Checked;

pub(super) fn statement(pair: Pair) -> Checked<Statement> {
    let (rule, span) = (pair.as_rule(), span(&pair));
    let mut children = Children::of(pair);
    let form = match rule {
        Rule::problem => Form::Problem(children.name()),
        Rule::input => named(children.required()).map(|(name, shape)| Form::Input(name, shape))?,
        Rule::binding => Form::Let(children.name(), children.expr()?),
        Rule::function => Form::Function(definition(children)?),
        Rule::table => Form::Table(definition(children)?),
        Rule::state => {
            let (name, shape) = named(children.required())?;
            Form::State(name, shape, children.0.next().map(expr).transpose()?)
        }
        Rule::choose => {
            let name = children.name();
            let indices = if children.next_is(Rule::typed_list) { all_named(children.required())? } else { Vec::new() };
            Form::Choose(name, indices, children.expr()?)
        }
        Rule::valid => Form::Valid(children.expr()?, children.loops()?),
        Rule::weighing => Form::Weight(children.expr()?, children.loops()?),
        Rule::steps => Form::Steps(children.expr()?),
        Rule::start => Form::Start(movement(children)?),
        Rule::transition => Form::Transition(movement(children)?),
        Rule::accept => Form::Accept(children.expr()?, children.wrapped_expr()?),
        Rule::cases if children.next_is(Rule::expr) => Form::Cases(children.expr()?),
        Rule::cases => Form::CasesUntil(primary(children.required())?),
        Rule::aggregate => {
            let mut kind = children.name();
            if children.next_is(Rule::name) {
                let second = children.name();
                (kind.text, kind.span) = (format!("{} of {}", kind.text, second.text), kind.span.to(second.span));
            }
            Form::Aggregate(kind, children.0.nth(1).map(expr).transpose()?)
        }
        _ => {
            let parts = std::iter::from_fn(|| children.next_is(Rule::expr).then(|| children.expr()));
            Form::Output(parts.collect::<Checked<_>>()?, children.loops()?)
        }
    };
    Ok(Statement { form, span })
}

fn definition(mut children: Children) -> Checked<Definition> {
    Ok(Definition { name: children.name(), parameters: all_named(children.required())?, body: children.expr()? })
}

fn movement(mut children: Children) -> Checked<Move> {
    let (clauses, assignments) = (clauses(children.required())?, all_named(children.required())?);
    Ok(Move { clauses, assignments, weight: children.wrapped_expr()? })
}
