//! A puzzle in play, in which two numbers at a time are joined into one.

use std::sync::Arc;

use super::check::follow;
use super::explain::from_positions;
use super::expression::{Node, Step, Tree, joined};
use super::operation::Unary;
use super::rules::Op;
use super::solve::gentlest;
use super::{CheckOptions, Explanation, Expression, Extra, Notation, Puzzle, Verdict, check};
use crate::base::text::plain;
use crate::{Budget, InputError, Limit, Number};

/// One step of an [`Attempt`]. Its result takes the slot of its right number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    /// The slot of the left number.
    pub left: usize,
    /// One of `+ - * /`.
    pub sign: char,
    /// The slot of the right number.
    pub right: usize,
}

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
    slots: Vec<Option<Expression>>,
    /// The puzzle whose numbers the slots were last filled with.
    origin: Puzzle,
    /// The steps so far, each with the end of its line.
    working: String,
    /// The puzzle, and then what is left of it after each move.
    positions: Vec<Puzzle>,
}

impl Attempt {
    /// Starts with the dealt numbers.
    pub fn new(puzzle: &Puzzle) -> Self {
        let numbers: Arc<[Number]> = puzzle.numbers().into();
        let dealt = |slot| {
            Some(Expression {
                tree: Tree::from_slice(&[Node::leaf(slot)]),
                numbers: numbers.clone(),
            })
        };
        let slots = (0..numbers.len()).map(dealt).collect();
        Self {
            slots,
            origin: puzzle.clone(),
            working: String::new(),
            positions: vec![puzzle.clone()],
        }
    }

    /// What each slot holds, unless it has been spent.
    pub fn slots(&self) -> impl Iterator<Item = Option<&Expression>> {
        self.slots.iter().map(Option::as_ref)
    }

    /// Whether it is a digit puzzle, whose steps must be written for the checker to follow.
    pub(crate) fn is_written(&self) -> bool {
        self.origin.rules().are_for_digits()
    }

    /// Whether the rules allow a step that takes one number alone, and so leaves as many.
    fn may_change_one(&self) -> bool {
        let allow = self.origin.rules().allow;
        allow.has(Extra::Point) || Unary::ALL.iter().any(|unary| allow.has(unary.extra()))
    }

    /// Whether a line of written steps that led here from `earlier` did some work, and left some.
    pub(crate) fn goes_on_from(&self, earlier: &Self) -> bool {
        let held = |attempt: &Self| attempt.slots().flatten().count();
        match self.may_change_one() {
            true => self.origin.numbers() != earlier.origin.numbers(),
            false => (2..held(earlier)).contains(&held(self)),
        }
    }

    /// Makes a move, or says why the rules forbid it. A digit puzzle has no such moves.
    pub fn make(&mut self, step: Move) -> Result<(), InputError> {
        if self.is_written() {
            return Err(InputError::new("a digit puzzle takes written steps, such as 7-1=6"));
        }
        let (rules, held) =
            (self.positions[0].rules(), |slot: usize| self.slots.get(slot)?.as_ref());
        let operands = held(step.left).zip(held(step.right)).filter(|_| step.left != step.right);
        let (left, right) =
            operands.ok_or_else(|| InputError::new("a step takes two of the numbers at hand"))?;
        let op = Op::from_symbol(plain(step.sign)).filter(|&op| rules.ops.has(op));
        let op = op.ok_or_else(|| InputError::new(format!("the operations are {}", rules.ops)))?;
        let result = op.apply(&left.value(), &right.value());
        let result = result.ok_or_else(|| InputError::new("nothing can be divided by zero"))?;
        if !rules.steps.allows(&result) {
            return Err(InputError::new(rules.steps.refusal(&result)));
        }
        let worked = Step { left: left.value(), op, right: right.value(), result };
        let tree = joined(&left.tree, op, &right.tree);
        self.slots[step.right] = Some(Expression { tree, numbers: left.numbers.clone() });
        self.slots[step.left] = None;
        let mut numbers: Vec<Number> = self.slots().flatten().map(Expression::value).collect();
        numbers.sort();
        self.positions.push(self.positions[0].with_numbers(numbers));
        self.working += &format!("{worked} = {}\n", worked.result);
        Ok(())
    }

    /// The checker's verdict, once a number at hand solves the puzzle or no step is left to make.
    pub fn verdict(&self) -> Option<Verdict> {
        let mark = |held: &Expression| {
            let answer = held.to_text(Notation::Infix);
            check(&self.origin, &answer, &CheckOptions::default(), &Budget::default())
        };
        let is_over = self.slots().flatten().count() == 1 && !self.may_change_one();
        self.slots().flatten().map(mark).find(|verdict| is_over || verdict.is_correct())
    }

    /// Hints from here, as [`explain`](super::explain) gives them.
    pub fn explain(&self, budget: &Budget) -> Explanation {
        from_positions(&self.positions, budget)
    }

    /// Moves that solve the puzzle from here, if any do. No moves solve a digit puzzle.
    pub fn way(&self, budget: &Budget) -> Result<Option<Vec<Move>>, Limit> {
        if self.is_written() {
            return Ok(None);
        }
        let Some(rest) = self.rest(budget)? else { return Ok(None) };
        let (mut attempt, mut moves) = (self.clone(), Vec::new());
        rest.work_out(&mut |worked| {
            let left = attempt.slot_of(&worked.left, None);
            let right = attempt.slot_of(&worked.right, Some(left));
            let step = Move { left, sign: worked.op.symbol(), right };
            attempt.make(step).expect("a solution keeps the rules");
            moves.push(step);
        });
        Ok(Some(moves))
    }

    /// An expression of the numbers at hand that makes the target, if one does.
    pub(crate) fn rest(&self, budget: &Budget) -> Result<Option<Expression>, Limit> {
        gentlest(self.positions.last().expect("the start is a position"), budget)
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
        let afresh = Self::new(positions.last().expect("the start is a position"));
        Ok(Self { positions, working, ..afresh })
    }

    fn slot_of(&self, number: &Number, taken: Option<usize>) -> usize {
        let holds =
            |&slot: &usize| self.slots[slot].as_ref().is_some_and(|held| held.value() == *number);
        let mut free = (0..self.slots.len()).filter(|&slot| Some(slot) != taken);
        free.find(holds).expect("a solution uses the numbers at hand")
    }
}
