//! A fold over all masks of a width, outside any table, in vector lanes.

use super::blocks::Blocks;
use super::recurrence::{unless_declined, Recurrence, Role};
use super::{mask_axis, Join};
use crate::base::{declined, Result, Run};
use crate::batch::{by_width, Host, Program, Slice, SliceMut, Storage, Stored, Term, Tracer, Width, Worker, NONE};

/// Narrower masks are quicker to take one by one.
const NARROWEST: i64 = 12;

/// Gives the fold's part at one mask, in every lane.
pub type Part<'a> = &'a dyn Fn(&Tracer<'a>, Term) -> Result<Term>;

struct Total {
    join: Join,
    is_real: bool,
    /// The bits of a real; or `None`, if a best value has none yet.
    value: Option<i128>,
}

/// The values of a block's lanes.
struct Values(Width<Vec<i8>, Vec<i32>, Vec<i64>>);

impl Host for Values {
    fn around(&self, _: usize) -> Option<(usize, Slice<'_>)> {
        None
    }

    fn cells(&mut self, _: usize) -> SliceMut<'_> {
        by_width!(&mut self.0, values =>> &mut values[..])
    }
}

impl Total {
    fn add(&mut self, more: i128) {
        self.value = Some(self.value.map_or(more, |value| match self.join {
            Join::Min => value.min(more),
            Join::Max => value.max(more),
            _ => value + more,
        }));
    }

    #[inline(always)]
    fn add_block(&mut self, values: &Values) {
        match (&values.0, self.join) {
            // Reals are added in order. Zeros change nothing, and often come in runs.
            (Width::Word(values), _) if self.is_real => {
                let (real, runs) = (|bits: i64| f64::from_bits(bits as u64), values.chunks_exact(8));
                let terms = runs.remainder().iter();
                let terms = runs.filter(|run| run.iter().fold(0, |all, bits| all | bits) != 0).flatten().chain(terms);
                self.value = Some(
                    terms.fold(real(self.value.unwrap_or(0) as i64), |sum, &term| sum + real(term)).to_bits().into(),
                );
            }
            (values, Join::Min) => {
                by_width!(values, values => values.iter().copied().min().into_iter().for_each(|least| self.add(least.into())))
            }
            (values, Join::Max) => {
                by_width!(values, values => values.iter().copied().max().into_iter().for_each(|most| self.add(most.into())))
            }
            (Width::Half(values), _) => self.add(values.iter().map(|&value| i64::from(value)).sum::<i64>().into()),
            (values, _) => self.add(by_width!(values, values => values.iter().map(|&value| i128::from(value)).sum())),
        }
    }
}

/// The cell of the fold.
fn total<'a>(width: i64, join: Join, storage: Storage, part: Part<'a>, run: &'a Run) -> Result<i64> {
    let recurrence = Recurrence {
        axes: &[mask_axis(width)],
        order: &[(0, Role::Free)],
        second_order: &[],
        reach: None,
        cost: 0.0,
        tables: &[],
    };
    let blocks = Blocks::free(&recurrence, run).ok_or_else(declined)?;
    let geometry = super::geometry::Geometry::new(recurrence.axes, &[(0, false)], 0, 1, None, (0, 0))?;
    let (lanes, indices) = blocks.tracer(&geometry, Default::default(), run)?;
    let (present, value) = lanes.open(part(&lanes, indices[0])?);
    let bounds = lanes.bounds(value);
    // `none` is a value past all the others. A sum that meets it is left to the plain loop.
    let none = if join == Join::Min { bounds.high.checked_add(1) } else { bounds.low.checked_sub(1) }
        .filter(|_| storage.is_maybe && join != Join::Sum);
    let value = match none {
        Some(none) => lanes.select(present, Term::int(value.id()), lanes.of(none)),
        None => (lanes.within(Term::int(present), 1, 1), value).1,
    };
    let wide = storage.is_real || !lanes.bounds(value).is_narrow();
    lanes.graph().store(0, value.id(), wide);
    let (program, count) = (Program::new(lanes.finish()?)?, geometry.len / blocks.lanes);
    let threads = if storage.is_real { 1 } else { run.threads_for(program.work(blocks.lanes) * count as f64) };
    let total = || Total { join, is_real: storage.is_real, value: None };
    let values = || Values(if wide { Width::Word(vec![0; blocks.lanes]) } else { Width::Half(vec![0; blocks.lanes]) });
    let mut workers: Vec<_> = (0..threads).map(|_| ((Worker::default(), values()), total(), true)).collect();
    run.share(0..count as i64, &mut workers, |((worker, values), total, is_right), block| {
        *is_right = *is_right && program.run(&[block], blocks.lanes, worker, values).is_ok();
        run.vectors().run_scalar(
            #[inline(always)]
            || total.add_block(values),
        );
    })?;
    let mut total = total();
    for (_, own, is_right) in workers {
        is_right.then(|| own.value.map(|value| total.add(value))).ok_or_else(declined)?;
    }
    match (total.value.unwrap_or(0), join) {
        (bits, _) if storage.is_real => f64::from_bits(bits as u64).is_finite().then_some(bits as i64),
        (sum, Join::SumMod(p)) => Some((sum % i128::from(p)) as i64),
        (best, _) if none.map(i128::from) == Some(best) => Some(NONE),
        (value, _) => i64::try_from(value).ok().filter(|&value| value != NONE),
    }
    .ok_or_else(declined)
}

/// `None` leaves the fold to its plain loop. `with` hands its argument the fold's parts, once their tables are filled.
pub fn reduce<T: Stored>(width: i64, run: &Run, with: &dyn Fn(&Reduction) -> Result<i64>) -> Result<Option<T>> {
    let probes = run.probes();
    let is_worth = (width >= NARROWEST || probes.eager) && !probes.fallback && !probes.scalar;
    let cell = unless_declined(is_worth.then(|| with(&Reduction { width, storage: T::STORAGE })), run).transpose()?;
    Ok(cell.and_then(|cell| T::from_cells(|_| cell)))
}

pub struct Reduction {
    width: i64,
    storage: Storage,
}

impl Reduction {
    pub fn of<'a>(&self, join: Join, part: Part<'a>, run: &'a Run) -> Result<i64> {
        total(self.width, join, self.storage, part, run)
    }
}
