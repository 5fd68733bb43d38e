//! Solves the blocks in layers, fullest first, and reuses the memory of those that no move reaches any more.

use super::jumps::Kernel;
use super::region::MAX_CELLS;
use super::vector::{Vector, ALL, NONE};
use crate::algebra::{Answer, Goal};
use crate::base::{Buffer, Result, Run};
use crate::engine::lattice::board::Board;
use crate::engine::{binomial, by_layers, most_live};
use std::collections::VecDeque;

enum Block<'a> {
    Uniform { set: bool },
    Solved(&'a mut [Vector]),
}

fn block_cells(board: &Board) -> u32 {
    board.cells.saturating_sub(MAX_CELLS)
}

/// How many layers a move can cross.
fn reach(board: &Board) -> usize {
    board.moves.iter().map(|one| (one.plays >> MAX_CELLS).count_ones() as usize).max().unwrap_or(0)
}

/// The most blocks that are in use at once.
fn live_blocks(board: &Board) -> f64 {
    let cells = block_cells(board);
    most_live(cells, reach(board), |played| binomial(cells, played).round())
}

pub(super) fn bytes(board: &Board, goal: Goal) -> f64 {
    let (blocks, screened) =
        (2f64.powi(block_cells(board) as i32), board.moves.iter().filter(|one| !one.guards.is_empty()));
    let held = live_blocks(board) + screened.count() as f64 + if goal == Goal::Grundy { blocks } else { 0.0 };
    held * 2f64.powi(board.cells.clamp(9, MAX_CELLS) as i32 - 3) + 24.0 * blocks
}

pub(super) fn work(board: &Board) -> f64 {
    2f64.powi(board.cells as i32 - 9)
        * (board.moves.iter().map(|one| 1 + 8 * one.guards.len()).sum::<usize>() + 64) as f64
}

/// The positions of Grundy value g are those that lose once all of smaller values are taken out of the game.
pub(super) fn solve(board: &Board, goal: Goal, run: &Run) -> Result<Answer> {
    let kernel = Kernel::new(board, goal != Goal::Any);
    if goal != Goal::Grundy {
        return start_is_set(board, &kernel, &mut [], 0, run).map(|set| Answer::from_truth(set == (goal == Goal::Any)));
    }
    let (mut taken, mut value) = (Buffer::new((kernel.len as u128) << block_cells(board), run)?, 0);
    while !start_is_set(board, &kernel, &mut taken, value, run)? {
        value += 1;
    }
    Ok(Answer::of(value))
}

/// The number of rounds is not known, so each stands for half of what was left before it.
fn grundy_progress(round: i64, share: f64) -> f64 {
    1.0 - (1.0 - share / 2.0) / 2f64.powi(round as i32)
}

fn start_is_set(board: &Board, kernel: &Kernel, taken: &mut [Vector], round: i64, run: &Run) -> Result<bool> {
    let (count, vectors) = (1usize << block_cells(board), run.vectors());
    let _directory = run.lease(24 * count as u128)?;
    let mut table = Buffer::<Vector>::new(live_blocks(board) as u128 * kernel.len as u128, run)?;
    let mut free: Vec<&mut [Vector]> = table.chunks_exact_mut(kernel.len).rev().collect();
    let mut blocks: Vec<Block> = (0..count).map(|_| Block::Uniform { set: false }).collect();
    let uniform = [NONE, ALL].map(|vector| vec![vector; kernel.len]);
    let mut workers: Vec<_> = (0..run.threads_for(work(board))).map(|_| kernel.scratch()).collect();
    let (cells, mut live, is_grundy) = (block_cells(board), VecDeque::<Vec<usize>>::new(), !taken.is_empty());
    let tick = |share| run.tick(Some(if is_grundy { grundy_progress(round, share) } else { share }));
    by_layers(cells, (0..=cells).rev(), 1.0, &tick, |played, layer| {
        let (mut jobs, mut taken) = (Vec::new(), taken.chunks_exact_mut(kernel.len).enumerate());
        for &number in layer {
            let taken = taken.find(|block| block.0 == number).unwrap_or_default().1;
            match kernel.uniform(number) {
                Some(set) => blocks[number] = Block::Uniform { set: set && round == 0 },
                None => jobs.push((number, free.pop().expect("`live_blocks` counts every layer in use"), taken)),
            }
        }
        let solved = |number: usize| match &blocks[number] {
            Block::Uniform { set } => &uniform[usize::from(*set)][..],
            Block::Solved(table) => &table[..],
        };
        let threads = workers.len().min(jobs.len().div_ceil(if run.probes().eager { 1 } else { 16 }));
        run.share(jobs.iter_mut(), &mut workers[..threads], |scratch, (number, table, taken)| {
            vectors.run(
                #[inline(always)]
                || kernel.solve(*number, solved, table, taken, scratch),
            )
        })?;
        live.push_back(jobs.iter().map(|job| job.0).collect());
        jobs.into_iter().for_each(|(number, table, _)| blocks[number] = Block::Solved(table));
        if played > 0 && live.len() > reach(board) {
            for number in live.pop_front().unwrap_or_default() {
                if let Block::Solved(table) = std::mem::replace(&mut blocks[number], Block::Uniform { set: false }) {
                    free.push(table);
                }
            }
        }
        Ok(())
    })?;
    Ok(match &blocks[0] {
        Block::Uniform { set } => *set,
        Block::Solved(table) => table[0].0[0] & 1 != 0,
    })
}
