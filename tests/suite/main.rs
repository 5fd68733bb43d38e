//! The tests of the whole product, in one program so that it is linked once.

mod board_game;
mod consumer;
mod docs;
mod examples;
mod king;
<<<<<<< HEAD
mod options;
=======
mod many_steps;
>>>>>>> 18a5585 (Test unshipped row and subset problems, the published tables and stored cases)
mod placements;
mod published;
mod rows;
mod shipped;
mod snapshots;
mod subsets;
mod support;
