//! Turns an elimination order into stages. A stage makes one table of states from one or two earlier ones.

use super::elimination::Elimination;
use super::fields::Fields;
use super::groups::{Action, Entity, Groups};
use super::hypergraph::Hypergraph;
use super::ops::{Amount, Class, Limits, Op, Operand, Test};
use crate::algebra::Goal;
use crate::rules::Link;

/// A stage takes in a further elimination only if a state then has at most this many.
const MAX_LATE_MOVES: f32 = 4.0;

#[derive(Clone, Default)]
pub struct Stage {
    /// With none, it starts from the empty state.
    pub left: Option<usize>,
    /// A join has no branches.
    pub right: Option<usize>,
    pub ops: Vec<Op>,
    /// Each unknown with its number of values. A *pick* has a digit for each, the first lowest.
    pub branches: Vec<(usize, usize)>,
    /// The amount of each pick, unless none has a weight.
    pub weights: Vec<i64>,
    /// The entities by which a join can tell early that two states do not fit: an unknown, or a counter with its bounds.
    pub shared: Vec<(usize, Option<[u64; 2]>)>,
    /// About the moves of a state.
    pub moves: f32,
    /// Its table's entities, each with its number of values, and the entities that it reads or writes.
    pub sizes: Vec<(usize, usize)>,
    pub read: Vec<usize>,
    /// The place of its elimination in the order.
    pub place: usize,
}

pub struct Plan {
    /// The last has the answer.
    pub stages: Vec<Stage>,
    pub fields: Fields,
    /// For each entity, how many leave before it.
    #[cfg(not(bitdp_without = "refinements"))]
    pub leaving: Vec<usize>,
    #[cfg(not(bitdp_without = "refinements"))]
    pub needs_states: bool,
}

/// A table in the making.
#[derive(Default)]
pub(super) struct Draft {
    pub(super) stage: Stage,
    /// Its entities. A counter has the most that it may have summed.
    pub(super) present: Vec<(usize, i64)>,
    /// For each partition, the terminals that have left.
    pub(super) passed: Vec<usize>,
}

pub(super) struct Planner<'a> {
    pub(super) groups: &'a Groups<'a>,
    pub(super) goal: Goal,
    stages: Vec<Stage>,
    pub(super) draft: Draft,
    /// An unknown may be in several tables, and its weight goes in the first.
    pub(super) is_weighed: Vec<bool>,
    /// For each unknown, the counters that take it or another but not both.
    pub(super) rivalries: Vec<Vec<usize>>,
    /// Each entity as it leaves, with those that are there.
    departures: Vec<(usize, Vec<usize>)>,
}

impl Stage {
    /// If the operations from this place on do nothing but for one value of a branch of this stage, the others skip them.
    #[cfg(not(bitdp_without = "refinements"))]
    fn skip_unless_chosen(&mut self, first: usize) {
        let (unknown, value) = match &self.ops[first] {
            Op::Unite { when, .. } if !when.is_empty() => (when[0].0.entity, when[0].1[0] as usize),
            Op::Count(_, Amount::Of(unknown, amounts), limits) if amounts.len() == 2 && limits.change_nothing() => {
                (*unknown, usize::from(amounts[0] == 0))
            }
            _ => return,
        };
        let mut branches =
            self.ops.iter().filter_map(|op| if let Op::Branch(unknown, ..) = op { Some(*unknown) } else { None });
        if let Some(depth) = branches.position(|own| own == unknown) {
            if let Op::Unite { when, .. } = &mut self.ops[first] {
                when.clear();
            }
            self.ops.insert(first, Op::SkipUnless { depth, value, count: self.ops.len() - first });
        }
    }
}

impl Draft {
    pub(super) fn find(&self, entity: usize) -> Option<i64> {
        self.present.iter().find(|own| own.0 == entity).map(|own| own.1)
    }
}

impl Plan {
    pub fn new(
        groups: &Groups,
        graph: &Hypergraph,
        (order, steps): (&[usize], &[Elimination]),
        goal: Goal,
        for_arrays: bool,
    ) -> Plan {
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
            planner.draft = Draft { passed: vec![0; factors.partitions.len()], ..Draft::default() };
            planner.draft.stage.moves = 1.0;
            for (number, &earlier) in step.joined.iter().enumerate() {
                let other = std::mem::replace(&mut planner.draft, std::mem::take(&mut drafts[earlier]));
                if number > 0 {
                    planner.join(other);
                }
            }
            if planner.draft.stage.moves > 1.0 && planner.draft.stage.moves * step.branches.exp2() > MAX_LATE_MOVES {
                planner.finish();
            }
            #[cfg(not(bitdp_without = "refinements"))]
            if step.branches == 0.0 {
                planner.limit_names();
            }
            planner.draft.stage.place = place;
            for item in step.items.iter().map(|&item| &graph.items[item]) {
                #[cfg(not(bitdp_without = "refinements"))]
                if for_arrays {
                    planner.limit_reads(item.nodes.iter().flat_map(|&node| &graph.nodes[node].entities));
                }
                #[cfg(not(bitdp_without = "refinements"))]
                planner.make_room(item);
                planner.act(&item.actions);
                planner.close(&item.locals);
            }
            planner.close(order.get(place).map_or(&groups.lasting, |&node| &graph.nodes[node].entities));

            drafts.push(std::mem::take(&mut planner.draft));
        }
        planner.draft = drafts.pop().unwrap_or_default();
        planner.finish();
        #[cfg(not(bitdp_without = "refinements"))]
        let leaving = (0..).zip(&planner.departures).fold(vec![0; groups.entities.len()], |mut all, (rank, own)| {
            all[own.0] = rank;
            all
        });
        Plan {
            fields: Fields::new(groups, &planner.departures),
            stages: planner.stages,
            #[cfg(not(bitdp_without = "refinements"))]
            leaving,
            #[cfg(not(bitdp_without = "refinements"))]
            needs_states: factors.needs_states,
        }
    }
}

impl Planner<'_> {
    pub(super) fn push(&mut self, op: Op) {
        #[cfg(not(bitdp_without = "refinements"))]
        op.name_entities(&mut self.draft.stage.read);
        self.draft.stage.ops.push(op);
    }

    fn counter(&self, number: usize) -> usize {
        self.groups.factors.unknowns.len() + number
    }

    /// Ends the stage in hand, and starts the next on its table.
    pub(super) fn finish(&mut self) -> usize {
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
        let next =
            Stage { left: Some(self.stages.len()), place: self.draft.stage.place, moves: 1.0, ..Stage::default() };
        #[cfg(not(bitdp_without = "refinements"))]
        (self.draft.stage.sizes = self.draft.present.iter().map(|&own| (own.0, self.size(own))).collect());
        self.stages.push(std::mem::replace(&mut self.draft.stage, next));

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
            Entity::Unknown(unknown) => {
                let stride = self.pick(unknown);
                self.push(Op::Branch(unknown, self.groups.factors.unknowns[unknown].values.len(), stride));
            }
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

    /// Adds to a counter an amount of at most `most`, and gives the bounds of its sum.
    pub(super) fn count(&mut self, number: usize, amount: Amount, most: i64) -> [u64; 2] {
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
    pub(super) fn with_event(&mut self, op: Op, counter: Option<usize>) {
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
    pub(super) fn fullness(&self, vertex: usize, draft: &Draft, is_right: bool) -> Option<Vec<Test>> {
        let test = |&(entity, full): &(usize, i64)| {
            draft
                .find(entity)
                .filter(|&inside| inside >= full)
                .map(|_| (Operand { entity, is_right }, [full as u64; 2]))
        };
        self.groups.guards[vertex].iter().map(test).collect::<Option<Vec<_>>>().filter(|tests| !tests.is_empty())
    }

    pub(super) fn retire(&mut self, vertex: usize) {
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
            #[cfg(not(bitdp_without = "refinements"))]
            self.draft.stage.skip_unless_chosen(self.draft.stage.ops.len() - 1);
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
        for &entity in entities.iter().rev().filter(|&&entity| self.groups.is_free.get(entity) != Some(&false)) {
            self.open(entity);
            match self.groups.entities[entity] {
                Entity::Unknown(_) => self.push(Op::Clear(entity)),

                // It stays for the answer, and is the last to get here.
                Entity::Counter(number) if factors.counters[number].is_kept => {
                    return self.departures.push((entity, Vec::new()))
                }
                Entity::Counter(number) => {
                    let counter = &factors.counters[number];
                    let class = match counter.result {
                        Some(result) if self.groups.is_free[result] => (self.open(result), Class::Is(result)).1,
                        result => Class::Picks(result.map_or(0, |result| self.pick(result))),
                    };
                    // The last addition to a small sum has left only those that are allowed.
                    let is_exact =
                        |op: &Op| matches!(op, Op::Count(own, _, Limits { classes: Some(_), .. }) if *own == entity);
                    if counter.result.is_some()
                        || counter.links.is_empty()
                        || !self.draft.stage.ops.iter().any(is_exact)
                    {
                        self.push(Op::Check(entity, counter.classes.clone(), class));
                    }
                    self.push(Op::Clear(entity));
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
}
