//! Turns an elimination order into stages. A stage makes one table of states from one or two earlier ones.

use super::elimination::Elimination;
use super::fields::Fields;
use super::ops::{Amount, Limits, Op, Operand, Test};
use super::structure::{Action, Entity, Groups, Hypergraph};
use crate::algebra::Goal;
use crate::rules::Link;

/// A stage ends before a state has about this many moves, which might have been merged on the way.
const MAX_MOVES: f32 = 8.0;
/// A stage takes in a further elimination only if a state then has at most this many.
const MAX_LATE_MOVES: f32 = 4.0;
const MAX_PICKS: usize = 256;
const MAX_BRANCHES: usize = 16;

#[derive(Default)]
pub struct Stage {
    /// With none, it starts from the empty state.
    pub left: Option<usize>,
    /// A join has no branches.
    pub right: Option<usize>,
    pub ops: Vec<Op>,
    /// Each unknown with its number of values. A *pick* has a digit for each, the last lowest.
    pub branches: Vec<(usize, usize)>,
    /// The amount of each pick, unless none has a weight.
    pub weights: Vec<i64>,
    /// The entities by which a join can tell early that two states do not fit: an unknown, or a counter with its bounds.
    pub shared: Vec<(usize, Option<[u64; 2]>)>,
    /// The place of its elimination in the order.
    pub place: usize,
}

pub struct Plan {
    /// The last has the answer.
    pub stages: Vec<Stage>,
    pub fields: Fields,
}

/// A table in the making.
#[derive(Default)]
struct Draft {
    stage: Stage,
    /// Its entities. A counter has the most that it may have summed.
    present: Vec<(usize, i64)>,
    /// For each partition, the terminals that have left.
    passed: Vec<usize>,
    moves: f32,
}

struct Planner<'a> {
    groups: &'a Groups<'a>,
    goal: Goal,
    stages: Vec<Stage>,
    draft: Draft,
    /// An unknown may be in several tables, and its weight goes in the first.
    is_weighed: Vec<bool>,
    /// For each unknown, the counters that take it or another but not both.
    rivalries: Vec<Vec<usize>>,
    /// Each entity as it leaves, with those that are there.
    departures: Vec<(usize, Vec<usize>)>,
}

impl Stage {
    /// If the edge that is united at this place is a branch of this stage, only that branch takes the operations from there.
    #[cfg(not(bitdp_without = "refinements"))]
    fn skip_unless_chosen(&mut self, first: usize) {
        let count = self.ops.len() - first;
        let Op::Unite { when, .. } = &mut self.ops[first] else { return };
        let depth = |test: &Test| self.branches.iter().position(|branch| branch.0 == test.0.entity);
        if let Some((depth, value)) = when.first().and_then(|test| Some((depth(test)?, test.1[0] as usize))) {
            when.clear();
            self.ops.insert(first, Op::SkipUnless { depth, value, count });
        }
    }
}

impl Draft {
    fn find(&self, entity: usize) -> Option<i64> {
        self.present.iter().find(|own| own.0 == entity).map(|own| own.1)
    }
}

impl Plan {
    pub fn new(groups: &Groups, graph: &Hypergraph, order: &[usize], steps: &[Elimination], goal: Goal) -> Plan {
        let (factors, (stages, draft, departures)) = (groups.factors, Default::default());
        let mut rivalries = vec![Vec::<usize>::new(); factors.unknowns.len()];
        #[cfg(not(bitdp_without = "refinements"))]
        for (number, counter) in factors.counters.iter().enumerate().filter(|own| own.1.ceiling() == Some(1)) {
            counter.links.iter().for_each(|link| rivalries[link.unknown].push(number));
        }
        let is_weighed = vec![false; rivalries.len()];
        let (mut planner, mut drafts) =
            (Planner { groups, goal, stages, draft, is_weighed, rivalries, departures }, Vec::new());
        for (place, step) in steps.iter().enumerate() {
            planner.draft = Draft { passed: vec![0; factors.partitions.len()], moves: 1.0, ..Draft::default() };
            for (number, &earlier) in step.joined.iter().enumerate() {
                let other = std::mem::replace(&mut planner.draft, std::mem::take(&mut drafts[earlier]));
                if number > 0 {
                    planner.join(other);
                }
            }
            if planner.draft.moves > 1.0 && planner.draft.moves * step.branches.exp2() > MAX_LATE_MOVES {
                planner.finish();
            }
            planner.draft.stage.place = place;
            for item in step.items.iter().map(|&item| &graph.items[item]) {
                planner.act(&item.actions);
                planner.close(&item.locals);
            }
            planner.close(order.get(place).map_or(&groups.lasting, |&node| &graph.nodes[node].entities));

            drafts.push(std::mem::take(&mut planner.draft));
        }
        planner.draft = drafts.pop().unwrap_or_default();
        planner.finish();
        Plan { fields: Fields::new(groups, &planner.departures), stages: planner.stages }
    }
}

impl Planner<'_> {
    fn push(&mut self, op: Op) {
        self.draft.stage.ops.push(op);
    }

    fn counter(&self, number: usize) -> usize {
        self.groups.factors.unknowns.len() + number
    }

    /// Ends the stage in hand, and starts the next on its table.
    fn finish(&mut self) -> usize {
        #[cfg(not(bitdp_without = "refinements"))]
        for (partition, own) in self.groups.factors.partitions.iter().enumerate() {
            let Some(pieces) = own.pieces.filter(|&pieces| self.draft.find(self.counter(pieces)).is_some()) else {
                continue;
            };
            if let Some(full) = self.groups.factors.counters[pieces].ceiling() {
                let here = self.draft.present.iter().filter(|own| self.terminal_of(own.0) == Some(partition)).count();
                let is_sure =
                    own.has_edges && self.draft.passed[partition] + here < own.terminals.as_ref().map_or(0, Vec::len);
                self.push(Op::Spare { partition, counter: self.counter(pieces), full: full as u64, is_sure });
            }
        }
        let next = Stage { left: Some(self.stages.len()), place: self.draft.stage.place, ..Stage::default() };
        self.stages.push(std::mem::replace(&mut self.draft.stage, next));
        self.draft.moves = 1.0;
        self.stages.len() - 1
    }

    /// The partition of which an entity is a terminal.
    fn terminal_of(&self, entity: usize) -> Option<usize> {
        let Entity::Vertex(partition, vertex) = self.groups.entities[entity] else { return None };
        self.groups.factors.partitions[partition].terminals.as_ref()?.binary_search(&vertex).ok().map(|_| partition)
    }

    /// Puts an entity in the table, if it is not there.
    fn open(&mut self, entity: usize) {
        if self.draft.find(entity).is_some() {
            return;
        }
        match self.groups.entities[entity] {
            Entity::Unknown(unknown) => self.branch(unknown),
            Entity::Counter(_) => {}
            Entity::Vertex(partition, vertex) => {
                let own = &self.groups.factors.partitions[partition];
                let counts = own.terminals.is_none() || self.terminal_of(entity).is_some();
                if !own.has_edges {
                    let when = self.test_of(&own.members[vertex]);
                    self.push(Op::Open { vertex: entity, counts, when });
                } else if !self.opens_late(partition) {
                    self.push(Op::Open { vertex: entity, counts, when: Vec::new() });
                }
            }
        }
        self.draft.present.push((entity, 0));
    }

    /// Whether a vertex with no edge is no piece.
    fn opens_late(&self, partition: usize) -> bool {
        let own = &self.groups.factors.partitions[partition];
        own.has_edges && own.pieces.is_some() && own.terminals.is_none()
    }

    /// That a member of a subgraph is in.
    fn test_of(&mut self, member: &Link) -> Vec<Test> {
        if member.amounts.len() == 1 {
            // No value is between 1 and 0, so any entity will do.
            return Vec::from_iter((member.amounts[0] == 0).then_some((member.unknown.into(), [1, 0])));
        }
        self.open(member.unknown);
        vec![(member.unknown.into(), [member.amounts[1] as u64; 2])]
    }

    fn branch(&mut self, unknown: usize) {
        let (own, goal) = (&self.groups.factors.unknowns[unknown], self.goal);
        let (size, is_weighed) = (own.values.len(), std::mem::replace(&mut self.is_weighed[unknown], true));
        let amounts = if is_weighed { &[] } else { &own.weights[..] };
        loop {
            let Draft { stage, moves, .. } = &mut self.draft;
            let picks: usize = stage.branches.iter().map(|branch| branch.1).product();
            let more = *moves * size as f32;
            // Of unknowns that exclude each other, few are chosen at once.
            #[cfg(not(bitdp_without = "refinements"))]
            let more = match stage.branches.last().map(|last| &self.rivalries[last.0]) {
                Some(last) if size == 2 && last.iter().any(|own| self.rivalries[unknown].contains(own)) => *moves + 0.5,
                _ => more,
            };
            let fits = more <= MAX_MOVES && picks * size <= MAX_PICKS;
            if stage.right.is_none() && (fits || picks == 1) && stage.branches.len() < MAX_BRANCHES {
                let weight = |pick: usize| match (stage.weights.get(pick / size), amounts.get(pick % size)) {
                    (Some(&a), Some(&b)) => goal.joined(a, b),
                    (a, b) => a.or(b).copied(),
                };
                let count = if stage.weights.is_empty() && amounts.is_empty() { 0 } else { picks * size };
                if let Some(weights) = (0..count).map(weight).collect() {
                    (stage.weights, *moves) = (weights, more);
                    stage.branches.push((unknown, size));
                    return stage.ops.push(Op::Branch(unknown, size));
                }
            }
            self.finish();
        }
    }

    /// Adds to a counter an amount of at most `most`, and gives the bounds of its sum.
    fn count(&mut self, number: usize, amount: Amount, most: i64) -> [u64; 2] {
        let (factors, entity) = (self.groups.factors, self.counter(number));
        self.open(entity);
        let (counter, mut inside) = (&factors.counters[number], 0);
        for own in self.draft.present.iter_mut().filter(|own| own.0 == entity) {
            own.1 += most;
            inside = own.1;
        }
        // A partition may add to its counters at any time.
        let (inside, outside) =
            if counter.links.is_empty() { (counter.most, counter.most) } else { (inside, counter.most - inside) };
        let limits = Limits::new(counter, inside, outside);
        let alive = limits.alive;
        self.push(Op::Count(entity, amount, limits));
        alive
    }

    /// Adds an operation on a partition, and the counting of its event.
    fn with_event(&mut self, op: Op, counter: Option<usize>) {
        self.push(op);
        if let Some(counter) = counter {
            self.count(counter, Amount::Event, 0);
        }
    }

    fn remove(&mut self, vertex: usize, when: Vec<Test>) {
        if let Entity::Vertex(partition, _) = self.groups.entities[vertex] {
            self.with_event(Op::Remove(vertex, when), self.groups.factors.partitions[partition].pieces);
        }
    }

    /// That no further edge can reach a vertex, if that can be so in a table.
    fn fullness(&self, vertex: usize, draft: &Draft, is_right: bool) -> Option<Vec<Test>> {
        let test = |&(entity, full): &(usize, i64)| {
            draft
                .find(entity)
                .filter(|&inside| inside >= full)
                .map(|_| (Operand { entity, is_right }, [full as u64; 2]))
        };
        self.groups.guards[vertex].iter().map(test).collect::<Option<Vec<_>>>().filter(|tests| !tests.is_empty())
    }

    fn retire(&mut self, vertex: usize) {
        self.fullness(vertex, &self.draft, false).into_iter().for_each(|when| self.remove(vertex, when));
    }

    fn act(&mut self, actions: &[Action]) {
        let factors = self.groups.factors;
        for action in actions {
            let Action::Add(counter, link) = *action else { continue };
            let Link { unknown, amounts } = &factors.counters[counter].links[link];
            self.open(*unknown);
            // Under a modulus the amounts are reduced, and the bounds are not used.
            self.count(counter, Amount::Of(*unknown, amounts.clone()), amounts.iter().copied().max().unwrap_or(0));
        }
        for action in actions {
            let Action::Unite(partition, edge) = *action else { continue };
            let own = &factors.partitions[partition];
            let ends = own.graph.pairs[edge].map(|end| self.groups.first_vertices[partition] + end);
            let when = if own.has_edges { self.test_of(&own.members[edge]) } else { Vec::new() };
            ends.iter().for_each(|&end| self.open(end));
            let first = self.draft.stage.ops.len();
            self.with_event(Op::Unite { ends, opens: self.opens_late(partition), when }, own.cycles);
            #[cfg(not(bitdp_without = "guards"))]
            ends.iter().for_each(|&end| self.retire(end));
            #[cfg(not(bitdp_without = "refinements"))]
            self.draft.stage.skip_unless_chosen(first);
        }
    }

    /// A group's vertices and counters may read its unknowns, which come before them.
    fn close(&mut self, entities: &[usize]) {
        let factors = self.groups.factors;
        for &entity in entities.iter().rev() {
            self.open(entity);
            match self.groups.entities[entity] {
                Entity::Unknown(_) => self.push(Op::Clear(entity)),

                Entity::Counter(number) => {
                    let counter = &factors.counters[number];
                    counter.result.into_iter().for_each(|result| self.open(result));
                    // The last addition to a small sum has left only those that are allowed.
                    let is_exact =
                        |op: &Op| matches!(op, Op::Count(own, _, Limits { classes: Some(_), .. }) if *own == entity);
                    if counter.result.is_some()
                        || counter.links.is_empty()
                        || !self.draft.stage.ops.iter().any(is_exact)
                    {
                        self.push(Op::Check(entity, counter.classes.clone(), counter.result));
                    }
                    if !counter.is_kept {
                        self.push(Op::Clear(entity));
                    }
                }
                Entity::Vertex(..) => {
                    self.remove(entity, Vec::new());
                    #[cfg(not(bitdp_without = "refinements"))]
                    self.terminal_of(entity).into_iter().for_each(|partition| self.draft.passed[partition] += 1);
                }
            }
            self.draft.present.retain(|own| own.0 != entity);
            self.departures.push((entity, self.draft.present.iter().map(|own| own.0).collect()));
        }
    }

    /// The table in hand is on the left.
    fn join(&mut self, mut other: Draft) {
        std::mem::swap(&mut self.draft, &mut other);
        let right = self.finish();
        std::mem::swap(&mut self.draft, &mut other);
        self.finish();
        self.draft.stage.right = Some(right);
        #[cfg(not(bitdp_without = "refinements"))]
        self.draft.passed.iter_mut().zip(&other.passed).for_each(|(own, more)| *own += more);
        let vertices: Vec<usize> = other
            .present
            .iter()
            .map(|own| own.0)
            .filter(|&own| matches!(self.groups.entities[own], Entity::Vertex(..)))
            .collect();
        // A vertex that has left one side is alone on the other.
        #[cfg(not(bitdp_without = "guards"))]
        for &entity in &vertices {
            for is_right in [false, true].into_iter().filter(|_| self.draft.find(entity).is_some()).collect::<Vec<_>>()
            {
                let when = self.fullness(entity, if is_right { &self.draft } else { &other }, !is_right);
                when.into_iter().for_each(|when| self.push(Op::Forget(Operand { entity, is_right }, when)));
            }
        }
        for &(entity, inside) in &other.present {
            let is_shared = self.draft.find(entity).is_some();
            self.draft.present.extend((!is_shared).then_some((entity, inside)));
            match self.groups.entities[entity] {
                Entity::Vertex(..) => {}
                Entity::Counter(number) if is_shared => {
                    let bounds = self.count(number, Amount::Right, inside);
                    self.draft
                        .stage
                        .shared
                        .extend(self.groups.factors.counters[number].ceiling().map(|_| (entity, Some(bounds))));
                }
                _ => {
                    self.draft.stage.shared.splice(..0, is_shared.then_some((entity, None)));
                    self.push(Op::Take { entity, is_shared });
                }
            }
        }
        for &vertex in &vertices {
            self.push(Op::Open {
                vertex,
                counts: false,
                when: vec![(Operand { entity: vertex, is_right: true }, [1, u64::MAX >> 1])],
            });
        }
        for &vertex in &vertices {
            if let Entity::Vertex(partition, _) = self.groups.entities[vertex] {
                self.with_event(Op::Merge(vertex), self.groups.factors.partitions[partition].cycles);
            }
        }
        #[cfg(not(bitdp_without = "guards"))]
        vertices.iter().for_each(|&vertex| self.retire(vertex));
    }
}
