//! Runs the user's own program. The command goes to the shell just as it was given, and the input on standard input.

use crate::failure::{Doing, Result, Status};
use crate::family::Family;
use crate::terminal;
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::process::{Command, ExitStatus};
use std::time::Duration;
use wait_timeout::ChildExt;

const PATIENCE: Duration = Duration::from_secs(5);
const MOST_BYTES: u64 = 1 << 24;

#[cfg(unix)]
fn shell(command: &str) -> Command {
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", command]);
    shell
}

#[cfg(windows)]
fn shell(command: &str) -> Command {
    let mut shell = Command::new("cmd");
    std::os::windows::process::CommandExt::raw_arg(shell.arg("/C"), command);
    shell
}

fn text(mut file: File) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.rewind().and_then(|()| file.take(MOST_BYTES).read_to_end(&mut bytes))?;
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

/// Files, unlike pipes, cannot fill up or be held open by something that the command started.
fn run(command: &str, input: &str) -> io::Result<(Option<ExitStatus>, String, String)> {
    let (mut given, output, errors) = (tempfile::tempfile()?, tempfile::tempfile()?, tempfile::tempfile()?);
    given.write_all(input.as_bytes()).and_then(|()| given.rewind())?;
    let (mut child, family) =
        Family::spawn(shell(command).stdin(given).stdout(output.try_clone()?).stderr(errors.try_clone()?))?;
    let ended = child.wait_timeout(PATIENCE)?;
    if ended.is_some() {
        family.release();
    } else {
        drop(family);
        child.kill().and_then(|()| child.wait())?;
    }
    Ok((ended, text(output)?, text(errors)?))
}

/// The outer failure is that the command cannot be run at all, and the inner one that it fails on this input.
pub fn answer(command: &str, input: &str) -> Result<Result<String>> {
    let (ended, output, errors) = run(command, input).doing(format_args!("run `{command}`"))?;
    let last_words = errors.lines().rfind(|line| !line.trim().is_empty()).unwrap_or("it said nothing");
    match ended {
        Some(ended) if ended.success() => Ok(Ok(output)),
        // These are the shell's own: not executable, and not found.
        Some(ended) if matches!(ended.code(), Some(126 | 127)) => {
            Err(Status::Usage.because(format!("cannot run `{command}`: {last_words}")))
        }
        Some(ended) => Ok(Err(Status::Evaluation.because(format!("{last_words} ({ended})")))),
        None => {
            terminal::note(format_args!("warning: the command was stopped after {PATIENCE:?} on this input:\n{input}"));
            Ok(Err(Status::Cancelled.because("")))
        }
    }
}
