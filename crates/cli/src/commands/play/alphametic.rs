//! A round of an alphametic, answered at once or a few letters at a time.

use std::collections::BTreeMap;

use riddlekit::alphametic::{self, GenerateOptions, Puzzle, Solution, Theme};
use riddlekit::{Budget, Grade, Limit};

use super::picture;
use super::round::{Dealer, Reply, Round, Table};
use crate::terminal::failure::Failure;
use crate::terminal::output::{FAINT, STRONG};

/// Letters with their digits, in the order of the alphabet, which gives nothing away.
type Digits = BTreeMap<char, char>;

pub fn table(theme: Theme, grade: Grade, seed: u64) -> Result<Table, Failure> {
    let mut options = GenerateOptions::default();
    // Only a sample comes in a seeded order.
    (options.selection.sample, options.selection.seed) = (Some(u64::MAX), seed);
    options.grade = Some(grade);
    let mut rows = alphametic::generate(&theme.into(), &options)?;
    let deal: Dealer = Box::new(move |budget| {
        Ok(rows.next(budget)?.map(|row| {
            let solution = row.solution.expect("no unsolvable puzzle was asked for");
            Box::new(Sum { puzzle: row.puzzle, solution, grade, history: Vec::new() }) as _
        }))
    });
    let how_to_answer = "Type the sum in digits, or fill in letters as you go, as in S=9 E=5. \
                         S=? clears a letter.";
    Ok(Table { how_to_answer, deal })
}

struct Sum {
    puzzle: Puzzle,
    solution: Solution,
    grade: Grade,
    /// The digits after each line that changed them.
    history: Vec<Digits>,
}

impl Sum {
    fn digits(&self) -> Digits {
        self.history.last().cloned().unwrap_or_default()
    }

    /// The digits after a line of pairs such as `S=9`, unless the line is something else.
    fn amended(&self, text: &str) -> Option<Digits> {
        let is_filler = |it: &char| it.is_whitespace() || matches!(it, ',' | ';' | '=' | ':');
        let symbols: Vec<char> = text.to_uppercase().chars().filter(|it| !is_filler(it)).collect();
        let is_letter = |symbol: char| self.puzzle.letters().any(|it| it.starts_with(symbol));
        let mut digits = self.digits();
        for pair in symbols.chunks(2) {
            match *pair {
                [letter, digit @ '0'..='9'] if is_letter(letter) => digits.insert(letter, digit),
                [letter, '?' | '_'] if is_letter(letter) => digits.remove(&letter),
                _ => return None,
            };
        }
        Some(digits).filter(|_| !symbols.is_empty())
    }
}

fn written(digits: &Digits) -> String {
    digits.iter().map(|(letter, digit)| format!("{letter}={digit}")).collect::<Vec<_>>().join(", ")
}

impl Round for Sum {
    fn rules(&self) -> String {
        self.puzzle.describe()
    }

    fn grade(&self) -> Option<Grade> {
        Some(self.grade)
    }

    fn picture(&self) -> String {
        let (stacked, digits) = (self.puzzle.stacked(), self.digits());
        let slot = |symbol: char| match digits.get(&symbol) {
            Some(digit) => format!("{STRONG}{digit}{STRONG:#}"),
            None if symbol.is_alphabetic() => format!("{FAINT}_{FAINT:#}"),
            None => symbol.to_string(),
        };
        let filled = stacked.chars().map(slot).collect();
        let mut letters: Vec<char> = self.puzzle.letters().flat_map(str::chars).collect();
        letters.sort_unstable();
        let table: Vec<_> = letters.iter().map(|&it| format!("{it}={}", slot(it))).collect();
        format!("{}\n{}", picture::side_by_side(&[stacked, filled], 6), table.join(" "))
    }

    fn answer(&mut self, text: &str, budget: &Budget) -> Result<Reply, Limit> {
        let Some(digits) = self.amended(text) else {
            let verdict = alphametic::check(&self.puzzle, text, budget);
            return Reply::of(verdict.status, verdict.message);
        };
        let (pairs, is_full) = (written(&digits), digits.len() == self.puzzle.letters().count());
        match alphametic::clashes(&self.puzzle, &pairs).map(|clashes| clashes.message) {
            Ok(None) => self.history.push(digits),
            Ok(Some(message)) => return Ok(Reply::Wrong(message)),
            Err(error) => return Ok(Reply::Wrong(error.to_string())),
        }
        if !is_full {
            return Ok(Reply::Moved);
        }
        let verdict = alphametic::check(&self.puzzle, &pairs, budget);
        // Like any other wrong answer, it changes nothing.
        self.history.pop();
        Reply::of(verdict.status, verdict.message)
    }

    fn undo(&mut self) -> bool {
        self.history.pop().is_some()
    }

    fn hints(&self, budget: &Budget) -> Result<Vec<String>, Limit> {
        let hints = alphametic::hints(&self.puzzle, &written(&self.digits()), budget);
        let hints = hints.expect("the digits were read before");
        hints.limit.map_or(Ok(hints.texts), Err)
    }

    fn solution(&self, _: &Budget) -> Result<String, Limit> {
        Ok(self.solution.beside_letters())
    }
}
