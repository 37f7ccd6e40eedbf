//! A puzzle's rules, conditions and question in sentences, for players and language models.

use super::condition::{Asked, Condition, Test};
use super::equation::Token;
use super::layout::spaced;
use super::{Puzzle, Rules};
use crate::base::answer::{ASK_FOR_TAGS, OFFER_NO_SOLUTION};
use crate::base::bits::ones;
use crate::base::text::{either, listed};

const REMAINDER: &str = "a % b is the remainder when a is divided by b, and has the sign of b.";

impl Puzzle {
    /// The task in words for a language model, with the rules that the checker applies.
    pub fn prompt(&self, may_be_unsolvable: bool) -> String {
        let text = match self.0.working {
            Some(_) => format!("\n{}\n", self.stacked()),
            None => format!(" {self}. "),
        };
        let mut answer = match self.0.unknowns.iter().all(|unknown| unknown.letter.is_some()) {
            true => "every letter's digit, in the form letter=digit and separated by commas,",
            false => "the whole puzzle in digits",
        }
        .to_owned();
        if let Some((Asked::Value, _)) = self.question() {
            let base = if self.rules().base == 10 { "" } else { " in base 10" };
            answer = format!("that value{base} or, only if it can have several, {answer}");
        }
        let offer = if may_be_unsolvable { OFFER_NO_SOLUTION } else { "" };
        format!(
            "Solve this alphametic:{text}{}{offer} Give {answer} {ASK_FOR_TAGS}",
            self.describe()
        )
    }

    /// The rules that bear on this puzzle, what its signs mean and what it asks, for a player.
    pub fn describe(&self) -> String {
        let mut tests = Vec::new();
        for condition in &self.0.conditions {
            if let Condition::Test(test, _) = *condition
                && !tests.contains(&test)
            {
                tests.push(test);
            }
        }
        let meaning = |test: &Test| format!("{test}(n) means that n is {}", test.meaning());
        let mut sentences = vec![self.describe_letters()];
        sentences.extend(
            (!tests.is_empty()).then(|| format!("Here {}.", listed(tests.iter().map(meaning)))),
        );
        sentences.extend(self.remainder_note());
        sentences.extend(self.request());
        sentences.join(" ")
    }

    /// The first part of [`Puzzle::describe`]: which digits the letters and each `?` may be.
    pub fn describe_letters(&self) -> String {
        let rules = self.rules();
        let Rules { base, hidden_digits, .. } = rules;
        let digits: Vec<_> = ones(rules.letter_digits()).collect();
        let choice = match digits[..] {
            [first, .., last] if (first..=last).count() == digits.len() => {
                format!(" from {first} to {last}")
            }
            _ => format!(" ({})", either(digits)),
        };
        let zeros = match rules.leading_zeros {
            true => "a number may start with 0",
            false => "no number of two or more digits starts with 0",
        };
        let mut text = match rules.repeats {
            true => format!("Each letter stands for a digit{choice}, letters may share a digit"),
            false => format!("Each letter stands for a different digit{choice}"),
        };
        text += &format!(", and {zeros}.");
        if base != 10 {
            text += &format!(" The numbers are in base {base}.");
        }
        if rules.code_points {
            text += " Each code point is a letter, so a vowel sign has a digit of its own.";
        }
        if self.0.unknowns.iter().any(|unknown| unknown.letter.is_none()) {
            text += &match hidden_digits {
                Some(digits) => format!(" Each ? hides one of the digits {digits}."),
                None => " Each ? hides any digit.".to_owned(),
            };
        }
        text
    }

    /// A sentence for each condition, such as `WO is prime.` They stand for the last of
    /// [`Puzzle::rows`], one each.
    pub fn conditions(&self) -> Vec<String> {
        let clauses = self.0.clauses().into_iter().filter(|clause| clause.is_condition);
        let sentence = |tokens: &[Token]| match tokens {
            [Token::Test(test), _, subject @ .., _] => {
                format!("{} is {}.", self.in_print(subject), test.predicate())
            }
            _ => format!("{}.", self.in_print(tokens)),
        };
        let sentences = clauses.map(|clause| match self.0.high_clue(&clause) {
            Some((letter, digit)) => format!("{} is the digit {digit}.", self.0.name(letter)),
            None => sentence(&clause.tokens),
        });
        sentences.collect()
    }

    /// What a sheet must say beside the sum: the conditions, the meaning of `%`, and the question.
    pub fn notes(&self) -> Vec<String> {
        self.conditions().into_iter().chain(self.remainder_note()).chain(self.request()).collect()
    }

    fn remainder_note(&self) -> Option<String> {
        let asked = self.0.question.iter().flat_map(|question| question.expr.tokens());
        let mut tokens = self.0.headline().into_iter().chain(asked);
        tokens.any(|token| token == Token::Sign('%')).then(|| format!("Note that {REMAINDER}"))
    }

    fn request(&self) -> Option<String> {
        let question = self.0.question.as_ref()?;
        let subject = self.in_print(&question.expr.tokens());
        Some(match question.asked {
            Asked::Value => format!("Find the value of {subject}."),
            Asked::Maximize => format!("Make {subject} as large as possible."),
            Asked::Minimize => format!("Make {subject} as small as possible."),
        })
    }

    fn in_print(&self, tokens: &[Token]) -> String {
        spaced(&self.0, tokens).replace('*', "×")
    }
}

impl Test {
    /// As in "12 is not a square".
    pub(super) fn predicate(self) -> &'static str {
        match self {
            Self::Square => "a square",
            Self::Cube => "a cube",
            Self::Triangular => "a triangular number",
            _ => self.name(),
        }
    }

    fn meaning(self) -> &'static str {
        match self {
            Self::Prime => "a prime number",
            Self::Square => "the square of an integer",
            Self::Cube => "the cube of an integer",
            Self::Triangular => "a triangular number (0, 1, 3, 6, 10 and so on)",
            Self::Even => "an even integer",
            Self::Odd => "an odd integer",
        }
    }
}
