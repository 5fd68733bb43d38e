//! The fixed values that a program reads. Most of a trace's are only steps towards these, and are dropped.

use super::graph::Graph;
use super::kernel::{self, view, Line};
use super::patterns::Pattern;
use crate::base::{Map, Result, Stack};

pub(super) struct Fixed<'a> {
    pub lines: Stack<'a, Line>,
    /// From each value's first line on, for each of its chunks: the lanes that are not 0.
    pub bits: Vec<u16>,
    pub chunks: usize,
    /// The bits of 0 and of 1.
    pub truths: [Vec<u16>; 2],
    pub patterns: Vec<Pattern>,
    /// By the first lines that the graph has.
    firsts: Map<usize, usize>,
    numbers: Map<(usize, [Option<usize>; 2]), Option<usize>>,
}

impl<'a> Fixed<'a> {
    pub fn new(graph: &Graph<'a>) -> Result<Self> {
        let (bits, patterns, firsts, numbers) = Default::default();
        let (chunks, truths) = (graph.chunks, [0, !0].map(|bits| vec![bits; graph.chunks]));
        Ok(Fixed { lines: Stack::new(graph.run)?, bits, chunks, truths, patterns, firsts, numbers })
    }

    /// Gives the first line here of the value that has this one in the graph.
    pub fn keep(&mut self, graph: &Graph, first: usize, wide: bool) -> Result<usize> {
        let (own, lines) = (
            *self.firsts.entry(first).or_insert(self.lines.len()),
            &graph.fixed[first..][..graph.chunks << usize::from(wide)],
        );
        if own == self.lines.len() {
            self.lines.fill_to(own + lines.len(), Line::default())?;
            self.lines[own..].copy_from_slice(lines);
            // Machine code reads a byte past the last.
            self.bits.resize(self.lines.len() + 1, 0);
            graph.run.vectors().run_scalar(
                #[inline(always)]
                || kernel::bits(wide, lines, &mut self.bits[own..][..graph.chunks]),
            );
        }
        Ok(own)
    }

    /// The number of the pattern of some offsets and lanes, by their first lines in the graph.
    pub fn pattern(
        &mut self,
        graph: &Graph,
        offsets: usize,
        lanes: Option<usize>,
        turn: Option<usize>,
    ) -> Option<usize> {
        *self.numbers.entry((offsets, [lanes, turn])).or_insert_with(|| {
            let of = |first: usize| view(&graph.fixed[first..]);
            self.patterns.push(Pattern::new(of(offsets), lanes.map(of), &graph.strips, turn)?);
            Some(self.patterns.len() - 1)
        })
    }
}
