//! Builds many specs into one program, and runs each beside the interpreter.

use super::{are_alike, may_miss_the_error, root, spawn, with_runtime};
use bitdp_dsl::{Kernel, Source};
use std::path::PathBuf;
use std::process::Command;

/// Each vector path, one thread and several, the fast plan on however small an input, a sweep's search, and the
/// general plan.
const WAYS: [&[&str]; 10] = [
    &[],
    &["eager", "threads=1", "vectors=portable"],
    &["eager", "threads=3", "vectors=avx2"],
    &["eager", "threads=2"],
    &["forced_rows"],
    &["fallback"],
    &["eager", "last=1", "threads=3"],
    &["eager", "last=2", "threads=1"],
    &["eager", "last=3", "scalar", "threads=2"],
    &["in_part", "eager"],
];

/// The output, or else the exit status and the message.
pub type Outcome = Result<String, (i32, String)>;

pub struct Built {
    pub name: String,
    pub text: String,
    pub kernel: Kernel,
    pub program: PathBuf,
}

pub struct Kernels(pub Vec<Built>);

pub fn compile(name: &str, text: &str) -> Kernel {
    let source = Source::new(text);
    match bitdp_dsl::check(&source) {
        Ok(program) => program.plan(),
        Err(mistakes) => panic!("{}\n{text}", mistakes[0].render(&source, name, false)),
    }
}

/// The name and the text of each spec in a folder of the checkout.
pub fn specs_in(folder: &str) -> Vec<(String, String)> {
    let paths = std::fs::read_dir(root().join(folder)).unwrap().map(|entry| entry.unwrap().path());
    let named =
        |path: PathBuf| (path.file_stem().unwrap().to_str().unwrap().into(), std::fs::read_to_string(path).unwrap());
    let mut specs: Vec<_> = paths.map(named).collect();
    specs.sort();
    specs
}

impl Kernels {
    pub fn of_folder(folder: &str) -> Kernels {
        Kernels::build(&folder.replace('/', "_"), specs_in(folder))
    }

    /// `batch` names the program, and must differ between tests.
    pub fn build(batch: &str, specs: impl IntoIterator<Item = (String, String)>) -> Kernels {
        let kernels: Vec<_> = specs.into_iter().map(|(name, text)| (compile(&name, &text), name, text)).collect();
        let (mut modules, mut arms) = (String::new(), String::new());
        for (number, (kernel, name, _)) in kernels.iter().enumerate() {
            modules += &format!("pub mod k{number} {{\n{}use bitdp_runtime as rt;\n}}\n", kernel.module_body());
            arms +=
                &format!("{name:?} => bitdp_runtime::solutions::serve(k{number}::__read, k{number}::__evaluate),\n");
        }
        let main = format!(
            "#![allow(warnings)]\n{modules}fn main() -> std::process::ExitCode {{\n\
             match std::env::args().nth(1).unwrap().as_str() {{\n{arms}_ => unreachable!(),\n}}\n}}\n"
        );
        let built = with_runtime(batch, &[("src/main.rs", &main)]);
        let program = built.unwrap_or_else(|log| panic!("the kernels of {batch} do not build:\n{log}"));
        Kernels(
            kernels
                .into_iter()
                .map(|(kernel, name, text)| Built { name, text, kernel, program: program.clone() })
                .collect(),
        )
    }

    pub fn get(&self, name: &str) -> &Built {
        self.0.iter().find(|built| built.name == name).unwrap_or_else(|| panic!("there is no spec {name}"))
    }
}

impl Built {
    pub fn plan(&self) -> &'static str {
        self.kernel.plan_names()[0]
    }

    pub fn run(&self, input: &str, arguments: &[&str]) -> Outcome {
        spawn(Command::new(&self.program).arg(&self.name).args(arguments), input)
    }

    /// Runs with this many MiB of address space, and 5 seconds of the processor.
    #[cfg(target_os = "linux")]
    pub fn capped(&self, mib: u64, input: &str, arguments: &[&str]) -> Outcome {
        let script = format!("ulimit -v {} && ulimit -t 5 && exec \"$0\" \"$@\"", mib << 10);
        spawn(Command::new("sh").args(["-c", &script]).arg(&self.program).arg(&self.name).args(arguments), input)
    }

    pub fn answer(&self, input: &str) -> String {
        self.run(input, &[]).unwrap_or_else(|failure| panic!("{} fails on {input:?}: {failure:?}", self.name))
    }

    /// The plan that takes this input, which may be the chosen plan's fallback.
    pub fn runs_as(&self, input: &str) -> String {
        self.runs_on(input, &[])
    }

    pub fn runs_on(&self, input: &str, arguments: &[&str]) -> String {
        let (_, estimate) = self.run(input, &[arguments, &["estimate"]].concat()).unwrap_err();
        estimate.lines().next().unwrap().trim_start_matches("runs as: ").into()
    }

    pub fn interpret(&self, input: &str) -> Outcome {
        let result = self.kernel.program().interpret(input, &[], &bitdp::Options::new());
        result.map_err(|error| (bitdp::__runtime::status(&error).into(), error.to_string()))
    }

    /// The interpreter's outcome, once every way to run the kernel has agreed with it.
    pub fn agreed(&self, input: &str) -> Outcome {
        let expected = self.interpret(input);
        for way in WAYS {
            match (&expected, self.run(input, way)) {
                // A plan may meet another error first.
                (Err((4, _)), Err((4, _))) => {}
                (Err((4, _)), Ok(answer)) if may_miss_the_error(&self.kernel, input, &answer) => {}
                (Ok(expected), Ok(found)) if are_alike(&self.kernel, expected, &found) => {}
                (_, found) => assert_eq!(found, expected, "{} with {way:?} on {input:?}:\n{}", self.name, self.text),
            }
        }
        expected
    }

    /// The input has an answer, on which every way agrees, and so does a run with these arguments.
    #[track_caller]
    pub fn answers_with(&self, input: &str, arguments: &[&str]) {
        assert_eq!(self.run(input, arguments), Ok(self.agreed(input).unwrap()), "{} on {input:?}", self.name);
    }

    pub fn fails_on(&self, input: &str, words: &str) {
        let message = self.agreed(input).unwrap_err().1;
        assert!(message.contains(words), "{} on {input:?}: {message}", self.name);
    }

    pub fn expect(&self, input: &str, expected: impl ToString) {
        assert_eq!(self.agreed(input), Ok(expected.to_string()), "{} on {input:?}", self.name);
    }
}
