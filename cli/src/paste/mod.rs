//! Pastes a kernel and the runtime into one small file.
//!
//! ```text
//! tree -> shake (what `main` reaches) -> flatten (one module) -> locals, rename -> abbreviate -> minify
//! ```
//!
//! A readable file is printed after `flatten`.
//!
//! No pass knows types. Each errs towards keeping an item or a name, which costs only bytes.

mod abbreviate;
mod flatten;
mod locals;
mod mentions;
mod minify;
mod names;
mod rename;
mod scopes;
mod shake;
mod tree;
mod variants;

pub use tree::Target;

use quote::ToTokens;
use syn::visit_mut::VisitMut;

/// `more` joins the runtime's root module, and holds `main`.
pub fn with_runtime(more: &str, target: Target) -> syn::Result<String> {
    let tree = tree::load(more, target)?;
    let scopes = scopes::Scopes::of(&tree);
    let mut file = flatten::flatten(&scopes, shake::shake(&scopes), target.readable)?;
    if target.readable {
        return Ok(prettyplease::unparse(&file));
    }
    let names = names::Names::of(&file);
    locals::Locals(&names).visit_file_mut(&mut file);
    let renamed = syn::parse2(rename::rename(file.to_token_stream(), &names))?;
    Ok(minify::minify(abbreviate::abbreviate(renamed)))
}
