//! What a column could hold, to judge by its heading and its first values.

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::sample::Row;
use crate::base::table::Heading;
use crate::base::table::number::{is_integer, is_number};

/// What may stand between two places, and is no column.
const LINKS: [&str; 8] = ["", "-", "–", "--", "->", "<->", "→", "to"];

/// What a heading names in a network: as a whole, or else word by word.
pub fn roles(heading: &str) -> SmallVec<[Heading; 2]> {
    let in_network = |named| if named == Heading::Target { Heading::To } else { named };
    match Heading::of(heading) {
        Some(whole) => [in_network(whole)].into_iter().collect(),
        None => Heading::in_words(heading).map(in_network).collect(),
    }
}

/// Whether there are two or more values, which count up in ones from 0 or 1.
pub fn counts_up<'a>(mut values: impl Iterator<Item = &'a str>) -> bool {
    let Some(start @ (0 | 1)) = values.next().and_then(|first| first.parse::<usize>().ok()) else {
        return false;
    };
    let mut later = values.zip(start + 1..).peekable();
    later.peek().is_some() && later.all(|(value, wanted)| value.parse() == Ok(wanted))
}

/// Whether a value is a time of day or a date: `06:45`, `6:45 pm`, `2026-03-01T06:45`, `1/3/2026`.
fn is_moment(value: &str) -> bool {
    let start = value.split([' ', 'T']).next().unwrap_or_default();
    let start = start.trim_end_matches(['a', 'p', 'm', 'A', 'P', 'M']);
    let parts = |mark| {
        let parts: Vec<&str> = start.split(mark).collect();
        if parts.iter().all(|part| is_integer(part)) { parts } else { Vec::new() }
    };
    let is_date = |mark| matches!(parts(mark)[..], [a, b, c] if b.len() <= 2 && (a.len() == 4 || c.len() == 4));
    let is_time = |mark| matches!(parts(mark)[..], [hour, minute, ..] if hour.len() <= 2 && minute.len() == 2);
    [':', 'h'].into_iter().any(is_time) || ['-', '/', '.'].into_iter().any(is_date)
}

#[derive(Clone, Copy, PartialEq)]
pub enum Content {
    /// Blanks, or arrows between the places.
    Nothing,
    Moments,
    /// Mostly numbers. The others are faults, to be pointed at when the rows are read.
    Numbers,
    Text,
}

pub struct Column<'a> {
    pub heading: &'a str,
    /// What the whole heading names.
    pub named: Option<Heading>,
    pub roles: SmallVec<[Heading; 2]>,
    pub content: Content,
    /// Those of the sample that are not blank.
    pub values: Vec<&'a str>,
    /// Whether its heading makes it the rows' numbers or keys.
    pub is_key: bool,
}

impl<'a> Column<'a> {
    pub fn of(index: usize, headings: &[&'a str], rows: &[Row<'a>]) -> Self {
        let heading = headings.get(index).copied();
        let mut values: Vec<&str> =
            rows.iter().filter_map(|row| row.fields.get(index).copied()).collect();
        values.retain(|value| !value.is_empty());
        let numbers = values.iter().filter(|value| is_number(value)).count();
        let content = match () {
            () if values.iter().all(|value| LINKS.contains(value)) => Content::Nothing,
            () if 2 * numbers >= values.len() => Content::Numbers,
            () if values.iter().all(|value| is_moment(value)) => Content::Moments,
            () => Content::Text,
        };
        let roles = roles(heading.unwrap_or_default());
        let named = heading.and_then(Heading::of).and(roles.first().copied());
        let is_key = matches!(named, Some(Heading::RowNumber | Heading::Id))
            || index == 0 && heading == Some("") && content == Content::Numbers
            || heading.is_some_and(|heading| heading.starts_with("Unnamed: 0"));
        Self { heading: heading.unwrap_or_default(), named, roles, content, values, is_key }
    }

    pub fn has(&self, role: Heading) -> bool {
        self.roles.contains(&role)
    }

    pub fn is_measure(&self) -> bool {
        self.roles.iter().any(|role| role.is_measure())
    }

    pub fn is_numeric(&self) -> bool {
        self.content == Content::Numbers
    }

    /// Whether a value is written as a position is, and a place's number is not.
    pub fn has_decimals(&self) -> bool {
        self.values.iter().any(|value| value.contains(['.', ',']) && is_number(value))
    }

    /// Whether its heading could as well be over times as over places.
    pub fn may_be_times(&self) -> bool {
        let heading = self.heading.to_lowercase();
        ["start", "end", "depart", "arriv"].iter().any(|word| heading.starts_with(word))
            && self.values.iter().all(|value| value.starts_with(char::is_numeric))
    }

    pub fn has_repeats(&self) -> bool {
        self.values.iter().collect::<FxHashSet<_>>().len() < self.values.len()
    }

    /// Whether some place is in both columns, as in any network that is not a star or two-sided.
    pub fn shares_places_with(&self, other: &Self) -> bool {
        let own: FxHashSet<_> = self.values.iter().collect();
        self.values != other.values && other.values.iter().any(|value| own.contains(value))
    }
}

/// Of some columns or attributes that hold numbers, those that could be the cost. One that is called
/// `cost` or `weight` is it. Failing that, a length or a price is, unless there are several measures.
pub fn cost_candidates(numeric: &[(usize, &str)]) -> Vec<usize> {
    let those = |test: &dyn Fn(&str) -> bool| -> Vec<usize> {
        numeric.iter().filter(|(_, heading)| test(heading)).map(|&(index, _)| index).collect()
    };
    let has = |heading: &str, test: fn(Heading) -> bool| roles(heading).into_iter().any(test);
    let sure = those(&|heading| Heading::of(heading) == Some(Heading::Cost));
    let likely =
        those(&|heading| has(heading, |role| role.is_measure() && role != Heading::Duration));
    if !sure.is_empty() {
        sure
    } else if !likely.is_empty() {
        those(&|heading| has(heading, Heading::is_measure))
    } else {
        // A key, a capacity or a coordinate is the cost only if the user says so.
        let is_other = |role: Heading| {
            role.is_axis() || matches!(role, Heading::Id | Heading::RowNumber | Heading::Capacity)
        };
        those(&|heading| !roles(heading).last().copied().is_some_and(is_other))
    }
}
