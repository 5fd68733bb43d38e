//! The fixed values that a program reads. Most of a trace's are only steps towards these, and are dropped.

use super::graph::{Graph, Id, Kind};
use super::kernel::{self, view, Line};
use super::loads::Reading;
use super::patterns::{Cut, Pattern};
use crate::base::{Buffer, Map, Result};

/// What a pattern is made of.
type Key = (usize, Option<usize>, Option<Cut>);

pub(super) struct Fixed<'a> {
    pub lines: Buffer<'a, Line>,
    /// From each value's first line on, for each of its chunks: the lanes that are not 0.
    pub bits: Vec<u16>,
    pub chunks: usize,
    /// The bits of 0 and of 1.
    pub truths: [Vec<u16>; 2],
    pub patterns: Vec<Pattern>,
    /// By the first lines that the graph has.
    pub firsts: Map<usize, usize>,
    numbers: Map<Key, Option<usize>>,
}

impl<'a> Fixed<'a> {
    /// Those that these nodes are, or that say which lanes of a load may be on.
    pub fn new(graph: &Graph<'a>, nodes: &[Id]) -> Result<Self> {
        let (chunks, mut firsts, mut kept, mut len) = (graph.chunks, Map::default(), Vec::new(), 0);
        for node in nodes.iter().map(|&id| &graph.nodes[id]) {
            let (first, wide) = match node.kind {
                Kind::Fixed(first) => (first, node.wide),
                Kind::Load(Reading { lanes: Some(first), .. }) => (first, false),
                _ => continue,
            };
            if *firsts.entry(first).or_insert(len) == len {
                kept.push((len, wide, &graph.fixed[first..][..chunks << usize::from(wide)]));
                len += chunks << usize::from(wide);
            }
        }
        // Machine code reads a byte past the last bit.
        let (mut lines, mut bits) = (Buffer::new(len as u128, graph.run)?, vec![0; len + 1]);
        for (first, wide, own) in kept {
            lines[first..][..own.len()].copy_from_slice(own);
            graph.run.vectors().run_scalar(
                #[inline(always)]
                || kernel::bits(wide, own, &mut bits[first..][..chunks]),
            );
        }
        let truths = [0, !0].map(|bits| vec![bits; chunks]);
        Ok(Fixed { lines, bits, chunks, truths, patterns: Vec::new(), firsts, numbers: Map::default() })
    }

    /// The number of the pattern of some offsets and lanes, by their first lines in the graph.
    pub fn pattern(&mut self, graph: &Graph, offsets: usize, lanes: Option<usize>, cut: Option<Cut>) -> Option<usize> {
        *self.numbers.entry((offsets, lanes, cut)).or_insert_with(|| {
            let of = |first: usize| view(&graph.fixed[first..]);
            self.patterns.push(Pattern::new(of(offsets), lanes.map(of), &graph.strips, cut)?);
            Some(self.patterns.len() - 1)
        })
    }
}
