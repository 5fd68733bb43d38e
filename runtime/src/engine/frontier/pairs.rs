//! The pairs of states that a join has to try.
//!
//! Both sides are sorted by the entities that they share, and split on one at a time. Ranges that do not fit each
//! other are then passed over whole.

use super::fields::Fields;
use super::plan::Stage;
use super::table::Table;
use crate::base::{Result, Run, Stack};
use std::ops::Range;

/// A block with no more pairs than this is quicker to try than to split.
const SMALL_BLOCK: usize = 24;

/// Some places on the left, each with all of some on the right.
pub type Block = [Range<usize>; 2];

/// Each side's states, with their shared entities above their numbers.
pub type Sides<'a> = [Stack<'a, u64>; 2];

/// A shared entity's place in a sorted word, its greatest value, and for a counter the bounds of the sum.
type Digit = (u32, u64, Option<[u64; 2]>);

pub struct Blocks {
    digits: Vec<Digit>,
    /// Each with the number of digits that it agrees on.
    waiting: Vec<(Block, usize)>,
}

pub fn sorted_sides<'a>(
    stage: &Stage,
    fields: &Fields,
    tables: [&Table; 2],
    run: &'a Run,
) -> Result<(Sides<'a>, Blocks)> {
    let (mut digits, mut shift, mut sides) = (Vec::new(), 64, [Stack::new(run)?, Stack::new(run)?]);
    for &(entity, bounds) in &stage.shared {
        let ones = fields.of[entity].ones;
        if shift < 32 + ones.count_ones() {
            break;
        }
        shift -= ones.count_ones();
        digits.push((shift % 64, ones, bounds));
    }
    for (side, table) in sides.iter_mut().zip(tables) {
        for state in table.states() {
            let own = stage.shared.iter().map(|shared| fields.of[shared.0]).zip(&digits);
            side.push(own.fold(state.into(), |all, (field, digit)| {
                all | field.read(table.key_of(state, table.words)[field.word]) << digit.0
            }))?;
        }
        side.sort_unstable();
    }
    let waiting = vec![([0..sides[0].len(), 0..sides[1].len()], 0)];
    Ok((sides, Blocks { digits, waiting }))
}

impl Blocks {
    /// The next, with at most this many pairs.
    pub fn next_block(&mut self, sides: &Sides, most: usize) -> Option<Block> {
        loop {
            let ([left, right], depth) = self.waiting.pop()?;
            let pairs = left.len() * right.len();
            if let Some(&(shift, ones, bounds)) = self.digits.get(depth).filter(|_| pairs > SMALL_BLOCK) {
                let runs = |side: usize, mut rest: Range<usize>| {
                    std::iter::from_fn(move || {
                        let (words, start) = (&sides[side][rest.clone()], rest.start);
                        let value = words.first()? >> shift & ones;
                        rest.start += words.partition_point(|word| word >> shift & ones == value);
                        Some((value, start..rest.start))
                    })
                };
                for (a, left) in runs(0, left) {
                    let fitting = runs(1, right.clone())
                        .filter(|&(b, _)| bounds.map_or(a == b, |[low, high]| (low..=high).contains(&(a + b))));
                    self.waiting.extend(fitting.map(|(_, right)| ([left.clone(), right], depth + 1)));
                }
            } else if pairs <= most {
                return Some([left, right]);
            } else {
                let (side, mut halves) =
                    (usize::from(right.len() > left.len()), [[left.clone(), right.clone()], [left, right]]);
                let middle = (halves[0][side].start + halves[0][side].end) / 2;
                (halves[0][side].start, halves[1][side].end) = (middle, middle);
                self.waiting.extend(halves.map(|half| (half, depth)));
            }
        }
    }
}
