//! Sorts the factors into groups.
//!
//! An *entity* is what takes room in a state: an unknown, a counter, or a vertex of a partition. Entities that always come and go
//! together are a *group*.

use crate::base::Map;
use crate::rules::{Counter, Factors, Partition, REJECTED};

#[derive(Clone, Copy, PartialEq)]
pub enum Entity {
    Unknown(usize),
    Counter(usize),
    /// Of a partition.
    Vertex(usize, usize),
}

#[derive(Clone, Copy)]
pub enum Action {
    /// A counter takes one of its links.
    Add(usize, usize),
    /// A partition takes one of its edges.
    Unite(usize, usize),
}

const MAX_NESTED: usize = 32;

/// The entities, numbered, in their groups.
pub struct Groups<'a> {
    pub factors: &'a Factors,
    pub entities: Vec<Entity>,
    /// The number of each partition's first vertex.
    pub first_vertices: Vec<usize>,
    /// For each entity that is a vertex: counters, each with a sum, such that no edge can join it once all have theirs.
    pub guards: Vec<Vec<(usize, i64)>>,
    /// Those that every table may have, and that are closed last.
    pub lasting: Vec<usize>,
    /// For each unknown, whether it is more than the class of a counter that only a weight reads.
    pub is_free: Vec<bool>,
    /// The others, under the first of their group.
    pub(super) members: Vec<Vec<usize>>,
    /// Actions that are taken together, with their groups.
    pub(super) bundles: Vec<(Vec<Action>, Vec<usize>)>,
}

impl Counter {
    /// The greatest sum that is not rejected, if a greater one is.
    pub fn ceiling(&self) -> Option<i64> {
        self.classes.0.last().filter(|last| last.1 == REJECTED && self.modulus == 0).map(|last| last.0 - 1)
    }

    /// The greatest sum that a state tells from those below it.
    pub fn top(&self) -> i64 {
        if self.is_kept {
            return self.most;
        } else if self.modulus > 0 {
            return self.modulus - 1;
        }
        self.ceiling().unwrap_or(self.classes.0[self.classes.0.len() - 1].0)
    }
}

pub(super) fn root(parents: &mut [usize], mut entity: usize) -> usize {
    while parents[entity] != entity {
        parents[entity] = parents[parents[entity]];
        entity = parents[entity];
    }
    entity
}

/// Counters, each with one that takes all its unknowns and not many more. Those two had better come and go together.
fn nested_counters(counters: &[Counter], counters_of: &[Vec<usize>]) -> Vec<(usize, usize)> {
    let outer = |(number, own): (usize, &Counter)| {
        let takes_all = |&&other: &&usize| {
            let (count, theirs) = (own.links.len(), counters[other].links.len());
            let is_near = theirs == count
                || own.ceiling() > Some(1) && (count..=3 * count).contains(&theirs) && theirs <= MAX_NESTED;
            other != number
                && is_near
                && !own.is_kept
                && !counters[other].is_kept
                && own.links.iter().all(|link| counters_of[link.unknown].binary_search(&other).is_ok())
        };
        let rarest = own.links.iter().map(|link| &counters_of[link.unknown]).min_by_key(|others| others.len())?;
        Some((number, *rarest.iter().take(MAX_NESTED).find(takes_all)?))
    };
    counters.iter().enumerate().filter_map(outer).collect()
}

/// The counters that take only some of a vertex's edges. If those that count up to a ceiling take every edge between
/// them, each has that ceiling.
fn counters_at(
    factors: &Factors,
    partition: &Partition,
    edges: &[usize],
    counters_of: &[Vec<usize>],
) -> Vec<(usize, Option<i64>)> {
    let members = || edges.iter().map(|&edge| &partition.members[edge]).filter(|member| member.amounts.contains(&1));
    let own: Map<_, _> = members().map(|member| (member.unknown, &member.amounts)).collect();
    let (mut unguarded, mut found) = (own.clone(), Vec::new());
    for unknown in members().map(|member| member.unknown) {
        for (near, counter) in counters_of[unknown].iter().map(|&near| (near, &factors.counters[near])) {
            let links = &counter.links;
            if !counter.is_kept
                && links[0].unknown == unknown
                && links.iter().all(|link| own.contains_key(&link.unknown))
            {
                let full = counter
                    .ceiling()
                    .filter(|&full| full > 0 && links.iter().all(|link| link.amounts == *own[&link.unknown]));
                for link in links.iter().filter(|_| full.is_some()) {
                    unguarded.remove(&link.unknown);
                }
                found.push((near, full));
            }
        }
    }
    found.into_iter().map(|(near, full)| (near, full.filter(|_| unguarded.is_empty()))).collect()
}

impl<'a> Groups<'a> {
    pub fn new(factors: &'a Factors) -> Self {
        let (first_counter, counters) = (factors.unknowns.len(), &factors.counters);
        let mut entities: Vec<_> =
            (0..first_counter).map(Entity::Unknown).chain((0..counters.len()).map(Entity::Counter)).collect();
        let (mut first_vertices, mut lasting) =
            (Vec::new(), Vec::from_iter(factors.first_row.map(|_| counters.len() - 1)));
        for (number, partition) in factors.partitions.iter().enumerate() {
            first_vertices.push(entities.len());
            entities.extend((0..partition.graph.incident.len()).map(|vertex| Entity::Vertex(number, vertex)));
            lasting.extend(partition.pieces.into_iter().chain(partition.cycles));
        }
        let (mut parents, mut guards) = (Vec::from_iter(0..entities.len()), vec![Vec::new(); entities.len()]);
        let mut tie = |a: usize, b: usize| {
            let (a, b) = (root(&mut parents, a), root(&mut parents, b));
            parents[a.max(b)] = a.min(b);
        };
        let (mut counters_of, mut actions) = (vec![Vec::<usize>::new(); first_counter], Vec::new());
        for (number, counter) in counters.iter().enumerate() {
            let (own, unknowns) =
                (first_counter + number, Vec::from_iter(counter.links.iter().map(|link| link.unknown)));
            for (link, &unknown) in unknowns.iter().enumerate() {
                counters_of[unknown].push(number);
                actions.push((Action::Add(number, link), unknown, [own, own]));
            }
            if !lasting.contains(&number) {
                tie(own, counter.result.unwrap_or(own));
            }
        }
        #[cfg(not(bitdp_without = "refinements"))]
        for (a, b) in nested_counters(counters, &counters_of) {
            tie(first_counter + a, first_counter + b);
        }
        let mut is_edge = vec![false; first_counter];
        for (number, (partition, &first)) in factors.partitions.iter().zip(&first_vertices).enumerate() {
            let (graph, members) = (&partition.graph, &partition.members);
            let may_be_in = |place: usize| members[place].amounts.contains(&1);
            for (edge, &[a, b]) in graph.pairs.iter().enumerate() {
                if if partition.has_edges { may_be_in(edge) } else { may_be_in(a) && may_be_in(b) } {
                    let unknown = members[if partition.has_edges { edge } else { a }].unknown;
                    is_edge[unknown] |= partition.has_edges;
                    actions.push((Action::Unite(number, edge), unknown, [first + a, first + b]));
                }
            }
            for (vertex, edges) in graph.incident.iter().enumerate() {
                if !partition.has_edges {
                    tie(first + vertex, members[vertex].unknown);
                    continue;
                }
                #[cfg(not(bitdp_without = "guards"))]
                for (counter, full) in counters_at(factors, partition, edges, &counters_of) {
                    tie(first + vertex, first_counter + counter);
                    guards[first + vertex].extend(full.map(|full| (first_counter + counter, full)));
                }
            }
        }
        let kept = usize::from(factors.first_row.is_some());
        let results = lasting.iter().filter_map(|&counter| counters[counter].result);
        // They leave from the last to the first, and the counter of the rows stays in the key until all others have.
        let mut lasting: Vec<usize> =
            results.chain(lasting.iter().skip(kept).map(|counter| first_counter + counter)).collect();
        lasting.splice(..0, factors.first_row.map(|_| first_counter + counters.len() - 1));
        let (mut members, mut has_vertex) = (vec![Vec::new(); entities.len()], vec![false; entities.len()]);
        for (number, entity) in entities.iter().enumerate().filter(|own| !lasting.contains(&own.0)) {
            // An unknown that no sum has needed, or that a condition has fixed, may have nothing to do.
            let is_idle = factors
                .unknowns
                .get(number)
                .is_some_and(|own| own.values.len() == 1 && own.weights.is_empty() && !is_edge[number]);
            let group = root(&mut parents, number);
            members[group].extend((!is_idle).then_some(number));
            has_vertex[group] |= matches!(entity, Entity::Vertex(..));
        }
        // A vertex leaves once its counters are full, so an edge reaches its ends and their counters at once.
        let (mut bundles, mut bundle_of) = (Vec::<(Vec<Action>, Vec<usize>)>::new(), Map::default());
        for (action, unknown, [a, b]) in actions {
            let groups = [unknown, a, b].map(|entity| root(&mut parents, entity));
            let is_shared = is_edge[unknown] && has_vertex[groups[1]];
            let place = if is_shared { *bundle_of.entry(unknown).or_insert(bundles.len()) } else { bundles.len() };
            bundles.resize(bundles.len().max(place + 1), Default::default());
            bundles[place].0.push(action);
            bundles[place].1.extend(groups.into_iter().filter(|&group| !members[group].is_empty()));
        }
        let mut is_free = vec![true; first_counter];
        counters
            .iter()
            .filter_map(|counter| counter.result)
            .for_each(|result| is_free[result] = !counters_of[result].is_empty());
        Groups { factors, entities, first_vertices, guards, lasting, is_free, members, bundles }
    }
}
