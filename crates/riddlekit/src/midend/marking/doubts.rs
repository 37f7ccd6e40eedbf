//! Signs that a table is not what its teacher thinks it is. None of them changes a mark.

use rustc_hash::FxHashMap;

use super::{Class, MarkStatus, Pupil, Question};
use crate::Budget;
use crate::base::text::quoted;
use crate::midend::sets::{Puzzle, Response};

/// Of each kind of warning, the rest are only counted.
const MOST_WARNINGS: usize = 5;

/// Fewer pupils may all have missed the point of a question by chance.
const LEAST_TELLING_ANSWERS: usize = 3;

pub struct Doubts<'a> {
    class: &'a Class<'a>,
    lost: Vec<String>,
    worked_out: Vec<String>,
    unrelated: Vec<String>,
}

impl<'a> Doubts<'a> {
    pub fn new(class: &'a Class) -> Self {
        Self { class, lost: Vec::new(), worked_out: Vec::new(), unrelated: Vec::new() }
    }

    pub fn look_at(
        &mut self,
        index: usize,
        question: &Question,
        puzzle: &Puzzle,
        pupils: &[&Pupil],
        budget: &Budget,
    ) {
        let label = question.label();
        let marks = || pupils.iter().map(|pupil| (pupil.line, &pupil.marks[index]));
        let target = match puzzle {
            Puzzle::Numbers(puzzle) if !self.class.has_formulas => {
                Some(puzzle.target().to_string())
            }
            _ => None,
        };
        for (line, mark) in marks() {
            let place = || format!("line {line}, question {label}: {}", quoted(&mark.answer));
            match mark.status {
                MarkStatus::Lost => self.lost.push(format!(
                    "{} is what a spreadsheet made of the answer, and is not marked: type the answer again after a `'`",
                    place()
                )),
                MarkStatus::Wrong if target.as_ref() == Some(&mark.answer) => {
                    self.worked_out.push(format!(
                        "{} is just the target. If it was typed as a formula, mark the xlsx or ods file, which keeps that",
                        place()
                    ));
                }
                _ => {}
            }
        }
        let mut wrong = marks().filter(|(_, mark)| mark.status == MarkStatus::Wrong);
        if question.correct + question.undecided == 0
            && question.wrong >= LEAST_TELLING_ANSWERS
            && !wrong.any(|(_, mark)| puzzle.mark(&Response::read(&mark.answer), budget).attempted)
        {
            self.unrelated.push(format!(
                "no answer to question {label} fits its puzzle: see that these are the right puzzles, in the right order"
            ));
        }
    }

    pub fn warnings(self, pupils: &[Pupil]) -> Vec<String> {
        let (mut first_lines, mut names) = (FxHashMap::default(), Vec::new());
        for Pupil { name, line, .. } in pupils {
            let first = *first_lines.entry(name).or_insert(line);
            if name.is_empty() {
                names.push(format!("line {line} has answers but no name"));
            } else if first != line {
                names.push(format!(
                    "{} is on lines {first} and {line}, and both are marked",
                    quoted(name)
                ));
            }
        }
        let answered = self.class.scripts.iter().filter(|script| !script.is_blank());
        let unmarked = answered.filter_map(|script| {
            let why = script.version.as_ref().err()?;
            Some(format!("line {} is not marked, since {why}", script.line))
        });
        [
            self.class.warnings.clone(),
            unmarked.collect(),
            self.unrelated,
            self.lost,
            self.worked_out,
            names,
        ]
        .into_iter()
        .flat_map(shortened)
        .collect()
    }
}

fn shortened(mut warnings: Vec<String>) -> Vec<String> {
    if let Some(more @ 1..) = warnings.len().checked_sub(MOST_WARNINGS) {
        warnings.truncate(MOST_WARNINGS);
        warnings[MOST_WARNINGS - 1] += &format!(" (and {more} more like this)");
    }
    warnings
}
