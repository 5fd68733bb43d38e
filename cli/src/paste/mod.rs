//! Pastes a kernel and the runtime into one small file.
//!
//! ```text
//! tree (modules inlined) -> shake (what `main` reaches) -> flatten (one module) -> rename (short names) -> minify
//! ```
//!
//! No pass knows types. Each errs towards keeping an item or a name, which costs only bytes.

mod flatten;
mod mentions;
mod minify;
mod names;
mod rename;
mod scopes;
mod shake;
mod tree;

use quote::ToTokens;

/// `more` joins the runtime's root module, and holds `main`.
pub fn with_runtime(more: &str, avx512: bool) -> syn::Result<String> {
    let tree = tree::load(more, avx512)?;
    let scopes = scopes::Scopes::of(&tree);
    let file = flatten::flatten(&scopes, shake::shake(&scopes))?;
    Ok(minify::minify(rename::rename(file.to_token_stream(), &names::Names::of(&file))))
}
