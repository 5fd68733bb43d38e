//! Choices, the rules over them, and graphs.

use super::{Clause, Expr, Goal, Op, Spec, VarId};
use crate::diagnostic::Span;

/// A `choose` statement.
#[derive(Debug)]
pub(crate) struct Choose {
    /// It has the name and the coding, and is never read.
    pub var: VarId,
    /// Each is an `Op::Range`.
    pub indices: Vec<Expr>,
    /// The least and the greatest.
    pub values: [Expr; 2],
    /// The graph whose edges (`true`) or vertices are its only index.
    pub over: Option<(Expr, bool)>,
    pub span: Span,
}

/// A `valid` or a `weight` of a spec with choices.
#[derive(Clone, Debug)]
pub(crate) struct Rule {
    /// They read no choice, and give the bindings.
    pub clauses: Vec<Clause>,
    /// The `where`s and `let`s that may.
    pub guards: Vec<Clause>,
    pub expr: Expr,
}

#[derive(Debug)]
pub(crate) struct Rules {
    pub conditions: Vec<Rule>,
    pub weights: Vec<Rule>,
    pub goal: Goal,
    pub answer: VarId,
    /// The `aggregate` statement.
    pub span: Span,
}

/// The operations that make or read a graph.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum OnGraph {
    Grid,
    /// From the first vertex, the end of the vertices, and the pairs.
    OfEdges,
    FirstVertex,
    VertexEnd,
    EdgeCount,
    EdgesAt,
    Neighbours,
    Ends,
}

/// What can be asked of a subgraph.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Property {
    Degree,
    Components,
    Acyclic,
    Joined,
}

/// The edges or the vertices at which a choice has a value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Subgraph {
    pub choice: usize,
    pub value: bool,
}

impl Rule {
    pub fn exprs(&self) -> impl Iterator<Item = &Expr> {
        self.clauses.iter().chain(&self.guards).map(|clause| &clause.expr).chain([&self.expr])
    }
}

impl Rules {
    pub fn all(&self) -> impl Iterator<Item = &Rule> {
        self.conditions.iter().chain(&self.weights)
    }
}

impl Choose {
    pub fn exprs(&self) -> impl Iterator<Item = &Expr> {
        self.indices.iter().chain(&self.values)
    }
}

impl Spec {
    /// Whether this node itself reads a choice.
    pub fn is_choice_read(&self, expr: &Expr) -> bool {
        match expr.op {
            Op::Chosen(_) | Op::Subgraph(..) => true,
            Op::Call(function) => self.choice_readers.contains_key(&function),
            _ => false,
        }
    }

    pub fn reads_choices(&self, expr: &Expr) -> bool {
        !self.choices.is_empty() && expr.find(&|part| self.is_choice_read(part)).is_some()
    }
}
