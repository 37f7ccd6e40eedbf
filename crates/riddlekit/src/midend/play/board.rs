//! A board in play. A move is written as in an answer, such as `2-3` or `B+3`, and a line may hold
//! several.

use super::views::{self, Scene, Verdict};
use super::{Progress, Standing, brief, refusal};
use crate::board::{self, CheckOptions, Position, Puzzle, Rules, Solution, SolveOptions};
use crate::midend::Error;
use crate::words::counted;
use crate::{Budget, Limit};

/// A win is compared with the fewest moves only if those take this many looks at the budget.
const COMPARISON_CHECKS: u64 = 4000;

pub struct Board {
    puzzle: Puzzle,
    /// The puzzle from where the pieces stand.
    now: Puzzle,
    made: usize,
}

impl Board {
    pub fn new(puzzle: &Puzzle) -> Self {
        Self { puzzle: puzzle.clone(), now: puzzle.clone(), made: 0 }
    }

    fn win(&self, budget: &Budget) -> Verdict {
        let budget = brief(budget, COMPARISON_CHECKS);
        let comparison = match board::solve(&self.puzzle, &SolveOptions::default(), &budget).length
        {
            Some(fewest) if fewest == self.made => ", the fewest possible".to_owned(),
            Some(fewest) => format!("; it can be done in {fewest}"),
            None => String::new(),
        };
        Verdict::right(format!("the goal is reached in {}{comparison}", counted(self.made, "move")))
    }

    fn exit_row(&self) -> Option<usize> {
        let goal = self.puzzle.goal_cells().filter(|_| self.puzzle.has_usual_goal())?;
        let cell = goal.iter().position(|wanted| wanted.as_deref() != Some("?"))?;
        Some(self.puzzle.start().layout()[cell][1])
    }
}

fn shortest(puzzle: &Puzzle, budget: &Budget) -> Result<Option<Solution>, Limit> {
    let mut report = board::solve(puzzle, &SolveOptions::default(), budget);
    report.status.is_solved().map(|_| report.solutions.pop())
}

fn pieces(position: &Position) -> Vec<Option<String>> {
    (1..=position.layout().len()).map(|cell| position.piece(cell).map(str::to_owned)).collect()
}

impl Standing for Board {
    fn after(&self, line: &str, budget: &Budget) -> Result<Progress, Error> {
        let fault = match board::check::after_line(&self.now, line) {
            Ok((now, moves)) => {
                let made = self.made + moves;
                return Progress::to(Self { puzzle: self.puzzle.clone(), now, made });
            }
            Err(fault) => fault.message,
        };
        // It may be a whole answer from the start, or "no solution".
        let options = CheckOptions { compare: false, ..CheckOptions::default() };
        let whole = board::check(&self.puzzle, line, &options, budget);
        if whole.status.is_solved()? {
            Ok(Progress::Answered(whole.message))
        } else {
            Err(refusal(fault))
        }
    }

    fn verdict(&self, budget: &Budget) -> Result<Option<Verdict>, Limit> {
        Ok(match self.now.is_solved() {
            true => Some(self.win(budget)),
            false => self.now.start().moves().is_empty().then(|| Verdict::wrong("no move is left")),
        })
    }

    fn scene(&self) -> Scene {
        let position = self.now.start();
        let preset = self.puzzle.preset().map(|(preset, _)| preset.name());
        let exit_row = self.exit_row();
        let are_cars = position.slides_lengthwise();
        Scene::Board(views::Board {
            game: preset.or(self.puzzle.rules().map(Rules::name)),
            layout: position.layout(),
            pieces: pieces(position),
            goal: self.puzzle.goal_cells().filter(|_| exit_row.is_none()),
            legal: position.moves().iter().map(|step| [step.from, step.to]).collect(),
            made: self.made,
            blocks: position.metric().map(|_| views::Blocks { are_cars, exit_row }),
        })
    }

    fn hints(&self, budget: &Budget) -> Result<Vec<String>, Limit> {
        board::hints(&self.now, budget)
    }

    fn way(&self, budget: &Budget) -> Result<Option<Vec<String>>, Limit> {
        let written = |way: Solution| {
            way.positions().zip(way.moves()).map(|(position, &step)| position.spell(step)).collect()
        };
        Ok(shortest(&self.now, budget)?.map(written))
    }

    fn solution(&self, width: usize, budget: &Budget) -> Result<Option<String>, Limit> {
        Ok(shortest(&self.puzzle, budget)?.map(|solution| solution.drawn(width)))
    }

    fn rules(&self) -> String {
        let counting =
            self.puzzle.start().describe_counting().map(|counting| format!(" {counting}"));
        self.puzzle.describe() + &counting.unwrap_or_default()
    }
}
