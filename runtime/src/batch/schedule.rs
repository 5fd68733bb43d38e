//! The order of a program's steps.

use super::graph::{Class, Graph, Id, Kind};
use crate::base::Map;

/// The nodes that the roots need, each after its operands. A check follows the value that it is of, and the deepest
/// operand goes first, so that few values wait in registers.
pub(super) fn schedule(graph: &Graph) -> Vec<Id> {
    let (mut order, mut is_placed, mut checks) =
        (Vec::new(), vec![false; graph.nodes.len()], Map::<Id, Vec<Id>>::default());
    for roots in
        graph.roots.split_inclusive(|&root| matches!(graph.nodes[root].kind, Kind::Store(_) | Kind::Append { .. }))
    {
        let (&last, others) = roots.split_last().expect("a group is not empty");
        others.iter().for_each(|&check| checks.entry(graph.nodes[check].args[0]).or_default().push(check));
        let mut waiting: Vec<Id> = roots.iter().rev().chain(&graph.nodes[last].args).copied().collect();
        while let Some(&id) = waiting.last() {
            let node = &graph.nodes[id];
            let is_leaf = is_placed[id] || matches!(node.kind, Kind::Constant(_) | Kind::Fixed(_));
            let unplaced = node.args.iter().filter(|&&arg| !is_leaf && !is_placed[arg]);
            if let Some(&deepest) = unplaced.max_by_key(|&&arg| graph.nodes[arg].depth) {
                waiting.push(deepest);
            } else if waiting.pop().is_some() && !std::mem::replace(&mut is_placed[id], true) {
                order.push(id);
                waiting.extend(checks.remove(&id).filter(|_| node.class == Class::Mixed).into_iter().flatten());
            }
        }
    }
    order
}
