//! The signs of digit puzzles: powers, roots and factorials, and what only looks like them.

use super::{Brace, Fault, Fixity, Kind, Lexer, Reason, Token};
use crate::base::text::plain;
use crate::numbers::Extra;
use crate::numbers::operation::Unary;
use crate::numbers::rules::Op;

/// The symbol on the line that a superscript stands for.
fn lowered(symbol: char) -> Option<char> {
    let mut pairs = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾".chars().zip("0123456789+-()".chars());
    pairs.find(|&(raised, _)| raised == symbol).map(|(_, lowered)| lowered)
}

/// The digits and the point of a number, unless it is typed in some other way, as a card is.
pub fn spelling(typed: &str) -> Option<String> {
    let symbols = typed.chars().filter(|&symbol| symbol != ',');
    let symbols = symbols.map(|symbol| lowered(symbol).unwrap_or(plain(symbol)));
    symbols.map(|symbol| matches!(symbol, '0'..='9' | '.').then_some(symbol)).collect()
}

/// Why a sign is none of a digit puzzle's, if it could be taken for one.
pub fn advice_on(typed: &str) -> Option<&'static str> {
    match plain(typed.chars().next()?) {
        '!' | '‼' => Some(
            "`!!` is a double factorial, which is not allowed: write (3!)! for the factorial of 3!",
        ),
        '.' | '…' | '\u{305}' | '\u{307}' => Some("a repeating decimal is not allowed"),
        _ => None,
    }
}

impl Lexer<'_> {
    /// Reads a symbol that means something else in a digit puzzle than in others.
    pub(super) fn digit_symbol(&mut self, symbol: char) -> Option<Result<(), Fault>> {
        let kind = match symbol {
            '^' if self.rest().trim_start_matches(' ').starts_with('{') => Kind::Raised,
            '^' | 'ˆ' => Kind::Power,
            '√' => self.root_sign(),
            '!' if self.tokens.last().is_some_and(|last| last.kind == Kind::Factorial) => {
                Kind::Forbidden(Fixity::After)
            }
            '!' if self.reading.never_cheers || !self.exclaims() => Kind::Factorial,
            '‼' | '%' | '\u{305}' | '\u{307}' => Kind::Forbidden(Fixity::After),
            '∜' => Kind::Forbidden(Fixity::Before),
            '.' | '…' if self.trails_off(symbol) => Kind::Forbidden(Fixity::After),
            '.' if self.opens_period() => Kind::Forbidden(Fixity::Before),
            _ if lowered(symbol).is_some() => return Some(self.superscript()),
            _ if symbol.is_ascii_alphabetic() => return self.function(),
            _ => return None,
        };
        Some(self.push(kind))
    }

    /// As [`Self::digit_symbol`], for the plain ASCII of the operations that are allowed.
    pub(super) fn strict_digit_symbol(&mut self, typed: char) -> Option<Result<(), Fault>> {
        let allow = self.rules.allow;
        let from_start = &self.text[self.start..];
        let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
        let whole = digits(from_start);
        let places = from_start[whole..].strip_prefix('.').map_or(0, digits);
        let is_decimal = places > 0 && allow.has(Extra::Point);
        let is_root = from_start.starts_with("sqrt(") && allow.has(Extra::Root);
        Some(if (is_decimal || is_root) && self.after_operand() {
            Err(Reason::Unreadable.because("two operands have no operation between them"))
        } else if is_decimal {
            self.at = self.start + whole + 1 + places;
            self.push_number(&self.text[self.start..self.at])
        } else if is_root {
            self.function()?
        } else if typed == '*' && allow.has(Extra::Power) && self.eat('*') {
            Err(Reason::Unreadable.because("`**` is not read here: write a power with `^`"))
        } else {
            return None;
        })
    }

    /// Reads a LaTeX command that digit puzzles know.
    pub(super) fn digit_command(&mut self, name: &str) -> Option<Result<(), Fault>> {
        let next = self.rest().trim_start_matches(' ').chars().next();
        Some(match (name, next) {
            ("sqrt", Some('[')) | ("overline" | "bar" | "dot", _) => {
                self.push(Kind::Forbidden(Fixity::Before))
            }
            ("sqrt", Some('{' | '0'..='9')) => {
                self.push(Kind::Call(Unary::Root)).and_then(|()| self.argument(Brace::Bracket))
            }
            ("sqrt" | "surd", _) => self.push(self.root_sign()),
            _ => return None,
        })
    }

    fn root_sign(&self) -> Kind {
        if self.reading.takes_roots_first { Kind::Call(Unary::Root) } else { Kind::Root }
    }

    /// Reads the name of a function, or what may be run together with one.
    fn function(&mut self) -> Option<Result<(), Fault>> {
        let from_start = &self.text.as_bytes()[self.start..];
        let is_next = |name: &&str| {
            from_start
                .get(..name.len())
                .is_some_and(|word| word.eq_ignore_ascii_case(name.as_bytes()))
        };
        let names =
            ["sqrt(", "sqrt", "factorial", "xsqrt", "math.sqrt", "math.factorial", "math.pow"];
        let (read, kind) = match names.into_iter().find(is_next)? {
            "sqrt(" => ("sqrt", Some(Kind::Call(Unary::Root))),
            "sqrt" => ("sqrt", Some(self.root_sign())),
            "factorial" => ("factorial", Some(Kind::Call(Unary::Factorial))),
            "xsqrt" => ("x", Some(Kind::Op(Op::Mul))),
            _ => ("math.", None),
        };
        self.at = self.start + read.len();
        Some(kind.map_or(Ok(()), |kind| self.push(kind)))
    }

    /// Reads a run of superscripts as an exponent in brackets.
    fn superscript(&mut self) -> Result<(), Fault> {
        self.push(Kind::Raised)?;
        self.push(Kind::Open('}'))?;
        self.at = self.start;
        while let Some(symbol) = self.peek().and_then(lowered) {
            self.start = self.at;
            self.bump();
            match symbol {
                '+' => self.push(Kind::Op(Op::Add)),
                '-' => self.push(Kind::Op(Op::Sub)),
                '(' => self.push(Kind::Open(')')),
                ')' => self.push(Kind::Close(')')),
                _ => {
                    self.eat_while(|next| lowered(next).is_some_and(|next| next.is_ascii_digit()));
                    self.push_number(&spelling(&self.text[self.start..self.at]).unwrap_or_default())
                }
            }?;
            self.check_length()?;
        }
        self.push(Kind::Close('}'))
    }

    /// Passes the dots after a decimal, as in `.4...`, if they are there.
    fn trails_off(&mut self, symbol: char) -> bool {
        let is_decimal = |last: &Token| {
            matches!(last.kind, Kind::Number(_)) && self.text[last.span.clone()].contains('.')
        };
        let trails_off = (symbol == '…' || self.peek() == Some('.'))
            && self.tokens.last().is_some_and(is_decimal);
        if trails_off {
            self.eat_while(|symbol| symbol == '.');
        }
        trails_off
    }

    /// Whether the digits that repeat come next, as after the point of `.(4)` or `.\overline{4}`.
    fn opens_period(&self) -> bool {
        let is_period = |inside: &str| {
            inside.trim_start_matches(|symbol: char| symbol.is_ascii_digit()).starts_with(')')
        };
        self.rest().strip_prefix('(').is_some_and(is_period)
            || [r"\overline", r"\bar", r"\dot{"].iter().any(|name| self.rest().starts_with(name))
    }
}
