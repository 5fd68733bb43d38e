//! Lists the crate's own source, so that the `bitdp` command can build it and paste it with no checkout at hand.

use std::collections::hash_map::DefaultHasher;
use std::hash::{Hash, Hasher};
use std::path::{Path, PathBuf};

fn files(path: PathBuf) -> Vec<PathBuf> {
    match path.read_dir() {
        Ok(entries) => entries.flat_map(|entry| files(entry.unwrap().path())).collect(),
        Err(_) => path.extension().filter(|extension| *extension == "rs").map(|_| path.clone()).into_iter().collect(),
    }
}

fn main() {
    let (mut paths, mut hasher, mut entries) = (files("src".into()), DefaultHasher::new(), String::new());
    paths.sort();
    for path in paths {
        let name = path.strip_prefix("src").unwrap().to_str().unwrap().replace('\\', "/");
        (&name, std::fs::read(&path).unwrap()).hash(&mut hasher);
        entries += &format!("({name:?}, include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/src/\", {name:?}))),\n");
    }
    let hash = hasher.finish();
    let code = format!(
        "#[doc(hidden)]\npub const SOURCE: &[(&str, &str)] = &[\n{entries}];\n\
         #[doc(hidden)]\npub const SOURCE_HASH: u64 = {hash};\n"
    );
    std::fs::write(Path::new(&std::env::var_os("OUT_DIR").unwrap()).join("source.rs"), code).unwrap();
    println!("cargo:rustc-cfg=bitdp_source\ncargo:rerun-if-changed=src");
}
