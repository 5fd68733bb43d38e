//! Writes a file whole or not at all.

use crate::failure::{Doing, Result};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

/// A file that is to be written once some long work is done.
pub struct Replacement(PathBuf);

impl Replacement {
    /// Fails now, and not after the work, if the folder takes no files. Work that is killed leaves nothing behind.
    pub fn of(path: &Path) -> Result<Replacement> {
        // A link stays, and what it leads to is replaced.
        let replacement = Replacement(path.canonicalize().unwrap_or_else(|_| path.into()));
        let tried = match () {
            () if path.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
            () if replacement.is_a_device() => Ok(()),
            () => replacement.draft().map(drop),
        };
        tried.doing(format_args!("write {}", path.display())).map(|()| replacement)
    }

    fn is_a_device(&self) -> bool {
        self.0.exists() && !self.0.is_file()
    }

    fn draft(&self) -> io::Result<NamedTempFile> {
        let folder = self.0.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
        // Unlike the default for a temporary file, this lets others read it as the user's umask says.
        tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))
    }

    pub fn finish(self, text: &str) -> Result {
        let replace = || {
            let mut draft = self.draft()?;
            draft.write_all(text.as_bytes())?;
            draft.as_file().sync_all()?;
            draft.persist(&self.0).map(drop).map_err(|failure| failure.error)
        };
        let written = if self.is_a_device() { std::fs::write(&self.0, text) } else { replace() };
        written.doing(format_args!("write {}", self.0.display()))
    }
}
