//! Chooses how a run's totals are held, and takes a schedule from its first table to its answer.
//!
//! An exact count is one table for each digit, and a digit is added only when the counts reach it. Digits have
//! spare bits for a pass's growth, and carries move up as the next pass loads them. Where the digits might not
//! fit in memory, or weights outgrow the spare bits, the count is taken one modulus at a time instead.

use super::endings::Endings;
use super::kernel::{workers, Kernel, Source, PADDING};
use super::schedule::{Pass, Schedule};
use crate::algebra::exact::{by_residues, Range};
use crate::algebra::{Answer, BigBest, Costs, Exact, Goal, LanePass, Lanes, Modular, Semiring, Valuation, Wrapping};
use crate::base::{Buffer, Map, Result, Run, Vectors};
use crate::engine::{kept_in_range, require, Attempt, Estimate, Offer, Task};
use crate::value::Count;
use std::rc::Rc;

/// With a carry of at most `2^(63 - bits)`, a digit of at least this many bits is loaded below `2^(bits + 1)`.
const LEAST_DIGIT_BITS: f64 = 32.0;

/// What a pass over one table takes, however small.
const PASS_SECONDS: f64 = 3e-7;
const MAX_COST: u128 = 1 << 60;

#[cfg(not(bitdp_export))]
type Watch<'a> = &'a dyn Fn(usize, &dyn Fn(&Endings) -> Vec<Answer>) -> Result<()>;

pub(super) struct Job<'a> {
    schedule: &'a Schedule<'a>,
    endings: &'a Endings<'a>,
    /// Lanes in the largest table.
    len: u128,
    run: &'a Run<'a>,
    /// Is told each number of passes that are done, with a way to sum their table.
    #[cfg(not(bitdp_export))]
    pub watch: Watch<'a>,
}

#[derive(Clone, Copy)]
pub(super) enum Numbers {
    /// The bits of each, and at most how many.
    Digits(u32, usize),
    /// A bound on the count's bits.
    Moduli(f64),
    Modulo(i64),
    Best(Costs<i64>, i64),
    Valued(Valuation),
}

/// `pick` makes the result from an answer for each row of the endings.
pub(super) fn offer<'a, T: 'a>(
    schedule: Schedule<'a>,
    endings: Endings<'a>,
    task: &'a Task,
    pick: fn(Vec<Answer>) -> T,
) -> Attempt<Offer<'a, T>> {
    let job = Job::new(&schedule, &endings, task.run);
    let numbers = job.numbers(task.model.goal)?;
    Offer::sized(job.estimate(numbers), move || Ok(pick(Job::new(&schedule, &endings, task.run).answers(numbers)?)))
}

/// "No path" is never clamped, and so drifts by as much as a path's sum can.
pub(super) fn costs<'a>(sign: i64, amounts: impl Iterator<Item = &'a i64>) -> Attempt<Costs<i64>> {
    let most: u128 = amounts.map(|amount| u128::from(amount.unsigned_abs())).sum();
    require(most <= MAX_COST, "a sum of weights may pass 60 bits")?;
    Ok(Costs::<i64>::new(sign, MAX_COST, MAX_COST).expect("a word has room for that"))
}

/// For each pass, a bound on the bits that it adds to a count. The margin covers rounding.
pub(super) fn growth_bits(schedule: &Schedule) -> Vec<f64> {
    let mut known = Map::default();
    let of_pass = |pass: &Pass| {
        let weights = (!pass.weights.is_empty()).then_some(Rc::as_ptr(&pass.weights));
        *known.entry((Rc::as_ptr(&pass.phase), weights)).or_insert_with(|| {
            let size = |amounts: &Vec<i64>| amounts.iter().map(|&amount| (amount as f64).abs().max(1.0)).product();
            pass.phase.growth(&pass.weights.iter().map(size).collect::<Vec<f64>>()).log2() + 1e-6
        })
    };
    // Weights can push a bound past `f64`; then every column of a pass counts as 16 tallies of 64 bits.
    schedule.passes.iter().map(of_pass).map(|bits| if bits < 1e4 { bits } else { 7e4 }).collect()
}

impl LanePass for &Job<'_> {
    type Output = Result<Vec<Answer>>;

    fn with<L: Lanes<Cell = i64>>(self, ring: L) -> Self::Output {
        Ok(self.totals(ring, ring, |cell| cell, (0, 1))?.iter().map(|total| ring.answer(total)).collect())
    }
}

impl<'a> Job<'a> {
    pub fn new(schedule: &'a Schedule, endings: &'a Endings, run: &'a Run) -> Self {
        let largest = (0..schedule.passes.len()).map(|pass| schedule.size(pass)).max().filter(|_| !schedule.is_empty());
        Job {
            schedule,
            endings,
            len: largest.unwrap_or(0).saturating_add(PADDING),
            run,
            #[cfg(not(bitdp_export))]
            watch: &|_, _| Ok(()),
        }
    }

    /// One of the tables is the spare.
    fn bytes(&self, tables: usize) -> u128 {
        #[cfg(not(bitdp_export))]
        let tables = tables
            + if self.schedule.middle.is_some_and(|passes| passes < self.schedule.passes.len()) {
                tables - 1
            } else {
                0
            };
        self.len.saturating_mul(8 * tables as u128)
    }

    pub fn numbers(&self, goal: Goal) -> Attempt<Numbers> {
        Ok(match goal {
            Goal::Count => {
                let growth = growth_bits(self.schedule);
                let (bits, each) = (growth.iter().sum::<f64>(), 62.0 - growth.iter().fold(0.0, |a, b| b.ceil().max(a)));
                let digits = (bits / each.max(1.0)) as usize + 2;
                if each >= LEAST_DIGIT_BITS && self.run.has_room(self.bytes(digits + 1) / 8 * 9) {
                    return Ok(Numbers::Digits(each as u32, digits));
                }
                #[cfg(not(bitdp_export))]
                let bits = self.schedule.middle.map_or(bits, |_| 2.0 * bits + (self.len as f64).log2());
                Numbers::Moduli(bits + self.endings.bits())
            }
            Goal::CountMod(p) => Numbers::Modulo(p),
            Goal::Min | Goal::Max | Goal::Any => {
                Numbers::Best(costs(goal.sign(), self.schedule.amounts())?, goal.sign())
            }
            Goal::Valued(valuation) => Numbers::Valued(valuation),
            Goal::Game | Goal::Grundy => unreachable!("a game has no steps"),
        })
    }

    pub fn estimate(&self, numbers: Numbers) -> Estimate {
        let (tables, repeats) = match numbers {
            _ if self.len == PADDING => return Estimate::default(),
            Numbers::Digits(_, digits) => (digits + 1, digits as f64 / 2.0),
            Numbers::Moduli(bits) => (2, (bits / 62.0).ceil()),
            Numbers::Modulo(_) | Numbers::Best(..) | Numbers::Valued(_) => (2, 1.0),
        };
        // Work is counted in the widest vectors.
        let vectors = if self.run.vectors().available() > Vectors::Avx2 { 1.0 } else { 2.0 };
        let passes = (0..self.schedule.passes.len())
            .map(|pass| PASS_SECONDS + self.run.seconds(vectors * self.schedule.work(pass)));
        Estimate {
            states: (self.len - PADDING) as f64,
            seconds: passes.sum::<f64>() * repeats,
            bytes: self.bytes(tables) as f64,
        }
    }

    /// One for each row of the endings.
    pub fn answers(&self, numbers: Numbers) -> Attempt<Vec<Answer>> {
        let rows = self.endings.rows;
        Ok(match numbers {
            _ if self.len == PADDING => (0..rows).map(|_| Answer(None)).collect(),
            Numbers::Digits(bits, most) => self.by_digits(bits, most)?.into_iter().map(Answer::of).collect(),
            Numbers::Moduli(bits) => {
                let counts = by_residues(Range::within(bits), rows, 62, |p, round| self.residues(p, round))?;
                counts.into_iter().map(Answer::of).collect()
            }
            Numbers::Modulo(p) => self.residues(p, (0, 1))?.into_iter().map(Answer::of).collect(),
            Numbers::Best(costs, sign) => self
                .totals(costs, BigBest { sign }, |cell| costs.answer(&cell).0, (0, 1))?
                .into_iter()
                .map(Answer)
                .collect(),
            Numbers::Valued(valuation) => {
                let answers = valuation.in_lanes(self)?;
                answers.iter().try_for_each(|answer| kept_in_range(Goal::Valued(valuation), &answer.0))?;
                answers
            }
        })
    }

    /// The share of the work that is done before each pass, where pass `n` costs `repeats(n)` times its work.
    fn shares(&self, repeats: impl Fn(usize) -> f64) -> Vec<f64> {
        let costs = (0..self.schedule.passes.len()).map(|pass| self.schedule.work(pass) * repeats(pass));
        let total: f64 = costs.clone().sum();
        costs.scan(0.0, |done, cost| Some(std::mem::replace(done, *done + cost) / total)).collect()
    }

    /// Takes the passes in a ring whose values are one lane each, and sums the endings in `outer`, to which `lift` takes a
    /// lane. `round` is this run's place among how many.
    fn totals<L: Semiring<Value = i64>, S: Semiring>(
        &self,
        ring: L,
        outer: S,
        lift: impl Fn(i64) -> S::Value,
        round: (usize, usize),
    ) -> Result<Vec<S::Value>> {
        let mut workers = workers(self.schedule, self.run)?;
        let (mut table, mut next) = (Buffer::new(self.len, self.run)?, Buffer::new(self.len, self.run)?);
        table[0] = ring.one();
        #[cfg(not(bitdp_export))]
        let mut meeting = super::middle::Meeting::of(self.schedule, self.run);
        for (pass, done) in self.shares(|_| 1.0).into_iter().enumerate() {
            self.run.tick(Some((round.0 as f64 + done) / round.1 as f64))?;
            #[cfg(not(bitdp_export))]
            meeting.iter_mut().try_for_each(|meeting| meeting.see(pass, std::slice::from_ref(&table)))?;

            Kernel::new(ring, self.schedule, pass).run(
                Source::plain(&table),
                &mut next,
                false,
                &mut workers,
                self.run,
            )?;
            std::mem::swap(&mut table, &mut next);
            #[cfg(not(bitdp_export))]
            (self.watch)(pass + 1, &|endings| {
                endings.totals(outer, |lane| lift(table[lane])).iter().map(|total| outer.answer(total)).collect()
            })?;
        }
        #[cfg(not(bitdp_export))]
        if let Some(meeting) = meeting {
            table[0] = meeting.total(ring, std::slice::from_ref(&table), 0)?;
        }
        Ok(self.endings.totals(outer, |lane| lift(table[lane])))
    }

    fn residues(&self, p: i64, round: (usize, usize)) -> Result<Vec<i64>> {
        self.totals(Modular(p), Modular(p), |cell| cell, round)
    }

    fn by_digits(&self, bits: u32, most: usize) -> Result<Vec<Count>> {
        let shares = self.shares(|pass| 1.0 + (pass * most / self.schedule.passes.len()) as f64);
        let mut workers = workers(self.schedule, self.run)?;
        let (mut digits, mut spare) = (vec![Buffer::new(self.len, self.run)?], Buffer::new(self.len, self.run)?);
        digits[0][0] = 1;
        #[cfg(not(bitdp_export))]
        let mut meeting = super::middle::Meeting::of(self.schedule, self.run);
        for (pass, &done) in shares.iter().enumerate() {
            self.run.tick(Some(done))?;
            #[cfg(not(bitdp_export))]
            meeting.iter_mut().try_for_each(|meeting| meeting.see(pass, &digits))?;

            let (kernel, filled) = (Kernel::new(Wrapping::<i64>::default(), self.schedule, pass), digits.len());
            if workers.iter_mut().fold(0, |all, worker| all | std::mem::take(&mut worker.magnitude)) >> bits != 0 {
                digits.push(Buffer::new(self.len, self.run)?);
            }
            // From the top down, so that a digit's table is free once it and the one above have been read.
            for digit in (0..digits.len()).rev() {
                let top = digit + 1 == digits.len();
                let source = Source {
                    own: &digits[digit.min(filled - 1)],
                    keep: if digit == filled {
                        0
                    } else if top {
                        -1
                    } else {
                        (1 << bits) - 1
                    },
                    below: &digits[digit.saturating_sub(1)],
                    shift: bits,
                    take: -i64::from(digit > 0),
                };
                kernel.run(source, &mut spare, top, &mut workers, self.run)?;
                std::mem::swap(&mut digits[digit], &mut spare);
            }
            #[cfg(not(bitdp_export))]
            (self.watch)(pass + 1, &|endings| endings.counts(&digits, bits).into_iter().map(Answer::of).collect())?;
        }
        #[cfg(not(bitdp_export))]
        if let Some(meeting) = meeting {
            return meeting.total(Exact, &digits, bits).map(|total| self.endings.totals(Exact, |_| total.clone()));
        }
        Ok(self.endings.counts(&digits, bits))
    }
}
