//! A spec's kernel as a program of its own: found in the cache or built, then run.

pub mod cache;
mod process;
#[cfg(unix)]
mod signals;
mod toolchain;

pub use toolchain::{AVX512_RUST, OLDEST_RUST, unused_engines};

use crate::failure::{Doing, Result};
use crate::spec::Spec;
use cache::Cache;
use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::path::PathBuf;
use toolchain::Toolchain;

/// What follows the generated module's body in a kernel's source.
const MAIN: &str = "use bitdp_runtime as rt;\n}\n\
    fn main() -> std::process::ExitCode {\n    bitdp_runtime::solutions::serve(kernel::__read, kernel::__evaluate)\n}\n";

/// The facts beside a kernel are lines: a hash of the other lines, its length, its hash, whether its spec has warnings,
/// and the name of each input.
const CLEAN: &str = "no warnings";

pub struct Executable {
    path: PathBuf,
    /// Of the file, as it was built.
    hash: String,
    pub inputs: Vec<String>,
}

/// The toolchain has no part in this: a kernel links to nothing of it, and so outlives it.
fn key(spec: &Spec) -> String {
    let (runtime, flags) = (bitdp_runtime::SOURCE_HASH.to_string(), toolchain::FLAGS.join(" "));
    let version = env!("CARGO_PKG_VERSION");
    cache::key(&[version, bitdp_dsl::SOURCE_HASH, &runtime, MAIN, &flags, ARCH, OS, spec.source.text()])
}

impl Executable {
    /// Shows the spec's mistakes and warnings. A cached kernel of a spec that has none costs no parsing.
    pub fn of(spec: &Spec) -> Result<Executable> {
        match Executable::cached(spec)? {
            Some((executable, true)) => Ok(executable),
            _ => Executable::of_planned(spec, &spec.plan()?),
        }
    }

    /// For a caller that has checked the spec already.
    pub fn of_planned(spec: &Spec, kernel: &bitdp_dsl::Kernel) -> Result<Executable> {
        Executable::cached(spec)?.map_or_else(|| Executable::build(spec, kernel), |(executable, _)| Ok(executable))
    }

    fn paths(cache: &Cache, spec: &Spec) -> [PathBuf; 2] {
        let key = key(spec);
        [EXE_SUFFIX, ".facts"].map(|suffix| cache.path(&format!("kernel-{key}{suffix}")))
    }

    /// The kernel, and whether its spec is free of warnings.
    fn cached(spec: &Spec) -> Result<Option<(Executable, bool)>> {
        let [path, facts] = Executable::paths(&Cache::locate()?, spec);
        let text = std::fs::read_to_string(&facts).unwrap_or_default();
        let lines: Vec<&str> = text.lines().collect();
        let [sum, len, hash, warnings, ref inputs @ ..] = lines[..] else { return Ok(None) };
        if sum != cache::key(&lines[1..]) || !path.metadata().is_ok_and(|about| about.len().to_string() == len) {
            return Ok(None);
        }
        [&path, &facts].into_iter().for_each(|file| cache::mark_used(file));
        let inputs = inputs.iter().map(|name| name.to_string()).collect();
        Ok(Some((Executable { path, hash: hash.into(), inputs }, warnings == CLEAN)))
    }

    fn build(spec: &Spec, kernel: &bitdp_dsl::Kernel) -> Result<Executable> {
        let (cache, inputs) = (Cache::locate()?, kernel.program().input_names());
        let workshop = cache.workshop()?;
        let toolchain = Toolchain::find(&cache, &workshop)?;
        let built = toolchain.program(&format!("pub mod kernel {{\n{}{MAIN}", kernel.module_body()))?;
        let bytes = std::fs::read(&built).doing(format_args!("read {}", built.display()))?;
        let (len, hash) = (bytes.len().to_string(), cache::key(&[bytes]));
        let warnings = if kernel.program().warnings().is_empty() { CLEAN } else { "warnings" };
        let lines: Vec<&str> = [&len, &hash, warnings].into_iter().chain(inputs.iter().map(String::as_str)).collect();
        let written = workshop.write("facts", &format!("{}\n{}\n", cache::key(&lines), lines.join("\n")))?;
        let [path, facts] = Executable::paths(&cache, spec);
        cache.publish(&built, &path)?;
        cache.publish(&written, &facts)?;
        Ok(Executable { path, hash, inputs })
    }

    /// A whole kernel stays, however it fails here: machines with no toolchain may share it. Gives a note if it went.
    fn discard_if_damaged(&self) -> Option<&'static str> {
        let is_damaged = cache::key(&[std::fs::read(&self.path).ok()?]) != self.hash;
        (is_damaged && std::fs::remove_file(&self.path).is_ok())
            .then_some("It was damaged; the next run builds it again.")
    }
}
