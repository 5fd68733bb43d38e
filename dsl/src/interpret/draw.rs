//! Writes an input that fits the input types, out of a series of choices.
//!
//! Every series gives a valid input or none, and smaller choices give a simpler one. So choices can be made at random,
//! and an input can be shrunk by shrinking its choices.

use super::{Machine, Value};
use crate::diagnostic::Source;
use crate::ir::{Declared, End, Item, Length, Shape, Spec};
use bitdp_runtime::{Mask, Run};
use num_bigint::BigInt;
use std::collections::BTreeSet;

/// Stands between the cells of a mask, which may be written with or without spaces.
pub(crate) const CELL_GAP: char = '\0';
const MOST_VALUES: usize = 5000;
const MOST_CASES: u64 = 3;
const LONGEST_WORD: u64 = 5;

#[derive(Clone, Copy)]
pub(crate) enum Choice {
    /// A named number, which is likely to set the size of the work.
    Size,
    /// A number in a list, a residue or a real.
    Item,
    Cell,
}

/// Gives a number up to the bound that it is passed.
pub(crate) type Choose<'a> = &'a mut (dyn FnMut(Choice, u64) -> u64 + Send);

struct Drawing<'a> {
    machine: Machine<'a>,
    choose: Choose<'a>,
    text: String,
    values: usize,
}

/// `None` if these choices lead to an empty type, a bound that has no value, or too long an input.
pub(crate) fn draw<'a>(spec: &'a Spec, source: &'a Source, run: &'a Run, choose: Choose<'a>) -> Option<String> {
    let mut drawing =
        Drawing { machine: Machine::new(spec, source, run).ok()?, choose, text: String::new(), values: 0 };
    let mut sections = spec.reading_items().split(|item| matches!(item, Item::Cases(_)));
    drawing.items(sections.next()?)?;
    if let Some(((cases, _), items)) = spec.sections().1.zip(sections.next()) {
        let count = match &cases.end {
            End::Count(count) => {
                drawing.machine.int(count).ok().filter(|count| (0..MOST_VALUES as i64).contains(count))?
            }
            _ => (drawing.choose)(Choice::Size, MOST_CASES) as i64,
        };
        for case in 1..=count {
            drawing.end_line();
            let start = drawing.text.len();
            drawing.machine.vars[cases.var.0] = Value::Int(case);
            drawing.items(items)?;
            // A case must not pass for the end.
            let own = drawing.text[start..].replace(CELL_GAP, "");
            match &cases.end {
                End::Mark(mark) if mark.split_whitespace().zip(own.split_whitespace()).all(|(a, b)| a == b) => {
                    return None;
                }
                End::Input if own.trim().is_empty() => return None,
                _ => {}
            }
        }
        if let End::Mark(mark) = &cases.end {
            drawing.end_line();
            drawing.word(mark);
        }
    }
    drawing.end_line();
    Some(drawing.text)
}

impl Drawing<'_> {
    fn word(&mut self, word: impl ToString) {
        if !self.text.is_empty() && !self.text.ends_with('\n') {
            self.text.push(' ');
        }
        self.text += &word.to_string();
    }

    fn end_line(&mut self) {
        if !self.text.is_empty() && !self.text.ends_with('\n') {
            self.text.push('\n');
        }
    }

    fn items(&mut self, items: &[Item]) -> Option<()> {
        items.iter().try_for_each(|item| match item {
            Item::Input(input) => self.field(input).map(drop),
            _ => self.machine.define(item).ok(),
        })
    }

    /// One of those that the spec mentions, where the type has some, since others would mean nothing to it.
    fn letter(&mut self, [low, high]: [char; 2]) -> Option<char> {
        let fits = |letter: &char| (low..=high).contains(letter) && !letter.is_whitespace() && !letter.is_control();
        let others = if high == char::MAX { 'a'..='c' } else { low..=high };
        let letters: BTreeSet<char> =
            self.machine.spec.letters.iter().copied().chain(others.take(1000)).filter(fits).collect();
        let place = (self.choose)(Choice::Item, letters.len().checked_sub(1)? as u64);
        letters.into_iter().nth(place as usize)
    }

    /// Characters with nothing between them.
    fn letters(&mut self, len: u64, ends: [char; 2]) -> Option<Value> {
        self.values = Some(self.values + len as usize).filter(|values| *values <= MOST_VALUES)?;
        let word = Value::List((0..len).map(|_| self.letter(ends).map(Value::Char)).collect::<Option<_>>()?);
        self.word(&word);
        Some(word)
    }

    fn field(&mut self, field: &Declared) -> Option<Value> {
        let value = self.value(&field.shape, Choice::Size)?;
        self.machine.vars[field.var.0] = value.clone();
        Some(value)
    }

    /// Choices count outwards from the value nearest to 0, to both sides while there are two.
    fn number(&mut self, low: BigInt, high: BigInt, kind: Choice) -> Option<BigInt> {
        let nearest = (low <= high).then(|| BigInt::ZERO.clamp(low.clone(), high.clone()))?;
        let (below, above) = (&nearest - &low, &high - &nearest);
        let choice = BigInt::from((self.choose)(kind, (high - low).try_into().unwrap_or(u64::MAX)));
        let both = below.clone().min(above.clone());
        Some(match choice <= &both * 2 {
            true if choice.bit(0) => nearest + (choice + 1) / 2,
            true => nearest - choice / 2,
            false if below < above => nearest + choice - both,
            false => nearest - choice + both,
        })
    }

    fn int(&mut self, low: i64, high: i64, kind: Choice) -> Option<i64> {
        self.number(low.into(), high.into(), kind)?.try_into().ok()
    }

    fn value(&mut self, shape: &Shape, kind: Choice) -> Option<Value> {
        self.values = Some(self.values + 1).filter(|values| *values <= MOST_VALUES)?;
        let bounds = shape.exprs().into_iter().map(|expr| self.machine.eval(expr).ok());
        let value = match (
            shape,
            &bounds.take(if let Shape::List(..) = shape { 0 } else { 2 }).collect::<Option<Vec<_>>>()?[..],
        ) {
            (Shape::Int(_), [low, high]) => Value::Int(self.int(low.int(), high.int(), kind)?),
            (Shape::Big(_), [low, high]) => Value::Big(self.number(low.big().clone(), high.big().clone(), kind)?),
            (Shape::Big(None), _) => Value::Big(self.number(i128::MIN.into(), i128::MAX.into(), kind)?),
            (Shape::Bool, _) => Value::Int((self.choose)(Choice::Cell, 1) as i64),
            (Shape::Char(ends), _) => Value::Char(self.letter(*ends)?),
            (Shape::Word, _) => {
                let len = 1 + (self.choose)(Choice::Item, LONGEST_WORD - 1);
                return self.letters(len, [char::MIN, char::MAX]);
            }
            (Shape::Residue(_), [modulus]) => Value::Int(self.int(0, modulus.int() - 1, Choice::Item)?),
            // Reals are most often probabilities, and no type says so.
            (Shape::Real, _) => Value::Real((self.choose)(Choice::Item, 8) as f64 / 8.0),
            (Shape::Bits(_, cells), [width]) => return Some(self.mask(width.int(), *cells)),
            (Shape::List(item, length), _) => return self.list(item, length),
            (Shape::Record(record), _) => {
                let fields = self.machine.spec.records[*record].fields.iter();
                return Some(Value::List(fields.map(|field| self.field(field)).collect::<Option<_>>()?));
            }
            _ => return None,
        };
        match value {
            Value::Real(real) => self.word(real),
            _ => self.word(&value),
        }
        Some(if let Shape::Bool = shape { Value::Bool(value.int() != 0) } else { value })
    }

    fn mask(&mut self, width: i64, cells: [char; 2]) -> Value {
        let held: Vec<u64> = (0..width).map(|_| (self.choose)(Choice::Cell, 1)).collect();
        self.word(held.iter().flat_map(|&cell| [CELL_GAP, cells[cell as usize]]).skip(1).collect::<String>());
        Value::Mask(Mask::new(held.iter().rev().fold(0, |bits, &cell| bits << 1 | u128::from(cell))))
    }

    /// A list of numbers is one line, and any other has a line for each item.
    fn list(&mut self, item: &Shape, length: &Length) -> Option<Value> {
        let len = match length {
            Length::Given(len) => u64::try_from(self.machine.int(len).ok()?).ok()?,
            Length::Until(_) => (self.choose)(Choice::Size, u64::MAX),
        };
        let mut items = Vec::new();
        self.end_line();
        if let Shape::Char(ends) = item {
            return self.letters(len, *ends).inspect(|_| self.end_line());
        }
        for _ in 0..len {
            match (self.value(item, Choice::Item)?, length) {
                (Value::Int(value), Length::Until(mark)) if value == *mark => return Some(self.ended(items)),
                (value, _) => items.push(value),
            }
            if matches!(item, Shape::Bits(..) | Shape::Word | Shape::Record(_)) {
                self.end_line();
            }
        }
        if let Length::Until(mark) = length {
            self.word(mark);
        }
        Some(self.ended(items))
    }

    fn ended(&mut self, items: Vec<Value>) -> Value {
        self.end_line();
        Value::List(items.into())
    }
}
