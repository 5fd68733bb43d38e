//! Draws what a solution gives a choice: as a board if it is over a grid or two indices, and as a picture of any graph.

use super::assignment::Assignment;
use super::picture::{label, shape, Cell, CELL, CHARACTER, INK, TINTS};
use crate::rules::Over;
use crate::state::{joined, Value};
use crate::value::Multigraph;

/// The length of an edge, in pixels.
const EDGE: f64 = 44.0;
/// The vertices whose distances from all others shape a layout.
const PIVOTS: usize = 60;

fn cell(value: &Value) -> Cell {
    value
        .as_bool()
        .map(Cell::Position)
        .or(value.as_int().map(Cell::Item))
        .unwrap_or_else(|| Cell::Number(value.to_string()))
}

impl Assignment {
    /// The length of a row, if its values make a board.
    fn columns(&self) -> Option<usize> {
        match &self.choice.over {
            Over::Vertices(graph) => Some(graph.columns),
            Over::Indices if self.choice.indices.len() == 2 => self.choice.sides().last(),
            _ => None,
        }
        .filter(|&columns| columns > 0)
    }

    fn longest(&self) -> usize {
        self.values.iter().map(|value| cell(value).text().chars().count()).max().unwrap_or(1)
    }

    /// A grid's chosen edges, in box-drawing characters.
    fn lines(&self) -> Option<String> {
        let Over::Edges(graph) = &self.choice.over else { return None };
        let mut sides = vec![0; graph.incident.len()];
        for (&[a, b], _) in graph.pairs.iter().zip(&self.values).filter(|edge| edge.1.as_bool() == Some(true)) {
            let is_down = b - a == graph.columns;
            sides[a] |= if is_down { 8 } else { 2 };
            sides[b] |= if is_down { 4 } else { 1 };
        }
        let marks: Vec<char> = "·╴╶─╵┘└┴╷┐┌┬│┤├┼".chars().collect();
        let row = |row: &[usize]| {
            row.iter().flat_map(|&own| [marks[own], if own & 2 != 0 { '─' } else { ' ' }]).collect::<String>()
        };
        (graph.columns > 0 && self.is_set())
            .then(|| joined(sides.chunks(graph.columns).map(|own| row(own).trim_end().to_string()), "\n"))
    }

    pub fn board(&self) -> String {
        let longest = self.longest();
        let row = |row: &[Value]| joined(row.iter().map(|value| format!("{:>longest$}", cell(value).text())), " ");
        let board = self.lines().or_else(|| Some(joined(self.values.chunks(self.columns()?).map(row), "\n")));
        board.map_or_else(|| self.to_string(), |board| format!("{}\n{board}", self.choice.name))
    }

    /// Its shapes, with their width and height.
    pub fn drawing(&self) -> (String, usize, usize) {
        let (name, width) = (self.choice.name, CELL.max(CHARACTER * (self.longest() + 1)));
        let (shapes, right, bottom) = match (self.columns(), &self.choice.over) {
            (Some(columns), _) => {
                let square =
                    |(place, value)| shape(&cell(value), place % columns * width, (1 + place / columns) * CELL, width);
                (
                    self.values.iter().enumerate().map(square).collect(),
                    columns * width,
                    (1 + self.values.len() / columns) * CELL,
                )
            }
            (None, Over::Indices) => {
                return (label(0, 0, "start", &self.to_string()), CHARACTER * self.to_string().len(), CELL)
            }
            (None, over) => self.network(over.graph()),
        };
        (label(0, 0, "start", name) + "\n" + &shapes + "\n", right.max(CHARACTER * name.len()), bottom)
    }

    fn network(&self, (graph, has_edges): (&Multigraph, bool)) -> (String, usize, usize) {
        let (points, mut shapes) = (layout(graph), String::new());
        let is_in = |place: usize| self.values[place].as_bool() == Some(true);
        let mut copies = std::collections::BTreeMap::new();
        for (edge, &[a, b]) in graph.pairs.iter().enumerate() {
            let ([x1, y1], [x2, y2], copy) =
                (points[a.min(b)], points[a.max(b)], copies.entry([a.min(b), a.max(b)]).or_insert(0.0));
            // Each parallel edge bends further, and a loop is a drop above its vertex.
            let (x, y) = ((x1 + x2) / 2.0 + *copy * (y2 - y1), (y1 + y2) / 2.0 - *copy * (x2 - x1));
            let reach = 22.0 + 20.0 * *copy;
            let curve = if a == b {
                format!("c-{reach} -{reach} {reach} -{reach} 0 0")
            } else {
                format!("Q{x:.0} {y:.0} {x2:.0} {y2:.0}")
            };
            let is_chosen = if has_edges { is_in(edge) } else { is_in(a) && is_in(b) };
            let (colour, width) = if is_chosen { (INK, 4) } else { (TINTS[7], 1) };
            shapes += &format!(
                "<path d=\"M{x1:.0} {y1:.0}{curve}\" fill=\"none\" stroke=\"{colour}\" stroke-width=\"{width}\"/>"
            );
            if has_edges && !self.is_set() {
                shapes +=
                    &label(x as usize, (y as usize).saturating_sub(CELL / 2), "middle", &self.values[edge].to_string());
            }
            *copy += 0.3;
        }
        for (vertex, [x, y]) in points.iter().enumerate() {
            let value = self.values.get(vertex).filter(|_| !has_edges);
            let tint = value.and_then(Value::as_int).map_or(0, |own| own.rem_euclid(8) as usize);
            let (fill, radius) =
                (if !has_edges && is_in(vertex) { INK } else { TINTS[tint] }, if has_edges { 3 } else { 6 });
            shapes += &format!("<circle cx=\"{x:.0}\" cy=\"{y:.0}\" r=\"{radius}\" fill=\"{fill}\" stroke=\"{INK}\"/>");
            let own = value.filter(|_| !self.is_set()).map(|value| format!("={value}")).unwrap_or_default();
            if graph.columns == 0 {
                shapes += &label(*x as usize + 7, *y as usize - CELL, "start", &format!("{}{own}", self.label(vertex)));
            }
        }
        let [right, bottom] = [0, 1].map(|axis| points.iter().map(|point| point[axis] as usize).max().unwrap_or(0));
        (shapes, right + if graph.columns == 0 { 4 * CELL } else { CELL }, bottom + CELL)
    }
}

fn distances(graph: &Multigraph, from: usize) -> Vec<Option<f64>> {
    let (mut distances, mut queue) =
        (vec![None; graph.incident.len()], std::collections::VecDeque::from([(from, 0.0)]));
    while let Some((vertex, far)) = queue.pop_front() {
        if distances[vertex].is_none() {
            distances[vertex] = Some(far);
            queue.extend(
                graph.incident[vertex].iter().flat_map(|&edge| graph.pairs[edge]).map(|other| (other, far + 1.0)),
            );
        }
    }
    distances
}

/// A place for each vertex. Off a grid, pairs are moved ever more gently to their distance in the graph.
fn layout(graph: &Multigraph) -> Vec<[f64; 2]> {
    let (count, margin) = (graph.incident.len(), 2.0 * CELL as f64);
    if graph.columns > 0 {
        return (0..count)
            .map(|vertex| [vertex % graph.columns, vertex / graph.columns].map(|own| margin + (own * CELL) as f64))
            .collect();
    }
    let spiral = |vertex: usize| {
        [(2.4 * vertex as f64).cos(), (2.4 * vertex as f64).sin()].map(|own| own * (vertex as f64).sqrt())
    };
    let mut points: Vec<[f64; 2]> = (0..count).map(spiral).collect();
    let mut springs: Vec<_> = graph.pairs.iter().map(|&[a, b]| (a, b, 1.0)).collect();
    for pivot in (0..count).step_by(count.div_ceil(PIVOTS).max(1)) {
        let apart = (count as f64).sqrt() + 1.0;
        springs.extend(
            distances(graph, pivot).into_iter().enumerate().map(|(vertex, far)| (pivot, vertex, far.unwrap_or(apart))),
        );
    }
    for round in 0..40 {
        let rate = count as f64 * (0.05 / count as f64).powf(f64::from(round) / 39.0);
        for &(a, b, length) in springs.iter().filter(|spring| spring.0 != spring.1) {
            let gap = [0, 1].map(|axis| points[a][axis] - points[b][axis]);
            let pull = (rate / (length * length)).min(1.0) * (1.0 - length / gap[0].hypot(gap[1]).max(1e-3)) / 2.0;
            for axis in 0..2 {
                points[a][axis] -= pull * gap[axis];
                points[b][axis] += pull * gap[axis];
            }
        }
    }
    let least = [0, 1].map(|axis| points.iter().map(|point| point[axis]).fold(f64::INFINITY, f64::min));
    points.iter().map(|point| [0, 1].map(|axis| margin + EDGE * (point[axis] - least[axis]))).collect()
}
