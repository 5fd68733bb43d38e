//! What bitdp's generated kernels call, and what its interpreter shares with them.
//!
//! Only the types that the `bitdp` crate re-exports are stable. This crate uses the standard library alone, so that
//! its source can be pasted into a single-file program.
//!
//! Each layer uses only those before it: `base`, `value`, `algebra`, `io`, `batch`, `state`, `rules`, `engine`, `query`.
//! A layer's `mod.rs` lists what later layers may use, and this file lists all that code outside the crate may.
//!
//! The `bitdp` command builds the crate `bitdp_without` each group of engines of which a kernel names nothing.

// `SOURCE`: each file's path under `src`, and its text. Only Cargo's build has it, not the copies made from it.
#[cfg(bitdp_source)]
include!(concat!(env!("OUT_DIR"), "/source.rs"));

mod algebra;
mod base;
#[cfg(not(all(bitdp_without = "lanes", bitdp_without = "table")))]
mod batch;
mod engine;
mod io;
#[cfg(not(bitdp_export))]
mod query;
mod rules;
mod state;
mod value;

#[cfg(not(bitdp_without = "valuations"))]
pub use algebra::Valuation;
pub use algebra::{Answer, Basis, Goal, NO_WEIGHT};
pub use base::{
    attempt, declined, error, select, with_probes, At, Error, ErrorKind, Lease, Options, Probes, Result, Run, Vectors,
};
#[cfg(not(bitdp_without = "lanes"))]
pub use batch::Fold;
#[cfg(not(bitdp_without = "table"))]
pub use batch::{cells, Stored};
#[cfg(not(bitdp_without = "choices"))]
pub use engine::frontier::{best_rows, counted_rows, residue_rows, summed_rows};
#[cfg(not(bitdp_without = "lattice"))]
pub use engine::lattice::{Lattice, Listed, Listing};
#[cfg(not(bitdp_without = "lattice"))]
pub use engine::packed::Packed;
#[cfg(not(any(bitdp_export, bitdp_without = "transfer")))]
pub use engine::power::shortest_recurrence;
#[cfg(not(bitdp_without = "transfer"))]
pub use engine::power::{Power, POWER_STEPS};
pub use engine::sparse::{DepthFirst, SparseGame, SparsePaths, SparseSteps};
#[cfg(not(bitdp_without = "sweep"))]
pub use engine::sweep::{Automaton, RowSearch, Rule, Sweep, MAX_COUNTERS, MAX_SWEPT_STEPS};
#[cfg(not(bitdp_without = "table"))]
pub use engine::table::{
    announce_tables, depends_on_itself, index_mask, int_axis, keeping_tables, keeps_tables, mask_axis, mask_index,
    outside, Approach, Definition, Dense, Entries, Fill, Group, InPart, Join, Pair, Recurrence, Role, Scatter, Table,
    AHEAD, LANE_BITS, MAX_AXES, WHOLE_GROUP,
};
#[cfg(not(any(bitdp_without = "lanes", bitdp_without = "table")))]
pub use engine::table::{reduce, traced};
#[cfg(not(bitdp_without = "table"))]
pub use engine::tabled::Tabled;
#[cfg(not(any(bitdp_export, bitdp_without = "transfer")))]
pub use engine::transfer::Labelled;
#[cfg(not(bitdp_without = "transfer"))]
pub use engine::transfer::Transfer;
#[cfg(not(bitdp_without = "table"))]
pub use engine::zeta::{Anchor, Combine, Operand, Splits, Worth};
pub use engine::{solve, Problem};
pub use io::{
    check_big, check_cases, check_char, check_field, check_int, check_ints, check_list, check_mask, check_real, fixed,
    flag_after, in_case, join, printed_integer, printed_real, scientific, serve, serve_with, status, End, Lines,
    Printed, Reader, Show, PROGRESS_MARK,
};
#[cfg(not(bitdp_export))]
pub use query::Typed;
pub use query::{Query, Reply};
#[cfg(not(bitdp_without = "choices"))]
pub use rules::{unknown_count, Choice, Over, Rules, Sum};
#[cfg(not(bitdp_without = "lanes"))]
pub use state::TracedMoves;
pub use state::{cycle, describe, invalid_start, step_count, Coding, Details, Expand, Layout, Model, Moves, Part};
pub use value::real::{moderate, Function};
pub use value::{
    abs, add, all, best_int, best_items, big, big_abs, big_add, big_div_rem, big_gcd, big_mul, big_pow, big_residue,
    big_sub, big_to_int, big_to_real, bit, cell_count, div, finite, fit, full, gcd, greatest, has, if_short,
    int_to_big, int_to_char, int_to_mask, item, least, list_for, lists, lowest, mask_to_int, mex, mod_add, mod_mul,
    mod_pow, mod_sub, modulus, mul, or_int, popcount, pow, present, pruned_lists, pruned_subsets, push, range,
    real_to_int, rem, residue, select_items, shift_down, shift_up, shift_up_whole, shl, short, short_bit,
    short_positions, short_subsets, shr, sized, sorted, sub, subsets, tuple, width, within, Count, Mask, Multigraph,
    Passing, EMPTY, MAX_WIDTH,
};

/// An export gives only the spec's output, and is much shorter with this.
#[cfg(bitdp_export)]
mod query {
    use crate::{Details, Error, Problem, Result, Run};

    pub enum Query {}

    pub enum Reply<O> {
        Output(O),
        Reported(Query),
    }

    impl Query {
        pub fn refuse(self) -> Error {
            match self {}
        }

        pub fn admit_cases(query: Option<Query>, _: usize) -> Result<Option<Query>> {
            Ok(query)
        }

        pub fn report(self, _: &Problem, _: &Details, _: &Run) -> Result<Query> {
            Ok(self)
        }
    }

    impl<O> Reply<O> {
        pub fn output(self) -> O {
            match self {
                Reply::Output(output) => output,
                Reply::Reported(query) => match query {},
            }
        }
    }
}

/// Listing, sampling, totals by a part and winning moves.
#[cfg(not(bitdp_export))]
pub mod solutions {
    pub use crate::query::{
        by, json, list, position, sample, serve, Path, Paths, Position, State, Tally, NAMES_MARK, PICTURE_MARK,
        ROW_MARK,
    };
    pub use crate::state::Value;
}
