//! Chooses the narrowest cells that the input's bounds prove safe. An exact count is taken one modulus at a time.

use super::board::{Board, Move};
use super::cells::{Costs, LargeResidues, Nimbers, SmallResidues};
use super::layers::Totals;
use super::shape::Shape;
use crate::algebra::{residues, Answer, Best, Goal, Modular, Ring};
use crate::base::{Result, Run};

#[derive(Clone, Copy)]
pub(super) enum Arithmetic {
    Short(Costs<i16>),
    Medium(Costs<i32>),
    Long(Costs<i64>),
    Small(SmallResidues),
    Large(LargeResidues),
    Nimbers(Nimbers),
}

impl Arithmetic {
    pub fn modulo(p: i64) -> Arithmetic {
        SmallResidues::new(p).map_or(Arithmetic::Large(LargeResidues(p)), Arithmetic::Small)
    }

    fn costs(board: &Board, sign: i64) -> Option<Arithmetic> {
        let longest = board.steps.unwrap_or(board.cells as usize) as u128 + 1;
        let [least, most] = [-sign, sign].map(|side| {
            let weights = board.moves.iter().map(|one| i128::from(one.weight) * i128::from(side));
            longest * weights.fold(0, i128::max) as u128
        });
        (Costs::<i16>::new(sign, least, most).map(Arithmetic::Short))
            .or(Costs::<i32>::new(sign, least, most).map(Arithmetic::Medium))
            .or(Costs::<i64>::new(sign, least, most).map(Arithmetic::Long))
    }

    pub fn shape<'a>(self, board: &'a Board, run: &Run) -> Shape<'a> {
        match self {
            Arithmetic::Short(_) => Shape::new(board, 2, 32, run),
            Arithmetic::Medium(_) => Shape::new(board, 4, 16, run),
            Arithmetic::Small(_) => Shape::new(board, 4, 8, run),
            _ => Shape::new(board, 8, 8, run),
        }
    }

    pub fn tabulate<'a>(self, board: &'a Board, keep: bool, round: (usize, usize), run: &'a Run) -> Result<Totals<'a>> {
        let shape = self.shape(board, run);
        match self {
            Arithmetic::Short(ring) => shape.tabulate::<_, 32>(ring, keep, round, run),
            Arithmetic::Medium(ring) => shape.tabulate::<_, 16>(ring, keep, round, run),
            Arithmetic::Long(ring) => shape.tabulate::<_, 8>(ring, keep, round, run),
            Arithmetic::Small(ring) => shape.tabulate::<_, 8>(ring, keep, round, run),
            Arithmetic::Large(ring) => shape.tabulate::<_, 8>(ring, keep, round, run),
            Arithmetic::Nimbers(ring) => shape.tabulate::<_, 8>(ring, keep, round, run),
        }
    }
}

/// A bound on the bits of any count. With `left` cells unplayed, only the moves of that many cells can be open.
fn count_bits(board: &Board) -> f64 {
    const ENDS: usize = 129;
    let slot = |one: &Move| one.to.map_or(ENDS, |_| (one.plays & one.open.zeros).trailing_zeros() as usize);
    let (mut heaviest, mut own, mut run) = ([0f64; ENDS + 1], [0f64; ENDS + 1], None);
    for one in &board.moves {
        if run.replace((one.from, one.step, one.level)) != Some((one.from, one.step, one.level)) {
            own.fill(0.0);
        }
        own[slot(one)] += (one.weight as f64).abs();
        heaviest[slot(one)] = heaviest[slot(one)].max(own[slot(one)]);
    }
    heaviest[..ENDS].sort_by(|a, b| b.total_cmp(a));
    let choices = |left: usize| heaviest[..board.steps.map_or(left, |_| ENDS)].iter().sum::<f64>() + 1.0;
    let moves: f64 = (1..=board.steps.unwrap_or(board.cells as usize)).map(|left| choices(left).log2()).sum();
    let starts: f64 = board.starts.iter().map(|start| (start.1 as f64).abs()).sum();
    moves + (heaviest[ENDS].max(1.0) * starts.max(1.0)).log2()
}

/// The tables that a goal takes, each with its modulus if it has one. `None` if sums may pass 62 bits.
pub(super) fn tables(board: &Board, goal: Goal) -> Option<Vec<(Arithmetic, i64)>> {
    let moduli = match goal {
        Goal::Count => residues::moduli_below(SmallResidues::BITS, count_bits(board)),
        Goal::CountMod(p) => vec![p],
        Goal::Game | Goal::Grundy => return Some(vec![(Arithmetic::Nimbers(Nimbers), 0)]),
        _ => return Some(vec![(Arithmetic::costs(board, goal.sign())?, 0)]),
    };
    Some(moduli.into_iter().map(|p| (Arithmetic::modulo(p), p)).collect())
}

pub(super) fn solve(board: &Board, goal: Goal, tables: &[(Arithmetic, i64)], run: &Run) -> Result<Answer> {
    let (mut found, best) = (Vec::new(), Best { sign: goal.sign().into() });
    for (round, &(arithmetic, p)) in tables.iter().enumerate() {
        let (mut totals, mut residue, mut least) =
            (arithmetic.tabulate(board, false, (round, tables.len()), run)?, 0, best.zero());
        for &(place, weight) in &board.starts {
            match (totals(place, 0)?, goal) {
                (None, _) => {}
                (Some(value), Goal::Game) => return Ok(Answer::from_truth(value != 0)),
                (Some(value), Goal::Grundy) => return Ok(Answer(Some(value.into()))),
                (Some(value), Goal::Count | Goal::CountMod(_)) => Modular(p).extend(&mut residue, &value, weight),
                (Some(value), _) => best.extend(&mut least, &(best.sign * i128::from(value)), weight),
            }
        }
        match goal {
            Goal::Count => found.push((residue, p)),
            Goal::CountMod(_) => return Ok(Modular(p).answer(residue)),
            _ => return Ok(best.answer(least)),
        }
    }
    Ok(Answer(Some(residues::combine(&found))))
}
