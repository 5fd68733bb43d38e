//! Writes data as the text of an input's type, and keeps the sizes and the names that turn up.

use crate::data::{Data, Value, is_number};
use crate::inputs::Filled;
use crate::select::item;
use crate::sheet::Labels;
use crate::{Result, problem, quoted};
use bitdp_dsl::outline::{Field, Holder, Kind, Size};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

const MAX_WIDTH: i64 = 128;

/// The names of some values, and the place of each.
struct Names {
    list: Vec<String>,
    places: BTreeMap<String, i64>,
}

pub(crate) struct Writer<'a> {
    fields: &'a [Field],
    /// The integers that are known, of the inputs and of the record in hand.
    sizes: BTreeMap<String, i64>,
    /// By variable, with its first value.
    names: BTreeMap<String, (i64, Rc<Names>)>,
    /// The same for the fields that a file fills, which may share a name with other variables.
    own_names: BTreeMap<*const Field, (i64, Rc<Names>)>,
    settings: Vec<(String, String)>,
}

impl Names {
    fn new(list: &[String]) -> Rc<Names> {
        Rc::new(Names { list: list.into(), places: list.iter().cloned().zip(0..).collect() })
    }

    /// Where no name is a number, a number stands for itself.
    fn number(&self, first: i64, name: &str, line: usize) -> Result<i64> {
        match (self.places.get(name), name.parse()) {
            (Some(place), _) => Ok(first + place),
            (None, Ok(number)) if self.list.iter().all(|own| !is_number(own)) => Ok(number),
            _ => {
                let some: Vec<String> = self.list.iter().take(5).map(|own| quoted(own)).collect();
                let more = if self.list.len() > some.len() { ", ..." } else { "" };
                problem(
                    line,
                    format!("{} is none of the file's names, which are {}{more}", quoted(name), some.join(", ")),
                )
            }
        }
    }
}

/// The digits of a whole number that is written as a real, such as `2.0` or `1.20e+01`. Not of `12.000`, whose point may
/// mark thousands, nor of `1.2e+11`, which a spreadsheet may have rounded.
fn whole_digits(text: &str) -> Option<String> {
    let (mantissa, exponent) =
        text.split_once(['e', 'E']).map_or((text, None), |(own, exponent)| (own, Some(exponent)));
    let (units, places) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let (moved, rest) = places.split_at_checked(exponent.map_or(Ok(0), str::parse).ok()?)?;
    (rest.bytes().all(|digit| digit == b'0') && (exponent.is_some() || rest.len() != 3))
        .then(|| format!("{units}{moved}"))
}

fn integer(text: &str, line: usize, name: &str) -> Result<String> {
    let whole = &whole_digits(text).unwrap_or_default();
    match whole.strip_prefix(['-', '+']).unwrap_or(whole) {
        digits if !digits.is_empty() && digits.bytes().all(|digit| digit.is_ascii_digit()) => Ok(whole.into()),
        _ if is_number(text) => problem(
            line,
            format!(
                "{} is a decimal, but `{name}` takes integers; to keep the decimals, declare them `real`",
                quoted(text)
            ),
        ),
        _ => problem(line, format!("{} is not an integer, which `{name}` takes", quoted(text))),
    }
}

impl<'a> Writer<'a> {
    pub fn new(fields: &'a [Field]) -> Self {
        Writer {
            fields,
            sizes: BTreeMap::new(),
            names: BTreeMap::new(),
            own_names: BTreeMap::new(),
            settings: Vec::new(),
        }
    }

    pub fn know(&mut self, name: &str, text: &str) {
        self.sizes.extend(text.trim().parse().ok().map(|size| (name.into(), size)));
    }

    pub fn size(&self, size: &Size) -> Option<i64> {
        match size {
            Size::Constant(value) => Some(*value),
            Size::Named(name, more) => self.sizes.get(name)?.checked_add(*more),
            Size::Computed => None,
        }
    }

    /// `found` says where the value comes from.
    pub fn learn(&mut self, size: &Size, value: i64, line: usize, found: &str) -> Result<()> {
        match (size, self.size(size)) {
            (Size::Named(name, _), Some(known)) if known != value => {
                problem(line, format!("{found}, but `{name}` is {}", self.sizes[name]))
            }
            (_, Some(known)) if known != value => problem(line, format!("{found}, but the type allows {known}")),
            (Size::Named(name, more), None) => {
                let own = value.saturating_sub(*more);
                match self.fields.iter().find(|field| field.name == *name).map(|field| &field.kind) {
                    Some(Kind::Integer([Size::Constant(low), _])) if own < *low => {
                        return problem(line, format!("{found}, but `{name}` is at least {low}"));
                    }
                    Some(Kind::Integer([_, Size::Constant(high)])) if own > *high => {
                        return problem(line, format!("{found}, but `{name}` is at most {high}"));
                    }
                    _ => self.sizes.insert(name.clone(), own),
                };
                Ok(())
            }
            _ => Ok(()),
        }
    }

    fn names_of(&self, field: &Field) -> Option<(i64, Rc<Names>)> {
        let is_held = field.holders.iter().any(|holder| holder.name == field.name);
        self.own_names.get(&std::ptr::from_ref(field)).or(self.names.get(&field.name).filter(|_| is_held)).cloned()
    }

    pub fn has_names(&self, field: &Field) -> bool {
        self.names_of(field).is_some()
    }

    /// Whether it holds vertices that a file numbers otherwise than the spec does.
    pub fn is_renumbered(&self, field: &Field) -> bool {
        let differs = |(name, number): (&String, i64)| name.parse().is_ok_and(|own: i64| own != number);
        match item(&field.kind).unwrap_or(&field.kind) {
            Kind::Record(fields) => fields.iter().any(|field| self.is_renumbered(field)),
            Kind::Integer(_) => {
                self.names_of(field).is_some_and(|(first, names)| names.list.iter().zip(first..).any(differs))
            }
            _ => false,
        }
    }

    /// Names that a variable has already stay, as those of a second file's vertices do.
    fn name(&mut self, holders: &[Holder], names: &Rc<Names>) {
        for Holder { name, first } in holders {
            self.names.entry(name.clone()).or_insert_with(|| (*first, names.clone()));
        }
    }

    pub fn name_values(&mut self, field: &Field, first: i64, names: &[String]) {
        let names = self.names_of(field).map_or_else(|| Names::new(names), |known| known.1);
        self.name(&field.holders, &names);
        self.own_names.insert(field, (first, names));
    }

    /// Takes a list's length, and the labels of its rows and columns.
    pub fn label(&mut self, field: &Field, data: &Data, labels: &Labels) -> Result<()> {
        if let (Kind::List(_, len), Value::List(items)) = (&field.kind, &data.value) {
            self.learn(len, items.len() as i64, data.line, &format!("`{}` has {} items", field.name, items.len()))?;
        }
        let columns =
            if let Some(Kind::Mask(..)) = item(&field.kind) { Some(&field.holders) } else { field.indices.get(1) };
        for (holders, labels) in [field.indices.first(), columns].into_iter().zip(labels) {
            let (Some(holders), Some(labels)) = (holders, labels) else { continue };
            let names = Names::new(labels);
            let mut known = holders.iter().filter_map(|holder| self.names.get(&holder.name)).map(|known| &known.1);
            if let Some(known) =
                known.find(|known| known.list != *labels && known.places.keys().eq(names.places.keys()))
            {
                let (one, other) = known
                    .list
                    .iter()
                    .zip(labels)
                    .find(|(one, other)| one != other)
                    .unwrap_or((&field.name, &field.name));
                return problem(
                    data.line,
                    format!("the labels are in two orders: {} stands in the place of {}", quoted(other), quoted(one)),
                );
            } else if names.places.len() == labels.len() && !names.places.contains_key("") {
                self.name(holders, &names);
            }
        }
        Ok(())
    }

    /// A row of cells, or a list of positions.
    fn mask(&mut self, field: &Field, width: &Size, cells: [char; 2], data: &Data) -> Result<String> {
        let cell = |item: &Data| match &*item.as_str().to_lowercase() {
            _ if let Some(&own) = cells.iter().find(|own| own.to_string() == item.as_str()) => Some(own),
            "0" | "false" => Some(cells[0]),
            "1" | "true" => Some(cells[1]),
            _ => None,
        };
        let (items, known) = (data.items(), self.size(width));
        let row: String = match (&data.value, items.iter().map(cell).collect::<Option<String>>(), known) {
            (Value::Text(text), ..) => text.split_whitespace().collect(),
            (_, Some(row), _) if items.len() > 2 || known.is_none_or(|known| known == items.len() as i64) => row,
            (Value::List(_), _, Some(width @ 0..=MAX_WIDTH)) => {
                let mut row = vec![cells[0]; width as usize];
                for item in items {
                    let position = self.scalar(field, &Kind::Integer([Size::Computed, Size::Computed]), item)?;
                    match position.parse().ok().and_then(|position: usize| row.get_mut(position)) {
                        Some(own) if *own == cells[0] => *own = cells[1],
                        _ => {
                            return problem(
                                item.line,
                                format!(
                                    "`{}` takes a row of {width} cells `{}` or `{}`, or different positions below {width}",
                                    field.name, cells[0], cells[1]
                                ),
                            );
                        }
                    }
                }
                row.into_iter().collect()
            }
            _ => {
                return problem(
                    data.line,
                    format!(
                        "`{}` takes a row of cells `{}` or `{}`, or positions if its width is set",
                        field.name, cells[0], cells[1]
                    ),
                );
            }
        };
        if let Some(other) = row.chars().find(|own| !cells.contains(own)) {
            return problem(
                data.line,
                format!("the cell {} is neither `{}` nor `{}`", quoted(&other.to_string()), cells[0], cells[1]),
            );
        }
        let len = row.chars().count();
        self.learn(width, len as i64, data.line, &format!("this row has {len} cells")).map(|()| row + "\n")
    }

    fn scalar(&self, field: &Field, kind: &Kind, data: &Data) -> Result<String> {
        let (text, line, name) = (data.as_str(), data.line, &field.name);
        let wanted = match kind {
            _ if !matches!(data.value, Value::Text(_)) => {
                return problem(line, format!("this is a list or an object, where `{name}` takes one value"));
            }
            _ if text.is_empty() => return problem(line, format!("a value of `{name}` is empty")),
            Kind::Integer(_) if let Some((first, names)) = self.names_of(field) => {
                return Ok(names.number(first, text, line)?.to_string());
            }
            Kind::Integer([low, high]) => {
                let whole = integer(text, line, name)?;
                let is_outside = |own: i64| {
                    self.size(low).is_some_and(|low| own < low) || self.size(high).is_some_and(|high| own > high)
                };
                if !whole.parse().is_ok_and(is_outside) {
                    return Ok(whole);
                }
                "within its range"
            }
            Kind::Real if !text.parse().is_ok_and(f64::is_finite) => "a number",
            Kind::Bool if ["true", "false", "1", "0"].contains(&&*text.to_lowercase()) => {
                return Ok(text.to_lowercase());
            }
            Kind::Bool => "`true`, `false`, 1 or 0",
            Kind::Char if text.chars().count() > 1 || text.trim().is_empty() => "one character",
            Kind::Word if text.contains(char::is_whitespace) => "one word",
            _ => return Ok(text.into()),
        };
        problem(line, format!("{} is not {wanted}, as a value of `{name}` must be", quoted(text)))
    }

    fn record(&mut self, fields: &[Field], data: &Data) -> Result<String> {
        let outer: Vec<_> = fields.iter().map(|field| self.sizes.remove(&field.name)).collect();
        let given = |place: usize| data.get(&fields[place].name).or(data.items().get(place));
        if matches!(&data.value, Value::List(items) if items.len() != fields.len())
            || matches!(data.value, Value::Text(_))
        {
            return problem(data.line, format!("this is not a record of {} fields", fields.len()));
        }
        let mut texts = Vec::new();
        for (place, field) in fields.iter().enumerate() {
            let text = given(place).map(|own| self.write(field, &field.kind, own)).transpose()?;
            text.iter()
                .filter(|_| matches!(field.kind, Kind::Integer(_)))
                .for_each(|text| self.know(&field.name, text));
            texts.push(text);
        }
        let mut whole = String::new();
        for ((field, text), outer) in fields.iter().zip(texts).zip(outer) {
            // A field that is only another's length need not be given.
            let learnt = self.sizes.remove(&field.name).map(|size| format!("{size} "));
            self.sizes.extend(outer.map(|size| (field.name.clone(), size)));
            whole += &text
                .or(learnt)
                .map_or_else(|| problem(data.line, format!("this record has no `{}`", field.name)), Ok)?;
        }
        Ok(whole + "\n")
    }

    fn write(&mut self, field: &Field, kind: &Kind, data: &Data) -> Result<String> {
        let (Kind::List(item, _) | Kind::Until(item, _)) = kind else {
            return match kind {
                Kind::Mask(width, cells) => self.mask(field, width, *cells, data),
                Kind::Record(fields) => self.record(fields, data),
                _ => self.scalar(field, kind, data).map(|text| text + " "),
            };
        };
        let letters: Vec<Data>;
        let items = match (&data.value, &**item) {
            (Value::List(items), _) => items,
            (Value::Text(text), Kind::Char) => {
                letters = text.chars().map(|letter| Data::text(data.line, letter)).collect();
                &letters
            }
            _ => return problem(data.line, format!("this is not a list, which `{}` takes here", field.name)),
        };
        let texts = items.iter().map(|own| self.write(field, item, own)).collect::<Result<Vec<_>>>()?;
        match kind {
            Kind::Until(_, mark) => Ok(format!("{}{mark}\n", texts.concat())),
            Kind::List(_, len) => self
                .learn(len, items.len() as i64, data.line, &format!("this row has {} values", items.len()))
                .map(|()| texts.concat() + "\n"),
            _ => unreachable!("it is a list"),
        }
    }

    pub fn set(&mut self, field: &Field, data: &Data) -> Result<()> {
        if self.settings.iter().any(|setting| setting.0 == field.name) {
            return problem(data.line, format!("`{}` is set twice", field.name));
        }
        self.write(field, &field.kind, data).map(|text| self.settings.push((field.name.clone(), text)))
    }

    /// The text of a flag stays as it is, unless it names vertices: between spaces, or between commas if a name has spaces.
    pub fn set_text(&mut self, field: &Field, text: &str) -> Result<()> {
        let names =
            self.names_of(field).filter(|_| matches!(item(&field.kind).unwrap_or(&field.kind), Kind::Integer(_)));
        let Some((_, names)) = names else {
            self.settings.push((field.name.clone(), text.into()));
            return Ok(());
        };
        let words: Vec<&str> = match text.trim() {
            whole if names.places.contains_key(whole) => vec![whole],
            whole if whole.contains(',') => whole.split(',').map(str::trim).collect(),
            whole => whole.split_whitespace().collect(),
        };
        let list = Data::list(words.into_iter().map(|word| Data::text(0, word)));
        self.set(field, &if item(&field.kind).is_some() { list } else { Data::text(0, text.trim()) })
    }

    /// The inputs that only the types have named get their sizes.
    pub fn finish(mut self) -> Filled {
        let given: BTreeSet<String> = self.settings.iter().map(|setting| setting.0.clone()).collect();
        let sizes = self.fields.iter().filter(|field| !given.contains(&field.name));
        self.settings
            .extend(sizes.filter_map(|field| Some((field.name.clone(), self.sizes.get(&field.name)?.to_string()))));
        let names = self.names.into_iter().map(|(name, (first, names))| (Holder { name, first }, names.list.clone()));
        Filled { settings: self.settings, names: names.collect() }
    }
}
