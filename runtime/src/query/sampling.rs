//! Draws paths in exact proportion to their weights.
//!
//! A draw is one random integer below the count, and its path is the one that covers that integer when all paths are
//! laid end to end in the order of listing. Many draws walk together, a step at a time, so that they share the moves of
//! a state and read the backward values' layers in order. Under `sum` a draw takes a new random number for each move.

use super::path::Maker;
use super::walk::Walk;
use super::{refusal, Sink};
use crate::base::{Result, Run, Stack};
use crate::engine::{Measure, Problem, Task};
use crate::state::Details;
use crate::value::real::from_bits;
use crate::value::{magnitude, Count, Scaled};

/// The most draws in a batch, and the most words in their paths.
const BATCH: usize = 1 << 12;
const BATCH_WORDS: usize = 1 << 22;

/// SplitMix64. A seed must repeat its draws for ever, so this cannot change.
struct Random(u64);

impl Random {
    fn word(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    /// Takes as many bits as `end` has, until they are below it.
    fn below(&mut self, end: &Count) -> Count {
        loop {
            let widths = (1..=end.bits()).rev().step_by(64).map(|left| left.min(64));
            let drawn = Count::from_parts(false, widths.map(|width| self.word() >> (64 - width)).collect());
            if drawn < *end {
                return drawn;
            }
        }
    }
}

struct Draw<'a> {
    /// Its place among the ways to finish from its last state.
    rank: Count,
    keys: Stack<'a, u64>,
    weights: Stack<'a, i64>,
    has_ended: bool,
}

impl Draw<'_> {
    fn last(&self, words: usize) -> &[u64] {
        &self.keys[self.keys.len().saturating_sub(words)..]
    }
}

/// Moves on some draws that are in one state, in the order of their ranks.
fn advance(walk: &mut Walk, draws: &mut [&mut Draw], words: usize) -> Result<()> {
    let (key, len) = (draws[0].last(words).to_vec(), draws[0].weights.len());
    let (mut draws, mut passed) = (draws.iter_mut().peekable(), Count::default());
    walk.choices(&key, len, |choice| {
        passed.add_scaled(&choice.rest, choice.weight);
        while let Some(draw) = draws.next_if(|draw| draw.rank < passed) {
            draw.rank.add_scaled(&passed, -1);
            draw.rank.add_scaled(&choice.rest, choice.weight);
            let (_, mut rank) = draw.rank.parts();
            magnitude::divide_small(&mut rank, choice.weight as u64);
            (draw.rank, draw.has_ended) = (Count::from_parts(false, rank), choice.target.is_none());
            choice.target.unwrap_or(&[]).iter().try_for_each(|&word| draw.keys.push(word))?;
            draw.weights.push(choice.weight)?;
        }
        Ok(draws.peek().is_some())
    })?;
    assert!(draws.peek().is_none(), "a state's total is the sum over its choices");
    Ok(())
}

/// The bits of a rank that stands for a share of 1.
const SHARE_BITS: u32 = 53;

/// `advance` for real weights, where a rank is a share.
fn advance_by_chance(walk: &mut Walk, draws: &mut [&mut Draw], words: usize) -> Result<()> {
    let (key, len) = (draws[0].last(words).to_vec(), draws[0].weights.len());
    let (mut choices, mut total) = (Vec::new(), Scaled::of(0.0));
    walk.choices(&key, len, |choice| {
        let rest = choice.target.map_or(Scaled::of(1.0), |_| Scaled::of_answer(&choice.rest));
        total = total.plus(rest.times(Scaled::of(from_bits(choice.weight))));
        choices.push((total, choice.target.map(<[u64]>::to_vec), choice.weight));
        Ok(true)
    })?;
    for draw in draws {
        let rank = draw.rank.to_i128() as u64;
        let share = rank as f64 / (1u64 << SHARE_BITS) as f64;
        let (_, target, weight) = &choices[choices.partition_point(|choice| choice.0.share_of(total) <= share)];
        (draw.rank, draw.has_ended) = (((Random(rank).word() >> (64 - SHARE_BITS)) as i64).into(), target.is_none());
        target.iter().flatten().try_for_each(|&word| draw.keys.push(word))?;
        draw.weights.push(*weight)?;
    }
    Ok(())
}

type Advance = fn(&mut Walk, &mut [&mut Draw], usize) -> Result<()>;

fn finish(walk: &mut Walk, draws: &mut [Draw], advance: Advance, words: usize, run: &Run) -> Result<()> {
    let mut going: Vec<&mut Draw> = draws.iter_mut().collect();
    while !going.is_empty() {
        going.sort_unstable_by(|a, b| (a.last(words), &a.rank).cmp(&(b.last(words), &b.rank)));
        let mut rest = &mut going[..];
        while let Some(first) = rest.first() {
            run.tick(None)?;
            let together;
            let count = rest.iter().take_while(|draw| draw.last(words) == first.last(words)).count();
            (together, rest) = rest.split_at_mut(count);
            advance(walk, together, words)?;
        }
        going.retain(|draw| !draw.has_ended);
    }
    Ok(())
}

/// Draws until the sink has had enough. `expected` is a guess at when that is, and changes no draw.
pub(super) fn sample(
    problem: &Problem,
    details: &Details,
    seed: u64,
    expected: u64,
    run: &Run,
    sink: Sink,
) -> Result<()> {
    let task = &Task::new(problem, run);
    let (mut walk, mut random) = (Walk::new(task, details, Measure::Mass)?, Random(seed));
    let (mut total, words, maker) = (Count::default(), problem.model.words, Maker::new(problem, details, run)?);
    let counts = problem.model.goal.counts();
    walk.choices(&[], 0, |start| {
        if start.weight < 0
            || if counts { start.rest < Count::default() } else { Scaled::of_answer(&start.rest).is_lost() }
        {
            return Err(refusal(
                "cannot sample: an accepted path has a negative weight on it, which is no chance".into(),
            ));
        }
        match counts {
            true => total.add_scaled(&start.rest, start.weight),
            false => total = (1 << SHARE_BITS).into(),
        }
        Ok(true)
    })?;
    let path_words = (walk.steps.unwrap_or(0) + 16) * (words + 1) + total.bits() as usize / 32;
    let (most, mut count) = ((BATCH_WORDS / path_words).clamp(1, BATCH), expected.min(BATCH as u64) as usize);
    while total != Count::default() {
        count = count.min(most);
        while count > 1 && !run.has_room((32 * count * path_words) as u128) {
            count /= 2;
        }
        let new = |rank| Ok(Draw { rank, keys: Stack::new(run)?, weights: Stack::new(run)?, has_ended: false });
        let mut draws = (0..count).map(|_| new(random.below(&total))).collect::<Result<Vec<_>>>()?;
        finish(&mut walk, &mut draws, if counts { advance } else { advance_by_chance }, words, run)?;
        if !draws.iter().all(|draw| sink(maker.path(draw.keys.chunks_exact(words), draw.weights.iter().copied()))) {
            break;
        }
        count *= 4;
    }
    Ok(())
}
