//! Telling puzzles apart, and spelling them out as ids.

use super::condition::Condition;
use super::equation::{Cell, Equation, Expr, Relation};
use super::puzzle::Problem;
use super::rules::digit_symbol;
use super::{Puzzle, Rules};
use crate::InputError;
use crate::base::selection::Fingerprint;
use crate::base::text::quoted;

/// The most places that are written out in search of the least lettering.
const MOST_WORK: usize = 1 << 18;

const FLAGS: [&str; 3] = ["leading-zeros", "repeats", "code-points"];

impl Puzzle {
    /// Text that spells out the base and the puzzle, such as `alphametic:10:SEND+MORE=MONEY`. The
    /// digits that a `?` may hide, any other rules and the question follow the base after commas, as
    /// in `alphametic:10,digits=12345,repeats,maximize=AB:AB<BA`. `|` separates rows of working.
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
        let problem = self.problem;
        let conditions = problem.conditions.iter().map(|condition| match condition {
            Condition::Compare(comparison) => self.comparison(comparison),
            Condition::Test(test, subject) => format!("{test}({})", self.expression(subject)),
        });
        let equations = problem.equations.iter().map(|equation| self.comparison(equation));
        let mut text = sorted(equations.chain(conditions));
        let Rules { digits, leading_zeros, repeats, .. } = problem.rules;
        text.extend(digits.map(|digits| format!(",{digits}")));
        text.extend(
            [(leading_zeros, FLAGS[0]), (repeats, FLAGS[1])]
                .map(|(is_on, flag)| if is_on { flag } else { "" }),
        );
        if let Some(question) = &problem.question {
            text += &format!(",{}={}", question.asked, self.expression(&question.expr));
        }
        text
    }

    fn comparison(&self, Equation { left, right, relation }: &Equation) -> String {
        let [left, right] = [left, right].map(|side| self.expression(side));
        match relation {
            Relation::Equal => sorted([left, right].into_iter()),
            Relation::NotEqual => format!("≠{}", sorted([left, right].into_iter())),
            Relation::Less => format!("{left}<{right}"),
            Relation::Greater => format!("{right}<{left}"),
            Relation::AtMost => format!("{left}≤{right}"),
            Relation::AtLeast => format!("{right}≤{left}"),
        }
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
