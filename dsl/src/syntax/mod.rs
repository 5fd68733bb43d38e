//! From a spec's text to its syntax tree.

pub(crate) mod ast;
mod errors;
mod expr;
mod recover;
mod scan;
mod statement;

use crate::diagnostic::{Checked, Span};
use pest::Parser;

pub(crate) use errors::STATEMENTS;
pub(crate) use recover::{Parsed, parse};

#[derive(pest_derive::Parser)]
#[grammar = "syntax/grammar.pest"]
struct Grammar;

type Pair<'a> = pest::iterators::Pair<'a, Rule>;

fn statements(text: &str) -> Checked<Vec<ast::Statement>> {
    let code = scan::blank_comments(text)?;
    let pairs = Grammar::parse(Rule::spec, &code).map_err(|error| errors::explain(&error, &code))?;
    pairs
        .filter(|pair| errors::spelling(pair.as_rule()).is_none() && pair.as_rule() != Rule::EOI)
        .map(statement::statement)
        .collect()
}

fn span(pair: &Pair) -> Span {
    // A rule that ends in an absent option takes in the white space before it.
    let start = pair.as_span().start();
    Span { start, end: start + pair.as_str().trim_end().len() }
}

/// A rule's children, without its fixed words and punctuation.
struct Children<'a>(std::vec::IntoIter<Pair<'a>>);

impl<'a> Children<'a> {
    fn of(pair: Pair<'a>) -> Self {
        Children(
            pair.into_inner().filter(|pair| errors::spelling(pair.as_rule()).is_none()).collect::<Vec<_>>().into_iter(),
        )
    }

    fn required(&mut self) -> Pair<'a> {
        self.0.next().expect("the grammar requires this child")
    }

    fn next_is(&self, rule: Rule) -> bool {
        self.0.as_slice().first().is_some_and(|next| next.as_rule() == rule)
    }

    fn name(&mut self) -> ast::Name {
        let pair = self.required();
        ast::Name { text: pair.as_str().into(), span: span(&pair) }
    }

    fn expr(&mut self) -> Checked<ast::Expr> {
        expr::expr(self.required())
    }

    /// The clauses that may end a statement.
    fn loops(&mut self) -> Checked<Vec<ast::Clause>> {
        self.0.next().map_or(Ok(Vec::new()), clauses)
    }

    /// The expression inside the next child, such as a `weight`, if there is one.
    fn wrapped_expr(&mut self) -> Checked<Option<ast::Expr>> {
        self.0.next().map(|pair| Children::of(pair).expr()).transpose()
    }
}

/// `name: type` or `name = value`.
fn named(pair: Pair) -> Checked<(ast::Name, ast::Expr)> {
    let mut children = Children::of(pair);
    Ok((children.name(), children.expr()?))
}

fn all_named(pair: Pair) -> Checked<Vec<(ast::Name, ast::Expr)>> {
    Children::of(pair).0.map(named).collect()
}

fn clauses(pair: Pair) -> Checked<Vec<ast::Clause>> {
    if pair.clone().into_inner().len() > crate::limits::MAX_CLAUSES {
        return Err(span(&pair)
            .error(format!("more than {} `for`, `where` and `let` clauses in a row", crate::limits::MAX_CLAUSES)));
    }
    let clause = |pair: Pair| match pair.as_rule() {
        Rule::each => named(pair).map(|(name, domain)| ast::Clause::For(name, domain)),
        Rule::binding => named(pair).map(|(name, value)| {
            let (span, depth) = (value.span, value.depth + 1);
            ast::Clause::For(name, ast::Expr { kind: ast::Kind::List(vec![value]), span, depth })
        }),
        _ => Children::of(pair).expr().map(ast::Clause::Where),
    };
    pair.into_inner().map(clause).collect()
}

/// The name in the first line that starts with `problem`.
pub(crate) fn problem_name(text: &str) -> Option<&str> {
    let name = |line| Grammar::parse(Rule::problem, line).ok()?.flatten().last().map(|name| name.as_str());
    text.lines().map(str::trim_start).find_map(name)
}
