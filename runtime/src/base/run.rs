//! One run's share of the machine: its memory account, its threads, its progress.

use super::error::{error, Error, ErrorKind, Result};
use super::options::{Options, Probes};
use super::threads::Pool;
use super::vectors::Vectors;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock};

/// Below this the system is not asked what is free, which would take longer than a small run.
const ALWAYS_AVAILABLE: u128 = 8 << 20;

/// Work, in machine operations, that is not worth starting a thread for.
const THREAD_WORTH: f64 = 5e5;

/// Where the plan shows in an answer's last digits, it is chosen as if there were this many threads.
const NOMINAL_THREADS: usize = 4;

const OPERATION_SECONDS: f64 = 3e-10;

pub struct Run<'a> {
    options: &'a Options,
    leased: AtomicU64,
    peak: AtomicU64,
    /// The bits of a share.
    done: AtomicU64,
    available: OnceLock<Option<u64>>,
    cores: OnceLock<usize>,
    /// The threads that plans are chosen for, unless it is 0.
    nominal: AtomicU64,
    pool: Pool,
}

/// Bytes set aside until this is dropped.
pub struct Lease<'a> {
    pub(crate) run: &'a Run<'a>,
    bytes: u64,
}

impl Lease<'_> {
    pub fn grow(&mut self, bytes: u128) -> Result<()> {
        if !self.run.has_room(bytes) {
            return Err(self.run.refusal("needs", bytes as f64));
        }
        self.run.peak.fetch_max(self.run.leased.fetch_add(bytes as u64, Relaxed) + bytes as u64, Relaxed);
        self.bytes += bytes as u64;
        Ok(())
    }
}

impl Drop for Lease<'_> {
    fn drop(&mut self) {
        self.run.leased.fetch_sub(self.bytes, Relaxed);
    }
}

pub fn size_text(bytes: f64) -> String {
    let units = ["bytes", "KiB", "MiB", "GiB", "TiB", "PiB"];
    let unit = (bytes.max(1.0).log2() / 10.0) as usize;
    match units.get(unit) {
        Some(name) => format!("{:.*} {name}", unit.min(1), bytes / 1024f64.powi(unit as i32)),
        None => format!("{bytes:.1e} bytes"),
    }
}

impl<'a> Run<'a> {
    pub fn new(options: &'a Options) -> Self {
        let (leased, peak, done, available, cores, nominal, pool) = Default::default();
        Run { options, leased, peak, done, available, cores, nominal, pool }
    }

    pub(crate) fn probes(&self) -> Probes {
        self.options.probes
    }

    #[cfg(not(bitdp_export))]
    pub(crate) fn shared<T: 'static>(&self) -> Option<&T> {
        self.options.shared.as_ref()?.downcast_ref()
    }

    pub(crate) fn vectors(&self) -> Vectors {
        Vectors::widest(self.probes().vectors)
    }

    /// Runs `work`, which must be `#[inline(always)]`, with the newest instructions on single words.
    #[inline(always)]
    pub fn on_words<T>(&self, work: impl FnOnce() -> T) -> T {
        self.vectors().run_scalar(work)
    }

    /// `None` if nothing tells, so that only a failed allocation is a limit.
    fn available(&self) -> Option<u64> {
        *self.available.get_or_init(|| {
            let system = super::machine::available_memory(self.probes().machine_memory);
            system.into_iter().chain(self.options.memory_limit).min()
        })
    }

    pub(crate) fn has_room(&self, bytes: u128) -> bool {
        let total = bytes.saturating_add(self.leased.load(Relaxed).into());
        (total <= ALWAYS_AVAILABLE && self.options.memory_limit.is_none())
            || total <= self.available().unwrap_or(u64::MAX).min(isize::MAX as u64).into()
    }

    pub(crate) fn refusal(&self, needs: &str, bytes: f64) -> Error {
        let total = size_text(bytes + self.leased.load(Relaxed) as f64);
        let available = self.available().map_or("less".into(), |bytes| size_text(bytes as f64));
        let size = if total == available { format!("over {total}") } else { format!("{total} or more") };
        error(ErrorKind::Memory, format!("not enough memory: this {needs} {size}, and {available} is available"))
    }

    pub fn lease(&self, bytes: u128) -> Result<Lease<'_>> {
        let mut lease = Lease { run: self, bytes: 0 };
        lease.grow(bytes).map(|()| lease)
    }

    /// Reports progress, if the share that is done is known, and stops if the caller has cancelled.
    pub fn tick(&self, done: Option<f64>) -> Result<()> {
        if let Some(done) = done {
            self.done.store(done.to_bits(), Relaxed);
            self.options.progress.iter().for_each(|report| report(done.min(1.0)));
        }
        match &self.options.cancel {
            Some(flag) if flag.load(Relaxed) => Err(error(ErrorKind::Cancelled, "cancelled".into())),
            _ => Ok(()),
        }
    }

    /// The share that was last reported done and the most bytes in use, since the last call.
    pub(crate) fn take_record(&self) -> (f64, f64) {
        (f64::from_bits(self.done.swap(0, Relaxed)), self.peak.swap(0, Relaxed) as f64)
    }

    /// What follows a figure of memory in an estimate.
    pub(crate) fn availability(&self) -> String {
        self.available().map(|bytes| format!(", of {} available", size_text(bytes as f64))).unwrap_or_default()
    }

    /// Called before a spec's tables are filled, with their entries, their operations and their bytes.
    pub(crate) fn announce(&self, _plan: &str, _size: Option<[f64; 3]>) -> Result<()> {
        #[cfg(not(bitdp_export))]
        if let Some([states, work, bytes]) = _size.filter(|_| self.probes().estimate) {
            let memory = size_text(bytes) + &self.availability();
            let text =
                format!("runs as: {_plan}\nstates: {states:.0}\nwork: about {work:.1e} operations\nmemory: {memory}");
            return Err(error(ErrorKind::Cancelled, text));
        }
        self.tick(None)
    }

    /// How long vector code takes for this many operations, on the threads that they are worth.
    pub(crate) fn seconds(&self, operations: f64) -> f64 {
        operations * OPERATION_SECONDS / self.planned_threads(operations) as f64
    }

    /// Makes estimates, and with them the choice of a plan, independent of the number of threads.
    pub(crate) fn plan_alike(&self, is_wanted: bool) {
        self.nominal.store(if is_wanted { NOMINAL_THREADS as u64 } else { 0 }, Relaxed);
    }

    pub(crate) fn planned_threads(&self, work: f64) -> usize {
        #[cfg(not(bitdp_one_thread))]
        if let nominal @ 1.. = self.nominal.load(Relaxed) {
            return if work < THREAD_WORTH { 1 } else { nominal as usize };
        }
        self.threads_for(work)
    }

    pub(crate) fn threads_for(&self, work: f64) -> usize {
        match self.options.threads {
            _ if work < THREAD_WORTH && !self.probes().eager => 1,
            0 => *self.cores.get_or_init(|| std::thread::available_parallelism().map_or(1, usize::from)),
            threads => threads.min(1024),
        }
    }

    /// Does every job, with one thread for each of `workers`: the scratch state that a thread keeps between jobs.
    pub(crate) fn share<J: Send, W: Send>(
        &self,
        jobs: impl Iterator<Item = J> + Send,
        workers: &mut [W],
        work: impl Fn(&mut W, J) + Sync,
    ) -> Result<()> {
        let (threads, jobs, workers) = (workers.len(), Mutex::new(jobs), Mutex::new(workers.iter_mut()));
        self.pool.work(threads, &|| {
            let Some(worker) = workers.lock().ok().and_then(|mut workers| workers.next()) else { return };
            while let Some(job) = jobs.lock().ok().filter(|_| self.tick(None).is_ok()).and_then(|mut jobs| jobs.next())
            {
                work(worker, job);
            }
        });
        // A flag that was set and cleared again must not pass for finished work.
        match jobs.into_inner().map(|mut jobs| jobs.next()) {
            Ok(None) => Ok(()),
            _ => Err(error(ErrorKind::Cancelled, "cancelled".into())),
        }
    }
}

#[cfg(test)]
#[test]
fn a_refusal_makes_up_no_figure_where_the_system_gives_none() {
    let options = Options::new();
    let run = Run { available: None.into(), ..Run::new(&options) };
    let refusal = run.lease(1 << 70).err().unwrap().to_string();
    assert_eq!(refusal, "not enough memory: this needs 1.2e21 bytes or more, and less is available");
}
