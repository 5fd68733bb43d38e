//! Brute forces that share nothing with the compiler: they try whole boards and whole games.

use std::collections::HashMap;

/// Marks on a grid, row by row. Cells beyond its edges are empty.
#[derive(Clone, Copy)]
pub struct Board {
    pub h: i32,
    pub w: i32,
    pub marks: u64,
}

impl Board {
    pub fn at(self, r: i32, c: i32) -> bool {
        (0..self.h).contains(&r) && (0..self.w).contains(&c) && self.marks >> (r * self.w + c) & 1 != 0
    }

    pub fn cells(self) -> impl Iterator<Item = (i32, i32)> + Clone {
        (0..self.h).flat_map(move |r| (0..self.w).map(move |c| (r, c)))
    }

    /// Whether the marks cover some translation of a shape, whose cells are given from its first.
    pub fn covers(self, shape: &[(i32, i32)]) -> bool {
        self.cells().any(|(r, c)| shape.iter().all(|(dr, dc)| self.at(r + dr, c + dc)))
    }

    /// Whether no two marks are one of these leaps apart.
    pub fn peaceful(self, leaps: &[(i32, i32)]) -> bool {
        !leaps.iter().any(|&leap| self.covers(&[(0, 0), leap]))
    }
}

pub fn boards(h: i32, w: i32) -> impl Iterator<Item = Board> {
    (0..1 << (h * w)).map(move |marks| Board { h, w, marks })
}

/// The Grundy value of a position, which is 0 exactly where the mover loses.
pub fn grundy(start: u64, moves: &dyn Fn(u64) -> Vec<u64>) -> u32 {
    fn value(position: u64, moves: &dyn Fn(u64) -> Vec<u64>, known: &mut HashMap<u64, u32>) -> u32 {
        if !known.contains_key(&position) {
            let reached: Vec<u32> = moves(position).into_iter().map(|next| value(next, moves, known)).collect();
            known.insert(position, (0..).find(|value| !reached.contains(value)).unwrap());
        }
        known[&position]
    }
    value(start, moves, &mut HashMap::new())
}

/// Whether the first player wins a game of marking one cell. `allowed` sees the board before and after.
pub fn marking_game(h: i32, w: i32, allowed: impl Fn(Board, Board) -> bool) -> bool {
    let board = |marks| Board { h, w, marks };
    let moves = |marks: u64| {
        let later = (0..h * w).map(|cell| marks | 1 << cell);
        later.filter(|&next| next != marks && allowed(board(marks), board(next))).collect()
    };
    grundy(0, &moves) != 0
}

/// Ways to cover a board exactly. A tile's cells are given from its first.
pub fn tilings(board: Board, tiles: &[&[(i32, i32)]]) -> usize {
    let Some((r, c)) = board.cells().find(|&(r, c)| !board.at(r, c)) else { return 1 };
    let lay = |board: Board, &(dr, dc): &(i32, i32)| {
        let free = r + dr < board.h && (0..board.w).contains(&(c + dc)) && !board.at(r + dr, c + dc);
        free.then(|| Board { marks: board.marks | 1 << ((r + dr) * board.w + c + dc), ..board })
    };
    tiles.iter().filter_map(|tile| tile.iter().try_fold(board, lay)).map(|rest| tilings(rest, tiles)).sum()
}

pub fn permutations(n: usize) -> Vec<Vec<usize>> {
    let insertions =
        |shorter: Vec<usize>| (0..n).map(move |place| [&shorter[..place], &[n - 1], &shorter[place..]].concat());
    if n == 0 { vec![Vec::new()] } else { permutations(n - 1).into_iter().flat_map(insertions).collect() }
}
