//! CSV and TSV, as spreadsheets save them.

use crate::data::{Data, is_number};
use crate::sheet::Sheet;
use crate::{Result, problem, quoted};

fn rows(text: &str, delimiter: u8) -> Result<Vec<Vec<Data>>> {
    let mut reader =
        csv::ReaderBuilder::new().delimiter(delimiter).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let mut rows = Vec::new();
    for record in reader.records() {
        let record = record.or_else(|error| problem(0, error.to_string()))?;
        // A record's position is before the blank lines that lead up to it.
        let (start, line) = record.position().map_or((0, 0), |at| (at.byte() as usize, at.line() as usize));
        let line = line + text.as_bytes()[start..].iter().take_while(|&&byte| byte == b'\n').count();
        // A blank line is no record, so this is `""`, as pandas writes a missing value.
        if record == [""][..] {
            return problem(line, "this cell is empty");
        }
        rows.push(record.iter().map(|cell| Data::text(line, cell.trim())).collect());
    }
    Ok(rows)
}

/// The digits before and after the one comma of a number.
fn around_comma(cell: &str) -> Option<(&str, &str)> {
    cell.split_once(',').filter(|_| !cell.contains('.') && is_number(&cell.replacen(',', ".", 1)))
}

/// Turns decimal commas into points. A mark that may as well part thousands is refused.
fn with_points(rows: &mut [Vec<Data>], has_semicolons: bool) -> Result<()> {
    let commas = || rows.iter().flatten().filter_map(|cell| Some((cell, around_comma(cell.as_str())?)));
    let may_be_thousands = |(whole, fraction): (&str, &str)| {
        fraction.len() == 3 && (1..=3).contains(&whole.trim_start_matches(['-', '0']).len())
    };
    let Some((first, _)) = commas().next() else { return Ok(()) };
    if !has_semicolons && commas().all(|comma| may_be_thousands(comma.1)) {
        return problem(
            first.line,
            format!(
                "the comma in {} may mark decimals or thousands; save the numbers without it",
                quoted(first.as_str())
            ),
        );
    }
    if let Some(cell) = rows.iter().flatten().find(|cell| cell.as_str().contains('.') && is_number(cell.as_str())) {
        return problem(
            cell.line,
            format!(
                "{} has a point, but {} on line {} has a decimal comma",
                quoted(cell.as_str()),
                quoted(first.as_str()),
                first.line
            ),
        );
    }
    for cell in rows.iter_mut().flatten().filter(|cell| around_comma(cell.as_str()).is_some()) {
        *cell = Data::text(cell.line, cell.as_str().replace(',', "."));
    }
    Ok(())
}

pub(super) fn parse(text: &str, has_tabs: bool) -> Result<Sheet> {
    // Excel may name the delimiter on a first line. Otherwise the last row tells, since the first may be a title.
    let named = text.strip_prefix("sep=").and_then(|rest| rest.bytes().next());
    let last = text.lines().rfind(|line| !line.trim().is_empty()).unwrap_or_default();
    let has = |mark: &u8| last.split('"').step_by(2).any(|unquoted| unquoted.contains(char::from(*mark)));
    let delimiter = named.or(has_tabs.then_some(b'\t')).or([b';', b'\t'].into_iter().find(has)).unwrap_or(b',');
    let mut rows = rows(text, delimiter)?;
    rows.drain(..usize::from(named.is_some()).min(rows.len()));
    for row in &mut rows {
        row.truncate(row.iter().rposition(|cell| !cell.as_str().is_empty()).map_or(0, |last| last + 1));
    }
    rows.retain(|row| !row.is_empty());
    with_points(&mut rows, delimiter == b';')?;
    Sheet(rows).untitled().without_total()
}
