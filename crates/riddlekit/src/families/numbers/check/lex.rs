//! From typed text to tokens: Unicode signs, LaTeX and Markdown all end here.

use std::ops::Range;

use super::labels::{Labels, is_lead_in};
use super::mixed::{fraction_part, vulgar_fraction};
use super::{Fault, Reason};
use crate::Number;
use crate::base::number::MOST_DIGITS;
use crate::base::text::{plain, quoted};
use crate::numbers::parse::card;
use crate::numbers::rules::Op;

/// Enough for the largest hand, written as steps with brackets around every number.
const MOST_TOKENS: usize = 20_000;

#[derive(Clone, PartialEq)]
pub enum Kind {
    Number(Number),
    Op(Op),
    /// An operation that no rules allow, and where it stands among its operands.
    Forbidden(Fixity),
    /// A bracket, named by the ASCII one that closes it.
    Open(char),
    Close(char),
    Equals,
    /// The end of a step.
    Break,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Fixity {
    Before,
    Between,
    After,
}

#[derive(Clone)]
pub struct Token {
    pub kind: Kind,
    pub span: Range<usize>,
}

impl Kind {
    pub fn ends_operand(&self) -> bool {
        matches!(self, Self::Number(_) | Self::Close(_) | Self::Forbidden(Fixity::After))
    }
}

/// What a comma between digits does.
#[derive(Clone, Copy, PartialEq)]
pub enum Commas {
    PartSteps,
    GroupThousands,
}

pub fn tokens(text: &str, strict: bool, commas: Commas) -> Result<Vec<Token>, Fault> {
    let (tokens, labels) = (Vec::with_capacity(32), Labels::of(text));
    let mut lexer = Lexer {
        text,
        strict,
        commas,
        labels,
        start: 0,
        at: 0,
        tokens,
        braces: vec![],
        italic: false,
    };
    lexer.skip_line_label();
    while let Some(symbol) = lexer.peek() {
        lexer.start = lexer.at;
        let typed = lexer.bump();
        if strict { lexer.strict_symbol(typed) } else { lexer.symbol(symbol, typed) }?;
        if lexer.tokens.len() + lexer.braces.len() > MOST_TOKENS {
            return Err(Reason::TooLong.because(format!("it has more than {MOST_TOKENS} symbols")));
        }
    }
    if lexer.italic || !lexer.braces.is_empty() {
        return Err(Reason::Unreadable.because("a `*` or a brace has no partner"));
    }
    Ok(lexer.tokens)
}

/// What an open brace belongs to.
#[derive(Clone, Copy)]
enum Brace {
    Bracket,
    /// The argument of a command that only sets the style.
    Style,
    Numerator,
    Denominator,
}

struct Lexer<'a> {
    text: &'a str,
    strict: bool,
    commas: Commas,
    labels: Labels,
    /// Where the present token starts, and how far it has been read.
    start: usize,
    at: usize,
    tokens: Vec<Token>,
    braces: Vec<Brace>,
    /// Whether a single `*` has opened Markdown's italics.
    italic: bool,
}

impl<'a> Lexer<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn peek(&self) -> Option<char> {
        self.rest().chars().next().map(plain)
    }

    fn bump(&mut self) -> char {
        let typed = self.rest().chars().next().unwrap_or_default();
        self.at = self.text.len().min(self.at + typed.len_utf8());
        typed
    }

    fn eat(&mut self, wanted: char) -> bool {
        let found = self.peek() == Some(wanted);
        if found {
            self.bump();
        }
        found
    }

    fn eat_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let start = self.at;
        while self.peek().is_some_and(&wanted) {
            self.bump();
        }
        &self.text[start..self.at]
    }

    fn push(&mut self, kind: Kind) -> Result<(), Fault> {
        self.tokens.push(Token { kind, span: self.start..self.at });
        Ok(())
    }

    fn after_operand(&self) -> bool {
        self.tokens.last().is_some_and(|token| token.kind.ends_operand())
    }

    fn unreadable(&self) -> Result<(), Fault> {
        let piece = quoted(&self.text[self.start..self.at]);
        Err(Reason::Unreadable.because(match self.strict {
            true => format!("{piece} is not a digit, a round bracket or one of + - * /"),
            false => format!("{piece} is not arithmetic"),
        }))
    }

    fn strict_symbol(&mut self, typed: char) -> Result<(), Fault> {
        match typed {
            ' ' | '\t' | '\r' | '\n' => Ok(()),
            '0'..='9' | '(' if self.after_operand() => {
                Err(Reason::Unreadable.because("two operands have no operation between them"))
            }
            '0'..='9' => {
                self.at += self.rest().bytes().take_while(u8::is_ascii_digit).count();
                self.push_number(&self.text[self.start..self.at])
            }
            '*' | '/' if self.rest().starts_with(typed) => {
                self.bump();
                self.push(Kind::Forbidden(Fixity::Between))
            }
            '*' => self.push(Kind::Op(Op::Mul)),
            '+' | '-' | '/' | '(' | ')' | '^' | '%' | '!' => self.symbol(typed, typed),
            _ => self.unreadable(),
        }
    }

    fn symbol(&mut self, symbol: char, typed: char) -> Result<(), Fault> {
        let digit_follows = self.peek().is_some_and(|next| next.is_ascii_digit());
        match symbol {
            ' ' | '\t' | '$' | '"' | '“' | '”' | '✓' | '✔' | '✅' => Ok(()),
            '\n' | '\r' => self.end_line(),
            '.' if digit_follows && !self.after_operand() => self.number(),
            '.' if digit_follows => self.unreadable(),
            ',' | ';' if self.labels.is_list && !self.rest().trim_start().starts_with('-') => {
                self.push(Kind::Break).map(|()| self.skip_line_label())
            }
            ',' | ';' | '.' | '→' | '⇒' => self.push(Kind::Break),
            '-' | '=' if self.eat('>') => self.push(Kind::Break),
            '0'..='9' if self.starts_next_step() => {
                self.push(Kind::Break).and_then(|()| self.number())
            }
            '0'..='9' => self.number(),
            '*' if typed == '*' || typed == '＊' => self.stars(),
            '/' if self.eat('/') => self.push(Kind::Forbidden(Fixity::Between)),
            '+' => self.push(Kind::Op(Op::Add)),
            '-' => self.push(Kind::Op(Op::Sub)),
            '*' => self.push(Kind::Op(Op::Mul)),
            '/' | ':' | '∶' => self.push(Kind::Op(Op::Div)),
            '=' => {
                self.eat('=');
                self.push(Kind::Equals)
            }
            '(' if self.skip_leftovers() => Ok(()),
            '(' => self.push(Kind::Open(')')),
            '[' => self.push(Kind::Open(']')),
            ')' | ']' => self.push(Kind::Close(symbol)),
            '{' => self.open_brace(Brace::Bracket),
            '}' => self.close_brace(),
            '`' => {
                // A code fence may name its language.
                if self.eat('`') && self.eat('`') {
                    let name = self.rest().bytes().take_while(u8::is_ascii_alphabetic).count();
                    self.at += if self.rest()[name..].starts_with(['\r', '\n']) { name } else { 0 };
                }
                Ok(())
            }
            '_' if !(digit_follows && self.after_operand()) => Ok(()),
            '&' if self.peek() == Some('=') => Ok(()),
            '\\' => self.command(),
            '<' | '>' if self.eat(symbol) => self.push(Kind::Forbidden(Fixity::Between)),
            '^' | '%' | '&' | '|' => self.push(Kind::Forbidden(Fixity::Between)),
            '!' | '²' | '³' | '¹' | '⁰' | '⁴'..='⁹' => {
                self.push(Kind::Forbidden(Fixity::After))
            }
            '√' | '∛' | '~' => self.push(Kind::Forbidden(Fixity::Before)),
            _ if symbol.is_ascii_alphabetic() => self.word(symbol),
            _ => match vulgar_fraction(symbol) {
                Some((top, bottom)) => self.push(Kind::Number(Number::ratio(top, bottom))),
                None => self.unreadable(),
            },
        }
    }

    /// Whether a number comes straight after a result and opens an equation, as in `7-1=6 9-5=4`.
    fn starts_next_step(&self) -> bool {
        matches!(
            &self.tokens[..],
            [.., Token { kind: Kind::Equals, .. }, Token { kind: Kind::Number(_), .. }]
        ) && self.text[..self.start].ends_with(' ')
            && self.rest().contains('=')
    }

    fn number(&mut self) -> Result<(), Fault> {
        let digit = |symbol: char| symbol.is_ascii_digit();
        self.at = self.start;
        let leading = self.eat_while(digit).chars().count();
        while self.commas == Commas::GroupThousands && leading <= 3 && self.rest().starts_with(',')
        {
            if self.rest().bytes().skip(1).take(4).take_while(u8::is_ascii_digit).count() != 3 {
                break;
            }
            self.at += 4;
        }
        let mut next = self.rest().chars().map(plain);
        if next.next() == Some('.') && next.next().is_some_and(digit) {
            self.bump();
            self.eat_while(digit);
        }
        let typed = &self.text[self.start..self.at];
        if typed.contains(',') {
            self.push_number(&typed.replace(',', ""))
        } else {
            self.push_number(typed)
        }?;
        if let Some((fraction, rest)) = fraction_part(self.rest())
            && let Some(Token { kind: Kind::Number(whole), span }) = self.tokens.last_mut()
            && whole.is_integer()
        {
            self.at = self.text.len() - rest.len();
            (*whole, span.end) = (whole.plus(&fraction), self.at);
        }
        Ok(())
    }

    fn push_number(&mut self, digits: &str) -> Result<(), Fault> {
        let too_long =
            |_| Reason::TooLong.because(format!("a number has more than {MOST_DIGITS} digits"));
        self.push(Kind::Number(digits.parse().map_err(too_long)?))
    }

    /// Stars between two operands multiply or raise to a power. Elsewhere they are Markdown.
    fn stars(&mut self) -> Result<(), Fault> {
        let stars = 1 + self.eat_while(|symbol| symbol == '*').chars().count();
        let next = self.rest().chars().map(plain).find(|&symbol| symbol != ' ');
        // After one star, a point starts a decimal and a new line carries the product on.
        let enders = if stars > 1 || self.italic { "=,;.\r\n" } else { "=,;" };
        let ends = next.is_none_or(|symbol| enders.contains(symbol));
        let opens =
            self.tokens.last().is_none_or(|last| matches!(last.kind, Kind::Equals | Kind::Break));
        match stars {
            _ if opens || ends => {
                self.italic ^= stars == 1;
                Ok(())
            }
            1 => self.push(Kind::Op(Op::Mul)),
            _ => self.push(Kind::Forbidden(Fixity::Between)),
        }
    }

    fn word(&mut self, first: char) -> Result<(), Fault> {
        // No word that is known is this long, and reading on would not be linear.
        for _ in 0..40 {
            if self.peek().is_some_and(|symbol| symbol.is_ascii_alphabetic()) {
                self.bump();
            }
        }
        let word: String = self.text[self.start..self.at].chars().map(plain).collect();
        let word = word.to_ascii_lowercase();
        match word.as_str() {
            "times" => self.push(Kind::Op(Op::Mul)),
            "plus" => self.push(Kind::Op(Op::Add)),
            "minus" => self.push(Kind::Op(Op::Sub)),
            "equals" => self.push(Kind::Equals),
            "multiplied" | "divided" if self.rest().starts_with(" by") => {
                self.at += " by".len();
                self.push(Kind::Op(if word == "divided" { Op::Div } else { Op::Mul }))
            }
            _ if is_lead_in(&word) => {
                self.eat(':');
                self.push(Kind::Break)
            }
            "mod" => self.push(Kind::Forbidden(Fixity::Between)),
            _ if is_function(&word) => self.push(Kind::Forbidden(Fixity::Before)),
            // Cards and times signs may run together, as in `AxQ`.
            _ if word.chars().all(|letter| letter == 'x' || card(letter).is_some()) => {
                self.at = self.start;
                self.bump();
                self.push(card(first).map_or(Kind::Op(Op::Mul), |value| Kind::Number(value.into())))
            }
            _ => self.unreadable(),
        }
    }

    fn command(&mut self) -> Result<(), Fault> {
        let name = self.eat_while(|symbol| symbol.is_ascii_alphabetic());
        match name {
            "" => match self.bump() {
                '(' | ')' | '[' | ']' | ',' | ';' | ':' | '!' | ' ' => Ok(()),
                '{' => self.push(Kind::Open('}')),
                '}' => self.push(Kind::Close('}')),
                '*' => self.push(Kind::Op(Op::Mul)),
                '%' => self.push(Kind::Forbidden(Fixity::Between)),
                '\\' => self.push(Kind::Break),
                _ => self.unreadable(),
            },
            "times" | "cdot" | "ast" => self.push(Kind::Op(Op::Mul)),
            "div" => self.push(Kind::Op(Op::Div)),
            "to" | "rightarrow" | "Rightarrow" | "implies" => self.push(Kind::Break),
            "mod" | "bmod" | "pmod" => self.push(Kind::Forbidden(Fixity::Between)),
            "frac" | "dfrac" | "tfrac" | "cfrac" => {
                self.push(Kind::Open(')'))?;
                self.argument(Brace::Numerator)
            }
            "boxed" | "fbox" | "text" | "textbf" | "mathbf" | "mathrm" => {
                self.argument(Brace::Style)
            }
            "begin" | "end" if self.eat('{') => {
                self.eat_while(|symbol| symbol.is_ascii_alphabetic() || symbol == '*');
                if self.eat('}') { Ok(()) } else { self.unreadable() }
            }
            "left" | "right" | "displaystyle" | "quad" | "qquad" | "checkmark" => Ok(()),
            _ if matches!(name.trim_end_matches(['l', 'r']), "big" | "Big" | "bigg" | "Bigg") => {
                Ok(())
            }
            _ if is_function(name) => self.push(Kind::Forbidden(Fixity::Before)),
            _ => self.unreadable(),
        }
    }

    /// Opens a command's argument, which is a group in braces or a single digit.
    fn argument(&mut self, brace: Brace) -> Result<(), Fault> {
        self.eat_while(|symbol| symbol == ' ');
        let next = self.bump();
        match next.to_digit(10) {
            Some(digit) => {
                self.open_brace(brace)?;
                self.push(Kind::Number(i64::from(digit).into()))?;
                self.close_brace()
            }
            None if next == '{' => self.open_brace(brace),
            None => self.unreadable(),
        }
    }

    fn open_brace(&mut self, brace: Brace) -> Result<(), Fault> {
        self.braces.push(brace);
        if matches!(brace, Brace::Style) { Ok(()) } else { self.push(Kind::Open('}')) }
    }

    fn close_brace(&mut self) -> Result<(), Fault> {
        let Some(brace) = self.braces.pop() else { return self.push(Kind::Close('}')) };
        match (brace, &self.tokens[..]) {
            (Brace::Style, _) => return Ok(()),
            // Without its braces, `\frac{1}{3}` reads as `(1/3)`, which may be one dealt number.
            (
                Brace::Numerator | Brace::Denominator,
                [.., open, Token { kind: Kind::Number(_), .. }],
            ) if open.kind == Kind::Open('}') => {
                self.tokens.swap_remove(self.tokens.len() - 2);
            }
            _ => self.push(Kind::Close('}'))?,
        }
        match brace {
            Brace::Numerator => {
                self.push(Kind::Op(Op::Div))?;
                self.argument(Brace::Denominator)
            }
            Brace::Denominator => self.push(Kind::Close(')')),
            _ => Ok(()),
        }
    }

    /// A line ends a step, unless it stops where an operand is still owed.
    fn end_line(&mut self) -> Result<(), Fault> {
        if self.after_operand() {
            self.push(Kind::Break)?;
        }
        self.skip_line_label();
        Ok(())
    }

    fn skip_line_label(&mut self) {
        if !self.strict {
            self.at = self.text.len() - self.labels.skip(self.rest()).len();
        }
    }

    /// Skips a note of what is left after a step, as in `(left: 4 6)`.
    fn skip_leftovers(&mut self) -> bool {
        let list = |symbol: char| symbol.is_ascii_digit() || " ,./-".contains(symbol);
        let after = self.rest().strip_prefix("left:").map(|note| note.trim_start_matches(list));
        let after = after.and_then(|rest| rest.strip_prefix(')'));
        after.inspect(|rest| self.at = self.text.len() - rest.len()).is_some()
    }
}

fn is_function(name: &str) -> bool {
    let names = ["sqrt", "abs", "factorial", "floor", "ceil", "round", "int", "log", "ln", "exp"];
    names.contains(&name)
}
