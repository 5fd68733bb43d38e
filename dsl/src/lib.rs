//! The bitdp compiler as a library. It does no I/O, and no spec or input makes it panic.
//!
//! ```text
//! text -> syntax -> check -> ir -> analyse -> plan -> emit -> Rust
//!                             \-> interpret
//! ```
//!
//! The `bitdp!` macro and the `bitdp` command are shims over this crate. Its own interface is not stable.

mod analyse;
mod check;
mod diagnostic;
pub mod editor;
mod emit;
mod inputs;
mod interpret;
mod ir;
mod limits;
pub mod outline;
mod plan;
mod sequence;
mod syntax;

pub use diagnostic::{Diagnostic, Source, Span};
pub use emit::Detail;
pub use inputs::Drawn;
pub use limits::on_deep_stack;

use bitdp_runtime::{Options, Reader, Run};

/// Differs between any two versions of this crate's source, so that a cache can tell their code apart.
pub const SOURCE_HASH: &str = env!("BITDP_SOURCE_HASH");

/// A spec with no mistakes.
pub struct Program {
    source: Source,
    spec: ir::Spec,
    warnings: Vec<Diagnostic>,
}

/// A program with its plan.
pub struct Kernel {
    program: Program,
    plan: plan::Plan,
}

/// Parses and checks a spec. On failure it gives every error and warning, in order.
pub fn check(source: &Source) -> Result<Program, Vec<Diagnostic>> {
    on_deep_stack(|| Program::of(source, check::check(&syntax::parse(source.text()), source, None)))
}

impl Program {
    fn of(source: &Source, check::Outcome { spec, diagnostics }: check::Outcome) -> Result<Program, Vec<Diagnostic>> {
        if diagnostics.iter().any(|diagnostic| diagnostic.is_error) {
            return Err(diagnostics);
        }
        Ok(Program { source: source.clone(), spec, warnings: diagnostics })
    }

    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// The names of the inputs, in the order in which they are read.
    pub fn input_names(&self) -> Vec<String> {
        self.spec.inputs().map(|input| self.spec.var(input.var).name.clone()).collect()
    }

    /// What the spec prints for an input, with no final newline. `settings` stand in for inputs, by name.
    pub fn interpret(
        &self,
        input: &str,
        settings: &[(String, String)],
        options: &Options,
    ) -> bitdp_runtime::Result<String> {
        self.interpret_typed(input, settings, options).map(|(printed, _)| printed)
    }

    /// The same, with the answer as a typed value.
    pub fn interpret_typed(
        &self,
        input: &str,
        settings: &[(String, String)],
        options: &Options,
    ) -> bitdp_runtime::Result<(String, bitdp_runtime::solutions::Value)> {
        on_deep_stack(|| {
            interpret::interpret(&self.spec, &self.source, &mut Reader::new(input, settings), &Run::new(options), None)
        })
    }

    /// `interpret` with unbounded integers, where an expression that fails has a value made from `stand_in`.
    pub fn interpret_leniently(&self, input: &str, stand_in: i64) -> bitdp_runtime::Result<String> {
        on_deep_stack(|| {
            let (reader, options) = (&mut Reader::new(input, &[]), Options::new());
            interpret::interpret(&self.spec, &self.source, reader, &Run::new(&options), Some(stand_in))
                .map(|both| both.0)
        })
    }

    /// Whether plans may differ from each other, and from the interpreter, in the last digits of a real.
    pub fn rounds(&self) -> bool {
        self.spec.aggregate().and_then(|(goal, ..)| goal.valuation()).is_some_and(bitdp_runtime::Valuation::rounds)
    }

    pub fn has_aggregate(&self) -> bool {
        self.spec.aggregate().is_some()
    }

    /// Each table's name and, if that is known before any is filled, its number of entries on an input.
    pub fn table_sizes(
        &self,
        input: &str,
        settings: &[(String, String)],
    ) -> bitdp_runtime::Result<Vec<(String, Option<u128>)>> {
        on_deep_stack(|| {
            interpret::table_sizes(
                &self.spec,
                &self.source,
                &mut Reader::new(input, settings),
                &Run::new(&Options::new()),
            )
        })
    }

    /// Follows paths that a kernel has shown, each as the JSON of every part of every state. Counts for each, by weight,
    /// the accepted paths through those states: none if it is not legal. A game's path may end anywhere.
    pub fn replay_paths(
        &self,
        input: &str,
        shown: &[interpret::Shown],
    ) -> bitdp_runtime::Result<Vec<interpret::Weights>> {
        on_deep_stack(|| {
            let (reader, options) = (&mut Reader::new(input, &[]), Options::new());
            interpret::replay(&self.spec, &self.source, reader, shown, &Run::new(&options))
        })
    }

    pub fn plan(mut self) -> Kernel {
        Kernel { plan: on_deep_stack(|| plan::Plan::new(&mut self.spec)), program: self }
    }
}

impl Kernel {
    pub fn program(&self) -> &Program {
        &self.program
    }

    /// The name of each plan in use, the aggregate's first.
    pub fn plan_names(&self) -> Vec<&'static str> {
        self.plan.names()
    }

    /// The plan in words.
    pub fn explain(&self) -> String {
        self.plan.describe(&self.program.spec, &self.program.source)
    }

    /// The name of the generated module, as Rust writes it.
    pub fn module_name(&self) -> String {
        emit::module_name(&self.program.spec.name)
    }

    /// The formatted body of the generated module. It needs the runtime in scope as `rt`.
    pub fn module_body(&self) -> String {
        on_deep_stack(|| emit::emit(&self.program.spec, &self.plan, &self.program.source, None))
    }

    /// The same, for an export, which shows no solutions and may leave some of the plan out.
    pub fn module_body_with(&self, detail: Detail) -> String {
        on_deep_stack(|| emit::emit(&self.program.spec, &self.plan, &self.program.source, Some(detail)))
    }
}

/// The name of the module that a spec would generate, as Rust writes it, even if the spec has mistakes.
pub fn module_name(source: &Source) -> Option<String> {
    syntax::problem_name(source.text()).map(emit::module_name)
}
