//! Words and numbers with no place among them, such as `The total cost is 1 + 2 = 3 km`.

use super::claims::Claims;
use super::words::{FILLERS, MEASURES, TOTALS, figure, is_one_of, is_unit};

const ROUTES: &str =
    "route routes edge edges link links road roads arc arcs connection connections";
const PLACES: &str = "place places node nodes vertex vertices town towns city cities";

const NUMBERS: &str = "zero one two three four five six seven eight nine ten eleven twelve \
    thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty";

/// After these, a number says how another is rounded.
const ROUNDINGS: &str = "d dp decimal s sf significant";

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|symbol: char| !symbol.is_alphabetic()).filter(|word| !word.is_empty())
}

pub struct Statement<'a>(pub &'a str);

impl Statement<'_> {
    pub fn has_number(&self) -> bool {
        self.0.contains(|symbol: char| symbol.is_ascii_digit())
    }

    pub fn names_total(&self) -> bool {
        words(self.0).any(|word| is_one_of(word, TOTALS))
    }

    pub fn names_measure(&self) -> bool {
        self.names_total() || words(self.0).any(|word| is_one_of(word, MEASURES))
    }

    /// Whether it reads as a sentence, and not as a route between two places that do not exist.
    pub fn is_sentence(&self) -> bool {
        let is_known = |word: &str| {
            !is_one_of(word, "from and")
                && [FILLERS, ROUTES, PLACES].iter().any(|list| is_one_of(word, list))
        };
        let is_lower =
            |word: &&str| !word.contains(char::is_uppercase) && !is_one_of(word, "from to and");
        let least = if self.0.starts_with(char::is_uppercase) { 1 } else { 3 };
        words(self.0).any(is_known)
            || words(self.0).filter(|word| !is_unit(word)).filter(is_lower).count() >= least
            || self.0.ends_with(':')
    }

    /// Whether it is no more than a number with a label.
    pub fn is_short(&self) -> bool {
        words(self.0).filter(|word| !is_unit(word)).nth(1).is_none()
            || self.0.contains([':', '：', '='])
    }

    /// Notes each number as a total, unless it counts something or is part of a sum.
    pub fn note_in(&self, claims: &mut Claims) {
        let mut totals: Vec<Vec<String>> = Vec::new();
        let mut counts_of_things = Vec::new();
        let mut rest = self.0;
        let mut follows_term = false;
        while let Some(start) = rest.find(|symbol: char| symbol.is_ascii_digit()) {
            let gap = &rest[..start];
            let gap_before_point = gap.strip_suffix('.').filter(|gap| gap.ends_with([' ', '-']));
            let gap = gap_before_point.unwrap_or(gap);
            let number;
            (number, rest) = figure(&rest[gap.len()..]).expect("a number starts here");
            let signs: String = gap.chars().filter(|symbol| "+-−".contains(*symbol)).collect();
            let is_term = follows_term
                && !signs.is_empty()
                && !gap.contains(['=', ':'])
                && words(gap).all(is_unit);
            let has_minus = gap
                .strip_suffix(['-', '−'])
                .is_some_and(|gap| !gap.ends_with(char::is_alphanumeric));
            let is_negative =
                if is_term { signs.matches(['-', '−']).count() % 2 == 1 } else { has_minus };
            let sign = if is_negative { "-" } else { "" };
            let is_in_thousands =
                rest.strip_prefix('k').is_some_and(|rest| !rest.starts_with(char::is_alphabetic));
            let number = format!("{sign}{number}{}", if is_in_thousands { "e3" } else { "" });

            let noun = rest
                .trim_start_matches([' ', '-'])
                .split(|symbol: char| !symbol.is_alphabetic())
                .next();
            let noun = noun.unwrap_or_default();
            let is_plural = noun.len() > 3 && noun.ends_with('s') && !is_unit(noun);
            follows_term = false;
            if is_one_of(noun, ROUTES) {
                claims.route_counts.push(number);
            } else if is_one_of(noun, PLACES) {
                claims.place_counts.push(number);
            } else if is_plural || is_one_of(noun, ROUNDINGS) {
                counts_of_things.push(vec![number]);
            } else {
                follows_term = true;
                match totals.last_mut().filter(|_| is_term) {
                    Some(terms) => terms.push(number),
                    None => totals.push(vec![number]),
                }
            }
        }
        // In `Total 7 leagues`, the thing that is counted is a unit.
        if totals.is_empty() && self.names_measure() {
            totals = counts_of_things;
        }
        if let Some(word) =
            words(self.0).filter(|word| !is_unit(word)).last().filter(|_| !self.has_number())
        {
            let value =
                NUMBERS.split_ascii_whitespace().position(|name| name.eq_ignore_ascii_case(word));
            totals.extend(value.map(|value| vec![value.to_string()]));
        }
        claims.totals.extend(totals);
    }
}
