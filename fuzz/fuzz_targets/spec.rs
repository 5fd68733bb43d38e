//! Any text is either refused with messages that can be shown, or planned, explained and written as Rust. An editor can
//! survey it either way.

#![no_main]

use bitdp_dsl::Source;
use bitdp_dsl::editor::Survey;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let survey = Survey::of(Source::new(text));
    assert!(survey.symbols.iter().all(|symbol| !survey.text(symbol.span).is_empty()));
    for diagnostic in &survey.diagnostics {
        let source = &survey.source;
        assert!(source.at(diagnostic.span).0 >= 1 && !diagnostic.render(source, "spec.bdp", false).is_empty());
    }
    if survey.diagnostics.iter().any(|diagnostic| diagnostic.is_error) {
        bitdp_dsl::module_name(&survey.source);
    } else {
        let kernel = bitdp_dsl::check(&survey.source).unwrap().plan();
        assert!(!kernel.explain().is_empty() && !kernel.module_body().is_empty());
    }
});
