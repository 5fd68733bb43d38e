//! The other ways in which the runtime is built: by judges in edition 2024, and by the command in part.

#[test]
fn the_source_is_right_in_edition_2024() {
    let mut rustc = std::process::Command::new("rustc");
    rustc.args(["--edition=2024", "--crate-type=lib", "--emit=metadata", "-Dwarnings", "src/lib.rs", "--out-dir"]);
    let output = rustc.arg(env!("CARGO_TARGET_TMPDIR")).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

/// The command leaves out groups of engines only where it leaves out both lanes and tables.
#[test]
fn it_builds_without_the_groups_that_a_kernel_may_not_name() {
    for groups in [&["lanes", "lattice", "sweep", "table", "transfer", "valuations"][..], &["lanes", "table"]] {
        let mut rustc = std::process::Command::new("rustc");
        rustc.args(["--edition=2021", "--crate-type=lib", "--emit=metadata", "--crate-name=partial", "src/lib.rs"]);
        rustc.args(groups.iter().map(|group| format!("--cfg=bitdp_without=\"{group}\"")));
        let output = rustc.args(["--out-dir", env!("CARGO_TARGET_TMPDIR")]).output().unwrap();
        assert!(output.status.success(), "{groups:?}: {}", String::from_utf8_lossy(&output.stderr));
    }
}
