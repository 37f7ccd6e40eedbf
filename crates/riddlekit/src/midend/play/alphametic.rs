//! An alphametic in play. A move fills in or clears some blanks: `S=9 E=5`, or `S=?`.

use super::views::{self, Blank, Scene, Verdict};
use super::{Progress, Standing, refusal};
use crate::alphametic::{self, Blanks, Clashes, Puzzle, Solution, SolveOptions};
use crate::midend::Error;
use crate::{Budget, Limit};

pub struct Sum(Blanks);

impl Sum {
    pub fn new(puzzle: &Puzzle) -> Self {
        Self(Blanks::new(puzzle))
    }

    fn puzzle(&self) -> &Puzzle {
        self.0.puzzle()
    }

    fn clashes(&self) -> Clashes {
        alphametic::clashes(self.puzzle(), &self.0.pairs())
            .expect("only digits of the base are kept")
    }

    fn first_solution(&self, budget: &Budget) -> Result<Option<Solution>, Limit> {
        let options = SolveOptions { want: Some(crate::Want::First), ..SolveOptions::default() };
        let mut report = alphametic::solve(self.puzzle(), &options, budget);
        report.status.is_solved().map(|_| report.solutions.pop())
    }

    /// The blanks that differ from a solution, each with its digit there.
    fn missing(&self, budget: &Budget) -> Result<Option<Vec<(&str, u8)>>, Limit> {
        let Some(solution) = self.first_solution(budget)? else { return Ok(None) };
        let solved = self.0.filled_with(&solution);
        let digits = solved.all().filter_map(|(_, digit)| digit);
        let differing =
            self.0.all().zip(digits).filter(|((_, given), digit)| *given != Some(*digit));
        let mut missing: Vec<_> = differing.collect();
        // Wrong digits are put right first, so that none clashes with a right one for long.
        missing.sort_by_key(|((_, given), _)| given.is_none());
        Ok(Some(missing.into_iter().map(|((name, _), digit)| (name, digit)).collect()))
    }
}

impl Standing for Sum {
    fn after(&self, line: &str, budget: &Budget) -> Result<Progress, Error> {
        let Some(changes) = self.0.changes(line) else {
            let verdict = alphametic::check(self.puzzle(), line, budget);
            return Progress::of_answer(verdict.status, verdict.message);
        };
        let mut next = self.0.clone();
        for change in changes {
            next.change(change).map_err(|verdict| refusal(verdict.message))?;
        }
        alphametic::clashes(self.puzzle(), &next.pairs())?;
        Progress::to(Self(next))
    }

    fn verdict(&self, budget: &Budget) -> Result<Option<Verdict>, Limit> {
        if let Some(clash) = self.clashes().message {
            return Ok(Some(Verdict::wrong(clash)));
        }
        let Some(answer) = self.0.answer() else {
            return Ok(None);
        };
        let marked = alphametic::check(self.puzzle(), &answer, budget);
        Ok(Some(Verdict { correct: marked.status.is_solved()?, message: marked.message }))
    }

    fn scene(&self) -> Scene {
        let clashing = self.clashes().letters;
        let blank = |(name, digit): (&str, Option<u8>)| Blank {
            name: name.to_owned(),
            digit,
            clashes: clashing.iter().any(|letter| letter == name),
        };
        Scene::Alphametic(views::Sum {
            puzzle: self.puzzle().to_string(),
            base: self.puzzle().rules().base,
            rows: self.0.rows(),
            blanks: self.0.all().map(blank).collect(),
        })
    }

    fn hints(&self, budget: &Budget) -> Result<Vec<String>, Limit> {
        if !self.0.has_hidden() {
            let hints = alphametic::hints(self.puzzle(), &self.0.pairs(), budget);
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
        self.puzzle().describe()
    }
}
