//! Why the command stops, and the exit status that says so.

use std::fmt::Display;
use std::process::ExitCode;

/// `docs/command.md` lists these. Kernels use the same numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Spec = 1,
    Usage = 2,
    Input = 3,
    Evaluation = 4,
    Memory = 5,
    Io = 6,
    Toolchain = 7,
    Differ = 8,
    Crash = 9,
    Stopped = 10,
    Cancelled = 130,
}

#[derive(Clone, Debug)]
pub struct Failure {
    pub status: Status,
    /// Empty once the user has been told.
    pub message: String,
}

pub type Result<T = ()> = std::result::Result<T, Failure>;

impl Status {
    pub fn because(self, message: impl Into<String>) -> Failure {
        Failure { status: self, message: message.into() }
    }

    /// The status that a kernel means by its exit code, if it is one that a kernel gives on purpose.
    pub fn of_kernel(code: i32) -> Option<Status> {
        let known = [Status::Usage, Status::Input, Status::Evaluation, Status::Memory, Status::Io, Status::Cancelled];
        known.into_iter().find(|status| *status as i32 == code)
    }
}

impl Failure {
    /// Tells the user, and returns the same failure with nothing more to say.
    pub fn report(self) -> Failure {
        if !self.message.is_empty() {
            crate::terminal::note(format_args!("error: {}", self.message));
        }
        self.status.because("")
    }

    pub fn exit_code(&self) -> ExitCode {
        ExitCode::from(self.status as u8)
    }
}

impl From<bitdp_runtime::Error> for Failure {
    fn from(error: bitdp_runtime::Error) -> Failure {
        Status::of_kernel(bitdp_runtime::status(&error).into()).unwrap_or(Status::Crash).because(error.to_string())
    }
}

pub trait Doing<T> {
    /// Words an I/O error as "cannot `action`: its cause".
    fn doing(self, action: impl Display) -> Result<T>;
}

impl<T> Doing<T> for std::io::Result<T> {
    fn doing(self, action: impl Display) -> Result<T> {
        self.map_err(|error| match error.kind() {
            // The reader has all that it wants, as under `| head`.
            std::io::ErrorKind::BrokenPipe => Status::Io.because(""),
            _ => Status::Io.because(format!("cannot {action}: {error}")),
        })
    }
}
