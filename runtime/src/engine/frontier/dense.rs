//! Runs a plan on arrays, where states fill much of their range and the rules have no partition.
//!
//! A stage reads only a few entities. Its moves are found once, for each value of those, and each move then adds whole
//! runs of totals: one for every value of the entities that it does not read.

use super::fields::Fields;
use super::jobs::{Expansion, Job, Worker};
use super::pairs::Sides;
use super::plan::{Plan, Stage};
use super::stretch::Stretch;
use super::table::{Shard, Table};
use super::totals::{Factor, Numbers};
use crate::base::{Result, Run, Stack};

/// The work of adding a total in a long run, and in a run of one, in moves of a hashed table.
const CELL_WORK: [f64; 2] = [0.03, 0.3];
/// The most totals in a run, so that those of all moves stay in the cache.
const LONGEST_RUN: usize = 1 << 10;
const SHORTEST_RUN: usize = 8;
const LEAST_JOBS: usize = 16;
const SPARE_ARRAYS: usize = 4;

/// An entity, its number of values, and the distance between those in the target, the left and the right table.
#[derive(Clone, Copy)]
struct Axis {
    entity: usize,
    size: usize,
    strides: [usize; 3],
}

/// A table's entities, from the one whose values are neighbours. Their order is that of their fields in every table.
fn axes(stage: Option<&Stage>, fields: &Fields, side: usize) -> Vec<Axis> {
    let mut own = stage.map_or(Vec::new(), |stage| stage.sizes.clone());
    own.sort_by_key(|&(entity, _)| (fields.of[entity].word, fields.of[entity].shift));
    let axis = |stride: &mut usize, (entity, size): (usize, usize)| {
        let mut strides = [0; 3];
        strides[side] = std::mem::replace(stride, stride.saturating_mul(size));
        Some(Axis { entity, size, strides })
    };
    own.into_iter().scan(1, axis).collect()
}

fn size<'a>(axes: impl IntoIterator<Item = &'a Axis>) -> f64 {
    axes.into_iter().map(|axis| axis.size as f64).product()
}

/// The places in the three tables of every value of some axes, the first of which changes fastest.
fn places(axes: &[Axis]) -> impl Iterator<Item = [usize; 3]> + '_ {
    let mut digits = vec![0; axes.len()];
    std::iter::successors(Some([0; 3]), move |&(mut place)| {
        for (digit, axis) in digits.iter_mut().zip(axes) {
            *digit += 1;
            if *digit < axis.size {
                return Some([0, 1, 2].map(|side| place[side] + axis.strides[side]));
            }
            (*digit, place) = (0, [0, 1, 2].map(|side| place[side] - (axis.size - 1) * axis.strides[side]));
        }
        None
    })
}

/// How a stage goes through its tables.
struct Nest {
    /// Of the target, the left and the right table.
    tables: [Vec<Axis>; 3],
    /// Those that the stage does not read, but for the last of the target's, which the jobs share out.
    passive: Vec<Axis>,
    shared_out: Vec<Axis>,
    /// The innermost loop.
    run: Axis,
}

impl Nest {
    fn new(plan: &Plan, stage: &Stage) -> Nest {
        let earlier = |stage: Option<usize>| stage.map(|stage| &plan.stages[stage]);
        let tables = [(Some(stage), 0), (earlier(stage.left), 1), (earlier(stage.right), 2)]
            .map(|(own, side)| axes(own, &plan.fields, side));
        let stride = |side: usize, entity| {
            tables[side].iter().find(|axis| axis.entity == entity).map_or(0, |axis| axis.strides[side])
        };
        let mut own: Vec<Axis> = tables[0]
            .iter()
            .map(|&axis| Axis { strides: [0, 1, 2].map(|side| stride(side, axis.entity)), ..axis })
            .collect();
        let (mut shared_out, mut passive) = (Vec::new(), Vec::<Axis>::new());
        while size(&shared_out) < LEAST_JOBS as f64 && size(&own) > (16 * LONGEST_RUN) as f64 && own.len() > 1 {
            shared_out.splice(..0, own.pop());
        }
        for axis in own.into_iter().filter(|axis| !stage.read.contains(&axis.entity)) {
            match passive.last_mut() {
                Some(last)
                    if last.strides.map(|own| own.saturating_mul(last.size)) == axis.strides
                        && last.size * axis.size <= LONGEST_RUN =>
                {
                    last.size *= axis.size
                }
                _ => passive.push(axis),
            }
        }
        let longest = || (0..passive.len()).rev().max_by_key(|&place| passive[place].size.min(4 * SHORTEST_RUN));
        let run = passive.first().filter(|first| first.size >= SHORTEST_RUN).map(|_| 0).or_else(longest);
        let run = run.map_or(Axis { entity: 0, size: 1, strides: [1; 3] }, |place| passive.remove(place));
        Nest { tables, passive, shared_out, run }
    }

    /// The axes of the left or the right table that the stage reads.
    fn active<'n>(&'n self, stage: &'n Stage, side: usize) -> impl Iterator<Item = &'n Axis> {
        self.tables[side].iter().filter(|axis| stage.read.contains(&axis.entity))
    }
}

/// The work of a plan in the moves of a hashed table, and the totals in its largest array.
pub fn work_of(plan: &Plan) -> (f64, f64) {
    plan.stages.iter().fold((0.0, 0.0), |(work, most), stage| {
        let nest = Nest::new(plan, stage);
        let moves = size(nest.active(stage, 1)) * size(nest.active(stage, 2)) * f64::from(stage.moves);
        let cells = moves * size(nest.tables[0].iter().filter(|axis| !stage.read.contains(&axis.entity)))
            + size(&nest.tables[0]);
        let is_strided = nest.run.strides.iter().any(|&stride| stride > 1);
        let each = CELL_WORK[0] * if is_strided { 3.0 } else { 1.0 } + CELL_WORK[1] / nest.run.size as f64;
        (work + 200.0 + moves + cells * each, size(&nest.tables[0]).max(most))
    })
}

/// Every value of some axes as a key, with its place in its table.
fn keyed<'a>(axes: &[Axis], fields: &Fields, side: usize, run: &'a Run) -> Result<(Table<'a>, Vec<usize>)> {
    let (mut shard, places) = (Shard::new(run)?, Vec::from_iter(places(axes).map(|place| place[side])));
    shard.count = places.len();
    shard.keys.fill_to(places.len() * fields.words, 0)?;
    for (key, place) in shard.keys.chunks_exact_mut(fields.words).zip(&places) {
        for (axis, field) in axes.iter().map(|axis| (axis, fields.of[axis.entity])) {
            key[field.word] |= ((place / axis.strides[side] % axis.size) as u64) << field.shift;
        }
    }
    Ok((Table { shards: vec![shard], words: fields.words, width: 0 }, places))
}

/// A stage's moves when all that it does not read is 0: the places in the three tables, and the amount if there is one.
fn moves_of<'a>(
    stage: &Stage,
    nest: &Nest,
    fields: &Fields,
    (worker, job): &mut (Worker, Job),
    run: &'a Run,
) -> Result<Stack<'a, ([usize; 3], Option<i64>)>> {
    let side = |side| keyed(&Vec::from_iter(nest.active(stage, side).copied()), fields, side, run);
    let ((left, lefts), (right, rights)) = (side(1)?, side(2)?);
    let mut sides: Sides = [Stack::new(run)?, Stack::new(run)?];
    sides
        .iter_mut()
        .zip([&left, &right])
        .try_for_each(|(side, table)| table.states().try_for_each(|state| side.push(state.into())))?;
    job.blocks.push([0..lefts.len(), 0..rights.len()]);
    Expansion {
        stage,
        fields,
        vectors: run.vectors(),
        shards: 1,
        left: &left,
        right: stage.right.map(|_| (&right, &sides)),
    }
    .work(worker, job)?;
    let (mut moves, active) =
        (Stack::new(run)?, Vec::from_iter(nest.active(stage, 0).map(|axis| (fields.of[axis.entity], axis.strides[0]))));
    for one in job.moves_into(0).chunks_exact(fields.words + 1) {
        let (target, origin) = (
            active.iter().map(|(field, stride)| field.read(one[field.word]) as usize * stride).sum(),
            one[fields.words],
        );
        let other = origin as u32 as usize;
        moves.push((
            [target, lefts[(origin >> 32) as usize], stage.right.map_or(0, |_| rights[other])],
            stage.weights.get(other).copied(),
        ))?;
    }
    moves.sort_by_key(|one| one.0[0]);
    Ok(moves)
}

/// The table of the last stage, with a state for every value of its entities.
pub fn last_array<'a>(plan: &Plan, numbers: &dyn Numbers, run: &'a Run) -> Result<Table<'a>> {
    let (mut tables, mut finder, mut spare) =
        (Vec::<Table>::new(), (Worker::new(run)?, Job::new(run)?), Vec::<Shard>::new());
    for (number, stage) in plan.stages.iter().enumerate() {
        run.tick(Some(number as f64 / plan.stages.len() as f64))?;
        let left = stage.left.map_or_else(
            || Table::first(plan.fields.words, numbers, run),
            |left| Ok(std::mem::take(&mut tables[left])),
        )?;
        let (right, nest) = (stage.right.map(|right| std::mem::take(&mut tables[right])), Nest::new(plan, stage));
        let moves = moves_of(stage, &nest, &plan.fields, &mut finder, run)?;
        let factor = right.as_ref().map_or(Factor::Amounts(&stage.weights), Factor::Totals);
        let (width, count) =
            (numbers.width_after(&left, factor, moves.len().max(1) as f64), size(&nest.tables[0]) as usize);
        // Fresh pages cost more than a pass over them, so an array of about this size is used again.
        let fitting = spare.iter().position(|own| (count * width / 2..=2 * count * width).contains(&own.totals.len()));
        let (mut shard, zero) =
            (fitting.map_or_else(|| Shard::new(run), |place| Ok(spare.remove(place)))?, numbers.zero_words(width));
        shard.totals.fill_to(count * width, 0)?;

        let (share, vectors) = (count / size(&nest.shared_out) as usize, run.vectors());
        let jobs = shard.totals[..count * width].chunks_exact_mut(share * width).enumerate();
        let workers = &mut vec![(); run.threads_for(4.0 * count as f64)];
        run.share(jobs, workers, |(), (job, totals)| {
            match zero[..] {
                [only] => totals.fill(only),
                _ => totals.chunks_exact_mut(width).for_each(|total| total.copy_from_slice(&zero)),
            }
            // The digits of the axes that are shared out either choose among the moves, or are the same on all sides.
            let (mut first, mut base) = (0, [0; 3]);
            for axis in &nest.shared_out {
                let digit = job * share / axis.strides[0] % axis.size;
                match stage.read.contains(&axis.entity) {
                    true => first += digit * axis.strides[0],
                    false => base = [0, 1, 2].map(|side| base[side] + digit * axis.strides[side]),
                }
            }
            let [start, end] = [first, first + share].map(|place| moves.partition_point(|one| one.0[0] < place));
            for outer in places(&nest.passive) {
                let starts = [outer[0].wrapping_sub(first), base[1] + outer[1], base[2] + outer[2]];
                let stretch = Stretch {
                    starts,
                    strides: nest.run.strides,
                    len: nest.run.size,
                    moves: &moves[start..end],
                    vectors,
                };
                numbers.add_runs(totals, width, stretch, &left, right.as_ref());
            }
        })?;
        shard.count = count;
        spare.splice(
            ..0,
            [Some(left), right]
                .into_iter()
                .flatten()
                .flat_map(|table| table.shards)
                .filter(|own| own.count > LONGEST_RUN),
        );
        spare.truncate(if run.has_room(64 * (count * width) as u128) { SPARE_ARRAYS } else { 0 });
        tables.push(Table { shards: vec![shard], words: plan.fields.words, width });
    }
    let (mut last, axes) = (tables.pop().unwrap_or_default(), axes(plan.stages.last(), &plan.fields, 0));
    std::mem::swap(&mut last.shards[0].keys, &mut keyed(&axes, &plan.fields, 0, run)?.0.shards[0].keys);
    Ok(last)
}
