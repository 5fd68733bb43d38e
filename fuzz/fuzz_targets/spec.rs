//! Any text is either refused with messages that can be shown, or planned, explained and written as Rust.

#![no_main]

use bitdp_dsl::Source;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let source = Source::new(text);
    let diagnostics = match bitdp_dsl::check(&source) {
        Ok(program) => {
            let kernel = program.plan();
            assert!(!kernel.explain().is_empty() && !kernel.module_body().is_empty());
            kernel.program().warnings().to_vec()
        }
        Err(diagnostics) => {
            assert!(diagnostics.iter().any(|diagnostic| diagnostic.is_error));
            bitdp_dsl::module_name(&source);
            diagnostics
        }
    };
    for diagnostic in diagnostics {
        assert!(source.at(diagnostic.span).0 >= 1 && !diagnostic.render(&source, "spec.bdp", false).is_empty());
    }
});
