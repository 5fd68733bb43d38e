//! Builds the programs that are measured. Each is given as its command line.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

pub type Program = Vec<OsString>;

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// A place for a built program or an input.
pub fn scratch(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("compare");
    std::fs::create_dir_all(&folder).unwrap();
    folder.join(name)
}

pub fn succeed(command: &mut Command) {
    assert!(command.status().is_ok_and(|status| status.success()), "{command:?} failed");
}

static RELEASE: LazyLock<PathBuf> = LazyLock::new(|| {
    let arguments = ["build", "--release", "--quiet", "--workspace", "--bins", "--examples"];
    succeed(Command::new(env!("CARGO")).args(arguments).current_dir(root()));
    Path::new(env!("CARGO_TARGET_TMPDIR")).with_file_name("release")
});

pub fn example(name: &str) -> Program {
    vec![RELEASE.join("examples").join(name).into()]
}

pub fn bitdp(arguments: &[&str]) -> Program {
    with(&vec![RELEASE.join("bitdp").into()], arguments)
}

/// `bitdp run` on a spec, given by its path in the checkout without `.bdp`. The kernel is built first.
pub fn spec(path: &str) -> Program {
    let program = bitdp(&["run", &format!("{path}.bdp")]);
    Command::new(&program[0]).args(&program[1..]).current_dir(root()).output().unwrap();
    program
}

pub fn with(program: &Program, more: &[&str]) -> Program {
    program.iter().cloned().chain(more.iter().map(OsString::from)).collect()
}

/// A C++ program, given by its path under `benches` without `.cpp`.
pub fn cpp(path: &str) -> Program {
    let (source, built) = (root().join(format!("benches/{path}.cpp")), scratch(&path.replace('/', "_")));
    succeed(Command::new("c++").args(["-O3", "-march=native", "-std=c++20", "-w", "-o"]).arg(&built).arg(source));
    vec![built.into()]
}
