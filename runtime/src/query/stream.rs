//! Paths as an iterator. A walk borrows the spec's values from the stack of its evaluation, so it runs on a thread.

use super::{Path, Sink};
use crate::base::{error, ErrorKind, Result};
use std::sync::mpsc::{sync_channel, Receiver};
use std::thread::JoinHandle;

/// How many paths the walk may be ahead.
const AHEAD: usize = 16;

/// Paths, found as they are asked for. An error, such as running out of memory, is the last item.
///
/// Dropping this ends the search, which frees its tables once it has found the path that it is working on.
#[derive(Debug)]
pub struct Paths {
    first: Option<Path>,
    others: Receiver<Result<Path>>,
    worker: Option<JoinHandle<()>>,
}

impl Paths {
    /// Waits for the first path, so that what is wrong with the input or the request is an error here.
    pub(super) fn new(walk: impl FnOnce(Sink) -> Result<()> + Send + 'static) -> Result<Paths> {
        let (sender, others) = sync_channel(AHEAD);
        let worker = std::thread::Builder::new().name("bitdp paths".into()).spawn(move || {
            if let Err(error) = walk(&mut |path| sender.send(Ok(path)).is_ok()) {
                let _ = sender.send(Err(error));
            }
        });
        let worker = worker.map_err(|cause| error(ErrorKind::Memory, format!("cannot start a thread: {cause}")))?;
        let mut paths = Paths { first: None, others, worker: Some(worker) };
        paths.first = paths.next().transpose()?;
        Ok(paths)
    }
}

impl Iterator for Paths {
    type Item = Result<Path>;

    fn next(&mut self) -> Option<Result<Path>> {
        let next = self.first.take().map(Ok).or_else(|| self.others.recv().ok());
        // A caller's progress function may panic, which must not pass for the end of the list.
        if next.is_none() {
            self.worker.take()?.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        }
        next
    }
}
