//! An alphametic in play. A move fills in or clears some blanks: `S=9 E=5`, or `S=?`.

use super::views::{self, Blank, Scene, Verdict};
use super::{Progress, Standing, refusal};
use crate::alphametic::{self, Clashes, Puzzle, Solution, SolveOptions};
use crate::midend::Error;
use crate::{Budget, Limit};

const HIDDEN: &str = "?";

#[derive(Clone)]
pub struct Sum {
    puzzle: Puzzle,
    /// The puzzle's marks, with its hidden digits named `?1`, `?2` and so on.
    rows: Vec<Vec<String>>,
    /// Each letter, and then each hidden digit, with the digit that it has been given.
    blanks: Vec<(String, Option<u8>)>,
}

impl Sum {
    pub fn new(puzzle: &Puzzle) -> Self {
        let mut names: Vec<String> = puzzle.letters().map(str::to_owned).collect();
        // In the puzzle's own order, the letters could spell out part of the answer.
        names.sort_unstable();
        let mut rows = puzzle.rows();
        let ranks = puzzle.hidden_ranks();
        let name = |rank: usize| format!("{HIDDEN}{}", rank + 1);
        for (&rank, mark) in
            ranks.iter().zip(rows.iter_mut().flatten().filter(|mark| *mark == HIDDEN))
        {
            *mark = name(rank);
        }
        names.extend((0..ranks.len()).map(name));
        let blank = |name: String| {
            let clue = puzzle.clues().find(|&(letter, _)| letter == name);
            (name, clue.map(|(_, digit)| digit))
        };
        Self { puzzle: puzzle.clone(), rows, blanks: names.into_iter().map(blank).collect() }
    }

    fn has_hidden(&self) -> bool {
        self.blanks.len() > self.puzzle.letters().count()
    }

    /// The blanks that a line fills in or clears, unless it is something else.
    fn changes(&self, line: &str) -> Option<Vec<(usize, Option<u8>)>> {
        let is_gap =
            |symbol: char| symbol.is_whitespace() || matches!(symbol, ',' | ';' | '=' | ':' | '◌');
        // In Turkish, the capital of i keeps its dot.
        let is_turkish = self.puzzle.letters().any(|letter| letter == "İ");
        let line = line.replace('i', if is_turkish { "İ" } else { "I" }).to_uppercase();
        let mut changes = Vec::new();
        let mut rest = line.trim_start_matches(is_gap);
        while !rest.is_empty() {
            let names = self.blanks.iter().map(|(name, _)| name.to_uppercase()).enumerate();
            let matching = names.filter(|(_, name)| rest.starts_with(name));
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

    /// The letters that have digits, as in an answer.
    fn pairs(&self) -> String {
        let letters = self.blanks.iter().take(self.puzzle.letters().count());
        let pairs = letters.filter_map(|(letter, digit)| Some(format!("{letter}={}", (*digit)?)));
        pairs.collect::<Vec<_>>().join(", ")
    }

    /// The whole puzzle in digits, once every blank is filled.
    fn answer(&self) -> Option<String> {
        let digits: Vec<u8> = self.blanks.iter().map(|&(_, digit)| digit).collect::<Option<_>>()?;
        if !self.has_hidden() && !digits.is_empty() {
            return Some(self.pairs());
        }
        let (letters, hidden) = digits.split_at(self.puzzle.letters().count());
        let digit_of = |letter: &str| {
            letters
                [self.blanks.iter().position(|(name, _)| name == letter).expect("each has a blank")]
        };
        Some(self.puzzle.filled_in(digit_of, hidden))
    }

    fn clashes(&self) -> Clashes {
        alphametic::clashes(&self.puzzle, &self.pairs()).expect("only digits of the base are kept")
    }

    fn first_solution(&self, budget: &Budget) -> Result<Option<Solution>, Limit> {
        let options = SolveOptions { want: Some(crate::Want::First), ..SolveOptions::default() };
        let mut report = alphametic::solve(&self.puzzle, &options, budget);
        report.status.is_solved().map(|_| report.solutions.pop())
    }

    /// The blanks that differ from a solution, each with its digit there.
    fn missing(&self, budget: &Budget) -> Result<Option<Vec<(&str, u8)>>, Limit> {
        let Some(solution) = self.first_solution(budget)? else { return Ok(None) };
        let mut letters: Vec<(&str, u8)> = solution.letters().collect();
        letters.sort_unstable();
        let digits = letters.into_iter().map(|(_, digit)| digit).chain(solution.hidden_digits());
        let differing =
            self.blanks.iter().zip(digits).filter(|((_, given), digit)| *given != Some(*digit));
        let mut missing: Vec<_> = differing.collect();
        // Wrong digits are put right first, so that none clashes with a right one for long.
        missing.sort_by_key(|((_, given), _)| given.is_none());
        Ok(Some(missing.into_iter().map(|((name, _), digit)| (name.as_str(), digit)).collect()))
    }
}

impl Standing for Sum {
    fn after(&self, line: &str, budget: &Budget) -> Result<Progress, Error> {
        let Some(changes) = self.changes(line) else {
            let verdict = alphametic::check(&self.puzzle, line, budget);
            return Progress::of_answer(verdict.status, verdict.message);
        };
        let (mut next, base) = (self.clone(), self.puzzle.rules().base);
        for (blank, digit) in changes {
            if let Some(digit) = digit.filter(|&digit| u32::from(digit) >= base) {
                return Err(refusal(format!("{digit} is not a digit in base {base}")));
            }
            next.blanks[blank].1 = digit;
        }
        alphametic::clashes(&self.puzzle, &next.pairs())?;
        Progress::to(next)
    }

    fn verdict(&self, budget: &Budget) -> Result<Option<Verdict>, Limit> {
        if let Some(clash) = self.clashes().message {
            return Ok(Some(Verdict::wrong(clash)));
        }
        let Some(answer) = self.answer() else {
            return Ok(None);
        };
        let marked = alphametic::check(&self.puzzle, &answer, budget);
        Ok(Some(Verdict { correct: marked.status.is_solved()?, message: marked.message }))
    }

    fn scene(&self) -> Scene {
        let clashing = self.clashes().letters;
        let blank = |(name, digit): &(String, Option<u8>)| Blank {
            name: name.clone(),
            digit: *digit,
            clashes: clashing.contains(name),
        };
        Scene::Alphametic(views::Sum {
            puzzle: self.puzzle.to_string(),
            base: self.puzzle.rules().base,
            rows: self.rows.clone(),
            blanks: self.blanks.iter().map(blank).collect(),
        })
    }

    fn hints(&self, budget: &Budget) -> Result<Vec<String>, Limit> {
        if !self.has_hidden() {
            let hints = alphametic::hints(&self.puzzle, &self.pairs(), budget);
            let hints = hints.expect("only digits of the base are kept");
            return hints.limit.map_or(Ok(hints.texts), Err);
        }
        // The reasoned hints speak only of letters.
        Ok(match self.missing(budget)?.as_deref() {
            Some([(name, digit), ..]) => vec![
                format!("Look at {name}."),
                format!("{name} can be {}.", if digit % 2 == 0 { "even" } else { "odd" }),
                format!("{name} can be {digit}."),
            ],
            Some([]) => Vec::new(),
            None => vec!["The puzzle has no solution.".to_owned()],
        })
    }

    fn way(&self, budget: &Budget) -> Result<Option<Vec<String>>, Limit> {
        let written = |(name, digit)| format!("{name}={digit}");
        Ok(self.missing(budget)?.map(|missing| missing.into_iter().map(written).collect()))
    }

    fn solution(&self, _: usize, budget: &Budget) -> Result<Option<String>, Limit> {
        Ok(self.first_solution(budget)?.as_ref().map(Solution::beside_letters))
    }

    fn rules(&self) -> String {
        self.puzzle.describe()
    }
}
