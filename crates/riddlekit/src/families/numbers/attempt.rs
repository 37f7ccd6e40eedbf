//! A puzzle in play: its moves and written steps, and the hints and the way on from there.

use super::cards::{Cards, Move, operations};
use super::check::follow;
use super::explain::{Stage, Step, from_positions};
use super::operation::Unary;
use super::solve::gentlest;
use super::{CheckOptions, Explanation, Expression, Extra, Notation, Puzzle, Verdict, check};
use crate::base::text::listed;
use crate::{Budget, InputError, Limit, Status};

/// The numbers that a player holds, in slots that count from 0 in the order of the deal.
///
/// ```
/// use riddlekit::numbers::{Attempt, Move, Puzzle};
///
/// let mut attempt = Attempt::new(&Puzzle::from_id("numbers:24:2,4,8=24")?);
/// attempt.make(Move { left: 2, sign: '+', right: 1 })?;
/// attempt.make(Move { left: 1, sign: '*', right: 0 })?;
/// assert!(attempt.verdict().unwrap().is_correct());
/// # Ok::<(), riddlekit::InputError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Attempt {
    cards: Cards,
    /// The steps so far, each with the end of its line.
    working: String,
    /// The puzzle, and then what is left of it after each move.
    positions: Vec<Puzzle>,
}

impl Attempt {
    /// Starts with the dealt numbers.
    pub fn new(puzzle: &Puzzle) -> Self {
        Self { cards: Cards::new(puzzle), working: String::new(), positions: vec![puzzle.clone()] }
    }

    /// What each slot holds, unless it has been spent.
    pub fn slots(&self) -> impl Iterator<Item = Option<&Expression>> {
        self.cards.slots.iter().map(Option::as_ref)
    }

    /// The signs that a [`Move`] may have.
    pub(crate) fn signs(&self) -> String {
        operations(self.cards.origin.rules()).into_iter().map(|(sign, _)| sign).collect()
    }

    /// Whether the rules allow a step that takes one number alone, and so leaves as many.
    fn may_change_one(&self) -> bool {
        let allow = self.cards.origin.rules().allow;
        allow.has(Extra::Point) || Unary::ALL.iter().any(|unary| allow.has(unary.extra()))
    }

    /// Whether a line of written steps that led here from `earlier` did some work, and left some.
    pub(crate) fn goes_on_from(&self, earlier: &Self) -> bool {
        let held = |attempt: &Self| attempt.slots().flatten().count();
        match self.may_change_one() {
            true => self.cards.origin.numbers() != earlier.cards.origin.numbers(),
            false => (2..held(earlier)).contains(&held(self)),
        }
    }

    /// Makes a move, or says why the rules forbid it.
    pub fn make(&mut self, step: Move) -> Result<(), InputError> {
        self.cards = self.cards.after(step)?;
        self.positions.push(self.cards.position());
        let made = self.cards.slots[step.right].as_ref().expect("a move makes a number");
        let mut line = String::new();
        // A numeral has no step of its own: the step that uses it spells it out.
        made.walk(&mut |worked| {
            line = format!("{} = {}\n", worked.in_print(&made.numbers), worked.result);
        });
        self.working += &line;
        Ok(())
    }

    /// The checker's verdict, once a number at hand solves the puzzle or no step is left to make.
    pub fn verdict(&self) -> Option<Verdict> {
        let mark = |held: &Expression| {
            let answer = held.to_text(Notation::Infix);
            check(&self.cards.origin, &answer, &CheckOptions::default(), &Budget::default())
        };
        let is_over = self.slots().flatten().count() == 1 && !self.may_change_one();
        self.slots().flatten().map(mark).find(|verdict| is_over || verdict.is_correct())
    }

    /// Hints from here, as [`explain`](super::explain) gives them.
    pub fn explain(&self, budget: &Budget) -> Explanation {
        let mut explanation = from_positions(&self.positions, budget);
        if explanation.status != Status::Impossible {
            return explanation;
        }
        match self.cards.lengthening(budget) {
            Ok(None) => return explanation,
            Ok(Some((_, longer))) => {
                explanation.status = Status::Solved;
                explanation.steps = hints_to_lengthen(&longer);
            }
            Err(limit) => {
                explanation.status = Status::Incomplete(limit);
                explanation.steps.clear();
            }
        }
        explanation.wrong_turn = None;
        explanation
    }

    /// Moves that solve the puzzle from here, if any do.
    pub fn way(&self, budget: &Budget) -> Result<Option<Vec<Move>>, Limit> {
        let finish = |cards: &Cards| {
            let rest = gentlest(&cards.position(), budget)?;
            Ok(rest.and_then(|rest| cards.moves_for(&rest)))
        };
        if let Some(moves) = finish(&self.cards)? {
            return Ok(Some(moves));
        }
        let Some((first, longer)) = self.cards.lengthening(budget)? else { return Ok(None) };
        Ok(finish(&longer)?.map(|later| [first, later].concat()))
    }

    /// The steps so far as an answer lists them, and then one more line.
    pub(crate) fn working_with(&self, line: &str) -> String {
        format!("{}{line}", self.working)
    }

    /// The attempt after a line of written steps. What is left fills the slots anew, in rising
    /// order unless the rules keep that of the deal.
    pub(crate) fn written(&self, line: &str) -> Result<Self, Verdict> {
        let (puzzle, working) = (&self.positions[0], self.working_with(line) + "\n");
        let piles = follow(puzzle, &working)?;
        let positions: Vec<Puzzle> = piles.into_iter().map(|pile| puzzle.with_held(pile)).collect();
        let cards = Cards::new(positions.last().expect("the start is a position"));
        Ok(Self { cards, working, positions })
    }
}

fn hints_to_lengthen(longer: &Cards) -> Vec<Step> {
    let numerals = listed(longer.numerals().map(|(_, numeral)| numeral));
    let outlook = format!("{} can still be made, with a longer number.", longer.origin.target());
    vec![
        Step { stage: Stage::Outlook, text: outlook },
        Step { stage: Stage::Working, text: format!("Write {numerals}.") },
    ]
}
