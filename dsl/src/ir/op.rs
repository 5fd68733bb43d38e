//! What an expression does with its arguments.

use super::{OnGraph, Property, Subgraph, VarId};
use bitdp_runtime::{Function, Valuation};
use num_bigint::BigInt;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Op {
    Int(i64),
    Big(BigInt),
    Real(f64),
    Bool(bool),
    Char(char),
    Text(String),
    Mask(u128),
    None,
    Var(VarId),
    /// On a mask, within the width of this node's type.
    Not,
    /// Both operands have one type, except that a shift's amount is an integer.
    Binary(Binary),
    If,
    /// `a or b`
    Otherwise,
    /// `none` if the first argument is; otherwise the second, with the variable bound to the first.
    Present(VarId),
    /// From the argument's type to this node's. It fails if the value does not fit.
    Convert,
    /// The positions of a mask that are inside the width of this node's type.
    Cut,
    /// The first argument, which must lie between the other two.
    Within,
    /// The first argument, which must have the second as its length.
    Sized,
    /// The argument, which must be a possible width.
    Width,
    /// The argument, which must be a possible modulus.
    Modulus,
    List,
    Field(usize),
    Item,
    Len,
    /// `mask[position]`
    Has,
    Entry(usize),
    /// A whole table, as a list.
    Entries(usize),
    Call(usize),
    /// The unknown of a choice at some indices, as an integer.
    Chosen(usize),
    Graph(OnGraph),
    Subgraph(Subgraph, Property),
    Bit,
    Full,
    Lowest,
    Popcount,
    Abs,
    /// Of an integer or a residue. A residue's exponent is a big integer.
    Pow,
    Gcd,
    Function(Function),
    /// A real weight, as the integer that engines carry.
    Amount(Valuation),
    /// A real, on which a fast plan declines unless it is 0 or of a moderate size. Only the analyses write it.
    Moderate {
        may_be_negative: bool,
    },
    Sorted,
    /// Text: of values with nothing between them, and of a real with so many places.
    Join,
    Fixed,
    Scientific,
    /// On two values that may be `none`.
    Least,
    Greatest,
    Fold(Fold),
    /// Domains, which stand only after `for x in`. A range excludes its end.
    Range,
    Positions,
    Masks,
    Subsets,
    /// Every list of items from a domain, of a given length.
    Lists,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fold {
    Sum,
    Product,
    Xor,
    Min,
    Max,
    Any,
    All,
    Mex,
    /// Of masks; `mask(i for ...)` is the union of `bit(i)`.
    Union,
    Collect,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Binary {
    Add,
    Sub,
    Mul,
    Div,
    Rem,
    And,
    Or,
    Xor,
    Shl,
    Shr,
    Eq,
    Ne,
    Lt,
    Le,
    Gt,
    Ge,
    Both,
    Either,
}

impl Fold {
    /// What joins its values, if an operator does.
    pub fn operator(self) -> Option<Binary> {
        match self {
            Fold::Sum => Some(Binary::Add),
            Fold::Product => Some(Binary::Mul),
            Fold::Xor => Some(Binary::Xor),
            Fold::Union => Some(Binary::Or),
            _ => None,
        }
    }
}

impl Binary {
    pub const ALL: [Binary; 18] = {
        use Binary::*;
        [Add, Sub, Mul, Div, Rem, And, Or, Xor, Shl, Shr, Eq, Ne, Lt, Le, Gt, Ge, Both, Either]
    };

    pub fn symbol(self) -> &'static str {
        ["+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>", "==", "!=", "<", "<=", ">", ">=", "&&", "||"]
            [self as usize]
    }

    /// What the runtime calls it.
    pub fn name(self) -> &'static str {
        "add sub mul div rem and or xor shl shr eq ne lt le gt ge both either"
            .split(' ')
            .nth(self as usize)
            .unwrap_or_default()
    }

    pub fn compares(self) -> bool {
        matches!(self, Binary::Eq | Binary::Ne | Binary::Lt | Binary::Le | Binary::Gt | Binary::Ge)
    }

    pub fn is_bitwise(self) -> bool {
        matches!(self, Binary::And | Binary::Or | Binary::Xor)
    }

    pub fn commutes(self) -> bool {
        self.is_bitwise() || matches!(self, Binary::Add | Binary::Mul | Binary::Eq | Binary::Ne)
    }

    /// Whether a comparison holds of operands in this order.
    pub fn holds(self, order: std::cmp::Ordering) -> bool {
        match self {
            Binary::Eq => order.is_eq(),
            Binary::Ne => order.is_ne(),
            Binary::Lt => order.is_lt(),
            Binary::Le => order.is_le(),
            Binary::Gt => order.is_gt(),
            _ => order.is_ge(),
        }
    }
}
