//! DIMACS graphs, and PACE's, whose edges have no letter before them.

use crate::graph::{Graph, check_count, count, numbered, numbers};
use crate::{Result, problem, quoted};

pub(super) fn parse(text: &str) -> Result<Graph> {
    let mut lines = super::lines(text).filter(|(_, words)| !words[0].starts_with('c'));
    let (header, words) = lines.next().unwrap_or_default();
    if words.get(1) == Some(&"cnf") {
        return problem(header, "this is a formula, which is read from a file that ends in `.cnf`");
    }
    let ["p", kind, vertices, edges, ..] = &words[..] else {
        return problem(header, "expected a header such as `p edge 5 7`, or a SteinLib `SECTION`");
    };
    let mut graph = Graph { names: numbers(vertices, header)?, is_directed: *kind == "sp", ..Graph::default() };
    for (line, words) in lines {
        match words[..] {
            [mark @ ("e" | "a"), ref rest @ ..] => {
                graph.is_directed |= mark == "a";
                graph.add_numbered(rest, line)?;
            }
            ["t", ref terminals @ ..] => {
                for terminal in terminals {
                    graph.terminals.get_or_insert_default().push(numbered(terminal, graph.names.len(), line)?);
                }
            }
            // A bound on a path's length, a vertex's value, and a drawing's sizes and coordinates.
            ["l" | "n" | "d" | "v" | "x", ..] => {}
            _ if words[0].starts_with(|first: char| first.is_ascii_digit()) => graph.add_numbered(&words, line)?,
            _ => return problem(line, format!("no line of a graph starts with {}", quoted(words[0]))),
        }
    }
    check_count("edges", (count(edges, header)?, header), graph.edges.len()).map(|()| graph)
}
