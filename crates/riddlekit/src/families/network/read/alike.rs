//! Names that may be one place typed in two ways: `York` and `york`, `2` and `2.0`.

use std::borrow::Cow;
use std::hash::BuildHasher;

use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashMap};
use unicode_normalization::UnicodeNormalization;

use super::{LookAlikes, ReadError, Reader};
use crate::base::table::CELL_ERRORS;
use crate::base::table::number::is_integer;
use crate::base::text::{plain, quoted};
use crate::network::index::Index;
use crate::network::names::Names;

/// What ends a phrase, and may have been taken for the end of a name.
const STOPS: [char; 4] = ['.', ',', ':', ';'];

/// The `2` of `2`, `2.0` or `2E+00`, which is what a column of floats makes of it.
fn whole_part(name: &str) -> Option<Cow<'_, str>> {
    if name.contains("E+") || name.contains("e+") {
        let is_exact = |value: &f64| value.fract() == 0.0 && (0.0..1e15).contains(value);
        return name.parse().ok().filter(is_exact).map(|value| value.to_string().into());
    }
    let (whole, fraction) = name.split_once(['.', ',']).unwrap_or((name, "0"));
    // With three zeros, it could be thousands.
    let is_zero = !matches!(fraction.len(), 0 | 3) && fraction.bytes().all(|digit| digit == b'0');
    (is_integer(whole) && is_zero).then_some(whole.into())
}

/// A name without its case, its accents, its script, its hyphens between words and its final stop.
fn folded(name: &str) -> String {
    if let Some(whole) = whole_part(name) {
        return whole.trim_start_matches('0').to_owned();
    }
    let name = name.trim_end_matches(STOPS);
    let unhyphenated = |(at, symbol)| if symbol == '-' && at > 0 { ' ' } else { symbol };
    if name.is_ascii() {
        return name.to_ascii_lowercase().char_indices().map(unhyphenated).collect();
    }
    let unaccented = |symbol: char| {
        let base = [symbol].into_iter().nfd().next().filter(char::is_ascii_alphabetic);
        base.unwrap_or(if symbol == '’' { '\'' } else { plain(symbol) })
    };
    let capitals = name.chars().map(unaccented).flat_map(char::to_uppercase).map(as_latin);
    capitals.enumerate().map(unhyphenated).collect::<String>().to_lowercase()
}

/// The Latin letter that a letter of another script passes for, or else the letter itself.
fn as_latin(letter: char) -> char {
    if letter.is_ascii() {
        return letter;
    }
    let mut bytes = [0; 4];
    let mut skeleton = unicode_security::skeleton(letter.encode_utf8(&mut bytes));
    match (skeleton.next(), skeleton.next()) {
        (Some(latin), None) if latin.is_ascii_alphabetic() => latin,
        _ => letter,
    }
}

/// A quick test that clears most networks.
fn may_look_alike(names: &Names) -> bool {
    let text = names.text();
    let mut has = [false; 256];
    text.bytes().for_each(|byte| has[usize::from(byte)] = true);
    let has =
        |test: fn(&u8) -> bool| (0..=u8::MAX).any(|byte| has[usize::from(byte)] && test(&byte));
    !text.is_ascii()
        || has(u8::is_ascii_uppercase) && has(u8::is_ascii_lowercase)
        || has(|byte| matches!(byte, b'.' | b',' | b':' | b';' | b'+'))
        || names.iter().any(|name| name.len() > 1 && name.starts_with('0'))
}

/// Whether no two names are alike, to judge by hashes, which all threads can work out.
fn all_fold_apart(names: &Names) -> bool {
    let hash = |place| FxBuildHasher.hash_one(folded(names.get(place)));
    let places = (0..names.len() as u32).into_par_iter().with_min_len(1 << 12);
    let mut hashes: Vec<u64> = places.map(hash).collect();
    hashes.par_sort_unstable();
    hashes.is_sorted_by(|a, b| a < b)
}

impl Reader<'_> {
    /// Makes one place of names that are certainly one, and refuses those that may be.
    pub fn settle_look_alikes(&mut self) -> Result<(), ReadError> {
        let (stated, names) = (self.options.look_alikes, &self.builder.index.names);
        if stated == Some(LookAlikes::Different) {
            return Ok(());
        }
        self.refuse_missing_names()?;
        if !may_look_alike(names) {
            return Ok(());
        }
        let is_numbered = names.iter().all(|name| whole_part(name).is_some());
        if !is_numbered && all_fold_apart(names) {
            return Ok(());
        }
        let spelled =
            |name| is_numbered.then(|| whole_part(name)).flatten().unwrap_or(Cow::Borrowed(name));
        let mut seen = FxHashMap::with_capacity_and_hasher(names.len(), Default::default());
        let (mut firsts, mut example) = (Vec::with_capacity(names.len()), None);
        for name in names.iter() {
            let first = spelled(*seen.entry(folded(name)).or_insert(name));
            if first != name {
                let pair = || format!("{} and {}", quoted(&first), quoted(name));
                if stated.is_none() && first != spelled(name) {
                    let error = self
                        .error(self.use_of(name), format!("{} could be one place or two", pair()));
                    let error = error.give_as("look_alikes", LookAlikes::Same);
                    return Err(error.give_as("look_alikes", LookAlikes::Different).into());
                }
                example.get_or_insert_with(pair);
            }
            firsts.push(first);
        }
        let Some(example) = example else { return Ok(()) };
        let mut merged = Index::default();
        let places = merged.add_all(firsts.iter().map(AsRef::as_ref));
        for route in &mut self.builder.listed.routes {
            route.from = places[route.from as usize];
            route.to = places[route.to as usize];
        }
        self.builder.index = merged;
        self.note(format!("names such as {example} are one place"));
        Ok(())
    }

    /// What a program writes for a missing value would join all the routes that lack an end.
    fn refuse_missing_names(&self) -> Result<(), ReadError> {
        let index = &self.builder.index;
        let is_place = |name: &&str| index.find(name).is_some();
        // These are names too, except among numbers.
        let stands_out = |word: &&str| {
            is_place(word)
                && index.names.iter().all(|name| name == *word || whole_part(name).is_some())
        };
        let missing = ["NaN", "<NA>", "N/A", "n/a"].into_iter().chain(CELL_ERRORS).find(is_place);
        match missing
            .or_else(|| ["NA", "nan", "None", "null", "NULL", "inf"].into_iter().find(stands_out))
        {
            None => Ok(()),
            Some(name) => {
                let error = self.error(
                    self.use_of(name),
                    format!("{} could be a place, or a missing one", quoted(name)),
                );
                Err(error.give_as("look_alikes", LookAlikes::Different).into())
            }
        }
    }

    /// Where the text first has a name as a word of its own.
    pub fn use_of<'n>(&'n self, name: &'n str) -> &'n str {
        let is_part = |symbol: char| symbol.is_alphanumeric() || symbol == '.';
        let stands_alone = |&(at, _): &(usize, &str)| {
            !self.text[..at].ends_with(is_part)
                && !self.text[at + name.len()..].starts_with(is_part)
        };
        self.text.match_indices(name).find(stands_alone).map_or(name, |(_, found)| found)
    }
}
