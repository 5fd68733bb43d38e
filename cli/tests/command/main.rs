//! The `bitdp` command, run as a user runs it. The tests need a Unix shell.

#![cfg(unix)]

mod cache;
mod clusters;
mod docs;
mod export;
mod failures;
mod files;
mod install;
mod residues;
mod run;
mod sequences;
mod signals;
mod solutions;
mod support;
mod verify;
