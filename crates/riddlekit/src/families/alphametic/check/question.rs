//! Marking what a puzzle asks about an expression. That takes a search.

use std::cell::OnceCell;

use dashu_ratio::RBig;

use super::statements::MOST_BYTES;
use super::{Reason, Verdict};
use crate::alphametic::Puzzle;
use crate::alphametic::condition::{Asked, Question};
use crate::alphametic::letters::{Spelling, drawn};
use crate::alphametic::puzzle::Problem;
use crate::alphametic::question::{limit_of, optimum, some_values};
use crate::alphametic::solve::Method;
use crate::alphametic::value::evaluate;
use crate::alphametic::value::exact::NoValue;
use crate::base::answer::without_latex;
use crate::base::budget::Meter;
use crate::base::text::{listed, plain, quoted};
use crate::{Budget, Limit, Number, Status};

pub struct Asker<'a> {
    problem: &'a Problem,
    question: &'a Question,
    budget: &'a Budget,
    /// The best value or, for a question of value, up to two. A response may need it several times.
    found: OnceCell<Result<Vec<RBig>, Limit>>,
}

impl<'a> Asker<'a> {
    pub fn of(problem: &'a Problem, budget: &'a Budget) -> Option<Self> {
        let question = problem.question.as_ref()?;
        Some(Self { problem, question, budget, found: OnceCell::new() })
    }

    pub fn wants_value(&self) -> bool {
        self.question.asked == Asked::Value
    }

    pub fn is_about_a_word(&self) -> bool {
        self.question.expr.as_word().is_some()
    }

    pub fn is_solvable(&self) -> Result<bool, Limit> {
        Ok(!some_values(self.problem, &self.question.expr, 1, self.budget)?.is_empty())
    }

    /// The number in an answer such as `792`, `-8/3` or `TEN - NET = 792`, if a value is wanted.
    pub fn value_in(&self, answer: &str) -> Option<Number> {
        if !self.wants_value() || answer.len() > MOST_BYTES {
            return None;
        }
        let text = answer.replace(r"\dfrac", "").replace(r"\frac", "");
        let text = if text.len() < answer.len() { text.replace("}{", "/") } else { text };
        let text: String = without_latex(&text)
            .chars()
            .map(plain)
            .filter(|&symbol| !"{}".contains(symbol))
            .collect();
        let is_padding = |symbol: char| symbol.is_whitespace() || "$`*\"".contains(symbol);
        let text = text.trim_matches(is_padding).trim_end_matches(['.', '!']);
        let (name, number) =
            text.split_once(['=', ':']).or_else(|| text.split_once(" is ")).unwrap_or(("", text));
        let spelling = Spelling::of(&self.problem.rules);
        let bare = |name: &str| spelling.normalised(name).replace(is_padding, "");
        if !name.is_empty() && bare(name) != bare(&self.subject()) {
            return None;
        }
        let number = number.trim_matches(is_padding);
        let parts: Vec<&str> = number.split('/').map(str::trim).collect();
        let number = parts.join("/");
        let number =
            number.strip_prefix('-').map_or(number.clone(), |size| format!("-{}", size.trim()));
        let is_decimal = |byte: u8| byte.is_ascii_digit() || b"-./,".contains(&byte);
        let is_grouped = number.split(',').skip(1).all(|group| group.len() == 3);
        (number.bytes().all(is_decimal) && is_grouped)
            .then(|| number.replace(',', "").parse().ok())?
    }

    /// A value on its own is right only if every solution has it.
    pub fn mark_value(&self, given: &Number) -> Result<String, Verdict> {
        let subject = quoted(&self.subject());
        match self.found()? {
            [only] if Number::exactly(only.clone()) == *given => {
                Ok(format!("{subject} is {given}"))
            }
            [_] => {
                Reason::WrongValue.because(format!("{subject} is not {given}{}", self.base_note()))
            }
            [] => Reason::WrongValue.because(format!("no solution makes {subject} {given}")),
            _ => Reason::WrongValue
                .because(format!("{subject} has several values: give the digits of a solution")),
        }
    }

    /// Holds the values that an answer states to the one that its digits give.
    pub fn mark_stated(&self, value: &Number, stated: &[Number]) -> Result<(), Verdict> {
        let Some(other) = stated.iter().find(|&other| other != value) else { return Ok(()) };
        let subject = quoted(&self.subject());
        Reason::WrongValue.because(format!("{subject} is {value}, not {other}{}", self.base_note()))
    }

    /// Holds some digits to being those of a solution.
    pub fn mark_part(&self, puzzle: &Puzzle, digits: &[(usize, u8)]) -> Result<(), Verdict> {
        if digits.is_empty() {
            return Ok(());
        }
        let values = some_values(&puzzle.narrowed(digits).0, &self.question.expr, 1, self.budget);
        if !values.map_err(|limit| self.unsettled(limit))?.is_empty() {
            return Ok(());
        }
        let pair = |&(unknown, digit)| format!("{}={digit}", drawn(self.problem.name(unknown)));
        Reason::WrongValue.because(format!("no solution has {}", listed(digits.iter().map(pair))))
    }

    fn base_note(&self) -> &'static str {
        if self.problem.rules.base == 10 { "" } else { ": values are in base 10" }
    }

    /// The value for digits that keep all the puzzle's other rules, if it is good enough.
    pub fn mark_digits(&self, digits: &[u8]) -> Result<Number, Verdict> {
        let subject = quoted(&self.subject());
        let value = match evaluate(self.problem, &self.question.expr, digits) {
            Ok(value) => value,
            Err(NoValue::TooLarge) => return Err(self.unsettled(Limit::Size)),
            Err(NoValue::DivisionByZero) => {
                return Reason::DivisionByZero.because(format!("{subject} divides by zero"));
            }
            Err(NoValue::Irrational) => {
                return Reason::WrongValue
                    .because(format!("{subject} has a root that is not exact"));
            }
        };
        if !self.wants_value() && !self.found()?.contains(&value) {
            let better = if self.question.asked == Asked::Maximize { "larger" } else { "smaller" };
            return Reason::WrongValue
                .because(format!("{subject} is {value}, and another solution makes it {better}"));
        }
        Ok(Number::exactly(value))
    }

    fn subject(&self) -> String {
        self.problem.spell(&self.question.expr.tokens(), None)
    }

    fn found(&self) -> Result<&[RBig], Verdict> {
        let search = || {
            if self.wants_value() {
                return some_values(self.problem, &self.question.expr, 2, self.budget);
            }
            let meter = Meter::new(self.budget);
            let (outcome, best) = optimum(self.problem, self.question, Method::Fast, &meter);
            limit_of(&outcome).map_or(Ok(best.into_iter().collect()), Err)
        };
        self.found.get_or_init(search).as_deref().map_err(|&limit| self.unsettled(limit))
    }

    fn unsettled(&self, limit: Limit) -> Verdict {
        let message = format!("what {} can be is not settled", quoted(&self.subject()));
        Verdict::new(Status::Incomplete(limit), None, message)
    }
}
