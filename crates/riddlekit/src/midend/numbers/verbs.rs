//! The verbs of number puzzles.

use std::ops::RangeInclusive;

use super::views::{
    Checked, Copies, Explained, Figures, HandRow, Proviso, Solution, Solutions, Solved, Step,
    Surveyed, TableRow, Tabled, TargetRow,
};
use super::{CopiesSpec, DealSpec, HandSpec, PuzzleSpec};
use crate::base::budget::Meter;
use crate::base::named::named;
use crate::midend::options::{Hints, Lines, Wanted};
use crate::midend::verb::require_answer;
use crate::midend::views::Marking;
use crate::midend::{Context, Error, Verb};
use crate::numbers::{
    self, CheckOptions, Deal, Distinct, GenerateOptions, Notation, Puzzle, Reason, Rules,
    SolveOptions, TableOptions,
};
use crate::{InputError, Number, Status, choices, options};

/// About what a row of a survey's table takes, in a host's objects too.
const TABLE_ROW_BYTES: usize = 128;

options! {
    pub struct Solve {
        /// When two solutions count as one [default: idea]
        #[option(value = "BY")]
        distinct: Option<Distinct>,
        /// How to write a solution [default: infix]
        notation: Option<Notation>,
        ..wanted: Wanted,
    }

    pub struct Check {
        /// One expression, or a list of steps
        answer: Option<Lines>,
        /// Read only ASCII digits, + - * / and round brackets; and .4, ^, ! and sqrt( where they are allowed
        strict: bool,
    }

    pub struct Explain {
        /// Go on from the steps made so far, such as 7-1=6
        given: Option<Lines>,
        ..hints: Hints,
    }

    pub struct Table {
        /// The targets, such as 1..100 [default: every positive integer that can be made]
        #[option(aliases = &["target"])]
        targets: Option<RangeInclusive<i64>>,
        /// Only count the targets that can be made
        count: bool,
        /// How to write a solution [default: infix]
        notation: Option<Notation>,
    }

    pub struct Fewest {
        /// How to write the solution [default: infix]
        notation: Option<Notation>,
    }

    pub struct Survey {
        /// Add a table with a row for each target, or for each hand
        #[option(value = "ROW")]
        by: Option<By>,
    }
}

/// What a survey's table has a row for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum By {
    Target,
    Hand,
}

named!(By, "a table", Target = "target", Hand = "hand");
choices!(Distinct, Notation, By);

impl Verb for Solve {
    type Spec = PuzzleSpec;
    type Outcome = Solved;

    fn run(&self, puzzle: &Puzzle, context: &mut Context) -> Result<Solved, Error> {
        let notation = self.notation.unwrap_or_default();
        let options = SolveOptions {
            want: self.wanted.want(),
            limit: self.wanted.limit(),
            distinct: self.distinct.unwrap_or_default(),
        };
        let report = numbers::solve(puzzle, &options, context.budget);
        let is_listed = !self.wanted.count;
        Ok(Solved {
            ending: report.status.into(),
            proviso: Proviso::of(puzzle.rules(), report.status == Status::Impossible),
            count: report.count,
            target: is_listed.then(|| puzzle.target().to_string()),
            solutions: is_listed.then_some(Solutions { expressions: report.solutions, notation }),
            nearest: report.nearest.map(|nearest| Solution {
                value: Some(nearest.value().to_string()),
                ..Solution::new(&nearest, notation)
            }),
            with_fractions: report.with_fractions.map(|found| Solution::new(&found, notation)),
        })
    }
}

impl Verb for Check {
    type Spec = PuzzleSpec;
    type Outcome = Checked;

    fn run(&self, puzzle: &Puzzle, context: &mut Context) -> Result<Checked, Error> {
        let options = CheckOptions { strict: self.strict };
        let Lines(answer) = require_answer(&self.answer)?;
        let verdict = numbers::check(puzzle, answer, &options, context.budget);
        Ok(Checked {
            step: verdict.step,
            value: verdict.value.as_ref().map(Number::to_string),
            marking: Marking::new(
                verdict.status,
                verdict.reason.map(Reason::name),
                verdict.message,
            ),
        })
    }
}

impl Verb for Explain {
    type Spec = PuzzleSpec;
    type Outcome = Explained;

    fn run(&self, puzzle: &Puzzle, context: &mut Context) -> Result<Explained, Error> {
        let options = self.hints.after(self.given.clone());
        let explanation = numbers::explain(puzzle, &options, context.budget)?;
        let step = |step: numbers::Step| Step { stage: step.stage.name(), text: step.text };
        Ok(Explained {
            ending: explanation.status.into(),
            proviso: Proviso::of(puzzle.rules(), explanation.status == Status::Impossible),
            left: explanation.left.iter().map(Number::to_string).collect(),
            wrong_turn: explanation.wrong_turn,
            steps: explanation.steps.into_iter().map(step).collect(),
            withheld: explanation.withheld,
        })
    }
}

impl Verb for Table {
    type Spec = HandSpec;
    type Outcome = Tabled;

    fn run(
        &self,
        (hand, rules): &(Vec<Number>, Rules),
        context: &mut Context,
    ) -> Result<Tabled, Error> {
        let options = TableOptions { targets: self.targets.clone(), count: self.count };
        let table = numbers::table(hand, *rules, &options, context.budget)?;
        let notation = self.notation.unwrap_or_default();
        let row = |row: numbers::TableRow| TableRow {
            target: row.target.to_string(),
            expression: row.expression.map(|expression| expression.to_text(notation)),
        };
        let rows: Vec<TableRow> = table.rows.into_iter().map(row).collect();
        let gaps = rows.iter().filter(|row| row.expression.is_none()).map(|row| row.target.clone());
        let asked_for =
            self.targets.as_ref().map(|targets| targets.end().abs_diff(*targets.start()) + 1);
        let has_gaps = table.made.is_some() && table.made != asked_for;
        Ok(Tabled {
            ending: table.status.into(),
            made: table.made,
            proviso: Proviso::of(*rules, has_gaps),
            gaps: (table.made.is_some() && asked_for.is_some() && !self.count)
                .then(|| gaps.collect()),
            targets: (!self.count).then_some(rows),
        })
    }
}

impl Verb for Fewest {
    type Spec = CopiesSpec;
    type Outcome = Copies;

    fn run(&self, one_copy: &Puzzle, context: &mut Context) -> Result<Copies, Error> {
        let (digit, rules) = (&one_copy.numbers()[0], one_copy.rules());
        let fewest = numbers::fewest(digit, one_copy.target(), rules, context.budget);
        Ok(Copies {
            ending: fewest.status.into(),
            copies: fewest.copies,
            expression: fewest
                .expression
                .map(|found| found.to_text(self.notation.unwrap_or_default())),
            ruled_out: fewest.ruled_out,
            proviso: Proviso::of(rules, fewest.ruled_out > 0),
        })
    }
}

impl Verb for Survey {
    type Spec = DealSpec;
    type Outcome = Surveyed;

    fn run(&self, deal: &GenerateOptions, context: &mut Context) -> Result<Surveyed, Error> {
        let size = *deal.sizes.start();
        if size != *deal.sizes.end() {
            return Err(InputError::new("a survey takes hands of one size").about("size").into());
        }
        let games = Deal {
            pool: deal.pool.clone(),
            large: deal.large.clone(),
            size,
            targets: deal.targets.clone(),
        };
        let survey = numbers::survey(&games, deal.rules, context.budget)?;
        let mut settled = Figures {
            hands: survey.settled(),
            games: survey.settled() * (survey.games() / survey.hands()),
            solvable: Some(survey.solvable()),
            ..Figures::default()
        };
        match self.by {
            Some(By::Target) => {
                let rows =
                    survey.by_target().map(|(target, solvable)| TargetRow { target, solvable });
                settled.by_target = Some(rows.collect());
            }
            Some(By::Hand) => {
                let bytes = (survey.settled() as usize).saturating_mul(TABLE_ROW_BYTES);
                Meter::new(context.budget).claim(bytes)?;
                let rows =
                    survey.by_hand().map(|(numbers, solvable)| HandRow { numbers, solvable });
                settled.by_hand = Some(rows.collect());
            }
            None => {}
        }
        let ending = survey.status.into();
        if survey.status == Status::Solved {
            return Ok(Surveyed { ending, whole: settled, settled: None });
        }
        let whole = Figures { hands: survey.hands(), games: survey.games(), ..Figures::default() };
        Ok(Surveyed { ending, whole, settled: Some(settled) })
    }
}
