//! A number puzzle in play. A move makes a card from one or two, or is a line of written steps.

use super::views::{self, Scene, Verdict};
use super::{Progress, Standing, refusal};
use crate::midend::Error;
use crate::numbers::{
    self, Attempt, Card, CheckOptions, Expression, Game, Move, Notation, Puzzle, Reason, Stage,
    Usage,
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

/// A move such as `#1*#3`, or `#2!` on one card. The cards are counted from 1.
fn card_move(line: &str) -> Option<Move> {
    let line = line.strip_prefix('#')?;
    let (left, right) =
        line.split_once('#').map_or((line, None), |(left, right)| (left, Some(right)));
    let sign = left.chars().next_back()?;
    let slot = |place: &str| place.parse::<usize>().ok()?.checked_sub(1);
    let left = slot(left.strip_suffix(sign)?)?;
    Some(Move { left, sign, right: right.map_or(Some(left), slot)? })
}

fn written(Move { left, sign, right }: Move) -> String {
    match left == right {
        true => format!("#{}{sign}", left + 1),
        false => format!("#{}{sign}#{}", left + 1, right + 1),
    }
}

impl Standing for Hand {
    fn after(&self, line: &str, budget: &Budget) -> Result<Progress, Error> {
        let Some(step) = card_move(line) else { return self.after_written(line, budget) };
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
        let game = if rules.are_for_digits() { Some(Game::Digits) } else { rules.game() };
        let has_faces = game.is_none_or(|game| game == Game::TwentyFour)
            && self.attempt.slots().count() == self.puzzle.numbers().len();
        let faces = has_faces.then(|| Card::for_puzzle(&self.puzzle)).flatten();
        let card = |slot: usize, held: &Expression| views::Card {
            value: held.value().to_string(),
            working: (!held.is_dealt()).then(|| held.to_text(Notation::Print)),
            face: faces.as_ref().filter(|_| held.is_dealt()).map(|faces| faces[slot].to_string()),
        };
        let slots = self.attempt.slots().enumerate();
        Scene::Numbers(views::Hand {
            game: game.map(Game::name),
            signs: self.attempt.signs(),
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
