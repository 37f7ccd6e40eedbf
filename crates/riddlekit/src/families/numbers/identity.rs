//! Telling puzzles apart, and spelling them out as ids and as prompts.

use super::rules::Op;
use super::{Game, Puzzle, Rules, Steps, Usage, parse_hand, parse_number};
use crate::base::answer::{ASK_FOR_TAGS, OFFER_NO_SOLUTION};
use crate::base::selection::Fingerprint;
use crate::base::text::{listed, quoted};
use crate::{InputError, Number};

impl Puzzle {
    /// Text that spells out the rules, the numbers in rising order and the target, such as
    /// `numbers:24:3,3,8,8=24` or `numbers:all,whole,+-:1,2,9=10`.
    pub fn id(&self) -> String {
        let Rules { usage, steps, ops } = self.rules();
        match self.rules().game() {
            Some(game) => format!("numbers:{game}:{}", self.canonical()),
            None => format!("numbers:{usage},{steps},{ops}:{}", self.canonical()),
        }
    }

    /// The puzzle that an id spells out.
    pub fn from_id(id: &str) -> Result<Self, InputError> {
        let parts = || {
            let (rules, game) = id.trim().strip_prefix("numbers:")?.split_once(':')?;
            Some((rules, game.split_once('=')?))
        };
        let fault = || InputError::new(format!("{} is not the id of a number puzzle", quoted(id)));
        let (rules, (hand, target)) = parts().ok_or_else(fault)?;
        let read = || {
            let rules = match rules.splitn(3, ',').collect::<Vec<_>>()[..] {
                [usage, steps, ops] => {
                    Rules { usage: usage.parse()?, steps: steps.parse()?, ops: ops.parse()? }
                }
                _ => rules.parse::<Game>()?.rules(),
            };
            Self::new(parse_hand(&format!("[{hand}]"))?, parse_number(target)?, rules)
        };
        read().map_err(|error| InputError::new(format!("{}: {error}", fault())))
    }

    /// The same for any order of the numbers, and under any rules.
    pub(crate) fn fingerprint(&self) -> Fingerprint {
        Fingerprint::of(&self.canonical())
    }

    fn canonical(&self) -> String {
        let mut numbers: Vec<&Number> = self.numbers().iter().collect();
        numbers.sort();
        let mut text = String::with_capacity(32);
        for number in numbers {
            number.write_fraction(&mut text);
            text.push(',');
        }
        text.pop();
        text.push('=');
        self.target().write_fraction(&mut text);
        text
    }

    /// The task in words for a language model, with the rules that the checker applies.
    pub fn prompt(&self, may_be_unsolvable: bool) -> String {
        let rules = self.rules();
        let signs: Vec<_> = rules.ops.iter().map(|op| op.symbol().to_string()).collect();
        format!(
            "Make {} from {}. Use {}, with brackets and {} {} between two values. Do not join digits, put a minus before a single value, or use any other operation. {}{} Give one expression {ASK_FOR_TAGS}",
            self.target(),
            listed(self.numbers()),
            rules.usage_in_words(),
            if signs.len() == 1 { "the operation" } else { "the operations" },
            signs.join(" "),
            match rules.steps {
                Steps::Rational => "A step may give a fraction or a negative number.",
                Steps::Integer => "Every step must give an integer, which may be negative.",
                Steps::Whole => "Every step must give a whole number, 0 or more.",
                Steps::Positive => "Every step must give a whole number, 1 or more.",
            },
            if may_be_unsolvable { OFFER_NO_SOLUTION } else { "" },
        )
    }
}

impl Rules {
    /// The rules in a sentence, for a player.
    pub fn describe(self) -> String {
        let signs = listed(self.ops.iter().map(|op| op.spaced().trim()));
        let steps = match (self.steps, self.ops.has(Op::Div), self.ops.has(Op::Sub)) {
            (Steps::Rational, true, _) => "; fractions are allowed along the way",
            (Steps::Integer, true, _) => "; no step may give a fraction",
            (Steps::Whole, true, _) | (Steps::Whole, _, true) => {
                "; every step must give a whole number, 0 or more"
            }
            (Steps::Positive, true, _) | (Steps::Positive, _, true) => {
                "; every step must give a whole number above 0"
            }
            _ => "",
        };
        format!("Make the target with {signs}, using {}{steps}.", self.usage_in_words())
    }

    fn usage_in_words(self) -> &'static str {
        match self.usage {
            Usage::All => "each number exactly once",
            Usage::Any => "some or all of the numbers, each at most once",
        }
    }
}
