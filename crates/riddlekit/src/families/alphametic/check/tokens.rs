//! From a typed answer to words and signs. Markdown, LaTeX, JSON and table bars end here.

use crate::alphametic::letters::{Spelling, is_letter};
use crate::alphametic::parse::{double_sign, sign_of};
use crate::base::answer::is_bulleted;
use crate::base::text::plain;

#[derive(Clone, Debug, PartialEq)]
pub enum Token {
    /// A run of letters, digits and blanks such as `?`, in upper case.
    Word(String),
    /// One of `+ - * / % ^ = :` or a comparison, where `:` also stands for an arrow.
    Sign(char),
    /// A comma, a semicolon or a full stop.
    Comma,
    /// A round bracket.
    Bracket(char),
    LineEnd,
    /// The line of dashes in a stacked sum.
    Rule,
}

impl Token {
    pub fn word(&self) -> Option<&str> {
        if let Self::Word(word) = self { Some(word) } else { None }
    }
}

/// What may follow a `!` that ends a line.
const CHEERS: [char; 4] = ['!', ' ', '*', '$'];

fn is_place(symbol: char) -> bool {
    is_letter(symbol) || matches!(plain(symbol), '0'..='9' | '?' | '□' | '_')
}

/// The tokens, or the first character that has no meaning in an answer. `%` and the comparisons
/// have one only for a puzzle that `has_more_signs`.
pub fn tokens(text: &str, spelling: Spelling, has_more_signs: bool) -> Result<Vec<Token>, char> {
    let (mut tokens, mut rest) = (Vec::new(), text);
    // The rows of a stacked difference start with a minus too, but its first row does not.
    let has_bullets = is_bulleted(text) && text.trim_start().starts_with("- ");
    while let Some(typed) = rest.chars().next() {
        let after = &rest[typed.len_utf8()..];
        let at_line_start = matches!(tokens.last(), None | Some(Token::LineEnd));
        let splits_number = || {
            text[..text.len() - rest.len()].ends_with(char::is_numeric)
                && after.starts_with(char::is_numeric)
        };
        if has_more_signs && let Some((token, next)) = extra_sign(rest, at_line_start) {
            tokens.push(token);
            rest = next;
            continue;
        }
        let (token, next) = match plain(typed) {
            '-' if has_bullets && at_line_start && after.starts_with(' ') => (None, after),
            '!' if matches!(
                after.trim_start_matches(CHEERS).chars().next(),
                None | Some('\r' | '\n')
            ) =>
            {
                (Some(Token::Comma), after.trim_start_matches(CHEERS))
            }
            other if "([]{}\"'`$&#“”‘’✓✔✅".contains(other) && splits_number() => {
                return Err(typed);
            }
            bracket @ ('(' | ')') => (Some(Token::Bracket(bracket)), after),
            '-' | '=' | '_' | '─'
                if after.starts_with(typed) && (at_line_start || typed == '-') =>
            {
                (Some(Token::Rule), after.trim_start_matches(typed))
            }
            _ if at_line_start && after_number(rest).is_some() => {
                (None, after_number(rest).unwrap_or(after))
            }
            _ if is_place(typed) => word(rest, spelling),
            '\n' | '\r' => (Some(Token::LineEnd), after),
            '.' if after.starts_with(|next: char| next.is_ascii_digit()) => return Err(typed),
            ',' | ';' | '.' => (Some(Token::Comma), after),
            '-' | '=' if after.starts_with('>') => (Some(Token::Sign(':')), &after[1..]),
            ':' | '→' | '⇒' | '↦' => {
                (Some(Token::Sign(':')), after.strip_prefix('=').unwrap_or(after))
            }
            '=' => (Some(Token::Sign('=')), after.strip_prefix('=').unwrap_or(after)),
            '*' if after.starts_with('*') => {
                let is_power = tokens
                    .last()
                    .and_then(Token::word)
                    .is_some_and(|word| word.ends_with(char::is_numeric))
                    && after[1..].trim_start_matches(' ').starts_with(char::is_numeric);
                (is_power.then_some(Token::Sign('^')), &after[1..])
            }
            sign @ ('+' | '-' | '*' | '/' | '^') => (Some(Token::Sign(sign)), after),
            '⁰' | '¹' | '²' | '³' | '⁴'..='⁹' => {
                let end = after
                    .trim_start_matches(|symbol: char| symbol.is_numeric() && !symbol.is_ascii());
                tokens.push(Token::Sign('^'));
                (Some(Token::Word(spelling.normalised(&rest[..rest.len() - end.len()]))), end)
            }
            '\\' => command(after),
            '`' if after.starts_with("``") => {
                (None, after[2..].trim_start_matches(|it: char| it.is_ascii_lowercase()))
            }
            '>' if at_line_start => (None, after),
            other if " \t[]{}|\"'`$&#“”‘’✓✔✅".contains(other) => (None, after),
            _ => return Err(typed),
        };
        tokens.extend(token);
        rest = next;
    }
    // An `=` may open the answer, as in a spreadsheet, or close it, as on a calculator.
    let is_content = |token: &Token| !matches!(token, Token::Sign('=') | Token::LineEnd);
    tokens.truncate(tokens.iter().rposition(is_content).map_or(0, |last| last + 1));
    tokens.drain(..tokens.iter().position(is_content).unwrap_or(0));
    Ok(tokens)
}

/// The sign of a remainder or of a condition that a text starts with, and the rest of the text.
fn extra_sign(text: &str, at_line_start: bool) -> Option<(Token, &str)> {
    const COMMANDS: [(&str, char); 11] = [
        ("le", '≤'),
        ("leq", '≤'),
        ("ge", '≥'),
        ("geq", '≥'),
        ("ne", '≠'),
        ("neq", '≠'),
        ("lt", '<'),
        ("gt", '>'),
        ("bmod", '%'),
        ("mod", '%'),
        ("%", '%'),
    ];
    let mut symbols = text.chars();
    let single = (sign_of(symbols.next()?), symbols.as_str());
    match double_sign(text).unwrap_or(single) {
        (';', rest) => Some((Token::Comma, rest)),
        ('>', _) if at_line_start => None,
        (sign @ ('%' | '<' | '≤' | '>' | '≥' | '≠'), rest) => Some((Token::Sign(sign), rest)),
        ('\\', command) => COMMANDS.iter().find_map(|&(name, sign)| {
            let rest = command.strip_prefix(name)?;
            (!rest.starts_with(char::is_alphabetic)).then_some((Token::Sign(sign), rest))
        }),
        _ => None,
    }
}

/// What follows the number of an item in a list, such as `2. `.
fn after_number(line: &str) -> Option<&str> {
    let rest = line.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
    rest.strip_prefix(". ").filter(|_| rest.len() < line.len())
}

fn word(text: &str, spelling: Spelling) -> (Option<Token>, &str) {
    let rest = text.trim_start_matches(is_place);
    (Some(Token::Word(spelling.normalised(&text[..text.len() - rest.len()]))), rest)
}

/// A LaTeX command, of which only the signs matter.
fn command(text: &str) -> (Option<Token>, &str) {
    let rest = text.trim_start_matches(|symbol: char| symbol.is_ascii_alphabetic());
    match &text[..text.len() - rest.len()] {
        "" if rest.starts_with('\\') => (Some(Token::LineEnd), &rest[1..]),
        "" => (None, rest.strip_prefix([',', ';', '!', '(', ')']).unwrap_or(rest)),
        "times" | "cdot" => (Some(Token::Sign('*')), rest),
        "div" => (Some(Token::Sign('/')), rest),
        "to" | "rightarrow" | "mapsto" => (Some(Token::Sign(':')), rest),
        "begin" | "end" => (None, rest.split_once('}').map_or("", |(_, rest)| rest)),
        _ => (None, rest),
    }
}
