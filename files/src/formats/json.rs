//! JSON. Values are taken as raw text, which keeps each number's digits and tells its line.

use crate::data::{Data, Value};
use crate::graph::Graph;
use crate::{Result, problem};
use serde_json::value::RawValue;
use std::collections::BTreeMap;

const MAX_DEPTH: usize = 64;

struct Document<'a> {
    text: &'a str,
    /// Where each line ends.
    ends: Vec<usize>,
}

fn parsed<T>(line: usize, result: serde_json::Result<T>) -> Result<T> {
    result.or_else(|error| {
        let cause = error.to_string();
        problem(
            line + error.line().saturating_sub(1),
            format!("this is not JSON: {}", cause.split(" at line").next().unwrap_or_default()),
        )
    })
}

impl Document<'_> {
    fn data(&self, raw: &RawValue, depth: usize) -> Result<Data> {
        let (text, start) = (raw.get(), raw.get().as_ptr() as usize - self.text.as_ptr() as usize);
        let line = 1 + self.ends.partition_point(|&end| end < start);
        let value = match text.bytes().next() {
            _ if depth > MAX_DEPTH => {
                return problem(line, format!("this is nested deeper than the limit of {MAX_DEPTH}"));
            }
            Some(b'[') => {
                let items: Vec<&RawValue> = parsed(line, serde_json::from_str(text))?;
                Value::List(items.into_iter().map(|item| self.data(item, depth + 1)).collect::<Result<_>>()?)
            }
            Some(b'{') => {
                let members: BTreeMap<String, &RawValue> = parsed(line, serde_json::from_str(text))?;
                Value::Object(
                    members
                        .into_iter()
                        .map(|(name, own)| Ok((name, self.data(own, depth + 1)?)))
                        .collect::<Result<_>>()?,
                )
            }
            Some(b'"') => Value::Text(parsed(line, serde_json::from_str(text))?),
            Some(b'n') => Value::Text(String::new()),
            _ => Value::Text(text.into()),
        };
        Ok(Data { line, value })
    }
}

pub(super) fn parse(text: &str) -> Result<Data> {
    let document = Document { text, ends: text.match_indices('\n').map(|end| end.0).collect() };
    document.data(parsed(1, serde_json::from_str(text))?, 0)
}

/// The graph, if this is in the node-link form of networkx and D3.
pub(crate) fn node_link(data: &Data) -> Option<Result<Graph>> {
    let nodes = data.get("nodes")?.items().iter().map(|node| node.get("id")).collect::<Option<Vec<_>>>()?;
    let edge =
        |edge: &Data| Some(([edge.get("source")?.clone(), edge.get("target")?.clone()], edge.members().to_vec()));
    let edges = data.get("links").or(data.get("edges"))?.items().iter().map(edge).collect::<Option<_>>()?;
    let is_directed = data.get("directed").is_some_and(|own| own.as_str() == "true");
    Some(Graph::of_edges(&nodes, edges).and_then(|graph| match graph.names.len() {
        found if found == nodes.len() => Ok(Graph { is_directed, ..graph }),
        found => problem(
            data.line,
            format!("there are {} nodes, but {found} different ids among them and the edges' ends", nodes.len()),
        ),
    }))
}
