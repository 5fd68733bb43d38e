//! Judges build exports in edition 2024 too, so all of the runtime must be right in it.

#[test]
fn the_source_is_right_in_edition_2024() {
    let mut rustc = std::process::Command::new("rustc");
    rustc.args(["--edition=2024", "--crate-type=lib", "--emit=metadata", "-Dwarnings", "src/lib.rs", "--out-dir"]);
    let output = rustc.arg(env!("CARGO_TARGET_TMPDIR")).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}
