//! Search traces: a solution with seeded wrong turns, each of which is taken back.
//!
//! Every line is made on a [`Labeller`], which is also what tells a wrong turn and a dead end.

use super::guide::{Guide, Way};
use super::{Labeller, MOST_STEPS, Outlook};
use crate::base::answer::AnswerStyle;
use crate::base::random::Random;
use crate::base::selection::Fingerprint;
use crate::base::words::grouped;
use crate::midend::Error;
use crate::midend::sets::Puzzle;
use crate::{Budget, InputError, Limit, Status};

const MOST_WRONG_TURNS: usize = 100;

/// A detour from which the goal can still be reached has at most this many steps.
const SHORT_DETOUR: usize = 3;

/// Any other goes on until it is stuck, as a real search would, or has this many.
const LONG_DETOUR: usize = 12;

/// What a trace is to be like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TraceOptions {
    /// The same puzzle, seed and options give the same trace.
    pub seed: u64,
    /// How many wrong turns it takes, if the puzzle has so many. It is at most 100, and 2 by default.
    pub wrong_turns: usize,
    /// How its final answer is marked.
    pub answer_style: AnswerStyle,
}

impl Default for TraceOptions {
    fn default() -> Self {
        Self { seed: 0, wrong_turns: 2, answer_style: AnswerStyle::default() }
    }
}

/// A search for a solution, as lines that are each true.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Trace {
    /// Whether the puzzle has a solution. A search that met a limit gives no steps and no answer.
    pub status: Status,
    /// Moves, `dead end` and `undo`.
    pub steps: Vec<String>,
    /// The final answer, in tags or a box. It is "no solution" if there is none.
    pub answer: Option<String>,
    /// How many wrong turns it takes.
    pub wrong_turns: usize,
}

impl Trace {
    /// The steps and then the answer, a line each.
    pub fn text(&self) -> String {
        self.steps.iter().chain(&self.answer).map(String::as_str).collect::<Vec<_>>().join("\n")
    }
}

/// A search trace of a number puzzle, an alphametic or a board.
pub fn trace(
    puzzle: &Puzzle,
    options: &TraceOptions,
    budget: &Budget,
) -> Result<Trace, InputError> {
    if options.wrong_turns > MOST_WRONG_TURNS {
        let message = format!("a trace takes at most {MOST_WRONG_TURNS} wrong turns");
        return Err(InputError::new(message).about("wrong_turns"));
    }
    // Puzzles that share a seed must not all go wrong in the same places.
    let seed = Fingerprint::of(&format!("{} {}", options.seed, puzzle.id())).kind();
    let mut tracer = Tracer { guide: Guide::new(puzzle)?, random: Random::new(seed), budget };
    match tracer.trace(Labeller::new(puzzle)?, options) {
        Ok(trace) => Ok(trace),
        Err(Error::Invalid(error)) => Err(error),
        Err(Error::Stopped(limit)) => {
            let status = Status::Incomplete(limit);
            Ok(Trace { status, steps: Vec::new(), answer: None, wrong_turns: 0 })
        }
    }
}

/// A position on the way to the goal.
struct Fork {
    labeller: Labeller,
    /// The step that goes on, and the key of the position after it.
    onward: Option<(String, String)>,
    /// The steps that are still to be tried as wrong turns, from the last.
    untried: Option<Vec<String>>,
    detours: Vec<String>,
}

struct Tracer<'a> {
    guide: Guide<'a>,
    random: Random,
    budget: &'a Budget,
}

impl Tracer<'_> {
    fn trace(&mut self, start: Labeller, options: &TraceOptions) -> Result<Trace, Error> {
        let way = self.guide.way(&mut self.random, self.budget)?;
        let mut forks = match &way {
            Some(way) => self.forks(start, way)?,
            None => {
                vec![Fork { labeller: start, onward: None, untried: None, detours: Vec::new() }]
            }
        };
        let (mut open, mut wrong_turns) = (Vec::from_iter(0..forks.len()), 0);
        while wrong_turns < options.wrong_turns && !open.is_empty() {
            let place = self.random.below(open.len());
            if self.go_astray(&mut forks[open[place]])? {
                wrong_turns += 1;
            } else {
                open.swap_remove(place);
            }
        }
        let mut steps = Vec::new();
        for Fork { detours, onward, .. } in forks {
            steps.extend(detours);
            steps.push(onward.map_or("dead end".to_owned(), |(step, _)| step));
        }
        require_few(steps.len())?;
        let (status, answer) = match &way {
            Some(way) => (Status::Solved, way.answer.as_str()),
            None => (Status::Impossible, "no solution"),
        };
        Ok(Trace { status, steps, answer: Some(options.answer_style.wrap(answer)), wrong_turns })
    }

    fn forks(&self, mut labeller: Labeller, way: &Way) -> Result<Vec<Fork>, InputError> {
        require_few(way.steps.len())?;
        let fork = |step: &String| {
            let next = labeller.moved(step).expect("a solution's steps are legal");
            let onward = Some((self.guide.with_note(step, &next), next.key()));
            let labeller = std::mem::replace(&mut labeller, next);
            Fork { labeller, onward, untried: None, detours: Vec::new() }
        };
        Ok(way.steps.iter().map(fork).collect())
    }

    /// Adds a detour to a fork, and tells whether it had one left.
    fn go_astray(&mut self, fork: &mut Fork) -> Result<bool, Limit> {
        let onward = fork.onward.as_ref().map(|(_, key)| key.as_str());
        let untried =
            fork.untried.get_or_insert_with(|| self.guide.tries(&fork.labeller, &mut self.random));
        let Some((step, mut now)) = self.wrong_step(&mut fork.labeller, untried, onward)? else {
            return Ok(false);
        };
        let (mut steps, short) = (vec![step], 1 + self.random.below(SHORT_DETOUR));
        while steps.len() < if self.is_lost(&mut now)? { LONG_DETOUR } else { short } {
            let mut tries = self.guide.tries(&now, &mut self.random);
            let Some((step, next)) = self.wrong_step(&mut now, &mut tries, onward)? else { break };
            steps.push(step);
            now = next;
        }
        let undoing = vec!["undo".to_owned(); steps.len()];
        steps.extend(self.is_lost(&mut now)?.then(|| "dead end".to_owned()));
        fork.detours.extend(steps.into_iter().chain(undoing));
        Ok(true)
    }

    /// Takes tries until one leads to a new position that is no nearer to the goal. `onward` is the
    /// key of the position that the trace will go on to.
    fn wrong_step(
        &self,
        from: &mut Labeller,
        tries: &mut Vec<String>,
        onward: Option<&str>,
    ) -> Result<Option<(String, Labeller)>, Limit> {
        let before = self.distance(from)?;
        while let Some(step) = tries.pop() {
            let mut next = from.moved(&step).expect("a try is legal");
            if next.repeats_position() || onward == Some(&next.key()) {
                continue;
            }
            if self.distance(&mut next)?.is_none_or(|after| Some(after) >= before) {
                return Ok(Some((step, next)));
            }
        }
        Ok(None)
    }

    fn is_lost(&self, labeller: &mut Labeller) -> Result<bool, Limit> {
        Ok(self.distance(labeller)?.is_none())
    }

    fn distance(&self, labeller: &mut Labeller) -> Result<Option<usize>, Limit> {
        let Outlook { distance, limit, .. } = labeller.outlook(self.budget);
        limit.map_or(Ok(distance), Err)
    }
}

/// A trace must be short enough to be labelled, with its answer.
fn require_few(steps: usize) -> Result<(), InputError> {
    if steps >= MOST_STEPS {
        return Err(InputError::new(format!(
            "its trace has more than {} lines",
            grouped(MOST_STEPS)
        )));
    }
    Ok(())
}
