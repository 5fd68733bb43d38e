//! What the user sees: answers on standard output; messages and the progress bar on standard error.

use crate::failure::{Doing, Result, Status};
use indicatif::{HumanDuration, ProgressBar, ProgressDrawTarget, ProgressStyle};
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{RecvTimeoutError::Timeout, Sender, channel};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

const BAR_STEPS: f64 = 1e6;

/// The bar of the work in hand. There is one at most.
static BAR: Mutex<Option<ProgressBar>> = Mutex::new(None);

fn bar() -> MutexGuard<'static, Option<ProgressBar>> {
    BAR.lock().unwrap_or_else(PoisonError::into_inner)
}

fn above_bar<T>(write: impl FnOnce() -> T) -> T {
    let bar = bar().clone();
    match bar {
        Some(bar) => bar.suspend(write),
        None => write(),
    }
}

pub fn print(text: impl Display) -> Result {
    above_bar(|| write!(io::stdout(), "{text}").and_then(|()| io::stdout().flush())).doing("write to standard output")
}

/// Writes a line to standard error. If that fails, there is nobody left to tell.
pub fn note(text: impl Display) {
    let _ = above_bar(|| writeln!(io::stderr(), "{text}"));
}

pub fn is_watched() -> bool {
    io::stderr().is_terminal()
}

pub fn has_colour() -> bool {
    console::colors_enabled_stderr()
}

/// Kernels and compilers stop by themselves once this process has gone, and the cache takes only finished files.
pub fn stop_on_ctrl_c() {
    // This declines if the signal is ignored, as in a script's background job.
    let _ = ctrlc::try_set_handler(|| interrupted());
}

pub fn interrupted() -> ! {
    let mut bar = bar();
    bar.take().inspect(|bar| bar.finish_and_clear());
    let _ = writeln!(io::stderr(), "interrupted");
    // A shell leaves its loop only if the command ends by the signal. The first process of a container cannot.
    #[cfg(unix)]
    if std::process::id() != 1 {
        let _ = signal_hook::low_level::emulate_default_handler(signal_hook::consts::SIGINT);
    }
    std::process::exit(Status::Cancelled as i32)
}

/// Shows work that lasts over a second, on a terminal only, until it is dropped.
pub struct Progress {
    /// Dropping this stops the thread that draws.
    _alive: Option<Sender<()>>,
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).expect("the template is valid").progress_chars("=> ")
}

/// From the mean pace. The bar's own figure goes by its steps, and says "0s" of work too long to have taken one.
fn time_left(elapsed: Duration, done: f64) -> String {
    let left = Duration::try_from_secs_f64(elapsed.as_secs_f64() * (1.0 - done) / done);
    left.map_or("ages".into(), |left| HumanDuration(left).to_string())
}

#[test]
fn the_time_left_follows_however_little_is_done() {
    let left = [0.25, 1e-9, 1e-90].map(|done| time_left(Duration::from_secs(2), done));
    assert_eq!(left, ["6 seconds", "63 years", "ages"]);
}

impl Progress {
    pub fn start(label: impl Into<String>) -> Progress {
        if !is_watched() {
            return Progress { _alive: None };
        }
        let shown = ProgressBar::hidden().with_style(style("{spinner} {msg}, {elapsed}")).with_message(label.into());
        bar().replace(shown.clone()).inspect(|earlier| earlier.finish_and_clear());
        let (alive, dropped) = channel();
        let _ = std::thread::Builder::new().spawn(move || {
            let mut pause = Duration::from_secs(1);
            while dropped.recv_timeout(pause) == Err(Timeout) {
                let _not_while_it_is_cleared = bar();
                if shown.is_finished() {
                    return;
                } else if shown.is_hidden() {
                    shown.set_draw_target(ProgressDrawTarget::stderr());
                }
                shown.tick();
                pause = Duration::from_millis(100);
            }
        });
        Progress { _alive: Some(alive) }
    }

    /// Gives the share of the work in hand that is done. The spinner then becomes a bar with the time left.
    pub fn set(done: f64) {
        let Some(bar) = bar().clone().filter(|_| done > 0.0) else { return };
        if bar.length().is_none() {
            bar.set_length(BAR_STEPS as u64);
            bar.set_style(style("{msg} [{wide_bar}] {percent:>3}%, {prefix} left"));
        }
        bar.set_prefix(time_left(bar.elapsed(), done));
        bar.set_position((done * BAR_STEPS) as u64);
    }

    /// Takes the bar off the screen, before something else writes there.
    pub fn clear() {
        let mut bar = bar();
        bar.take().inspect(|bar| bar.finish_and_clear());
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        Progress::clear();
    }
}
