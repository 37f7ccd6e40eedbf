//! The rules in words, for a language model and for a player.

use super::rules::Op;
use super::{Bound, Extra, Puzzle, Rules, Steps, Usage};
use crate::Number;
use crate::base::answer::{ASK_FOR_TAGS, OFFER_NO_SOLUTION};
use crate::base::text::listed;

impl Puzzle {
    /// The task in words for a language model, with the rules that the checker applies.
    pub fn prompt(&self, may_be_unsolvable: bool) -> String {
        let rules = self.rules();
        let signs: Vec<_> = rules.ops.iter().map(|op| op.symbol().to_string()).collect();
        let bound = rules.bound.map(|bound| {
            format!(
                " No step may give a numerator or denominator above {} in size.",
                bound.in_short()
            )
        });
        format!(
            "Make {} from {}. Use {}, with {}{} {} between two values. {} {}{}{} Give one expression {ASK_FOR_TAGS}",
            self.target(),
            listed(self.numbers()),
            rules.usage_in_words(),
            if rules.no_brackets { "no brackets, and " } else { "brackets and " },
            if signs.len() == 1 { "the operation" } else { "the operations" },
            signs.join(" "),
            rules.extras_in_full(),
            match rules.steps {
                Steps::Rational => "A step may give a fraction or a negative number.",
                Steps::Integer => "Every step must give an integer, which may be negative.",
                Steps::Whole => "Every step must give a whole number, 0 or more.",
                Steps::Positive => "Every step must give a whole number, 1 or more.",
            },
            bound.unwrap_or_default(),
            if may_be_unsolvable { OFFER_NO_SOLUTION } else { "" },
        )
    }
}

impl Rules {
    /// The rules in a few sentences, for a player.
    pub fn describe(self) -> String {
        let signs = listed(self.ops.iter().map(|op| op.spaced().trim()));
        let has = |extra| self.allow.has(extra);
        let has_fractions = self.ops.has(Op::Div) || has(Extra::Power) || has(Extra::Point);
        let goes_down = self.ops.has(Op::Sub) || has(Extra::Negate);
        let steps = match (self.steps, has_fractions, goes_down) {
            (Steps::Rational, true, _) => "; fractions are allowed along the way",
            (Steps::Integer, true, _) => "; no step may give a fraction",
            (Steps::Whole, true, _) => "; every step must give a whole number, 0 or more",
            (Steps::Whole, _, true) => "; no step may go below 0",
            (Steps::Positive, true, _) => "; every step must give a whole number above 0",
            (Steps::Positive, _, true) => "; every step must give more than 0",
            _ => "",
        };
        let brackets = if self.no_brackets { " and no brackets" } else { "" };
        let usage = self.usage_in_words();
        let mut extras: String =
            self.describe_extras(true).iter().map(|sentence| format!(" {sentence}")).collect();
        if let Some(bound) = self.bound {
            extras += &format!(" No numerator or denominator may pass {}.", bound.in_short());
        }
        format!("Make the target with {signs}, using {usage}{brackets}{steps}.{extras}")
    }

    /// The rules in short sentences for a child who has this hand. That a step may give a fraction
    /// or a negative number goes unsaid.
    pub fn for_children(self, hand: &[Number]) -> Vec<String> {
        let signs = listed(self.ops.iter().map(|op| op.spaced().trim()));
        let brackets = if self.no_brackets { ", with no brackets" } else { "" };
        let mut sentences = vec![
            format!("Make the target with {signs}."),
            format!("Use {}{brackets}.", self.usage_in_words()),
        ];
        let binds = |tightly| self.ops.iter().filter(move |op| op.binds_tightly() == tightly);
        let [first, last] =
            [true, false].map(|tightly| listed(binds(tightly).map(|op| op.spaced().trim())));
        if self.no_brackets && !first.is_empty() && !last.is_empty() {
            sentences.push(format!("Work out {first} before {last}."));
        }
        sentences.extend(self.limits().into_iter().map(str::to_owned));
        sentences.extend(self.describe_extras(hand.contains(&0.into())));
        // No child comes near the usual bound.
        if let Some(bound) = self.bound.filter(|&bound| bound != Bound::USUAL) {
            sentences.push(format!("No number in your working may pass {}.", bound.in_short()));
        }
        sentences
    }

    /// What a step must not give, in terms of the operations that could give it.
    fn limits(self) -> Vec<&'static str> {
        let has = |extra| self.allow.has(extra);
        let whole = match self.steps {
            Steps::Rational => None,
            _ if has(Extra::Power) || has(Extra::Point) => {
                Some("No step may give a fraction or a decimal.")
            }
            _ => self.ops.has(Op::Div).then_some("Divide only when there is no remainder."),
        };
        let negates = has(Extra::Negate);
        let sign = match self.steps {
            Steps::Whole if negates => Some("No step may go below 0."),
            Steps::Positive if negates => Some("Every step must give more than 0."),
            _ if !self.ops.has(Op::Sub) => None,
            Steps::Whole => Some("Never take a bigger number from a smaller one."),
            Steps::Positive => Some("Take a number away only from a bigger one."),
            _ => None,
        };
        whole.into_iter().chain(sign).collect()
    }

    /// A sentence for the operations beyond the four, and one for each thing that a player might
    /// else take for allowed.
    fn describe_extras(self, may_hold_zero: bool) -> Vec<String> {
        let has = |extra| self.allow.has(extra);
        let extras = listed(self.allow.iter().map(Extra::in_short));
        let sentences = [
            (!self.allow.is_empty(), &*format!("You may also use {extras}.")),
            (has(Extra::Join), "Join only the given numbers, not results."),
            (has(Extra::Join) && may_hold_zero, "A joined number may not start with 0."),
            (has(Extra::Point), "Put a decimal point only on given numbers, with no extra 0."),
            (has(Extra::Power), "The raised number of a power must come from your numbers too."),
            (
                has(Extra::Power) && !has(Extra::Root),
                "Powers must work out exactly, unlike 2^(1/2).",
            ),
            (has(Extra::Root) && !has(Extra::Power), "Roots must work out exactly, unlike √2."),
            (
                has(Extra::Root) && has(Extra::Power),
                "Powers and roots must work out exactly, unlike √2.",
            ),
        ]
        .map(|(applies, sentence)| applies.then(|| sentence.to_owned()));
        sentences.into_iter().flatten().collect()
    }

    fn usage_in_words(self) -> &'static str {
        match (self.usage, self.in_order) {
            (Usage::All, false) => "each number exactly once",
            (Usage::All, true) => "each number exactly once, in the order given",
            (Usage::Any, false) => "some or all of the numbers, each at most once",
            (Usage::Any, true) => {
                "some or all of the numbers, each at most once, in the order given"
            }
        }
    }

    fn extras_in_full(self) -> String {
        let has = |extra| self.allow.has(extra);
        let in_full = |extra| match extra {
            Extra::Join => {
                "join given whole numbers side by side, as in 44, but not results and not after a leading 0"
            }
            Extra::Point if has(Extra::Join) => {
                "put a decimal point before or between given whole numbers, as in .4 or 4.4, with no 0 added"
            }
            Extra::Point => {
                "put a decimal point before a given whole number, as in .4, with no 0 added"
            }
            Extra::Power => {
                "raise a value to a power, as a^b, where the result is rational (0^0 is 1, and a negative base needs an integer exponent)"
            }
            Extra::Root if self.no_brackets => {
                "take the square root of a number, as sqrt(a), where the result is rational"
            }
            Extra::Root => {
                "take the square root of any value, as sqrt(a), where the result is rational"
            }
            Extra::Factorial => "take the factorial of a whole number, as a!",
            Extra::Negate => "put a minus before a single value",
        };
        let allowed: Vec<_> = self.allow.iter().map(in_full).collect();
        let opening = match allowed.is_empty() {
            true => String::new(),
            false => format!("You may also: {}. ", allowed.join("; ")),
        };
        let forbidden = match (has(Extra::Join), has(Extra::Negate)) {
            (false, false) => "join digits, put a minus before a single value, or ",
            (false, true) => "join digits or ",
            (true, false) => "put a minus before a single value or ",
            (true, true) => "",
        };
        format!("{opening}Do not {forbidden}use any other operation.")
    }
}

impl Extra {
    /// Its name in a sentence, such as "a square root".
    pub(super) fn in_words(self) -> &'static str {
        match self {
            Self::Join => "joined digits",
            Self::Point => "a decimal point",
            Self::Power => "a power",
            Self::Root => "a square root",
            Self::Factorial => "a factorial",
            Self::Negate => "a leading minus",
        }
    }

    fn in_short(self) -> &'static str {
        match self {
            Self::Join => "joined digits (44)",
            Self::Point => "decimal points (.4)",
            Self::Power => "powers (4^4)",
            Self::Root => "square roots (√4)",
            Self::Factorial => "factorials (4!)",
            Self::Negate => "a leading minus (−4)",
        }
    }
}
