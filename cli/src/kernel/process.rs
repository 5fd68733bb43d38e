//! Runs a kernel. `runtime/src/process.rs` is the other end, and lists the arguments.

use super::Executable;
use crate::failure::{Doing, Failure, Result, Status};
use crate::input::Input;
use crate::terminal::{self, Progress};
use bitdp_runtime::PROGRESS_MARK;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{ChildStderr, ChildStdout, Command, ExitStatus, Stdio};

/// Moves the bar, and returns whatever else the kernel says.
fn listen(errors: ChildStderr) -> String {
    let mut said = Vec::new();
    for line in BufReader::new(errors).lines().map_while(io::Result::ok) {
        match line.strip_prefix(PROGRESS_MARK) {
            Some(done) => Progress::set(done.parse().unwrap_or(f64::NAN)),
            None => said.push(line),
        }
    }
    said.join("\n")
}

#[cfg(unix)]
fn signal(ended: ExitStatus) -> Option<i32> {
    std::os::unix::process::ExitStatusExt::signal(&ended)
}

#[cfg(not(unix))]
fn signal(_: ExitStatus) -> Option<i32> {
    None
}

impl Executable {
    /// Sends the answer to standard output as it comes, and returns what the kernel says beside it.
    pub fn print(&self, arguments: &[String], input: &Input) -> Result<String> {
        // With a bar on the screen the answer passes through here, so that the bar can go first.
        let output = if terminal::is_watched() { Stdio::piped() } else { Stdio::inherit() };
        self.run(arguments, input, output, |answer| {
            let mut answer = BufReader::with_capacity(1 << 16, answer);
            answer.fill_buf()?;
            Progress::clear();
            io::copy(&mut answer, &mut io::stdout()).and_then(|_| io::stdout().flush())
        })
    }

    /// The answer, with no final newline.
    pub fn answer(&self, arguments: &[String], input: &Input) -> Result<String> {
        let mut text = String::new();
        self.run(arguments, input, Stdio::piped(), |mut answer| answer.read_to_string(&mut text).map(drop))?;
        text.pop();
        Ok(text)
    }

    fn run(
        &self,
        arguments: &[String],
        input: &Input,
        output: Stdio,
        take: impl FnOnce(ChildStdout) -> io::Result<()>,
    ) -> Result<String> {
        let mut command = Command::new(&self.path);
        command.args(arguments).arg("progress").stdout(output).stderr(Stdio::piped());
        match input {
            Input::Text(_) => command.stdin(Stdio::piped()),
            Input::File(file, start) => command.stdin(Input::rewound(file, *start).doing("read the input")?),
        };
        let started = command.spawn().inspect_err(|_| self.discard());
        let mut child = started.doing(format_args!("start the kernel {}", self.path.display()))?;
        let errors = child.stderr.take().expect("it is piped");

        if let (Some(mut pipe), Input::Text(text)) = (child.stdin.take(), input) {
            // A kernel that has stopped reading says why.
            let _ = pipe.write_all(text.as_bytes());
        }
        let (taken, said) = match child.stdout.take() {
            None => (Ok(()), listen(errors)),
            Some(answer) => {
                let listener = std::thread::Builder::new().spawn(|| listen(errors)).doing("start a thread")?;
                (take(answer), listener.join().unwrap_or_default())
            }
        };
        let ended = child.wait().doing("wait for the kernel")?;
        taken.doing("write the answer")?;
        if ended.success() { Ok(said) } else { Err(self.failure(ended, said)) }
    }

    fn failure(&self, ended: ExitStatus, said: String) -> Failure {
        const SIGINT: i32 = 2;
        const SIGKILL: i32 = 9;
        match (ended.code().and_then(Status::of_kernel), signal(ended)) {
            (Some(status), _) => status.because(said),
            (_, Some(SIGINT)) => Status::Cancelled.because(""),
            (_, Some(SIGKILL)) => Status::Memory.because("the kernel was killed, most likely for lack of memory"),
            _ if said.starts_with("memory allocation of") => Status::Memory.because("not enough memory"),
            _ => {
                self.discard();
                let said: String =
                    said.lines().filter(|line| !line.is_empty()).take(2).flat_map(|line| ["\n", line]).collect();
                Status::Crash.because(format!("the kernel stopped with no answer ({ended}){said}"))
            }
        }
    }

    /// The file may be damaged, so the next run builds it again.
    fn discard(&self) {
        let _ = std::fs::remove_file(&self.path);
    }
}
