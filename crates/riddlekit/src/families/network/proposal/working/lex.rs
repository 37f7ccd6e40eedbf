//! Cutting a working into tokens.

use super::vocabulary::{is_short_word, meaning};
use crate::base::answer::without_latex;
use crate::base::text::plain;
use crate::network::proposal::words::{figure, is_link};
use crate::network::proposal::{Fault, Places, unknown};
use crate::network::read::name;

const TICKS: [&str; 7] = ["✓", "✔", "✅", "☑", "🗸", "√", r"\checkmark"];
const CROSSES: [&str; 9] = ["✗", "✘", "❌", "❎", "☒", "✕", "✖", "×", r"\times"];
/// A longer word or number is cut in two.
const MOST_WORD_BYTES: usize = 100;

const COMBINING_STRIKE: char = '\u{336}';

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// A place's name. In other capitals, or as a number, it may be no place where it stands alone.
    Place {
        place: u32,
        is_exact: bool,
    },
    Route(u32, u32),
    Number,
    Word,
    /// A dash or an arrow, and whether it has no space on either side.
    Link {
        is_tight: bool,
    },
    /// Punctuation, or the end of a line.
    Sign(char),
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    pub text: String,
}

impl Token {
    pub fn place(&self) -> Option<u32> {
        if let Kind::Place { place, .. } = self.kind { Some(place) } else { None }
    }

    pub fn is_route(&self) -> bool {
        matches!(self.kind, Kind::Route(..))
    }

    pub fn is_sign(&self, signs: &str) -> bool {
        matches!(self.kind, Kind::Sign(sign) if signs.contains(sign))
    }

    pub fn is_number(&self) -> bool {
        self.kind == Kind::Number || self.place().is_some() && self.text.parse::<u64>().is_ok()
    }

    /// Its text, if it is a word and is not surely a place.
    pub fn word(&self) -> Option<&str> {
        matches!(self.kind, Kind::Word | Kind::Place { is_exact: false, .. }).then_some(&self.text)
    }
}

/// The text with a plain tick or cross for each that is no part of a name, and with what is struck out
/// rejected in words.
pub fn with_plain_signs(places: &Places, text: &str) -> String {
    let is_sign =
        |sign: &str| text.contains(sign) && !places.names().any(|name| name.contains(sign));
    let mut plain = text.to_owned();
    if is_sign("~~") {
        let piece = |(index, piece): (usize, &str)| match index % 2 {
            0 => piece.to_owned(),
            _ => format!(" (reject {piece}) "),
        };
        plain = text.split("~~").enumerate().map(piece).collect();
    }
    if is_sign(&COMBINING_STRIKE.to_string()) {
        let word = |word: &str| match word.contains(COMBINING_STRIKE) {
            true => format!("reject {}", word.replace(COMBINING_STRIKE, "")),
            false => word.to_owned(),
        };
        plain = plain.split_inclusive([' ', ',', '\n']).map(word).collect();
    }
    let signs = [(&TICKS[..], " ✓ "), (&CROSSES, " ✗ "), (&[r"\cancel"], " reject ")];
    for (signs, usual) in signs {
        for sign in signs.iter().filter(|sign| is_sign(sign)) {
            plain = plain.replace(sign, usual);
        }
    }
    if is_sign("\\") { without_latex(&plain).into() } else { plain }
}

/// The error is for what is written as a route, to a place that does not exist.
pub fn tokens(places: &Places, text: &str) -> Result<Vec<Token>, Fault> {
    let is_pair = |pair: &[u8]| pair.iter().all(u8::is_ascii_uppercase);
    let mut lexer = Lexer {
        places,
        has_capitals: text.as_bytes().windows(2).any(is_pair),
        has_odd_names: places.names().any(|name| !name.starts_with(char::is_alphanumeric)),
        tokens: Vec::new(),
    };
    let reach = places.names().map(str::len).max().unwrap_or(0) + MOST_WORD_BYTES;
    for line in text.split(['\n', '\r']) {
        let line = name(line);
        let mut rest = line.trim_start();
        while !rest.is_empty() {
            let is_spaced = line[..line.len() - rest.len()].ends_with(' ');
            // Each token is looked for in a short piece, so that a long line is read in linear time.
            let end = (reach..rest.len()).find(|&end| rest.is_char_boundary(end));
            let piece = &rest[..end.unwrap_or(rest.len())];
            rest = rest[piece.len() - lexer.token(piece, is_spaced)?.len()..].trim_start();
        }
        lexer.push(Kind::Sign('\n'), "\n");
    }
    for run in lexer.tokens.windows(3).filter(|run| run[1].kind == Kind::Link { is_tight: true }) {
        for (end, other) in [(&run[0], &run[2]), (&run[2], &run[0])] {
            let is_name = end.kind == Kind::Word && end.text.starts_with(char::is_uppercase);
            let is_like_other =
                is_name && meaning(&end.text).is_none() || end.is_number() && other.is_number();
            if end.place().is_none() && other.place().is_some() && is_like_other {
                return Err(unknown(&end.text, true));
            }
        }
    }
    Ok(lexer.tokens)
}

struct Lexer<'a> {
    places: &'a Places<'a>,
    /// Whether routes are written in capitals, so that `no` is not the route from N to O.
    has_capitals: bool,
    /// Whether a name starts with a sign.
    has_odd_names: bool,
    tokens: Vec<Token>,
}

impl Lexer<'_> {
    fn push(&mut self, kind: Kind, text: &str) {
        self.tokens.push(Token { kind, text: text.to_owned() });
    }

    /// Reads the token that a text starts with, and gives the text after it.
    fn token<'t>(&mut self, text: &'t str, is_spaced: bool) -> Result<&'t str, Fault> {
        let is_part = |symbol: char| symbol.is_alphanumeric() || "'’✓✗".contains(symbol);
        let word = &text[..text.find(|symbol| !is_part(symbol)).unwrap_or(text.len())];
        let first = text.chars().next().unwrap_or_default();
        let follows_name =
            !is_spaced && self.tokens.last().is_some_and(|last| !last.is_sign("(:=,\n"));
        let number = figure(text).filter(|_| !(is_link(first) && follows_name));
        if (first.is_alphanumeric() || self.has_odd_names)
            && let Some(rest) = self.place(text, word, number.is_some())
        {
            return Ok(rest);
        }
        if let Some((number, rest)) = number {
            self.push(Kind::Number, &number);
            return Ok(rest);
        }
        if is_link(first) {
            let rest = text.trim_start_matches(is_link);
            self.push(Kind::Link { is_tight: !is_spaced && !rest.starts_with(' ') }, "-");
            return Ok(rest);
        }
        if word.is_empty() || !first.is_alphanumeric() && !"✓✗".contains(first) {
            match plain(first) {
                '&' => self.push(Kind::Word, "and"),
                '[' => self.push(Kind::Sign('('), "("),
                ']' => self.push(Kind::Sign(')'), ")"),
                sign @ ('(' | ')' | ',' | ';' | '.' | ':' | '=' | '+') => {
                    self.push(Kind::Sign(sign), &sign.to_string())
                }
                _ => {}
            }
            return Ok(&text[first.len_utf8()..]);
        }
        let length = self.letters(word)?.unwrap_or_else(|| {
            self.push(Kind::Word, word);
            word.len()
        });
        Ok(&text[length..])
    }

    /// Reads the name that a text starts with, if there is one, and gives the text after it.
    fn place<'t>(&mut self, text: &'t str, word: &str, is_number: bool) -> Option<&'t str> {
        // A sign such as `?` ends a word, though it could be part of a longer name.
        let whole_word =
            || Some((self.places.exact(word).filter(|_| !is_number)?, &text[word.len()..]));
        let exact = self.places.at_start(text).or_else(whole_word);
        let (place, rest) = exact.or_else(|| self.places.at_start_in_any_case(text))?;
        self.push(
            Kind::Place { place, is_exact: exact.is_some() },
            &text[..text.len() - rest.len()],
        );
        Some(rest)
    }

    /// Reads places that are named by letters and run together, as in `AB`, `AB7`, `ABx` and `A3`, and
    /// gives their length.
    fn letters(&mut self, word: &str) -> Result<Option<usize>, Fault> {
        let head = word.trim_end_matches(|symbol: char| symbol.is_ascii_digit());
        let head = head.strip_suffix('x').filter(|pair| pair.chars().count() == 2).unwrap_or(head);
        let is_capitals = head.chars().all(char::is_uppercase);
        let place = |letter: char| {
            let letter = letter.to_string();
            self.places.exact(&letter).or_else(|| self.places.in_any_case(&letter))
        };
        let is_word = meaning(word).is_some() || is_short_word(word);
        match head.chars().take(3).map(place).collect::<Vec<_>>()[..] {
            [Some(place)] if is_capitals => self.push(Kind::Place { place, is_exact: true }, head),
            [Some(from), Some(to)] if is_capitals || !self.has_capitals || !is_word => {
                self.push(Kind::Route(from, to), head)
            }
            [Some(_), None] | [None, Some(_)] if is_capitals && !is_word => {
                return Err(unknown(head, true));
            }
            _ => return Ok(None),
        }
        Ok(Some(head.len()))
    }
}
