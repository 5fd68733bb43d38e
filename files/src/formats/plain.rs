//! Values between white space, such as a list of edges.

use crate::data::Data;
use crate::graph::{Edge, Graph, vertices};
use crate::sheet::Sheet;
use crate::{Result, problem};
use std::collections::BTreeMap;

pub(super) fn parse(text: &str) -> Sheet {
    Sheet(
        super::lines(text)
            .map(|(line, words)| words.into_iter().map(|word| Data::text(line, word)).collect())
            .collect(),
    )
}

/// Whether the first line could be the numbers of vertices and of edges, as a judge's input starts.
fn may_have_counts(rows: &[&[Data]]) -> bool {
    let number = |cell: &Data| cell.as_str().parse::<usize>().ok();
    let [[vertices, edges], rest @ ..] = rows else { return false };
    let fits = |end: &Data| number(end).zip(number(vertices)).is_some_and(|(end, most)| end <= most);
    number(edges) == Some(rest.len()) && !rest.is_empty() && rest.iter().flat_map(|row| row.iter().take(2)).all(fits)
}

/// Two ends and their values on each line, or a lone vertex. `#` and `%` start comments.
pub(crate) fn edge_list(Sheet(rows): &Sheet) -> Result<Graph> {
    // networkx ends a line with `{}` where an edge has no data.
    let ends = |cell: &Data| cell.as_str().starts_with(['#', '%']) || cell.as_str() == "{}";
    let rows: Vec<&[Data]> =
        rows.iter().filter_map(|row| row.split(ends).next()).filter(|row| !row.is_empty()).collect();
    if may_have_counts(&rows) {
        return problem(
            rows[0][0].line,
            "this line may be an edge, or the numbers of vertices and edges; move it down, or start it with `#`",
        );
    }
    let edges = || rows.iter().filter(|row| row.len() > 1);
    if let Some((first, row)) =
        edges().next().and_then(|first| Some((first, edges().find(|row| row.len() != first.len())?)))
    {
        return problem(
            row[0].line,
            format!("this line has {} values, but line {} has {}", row.len(), first[0].line, first.len()),
        );
    }
    let names = vertices(rows.iter().flat_map(|row| row.iter().take(2)).map(Data::as_str));
    let places: BTreeMap<&str, usize> = names.iter().map(String::as_str).zip(0..).collect();
    let edge = |row: &&[Data]| Edge {
        line: row[0].line,
        ends: [0, 1].map(|end| places[row[end].as_str()]),
        values: row[2..].iter().map(|value| (String::new(), value.clone())).collect(),
    };
    Ok(Graph { edges: edges().map(edge).collect(), names, ..Graph::default() })
}
