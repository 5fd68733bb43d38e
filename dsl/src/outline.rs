//! A spec's inputs in outline, for a tool that fills them from files.

use crate::analyse::positions::{Classes, Node};
use crate::ir::{Declared, Expr, Length, Op, Shape, Spec, VarId};
use crate::{Program, on_deep_stack};

/// An input or a field of a record.
#[derive(Clone, Debug)]
pub struct Field {
    pub name: String,
    pub kind: Kind,
    /// The variables that hold its values too, where those are positions such as vertices.
    pub holders: Vec<Holder>,
    /// For a list, and each list inside it: the variables that index it.
    pub indices: Vec<Vec<Holder>>,
}

/// A variable whose values, or whose masks' positions, count from `first`.
#[derive(Clone, Debug, PartialEq)]
pub struct Holder {
    pub name: String,
    pub first: i64,
}

#[derive(Clone, Debug)]
pub enum Kind {
    /// With its least and its greatest value.
    Integer([Size; 2]),
    Real,
    Bool,
    Char,
    Word,
    /// With the characters for 0 and 1.
    Mask(Size, [char; 2]),
    List(Box<Kind>, Size),
    /// A list with an end mark.
    Until(Box<Kind>, i64),
    Record(Vec<Field>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Size {
    Constant(i64),
    /// An input or an earlier field, plus a constant.
    Named(String, i64),
    Computed,
}

struct Outliner<'a> {
    spec: &'a Spec,
    classes: Classes<'a>,
    /// The integers that a size may name.
    integers: Vec<VarId>,
}

impl Outliner<'_> {
    fn size(&self, expr: &Expr) -> Size {
        let expr = if expr.op == Op::Convert { &expr.args[0] } else { expr };
        let named = |&var: &VarId| {
            let offset = self.spec.difference(expr, &self.spec.read(var, expr.span))?;
            Some(Size::Named(self.spec.var(var).name.clone(), offset))
        };
        self.spec
            .constant(expr)
            .map(Size::Constant)
            .or_else(|| self.integers.iter().find_map(named))
            .unwrap_or(Size::Computed)
    }

    fn kind(&mut self, shape: &Shape) -> Kind {
        match shape {
            Shape::Int(ends) | Shape::Big(Some(ends)) => Kind::Integer(ends.each_ref().map(|end| self.size(end))),
            Shape::Big(None) | Shape::Residue(_) => Kind::Integer([Size::Computed, Size::Computed]),
            Shape::Real => Kind::Real,
            Shape::Bool => Kind::Bool,
            Shape::Char(_) => Kind::Char,
            Shape::Word => Kind::Word,
            Shape::Bits(width, cells) => Kind::Mask(self.size(width), *cells),
            Shape::List(item, Length::Given(len)) => Kind::List(self.kind(item).into(), self.size(len)),
            Shape::List(item, Length::Until(mark)) => Kind::Until(self.kind(item).into(), *mark),
            Shape::Record(record) => {
                Kind::Record(self.spec.records[*record].fields.iter().map(|field| self.field(field)).collect())
            }
        }
    }

    fn field(&mut self, Declared { var, shape }: &Declared) -> Field {
        let lists =
            std::iter::successors(
                Some(shape),
                |shape| if let Shape::List(item, _) = shape { Some(item) } else { None },
            );
        let indices = (0..lists.count() - 1).map(|depth| self.classes.holders(Node::Index(*var, depth))).collect();
        let (name, kind) = (self.spec.var(*var).name.clone(), self.kind(shape));
        self.integers.extend(matches!(shape, Shape::Int(_)).then_some(*var));
        Field { name, kind, holders: self.classes.holders(Node::Values(*var)), indices }
    }
}

impl Program {
    pub fn outline(&self) -> Vec<Field> {
        on_deep_stack(|| {
            let mut outliner = Outliner { spec: &self.spec, classes: Classes::new(&self.spec), integers: Vec::new() };
            self.spec.inputs().map(|input| outliner.field(input)).collect()
        })
    }
}
