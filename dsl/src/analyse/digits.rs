//! Restates a part that is a list of small integers as two numbers, whose digits are its items, so that it can index a
//! table. The low number has as many digits as fit a block's lanes, and the high one the rest.

use super::{Proved, obstacle};
use crate::ir::{Binary, Clause, Declared, Expr, Fold, Length, Move, Op, Paths, Role, Shape, Spec, Type};
use bitdp_runtime::LANE_BITS;

struct Digits {
    /// The least and the greatest item.
    ends: [Expr; 2],
    base: Expr,
    len: Expr,
    /// How many items the low number has.
    split: Expr,
}

fn power(base: &Expr, exponent: Expr) -> Expr {
    Expr::new(Op::Pow, [base.clone(), exponent], Type::Int, base.span)
}

/// A fold over `low..end`, whose body is made from the loop's variable.
fn over(fold: Fold, ty: Type, [low, end]: [&Expr; 2], spec: &mut Spec, body: impl FnOnce(Expr) -> Expr) -> Expr {
    let (var, span) = (spec.add_var("place", Type::Int, Role::Local), end.span);
    let range = Expr::new(Op::Range, [low.clone(), end.clone()], Type::List(Type::Int.into()), span);
    Expr::fold(fold, vec![Clause { var: Some(var), expr: range }], body(spec.read(var, span)), ty, span)
}

impl Digits {
    fn new(ends: &[Expr; 2], len: &Expr, spec: &mut Spec) -> Digits {
        let int = |value| Expr::int(value, len.span);
        let base = ends[1].clone().binary(Binary::Sub, ends[0].clone()).plus(1);
        let base = spec.constant(&base).map_or(base, int);
        let split = over(Fold::Sum, Type::Int, [&int(1), &int(i64::from(LANE_BITS) + 1)], spec, |count| {
            let fits = power(&base, count.clone()).binary(Binary::Le, int(1 << LANE_BITS));
            count.binary(Binary::Le, len.clone()).binary(Binary::Both, fits).wrap(Op::Convert, Type::Int)
        });
        Digits { ends: ends.clone(), base, len: len.clone(), split }
    }

    fn list(&self, [high, low]: [Expr; 2], spec: &mut Spec) -> Expr {
        over(Fold::Collect, Type::List(Type::Int.into()), [&Expr::int(0, high.span), &self.len], spec, |place| {
            let digit = |number: Expr, place| {
                let digit = number.binary(Binary::Div, power(&self.base, place)).binary(Binary::Rem, self.base.clone());
                digit.binary(Binary::Add, self.ends[0].clone())
            };
            let beyond = place.clone().binary(Binary::Sub, self.split.clone());
            Expr::choice(place.clone().binary(Binary::Lt, self.split.clone()), digit(low, place), digit(high, beyond))
        })
    }

    /// The two numbers of a list, and the condition that its items are digits.
    fn numbers(&self, list: &Expr, spec: &mut Spec) -> ([Expr; 2], Expr) {
        let (zero, item) =
            (Expr::int(0, list.span), |place| Expr::new(Op::Item, [list.clone(), place], Type::Int, list.span));
        let numbers = [[&self.split, &self.len], [&zero, &self.split]].map(|places| {
            over(Fold::Sum, Type::Int, places, spec, |place| {
                let worth = power(&self.base, place.clone().binary(Binary::Sub, places[0].clone()));
                item(place).binary(Binary::Sub, self.ends[0].clone()).binary(Binary::Mul, worth)
            })
        });
        let are_digits = over(Fold::All, Type::Bool, [&zero, &self.len], spec, |place| {
            let [low, high] = self.ends.clone();
            low.binary(Binary::Le, item(place.clone())).binary(Binary::Both, item(place).binary(Binary::Le, high))
        });
        (numbers, are_digits)
    }
}

/// The same paths with no list among their parts. The numbers come last, so that they run along lanes.
pub(super) fn without_lists(paths: &Paths, spec: &mut Spec) -> Proved<Paths> {
    let mut paths = paths.clone();
    while let Some(number) = paths.parts.iter().position(|part| matches!(part.shape, Shape::List(..))) {
        let Declared { var, shape } = paths.parts.remove(number);
        let (span, name) = (shape.exprs()[0].span, spec.var(var).name.clone());
        let digits = match &shape {
            Shape::List(item, Length::Given(len)) if let Shape::Int(ends) = &**item => Digits::new(ends, len, spec),
            _ => return obstacle(span, "a part of the state is a list of lists or of masks"),
        };
        let counts = [digits.len.clone().binary(Binary::Sub, digits.split.clone()), digits.split.clone()];
        let own = [("high", &counts[0]), ("low", &counts[1])].map(|(half, count)| {
            let var = spec.add_var(&format!("{name}_{half}"), Type::Int, Role::Part);
            let shape = Shape::Int([Expr::int(0, span), power(&digits.base, count.clone()).plus(-1)].into());
            paths.parts.push(Declared { var, shape });
            spec.read(var, span)
        });
        let list = digits.list(own.clone(), spec);
        let mut restate = |one: &Move, has_source: bool| {
            let (source, read) = spec.named(&name, list.clone());
            let mut restated = one.replace(&|expr| (expr.op == Op::Var(var)).then(|| read.clone()));
            restated.clauses.splice(0..0, has_source.then_some(source));
            let value = restated.values.remove(number);
            if value.op == read.op {
                restated.values.extend(own.clone());
                return restated;
            }
            let (target, read) =
                spec.named("next", Expr::new(Op::Sized, [value, digits.len.clone()], list.ty.clone(), span));
            let (numbers, are_digits) = digits.numbers(&read, spec);
            restated.clauses.extend([target, Clause::filter(are_digits)]);
            for number in numbers {
                let (clause, read) = spec.named("number", number);
                restated.clauses.push(clause);
                restated.values.push(read);
            }
            restated
        };
        paths.starts = paths.starts.iter().map(|one| restate(one, false)).collect();
        paths.transitions = paths.transitions.iter().map(|one| restate(one, true)).collect();
        for expr in paths.valid.iter_mut().chain([&mut paths.accept, &mut paths.accept_weight]) {
            *expr = expr.substitute(var, &list);
        }
    }
    Ok(paths)
}
