//! The groups as a hypergraph, whose elimination orders are the tree decompositions.
//!
//! A group is a *node*, and an *item* is work that needs some nodes to be in one table. A group with few links may be *local*:
//! it is then no node, and lives only within one item.

use super::groups::{Action, Entity, Groups};
use crate::rules::{Counter, REJECTED};

/// What a vertex of a partition adds to the bits of a table, if edges are chosen freely, and otherwise.
const VERTEX_BITS: [f32; 2] = [1.7, 0.6];
/// How many bits fewer a join's pairs have for each shared counter that can overflow.
const OVERFLOW_BITS: f32 = 0.5;
/// About how many bits a table loses by a condition among its nodes.
const CONDITION_BITS: f32 = 0.35;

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

impl Groups<'_> {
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
