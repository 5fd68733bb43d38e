//! Chooses how a run's totals are held, and takes a schedule from its first table to its answer.
//!
//! An exact count is one table for each digit, and a digit is added only when the counts reach it. Digits have
//! spare bits for a pass's growth, and carries move up as the next pass loads them. Where the digits might not
//! fit in memory, or weights outgrow the spare bits, the count is taken one modulus at a time instead.

use super::endings::Endings;
use super::kernel::{workers, Kernel, Source, PADDING};
use super::lanes::{Costs, Digits, Lanes, Residues, MAX_COST};
use super::schedule::{Pass, Schedule};
use crate::algebra::{residues, Answer, Basis, Best, Exact, Goal, Modular, Ring};
use crate::base::{Buffer, Map, Result, Run};
use crate::value::Count;
use std::rc::Rc;

/// With a carry of at most `2^(63 - bits)`, a digit of at least this many bits is loaded below `2^(bits + 1)`.
const LEAST_DIGIT_BITS: f64 = 32.0;

struct Job<'a> {
    schedule: &'a Schedule<'a>,
    endings: &'a Endings<'a>,
    /// Lanes in the largest table.
    len: u128,
    run: &'a Run<'a>,
}

/// An answer for each row of the endings.
pub(super) fn evaluate(schedule: &Schedule, endings: &Endings, goal: Goal, run: &Run) -> Result<Option<Vec<Answer>>> {
    if schedule.is_empty() {
        run.announce("sweep", Some([0.0; 3]))?;
        return Ok(Some((0..endings.rows).map(|_| Answer(None)).collect()));
    }
    let largest = (0..schedule.passes.len()).map(|pass| schedule.size(pass)).max();
    let job = Job { schedule, endings, len: largest.unwrap_or(1).saturating_add(PADDING), run };
    Ok(Some(match goal {
        Goal::Count => job.exact()?.into_iter().map(|total| Exact.answer(total)).collect(),
        Goal::CountMod(p) => {
            job.announce(2, 1.0)?;
            job.residues(p, (0, 1))?.into_iter().map(|total| Modular(p).answer(total)).collect()
        }
        _ => return job.best(goal.sign()),
    }))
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

impl Job<'_> {
    fn bytes(&self, tables: usize) -> u128 {
        self.len.saturating_mul(8 * tables as u128)
    }

    fn announce(&self, tables: usize, repeats: f64) -> Result<()> {
        let work: f64 = (0..self.schedule.passes.len()).map(|pass| self.schedule.work(pass)).sum();
        self.run.announce("sweep", Some([(self.len - PADDING) as f64, work * repeats, self.bytes(tables) as f64]))?;
        self.run.lease(self.bytes(tables)).map(drop)
    }

    /// The share of the work that is done before each pass, where pass `n` costs `repeats(n)` times its work.
    fn shares(&self, repeats: impl Fn(usize) -> f64) -> Vec<f64> {
        let costs = (0..self.schedule.passes.len()).map(|pass| self.schedule.work(pass) * repeats(pass));
        let total: f64 = costs.clone().sum();
        costs.scan(0.0, |done, cost| Some(std::mem::replace(done, *done + cost) / total)).collect()
    }

    /// The last table, for a ring whose values are one lane each. `round` is this run's place among how many.
    fn last_table<L: Lanes>(&self, ring: L, round: (usize, usize)) -> Result<Buffer<'_, i64>> {
        let mut workers = workers(self.schedule, self.run)?;
        let (mut table, mut next) = (Buffer::new(self.len, self.run)?, Buffer::new(self.len, self.run)?);
        table[0] = ring.one();
        for (pass, done) in self.shares(|_| 1.0).into_iter().enumerate() {
            self.run.tick(Some((round.0 as f64 + done) / round.1 as f64))?;
            Kernel::new(ring, self.schedule, pass).run(
                Source::plain(&table),
                &mut next,
                false,
                &mut workers,
                self.run,
            )?;
            std::mem::swap(&mut table, &mut next);
        }
        Ok(table)
    }

    fn residues(&self, p: i64, round: (usize, usize)) -> Result<Vec<i64>> {
        let table = self.last_table(Residues(p), round)?;
        Ok(self.endings.totals(Modular(p), |lane| table[lane]))
    }

    fn best(&self, sign: i64) -> Result<Option<Vec<Answer>>> {
        let Some(costs) = Costs::new(sign, self.schedule.amounts()) else { return Ok(None) };
        self.announce(2, 1.0)?;
        let (table, ring) = (self.last_table(costs, (0, 1))?, Best { sign: sign.into() });
        let read = |lane: usize| if table[lane] <= MAX_COST { table[lane].into() } else { ring.zero() };
        Ok(Some(self.endings.totals(ring, read).into_iter().map(|total| ring.answer(total)).collect()))
    }

    fn exact(&self) -> Result<Vec<Count>> {
        let growth = growth_bits(self.schedule);
        let (bits, digit_bits) = (growth.iter().sum::<f64>(), 62.0 - growth.iter().fold(0.0, |a, b| b.ceil().max(a)));
        let digits = (bits / digit_bits.max(1.0)) as usize + 2;
        if digit_bits >= LEAST_DIGIT_BITS && self.run.has_room(self.bytes(digits + 1) * 9 / 8) {
            self.announce(digits + 1, digits as f64 / 2.0)?;
            return self.by_digits(digit_bits as u32, &self.shares(|pass| 1.0 + (pass * digits / growth.len()) as f64));
        }
        let moduli = residues::moduli(bits + self.endings.bits());
        self.announce(2, moduli.len() as f64)?;
        let found = moduli.iter().enumerate().map(|(round, &p)| self.residues(p, (round, moduli.len())));
        let (found, basis) = (found.collect::<Result<Vec<_>>>()?, Basis::new(&moduli));
        Ok((0..self.endings.rows).map(|row| basis.combine(found.iter().map(|rows| rows[row]))).collect())
    }

    fn by_digits(&self, bits: u32, shares: &[f64]) -> Result<Vec<Count>> {
        let mut workers = workers(self.schedule, self.run)?;
        let (mut digits, mut spare) = (vec![Buffer::new(self.len, self.run)?], Buffer::new(self.len, self.run)?);
        digits[0][0] = 1;
        for (pass, &done) in shares.iter().enumerate() {
            self.run.tick(Some(done))?;
            let (kernel, filled) = (Kernel::new(Digits, self.schedule, pass), digits.len());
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
        }
        let mut totals = vec![Count::default(); self.endings.rows];
        for digit in digits.iter().rev() {
            let higher = std::mem::replace(&mut totals, self.endings.totals(Exact, |lane| digit[lane].into()));
            totals.iter_mut().zip(higher).for_each(|(total, higher)| total.add_scaled(&higher, 1 << bits));
        }
        Ok(totals)
    }
}
