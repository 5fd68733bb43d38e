//! Limits on a spec. `docs/limits.md` states them for users.

pub(crate) const MAX_SPEC_BYTES: usize = 1 << 20;
pub(crate) const MAX_STATEMENTS: usize = 4096;
/// Brackets inside brackets.
pub(crate) const MAX_NESTING: usize = 64;
/// Operators, branches and brackets on the longest way down an expression.
pub(crate) const MAX_DEPTH: usize = 256;
pub(crate) const MAX_CLAUSES: usize = 32;
pub(crate) const MAX_PARTS: usize = 32;
pub(crate) const MAX_TABLES: usize = 256;
pub(crate) const MAX_NAME_BYTES: usize = 200;
/// Bits in a constant, whether written out or computed for an input's bound.
pub(crate) const MAX_CONSTANT_BITS: u64 = 1 << 16;
/// Nodes of an expression once the definitions that it uses are written into it.
pub(crate) const MAX_EXPANDED_NODES: usize = 4000;

/// The deepest expression allowed needs far more stack than a thread has by default, in a debug build.
const STACK_BYTES: usize = 128 << 20;

/// Runs a recursive pass on a stack that the limits above cannot exhaust.
pub fn on_deep_stack<T: Send>(pass: impl FnOnce() -> T + Send) -> T {
    let pass = std::sync::Mutex::new(Some(pass));
    let run = || pass.lock().ok().and_then(|mut pass| pass.take()).expect("only one thread runs the pass")();
    std::thread::scope(|scope| match std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, run) {
        Ok(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        Err(_) => run(),
    })
}
