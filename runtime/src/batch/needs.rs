//! What a trace needs of some cells, before it has their values.

use super::graph::{Graph, Id, Kind, Node, ONE};
use super::loads::HOST;
use super::op::Op;
use crate::base::Map;

struct Needs<'g, 'a> {
    graph: &'g mut Graph<'a>,
    /// By node: whether it depends on the cells.
    is_open: Vec<bool>,
    weakened: Map<Id, Id>,
}

impl Needs<'_, '_> {
    /// A condition that holds wherever this one does, whatever the cells are.
    fn weakened(&mut self, condition: Id) -> Id {
        if let Some(&known) = self.weakened.get(&condition).or((!self.is_open[condition]).then_some(&condition)) {
            return known;
        }
        let Node { kind, args: [a, b, _], .. } = self.graph.nodes[condition];
        let weaker = match kind {
            Kind::Resize | Kind::Same(_) if self.graph.bounds(a).is_within(0, 1) => self.weakened(a),
            Kind::Compute(Op::And) if [a, b].iter().all(|&own| self.graph.bounds(own).is_within(0, 1)) => {
                let [a, b] = [a, b].map(|own| self.weakened(own));
                self.graph.both(a, b)
            }
            _ => self.graph.lanes_of_found(condition).map_or(ONE, |on| self.weakened(on)),
        };
        self.weakened.insert(condition, weaker);
        weaker
    }
}

impl Graph<'_> {
    /// Drops the checks and the stores, and appends each row in the lanes in which its condition may hold, whatever
    /// the host's cells are that were loaded after the node `last_known`. `None` if a row depends on those.
    pub fn append_instead(&mut self, last_known: Id, rows: &[([Id; 2], Id)]) -> Option<()> {
        let mut is_open = vec![false; self.nodes.len()];
        for (id, node) in self.nodes.iter().enumerate().skip(last_known + 1) {
            is_open[id] = matches!(node.kind, Kind::Load(reading) if reading.source == HOST)
                || node.args.iter().any(|&arg| is_open[arg]);
        }
        self.roots.clear();
        let mut needs = Needs { graph: self, is_open, weakened: Map::default() };
        for (row, on) in rows {
            row.iter().all(|&word| !needs.is_open[word]).then_some(())?;
            let on = needs.weakened(*on);
            needs.graph.append(&row.map(Some), on);
        }
        Some(())
    }
}
