//! Telling a model how to play in steps.

use super::EpisodeOptions;
use crate::midend::sets::Puzzle;

/// The puzzle's prompt, and how to write a step.
pub fn for_puzzle(puzzle: &Puzzle, options: &EpisodeOptions) -> String {
    let step = match puzzle {
        Puzzle::Numbers(puzzle) if puzzle.rules().are_for_digits() => {
            "A step is an equation that works on numbers at hand, in the form a + b = c. Its result takes their place."
        }
        Puzzle::Numbers(_) => {
            "A step is an equation that joins two of the numbers at hand, in the form a + b = c. Its result takes their place."
        }
        Puzzle::Alphametic(_) => {
            "A step gives one of the open places a digit, in the form name=digit. To clear one again, write name=?."
        }
        Puzzle::Board(_) => "A step is one move, written as in the final answer.",
        Puzzle::Network(_) => "A step picks one route, written as in the final answer.",
    };
    format!(
        "{}\n\nYou may get there one step at a time. End each reply with one step, on a line of its own. {step} The step \"undo\" takes back your last step. The game ends when your steps reach the goal, or when you give a final answer, right or wrong.",
        options.answer_style.reword(puzzle.prompt(options.may_be_unsolvable))
    )
}
