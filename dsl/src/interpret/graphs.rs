//! Graphs, and the subgraphs that choices make.

use super::{Machine, Value};
use crate::diagnostic::Span;
use crate::ir::{OnGraph, Property, Subgraph};
use bitdp_runtime::{Multigraph, Result};
use std::collections::{BTreeMap, BTreeSet};

fn list(items: impl IntoIterator<Item = i64>) -> Value {
    Value::List(items.into_iter().map(Value::Int).collect())
}

impl Machine<'_> {
    pub(super) fn on_graph(&self, operation: OnGraph, values: &[Value], span: Span) -> Result<Value> {
        self.checked(span, |at| {
            Ok(match (operation, values) {
                (OnGraph::Grid, [rows, columns]) => {
                    Value::Graph(Multigraph::of_grid(rows.int(), columns.int(), at, self.run)?)
                }
                (OnGraph::OfEdges, [first, end, pairs]) => {
                    let pairs =
                        Vec::from_iter(pairs.items().iter().map(|pair| [0, 1].map(|end| pair.items()[end].int())));
                    Value::Graph(Multigraph::of_edges(first.int(), end.int(), &pairs, at, self.run)?)
                }
                (OnGraph::FirstVertex, [Value::Graph(graph)]) => Value::Int(graph.first_vertex()),
                (OnGraph::VertexEnd, [Value::Graph(graph)]) => Value::Int(graph.vertex_end()),
                (OnGraph::EdgeCount, [Value::Graph(graph)]) => Value::Int(graph.edge_count()),
                (OnGraph::EdgesAt, [Value::Graph(graph), vertex]) => list(graph.edges_at(vertex.int(), at)?),
                (OnGraph::Neighbours, [Value::Graph(graph), vertex]) => list(graph.neighbours(vertex.int(), at)?),
                (OnGraph::Ends, [Value::Graph(graph), edge]) => list(graph.edge_ends(edge.int(), at)?),
                _ => unreachable!("the checker builds no {operation:?} with these arguments"),
            })
        })
    }

    pub(super) fn of_subgraph(
        &mut self,
        subgraph: Subgraph,
        property: Property,
        values: &[Value],
        span: Span,
    ) -> Result<Value> {
        let (graph, has_edges) = self.choices.graph(subgraph.choice);
        let asked: BTreeSet<i64> = match (property, values) {
            (Property::Degree, [vertex]) => [vertex.int()].into(),
            _ => values.iter().flat_map(Value::items).map(Value::int).collect(),
        };
        asked.iter().try_for_each(|&vertex| self.checked(span, |at| graph.vertex_place(vertex, at)).map(drop))?;
        let at = bitdp_runtime::At::default();
        let near = if property == Property::Degree {
            graph.edges_at(values[0].int(), at)?
        } else {
            (0..graph.edge_count()).collect()
        };
        let mut is_in =
            |index| self.chosen(subgraph.choice, &[index], span).map(|value| value == i64::from(subgraph.value));
        let mut edges = Vec::new();
        for edge in near {
            let [a, b] = graph.edge_ends(edge, at)?;
            edges.extend((if has_edges { is_in(edge)? } else { is_in(a)? && is_in(b)? }).then_some([a, b]));
        }
        if property == Property::Degree {
            return Ok(Value::Int(edges.iter().flatten().filter(|end| asked.contains(end)).count() as i64));
        }
        // Each vertex of the subgraph, with the least vertex of its piece.
        let mut pieces: BTreeMap<i64, i64> = edges.iter().flatten().map(|&end| (end, end)).collect();
        for vertex in (graph.first_vertex()..graph.vertex_end()).filter(|_| !has_edges) {
            pieces.extend(is_in(vertex)?.then_some((vertex, vertex)));
        }
        for [a, b] in &edges {
            let (kept, old) = (pieces[a].min(pieces[b]), pieces[a].max(pieces[b]));
            pieces.values_mut().filter(|piece| **piece == old).for_each(|piece| *piece = kept);
        }
        let count = pieces.iter().filter(|(vertex, piece)| vertex == piece).count();
        let reached: BTreeSet<Option<&i64>> = asked.iter().map(|vertex| pieces.get(vertex)).collect();
        Ok(match property {
            Property::Acyclic => Value::Bool(edges.len() + count == pieces.len()),
            Property::Joined => {
                Value::Bool(has_edges && asked.len() <= 1 || reached.len() <= 1 && !reached.contains(&None))
            }
            _ => Value::Int(count as i64),
        })
    }
}
