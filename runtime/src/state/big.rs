//! A part of the state that is an integer of any size. A key holds its number among those seen so far.

use super::key::{IntPart, Layout, Part};
use crate::base::Numbering;
use crate::value::Count;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

#[derive(Default)]
struct Seen {
    values: Numbering<Count>,
    /// Of the values that no list of moves has been charged for.
    bytes: usize,
}

#[derive(Clone)]
pub struct BigPart {
    number: IntPart,
    seen: Arc<Mutex<Seen>>,
}

impl Layout {
    pub fn big(&mut self) -> BigPart {
        let part = BigPart { number: self.int(0, u32::MAX.into()), seen: Arc::default() };
        // A key of zeros must have a value.
        part.seen().values.number(Count::default());
        part
    }
}

impl BigPart {
    fn seen(&self) -> MutexGuard<'_, Seen> {
        self.seen.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Part for BigPart {
    type Value = Count;
    fn holds(&self, _: &Count) -> bool {
        true
    }
    fn get(&self, key: &[u64]) -> Count {
        self.seen().values.items[self.number.get(key) as usize].clone()
    }
    fn put(&self, value: &Count, key: &mut [u64]) {
        let seen = &mut *self.seen();
        let (known, number) = (seen.values.items.len(), seen.values.number(value.clone()));
        seen.bytes += (seen.values.items.len() - known) * (192 + 2 * value.heap_bytes());
        self.number.put(&number.into(), key);
    }
    #[cfg(not(bitdp_export))]
    fn new_bytes(&self) -> usize {
        std::mem::take(&mut self.seen().bytes)
    }
}
