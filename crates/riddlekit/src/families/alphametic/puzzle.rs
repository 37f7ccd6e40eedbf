//! A puzzle, and a solution of it.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use super::check::Reason;
use super::check::grid::Grid;
use super::condition::{Asked, Condition, Question};
use super::equation::{Cell, Equation, Expr, Relation, Token, Word};
use super::layout::{Layout, Working};
use super::letters::drawn;
use super::rules::{Rules, digit_symbol};
use crate::InputError;
use crate::base::text::quoted;

/// Equations and conditions in words. `Display` gives them on one line, without the question or the
/// rows of working of a long multiplication or division; [`Puzzle::stacked`] has those rows too.
#[derive(Clone, Debug)]
pub struct Puzzle(pub(super) Arc<Problem>);

impl Puzzle {
    /// Reads a puzzle that is written on one line, or stacked as on paper.
    pub fn parse(text: &str, rules: &Rules) -> Result<Self, InputError> {
        super::parse::parse(text, rules).map(|problem| Self(Arc::new(problem)))
    }

    /// Reads a text in which every letter is known to be the one that was meant.
    pub(super) fn literal(text: &str, rules: &Rules) -> Result<Self, InputError> {
        super::parse::parse_literally(text, rules).map(|problem| Self(Arc::new(problem)))
    }

    /// The puzzle with a question about an expression in its letters, in place of any that it had.
    pub fn asking(&self, asked: Asked, expression: &str) -> Result<Self, InputError> {
        super::parse::with_question(&self.0, asked, expression)
            .map(|problem| Self(Arc::new(problem)))
    }

    /// The puzzle with the digits of some letters given, as in `S=9, E=5`. Each becomes a condition.
    pub fn with_clues(&self, clues: &str) -> Result<Self, InputError> {
        let (problem, mut text) = (&*self.0, String::new());
        if clues.trim().is_empty() {
            return Ok(self.clone());
        }
        let grid = Grid::read(problem, clues).map_err(|fault| match fault.reason {
            Some(Reason::Unreadable | Reason::WrongShape) => InputError::new(format!(
                "{} is not a list of clues, such as S=9, E=5",
                quoted(clues)
            )),
            _ => InputError::new(fault.message),
        })?;
        for (unknown, digit) in grid.filled() {
            if !problem.is_letter(unknown) {
                return Err(InputError::new(
                    "a clue is for a letter: write a digit in place of its `?`",
                ));
            }
            if problem.clues().all(|clue| clue != (unknown, digit)) {
                // No digit past 9 can be typed in a puzzle.
                let nines = digit.saturating_sub(1) / 9;
                let (name, sum) = (problem.name(unknown), "9+".repeat(nines.into()));
                text += &format!("{name}={sum}{};", digit - 9 * nines);
            }
        }
        match text.is_empty() {
            true => Ok(self.clone()),
            false => super::parse::with_more(problem, &text).map(|problem| Self(Arc::new(problem))),
        }
    }

    /// What the puzzle asks, and about which expression.
    pub fn question(&self) -> Option<(Asked, String)> {
        let Question { asked, expr, .. } = self.0.question.as_ref()?;
        Some((*asked, self.0.spell(&expr.tokens(), None)))
    }

    /// Each letter whose digit is given from the start, with that digit.
    pub fn clues(&self) -> impl Iterator<Item = (&str, u8)> {
        self.0.clues().map(|(letter, digit)| (self.0.name(letter), digit))
    }

    /// The letters that occur only in clues, or alone opposite another letter, while the puzzle says
    /// more of others. Such a letter is likely to be mistyped.
    pub fn stray_letters(&self) -> Vec<&str> {
        self.0.stray_letters().into_iter().map(|letter| self.0.name(letter)).collect()
    }

    /// The different letters, in upper case and in the order in which they first appear.
    pub fn letters(&self) -> impl Iterator<Item = &str> {
        self.0.unknowns.iter().filter_map(|unknown| unknown.letter.as_deref())
    }

    /// The rules under which the puzzle was read.
    pub fn rules(&self) -> Rules {
        self.0.rules
    }

    /// Whether it is a long multiplication or division, with rows of working.
    pub fn has_working(&self) -> bool {
        self.0.working.is_some()
    }

    /// The puzzle set out as on paper, in lines that [`Puzzle::parse`] reads.
    pub fn stacked(&self) -> String {
        Layout::of(&self.0).draw(None).join("\n")
    }

    /// The same lines for a host that draws them, with one mark for each column from the left: a
    /// letter, a digit, `?`, a sign, a test's name, a space, or `─` for a rule. The conditions come
    /// last, on lines of their own.
    pub fn rows(&self) -> Vec<Vec<String>> {
        Layout::of(&self.0).marks(None)
    }

    /// For each `?` of [`Puzzle::rows`] in turn, its place among the hidden digits in reading order.
    pub(super) fn hidden_ranks(&self) -> Vec<usize> {
        let problem = &*self.0;
        let hidden: Vec<_> =
            (0..problem.unknowns.len()).filter(|&unknown| !problem.is_letter(unknown)).collect();
        let rank = |unknown| hidden.binary_search(&unknown).ok();
        Layout::of(problem).unknowns().filter_map(rank).collect()
    }

    /// The puzzle in which these unknowns must have these digits.
    pub(super) fn narrowed(&self, digits: &[(usize, u8)]) -> Self {
        let mut problem = (*self.0).clone();
        digits.iter().for_each(|&(unknown, digit)| problem.unknowns[unknown].allowed &= 1 << digit);
        if let Some(question) = &mut problem.question {
            question.among.get_or_insert_with(|| self.0.clone());
        }
        Self(Arc::new(problem))
    }
}

impl FromStr for Puzzle {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        Self::parse(text, &Rules::default())
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.spell(&self.0.headline(), None))
    }
}

/// A digit for each letter and hidden digit. `Display` gives the puzzle in digits, on one line.
#[derive(Clone, Debug)]
pub struct Solution {
    problem: Arc<Problem>,
    digits: Box<[u8]>,
}

impl Solution {
    pub(super) fn new(puzzle: &Puzzle, digits: &[u8]) -> Self {
        Self { problem: puzzle.0.clone(), digits: digits.into() }
    }

    /// The digit of each unknown.
    pub(super) fn digits(&self) -> &[u8] {
        &self.digits
    }

    /// Each letter with its digit, in the order of [`Puzzle::letters`].
    pub fn letters(&self) -> impl Iterator<Item = (&str, u8)> {
        let unknowns = self.problem.unknowns.iter().zip(&self.digits);
        unknowns.filter_map(|(unknown, &digit)| Some((unknown.letter.as_deref()?, digit)))
    }

    /// The letters with their digits, for people: `T=2 O=1 G=8 U=0`.
    pub fn pairs(&self) -> String {
        let pair = |(letter, digit)| format!("{}={digit}", drawn(letter));
        self.letters().map(pair).collect::<Vec<_>>().join(" ")
    }

    /// The digit under each `?`, in reading order.
    pub fn hidden_digits(&self) -> impl Iterator<Item = u8> {
        let unknowns = self.problem.unknowns.iter().zip(&self.digits);
        unknowns.filter(|(unknown, _)| unknown.letter.is_none()).map(|(_, &digit)| digit)
    }

    /// The puzzle in digits, set out as on paper.
    pub fn stacked(&self) -> String {
        Layout::of(&self.problem).draw(Some(&self.digits)).join("\n")
    }

    /// The marks of [`Puzzle::rows`], with digits for the unknowns.
    pub fn rows(&self) -> Vec<Vec<String>> {
        Layout::of(&self.problem).marks(Some(&self.digits))
    }

    /// The puzzle set out as on paper, with its letters beside its digits.
    pub fn beside_letters(&self) -> String {
        Layout::with_decimal_clues(&self.problem).draw_both(&self.digits).join("\n")
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.problem.spell(&self.problem.headline(), Some(&self.digits)))
    }
}

/// A letter or a hidden digit.
#[derive(Clone, Debug)]
pub(super) struct Unknown {
    pub letter: Option<Cow<'static, str>>,
    /// The digits that it may be, as bits, by the rules, the clues and the words that it starts.
    /// There may be none.
    pub allowed: u64,
}

/// What a puzzle says.
#[derive(Clone, Debug)]
pub(super) struct Problem {
    pub rules: Rules,
    pub unknowns: Vec<Unknown>,
    pub cells: Vec<Cell>,
    /// The words as they are printed, in reading order.
    pub words: Vec<Word>,
    /// In a long multiplication or division, the first is the result and the rest are its working.
    /// There may be none. Only the last of a long division, about its remainder, is not `=`.
    pub equations: Vec<Equation>,
    pub conditions: Vec<Condition>,
    pub question: Option<Question>,
    pub working: Option<Working>,
}

impl Problem {
    pub fn cells(&self, word: Word) -> &[Cell] {
        &self.cells[word.range()]
    }

    pub fn is_letter(&self, unknown: usize) -> bool {
        self.unknowns[unknown].letter.is_some()
    }

    /// Whether no other such unknown may have its digit.
    pub fn is_exclusive(&self, unknown: usize) -> bool {
        self.is_letter(unknown) && !self.rules.repeats
    }

    /// The letter that is all of an expression.
    pub fn lone_letter(&self, expr: &Expr) -> Option<usize> {
        let [cell] = *self.cells(expr.as_word()?) else { return None };
        cell.unknown().filter(|&unknown| self.is_letter(unknown))
    }

    /// The letter and the digit of an equation such as `S=9`. A digit past 9 is a sum, as in `S=9+2`.
    pub fn clue(&self, equation: &Equation) -> Option<(usize, u8)> {
        let cell = |expr: &Expr| match *self.cells(expr.as_word()?) {
            [cell] => Some(cell),
            _ => None,
        };
        let given = |expr: &Expr| match cell(expr)? {
            Cell::Digit(digit) => Some(digit),
            Cell::Unknown(_) => None,
        };
        let digit = |side: &Expr| match side {
            Expr::Sum(terms) if self.rules.base > 10 => terms
                .iter()
                .try_fold(0u8, |sum, (minus, term)| {
                    sum.checked_add(given(term).filter(|_| !minus)?)
                })
                .filter(|&sum| u32::from(sum) < self.rules.base),
            _ => given(side),
        };
        let clue = |name, value| Some((self.lone_letter(name)?, digit(value)?));
        let Equation { left, right, relation: Relation::Equal } = equation else { return None };
        clue(left, right).or_else(|| clue(right, left))
    }

    /// The letters whose digits are given from the start.
    pub fn clues(&self) -> impl Iterator<Item = (usize, u8)> {
        self.conditions.iter().filter_map(|condition| match condition {
            Condition::Compare(equation) => self.clue(equation),
            Condition::Test(..) => None,
        })
    }

    /// Whether it has a condition that is no clue, and so is not in the unknowns' allowed digits.
    pub fn has_side_conditions(&self) -> bool {
        self.conditions.len() > self.clues().count()
    }

    pub fn unknown_named(&self, letter: &str) -> Option<usize> {
        self.unknowns.iter().position(|unknown| unknown.letter.as_deref() == Some(letter))
    }

    /// The letter, or `?`.
    pub fn name(&self, unknown: usize) -> &str {
        self.unknowns[unknown].letter.as_deref().unwrap_or("?")
    }

    /// The equations that the puzzle states outright.
    pub fn stated(&self) -> &[Equation] {
        if self.working.is_some() { &self.equations[..1] } else { &self.equations }
    }

    /// Appends a cell: as its digit if `digits` are given, or else as the puzzle has it.
    #[inline]
    pub fn spell_cell(&self, cell: Cell, digits: Option<&[u8]>, text: &mut String) {
        match (cell, digits) {
            (Cell::Unknown(index), None) => match self.name(index as usize) {
                // Copying a string costs many times as much as pushing a byte.
                name if name.len() == 1 => text.push(char::from(name.as_bytes()[0])),
                name => text.push_str(name),
            },
            _ => text.push(digit_symbol(cell.digit(digits.unwrap_or_default()))),
        }
    }

    pub fn spell_word(&self, word: Word, digits: Option<&[u8]>) -> String {
        self.spell(&[Token::Word(word)], digits)
    }

    pub fn spell(&self, tokens: &[Token], digits: Option<&[u8]>) -> String {
        let length = |token: &Token| token.word().map_or(1, Word::len);
        let mut text = String::with_capacity(tokens.iter().map(length).sum());
        for token in tokens {
            match *token {
                Token::Sign(';') => text.push_str("; "),
                Token::Sign('≤') => text.push_str("<="),
                Token::Sign('≥') => text.push_str(">="),
                Token::Sign('≠') => text.push_str("!="),
                Token::Sign(sign) => text.push(sign),
                Token::Test(test) => text.push_str(test.name()),
                Token::Word(word) => {
                    self.cells(word)
                        .iter()
                        .for_each(|&cell| self.spell_cell(cell, digits, &mut text));
                }
            }
        }
        text
    }
}
