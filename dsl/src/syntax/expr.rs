//! Builds expressions from the parser's pairs, with Rust's precedence.

use super::ast::{Expr, Kind};
use super::{Children, Pair, Rule, all_named, clauses, span};
use crate::diagnostic::{Checked, Diagnostic, Span};
use crate::ir::Binary;
use crate::limits::MAX_DEPTH;
use num_bigint::BigInt;
use pest::pratt_parser::{Assoc, Op, PrattParser};
use std::sync::LazyLock;

/// From the loosest to the tightest.
static PRECEDENCE: LazyLock<PrattParser<Rule>> = LazyLock::new(|| {
    use Rule::*;
    let parser = PrattParser::new().op(Op::infix(range, Assoc::Left) | Op::postfix(open_range));
    let levels = [modulo, otherwise, either, both, comparison, union, toggle, meet, shift, term, factor, cast];
    let parser = levels.into_iter().fold(parser, |parser, level| match level {
        comparison => parser.op(Op::infix(level, Assoc::Left) | Op::postfix(member)),
        _ => parser.op(Op::infix(level, Assoc::Left)),
    });
    parser.op(Op::prefix(negate) | Op::prefix(not)).op(Op::postfix(index) | Op::postfix(field))
});

fn too_deep(span: Span) -> Diagnostic {
    let start = Span { start: span.start, end: span.start };
    start
        .last_error(format!("this expression is deeper than the limit of {MAX_DEPTH}"))
        .hint("split it with `let` or `fn`, or use a fold")
}

fn node(kind: Kind, span: Span) -> Checked<Expr> {
    match kind.deepest_child() + 1 {
        depth if depth <= MAX_DEPTH => Ok(Expr { kind, span, depth }),
        _ => Err(too_deep(span)),
    }
}

pub(super) fn expr(pair: Pair) -> Checked<Expr> {
    // The Pratt parser recurses once for each prefix in a row.
    let prefixes = pair.clone().into_inner().scan(0, |run, pair| {
        *run = if matches!(pair.as_rule(), Rule::negate | Rule::not) { *run + 1 } else { 0 };
        Some(*run)
    });
    if prefixes.max() > Some(MAX_DEPTH) {
        return Err(too_deep(span(&pair)));
    }
    // The flag marks a comparison that is not in brackets.
    let plain = |expr: Checked<Expr>| expr.map(|expr| (expr, false));
    let parsed = PRECEDENCE
        .map_primary(|pair| plain(primary(pair)))
        .map_prefix(|operator, operand| plain(prefix(&operator, operand?.0)))
        .map_postfix(|operand, operator| {
            let compares = unchained(&operand, &operator)?;
            Ok((postfix(operand?.0, operator)?, compares))
        })
        .map_infix(|left, operator, right| {
            let (compares, left) = (unchained(&left, &operator)?, left?.0);
            Ok((infix(&operator, [left, right?.0])?, compares))
        })
        .parse(pair.into_inner());
    Ok(parsed?.0)
}

/// Whether an operator compares, which it may not if its left operand does too.
fn unchained(left: &Checked<(Expr, bool)>, operator: &Pair) -> Checked<bool> {
    match (left, matches!(operator.as_rule(), Rule::comparison | Rule::member)) {
        (Ok((_, true)), true) => {
            Err(span(operator).error("comparisons do not chain").hint("join them with `&&`, or add brackets"))
        }
        (_, compares) => Ok(compares),
    }
}

/// What follows `in`.
fn domain(mut children: Children) -> Checked<Expr> {
    let first = children.expr()?;
    match children.0.next() {
        Some(range) if range.as_rule() == Rule::range => infix(&range, [first, children.expr()?]),
        Some(open) => postfix(first, open),
        None => Ok(first),
    }
}

fn prefix(operator: &Pair, operand: Expr) -> Checked<Expr> {
    let whole = span(operator).to(operand.span);
    let kind = match (operator.as_rule(), operand) {
        (Rule::not, operand) => Kind::Not(operand.into()),
        (_, Expr { kind: Kind::Integer(value), .. }) => Kind::Integer(-value),
        (_, operand) => Kind::Negate(operand.into()),
    };
    node(kind, whole)
}

fn postfix(operand: Expr, operator: Pair) -> Checked<Expr> {
    let (whole, operand) = (operand.span.to(span(&operator)), Box::new(operand));
    let kind = match operator.as_rule() {
        Rule::open_range => Kind::OpenRange(operand),
        Rule::member => Kind::Member([*operand, domain(Children::of(operator))?].into()),
        Rule::field => Kind::Field(operand, Children::of(operator).name()),
        _ => Kind::Index(operand, Children::of(operator).0.map(expr).collect::<Checked<_>>()?),
    };
    node(kind, whole)
}

fn infix(operator: &Pair, operands: [Expr; 2]) -> Checked<Expr> {
    let (whole, operands) = (operands[0].span.to(operands[1].span), Box::new(operands));
    let kind = match (operator.as_rule(), Binary::ALL.into_iter().find(|binary| binary.symbol() == operator.as_str())) {
        (_, Some(binary)) => Kind::Binary(binary, operands),
        (Rule::modulo, _) => Kind::Modulo(operands),
        (Rule::cast, _) => Kind::Cast(operands),
        (Rule::otherwise, _) => Kind::Otherwise(operands),
        _ => Kind::Range { ends: operands, inclusive: operator.as_str() == "..=" },
    };
    node(kind, whole)
}

pub(super) fn primary(pair: Pair) -> Checked<Expr> {
    let (whole, text) = (span(&pair), pair.as_str());
    let kind = match pair.as_rule() {
        Rule::integer => Kind::Integer(integer(text).ok_or_else(|| whole.error(format!("`{text}` is not a number")))?),
        Rule::real => {
            let value = text.replace('_', "").parse().ok().filter(|value: &f64| value.is_finite());
            Kind::Real(value.ok_or_else(|| whole.error("this number is too large for a `real`"))?)
        }
        Rule::text | Rule::character => {
            let unknown =
                || whole.error("this string has an unknown escape").hint(r#"the escapes are \n, \t, \", \' and \\"#);
            let text = string(text).ok_or_else(unknown)?;
            text.chars().next().filter(|_| pair.as_rule() == Rule::character).map_or(Kind::Text(text), Kind::Character)
        }
        Rule::truth => Kind::Truth(text == "true"),
        Rule::name => Kind::Name(text.into()),
        Rule::record => Kind::Record(all_named(pair)?),
        Rule::group => return Ok(Expr { span: whole, ..Children::of(pair).expr()? }),
        Rule::branch => return branch(Children::of(pair), whole),
        _ => bracketed(pair)?,
    };
    node(kind, whole)
}

fn branch(children: Children, whole: Span) -> Checked<Expr> {
    let mut parts = children.0.map(expr).collect::<Checked<Vec<_>>>()?;
    let mut otherwise = parts.pop().expect("the grammar requires `else`");
    while let (Some(then), Some(condition)) = (parts.pop(), parts.pop()) {
        let span = if parts.is_empty() { whole } else { Span { start: condition.span.start, ..whole } };
        otherwise = node(Kind::If(Box::new([condition, then, otherwise])), span)?;
    }
    Ok(otherwise)
}

/// A call, or anything in square brackets.
fn bracketed(pair: Pair) -> Checked<Kind> {
    let is_call = pair.as_rule() == Rule::call;
    let mut children = Children::of(pair);
    let name = is_call.then(|| children.name());
    Ok(match (children.0.as_slice().get(1).map(Pair::as_rule), name) {
        (Some(Rule::clauses), name) => Kind::Fold(name, children.expr()?.into(), clauses(children.required())?),
        (Some(Rule::length), _) => Kind::Repeat([children.expr()?, Children::of(children.required()).expr()?].into()),
        (Some(Rule::until), _) => Kind::Until([children.expr()?, Children::of(children.required()).expr()?].into()),
        (_, Some(name)) => Kind::Call(name, children.0.map(expr).collect::<Checked<_>>()?),
        (_, None) => Kind::List(children.0.map(expr).collect::<Checked<_>>()?),
    })
}

fn integer(text: &str) -> Option<BigInt> {
    let prefixed = [("0x", 16), ("0o", 8), ("0b", 2)]
        .into_iter()
        .find_map(|(prefix, radix)| Some((text.strip_prefix(prefix)?, radix)));
    let (digits, radix) = prefixed.unwrap_or((text, 10));
    BigInt::parse_bytes(digits.replace('_', "").as_bytes(), radix)
}

fn string(literal: &str) -> Option<String> {
    let (mut chars, mut text) = (literal[1..literal.len() - 1].chars(), String::new());
    while let Some(next) = chars.next() {
        text.push(match (next == '\\').then(|| chars.next()).flatten() {
            None => next,
            Some('n') => '\n',
            Some('t') => '\t',
            Some(plain @ ('"' | '\'' | '\\')) => plain,
            Some(_) => return None,
        });
    }
    Some(text)
}
