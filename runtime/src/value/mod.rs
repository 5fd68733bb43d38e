//! Integers, reals, masks, lists and big integers, with the checked operations of the language.

mod count;
mod int;
mod list;
pub mod magnitude;
mod mask;
mod multigraph;
mod pruned;
pub mod real;
mod scaled;
mod theory;

pub use count::{big, big_add, big_div_rem, big_mul, big_residue, big_sub, big_to_int, int_to_big, Count};
pub use int::{
    abs, add, div, finite, int_to_char, mod_add, mod_mul, mod_sub, modulus, mul, pow, range_text, real_to_int, rem,
    residue, shl, shr, sub, within,
};
pub use list::{
    best_int, best_items, cell_count, greatest, item, least, list_for, lists, mex, or_int, present, push, range,
    select_items, sized, sorted, tuple,
};
pub use mask::{
    all, bit, fit, full, has, if_short, int_to_mask, lowest, mask_to_int, popcount, shift_down, shift_up,
    shift_up_whole, short, short_bit, short_positions, short_subsets, subsets, width, Mask, EMPTY, MAX_WIDTH, WITHOUT,
};
pub use multigraph::Multigraph;
pub(crate) use pruned::passing;
pub use pruned::{pruned_lists, pruned_subsets, Passing};
pub use scaled::Scaled;
pub use theory::{big_abs, big_gcd, big_pow, big_to_real, gcd, inverse, mod_pow};
