//! What a working says of its routes: the decisions, the costs and totals, and the start.

use super::Working;
use super::decision::{self, Choice, Cue, Decision};
use super::lex::{Kind, Token};
use super::vocabulary::{Meaning, meaning};
use crate::network::graph::Route;
use crate::network::proposal::Claims;
use crate::network::proposal::claims::{Figure, RunningTotal, Setting};
use crate::network::proposal::statement::Statement;
use crate::network::proposal::words::{MEASURES, is_one_of};

/// A word bears on another that is at most this many words on, as "not" does in "does not make a cycle".
const REACH: usize = 4;

/// The working, and whether it has words of no meaning here.
pub fn read(tokens: &[Token]) -> (Working, bool) {
    let mut reader = Reader::default();
    let mut rest = tokens;
    while let [token, after @ ..] = rest {
        rest = match token.kind {
            Kind::Route(from, to) => reader.route(from, to, after),
            Kind::Sign(sign) => {
                reader.sign(sign);
                after
            }
            _ => reader.word(token, after),
        };
    }
    let Reader { working, cues, has_prose, .. } = reader;
    (Working { fates: decision::fates(&cues), ..working }, has_prose)
}

#[derive(Default)]
struct Reader {
    working: Working,
    cues: Vec<Cue>,
    /// What the present sentence has had since its last route.
    remark: String,
    /// Whether the clause has gone on to other routes than the last.
    is_about_others: bool,
    has_prose: bool,
}

impl Reader {
    /// Notes a route and any cost after it, and gives the tokens that are left.
    fn route<'t>(&mut self, from: u32, to: u32, after: &'t [Token]) -> &'t [Token] {
        self.end_remark();
        self.is_about_others = false;
        let route = self.working.pairs.len();
        self.working.pairs.push(Route::new(from, to, 0).ends());
        self.cues.push(Cue::Route);
        let leads_to_cost = |token: &&Token| {
            token.is_sign("(:=,")
                || matches!(token.kind, Kind::Link { .. })
                || token
                    .word()
                    .is_some_and(|word| is_one_of(word, MEASURES) || is_one_of(word, "with of"))
        };
        let (lead, rest) =
            after.split_at(after.iter().take(REACH).take_while(leads_to_cost).count());
        match rest {
            [_, next, ..] if next.is_sign("+") || next.word().is_some_and(is_plural) => after,
            [cost, rest @ ..] if cost.is_number() => {
                let is_bracketed = lead.iter().any(|token| token.is_sign("("));
                let setting = if is_bracketed { Setting::InBrackets } else { Setting::Bare };
                self.working.claims.figures.push(Figure {
                    route,
                    text: cost.text.clone(),
                    setting,
                });
                match rest {
                    [close, rest @ ..] if is_bracketed && close.is_sign(")") => rest,
                    _ => rest,
                }
            }
            _ => after,
        }
    }

    fn sign(&mut self, sign: char) {
        self.cues.extend(match sign {
            ',' => Some(Cue::Comma),
            ';' | '.' | '\n' => Some(Cue::Stop),
            ':' => Some(Cue::Colon),
            '(' => Some(Cue::Open),
            ')' => Some(Cue::Close),
            _ => None,
        });
        self.is_about_others &= !",;.\n".contains(sign);
        if ";.\n".contains(sign) {
            self.end_remark();
        } else {
            self.remark.extend([sign, ' ']);
        }
    }

    /// Notes a token that is no route and no sign, and gives the tokens that are left.
    fn word<'t>(&mut self, token: &Token, after: &'t [Token]) -> &'t [Token] {
        self.remark.extend([&token.text, " "]);
        let Some(word) = token.word() else { return after };
        let words = after.iter().take(REACH).map_while(|token| match token.kind {
            Kind::Place { is_exact: true, .. } => Some(None),
            _ => token.word().map(meaning),
        });
        let next =
            words.enumerate().find_map(|(index, meaning)| Some((meaning?, &after[index + 1..])));
        let is_denial = word.eq_ignore_ascii_case("no") || meaning(word) == Some(Meaning::Not);
        match (meaning(word), next) {
            (None, _) => self.has_prose = true,
            (_, Some((Meaning::Cycle, rest))) if is_denial => return rest,
            (Some(Meaning::Not), Some((Meaning::Decision(denied), rest))) => {
                self.decide(Decision { choice: denied.choice.opposite(), ..denied }, rest);
                return rest;
            }
            (Some(Meaning::Not), _) => {
                self.decide(Decision { choice: Choice::Reject, leads: true }, after)
            }
            (Some(Meaning::Decision(decision)), _) => self.decide(decision, after),
            (Some(Meaning::Cycle), _) => {
                self.has_prose = true;
                self.cues.extend((!self.is_about_others).then_some(Cue::Cycle));
            }
            (Some(Meaning::Options), _) => self.cues.push(Cue::Options),
            (Some(Meaning::Others), _) => self.is_about_others = true,
            (Some(Meaning::And), _) => self.cues.push(Cue::And),
            (Some(Meaning::Start), _) => self.note_start(after),
        }
        after
    }

    /// A decision about other routes counts only if it goes on to name one.
    fn decide(&mut self, decision: Decision, after: &[Token]) {
        let clause = || after.iter().take(2 * REACH).take_while(|token| !token.is_sign(",;.\n"));
        let mut words = clause().take(REACH).map_while(Token::word);
        let is_about_others =
            self.is_about_others || words.any(|word| meaning(word) == Some(Meaning::Others));
        if !is_about_others || clause().any(Token::is_route) {
            self.cues.push(Cue::Decision(decision));
        }
    }

    fn note_start(&mut self, after: &[Token]) {
        let is_filler = |token: &&Token| {
            token.is_sign(":=")
                || token
                    .word()
                    .is_some_and(|word| is_one_of(word, "at from with vertex node place"))
        };
        if self.working.pairs.is_empty() && self.working.start.is_none() {
            self.working.start =
                after.iter().take(REACH).find(|token| !is_filler(token)).and_then(Token::place);
        }
    }

    /// The numbers of a remark count if it calls them a total, or if it has next to nothing else.
    fn end_remark(&mut self) {
        let remark = std::mem::take(&mut self.remark);
        let statement = Statement(&remark);
        let routes = self.working.pairs.len();
        if statement.names_total()
            || routes > 0 && (statement.names_measure() || statement.is_short())
        {
            let mut stated = Claims::default();
            statement.note_in(&mut stated);
            let totals = stated.totals.into_iter().map(|terms| RunningTotal { routes, terms });
            self.working.claims.running_totals.extend(totals);
        }
    }
}

/// Whether a word after a number makes it a count, as in `4 edges`.
fn is_plural(word: &str) -> bool {
    is_one_of(word, "routes edges arcs places vertices nodes")
}
