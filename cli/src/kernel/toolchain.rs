//! Builds with the user's `rustc`: the runtime as a library, and each kernel against it. Cargo has no part.

use super::cache::{self, Cache, Workshop};
use crate::failure::{Failure, Result, Status};
use crate::family::Family;
use crate::terminal::Progress;
use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

pub const FLAGS: &[&str] =
    &["--edition=2021", "--cap-lints=allow", "-Copt-level=3", "-Cpanic=abort", "-Cstrip=symbols"];

/// The minor version of the oldest Rust that builds the runtime and the generated code.
pub const OLDEST_RUST: u32 = 75;
/// The first with AVX-512.
pub const AVX512_RUST: u32 = 89;

const ADVICE: &str = "Install Rust from https://rustup.rs, or use `bitdp run --interpret`, which needs no toolchain.";

pub struct Toolchain<'a> {
    cache: &'a Cache,
    workshop: &'a Workshop,
    /// What `rustc -vV` prints.
    version: String,
    minor: u32,
    sysroot: String,
}

fn rustc_in(folder: &Path) -> Command {
    let name = PathBuf::from(std::env::var_os("RUSTC").filter(|name| !name.is_empty()).unwrap_or("rustc".into()));
    let in_folder = std::path::absolute(&name).ok().filter(|_| name.components().count() > 1);
    let mut command = Command::new(in_folder.unwrap_or(name));
    command.current_dir(folder).stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn first_error(log: &str) -> String {
    let line = log.lines().find(|line| line.starts_with("error")).or(log.lines().next()).unwrap_or("it gave no reason");
    line.trim_start_matches("error: ").chars().take(200).collect()
}

fn unusable(command: &Command, cause: impl std::fmt::Display) -> Failure {
    let name = command.get_program().display();
    Status::Toolchain.because(format!("cannot run the Rust compiler `{name}`: {cause}\n{ADVICE}"))
}

fn output(command: &mut Command) -> Result<Output> {
    let ended =
        Family::spawn(command).and_then(|(child, family)| child.wait_with_output().inspect(|_| family.release()));
    ended.map_err(|error| unusable(command, error))
}

/// The groups of engines that a kernel names nothing of. The runtime's `lib.rs` gives each group's names.
pub fn unused_engines(kernel: &str) -> Vec<String> {
    fn words(text: &str) -> impl Iterator<Item = &str> {
        text.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
    }
    let named: BTreeSet<&str> = kernel.split("rt::").skip(1).filter_map(|rest| words(rest).next()).collect();
    let root = bitdp_runtime::SOURCE.iter().find(|(name, _)| *name == "lib.rs").map_or("", |(_, text)| text);
    let mut is_used = BTreeMap::new();
    for (condition, list) in root.split("#[cfg(").filter_map(|rest| rest.split(';').next()?.split_once(']')) {
        for group in condition.split('"').skip(1).step_by(2) {
            *is_used.entry(group).or_insert(false) |= words(list).any(|word| !word.is_empty() && named.contains(word));
        }
    }
    is_used.into_iter().filter(|(_, is_used)| !is_used).map(|(group, _)| group.into()).collect()
}

#[test]
fn a_kernel_needs_only_the_engines_that_it_names() {
    assert_eq!(
        unused_engines("pub mod kernel { rt::Sweep { width: rt::width(n) }"),
        ["choices", "lanes", "lattice", "table", "transfer", "valuations"]
    );
    assert_eq!(unused_engines("traced: rt::traced(&entry)"), ["choices", "lattice", "sweep", "transfer", "valuations"]);
    assert_eq!(
        unused_engines("rt::Packed { lattice }; rt::Combine::Or"),
        ["choices", "lanes", "sweep", "transfer", "valuations"]
    );
}

impl<'a> Toolchain<'a> {
    pub fn find(cache: &'a Cache, workshop: &'a Workshop) -> Result<Self> {
        // rustup obeys a `rust-toolchain.toml` in any folder above its own, so it is asked at the top.
        let top = workshop.path().ancestors().last().unwrap_or(workshop.path());
        let mut command = rustc_in(top);
        let answer = output(command.arg("-vV"))?;
        let version = String::from_utf8_lossy(&answer.stdout).into_owned();
        let minor = version.lines().find_map(|line| line.strip_prefix("release: 1.")?.split('.').next()?.parse().ok());
        let minor = minor.ok_or_else(|| unusable(&command, first_error(&String::from_utf8_lossy(&answer.stderr))))?;
        if minor < OLDEST_RUST {
            return Err(unusable(&command, format!("it is Rust 1.{minor}, and kernels need 1.{OLDEST_RUST} or later")));
        }
        let sysroot = String::from_utf8_lossy(&output(rustc_in(top).arg("--print=sysroot"))?.stdout).trim_end().into();
        Ok(Toolchain { cache, workshop, version, minor, sysroot })
    }

    /// Runs in the workshop, with rustup held to the toolchain that was found.
    fn rustc(&self) -> Command {
        let mut command = rustc_in(self.workshop.path());
        command.env("RUSTUP_TOOLCHAIN", &self.sysroot);
        command
    }

    /// Builds a program that uses the runtime, and leaves it in the workshop.
    pub fn program(&self, source: &str) -> Result<PathBuf> {
        let path = |without: &[String]| {
            let parts = [&bitdp_runtime::SOURCE_HASH.to_string(), &FLAGS.join(" "), &without.join(" "), &self.version];
            self.cache.path(&format!("libruntime-{}.rlib", cache::key(&parts)))
        };
        // Tables and lanes are most of the build, so the runtime that has either has everything, and serves every kernel.
        let mut unused = unused_engines(source);
        if ["lanes", "table"].iter().any(|large| !unused.iter().any(|group| group == large)) || path(&[]).exists() {
            unused.clear();
        }
        let (without, library) = (&unused, path(&unused));
        let was_cached = library.exists();
        self.workshop.write("kernel.rs", source)?;
        self.runtime(&library, without).and_then(|()| self.link(&library)).or_else(|failure| {
            // The library may be damaged, or be the work of a toolchain that was replaced while it ran.
            if !was_cached || !failure.message.contains("bitdp_runtime") {
                return Err(failure);
            }
            let _ = std::fs::remove_file(&library);
            self.runtime(&library, without).and_then(|()| self.link(&library))
        })
    }

    fn runtime(&self, library: &Path, without: &[String]) -> Result {
        let _progress = Progress::start("building the runtime, once for all such specs");
        let _lock = (!library.exists()).then(|| self.cache.lock("runtime.lock"));
        if library.exists() {
            cache::mark_used(library);
            return Ok(());
        }
        for (name, text) in bitdp_runtime::SOURCE {
            self.workshop.write(&format!("runtime/{name}"), text)?;
        }
        let mut command = self.rustc();
        command.args(["runtime/lib.rs", "--crate-type=rlib", "--crate-name=bitdp_runtime"]);
        command.args(without.iter().map(|group| format!("--cfg=bitdp_without=\"{group}\"")));
        command.args((self.minor < AVX512_RUST).then_some("--cfg=bitdp_old_compiler"));
        self.cache.publish(&self.compile(command, "runtime.rlib")?, library)
    }

    fn link(&self, library: &Path) -> Result<PathBuf> {
        let _progress = Progress::start("building the kernel");
        let (mut command, mut runtime) = (self.rustc(), OsString::from("bitdp_runtime=../"));
        // rustc takes only UTF-8 here, which the cache's own path need not be.
        runtime.push(library.file_name().unwrap_or_default());
        command.args(["kernel.rs", "--extern"]).arg(runtime);
        self.compile(command, &format!("kernel{}", std::env::consts::EXE_SUFFIX))
    }

    fn compile(&self, mut command: Command, product: &str) -> Result<PathBuf> {
        let output = output(command.args(FLAGS).args(["-o", product]))?;
        let path = self.workshop.path().join(product);
        if output.status.success() && path.is_file() {
            return Ok(path);
        }
        let (log, log_path) = (String::from_utf8_lossy(&output.stderr), self.cache.path("failed-build.log"));
        let _ = std::fs::write(&log_path, format!("{command:?}\n{}\n{}\n{log}", output.status, self.version));
        let (cause, log_path) = (first_error(&log), log_path.display());
        Err(Status::Toolchain.because(format!(
            "rustc could not build the kernel: {cause}\nIts messages are in {log_path}. `bitdp run --interpret` needs no build."
        )))
    }
}
