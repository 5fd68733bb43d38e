//! Takes from a file's contents what an input's type asks for.

use crate::data::{Data, Value};
use crate::formats::{Cities, Contents, edge_list, node_link};
use crate::graph::{Edge, Graph, check_square};
use crate::sheet::{Labels, Sheet};
use crate::{Result, problem, quoted};
use bitdp_dsl::outline::{Field, Kind, Size};

pub(crate) struct Selected {
    pub data: Data,
    /// The names of the indices, at each depth.
    pub labels: Labels,
    /// The vertices that its values name, if it is of a graph.
    pub vertices: Option<Vec<String>>,
    /// Whether the file lists those, and they are not only the ends of its edges.
    pub lists_vertices: bool,
    /// How many variables its literals have, if it is of a formula.
    pub variables: Option<usize>,
}

impl From<Data> for Selected {
    fn from(data: Data) -> Selected {
        Selected { data, labels: [None, None], vertices: None, lists_vertices: false, variables: None }
    }
}

pub(crate) fn item(kind: &Kind) -> Option<&Kind> {
    if let Kind::List(item, _) | Kind::Until(item, _) = kind { Some(item) } else { None }
}

/// The type of an edge's two ends, if this is the type of one: a record that starts with two like integers, or a pair.
pub(crate) fn ends(edge: &Kind) -> Option<&[Size; 2]> {
    match edge {
        Kind::Record(fields) => match &fields[..] {
            [Field { kind: Kind::Integer(one), .. }, Field { kind: Kind::Integer(other), .. }, ..] => {
                (one == other).then_some(one)
            }
            _ => None,
        },
        Kind::List(end, Size::Constant(2)) if let Kind::Integer(range) = &**end => Some(range),
        _ => None,
    }
}

/// Whether these are edges in any file, since an input bounds their ends, and not only in a graph's.
pub(crate) fn are_edges(kind: &Kind) -> bool {
    matches!(item(kind).and_then(ends), Some([Size::Constant(0 | 1), Size::Named(..)]))
}

fn is_textual(kind: &Kind) -> bool {
    matches!(kind, Kind::Char | Kind::Word) || matches!(kind, Kind::Mask(_, cells) if *cells != ['0', '1'])
}

fn square(names: &[String], cell: impl Fn(usize, usize) -> Result<Data>) -> Result<Selected> {
    check_square(names.len())?;
    let row = |from| (0..names.len()).map(|to| cell(from, to)).collect::<Result<Vec<_>>>().map(Data::list);
    let data = Data::list((0..names.len()).map(row).collect::<Result<Vec<_>>>()?);
    Ok(Selected { labels: [Some(names.into()), Some(names.into())], ..data.into() })
}

fn distance(graph: &Graph, edges: &[&Edge], [from, to]: [usize; 2]) -> Result<Data> {
    let [one, other] = [from, to].map(|end| quoted(&graph.names[end]));
    let weights = edges.iter().map(|edge| edge.value("weight", 0)).collect::<Result<Vec<_>>>()?;
    match (weights.first(), weights.iter().find(|own| own.as_str() != weights[0].as_str())) {
        (None, _) if from == to => Ok(Data::text(0, 0)),
        (None, _) => problem(
            0,
            format!(
                "no edge leads from {one} to {other}, so a matrix has no distance for them; take the graph as a list of edges"
            ),
        ),
        (_, Some(second)) => problem(second.line, format!("this edge gives {one} and {other} a second distance")),
        (Some(weight), None) => Ok(weight.clone()),
    }
}

fn of_graph(graph: &Graph, field: &Field) -> Result<Selected> {
    let (side, named) =
        (graph.names.len(), |data| Selected { vertices: Some(graph.names.clone()), ..Selected::from(data) });
    let adjacency = |cells: [char; 2]| {
        let between = graph.between()?;
        let cell = |from, to| Ok(Data::text(0, cells[usize::from(!Vec::is_empty(&between[from * side + to]))]));
        square(&graph.names, cell).map(|matrix| Selected { vertices: Some(graph.names.clone()), ..matrix })
    };
    match item(&field.kind) {
        Some(edge) if ends(edge).is_some() => {
            let more = if let Kind::Record(fields) = edge { &fields[2..] } else { &[] };
            let record = |edge: &Edge| {
                let values = more.iter().zip(0..).map(|(field, place)| edge.value(&field.name, place));
                edge.ends
                    .map(|end| Ok(graph.vertex(end, edge.line)))
                    .into_iter()
                    .chain(values)
                    .collect::<Result<Vec<_>>>()
                    .map(Data::list)
            };
            Ok(named(Data::list(graph.edges.iter().map(record).collect::<Result<Vec<_>>>()?)))
        }
        Some(Kind::Integer(_)) => match &graph.terminals {
            Some(terminals) => Ok(named(Data::list(terminals.iter().map(|&terminal| graph.vertex(terminal, 0))))),
            None => problem(
                0,
                format!(
                    "`{}` is a list of integers, which takes a graph's terminals, but this graph has none",
                    field.name
                ),
            ),
        },
        Some(Kind::Mask(_, cells)) => adjacency(*cells),
        Some(Kind::List(cell, _)) => match &**cell {
            Kind::Bool | Kind::Integer([Size::Constant(0), Size::Constant(1)]) => {
                adjacency(['0', '1']).map(|own| Selected { vertices: None, ..own })
            }
            _ => {
                let between = graph.between()?;
                square(&graph.names, |from, to| distance(graph, &between[from * side + to], [from, to]))
            }
        },
        _ => problem(
            0,
            format!(
                "a graph gives edges, terminals, distances or adjacency, and the type of `{}` is none of those: \
             a list of records that start with two ends, a list of integers, a matrix or a list of masks",
                field.name
            ),
        ),
    }
}

fn of_cities(cities: &Cities, field: &Field) -> Result<Selected> {
    let side = cities.names.len();
    match (item(&field.kind), &cities.points) {
        (Some(Kind::List(_, len)), _) if *len != Size::Constant(2) => {
            square(&cities.names, |from, to| Ok(cities.distance(from, to)))
        }
        (Some(Kind::Record(_) | Kind::List(..)), Some(points)) if !are_edges(&field.kind) => {
            Ok(Selected { labels: [Some(cities.names.clone()), None], ..Data::list(points.clone()).into() })
        }
        (Some(Kind::Record(_) | Kind::List(..)), None) if !are_edges(&field.kind) => {
            problem(0, "this file has no `NODE_COORD_SECTION`")
        }
        _ => {
            check_square(side)?;
            let pairs = (0..side).flat_map(|from| (0..side).map(move |to| [from, to]));
            let edges = pairs.filter(|[from, to]| from < to || from > to && cities.is_directed).map(|ends| {
                let distance = cities.distance(ends[0], ends[1]);
                Edge { line: distance.line, ends, values: vec![(String::new(), distance)] }
            });
            of_graph(
                &Graph {
                    names: cities.names.clone(),
                    edges: edges.collect(),
                    terminals: None,
                    is_directed: cities.is_directed,
                },
                field,
            )
        }
    }
}

fn of_sheet(sheet: Sheet, field: &Field) -> Result<Selected> {
    let rows = |(data, labels)| Selected { labels: [labels, None], ..Selected::from(data) };
    let may_be_graph = match (&field.kind, item(&field.kind)) {
        (_, Some(Kind::Record(fields))) => are_edges(&field.kind) && !sheet.heads(fields),
        (Kind::List(_, rows), Some(Kind::List(_, columns) | Kind::Mask(columns, _))) if rows == columns => true,
        _ => are_edges(&field.kind),
    };
    match (&field.kind, item(&field.kind)) {
        _ if may_be_graph && let Some(graph) = sheet.graph() => of_graph(&graph?, field),
        (_, Some(Kind::Record(fields))) => sheet.records(fields, are_edges(&field.kind)).map(rows),
        (_, Some(row @ (Kind::List(..) | Kind::Mask(..)))) => {
            let is_text = is_textual(item(row).unwrap_or(row)) || matches!(row, Kind::Mask(..)) && sheet.width() == 1;
            let has_names = are_edges(&field.kind)
                && sheet.width() == 2
                && sheet.0.iter().skip(1).flatten().any(|cell| cell.as_str().parse::<i64>().is_err());
            let (data, labels) = sheet.matrix(!is_text && !has_names)?;
            Ok(Selected { labels, ..data.into() })
        }
        (Kind::Record(fields), _) => only(sheet.records(fields, false)?.0, field),
        (_, Some(Kind::Integer([_, Size::Named(..)])))
            if sheet.0.iter().flatten().all(|cell| cell.as_str().parse::<i64>().is_err()) =>
        {
            sheet.list(&field.name, false).map(rows)
        }
        (Kind::Mask(..), _) => {
            sheet.list(&field.name, !is_textual(&field.kind)).map(|(cells, _)| match cells.items() {
                [row] => row.clone().into(),
                _ => cells.into(),
            })
        }
        (_, Some(item)) => sheet.list(&field.name, !is_textual(item)).map(rows),
        (kind, None) => only(sheet.list(&field.name, !is_textual(kind))?.0, field),
    }
}

fn only(list: Data, field: &Field) -> Result<Selected> {
    match list.items() {
        [only] => Ok(only.clone().into()),
        items => problem(list.line, format!("`{}` is one value, but this has {}", field.name, items.len())),
    }
}

pub(crate) fn select(contents: Contents, field: &Field) -> Result<Selected> {
    let listed = |selected| Selected { lists_vertices: true, ..selected };
    match contents {
        Contents::Graph(graph) => of_graph(&graph, field).map(listed),
        Contents::Edges(graph) => of_graph(&graph, field),
        Contents::Formula(formula) if matches!(item(&field.kind).and_then(item), Some(Kind::Integer(_))) => {
            Ok(Selected { variables: Some(formula.variables), ..formula.clauses.into() })
        }
        Contents::Formula(_) => problem(
            0,
            format!(
                "a formula gives lists of literals, and `{}` is no type such as `[[-n..=n; until 0]; m]`",
                field.name
            ),
        ),
        Contents::Cities(cities) => of_cities(&cities, field).map(listed),
        Contents::Plain(sheet) => {
            let is_cell = |cell: &Data, cells: &[char; 2]| cell.as_str().chars().all(|letter| cells.contains(&letter));
            match item(&field.kind) {
                Some(Kind::Mask(_, cells))
                    if sheet.width() > 1 && !sheet.0.iter().flatten().all(|cell| is_cell(cell, cells)) =>
                {
                    of_graph(&edge_list(&sheet)?, field)
                }
                _ if are_edges(&field.kind) => of_graph(&edge_list(&sheet)?, field),
                _ => of_sheet(sheet, field),
            }
        }
        Contents::Sheet(sheet) => of_sheet(sheet, field),
        Contents::Data(data) if let Some(graph) = node_link(&data) => of_graph(&graph?, field).map(listed),
        Contents::Data(data) => Ok(match (&data.value, &field.kind) {
            (Value::Object(_), Kind::Record(_)) => data.into(),
            _ => data.get(&field.name).cloned().unwrap_or(data).into(),
        }),
    }
}
