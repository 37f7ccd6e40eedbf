//! Reading pairs: `S=9`, `s: 9`, `S → 9`, `S is 9`, `S 9`, `S9`, `9=S`, `SEND=9567`, and tables.

use rustc_hash::FxHashMap;

use super::Reason;
use super::grid::Grid;
use super::tokens::Token;
use crate::alphametic::equation::Word;
use crate::alphametic::letters::{Spelling, drawn, is_letter};
use crate::base::text::quoted;

/// Words that only join the parts of an answer.
const FILLERS: &str = "AND SO THEN THUS THEREFORE WHERE WITH GIVES GIVING SOLUTION LETTER DIGIT";

/// Takes the pairs out of the tokens, and gives back the rest.
pub fn read(grid: &mut Grid, mut tokens: &[Token]) -> Vec<Token> {
    let problem = grid.problem;
    let words: FxHashMap<String, Word> =
        problem.words.iter().map(|&word| (problem.spell_word(word, None), word)).collect();
    let mut rest = Vec::new();
    if let Some(pairs) = table(grid, tokens) {
        for (name, value) in pairs {
            give(grid, &words, name, value);
        }
        return rest;
    }
    while let Some(first) = tokens.first() {
        let is_operand = matches!(rest[..], [.., Token::Word(_), Token::Sign(sign)] if sign != ':');
        let is_negative = rest.last() == Some(&Token::Sign('-'))
            && first.word().is_some_and(|word| !grid.spelling().is_lettered(word));
        let stands_alone = |used: usize| {
            !is_operand && !is_negative && !matches!(tokens.get(used), Some(Token::Sign(_)))
        };
        let pair = shape(grid, tokens).filter(|&(.., used)| stands_alone(used));
        let used =
            pair.filter(|&(name, value, _)| give(grid, &words, name, value)).map(|(.., used)| used);
        let is_filler = |word: &str| {
            FILLERS.split(' ').any(|filler| filler == word) && !words.contains_key(word)
        };
        if used.is_none() && !first.word().is_some_and(is_filler) {
            rest.push(first.clone());
        }
        tokens = &tokens[used.unwrap_or(1)..];
    }
    rest
}

/// The pairs of an answer that lists the letters, and then as many digits.
fn table<'a>(grid: &Grid, tokens: &'a [Token]) -> Option<Vec<(&'a str, &'a str)>> {
    let mut signs = tokens.iter().filter(|token| matches!(token, Token::Sign(_)));
    let words: Vec<&str> = tokens.iter().filter_map(Token::word).collect();
    let (names, values) = words.split_at(words.len() / 2);
    let is_table = names.len() > 1
        && names.len() == values.len()
        && signs.all(|sign| matches!(sign, Token::Sign('=' | ':')))
        && names.iter().all(|name| grid.problem.unknown_named(name).is_some())
        && values
            .iter()
            .all(|value| grid.is_number(value) && grid.problem.unknown_named(value).is_none());
    is_table.then(|| names.iter().copied().zip(values.iter().copied()).collect())
}

fn is_single(name: &str, spelling: Spelling) -> bool {
    spelling.places(name).nth(1).is_none() && spelling.is_lettered(name)
}

/// The name and the value that the tokens start with, and how many tokens they take.
fn shape<'a>(grid: &Grid, tokens: &'a [Token]) -> Option<(&'a str, &'a str, usize)> {
    match tokens {
        [Token::Word(a), Token::Sign('=' | ':' | '-'), Token::Word(b), ..] => {
            let is_reversed = is_single(b, grid.spelling()) && !grid.spelling().is_lettered(a);
            Some(if is_reversed { (b, a, 3) } else { (a, b, 3) })
        }
        [Token::Word(a), Token::Word(is), Token::Word(b), ..] if is == "IS" => Some((a, b, 3)),
        [Token::Word(a), Token::Word(b), ..] if grid.spelling().is_lettered(a) => Some((a, b, 2)),
        [Token::Word(glued), ..] if !grid.is_number(glued) => {
            let (name, value) = glued.split_at(glued.find(|symbol: char| symbol.is_ascii_digit())?);
            (is_single(name, grid.spelling()) && value.len() == 1).then_some((name, value, 1))
        }
        _ => None,
    }
}

/// Gives a letter or a word its value, and tells whether this was a pair at all.
fn give(grid: &mut Grid, words: &FxHashMap<String, Word>, name: &str, value: &str) -> bool {
    let base = grid.problem.rules.base;
    if !grid.is_number(value) || !name.contains(is_letter) {
        return false;
    }
    match (grid.problem.unknown_named(name), words.get(name)) {
        (Some(unknown), _) => {
            let digit =
                if value.len() == 1 { u8::from_str_radix(value, 36) } else { value.parse() };
            match digit.ok().filter(|&digit| u32::from(digit) < base) {
                Some(digit) => grid.set(unknown, digit),
                None => grid.note(Reason::BadDigit, || {
                    format!(
                        "{} is {}, which is not a digit in base {base}",
                        drawn(name),
                        quoted(value)
                    )
                }),
            }
        }
        (_, Some(&word)) => grid.fill(word, value),
        _ if is_single(name, grid.spelling())
            && !grid.is_number(name)
            && (name != "X" || value.len() == 1) =>
        {
            grid.note(Reason::UnknownLetter, || {
                format!("the puzzle has no letter {}", drawn(name))
            });
        }
        _ => return false,
    }
    true
}
