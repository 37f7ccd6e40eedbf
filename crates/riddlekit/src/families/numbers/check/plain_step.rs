//! The usual step in one pass: a true `8 - 3 = 5` or `8 / (1/3) = 24 (left: 24)` in ASCII, which keeps
//! every rule. Whatever else it meets, and any digit puzzle, is left to the full reader, which would
//! leave the same numbers after these too.

use smallvec::SmallVec;

use crate::Number;
use crate::numbers::Puzzle;
use crate::numbers::rules::Op;

/// The numbers that a step leaves, in rising order, if it is of the usual kind. Those of the hand
/// must rise too.
pub fn left_by(hand: &Puzzle, line: &str) -> Option<Vec<Number>> {
    let rules = Some(hand.rules()).filter(|rules| !rules.are_for_digits())?;
    let mut reader = Reader(line.as_bytes());
    let left = reader.operand()?;
    let op = Op::ALL.into_iter().find(|op| reader.eat(&[op.symbol() as u8]))?;
    let right = reader.operand()?;
    let stated = reader.eat(b"=").then(|| reader.number())??;
    let result = op.apply(&left, &right).filter(|result| *result == stated)?;
    if !rules.ops.has(op) || !rules.steps.allows(&result) {
        return None;
    }
    let mut numbers = hand.numbers().to_vec();
    for operand in [left, right] {
        numbers.remove(numbers.iter().position(|number| *number == operand)?);
    }
    numbers.insert(numbers.partition_point(|number| *number < result), result);
    if reader.eat(b"(left:") {
        let mut unnamed: SmallVec<[&Number; 8]> = numbers.iter().collect();
        while !unnamed.is_empty() {
            let named = reader.number().filter(|_| matches!(reader.0, [b' ' | b')', ..]))?;
            unnamed.swap_remove(unnamed.iter().position(|number| **number == named)?);
        }
        reader.eat(b")").then_some(())?;
    }
    reader.0.is_empty().then_some(numbers)
}

struct Reader<'a>(&'a [u8]);

impl Reader<'_> {
    fn skip_spaces(&mut self) {
        while let [b' ', rest @ ..] = self.0 {
            self.0 = rest;
        }
    }

    /// Passes a text if it comes next, after any spaces.
    fn eat(&mut self, wanted: &[u8]) -> bool {
        self.skip_spaces();
        self.0.strip_prefix(wanted).map(|rest| self.0 = rest).is_some()
    }

    fn digits(&mut self) -> Option<i64> {
        self.0.first().filter(|digit| digit.is_ascii_digit())?;
        let mut value = 0i64;
        while let [digit @ b'0'..=b'9', rest @ ..] = self.0 {
            value = value.checked_mul(10)?.checked_add((digit - b'0').into())?;
            self.0 = rest;
        }
        Some(value)
    }

    /// An integer, or a fraction that is none, with no space in it.
    fn number(&mut self) -> Option<Number> {
        let top =
            if self.eat(b"-") { -self.digits().filter(|&size| size > 0)? } else { self.digits()? };
        let [b'/', rest @ ..] = self.0 else { return Some(top.into()) };
        self.0 = rest;
        let bottom = self.digits().filter(|&bottom| bottom > 0 && top % bottom != 0)?;
        Some(Number::ratio(top, bottom as u64))
    }

    /// Without brackets, a sign or a slash could be an operation.
    fn operand(&mut self) -> Option<Number> {
        match self.eat(b"(") {
            true => self.number().filter(|_| self.eat(b")")),
            false => self.digits().map(Number::from),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::Random;
    use crate::numbers::check::follow;
    use crate::numbers::{Game, parse_hand};

    #[test]
    fn the_full_reader_leaves_the_same_numbers() {
        const NUMBERS: [&str; 10] = ["0", "1", "2", "3", "4", "6", "-2", "1/2", "2/4", "-1/2"];
        let (mut random, mut read) = (Random::new(1), 0);
        for _ in 0..3000 {
            let mut pick = |choices: &[&'static str]| choices[random.below(choices.len())];
            let dealt = [(); 4].map(|()| pick(&NUMBERS));
            let mut numbers = parse_hand(&dealt.join(" ")).unwrap();
            let (sign, space) = (pick(&["+", "-", "*", "/"]), pick(&["", " "]));
            let op = Op::from_symbol(sign.parse().unwrap()).unwrap();
            let result = op.apply(&numbers[0], &numbers[1]).unwrap_or(0.into());
            let [left, right] = [dealt[0], pick(&[dealt[1], dealt[1], "2"])]
                .map(|number| pick(&["#", "(#)", "(#)"]).replace('#', number));
            let note = pick(&["", " (left: # @)", "(left:@ #)", " (left: #)", " (left: # @ 1)"])
                .replace('#', &result.to_string())
                .replace('@', &dealt[2..].join(" "));
            let line = format!("{left}{space}{sign}{space}{right}{space}={space}{result}{note}");
            let rules = pick(&["24", "24", "countdown"]).parse::<Game>().unwrap().rules();
            numbers.sort();
            let hand = Puzzle::new(numbers, 24.into(), rules).unwrap();
            let Some(quickly) = left_by(&hand, &line) else { continue };
            let piles = follow(&hand, &line).unwrap_or_else(|fault| panic!("{line}: {fault:?}"));
            let fully: Vec<Number> = piles[1].iter().map(|held| held.value.clone()).collect();
            assert_eq!(quickly, fully, "{line} in {:?}", hand.numbers());
            read += 1;
        }
        assert!(read > 500, "{read}");
    }
}
