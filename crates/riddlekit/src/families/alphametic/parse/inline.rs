//! Equations and conditions written along a line, and separated by `;`, `&&` or line ends.

use super::builder::{Builder, Span, fault};
use crate::InputError;
use crate::alphametic::condition::{Condition, Test};
use crate::alphametic::equation::{Equation, Expr, Relation};
use crate::alphametic::letters::is_letter;
use crate::base::text::{listed, plain, quoted};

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
    read_from(builder, 0)
}

/// Reads the text from a byte on.
pub fn read_from(builder: &mut Builder, start: usize) -> Result<(), InputError> {
    let mut parser = Parser::new(builder, start);
    while start > 0 && parser.eat(';') {}
    if parser.kind == Kind::End {
        return Err(InputError::new("there is no puzzle: give one such as SEND+MORE=MONEY"));
    }
    while parser.kind != Kind::End {
        parser.clause()?;
        while parser.eat(';') {}
    }
    Ok(())
}

/// Reads a text that is one expression.
pub fn expression(builder: &mut Builder) -> Result<Expr, InputError> {
    let mut parser = Parser::new(builder, 0);
    if parser.kind == Kind::End {
        return Err(InputError::new("there is no expression: give one such as MONEY or A*B"));
    }
    let expr = parser.sum()?;
    match parser.kind {
        Kind::End => Ok(expr),
        Kind::Sign(sign) if sign == ';' || Relation::of(sign).is_some() => {
            let typed = parser.typed(&parser.span);
            fault(format!("{typed} has no place in one expression"), &parser.span)
        }
        _ => parser.unexpected(),
    }
}

/// Whether a line states something by itself, as no row of a stacked puzzle does.
pub fn is_clause(line: &str) -> bool {
    let is_relation = |symbol| Relation::of(sign_of(symbol)).is_some();
    let relates = line
        .split_once(is_relation)
        .is_some_and(|(left, right)| left.contains(is_place) && right.contains(is_place));
    let continues = line.starts_with(|symbol| "+-*/^".contains(plain(symbol)));
    relates && !continues || call(line).is_some() && line.contains([')', '）']) && !is_divided(line)
}

/// Whether a text has a comparison or a test, which no other kind of puzzle has.
pub fn has_condition(text: &str) -> bool {
    let compares = text.contains("!=") || text.contains(|symbol| "<>≤≥≠".contains(sign_of(symbol)));
    compares && text.contains(|symbol| is_letter(symbol) || symbol == '?')
        || !test_names(text).is_empty()
}

/// Where a text names a test.
pub fn test_names(text: &str) -> Vec<Span> {
    let name = |(bracket, _): (usize, &str)| {
        let before = text[..bracket].trim_end_matches(' ');
        let start = before.trim_end_matches(is_place).len();
        before[start..].parse::<Test>().is_ok().then_some(start..before.len())
    };
    text.match_indices('(').filter_map(name).collect()
}

/// Whether a bracket closes before any opens, as in the head of a long division.
fn is_divided(line: &str) -> bool {
    line.chars().map(plain).find(|symbol| matches!(symbol, '(' | ')')) == Some(')')
}

/// The name that a text starts with, if a round bracket follows it.
fn call(text: &str) -> Option<&str> {
    let text = text.trim_start_matches([';', '&', ' ']);
    let rest =
        text.trim_start_matches(|symbol: char| symbol.is_ascii_alphabetic() || symbol == '_');
    let name = &text[..text.len() - rest.len()];
    (!name.is_empty() && rest.trim_start_matches([' ', '\t']).starts_with(['(', '（']))
        .then_some(name)
}

/// The sign that a character stands for.
pub fn sign_of(typed: char) -> char {
    match typed {
        '≦' | '⩽' => '≤',
        '≧' | '⩾' => '≥',
        _ => plain(typed),
    }
}

/// The sign of two characters that a text starts with, and the rest of the text.
pub fn double_sign(text: &str) -> Option<(char, &str)> {
    let mut symbols = text.chars();
    let sign = match [symbols.next()?, symbols.next()?].map(plain) {
        ['=', '='] => '=',
        ['*', '*'] => '^',
        ['&', '&'] => ';',
        ['<', '='] => '≤',
        ['>', '='] => '≥',
        ['!', '='] | ['<', '>'] | ['=', '\u{338}'] => '≠',
        _ => return None,
    };
    Some((sign, symbols.as_str()))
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

#[inline]
pub fn is_place(symbol: char) -> bool {
    symbol.is_ascii_alphanumeric()
        || is_letter(symbol)
        || matches!(plain(symbol), '0'..='9' | '?' | '□')
}

/// What follows the places that a text starts with.
fn after_places(text: &str) -> &str {
    // Nearly all are in ASCII, which needs no decoding.
    let rest = &text[text.bytes().take_while(u8::is_ascii_alphanumeric).count()..];
    if rest.starts_with(['+', '=']) { rest } else { rest.trim_start_matches(is_place) }
}

/// Whether it is a letter that people type for the times sign: x, or its Cyrillic twin.
pub fn is_cross(symbol: char) -> bool {
    matches!(plain(symbol), 'x' | 'X' | 'х' | 'Х')
}

pub fn is_raised(symbol: char) -> bool {
    matches!(symbol, '⁰' | '¹' | '²' | '³' | '⁴'..='⁹')
}

impl<'a, 'b> Parser<'a, 'b> {
    fn new(builder: &'b mut Builder<'a>, start: usize) -> Self {
        let mut parser = Self {
            builder,
            kind: Kind::End,
            span: start..start,
            previous: start..start,
            on_new_line: false,
            depth: 0,
        };
        parser.advance();
        parser
    }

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
            Some('+') => (Kind::Sign('+'), &rest[1..]),
            Some(typed) if is_place(typed) => (Kind::Word, after_places(rest)),
            Some(typed) if is_raised(typed) => (Kind::Raised, rest.trim_start_matches(is_raised)),
            Some(typed) => {
                let single = (sign_of(typed), &rest[typed.len_utf8()..]);
                let (sign, after) = double_sign(rest).unwrap_or(single);
                (Kind::Sign(sign), after)
            }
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

    fn clause(&mut self) -> Result<(), InputError> {
        match self.test_ahead()? {
            Some(test) => {
                self.advance();
                let subject = self.operand()?;
                self.builder.condition(Condition::Test(test, subject), &self.previous)?;
                if !self.ends_clause() {
                    let message = format!("a test stands alone: put `;` after {test}(…)");
                    return fault(message, &self.span);
                }
            }
            None => self.chain()?,
        }
        if self.ends_clause() { Ok(()) } else { self.unexpected() }
    }

    fn ends_clause(&self) -> bool {
        self.on_new_line || matches!(self.kind, Kind::End | Kind::Sign(';'))
    }

    /// The test that starts here. With no bracket after it, `ODD` is a word like any other.
    fn test_ahead(&self) -> Result<Option<Test>, InputError> {
        let rest = &self.builder.text[self.span.start..];
        let Some(name) = call(rest).filter(|_| self.kind == Kind::Word) else { return Ok(None) };
        let clause = rest.split([';', '&', '\n']).next().unwrap_or(rest);
        let test = name.parse().ok();
        // In `AB(C+D)=EFG` it is an operator that is missing.
        if test.is_some() || clause.contains(|symbol| Relation::of(sign_of(symbol)).is_some()) {
            return Ok(test);
        }
        let tests = listed(Test::NAMES);
        let message = format!("{} is not a test: there are {tests}", quoted(name));
        fault(message, &(self.span.start..self.span.start + name.len()))
    }

    fn relation(&mut self) -> Option<Relation> {
        let Kind::Sign(sign) = self.kind else { return None };
        Relation::of(sign).inspect(|_| self.advance())
    }

    /// One equation or comparison, or a chain of them such as `A < B < C`.
    fn chain(&mut self) -> Result<(), InputError> {
        let start = self.span.start;
        let mut left = self.sum()?;
        if matches!(self.kind, Kind::End | Kind::Sign(';')) {
            return fault(
                "there is no `=` in this equation, and no comparison or test",
                &(start..self.previous.end),
            );
        }
        let Some(mut relation) = self.relation() else { return self.unexpected() };
        loop {
            let right = self.sum()?;
            let next = self.relation().map(|relation| (right.clone(), relation));
            if relation == Relation::NotEqual && matches!(next, Some((_, Relation::NotEqual))) {
                let message = "this chain leaves open whether its ends differ: compare each pair";
                return fault(message, &self.previous);
            }
            self.builder.statement(Equation { left, right, relation }, &self.previous)?;
            let Some(next) = next else { return Ok(()) };
            left = next.0;
            relation = next.1;
        }
    }

    /// The error for a token that cannot follow an operand.
    fn unexpected<T>(&self) -> Result<T, InputError> {
        let typed = self.typed(&self.span);
        let after_test = self.builder.text[self.previous.clone()].parse::<Test>().is_ok();
        let is = |word| self.builder.text[self.span.clone()].eq_ignore_ascii_case(word);
        let message = match self.kind {
            Kind::Sign('(') if after_test => {
                format!("the test {} stands alone: put `;` before it", self.typed(&self.previous))
            }
            Kind::Word if after_test && !self.on_new_line => {
                format!("an operator is missing before {typed}, or the brackets of a test")
            }
            Kind::Word if is("mod") => {
                format!("an operator is missing before {typed}: `%` gives a remainder")
            }
            Kind::Word if is("is") => {
                format!(
                    "an operator is missing before {typed}: write `=`, or a test such as {}",
                    self.test_meant()
                )
            }
            Kind::Word if is("and") => {
                format!("an operator is missing before {typed}: `;` joins conditions")
            }
            Kind::Sign('|') => "`|` is not an operator: every condition must hold".to_owned(),
            Kind::Word | Kind::Sign('(' | '[' | '{') => {
                format!("an operator is missing before {typed}")
            }
            Kind::Sign(')' | ']' | '}') => format!("{typed} closes no bracket"),
            Kind::Sign('\u{AD}') => "there is an invisible soft hyphen here: delete it".to_owned(),
            Kind::Sign(',') => "`,` is not an operator: `;` joins equations".to_owned(),
            _ => format!("{typed} is not a letter, a digit or one of + - * / % ^ = < >"),
        };
        fault(message, &self.span)
    }

    /// The test that `TWO is even` stands for, or else an example of one.
    fn test_meant(&self) -> String {
        let text = self.builder.text;
        let mut words = text[self.span.end..].split(|symbol| !is_place(symbol)).take(4);
        let test = words.find_map(|word| word.parse().ok()).unwrap_or(Test::Even);
        let subject = &text[self.previous.clone()];
        quoted(&format!("{test}({})", if subject.starts_with(is_place) { subject } else { "…" }))
    }

    fn sum(&mut self) -> Result<Expr, InputError> {
        let mut minus = self.eat('-');
        let first = self.product(&mut minus)?;
        if !minus && !matches!(self.kind, Kind::Sign('+' | '-')) {
            return Ok(first);
        }
        let mut terms = Vec::with_capacity(8);
        terms.push((minus, first));
        while let Kind::Sign(sign @ ('+' | '-')) = self.kind {
            self.advance();
            // Most terms are lone words, which need no descent through the other operations.
            let next = self.builder.text.as_bytes().get(self.span.end);
            let is_lone_word = self.kind == Kind::Word && matches!(next, Some(b'+' | b'='));
            let term = if is_lone_word { self.word()? } else { self.product(&mut false)? };
            terms.push((sign == '-', term));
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

    /// `minus` tells of a leading minus. It is taken in before a `%`, so `-A%3` is `(-A)%3`.
    fn product(&mut self, minus: &mut bool) -> Result<Expr, InputError> {
        let (first, depth) = (self.power()?, self.depth);
        let mut product = self.factors(first)?;
        while self.eat('%') {
            if std::mem::take(minus) {
                product = Expr::Sum(vec![(true, product)]);
            }
            // Each remainder holds all that is before it, and so counts as a bracket.
            let divisor = self.nested(Self::signed_power)?;
            self.depth += 1;
            product = self.factors(Expr::Remainder(product.into(), divisor.into()))?;
        }
        self.depth = depth;
        Ok(product)
    }

    fn factors(&mut self, first: Expr) -> Result<Expr, InputError> {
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

    /// A number as Cryptator writes it, such as `'10'`. There it is decimal in any base.
    fn quoted_number(&mut self) -> Result<Expr, InputError> {
        let opener = self.span.clone();
        self.advance();
        let digits = &self.builder.text[self.span.clone()];
        if self.kind != Kind::Word || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return fault("only a number may stand in quotes, as in '10'", &opener);
        }
        let base = self.builder.problem.rules.base;
        if base != 10 && digits.len() > 1 {
            let advice = format!("write it in base {base}, with no quotes");
            let message =
                format!("{} could be decimal or in base {base}: {advice}", quoted(digits));
            return fault(message, &self.span);
        }
        let number = self.word()?;
        let is_closed = ['\'', '"', '’', '”'].into_iter().any(|quote| self.eat(quote));
        if is_closed { Ok(number) } else { fault("this quote is not closed", &opener) }
    }

    fn operand(&mut self) -> Result<Expr, InputError> {
        let closer = match self.kind {
            Kind::Word => return self.word(),
            Kind::Sign('\'' | '"' | '‘' | '“') => return self.quoted_number(),
            Kind::Sign('(') => ')',
            Kind::Sign('[') => ']',
            Kind::Sign('{') => '}',
            Kind::End => {
                return fault(
                    format!("a word is missing after {}", self.typed(&self.previous)),
                    &self.previous,
                );
            }
            Kind::Sign(sign @ ('<' | '>')) if &self.builder.text[self.previous.clone()] == "=" => {
                let span = self.previous.start..self.span.end;
                return fault(
                    format!("{} is not a sign: write `{sign}=`", self.typed(&span)),
                    &span,
                );
            }
            Kind::Sign(sign) if "+-*/%^=≠<≤>≥;)]}".contains(sign) => {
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
            Kind::Sign('≠' | '<' | '≤' | '>' | '≥') => {
                fault("a comparison cannot stand inside brackets", &self.span)
            }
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
