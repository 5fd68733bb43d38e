//! Typed expressions. Every node has one shape, so that a traversal needs no case for each operation.

use super::{Binary, Fold, Op, Type, VarId};
use crate::diagnostic::Span;

#[derive(Clone, Debug)]
pub(crate) struct Expr {
    pub op: Op,
    pub args: Vec<Expr>,
    /// The loops and filters of a fold, which come before its one argument.
    pub clauses: Vec<Clause>,
    pub ty: Type,
    pub span: Span,
}

/// `for var in expr`, or `where expr` if there is no variable.
#[derive(Clone, Debug)]
pub(crate) struct Clause {
    pub var: Option<VarId>,
    pub expr: Expr,
}

impl Clause {
    /// `let var = value`
    pub fn naming(var: VarId, value: Expr) -> Clause {
        let ty = Type::List(value.ty.clone().into());
        Clause { var: Some(var), expr: value.wrap(Op::List, ty) }
    }

    /// `for x in [e]` only names a value.
    pub fn only_names(&self) -> bool {
        self.var.is_some() && self.expr.op == Op::List && self.expr.args.len() == 1
    }
}

impl Expr {
    pub fn new(op: Op, args: impl Into<Vec<Expr>>, ty: Type, span: Span) -> Expr {
        Expr { op, args: args.into(), clauses: Vec::new(), ty, span }
    }

    pub fn int(value: i64, span: Span) -> Expr {
        Expr::new(Op::Int(value), [], Type::Int, span)
    }

    pub fn real(value: f64, span: Span) -> Expr {
        Expr::new(Op::Real(value), [], Type::Real, span)
    }

    /// A small number that is not negative, as a value of a numeric type.
    pub fn number(value: i64, ty: &Type, span: Span) -> Expr {
        match ty {
            Type::Int => Expr::int(value, span),
            Type::Real => Expr::real(value as f64, span),
            Type::Mask(_) => Expr::new(Op::Mask(value as u128), [], ty.clone(), span),
            _ => Expr::int(value, span).wrap(Op::Convert, ty.clone()),
        }
    }

    pub fn truth(value: bool, span: Span) -> Expr {
        Expr::new(Op::Bool(value), [], Type::Bool, span)
    }

    pub fn empty_mask(ty: Type, span: Span) -> Expr {
        Expr::new(Op::Mask(0), [], ty, span)
    }

    pub fn fold(fold: Fold, clauses: Vec<Clause>, body: Expr, ty: Type, span: Span) -> Expr {
        Expr { op: Op::Fold(fold), args: vec![body], clauses, ty, span }
    }

    /// The domain `0..end`.
    pub fn below(end: Expr, span: Span) -> Expr {
        Expr::new(Op::Range, [Expr::int(0, span), end], Type::List(Type::Int.into()), span)
    }

    pub fn choice(condition: Expr, then: Expr, otherwise: Expr) -> Expr {
        let (ty, span) = (then.ty.clone(), then.span);
        Expr::new(Op::If, [condition, then, otherwise], ty, span)
    }

    /// An operation on this expression alone.
    pub fn wrap(self, op: Op, ty: Type) -> Expr {
        let span = self.span;
        Expr::new(op, [self], ty, span)
    }

    /// The mask of this one position, with no width.
    pub fn bit(self) -> Expr {
        self.wrap(Op::Bit, Type::Mask(None))
    }

    pub fn not(self) -> Expr {
        let ty = self.ty.clone();
        self.wrap(Op::Not, ty)
    }

    pub fn binary(self, binary: Binary, right: Expr) -> Expr {
        let (ty, span) = (if binary.compares() { Type::Bool } else { self.ty.clone() }, self.span.to(right.span));
        Expr::new(Op::Binary(binary), [self, right], ty, span)
    }

    /// An integer plus a constant.
    pub fn plus(self, more: i64) -> Expr {
        match self.op {
            Op::Int(value) if value.checked_add(more).is_some() => Expr::int(value + more, self.span),
            _ if more == 0 => self,
            _ => Expr::int(more, self.span).binary(Binary::Add, self),
        }
    }

    /// A width or a modulus without its check.
    pub fn unchecked(&self) -> &Expr {
        if matches!(self.op, Op::Width | Op::Modulus) { &self.args[0] } else { self }
    }

    pub fn children(&self) -> impl Iterator<Item = &Expr> {
        self.clauses.iter().map(|clause| &clause.expr).chain(&self.args)
    }

    /// What the first argument must be for another to be evaluated, if this is an `if`, an `&&` or an `||`.
    pub fn condition_for(&self, argument: usize) -> Option<Expr> {
        match (&self.op, argument) {
            (Op::If | Op::Binary(Binary::Both), 1) => Some(self.args[0].clone()),
            (Op::If, 2) | (Op::Binary(Binary::Either), 1) => Some(self.args[0].clone().not()),
            _ => None,
        }
    }

    /// The variables that this node binds.
    pub fn binds(&self) -> impl Iterator<Item = VarId> {
        let present = if let Op::Present(var) = self.op { Some(var) } else { None };
        self.clauses.iter().filter_map(|clause| clause.var).chain(present)
    }

    /// The first node, outermost first, that passes the test.
    pub fn find(&self, test: &impl Fn(&Expr) -> bool) -> Option<&Expr> {
        if test(self) { Some(self) } else { self.children().find_map(|child| child.find(test)) }
    }

    pub fn visit<'a>(&'a self, visit: &mut impl FnMut(&'a Expr)) {
        visit(self);
        self.children().for_each(|child| child.visit(visit));
    }

    /// Whether a variable that passes the test is read here, or gives a mask here its width.
    pub fn uses(&self, test: &dyn Fn(VarId) -> bool) -> bool {
        matches!(self.op, Op::Var(var) if test(var))
            || self.children().any(|child| child.uses(test))
            || self.ty.width().is_some_and(|width| width.uses(test))
    }

    pub fn size(&self) -> usize {
        1 + self.children().map(Expr::size).sum::<usize>()
    }

    pub fn map_children(&self, mut change: impl FnMut(&Expr) -> Expr) -> Expr {
        let clauses =
            self.clauses.iter().map(|clause| Clause { var: clause.var, expr: change(&clause.expr) }).collect();
        Expr {
            op: self.op.clone(),
            args: self.args.iter().map(change).collect(),
            clauses,
            ty: self.ty.clone(),
            span: self.span,
        }
    }

    /// Replaces the outermost nodes for which `change` gives something, in widths too.
    pub fn replace(&self, change: &dyn Fn(&Expr) -> Option<Expr>) -> Expr {
        change(self).unwrap_or_else(|| Expr {
            ty: self.ty.map_widths(&|width| Some(width.replace(change))),
            ..self.map_children(|child| child.replace(change))
        })
    }

    pub fn substitute(&self, var: VarId, value: &Expr) -> Expr {
        self.replace(&|expr| (expr.op == Op::Var(var)).then(|| value.clone()))
    }

    /// A text that is equal for expressions that differ only in spans and in the order of commuting operands.
    pub fn key(&self) -> String {
        let mut children: Vec<String> = self.children().map(Expr::key).collect();
        if matches!(self.op, Op::Binary(binary) if binary.commutes()) {
            children.sort();
        }
        let bound: Vec<_> = self.clauses.iter().map(|clause| clause.var).collect();
        let sized = matches!(self.op, Op::Not | Op::Cut | Op::Convert | Op::Binary(Binary::Shl));
        let ty = match &self.ty {
            Type::Mask(Some(expr)) | Type::Residue(expr) if sized => expr.key(),
            ty if sized => format!("{:?}", std::mem::discriminant(ty)),
            _ => String::new(),
        };
        format!("{:?}{bound:?}{ty}({})", self.op, children.join(","))
    }
}

impl Clause {
    pub fn filter(expr: Expr) -> Clause {
        Clause { var: None, expr }
    }
}
