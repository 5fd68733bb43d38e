//! The language's graphs, which may have loops and parallel edges.

use crate::base::{At, Result, Run};
use std::sync::Arc;

/// The most vertices, and the most edges.
const MAX_SIZE: i64 = 1 << 22;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Hash)]
pub struct Multigraph {
    /// The number of the first vertex. The other fields count from it.
    pub(crate) first: i64,
    /// Those of a grid, and otherwise 0.
    pub(crate) columns: usize,
    pub(crate) pairs: Arc<[[usize; 2]]>,
    /// The edges at each vertex. A loop is there once.
    pub(crate) incident: Arc<[Vec<usize>]>,
}

fn admit(vertices: i64, edges: i64, at: At, run: &Run) -> Result<()> {
    if vertices.max(edges) > MAX_SIZE {
        return Err(at.fault(format_args!("this graph has more vertices or edges than the limit of {}", { MAX_SIZE })));
    }
    run.lease(64 * (vertices + edges) as u128).map(drop)
}

impl Multigraph {
    fn of_pairs(first: i64, count: usize, columns: usize, pairs: Vec<[usize; 2]>) -> Multigraph {
        let mut incident = vec![Vec::new(); count];
        for (edge, &[a, b]) in pairs.iter().enumerate() {
            incident[a].push(edge);
            incident[b].extend((a != b).then_some(edge));
        }
        Multigraph { first, columns, pairs: pairs.into(), incident: incident.into() }
    }

    /// Each vertex in turn has its edge to the right, and then its edge down.
    pub fn of_grid(rows: i64, columns: i64, at: At, run: &Run) -> Result<Multigraph> {
        if rows.min(columns) < 0 {
            return Err(at.fault(format_args!("a grid cannot have {} rows and {} columns", { rows }, { columns })));
        }
        let count = rows.saturating_mul(columns);
        admit(count, count.saturating_mul(2) - count.min(rows.saturating_add(columns)), at, run)?;
        let (count, columns) = (count as usize, columns as usize);
        let sides =
            (0..count).flat_map(|a| [([a, a + 1], (a + 1) % columns > 0), ([a, a + columns], a + columns < count)]);
        Ok(Multigraph::of_pairs(0, count, columns, sides.filter(|side| side.1).map(|side| side.0).collect()))
    }

    pub fn of_edges(first: i64, end: i64, edges: &[[i64; 2]], at: At, run: &Run) -> Result<Multigraph> {
        let count = end.saturating_sub(first).max(0);
        admit(count, edges.len() as i64, at, run)?;
        let place = |vertex| place_of("vertex", vertex, first, count as usize, at);
        let pairs = edges.iter().map(|&[a, b]| Ok([place(a)?, place(b)?]));
        Ok(Multigraph::of_pairs(first, count as usize, 0, pairs.collect::<Result<_>>()?))
    }

    pub fn first_vertex(&self) -> i64 {
        self.first
    }

    pub fn vertex_end(&self) -> i64 {
        self.first + self.incident.len() as i64
    }

    pub fn edge_count(&self) -> i64 {
        self.pairs.len() as i64
    }

    /// Counted from 0.
    pub fn vertex_place(&self, vertex: i64, at: At) -> Result<usize> {
        place_of("vertex", vertex, self.first, self.incident.len(), at)
    }

    pub fn edges_at(&self, vertex: i64, at: At) -> Result<Vec<i64>> {
        Ok(self.incident[self.vertex_place(vertex, at)?].iter().map(|&edge| edge as i64).collect())
    }

    /// Each once, rising.
    pub fn neighbours(&self, vertex: i64, at: At) -> Result<Vec<i64>> {
        let own = self.vertex_place(vertex, at)?;
        let other = |&edge: &usize| self.first + (self.pairs[edge][0] + self.pairs[edge][1] - own) as i64;
        let mut others: Vec<i64> = self.incident[own].iter().map(other).collect();
        others.sort_unstable();
        others.dedup();
        Ok(others)
    }

    pub fn edge_ends(&self, edge: i64, at: At) -> Result<[i64; 2]> {
        Ok(self.pairs[place_of("edge", edge, 0, self.pairs.len(), at)?].map(|end| self.first + end as i64))
    }
}

fn place_of(kind: &str, number: i64, first: i64, count: usize, at: At) -> Result<usize> {
    let place = number.checked_sub(first).filter(|place| (0..count as i64).contains(place));
    place
        .map(|place| place as usize)
        .ok_or_else(|| at.fault(format_args!("the graph has no {} {}", { kind }, { number })))
}
