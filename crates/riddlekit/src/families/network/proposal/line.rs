//! Reading one line of an answer.

use super::claims::Setting;
use super::pairing::{Item, State};
use super::statement::Statement;
use super::words::{
    FILLERS, MEASURES, TOTALS, figure, is_link, is_one_of, is_sum, is_unit, marked_cost, pair,
    separates, word_ends,
};
use super::{Fault, Reader, unknown};
use crate::base::text::{plain, quoted};

impl Reader<'_> {
    pub(super) fn line(&mut self, line: &str) -> Result<(), Fault> {
        let unpaired = || Fault::Unreadable(format!("{} is not pairs of places", quoted(line)));
        let mut rest = without_step_label(line);
        let mut state = State::Between;
        let mut routes = 0;
        self.awaits_figure = false;
        self.has_words = false;
        while !rest.is_empty() {
            let is_spaced = !line[..line.len() - rest.len()].ends_with(char::is_alphanumeric);
            let item;
            (item, rest) = self.item(rest, state, routes > 0, is_spaced)?;
            let route;
            (state, route) = state.after(item).ok_or_else(unpaired)?;
            let Some((from, to)) = route else { continue };
            self.add(from, to);
            routes += 1;
            if let Some((cost, after)) = marked_cost(rest) {
                let is_bracketed = rest.trim_start().starts_with('(');
                self.note_figure(
                    cost,
                    if is_bracketed { Setting::InBrackets } else { Setting::Bare },
                );
                rest = after;
            }
            // In `1-2 - 4`, the number that stands apart is a cost.
            if self.places.is_numbered(to) && rest.starts_with(" -") {
                state = State::Between;
            }
        }
        match state {
            // Where places are numbers, the third of three is a cost.
            State::Open { from, .. } if routes == 1 && self.places.is_numbered(from) => {
                self.note_figure(self.places.name(from).to_owned(), Setting::Bare);
                Ok(())
            }
            State::Open { .. } => Err(unpaired()),
            _ => Ok(()),
        }
    }

    /// The item that a text starts with, and the text after it.
    fn item<'t>(
        &mut self,
        text: &'t str,
        state: State,
        has_route: bool,
        is_spaced: bool,
    ) -> Result<(Item, &'t str), Fault> {
        let (word, rest) = text.split_at(word_ends(text)[0]);
        let first = text.chars().next().unwrap_or_default();
        let is_open = matches!(state, State::Open { .. });
        // `2.` and `2)` number the items of a list.
        if !self.awaits_figure
            && (rest.starts_with(". ") || rest.starts_with(") "))
            && self.is_next(word)
        {
            return Ok((Item::Gap, &rest[1..]));
        }
        let place = self.places.at_start(text).filter(|_| !is_article(word, rest));
        if !is_open && let Some((number, after)) = figure(text) {
            let is_negative = number.starts_with('-');
            let is_whole_word =
                !after.starts_with(char::is_alphabetic) || is_unit(&after[..word_ends(after)[0]]);
            let is_cost = match place {
                Some(_) => self.awaits_figure && !self.places.starts_route(text),
                None => {
                    (has_route || self.awaits_figure)
                        && is_whole_word
                        && (is_spaced || !is_negative)
                }
            };
            if is_sum(after) {
                return Ok((Item::Gap, self.note_statement(text)));
            }
            if is_cost && !after.starts_with(is_link) && !self.counts_things(after) {
                self.awaits_figure = false;
                self.note_figure(number, Setting::Bare);
                return Ok((Item::Gap, after));
            }
        }
        if let Some((place, rest)) = place {
            self.awaits_figure = false;
            return Ok((Item::Place(place), rest));
        }
        if first == '.' && !word[1..].starts_with(char::is_numeric) {
            self.is_stopped = true;
            return Ok((Item::Gap, text.trim_start_matches('.')));
        }
        if separates(first) || first == '+' {
            self.awaits_figure |= matches!(plain(first), '=' | '≈') && !is_open;
            let item = match plain(first) {
                link if is_link(link) => Item::Link,
                ' ' | '<' | '"' | '\'' | '*' | '`' => Item::Space,
                _ => Item::Gap,
            };
            return Ok((item, &text[first.len_utf8()..]));
        }
        self.word(text, word, state)
    }

    /// The item for a word that is not exactly the name of a place.
    fn word<'t>(
        &mut self,
        text: &'t str,
        word: &str,
        state: State,
    ) -> Result<(Item, &'t str), Fault> {
        let rest = &text[word.len()..];
        if let Some(pair) = pair(word, |letter| self.places.exact(letter)) {
            return Ok((pair, rest));
        }
        if word.eq_ignore_ascii_case("to") {
            return Ok((Item::Link, rest));
        }
        if is_one_of(word, TOTALS) && !self.places.starts_route(text) {
            return Ok((Item::Gap, self.note_statement(text)));
        }
        let is_open = matches!(state, State::Open { .. });
        if is_article(word, rest)
            || is_unit(word) && self.follows_routes && !is_open && !rest.starts_with(is_link)
        {
            return Ok((Item::Gap, rest));
        }
        if let Some((place, rest)) = self.places.at_start_in_any_case(text) {
            return Ok((Item::Place(place), rest));
        }
        if is_one_of(word, FILLERS) || is_one_of(word, MEASURES) {
            self.awaits_figure |= is_one_of(word, MEASURES);
            self.has_words = true;
            return Ok((Item::Gap, rest));
        }
        if let Some(pair) = pair(word, |letter| self.places.in_any_case(letter)) {
            return Ok((pair, rest));
        }
        let after_link = rest.trim_start().strip_prefix(is_link).or(rest.strip_prefix(" to "));
        let leads_to_place = |other: &str| {
            let other = other.trim_start_matches(|symbol| symbol == ' ' || is_link(symbol));
            other.starts_with(char::is_uppercase) || self.places.at_start(other).is_some()
        };
        let is_linked = matches!(state, State::Open { is_linked: true, .. } | State::Chained(_))
            || after_link.is_some_and(leads_to_place);
        let (statement, after) = self.statement(text);
        let stands_alone = after.is_empty() || after.starts_with('.');
        let is_about_routes = self.follows_routes && (statement.is_short() || self.has_words);
        let is_understood = statement.names_measure()
            || stands_alone && (statement.is_sentence() || is_about_routes);
        if is_open || is_linked || !statement.has_number() || !is_understood {
            return Err(unknown(word, is_linked));
        }
        // Before the routes, a number is about them only if it is called their total or leads up to them.
        if self.follows_routes || statement.names_total() || !stands_alone {
            statement.note_in(&mut self.proposal.claims);
        }
        self.has_words = true;
        Ok((Item::Gap, after))
    }

    /// Whether the text after a number makes it a count, as in `3 routes`.
    fn counts_things(&self, after: &str) -> bool {
        let noun = after.strip_prefix(' ').and_then(|rest| rest.split([' ', ',', '.', ')']).next());
        noun.is_some_and(|noun| {
            noun.len() > 3
                && noun.ends_with('s')
                && !is_unit(noun)
                && self.places.in_any_case(noun).is_none()
        })
    }

    fn note_statement<'t>(&mut self, text: &'t str) -> &'t str {
        let (statement, after) = self.statement(text);
        statement.note_in(&mut self.proposal.claims);
        self.has_words = true;
        after
    }

    /// The text up to the end of its sentence or the next route, and the text after that.
    fn statement<'t>(&self, text: &'t str) -> (Statement<'t>, &'t str) {
        let ends = |&(at, symbol): &(usize, char)| {
            let (before, rest) = text.split_at(at);
            match symbol {
                // The stops of `d.p.` and `approx.` end no sentence.
                '.' => rest[1..]
                    .strip_prefix(' ')
                    .is_some_and(|next| next.starts_with(char::is_uppercase)),
                ':' => before.ends_with(char::is_numeric) && !rest[1..].trim().is_empty(),
                _ => {
                    !separates(symbol)
                        && before.ends_with(separates)
                        && self.places.starts_route(rest)
                }
            }
        };
        let end = text.char_indices().skip(1).find(ends).map_or(text.len(), |(at, _)| at);
        (Statement(&text[..end]), &text[end..])
    }

    /// Whether a number could be that of the next route in a list, and is not a place.
    fn is_next(&self, number: &str) -> bool {
        number.parse() == Ok(self.proposal.pairs.len() + 1) && self.places.exact(number).is_none()
    }
}

/// Whether a word is the "a" of "a total of", and not the place A.
fn is_article(word: &str, rest: &str) -> bool {
    let next = rest.strip_prefix(' ').and_then(|rest| rest.split(' ').next());
    word.eq_ignore_ascii_case("a")
        && next.is_some_and(|next| is_one_of(next, "total minimum maximum spanning tree"))
        || word == "a" && rest.starts_with(' ') && rest.split(' ').nth(2) == Some("of")
}

/// A line without a label such as `Step 2:`.
fn without_step_label(line: &str) -> &str {
    let number = line.strip_prefix("Step ").filter(|rest| rest.starts_with(char::is_numeric));
    let rest = number.and_then(|rest| rest.trim_start_matches(char::is_numeric).strip_prefix(':'));
    rest.unwrap_or(line)
}
