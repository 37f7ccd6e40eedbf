//! Word lists: a user's own, and the built-in ones.

use indexmap::IndexSet;

use crate::alphametic::letters::{Casing, is_lettered, places};
use crate::base::named::named;
use crate::base::text::plain;

/// A built-in list of words that are fit for a classroom.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Theme {
    /// Everyday words.
    #[default]
    Everyday,
    /// Animals.
    Animals,
    /// Food and drink.
    Food,
    /// Land, water, plants and weather.
    Nature,
    /// Lessons and the things in a classroom.
    School,
    /// Planets, stars and space flight.
    Space,
}

named!(
    Theme,
    "a theme",
    Everyday = "everyday",
    Animals = "animals",
    Food = "food",
    Nature = "nature",
    School = "school",
    Space = "space"
);

/// Different words, in upper case and in the order of their first mention.
#[derive(Clone, Debug, Default)]
pub struct WordList {
    pub(super) words: IndexSet<String>,
    skipped: Vec<(usize, String)>,
}

impl WordList {
    /// Reads words parted by lines, spaces, commas or semicolons. Case, repeats, quotes and `#`
    /// comments do not matter.
    pub fn parse(text: &str) -> Self {
        let mut list = Self::default();
        let casing = Casing::of(text);
        for (line, text) in (1..).zip(text.replace("\r\n", "\n").split(['\n', '\r'])) {
            let text = text.split('#').next().unwrap_or_default();
            for entry in
                text.split(|symbol| matches!(plain(symbol), ' ' | '\t' | ',' | ';' | '|' | '\x1A'))
            {
                let word = casing
                    .normalised(entry.trim_matches(|symbol| "\"'“”‘’[]*-•.".contains(symbol)));
                if !places(&word).all(is_lettered) {
                    list.skipped.push((line, entry.to_owned()));
                } else if !word.is_empty() {
                    list.words.insert(word);
                }
            }
        }
        list
    }

    /// The words.
    pub fn words(&self) -> impl ExactSizeIterator<Item = &str> {
        self.words.iter().map(String::as_str)
    }

    /// The entries that are not all letters, each with its line counted from 1.
    pub fn skipped(&self) -> &[(usize, String)] {
        &self.skipped
    }
}

impl From<Theme> for WordList {
    fn from(theme: Theme) -> Self {
        Self::parse(match theme {
            Theme::Everyday => include_str!("lists/everyday.txt"),
            Theme::Animals => include_str!("lists/animals.txt"),
            Theme::Food => include_str!("lists/food.txt"),
            Theme::Nature => include_str!("lists/nature.txt"),
            Theme::School => include_str!("lists/school.txt"),
            Theme::Space => include_str!("lists/space.txt"),
        })
    }
}

/// The English numbers that are one word, with their values. Zero would only pad other sums.
pub fn number_words() -> impl Iterator<Item = (&'static str, u64)> {
    let small = "ONE TWO THREE FOUR FIVE SIX SEVEN EIGHT NINE TEN ELEVEN TWELVE THIRTEEN FOURTEEN \
                 FIFTEEN SIXTEEN SEVENTEEN EIGHTEEN NINETEEN";
    let tens = "TWENTY THIRTY FORTY FIFTY SIXTY SEVENTY EIGHTY NINETY HUNDRED";
    small
        .split(' ')
        .zip(1..)
        .chain(tens.split(' ').zip((20..).step_by(10)))
        .chain([("THOUSAND", 1000), ("MILLION", 1_000_000)])
}
