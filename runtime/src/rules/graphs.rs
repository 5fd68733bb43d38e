//! What rules may ask of the subgraph that a choice makes.

use super::choice::Over;
use super::steps::{distinct, Steps};
use super::sums::Sum;
use super::term::{Counted, Quantity, Subgraph, Term};
use super::trace::Rules;
use crate::base::{At, Result};
use crate::value::Multigraph;

impl Over {
    /// With whether its edges are chosen.
    pub(crate) fn graph(&self) -> (&Multigraph, bool) {
        match self {
            Over::Edges(graph) => (graph, true),
            Over::Vertices(graph) => (graph, false),
            Over::Indices => unreachable!("the checker asks this only of a graph's choice"),
        }
    }
}

impl Sum<'_, '_> {
    pub fn degree(&mut self, subgraph: Subgraph, vertex: i64, at: At) -> Result<()> {
        let over = self.rules.over(subgraph);
        let (graph, has_edges) = over.graph();
        for &edge in &graph.incident[graph.vertex_place(vertex, at)?] {
            let [a, b] = graph.pairs[edge];
            let is_out =
                if has_edges { self.rules.lacks(subgraph, &[edge]) } else { self.rules.lacks(subgraph, &[a, b]) };
            self.add_term(is_out.mapped(|is_out| (1 - is_out) << u8::from(a == b)))?;
        }
        Ok(())
    }

    pub fn components(&mut self, subgraph: Subgraph) -> Result<()> {
        self.add_term(self.rules.counted(subgraph, Counted::Pieces))
    }
}

impl Rules<'_> {
    fn over(&self, subgraph: Subgraph) -> Over {
        self.known.borrow().choices[subgraph.0].0.over.clone()
    }

    /// Whether one of these edges or vertices is not in.
    fn lacks(&self, (choice, value): Subgraph, places: &[usize]) -> Term {
        let conditions = places.iter().map(|&place| self.unknown(choice, place).unless(value)).collect();
        self.known.borrow_mut().quantities.any_of(conditions)
    }

    fn counted(&self, subgraph: Subgraph, counted: Counted) -> Term {
        let most = match (&counted, self.over(subgraph).graph().0) {
            (Counted::Cycles, graph) => graph.pairs.len(),
            (_, graph) => graph.incident.len(),
        } as i64;
        // Of the other counts, only so much is asked.
        let told = if counted == Counted::Pieces { most } else { most.min(2) };
        let steps = Steps::of((0..=told).map(|count| (count, count)));
        self.known.borrow_mut().quantities.term(Quantity::Graph(subgraph, counted), most, steps)
    }

    pub fn acyclic(&self, subgraph: Subgraph) -> Result<bool> {
        Ok(self.read_term(&mut || Ok(self.counted(subgraph, Counted::Cycles).unless(0)))? == 0)
    }

    pub fn is_joined(&self, subgraph: Subgraph, vertices: &[i64], at: At) -> Result<bool> {
        let over = self.over(subgraph);
        let (graph, has_edges) = over.graph();
        let places = distinct(vertices.iter().copied()).into_iter().map(|vertex| graph.vertex_place(vertex, at));
        let places: Vec<usize> = places.collect::<Result<_>>()?;
        let is_apart = self.read_term(&mut || {
            let mut reasons = vec![self.lacks(subgraph, if has_edges { &[] } else { &places })];
            if places.len() > 1 {
                reasons.push(
                    self.counted(subgraph, Counted::PiecesWith(places.clone())).mapped(|count| (count > 1).into()),
                );
            }
            Ok(self.known.borrow_mut().quantities.any_of(reasons))
        })?;
        Ok(is_apart == 0)
    }
}
