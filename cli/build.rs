//! Lists the shipped specs for `bitdp new`.

use std::path::Path;

fn main() {
    // `specs` is a link, which `cargo package` follows. A checkout that has no links has the folder itself.
    let folder = ["specs", "../specs"].into_iter().find(|folder| Path::new(folder).is_dir()).unwrap();
    let mut paths: Vec<_> = Path::new(folder).read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "bdp"));
    paths.sort();
    let specs: Vec<_> =
        paths.iter().map(|path| (path.file_stem().unwrap(), std::fs::read_to_string(path).unwrap())).collect();
    std::fs::write(Path::new(&std::env::var_os("OUT_DIR").unwrap()).join("specs.rs"), format!("{specs:?}")).unwrap();
    println!("cargo::rerun-if-changed={folder}");
}
