//! What the examples share: `example [INPUT [OUTPUT]]`, with standard input and output as the defaults.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

pub fn main<T: Display>(solve: fn(&str) -> Result<T, bitdp::Error>) -> ExitCode {
    match run(solve, &std::env::args_os().skip(1).map(PathBuf::from).collect::<Vec<_>>()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(message) => {
            eprintln!("error: {message}");
            ExitCode::FAILURE
        }
    }
}

fn run<T: Display>(solve: fn(&str) -> Result<T, bitdp::Error>, paths: &[PathBuf]) -> Result<(), String> {
    let text = match paths {
        [] => io::read_to_string(io::stdin()).map_err(|error| format!("cannot read standard input: {error}"))?,
        [input] | [input, _] => {
            std::fs::read_to_string(input).map_err(|error| format!("cannot read {}: {error}", input.display()))?
        }
        _ => return Err("expected at most an input path and an output path".into()),
    };
    let answer = format!("{}\n", solve(&text).map_err(|error| error.to_string())?);
    match paths {
        [_, output] => replace(output, &answer).map_err(|error| format!("cannot write {}: {error}", output.display())),
        _ => match io::stdout().write_all(answer.as_bytes()) {
            // A closed pipe, as under `| head`, has all that its reader wants.
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(format!("cannot write the answer: {error}")),
            _ => Ok(()),
        },
    }
}

/// Renames a finished file over an existing one, so that a failed write leaves that one whole.
fn replace(path: &Path, text: &str) -> io::Result<()> {
    let Some(existing) = path.canonicalize().ok().filter(|path| path.is_file()) else {
        return std::fs::write(path, text);
    };
    let mut file = tempfile::NamedTempFile::new_in(existing.parent().unwrap_or(Path::new("/")))?;
    file.write_all(text.as_bytes())?;
    file.as_file().set_permissions(existing.metadata()?.permissions())?;
    file.persist(existing).map(drop).map_err(|failure| failure.error)
}
