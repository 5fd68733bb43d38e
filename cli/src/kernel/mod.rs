//! A spec's kernel as a program of its own: found in the cache or built, then run.

pub mod cache;
mod process;
mod toolchain;

pub use toolchain::{AVX512_RUST, OLDEST_RUST};

use crate::failure::Result;
use crate::spec::Spec;
use cache::Cache;
use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::path::PathBuf;
use toolchain::Toolchain;

/// What follows the generated module's body in a kernel's source.
const MAIN: &str = "use bitdp_runtime as rt;\n}\n\
    fn main() -> std::process::ExitCode {\n    bitdp_runtime::solutions::serve(kernel::__read, kernel::__evaluate)\n}\n";

/// The facts beside a kernel are lines: its length, whether its spec has warnings, and the name of each input.
const CLEAN: &str = "no warnings";

pub struct Executable {
    path: PathBuf,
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
        let facts = std::fs::read_to_string(facts).unwrap_or_default();
        let mut lines = facts.lines();
        let (len, warnings) = (lines.next().and_then(|len| len.parse().ok()), lines.next());
        let is_whole = facts.ends_with('\n') && path.metadata().is_ok_and(|about| Some(about.len()) == len);
        Ok(is_whole.then(|| (Executable { path, inputs: lines.map(String::from).collect() }, warnings == Some(CLEAN))))
    }

    fn build(spec: &Spec, kernel: &bitdp_dsl::Kernel) -> Result<Executable> {
        let (cache, inputs) = (Cache::locate()?, kernel.program().input_names());
        let workshop = cache.workshop()?;
        let toolchain = Toolchain::find(&cache, &workshop)?;
        let built = toolchain.program(&format!("pub mod kernel {{\n{}{MAIN}", kernel.module_body()))?;
        let len = built.metadata().map_or(0, |about| about.len()).to_string();
        let warnings = if kernel.program().warnings().is_empty() { CLEAN } else { "warnings" };
        let lines = [len.as_str(), warnings].into_iter().chain(inputs.iter().map(String::as_str));
        let written = workshop.write("facts", &lines.flat_map(|line| [line, "\n"]).collect::<String>())?;
        let [path, facts] = Executable::paths(&cache, spec);
        cache.publish(&built, &path)?;
        cache.publish(&written, &facts)?;
        Ok(Executable { path, inputs })
    }
}
