//! What a spreadsheet makes of the text of a cell, and how to stop it.

use std::borrow::Cow;

/// The text with a `'` in front, if a spreadsheet would take it for a formula.
pub fn guard_formula(text: &str) -> Cow<'_, str> {
    // A text that has apostrophes of its own gets one more, so that no two texts become one.
    let bare = text.trim_start_matches('\'');
    let is_formula = bare.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    if is_formula { format!("'{text}").into() } else { text.into() }
}
