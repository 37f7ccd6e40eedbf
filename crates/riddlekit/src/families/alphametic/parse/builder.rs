//! Collecting a puzzle's words, and holding them to the rules.

use std::borrow::Cow;
use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::InputError;
use crate::alphametic::condition::Condition;
use crate::alphametic::equation::{Cell, Equation, Expr, Relation, Word};
use crate::alphametic::letters::{Spelling, drawn, is_off_the_line};
use crate::alphametic::puzzle::{Problem, Unknown};
use crate::alphametic::rules::{CLASSIC_LENGTHS, Rules};
use crate::alphametic::scripts::look_alike;
use crate::base::text::{listed, quoted};

const MOST_PLACES: usize = 100_000;
const MOST_HIDDEN: usize = 1000;
const MOST_EQUATIONS: usize = 1000;

const ALPHABET: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

pub type Span = Range<usize>;

pub struct Builder<'a> {
    pub text: &'a str,
    pub problem: Problem,
    /// Whether `*`, `.` and the like hide a digit as `?` does.
    pub dots_hide: bool,
    /// Where each of the problem's words is in the text.
    spans: Vec<Span>,
    ascii_letters: [Option<u32>; 26],
    other_letters: FxHashMap<Box<str>, u32>,
    hidden: usize,
    spelling: Spelling,
}

pub fn fault<T>(message: impl Into<String>, span: &Span) -> Result<T, InputError> {
    Err(InputError::new(message).at(span.clone()))
}

impl<'a> Builder<'a> {
    pub fn new(text: &'a str, rules: &Rules) -> Self {
        let problem = Problem {
            rules: *rules,
            unknowns: Vec::with_capacity(10),
            cells: Vec::with_capacity(text.len()),
            words: Vec::with_capacity(text.len() / 4),
            equations: Vec::new(),
            conditions: Vec::new(),
            question: None,
            working: None,
        };
        Self {
            text,
            problem,
            dots_hide: false,
            spans: Vec::with_capacity(text.len() / 4),
            ascii_letters: [None; 26],
            other_letters: FxHashMap::default(),
            hidden: 0,
            spelling: Spelling::of(rules).for_text(text),
        }
    }

    /// Goes on with a finished puzzle, to read more text in its letters.
    pub fn resume(problem: &Problem, text: &'a str) -> Self {
        let mut builder = Self::new(text, &problem.rules);
        for (index, unknown) in (0..).zip(&problem.unknowns) {
            let Some(letter) = &unknown.letter else { continue };
            if let [ascii @ b'A'..=b'Z'] = *letter.as_bytes() {
                builder.ascii_letters[usize::from(ascii - b'A')] = Some(index);
            } else {
                builder.other_letters.insert(letter.as_ref().into(), index);
            }
        }
        builder.hidden = problem.unknowns.iter().filter(|unknown| unknown.letter.is_none()).count();
        if problem.unknown_named("İ").is_some() {
            builder.spelling.is_turkish = true;
        }
        builder.spans = vec![0..0; problem.words.len()];
        Self { problem: problem.clone(), ..builder }
    }

    /// The first unknown past the `known` ones, and where its word is.
    pub fn unknown_after(&self, known: usize) -> Option<(&str, &Span)> {
        let problem = &self.problem;
        let has_it = |&word: &Word| problem.cells(word).contains(&Cell::Unknown(known as u32));
        let word = problem.words.iter().position(has_it)?;
        Some((problem.name(known), &self.spans[word]))
    }

    /// Reads a word, which may have spaces between its places.
    pub fn word(&mut self, span: &Span) -> Result<Word, InputError> {
        let word = self.row_of_working(span)?;
        let starts_with_zero = word.len() > 1 && self.problem.cells(word)[0] == Cell::Digit(0);
        if starts_with_zero && !self.problem.rules.leading_zeros {
            let word = quoted(&self.text[span.clone()]);
            return fault(format!("{word} starts with 0, which a word may not"), span);
        }
        Ok(word)
    }

    /// As [`Self::word`], but books print zeros at the start of such a row.
    pub fn row_of_working(&mut self, span: &Span) -> Result<Word, InputError> {
        let (typed, start) = (&self.text[span.clone()], self.problem.cells.len());
        if !self.spelling.is_turkish && typed.bytes().all(|byte| byte.is_ascii_alphabetic()) {
            for byte in typed.bytes() {
                let cell = self.ascii_letter(byte.to_ascii_uppercase());
                self.problem.cells.push(cell);
            }
        } else if typed.contains(is_off_the_line) {
            let word = quoted(typed);
            return fault(
                format!("{word} has a raised or lowered letter: write a power with ^"),
                span,
            );
        } else {
            let capitals = self.spelling.normalised(typed);
            for place in self.spelling.places(&capitals).filter(|place| !place.trim().is_empty()) {
                let cell = self.cell(place).or_else(|message| fault(message, span))?;
                self.problem.cells.push(cell);
            }
        }
        let word = Word::new(start..self.problem.cells.len());
        match *self.problem.cells(word) {
            [] => return fault("a word is missing here", span),
            [Cell::Unknown(first), _, ..] if !self.problem.rules.leading_zeros => {
                self.problem.unknowns[first as usize].allowed &= !1;
            }
            _ => {}
        }
        if self.problem.cells.len() > MOST_PLACES {
            return fault(format!("the puzzle has more than {MOST_PLACES} places"), span);
        }
        self.problem.words.push(word);
        self.spans.push(span.clone());
        Ok(word)
    }

    /// A number that the puzzle implies and does not print: `digit`, then some zeros.
    pub fn constant(&mut self, digit: u8, zeros: usize) -> Word {
        let start = self.problem.cells.len();
        self.problem.cells.push(Cell::Digit(digit));
        self.problem.cells.resize(start + 1 + zeros, Cell::Digit(0));
        Word::new(start..self.problem.cells.len())
    }

    /// States that a place of a word is 0, because its row of working is left out.
    pub fn skip_place(&mut self, word: Word, place: usize, span: &Span) -> Result<(), InputError> {
        let zero = self.constant(0, 0);
        self.equation(Equation::new(word.places(place..place + 1), zero), span)
    }

    pub fn equation(&mut self, equation: Equation, span: &Span) -> Result<(), InputError> {
        if self.problem.equations.len() == MOST_EQUATIONS {
            return fault(format!("the puzzle has more than {MOST_EQUATIONS} equations"), span);
        }
        self.problem.equations.push(equation);
        Ok(())
    }

    /// Adds what was written along a line: an equation, a clue or a comparison.
    pub fn statement(&mut self, statement: Equation, span: &Span) -> Result<(), InputError> {
        let problem = &mut self.problem;
        if let Some((letter, digit)) = problem.clue(&statement) {
            problem.unknowns[letter].allowed &= 1 << digit;
        } else if statement.relation == Relation::Equal && problem.working.is_none() {
            return self.equation(statement, span);
        }
        self.condition(Condition::Compare(statement), span)
    }

    pub fn condition(&mut self, condition: Condition, span: &Span) -> Result<(), InputError> {
        if self.problem.conditions.len() == MOST_EQUATIONS {
            return fault(format!("the puzzle has more than {MOST_EQUATIONS} conditions"), span);
        }
        self.problem.conditions.push(condition);
        Ok(())
    }

    fn cell(&mut self, place: &str) -> Result<Cell, String> {
        let rules = self.problem.rules;
        match *place.as_bytes() {
            [letter @ b'A'..=b'Z'] => Ok(self.ascii_letter(letter)),
            [digit @ b'0'..=b'9'] if u32::from(digit - b'0') < rules.base => {
                Ok(Cell::Digit(digit - b'0'))
            }
            [b'0'..=b'9'] => Err(format!("{place} is not a digit in base {}", rules.base)),
            _ if matches!(place, "?" | "□") || self.dots_hide && matches!(place, "*" | ".") => {
                self.hidden += 1;
                if self.hidden > MOST_HIDDEN {
                    return Err(format!("the puzzle has more than {MOST_HIDDEN} hidden digits"));
                }
                let allowed = rules.hidden_digits.map_or(rules.digits(), |digits| digits.0);
                Ok(Cell::Unknown(add(&mut self.problem, None, allowed)))
            }
            _ if self.spelling.is_lettered(place) => {
                let new =
                    || add(&mut self.problem, Some(place.to_owned().into()), rules.letter_digits());
                Ok(Cell::Unknown(*self.other_letters.entry(place.into()).or_insert_with(new)))
            }
            _ => Err(format!("{} is not a letter, a digit or `?`", quoted(place))),
        }
    }

    #[inline]
    fn ascii_letter(&mut self, letter: u8) -> Cell {
        let (index, problem) = (usize::from(letter - b'A'), &mut self.problem);
        let new =
            || add(problem, Some(ALPHABET[index..=index].into()), problem.rules.letter_digits());
        Cell::Unknown(*self.ascii_letters[index].get_or_insert_with(new))
    }

    /// Refuses a letter that only looks like the one that was meant.
    pub fn refuse_look_alikes(&self) -> Result<(), InputError> {
        if self.other_letters.is_empty() {
            return Ok(());
        }
        let spelled = |&word: &Word| self.problem.spell_word(word, None);
        let words: Vec<String> = self.problem.words.iter().map(spelled).collect();
        look_alike(&words).map_or(Ok(()), |(index, message)| fault(message, &self.spans[index]))
    }

    /// Refuses `T=10` in base 12. As an equation it cannot hold, and as a clue it would be decimal.
    pub fn refuse_decimal_clues(&self) -> Result<(), InputError> {
        let (problem, base) = (&self.problem, self.problem.rules.base);
        if base <= 10 {
            return Ok(());
        }
        let doubt = |name: &Expr, number: &Expr| {
            let (letter, word) = (problem.lone_letter(name)?, number.as_word()?);
            let [Cell::Digit(tens @ 1..), Cell::Digit(units)] = *problem.cells(word) else {
                return None;
            };
            let digit = 10 * tens + units;
            (u32::from(digit) < base).then_some((problem.name(letter), digit, word))
        };
        let doubt = problem.equalities().find_map(|Equation { left, right, .. }| {
            doubt(left, right).or_else(|| doubt(right, left))
        });
        let Some((letter, digit, word)) = doubt else { return Ok(()) };
        let index = problem.words.iter().position(|&other| other == word).unwrap_or(0);
        let message = format!("in base {base}, `{digit}` has two places, and a letter has one");
        let error = InputError::new(message).at(self.spans[index].clone());
        Err(error.give_as("clue", format!("{letter}={digit}")))
    }

    pub fn finish(self) -> Result<Problem, InputError> {
        if self.problem.rules.classic {
            self.require_classic()?;
        }
        let problem = &self.problem;
        let (count, most) = (problem.unknowns.len() - self.hidden, problem.rules.most_letters());
        if count <= most {
            return Ok(self.problem);
        }
        let letters = || (0..problem.unknowns.len()).filter(|&index| problem.is_letter(index));
        let extra = letters().nth(most);
        let has_extra =
            |&word: &Word| problem.cells(word).iter().any(|cell| cell.unknown() == extra);
        let names = match count {
            ..=40 => format!(" ({})", listed(letters().map(|index| drawn(problem.name(index))))),
            _ => String::new(),
        };
        let limit = problem.rules.letter_limit();
        let message = format!("there are {count} different letters{names}, and {limit}");
        let span = &self.spans[problem.words.iter().position(has_extra).unwrap_or(0)];
        let error = InputError::new(message).at(span.clone());
        let is_short = problem.rules.digits.is_some() && !problem.rules.repeats;
        Err(if is_short { error.give_as("repeats", true) } else { error })
    }

    fn require_classic(&self) -> Result<(), InputError> {
        let problem = &self.problem;
        let is_sum = |parts: &Expr, total: &Expr| match (parts, total) {
            (Expr::Sum(terms), Expr::Word(_)) => {
                terms.iter().all(|(minus, term)| !minus && term.as_word().is_some())
            }
            _ => false,
        };
        let is_one_sum = matches!(&problem.equations[..], [sum] if is_sum(&sum.left, &sum.right) || is_sum(&sum.right, &sum.left));
        if !is_one_sum || !problem.conditions.is_empty() {
            let whole = self.spans[0].start..self.spans[self.spans.len() - 1].end;
            return fault("a classic puzzle is one sum of words that equals one word", &whole);
        }
        for (&word, span) in problem.words.iter().zip(&self.spans) {
            let name = quoted(&problem.spell_word(word, None));
            let is_letter =
                |cell: &Cell| cell.unknown().is_some_and(|index| problem.is_letter(index));
            if !problem.cells(word).iter().all(is_letter) {
                return fault(format!("{name} is not all letters, as a classic word is"), span);
            }
            classic_length(&name, word.len()).or_else(|message| fault(message, span))?;
        }
        Ok(())
    }
}

/// Says why a word of this length is not a classic one.
pub fn classic_length(name: &str, length: usize) -> Result<(), String> {
    if CLASSIC_LENGTHS.contains(&length) {
        return Ok(());
    }
    let (least, most) = CLASSIC_LENGTHS.into_inner();
    let plural = if length == 1 { "" } else { "s" };
    Err(format!("{name} has {length} letter{plural}, and a classic word has {least} to {most}"))
}

fn add(problem: &mut Problem, letter: Option<Cow<'static, str>>, allowed: u64) -> u32 {
    problem.unknowns.push(Unknown { letter, allowed });
    problem.unknowns.len() as u32 - 1
}
