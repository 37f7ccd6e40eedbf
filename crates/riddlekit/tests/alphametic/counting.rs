//! The short cuts for plain sums, against a search that has none.

use std::collections::BTreeSet;

use riddlekit::alphametic::{self, GenerateOptions, Puzzle, SolveOptions, WordList};
use riddlekit::{Budget, Want};

use crate::random::Maker;
use crate::{base, check};

/// A sum as a weight for each letter, heaviest first, with whether it may be 0.
struct Weights {
    letters: Vec<(i64, bool)>,
    base: i64,
}

impl Weights {
    /// The last word is the total.
    fn of(words: &[String], base: u32) -> Self {
        let symbols: BTreeSet<char> = words.iter().flat_map(|word| word.chars()).collect();
        let weigh = |symbol| {
            let value = |word: &String| {
                let digits = word.chars().map(|other| i64::from(other == symbol));
                digits.fold(0, |value, digit| value * i64::from(base) + digit)
            };
            let weight = words.iter().map(value).sum::<i64>() - 2 * value(&words[words.len() - 1]);
            (weight, !words.iter().any(|word| word.len() > 1 && word.starts_with(symbol)))
        };
        let mut letters: Vec<(i64, bool)> = symbols.into_iter().map(weigh).collect();
        letters.sort_by_key(|(weight, _)| -weight.abs());
        Self { letters, base: base.into() }
    }

    fn solutions(&self) -> u64 {
        self.solutions_from(0, 0, 0)
    }

    fn solutions_from(&self, index: usize, total: i64, used: u64) -> u64 {
        let Some(&(weight, may_be_zero)) = self.letters.get(index) else {
            return u64::from(total == 0);
        };
        let reach: i64 = self.letters[index..].iter().map(|(weight, _)| weight.abs()).sum();
        if total.abs() > reach * (self.base - 1) {
            return 0;
        }
        let digits = (i64::from(!may_be_zero)..self.base).filter(|digit| used >> digit & 1 == 0);
        let below =
            |digit: i64| self.solutions_from(index + 1, total + weight * digit, used | 1 << digit);
        digits.map(below).sum()
    }
}

/// A number with a letter for each digit.
fn spelled(value: u64, base: u64) -> String {
    let higher = if value >= base { spelled(value / base, base) } else { String::new() };
    format!("{higher}{}", char::from(b'A' + (value % base) as u8))
}

fn random_word(maker: &mut Maker, length: u64, alphabet: u64) -> String {
    (0..length).map(|_| char::from(b'A' + maker.below(alphabet) as u8)).collect()
}

#[test]
fn counts_and_only_solutions_are_those_of_a_plain_search() {
    let mut counts = BTreeSet::new();
    for seed in 0..240 {
        let maker = &mut Maker::new(seed);
        // The longest words are on both sides of what fits in 32 bits.
        let (radix, places, addends) = [
            (2, 30, 3),
            (5, 13, 4),
            (7, 6, 9),
            (8, 4, 20),
            (10, 9, 2),
            (10, 5, 3),
            (11, 7, 2),
            (22, 2, 2),
        ][seed as usize % 8];
        let top = u64::pow(radix, places - maker.below(2) as u32);
        let mut values: Vec<u64> = (0..addends).map(|_| maker.below(top)).collect();
        // Some totals are wrong, and so most likely have no solution.
        values.push(values.iter().sum::<u64>() + maker.below(5) / 4);
        let words: Vec<String> = values.iter().map(|&value| spelled(value, radix)).collect();
        let weights = Weights::of(&words, radix as u32);
        if radix > 16 && weights.letters.len() > 4 {
            continue;
        }
        let text = format!("{}={}", words[..addends].join("+"), words[addends]);
        let (puzzle, count) =
            (Puzzle::parse(&text, &base(radix as u32)).unwrap(), weights.solutions());
        for (want, limit) in
            [(Some(Want::Count), None), (Some(Want::Count), Some(2)), (None, Some(1))]
        {
            let mut options = SolveOptions::default();
            (options.want, options.limit) = (want, limit);
            let report = alphametic::solve(&puzzle, &options, &Budget::default());
            assert_eq!(report.found, count.min(limit.map_or(count, |limit| limit + 1)), "{text}");
            assert_eq!(report.count.is_some(), count <= limit.unwrap_or(count), "{text}");
            assert_eq!(report.solutions.len(), usize::from(want.is_none() && count > 0), "{text}");
            for solution in report.solutions {
                assert!(check(&puzzle, &solution.to_string()).is_correct(), "{text}: {solution}");
            }
        }
        counts.insert(count.min(3));
    }
    assert_eq!(counts.len(), 4);
}

/// Words of few letters often repeat one in a column, which is what the look at carries rests on.
#[test]
fn no_sum_of_two_words_is_lost_to_its_carries() {
    for (seed, radix) in (0..).zip([2, 3, 3, 4, 4, 5, 5, 6, 7, 10, 10]) {
        let maker = &mut Maker::new(seed);
        let word = |index: u64| random_word(maker, 1 + index % 5, radix.min(5).into());
        let list = WordList::parse(&(0..36).map(word).collect::<Vec<_>>().join(" "));
        let words: Vec<String> = list.words().map(str::to_owned).collect();
        let mut unique = BTreeSet::new();
        for (index, first) in words.iter().enumerate() {
            for second in &words[index + 1..] {
                let lengths = first.len().max(second.len())..=first.len().max(second.len()) + 1;
                let others = words.iter().filter(|&total| total != first && total != second);
                for total in others.filter(|total| lengths.contains(&total.len())) {
                    if Weights::of(&[first, second, total].map(String::clone), radix).solutions()
                        == 1
                    {
                        unique.insert(format!("{first}+{second}={total}"));
                    }
                }
            }
        }
        let mut options = GenerateOptions::default();
        (options.rules, options.ungraded) = (base(radix), true);
        let (mut stream, budget) =
            (alphametic::generate(&list, &options).unwrap(), Budget::default());
        let made: BTreeSet<_> =
            stream.iter(&budget).map(|row| row.unwrap().puzzle.to_string()).collect();
        assert!(!unique.is_empty());
        assert_eq!(made, unique, "base {radix}");
    }
}
