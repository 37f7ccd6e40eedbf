//! A sum of words, column by column, as a person works it.

use super::equation::{Cell, Equation, Word};
use super::puzzle::Problem;

/// The words on each side of a sum, with subtracted ones moved across.
pub struct Sum {
    /// The side that is added up, which is the one with more words.
    pub addends: Vec<Word>,
    pub totals: Vec<Word>,
}

impl Sum {
    pub fn of(equation: &Equation) -> Option<Self> {
        let (mut addends, mut totals) = (Vec::new(), Vec::new());
        if !equation
            .addends(|minus, word| if minus { totals.push(word) } else { addends.push(word) })
        {
            return None;
        }
        if totals.len() > addends.len() {
            std::mem::swap(&mut addends, &mut totals);
        }
        Some(Self { addends, totals })
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.addends.iter().chain(&self.totals).map(|word| word.len()).max().unwrap_or(0)
    }

    /// The cells of each side in a column, counted from 0 at the units.
    pub fn column(&self, problem: &Problem, place: usize) -> [Vec<Cell>; 2] {
        let cell = |&word: &Word| problem.cells(word).iter().rev().nth(place).copied();
        [&self.addends, &self.totals].map(|words| words.iter().filter_map(cell).collect())
    }

    /// Such as `SEND + MORE = MONEY`.
    pub fn spell(&self, problem: &Problem, digits: Option<&[u8]>) -> String {
        let side = |words: &Vec<Word>| match words.len() {
            0 => "0".to_owned(),
            _ => words
                .iter()
                .map(|&word| problem.spell_word(word, digits))
                .collect::<Vec<_>>()
                .join(" + "),
        };
        format!("{} = {}", side(&self.addends), side(&self.totals))
    }
}

/// Such as `the tens column`.
pub fn column_name(place: usize, base: u32) -> String {
    const NAMES: [&str; 7] = [
        "units",
        "tens",
        "hundreds",
        "thousands",
        "ten-thousands",
        "hundred-thousands",
        "millions",
    ];
    match NAMES.get(place).filter(|_| base == 10 || place == 0) {
        Some(name) => format!("the {name} column"),
        None => format!("column {} from the right", place + 1),
    }
}
