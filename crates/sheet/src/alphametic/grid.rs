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
    /// The first column of a rule above the row, and the column after its last.
    pub rule: Option<(usize, usize)>,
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
}

impl Grid {
    pub fn new(puzzle: &Puzzle, solution: &Solution) -> Self {
        let mut letters: Vec<_> = solution.letters().map(|(it, at)| (it.to_owned(), at)).collect();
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
            let places = marks.into_iter().zip(digits).filter(|it| is_stacked || it.0 != " ");
            let slots = places.map(|(mark, digit)| slot(mark, digit, &letters)).collect();
            rows.push(Row { slots, rule: rule.take() });
        }
        let rules = puzzle.rules();
        let is_open = |&digit: &u32| rules.digits.is_none_or(|digits| digits.contains(digit));
        Self { rows, is_stacked, letters, digits: (0..rules.base).filter(is_open).collect() }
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
