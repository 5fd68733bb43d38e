//! Where one stage ends and the next begins.

use super::groups::Entity;
use super::hypergraph::Item;
use super::plan::{Draft, Planner};

/// A stage ends before a state has about this many moves, which might have been merged on the way.
const MAX_MOVES: f32 = 8.0;
const MAX_PICKS: usize = 256;
const MAX_BRANCHES: usize = 16;
/// On arrays, a stage reads at most so many bits, and leaves so many unread, if it can.
const MAX_READ_BITS: f32 = 12.0;
const UNREAD_BITS: f32 = 7.0;
const LEAST_CUT_WIDTH: usize = 12;

impl Planner<'_> {
    /// Gives an unknown a digit of the pick, in a new stage if this one is full, and says what a 1 in it adds.
    pub(super) fn pick(&mut self, unknown: usize) -> u64 {
        let (own, goal) = (&self.groups.factors.unknowns[unknown], self.goal);
        let (size, is_weighed) = (own.values.len(), std::mem::replace(&mut self.is_weighed[unknown], true));
        let amounts = if is_weighed { &[] } else { &own.weights[..] };
        loop {
            let stage = &mut self.draft.stage;
            let picks: usize = stage.branches.iter().map(|branch| branch.1).product();
            let more = stage.moves * if self.groups.is_free[unknown] { size as f32 } else { 1.0 };
            // Of unknowns that exclude each other, few are chosen at once.
            #[cfg(not(bitdp_without = "refinements"))]
            let more = match stage.branches.last().map(|last| &self.rivalries[last.0]) {
                Some(last) if size == 2 && last.iter().any(|own| self.rivalries[unknown].contains(own)) => {
                    stage.moves + 0.5
                }
                _ => more,
            };
            let fits = more <= MAX_MOVES && picks * size <= MAX_PICKS;
            if stage.right.is_none() && (fits || picks == 1) && stage.branches.len() < MAX_BRANCHES {
                let weight = |pick: usize| match (stage.weights.get(pick % picks), amounts.get(pick / picks)) {
                    (Some(&a), Some(&b)) => goal.joined(a, b),
                    (a, b) => a.or(b).copied(),
                };
                let count = if stage.weights.is_empty() && amounts.is_empty() { 0 } else { picks * size };
                if let Some(weights) = (0..count).map(weight).collect() {
                    (stage.weights, stage.moves) = (weights, more);
                    stage.branches.push((unknown, size));
                    return picks as u64;
                }
            }
            self.finish();
        }
    }

    /// Ends the stage in hand if it would otherwise end within an item, whose own counter would then be in a table.
    pub(super) fn make_room(&mut self, item: &Item) {
        let (groups, stage) = (self.groups, &self.draft.stage);
        let Some(&Entity::Counter(counter)) = item.locals.last().map(|&last| &groups.entities[last]) else { return };
        let counter = &groups.factors.counters[counter];
        let new = counter
            .links
            .iter()
            .map(|link| link.unknown)
            .chain(counter.result)
            .filter(|&unknown| self.draft.find(unknown).is_none());
        let size = |unknown: usize| groups.factors.unknowns[unknown].values.len() as f32;
        let (picks, moves): (f32, f32) =
            (new.clone().map(size).product(), new.filter(|&own| groups.is_free[own]).map(size).product());
        let so_far: f32 = stage.branches.iter().map(|branch| branch.1 as f32).product();
        if picks > 1.0
            && (stage.right.is_some()
                || so_far > 1.0 && (so_far * picks > MAX_PICKS as f32 || stage.moves * moves > MAX_MOVES))
        {
            self.finish();
        }
    }

    /// Ends the stage in hand if it names so much of a wide table that no half of it might stay passive.
    pub(super) fn limit_names(&mut self) {
        let Draft { stage, present, .. } = &self.draft;
        let named = crate::rules::distinct(stage.read.iter().map(|&entity| entity as i64)).len();
        if present.len() >= LEAST_CUT_WIDTH && 3 * named > present.len() {
            self.finish();
        }
    }

    /// Ends the stage in hand if, with these entities, it would read too much of its table.
    pub(super) fn limit_reads<'e>(&mut self, more: impl Iterator<Item = &'e usize>) {
        let (more, Draft { stage, present, .. }) = (Vec::from_iter(more), &self.draft);
        let bits = |wanted: &dyn Fn(usize) -> bool| {
            present.iter().filter(|own| wanted(own.0)).map(|&own| (self.size(own) as f32).log2()).sum::<f32>()
        };
        let (before, after) =
            (bits(&|own| stage.read.contains(&own)), bits(&|own| stage.read.contains(&own) || more.contains(&&own)));
        if before > 0.0
            && after > before
            && after > (bits(&|_| true) - UNREAD_BITS).clamp(MAX_READ_BITS / 2.0, MAX_READ_BITS)
        {
            self.finish();
        }
    }

    /// The values that an entity can have in an array, which holds no partition.
    pub(super) fn size(&self, (entity, inside): (usize, i64)) -> usize {
        match self.groups.entities[entity] {
            Entity::Unknown(unknown) => self.groups.factors.unknowns[unknown].values.len(),
            Entity::Counter(counter) => self.groups.factors.counters[counter].top().min(inside) as usize + 1,
            Entity::Vertex(..) => 0,
        }
    }
}
