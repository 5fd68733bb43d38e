//! Restates an expression as the steps of a trace, which evaluates it for many states at once.
//!
//! Some variables are *symbolic*: they differ from lane to lane. What reads none of them stays plain code, and runs
//! once, while tracing. The rest becomes calls on the runtime's tracer.

mod loops;
mod moves;

pub(crate) use moves::{TracedMoves, traced_moves};

use super::stages::cell_count;
use super::{Proved, obstacle};
use crate::ir::{Binary, Clause, Expr, Fold, Op, Role, Spec, Type, VarId};
use bitdp_runtime::Function;

#[derive(Debug)]
pub(crate) enum Traced {
    /// Plain code, whose value goes into every lane.
    Constant(Expr),
    /// Plain code, as an argument that the tracer takes as it is.
    Plain(Expr),
    Flag(bool),
    Valuation(bitdp_runtime::Valuation),
    Var(VarId),
    /// A method of the tracer.
    Call(&'static str, Vec<Traced>),
    /// Code that the tracer runs for some lanes, perhaps given a value.
    Code(Option<VarId>, Box<Traced>),
    List(Vec<Traced>),
    Entry(usize, Type, Vec<Traced>),
    /// An item of a list of integers that stays where it is.
    Item(Expr, Box<Traced>),
    /// Plain code, tabulated over the values of some variables.
    Lookup(Vec<(VarId, Traced)>, Expr),
    Fold(Fold, Type, Box<Steps>),
    /// Code that some turns of a loop repeat, with a number of its own and all the values that it reads.
    Once(usize, Vec<Traced>, Box<Traced>),
}

/// The clauses of a fold or of a move, and the value that they give.
#[derive(Debug)]
pub(crate) enum Steps {
    Plain(Clause, Box<Steps>),
    Let(VarId, Traced, Box<Steps>),
    /// A method that runs the rest in some lanes, perhaps once for each value of a variable.
    Under(&'static str, Vec<Traced>, Option<VarId>, Box<Steps>),
    /// A loop over the places of a list, whose test reads the place as plain code and at most two variables as keys.
    Passing {
        keys: Vec<VarId>,
        len: Expr,
        place: VarId,
        test: Expr,
        rest: Box<Steps>,
    },
    /// A loop over the subsets of a mask of this width that pass a test of their own, which is plain code.
    Listed {
        of: Traced,
        width: Expr,
        var: VarId,
        test: Expr,
        rest: Box<Steps>,
    },
    Give(Traced),
    /// The parts of a move's target, and its weight.
    Move(Vec<Traced>, Traced),
}

impl Traced {
    /// Whether the trace needs few masks to pass some test.
    pub fn lists_masks(&self) -> bool {
        match self {
            Traced::Call(_, all) | Traced::List(all) | Traced::Entry(_, _, all) => all.iter().any(Traced::lists_masks),
            Traced::Code(_, inner) | Traced::Item(_, inner) | Traced::Once(_, _, inner) => inner.lists_masks(),
            Traced::Lookup(keys, _) => keys.iter().any(|key| key.1.lists_masks()),
            Traced::Fold(_, _, steps) => steps.lists_masks(),
            _ => false,
        }
    }
}

impl Steps {
    fn lists_masks(&self) -> bool {
        match self {
            Steps::Listed { .. } => true,
            Steps::Plain(_, rest) | Steps::Passing { rest, .. } => rest.lists_masks(),
            Steps::Let(_, value, rest) => value.lists_masks() || rest.lists_masks(),
            Steps::Under(_, args, _, rest) => args.iter().any(Traced::lists_masks) || rest.lists_masks(),
            Steps::Give(value) => value.lists_masks(),
            Steps::Move(..) => false,
        }
    }
}

pub(crate) struct Tracing<'a> {
    spec: &'a mut Spec,
    symbolic: Vec<VarId>,
    /// The tables that are being filled, whose entries are known to no plain code.
    own: &'a [usize],
    /// The variables of the loops around the code in hand.
    loops: Vec<VarId>,
}

fn call<const N: usize>(name: &'static str, args: [Traced; N]) -> Traced {
    Traced::Call(name, args.into())
}

fn has_term(ty: &Type) -> bool {
    !ty.contains(&|ty| matches!(ty, Type::Big | Type::Text | Type::Printed | Type::Record(_)))
}

/// The mask of a fold whose values are just its positions.
pub(super) fn positions_given(fold: &Expr) -> Option<&Expr> {
    let [Clause { var: Some(var), expr: Expr { op: Op::Positions, args, .. } }] = &fold.clauses[..] else {
        return None;
    };
    let value = &fold.args[0];
    let value = if value.op == Op::Convert && matches!(value.ty.present(), Type::Int) { &value.args[0] } else { value };
    (value.op == Op::Var(*var)).then(|| &args[0])
}

impl<'a> Tracing<'a> {
    pub fn new(symbolic: Vec<VarId>, own: &'a [usize], spec: &'a mut Spec) -> Self {
        Tracing { spec, symbolic, own, loops: Vec::new() }
    }

    fn varies(&self, expr: &Expr) -> bool {
        expr.uses(&|var| self.symbolic.contains(&var))
            || expr.find(&|expr| matches!(expr.op, Op::Entry(table) if self.own.contains(&table))).is_some()
    }

    fn reads_more_than_integers(&self, expr: &Expr) -> bool {
        expr.uses(&|var| self.symbolic.contains(&var) && !matches!(self.spec.var(var).ty, Type::Int))
    }

    fn may_be_wide(&self, width: &Expr) -> bool {
        !self.varies(width) && self.spec.ceiling(width.unchecked()).is_none_or(|most| most > 62)
    }

    fn plain(&self, expr: &Expr) -> Proved<Traced> {
        if self.varies(expr) {
            return obstacle(expr.span, "a width, a bound or a modulus depends on the state");
        }
        Ok(Traced::Plain(expr.clone()))
    }

    fn code(&mut self, expr: &Expr) -> Proved<Traced> {
        Ok(Traced::Code(None, self.value(expr)?.into()))
    }

    /// The list that some indices and fields lead into, if it is the same in every lane.
    fn root<'e>(&self, expr: &'e Expr) -> Option<&'e Expr> {
        match expr.op {
            _ if !self.varies(expr) => Some(expr),
            Op::Item | Op::Field(_) | Op::Sized => self.root(&expr.args[0]),
            Op::Convert if expr.ty.item().is_some() => self.root(&expr.args[0]),
            _ => None,
        }
    }

    /// An expression whose symbolic operands, and those of the list that it indexes, are replaced by new variables.
    fn keyed(&mut self, expr: &Expr, keys: &mut Vec<(VarId, Traced)>) -> Proved<Expr> {
        let mut keyed = expr.clone();
        // What a fold binds would not be in scope for a key.
        for child in keyed.args.iter_mut().filter(|_| expr.binds().next().is_none()) {
            if !self.varies(child) {
                continue;
            } else if !matches!(child.ty, Type::Int) {
                *child = self.keyed(child, keys)?;
                continue;
            }
            let same = keys
                .iter()
                .find(|key| self.spec.var(key.0).definition.as_ref().is_some_and(|own| own.key() == child.key()));
            if let Some((var, _)) = same {
                *child = self.spec.read(*var, child.span);
                continue;
            }
            let (mut key, var) = (self.value(child)?, self.spec.add_var("key", Type::Int, Role::Local));
            let len = match (&expr.op, &expr.args[0]) {
                (Op::Item, list) if !self.varies(list) => Some(list.clone().wrap(Op::Len, Type::Int)),
                (Op::Has, mask) => mask.ty.width().cloned(),
                _ => None,
            };
            if let Some(last) = len.map(|len| len.plus(-1)) {
                key = call("within", [key, Traced::Plain(Expr::int(0, expr.span)), Traced::Plain(last)]);
            }
            self.spec.vars[var.0].definition = Some(child.clone());
            keys.push((var, key));
            *child = self.spec.read(var, child.span);
        }
        Ok(keyed)
    }

    fn lookup(&mut self, expr: &Expr) -> Proved<Traced> {
        let is_global = |list: &Expr| {
            let mut list = list;
            while matches!(list.op, Op::Item | Op::Field(_)) {
                list = &list.args[0];
            }
            matches!(list.op, Op::Var(var) if self.spec.var(var).role == Role::Global)
        };
        match (&expr.ty, &expr.args[0]) {
            (Type::Int | Type::Residue(_), list) if expr.op == Op::Item && !self.varies(list) && is_global(list) => {
                Ok(Traced::Item(list.clone(), self.value(&expr.args[1])?.into()))
            }
            (Type::Tuple(item, len), _) => {
                let item = |place| {
                    Expr::new(Op::Item, [expr.clone(), Expr::int(place, expr.span)], (**item).clone(), expr.span)
                };
                (0..*len as i64).map(|place| self.lookup(&item(place))).collect::<Proved<_>>().map(Traced::List)
            }
            (ty, _) if cell_count(ty) == Some(1) && ty.present().item().is_none() => {
                let mut keys = Vec::new();
                let value = self.keyed(expr, &mut keys)?;
                match self.varies(&value) {
                    true => obstacle(expr.span, "this has no vector form, and reads more than integers of the state"),
                    false => Ok(Traced::Lookup(keys, value)),
                }
            }
            _ => obstacle(expr.span, "a whole list or record is chosen by the state"),
        }
    }

    pub fn value(&mut self, expr: &Expr) -> Proved<Traced> {
        let (args, span) = (&expr.args, expr.span);
        if !has_term(&expr.ty) {
            return obstacle(span, "big integers, strings and records have no vector form");
        } else if !self.varies(expr) {
            return Ok(Traced::Constant(expr.clone()));
        }
        expr.ty.width().map(|width| self.plain(width)).transpose()?;
        // A row of a grid may be too wide for a lane, but its cells are not.
        if expr.op == Op::Has
            && self.root(&args[0]).is_some()
            && args[0].ty.width().is_some_and(|width| self.may_be_wide(width))
        {
            return self.lookup(expr);
        }
        let all = Expr::empty_mask(expr.ty.clone(), span).not();
        let mut apply = |name, more: &[&Expr]| {
            let more = more.iter().map(|plain| self.plain(plain)).collect::<Proved<Vec<_>>>()?;
            let values =
                args.iter().take(if expr.op == Op::Within { 1 } else { args.len() }).map(|arg| self.value(arg));
            Ok(Traced::Call(name, values.chain(more.into_iter().map(Ok)).collect::<Proved<_>>()?))
        };
        match (&expr.op, &expr.ty) {
            (Op::Var(var), _) => Ok(Traced::Var(*var)),
            (Op::Not, Type::Bool) => apply("not", &[]),
            (Op::Not | Op::Cut, ty) => {
                let all = if ty.is_mask() { all } else { Expr::int(-1, span) };
                Ok(call(if expr.op == Op::Not { "xor" } else { "and" }, [self.value(&args[0])?, Traced::Constant(all)]))
            }
            (Op::Binary(Binary::Both), _) => Ok(call("both", [self.value(&args[0])?, self.code(&args[1])?])),
            (Op::Binary(Binary::Either), _) => Ok(call("either", [self.value(&args[0])?, self.code(&args[1])?])),
            (Op::Binary(Binary::Shl), Type::Mask(Some(_))) => apply("shift_up", &[&all]),
            (Op::Binary(binary), Type::Residue(modulus)) => {
                apply(["mod_add", "mod_sub", "mod_mul"][*binary as usize], &[&checked(modulus)])
            }
            (Op::Binary(binary), _) => apply(binary.name(), &[]),
            (Op::If, _) => Ok(call("choose", [self.value(&args[0])?, self.code(&args[1])?, self.code(&args[2])?])),
            (Op::Otherwise, _) => Ok(call("otherwise", [self.value(&args[0])?, self.code(&args[1])?])),
            (Op::Present(var), _) => {
                let value = self.value(&args[0])?;
                self.symbolic.push(*var);
                Ok(call("and_then", [value, Traced::Code(Some(*var), self.value(&args[1])?.into())]))
            }
            (Op::Within, _) => apply("within", &[&args[1], &args[2]]),
            (Op::Has, _) => apply("has", &[args[0].ty.width().unwrap_or(&Expr::int(bitdp_runtime::MAX_WIDTH, span))]),
            (Op::Bit, _) => apply("bit", &[]),
            (Op::Full, _) => apply("full", &[]),
            (Op::Lowest, _) => apply("lowest", &[]),
            (Op::Popcount, _) => apply("popcount", &[]),
            (Op::Abs, _) => apply("abs", &[]),
            (Op::Least | Op::Greatest, _) => {
                Ok(call("better", [Traced::Flag(expr.op == Op::Least), self.value(&args[0])?, self.value(&args[1])?]))
            }
            (Op::List, _) => args.iter().map(|item| self.value(item)).collect::<Proved<_>>().map(Traced::List),
            (Op::Entry(table), ty) if cell_count(ty).is_some() => Ok(Traced::Entry(
                *table,
                ty.clone(),
                args.iter().map(|index| self.value(index)).collect::<Proved<_>>()?,
            )),
            (Op::Fold(fold @ (Fold::Min | Fold::Mex)), _) if let Some(mask) = positions_given(expr) => {
                Ok(call(if *fold == Fold::Min { "first_position" } else { "first_gap" }, [self.value(mask)?]))
            }
            (Op::Fold(fold), ty) => {
                if let Type::Residue(modulus) = ty.present() {
                    self.plain(modulus)?;
                }
                let traced = Traced::Fold(*fold, ty.clone(), self.steps(&expr.clauses, &args[0])?.into());
                Ok(self.once(expr, traced))
            }
            (Op::Amount(valuation), _) => Ok(call("amount", [self.value(&args[0])?, Traced::Valuation(*valuation)])),
            (Op::Moderate { may_be_negative }, _) => {
                Ok(call("moderate", [self.value(&args[0])?, Traced::Flag(*may_be_negative)]))
            }
            (Op::Function(Function::Pow), _) if args[1].op == Op::Real(2.0) => {
                Ok(call("square", [self.value(&args[0])?]))
            }
            (Op::Sorted, _) => apply("sorted", &[]),
            (Op::Len, _) if self.root(&args[0]).is_none() => Ok(call("len", [self.value(&args[0])?])),
            (op, _) if matches!(op, Op::Pow | Op::Gcd | Op::Function(_) | Op::Len) || self.root(expr).is_some() => {
                self.lookup(expr)
            }
            (Op::Item, _) => Ok(call("item", [self.value(&args[0])?, self.value(&args[1])?])),
            (Op::Sized, _) => Ok(call("sized", [self.value(&args[0])?, self.value(&args[1])?])),
            (Op::Convert, to) => self.convert(&args[0], to),
            _ => obstacle(span, "this has no vector form"),
        }
    }

    /// Marks a fold that does not read the variable of some loop around it.
    fn once(&mut self, fold: &Expr, traced: Traced) -> Traced {
        let (mut bound, read) = (Vec::new(), std::cell::RefCell::new(std::collections::BTreeSet::new()));
        fold.visit(&mut |expr| bound.extend(expr.binds()));
        fold.uses(&|var| {
            read.borrow_mut().extend((self.spec.var(var).role != Role::Global && !bound.contains(&var)).then_some(var));
            false
        });
        let (read, has_key) = (read.into_inner(), |var: &VarId| match self.spec.var(*var).ty {
            Type::List(_) => self.symbolic.contains(var),
            ref ty => matches!(ty, Type::Int | Type::Mask(_) | Type::Bool),
        });
        if self.loops.iter().all(|var| read.contains(var)) || !read.iter().all(has_key) {
            return traced;
        }
        let term = |&var: &VarId| {
            if self.symbolic.contains(&var) {
                Traced::Var(var)
            } else {
                Traced::Constant(self.spec.read(var, fold.span))
            }
        };
        let read = read.iter().map(term).collect();
        Traced::Once(self.spec.add_var("once", Type::Int, Role::Local).0, read, traced.into())
    }

    fn convert(&mut self, from: &Expr, to: &Type) -> Proved<Traced> {
        let (value, int) = (self.value(from)?, |value| Expr::int(value, from.span));
        Ok(match (&from.ty, to) {
            (_, Type::Maybe(_)) => call("some", [value]),
            (Type::Maybe(_), _) => call("present", [value]),
            (Type::Int, Type::Real) => call("real", [value]),
            (Type::Int, Type::Mask(_)) => call("within", [value, Traced::Plain(int(0)), Traced::Plain(int(i64::MAX))]),
            // The code points of characters have a gap above this.
            (Type::Int, Type::Char) => call("within", [value, Traced::Plain(int(0)), Traced::Plain(int(0xd7ff))]),
            (Type::Int, Type::Residue(modulus)) => call("residue", [value, self.plain(&checked(modulus))?]),
            (Type::Mask(_), Type::Mask(Some(_))) => {
                call("fit", [value, self.plain(&Expr::empty_mask(to.clone(), from.span).not())?])
            }
            (_, Type::Tuple(_, len)) => call("sized", [value, Traced::Constant(int(*len as i64))]),
            (Type::Real, _) => return obstacle(from.span, "rounding a real has no vector form"),
            _ => value,
        })
    }
}

fn checked(modulus: &Expr) -> Expr {
    modulus.clone().wrap(Op::Modulus, Type::Int)
}
