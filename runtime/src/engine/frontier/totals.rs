//! Adds totals up along a stage's moves. A total is some words, so the rest of the engine is written and compiled once.

use super::table::{unrolled, Shard, Table};
use crate::algebra::{Answer, Semiring};
use crate::base::{Result, Run, Vectors};
use crate::value::{Count, Scaled};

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

/// Moves between arrays, each of which adds a run of totals. All is by the target, the left and the right table.
#[derive(Clone, Copy)]
pub struct Stretch<'a> {
    /// Each one's places from the starts, and its amount if it has one.
    pub moves: &'a [([usize; 3], Option<i64>)],
    pub starts: [usize; 3],
    pub strides: [usize; 3],
    pub len: usize,
    pub vectors: Vectors,
}

impl Stretch<'_> {
    /// Gives `add` the words of each total of a run, with those on the left and on the right.
    #[inline(always)]
    fn each_total(
        self,
        places: [usize; 3],
        totals: &mut [u64],
        [left, right]: [&[u64]; 2],
        widths: [usize; 3],
        add: impl Fn(&mut [u64], &[u64], &[u64]),
    ) {
        let start = |side: usize| self.starts[side].wrapping_add(places[side]) * widths[side];
        let [to, a, b] = [start(0), start(1), start(2)];
        let (totals, left, right, len) = (&mut totals[to..], &left[a..], &right[b..], self.len);
        // The first two are constants to the compiler, which then uses vectors.
        match (self.strides, widths[2]) {
            ([1, 1, _], 0) | ([1, 1, 0], _) => strided(totals, left, right, len, widths, [1, 1, 0], add),
            ([1, 1, 1], _) => strided(totals, left, right, len, widths, [1; 3], add),
            (strides, _) => strided(totals, left, right, len, widths, strides, add),
        }
    }
}

#[inline(always)]
fn strided(
    totals: &mut [u64],
    left: &[u64],
    right: &[u64],
    len: usize,
    widths: [usize; 3],
    strides: [usize; 3],
    add: impl Fn(&mut [u64], &[u64], &[u64]),
) {
    let [to, a, b] = [strides[0] * widths[0], strides[1] * widths[1], strides[2] * widths[2]];
    let end = |step: usize, width: usize| len.saturating_sub(1).saturating_mul(step).saturating_add(width);
    let (totals, left, right) =
        (&mut totals[..end(to, widths[0])], &left[..end(a, widths[1])], &right[..end(b, widths[2])]);
    for n in 0..len {
        // SAFETY: each range ends no later than that of the last turn, to which the slices have just been cut.
        unsafe {
            add(
                totals.get_unchecked_mut(n * to..n * to + widths[0]),
                left.get_unchecked(n * a..n * a + widths[1]),
                right.get_unchecked(n * b..n * b + widths[2]),
            )
        }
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
}

/// Exact counts in two's complement. A table has just the words that its stage could need, so none overflows.
pub struct Limbs;

#[inline(always)]
fn sign(limbs: &[u64]) -> u64 {
    (limbs[limbs.len() - 1] as i64 >> 63) as u64
}

/// The bits that hold the size of every total.
fn bits(table: &Table) -> usize {
    let totals = || table.shards.iter().flat_map(|shard| shard.totals.chunks_exact(table.width).take(shard.count));
    let mut limbs =
        (0..table.width).rev().map(|limb| (limb, totals().fold(0, |all, total| all | total[limb] ^ sign(total))));
    limbs.find(|own| own.1 != 0).map_or(1, |(limb, all)| 64 * limb + 65 - all.leading_zeros() as usize)
}

/// `total += limbs * factor`
#[inline(always)]
fn add_product(total: &mut [u64], limbs: &[u64], factor: u64) {
    let mut carry = 0;
    for (place, word) in total.iter_mut().enumerate() {
        let limb = limbs.get(place).copied().unwrap_or(sign(limbs));
        let sum = u128::from(*word) + u128::from(limb) * u128::from(factor) + carry;
        (*word, carry) = (sum as u64, sum >> 64);
    }
}

#[inline(always)]
fn multiply_add(total: &mut [u64], a: &[u64], b: &[u64]) {
    let (long, short) = if a.len() < b.len() { (b, a) } else { (a, b) };
    for place in 0..if sign(short) == 0 { short.len().min(total.len()) } else { total.len() } {
        add_product(&mut total[place..], long, short.get(place).copied().unwrap_or(u64::MAX));
    }
}

#[inline(always)]
fn add_limbs(totals: &mut [u64], [width, before]: [usize; 2], arrivals: Arrivals, left: &Table, factor: Factor) {
    for [target, state, other] in arrivals.each() {
        let (total, own) = (&mut totals[target as usize * width..][..width], left.total_of(state, before));
        match factor {
            Factor::One => add_product(total, own, 1),
            Factor::Amounts(amounts) => multiply_add(total, own, &[amounts[other as usize] as u64]),
            Factor::Totals(right) => multiply_add(total, own, right.total_of(other, right.width)),
        }
    }
}

impl Numbers for Limbs {
    fn unit_words(&self) -> Vec<u64> {
        vec![1]
    }

    fn width_after(&self, left: &Table, factor: Factor, moves: f64) -> usize {
        let more = match factor {
            Factor::One => 0,
            Factor::Amounts(amounts) => {
                64 - amounts.iter().fold(0, |all, own| all | own.unsigned_abs()).leading_zeros() as usize
            }
            Factor::Totals(right) => bits(right),
        };
        (bits(left) + more + moves.log2() as usize + 2).div_ceil(64)
    }

    fn add_moves(&self, totals: &mut [u64], width: usize, arrivals: Arrivals, left: &Table, factor: Factor) {
        match factor {
            #[cfg(not(bitdp_without = "refinements"))]
            Factor::One if width == left.width => unrolled(
                width,
                #[inline(always)]
                |width| add_limbs(totals, [width; 2], arrivals, left, Factor::One),
            ),
            _ => add_limbs(totals, [width, left.width], arrivals, left, factor),
        }
    }

    fn add_runs(&self, totals: &mut [u64], width: usize, stretch: Stretch, left: &Table, right: Option<&Table>) {
        let (own, widths) = (
            [&left.shards[0].totals[..], right.map_or(&[], |right| &right.shards[0].totals[..])],
            [width, left.width, right.map_or(0, |right| right.width)],
        );
        for &(places, amount) in stretch.moves {
            match amount.filter(|&amount| amount != 1) {
                _ if right.is_some() => stretch.each_total(places, totals, own, widths, multiply_add),
                Some(amount) => stretch
                    .each_total(places, totals, own, widths, |total, a, _| multiply_add(total, a, &[amount as u64])),
                None if width != left.width => {
                    stretch.each_total(places, totals, own, widths, |total, a, _| add_product(total, a, 1))
                }
                None => unrolled(
                    width,
                    #[inline(always)]
                    |width| {
                        stretch.each_total(
                            places,
                            totals,
                            own,
                            [width, width, 0],
                            #[inline(always)]
                            |total, a, _| add_product(total, a, 1),
                        )
                    },
                ),
            }
        }
    }

    fn answer_of(&self, total: &[u64]) -> Answer {
        let mut size = vec![0; total.len()];
        multiply_add(&mut size, total, &[sign(total) | 1]);
        Answer::of(Count::from_parts(sign(total) != 0, size))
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
