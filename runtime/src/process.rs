//! The `main` of a kernel that is built as a program of its own, as `bitdp run` and the tests build them.
//!
//! The input is standard input and the answer standard output. Standard error carries progress lines and then, on
//! failure, the message. Each argument is `name` or `name=value`.

use crate::error::{Error, ErrorKind, Result};
use crate::{Options, Reader, Run, Vectors};
use std::io::{self, Write};
use std::process::ExitCode;

/// Starts each line of standard error that gives the share of the work that is done.
pub const PROGRESS_MARK: &str = "\u{1}progress ";

/// The status of a program that cannot read or write.
pub const IO_STATUS: u8 = 6;

pub fn status(error: &Error) -> u8 {
    match error.kind() {
        ErrorKind::Input => 3,
        ErrorKind::Evaluation => 4,
        ErrorKind::Memory => 5,
        ErrorKind::Cancelled => 130,
    }
}

#[derive(Default)]
struct Request {
    options: Options,
    settings: Vec<(String, String)>,
}

impl Request {
    fn with(mut self, argument: String) -> Request {
        let options = &mut self.options;
        match argument.split_once('=').unwrap_or((&argument, "")) {
            ("threads", count) => options.threads = count.parse().unwrap_or(0),
            ("memory", bytes) => options.memory_limit = bytes.parse().ok(),
            ("vectors", "portable") => options.probes.vectors = Some(Vectors::Portable),
            ("vectors", "avx2") => options.probes.vectors = Some(Vectors::Avx2),
            ("estimate", _) => options.probes.estimate = true,
            ("eager", _) => options.probes.eager = true,
            ("fallback", _) => options.probes.fallback = true,
            ("progress", _) => self.options = self.options.on_progress(progress_lines()),
            ("set", setting) => self.settings.extend(setting.split_once('=').map(|(a, b)| (a.into(), b.into()))),
            _ => {}
        }
        self
    }
}

/// Plans report far more often than a bar can be drawn.
fn progress_lines() -> impl Fn(f64) + Send + Sync {
    let last = std::sync::Mutex::new(std::time::Instant::now());
    move |done| {
        if let Some(mut last) = last.try_lock().ok().filter(|last| last.elapsed().as_millis() >= 100) {
            *last = std::time::Instant::now();
            // The caller has gone, so nobody is waiting for the answer.
            if io::stderr().write_all(format!("{PROGRESS_MARK}{done}\n").as_bytes()).is_err() {
                std::process::exit(IO_STATUS.into());
            }
        }
    }
}

pub fn serve<I, O: std::fmt::Display>(
    read: fn(&mut Reader, &Run) -> Result<I>,
    solve: fn(&I, &Options) -> Result<O>,
) -> ExitCode {
    let Request { options, settings } = std::env::args().skip(1).fold(Request::default(), Request::with);
    let failed = |error: Error| (status(&error), error.to_string());
    let work = || {
        let text = io::read_to_string(io::stdin());
        let text = text.map_err(|error| (IO_STATUS, format!("cannot read the input: {error}")))?;
        let input = read(&mut Reader::new(&text, &settings), &Run::new(&options)).map_err(failed)?;
        drop(text);
        let output = solve(&input, &options).map_err(failed)?;
        let mut out = io::BufWriter::new(io::stdout().lock());
        let written = writeln!(out, "{output}").and_then(|()| out.flush());
        written.map_err(|error| (IO_STATUS, format!("cannot write the answer: {error}")))
    };
    work().map_or_else(
        |(status, message)| {
            let _ = writeln!(io::stderr(), "{message}");
            ExitCode::from(status)
        },
        |()| ExitCode::SUCCESS,
    )
}
