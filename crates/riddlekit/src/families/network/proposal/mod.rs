//! Reading a proposed tree: pairs or chains of the network's places, in any usual list, or as `solve`
//! prints them, and the numbers that it states about them.

mod claims;
mod line;
mod pairing;
mod places;
mod statement;
mod words;
pub mod working;

use serde_json::Value;

pub use self::claims::{Claims, agrees};
use self::claims::{Figure, Setting};
pub use self::places::Places;
use self::statement::Statement;
use self::words::{MEASURES, TOTALS, figure, is_one_of};
use super::graph::{Network, Route};
use super::read::name;
use crate::base::answer::without_latex;
use crate::base::text::quoted;

pub enum Fault {
    Unreadable(String),
    UnknownPlace {
        message: String,
        /// Whether the word stands where a place does, as in `York-Leeds`. Any other may be prose.
        is_linked: bool,
    },
}

#[derive(Default)]
pub struct Proposal {
    pub pairs: Vec<(u32, u32)>,
    pub claims: Claims,
}

pub fn read(places: &Places, text: &str) -> Result<Proposal, Fault> {
    if let Ok(json @ (Value::Array(_) | Value::Object(_))) = serde_json::from_str(text) {
        let edges = json.get("edges").unwrap_or(&json).as_array();
        let edges = edges.ok_or_else(|| Fault::Unreadable("its JSON has no `edges`".into()))?;
        if edges.iter().any(|edge| edge.get("accepted") == Some(&Value::Bool(false))) {
            return Err(Fault::Unreadable("it is a working, and not a tree".into()));
        }
        return read_json(places, &json, edges);
    }
    let mut reader = Reader::new(places);
    // A name may have a backslash in it, so LaTeX is only the second guess.
    let read = reader.lines(text).or_else(|fault| {
        reader = Reader::new(places);
        if text.contains(['\\', '$']) {
            reader.lines(&without_latex(text).replace('$', " "))
        } else {
            Err(fault)
        }
    });
    read.map(|()| reader.proposal).or_else(|fault| table(places, text).ok_or(fault))
}

/// `edges` are the routes within `json`.
fn read_json(places: &Places, json: &Value, edges: &[Value]) -> Result<Proposal, Fault> {
    let mut reader = Reader::new(places);
    reader.json(json, edges).map(|()| reader.proposal)
}

/// Whether a line could be part of an answer: routes, a table's heading, or a number about them.
pub fn is_notation(places: &Places, line: &str) -> bool {
    let mut reader = Reader { follows_routes: true, ..Reader::new(places) };
    match reader.lines(&without_latex(line).replace('$', " ")) {
        Ok(()) => {
            let Proposal { pairs, claims } = reader.proposal;
            !pairs.is_empty() || claims.len() > 0 || line.contains('|') || is_heading(line)
        }
        Err(Fault::UnknownPlace { is_linked, .. }) => is_linked && !reader.has_words,
        Err(Fault::Unreadable(_)) => false,
    }
}

fn is_heading(line: &str) -> bool {
    let opening = line.trim_start_matches(['"', '|', ' ', '*']).get(..4);
    opening.is_some_and(|opening| opening.eq_ignore_ascii_case("from"))
}

/// The routes of a table that has been through a spreadsheet, with titles or other columns.
fn table(places: &Places, text: &str) -> Option<Proposal> {
    let has_ends = |line: &str| ["from", "to"].iter().all(|end| line.to_lowercase().contains(end));
    let table: Network = text.lines().take(10).any(has_ends).then(|| text.parse().ok())??;
    let mut reader = Reader::new(places);
    for edge in table.routes() {
        reader.add(places.exact(edge.from)?, places.exact(edge.to)?);
        reader.note_figure(edge.cost.to_string(), Setting::Bare);
    }
    for row in text.lines().filter(|row| Statement(row).names_total() && !places.names_any(row)) {
        let cells = row.replace([';', '\t'], " ; ").replace(",,", " ; ");
        Statement(&cells).note_in(&mut reader.proposal.claims);
    }
    (table.warnings().is_empty() && !reader.proposal.pairs.is_empty()).then_some(reader.proposal)
}

fn unknown(word: &str, is_linked: bool) -> Fault {
    Fault::UnknownPlace { message: format!("there is no place {}", quoted(word)), is_linked }
}

struct Reader<'a> {
    places: &'a Places<'a>,
    proposal: Proposal,
    /// Whether routes have come before, so that any number is about them.
    follows_routes: bool,
    /// Whether a full stop has come since the last route.
    is_stopped: bool,
    /// Whether a number that comes next is a cost, even if a place has that name.
    awaits_figure: bool,
    /// Whether the present line has words besides its routes.
    has_words: bool,
}

impl<'a> Reader<'a> {
    fn new(places: &'a Places<'a>) -> Self {
        Self {
            places,
            proposal: Proposal::default(),
            follows_routes: false,
            is_stopped: false,
            awaits_figure: false,
            has_words: false,
        }
    }

    fn add(&mut self, from: u32, to: u32) {
        self.proposal.pairs.push(Route::new(from, to, 0).ends());
        self.follows_routes = true;
        self.is_stopped = false;
    }

    /// A number before all routes is their total.
    fn note_figure(&mut self, text: String, setting: Setting) {
        let setting = if self.is_stopped { Setting::AfterFullStop } else { setting };
        match self.proposal.pairs.len().checked_sub(1) {
            Some(route) => self.proposal.claims.figures.push(Figure { route, text, setting }),
            None => self.proposal.claims.totals.push(vec![text]),
        }
    }

    fn json(&mut self, json: &Value, edges: &[Value]) -> Result<(), Fault> {
        let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        let amounts = |object: &Value| -> Vec<String> {
            let is_amount = |key: &str| {
                key.split('_').any(|word| is_one_of(word, TOTALS) || is_one_of(word, MEASURES))
            };
            let entries = object.as_object().into_iter().flatten();
            entries.filter(|(key, _)| is_amount(key)).map(|(_, value)| text(value)).collect()
        };
        for edge in edges {
            if let Some(route) = edge.as_str() {
                self.lines(route)?;
                continue;
            }
            let place = |key: &str, index: usize| {
                let word = text(edge.get(key).unwrap_or(&edge[index]));
                let place = self.places.exact(&word).or_else(|| self.places.exact(&name(&word)));
                place.ok_or_else(|| unknown(&word, true))
            };
            self.add(place("from", 0)?, place("to", 1)?);
            let third = edge.get(2).filter(|cost| !cost.is_object()).map(text);
            for cost in amounts(edge).into_iter().chain(third) {
                self.note_figure(cost, Setting::InBrackets);
            }
        }
        self.proposal.claims.totals.extend(amounts(json).into_iter().map(|total| vec![total]));
        self.proposal
            .claims
            .place_counts
            .extend(json.get("nodes").filter(|nodes| nodes.is_u64()).map(text));
        Ok(())
    }

    fn lines(&mut self, text: &str) -> Result<(), Fault> {
        let is_language = |name: &str| name.bytes().all(|byte| byte.is_ascii_lowercase());
        let is_fence = |line: &&str| line.strip_prefix("```").is_some_and(is_language);
        // A remark may separate the routes from their total. Anywhere else, it is text around the answer.
        let mut remark: Option<(Fault, usize, usize)> = None;
        for line in text.split(['\n', '\r']).map(str::trim).filter(|line| !is_fence(line)) {
            if line.starts_with('#') && self.places.at_start(line).is_none() {
                if Statement(line).names_measure() && !self.places.names_any(line) {
                    Statement(line).note_in(&mut self.proposal.claims);
                }
                continue;
            }
            // What `solve` prints around its table is known, even if a place is called Total or Cost.
            let summary = line.strip_prefix("Total ").and_then(figure);
            if summary.is_some_and(|(_, rest)| rest.starts_with(", for ")) {
                Statement(line).note_in(&mut self.proposal.claims);
                continue;
            }
            let cells = line.split([' ', ',']).filter(|cell| !cell.is_empty());
            if self.proposal.pairs.is_empty()
                && cells.map(str::to_ascii_lowercase).eq(["from", "to", "cost"])
            {
                continue;
            }
            let may_be_heading = is_heading(line) && self.proposal.pairs.is_empty();
            match self.line(&name(line)) {
                Err(_) if may_be_heading && !self.places.names_any(line) => {}
                Err(fault @ Fault::UnknownPlace { is_linked: false, .. })
                    if self.is_remark(line) =>
                {
                    remark.get_or_insert((
                        fault,
                        self.proposal.pairs.len(),
                        self.proposal.claims.len(),
                    ));
                }
                read => read?,
            }
        }
        let Some((fault, routes_before, claims_before)) = remark else { return Ok(()) };
        let Proposal { pairs, claims } = &self.proposal;
        let separates = match routes_before {
            0 => claims_before > 0 && !pairs.is_empty(),
            _ => routes_before == pairs.len() && claims_before < claims.len(),
        };
        if separates { Ok(()) } else { Err(fault) }
    }

    fn is_remark(&self, line: &str) -> bool {
        line.ends_with(['.', ':', '!'])
            && !Statement(line).has_number()
            && !self.places.names_any(line)
    }
}
