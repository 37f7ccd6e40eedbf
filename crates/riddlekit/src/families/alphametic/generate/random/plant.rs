//! Dealing a true sum or product, and hiding its digits under letters.

use std::ops::RangeInclusive;

use siphasher::sip::SipHasher13;

use crate::InputError;
use crate::alphametic::Rules;
use crate::alphametic::generate::{GenerateOptions, Operation};
use crate::alphametic::rules::CLASSIC_LENGTHS;
use crate::base::bits::ones;
use crate::base::random::Random;

/// With no vowels, few strings read as words. X is left out because it also means "times".
const CONSONANTS: [u8; 19] = *b"BCDFGHJKLMNPQRSTVWZ";

/// What reads as an insult even with no vowels.
const RUDE: [&str; 10] = ["CNT", "DCK", "FCK", "FGT", "KKK", "NGGR", "NGR", "SHT", "SLT", "WTF"];

/// How often a column, or the naming of the letters, is dealt again.
const RETRIES: usize = 32;

/// The most solutions that the letters dealt may be expected to have by chance. Some go unused.
const SURPLUS: u128 = 40;

/// As many as ten letters have in base 10.
const FEW_ASSIGNMENTS: u128 = 3_628_800;

/// A puzzle whose letters are numbers from 0. Each word starts at its units, and the total is last.
#[derive(Clone)]
pub struct Pattern(Vec<Vec<u8>>);

/// What is dealt, with the defaults filled in.
pub struct Planter {
    rules: Rules,
    operation: Operation,
    addends: RangeInclusive<usize>,
    lengths: RangeInclusive<usize>,
    letters: RangeInclusive<usize>,
    are_letters_given: bool,
}

impl Planter {
    pub fn new(options: &GenerateOptions) -> Result<Self, InputError> {
        let GenerateOptions { rules, operation, .. } = *options;
        let usual_lengths = if operation == Operation::Sum { 4..=6 } else { 2..=4 };
        let most_letters = rules.most_letters().min(CONSONANTS.len());
        let planter = Self {
            rules,
            operation,
            addends: options.addends.clone(),
            lengths: options.lengths.clone().unwrap_or(usual_lengths),
            letters: options.letters.clone().unwrap_or(1..=most_letters),
            are_letters_given: options.letters.is_some(),
        };
        planter.validate_lengths().map_err(|fault| InputError::new(fault).about("lengths"))?;
        planter.validate_letters().map_err(|fault| InputError::new(fault).about("letters"))?;
        let letters = *planter.letters.start()..=most_letters.min(*planter.letters.end());
        Ok(Self { letters, ..planter })
    }

    /// The most places of a total.
    fn longest_total(&self) -> usize {
        let (addends, longest) = (*self.addends.end(), *self.lengths.end());
        match self.operation {
            Operation::Sum => {
                longest.saturating_add((addends - 1).ilog(self.rules.base as usize) as usize + 1)
            }
            Operation::Product => longest.saturating_mul(addends),
        }
    }

    fn validate_lengths(&self) -> Result<(), String> {
        let base = self.rules.base;
        let most_places = u128::MAX.ilog(base.into()) as usize;
        let ends = [self.lengths.start(), self.lengths.end()];
        if self.lengths.is_empty() {
            Err(backwards(&self.lengths))
        } else if *self.lengths.start() == 0 {
            Err("a word has one letter or more".to_owned())
        } else if self.rules.classic && !ends.iter().all(|end| CLASSIC_LENGTHS.contains(end)) {
            let (least, most) = CLASSIC_LENGTHS.into_inner();
            Err(format!("a classic word has {least} to {most} letters"))
        } else if self.longest_total() > most_places {
            Err(format!(
                "the total could have {} places, and the most for random letters in base {base} is {most_places}",
                self.longest_total()
            ))
        } else {
            Ok(())
        }
    }

    fn validate_letters(&self) -> Result<(), String> {
        let least = *self.letters.start();
        let places = self.addends.end() * self.lengths.end() + self.longest_total();
        let limit = if self.letters.is_empty() {
            return Err(backwards(&self.letters));
        } else if least == 0 {
            return Err("a puzzle has one letter or more".to_owned());
        } else if least > self.rules.most_letters() {
            self.rules.letter_limit()
        } else if least > CONSONANTS.len() {
            format!("random letters are drawn from {} consonants", CONSONANTS.len())
        } else if least > places {
            format!("words of these lengths have at most {places} places")
        } else {
            return Ok(());
        };
        Err(format!("no puzzle has {least} different letters: {limit}"))
    }

    /// A puzzle that has a solution but for a first letter that is 0, unless this try comes to nothing.
    pub fn plant(&self, random: &mut Random) -> Option<Pattern> {
        let base = u128::from(self.rules.base);
        let lengths: Vec<usize> =
            (0..within(&self.addends, random)).map(|_| within(&self.lengths, random)).collect();
        let longest = *lengths.iter().max()?;
        let count = self.count_letters(&lengths, random);
        let digits = self.digits_of_letters(count, random);
        let mut words: Vec<Vec<u8>> = lengths.iter().map(|&length| vec![0; length]).collect();
        let (mut values, mut trial) = (vec![0u128; words.len()], Vec::new());

        // A place of the total follows from the columns up to it, so a column is dealt again until
        // it gives a digit that has a letter.
        for place in 0..longest {
            let weight = base.pow(place as u32);
            (0..RETRIES).find(|_| {
                trial.clone_from(&values);
                for (word, value) in words.iter_mut().zip(&mut trial) {
                    let must_not_be_zero =
                        place > 0 && place + 1 == word.len() && !self.rules.leading_zeros;
                    let Some(letter) = word.get_mut(place) else { continue };
                    *letter = random.below(digits.len()) as u8;
                    let digit = digits[usize::from(*letter)];
                    if digit == 0 && must_not_be_zero {
                        return false;
                    }
                    *value += u128::from(digit) * weight;
                }
                digits.contains(&((self.total(&trial) / weight % base) as u8))
            })?;
            std::mem::swap(&mut values, &mut trial);
        }

        let (mut rest, mut total) = (self.total(&values), Vec::new());
        while rest > 0 || total.len() < longest {
            let owners =
                || (0..digits.len()).filter(|&letter| u128::from(digits[letter]) == rest % base);
            total.push(owners().nth(random.below(owners().count()))? as u8);
            rest /= base;
        }
        let is_too_long = self.rules.classic && !CLASSIC_LENGTHS.contains(&total.len());
        words.push(total);
        let used = words.iter().flatten().fold(0u32, |used, letter| used | 1 << letter);
        let fits = !is_too_long && self.letters.contains(&(used.count_ones() as usize));
        fits.then(|| self.arranged(Pattern(words)))
    }

    /// Sums that differ only in the order within their columns are one puzzle to a solver, so all
    /// of them are given one order. It follows from where the letters stand, and never from their
    /// names or digits.
    pub fn arranged(&self, Pattern(mut words): Pattern) -> Pattern {
        if self.operation != Operation::Sum {
            return Pattern(words);
        }
        // Letters with the same role can change names, so it does not matter which comes first.
        let mut roles = vec![Vec::new(); CONSONANTS.len()];
        for (index, word) in words.iter().enumerate() {
            let is_total = u8::from(index + 1 == words.len());
            for (place, &letter) in (0u8..).zip(word) {
                roles[usize::from(letter)].push(2 * place + is_total);
            }
        }
        roles.iter_mut().for_each(|role| role.sort_unstable());
        let mut outline: Vec<&[u8]> = roles.iter().map(Vec::as_slice).collect();
        outline.sort_unstable();
        let mut order = Random::new(SipHasher13::new().hash(&outline.join(&u8::MAX)));

        let count = words.len() - 1;
        let mut addends: Vec<&mut Vec<u8>> = words[..count].iter_mut().collect();
        addends.sort_by_key(|word| std::cmp::Reverse(word.len()));
        for place in 0..addends[0].len() {
            let mut column: Vec<u8> =
                addends.iter().filter_map(|word| word.get(place).copied()).collect();
            column.sort_unstable_by_key(|&letter| (&roles[usize::from(letter)], letter));
            order.shuffle(&mut column);
            addends.iter_mut().zip(column).for_each(|(word, letter)| word[place] = letter);
        }
        Pattern(words)
    }

    /// How many letters to deal from. Some may go unused.
    fn count_letters(&self, lengths: &[usize], random: &mut Random) -> usize {
        if self.are_letters_given {
            // Puzzles with few letters are few, so they are dealt less often.
            return within(&self.letters, random).max(within(&self.letters, random));
        }
        // About one assignment in base^places fits by chance, so with too many letters there would
        // seldom be one solution.
        let places = match self.operation {
            Operation::Sum => lengths.iter().copied().max().unwrap_or(0),
            Operation::Product => lengths.iter().sum(),
        };
        let most =
            u128::from(self.rules.base).saturating_pow(places as u32).saturating_mul(SURPLUS);
        // Short words still make a few puzzles with more letters, and those are cheap to try.
        let most = if random.below(8) == 0 { most.max(FEW_ASSIGNMENTS) } else { most };
        let digits = u128::from(self.rules.letter_digits().count_ones());
        let mut assignments = 1u128;
        let fitting = (0..*self.letters.end()).take_while(|&taken| {
            let free = if self.rules.repeats { digits } else { digits - taken as u128 };
            assignments = assignments.saturating_mul(free);
            assignments <= most
        });
        let count = fitting.count();
        count - random.below(count.div_ceil(4))
    }

    /// The digit of each letter.
    fn digits_of_letters(&self, count: usize, random: &mut Random) -> Vec<u8> {
        let mut digits: Vec<u8> =
            ones(self.rules.letter_digits()).map(|digit| digit as u8).collect();
        if self.rules.repeats {
            return (0..count).map(|_| digits[random.below(digits.len())]).collect();
        }
        random.shuffle(&mut digits);
        digits.truncate(count);
        digits
    }

    fn total(&self, values: &[u128]) -> u128 {
        match self.operation {
            Operation::Sum => values.iter().sum(),
            Operation::Product => values.iter().product(),
        }
    }

    /// The pattern in letters, whose names say nothing of their digits.
    pub fn spelled(&self, pattern: &Pattern, random: &mut Random) -> String {
        let (mut names, mut text) = (CONSONANTS, String::new());
        let sign = if self.operation == Operation::Sum { '+' } else { '*' };
        for _ in 0..RETRIES {
            random.shuffle(&mut names);
            text.clear();
            for (index, word) in pattern.0.iter().enumerate() {
                if index > 0 {
                    text.push(if index + 1 == pattern.0.len() { '=' } else { sign });
                }
                text.extend(
                    word.iter().rev().map(|&letter| char::from(names[usize::from(letter)])),
                );
            }
            if !RUDE.iter().any(|rude| text.contains(rude)) {
                break;
            }
        }
        text
    }
}

impl Pattern {
    /// The pattern with two letters of one word swapped, so that every word keeps its length and
    /// every letter its count. First letters stay if they can: a wrong one is plain to see.
    pub fn swapped(&self, random: &mut Random) -> Option<Self> {
        let mut words = self.0.clone();
        let keeps_first = words.iter().any(|word| word.len() > 2);
        let index = random.below(words.len());
        let word = &mut words[index];
        let movable = word.len() - usize::from(keeps_first);
        let (one, other) = (random.below(movable), random.below(movable));
        let differs = word[one] != word[other];
        word.swap(one, other);
        differs.then_some(Self(words))
    }
}

fn backwards(range: &RangeInclusive<usize>) -> String {
    format!("the range runs backwards: write {}..{}", range.end(), range.start())
}

fn within(range: &RangeInclusive<usize>, random: &mut Random) -> usize {
    range.start() + random.below(range.end() - range.start() + 1)
}
