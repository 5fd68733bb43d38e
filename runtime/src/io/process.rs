//! The `main` of a kernel that is built as a program of its own, as `bitdp run` and the tests build them.
//!
//! The input is standard input and the answer standard output. Standard error carries progress lines and then, on
//! failure, the message. Each argument is `name` or `name=value`.

use super::reader::Reader;
use crate::base::{Error, ErrorKind, Options, Result, Run, Vectors};
use std::io::{self, Read, Write};
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::Arc;
use std::time::Duration;

/// Starts each line of standard error that gives the share of the work that is done, or `NaN` if that is unknown.
pub const PROGRESS_MARK: &str = "\u{1}progress ";

/// The status of a program that cannot read or write.
pub const IO_STATUS: u8 = 6;

pub fn status(error: &Error) -> u8 {
    match error.kind() {
        ErrorKind::Request => 2,
        ErrorKind::Input => 3,
        ErrorKind::Evaluation => 4,
        ErrorKind::Memory => 5,
        ErrorKind::Cancelled => 130,
    }
}

#[derive(Default)]
pub struct Request {
    pub options: Options,
    pub settings: Vec<(String, String)>,
    /// The settings that lead standard input, since they may be too long for an argument, each with its bytes.
    leading: Vec<(String, u64)>,
}

impl Request {
    pub fn of_arguments() -> Request {
        let mut request = std::env::args().skip(1).fold(Request::default(), Request::with);
        for (name, len) in std::mem::take(&mut request.leading) {
            // A text that is cut short is reported by the reader.
            request.settings.push((name, io::read_to_string(io::stdin().take(len)).unwrap_or_default()));
        }
        request
    }

    fn with(mut self, argument: String) -> Request {
        let options = &mut self.options;
        match argument.split_once('=').unwrap_or((&argument, "")) {
            ("threads", count) => options.threads = count.parse().unwrap_or(0),
            ("memory", bytes) => options.memory_limit = bytes.parse().ok(),
            ("machine_memory", bytes) => options.probes.machine_memory = bytes.parse().ok(),
            ("patience", milliseconds) => {
                options.cancel = milliseconds.parse().ok().map(Duration::from_millis).map(flag_after)
            }
            ("vectors", "portable") => options.probes.vectors = Some(Vectors::Portable),
            ("vectors", "avx2") => options.probes.vectors = Some(Vectors::Avx2),
            ("estimate", _) => options.probes.estimate = true,
            ("eager", _) => options.probes.eager = true,
            ("forced_rows", _) => options.probes.forced_rows = true,
            ("insist", _) => options.probes.insist = true,
            ("lanes", _) => (options.probes.insist, options.probes.insist_on_lanes) = (true, true),
            ("last", count) => options.probes.last = count.parse().unwrap_or(0),
            ("scalar", _) => options.probes.scalar = true,
            ("in_part", _) => options.probes.in_part = true,
            ("fallback", _) => options.probes.fallback = true,
            ("progress", _) => self.options = self.options.on_progress(progress_lines()),
            ("set", setting) => self.settings.extend(setting.split_once('=').map(|(a, b)| (a.into(), b.into()))),
            ("leading", setting) => self
                .leading
                .extend(setting.split_once('=').and_then(|(name, len)| Some((name.into(), len.parse().ok()?)))),
            _ => {}
        }
        self
    }
}

/// A flag for cancelling, which sets itself after a time.
pub fn flag_after(time: Duration) -> Arc<AtomicBool> {
    let flag = Arc::<AtomicBool>::default();
    let shared = flag.clone();
    let _ = std::thread::Builder::new().stack_size(1 << 16).spawn(move || {
        std::thread::sleep(time);
        shared.store(true, Relaxed);
    });
    flag
}

/// Starts a thread that writes the latest report ten times a second. Since it writes even when a plan reports nothing,
/// a kernel whose caller has been killed soon finds the pipe closed, and stops.
fn progress_lines() -> impl Fn(f64) + Send + Sync {
    static DONE: AtomicU64 = AtomicU64::new(u64::MAX);
    let _ = std::thread::Builder::new().stack_size(1 << 16).spawn(|| loop {
        std::thread::sleep(Duration::from_millis(100));
        if writeln!(io::stderr().lock(), "{PROGRESS_MARK}{}", f64::from_bits(DONE.load(Relaxed))).is_err() {
            std::process::exit(IO_STATUS.into());
        }
    });
    |done| DONE.store(done.to_bits(), Relaxed)
}

/// Takes its options from the arguments.
pub fn serve<I, O: std::fmt::Display>(
    read: fn(&mut Reader, &Run) -> Result<I>,
    solve: fn(&I, &Options) -> Result<O>,
) -> ExitCode {
    let Request { options, settings, .. } = Request::of_arguments();
    serve_with(read, solve, &options, &settings)
}

pub fn serve_with<I, O: std::fmt::Display>(
    read: fn(&mut Reader, &Run) -> Result<I>,
    solve: fn(&I, &Options) -> Result<O>,
    options: &Options,
    settings: &[(String, String)],
) -> ExitCode {
    respond(read, options, settings, |input| solve(input, options).map(print))
}

pub fn print(output: impl std::fmt::Display) -> io::Result<()> {
    let mut out = io::BufWriter::with_capacity(1 << 16, io::stdout().lock());
    writeln!(out, "{output}").and_then(|()| out.flush())
}

/// Reads the input, lets `answer` work on it and write, and reports whatever fails.
pub fn respond<I>(
    read: fn(&mut Reader, &Run) -> Result<I>,
    options: &Options,
    settings: &[(String, String)],
    answer: impl FnOnce(&I) -> Result<io::Result<()>>,
) -> ExitCode {
    let failed = |error: Error| (status(&error), error.to_string());
    let work = || {
        let text = input_text().map_err(|error| (IO_STATUS, format!("cannot read the input: {error}")))?;
        let input = read(&mut Reader::new(&text, settings), &Run::new(options)).map_err(failed)?;
        drop(text);
        match answer(&input).map_err(failed)? {
            Ok(()) => Ok(ExitCode::SUCCESS),
            // The reader has all that it wants, as under `| head`.
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(IO_STATUS.into()),
            Err(error) => Err((IO_STATUS, format!("cannot write the answer: {error}"))),
        }
    };
    work().unwrap_or_else(|(status, message)| {
        let _ = writeln!(io::stderr().lock(), "{message}");
        ExitCode::from(status)
    })
}

/// Bytes that are not UTF-8 are replaced, so that the reader can say where they are.
fn input_text() -> io::Result<String> {
    let mut bytes = Vec::new();
    // A long input is given huge pages, since faulting in small ones would take as long as parsing it.
    if io::stdin().take(1 << 18).read_to_end(&mut bytes)? == 1 << 18 {
        let _ = bytes.try_reserve(32 << 20);
        crate::base::advise_huge_pages(bytes.as_ptr(), bytes.capacity());
        io::stdin().read_to_end(&mut bytes)?;
    }
    Ok(String::from_utf8(bytes).unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned()))
}
