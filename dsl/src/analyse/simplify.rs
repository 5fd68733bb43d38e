//! Rules that bring different wordings of one meaning to one form. The operands of what a rule is given are in that
//! form already. A rule keeps the value wherever the spec has one, and adds no failure.

use super::forms::{bare, beside, equation, literal_mask, polarity};
use crate::ir::{Binary, Clause, Expr, Fold, Op, Spec, Type, VarId};

type Rule = fn(&Expr, &Spec) -> Option<Expr>;

const RULES: [Rule; 9] = [
    cell_by_shift,
    strictness,
    counted_cells,
    same_cells,
    cells_outside,
    size_as_set,
    shift_by_arithmetic,
    round_trip,
    plain_index,
];

/// The expression after the first rule that changes it.
pub(super) fn simplified(expr: &Expr, spec: &Spec) -> Option<Expr> {
    RULES.iter().find_map(|rule| rule(expr, spec)).map(|simpler| Expr { span: expr.span, ..simpler })
}

fn operands(expr: &Expr, binary: Binary) -> Option<[&Expr; 2]> {
    (expr.op == Op::Binary(binary)).then(|| [&expr.args[0], &expr.args[1]])
}

fn operand(expr: &Expr, op: Op) -> Option<&Expr> {
    expr.args.first().filter(|_| expr.op == op)
}

fn same(a: &Expr, b: &Expr) -> bool {
    a.key() == b.key()
}

fn complement(mask: &Expr) -> Expr {
    operand(mask, Op::Not).cloned().unwrap_or_else(|| mask.clone().not())
}

/// `x >> i & 1 == 1` is `x & bit(i) != 0`, and likewise with `!=` and with 0.
fn cell_by_shift(test: &Expr, spec: &Spec) -> Option<Expr> {
    let Op::Binary(comparison @ (Binary::Eq | Binary::Ne)) = test.op else { return None };
    let (meet, wanted) = beside(test, |other| literal_mask(other, spec).filter(|&bits| bits <= 1))?;
    let (shifted, _) = beside(operands(meet, Binary::And).map(|_| meet)?, |other| {
        literal_mask(other, spec).filter(|&bits| bits == 1)
    })?;
    let [mask, by] = operands(shifted, Binary::Shr).filter(|_| shifted.ty.width().is_some())?;
    let comparison = if (comparison == Binary::Eq) == (wanted == 1) { Binary::Ne } else { Binary::Eq };
    let cell = mask.clone().binary(Binary::And, by.clone().bit().wrap(Op::Cut, mask.ty.clone()));
    Some(cell.binary(comparison, Expr::empty_mask(mask.ty.clone(), test.span)))
}

/// `a + 1 <= b` is `a < b`, and `a < b + 1` is `a <= b`; likewise with `- 1` on the other side, and with `>`.
fn strictness(test: &Expr, _: &Spec) -> Option<Expr> {
    let (Op::Binary(comparison), [a @ Expr { ty: Type::Int, .. }, b]) = (&test.op, &test.args[..]) else { return None };
    let (more, other) = match comparison {
        Binary::Le => (1, Binary::Lt),
        Binary::Gt => (1, Binary::Ge),
        Binary::Lt => (-1, Binary::Le),
        Binary::Ge => (-1, Binary::Gt),
        _ => return None,
    };
    let less = |sum: &'_ Expr, more: i64| match operands(sum, Binary::Sub) {
        Some([rest, taken]) => (taken.op == Op::Int(-more)).then(|| rest.clone()),
        None => Some(
            beside(operands(sum, Binary::Add).map(|_| sum)?, |added| (added.op == Op::Int(more)).then_some(()))?
                .0
                .clone(),
        ),
    };
    less(a, more).map(|a| a.binary(other, b.clone())).or_else(|| Some(a.clone().binary(other, less(b, -more)?)))
}

/// `sum(1 for i in s)` is `popcount(s)`.
fn counted_cells(fold: &Expr, _: &Spec) -> Option<Expr> {
    let ([Clause { expr: cells, .. }], Op::Fold(Fold::Sum)) = (&fold.clauses[..], &fold.op) else { return None };
    Some(operand(cells, Op::Positions).filter(|_| fold.args[0].op == Op::Int(1))?.clone().wrap(Op::Popcount, Type::Int))
}

/// `mask(i for i in s)` is `s`, after any further loops.
fn same_cells(fold: &Expr, _: &Spec) -> Option<Expr> {
    let (last, others) = fold.clauses.split_last().filter(|_| fold.op == Op::Fold(Fold::Union))?;
    let cells = operand(&last.expr, Op::Positions).filter(|_| {
        operand(&fold.args[0], Op::Bit).is_some_and(|cell| last.var.map(Op::Var).as_ref() == Some(&cell.op))
    })?;
    let cells = cells.clone().wrap(Op::Convert, Type::Mask(None));
    Some(if others.is_empty() {
        cells
    } else {
        Expr::fold(Fold::Union, others.into(), cells, fold.ty.clone(), fold.span)
    })
}

/// `n - popcount(x)` is `popcount(!x)`, where n is the width.
fn cells_outside(difference: &Expr, spec: &Spec) -> Option<Expr> {
    let [width, count] = operands(difference, Binary::Sub)?;
    let mask = operand(count, Op::Popcount)?;
    spec.equal(mask.ty.width()?, width).then(|| complement(mask).wrap(Op::Popcount, Type::Int))
}

/// A subset that is as large as its superset is that superset: `popcount(b & g) == popcount(g)` is `b & g == g`.
fn size_as_set(test: &Expr, spec: &Spec) -> Option<Expr> {
    let Op::Binary(comparison @ (Binary::Eq | Binary::Ne)) = test.op else { return None };
    [(0, 1), (1, 0)].into_iter().find_map(|(own, other)| {
        let (mask, size) = (operand(&test.args[own], Op::Popcount)?, &test.args[other]);
        let whole = match operand(size, Op::Popcount) {
            Some(whole) => {
                let has = |mask: &Expr, binary, part| {
                    operands(mask, binary).is_some_and(|both| both.iter().any(|own| same(own, part)))
                };
                (has(mask, Binary::And, whole) || has(whole, Binary::Or, mask)).then(|| whole.clone())?
            }
            None => spec.equal(mask.ty.width()?, size).then(|| Expr::empty_mask(mask.ty.clone(), test.span).not())?,
        };
        Some(mask.clone().binary(comparison, whole))
    })
}

/// Among masks of its own width, `x * 2` is `x << 1` and `x / 2` is `x >> 1`.
fn shift_by_arithmetic(fitted: &Expr, spec: &Spec) -> Option<Expr> {
    let number = operand(fitted.args.first().filter(|_| matches!(fitted.op, Op::Cut | Op::Convert))?, Op::Convert)?;
    let power =
        |by: &Expr| spec.constant(by).filter(|&by| by > 0 && by & (by - 1) == 0).map(|by| i64::from(by.ilog2()));
    let (shift, (mask, by)) = match number.op {
        Op::Binary(Binary::Mul) if fitted.op == Op::Cut => (Binary::Shl, beside(number, power)?),
        Op::Binary(Binary::Div) => (Binary::Shr, (&number.args[0], power(&number.args[1])?)),
        _ => return None,
    };
    let mask = operand(mask, Op::Convert)?;
    spec.equal(mask.ty.width()?, fitted.ty.width()?).then(|| mask.clone().binary(shift, Expr::int(by, fitted.span)))
}

/// A mask that is converted back to its own width is unchanged.
fn round_trip(fitted: &Expr, spec: &Spec) -> Option<Expr> {
    let mask = bare(fitted.args.first().filter(|_| matches!(fitted.op, Op::Cut | Op::Convert))?);
    spec.equal(mask.ty.width()?, fitted.ty.width()?).then(|| mask.clone())
}

/// A mask that becomes an integer, and then an index of a table, is that index.
fn plain_index(entry: &Expr, _: &Spec) -> Option<Expr> {
    fn mask(index: &Expr) -> Option<&Expr> {
        let number = operand(index, Op::Convert)
            .filter(|number| matches!((&index.ty, &number.ty), (Type::Mask(None), Type::Int)))?;
        operand(number, Op::Convert).filter(|mask| mask.ty.is_mask())
    }
    let has_one = matches!(entry.op, Op::Entry(_)) && entry.args.iter().any(|index| mask(index).is_some());
    has_one.then(|| entry.map_children(|index| mask(index).unwrap_or(index).clone()))
}

/// Whether a mask is built from variables by operations that cannot fail.
fn is_plain(mask: &Expr) -> bool {
    matches!(mask.op, Op::Var(_) | Op::Not | Op::Binary(Binary::And | Binary::Or | Binary::Xor))
        && mask.args.iter().all(is_plain)
}

/// The mask whose positions are just those that pass a test of one of them.
fn tested_cells(test: &Expr, position: VarId) -> Option<Expr> {
    let is_position = |expr: &Expr| expr.op == Op::Var(position);
    let (mask, holds) = match polarity(test) {
        (Expr { op: Op::Has, args, .. }, holds) => (Some(&args[0]).filter(|_| is_position(&args[1]))?, holds),
        _ => {
            let (a, b, equal) = equation(test)?;
            let (meet, _) = [(a, b), (b, a)]
                .into_iter()
                .find(|(meet, none)| none.op == Op::Mask(0) && meet.op == Op::Binary(Binary::And))?;
            (beside(meet, |cell| is_bit(cell, position).then_some(()))?.0, !equal)
        }
    };
    (is_plain(mask) && mask.ty.width().is_some()).then(|| if holds { mask.clone() } else { complement(mask) })
}

/// Whether a mask or an integer is that of one position.
fn is_bit(expr: &Expr, position: VarId) -> bool {
    match (&expr.op, &expr.args[..]) {
        (Op::Cut | Op::Convert, [inner]) => !matches!(inner.ty, Type::Bool | Type::Real) && is_bit(inner, position),
        (Op::Bit, [own]) => own.op == Op::Var(position),
        (Op::Binary(Binary::Shl), [one, own]) => {
            own.op == Op::Var(position)
                && matches!(
                    bare(one.args.first().filter(|_| one.op == Op::Cut).unwrap_or(one)).op,
                    Op::Int(1) | Op::Mask(1)
                )
        }
        _ => false,
    }
}

/// Loops and what they give, after the rules for loops. Only the order of a loop over subsets may change, and that
/// only if `is_unordered`.
pub(super) fn simplified_loops(
    mut clauses: Vec<Clause>,
    mut body: Expr,
    is_unordered: bool,
    spec: &Spec,
) -> (Vec<Clause>, Expr) {
    let mut place = 0;
    while let Some(Clause { var, expr: domain }) = clauses.get(place).cloned() {
        place += 1;
        let Some(var) = var else { continue };
        let span = domain.span;
        // `for i in 0..n where s[i]` is `for i in s`.
        if let (Op::Range, [Expr { op: Op::Int(0), .. }, end]) = (&domain.op, &domain.args[..]) {
            let is_bound = |read: VarId| clauses[place - 1..].iter().any(|clause| clause.var == Some(read));
            let cells = |test: &Clause| {
                tested_cells(&test.expr, var)
                    .filter(|mask| !mask.uses(&is_bound) && mask.ty.width().is_some_and(|width| spec.equal(width, end)))
            };
            if let Some((test, mask)) = (place..clauses.len())
                .find_map(|test| Some((test, cells(&clauses[test]).filter(|_| clauses[test].var.is_none())?)))
            {
                clauses.remove(test);
                clauses[place - 1].expr = Expr { span, ..mask.wrap(Op::Positions, domain.ty.clone()) };
            }
        }
        let domain = clauses[place - 1].expr.clone();
        let mut rewrite = |clauses: &mut [Clause], change: &dyn Fn(&Expr) -> Option<Expr>| {
            let again = |expr: &Expr| with_rules(&expr.replace(change), spec);
            clauses.iter_mut().for_each(|clause| clause.expr = again(&clause.expr));
            body = again(&body);
        };
        if let Some(cells) = operand(&domain, Op::Positions).filter(|cells| cells.ty.width().is_some()) {
            rewrite(&mut clauses[place..], &|sum| toggled(sum, var, cells));
        } else if let Some(whole) = operand(&domain, Op::Subsets).and_then(without_lowest).filter(|_| is_unordered) {
            // The subsets that lack the lowest position stand for those that have it, if they are used with it.
            let (part, low) = (spec.read(var, span), whole.clone().wrap(Op::Lowest, whole.ty.clone()));
            let truth = |expr: &Expr| truth(expr, [&part, &low, whole]).filter(|_| expr.uses(&|read| read == var));
            let all = || clauses[place..].iter().map(|clause| &clause.expr).chain([&body]);
            let is_joined = all().any(|expr| expr.find(&|expr| matches!(truth(expr), Some(0b0011 | 0b0100))).is_some());
            let (rest, own) =
                (whole.clone().binary(Binary::Xor, part.clone()), part.clone().binary(Binary::And, low.clone()));
            let kept =
                own.binary(Binary::Eq, if is_joined { low.clone() } else { Expr::empty_mask(low.ty.clone(), span) });
            let change = |expr: &Expr| match truth(expr).filter(|_| is_joined)? {
                0b0011 => Some(part.clone()),
                0b0100 => Some(rest.clone()),
                _ => (expr.op == Op::Var(var)).then(|| part.clone().binary(Binary::Xor, low.clone())),
            };
            let again = |expr: &Expr| with_rules(&expr.replace(&change), spec);
            (body, clauses[place - 1].expr.args[0]) = (again(&body), whole.clone());
            clauses[place..].iter_mut().for_each(|clause| clause.expr = again(&clause.expr));
            clauses.insert(place, Clause::filter(kept));
        }
    }
    (clauses, body)
}

fn with_rules(expr: &Expr, spec: &Spec) -> Expr {
    let mapped = expr.map_children(|child| with_rules(child, spec));
    simplified(&mapped, spec).unwrap_or(mapped)
}

/// With i in `cells`, `cells - bit(i)` is `cells ^ bit(i)`, and so is `!cells + bit(i)`, but for the `!`.
fn toggled(sum: &Expr, position: VarId, cells: &Expr) -> Option<Expr> {
    let (mask, wanted) = match operands(sum, Binary::Sub) {
        Some([mask, cell]) => (Some(mask).filter(|_| is_bit(cell, position))?, cells.clone()),
        None => (
            beside(operands(sum, Binary::Add).map(|_| sum)?, |cell| is_bit(cell, position).then_some(()))?.0,
            complement(cells),
        ),
    };
    let mask = Some(bare(mask)).filter(|mask| same(mask, &wanted) && matches!(sum.ty, Type::Int))?;
    let cell = Expr::new(Op::Var(position), [], Type::Int, sum.span).bit().wrap(Op::Convert, mask.ty.clone());
    Some(mask.clone().binary(Binary::Xor, cell).wrap(Op::Convert, Type::Int))
}

/// The `s` of `s ^ lowest(s)`, or of `s & !lowest(s)`.
fn without_lowest(rest: &Expr) -> Option<&Expr> {
    let whole = rest.find(&|expr| expr.op == Op::Lowest).map(|low| &low.args[0]).filter(|whole| is_plain(whole))?;
    let (low, none) = (whole.clone().wrap(Op::Lowest, whole.ty.clone()), Expr::int(0, rest.span));
    (truth(rest, [&none, &low, whole]) == Some(0b0110) && whole.ty.width().is_some()).then_some(whole)
}

/// Which positions a mask has, of these in turn: the lowest of `whole`, those of `part`, its others, and those outside.
fn truth(mask: &Expr, [part, low, whole]: [&Expr; 3]) -> Option<u8> {
    let of = |arg: usize| truth(&mask.args[arg], [part, low, whole]);
    match mask.op {
        _ if !mask.ty.is_mask() => None,
        _ if same(mask, part) => Some(0b0010),
        _ if same(mask, low) => Some(0b0001),
        _ if same(mask, whole) => Some(0b0111),
        Op::Not => Some(of(0)? ^ 0b1111),
        Op::Binary(Binary::And) => Some(of(0)? & of(1)?),
        Op::Binary(Binary::Or) => Some(of(0)? | of(1)?),
        Op::Binary(Binary::Xor) => Some(of(0)? ^ of(1)?),
        _ => None,
    }
}
