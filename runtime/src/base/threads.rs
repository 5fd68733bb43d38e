//! Threads that stay for a whole run. A plan shares its work out anew for each layer, and a small layer takes less time
//! than starting a thread does.

use std::panic::{catch_unwind, resume_unwind, AssertUnwindSafe};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::{Acquire, Release};
use std::sync::{Arc, Mutex, RwLock};
use std::thread::{self, JoinHandle};

/// A thread that waits gives way this many times before it sleeps, since waking takes as long as starting.
const PATIENCE: usize = 2000;
const DISMISSED: usize = usize::MAX;

type Work<'a> = &'a (dyn Fn() + Sync);

/// Whether something comes true before this thread had better sleep.
fn patiently(is_true: impl Fn() -> bool) -> bool {
    (0..PATIENCE).any(|_| is_true() || (thread::yield_now(), false).1)
}

/// In a virtual machine, Linux often wakes a thread on its waker's core, and takes milliseconds to see that another is
/// idle. So the helper is barred from this core for the moment that it wakes.
#[cfg(target_os = "linux")]
fn wake(helper: &JoinHandle<()>) {
    use std::os::unix::thread::{JoinHandleExt, RawPthread};
    type Cores = [u64; 16];
    super::foreign::foreign! { _,
        fn sched_getcpu() -> i32;
        fn pthread_getaffinity_np(thread: RawPthread, bytes: usize, cores: *mut Cores) -> i32;
        fn pthread_setaffinity_np(thread: RawPthread, bytes: usize, cores: *const Cores) -> i32;
    }
    let (thread, mut allowed) = (helper.as_pthread_t(), Cores::default());
    // SAFETY: the thread has not been joined, and each set has the size that is given. An empty set is refused.
    unsafe {
        pthread_getaffinity_np(thread, 128, &mut allowed);
        let (mut others, own) = (allowed, sched_getcpu() as usize % 1024);
        others[own / 64] &= !(1 << (own % 64));
        pthread_setaffinity_np(thread, 128, &others);
        helper.thread().unpark();
        pthread_setaffinity_np(thread, 128, &allowed);
    }
}

#[cfg(not(target_os = "linux"))]
fn wake(helper: &JoinHandle<()>) {
    helper.thread().unpark();
}

#[derive(Default)]
struct Post {
    /// A helper holds this for reading for as long as it works.
    work: RwLock<Option<Work<'static>>>,
    /// How many times work has been posted.
    round: AtomicUsize,
    /// A helper that is just falling asleep misses a round, which costs only time.
    awake: AtomicUsize,
    panic: Mutex<Option<Box<dyn std::any::Any + Send>>>,
}

impl Post {
    fn serve(&self) {
        let mut seen = 0;
        loop {
            thread::park();
            self.awake.fetch_add(1, Release);
            while patiently(|| self.round.load(Acquire) != seen) {
                seen = self.round.load(Acquire);
                let Ok(work) = self.work.read() else { return };
                let outcome = work.map(|work| catch_unwind(AssertUnwindSafe(work)));
                if let (Some(Err(panic)), Ok(mut kept)) = (outcome, self.panic.lock()) {
                    *kept = Some(panic);
                }
                if seen == DISMISSED {
                    return;
                }
            }
            self.awake.fetch_sub(1, Release);
        }
    }

    /// Returns once no helper is at the earlier work.
    fn set(&self, work: Option<Work<'static>>) {
        patiently(|| self.work.try_write().is_ok());
        *self.work.write().unwrap_or_else(|poisoned| poisoned.into_inner()) = work;
    }
}

#[derive(Default)]
pub struct Pool {
    post: Arc<Post>,
    helpers: Mutex<Vec<JoinHandle<()>>>,
}

impl Pool {
    /// Runs `work` on this thread, and on every helper that comes before it is done here. There are `threads - 1`
    /// helpers or more, unless the system refuses some, or they are at other work.
    pub fn work(&self, threads: usize, work: Work) {
        let Some(mut helpers) = (threads > 1).then(|| self.helpers.try_lock().ok()).flatten() else { return work() };
        for _ in helpers.len() + 1..threads {
            let post = self.post.clone();
            helpers.extend(thread::Builder::new().spawn(move || post.serve()));
        }
        // SAFETY: helpers use the work only under the post's lock, and it is taken back below, even after a panic.
        self.post.set(Some(unsafe { std::mem::transmute::<Work, Work<'static>>(work) }));
        self.post.round.fetch_add(1, Release);
        if self.post.awake.load(Acquire) < threads - 1 {
            helpers.iter().take(threads - 1).for_each(wake);
        }
        let own = catch_unwind(AssertUnwindSafe(work));
        self.post.set(None);
        drop(helpers);
        if let Some(panic) = own.err().or(self.post.panic.lock().ok().and_then(|mut panic| panic.take())) {
            resume_unwind(panic);
        }
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        self.post.round.store(DISMISSED, Release);
        for helper in self.helpers.get_mut().into_iter().flat_map(std::mem::take) {
            helper.thread().unpark();
            let _ = helper.join();
        }
    }
}
