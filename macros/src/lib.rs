//! The procedural macro behind `bitdp::bitdp!`: text or tokens in, the compiler's code or diagnostics out.

mod inline;

use bitdp_dsl::{Diagnostic, Source};
use proc_macro::{Delimiter, Group, Ident, Literal, Span, TokenStream, TokenTree};

/// Takes the path of the `bitdp` crate as one token, and then a spec or the path of one.
#[doc(hidden)]
#[proc_macro]
pub fn expand(tokens: TokenStream) -> TokenStream {
    let mut tokens = inline::without_invisible_groups(tokens).into_iter();
    let (facade, spec): (TokenStream, Vec<TokenTree>) = (tokens.next().into_iter().collect(), tokens.collect());
    match &spec[..] {
        [TokenTree::Literal(path)] => {
            from_file(path, facade).unwrap_or_else(|message| compile_error(&message, path.span()))
        }
        _ => {
            let text = inline::Text::of(spec);
            let source = Source::new(&text.text);
            module(&source, facade, "", |diagnostic| (plain(diagnostic), text.span_at(diagnostic.span.start)))
        }
    }
}

fn plain(diagnostic: &Diagnostic) -> String {
    diagnostic.hint.iter().fold(diagnostic.message.clone(), |message, hint| format!("{message}\nhelp: {hint}"))
}

fn from_file(literal: &Literal, facade: TokenStream) -> Result<TokenStream, String> {
    let written =
        litrs::StringLit::parse(literal.to_string()).map_err(|_| "expected a spec, or its path as a string")?;
    let root =
        std::env::var("CARGO_MANIFEST_DIR").map_err(|_| "a spec's path needs CARGO_MANIFEST_DIR, which Cargo sets")?;
    let path = std::path::Path::new(&root).join(written.value());
    let text = std::fs::read_to_string(&path).map_err(|error| format!("cannot read {}: {error}", path.display()))?;
    // Including the file is what makes Cargo rebuild when it changes.
    let tracking = format!("const _: &[u8] = ::core::include_bytes!({});", Literal::string(&path.to_string_lossy()));
    let source = Source::new(&text);
    Ok(module(&source, facade, &tracking, |diagnostic| {
        let rendered = diagnostic.render(&source, written.value(), false);
        // rustc writes the level itself.
        (rendered.split_once(": ").map_or(rendered.clone(), |(_, message)| message.into()), literal.span())
    }))
}

fn code(text: &str) -> TokenStream {
    text.parse().expect("this is Rust that bitdp wrote")
}

fn braced(tokens: TokenStream) -> TokenStream {
    TokenTree::Group(Group::new(Delimiter::Brace, tokens)).into()
}

fn placed(tokens: TokenStream, span: Span) -> TokenStream {
    let place = |mut token: TokenTree| {
        token.set_span(span);
        token
    };
    tokens.into_iter().map(place).collect()
}

fn compile_error(message: &str, span: Span) -> TokenStream {
    placed(code(&format!("::core::compile_error! {{ {} }}", Literal::string(message))), span)
}

/// A macro has no stable way to warn, but using a deprecated item does.
fn warning(message: &str, span: Span) -> TokenStream {
    let mut block = code(&format!("#[deprecated = {}] const SPEC: () = ();", Literal::string(message)));
    block.extend([TokenTree::Ident(Ident::new("SPEC", Span::call_site().located_at(span)))]);
    [code("const _: () ="), braced(block), code(";")].into_iter().collect()
}

fn module(
    source: &Source,
    facade: TokenStream,
    tracking: &str,
    report: impl Fn(&Diagnostic) -> (String, Span),
) -> TokenStream {
    let reported = |diagnostics: &[Diagnostic]| -> TokenStream {
        let one = |diagnostic: &Diagnostic| {
            let (message, span) = report(diagnostic);
            if diagnostic.is_error { compile_error(&message, span) } else { warning(&message, span) }
        };
        diagnostics.iter().map(one).collect()
    };
    let (name, body, messages) = match bitdp_dsl::check(source).map(bitdp_dsl::Program::plan) {
        Ok(kernel) => {
            let body = [code(&kernel.module_body()), code("use"), facade, code("::__runtime as rt;")];
            (Some(kernel.module_name()), body.into_iter().collect(), reported(kernel.program().warnings()))
        }
        // rustc says nothing of names that it cannot find in a module whose own macro failed.
        Err(diagnostics) => match bitdp_dsl::module_name(source) {
            Some(name) => (
                Some(name),
                [reported(&diagnostics), code("pub use self::__failed::*;")].into_iter().collect(),
                TokenStream::new(),
            ),
            None => (None, TokenStream::new(), reported(&diagnostics)),
        },
    };
    let module = name.map(|name| [code(&format!("pub mod {name}")), braced(body)]);
    module.into_iter().flatten().chain([messages, code(tracking)]).collect()
}
