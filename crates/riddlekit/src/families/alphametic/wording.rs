//! A puzzle's rules, conditions and question in sentences, for players and language models.

use super::condition::{Asked, Condition, Test};
use super::equation::{Cell, Token};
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

    /// Which digits the letters and each `?` may be.
    fn describe_letters(&self) -> String {
        let zeros = match self.rules().leading_zeros {
            true => "a number may start with 0",
            false => "no number of two or more digits starts with 0",
        };
        let first = format!("{}, and {zeros}.", self.letter_rule());
        [first].into_iter().chain(self.further_rules()).collect::<Vec<_>>().join(" ")
    }

    /// The same in short sentences for a child, without those that make no difference here.
    pub fn rules_for_children(&self) -> Vec<String> {
        let (problem, rules) = (&*self.0, self.rules());
        let may_be_zero = |cell: &Cell| match *cell {
            Cell::Digit(_) => false,
            Cell::Unknown(unknown) if problem.is_letter(unknown as usize) => {
                rules.letter_digits() & 1 != 0
            }
            Cell::Unknown(_) => rules.hidden_digits.is_none_or(|digits| digits.contains(0)),
        };
        let mut words = problem.words.iter().map(|&word| problem.cells(word));
        let has_lead = words.any(|cells| cells.len() > 1 && may_be_zero(&cells[0]));
        let zeros = match rules.leading_zeros {
            true => "A number may start with 0.",
            false => "No number of two or more digits starts with 0.",
        };
        let letters = self.letters().next().map(|_| format!("{}.", self.letter_rule()));
        let zeros = has_lead.then(|| zeros.to_owned());
        letters.into_iter().chain(self.further_rules()).chain(zeros).collect()
    }

    fn letter_rule(&self) -> String {
        let digits: Vec<_> = ones(self.rules().letter_digits()).collect();
        let choice = match digits[..] {
            [first, .., last] if (first..=last).count() == digits.len() => {
                format!(" from {first} to {last}")
            }
            _ => format!(" ({})", either(digits)),
        };
        match self.rules().repeats {
            true => format!("Each letter stands for a digit{choice}, letters may share a digit"),
            false => format!("Each letter stands for a different digit{choice}"),
        }
    }

    fn further_rules(&self) -> Vec<String> {
        let Rules { base, hidden_digits, code_points, .. } = self.rules();
        let mut sentences = Vec::new();
        if base != 10 {
            sentences.push(format!("The numbers are in base {base}."));
        }
        if code_points {
            sentences.push(
                "Each code point is a letter, so a vowel sign has a digit of its own.".to_owned(),
            );
        }
        if self.0.unknowns.iter().any(|unknown| unknown.letter.is_none()) {
            sentences.push(match hidden_digits {
                Some(digits) => format!("Each ? hides one of the digits {digits}."),
                None => "Each ? hides any digit.".to_owned(),
            });
        }
        sentences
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
