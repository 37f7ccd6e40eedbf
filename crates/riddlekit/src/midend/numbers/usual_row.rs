//! The row that nearly every reward gets, read in one pass over its few cells. Any other row, and
//! any bad cell, is left to the reader of all options, which would give the same for this one too.

use super::PuzzleSpec;
use crate::midend::options::{Setting, Settings};

impl PuzzleSpec {
    /// The options of a row that has its numbers, its target, and perhaps its id and usual rules.
    pub(crate) fn of_usual_row(cells: &Settings) -> Option<Self> {
        let mut spec = Self::default();
        for (name, cell) in cells.iter() {
            match name {
                "numbers" => spec.numbers = Some(Setting::read(cell).ok()?),
                "target" => spec.target = Some(Setting::read(cell).ok()?),
                "id" => spec.id = Some(Setting::read(cell).ok()?),
                "use" => spec.rules.r#use = Some(Setting::read(cell).ok()?),
                "steps" => spec.rules.steps = Some(Setting::read(cell).ok()?),
                "ops" => spec.rules.ops = Some(Setting::read(cell).ok()?),
                "allow" => spec.rules.allow = Some(Setting::read(cell).ok()?),
                "solvable" | "solution" => {}
                _ => return None,
            }
        }
        (spec.numbers.is_some() && spec.target.is_some()).then_some(spec)
    }
}
