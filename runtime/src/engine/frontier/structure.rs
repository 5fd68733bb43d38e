//! The factors as a hypergraph, whose elimination orders are the tree decompositions.
//!
//! An *entity* is what takes room in a state: an unknown, a counter, or a vertex of a partition. Entities that always
//! come and go together are one *node*. An *item* is work that needs some nodes to be in one table. A group with few
//! links may be *local*: it is then no node, and lives only within one item.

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

/// What a vertex of a partition adds to the bits of a table, if edges are chosen freely, and otherwise.
const VERTEX_BITS: [f32; 2] = [1.7, 0.6];
/// How many bits fewer a join's pairs have for each shared counter that can overflow.
const OVERFLOW_BITS: f32 = 0.5;
const CONDITION_BITS: f32 = 0.35;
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
    members: Vec<Vec<usize>>,
    /// Actions that are taken together, with their groups.
    bundles: Vec<(Vec<Action>, Vec<usize>)>,
}

#[derive(Default)]
pub struct Node {
    pub entities: Vec<usize>,
    pub items: Vec<usize>,
    /// What it adds to the logarithm of a table's size, by the number of its items that are in the table.
    pub bits: Vec<f32>,
    /// The share of its unknowns in that.
    pub unknown_bits: f32,
    /// What a join saves if both sides have it.
    pub shared_bits: f32,
}

#[derive(Default)]
pub struct Item {
    pub nodes: Vec<usize>,
    pub actions: Vec<Action>,
    /// The entities that live only within it.
    pub locals: Vec<usize>,
    pub unknown_bits: f32,
    /// About how many bits it takes from a table that has all its nodes.
    pub saved_bits: f32,
}

#[derive(Default)]
pub struct Hypergraph {
    pub nodes: Vec<Node>,
    pub items: Vec<Item>,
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

fn root(parents: &mut [usize], mut entity: usize) -> usize {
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

    /// An unknown that only weighs a counter's class is never kept, and has one value that fits.
    fn unknown_bits(&self, entities: &[usize]) -> f32 {
        entities
            .iter()
            .filter(|&&entity| self.is_free.get(entity) == Some(&true))
            .filter_map(|&entity| self.factors.unknowns.get(entity))
            .map(|own| (own.values.len() as f32).log2())
            .sum()
    }

    /// Which groups are local, if those of one kind are that have up to so many neighbours, and then all with two.
    pub fn locals(&self, of_unknowns: bool, most: usize) -> Vec<bool> {
        let mut near = vec![Vec::new(); self.members.len()];
        for (_, groups) in &self.bundles {
            groups.iter().for_each(|&own| near[own].extend(groups.iter().filter(|&&other| other != own)));
        }
        let mut is_local = vec![false; near.len()];
        for (of_unknowns, most) in [(of_unknowns, most), (!of_unknowns, 2)] {
            for (group, (members, near)) in self.members.iter().zip(&mut near).enumerate() {
                near.sort_unstable();
                near.dedup();
                // A group's vertices are last in it, and before those its counters.
                let suits = match members.last().map(|&last| self.entities[last]) {
                    Some(Entity::Unknown(_)) => of_unknowns,
                    last => !of_unknowns && matches!(last, Some(Entity::Counter(_))),
                };
                is_local[group] |= suits && near.len() <= most && !near.iter().any(|&other: &usize| is_local[other]);
            }
        }
        is_local
    }

    pub fn hypergraph(&self, is_local: &[bool]) -> Hypergraph {
        let (mut graph, mut places) = (Hypergraph::default(), Vec::new());
        for (members, &is_local) in self.members.iter().zip(is_local) {
            let (entities, unknown_bits) = (members.clone(), self.unknown_bits(members));
            places.push(if is_local { graph.items.len() } else { graph.nodes.len() });
            if is_local {
                graph.items.push(Item { locals: entities, unknown_bits, ..Item::default() });
            } else if !entities.is_empty() {
                graph.nodes.push(Node { entities, unknown_bits, ..Node::default() });
            }
        }
        for (actions, groups) in &self.bundles {
            let place = groups.iter().find(|&&group| is_local[group]).map_or(graph.items.len(), |&group| places[group]);
            graph.items.resize_with(graph.items.len().max(place + 1), Item::default);
            graph.items[place].actions.extend(actions);
            for node in groups.iter().filter(|&&group| !is_local[group]).map(|&group| places[group]) {
                if !graph.items[place].nodes.contains(&node) {
                    graph.items[place].nodes.push(node);
                    graph.nodes[node].items.push(place);
                }
            }
        }
        graph.nodes.iter_mut().for_each(|node| self.weigh_node(node, &graph.items));
        #[cfg(not(bitdp_without = "refinements"))]
        graph.items.iter_mut().for_each(|item| item.saved_bits = self.saved_bits(item));
        graph
    }

    /// The nodes row by row, or column by column, if the unknowns have those. A counter goes with its last unknown.
    pub fn by_cells(&self, graph: &Hypergraph, turned: bool) -> Option<Vec<usize>> {
        let cell =
            |unknown: usize| self.factors.unknowns[unknown].cell.map(|[r, c]| if turned { [c, r] } else { [r, c] });
        let of_entity = |&entity: &usize| match self.entities[entity] {
            Entity::Unknown(unknown) => cell(unknown),
            Entity::Counter(counter) => {
                self.factors.counters[counter].links.iter().filter_map(|link| cell(link.unknown)).max()
            }
            Entity::Vertex(partition, vertex) => {
                let columns = Some(self.factors.partitions[partition].graph.columns).filter(|&columns| columns > 0)?;
                Some(if turned { [vertex % columns, vertex / columns] } else { [vertex / columns, vertex % columns] })
            }
        };
        let own: Vec<_> = graph.nodes.iter().map(|node| node.entities.iter().rev().find_map(of_entity)).collect();
        let near = |node: usize| {
            graph.nodes[node]
                .items
                .iter()
                .flat_map(|&item| &graph.items[item].nodes)
                .filter_map(|&other| own[other])
                .max()
        };
        let mut order = Vec::from_iter(0..own.len());
        order.sort_by_cached_key(|&node| own[node].or_else(|| near(node)).unwrap_or([usize::MAX; 2]));
        own.iter().any(Option::is_some).then_some(order)
    }

    fn saved_bits(&self, item: &Item) -> f32 {
        let Some(&Action::Add(counter, _)) = item.actions.first() else { return CONDITION_BITS };
        let counter = &self.factors.counters[counter];
        match item.locals.is_empty() {
            // A link says the less of a sum, the larger that can be.
            true => CONDITION_BITS / counter.top().max(1) as f32,
            false => CONDITION_BITS * f32::from(counter.classes.0.iter().any(|step| step.1 == REJECTED)),
        }
    }

    fn weigh_node(&self, node: &mut Node, items: &[Item]) {
        let (count, mut vertex_bits, mut counters) = (node.items.len(), 0.0, Vec::new());
        for &entity in &node.entities {
            match self.entities[entity] {
                Entity::Unknown(_) => {}
                Entity::Counter(counter) => counters.push(&self.factors.counters[counter]),
                Entity::Vertex(partition, _) => {
                    vertex_bits += VERTEX_BITS
                        [usize::from(!self.factors.partitions[partition].has_edges || !self.guards[entity].is_empty())]
                }
            }
        }
        let of_item =
            |item: &Item| if item.locals.is_empty() || item.unknown_bits == 0.0 { 64.0 } else { item.unknown_bits };
        let item_bits = node.items.iter().map(|&item| of_item(&items[item])).sum::<f32>() / count.max(1) as f32;
        let bits = |done: usize| {
            // The sums that the fewer of the items inside and outside can make or tell apart.
            let fewer = done.min(count - done) as f32;
            let own = |counter: &&Counter| {
                (1.0 + (fewer * counter.most as f32 / count.max(1) as f32).min(counter.top() as f32)).log2()
            };
            node.unknown_bits + vertex_bits + counters.iter().map(own).sum::<f32>().min(fewer * item_bits)
        };
        node.bits = (0..=count).map(bits).collect();
        node.shared_bits = node.unknown_bits
            + OVERFLOW_BITS * counters.iter().filter(|counter| counter.ceiling().is_some()).count() as f32;
    }
}
