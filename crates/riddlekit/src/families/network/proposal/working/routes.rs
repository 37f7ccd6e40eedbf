//! Finding the routes among a working's tokens. Places also stand in cycles, in remarks and in the order
//! of Prim's visits, and numbers also label steps.

use rustc_hash::FxHashSet;

use super::lex::{Kind, Token};
use super::vocabulary::{Meaning, meaning};
use crate::network::proposal::Places;
use crate::network::proposal::words::is_one_of;

/// The tokens with their routes, and the order of the visits if one is given.
pub fn find(places: &Places, tokens: Vec<Token>) -> (Vec<Token>, Option<Vec<u32>>) {
    let mut tokens = without_cycles(&tokens);
    let visits = take_visits(places.names().len(), &mut tokens);
    let mut tokens = with_routes(&tokens, false);
    // Only where no route is written as one are two places side by side a route.
    if !tokens.iter().any(Token::is_route) {
        tokens = with_routes(&tokens, true);
    }
    (without_labels(&tokens), visits)
}

fn is_word(token: &Token, words: &str) -> bool {
    token.word().is_some_and(|word| is_one_of(word, words))
}

fn without_cycles(tokens: &[Token]) -> Vec<Token> {
    let (mut kept, mut rest, mut is_in_brackets) = (Vec::new(), tokens, false);
    while let [token, after @ ..] = rest {
        kept.push(token.clone());
        rest = after;
        if token.is_sign("()\n") {
            is_in_brackets = token.is_sign("(");
        } else if token.word().and_then(meaning) == Some(Meaning::Cycle) {
            rest = &rest[cycle_length(rest, is_in_brackets)..];
        }
    }
    kept
}

/// How many tokens name a cycle, as `A–B–F–A`, `(A, B, F)` and `with AB and BF` do.
fn cycle_length(tokens: &[Token], is_in_brackets: bool) -> usize {
    let is_opened = tokens.first().is_some_and(|token| token.is_sign("("));
    let (mut length, mut named, mut takes_routes) = (0, 0, is_opened);
    for (index, token) in tokens.iter().enumerate().skip(usize::from(is_opened)) {
        let is_joint = is_word(token, "with through via");
        takes_routes |= is_joint;
        match token.kind {
            Kind::Place { .. } => named += 1,
            Kind::Route(..) if takes_routes => named += 2,
            Kind::Sign(')') if is_opened => {
                length = index + 1;
                break;
            }
            Kind::Sign(',') if is_opened || is_in_brackets => continue,
            Kind::Link { .. } | Kind::Sign(':') => continue,
            _ if is_joint || is_word(token, "and") => continue,
            _ => break,
        }
        length = index + 1;
    }
    if named >= 3 { length } else { 0 }
}

/// Takes out a run of every place, each once. It is an order of visits if it is called an order, if each
/// place has its number as on a matrix, or if it has no routes beside it and is no chain of them.
fn take_visits(count: usize, tokens: &mut Vec<Token>) -> Option<Vec<u32>> {
    let is_joint = |token: &Token| matches!(token.kind, Kind::Link { .. });
    let is_part = |token: &Token| {
        token.place().is_some()
            || token.kind == Kind::Number
            || is_joint(token)
            || token.is_sign(",=()")
    };
    let has_routes = tokens.iter().any(|token| token.is_route() || is_joint(token));
    let (mut start, mut is_called_order) = (0, false);
    for run in tokens.chunk_by(|one, other| is_part(one) && is_part(other)) {
        let mut visits: Vec<u32> = run.iter().filter_map(Token::place).collect();
        if count > 2 && visits.len() == count && FxHashSet::from_iter(&visits).len() == count {
            let numbers = run.iter().filter(|token| token.kind == Kind::Number);
            let numbers: Vec<usize> = numbers.filter_map(|token| token.text.parse().ok()).collect();
            let mut ranked: Vec<_> = numbers.into_iter().zip(visits.clone()).collect();
            ranked.sort_unstable();
            let is_numbered = ranked.iter().map(|&(number, _)| number).eq(1..=count);
            if is_numbered {
                visits = ranked.into_iter().map(|(_, place)| place).collect();
            }
            if is_numbered || is_called_order || !has_routes {
                tokens.drain(start..start + run.len());
                return Some(visits);
            }
        }
        is_called_order = is_called_order && !run[0].is_sign("\n.") || is_word(&run[0], "order");
        start += run.len();
    }
    None
}

fn with_routes(tokens: &[Token], takes_neighbours: bool) -> Vec<Token> {
    let route = |from: &Token, to: &Token| {
        Some(Token { kind: Kind::Route(from.place()?, to.place()?), text: String::new() })
    };
    let is_name = |token: &Token| token.word().and_then(meaning).is_none();
    let (mut kept, mut rest, mut is_in_chain) = (Vec::<Token>::new(), tokens, false);
    while let [first, after @ ..] = rest {
        // In `1-2 - 4`, the number that stands apart is a cost.
        let links = |joint: &Token, to: &Token| match joint.kind {
            Kind::Link { is_tight } => is_tight || is_name(to) && !(is_in_chain && to.is_number()),
            _ => is_word(joint, "to"),
        };
        if let [joint, to, ..] = after
            && let Some(route) = route(first, to).filter(|_| links(joint, to))
        {
            kept.push(route);
            rest = &after[1..];
            is_in_chain = true;
            continue;
        }
        let unlinked = match after {
            _ if is_in_chain => None,
            [from, comma, to, close, ..]
                if first.is_sign("(") && comma.is_sign(",") && close.is_sign(")") =>
            {
                route(from, to).zip(Some(4))
            }
            // Where places are numbers, the third of three is a cost.
            _ if !takes_neighbours || !is_name(first) => None,
            _ if first.is_number() && kept.last().is_some_and(Token::is_route) => None,
            [comma, to, ..] if comma.is_sign(",") => route(first, to).zip(Some(2)),
            [to, ..] => route(first, to).zip(Some(1)),
            [] => None,
        };
        let (token, length) = unlinked.unwrap_or((first.clone(), 0));
        kept.extend((!std::mem::take(&mut is_in_chain)).then_some(token));
        rest = &after[length..];
    }
    kept
}

/// Drops the numbers of steps: one that opens a clause before a route, and each that counts on from it.
fn without_labels(tokens: &[Token]) -> Vec<Token> {
    let (mut kept, mut rest, mut next_label) = (Vec::<Token>::new(), tokens, None);
    while let [token, after @ ..] = rest {
        rest = after;
        let signed =
            after.split_first().filter(|(sign, _)| sign.is_sign(".):")).map(|(_, rest)| rest);
        let leads = signed
            .unwrap_or(after)
            .first()
            .is_some_and(|next| next.is_route() || signed.is_some() && next.word().is_some());
        let number = token.text.parse::<u64>().ok().filter(|_| token.is_number());
        let opens_clause = kept.last().is_none_or(|last| last.is_sign(",;\n"));
        let is_bracketed = kept.last().is_some_and(|last| last.is_sign("("));
        let is_step = kept.last().is_some_and(|last| is_word(last, "step"));
        if number.is_some()
            && (is_step || leads && (opens_clause || number == next_label && !is_bracketed))
        {
            next_label = number.and_then(|number| number.checked_add(1));
            rest = signed.unwrap_or(after);
        } else {
            kept.push(token.clone());
        }
    }
    kept
}
