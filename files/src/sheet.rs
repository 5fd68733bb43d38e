//! Rows of cells, as a list, a matrix or records.

use crate::data::{Data, Value, is_number};
use crate::graph::Graph;
use crate::{Result, problem, quoted};
use bitdp_dsl::outline::Field;
use std::collections::BTreeSet;

/// What people call the two ends of an edge.
const ENDS: [[&str; 2]; 5] = [["from", "to"], ["source", "target"], ["src", "dst"], ["start", "end"], ["tail", "head"]];
const TOTALS: [&str; 4] = ["total", "totals", "grand_total", "sum"];
/// What programs write for a missing number.
const MISSING: [&str; 5] = ["na", "n/a", "nan", "null", "none"];

/// No row is empty.
#[derive(Clone)]
pub(crate) struct Sheet(pub Vec<Vec<Data>>);

/// The names of the rows, and of the columns.
pub(crate) type Labels = [Option<Vec<String>>; 2];

pub(crate) fn is_label(cell: &Data) -> bool {
    !cell.as_str().is_empty()
        && !is_number(cell.as_str())
        && !["true", "false"].contains(&&*cell.as_str().to_lowercase())
}

fn texts<'a>(cells: impl IntoIterator<Item = &'a Data>) -> Vec<String> {
    cells.into_iter().map(|cell| cell.as_str().into()).collect()
}

/// A heading matches a field whatever its case, and with spaces for `_`.
fn is_named(heading: &Data, name: &str) -> bool {
    heading.as_str().replace([' ', '-'], "_").eq_ignore_ascii_case(name)
}

fn is_among(cell: &Data, words: &[&str]) -> bool {
    words.iter().any(|word| is_named(cell, word))
}

fn fit_header(header: &[Data], row: &[Data]) -> Result<()> {
    if row.len() <= header.len() {
        return Ok(());
    }
    problem(row[0].line, format!("this row has {} cells, but the header has {}", row.len(), header.len()))
}

impl Sheet {
    pub fn width(&self) -> usize {
        self.0.iter().map(Vec::len).max().unwrap_or(0)
    }

    /// The first column that is headed `name`.
    fn column(&self, name: &str) -> Option<usize> {
        self.0.first()?.iter().position(|cell| is_named(cell, name))
    }

    /// Without the rows at the top that hold one piece of text, above wider ones.
    pub fn untitled(mut self) -> Sheet {
        let is_title = |row: &&Vec<Data>| {
            let mut filled = row.iter().filter(|cell| !cell.as_str().is_empty());
            filled.next().is_some_and(is_label) && filled.next().is_none()
        };
        let titles = self.0.iter().take_while(is_title).count();
        // The heading of a matrix of one cell looks like a title.
        let is_heading = titles > 0 && self.0.len() == titles + 1 && self.0[titles - 1][0].as_str().is_empty();
        if self.0.get(titles).is_some_and(|row| row.len() > 1) {
            self.0.drain(..titles - usize::from(is_heading));
        }
        let margin = self.0.iter().map(|row| row.iter().take_while(|cell| cell.as_str().is_empty()).count()).min();
        self.0.iter_mut().for_each(|row| drop(row.drain(..margin.unwrap_or(0))));
        self
    }

    /// Refuses a last row of totals, which would pass for one more record.
    pub fn without_total(self) -> Result<Sheet> {
        let is_total = |cell: &Data, above: &[Vec<Data>]| match cell.as_str() {
            "" => above.len() > 1 && above.iter().all(|row| is_label(&row[0])),
            _ => is_among(cell, &TOTALS),
        };
        match &self.0[..] {
            [_, above @ .., last] if is_total(&last[0], above) && !last[1..].iter().any(is_label) => {
                problem(last[0].line, "this row looks like a total of the others; delete it, or give it another label")
            }
            _ => Ok(self),
        }
    }

    /// Short rows get empty cells, which are errors where they are wanted.
    fn rectangle(mut self) -> Vec<Vec<Data>> {
        let width = self.width();
        self.0.iter_mut().for_each(|row| row.resize(width, Data::text(row[0].line, "")));
        self.0
    }

    /// One row or one column, or the column that is headed `name`; and the labels beside it.
    pub fn list(mut self, name: &str, are_numbers: bool) -> Result<(Data, Option<Vec<String>>)> {
        if let Some(column) = self.column(name) {
            let rows = self.rectangle().split_off(1);
            let labels =
                (column > 0 && rows.iter().all(|row| is_label(&row[0]))).then(|| texts(rows.iter().map(|row| &row[0])));
            return Ok((Data::list(rows.iter().map(|row| row[column].clone())), labels));
        }
        let mut labels = [None, None];
        if are_numbers {
            // A title may stand above the heading of a lone column. A spoilt number is neither.
            let is_heading = |cell: &Data| {
                is_label(cell) && cell.as_str().starts_with(char::is_alphabetic) && !is_among(cell, &MISSING)
            };
            let titles = self.0.iter().take_while(|row| row.len() == 1 && is_heading(&row[0])).count();
            self.0.drain(..if titles < self.0.len() { titles } else { 0 });
            if self.width() > 1 {
                (self, labels) = self.unlabelled()?;
            }
        }
        let [rows, columns] = labels;
        match (self.0.len(), self.width()) {
            (_, ..=1) => Ok((Data::list(self.0.into_iter().flatten()), rows)),
            (1, _) => Ok((Data::list(self.0.remove(0)), columns)),
            (rows, columns) => problem(
                self.0[0][0].line,
                format!(
                    "`{name}` is a list, but this has {rows} rows of {columns} cells; give one row, one column, or a column headed `{name}`"
                ),
            ),
        }
    }

    /// The numbers, without the labels above and beside them.
    fn unlabelled(mut self) -> Result<(Sheet, Labels)> {
        let (width, Some((first, rest))) = (self.width(), self.0.split_first()) else {
            return Ok((self, [None, None]));
        };
        let (corner, beside) = (&first[0], texts(rest.iter().map(|row| &row[0])));
        let are_labels = |cells: &[Data]| !cells.is_empty() && cells.iter().all(is_label);
        let has_sides = !rest.is_empty() && rest.iter().all(|row| is_label(&row[0]));
        // Labels that are numbers show only by the corner, and by being the same both ways.
        let are_alike = !is_number(corner.as_str()) && width > 1 && texts(&first[1..]) == beside;
        let has_top = are_alike
            || !rest.is_empty()
                && (are_labels(&first[1..]) && (has_sides || !is_number(corner.as_str()))
                    || are_labels(first)
                    || has_sides && corner.as_str().is_empty());
        let has_sides = are_alike
            || has_sides
            || has_top && corner.as_str().is_empty()
            || rest.is_empty() && width > 1 && is_label(corner);
        if has_sides && !has_top && !is_label(corner) {
            return problem(corner.line, "this row has no label, but the others have");
        }
        // Some programs leave the corner out.
        let top =
            has_top.then(|| self.0.remove(0)).map(|top| texts(&top[usize::from(has_sides && top.len() == width)..]));
        let mut rows = self.rectangle();
        let sides = has_sides.then(|| rows.iter_mut().map(|row| row.remove(0).as_str().into()).collect());
        if let Some((top, row)) = top.as_ref().zip(rows.first()).filter(|(top, row)| top.len() != row.len()) {
            let line = row.first().map_or(0, |cell| cell.line);
            return problem(line, format!("the header names {} columns, but the rows have {}", top.len(), row.len()));
        }
        rows.retain(|row| !row.is_empty());
        Ok((Sheet(rows), [sides, top]))
    }

    pub fn matrix(self, are_numbers: bool) -> Result<(Data, Labels)> {
        let (sheet, labels) = if are_numbers { self.unlabelled()? } else { (self, [None, None]) };
        // A row of characters may be one cell.
        let row = |mut row: Vec<Data>| if row.len() == 1 && !are_numbers { row.remove(0) } else { Data::list(row) };
        Ok((Data::list(sheet.0.into_iter().map(row)), labels))
    }

    /// The columns that are headed as an edge's ends. In a matrix those words would label rows too.
    fn end_columns(&self) -> Option<[usize; 2]> {
        let column = |word: &str| self.column(word).filter(|_| !self.0[1..].iter().any(|row| is_named(&row[0], word)));
        ENDS.iter().find_map(|[from, to]| Some([column(from)?, column(to)?]))
    }

    /// The graph, if the header names the two ends. A lone further column is the weight, whatever its heading.
    pub fn graph(&self) -> Option<Result<Graph>> {
        let (ends, header) = (self.end_columns()?, &self.0[0]);
        let is_value = |column: &usize| !ends.contains(column) && !is_among(&header[*column], &["", "id"]);
        let columns = Vec::from_iter((0..header.len()).filter(is_value));
        let edge = |row: &Vec<Data>| {
            let cell = |column: usize| row.get(column).cloned().unwrap_or(Data::text(row[0].line, ""));
            let name = |column: usize| {
                if columns.len() == 1 { String::new() } else { header[column].as_str().replace([' ', '-'], "_") }
            };
            fit_header(header, row)?;
            Ok((ends.map(cell), columns.iter().map(|&column| (name(column), cell(column))).collect()))
        };
        Some(self.0[1..].iter().map(edge).collect::<Result<_>>().and_then(|edges| Graph::of_edges(&[], edges)))
    }

    pub fn heads(&self, fields: &[Field]) -> bool {
        fields.iter().all(|field| self.column(&field.name).is_some())
    }

    /// Whether the first row is a header, where the fields are taken by their places.
    fn has_header(&self, are_edges: bool) -> Result<bool> {
        let Some((first, rest)) = self.0.split_first() else { return Ok(false) };
        let heads_numbers = |column: usize| {
            is_label(&first[column])
                && rest.iter().any(|row| row.get(column).is_some_and(|cell| is_number(cell.as_str())))
        };
        let recurs =
            |end: &Data| rest.iter().flat_map(|row| row.iter().take(2)).any(|cell| cell.as_str() == end.as_str());
        match first.iter().all(is_label) {
            false => Ok(false),
            true if self.end_columns().is_some() || (0..first.len()).any(heads_numbers) => Ok(true),
            true if are_edges && first.iter().take(2).any(recurs) => Ok(false),
            true => {
                problem(first[0].line, "this row may be a header or a record; head the columns with the fields' names")
            }
        }
    }

    /// By the header where it names every field, and else by place. A first column that no field wants labels the rows.
    pub fn records(self, fields: &[Field], are_edges: bool) -> Result<(Data, Option<Vec<String>>)> {
        let Some(first) = self.0.first() else { return Ok((Data::list([]), None)) };
        let column = |field: &Field| self.column(&field.name);
        let is_twice = |field: &&Field| first.iter().filter(|cell| is_named(cell, &field.name)).count() > 1;
        if let Some(field) = fields.iter().find(is_twice) {
            return problem(first[0].line, format!("two columns are headed `{}`", field.name));
        }
        let (columns, has_header) = match fields.iter().map(column).collect::<Option<Vec<_>>>() {
            Some(columns) => (columns, true),
            None => {
                let has_header = self.has_header(are_edges)?;
                let is_moved = |(place, field): (usize, &Field)| column(field).is_some_and(|own| own != place);
                if has_header && (!are_edges || is_named(&first[0], "id") || fields.iter().enumerate().any(is_moved)) {
                    let missing = fields.iter().find(|field| column(field).is_none()).map_or("", |field| &field.name);
                    let headings: Vec<String> = first.iter().map(|cell| quoted(cell.as_str())).collect();
                    return problem(
                        first[0].line,
                        format!("no column is headed `{missing}`; the header has {}", headings.join(", ")),
                    );
                } else if self.width() < fields.len() || self.width() > fields.len() && !are_edges {
                    return problem(
                        first[0].line,
                        format!(
                            "a record has {} fields, but there are {} columns and no header that names them",
                            fields.len(),
                            self.width()
                        ),
                    );
                }
                ((0..fields.len()).collect(), has_header)
            }
        };
        self.0.iter().filter(|_| has_header).try_for_each(|row| fit_header(first, row))?;
        let rows = self.rectangle().split_off(usize::from(has_header));
        let labels = Some(texts(rows.iter().map(|row| &row[0]))).filter(|labels| {
            let distinct: BTreeSet<_> = labels.iter().filter(|label| !label.is_empty()).collect();
            !columns.contains(&0) && distinct.len() == labels.len()
        });
        let record = |row: &Vec<Data>| Data {
            line: row[0].line,
            value: Value::List(columns.iter().map(|&column| row[column].clone()).collect()),
        };
        Ok((Data::list(rows.iter().map(record)), labels))
    }
}
