//! What a pass has taken so far, and what that says of the rest.
//!
//! An order's own estimate knows little of what the rules forbid. So its logarithms are scaled to agree with the moves
//! that have been made.

use super::elimination::{Elimination, STAGE_WORK};
use super::pass::Progress;

pub struct Pace {
    pub steps: Vec<Elimination>,
    /// The elimination in hand, and the moves up to it and up to now.
    pub place: usize,
    before: f64,
    spent: f64,
    /// As many moves of a hashed table as have taken as long as those.
    pub work: f64,
    /// The latest work of each kind, for a move.
    rates: [f64; 2],
    /// The largest table so far: its states, their bytes, and the model's bits.
    pub largest: [f64; 3],
}

/// Past the eliminations that have been seen, the logarithm of the work grows at least this fast with the model's.
const LEAST_SLOPE: f64 = 0.75;

/// How an estimate becomes moves.
#[derive(Clone, Copy)]
pub struct Scale {
    /// What logarithms are multiplied by. No table has more states than the model allows, so above 1 it is a plain factor.
    power: f64,
    /// The most work in the model of an elimination that has been run.
    seen: f64,
}

impl Scale {
    pub fn moves(self, steps: &[Elimination]) -> f64 {
        let (power, factor) = (self.power.min(1.0), (8.0 * (self.power - 1.0).max(0.0)).exp2());
        let own =
            |work: f64| work.min(self.seen).powf(power) * (work / self.seen).max(1.0).powf(power.max(LEAST_SLOPE));
        steps.iter().map(|step| STAGE_WORK + own(step.work)).sum::<f64>() * factor
    }

    /// That at which some eliminations take this many moves.
    fn fitted(steps: &[Elimination], moves: f64) -> Scale {
        let seen = steps.iter().fold(1.0, |most, step| step.work.max(most));
        (1..=9).fold(Scale { power: 0.9, seen }, |scale, halving| Scale {
            power: scale.power + if scale.moves(steps) < moves { 0.8 } else { -0.8 } / f64::from(1 << halving),
            seen,
        })
    }
}

impl Pace {
    pub fn new(steps: Vec<Elimination>) -> Pace {
        Pace { steps, place: 0, before: 0.0, spent: 0.0, work: 0.0, rates: [1.0, 0.0], largest: [1.0, 0.0, 0.0] }
    }

    pub fn note(&mut self, Progress { place, moves, work, states, bytes }: Progress) {
        if place > self.place {
            (self.place, self.before) = (place, self.spent);
        }
        (self.spent, self.work) = (self.spent + STAGE_WORK + moves, self.work + STAGE_WORK + work[0] + work[1]);
        self.rates = if moves > 0.0 { work.map(|work| work / moves) } else { self.rates };
        if states > self.largest[0] {
            self.largest = [states, bytes, self.steps[place].bits.into()];
        }
    }

    /// An elimination that is half done says only how much it takes at least.
    pub fn scale(&self) -> Scale {
        let (done, begun) = (
            Scale::fitted(&self.steps[..self.place], self.before),
            Scale::fitted(&self.steps[..=self.place], self.spent),
        );
        if done.moves(&self.steps) > begun.moves(&self.steps) {
            done
        } else {
            begun
        }
    }

    /// The work that is still to come.
    pub fn left(&self) -> f64 {
        let moves = (self.scale().moves(&self.steps[self.place..]) - (self.spent - self.before)).max(0.0);
        moves * (self.rates[0] + self.rates[1] / self.growth().sqrt())
    }

    pub fn is_in_halves(&self) -> bool {
        self.rates[1] > 0.0
    }

    pub fn width(&self) -> usize {
        self.steps.iter().map(|step| step.width).max().unwrap_or(0)
    }

    /// How many times the largest table so far the largest of all will be.
    pub fn growth(&self) -> f64 {
        let ([states, _, bits], most) =
            (self.largest, self.steps[self.place..].iter().fold(0.0, |most, step| step.bits.max(most)));
        ((f64::from(most) - bits) * ((states.log2() + 1.0) / (bits + 1.0)).min(1.1)).clamp(0.0, 1000.0).exp2()
    }
}
