//! The key of a number puzzle: a solution, and its steps.

use riddlekit::Budget;
use riddlekit::numbers::{self, CheckOptions, Notation, Puzzle};

use super::printed;
use crate::Error;
use crate::entry::Figure;
use crate::layout::{Area, Canvas, DARK, Type};

const SMALL: Type = Type::regular(8.0).inked(DARK);
const SMALL_LINE: f32 = 11.5;
const ANSWER: Type = Type::bold(11.5);
const LEAST_ANSWER_SIZE: f32 = 8.0;
const ANSWER_LINE: f32 = 20.0;

#[derive(Clone)]
pub struct Key {
    hand: String,
    pub answer: String,
    pub steps: Vec<String>,
}

impl Key {
    pub fn new(puzzle: &Puzzle, budget: &Budget) -> Result<Self, Error> {
        let solution = numbers::gentlest(puzzle, budget)?.expect("a sheet's puzzles can be solved");
        let answer =
            format!("{} = {}", solution.to_text(Notation::Print), printed(puzzle.target()));
        let steps: Vec<_> =
            solution.to_text(Notation::Steps).split_inclusive(", ").map(in_print).collect();
        require_accepted(puzzle, &answer, budget)?;
        // Without its brackets, a result such as 8.7 could be read as two of the given digits.
        let mut bare: Vec<_> = steps.iter().map(|step| with_bare_decimals(step)).collect();
        if require_accepted(puzzle, &bare.join(" "), budget).is_err() {
            require_accepted(puzzle, &steps.join(" "), budget)?;
            bare = steps;
        }
        let hand: Vec<_> = puzzle.numbers().iter().map(printed).collect();
        Ok(Self { hand: hand.join(", "), answer, steps: bare })
    }

    /// The key above a working, which has the steps in an order of its own.
    pub fn without_steps(&self) -> Self {
        Self { steps: Vec::new(), ..self.clone() }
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

/// Drops the brackets of `(8.7)`. After a leading minus they stay, to show that it is a step.
pub fn with_bare_decimals(text: &str) -> String {
    let is_decimal = |inside: &str| inside.contains('.') && inside.parse::<f64>().is_ok();
    let mut parts = text.split('(');
    let mut bare = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        match part.split_once(')') {
            Some((inside, rest)) if is_decimal(inside) && !bare.ends_with('−') => {
                bare.extend([inside, rest])
            }
            _ => bare.extend(["(", part]),
        }
    }
    bare
}

pub fn require_accepted(puzzle: &Puzzle, answer: &str, budget: &Budget) -> Result<(), Error> {
    let verdict = numbers::check(puzzle, answer, &CheckOptions::default(), budget);
    Error::unless_accepted(verdict.status, &verdict.message)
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
