//! One puzzle, played in text for reinforcement learning.

use super::labeller::Ruling;
use super::{Kind, Label, Labeller, MOST_STEPS, instructions, reply};
use crate::base::text::quoted;
use crate::base::words::{counted, grouped};
use crate::midend::sets::{AnswerStyle, Puzzle, Response};
use crate::{Budget, InputError};

/// The share of a dense reward that is paid for progress. The rest waits for the goal.
const PROGRESS_SHARE: f64 = 0.5;

/// How an [`Episode`] is played.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct EpisodeOptions {
    /// The episode is cut short after this many steps, legal or not: from 1 to 10,000. The default
    /// is 100.
    pub max_steps: usize,
    /// Pay for each step that comes nearer to the goal than any before it.
    pub dense: bool,
    /// Give the [`Label`] of each step.
    pub labels: bool,
    /// Say in the rules that "no solution" may be the answer.
    pub may_be_unsolvable: bool,
    /// Put the rules in every observation, and not only in the first.
    pub repeat_rules: bool,
    /// Find no step in a reply unless it closes its reasoning, with `</think>` or the like.
    pub require_closed_reasoning: bool,
    /// How the rules ask for a final answer.
    pub answer_style: AnswerStyle,
}

impl Default for EpisodeOptions {
    fn default() -> Self {
        Self {
            max_steps: 100,
            dense: false,
            labels: false,
            may_be_unsolvable: false,
            repeat_rules: false,
            require_closed_reasoning: false,
            answer_style: AnswerStyle::default(),
        }
    }
}

/// What follows an action. Only `reward` and `label` can tell how far the goal is.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Transition {
    /// What became of the step, and the position.
    pub observation: String,
    /// It is never negative, and the rewards of a solved episode add up to 1.
    pub reward: f64,
    /// Whether the goal was reached, or a final answer was given.
    pub terminated: bool,
    /// Whether the steps ran out first, or a limit left the final answer unmarked.
    pub truncated: bool,
    /// Whether the goal was reached, or the final answer is right.
    pub solved: bool,
    /// The step that was found in the action.
    pub step: String,
    /// What that step sets out to do.
    pub kind: Kind,
    /// Whether it is legal. It is `None` for `dead end`, where that would give a label away.
    pub legal: Option<bool>,
    /// Why not, as in a [`Label`].
    pub reason: Option<&'static str>,
    /// The step's label, if the options ask for it.
    pub label: Option<Label>,
}

/// A puzzle that a model plays one reply at a time.
#[derive(Clone)]
pub struct Episode {
    labeller: Labeller,
    options: EpisodeOptions,
    rules: String,
    steps_left: usize,
    is_over: bool,
    /// The first distance that was known, and the least so far.
    distances: Option<(usize, usize)>,
    paid: f64,
}

impl Episode {
    /// The error is for a limit on steps that is out of range, or a network of more than 400 places.
    pub fn new(puzzle: &Puzzle, options: &EpisodeOptions) -> Result<Self, InputError> {
        if !(1..=MOST_STEPS).contains(&options.max_steps) {
            let message = format!("it must be from 1 to {}", grouped(MOST_STEPS));
            return Err(InputError::new(message).about("max_steps"));
        }
        Ok(Self {
            labeller: Labeller::new(puzzle)?,
            options: *options,
            rules: instructions::for_puzzle(puzzle, options),
            steps_left: options.max_steps,
            is_over: false,
            distances: None,
            paid: 0.0,
        })
    }

    /// The rules, how to write a step, and the present position.
    pub fn observation(&self) -> String {
        format!("{}\n\n{}", self.rules, self.situation())
    }

    /// The position on one line.
    pub fn position(&self) -> String {
        self.labeller.position()
    }

    /// Each single move that is legal here, and `undo` if a move stands.
    pub fn legal_actions(&self) -> Vec<String> {
        if self.is_over {
            return Vec::new();
        }
        let mut actions = self.labeller.legal_steps();
        actions.extend(self.labeller.standing().next().map(|_| "undo".to_owned()));
        actions
    }

    /// Takes a step, or a model's whole reply. The error is for an episode that is over.
    pub fn step(&mut self, action: &str, budget: &Budget) -> Result<Transition, InputError> {
        if self.is_over {
            return Err(InputError::new("the episode is over: start another"));
        }
        self.note_progress(budget);
        let response = Response::read(action);
        let (kind, step) =
            match self.options.require_closed_reasoning && !response.has_closed_reasoning() {
                true => (Kind::Move, String::new()),
                false => reply::step(&response, &self.labeller, budget),
            };
        let label = self.options.labels.then(|| self.labeller.label_as(kind, &step, budget));
        let (legal, reason, message) = match &label {
            // To say whether the claim is true would hand the player the labels.
            _ if kind == Kind::DeadEnd => (None, None, None),
            Some(label) => (label.legal, label.reason, label.message.clone()),
            None => Ruling::into_parts(self.labeller.make(kind, &step, budget)),
        };
        let solved = legal == Some(true) && self.labeller.is_solved(budget) == Ok(true);
        let terminated = solved || kind == Kind::Answer && legal.is_some();
        self.steps_left -= 1;
        let truncated = !terminated && (self.steps_left == 0 || kind == Kind::Answer);
        self.is_over = terminated || truncated;

        let earned = if solved { 1.0 } else { self.note_progress(budget) };
        let reward = earned - std::mem::replace(&mut self.paid, earned);
        let feedback = feedback(kind, &step, legal, message.as_deref().unwrap_or_default());
        let observation = match (self.is_over, self.options.repeat_rules) {
            _ if kind == Kind::Answer => feedback,
            _ if solved => format!("{feedback} The puzzle is solved."),
            (false, true) => format!("{}\n\n{feedback}\n{}", self.rules, self.situation()),
            _ => format!("{feedback}\n{}", self.situation()),
        };
        Ok(Transition {
            observation,
            reward,
            terminated,
            truncated,
            solved,
            step,
            kind,
            legal,
            reason,
            label,
        })
    }

    /// What the nearest approach to the goal has earned.
    ///
    /// Only a new record pays, and nothing is ever taken back. So a circle earns nothing the second
    /// time and only delays what follows, under any discount, and no penalty can be escaped by
    /// ending early. Paying for each change of distance would fail both tests.
    fn note_progress(&mut self, budget: &Budget) -> f64 {
        if self.options.dense
            && let Some(distance) = self.labeller.outlook(budget).distance
        {
            let (_, least) = self.distances.get_or_insert((distance, distance));
            *least = distance.min(*least);
        }
        let (first, least) = self.distances.unwrap_or_default();
        PROGRESS_SHARE * (first - least) as f64 / first.max(1) as f64
    }

    fn situation(&self) -> String {
        format!(
            "{}\nYou have {} left.",
            self.labeller.now().picture(),
            counted(self.steps_left, "step")
        )
    }
}

fn feedback(kind: Kind, step: &str, legal: Option<bool>, message: &str) -> String {
    match (kind, legal) {
        (Kind::Answer, Some(true)) => format!("Your answer is right: {message}."),
        (Kind::Answer, Some(false)) => format!("Your answer is wrong: {message}."),
        (Kind::Answer, None) => format!("Your answer was not marked: {message}."),
        (Kind::DeadEnd, _) => {
            "If this is a dead end, \"undo\" takes back your last step.".to_owned()
        }
        (Kind::Undo, Some(true)) => "Your last step is taken back.".to_owned(),
        (Kind::Move, Some(true)) => format!("You played {}.", quoted(step)),
        _ if step.is_empty() => "Your reply has no step. Nothing has changed.".to_owned(),
        _ => format!("{} is not a legal step: {message}. Nothing has changed.", quoted(step)),
    }
}
