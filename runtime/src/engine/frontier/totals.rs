//! Adds totals up along a stage's moves. A total is some words, so the rest of the engine is written and compiled once.

use super::stretch::Stretch;
use super::table::{Shard, Table};
use crate::algebra::{Answer, Semiring};
use crate::base::{Result, Run};
use crate::value::Scaled;

/// What the total on the left of a move is multiplied by.
#[derive(Clone, Copy)]
pub enum Factor<'a> {
    One,
    /// The amount of its pick.
    Amounts(&'a [i64]),
    /// The total of a state on the right.
    Totals(&'a Table<'a>),
}

/// A job's moves into one shard, with the numbers of their targets.
#[derive(Clone, Copy)]
pub struct Arrivals<'a> {
    pub targets: &'a [u32],
    pub moves: &'a [u64],
    pub words: usize,
}

impl<'a> Arrivals<'a> {
    /// Each one's target, its state on the left, and its pick or its state on the right.
    #[inline(always)]
    pub fn each(self) -> impl Iterator<Item = [u32; 3]> + 'a {
        let origins = self.moves.chunks_exact(self.words + 1).map(move |one| one[self.words]);
        self.targets.iter().zip(origins).map(|(&target, origin)| [target, (origin >> 32) as u32, origin as u32])
    }
}

pub trait Numbers: Sync {
    /// The total of the empty state.
    fn unit_words(&self) -> Vec<u64>;

    fn zero_words(&self, width: usize) -> Vec<u64> {
        vec![0; width]
    }

    /// The words that hold any sum over at most so many moves.
    fn width_after(&self, left: &Table, _: Factor, _moves: f64) -> usize {
        left.width
    }

    fn add_moves(&self, totals: &mut [u64], width: usize, arrivals: Arrivals, left: &Table, factor: Factor);

    fn add_runs(&self, totals: &mut [u64], width: usize, stretch: Stretch, left: &Table, right: Option<&Table>);

    fn answer_of(&self, total: &[u64]) -> Answer;

    /// The semiring of its totals, or of their digits, if those are one word.
    #[cfg(not(bitdp_without = "refinements"))]
    fn row_ring(&self) -> Option<&dyn super::halves::RowRing>;

    /// For exact counts, the bits that hold every total of a table, with its sign.
    #[cfg(not(bitdp_without = "refinements"))]
    fn exact_bits(&self, _: &Table) -> Option<usize> {
        None
    }
}

/// A semiring's value, as words.
pub trait Packed: Sized {
    const WORDS: usize;
    fn unpacked(bits: u128) -> Self;
    fn packed(&self) -> u128;

    #[inline(always)]
    fn from_words(words: &[u64]) -> Self {
        Self::unpacked(u128::from(words[0]) | if Self::WORDS > 1 { u128::from(words[1]) << 64 } else { 0 })
    }

    #[inline(always)]
    fn write_words(&self, words: &mut [u64]) {
        words[Self::WORDS - 1] = (self.packed() >> 64) as u64;
        words[0] = self.packed() as u64;
    }
}

impl Packed for i64 {
    const WORDS: usize = 1;
    #[inline(always)]
    fn unpacked(bits: u128) -> Self {
        bits as i64
    }
    #[inline(always)]
    fn packed(&self) -> u128 {
        *self as u128
    }
}

#[cfg(not(bitdp_without = "refinements"))]
impl Packed for i32 {
    const WORDS: usize = 1;
    #[inline(always)]
    fn unpacked(bits: u128) -> Self {
        bits as i32
    }
    #[inline(always)]
    fn packed(&self) -> u128 {
        u128::from(*self as u32)
    }
}

impl Packed for i128 {
    const WORDS: usize = 2;
    #[inline(always)]
    fn unpacked(bits: u128) -> Self {
        bits as i128
    }
    #[inline(always)]
    fn packed(&self) -> u128 {
        *self as u128
    }
}

#[cfg(not(bitdp_export))]
impl Packed for f64 {
    const WORDS: usize = 1;
    #[inline(always)]
    fn unpacked(bits: u128) -> Self {
        f64::from_bits(bits as u64)
    }
    #[inline(always)]
    fn packed(&self) -> u128 {
        self.to_bits().into()
    }
}

impl Packed for Scaled {
    const WORDS: usize = 2;
    #[inline(always)]
    fn unpacked(bits: u128) -> Self {
        Scaled::of_code(bits as i128)
    }
    #[inline(always)]
    fn packed(&self) -> u128 {
        self.code() as u128
    }
}

pub struct InRing<S>(pub S);

fn words_of<V: Packed>(value: V) -> Vec<u64> {
    let mut words = vec![0; V::WORDS];
    value.write_words(&mut words);
    words
}

impl<S: Semiring> Numbers for InRing<S>
where
    S::Value: Packed,
{
    fn unit_words(&self) -> Vec<u64> {
        words_of(self.0.one())
    }

    fn zero_words(&self, _: usize) -> Vec<u64> {
        words_of(self.0.zero())
    }

    fn add_moves(&self, totals: &mut [u64], _: usize, arrivals: Arrivals, left: &Table, factor: Factor) {
        let (ring, width) = (self.0, S::Value::WORDS);
        let weights: Vec<_> = if let Factor::Amounts(amounts) = factor { amounts } else { &[] }
            .iter()
            .map(|&own| ring.weight(own))
            .collect();
        for [target, state, other] in arrivals.each() {
            let (words, own) =
                (&mut totals[target as usize * width..][..width], Packed::from_words(left.total_of(state, width)));
            let more = match factor {
                Factor::One => own,
                Factor::Amounts(_) => ring.mul(&own, &weights[other as usize]),
                Factor::Totals(right) => ring.mul(&own, &Packed::from_words(right.total_of(other, width))),
            };
            ring.add(&Packed::from_words(words), &more).write_words(words);
        }
    }

    fn add_runs(&self, totals: &mut [u64], _: usize, stretch: Stretch, left: &Table, right: Option<&Table>) {
        let (ring, width, left) = (self.0, S::Value::WORDS, &left.shards[0].totals[..]);
        let add =
            move |total: &mut [u64], more: S::Value| ring.add(&Packed::from_words(total), &more).write_words(total);
        stretch.vectors.run(
            #[inline(always)]
            || {
                for &(places, amount) in stretch.moves {
                    match (right, amount.map(|amount| ring.weight(amount)).filter(|weight| *weight != ring.one())) {
                        (Some(right), _) => stretch.each_total(
                            places,
                            totals,
                            [left, &right.shards[0].totals],
                            [width; 3],
                            #[inline(always)]
                            |total, a, b| add(total, ring.mul(&Packed::from_words(a), &Packed::from_words(b))),
                        ),
                        (_, Some(weight)) => stretch.each_total(
                            places,
                            totals,
                            [left, &[]],
                            [width, width, 0],
                            #[inline(always)]
                            |total, a, _| add(total, ring.mul(&Packed::from_words(a), &weight)),
                        ),
                        _ => stretch.each_total(
                            places,
                            totals,
                            [left, &[]],
                            [width, width, 0],
                            #[inline(always)]
                            |total, a, _| add(total, Packed::from_words(a)),
                        ),
                    }
                }
            },
        )
    }

    fn answer_of(&self, total: &[u64]) -> Answer {
        self.0.answer(&Packed::from_words(total))
    }

    #[cfg(not(bitdp_without = "refinements"))]
    fn row_ring(&self) -> Option<&dyn super::halves::RowRing> {
        if S::Value::WORDS == 1 {
            Some(self)
        } else {
            None
        }
    }
}

impl<'a> Table<'a> {
    /// That of the empty state.
    pub fn first(words: usize, numbers: &dyn Numbers, run: &'a Run) -> Result<Table<'a>> {
        let (mut shard, one) = (Shard::new(run)?, numbers.unit_words());
        shard.count = 1;
        shard.keys.fill_to(words, 0)?;
        one.iter().try_for_each(|&word| shard.totals.push(word))?;
        Ok(Table { shards: vec![shard], words, width: one.len() })
    }
}
