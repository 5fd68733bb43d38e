//! The `main` of a batch of random kernels. It is built with them, not with the tests.
//!
//! A line of input is a kernel's number and its input, and a line of output a status and a text. `|` is a line break.
//! The one argument is the limit on each run, in milliseconds.

use crate::watchdog::watched;
use bitdp_runtime::{Options, Probes, Result, Vectors, status, with_probes};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Mutex;
use std::time::Duration;

const PANIC_STATUS: u8 = 101;
static PANIC: Mutex<Option<String>> = Mutex::new(None);

pub fn drive(kernels: &[fn(&str, &Options) -> Result<String>]) {
    let eager = Probes { eager: true, ..Probes::default() };
    let ways = [
        with_probes(Options::new(), Probes { estimate: true, ..eager }),
        with_probes(Options::new().memory_limit(2 << 20), Probes { fallback: true, ..Probes::default() }),
        Options::new(),
        with_probes(Options::new().threads(1), Probes { vectors: Some(Vectors::Portable), ..eager }),
        with_probes(Options::new().threads(3), Probes { vectors: Some(Vectors::Avx2), ..eager }),
        with_probes(Options::new().threads(2), Probes { insist: true, ..eager }),
        with_probes(Options::new(), Probes { forced_rows: true, ..Probes::default() }),
        with_probes(Options::new().threads(3), Probes { last: 1, ..eager }),
        with_probes(Options::new().threads(1), Probes { last: 2, ..eager }),
        with_probes(Options::new().threads(2), Probes { last: 3, scalar: true, ..eager }),
        with_probes(Options::new(), Probes { in_part: true, ..eager }),
    ];
    std::panic::set_hook(Box::new(|panic| drop(PANIC.lock().unwrap().get_or_insert(panic.to_string()))));
    let limit = Duration::from_millis(std::env::args().nth(1).unwrap().parse().unwrap());
    let mut report = String::new();
    for line in std::io::read_to_string(std::io::stdin()).unwrap().lines() {
        let (kernel, input) = line.split_once(' ').unwrap();
        let (kernel, input) = (kernels[kernel.parse::<usize>().unwrap()], input.replace('|', "\n"));
        for (number, way) in ways.iter().enumerate() {
            let run = || catch_unwind(AssertUnwindSafe(|| kernel(&input, way)));
            let (status, text) = match watched(limit, &format!("way {number} of kernel and input {line}"), run) {
                Ok(Ok(output)) => (0, output),
                Ok(Err(error)) => (status(&error), error.to_string()),
                Err(_) => (PANIC_STATUS, PANIC.lock().unwrap().take().unwrap()),
            };
            report += &format!("{status} {}\n", text.replace('\n', "|"));
        }
    }
    print!("{report}");
}
