//! Any text, in any format and for any type, is read or refused, and the way that it was saved changes nothing.

#![no_main]

#[path = "../../files/tests/support/mod.rs"]
mod support;

const PATHS: [&str; 7] = ["f.csv", "f.tsv", "f.json", "f.tsp", "f.gr", "f.gml", "f.txt"];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [spec, path, text @ ..] = bytes else { return };
    let (spec, path) = (support::SPECS[usize::from(*spec) % support::SPECS.len()].0, PATHS[usize::from(*path) % PATHS.len()]);
    let _ = support::read(spec, path, &String::from_utf8_lossy(text));
});
