//! The tests of the whole product, in one program so that it is linked once.

mod board_game;
mod consumer;
mod docs;
mod edges;
mod engines;
mod examples;
mod floor;
mod inputs;
mod king;
mod many_steps;
mod options;
mod placements;
mod published;
mod random;
mod records;
mod rows;
mod shipped;
mod snapshots;
mod solutions;
mod subsets;
mod support;
mod table_properties;
mod tables;
mod tangled;
mod text;
mod wordings;
