//! What a trace needs of each family: a way to the goal, and the steps that a searcher would try.

use super::Labeller;
use crate::alphametic::{Asked, Blanks, ColumnOrder};
use crate::base::random::Random;
use crate::midend::sets::Puzzle;
use crate::{Budget, InputError, Limit, board, numbers};

/// A trace of a number puzzle ends in one of this many simplest solutions.
const SOLUTIONS_TO_CHOOSE_FROM: u64 = 3;

/// A solution, as steps and as a final answer.
pub struct Way {
    pub steps: Vec<String>,
    pub answer: String,
}

pub enum Guide<'a> {
    Numbers(&'a numbers::Puzzle),
    Alphametic(ColumnOrder),
    Board(&'a board::Puzzle),
}

impl<'a> Guide<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Result<Self, InputError> {
        match puzzle {
            Puzzle::Numbers(puzzle) => Ok(Self::Numbers(puzzle)),
            Puzzle::Alphametic(puzzle) if matches!(puzzle.question(), Some((Asked::Value, _))) => {
                Err(InputError::new("a question of value has no trace").about("value"))
            }
            Puzzle::Alphametic(puzzle) => {
                Ok(Self::Alphametic(ColumnOrder::new(Blanks::new(puzzle))))
            }
            Puzzle::Board(puzzle) if puzzle.is_solved() => Err(InputError::new(
                "the board starts at its goal, so there is nothing to search for",
            )),
            Puzzle::Board(puzzle) => Ok(Self::Board(puzzle)),
            Puzzle::Network(_) => Err(InputError::new(
                "a network needs no search, and has no trace: `explain` gives its working",
            )),
        }
    }

    pub fn way(&self, random: &mut Random, budget: &Budget) -> Result<Option<Way>, Limit> {
        Ok(match self {
            Self::Numbers(puzzle) => {
                let limit = Some(SOLUTIONS_TO_CHOOSE_FROM);
                let options = numbers::SolveOptions { limit, ..Default::default() };
                let report = numbers::solve(puzzle, &options, budget);
                report.status.is_solved()?.then(|| {
                    let solution = &report.solutions[random.below(report.solutions.len())];
                    Way { steps: solution.equations(puzzle.rules()), answer: solution.to_string() }
                })
            }
            Self::Alphametic(order) => {
                order.solution(budget)?.map(|(steps, answer)| Way { steps, answer })
            }
            Self::Board(puzzle) => {
                let report = board::solve(puzzle, &Default::default(), budget);
                report.status.is_solved()?.then(|| {
                    let solution = &report.solutions[0];
                    let moves = solution.positions().zip(solution.moves());
                    let steps = moves.map(|(position, &step)| position.spell(step)).collect();
                    Way { steps, answer: solution.to_string() }
                })
            }
        })
    }

    /// A step of a [`Way`] as the tries are written, so that its form does not give it away.
    pub fn with_note(&self, step: &str, after: &Labeller) -> String {
        let left = after.position();
        match self {
            Self::Numbers(_) if !left.contains("or") => format!("{step} (left: {left})"),
            _ => step.to_owned(),
        }
    }

    /// Legal steps in a seeded order, with those that look best at the end.
    pub fn tries(&self, labeller: &Labeller, random: &mut Random) -> Vec<String> {
        let mut tries = match self {
            Self::Alphametic(order) => order.tries(labeller.standing()),
            Self::Numbers(_) | Self::Board(_) => labeller.legal_steps(),
        };
        random.shuffle(&mut tries);
        if let Self::Numbers(_) = self {
            // A step on one number, such as a second minus, is seldom a real try.
            tries.retain(|step| {
                step.split_once(" = ").is_some_and(|(working, _)| working.contains(' '))
            });
            tries.sort_by_key(|step| gives_small_whole_number(step));
        }
        tries
    }
}

fn gives_small_whole_number(step: &str) -> bool {
    let result = step.split_whitespace().skip_while(|&word| word != "=").nth(1);
    result.is_some_and(|result| result.parse::<u16>().is_ok())
}
