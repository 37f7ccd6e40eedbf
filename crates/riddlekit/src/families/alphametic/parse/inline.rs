//! Equations written along a line, and separated by `;` or by line ends.

use super::builder::{Builder, Span, fault};
use crate::InputError;
use crate::alphametic::equation::{Equation, Expr};
use crate::alphametic::letters::is_letter;
use crate::base::text::{plain, quoted};

pub const MOST_NESTING: usize = 100;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Word,
    /// A run of superscript digits.
    Raised,
    Sign(char),
    End,
}

pub fn read(builder: &mut Builder) -> Result<(), InputError> {
    let mut parser = Parser {
        builder,
        kind: Kind::End,
        span: 0..0,
        previous: 0..0,
        on_new_line: false,
        depth: 0,
    };
    parser.advance();
    if parser.kind == Kind::End {
        return Err(InputError::new("there is no puzzle: give one such as SEND+MORE=MONEY"));
    }
    while parser.kind != Kind::End {
        parser.equations()?;
        while parser.eat(';') {}
    }
    Ok(())
}

struct Parser<'a, 'b> {
    builder: &'b mut Builder<'a>,
    /// The token that comes next.
    kind: Kind,
    span: Span,
    previous: Span,
    on_new_line: bool,
    depth: usize,
}

pub fn is_place(symbol: char) -> bool {
    symbol.is_ascii_alphanumeric()
        || is_letter(symbol)
        || matches!(plain(symbol), '0'..='9' | '?' | '□')
}

/// Whether it is a letter that people type for the times sign: x, or its Cyrillic twin.
pub fn is_cross(symbol: char) -> bool {
    matches!(plain(symbol), 'x' | 'X' | 'х' | 'Х')
}

pub fn is_raised(symbol: char) -> bool {
    matches!(symbol, '⁰' | '¹' | '²' | '³' | '⁴'..='⁹')
}

impl Parser<'_, '_> {
    fn advance(&mut self) {
        let text = self.builder.text;
        let mut rest = &text[self.span.end..];
        self.on_new_line = false;
        let first = loop {
            let Some(typed) = rest.chars().next() else { break None };
            match plain(typed) {
                '#' => rest = rest.trim_start_matches(|symbol| !matches!(symbol, '\n' | '\r')),
                space if space.is_ascii_whitespace() => {
                    self.on_new_line |= matches!(space, '\n' | '\r');
                    rest = &rest[typed.len_utf8()..];
                }
                _ => break Some(typed),
            }
        };
        let (kind, after) = match first {
            None => (Kind::End, rest),
            Some(typed) if is_place(typed) => (Kind::Word, rest.trim_start_matches(is_place)),
            Some(typed) if is_raised(typed) => (Kind::Raised, rest.trim_start_matches(is_raised)),
            Some('=') if rest.starts_with("==") => (Kind::Sign('='), &rest[2..]),
            Some('*') if rest.starts_with("**") => (Kind::Sign('^'), &rest[2..]),
            Some(typed) => (Kind::Sign(plain(typed)), &rest[typed.len_utf8()..]),
        };
        let span = text.len() - rest.len()..text.len() - after.len();
        self.previous = std::mem::replace(&mut self.span, span);
        self.kind = kind;
    }

    fn eat(&mut self, sign: char) -> bool {
        let found = self.kind == Kind::Sign(sign);
        if found {
            self.advance();
        }
        found
    }

    fn typed(&self, span: &Span) -> String {
        quoted(&self.builder.text[span.clone()])
    }

    /// One equation, or a chain of them such as `A = B = C`.
    fn equations(&mut self) -> Result<(), InputError> {
        let start = self.span.start;
        let mut left = self.sum()?;
        if matches!(self.kind, Kind::End | Kind::Sign(';')) {
            return fault("there is no `=` in this equation", &(start..self.previous.end));
        }
        if !self.eat('=') {
            return self.unexpected();
        }
        loop {
            let right = self.sum()?;
            let next = self.eat('=').then(|| right.clone());
            self.builder.equation(Equation::new(left, right), &self.previous)?;
            let Some(next) = next else { break };
            left = next;
        }
        let ends = self.on_new_line || matches!(self.kind, Kind::End | Kind::Sign(';'));
        if ends { Ok(()) } else { self.unexpected() }
    }

    /// The error for a token that cannot follow an operand.
    fn unexpected<T>(&self) -> Result<T, InputError> {
        let typed = self.typed(&self.span);
        let message = match self.kind {
            Kind::Word | Kind::Sign('(' | '[' | '{') => {
                format!("an operator is missing before {typed}")
            }
            Kind::Sign(')' | ']' | '}') => format!("{typed} closes no bracket"),
            Kind::Sign(',') => "`,` is not an operator: `;` joins equations".to_owned(),
            _ => format!("{typed} is not a letter, a digit or one of + - * / ^ ="),
        };
        fault(message, &self.span)
    }

    fn sum(&mut self) -> Result<Expr, InputError> {
        let minus = self.eat('-');
        let first = self.product()?;
        if !minus && !matches!(self.kind, Kind::Sign('+' | '-')) {
            return Ok(first);
        }
        let mut terms = Vec::with_capacity(8);
        terms.push((minus, first));
        while let Kind::Sign(sign @ ('+' | '-')) = self.kind {
            self.advance();
            terms.push((sign == '-', self.product()?));
        }
        Ok(Expr::Sum(terms))
    }

    /// Whether the next token divides, if it multiplies or divides.
    fn divides(&self) -> Option<bool> {
        // Where an operator is due, a lone x is the times sign.
        let is_times = || {
            !self.on_new_line && self.builder.text[self.span.clone()].parse().is_ok_and(is_cross)
        };
        match self.kind {
            Kind::Sign(sign @ ('*' | '/')) => Some(sign == '/'),
            Kind::Word if is_times() => Some(false),
            _ => None,
        }
    }

    fn product(&mut self) -> Result<Expr, InputError> {
        let first = self.power()?;
        if self.divides().is_none() {
            return Ok(first);
        }
        let mut factors = vec![(false, first)];
        while let Some(divides) = self.divides() {
            self.advance();
            factors.push((divides, self.signed_power()?));
        }
        Ok(Expr::Product(factors))
    }

    fn signed_power(&mut self) -> Result<Expr, InputError> {
        if self.eat('-') { Ok(Expr::Sum(vec![(true, self.power()?)])) } else { self.power() }
    }

    fn power(&mut self) -> Result<Expr, InputError> {
        let base = self.operand()?;
        let exponent = match self.kind {
            Kind::Raised => self.word()?,
            Kind::Sign('^') => {
                self.advance();
                self.nested(Self::signed_power)?
            }
            _ => return Ok(base),
        };
        Ok(Expr::Power(base.into(), exponent.into()))
    }

    fn word(&mut self) -> Result<Expr, InputError> {
        let word = self.builder.word(&self.span)?;
        self.advance();
        Ok(word.into())
    }

    fn operand(&mut self) -> Result<Expr, InputError> {
        let closer = match self.kind {
            Kind::Word => return self.word(),
            Kind::Sign('(') => ')',
            Kind::Sign('[') => ']',
            Kind::Sign('{') => '}',
            Kind::End => {
                return fault(
                    format!("a word is missing after {}", self.typed(&self.previous)),
                    &self.previous,
                );
            }
            Kind::Sign(sign) if "+-*/^=;)]}".contains(sign) => {
                return fault(
                    format!("a word is missing before {}", self.typed(&self.span)),
                    &self.span,
                );
            }
            _ => return self.unexpected(),
        };
        let opener = self.span.clone();
        self.advance();
        let inside = self.nested(Self::sum)?;
        if self.eat(closer) {
            return Ok(inside);
        }
        match self.kind {
            Kind::End | Kind::Sign('=' | ';' | ')' | ']' | '}') => {
                fault("this bracket is not closed", &opener)
            }
            _ => self.unexpected(),
        }
    }

    fn nested(
        &mut self,
        read: fn(&mut Self) -> Result<Expr, InputError>,
    ) -> Result<Expr, InputError> {
        if self.depth == MOST_NESTING {
            return fault(
                format!("brackets and powers nest more than {MOST_NESTING} deep"),
                &self.previous,
            );
        }
        self.depth += 1;
        let expr = read(self);
        self.depth -= 1;
        expr
    }
}
