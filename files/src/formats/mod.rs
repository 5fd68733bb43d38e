//! One parser for each format.

mod cnf;
mod delimited;
mod dimacs;
mod gml;
mod json;
mod plain;
mod steinlib;
mod tsplib;

pub(crate) use json::node_link;
pub(crate) use plain::edge_list;
pub(crate) use tsplib::Cities;

use crate::Result;
use crate::data::Data;
use crate::graph::Graph;
use crate::sheet::Sheet;
use std::path::Path;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    Csv,
    Tsv,
    Json,
    Tsplib,
    /// DIMACS, PACE or SteinLib, which their first lines tell apart.
    Numbered,
    Cnf,
    Gml,
    /// Values between white space.
    Plain,
    /// The same, and always a graph.
    Edges,
}

pub(crate) enum Contents {
    Sheet(Sheet),
    Plain(Sheet),
    Data(Data),
    Graph(Graph),
    /// A graph that may have more vertices than it shows.
    Edges(Graph),
    Cities(Cities),
    Formula(cnf::Formula),
}

impl Format {
    pub const EXTENSIONS: [(&str, Format); 15] = [
        ("csv", Format::Csv),
        ("tsv", Format::Tsv),
        ("json", Format::Json),
        ("tsp", Format::Tsplib),
        ("atsp", Format::Tsplib),
        ("col", Format::Numbered),
        ("clq", Format::Numbered),
        ("dimacs", Format::Numbered),
        ("gr", Format::Numbered),
        ("stp", Format::Numbered),
        ("cnf", Format::Cnf),
        ("gml", Format::Gml),
        ("txt", Format::Plain),
        ("edges", Format::Edges),
        ("edgelist", Format::Edges),
    ];

    pub fn of(path: &Path) -> Option<Format> {
        let extension = path.extension()?;
        Format::EXTENSIONS.into_iter().find(|known| extension.eq_ignore_ascii_case(known.0)).map(|known| known.1)
    }

    pub(crate) fn parse(self, text: &str) -> Result<Contents> {
        let text = &text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        Ok(match self {
            Format::Csv | Format::Tsv => Contents::Sheet(delimited::parse(text, self == Format::Tsv)?),
            Format::Json => Contents::Data(json::parse(text)?),
            Format::Tsplib => Contents::Cities(tsplib::parse(text)?),
            Format::Cnf => Contents::Formula(cnf::parse(text)?),
            Format::Numbered if steinlib::starts(text) => Contents::Graph(steinlib::parse(text)?),
            Format::Numbered => Contents::Graph(dimacs::parse(text)?),
            Format::Gml => Contents::Graph(gml::parse(text)?),
            Format::Plain => Contents::Plain(plain::parse(text)?),
            Format::Edges => Contents::Edges(edge_list(&plain::parse(text)?)?),
        })
    }
}

/// The words of each line that has some, with its number.
fn lines(text: &str) -> impl Iterator<Item = (usize, Vec<&str>)> {
    (1..).zip(text.lines().map(|line| Vec::from_iter(line.split_whitespace()))).filter(|line| !line.1.is_empty())
}
