//! A puzzle and its solution as rows of slots.

use riddlekit::alphametic::{Puzzle, Solution};
use unicode_normalization::UnicodeNormalization;

const RULE: &str = "─";

#[derive(Clone)]
pub enum Slot {
    Blank,
    /// A sign, or a digit that is given.
    Fixed(String),
    /// A letter or a `?`, and its digit.
    Unknown(String, String),
}

#[derive(Clone)]
pub struct Row {
    pub slots: Vec<Slot>,
    /// For each slot, how many exponents it is in.
    pub levels: Vec<u8>,
    /// The first column of a rule above the row, and the column after its last.
    pub rule: Option<(usize, usize)>,
}

impl Row {
    /// Raises each exponent, and takes out its caret.
    fn new(mut slots: Vec<Slot>, rule: Option<(usize, usize)>) -> Self {
        let mut levels = vec![0u8; slots.len()];
        while let Some(caret) = slots.iter().rposition(|slot| slot.is("^")) {
            slots.remove(caret);
            levels.remove(caret);
            let mut depth = 0;
            for (index, slot) in slots.iter().enumerate().skip(caret) {
                let is_sign = slot.is("−") && slots[caret..index].iter().all(|slot| slot.is("−"));
                depth += i32::from(slot.is("("));
                if depth == 0 && levels[index] == 0 && !slot.is_digit() && !is_sign {
                    break;
                }
                depth -= i32::from(slot.is(")"));
                levels[index] = levels[index].saturating_add(1);
            }
        }
        Self { slots, levels, rule }
    }

    pub fn top_level(&self) -> u8 {
        self.levels.iter().copied().max().unwrap_or(0)
    }
}

impl Slot {
    fn is(&self, sign: &str) -> bool {
        matches!(self, Self::Fixed(own) if own == sign)
    }

    fn is_digit(&self) -> bool {
        match self {
            Self::Blank => false,
            Self::Fixed(mark) => mark.starts_with(char::is_alphanumeric),
            Self::Unknown(..) => true,
        }
    }
}

#[derive(Clone)]
pub struct Grid {
    pub rows: Vec<Row>,
    /// Whether the rows are stacked in columns, and are not equations on lines of their own.
    pub is_stacked: bool,
    /// Each letter with its value, in the order of the alphabet, which gives nothing away.
    pub letters: Vec<(String, u8)>,
    /// Those that a letter may stand for.
    pub digits: Vec<u32>,
    /// The letters whose digits a pupil is given.
    pub given: Vec<String>,
}

impl Grid {
    pub fn new<'a>(
        puzzle: &Puzzle,
        solution: &Solution,
        clues: impl Iterator<Item = (&'a str, u8)>,
    ) -> Self {
        let mut letters: Vec<_> =
            solution.letters().map(|(letter, digit)| (letter.to_owned(), digit)).collect();
        letters.sort_by_cached_key(|(letter, _)| letter.nfd().collect::<String>());
        let mut marks = puzzle.rows();
        // The conditions are printed as sentences.
        marks.truncate(marks.len() - puzzle.conditions().len());
        let is_stacked = marks.iter().flatten().any(|mark| mark == RULE);
        let (mut rows, mut rule) = (Vec::new(), None);
        for (marks, digits) in marks.into_iter().zip(solution.rows()) {
            if let Some(start) = marks.iter().position(|mark| mark == RULE) {
                rule = Some((start, marks.len()));
                continue;
            }
            let places =
                marks.into_iter().zip(digits).filter(|(mark, _)| is_stacked || mark != " ");
            let slots = places.map(|(mark, digit)| slot(mark, digit, &letters)).collect();
            rows.push(Row::new(slots, rule.take()));
        }
        let rules = puzzle.rules();
        let is_open = |&digit: &u32| rules.digits.is_none_or(|digits| digits.contains(digit));
        let digits = (0..rules.base).filter(is_open).collect();
        let given = clues.map(|(letter, _)| letter.to_owned()).collect();
        Self { rows, is_stacked, letters, digits, given }
    }

    pub fn columns(&self) -> usize {
        self.rows.iter().map(|row| row.slots.len()).max().unwrap_or(0)
    }
}

fn slot(mark: String, digit: String, letters: &[(String, u8)]) -> Slot {
    match mark.as_str() {
        " " => Slot::Blank,
        "-" => Slot::Fixed("−".to_owned()),
        "*" => Slot::Fixed("×".to_owned()),
        "/" => Slot::Fixed("÷".to_owned()),
        _ if mark == "?" || letters.iter().any(|(letter, _)| *letter == mark) => {
            Slot::Unknown(mark, digit)
        }
        _ => Slot::Fixed(mark),
    }
}
