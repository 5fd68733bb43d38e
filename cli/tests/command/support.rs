//! A folder to work in, with the command on its `PATH`.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

pub const DOUBLE: &str = "problem double; input n: 0..=100; output 2 * n;";

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// Building the runtime is slow, so the tests share it.
static SHARED_CACHE: LazyLock<PathBuf> = LazyLock::new(|| Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache"));

pub struct Desk {
    folder: tempfile::TempDir,
    pub cache: PathBuf,
}

#[derive(Debug)]
pub struct Ended {
    pub status: i32,
    pub output: String,
    pub errors: String,
}

impl Desk {
    /// It holds `double.bdp` and `king.bdp`.
    pub fn new() -> Desk {
        let desk = Desk { folder: tempfile::tempdir().unwrap(), cache: SHARED_CACHE.clone() };
        desk.write("double.bdp", DOUBLE);
        desk.write("king.bdp", std::fs::read(root().join("specs/king.bdp")).unwrap());
        desk
    }

    /// With a cache of its own, which starts with the shared runtime and no kernel.
    pub fn with_own_cache() -> Desk {
        let mut desk = Desk::new();
        desk.prints("bitdp run double.bdp --set n=1", "2\n");
        let runtimes = desk.cached("libruntime");
        desk.cache = desk.path("own cache");
        std::fs::create_dir_all(desk.cache.join("bitdp/v1")).unwrap();
        for runtime in runtimes {
            std::fs::copy(&runtime, desk.cache.join("bitdp/v1").join(runtime.file_name().unwrap())).unwrap();
        }
        desk
    }

    pub fn cached(&self, prefix: &str) -> Vec<PathBuf> {
        let entries = self.cache.join("bitdp/v1").read_dir().into_iter().flatten().map(Result::unwrap);
        entries
            .filter(|entry| entry.file_name().to_string_lossy().starts_with(prefix))
            .map(|entry| entry.path())
            .collect()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), bytes).unwrap();
    }

    pub fn shell(&self, line: &str) -> Command {
        let (own, path) = (Path::new(env!("CARGO_BIN_EXE_bitdp")).parent().unwrap(), std::env::var_os("PATH").unwrap());
        let path = std::env::join_paths([own.into()].into_iter().chain(std::env::split_paths(&path))).unwrap();
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", line]).current_dir(&self.folder).env("PATH", path).env("XDG_CACHE_HOME", &self.cache);
        shell.env("RUSTC", root().join("cli/tests/quick-rustc"));
        shell.env_remove("CLICOLOR_FORCE").stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        shell
    }

    pub fn run(&self, line: &str) -> Ended {
        ended(self.shell(line).output().unwrap())
    }

    #[track_caller]
    pub fn prints(&self, line: &str, expected: &str) {
        let ended = self.run(line);
        assert_eq!((ended.status, &*ended.output, &*ended.errors), (0, expected, ""), "{line}");
    }

    /// The message must be short, and nothing may go to standard output.
    #[track_caller]
    pub fn fails(&self, line: &str, status: i32, part: &str) {
        let ended = self.run(line);
        let is_plain =
            ended.errors.contains(part) && ended.errors.lines().count() < 10 && !ended.errors.contains("panicked");
        assert!(ended.status == status && ended.output.is_empty() && is_plain, "{line}: {ended:?}");
    }
}

pub fn ended(output: std::process::Output) -> Ended {
    let [printed, errors] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Ended { status: output.status.code().unwrap_or(-1), output: printed, errors }
}
