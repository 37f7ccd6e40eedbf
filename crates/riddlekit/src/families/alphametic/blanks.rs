//! A puzzle that is being filled in, a blank at a time. A blank is a letter, or a hidden digit, and
//! those are named `?1`, `?2` and so on.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::check::grid::Grid;
use super::check::marker::no_clashes;
use super::check::{Reason, Verdict, refusal};
use super::letters::drawn;
use super::{Puzzle, Solution, SolveOptions, solve_each};
use crate::{Budget, Limit, Want};

const HIDDEN: &str = "?";

/// A blank's place among [`Blanks::all`], and the digit that it gets, unless it is cleared.
pub(crate) type Change = (usize, Option<u8>);

#[derive(Clone)]
pub(crate) struct Blanks {
    puzzle: Puzzle,
    /// The name and the unknown of each letter, and then of each hidden digit.
    names: Arc<[(String, usize)]>,
    /// The digit of each unknown.
    digits: Vec<Option<u8>>,
}

impl Blanks {
    /// Only the clues are filled in.
    pub fn new(puzzle: &Puzzle) -> Self {
        let problem = &*puzzle.0;
        let (letters, hidden): (Vec<usize>, Vec<usize>) =
            (0..problem.unknowns.len()).partition(|&unknown| problem.is_letter(unknown));
        let mut names: Vec<_> =
            letters.into_iter().map(|letter| (problem.name(letter).to_owned(), letter)).collect();
        // In the puzzle's own order, the letters could spell out part of the answer.
        names.sort_unstable();
        names.extend(hidden.into_iter().enumerate().map(|(rank, unknown)| (name(rank), unknown)));
        let mut digits = vec![None; names.len()];
        problem.clues().for_each(|(letter, digit)| _ = digits[letter].get_or_insert(digit));
        Self { puzzle: puzzle.clone(), names: names.into(), digits }
    }

    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// Each blank's name, with its digit.
    pub fn all(&self) -> impl Iterator<Item = (&str, Option<u8>)> {
        self.names.iter().map(|(name, unknown)| (name.as_str(), self.digits[*unknown]))
    }

    pub(super) fn digit(&self, unknown: usize) -> Option<u8> {
        self.digits[unknown]
    }

    /// The line that gives an unknown a digit.
    pub(super) fn step(&self, unknown: usize, digit: u8) -> String {
        let (name, _) =
            self.names.iter().find(|(_, own)| *own == unknown).expect("each has a name");
        format!("{name}={digit}")
    }

    /// [`Puzzle::rows`], with the name of each hidden digit.
    pub fn rows(&self) -> Vec<Vec<String>> {
        let mut rows = self.puzzle.rows();
        let marks = rows.iter_mut().flatten().filter(|mark| *mark == HIDDEN);
        marks.zip(self.puzzle.hidden_ranks()).for_each(|(mark, rank)| *mark = name(rank));
        rows
    }

    pub fn has_hidden(&self) -> bool {
        self.names.len() > self.puzzle.letters().count()
    }

    pub fn open_count(&self) -> usize {
        self.digits.iter().filter(|digit| digit.is_none()).count()
    }

    /// The blanks that a line such as `S=9 E=?` fills in or clears, unless it is something else.
    pub fn changes(&self, line: &str) -> Option<Vec<Change>> {
        let is_gap =
            |symbol: char| symbol.is_whitespace() || matches!(symbol, ',' | ';' | '=' | ':' | '◌');
        // In Turkish, the capital of i keeps its dot.
        let is_turkish = self.puzzle.letters().any(|letter| letter == "İ");
        let line = line.replace('i', if is_turkish { "İ" } else { "I" }).to_uppercase();
        let mut changes = Vec::new();
        let mut rest = line.trim_start_matches(is_gap);
        let names: Vec<String> = self.all().map(|(name, _)| name.to_uppercase()).collect();
        while !rest.is_empty() {
            let matching = names.iter().enumerate().filter(|(_, name)| rest.starts_with(*name));
            let (blank, name) = matching.max_by_key(|(_, name)| name.len())?;
            let value = rest[name.len()..].trim_start_matches(is_gap);
            let length = value.bytes().take_while(u8::is_ascii_digit).count();
            let digit = if value.starts_with(['?', '_']) {
                None
            } else {
                Some(value[..length].parse().ok()?)
            };
            changes.push((blank, digit));
            rest = value[length.max(1)..].trim_start_matches(is_gap);
        }
        (!changes.is_empty()).then_some(changes)
    }

    /// Fills in or clears a blank, whatever clashes that makes.
    pub fn change(&mut self, (blank, digit): Change) -> Result<(), Verdict> {
        let base = self.puzzle.rules().base;
        if let Some(digit) = digit.filter(|&digit| u32::from(digit) >= base) {
            return Err(refusal(
                Reason::BadDigit,
                format!("{digit} is not a digit in base {base}"),
            ));
        }
        self.digits[self.names[blank].1] = digit;
        Ok(())
    }

    /// The blanks after a line that breaks no rule at once. It may be written as an answer is. A
    /// blank must be cleared before it takes another digit.
    pub fn after(&self, line: &str) -> Result<Self, Verdict> {
        let changes = self.changes(line).map_or_else(|| self.changes_in_answer(line), Ok)?;
        self.after_changes(&changes)
    }

    fn changes_in_answer(&self, line: &str) -> Result<Vec<Change>, Verdict> {
        let grid = Grid::read(&self.puzzle.0, line)?;
        let changes = self.names.iter().map(|(_, unknown)| grid.digits[*unknown]).enumerate();
        let changes: Vec<Change> = changes.filter(|(_, digit)| digit.is_some()).collect();
        if changes.is_empty() {
            return Err(refusal(Reason::Unreadable, "it gives no letter a digit"));
        }
        Ok(changes)
    }

    fn after_changes(&self, changes: &[Change]) -> Result<Self, Verdict> {
        let (problem, mut next) = (&*self.puzzle.0, self.clone());
        for &(blank, digit) in changes {
            let (name, unknown) = &self.names[blank];
            let earlier = next.digits[*unknown].filter(|&earlier| Some(earlier) != digit);
            next.change((blank, digit))?;
            let conflict = match earlier {
                Some(clue) if problem.clues().any(|(letter, _)| letter == *unknown) => {
                    format!("{} is given as {clue}", drawn(name))
                }
                Some(earlier) if digit.is_some() => format!("{} is {earlier} already", drawn(name)),
                _ => continue,
            };
            return Err(refusal(Reason::ConflictingDigits, conflict));
        }
        let mut grid = Grid::blank(problem);
        grid.digits.clone_from(&next.digits);
        no_clashes(&grid).map(|()| next)
    }

    /// A line such as `M=1` for each digit that an open blank may take.
    pub fn legal_steps(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for (blank, (name, _)) in self.all().enumerate().filter(|(_, (_, digit))| digit.is_none()) {
            let digits = 0..self.puzzle.rules().base as u8;
            let legal = digits.filter(|&digit| self.after_changes(&[(blank, Some(digit))]).is_ok());
            lines.extend(legal.map(|digit| format!("{name}={digit}")));
        }
        lines
    }

    /// Whether it has all the digits that another has.
    pub fn keeps(&self, other: &Self) -> bool {
        self.digits.iter().zip(&other.digits).all(|(own, other)| other.is_none() || own == other)
    }

    /// Some solution that has these digits.
    pub fn completed(&self, budget: &Budget) -> Result<Option<Self>, Limit> {
        let filled = self.digits.iter().enumerate();
        let filled: Vec<_> =
            filled.filter_map(|(unknown, &digit)| Some((unknown, digit?))).collect();
        let options = SolveOptions { want: Some(Want::First), ..SolveOptions::default() };
        let mut found = None;
        let report = solve_each(&self.puzzle.narrowed(&filled), &options, budget, |solution| {
            found = Some(self.filled_with(&solution));
            ControlFlow::Break(())
        });
        if found.is_some() { Ok(found) } else { report.status.is_solved().map(|_| None) }
    }

    /// Every blank with its digit in a solution.
    pub fn filled_with(&self, solution: &Solution) -> Self {
        Self { digits: solution.digits().iter().copied().map(Some).collect(), ..self.clone() }
    }

    /// The letters that have digits, as in an answer.
    pub fn pairs(&self) -> String {
        let letters = self.all().take(self.puzzle.letters().count());
        let pairs = letters.filter_map(|(letter, digit)| Some(format!("{letter}={}", digit?)));
        pairs.collect::<Vec<_>>().join(", ")
    }

    /// The answer that it gives, once every blank is filled.
    pub fn answer(&self) -> Option<String> {
        let digits: Vec<u8> = self.digits.iter().copied().collect::<Option<_>>()?;
        if !self.has_hidden() && !digits.is_empty() {
            return Some(self.pairs());
        }
        let filled = Solution::new(&self.puzzle, &digits);
        Some(if self.puzzle.has_working() { filled.stacked() } else { filled.to_string() })
    }
}

fn name(rank: usize) -> String {
    format!("{HIDDEN}{}", rank + 1)
}
