//! The totals after many steps by repeated squaring, for exact counts and for best paths.

use super::{number, Chain};
use crate::algebra::{Answer, Best, BigBest, Costs, Exact, Goal, Modular, Pass, Semiring};
use crate::base::{Lease, Result, Run};
use crate::engine::Estimate;
use crate::state::Edge;

/// What a product takes: for each pair of its factors' words, and however short they are.
const WORDS_SECONDS: f64 = 1.2e-9;
const PRODUCT_SECONDS: f64 = 2e-8;
const LANE_SECONDS: f64 = 3e-10;
/// What printing takes for the square of a count's words.
const PRINTING_SECONDS: f64 = 3e-9;

fn product_seconds(a_words: f64, b_words: f64) -> f64 {
    PRODUCT_SECONDS + WORDS_SECONDS * a_words * b_words
}

/// How fast an exact count grows, or 0 if that is slower than any exponential. The second and the fourth quarter of
/// some steps add the same bits to an exponential, and the fourth far fewer to a polynomial.
pub(super) fn bits_per_step(chain: &Chain) -> f64 {
    const QUARTER: usize = 256;
    let (mut totals, mut bits) = (vec![1.0; chain.moves.len()], [0.0; 4]);
    for step in 0..4 * QUARTER {
        let through = |edges: &Vec<Edge>| edges.iter().map(|edge| totals[edge.0 as usize] * edge.1 as f64).sum();
        totals = chain.moves.iter().map(through).collect();
        let largest = totals.iter().fold(f64::MIN_POSITIVE, |largest, total| total.abs().max(largest));
        totals.iter_mut().for_each(|total| *total /= largest);
        bits[step / QUARTER] += largest.log2();
    }
    if bits[3] < 4.0 || bits[3] < 0.8 * bits[1] {
        return 0.0;
    }
    bits[3] / QUARTER as f64
}

/// A bound on the sums of some runs, if 64 bits hold it.
fn costs(goal: Goal, runs: &mut dyn Iterator<Item = (&Chain, f64)>) -> Option<Costs<i64>> {
    let size = |edges: &[Edge]| edges.iter().map(|edge| edge.1.unsigned_abs()).max().unwrap_or(0) as f64;
    let mut most = 0.0;
    for (chain, steps) in runs {
        let ending = chain.endings.iter().flatten().map(|ending| ending.1.unsigned_abs()).max().unwrap_or(0);
        most += steps * chain.moves.iter().map(|edges| size(edges)).fold(0.0, f64::max)
            + size(&chain.starts)
            + ending as f64;
    }
    Costs::<i64>::new(goal.sign(), 1 << 60, 1 << 60).filter(|_| most < 1e18 && !goal.counts())
}

/// Whether these steps are quicker one by one than a single squaring.
pub(super) fn is_short(chain: &Chain, steps: f64) -> bool {
    steps * chain.edges() <= (chain.moves.len() as f64).powi(3)
}

/// `digits` are those of the number of steps, highest first.
pub(super) fn estimate(chain: &Chain, digits: &[bool], goal: Goal) -> Estimate {
    let (states, mut path_words, mut seconds) = (chain.moves.len() as f64, 0.0, 0.0);
    if matches!(goal, Goal::Valued(_)) || costs(goal, &mut std::iter::once((chain, number(digits)))).is_some() {
        return Estimate {
            states,
            seconds: states.powi(3) * digits.len() as f64 * LANE_SECONDS,
            bytes: 32.0 * states * states,
        };
    }
    let mut words = if goal == Goal::Count { bits_per_step(chain) / 64.0 } else { 0.0 };
    for (left, &digit) in digits.iter().enumerate().rev() {
        if digit {
            seconds += states.powi(2) * product_seconds(words, path_words);
            path_words += words;
        }
        if left > 0 {
            seconds += states.powi(3) * product_seconds(words, words);
            words *= 2.0;
        }
    }
    seconds += PRINTING_SECONDS * path_words * path_words * chain.rows() as f64;
    Estimate { states, seconds, bytes: states * states * (64.0 + 12.0 * words) + 40.0 * path_words }
}

pub(super) struct Squaring<'a> {
    /// Each run's kind of step, and the digits of its length.
    pub runs: &'a [(usize, Vec<bool>)],
    pub run: &'a Run<'a>,
    /// The estimate of the whole, and of what is done.
    pub seconds: f64,
    pub spent: f64,
}

type Matrix<S> = Vec<Vec<<S as Semiring>::Value>>;

struct OfKinds<'a, 'b>(&'b mut Squaring<'a>, &'b [Chain]);

impl Pass for OfKinds<'_, '_> {
    type Output = Result<Vec<Answer>>;
    const STARTS_NARROW: bool = true;

    fn evaluate<S: Semiring>(&mut self, ring: S) -> Self::Output {
        self.0.totals(ring, self.1)
    }

    fn answers(output: &Self::Output) -> &[Answer] {
        output.as_deref().unwrap_or(&[])
    }
}

impl Squaring<'_> {
    fn product<S: Semiring>(&mut self, ring: S, row: &[S::Value], matrix: &Matrix<S>) -> Result<Vec<S::Value>> {
        let (zero, words) = (ring.zero(), |value| S::heap_bytes(value) as f64 / 8.0);
        let [mut product, mut next] = [(); 2].map(|()| vec![ring.zero(); matrix.len()]);
        for (first, seconds) in row.iter().zip(matrix).filter(|(first, _)| **first != zero) {
            if std::mem::needs_drop::<S::Value>() {
                for (total, second) in product.iter_mut().zip(seconds).filter(|(_, second)| **second != zero) {
                    *total = ring.add(total, &ring.mul(first, second));
                    self.spent += product_seconds(words(first), words(second));
                }
                self.run.tick(Some(self.spent / self.seconds))?;
                continue;
            }
            self.spent += LANE_SECONDS * seconds.len() as f64;
            // A minimum that is taken in place becomes a masked store, which some processors are very slow at.
            let all = next.iter_mut().zip(&product).zip(seconds);
            self.run.vectors().run(
                #[inline(always)]
                || all.for_each(|((next, total), second)| *next = ring.add(total, &ring.mul(first, second))),
            );
            std::mem::swap(&mut product, &mut next);
        }
        self.run.tick(Some(self.spent / self.seconds)).map(|()| product)
    }

    /// The answer of each row of the endings. The kinds differ only in their moves.
    pub fn answers(&mut self, goal: Goal, kinds: &[Chain]) -> Result<Vec<Answer>> {
        match goal {
            Goal::Count => self.totals(Exact, kinds),
            Goal::CountMod(p) => self.totals(Modular(p), kinds),
            Goal::Min | Goal::Max | Goal::Any => {
                match costs(goal, &mut self.runs.iter().map(|(kind, digits)| (&kinds[*kind], number(digits)))) {
                    Some(ring) => self.totals(ring, kinds),
                    None => self.totals(BigBest { sign: goal.sign() }, kinds),
                }
            }
            Goal::Valued(valuation) => valuation.evaluate(&mut OfKinds(self, kinds)),
            Goal::Game | Goal::Grundy => unreachable!("a game has no steps"),
        }
    }

    /// Whether some path has an ending.
    pub fn reaches(&mut self, chain: &Chain) -> Result<bool> {
        Ok(self.totals(Best { sign: 0 }, std::slice::from_ref(chain))?.remove(0).truth())
    }

    fn totals<S: Semiring>(&mut self, ring: S, kinds: &[Chain]) -> Result<Vec<Answer>> {
        let (len, zero) = (kinds[0].moves.len(), ring.zero());
        let push = |row: &mut [S::Value], paths: &S::Value, edges: &[Edge]| {
            edges
                .iter()
                .filter(|_| *paths != zero)
                .for_each(|&(target, weight)| ring.extend(&mut row[target as usize], paths, weight))
        };
        let row = |edges: &Vec<Edge>| {
            let mut row = vec![ring.zero(); len];
            push(&mut row, &ring.one(), edges);
            row
        };
        let (mut paths, mut squares) = (row(&kinds[0].starts), Vec::from_iter(kinds.iter().map(|_| Vec::new())));
        for (kind, digits) in self.runs {
            let (chain, squares) = (&kinds[*kind], &mut squares[*kind]);
            if squares.is_empty() && self.runs.len() > 1 && is_short(chain, number(digits)) {
                for _ in 0..number(digits) as u64 {
                    let before = std::mem::replace(&mut paths, vec![ring.zero(); len]);
                    before.iter().zip(&chain.moves).for_each(|(before, edges)| push(&mut paths, before, edges));
                    self.run.tick(None)?;
                }
                continue;
            }
            for (place, &digit) in digits.iter().rev().enumerate() {
                if place == squares.len() {
                    let last: Option<&mut Option<(Matrix<S>, Lease)>> = squares.last_mut();
                    let before = last.as_deref().and_then(|last| last.as_ref()).map(|last| &last.0);
                    let heap = before.map_or(0, |before| before.iter().flatten().map(S::heap_bytes).sum());
                    let room = self.run.lease((2 * heap + len * len * std::mem::size_of::<S::Value>()) as u128)?;
                    let square = match before {
                        Some(before) => {
                            before.iter().map(|row| self.product(ring, row, before)).collect::<Result<_>>()?
                        }
                        None => chain.moves.iter().map(row).collect(),
                    };
                    // Only a later run would need the earlier squares.
                    last.into_iter().filter(|_| self.runs.len() == 1).for_each(|last| *last = None);
                    squares.push(Some((square, room)));
                }
                if let (true, Some((square, _))) = (digit, &squares[place]) {
                    paths = self.product(ring, &paths, square)?;
                }
            }
        }
        let mut totals = vec![ring.zero(); kinds[0].rows()];
        for (paths, ending) in paths.iter().zip(&kinds[0].endings).filter(|end| *end.0 != zero) {
            ending.iter().for_each(|&(row, weight)| ring.extend(&mut totals[row], paths, weight));
        }
        Ok(totals.iter().map(|total| ring.answer(total)).collect())
    }
}
