//! The folder of built kernels and runtimes.
//!
//! A file's name is the hash of all that it was made from. It is made in a private workshop and renamed into place when
//! it is whole, so runs that race, or die, can leave only litter, which a later build removes.

use crate::failure::{Doing, Result, Status};
use sha2::{Digest, Sha256};
use std::fs::{self, File, FileTimes};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

/// The version of the layout.
const FORMAT: &str = "v1";
const WORKSHOP: &str = "building-";
const DAY: Duration = Duration::from_secs(24 * 60 * 60);
const KEPT_DAYS: u32 = 30;

pub fn key(parts: &[impl AsRef<[u8]>]) -> String {
    let mut hasher = Sha256::new();
    for part in parts {
        hasher.update((part.as_ref().len() as u64).to_le_bytes());
        hasher.update(part);
    }
    hasher.finalize()[..20].iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Keeps a file from expiring, since on a `noatime` mount reading it leaves no trace. The cache may be read-only.
pub fn mark_used(path: &Path) {
    let _ = File::open(path).and_then(|file| file.set_times(FileTimes::new().set_accessed(SystemTime::now())));
}

pub struct Cache {
    pub root: PathBuf,
}

/// A folder for one build, removed when it is dropped.
pub struct Workshop(tempfile::TempDir);

fn remove(path: &Path) -> io::Result<()> {
    if path.is_dir() { fs::remove_dir_all(path) } else { fs::remove_file(path) }
}

impl Cache {
    pub fn locate() -> Result<Cache> {
        let chosen = std::env::var_os("XDG_CACHE_HOME").map(PathBuf::from).filter(|path| path.is_absolute());
        let home = chosen.or_else(dirs::cache_dir);
        let home = home.ok_or_else(|| Status::Io.because("there is no cache folder: set XDG_CACHE_HOME to one"))?;
        Ok(Cache { root: home.join("bitdp") })
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.root.join(FORMAT).join(name)
    }

    fn writing<T>(&self, outcome: io::Result<T>) -> Result<T> {
        outcome.doing(format_args!("write to the cache {} (XDG_CACHE_HOME moves it)", self.root.display()))
    }

    fn entries(&self) -> impl Iterator<Item = fs::DirEntry> {
        self.path("").read_dir().into_iter().flatten().flatten()
    }

    pub fn workshop(&self) -> Result<Workshop> {
        self.writing(fs::create_dir_all(self.path("")))?;
        self.remove_old();
        self.writing(tempfile::Builder::new().prefix(WORKSHOP).tempdir_in(self.path(""))).map(Workshop)
    }

    fn remove_old(&self) {
        for entry in self.entries() {
            let life = if entry.file_name().to_string_lossy().starts_with(WORKSHOP) { DAY } else { DAY * KEPT_DAYS };
            let last_used = entry.metadata().ok().and_then(|about| about.accessed().ok().max(about.modified().ok()));
            if last_used.and_then(|time| time.elapsed().ok()).is_some_and(|age| age > life) {
                let _ = remove(&entry.path());
            }
        }
    }

    /// Waits for any other holder. It only saves work, so a system that has no locks goes without.
    pub fn lock(&self, name: &str) -> Option<File> {
        File::create(self.path(name)).ok().filter(|file| file.lock().is_ok())
    }

    pub fn publish(&self, made: &Path, path: &Path) -> Result {
        // A power cut must not leave the name without the bytes. Not every system syncs a file that is open to read.
        let _ = File::open(made).and_then(|file| file.sync_all());
        match fs::rename(made, path) {
            // Windows does not replace a program that another run has just built and started.
            Err(_) if cfg!(windows) && path.is_file() => Ok(()),
            renamed => self.writing(renamed),
        }
    }

    pub fn clear(&self) -> Result {
        match fs::remove_dir_all(&self.root) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
            removed => removed.doing(format_args!("clear {}", self.root.display())),
        }
    }
}

impl Workshop {
    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn write(&self, name: &str, text: &str) -> Result<PathBuf> {
        let path = self.path().join(name);
        let written = fs::create_dir_all(path.parent().unwrap_or(self.path())).and_then(|()| fs::write(&path, text));
        written.doing(format_args!("write {}", path.display())).map(|()| path)
    }
}
