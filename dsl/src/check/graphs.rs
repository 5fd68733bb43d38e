//! Types the functions of graphs, and of the subgraphs that choices make.

use super::scope::Binding;
use super::{Checker, unknown};
use crate::diagnostic::{Checked, Span};
use crate::ir::{Expr, Fold, OnGraph, Op, Property, Subgraph, Type};
use crate::syntax::ast::{self, Kind};
use bitdp_runtime::Coding;

/// Each with how it is called.
pub(super) const OF_GRAPHS: [(&str, &str); 10] = [
    ("grid", "`grid(rows, columns)`"),
    ("graph", "`graph(1..=n, pairs)`"),
    ("vertices", "`vertices(g)`"),
    ("edges", "`edges(g)` or `edges(g, v)`"),
    ("neighbours", "`neighbours(g, v)`"),
    ("ends", "`ends(g, e)`"),
    ("degree", "`degree(x, v)`"),
    ("components", "`components(x)`"),
    ("acyclic", "`acyclic(x)`"),
    ("joined", "`joined(x, vertices)`"),
];

fn integers() -> Type {
    Type::List(Type::Int.into())
}

/// The graph whose edges (`true`) or vertices a range is.
pub(super) fn graph_of(range: &Expr) -> Option<(Expr, bool)> {
    let end = range.args.get(1)?;
    let Op::Graph(own @ (OnGraph::EdgeCount | OnGraph::VertexEnd)) = end.op else { return None };
    Some((end.args[0].clone(), own == OnGraph::EdgeCount))
}

impl Checker<'_> {
    /// `vertices(g)`, or with `has_edges`, `edges(g)`.
    pub(super) fn graph_range(&mut self, graph: &ast::Expr, has_edges: bool, span: Span) -> Checked<Expr> {
        let graph = self.typed(graph, &Type::Graph)?;
        let of = |own| Expr::new(Op::Graph(own), [graph.clone()], Type::Int, span);
        let ends = if has_edges {
            [Expr::int(0, span), of(OnGraph::EdgeCount)]
        } else {
            [OnGraph::FirstVertex, OnGraph::VertexEnd].map(of)
        };
        Ok(Expr::new(Op::Range, ends, integers(), span))
    }

    pub(super) fn graph_call(
        &mut self,
        (word, usage): (&str, &str),
        arguments: &[ast::Expr],
        span: Span,
    ) -> Checked<Expr> {
        let pair = Type::Tuple(Type::Int.into(), 2);
        let (own, args, ty) = match (word, arguments) {
            ("grid", [rows, columns]) => {
                (OnGraph::Grid, vec![self.typed(rows, &Type::Int)?, self.typed(columns, &Type::Int)?], Type::Graph)
            }
            ("graph", [vertices, pairs]) => {
                let Expr { op: Op::Range, mut args, .. } = self.domain(vertices)?.0 else {
                    return Err(vertices.span.error("a graph's vertices are a range").hint(format!("write {usage}")));
                };
                args.push(self.typed(pairs, &Type::List(pair.into()))?);
                (OnGraph::OfEdges, args, Type::Graph)
            }
            ("vertices" | "edges", [graph]) => {
                let each =
                    self.graph_range(graph, word == "edges", span).map(|range| self.each("item", range, None))?;
                return Ok(Expr::fold(Fold::Collect, vec![each.clone()], self.variable_of(&each), integers(), span));
            }
            ("edges" | "neighbours" | "ends", [graph, number]) => {
                let args = vec![self.typed(graph, &Type::Graph)?, self.typed(number, &Type::Int)?];
                match word {
                    "ends" => (OnGraph::Ends, args, pair),
                    _ => (if word == "edges" { OnGraph::EdgesAt } else { OnGraph::Neighbours }, args, integers()),
                }
            }
            ("degree", [x, vertex]) => return self.of_subgraph(x, Property::Degree, Some((vertex, Type::Int)), span),
            ("components", [x]) => return self.of_subgraph(x, Property::Components, None, span),
            ("acyclic", [x]) => return self.of_subgraph(x, Property::Acyclic, None, span),
            ("joined", [x, vertices]) => {
                return self.of_subgraph(x, Property::Joined, Some((vertices, integers())), span);
            }
            _ => {
                return Err(span
                    .error(format!("`{word}` is given {} arguments", arguments.len()))
                    .hint(format!("write {usage}")));
            }
        };
        Ok(Expr::new(Op::Graph(own), args, ty, span))
    }

    fn of_subgraph(
        &mut self,
        x: &ast::Expr,
        property: Property,
        argument: Option<(&ast::Expr, Type)>,
        span: Span,
    ) -> Checked<Expr> {
        let (name, value) = if let Kind::Not(inner) = &x.kind { (&**inner, false) } else { (x, true) };
        let choice = match if let Kind::Name(name) = &name.kind { self.scope.lookup(name) } else { None } {
            Some(Binding::Broken) => return Ok(unknown(span)),
            Some(Binding::Choice(choice)) => Some(choice),
            _ => None,
        };
        let suits = |&choice: &usize| {
            let own = &self.spec.choices[choice];
            own.over.is_some() && self.spec.var(own.var).coding == Some(Coding::Bool)
        };
        let choice = choice.filter(suits).ok_or_else(|| {
            let error = x.span.error("expected a `bool` choice over a graph's edges or vertices, or its complement");
            error.hint("declare one as in `choose x[e: edges(g)]: bool;`, and write `x` or `!x`")
        })?;
        self.admit_choices(span)?;
        let args = argument.map(|(argument, ty)| self.typed(argument, &ty)).transpose()?;
        let ty = if matches!(property, Property::Degree | Property::Components) { Type::Int } else { Type::Bool };
        Ok(Expr::new(Op::Subgraph(Subgraph { choice, value }, property), Vec::from_iter(args), ty, span))
    }
}
