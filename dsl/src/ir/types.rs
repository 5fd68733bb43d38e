//! Types, and the declared shapes that also carry bounds and lengths.

use super::Expr;
use std::sync::Arc;

#[derive(Clone, Debug)]
pub(crate) enum Type {
    /// The type of a mistake, or of a table before it is inferred. It fits everywhere, and no checked spec has it.
    Unknown,
    Int,
    Big,
    Real,
    Bool,
    Char,
    /// A string of the spec.
    Text,
    /// Text that is made as the spec runs, and can only be printed.
    Printed,
    /// A mask, with its width if it has one.
    Mask(Option<Arc<Expr>>),
    Residue(Arc<Expr>),
    List(Box<Type>),
    /// A short list of plain values whose length is known, so that it needs no allocation.
    Tuple(Box<Type>, usize),
    Record(usize),
    Graph,
    /// A value or `none`.
    Maybe(Box<Type>),
}

impl Type {
    pub fn mask(width: &Expr) -> Type {
        Type::Mask(Some(Arc::new(width.clone())))
    }

    pub fn width(&self) -> Option<&Expr> {
        if let Type::Mask(width) = self { width.as_deref() } else { None }
    }

    pub fn is_mask(&self) -> bool {
        matches!(self, Type::Mask(_))
    }

    pub fn item(&self) -> Option<&Type> {
        if let Type::List(item) | Type::Tuple(item, _) = self { Some(item) } else { None }
    }

    pub fn word() -> Type {
        Type::List(Type::Char.into())
    }

    pub fn is_maybe(&self) -> bool {
        matches!(self, Type::Maybe(_))
    }

    /// The type when the value is not `none`.
    pub fn present(&self) -> &Type {
        if let Type::Maybe(inner) = self { inner } else { self }
    }

    pub fn maybe(&self) -> Type {
        Type::Maybe(self.present().clone().into())
    }

    /// Whether values are copied freely, with no allocation.
    pub fn is_plain(&self) -> bool {
        !matches!(self.present(), Type::Big | Type::Printed | Type::List(_) | Type::Record(_) | Type::Graph)
    }

    /// Whether this type or one that it is built from passes the test.
    pub fn contains(&self, test: &impl Fn(&Type) -> bool) -> bool {
        test(self)
            || matches!(self, Type::List(inner) | Type::Tuple(inner, _) | Type::Maybe(inner) if inner.contains(test))
    }

    pub fn depth(&self) -> usize {
        if let Type::List(inner) | Type::Tuple(inner, _) | Type::Maybe(inner) = self { 1 + inner.depth() } else { 1 }
    }

    /// Rewrites the widths in this type. A mask loses its width where `change` gives `None`.
    pub fn map_widths(&self, change: &impl Fn(&Expr) -> Option<Expr>) -> Type {
        match self {
            Type::Mask(Some(width)) => Type::Mask(change(width).map(Arc::new)),
            Type::List(inner) => Type::List(inner.map_widths(change).into()),
            Type::Tuple(inner, len) => Type::Tuple(inner.map_widths(change).into(), *len),
            Type::Maybe(inner) => Type::Maybe(inner.map_widths(change).into()),
            other => other.clone(),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Shape {
    /// Both bounds are inclusive.
    Int(Box<[Expr; 2]>),
    Big(Option<Box<[Expr; 2]>>),
    Real,
    Bool,
    Char([char; 2]),
    Word,
    /// The modulus.
    Residue(Expr),
    /// The width, and the characters for 0 and 1.
    Bits(Expr, [char; 2]),
    List(Box<Shape>, Length),
    Record(usize),
}

#[derive(Clone, Debug)]
pub(crate) enum Length {
    Given(Expr),
    Until(i64),
}

impl Shape {
    pub fn ty(&self) -> Type {
        match self {
            Shape::Int(_) => Type::Int,
            Shape::Big(_) => Type::Big,
            Shape::Real => Type::Real,
            Shape::Bool => Type::Bool,
            Shape::Char(_) => Type::Char,
            Shape::Word => Type::word(),
            Shape::Residue(modulus) => Type::Residue(Arc::new(modulus.unchecked().clone())),
            Shape::Bits(width, _) => Type::mask(width.unchecked()),
            Shape::List(item, _) => Type::List(item.ty().into()),
            Shape::Record(record) => Type::Record(*record),
        }
    }

    /// The bounds, widths and lengths in this shape, but not those inside records.
    pub fn exprs(&self) -> Vec<&Expr> {
        match self {
            Shape::Int(bounds) | Shape::Big(Some(bounds)) => bounds.iter().collect(),
            Shape::Residue(only) | Shape::Bits(only, _) => vec![only],
            Shape::List(item, Length::Given(len)) => [item.exprs(), vec![len]].concat(),
            Shape::List(item, Length::Until(_)) => item.exprs(),
            Shape::Big(None) | Shape::Real | Shape::Bool | Shape::Char(_) | Shape::Word | Shape::Record(_) => {
                Vec::new()
            }
        }
    }
}
