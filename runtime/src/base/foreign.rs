//! Functions of the C library, declared in a way that every edition and compiler takes.

/// Takes `_,` and then the declarations.
///
/// Edition 2024 demands `unsafe extern`, which Rust 1.75 refuses. Only from that edition on does `expr` match `_`.
macro_rules! foreign {
    ($is_2024:expr, $($declarations:tt)*) => { unsafe extern "C" { $($declarations)* } };
    (_, $($declarations:tt)*) => { extern "C" { $($declarations)* } };
}
pub(crate) use foreign;
