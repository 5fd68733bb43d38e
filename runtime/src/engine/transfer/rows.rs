//! Moves sorted by their targets, so that each total is added up in a register and written once, on any core.

use crate::algebra::Semiring;
use crate::base::{Result, Run, Stack};

/// The targets that one thread takes at a time.
pub(super) const BLOCK: usize = 1 << 12;

pub(super) type Move = (u32, u32, i64);

/// The weight of a move. Unless `labels` are empty, the move has only its place among them.
#[inline(always)]
pub(super) fn weight_of(own: i64, labels: &[i64]) -> i64 {
    *labels.get(own as usize).unwrap_or(&own)
}

/// Some targets of a block that have as many moves each, so that the loop over those is predicted.
#[derive(Clone, Copy)]
struct Group {
    degree: usize,
    targets: usize,
    /// The places of its first target and its first move.
    first: [usize; 2],
}

pub(super) struct Rows<'a> {
    blocks: Vec<Vec<Group>>,
    /// By their places in their blocks.
    targets: Stack<'a, u16>,
    sources: Stack<'a, u32>,
    /// Empty if all are the same.
    weights: Stack<'a, i64>,
    common: i64,
}

impl<'a> Rows<'a> {
    /// `moves` gives the same each time: a source, a target below `states`, and a weight.
    pub fn new<I: Iterator<Item = Move>>(moves: impl Fn() -> I, states: usize, run: &'a Run) -> Result<Self> {
        let (common, mut are_alike) = (moves().next().map_or(1, |first| first.2), true);
        let (mut places, mut targets, mut blocks, mut end) =
            (Stack::<usize>::new(run)?, Stack::new(run)?, Vec::new(), 0);
        places.fill_to(states, 0)?;
        moves().for_each(|(_, target, weight)| {
            (places[target as usize], are_alike) = (places[target as usize] + 1, are_alike & (weight == common))
        });
        for places in places.chunks_mut(BLOCK) {
            let mut order: Vec<usize> =
                (0..).zip(&*places).filter(|own| *own.1 > 0).map(|(place, degree)| degree * BLOCK + place).collect();
            order.sort_unstable();
            let mut groups = Vec::<Group>::new();
            for (degree, place) in order.into_iter().map(|own| (own / BLOCK, own % BLOCK)) {
                match groups.last_mut().filter(|group| group.degree == degree) {
                    Some(group) => group.targets += 1,
                    None => groups.push(Group { degree, targets: 1, first: [targets.len(), end] }),
                }
                targets.push(place as u16)?;
                (places[place], end) = (end, end + degree);
            }
            blocks.push(groups);
        }
        let (mut sources, mut weights) = (Stack::new(run)?, Stack::new(run)?);
        sources.fill_to(end, 0).and(weights.fill_to(if are_alike { 0 } else { end }, 0))?;
        moves().for_each(|(source, target, weight)| {
            let place = &mut places[target as usize];
            sources[*place] = source;
            weights.get_mut(*place).into_iter().for_each(|own| *own = weight);
            *place += 1;
        });
        Ok(Rows { blocks, targets, sources, weights, common })
    }

    pub fn len(&self) -> usize {
        self.sources.len()
    }

    pub fn moves(&self) -> impl Iterator<Item = Move> + '_ {
        let groups =
            self.blocks.iter().enumerate().flat_map(|(block, groups)| groups.iter().map(move |&group| (block, group)));
        groups.flat_map(move |(block, Group { degree, targets, first })| {
            (0..targets * degree).map(move |own| {
                let (target, place) =
                    (block * BLOCK + usize::from(self.targets[first[0] + own / degree]), first[1] + own);
                (self.sources[place], target as u32, *self.weights.get(place).unwrap_or(&self.common))
            })
        })
    }

    /// Sets the totals of one block of targets.
    pub fn apply<S: Semiring>(&self, ring: S, labels: &[i64], from: &[S::Value], block: usize, to: &mut [S::Value]) {
        to.fill(ring.zero());
        for &Group { degree, targets, first } in self.blocks.get(block).into_iter().flatten() {
            let (moves, targets) = (first[1]..first[1] + targets * degree, &self.targets[first[0]..][..targets]);
            let rows = targets.iter().zip(self.sources[moves.clone()].chunks_exact(degree));
            let Some(weights) = self.weights.get(moves) else {
                for (&target, sources) in rows {
                    // Each four are added apart from the others, so that the additions do not wait for each other.
                    let (of, fours) = (|source: u32| &from[source as usize], sources[1..].chunks_exact(4));
                    let sum = fours
                        .remainder()
                        .iter()
                        .fold(of(sources[0]).clone(), |sum, &source| ring.add(&sum, of(source)));
                    let sum = fours.fold(sum, |sum, own| {
                        ring.add(&sum, &ring.add(&ring.add(of(own[0]), of(own[1])), &ring.add(of(own[2]), of(own[3]))))
                    });
                    ring.extend(&mut to[usize::from(target)], &sum, weight_of(self.common, labels));
                }
                continue;
            };
            let sources = &self.sources[first[1]..];
            // Windows have one or two moves into a state, for which a loop would take longer than its work.
            match degree {
                1 => weighed(ring, (1, targets), (sources, weights), labels, from, to),
                2 => weighed(ring, (2, targets), (sources, weights), labels, from, to),
                _ => weighed(ring, (degree, targets), (sources, weights), labels, from, to),
            }
        }
    }
}

/// Sets the totals of targets that have `degree` moves each.
#[inline(always)]
fn weighed<S: Semiring>(
    ring: S,
    (degree, targets): (usize, &[u16]),
    (sources, weights): (&[u32], &[i64]),
    labels: &[i64],
    from: &[S::Value],
    to: &mut [S::Value],
) {
    for ((&target, sources), weights) in
        targets.iter().zip(sources.chunks_exact(degree)).zip(weights.chunks_exact(degree))
    {
        let terms = (0..degree).map(|own| (&from[sources[own] as usize], weight_of(weights[own], labels)));
        to[usize::from(target)] = ring.weighted_sum(terms);
    }
}
