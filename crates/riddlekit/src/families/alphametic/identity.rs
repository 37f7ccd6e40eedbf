//! Telling puzzles apart, and spelling them out as ids and as prompts.

use super::equation::{Cell, Expr, Relation};
use super::puzzle::Problem;
use super::rules::digit_symbol;
use super::{Puzzle, Rules};
use crate::InputError;
use crate::base::answer::{ASK_FOR_TAGS, OFFER_NO_SOLUTION};
use crate::base::selection::Fingerprint;
use crate::base::text::quoted;

/// The most places that are written out in search of the least lettering.
const MOST_WORK: usize = 1 << 18;

const FLAGS: [&str; 3] = ["leading-zeros", "repeats", "code-points"];

impl Puzzle {
    /// Text that spells out the base and the puzzle, such as `alphametic:10:SEND+MORE=MONEY`. The
    /// digits that a `?` may hide follow the base after a comma, and `|` parts rows of working.
    pub fn id(&self) -> String {
        let rules = self.rules();
        let mut head = vec![rules.base.to_string()];
        head.extend(rules.hidden_digits.map(|digits| digits.to_string()));
        head.extend(rules.digits.map(|digits| format!("digits={digits}")));
        let flags = [rules.leading_zeros, rules.repeats, rules.code_points];
        head.extend(
            FLAGS.into_iter().zip(flags).filter(|flag| flag.1).map(|flag| flag.0.to_owned()),
        );
        head.extend(self.0.question.as_ref().map(|question| {
            format!("{}={}", question.asked.name(), self.0.spell(&question.expr.tokens(), None))
        }));
        let text = match self.0.working {
            Some(_) => self.stacked().replace('\n', "|"),
            None => self.to_string().replace(' ', ""),
        };
        format!("alphametic:{}:{text}", head.join(","))
    }

    /// The puzzle that an id spells out.
    pub fn from_id(id: &str) -> Result<Self, InputError> {
        let fault = || InputError::new(format!("{} is not the id of an alphametic", quoted(id)));
        let parts = id.trim().strip_prefix("alphametic:").and_then(|rest| rest.split_once(':'));
        let (rules, text) = parts.ok_or_else(fault)?;
        let mut parts = rules.split(',');
        let base = parts.next().and_then(|base| base.parse().ok()).ok_or_else(fault)?;
        let read = || {
            let mut rules = Rules { base, ..Rules::default() };
            let (mut hidden, mut question) = (Vec::new(), None);
            for part in parts {
                match (part.split_once('='), FLAGS.iter().position(|&flag| flag == part)) {
                    (Some(("digits", digits)), _) => rules.digits = Some(digits.parse()?),
                    (Some((asked, expression)), _) => question = Some((asked.parse()?, expression)),
                    (_, Some(flag)) => {
                        *[&mut rules.leading_zeros, &mut rules.repeats, &mut rules.code_points]
                            [flag] = true;
                    }
                    _ => hidden.push(part),
                }
            }
            if !hidden.is_empty() {
                rules.hidden_digits = Some(hidden.concat().parse()?);
            }
            let puzzle = Self::literal(&text.replace('|', "\n"), &rules)?;
            match question {
                Some((asked, expression)) => puzzle.asking(asked, expression),
                None => Ok(puzzle),
            }
        };
        read().map_err(|error| InputError::new(format!("{}: {error}", fault())))
    }

    /// The task in words for a language model, with the rules that the checker applies.
    pub fn prompt(&self, may_be_unsolvable: bool) -> String {
        let text = match self.0.working {
            Some(_) => format!("\n{}\n", self.stacked()),
            None => format!(" {self}. "),
        };
        let answer = match self.0.unknowns.iter().all(|unknown| unknown.letter.is_some()) {
            true => "every letter's digit, in the form letter=digit and separated by commas,",
            false => "the whole puzzle in digits",
        };
        let offer = if may_be_unsolvable { OFFER_NO_SOLUTION } else { "" };
        format!(
            "Solve this alphametic:{text}{}{offer} Give {answer} {ASK_FOR_TAGS}",
            self.describe()
        )
    }

    /// The rules that bear on this puzzle, for a player.
    pub fn describe(&self) -> String {
        let Rules { base, hidden_digits, .. } = self.rules();
        let mut text = format!(
            "Each letter stands for a different digit from 0 to {}, and no number of two or more digits starts with 0.",
            base - 1
        );
        if base != 10 {
            text += &format!(" The numbers are in base {base}.");
        }
        if self.0.unknowns.iter().any(|unknown| unknown.letter.is_none()) {
            text += &match hidden_digits {
                Some(digits) => format!(" Each ? hides one of the digits {digits}."),
                None => " Each ? hides any digit.".to_owned(),
            };
        }
        text
    }

    /// The same however the letters are named, and for any order of terms, factors, sides and equations.
    pub(crate) fn fingerprint(&self) -> Fingerprint {
        let problem = &*self.0;
        let letters = (0..problem.unknowns.len()).filter(|&unknown| problem.is_letter(unknown));
        // A letter's role is the puzzle with that letter alone picked out. Only letters with the
        // same role have to be tried in each order.
        let mut names = vec!['?'; problem.unknowns.len()];
        letters.clone().for_each(|letter| names[letter] = '_');
        let role = |letter| {
            names[letter] = '@';
            let role = Lettering { problem, names: &names }.text();
            names[letter] = '_';
            (role, letter)
        };
        let mut roles: Vec<(String, usize)> = letters.map(role).collect();
        roles.sort();
        let alike = || roles.chunk_by(|a, b| a.0 == b.0);
        let orders = alike().flat_map(|class| 1..=class.len()).fold(1, usize::saturating_mul);
        // Past the bound, letters of one role share a name. Two different puzzles may then get
        // one fingerprint, but the same puzzle never gets two.
        let is_exact = orders.saturating_mul(problem.cells.len()) <= MOST_WORK;
        let lettered = |mut order: usize| {
            let mut first = 0;
            for class in alike() {
                let mut free: Vec<usize> = (first..first + class.len()).collect();
                for &(_, letter) in class {
                    let (pick, rest) = (order % free.len(), order / free.len());
                    let rank = if is_exact { free.remove(pick) } else { first };
                    (names[letter], order) = (char::from(0xC0 + rank as u8), rest);
                }
                first += class.len();
            }
            Lettering { problem, names: &names }.text()
        };
        let least = (0..if is_exact { orders } else { 1 }).map(lettered).min();
        Fingerprint::of(&least.unwrap_or_default())
    }
}

/// A puzzle with other names for its unknowns, written with all that commutes in sorted order.
struct Lettering<'a> {
    problem: &'a Problem,
    names: &'a [char],
}

impl Lettering<'_> {
    fn text(&self) -> String {
        sorted(self.problem.equations.iter().map(|equation| {
            let sides = [&equation.left, &equation.right].map(|side| self.expression(side));
            match equation.relation {
                Relation::Equal => sorted(sides.into_iter()),
                relation => sides.join(&relation.sign().to_string()),
            }
        }))
    }

    fn expression(&self, expression: &Expr) -> String {
        let signed = |parts: &[(bool, Expr)], signs: [char; 2]| {
            sorted(parts.iter().map(|(inverted, part)| {
                format!("{}{}", signs[usize::from(*inverted)], self.expression(part))
            }))
        };
        let name = |&cell: &Cell| match cell {
            Cell::Digit(digit) => digit_symbol(digit),
            Cell::Unknown(index) => self.names[index as usize],
        };
        match expression {
            Expr::Word(word) => self.problem.cells(*word).iter().map(name).collect(),
            Expr::Sum(terms) => signed(terms, ['+', '-']),
            Expr::Product(factors) => signed(factors, ['*', '/']),
            Expr::Power(base, exponent) => {
                format!("({}^{})", self.expression(base), self.expression(exponent))
            }
            Expr::Remainder(dividend, divisor) => {
                format!("({}%{})", self.expression(dividend), self.expression(divisor))
            }
        }
    }
}

fn sorted(parts: impl Iterator<Item = String>) -> String {
    let mut parts: Vec<String> = parts.collect();
    parts.sort();
    format!("({})", parts.join(","))
}
