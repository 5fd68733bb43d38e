//! What it means that a kernel has ended by a signal.

use crate::failure::{Failure, Status};
use nix::sys::resource::{Resource, getrlimit};
use signal_hook::consts::*;
use std::os::unix::process::ExitStatusExt;
use wait4::ResUse;

/// `None` unless the kernel was ended from outside.
pub fn ended_from_outside(ended: &ResUse) -> Option<Failure> {
    // The limit and the usage are counted by clocks that differ a little.
    let seconds = (ended.rusage.utime + ended.rusage.stime).as_secs_f64();
    let is_out_of_time = getrlimit(Resource::RLIMIT_CPU).is_ok_and(|(_, hard)| seconds >= 0.8 * hard as f64);
    Some(match ended.status.signal()? {
        SIGABRT | SIGBUS | SIGFPE | SIGILL | SIGSEGV | SIGTRAP => return None,
        SIGINT => crate::terminal::interrupted(),
        signal if signal == SIGXCPU || signal == SIGKILL && is_out_of_time => {
            Status::Stopped.because("the kernel reached the limit on processor time (`ulimit -t`)")
        }
        SIGKILL => Status::Memory.because("the kernel was killed, most likely for lack of memory"),
        _ => Status::Stopped.because(format!("the kernel was stopped from outside ({})", ended.status)),
    })
}
