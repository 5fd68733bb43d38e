//! Reading, validating and printing.

mod cases;
mod decimal;
mod print;
mod printed;
mod process;
mod reader;
mod validate;

pub use cases::{check_cases, in_case, End};
pub use print::{Lines, Show};
pub use printed::{fixed, join, printed_integer, printed_real, scientific, Number, Printed};
pub use process::{flag_after, print, respond, serve, serve_with, status, Request, PROGRESS_MARK};
pub use reader::Reader;
pub use validate::{
    bad, check_big, check_char, check_field, check_int, check_ints, check_list, check_mask, check_real,
};
