//! Crates outside the workspace, built by Cargo as a user's would be. They share one target folder.

use super::root;
use std::path::{Path, PathBuf};
use std::process::Command;

pub struct ScratchCrate {
    name: String,
    folder: PathBuf,
}

fn scratch() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("crates")
}

/// That of trybuild, so that the runtime is built once for both.
fn target() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).with_file_name("tests/trybuild")
}

pub fn scratch_crate(name: &str, edition: &str, dependency: &str, files: &[(&str, &str)]) -> ScratchCrate {
    let made = ScratchCrate { name: name.into(), folder: scratch().join(name) };
    let manifest = format!(
        "[package]\nname = {name:?}\nedition = {edition:?}\n[dependencies]\n{dependency}\n[workspace]\n\
         [profile.dev]\ndebug = false\nincremental = false\n[profile.dev.package.bitdp-runtime]\nopt-level = 3\n"
    );
    files.iter().chain([&("Cargo.toml", manifest.as_str())]).for_each(|(path, text)| made.write(path, text));
    // The workspace's versions are the ones that are already downloaded.
    std::fs::copy(root().join("Cargo.lock"), made.folder.join("Cargo.lock")).unwrap();
    made
}

impl ScratchCrate {
    /// Leaves an equal file alone, so that Cargo does not build it again.
    pub fn write(&self, path: &str, text: &str) {
        let path = self.folder.join(path);
        if std::fs::read_to_string(&path).ok().as_deref() != Some(text) {
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, text).unwrap();
        }
    }

    /// The compiler's messages, as `Err` if it fails.
    pub fn cargo(&self, command: &str) -> Result<String, String> {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args([command, "--offline", "--quiet", "--color=never", "--target-dir"]).arg(target());
        let output = cargo.current_dir(&self.folder).output().unwrap();
        let log = String::from_utf8_lossy(&output.stderr).into_owned();
        if output.status.success() { Ok(log) } else { Err(log) }
    }

    /// The program and the warnings, or else the errors.
    pub fn build(&self) -> Result<(PathBuf, String), String> {
        self.cargo("build").map(|warnings| (target().join("debug").join(&self.name), warnings))
    }
}
