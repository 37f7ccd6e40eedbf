//! Word lists: a user's own, and the built-in ones.

use indexmap::IndexMap;

use crate::alphametic::letters::Spelling;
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
    /// Each word, and how it was typed if that is not ASCII, for counting by code point.
    words: IndexMap<String, Option<Box<str>>>,
    skipped: Vec<(usize, String)>,
    pub(super) reading: Option<String>,
}

/// What stands between the separators of a line, without its comment, quotes and bullets.
pub(super) fn entries(line: &str) -> impl Iterator<Item = &str> {
    let separates = |symbol| matches!(plain(symbol), ' ' | '\t' | '\n' | ',' | ';' | '|' | '\x1A');
    let line =
        if line.starts_with("sep=") { "" } else { line.split('#').next().unwrap_or_default() };
    let entries = line
        .split(separates)
        .map(|entry| entry.trim_matches(|symbol| "\"'“”‘’[]*-•.".contains(symbol)));
    entries.filter(|entry| !entry.is_empty())
}

/// An entry in upper case, if it is all letters.
pub(super) fn word_of(entry: &str, spelling: Spelling) -> Option<String> {
    Some(spelling.normalised(entry))
        .filter(|word| spelling.places(word).all(|place| spelling.is_lettered(place)))
}

impl WordList {
    /// Takes every word of a text, separated by lines, spaces, commas or semicolons. Case, repeats,
    /// quotes and `#` comments do not matter. For a file, [`WordList::read`] leaves out its headings.
    pub fn parse(text: &str) -> Self {
        let mut list = Self::default();
        let spelling = Spelling::default().for_text(text);
        for (line, text) in (1..).zip(text.replace("\r\n", "\n").split(['\n', '\r'])) {
            list.add_line(line, text, spelling);
        }
        list
    }

    pub(super) fn add_line(&mut self, line: usize, text: &str, spelling: Spelling) {
        for entry in entries(text) {
            match word_of(entry, spelling) {
                Some(word) if word.is_empty() => {}
                Some(word) => {
                    let typed = || (!entry.is_ascii()).then(|| entry.into());
                    self.words.entry(word).or_insert_with(typed);
                }
                None => self.skipped.push((line, entry.to_owned())),
            }
        }
    }

    /// One line that says which titles or columns were left out, if any were.
    pub fn reading(&self) -> Option<&str> {
        self.reading.as_deref()
    }

    /// The words.
    pub fn words(&self) -> impl ExactSizeIterator<Item = &str> {
        self.words.keys().map(String::as_str)
    }

    /// The words as a puzzle with this spelling has them.
    pub(super) fn spelled(&self, spelling: Spelling) -> impl Iterator<Item = String> {
        self.words.iter().map(move |(word, typed)| match typed {
            Some(typed) if spelling.by_code_point => spelling.normalised(typed),
            _ => word.clone(),
        })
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
