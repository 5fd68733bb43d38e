//! The text that a kernel or the interpreter reads.

use crate::failure::{Doing, Result};
use crate::terminal;
use std::fs::File;
use std::io::{self, IsTerminal, Read, Seek};
use std::path::Path;

/// A larger file goes straight to the kernel, since copying it through a pipe would take measurable time.
const LARGE_BYTES: u64 = 1 << 15;

pub enum Input {
    Text(String),
    /// A large file in UTF-8, and where its text starts.
    File(File, u64),
}

#[cfg(unix)]
fn standard_input() -> io::Result<File> {
    std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned().map(File::from)
}

#[cfg(windows)]
fn standard_input() -> io::Result<File> {
    std::os::windows::io::AsHandle::as_handle(&io::stdin()).try_clone_to_owned().map(File::from)
}

impl Input {
    /// Opens a file, or standard input for `-` or no path. `wanted` are the inputs that have no value yet: if there are
    /// none, standard input is not waited for.
    pub fn open(path: Option<&Path>, wanted: &[&str]) -> Result<Input> {
        match path {
            None if wanted.is_empty() => Ok(Input::Text(String::new())),
            Some(path) if path != Path::new("-") => {
                File::open(path).and_then(Input::of).doing(format_args!("read {}", path.display()))
            }
            _ => {
                if io::stdin().is_terminal() {
                    let end = if cfg!(windows) { "Ctrl-Z" } else { "Ctrl-D" };
                    terminal::note(format_args!("Type {}, then Enter and {end}.", wanted.join(", ")));
                }
                standard_input().and_then(Input::of).doing("read standard input")
            }
        }
    }

    fn of(mut file: File) -> io::Result<Input> {
        let mut bytes = Vec::new();
        if file.metadata().is_ok_and(|about| about.is_file() && about.len() > LARGE_BYTES) {
            let start = file.stream_position()?;
            (&file).take(2).read_to_end(&mut bytes)?;
            if bytes.is_ascii() {
                return Ok(Input::File(file, start));
            }
        }
        file.read_to_end(&mut bytes)?;
        Ok(Input::Text(encoding_rs::UTF_8.decode(&bytes).0.into_owned()))
    }

    /// The file, ready to be read from the start of its text.
    pub fn rewound(mut file: &File, start: u64) -> io::Result<File> {
        file.seek(io::SeekFrom::Start(start)).and_then(|_| file.try_clone())
    }

    pub fn text(&self) -> Result<String> {
        match self {
            Input::Text(text) => Ok(text.clone()),
            Input::File(file, start) => {
                let mut bytes = Vec::new();
                Input::rewound(file, *start)
                    .and_then(|mut file| file.read_to_end(&mut bytes))
                    .doing("read the input")?;
                Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
            }
        }
    }
}
