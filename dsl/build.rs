//! Hashes the compiler's source, for the `bitdp` command's cache.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;

fn hash(path: &Path, hasher: &mut DefaultHasher) {
    let mut entries: Vec<_> = path.read_dir().into_iter().flatten().map(|entry| entry.unwrap().path()).collect();
    entries.sort();
    (path, std::fs::read(path).ok()).hash(hasher);
    entries.iter().for_each(|entry| hash(entry, hasher));
}

fn main() {
    let mut hasher = DefaultHasher::new();
    hash(Path::new("src"), &mut hasher);
    println!("cargo::rustc-env=BITDP_SOURCE_HASH={:016x}\ncargo::rerun-if-changed=src", hasher.finish());
}
