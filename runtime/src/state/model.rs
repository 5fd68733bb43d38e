//! A spec's paths as the general engines see them: keys, and functions that list the moves between them.

use super::index::Index;
use super::key::Part;
use crate::algebra::{Goal, Semiring};
use crate::base::{At, Error, Result, Run, Stack};
use crate::value::Count;

/// Target keys, each followed by its move's weight.
pub struct Moves<'a> {
    pub(crate) words: usize,
    pub(crate) entries: Stack<'a, u64>,
}

impl<'a> Moves<'a> {
    pub(crate) fn new(words: usize, run: &'a Run) -> Result<Self> {
        Ok(Moves { words, entries: Stack::new(run)? })
    }

    #[inline(always)]
    pub fn push<P: Part>(&mut self, parts: &P, state: &P::Value, weight: i64) -> Result<()> {
        #[cfg(not(bitdp_export))]
        if let bytes @ 1.. = parts.new_bytes() {
            self.entries.lease.grow(bytes as u128)?;
        }
        #[cfg(not(bitdp_export))]
        if self.words == 1 {
            let mut key = [0];
            parts.put(state, &mut key);
            return self.entries.push(key[0]).and_then(|()| self.entries.push(weight as u64));
        }
        let first = self.entries.len();
        for _ in 0..self.words {
            self.entries.push(0)?;
        }
        parts.put(state, &mut self.entries[first..]);
        self.entries.push(weight as u64)
    }

    /// Appends each move to `edges`. A target that is new joins the states.
    pub(super) fn number(&self, states: &mut Index, edges: &mut Stack<(u32, i64)>) -> Result<()> {
        self.iter().try_for_each(|(key, weight)| edges.push((states.insert(key)?.0 as u32, weight)))
    }

    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = (&[u64], i64)> {
        self.entries.chunks_exact(self.words + 1).map(|entry| (&entry[..self.words], entry[self.words] as i64))
    }
}

type Append<'a> = dyn Fn(&[u64], i64, &mut Moves) -> Result<()> + 'a;
type SharedAppend<'a> = dyn Fn(&[u64], i64, &mut Moves) -> Result<()> + Sync + 'a;

/// Appends the moves out of a state at a step. The fields have names because, before Rust 1.89, a closure that is borrowed
/// in a tuple variant is dropped at the end of its `let`.
#[derive(Clone, Copy)]
pub enum Expand<'a> {
    Shared {
        append: &'a SharedAppend<'a>,
    },
    /// For one thread only, as when reading a table may fill it.
    Local {
        append: &'a Append<'a>,
    },
}

impl<'a> Expand<'a> {
    pub(super) fn shared(self) -> Option<&'a SharedAppend<'a>> {
        if let Expand::Shared { append } = self {
            Some(append)
        } else {
            None
        }
    }

    #[inline]
    pub(crate) fn append(self, key: &[u64], step: i64, moves: &mut Moves) -> Result<()> {
        match self {
            Expand::Shared { append } => append(key, step, moves),
            Expand::Local { append } => append(key, step, moves),
        }
    }
}

#[cfg(not(bitdp_without = "lanes"))]
type Traced<'a> = &'a dyn super::traced::Compile;
#[cfg(bitdp_without = "lanes")]
type Traced<'a> = &'a ();

/// The weight of ending in a state, if a path may end there.
pub type Accept<'a> = &'a dyn Fn(&[u64]) -> Result<Option<i64>>;

#[derive(Clone, Copy)]
pub struct Model<'a> {
    pub goal: Goal,
    /// Where the aggregate stands in the spec.
    pub at: At,
    pub words: usize,
    pub starts: &'a dyn Fn(&mut Moves) -> Result<()>,
    pub moves: Expand<'a>,
    /// The same moves, for vector lanes.
    pub traced: Option<Traced<'a>>,
    pub accept: Accept<'a>,
    pub describe: &'a dyn Fn(&[u64]) -> String,
}

impl Model<'_> {
    pub(crate) fn start_moves<'r>(&self, run: &'r Run) -> Result<Moves<'r>> {
        let mut moves = Moves::new(self.words, run)?;
        (self.starts)(&mut moves).map(|()| moves)
    }

    /// Replaces `moves` by those out of `key`.
    pub(crate) fn expand(&self, key: &[u64], step: i64, moves: &mut Moves) -> Result<()> {
        moves.entries.truncate(0);
        self.moves.append(key, step, moves)
    }

    /// The total of the one path, if any, that ends at once in `key`.
    pub(crate) fn ended<S: Semiring>(&self, ring: S, key: &[u64]) -> Result<S::Value> {
        Ok((self.accept)(key)?.map_or(ring.zero(), |amount| ring.weight(amount)))
    }

    pub(crate) fn cycle(&self, key: &[u64]) -> Error {
        cycle(&(self.describe)(key), self.at)
    }
}

pub fn cycle(state: &str, at: At) -> Error {
    at.fault(format_args!("the moves form a cycle through the state {state}, so this has no value"))
}

pub fn invalid_start(at: At) -> Error {
    at.fault(format_args!("the game's start is not a valid state"))
}

pub fn step_count(steps: Count, at: At) -> Result<Count> {
    if steps >= Count::default() {
        return Ok(steps);
    }
    Err(at.fault(format_args!("`steps` is {steps}, which is negative")))
}

pub fn describe(parts: &[(&str, &dyn crate::io::Show)]) -> String {
    let mut text = Vec::new();
    for (name, value) in parts {
        text.extend(if text.is_empty() { format!("{name} = ") } else { format!(", {name} = ") }.bytes());
        value.show(&mut text);
    }
    String::from_utf8_lossy(&text).into_owned()
}
