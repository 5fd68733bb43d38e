//! Draws paths: a row for each state, and in it a run of cells for each part.

use super::assignment::Assignment;
use super::path::Path;
use crate::state::{joined, Repr, Value};

/// The side of a cell and the width of a character, in pixels.
pub(super) const CELL: usize = 20;
pub(super) const CHARACTER: usize = 8;
pub(super) const INK: &str = "#1f2933";
/// Behind the items of a list, by their value.
pub(super) const TINTS: [&str; 8] =
    ["#ffffff", "#9ecae1", "#fdae6b", "#a1d99b", "#bcbddc", "#fc9272", "#fee391", "#d9d9d9"];

pub(super) enum Cell {
    Position(bool),
    Item(i64),
    /// Between the rows of a list of rows.
    Gap,
    Number(String),
    /// A whole state.
    Line(String),
}

impl Cell {
    pub(super) fn text(&self) -> String {
        match self {
            Cell::Position(set) => if *set { "#" } else { "." }.into(),
            Cell::Item(int) => int.to_string(),
            Cell::Number(text) | Cell::Line(text) => text.clone(),
            Cell::Gap => String::new(),
        }
    }
}

fn cells(value: &Value, width: u32) -> Vec<Cell> {
    match &value.0 {
        Repr::Bool(truth) => vec![Cell::Position(*truth)],
        Repr::Mask(mask) => (0..width).map(|position| Cell::Position(mask.0 >> position & 1 != 0)).collect(),
        Repr::List(items) => {
            let item = |(number, item): (usize, &Value)| match item.as_int() {
                Some(int) => vec![Cell::Item(int)],
                None => {
                    let is_row = matches!(item.0, Repr::Mask(_) | Repr::List(_));
                    (number > 0 && is_row).then_some(Cell::Gap).into_iter().chain(cells(item, width)).collect()
                }
            };
            items.iter().enumerate().flat_map(item).collect()
        }
        _ => vec![Cell::Number(value.to_string())],
    }
}

/// One part of every state that is drawn.
struct Column<'a> {
    name: &'a str,
    rows: Vec<Vec<Cell>>,
    /// The characters in its longest cell.
    longest: usize,
}

fn columns(path: &Path) -> Vec<Column<'_>> {
    if !path.assignments.is_empty() {
        return Vec::new();
    } else if path.style.has_entries {
        let rows: Vec<_> = path.states().iter().map(|state| vec![Cell::Line(state.to_string())]).collect();
        return vec![Column { name: "", longest: rows.iter().map(|row| row[0].text().len()).max().unwrap_or(1), rows }];
    }
    let states = &path.states()[usize::from(path.style.starts_empty && path.states().len() > 1)..];
    let column = |((name, _), &width)| {
        let rows: Vec<_> = states.iter().filter_map(|state| Some(cells(state.get(name)?, width))).collect();
        Column { name, longest: rows.iter().flatten().map(|cell| cell.text().len()).max().unwrap_or(1), rows }
    };
    states[0].parts().zip(&path.style.widths).map(column).collect()
}

pub(super) fn board(path: &Path) -> String {
    if !path.assignments.is_empty() {
        return joined(path.assignments.iter().map(Assignment::board).chain(path.caption()), "\n");
    }
    if path.style.has_entries {
        return joined(path.states().iter().map(|state| state.to_string()).chain(path.caption()), "\n");
    }
    let mut lines: Vec<String> = Vec::new();
    for Column { name, rows, longest } in columns(path) {
        let row = |cells: &Vec<Cell>| joined(cells.iter().map(|cell| format!("{:>longest$}", cell.text())), " ");
        let left = lines.iter().map(|line| line.chars().count() + 3).max().unwrap_or(0);
        lines.resize(rows.len() + 1, String::new());
        for (line, own) in lines.iter_mut().zip([name.to_string()].into_iter().chain(rows.iter().map(row))) {
            *line += &(" ".repeat(left - line.chars().count()) + &own);
        }
    }
    joined(lines.into_iter().chain(path.caption()), "\n")
}

pub(super) fn label(x: usize, y: usize, anchor: &str, text: &str) -> String {
    let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    format!("<text x=\"{x}\" y=\"{}\" text-anchor=\"{anchor}\">{text}</text>", y + CELL * 7 / 10)
}

pub(super) fn shape(cell: &Cell, x: usize, y: usize, width: usize) -> String {
    let square = |fill: &str| {
        format!("<rect x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{CELL}\" fill=\"{fill}\" stroke=\"#9aa5b1\"/>")
    };
    match cell {
        Cell::Position(set) => square(if *set { INK } else { TINTS[0] }),
        Cell::Item(int) => square(TINTS[int.rem_euclid(8) as usize]) + &label(x + width / 2, y, "middle", &cell.text()),
        Cell::Number(_) => label(x + width, y, "end", &cell.text()),
        Cell::Line(text) => label(x, y, "start", text),
        Cell::Gap => String::new(),
    }
}

/// A path's shapes, with their width and height.
fn drawing(path: &Path) -> (String, usize, usize) {
    let (mut shapes, mut left, mut bottom) = (String::new(), 0, 0);
    for Column { name, rows, longest } in columns(path) {
        let width = CELL.max(CHARACTER * (longest + 1));
        shapes += &(label(left, 0, "start", name) + "\n");
        for (row, cells) in (1..).zip(&rows) {
            shapes.extend(cells.iter().enumerate().map(|(at, cell)| shape(cell, left + at * width, row * CELL, width)));
            shapes.push('\n');
        }
        left += (rows[0].len() * width).max(CHARACTER * name.len()) + CELL / 2;
        bottom = (rows.len() + 1) * CELL;
    }
    for (own, width, height) in path.assignments.iter().map(Assignment::drawing) {
        shapes += &format!("<g transform=\"translate({left} 0)\">\n{own}</g>\n");
        (left, bottom) = (left + width + CELL / 2, bottom.max(height));
    }
    let Some(caption) = path.caption() else { return (shapes, left, bottom) };
    (shapes + &label(0, bottom, "start", &caption) + "\n", left.max(CHARACTER * caption.len()), bottom + CELL)
}

/// How much a path adds to a picture.
pub(super) fn cell_count(path: &Path) -> usize {
    let cells = columns(path).iter().flat_map(|column| &column.rows).map(|cells| cells.len().max(1)).sum();
    path.assignments.iter().fold(cells, |cells, own| cells + own.values.len())
}

pub(super) fn svg(paths: &[Path]) -> String {
    let drawings: Vec<_> = paths.iter().map(drawing).collect();
    let (width, height) = drawings.iter().fold((0, 0), |(w, h), drawing| (drawing.1.max(w), drawing.2.max(h)));
    let (width, height, count) = (width + CELL, height + CELL, paths.len().max(1));
    let across = ((count as f64).sqrt().ceil() as usize).max(4).min(count);
    let (whole_width, whole_height) = (CELL + across * width, CELL + count.div_ceil(across) * height);
    let groups = drawings.iter().enumerate().map(|(number, (shapes, ..))| {
        let (x, y) = (CELL + number % across * width, CELL + number / across * height);
        format!("<g transform=\"translate({x} {y})\">\n{shapes}</g>\n")
    });
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{whole_width}\" height=\"{whole_height}\" \
         viewBox=\"0 0 {whole_width} {whole_height}\" font-family=\"monospace\" font-size=\"13\" fill=\"{INK}\">\n\
         <rect width=\"100%\" height=\"100%\" fill=\"#ffffff\"/>\n{}</svg>\n",
        groups.collect::<String>()
    )
}
