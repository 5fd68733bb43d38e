//! SteinLib's STP format, which PACE's Steiner trees use too.

use crate::graph::{Graph, check_count, count, numbered, numbers};
use crate::{Result, problem, quoted};

pub(super) fn starts(text: &str) -> bool {
    let first = super::lines(text).map(|line| line.1[0]).find(|word| !word.starts_with('#'));
    first.is_some_and(|word| word.eq_ignore_ascii_case("33D32945") || word.eq_ignore_ascii_case("SECTION"))
}

pub(super) fn parse(text: &str) -> Result<Graph> {
    let (mut graph, mut section) = (Graph::default(), None::<(String, usize)>);
    // Each with its line.
    let (mut edges, mut terminals) = (None, None);
    for (line, words) in super::lines(text).filter(|line| !line.1[0].starts_with('#')) {
        let (word, rest) = (words[0].to_lowercase(), &words[1..]);
        match (section.as_ref().map(|section| &*section.0), &*word, rest) {
            (None, "33d32945", _) => {}
            (None, "eof", _) => break,
            (None, "section", [name, ..]) => section = Some((name.to_lowercase(), line)),
            (Some(_), "end", _) => section = None,
            (Some("graph"), "nodes", [nodes]) if graph.names.is_empty() => graph.names = numbers(nodes, line)?,
            (Some("graph"), "edges" | "arcs", [declared]) if edges.is_none() => {
                (edges, graph.is_directed) = (Some((count(declared, line)?, line)), word == "arcs");
            }
            (Some("graph"), "e" | "a", _) => graph.add_numbered(rest, line)?,
            (Some("terminals"), "terminals", [declared]) => terminals = Some((count(declared, line)?, line)),
            (Some("terminals"), "t", [terminal]) => {
                graph.terminals.get_or_insert_default().push(numbered(terminal, graph.names.len(), line)?);
            }
            (Some("terminals"), "root", _) => {}
            (None | Some("graph" | "terminals"), ..) => {
                return problem(
                    line,
                    format!("{} is out of place, or has the wrong values after it", quoted(words[0])),
                );
            }
            _ => {}
        }
    }
    let Some(edges) = edges else { return problem(0, "there is no `SECTION Graph` that counts its `Edges`") };
    check_count("edges", edges, graph.edges.len())?;
    if let Some(declared) = terminals {
        check_count("terminals", declared, graph.terminals.get_or_insert_default().len())?;
    }
    section.map_or(Ok(graph), |(_, line)| problem(line, "this section has no `END`"))
}
