//! What a program takes a table's cells to be, until some lane finds otherwise.

use super::Recurrence;
use crate::base::{declined, Result};
use crate::batch::{Bounds, Readable, HOST, SAFE_REALS};

/// The sizes within which integers are guessed to stay. Each leaves room for some arithmetic in lanes of 32 or of 64 bits.
pub(super) const GUESSES: [i64; 9] =
    [126, 1 << 15, 1 << 24, (1 << 30) - 2, (1 << 31) - 2, 1 << 40, 1 << 56, (1 << 62) - 2, i64::MAX - 1];

#[derive(Clone, Copy)]
pub(super) struct Guess {
    /// The cell of `none`.
    pub least: i64,
    pub size: i64,
    pub has_none: bool,
    /// Whether an entry that several branches read is known wherever they have come.
    pub shares: bool,
    /// Whether some entries fail.
    pub has_failed: bool,
}

impl Guess {
    pub fn size_for(found: u64) -> Result<i64> {
        GUESSES.into_iter().find(|&guess| guess as u64 >= found).ok_or_else(declined)
    }

    /// A size that passes over the next guess, where tracing again is costly.
    pub fn far_past(found: u64) -> u64 {
        [GUESSES[2], GUESSES[3], GUESSES[4], GUESSES[6]]
            .into_iter()
            .map(|guess| guess as u64)
            .find(|&guess| guess >= found)
            .unwrap_or(found)
    }

    /// The cells of each plane, as the host gives them.
    pub fn planes(self, recurrence: &Recurrence) -> Vec<Readable> {
        let Guess { least, size, has_none, has_failed, .. } = self;
        let planes = recurrence.tables.iter().flat_map(|table| {
            let ints = table.most.map_or(Bounds::new(-size, size + 1), |most| Bounds::new(0, most));
            let bounds = if table.storage.is_real { SAFE_REALS } else { ints };
            vec![Readable { source: HOST, least, bounds, has_none, has_failed }; table.storage.cells]
        });
        planes.collect()
    }
}
