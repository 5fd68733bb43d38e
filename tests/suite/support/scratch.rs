//! Programs that the tests build: users' crates, by Cargo, and batches of kernels, by rustc alone.

use super::root;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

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
         [profile.dev]\ndebug = false\nincremental = false\n"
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

/// The optimised runtime that these tests are linked to.
static RUNTIME: LazyLock<String> = LazyLock::new(|| {
    let arguments = ["build", "--offline", "--profile=test", "--package=bitdp-runtime", "--message-format=json"];
    let output = Command::new(env!("CARGO")).args(arguments).current_dir(root()).output().unwrap();
    let messages = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<serde_json::Value>();
    let library = messages.map(Result::unwrap).find(|message| message["target"]["name"] == "bitdp_runtime");
    library.unwrap_or_else(|| panic!("{output:?}"))["filenames"][0].as_str().unwrap().into()
});

/// The program of `src/main.rs` among these files, or else the errors. Unlike Cargo's, such builds run side by side.
pub fn with_runtime(name: &str, files: &[(&str, &str)]) -> Result<PathBuf, String> {
    let made = ScratchCrate { name: name.into(), folder: scratch().join(name) };
    files.iter().for_each(|(path, text)| made.write(path, text));
    let mut rustc = Command::new("rustc");
    rustc.args(["--edition=2024", "src/main.rs", "-o", name, "--extern", &format!("bitdp_runtime={}", *RUNTIME)]);
    let output = rustc.current_dir(&made.folder).output().unwrap();
    output
        .status
        .success()
        .then(|| made.folder.join(name))
        .ok_or_else(|| String::from_utf8_lossy(&output.stderr).into())
}
