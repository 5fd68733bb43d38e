//! Times whole processes. Inputs and answers go through files, since a child's peak memory starts from this one's.

use crate::programs::{Program, root, scratch};
use std::fmt;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;
use wait4::Wait4;

/// Rounds go on for this long, so that short runs are repeated often and long ones are not.
const SECONDS: f64 = 2.0;
const MOST_ROUNDS: usize = 200;

/// A program's best time, its peak memory, and the file that holds its answer.
#[derive(Clone)]
pub struct Measured {
    pub seconds: f64,
    pub mebibytes: f64,
    pub output: PathBuf,
}

impl Measured {
    pub fn answer(&self) -> String {
        std::fs::read_to_string(&self.output).unwrap().trim_end().into()
    }
}

impl fmt::Display for Measured {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:9.1} ms {:5.0} MiB", self.seconds * 1e3, self.mebibytes)
    }
}

pub fn input(text: &str) -> PathBuf {
    let path = scratch("input");
    std::fs::write(&path, text).unwrap();
    path
}

fn command(program: &Program, input: &Path, output: &Path) -> Command {
    let mut command = Command::new(&program[0]);
    command.args(&program[1..]).current_dir(root());
    command.stdin(File::open(input).unwrap()).stdout(File::create(output).unwrap());
    command
}

/// Whether `bitdp run` ends with its status for too little memory.
pub fn is_refused(program: &Program, input: &Path) -> bool {
    command(program, input, &scratch("output")).status().unwrap().code() == Some(5)
}

pub fn once(program: &Program, input: &Path, output: PathBuf) -> Measured {
    let mut command = command(program, input, &output);
    // On Linux this forgets the peak that making a large input left, which the child would inherit.
    let _ = std::fs::write("/proc/self/clear_refs", "5");
    let start = Instant::now();
    let ended = command.spawn().unwrap().wait4().unwrap();
    let seconds = start.elapsed().as_secs_f64();
    assert!(ended.status.success(), "{command:?} failed");
    Measured { seconds, mebibytes: ended.rusage.maxrss as f64 / f64::from(1 << 20), output }
}

/// Runs the programs in turn, round after round.
pub fn interleaved<const N: usize>(programs: [&Program; N], input: &Path) -> [Measured; N] {
    let round = || std::array::from_fn(|side| once(programs[side], input, scratch(&format!("output{side}"))));
    let (start, mut best): (_, [Measured; N]) = (Instant::now(), round());
    for _ in
        (1..MOST_ROUNDS).take_while(|&done| start.elapsed().as_secs_f64() < SECONDS * if done < 9 { 5.0 } else { 1.0 })
    {
        for (best, latest) in best.iter_mut().zip(round()) {
            (best.seconds, best.mebibytes) = (best.seconds.min(latest.seconds), best.mebibytes.max(latest.mebibytes));
        }
    }
    best
}
