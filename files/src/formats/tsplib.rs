//! TSPLIB's tours, with the distances that its specification (G. Reinelt, TSPLIB 95) defines.

use crate::data::{Data, is_number};
use crate::graph::{check_count, check_square, numbered, numbers};
use crate::{Result, problem, quoted};
use std::collections::BTreeMap;

type Point = [f64; 2];

enum Distances {
    /// Row by row.
    Explicit(Vec<Data>),
    Computed(fn(Point, Point) -> f64),
}

pub(crate) struct Cities {
    pub names: Vec<String>,
    /// The two coordinates of each, if the file has them.
    pub points: Option<Vec<Data>>,
    pub is_directed: bool,
    distances: Distances,
}

fn squared(a: Point, b: Point) -> f64 {
    (a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1])
}

/// Coordinates are degrees and minutes. The constants are the library's, and its published tours cut the degrees short.
#[expect(clippy::approx_constant, reason = "distances depend on these digits")]
fn geographical(a: Point, b: Point) -> f64 {
    let [a, b] = [a, b].map(|point| point.map(|own| 3.141592 * (own.trunc() + 5.0 * own.fract() / 3.0) / 180.0));
    let [along, across, mirrored] = [a[1] - b[1], a[0] - b[0], a[0] + b[0]].map(f64::cos);
    (6378.388 * (0.5 * ((1.0 + along) * across - (1.0 - along) * mirrored)).clamp(-1.0, 1.0).acos() + 1.0).floor()
}

/// Puts the numbers of a format in their cells. One by columns is its mirror image by rows.
fn explicit(format: &Data, side: usize, line: usize, numbers: &[Data]) -> Result<Vec<Data>> {
    let has: fn(&usize, &usize) -> bool = match format.as_str() {
        "FULL_MATRIX" => |_, _| true,
        "UPPER_ROW" | "LOWER_COL" => usize::lt,
        "LOWER_ROW" | "UPPER_COL" => usize::gt,
        "UPPER_DIAG_ROW" | "LOWER_DIAG_COL" => usize::le,
        "LOWER_DIAG_ROW" | "UPPER_DIAG_COL" => usize::ge,
        other => return problem(format.line, format!("{} is no format of explicit weights", quoted(other))),
    };
    check_square(side)?;
    let places =
        (0..side).flat_map(|row| (0..side).map(move |column| (row, column))).filter(|(row, column)| has(row, column));
    let (wanted, found) = (places.clone().count(), numbers.len());
    if wanted != found {
        return problem(
            line,
            format!("{} of dimension {side} has {wanted} numbers, but this section has {found}", format.as_str()),
        );
    }
    let mut cells = vec![Data::text(line, 0); side * side];
    for ((row, column), number) in places.zip(numbers) {
        cells[row * side + column] = number.clone();
        if !has(&column, &row) {
            cells[column * side + row] = number.clone();
        }
    }
    Ok(cells)
}

fn points(rows: &[Data], dimension: (usize, usize)) -> Result<Vec<Data>> {
    check_count("cities", dimension, rows.len())?;
    let mut points = vec![None; rows.len()];
    for row in rows {
        let [city, x, y] = row.items() else {
            return problem(row.line, "expected a city's number and two coordinates");
        };
        if points[numbered(city.as_str(), rows.len(), row.line)?].replace(Data::list([x.clone(), y.clone()])).is_some()
        {
            return problem(row.line, format!("city {} is given twice", city.as_str()));
        }
    }
    Ok(points.into_iter().flatten().collect())
}

/// Each keyword's value. That of a section is the list of its lines.
fn keywords(text: &str) -> Result<BTreeMap<String, (Data, Vec<Data>)>> {
    let (mut keywords, mut section) = (BTreeMap::<_, (_, Vec<_>)>::new(), String::new());
    for (line, words) in super::lines(text).take_while(|line| line.1[0] != "EOF") {
        if let Some(own) = keywords.get_mut(&section).filter(|_| section.ends_with("_SECTION") && is_number(words[0])) {
            if let Some(word) = words.iter().find(|word| !word.parse().is_ok_and(f64::is_finite)) {
                return problem(line, format!("{} is not a number", quoted(word)));
            }
            own.1.push(Data::list(words.iter().map(|word| Data::text(line, word))));
            continue;
        }
        let whole = words.join(" ");
        let (key, value) = whole.split_once(':').unwrap_or((&whole, ""));
        section = key.trim().into();
        if !whole.contains(':') && !section.ends_with("_SECTION") {
            return problem(line, format!("expected `KEYWORD: value` or a section, found {}", quoted(&whole)));
        }
        let value = Data::text(line, value.split_whitespace().next().unwrap_or_default());
        if keywords.insert(section.clone(), (value, Vec::new())).is_some() && section != "COMMENT" {
            return problem(line, format!("{} is given twice", quoted(&section)));
        }
    }
    Ok(keywords)
}

pub(super) fn parse(text: &str) -> Result<Cities> {
    let keywords = keywords(text)?;
    let get = |key: &str| keywords.get(key).map_or_else(|| problem(0, format!("there is no `{key}`")), Ok);
    if let Ok((kind, _)) = get("TYPE")
        && !["TSP", "ATSP"].contains(&kind.as_str())
    {
        return problem(kind.line, format!("only the types TSP and ATSP are read, and not {}", quoted(kind.as_str())));
    } else if let Ok((fixed, _)) = get("FIXED_EDGES_SECTION") {
        return problem(fixed.line, "distances cannot say that some edges are fixed");
    }
    let (dimension, kind) = (&get("DIMENSION")?.0, &get("EDGE_WEIGHT_TYPE")?.0);
    let names = numbers(dimension.as_str(), dimension.line)?;
    let distances = match kind.as_str() {
        "EXPLICIT" => {
            let (section, rows) = get("EDGE_WEIGHT_SECTION")?;
            let numbers: Vec<Data> = rows.iter().flat_map(Data::items).cloned().collect();
            Distances::Explicit(explicit(&get("EDGE_WEIGHT_FORMAT")?.0, names.len(), section.line, &numbers)?)
        }
        "EUC_2D" => Distances::Computed(|a, b| (squared(a, b).sqrt() + 0.5).floor()),
        "CEIL_2D" => Distances::Computed(|a, b| squared(a, b).sqrt().ceil()),
        "ATT" => Distances::Computed(|a, b| (squared(a, b) / 10.0).sqrt().ceil()),
        "GEO" => Distances::Computed(geographical),
        other => {
            return problem(
                kind.line,
                format!("{} is not read; EXPLICIT, EUC_2D, CEIL_2D, ATT and GEO are", quoted(other)),
            );
        }
    };
    let section = if let Distances::Computed(_) = distances {
        Some(get("NODE_COORD_SECTION")?)
    } else {
        get("NODE_COORD_SECTION").ok()
    };
    let points = section.map(|section| points(&section.1, (names.len(), dimension.line))).transpose()?;
    Ok(Cities { names, points, is_directed: get("TYPE").is_ok_and(|kind| kind.0.as_str() == "ATSP"), distances })
}

impl Cities {
    pub fn distance(&self, from: usize, to: usize) -> Data {
        let points = self.points.as_deref().unwrap_or_default();
        let point = |city: usize| [0, 1].map(|axis| points[city].items()[axis].as_str().parse().unwrap_or_default());
        match &self.distances {
            Distances::Explicit(cells) => cells[from * self.names.len() + to].clone(),
            Distances::Computed(_) if from == to => Data::text(points[from].line, 0),
            Distances::Computed(distance) => Data::text(points[from].line, distance(point(from), point(to))),
        }
    }
}
