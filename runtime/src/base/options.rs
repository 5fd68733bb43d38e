//! What a caller may ask of one run.

use super::vectors::Vectors;
use std::sync::atomic::AtomicBool;
use std::sync::Arc;

/// Settings for a generated module's `solve_with`. None of them changes an answer.
#[derive(Clone, Default)]
pub struct Options {
    pub(crate) threads: usize,
    pub(crate) memory_limit: Option<u64>,
    pub(crate) cancel: Option<Arc<AtomicBool>>,
    pub(crate) progress: Option<Arc<dyn Fn(f64) + Send + Sync>>,
    pub(crate) probes: Probes,
    /// What a later layer keeps from one run to the next.
    #[cfg(not(bitdp_export))]
    pub(crate) shared: Option<Arc<dyn std::any::Any + Send + Sync>>,
}

/// Settings for bitdp's own tools and tests.
#[derive(Clone, Copy, Default)]
pub struct Probes {
    /// The widest vectors to use, if the processor has them.
    pub vectors: Option<Vectors>,
    /// Stop with the plan's estimate, as the text of a cancellation, before the work starts.
    pub estimate: bool,
    /// Take the fast plan and its threads however small the input is.
    pub eager: bool,
    /// Skip the fast plan for its fallback.
    pub fallback: bool,
    /// Take a sweep's rows to be forced.
    pub forced_rows: bool,
    /// Fail if a table's fast plan declines, where the general plan would take over.
    pub insist: bool,
    /// Fail if vector lanes decline, where plain loops would take over.
    pub insist_on_lanes: bool,
    /// Take plain loops in place of vector lanes.
    pub scalar: bool,
    /// Fill in part whatever table can be, however small it is.
    pub in_part: bool,
    /// Choose among only this many of the last engines, unless it is 0.
    pub last: usize,
    /// Keep every entry of every table, for the caller.
    pub keep_tables: bool,
    /// The bytes of memory that the machine has, which the runtime can learn by itself only on Linux.
    pub machine_memory: Option<u64>,
}

pub fn with_probes(options: Options, probes: Probes) -> Options {
    Options { probes, ..options }
}

impl Options {
    /// All cores, all available memory, no cancelling and no progress reports.
    pub fn new() -> Self {
        Self::default()
    }

    /// Uses at most this many threads; 0 means one for each core.
    pub fn threads(self, threads: usize) -> Self {
        Options { threads, ..self }
    }

    /// Refuses work whose tables need more than this many bytes.
    pub fn memory_limit(self, bytes: u64) -> Self {
        Options { memory_limit: Some(bytes), ..self }
    }

    /// Stops with [`ErrorKind::Cancelled`](super::error::ErrorKind::Cancelled) soon after `flag` becomes true.
    pub fn cancel_on(self, flag: Arc<AtomicBool>) -> Self {
        Options { cancel: Some(flag), ..self }
    }

    /// Calls `report` now and then with the share of the work that is done, from 0 to 1.
    /// A search for states does not know its total, and does not call it.
    pub fn on_progress(self, report: impl Fn(f64) + Send + Sync + 'static) -> Self {
        Options { progress: Some(Arc::new(report)), ..self }
    }
}

impl std::fmt::Debug for Options {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut fields = f.debug_struct("Options");
        fields.field("threads", &self.threads).field("memory_limit", &self.memory_limit).finish_non_exhaustive()
    }
}
