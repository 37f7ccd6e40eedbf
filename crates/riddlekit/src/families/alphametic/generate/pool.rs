//! The words to make puzzles from, with what each test of them needs worked out once.

use indexmap::{IndexMap, IndexSet};
use smallvec::SmallVec;

use super::carries::Row;
use super::words::number_words;
use super::{GenerateOptions, Operation, WordList};
use crate::InputError;
use crate::alphametic::Draft;
use crate::alphametic::letters::Spelling;
use crate::alphametic::rules::CLASSIC_LENGTHS;
use crate::alphametic::scripts::look_alike;
use crate::alphametic::search::bits_of_word;
use crate::base::text::quoted;

/// A longer entry is no word, and a hundred of them would be past a puzzle's limit.
const MOST_LETTERS: usize = 900;

pub struct Entry {
    pub text: String,
    pub length: usize,
    /// A bit for each letter. Past 64 letters the bits are shared, so counting them is only a filter.
    pub letters: u64,
    /// Each letter with the sum of its places' values, the first letter first. It is empty for a
    /// word so long that a sum of such could overflow.
    pub weights: SmallVec<[(usize, i64); 8]>,
    /// Its letters by column, unless it is too long for that.
    pub row: Option<Row>,
    /// What it means, as a number in English.
    pub value: u64,
}

pub struct Pool {
    pub options: GenerateOptions,
    pub entries: Vec<Entry>,
    /// The entries that every puzzle has.
    pub included: Vec<usize>,
    /// How many different letters there are.
    pub alphabet: usize,
}

/// Grading a sum takes many times as long as finding it, and more words make thousands of sums.
const MOST_WORDS_OF_A_GRADED_LIST: usize = 100;

impl Pool {
    /// Whether its solvable puzzles get a grade even if none was asked for.
    pub fn is_graded(&self) -> bool {
        let is_long_list = !self.options.is_set()
            && self.options.operation == Operation::Sum
            && self.entries.len() > MOST_WORDS_OF_A_GRADED_LIST;
        !self.options.ungraded && !is_long_list
    }

    pub fn new(list: &WordList, options: &GenerateOptions) -> Result<Self, InputError> {
        let all_words = list.words().chain(options.include.iter().map(String::as_str));
        let spelling = Spelling::of(&options.rules).for_text(&all_words.collect::<String>());
        let mut words: IndexMap<String, u64> = match options.doubly_true {
            true => number_words().map(|(word, value)| (word.to_owned(), value)).collect(),
            false => list.spelled(spelling).map(|word| (word, 0)).collect(),
        };
        words.retain(|word, _| {
            let length = spelling.places(word).count();
            length <= MOST_LETTERS && (!options.rules.classic || CLASSIC_LENGTHS.contains(&length))
        });
        let (mut draft, mut included) = (Draft::new(&options.rules)?, IndexSet::new());
        if let Some((_, message)) = words.keys().find_map(|word| look_alike(&[word])) {
            return Err(InputError::new(message));
        }
        options.include.iter().try_for_each(|word| draft.add(&spelling.normalised(word)))?;
        for word in draft.words() {
            if options.doubly_true && !words.contains_key(word)
                || spelling.places(word).count() > MOST_LETTERS
            {
                let kind = if options.doubly_true {
                    "a number of one word"
                } else {
                    "a word: it is too long"
                };
                return Err(InputError::new(format!("{} is not {kind}", quoted(word))));
            }
            words.entry(word.clone()).or_default();
            included.extend(words.get_index_of(word));
        }
        if included.len() > options.addends.end() + 1 {
            return Err(InputError::new(format!(
                "{} words cannot all be included: raise the number of addends",
                included.len()
            )));
        }
        let mut alphabet = IndexSet::new();
        let entries =
            words.iter().map(|(word, &value)| entry(word, value, options, &mut alphabet)).collect();
        Ok(Self {
            options: options.clone(),
            entries,
            included: included.into_iter().collect(),
            alphabet: alphabet.len(),
        })
    }
}

fn entry<'a>(
    word: &'a str,
    value: u64,
    options: &GenerateOptions,
    alphabet: &mut IndexSet<&'a str>,
) -> Entry {
    let spelling = Spelling::of(&options.rules);
    let letters: Vec<usize> =
        spelling.places(word).map(|letter| alphabet.insert_full(letter).0).collect();
    let base = options.rules.base;
    let mut weights = SmallVec::<[(usize, i64); 8]>::new();
    if bits_of_word(letters.len(), base) + (options.addends.end() + 1).ilog2() as usize + 3 < 64 {
        for &letter in &letters {
            weights.iter_mut().for_each(|(_, weight)| *weight *= i64::from(base));
            match weights.iter_mut().find(|(other, _)| *other == letter) {
                Some((_, weight)) => *weight += 1,
                None => weights.push((letter, 1)),
            }
        }
    }
    let bits = letters.iter().fold(0, |bits, letter| bits | 1 << (letter % 64));
    Entry {
        text: word.to_owned(),
        length: letters.len(),
        letters: bits,
        weights,
        row: Row::new(&letters),
        value,
    }
}
