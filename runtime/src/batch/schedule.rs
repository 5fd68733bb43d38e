//! The order of a program's steps.

use super::graph::{Class, Graph, Id, Kind};
use crate::base::Map;

/// The most operations that lie between a value and its check, as in a test for overflow.
const MAX_DETOUR: u32 = 4;

fn last_shared(graph: &Graph, is_shared: &[bool], id: Id, detour: u32) -> Id {
    if is_shared[id] || detour == 0 {
        return id;
    }
    let mixed = graph.nodes[id].args.into_iter().filter(|&arg| graph.class(arg) == Class::Mixed);
    mixed.map(|arg| last_shared(graph, is_shared, arg, detour - 1)).max().unwrap_or(id)
}

/// The nodes that the roots need, each after its operands. A check follows the last value that it shares with a result, and the deepest
/// operand goes first, so that few values wait in registers.
pub(super) fn schedule(graph: &Graph) -> Vec<Id> {
    let (mut order, mut is_placed, mut checks) =
        (Vec::new(), vec![false; graph.nodes.len()], Map::<Id, Vec<Id>>::default());
    let mut is_shared = vec![false; graph.nodes.len()];
    for roots in
        graph.roots.split_inclusive(|&root| matches!(graph.nodes[root].kind, Kind::Store(_) | Kind::Append { .. }))
    {
        let (&last, others) = roots.split_last().expect("a group is not empty");
        let mut unmarked = vec![last];
        while let Some(id) = unmarked.pop() {
            if !std::mem::replace(&mut is_shared[id], true) {
                unmarked.extend(graph.nodes[id].args);
            }
        }
        for &check in others {
            checks
                .entry(last_shared(graph, &is_shared, graph.nodes[check].args[0], MAX_DETOUR))
                .or_default()
                .push(check);
        }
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
