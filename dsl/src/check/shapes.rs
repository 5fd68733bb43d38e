//! Reads expressions as declared types.

use super::{Checker, widths};
use crate::diagnostic::{Checked, Span};
use crate::ir::{Binary, Declared, Expr, Length, Op, Record, Role, Shape, Type};
use crate::limits::MAX_CONSTANT_BITS;
use crate::syntax::ast::{self, Kind};
use num_bigint::BigInt;

/// What a type is declared for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Use {
    Input,
    Part,
    Parameter,
    Index,
}

/// Lists up to this long are tuples.
pub(super) const MAX_TUPLE: usize = 8;

impl Checker<'_> {
    pub(super) fn declared(
        &mut self,
        name: &ast::Name,
        shape: &ast::Expr,
        usage: Use,
        role: Role,
    ) -> Checked<Declared> {
        let span = shape.span;
        let shape = self.shape(shape, &name.text, usage)?;
        let (shape, coding) =
            if matches!(usage, Use::Part | Use::Index) { super::coding::coded(shape, span) } else { (shape, None) };
        let ty = match (&shape, usage) {
            (Shape::Int(_) | Shape::Bits(..), _) => shape.ty(),
            (_, Use::Index) => return Err(span.error("a table's index is a range, `bool` or `bits(width)`")),
            (Shape::List(item, Length::Given(len)), Use::Parameter) if item.ty().is_plain() => match len.op {
                Op::Int(len) if (1..=MAX_TUPLE as i64).contains(&len) => Type::Tuple(item.ty().into(), len as usize),
                _ => shape.ty(),
            },
            _ => shape.ty(),
        };
        let var = self.spec.add_var(&name.text, ty, role);
        self.spec.vars[var.0].coding = coding;
        self.scope.definitions.extend((role == Role::Local).then_some((name.span, super::scope::Binding::Var(var))));
        Ok(Declared { var, shape })
    }

    /// Parameters and indices. Their types cannot use each other.
    pub(super) fn parameters(&mut self, parameters: &[(ast::Name, ast::Expr)], usage: Use) -> Checked<Vec<Declared>> {
        distinct(parameters)?;
        let declared = |(name, shape): &(ast::Name, ast::Expr)| {
            self.declared(name, shape, usage, Role::Local).map_err(|error| {
                let used = self.source.text().get(error.span.start..error.span.end).unwrap_or_default();
                if self.scope.lookup(used).is_some() || parameters.iter().all(|other| other.0.text != used) {
                    return error;
                }
                let (kind, guard) = if usage == Use::Index {
                    ("an index", "guard the entries past it with `if`")
                } else {
                    ("a parameter", "test it with `if`")
                };
                let error = error.span.error(format!("the type of {kind} cannot use another, such as `{used}`"));
                error.hint(format!("give `{}` its widest range, and {guard}", name.text))
            })
        };
        parameters.iter().map(declared).collect()
    }

    pub(super) fn bind_all(&mut self, declared: &[Declared]) {
        self.scope.locals.extend(declared.iter().map(|one| (self.spec.var(one.var).name.clone(), one.var)));
    }

    pub(super) fn shape(&mut self, shape: &ast::Expr, name: &str, usage: Use) -> Checked<Shape> {
        let span = shape.span;
        let only_input = |what: &str| Err(span.error(format!("only an input can be {what}")));
        Ok(match &shape.kind {
            Kind::Name(word) if word == "int" => {
                Shape::Int([Expr::int(i64::MIN, span), Expr::int(i64::MAX, span)].into())
            }
            Kind::Name(word) if word == "real" && usage == Use::Part => {
                return Err(span.error("a state part cannot be `real`"));
            }
            Kind::Name(word) if word == "real" => Shape::Real,
            Kind::Name(word) if word == "big" => {
                self.scope.names_big = true;
                Shape::Big(None)
            }
            Kind::Name(word) if word == "bool" => Shape::Bool,
            Kind::Name(word) if word == "char" => Shape::Char([char::MIN, char::MAX]),
            Kind::Name(word) if word == "word" && usage == Use::Part => {
                return Err(span
                    .error("a state part cannot be a `word`")
                    .hint("give it a length, as in `['a'..='z'; n]`"));
            }
            Kind::Name(word) if word == "word" => Shape::Word,
            Kind::Range { ends, inclusive }
                if let [Kind::Character(low), Kind::Character(end)] = ends.each_ref().map(|end| &end.kind) =>
            {
                let high = if *inclusive { Some(*end) } else { (*low..*end).next_back() };
                Shape::Char([
                    *low,
                    high.filter(|high| low <= high).ok_or_else(|| span.error("this range has no character"))?,
                ])
            }
            Kind::OpenRange(low) => Shape::Int([self.integer(low)?, Expr::int(i64::MAX, span)].into()),
            Kind::Range { ends, inclusive } => self.range_shape(ends, *inclusive, usage)?,
            Kind::Modulo(pair) if matches!(&pair[0].kind, Kind::Name(word) if word == "int") => {
                Shape::Residue(self.modulus(&pair[1])?)
            }
            Kind::Call(word, arguments) if word.text == "bits" => self.bits_shape(arguments, span)?,
            Kind::Repeat(pair) => {
                Shape::List(self.shape(&pair[0], name, usage)?.into(), Length::Given(self.integer(&pair[1])?))
            }
            Kind::Until(_) if usage != Use::Input => return only_input("a list with an end mark"),
            Kind::Until(pair) => match (self.shape(&pair[0], name, usage)?, self.expr(&pair[1])?.op) {
                (item @ Shape::Int(_), Op::Int(mark)) => Shape::List(item.into(), Length::Until(mark)),
                _ => return Err(span.error("a list with an end mark holds integers, and its mark is a number")),
            },
            Kind::Record(_) if usage != Use::Input => return only_input("a record"),
            Kind::Record(fields) => self.record(fields, name)?,
            other => {
                let error =
                    span.error("expected a type").hint("such as `int`, `1..=n`, `bits(n)`, `int mod p` or `[int; n]`");
                return Err(if let Kind::Name(word) = other {
                    error.suggest(word, ["int", "real", "big", "bool", "char", "word"])
                } else {
                    error
                });
            }
        })
    }

    pub(super) fn integer(&mut self, expr: &ast::Expr) -> Checked<Expr> {
        let value = widths::settled(self.typed(expr, &Type::Int)?)?;
        if self.spec.reads_choices(&value) {
            return Err(expr.span.error("a type cannot depend on choices"));
        }
        Ok(value)
    }

    pub(super) fn modulus(&mut self, modulus: &ast::Expr) -> Checked<Expr> {
        let modulus = self.integer(modulus)?;
        let bound = |var| modulus.find(&|expr| expr.clauses.iter().any(|clause| clause.var == Some(var))).is_some();
        if modulus.uses(&|var| self.spec.var(var).role != Role::Global && !bound(var)) {
            return Err(modulus.span.error("a modulus may use only top-level inputs and `let`s"));
        }
        match self.spec.constant(&modulus) {
            Some(..=0) => Err(modulus.span.error("a modulus must be at least 1")),
            Some(value) => Ok(Expr::int(value, modulus.span)),
            None => Ok(modulus.wrap(Op::Modulus, Type::Int)),
        }
    }

    pub(super) fn width(&mut self, width: &ast::Expr) -> Checked<Expr> {
        let width = widths::small_enough(self.integer(width)?)?;
        match self.spec.constant(&width) {
            Some(value @ 0..=bitdp_runtime::MAX_WIDTH) => Ok(Expr::int(value, width.span)),
            Some(_) => Err(width.span.error(format!("a mask's width must be in 0..={}", bitdp_runtime::MAX_WIDTH))),
            None => Ok(width.wrap(Op::Width, Type::Int)),
        }
    }

    fn bits_shape(&mut self, arguments: &[ast::Expr], span: Span) -> Checked<Shape> {
        let cells = match arguments {
            [_] => vec!['0', '1'],
            [_, ast::Expr { kind: Kind::Text(cells), .. }] => cells.chars().collect(),
            _ => return Err(span.error("expected `bits(width)` or `bits(width, \".#\")`")),
        };
        match cells[..] {
            [zero, one] if zero != one && !zero.is_whitespace() && !one.is_whitespace() => {
                Ok(Shape::Bits(self.width(&arguments[0])?, [zero, one]))
            }
            _ => Err(arguments[1].span.error("expected two different characters, for 0 and for 1, and no space")),
        }
    }

    fn range_shape(&mut self, ends: &[ast::Expr; 2], inclusive: bool, usage: Use) -> Checked<Shape> {
        let [low, high] = [self.expr(&ends[0])?, self.expr(&ends[1])?];
        let value = |end| constant(end, &self.spec).or_else(|error| (usage != Use::Input).then_some(None).ok_or(error));
        let exact = [value(&low)?, value(&high)?.map(|high| high - i32::from(!inclusive))];
        let big = usage == Use::Input && exact.iter().flatten().any(|bound| i64::try_from(bound).is_err());
        let ty = if big { Type::Big } else { Type::Int };
        let mut bound = |written: Expr, exact: &Option<BigInt>, more: i64| match exact {
            Some(exact) => self.coerce(super::exprs::literal(exact, written.span), &ty),
            None => self.coerce(written, &Type::Int).and_then(|int| widths::settled(self.coerce(int.plus(more), &ty)?)),
        };
        let bounds = [bound(low, &exact[0], 0)?, bound(high, &exact[1], -i64::from(!inclusive))?].into();
        Ok(if big { Shape::Big(Some(bounds)) } else { Shape::Int(bounds) })
    }

    fn record(&mut self, fields: &[(ast::Name, ast::Expr)], name: &str) -> Checked<Shape> {
        distinct(fields)?;
        let (outer, mut declared) = (self.scope.locals.len(), Vec::new());
        for (name, shape) in fields {
            declared.push(self.declared(name, shape, Use::Input, Role::Local)?);
            self.bind_all(&declared[declared.len() - 1..]);
        }
        self.scope.locals.truncate(outer);
        self.spec.records.push(Record { name: name.into(), fields: declared });
        Ok(Shape::Record(self.spec.records.len() - 1))
    }
}

fn distinct(named: &[(ast::Name, ast::Expr)]) -> Checked<()> {
    let mut seen = std::collections::BTreeSet::new();
    match named.iter().find(|(name, _)| !seen.insert(&name.text)) {
        Some((name, _)) => Err(name.span.error(format!("`{}` is named twice", name.text))),
        None => Ok(()),
    }
}

/// The exact value of a bound, which may pass 64 bits, or `None` if it is not a constant.
fn constant(expr: &Expr, spec: &crate::ir::Spec) -> Checked<Option<BigInt>> {
    if !matches!(expr.ty, Type::Int | Type::Big) {
        return Ok(None);
    }
    let too_large = || expr.span.last_error(format!("this bound has more bits than the limit of {MAX_CONSTANT_BITS}"));
    // Refuses only what is sure to be too large. The rest has at most twice the limit, and is computed and measured.
    let power = |base: &BigInt, by: &BigInt| {
        let by =
            u32::try_from(by).ok().filter(|&by| base.bits().saturating_sub(1) * u64::from(by) <= MAX_CONSTANT_BITS);
        by.map(|by| base.pow(by)).ok_or_else(too_large)
    };
    let has_operands = matches!(expr.op, Op::Convert | Op::Binary(_) | Op::Pow);
    let operands = expr.args.iter().filter(|_| has_operands).map(|operand| constant(operand, spec));
    let value = match (&expr.op, &operands.collect::<Checked<Vec<_>>>()?[..]) {
        (Op::Big(value), _) => value.clone(),
        (Op::Convert, [Some(a)]) if matches!(expr.ty, Type::Big) => a.clone(),
        (Op::Binary(Binary::Add), [Some(a), Some(b)]) => a + b,
        (Op::Binary(Binary::Sub), [Some(a), Some(b)]) => a - b,
        (Op::Binary(Binary::Mul), [Some(a), Some(b)]) => a * b,
        (Op::Binary(Binary::Div), [Some(a), Some(b)]) if *b != BigInt::ZERO => a / b,
        (Op::Binary(Binary::Shl), [Some(a), Some(by)]) if *by >= BigInt::ZERO && a.bits() > 0 => {
            a * power(&2.into(), by)?
        }
        (Op::Pow, [Some(base), Some(by)]) if *by >= BigInt::ZERO && base.bits() > 1 => power(base, by)?,
        (Op::Pow, [Some(base), Some(by)]) if let Ok(by) = u32::try_from(by) => base.pow(by),
        (Op::Binary(Binary::Add | Binary::Sub | Binary::Mul), _) => return Ok(None),
        _ => return Ok(spec.constant(expr).map(BigInt::from)),
    };
    if value.bits() > MAX_CONSTANT_BITS { Err(too_large()) } else { Ok(Some(value)) }
}
