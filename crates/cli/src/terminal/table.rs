//! Rows of text in columns.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::output::{STRONG, printable};

/// Writes headings and rows. A heading that starts with `>` has its column set to the right. The rows
/// are made twice, so that a long table is never held.
pub fn write<const N: usize, R: Iterator<Item = [String; N]>>(
    out: &mut dyn Write,
    headings: [&str; N],
    rows: impl Fn() -> R,
) -> io::Result<()> {
    let rows = || rows().map(|row| row.map(|cell| printable(&cell).into_owned()));
    let titles = headings.map(|heading| heading.trim_start_matches('>').to_owned());
    let widths = rows().fold(titles.each_ref().map(|title| title.width()), |widths, row| {
        std::array::from_fn(|at| widths[at].max(row[at].width()))
    });
    let line = |row: &[String; N]| {
        let cell = |at: usize| {
            let padding = " ".repeat(widths[at] - row[at].width());
            if headings[at].starts_with('>') {
                padding + &row[at]
            } else {
                row[at].clone() + &padding
            }
        };
        (0..N).map(cell).collect::<Vec<_>>().join("  ").trim_end().to_owned()
    };
    writeln!(out, "{STRONG}{}{STRONG:#}", line(&titles))?;
    rows().try_for_each(|row| writeln!(out, "{}", line(&row)))
}
