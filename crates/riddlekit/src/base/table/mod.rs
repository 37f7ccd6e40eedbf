//! The one reader of tables, and the one list of their headings.
//!
//! `Records` cuts any table into cells, and copies nothing. [`Table`] finds the headings and gives
//! the rows under them. Networks, which may have no headings and millions of rows, use the records
//! themselves. A `Grid` has all the rows of a small table that may have no headings.

mod cell;
mod grid;
mod heading;
pub(crate) mod number;
mod records;
mod rows;

pub(crate) use self::cell::{guard_formula, guard_text, is_converted, without_guard};
pub(crate) use self::grid::{Grid, GridRow};
pub use self::heading::{Heading, is_total, same_heading};
pub use self::number::DecimalMark;
pub(crate) use self::records::{CELL_ERRORS, Records, Separator, fault_at, is_marked, trimmed};
pub(crate) use self::rows::MOST_TITLES;
pub use self::rows::{NumberStyle, Row, Table, cells_of_line};

/// Stands for a line end in a workbook's cell, so that a row stays on one line.
pub(crate) const LINE_BREAK_IN_CELL: &str = "\u{2028}";
