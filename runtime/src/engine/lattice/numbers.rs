//! Chooses the narrowest cells that the input's bounds prove safe, and takes a board's tables to an answer.
//!
//! An exact count is first taken in floating point. That is exact below 2^53, and otherwise gives the count's highest
//! bits, so that few moduli are needed for the rest.

use super::board::{Board, Move, Place};
use super::layers::Totals;
use super::shape::Shape;
use crate::algebra::exact::{by_residues, Range};
use crate::algebra::{
    Answer, Approximate, Basis, BigBest, Costs, Exact, Goal, LanePass, Lanes, Modular, Semiring, SmallModular,
    Valuation,
};
use crate::base::{Result, Run};
use crate::engine::{kept_in_range, Attempt, BackwardValues, Estimate, Reason};
use crate::state::MaskPart;
use crate::value::{big_residue, Count};
use std::sync::Arc;

/// The Grundy values of some positions, each as a bit, which `finish` takes to the least that is missing. A value is at
/// most the number of cells left, so it fits.
#[derive(Clone, Copy)]
struct Nimbers;

impl Semiring for Nimbers {
    type Value = i64;
    #[inline(always)]
    fn zero(self) -> i64 {
        0
    }
    fn one(self) -> i64 {
        !0
    }
    fn weight(self, _: i64) -> i64 {
        !0
    }
    fn add(self, a: &i64, b: &i64) -> i64 {
        a | b
    }
    fn mul(self, a: &i64, b: &i64) -> i64 {
        a & b
    }
    fn answer(self, total: &i64) -> Answer {
        Answer::of(i64::from(total.trailing_zeros()))
    }
}

impl Lanes for Nimbers {
    type Cell = i64;
    type Sum = i64;
    #[inline(always)]
    fn empty(self) -> i64 {
        0
    }
    #[inline(always)]
    fn add_product(self, sum: i64, a: i64, b: i64) -> i64 {
        sum | a & b
    }
    #[inline(always)]
    fn finish(self, sum: i64) -> i64 {
        !sum & sum.wrapping_add(1)
    }
}

#[derive(Clone, Copy)]
enum Cells {
    Short(Costs<i16>),
    Medium(Costs<i32>),
    Long(Costs<i64>),
    Small(SmallModular),
    Large(Modular),
    Approximate,
    Nimbers,
    Valued(Valuation),
}

impl Cells {
    fn residues(p: i64) -> Cells {
        SmallModular::new(p).map_or(Cells::Large(Modular(p)), Cells::Small)
    }

    fn costs(board: &Board, sign: i64) -> Option<Cells> {
        let [least, most] = [-sign, sign].map(|side| {
            let weights = board.moves.iter().map(|one| i128::from(one.weight) * i128::from(side));
            longest(board) as u128 * weights.fold(0, i128::max) as u128
        });
        (Costs::<i16>::new(sign, least, most).map(Cells::Short))
            .or(Costs::<i32>::new(sign, least, most).map(Cells::Medium))
            .or(Costs::<i64>::new(sign, least, most).map(Cells::Long))
    }
}

/// The most moves of a path, its ending too.
fn longest(board: &Board) -> usize {
    board.steps.unwrap_or(board.cells as usize) + 1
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

/// Which of a board's moves are made.
type Counts<'a> = &'a dyn Fn(&Move) -> bool;

struct Tabulation<'a, 'c> {
    shape: Shape<'a>,
    counts: Counts<'c>,
    keep: bool,
    run: &'a Run<'a>,
}

impl<'a> LanePass for Tabulation<'a, '_> {
    type Output = Result<Totals<'a>>;

    fn with<L: Lanes<Cell = i64> + 'static>(self, ring: L) -> Self::Output {
        self.shape.tabulate::<_, 8>(ring, self.counts, self.keep, (0, 1), self.run)
    }
}

pub(super) struct Tables<'a> {
    board: Arc<Board<'a>>,
    goal: Goal,
    /// Those of each table, but for its modulus.
    cells: Cells,
    /// For an exact count, a bound on its bits.
    bits: f64,
    /// The cells of its first table, if that bound takes several and there is room for these.
    floats: Option<Cells>,
    run: &'a Run<'a>,
}

impl<'a> Tables<'a> {
    pub fn new(mut board: Board<'a>, goal: Goal, run: &'a Run) -> Attempt<Self> {
        board.moves.retain(|one| one.to.is_some() || !goal.is_game());
        let (cells, floats, bits) = match goal {
            Goal::Count => (Some(Cells::residues(1)), Some(Cells::Approximate), count_bits(&board)),
            Goal::CountMod(p) => (Some(Cells::residues(p)), None, 0.0),
            Goal::Min | Goal::Max | Goal::Any => (Cells::costs(&board, goal.sign()), None, 0.0),
            Goal::Game | Goal::Grundy => (Some(Cells::Nimbers), None, 0.0),
            Goal::Valued(valuation) => (Some(Cells::Valued(valuation)), None, 0.0),
        };
        let cells = cells.ok_or(Reason::Unfit("a sum of weights may pass 62 bits"))?;
        let mut tables = Tables { board: Arc::new(board), goal, cells, bits, floats, run };
        tables.floats =
            floats.filter(|&floats| tables.most() > 1 && run.has_room(tables.shape(floats).bytes(false) as u128));
        Ok(tables)
    }

    fn shape(&self, cells: Cells) -> Shape<'a> {
        let (bytes, vector) = match cells {
            Cells::Short(_) => (2, 32),
            Cells::Medium(_) => (4, 16),
            Cells::Small(_) => (4, 8),
            Cells::Long(_) | Cells::Large(_) | Cells::Approximate | Cells::Nimbers | Cells::Valued(_) => (8, 8),
        };
        Shape::new(self.board.clone(), bytes, vector, self.run)
    }

    fn tabulate(&self, cells: Cells, counts: Counts, keep: bool, round: (usize, usize)) -> Result<Totals<'a>> {
        let (shape, run) = (self.shape(cells), self.run);
        match cells {
            Cells::Short(ring) => shape.tabulate::<_, 32>(ring, counts, keep, round, run),
            Cells::Medium(ring) => shape.tabulate::<_, 16>(ring, counts, keep, round, run),
            Cells::Long(ring) => shape.tabulate::<_, 8>(ring, counts, keep, round, run),
            Cells::Small(ring) => shape.tabulate::<_, 8>(ring, counts, keep, round, run),
            Cells::Large(ring) => shape.tabulate::<_, 8>(ring, counts, keep, round, run),
            Cells::Approximate => shape.tabulate::<_, 8>(Approximate, counts, keep, round, run),
            Cells::Nimbers => shape.tabulate::<_, 8>(Nimbers, counts, keep, round, run),
            Cells::Valued(valuation) => valuation.in_lanes(Tabulation { shape, counts, keep, run }),
        }
    }

    /// The tables of 31 bits that the bound on a count would take.
    fn most(&self) -> usize {
        (self.bits / 30.9) as usize + 1
    }

    /// With `keep`, for `backward`.
    pub fn estimate(&self, keep: bool) -> Estimate {
        let (floats, most) = (self.floats.filter(|_| !keep), self.most() as f64);
        let shape = self.shape(floats.unwrap_or(self.cells));
        Estimate {
            states: 2f64.powi(self.board.cells as i32) * self.board.lanes.count() as f64,
            seconds: self.run.seconds(shape.work()) * if floats.is_some() { most / 2.0 } else { most },
            bytes: shape.bytes(keep) * if keep { most } else { 1.0 },
        }
    }

    /// Each start's total, with its weight.
    fn starts(&self, cells: Cells, counts: Counts, round: (usize, usize)) -> Result<Vec<(Option<Count>, i64)>> {
        let mut totals = self.tabulate(cells, counts, false, round)?;
        self.board.starts.iter().map(|&(place, weight)| Ok((totals(place, 0)?.0, weight))).collect()
    }

    fn modulo(&self, p: i64, counts: Counts, round: (usize, usize)) -> Result<i64> {
        let totals = self.starts(Cells::residues(p), counts, round)?.into_iter();
        Ok(big_residue(&Exact.sum_of(totals.map(|(total, weight)| (total.unwrap_or_default(), weight))), p))
    }

    pub fn answer(&self, counts: Counts) -> Attempt<Answer> {
        let starts = |cells, round| self.starts(cells, counts, round);
        Ok(match self.goal {
            Goal::Count => {
                let approximate = self.floats.map(|floats| starts(floats, (0, self.most() + 1))).transpose()?;
                let first = usize::from(approximate.is_some());
                let range = approximate.and_then(|starts| self.range_near(starts)).unwrap_or(Range::within(self.bits));
                let modulo = |p, (round, rounds)| Ok(vec![self.modulo(p, counts, (round + first, rounds + first))?]);
                Answer(by_residues(range, 1, SmallModular::BITS, modulo)?.pop())
            }
            Goal::CountMod(p) => Answer::of(self.modulo(p, counts, (0, 1))?),
            Goal::Min | Goal::Max | Goal::Any => {
                Answer(BigBest { sign: self.goal.sign() }.sum_of(starts(self.cells, (0, 1))?))
            }
            Goal::Game => Answer::from_truth(starts(self.cells, (0, 1))?[0].0 != Some(0.into())),
            Goal::Grundy => Answer(starts(self.cells, (0, 1))?.remove(0).0),
            Goal::Valued(valuation) => {
                let starts = starts(self.cells, (0, 1))?;
                starts.iter().try_for_each(|start| kept_in_range(self.goal, &start.0))?;
                valuation.total(starts.into_iter())
            }
        })
    }

    /// Where an exact count lies, unless some start's approximate total is not finite.
    fn range_near(&self, starts: Vec<(Option<Count>, i64)>) -> Option<Range> {
        let (board, mut total) = (&self.board, Count::default());
        for (paths, weight) in starts {
            Exact.extend(&mut total, &Exact.mul(&paths?, &weight.signum().into()), weight);
        }
        let mut weights = board.moves.iter().map(|one| one.weight).chain(board.starts.iter().map(|start| start.1));
        let roundings = longest(board) * (2 * board.moves.len() + 4);
        Some(Range::near(total, roundings as f64, weights.any(|weight| weight < 0)))
    }

    pub fn backward(self, mask: &'a MaskPart) -> Attempt<BackwardValues<'a>> {
        let basis = (self.goal == Goal::Count).then(|| Basis::covering(SmallModular::BITS, self.bits));
        let cells = basis.as_ref().map_or(vec![self.cells], |basis| basis.moduli().map(Cells::residues).collect());
        let tables =
            cells.iter().zip(0..).map(|(&own, round)| self.tabulate(own, &|_| true, true, (round, cells.len())));
        let mut tables = tables.collect::<Result<Vec<_>>>()?;
        for &(place, _) in self.board.starts.iter().filter(|_| matches!(self.cells, Cells::Valued(_))) {
            kept_in_range(self.goal, &tables[0](place, 0)?.0)?;
        }
        Ok(Box::new(move |key: &[u64], step| {
            let mut others = key.to_vec();
            let position = self.board.coordinates.position(mask.take(&mut others).0);
            let Some(lane) = self.board.lanes.find(&others) else { return Ok(None) };
            let totals = tables.iter_mut().map(|totals| Ok(totals(Place { position, lane }, step)?.0));
            let mut totals = totals.collect::<Result<Vec<_>>>()?;
            let Some(basis) = &basis else { return Ok(totals.remove(0)) };
            let count = basis.combine(totals.iter().flatten().filter_map(Count::to_i64));
            Ok(Some(count).filter(|count| *count != Count::default()))
        }))
    }
}
