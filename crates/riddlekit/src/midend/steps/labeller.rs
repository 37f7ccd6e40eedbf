//! Following steps one at a time.

use std::sync::Arc;

use super::position::{self, Fault, Position};
use super::{Kind, Label, Outlook, line, remark, reply};
use crate::base::answer::{Judged, Response, within_limit};
use crate::midend::sets::Puzzle;
use crate::{Budget, InputError, Limit, Status, alphametic, board, network, numbers};

/// A puzzle, and the moves that stand. A clone shares what the searches have found.
#[derive(Clone)]
pub struct Labeller {
    puzzle: Puzzle,
    /// The start, and then what each move that stands led to.
    turns: Vec<Turn>,
    /// Where a right final answer has left things.
    answered: Option<Outlook>,
}

#[derive(Clone)]
struct Turn {
    step: String,
    position: Arc<dyn Position>,
    /// It is sought only once it is asked for.
    outlook: Option<Outlook>,
}

/// A legal move, and where it leads.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Successor {
    /// The move, as a line that [`Labeller::label`] reads.
    pub step: String,
    /// The [`Labeller::key`] after it.
    pub key: String,
    /// How far the goal is after it.
    pub outlook: Outlook,
}

/// Whether a step is legal.
pub(super) enum Ruling {
    Legal,
    /// A final answer is right, for this reason.
    Right(String),
    Illegal(Fault),
    Unsettled(Limit),
}

impl Labeller {
    /// The error is for a network of more than 400 places.
    pub fn new(puzzle: &Puzzle) -> Result<Self, InputError> {
        let start = Turn { step: String::new(), position: position::start(puzzle)?, outlook: None };
        Ok(Self { puzzle: puzzle.clone(), turns: vec![start], answered: None })
    }

    /// Makes a step, and labels it. One that is not legal changes nothing.
    pub fn label(&mut self, step: &str, budget: &Budget) -> Label {
        let inside = reply::in_step_tags(step).unwrap_or(step);
        let kind = line::kind(inside);
        let reread = if kind == Kind::Answer { self.other_reading(inside, budget) } else { None };
        let mut label = match reread {
            Some((kind, meant)) => self.label_as(kind, &meant, budget),
            None => self.label_as(kind, inside, budget),
        };
        step.clone_into(&mut label.text);
        label
    }

    /// The dead end, `undo` or legal move that a wrong final answer can be read as, if any.
    fn other_reading(&self, step: &str, budget: &Budget) -> Option<(Kind, String)> {
        let reading = if reply::claims_dead_end(&Response::read(step), self) {
            (Kind::DeadEnd, step.to_owned())
        } else {
            let inside = reply::lone_step(step, self)?;
            match line::keyword(&inside) {
                Some(kind) => (kind, inside),
                None if self.fault_in(&inside).is_none() => (Kind::Move, inside),
                None => return None,
            }
        };
        let is_wrong_answer = matches!(self.mark(step, budget), Ruling::Illegal(_));
        is_wrong_answer.then_some(reading)
    }

    pub(super) fn label_as(&mut self, kind: Kind, step: &str, budget: &Budget) -> Label {
        let before = self.outlook(budget);
        let ruling = self.make(kind, step, budget);
        let mut outlook = self.outlook(budget);
        let has_moved = matches!((kind, &ruling), (Kind::Move | Kind::Undo, Ruling::Legal));
        let losing = match (before.reachable, outlook.reachable) {
            _ if !has_moved => Some(false),
            (Some(false), _) | (_, Some(true)) => Some(false),
            (Some(true), Some(false)) => Some(true),
            _ => None,
        };
        if let Ruling::Unsettled(limit) = ruling {
            outlook.limit.get_or_insert(limit);
        }
        let (legal, reason, message) = ruling.into_parts();
        let (text, position) = (step.to_owned(), self.position());
        Label { text, kind, legal, reason, message, outlook, losing, position }
    }

    /// Makes a step. Only a claim takes a search.
    pub(super) fn make(&mut self, kind: Kind, step: &str, budget: &Budget) -> Ruling {
        let refused = |reason, message| Ruling::Illegal(Fault::new(reason, message));
        match kind {
            Kind::Answer => {
                let ruling = self.mark(step, budget);
                if let Ruling::Right(_) = ruling {
                    let gives_up = Response::read(step).gives_up();
                    self.answered = Some(if gives_up { Outlook::LOST } else { Outlook::GOAL });
                }
                ruling
            }
            _ if self.answered.is_some() => refused("finished", "the final answer has been given"),
            Kind::Move => match self.after(step) {
                Ok(turn) => {
                    self.turns.push(turn);
                    Ruling::Legal
                }
                Err(fault) => Ruling::Illegal(fault),
            },
            Kind::Undo if self.turns.len() == 1 => {
                refused("nothing_to_undo", "there is no step to take back")
            }
            Kind::Undo => {
                self.turns.pop();
                Ruling::Legal
            }
            Kind::DeadEnd => match self.outlook(budget) {
                Outlook { reachable: Some(true), .. } => {
                    refused("false_step", "the goal can still be reached from here")
                }
                Outlook { limit: Some(limit), .. } => Ruling::Unsettled(limit),
                _ => Ruling::Legal,
            },
        }
    }

    fn after(&self, step: &str) -> Result<Turn, Fault> {
        let step = within_limit(step.trim()).map_err(|message| Fault::new("too_long", message))?;
        let turn = |line: &str| {
            let position = self.now().after(line)?;
            Ok(Turn { step: line.to_owned(), position, outlook: None })
        };
        let bare = line::without_marker(step);
        let fault: Fault = match turn(bare) {
            Ok(next) => return Ok(next),
            Err(fault) => fault,
        };
        if bare.len() < step.len()
            && let Ok(next) = turn(step)
        {
            return Ok(next);
        }
        match remark::stripped(bare) {
            Some(line) if !fault.was_read() && self.now().count_steps(line) == Some(1) => {
                turn(line)
            }
            _ => Err(fault),
        }
    }

    /// A copy in which a move has been made, if it is legal. That takes no search.
    pub(super) fn moved(&self, step: &str) -> Option<Self> {
        let mut next = self.clone();
        next.turns.push(self.after(step).ok()?);
        Some(next)
    }

    /// Whether the present position has come before, among the moves that stand.
    pub(super) fn repeats_position(&self) -> bool {
        let key = self.key();
        self.turns.iter().rev().skip(1).any(|turn| turn.position.key() == key)
    }

    /// What is wrong with a move, if anything. It is not made.
    pub(super) fn fault_in(&self, step: &str) -> Option<Fault> {
        self.after(step).err()
    }

    /// The checker's verdict on a final answer. One that is only a result, such as `\boxed{24}`,
    /// sums up the moves that stand.
    pub(super) fn mark(&self, answer: &str, budget: &Budget) -> Ruling {
        let alone = self.check(answer, budget);
        let gives_up = Response::read(answer).gives_up();
        match alone {
            Ruling::Illegal(fault) if gives_up => {
                Ruling::Illegal(Fault { reason: "gave_up", ..fault })
            }
            Ruling::Illegal(_) if self.turns.len() > 1 => {
                let working: Vec<&str> = self.standing().chain([answer]).collect();
                match self.check(&working.join("\n"), budget) {
                    right @ Ruling::Right(_) => right,
                    _ => alone,
                }
            }
            _ => alone,
        }
    }

    fn check(&self, answer: &str, budget: &Budget) -> Ruling {
        macro_rules! ruling {
            ($verdict:expr) => {{
                let verdict = $verdict;
                match (verdict.status, verdict.reason_name()) {
                    (Status::Incomplete(limit), _) => Ruling::Unsettled(limit),
                    (_, Some(reason)) => Ruling::Illegal(Fault::new(reason, verdict.message)),
                    (_, None) => Ruling::Right(verdict.message),
                }
            }};
        }
        match &self.puzzle {
            Puzzle::Numbers(puzzle) => {
                ruling!(numbers::check(puzzle, answer, &Default::default(), budget))
            }
            Puzzle::Alphametic(puzzle) => ruling!(alphametic::check(puzzle, answer, budget)),
            Puzzle::Board(puzzle) => {
                let options = board::CheckOptions { compare: false, ..Default::default() };
                ruling!(board::check(puzzle, answer, &options, budget))
            }
            Puzzle::Network(puzzle) => ruling!(
                network::check(puzzle.network(), answer, puzzle.options(), budget)
                    .expect("a puzzle's terms name its own places and routes")
            ),
        }
    }

    /// How far the goal is from the present position.
    pub fn outlook(&mut self, budget: &Budget) -> Outlook {
        let (now, earlier) = self.turns.split_last_mut().expect("the start is a turn");
        let before = earlier.last().and_then(|turn| turn.outlook);
        let seek = || outlook_of(&*now.position, before, budget);
        self.answered.unwrap_or_else(|| *now.outlook.get_or_insert_with(seek))
    }

    /// Whether the moves are at the goal, or a right final answer has been given.
    pub fn is_solved(&self, budget: &Budget) -> Result<bool, Limit> {
        match self.turns[self.turns.len() - 1].outlook {
            _ if self.answered.is_some() => Ok(true),
            Some(Outlook { distance, limit: None, .. }) => Ok(distance == Some(0)),
            _ => self.now().is_goal(budget),
        }
    }

    /// A line for each single move that is legal here, in a fixed order. It takes no search.
    pub fn legal_steps(&self) -> Vec<String> {
        if self.answered.is_some() { Vec::new() } else { self.now().legal_steps() }
    }

    /// The same, each with where it leads.
    pub fn successors(&mut self, budget: &Budget) -> Vec<Successor> {
        let before = self.outlook(budget);
        let successor = |step: String| {
            let position = self.now().after(&step).ok()?;
            let outlook = outlook_of(&*position, Some(before), budget);
            Some(Successor { step, key: position.key(), outlook })
        };
        self.legal_steps().into_iter().filter_map(successor).collect()
    }

    /// The position on one line, such as `3 5 8`, `E=5 M=1`, `[1,0,1,10,10]` or `A-B, B-C`.
    pub fn position(&self) -> String {
        self.now().text()
    }

    /// A text that is the same for two positions of the puzzle just if they are the same.
    pub fn key(&self) -> String {
        self.now().key()
    }

    /// The moves that have not been taken back.
    pub fn standing(&self) -> impl Iterator<Item = &str> {
        self.turns[1..].iter().map(|turn| turn.step.as_str())
    }

    pub(super) fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    pub(super) fn now(&self) -> &dyn Position {
        &*self.turns[self.turns.len() - 1].position
    }
}

/// What follows a lost position is lost too, and needs no search.
fn outlook_of(position: &dyn Position, before: Option<Outlook>, budget: &Budget) -> Outlook {
    match before == Some(Outlook::LOST) && !position.may_have_recovered() {
        true => Outlook::LOST,
        false => position.outlook(budget),
    }
}

impl Ruling {
    /// Whether it is legal, the reason and the message.
    pub fn into_parts(self) -> (Option<bool>, Option<&'static str>, Option<String>) {
        match self {
            Self::Legal => (Some(true), None, None),
            Self::Right(message) => (Some(true), None, Some(message)),
            Self::Illegal(Fault { reason, message }) => (Some(false), Some(reason), Some(message)),
            Self::Unsettled(limit) => (None, None, Some(limit.to_string())),
        }
    }
}
