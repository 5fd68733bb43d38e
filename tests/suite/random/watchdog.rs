//! A limit on time, so that an endless loop fails and names its case. The driver is built with this file too.

use std::io::Write;
use std::sync::mpsc::{RecvTimeoutError::Timeout, channel};
use std::time::Duration;

/// Ends the process if `work` outlasts the limit, since nothing else stops a thread.
pub fn watched<T>(limit: Duration, case: &str, work: impl FnOnce() -> T) -> T {
    let (working, done) = channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            if done.recv_timeout(limit) == Err(Timeout) {
                // The test harness would hold back `eprintln!`.
                let _ = writeln!(std::io::stderr(), "over the time limit of {limit:?}: {case}");
                std::process::exit(1);
            }
        });
        let _until_the_work_ends = working;
        work()
    })
}
