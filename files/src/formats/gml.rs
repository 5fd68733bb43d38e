//! The Graph Modelling Language: nested lists of keys and values.

use crate::data::{Data, Value};
use crate::graph::{Edge, Graph};
use crate::{Result, problem, quoted};
use std::collections::BTreeMap;

const MAX_DEPTH: usize = 64;

struct Tokens<'a> {
    rest: &'a str,
    line: usize,
}

impl<'a> Tokens<'a> {
    fn take(&mut self, len: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(len);
        self.line += taken.matches('\n').count();
        taken
    }

    /// A bracket, a string with its quotes, or a word. It is empty at the end.
    fn next(&mut self) -> Result<&'a str> {
        loop {
            self.take(self.rest.len() - self.rest.trim_start().len());
            let until = |ends: fn(char) -> bool| self.rest.find(ends).unwrap_or(self.rest.len());
            let len = match self.rest.chars().next() {
                Some('#') => {
                    self.take(until(|letter| letter == '\n'));
                    continue;
                }
                Some('"') => self.rest[1..]
                    .find('"')
                    .map_or_else(|| problem(self.line, "this string is never closed"), |end| Ok(end + 2))?,
                Some('[' | ']') => 1,
                _ => until(|letter| letter.is_whitespace() || "[]\"".contains(letter)),
            };
            return Ok(self.take(len));
        }
    }

    fn list(&mut self, depth: usize) -> Result<Data> {
        let (opened, mut members) = (self.line, Vec::new());
        loop {
            let key = match self.next()? {
                "" if depth > 0 => return problem(opened, "this `[` is never closed"),
                end if end == if depth > 0 { "]" } else { "" } => {
                    return Ok(Data { line: opened, value: Value::Object(members) });
                }
                key if key.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_') => key,
                other => return problem(self.line, format!("expected a key, found {}", quoted(other))),
            };
            let value = match self.next()? {
                "[" if depth == MAX_DEPTH => {
                    return problem(self.line, format!("this is nested deeper than the limit of {MAX_DEPTH}"));
                }
                "[" => self.list(depth + 1)?,
                "" | "]" => return problem(self.line, format!("{} has no value", quoted(key))),
                text => Data::text(self.line, html_escape::decode_html_entities(text.trim_matches('"'))),
            };
            members.push((key.into(), value));
        }
    }
}

fn required<'a>(list: &'a Data, key: &str) -> Result<&'a Data> {
    list.get(key).map_or_else(|| problem(list.line, format!("this has no `{key}`")), Ok)
}

pub(super) fn parse(text: &str) -> Result<Graph> {
    let file = Tokens { rest: text, line: 1 }.list(0)?;
    let graph = required(&file, "graph")?;
    let all = |key: &'static str| graph.members().iter().filter(move |member| member.0 == key).map(|member| &member.1);
    let (mut places, mut nodes, mut uses) = (BTreeMap::new(), Vec::new(), BTreeMap::<&str, usize>::new());
    for node in all("node") {
        let id = required(node, "id")?.as_str();
        if places.insert(id, nodes.len()).is_some() {
            return problem(node.line, format!("another node has the id {}", quoted(id)));
        }
        let label = node.get("label").map(Data::as_str).filter(|label| !label.is_empty()).unwrap_or(id);
        *uses.entry(label).or_default() += 1;
        nodes.push((id, label));
    }
    let end = |edge, key| {
        let id = required(edge, key)?;
        places
            .get(id.as_str())
            .copied()
            .map_or_else(|| problem(id.line, format!("no node has the id {}", quoted(id.as_str()))), Ok)
    };
    let edges = all("edge").map(|edge| {
        Ok(Edge { line: edge.line, ends: [end(edge, "source")?, end(edge, "target")?], values: edge.members().into() })
    });
    Ok(Graph {
        names: nodes
            .iter()
            .map(|(id, label)| if uses[label] > 1 { format!("{label}#{id}") } else { label.to_string() })
            .collect(),
        edges: edges.collect::<Result<_>>()?,
        terminals: None,
        is_directed: graph.get("directed").is_some_and(|flag| flag.as_str() == "1"),
    })
}
