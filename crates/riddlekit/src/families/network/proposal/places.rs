//! Finding a network's places in the text of an answer.

use std::cell::OnceCell;

use rustc_hash::FxHashMap;

use super::words::{is_link, pair, separates, word_ends};
use crate::network::graph::Graph;

pub struct Places<'a> {
    graph: &'a Graph,
    /// The places by their names in lower case, where only one has that.
    folded: OnceCell<FxHashMap<String, Option<u32>>>,
}

/// The longest name that a text starts with, and the text after it.
fn longest(text: &str, find: impl Fn(&str) -> Option<u32>) -> Option<(u32, &str)> {
    word_ends(text).into_iter().rev().find_map(|end| Some((find(&text[..end])?, &text[end..])))
}

impl<'a> Places<'a> {
    pub fn of(graph: &'a Graph) -> Self {
        Self { graph, folded: OnceCell::new() }
    }

    pub fn names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.graph.names.iter()
    }

    pub fn exact(&self, name: &str) -> Option<u32> {
        self.graph.names.find(name)
    }

    pub fn in_any_case(&self, name: &str) -> Option<u32> {
        let folded = self.folded.get_or_init(|| {
            let mut folded = FxHashMap::default();
            for (name, place) in self.graph.names.iter().zip(0..) {
                folded
                    .entry(name.to_lowercase())
                    .and_modify(|only| *only = None)
                    .or_insert(Some(place));
            }
            folded
        });
        *folded.get(&name.to_lowercase())?
    }

    pub fn name(&self, place: u32) -> &str {
        self.graph.names.get(place)
    }

    pub fn is_numbered(&self, place: u32) -> bool {
        self.name(place).parse::<u64>().is_ok()
    }

    pub fn at_start<'t>(&self, text: &'t str) -> Option<(u32, &'t str)> {
        longest(text, |name| self.exact(name))
    }

    pub fn at_start_in_any_case<'t>(&self, text: &'t str) -> Option<(u32, &'t str)> {
        longest(text, |name| self.in_any_case(name))
    }

    /// Whether a word of a text is a place that is no number, or a pair of places.
    pub fn names_any(&self, text: &str) -> bool {
        let is_place = |word| self.exact(word).is_some_and(|place| !self.is_numbered(place));
        text.split(separates)
            .any(|word| is_place(word) || pair(word, |name| self.exact(name)).is_some())
    }

    /// Whether a route starts here. A number, or a name in another case, needs a link to show that.
    pub fn starts_route(&self, text: &str) -> bool {
        let is_named = self.at_start(text).is_some_and(|(place, _)| !self.is_numbered(place));
        let is_linked = |(_, rest): (u32, &str)| {
            let other = rest.strip_prefix(is_link).map(|other| other.trim_start_matches(is_link));
            other.is_some_and(|other| self.at_start_in_any_case(other).is_some())
        };
        is_named
            || pair(&text[..word_ends(text)[0]], |name| self.exact(name)).is_some()
            || self.at_start_in_any_case(text).is_some_and(is_linked)
    }
}
