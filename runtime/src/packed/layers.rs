//! Solves the blocks in layers of equally many played cells, fullest first. The blocks of a layer are independent,
//! so threads share them; and a layer's memory is reused once no move reaches it any more.

use super::block::{uniform_block, Kernel, MAX_CELLS};
use super::board::Board;
use super::vector::Vector;
use crate::error::Result;
use crate::memory::Buffer;
use crate::run::Run;
use std::collections::VecDeque;

/// Up to this many cells a table takes milliseconds, so nothing else is considered.
pub(super) const ALWAYS_PACKED: u32 = 27;

enum Block<'a> {
    Uniform { lost: bool },
    Solved(&'a mut [Vector]),
}

fn block_cells(board: &Board) -> u32 {
    board.cells.saturating_sub(MAX_CELLS)
}

/// How many layers a move can cross.
fn reach(board: &Board) -> usize {
    board.moves.iter().map(|step| (step.plays >> MAX_CELLS).count_ones() as usize).max().unwrap_or(0)
}

/// The most blocks that are in use at once.
fn live_blocks(board: &Board) -> f64 {
    let (cells, mut layers) = (block_cells(board), vec![1.0]);
    for played in 0..cells {
        layers.push((layers[played as usize] * f64::from(cells - played) / f64::from(played + 1)).round());
    }
    layers.windows(reach(board) + 1).map(|live| live.iter().sum()).fold(0.0, f64::max)
}

pub(super) fn bytes(board: &Board) -> f64 {
    live_blocks(board) * 2f64.powi(board.cells.clamp(9, MAX_CELLS) as i32 - 3)
        + 24.0 * 2f64.powi(block_cells(board) as i32)
}

/// Whether the first player wins.
pub(super) fn solve(board: &Board, run: &Run) -> Result<bool> {
    let positions = 2f64.powi(board.cells as i32);
    let work = positions / 512.0 * (board.moves.len() + 64) as f64;
    run.announce("packed", Some([positions, work, bytes(board)]))?;
    let (kernel, count, vectors) = (Kernel::new(board), 1usize << block_cells(board), run.vectors());
    let _directory = run.lease(24 * count as u128)?;
    let mut table = Buffer::<Vector>::new(live_blocks(board) as u128 * kernel.len as u128, run)?;
    let mut free: Vec<&mut [Vector]> = table.chunks_exact_mut(kernel.len).rev().collect();
    let mut blocks: Vec<Block> = (0..count).map(|_| Block::Uniform { lost: false }).collect();
    let uniform = [false, true].map(|lost| uniform_block(lost, kernel.len));
    let mut workers: Vec<_> = (0..run.threads_for(work)).map(|_| kernel.scratch()).collect();
    let (mut live, mut done) = (VecDeque::<Vec<usize>>::new(), 0);
    for played in (0..=block_cells(board)).rev() {
        run.tick(Some(done as f64 / count as f64))?;
        let mut jobs = Vec::new();
        for number in (0..count).filter(|number| number.count_ones() == played) {
            done += 1;
            match kernel.uniform(number) {
                Some(lost) => blocks[number] = Block::Uniform { lost },
                None => jobs.push((number, free.pop().expect("`live_blocks` counts every layer in use"))),
            }
        }
        let solved = |number: usize| match &blocks[number] {
            Block::Uniform { lost } => &uniform[usize::from(*lost)][..],
            Block::Solved(table) => &table[..],
        };
        let threads = workers.len().min(jobs.len().div_ceil(if run.probes().eager { 1 } else { 16 }));
        run.share(jobs.iter_mut(), &mut workers[..threads], |scratch, (number, table)| {
            vectors.run(
                #[inline(always)]
                || kernel.solve(*number, solved, table, scratch),
            )
        })?;
        live.push_back(jobs.iter().map(|(number, _)| *number).collect());
        jobs.into_iter().for_each(|(number, table)| blocks[number] = Block::Solved(table));
        if played > 0 && live.len() > reach(board) {
            for number in live.pop_front().unwrap_or_default() {
                if let Block::Solved(table) = std::mem::replace(&mut blocks[number], Block::Uniform { lost: false }) {
                    free.push(table);
                }
            }
        }
    }
    Ok(match &blocks[0] {
        Block::Uniform { lost } => !lost,
        Block::Solved(table) => table[0].0[0] & 1 == 0,
    })
}
