//! Reading the working of Kruskal's or Prim's algorithm. People write it with reasons and remarks, so
//! words that mean nothing here are passed over. What is left is every route in its order.
//!
//! [`tables`] become lines, and [`lex`] makes tokens of those. [`routes`] finds the routes among the
//! places, and [`reader`] what is said of each, which [`decision`] settles.

mod decision;
mod lex;
mod reader;
mod routes;
mod tables;
mod vocabulary;

use serde_json::Value;

pub use self::decision::Fate;
use super::{Claims, Fault, Places, Proposal};

#[derive(Default)]
pub struct Working {
    /// Every route that is named, whether it is a step or not.
    pub pairs: Vec<(u32, u32)>,
    pub fates: Vec<Fate>,
    /// The place that it says it starts from.
    pub start: Option<u32>,
    /// Every place, in the order in which it says they join the tree.
    pub visits: Option<Vec<u32>>,
    /// Whether it ends with its tree listed again.
    pub is_summed_up: bool,
    pub claims: Claims,
}

impl From<Proposal> for Working {
    fn from(Proposal { pairs, claims }: Proposal) -> Self {
        Self { fates: vec![Fate::Taken; pairs.len()], pairs, claims, ..Self::default() }
    }
}

pub fn read(places: &Places, text: &str) -> Result<Working, Fault> {
    if let Ok(json @ (Value::Array(_) | Value::Object(_))) = serde_json::from_str(text) {
        return from_json(places, &json);
    }
    let text = tables::as_lines(places, &lex::with_plain_signs(places, text));
    let (tokens, visits) = routes::find(places, lex::tokens(places, &text)?);
    let (mut working, has_prose) = reader::read(&tokens);
    if working.pairs.is_empty() && visits.is_none() && !text.trim().is_empty() {
        return Err(Fault::Unreadable("there is no route in it".to_owned()));
    }
    working.visits = visits;
    working.pass_over_opening_list(places.names().len());
    if has_prose {
        working.pass_over_repeats();
    }
    working.pass_over_summary();
    Ok(working)
}

fn from_json(places: &Places, json: &Value) -> Result<Working, Fault> {
    let steps = json.get("working").or(json.get("edges")).unwrap_or(json);
    let list = steps.as_array().map_or(&[][..], Vec::as_slice);
    if let Some(lines) = list.iter().map(Value::as_str).collect::<Option<Vec<_>>>() {
        // The bullet keeps a line from being read as JSON again.
        return read(places, &lines.iter().map(|line| format!("* {line}\n")).collect::<String>());
    }
    let mut working = Working::from(super::read_json(places, json, list)?);
    if working.fates.len() != list.len() {
        return Err(Fault::Unreadable("each step of its JSON must be one route".to_owned()));
    }
    for (fate, step) in working.fates.iter_mut().zip(list) {
        if step.get("accepted") == Some(&Value::Bool(false)) {
            *fate = Fate::Rejected;
        }
    }
    Ok(working)
}

impl Working {
    fn indices(&self, fate: Fate) -> Vec<usize> {
        (0..self.fates.len()).filter(|&index| self.fates[index] == fate).collect()
    }

    /// A textbook's working opens with the routes in order. That list has too many for a tree, and
    /// ends where one of them comes again.
    fn pass_over_opening_list(&mut self, places: usize) {
        let mut seen = rustc_hash::FxHashSet::default();
        let Some(length) = self.pairs.iter().position(|pair| !seen.insert(pair)) else { return };
        if length >= places && !self.fates[..length].contains(&Fate::Rejected) {
            self.fates[..length].fill(Fate::Mentioned);
        }
    }

    /// Prose may name a route twice for one step, and may come back to a rejection to give its reason.
    fn pass_over_repeats(&mut self) {
        let mut rejected = rustc_hash::FxHashSet::default();
        for index in 0..self.pairs.len() {
            let (pair, fate) = (self.pairs[index], self.fates[index]);
            let is_as_before = index > 0 && self.pairs[index - 1] == pair;
            if fate == Fate::Rejected && !rejected.insert(pair) {
                self.fates[index] = Fate::Mentioned;
            } else if is_as_before
                && fate != Fate::Mentioned
                && self.fates[index - 1] == Fate::Taken
            {
                self.fates[index - 1] = Fate::Mentioned;
            }
        }
    }

    fn pass_over_summary(&mut self) {
        let taken = self.indices(Fate::Taken);
        let (steps, summary) = taken.split_at(taken.len() / 2);
        let sorted = |indices: &[usize]| {
            let mut pairs: Vec<_> = indices.iter().map(|&index| self.pairs[index]).collect();
            pairs.sort_unstable();
            pairs
        };
        self.is_summed_up = steps.len() > 1 && sorted(steps) == sorted(summary);
        if self.is_summed_up {
            summary.iter().for_each(|&index| self.fates[index] = Fate::Mentioned);
        }
    }
}
