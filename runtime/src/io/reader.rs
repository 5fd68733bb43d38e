//! Reads input text. Values are separated by any white space; only a mask must stay on one line.

use super::validate::{bad, check_big, check_char, check_int};
use crate::base::{line_and_column, Error, Result};
use crate::value::{Count, Mask};

/// Items that take no text, such as masks of width 0, are not bounded by the input's size. All lists together may have
/// this many, and one more for each byte that has been read.
const MAX_EMPTY_ITEMS: usize = 1 << 20;

/// Of a `big` with no bounds. Parsing takes time that grows with the square of this.
const MAX_DIGITS: usize = 1_000_000;

pub struct Reader<'a> {
    pub(super) text: &'a str,
    /// Where the latest value starts, for messages.
    pub(super) start: usize,
    pub(super) position: usize,
    /// Texts that stand in for top-level fields, by name.
    pub(super) settings: &'a [(String, String)],
    depth: usize,
    empty_items: usize,
}

fn quoted(token: &str) -> String {
    let shown: String = token.chars().take(40).collect();
    let more = if shown.len() < token.len() { "..." } else { "" };
    format!("`{}{more}`", shown.escape_debug())
}

impl<'a> Reader<'a> {
    pub fn new(text: &'a str, settings: &'a [(String, String)]) -> Self {
        Reader { text: text.trim_start_matches('\u{feff}'), start: 0, position: 0, settings, depth: 0, empty_items: 0 }
    }

    #[cfg(not(bitdp_export))]
    pub(crate) fn whole_text(&self) -> &str {
        self.text
    }

    #[cold]
    pub(super) fn here(&self, error: Error) -> Error {
        let (line, column) = line_and_column(&self.text[..self.start]);
        error.placed(format!("input line {line}, column {column}"))
    }

    #[inline]
    pub(super) fn rest(&mut self) -> &'a str {
        let rest = self.text[self.position..].trim_start();
        self.start = self.text.len() - rest.len();
        rest
    }

    fn missing(&mut self) -> Error {
        self.start = self.text.trim_end().len();
        self.here(bad("is missing: the input ends here".into()))
    }

    pub(super) fn token(&mut self) -> Result<&'a str> {
        let token = self.rest().split_whitespace().next().ok_or_else(|| self.missing())?;
        self.position = self.start + token.len();
        Ok(token)
    }

    fn malformed(&self, token: &str, wanted: &str) -> Error {
        self.here(bad(format!("is {}, which is not {wanted}", quoted(token))))
    }

    pub fn field<T>(&mut self, name: &str, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if let Some((_, text)) = self.settings.iter().find(|(set, _)| self.depth == 0 && set == name) {
            let mut reader = Reader::new(text, &[]);
            let value = read(&mut reader).and_then(|value| reader.finish().map(|()| value));
            return value.map_err(|error| error.inside(name).placed(format!("--set {name}")));
        }
        self.depth += 1;
        let value = read(self).map_err(|error| error.inside(name));
        self.depth -= 1;
        value
    }

    /// A short integer after ASCII white space, which is nearly every value of a large input.
    #[inline(always)]
    fn short_int(&mut self) -> Option<i64> {
        let (text, mut start) = (self.text.as_bytes(), self.position);
        while text.get(start)?.is_ascii_whitespace() {
            start += 1;
        }
        let (value, len) = super::decimal::leading_int(text.get(start..start + 17)?.try_into().ok()?)?;
        (self.start, self.position) = (start, start + len);
        Some(value)
    }

    #[inline]
    fn any_int(&mut self) -> Result<i64> {
        if let Some(value) = self.short_int() {
            return Ok(value);
        }
        let token = self.token()?;
        token.parse().map_err(|_| self.malformed(token, "an integer of 64 bits"))
    }

    #[inline]
    pub fn int(&mut self, low: i64, high: i64) -> Result<i64> {
        let value = self.any_int()?;
        check_int(value, low, high).map(|()| value).map_err(|error| self.here(error))
    }

    pub fn big(&mut self, low: &Count, high: &Count) -> Result<Count> {
        let token = self.token()?;
        // Parsing is quadratic, so a value with more digits than its bounds is not parsed.
        if token.trim_start_matches(['0', '+', '-']).len() > low.to_string().len().max(high.to_string().len()) {
            return Err(self.malformed(token, &format!("in {low}..={high}")));
        }
        let value = Count::parsed(token).ok_or_else(|| self.malformed(token, "an integer"))?;
        check_big(&value, low, high).map(|()| value).map_err(|error| self.here(error))
    }

    pub fn any_big(&mut self) -> Result<Count> {
        let token = self.token()?;
        if token.len() > MAX_DIGITS {
            return Err(self.here(bad(format!("has more digits than the limit of {MAX_DIGITS}"))));
        }
        Count::parsed(token).ok_or_else(|| self.malformed(token, "an integer"))
    }

    pub fn truth(&mut self) -> Result<bool> {
        match self.token()? {
            "true" | "1" => Ok(true),
            "false" | "0" => Ok(false),
            token => Err(self.malformed(token, "`true`, `false`, 1 or 0")),
        }
    }

    pub fn letter(&mut self, low: char, high: char) -> Result<char> {
        let letter = self.rest().chars().next().ok_or_else(|| self.missing())?;
        self.position = self.start + letter.len_utf8();
        check_char(letter, low, high).map(|()| letter).map_err(|error| self.here(error))
    }

    pub fn word(&mut self) -> Result<Vec<char>> {
        let word: Vec<char> = self.token()?.chars().collect();
        word.iter().try_for_each(|&letter| check_char(letter, '\0', char::MAX)).map_err(|error| self.here(error))?;
        Ok(word)
    }

    pub fn real(&mut self) -> Result<f64> {
        let token = self.token()?;
        token.parse().ok().filter(|value: &f64| value.is_finite()).ok_or_else(|| self.malformed(token, "a number"))
    }

    /// `cells` are the characters for 0 and for 1.
    pub fn mask(&mut self, width: i64, cells: [char; 2]) -> Result<Mask> {
        if width == 0 {
            return Ok(Mask(0));
        }
        if self.rest().is_empty() {
            return Err(self.missing());
        }
        // A message that named `width` would keep an export from shortening that word anywhere.
        let (mut bits, mut seen, wanted) = (0, 0, width);
        self.position = self.start;
        while seen < wanted {
            self.start = self.position;
            let cell = self.text[self.position..].chars().next().filter(|cell| !matches!(cell, '\n' | '\r'));
            let cell =
                cell.ok_or_else(|| self.here(bad(format!("is too short: it has {seen} of its {wanted} cells"))))?;
            self.position += cell.len_utf8();
            if cells.contains(&cell) {
                bits |= u128::from(cell == cells[1]) << seen;
                seen += 1;
            } else if !cell.is_whitespace() {
                let (found, [zero, one]) = (quoted(&cell.to_string()), cells);
                return Err(self.here(bad(format!("has the cell {found}, which is neither `{zero}` nor `{one}`"))));
            }
        }
        if self.text[self.position..].starts_with(|next: char| !next.is_whitespace()) {
            self.start = self.position;
            return Err(self.here(bad(format!("is too long: it has more than {seen} cells"))));
        }
        Ok(Mask(bits))
    }

    pub fn list<T>(&mut self, len: i64, mut read: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        if len < 0 {
            return Err(self.here(bad(format!("would have {len} items"))));
        }
        // The declared length is not trusted with memory: the list grows as its items turn up.
        let mut items = Vec::new();
        while (items.len() as i64) < len {
            let before = self.position;
            items.push(read(self).map_err(|error| error.inside(&format!("[{}]", items.len())))?);
            self.note_item(before)?;
        }
        Ok(items)
    }

    /// For an item that has been read from this position on.
    pub(super) fn note_item(&mut self, before: usize) -> Result<()> {
        self.empty_items += usize::from(self.position == before);
        if self.empty_items > MAX_EMPTY_ITEMS + self.position {
            return Err(self.here(bad(format!("has more empty items than the limit of {MAX_EMPTY_ITEMS}"))));
        }
        Ok(())
    }

    /// A row of characters, spaced or not. One that runs on into the next line must not end inside a word there, since
    /// that is how a row that is too short shows.
    pub fn letters(&mut self, len: i64, low: char, high: char) -> Result<Vec<char>> {
        let first = self.text.len() - self.rest().len();
        let row = self.list(len, |reader| reader.letter(low, high))?;
        let line = self.text.get(first..self.position).and_then(|text| Some(&text[..text.find(['\n', '\r'])?]));
        if let Some(line) = line.filter(|_| self.text[self.position..].starts_with(|next: char| !next.is_whitespace()))
        {
            let seen = line.chars().filter(|letter| !letter.is_whitespace()).count();
            self.start = first;
            return Err(
                self.here(bad(format!("has {seen} of its {len} characters on this line: a row has the wrong length")))
            );
        }
        Ok(row)
    }

    /// `list`, for integers. Their bounds are evaluated only if there are some.
    pub fn ints(&mut self, len: i64, bounds: impl FnOnce() -> Result<[i64; 2]>) -> Result<Vec<i64>> {
        if len <= 0 {
            return self.list(len, |_| Ok(0));
        }
        bounds().and_then(|[low, high]| self.bounded_ints(len, low, high))
    }

    fn bounded_ints(&mut self, len: i64, low: i64, high: i64) -> Result<Vec<i64>> {
        let (mut items, text) = (Vec::new(), self.text.as_bytes());
        // The declared length is trusted only as far as the text could hold that many.
        let _ = items.try_reserve_exact(len.min((text.len() - self.position) as i64 / 2 + 1) as usize);
        crate::base::advise_huge_pages(items.as_ptr(), items.capacity());
        while (items.len() as i64) < len {
            // The last item is left to the general path, which notes where it stands.
            self.position = super::decimal::push_ints(text, self.position, [low, high], len as usize - 1, &mut items);
            items.push(self.int(low, high).map_err(|error| error.inside(&format!("[{}]", items.len())))?);
        }
        Ok(items)
    }

    /// Integers up to the end mark, which is not an item.
    pub fn until(&mut self, mark: i64, low: i64, high: i64) -> Result<Vec<i64>> {
        let mut items = Vec::new();
        loop {
            let named = |error: Error| error.inside(&format!("[{}]", items.len()));
            let value = self.any_int().map_err(named)?;
            if value == mark {
                return Ok(items);
            }
            check_int(value, low, high).map_err(|error| named(self.here(error)))?;
            items.push(value);
        }
    }

    pub fn finish(&mut self) -> Result<()> {
        if self.rest().is_empty() {
            return Ok(());
        }
        let token = self.token()?;
        Err(self.here(bad(format!("has an extra value after it: {}", quoted(token)))))
    }

    /// Requires the end of the text, after the field called `last`.
    pub fn end(&mut self, last: &str) -> Result<()> {
        self.finish().map_err(|error| error.inside(last))
    }
}
