//! Values between white space, such as a list of edges.

use crate::data::{Data, is_number};
use crate::graph::{Graph, Values};
use crate::sheet::{Sheet, is_label};
use crate::{Result, problem};

pub(super) fn parse(text: &str) -> Result<Sheet> {
    let has_spaced_name = |line: &str| {
        let cells = Vec::from_iter(line.split(['#', '%', '{']).take(1).flat_map(|own| own.trim().split('\t')));
        cells.len() > 1 && cells.iter().any(|cell| cell.trim().contains(' ') && !cell.split_whitespace().all(is_number))
    };
    if let Some(line) = text.lines().position(has_spaced_name) {
        return problem(
            line + 1,
            "both tabs and spaces stand between words; if the spaces are in names, call the file .tsv",
        );
    }
    Ok(Sheet(
        super::lines(text)
            .map(|(line, words)| words.into_iter().map(|word| Data::text(line, word)).collect())
            .collect(),
    ))
}

/// Whether the first line could be the numbers of vertices and of edges, as a judge's input starts.
fn may_have_counts(rows: &[&[Data]]) -> bool {
    let number = |cell: &Data| cell.as_str().parse::<usize>().ok();
    let [[vertices, edges], rest @ ..] = rows else { return false };
    let fits = |end: &Data| number(end).zip(number(vertices)).is_some_and(|(end, most)| end <= most);
    number(edges) == Some(rest.len()) && !rest.is_empty() && rest.iter().flat_map(|row| row.iter().take(2)).all(fits)
}

/// The data that networkx writes after an edge, such as `{'weight': 4}`.
fn attributes(words: &[Data]) -> Values {
    let text: String = words.iter().map(Data::as_str).collect();
    let pairs = text.trim_matches(['{', '}']).split(',').filter_map(|pair| pair.split_once(':'));
    pairs.map(|(key, value)| (key.trim_matches('\'').into(), Data::text(words[0].line, value))).collect()
}

/// Two ends and their values on each line, or a lone vertex. `#` and `%` start comments.
pub(crate) fn edge_list(Sheet(rows): &Sheet) -> Result<Graph> {
    let before = |row: &[Data], marks: &[char]| row.iter().take_while(|cell| !cell.as_str().starts_with(marks)).count();
    let lines = rows.iter().map(|row| row[..before(row, &['#', '%'])].split_at(before(row, &['#', '%', '{'])));
    let (rows, data): (Vec<_>, Vec<_>) = lines.filter(|line| !line.0.is_empty()).unzip();
    if let Some(headed) = Sheet(rows.iter().map(|row| row.to_vec()).collect()).graph() {
        return headed;
    } else if let [first, rest @ ..] = &rows[..]
        && first.iter().all(is_label)
        && !rest.is_empty()
        && !rest.iter().flat_map(|row| row.iter().take(2)).any(is_label)
    {
        return problem(first[0].line, "this line may be an edge or a header; move it down, or start it with `#`");
    }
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
    let edge = |(row, data): (&&[Data], &[Data])| {
        let [from, to, values @ ..] = row else { return None };
        let values = values.iter().map(|value| (String::new(), value.clone()));
        Some(([from.clone(), to.clone()], values.chain(attributes(data)).collect()))
    };
    let named = Vec::from_iter(rows.iter().flat_map(|row| row.iter().take(2)));
    Graph::of_edges(&named, rows.iter().zip(data).filter_map(edge).collect())
}
