//! Runs a kernel. `runtime/src/io/process.rs` is the other end, and lists the arguments.

use super::Executable;
use crate::failure::{Doing, Failure, Result, Status};
use crate::input::Input;
use crate::settings::machine_memory;
use crate::terminal::{self, Progress};
use bitdp_runtime::PROGRESS_MARK;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{ChildStderr, ChildStdout, Command, Stdio};
use wait4::{ResUse, Wait4};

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

/// Systems limit the length of arguments, so a longer setting goes before the input.
const LONGEST_ARGUMENT: usize = 200;

/// The arguments, and the input if it has changed.
fn with_leading(arguments: &[String], input: &Input) -> Result<(Vec<String>, Option<Input>)> {
    let mut leading = String::new();
    let shortened = |argument: &String| match argument.strip_prefix("set=").and_then(|rest| rest.split_once('=')) {
        Some((name, text)) if text.len() > LONGEST_ARGUMENT || text.contains('\0') => {
            leading += text;
            format!("leading={name}={}", text.len())
        }
        _ => argument.clone(),
    };
    let arguments = arguments.iter().map(shortened).collect();
    Ok((arguments, if leading.is_empty() { None } else { Some(Input::Text(leading + &input.text()?)) }))
}

const SHARED_CACHE: &str = "If another kind of machine built it, give this one its own cache with XDG_CACHE_HOME.";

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
        command.args(machine_memory().map(|bytes| format!("machine_memory={bytes}")));
        let (arguments, led) = with_leading(arguments, input)?;
        let input = led.as_ref().unwrap_or(input);
        command.args(arguments).arg("progress").stdout(output).stderr(Stdio::piped());
        match input {
            Input::Text(_) => command.stdin(Stdio::piped()),
            Input::File(file, start) => command.stdin(Input::rewound(file, *start).doing("read the input")?),
        };
        let mut child = command.spawn().map_err(|error| self.cannot_start(error))?;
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
        let ended = child.wait4().doing("wait for the kernel")?;
        taken.doing("write the answer")?;
        if ended.status.success() { Ok(said) } else { Err(self.failure(ended, said)) }
    }

    fn failure(&self, ended: ResUse, said: String) -> Failure {
        #[cfg(unix)]
        if let Some(failure) = super::signals::ended_from_outside(&ended) {
            return failure;
        }
        let first: String =
            said.lines().filter(|line| !line.is_empty()).take(2).flat_map(|line| ["\n", line]).collect();
        match ended.status.code() {
            Some(code) if let Some(status) = Status::of_kernel(code) => status.because(said),
            // These are the loader's, as when a library is too old.
            Some(1 | 127) => self.cannot_start(format_args!("{}{first}", ended.status)),
            _ if said.starts_with("memory allocation of") => Status::Memory.because("not enough memory"),
            _ => {
                let note = self.discard_if_damaged().unwrap_or_default();
                Status::Crash
                    .because(format!("the kernel stopped with no answer ({}){first}\n{note}", ended.status).trim_end())
            }
        }
    }

    fn cannot_start(&self, cause: impl std::fmt::Display) -> Failure {
        let note = self.discard_if_damaged().unwrap_or(SHARED_CACHE);
        Status::Io.because(format!("cannot start the kernel {}: {cause}\n{note}", self.path.display()))
    }
}
