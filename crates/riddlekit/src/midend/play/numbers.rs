//! A number puzzle in play. A move joins two cards, or is a line of written steps. A digit
//! puzzle has only the second kind.

use super::views::{self, Scene, Verdict};
use super::{Progress, Standing, refusal};
use crate::midend::Error;
use crate::numbers::{
    self, Attempt, Card, CheckOptions, Expression, Extra, Game, Move, Notation, Puzzle, Reason,
    Stage, Usage,
};
use crate::{Budget, Limit};

pub struct Hand {
    puzzle: Puzzle,
    attempt: Attempt,
}

impl Hand {
    pub fn new(puzzle: &Puzzle) -> Self {
        Self { puzzle: puzzle.clone(), attempt: Attempt::new(puzzle) }
    }

    fn with(&self, attempt: Attempt) -> Result<Progress, Error> {
        Progress::to(Self { puzzle: self.puzzle.clone(), attempt })
    }

    /// A line that ends the puzzle is an answer, and a wrong one changes nothing.
    fn after_written(&self, line: &str, budget: &Budget) -> Result<Progress, Error> {
        let check = |text| numbers::check(&self.puzzle, text, &CheckOptions::default(), budget);
        let working = self.attempt.working_with(line);
        // A player who has made steps may still start again with a whole answer.
        let (afresh, continued) = (check(line), check(&working));
        let says_more = afresh.value.is_some() && continued.value.is_none()
            || afresh.reason == Some(Reason::Unreadable) && !continued.is_correct();
        let is_afresh = afresh.is_correct() || says_more;
        let verdict = if is_afresh { afresh } else { continued };
        if !verdict.is_correct() && line.contains(['=', '＝']) {
            match self.attempt.written(line) {
                Ok(next) if next.goes_on_from(&self.attempt) => return self.with(next),
                // The checker would only say that a first step leaves numbers unused.
                Err(fault) if verdict.value.is_none() => return Err(refusal(fault.detail())),
                _ => {}
            }
        }
        Progress::of_answer(verdict.status, verdict.message)
    }
}

/// A move such as `#1*#3`, in which the cards are counted from 1.
fn joining(line: &str) -> Option<Move> {
    let (left, right) = line.strip_prefix('#')?.split_once('#')?;
    let sign = left.chars().next_back()?;
    let slot = |place: &str| place.parse::<usize>().ok()?.checked_sub(1);
    Some(Move { left: slot(left.strip_suffix(sign)?)?, sign, right: slot(right)? })
}

impl Standing for Hand {
    fn after(&self, line: &str, budget: &Budget) -> Result<Progress, Error> {
        let Some(step) = joining(line) else { return self.after_written(line, budget) };
        let mut attempt = self.attempt.clone();
        attempt.make(step)?;
        self.with(attempt)
    }

    fn verdict(&self, _: &Budget) -> Result<Option<Verdict>, Limit> {
        let verdict = self.attempt.verdict();
        Ok(verdict.map(|marked| Verdict { correct: marked.is_correct(), message: marked.message }))
    }

    fn scene(&self) -> Scene {
        let rules = self.puzzle.rules();
        let has_faces = rules.game().is_none_or(|game| game == Game::TwentyFour)
            && self.attempt.slots().count() == self.puzzle.numbers().len();
        let faces = has_faces.then(|| Card::for_puzzle(&self.puzzle)).flatten();
        let card = |slot: usize, held: &Expression| views::Card {
            value: held.value().to_string(),
            working: (!held.is_dealt()).then(|| held.to_text(Notation::Print)),
            face: faces.as_ref().filter(|_| held.is_dealt()).map(|faces| faces[slot].to_string()),
        };
        let slots = self.attempt.slots().enumerate();
        Scene::Numbers(views::Hand {
            game: rules.game().map(Game::name),
            signs: rules.ops.to_string(),
            allow: rules.allow.iter().map(Extra::name).collect(),
            is_written: self.attempt.is_written(),
            target: self.puzzle.target().to_string(),
            uses_all: rules.usage == Usage::All,
            cards: slots.map(|(slot, held)| held.map(|held| card(slot, held))).collect(),
        })
    }

    fn hints(&self, budget: &Budget) -> Result<Vec<String>, Limit> {
        let explanation = self.attempt.explain(budget);
        explanation.status.is_solved()?;
        // The whole solution is no hint, unless there is nothing else to say.
        let is_alone = explanation.steps.len() == 1;
        let steps = explanation.steps.into_iter();
        let hints = steps.filter(|step| is_alone || step.stage != Stage::Solution);
        Ok(hints.map(|step| step.text).collect())
    }

    fn way(&self, budget: &Budget) -> Result<Option<Vec<String>>, Limit> {
        if self.attempt.is_written() {
            return Ok(self.attempt.rest(budget)?.map(|rest| vec![rest.to_string()]));
        }
        let written = |step: Move| format!("#{}{}#{}", step.left + 1, step.sign, step.right + 1);
        Ok(self.attempt.way(budget)?.map(|moves| moves.into_iter().map(written).collect()))
    }

    fn solution(&self, _: usize, budget: &Budget) -> Result<Option<String>, Limit> {
        let mut explanation = self.attempt.explain(budget);
        let last = explanation.steps.pop().map(|step| step.text);
        Ok(if explanation.status.is_solved()? { last } else { None })
    }

    fn rules(&self) -> String {
        self.puzzle.rules().describe()
    }
}
