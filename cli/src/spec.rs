//! A spec's file, and its mistakes as the user sees them.

use crate::failure::{Doing, Result, Status};
use crate::terminal;
use bitdp_dsl::{Diagnostic, Kernel, Program, Source};
use std::io::Read;
use std::path::{Path, PathBuf};

/// Well past the compiler's own limit, which then words the refusal.
const MOST_BYTES: u64 = 8 << 20;

pub struct Spec {
    pub path: PathBuf,
    pub source: Source,
}

impl Spec {
    pub fn read(path: &Path) -> Result<Spec> {
        let mut bytes = Vec::new();
        let read = std::fs::File::open(path).and_then(|file| file.take(MOST_BYTES).read_to_end(&mut bytes));
        read.doing(format_args!("read {}", path.display()))?;
        Ok(Spec { path: path.into(), source: Source::new(&encoding_rs::UTF_8.decode(&bytes).0) })
    }

    /// Shows every error and warning.
    pub fn check(&self) -> Result<Program> {
        let show = |diagnostic: &Diagnostic| {
            let rendered = diagnostic.render(&self.source, &self.path.to_string_lossy(), terminal::has_colour());
            terminal::note(format_args!("{rendered}\n"));
        };
        let checked = bitdp_dsl::check(&self.source);
        checked.as_ref().map_or_else(Vec::as_slice, Program::warnings).iter().for_each(show);
        checked.map_err(|_| Status::Spec.because(""))
    }

    pub fn plan(&self) -> Result<Kernel> {
        self.check().map(Program::plan)
    }
}
