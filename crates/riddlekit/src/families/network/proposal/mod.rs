//! Reading a proposed tree: pairs or chains of the network's places, in any usual list, or as `solve`
//! prints them.

mod pairing;
mod words;

use std::cell::OnceCell;

use rustc_hash::FxHashMap;
use serde_json::Value;

use self::pairing::{Item, State};
use self::words::{after_cost, is_number, pair, parts, word_ends};
use super::puzzle::{Edge, Graph, Network, Route};
use super::read::{name, unit};
use crate::base::text::{plain, quoted};

/// How far after the word "total" its number may come.
const MOST_LEAD_BYTES: usize = 60;

/// Words that name nothing.
const FILLERS: &str = "from and then the route routes edge edges tree is are cost weight";

pub enum Fault {
    Unreadable(String),
    UnknownPlace(String),
}

#[derive(Default)]
pub struct Proposal {
    pub pairs: Vec<(u32, u32)>,
    /// The number after the word "total".
    pub total: Option<String>,
}

pub fn read(graph: &Graph, text: &str) -> Result<Proposal, Fault> {
    let mut reader = Reader { graph, folded: OnceCell::new(), proposal: Proposal::default() };
    match serde_json::from_str(text) {
        Ok(json @ (Value::Array(_) | Value::Object(_))) => reader.json(&json)?,
        _ => {
            if let Err(fault) = reader.lines(text) {
                return table(graph, text).ok_or(fault);
            }
        }
    }
    Ok(reader.proposal)
}

/// The routes of a table that has been through a spreadsheet, with titles or other columns.
fn table(graph: &Graph, text: &str) -> Option<Proposal> {
    let has_ends = |line: &str| ["from", "to"].iter().all(|it| line.to_lowercase().contains(it));
    let table: Network = text.lines().take(10).any(has_ends).then(|| text.parse().ok())??;
    let ends =
        |it: Edge| Some(Route::new(graph.names.find(it.from)?, graph.names.find(it.to)?, 0).ends());
    let pairs = table.routes().map(ends).collect::<Option<Vec<_>>>()?;
    (table.warnings().is_empty() && !pairs.is_empty()).then_some(Proposal { pairs, total: None })
}

fn unknown(word: &str) -> Fault {
    Fault::UnknownPlace(format!("there is no place {}", quoted(word)))
}

struct Reader<'a> {
    graph: &'a Graph,
    /// The places by their names in lower case, where only one has that.
    folded: OnceCell<FxHashMap<String, Option<u32>>>,
    proposal: Proposal,
}

impl Reader<'_> {
    fn add(&mut self, from: u32, to: u32) {
        self.proposal.pairs.push(Route::new(from, to, 0).ends());
    }

    fn json(&mut self, json: &Value) -> Result<(), Fault> {
        let edges = json.get("edges").unwrap_or(json).as_array();
        for edge in edges.ok_or_else(|| Fault::Unreadable("its JSON has no `edges`".into()))? {
            let place = |key: &str, index: usize| {
                let end = edge.get(key).unwrap_or(&edge[index]);
                let word = end.as_str().map_or_else(|| end.to_string(), str::to_owned);
                let names = &self.graph.names;
                names.find(&word).or_else(|| names.find(&name(&word))).ok_or_else(|| unknown(&word))
            };
            self.add(place("from", 0)?, place("to", 1)?);
        }
        Ok(())
    }

    fn lines(&mut self, text: &str) -> Result<(), Fault> {
        let is_fence = |rest: &str| rest.bytes().all(|byte| byte.is_ascii_lowercase());
        let is_aside =
            |line: &&str| line.starts_with('#') || line.strip_prefix("```").is_some_and(is_fence);
        for line in text.split(['\n', '\r']).map(str::trim).filter(|line| !is_aside(line)) {
            let opening = line.trim_start_matches(['"', '|', ' ', '*']).get(..4);
            let may_be_heading = opening.is_some_and(|it| it.eq_ignore_ascii_case("from"));
            match self.line(&name(line)) {
                Err(_)
                    if may_be_heading
                        && self.proposal.pairs.is_empty()
                        && !self.names_any(line) => {}
                read => read?,
            }
        }
        Ok(())
    }

    fn names_any(&self, line: &str) -> bool {
        let find = |name: &str| self.graph.names.find(name);
        line.split(parts).any(|word| find(word).is_some() || pair(word, find).is_some())
    }

    fn line(&mut self, line: &str) -> Result<(), Fault> {
        let unpaired = || Fault::Unreadable(format!("{} is not pairs of places", quoted(line)));
        let (mut rest, mut state, mut routes) = (line, State::Between, 0);
        while !rest.is_empty() {
            let item;
            (item, rest) = self.item(rest, routes > 0 && !matches!(state, State::Open { .. }))?;
            let route;
            (state, route) = state.after(item).ok_or_else(unpaired)?;
            let Some((from, to)) = route else { continue };
            self.add(from, to);
            (rest, routes) = (after_cost(rest).unwrap_or(rest), routes + 1);
            // In `1-2 - 4`, the number that stands apart is a cost.
            if self.is_numbered(to) && rest.starts_with(" -") {
                state = State::Between;
            }
        }
        match state {
            // Where places are numbers, the third of three is a cost.
            State::Open { from, .. } if routes != 1 || !self.is_numbered(from) => Err(unpaired()),
            _ => Ok(()),
        }
    }

    fn is_numbered(&self, place: u32) -> bool {
        self.graph.names.get(place).parse::<u64>().is_ok()
    }

    /// The item that a text starts with, and the text after it.
    fn item<'t>(&mut self, text: &'t str, may_be_cost: bool) -> Result<(Item, &'t str), Fault> {
        let (ends, first) = (word_ends(text), text.chars().next().unwrap_or_default());
        let longest = |find: &dyn Fn(&str) -> Option<u32>| {
            ends.iter()
                .rev()
                .find_map(|&end| Some((Item::Place(find(&text[..end])?), &text[end..])))
        };
        let (word, rest) = text.split_at(ends[0]);
        let is_whole = word.bytes().all(|byte| byte.is_ascii_digit());
        // `2.` and `2)` number the items of a list.
        if is_whole
            && rest.starts_with(['.', ')'])
            && rest[1..].starts_with(' ')
            && self.is_next(word)
        {
            return Ok((Item::Gap, &rest[1..]));
        }
        if let Some(found) = longest(&|name| self.graph.names.find(name)) {
            return Ok(found);
        }
        if first == '.' && !word[1..].starts_with(char::is_numeric) {
            return Ok((Item::Gap, text.trim_start_matches('.')));
        }
        if parts(first) {
            let item = match plain(first) {
                '-' | '>' | '→' | '↔' => Item::Link,
                ' ' | '<' | '"' | '\'' | '*' | '`' => Item::Space,
                _ => Item::Gap,
            };
            return Ok((item, &text[first.len_utf8()..]));
        }
        if let Some(pair) = pair(word, |letter| self.graph.names.find(letter)) {
            return Ok((pair, rest));
        }
        let lower = word.to_lowercase();
        let item = match lower.as_str() {
            "to" => Item::Link,
            "total" => return Ok((Item::Gap, self.total(rest).unwrap_or(rest))),
            _ if may_be_cost && (is_number(word) || unit(word).is_some()) => Item::Gap,
            _ => {
                let is_filler = FILLERS.split(' ').any(|it| it == lower).then_some(Item::Gap);
                let other = || is_filler.or_else(|| pair(word, |it| self.in_any_case(it)));
                let found = longest(&|name| self.in_any_case(name));
                return found.or_else(|| Some((other()?, rest))).ok_or_else(|| unknown(word));
            }
        };
        Ok((item, rest))
    }

    /// Whether a number could be that of the next route in a list, and is not a place.
    fn is_next(&self, number: &str) -> bool {
        number.parse() == Ok(self.proposal.pairs.len() + 1)
            && self.graph.names.find(number).is_none()
    }

    fn in_any_case(&self, name: &str) -> Option<u32> {
        let folded = self.folded.get_or_init(|| {
            let mut folded = FxHashMap::default();
            for (name, place) in self.graph.names.iter().zip(0..) {
                folded
                    .entry(name.to_lowercase())
                    .and_modify(|it| *it = None)
                    .or_insert(Some(place));
            }
            folded
        });
        *folded.get(&name.to_lowercase())?
    }

    /// Notes the number that follows "total" and some words, and gives the text after it and its unit.
    fn total<'t>(&mut self, text: &'t str) -> Option<&'t str> {
        let lead = text.bytes().take(MOST_LEAD_BYTES).position(|byte| byte.is_ascii_digit());
        let (lead, text) = text.split_at(lead.filter(|&at| !self.names_any(&text[..at]))?);
        let is_sum = |symbol: char| symbol.is_ascii_digit() || ".,/+=".contains(symbol);
        // It may be worked out, as in `1 + 2 = 3`.
        let mut rest = text.trim_start_matches(is_sum);
        while let Some(more) = [" + ", " = "].iter().find_map(|sign| rest.strip_prefix(sign)) {
            rest = more.trim_start_matches(is_sum);
        }
        let worked = text[..text.len() - rest.len()].trim_end_matches([',', '.']);
        let number = worked.rsplit('=').next().unwrap_or_default().trim();
        let sign = if lead.ends_with('-') && worked == number { "-" } else { "" };
        self.proposal.total = (!number.contains('+')).then(|| format!("{sign}{number}"));
        let rest = &text[worked.len()..];
        let after_word = rest.trim_start().trim_start_matches(char::is_alphabetic);
        Some(match rest.starts_with(", for ") {
            true => "",
            false if self.names_any(&rest[..rest.len() - after_word.len()]) => rest,
            false => after_word,
        })
    }
}
