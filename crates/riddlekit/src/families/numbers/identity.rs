//! Telling puzzles apart, and spelling them out as ids.

use super::{Extra, Extras, Game, Puzzle, Rules, parse_hand, parse_number};
use crate::base::selection::Fingerprint;
use crate::base::text::quoted;
use crate::{InputError, Number};

const IN_ORDER: &str = "in-order";
const NO_BRACKETS: &str = "no-brackets";
const BOUND: &str = "bound=";

impl Puzzle {
    /// Text that spells out the rules, the numbers and the target, such as `numbers:24:3,3,8,8=24`,
    /// `numbers:all,whole,+-:1,2,9=10` or `numbers:24,join,in-order:3,2,1=33`. The numbers rise,
    /// unless the rules keep their order.
    pub fn id(&self) -> String {
        format!("numbers:{}:{}", self.rules().spelled(), self.spelled(self.rules().in_order))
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
            let rules = Rules::from_spelled(rules)?;
            Self::new(parse_hand(&format!("[{hand}]"))?, parse_number(target)?, rules)
        };
        read().map_err(|error| InputError::new(format!("{}: {error}", fault())))
    }

    /// Whether an id could have rules that only digit puzzles have. It is far quicker than reading it.
    pub(crate) fn may_spell_digit_rules(id: &str) -> bool {
        let Some(rest) = id.trim_start().strip_prefix("numbers:") else { return false };
        !["24:", "countdown:", "krypto:"].iter().any(|game| rest.starts_with(game))
    }

    /// The same under any rules, and for any order of the numbers unless the rules keep that.
    pub(crate) fn fingerprint(&self) -> Fingerprint {
        Fingerprint::of(&self.spelled(self.rules().in_order))
    }

    /// What a split goes by. It ignores order, and is the same for two hands that one solution could solve: `12 + 3`
    /// may join a 1 and a 2, and `-3` may negate a 3.
    pub(super) fn split_fingerprint(&self) -> Fingerprint {
        let allow = self.rules().allow;
        if allow.is_empty() {
            return Fingerprint::of(&self.spelled(false));
        }
        let pieces = |number: &Number| -> Vec<Number> {
            let size = if allow.has(Extra::Negate) {
                number.clone().max(number.negated())
            } else {
                number.clone()
            };
            match allow.has(Extra::Join) && size.is_whole() {
                true => {
                    size.to_string().bytes().map(|digit| i64::from(digit - b'0').into()).collect()
                }
                false => vec![size],
            }
        };
        Fingerprint::of(
            &self.with_numbers(self.numbers().iter().flat_map(pieces).collect()).spelled(false),
        )
    }

    fn spelled(&self, keeps_order: bool) -> String {
        let mut numbers: Vec<&Number> = self.numbers().iter().collect();
        if !keeps_order {
            numbers.sort();
        }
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
}

impl Rules {
    /// A game, or a usage, steps and signs; and then what digit puzzles add to that.
    fn spelled(self) -> String {
        let game = self.nearest_game();
        let (mut text, implied) = match self.classic().game() {
            Some(_) => (game.name().to_owned(), game.rules().allow),
            None => (format!("{},{},{}", self.usage, self.steps, self.ops), Extras::default()),
        };
        let extras = self.allow.iter().filter(|&extra| !implied.has(extra)).map(Extra::name);
        let limits = [self.in_order.then_some(IN_ORDER), self.no_brackets.then_some(NO_BRACKETS)];
        for word in extras.chain(limits.into_iter().flatten()) {
            text.extend([",", word]);
        }
        if let Some(bound) = self.bound {
            let short = bound.exponent().map(|exponent| format!("1e{exponent}"));
            text.extend([",", BOUND, &short.unwrap_or_else(|| bound.to_string())]);
        }
        text
    }

    fn from_spelled(text: &str) -> Result<Self, InputError> {
        let words: Vec<&str> = text.split(',').collect();
        let (mut rules, additions) = match &words[..] {
            [usage, steps, ops, additions @ ..] if usage.parse::<Game>().is_err() => {
                let (usage, steps, ops) = (usage.parse()?, steps.parse()?, ops.parse()?);
                (Self { usage, steps, ops, ..Self::default() }, additions)
            }
            _ => (words[0].parse::<Game>()?.rules(), &words[1..]),
        };
        for &word in additions {
            match (word, word.strip_prefix(BOUND)) {
                (IN_ORDER, _) => rules.in_order = true,
                (NO_BRACKETS, _) => rules.no_brackets = true,
                (_, Some(bound)) => rules.bound = Some(bound.parse()?),
                (_, None) => rules.allow = rules.allow.with(Extras::of(&[word.parse()?])),
            }
        }
        Ok(rules)
    }
}
