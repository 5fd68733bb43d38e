//! The tests of the whole product, in one program so that it is linked once.

mod board_game;
mod consumer;
mod docs;
mod examples;
mod king;
mod options;
mod placements;
mod shipped;
mod snapshots;
mod support;
