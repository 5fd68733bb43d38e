//! Reading, validating and printing.

mod decimal;
mod print;
mod process;
mod reader;
mod validate;

pub use print::{Lines, Show};
pub use process::{flag_after, print, respond, serve, serve_with, status, Request, PROGRESS_MARK};
pub use reader::Reader;
pub use validate::{bad, check_big, check_field, check_int, check_ints, check_list, check_mask, check_real};
