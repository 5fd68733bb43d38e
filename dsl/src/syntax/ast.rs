//! The syntax tree. Types are expressions here.

use crate::diagnostic::Span;
use crate::ir::Binary;
use num_bigint::BigInt;

pub(crate) struct Name {
    pub text: String,
    pub span: Span,
}

pub(crate) struct Expr {
    pub kind: Kind,
    pub span: Span,
    /// Nodes on the longest way down.
    pub depth: usize,
}

pub(crate) enum Kind {
    Integer(BigInt),
    Real(f64),
    Text(String),
    Character(char),
    Truth(bool),
    Name(String),
    Negate(Box<Expr>),
    Not(Box<Expr>),
    Binary(Binary, Box<[Expr; 2]>),
    Otherwise(Box<[Expr; 2]>),
    /// `value in domain`
    Member(Box<[Expr; 2]>),
    Cast(Box<[Expr; 2]>),
    Modulo(Box<[Expr; 2]>),
    Range {
        ends: Box<[Expr; 2]>,
        inclusive: bool,
    },
    OpenRange(Box<Expr>),
    If(Box<[Expr; 3]>),
    Call(Name, Vec<Expr>),
    /// `name(e for ...)`, or `[e for ...]` if there is no name.
    Fold(Option<Name>, Box<Expr>, Vec<Clause>),
    List(Vec<Expr>),
    /// `[item; length]`
    Repeat(Box<[Expr; 2]>),
    /// `[item; until mark]`
    Until(Box<[Expr; 2]>),
    Record(Vec<(Name, Expr)>),
    Index(Box<Expr>, Vec<Expr>),
    Field(Box<Expr>, Name),
}

pub(crate) enum Clause {
    /// `let x = e` is `for x in [e]`.
    For(Name, Expr),
    Where(Expr),
}

pub(crate) struct Move {
    pub clauses: Vec<Clause>,
    pub assignments: Vec<(Name, Expr)>,
    pub weight: Option<Expr>,
}

pub(crate) struct Statement {
    pub form: Form,
    pub span: Span,
}

pub(crate) struct Definition {
    pub name: Name,
    pub parameters: Vec<(Name, Expr)>,
    pub body: Expr,
}

pub(crate) enum Form {
    Problem(Name),
    Input(Name, Expr),
    Cases(Expr),
    /// With `end`, or a string.
    CasesUntil(Expr),
    Let(Name, Expr),
    Function(Definition),
    Table(Definition),
    State(Name, Expr, Option<Expr>),
    /// With its indices and its type.
    Choose(Name, Vec<(Name, Expr)>, Expr),
    Valid(Expr, Vec<Clause>),
    Weight(Expr, Vec<Clause>),
    Steps(Expr),
    Start(Move),
    Transition(Move),
    Accept(Expr, Option<Expr>),
    /// Its words, as in `min of max`, and its modulus.
    Aggregate(Name, Option<Expr>),
    Output(Vec<Expr>, Vec<Clause>),
}

impl Kind {
    pub fn deepest_child(&self) -> usize {
        let deepest = |exprs: &[Expr]| exprs.iter().map(|expr| expr.depth).max().unwrap_or(0);
        match self {
            Kind::Integer(_) | Kind::Real(_) | Kind::Text(_) | Kind::Character(_) | Kind::Truth(_) | Kind::Name(_) => 0,
            Kind::Negate(only) | Kind::Not(only) | Kind::OpenRange(only) | Kind::Field(only, _) => only.depth,
            Kind::Binary(_, pair) | Kind::Otherwise(pair) | Kind::Cast(pair) | Kind::Modulo(pair) => deepest(&**pair),
            Kind::Range { ends: pair, .. } | Kind::Repeat(pair) | Kind::Until(pair) | Kind::Member(pair) => {
                deepest(&**pair)
            }
            Kind::If(parts) => deepest(&**parts),
            Kind::Call(_, items) | Kind::List(items) => deepest(items),
            Kind::Index(base, indices) => base.depth.max(deepest(indices)),
            Kind::Record(fields) => fields.iter().map(|(_, shape)| shape.depth).max().unwrap_or(0),
            Kind::Fold(_, body, clauses) => {
                let depths = clauses.iter().map(|(Clause::For(_, expr) | Clause::Where(expr))| expr.depth);
                depths.fold(body.depth, usize::max) + clauses.len()
            }
        }
    }
}
