//! The key of a number puzzle: a solution, and its steps.

use riddlekit::numbers::{self, CheckOptions, Expression, Notation, Puzzle, SolveOptions, Steps};
use riddlekit::{Budget, Want};

use super::printed;
use crate::Error;
use crate::entry::Figure;
use crate::layout::{Area, Canvas, DARK, Type};

/// For a larger hand, proving that there is no gentler solution takes too long.
const MOST_SEARCHED: usize = 7;

const SMALL: Type = Type::regular(8.0).inked(DARK);
const SMALL_LINE: f32 = 11.5;
const ANSWER: Type = Type::bold(11.5);
const LEAST_ANSWER_SIZE: f32 = 8.0;
const ANSWER_LINE: f32 = 20.0;

pub struct Key {
    hand: String,
    pub answer: String,
    steps: Vec<String>,
}

impl Key {
    pub fn new(puzzle: &Puzzle, solution: Expression, budget: &Budget) -> Result<Self, Error> {
        let solution = gentlest(puzzle, solution, budget)?;
        let answer =
            format!("{} = {}", solution.to_text(Notation::Print), printed(puzzle.target()));
        let steps: Vec<_> =
            solution.to_text(Notation::Steps).split_inclusive(", ").map(in_print).collect();
        require_accepted(puzzle, &answer, budget)?;
        require_accepted(puzzle, &steps.join(" "), budget)?;
        let hand: Vec<_> = puzzle.numbers().iter().map(printed).collect();
        Ok(Self { hand: hand.join(", "), answer, steps })
    }

    fn step_lines(&self, width: f32) -> Vec<String> {
        SMALL.wrap(self.steps.iter().map(String::as_str), "  ", width)
    }
}

/// One step in the signs of print. A root's number has its own brackets if it needs any.
fn in_print(step: &str) -> String {
    let step = step.trim_end().replace('*', "×").replace(" / ", " ÷ ").replace('-', "−");
    match step.strip_prefix("sqrt(") {
        Some(rest) => format!("√{}", rest.replacen(") = ", " = ", 1)),
        None => step,
    }
}

pub fn require_accepted(puzzle: &Puzzle, answer: &str, budget: &Budget) -> Result<(), Error> {
    let verdict = numbers::check(puzzle, answer, &CheckOptions::default(), budget);
    Error::unless_accepted(verdict.status, &verdict.message)
}

/// A solution with no fraction and no negative number if there is one, or else with no fraction.
/// A class that has met neither can then follow the key, whatever the rules allow.
fn gentlest(puzzle: &Puzzle, solution: Expression, budget: &Budget) -> Result<Expression, Error> {
    let stricter: &[Steps] = match puzzle.rules().steps {
        _ if puzzle.numbers().len() > MOST_SEARCHED => &[],
        // Avoiding a fraction could take a heap of roots and factorials, which is no gentler.
        _ if !puzzle.rules().allow.is_empty() => &[],
        Steps::Rational => &[Steps::Whole, Steps::Integer],
        Steps::Integer => &[Steps::Whole],
        _ => &[],
    };
    for &steps in stricter {
        let (mut rules, mut first) = (puzzle.rules(), SolveOptions::default());
        (rules.steps, first.want) = (steps, Some(Want::First));
        let strict = Puzzle::new(puzzle.numbers().to_vec(), puzzle.target().clone(), rules)?;
        let text = solution.to_string();
        if numbers::check(&strict, &text, &CheckOptions::default(), budget).is_correct() {
            break;
        }
        let mut report = numbers::solve(&strict, &first, budget);
        if report.status.is_solved()? {
            return Ok(report.solutions.swap_remove(0));
        }
    }
    Ok(solution)
}

impl Figure for Key {
    fn least_width(&self) -> f32 {
        let answer = Type::bold(LEAST_ANSWER_SIZE).width(&self.answer);
        let lines = self.steps.iter().chain([&self.hand]);
        lines.map(|line| SMALL.width(line)).fold(answer, f32::max)
    }

    fn ample_width(&self) -> f32 {
        self.least_width()
    }

    fn height(&self, width: f32) -> f32 {
        ANSWER_LINE + SMALL_LINE * (1 + self.step_lines(width).len()) as f32
    }

    fn draw(&self, canvas: &mut Canvas, area: Area) {
        let (x, y) = (area.x + 2.0, area.y + SMALL_LINE);
        canvas.text([x, y - 1.0], &self.hand, SMALL);
        canvas.text([x, y + 16.0], &self.answer, ANSWER.within(&self.answer, area.width));
        for (index, line) in self.step_lines(area.width).iter().enumerate() {
            canvas.text([x, y + ANSWER_LINE + SMALL_LINE * (index + 1) as f32], line, SMALL);
        }
    }
}
