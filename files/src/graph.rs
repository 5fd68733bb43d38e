//! A graph whose vertices have names.

use crate::data::Data;
use crate::{Result, problem, quoted};
use std::collections::{BTreeMap, BTreeSet};

/// The most vertices that a header may declare, and the most cells of a matrix that is made from a graph.
const MAX_VERTICES: usize = 1 << 22;
const MAX_CELLS: usize = 1 << 22;

pub(crate) struct Edge {
    pub line: usize,
    pub ends: [usize; 2],
    /// Its weight and what else the file gives, each with its name if it has one.
    pub values: Values,
}

pub(crate) type Values = Vec<(String, Data)>;

#[derive(Default)]
pub(crate) struct Graph {
    pub names: Vec<String>,
    pub edges: Vec<Edge>,
    pub terminals: Option<Vec<usize>>,
    pub is_directed: bool,
}

pub(crate) fn count(word: &str, line: usize) -> Result<usize> {
    word.parse().or_else(|_| problem(line, format!("{} is not a count", quoted(word))))
}

/// Compares a count with the header's, which stands on `line`.
pub(crate) fn check_count(things: &str, (declared, line): (usize, usize), found: usize) -> Result<()> {
    if declared == found {
        Ok(())
    } else {
        problem(line, format!("this line says {declared} {things}, but the file has {found}"))
    }
}

pub(crate) fn check_square(side: usize) -> Result<()> {
    if side.saturating_mul(side) <= MAX_CELLS {
        return Ok(());
    }
    problem(0, format!("a matrix of {side} vertices has more cells than the limit of {MAX_CELLS}"))
}

/// The names 1 to n.
pub(crate) fn numbers(word: &str, line: usize) -> Result<Vec<String>> {
    match count(word, line)? {
        count @ ..=MAX_VERTICES => Ok((1..=count).map(|number| number.to_string()).collect()),
        _ => problem(line, format!("there are more vertices than the limit of {MAX_VERTICES}")),
    }
}

/// The place of a vertex that is numbered from 1.
pub(crate) fn numbered(word: &str, count: usize, line: usize) -> Result<usize> {
    match word.parse::<usize>() {
        Ok(number) if (1..=count).contains(&number) => Ok(number - 1),
        _ => problem(line, format!("{} is no vertex: they are 1 to {count}", quoted(word))),
    }
}

/// Each name once: rising if all are integers, and otherwise in the order in which they first appear.
pub(crate) fn vertices<'a>(names: impl Iterator<Item = &'a str>) -> Vec<String> {
    let mut seen = BTreeSet::new();
    let mut names: Vec<String> = names.filter(|name| seen.insert(*name)).map(String::from).collect();
    if names.iter().all(|name| name.parse::<i64>().is_ok()) {
        names.sort_by_cached_key(|name| name.parse::<i64>().ok());
    }
    names
}

impl Graph {
    /// Its vertices are those of `named`, and the edges' ends.
    pub fn of_edges(named: &[&Data], edges: Vec<([Data; 2], Values)>) -> Result<Graph> {
        let all = || named.iter().copied().chain(edges.iter().flat_map(|edge| &edge.0));
        if let Some(end) = all().find(|end| end.as_str().is_empty()) {
            return problem(end.line, "a vertex has no name");
        }
        let names = vertices(all().map(Data::as_str));
        let places: BTreeMap<&str, usize> = names.iter().map(String::as_str).zip(0..).collect();
        let edge = |(ends, values): ([Data; 2], Values)| Edge {
            line: ends[0].line,
            ends: ends.map(|end| places[end.as_str()]),
            values,
        };
        Ok(Graph { edges: edges.into_iter().map(edge).collect(), names, ..Graph::default() })
    }

    /// Adds the edge of a line: two numbers from 1, and then its values.
    pub fn add_numbered(&mut self, words: &[&str], line: usize) -> Result<()> {
        let [from, to, values @ ..] = words else { return problem(line, "an edge needs two ends") };
        let ends = [numbered(from, self.names.len(), line)?, numbered(to, self.names.len(), line)?];
        self.edges.push(Edge {
            line,
            ends,
            values: values.iter().map(|value| (String::new(), Data::text(line, value))).collect(),
        });
        Ok(())
    }

    pub fn vertex(&self, number: usize, line: usize) -> Data {
        Data::text(line, &self.names[number])
    }

    /// For each pair of vertices, row by row, the edges from one to the other.
    pub fn between(&self) -> Result<Vec<Vec<&Edge>>> {
        let side = self.names.len();
        check_square(side)?;
        let mut cells = vec![Vec::new(); side * side];
        for edge in &self.edges {
            let [from, to] = edge.ends;
            cells[from * side + to].push(edge);
            cells[to * side + from].extend((!self.is_directed && from != to).then_some(edge));
        }
        Ok(cells)
    }
}

impl Edge {
    /// The value of this name, or else the one at this place among those with no name. GML calls the first `weight` or `value`.
    pub fn value(&self, name: &str, place: usize) -> Result<Data> {
        let named = |name: &str| self.values.iter().find(|value| value.0.eq_ignore_ascii_case(name));
        let usual = || named("weight").or(named("value")).filter(|_| place == 0);
        match named(name).or_else(usual).or(self.values.get(place).filter(|value| value.0.is_empty())) {
            Some(value) => Ok(value.1.clone()),
            None => problem(self.line, format!("this edge has no value for `{name}`")),
        }
    }
}
