//! From typed text to tokens: Unicode signs, LaTeX and Markdown all end here.

mod digits;
mod latex;
mod markup;
mod reading;
mod token;

pub use self::digits::{advice_on, spelling};
use self::latex::Brace;
pub use self::reading::Reading;
pub use self::token::{Fixity, Kind, Token};
use super::labels::{Labels, is_lead_in};
use super::line::span_of;
use super::mixed::{fraction_part, vulgar_fraction};
use super::operands::is_lone_number;
use super::prefix::Calls;
use super::{Fault, Reason};
use crate::Number;
use crate::base::answer::within_limit;
use crate::base::number::MOST_DIGITS;
use crate::base::text::{plain, quoted};
use crate::numbers::parse::card;
use crate::numbers::rules::Op;
use crate::numbers::{Puzzle, Rules, parse_number};

/// Enough for the largest hand, written as steps with brackets around every number.
const MOST_TOKENS: usize = 20_000;

pub fn tokens(puzzle: &Puzzle, text: &str, reading: Reading) -> Result<Vec<Token>, Fault> {
    within_limit(text).map_err(|message| Reason::TooLong.because(message))?;
    let mut lexer = Lexer {
        text,
        reading,
        target: puzzle.target(),
        rules: puzzle.rules(),
        labels: Labels::of(text),
        calls: if reading.strict || reading.groups_thousands {
            Calls::default()
        } else {
            Calls::of(text, puzzle.rules().are_for_digits())
        },
        last_equals: text.rfind(['=', '＝']).unwrap_or(0),
        start: 0,
        at: 0,
        tokens: Vec::with_capacity(32),
        braces: vec![],
        italic: false,
        markup: None,
        unpaired: Vec::new(),
        inner_markup: None,
    };
    lexer.skip_line_label();
    while let Some(symbol) = lexer.peek() {
        lexer.start = lexer.at;
        let typed = lexer.bump();
        if reading.strict { lexer.strict_symbol(typed) } else { lexer.symbol(symbol, typed) }?;
        lexer.check_length()?;
    }
    if lexer.italic || !lexer.braces.is_empty() {
        let mark = if lexer.italic { "a `*`" } else { "a brace" };
        return Err(Reason::Unreadable.because(format!("{mark} has no partner")));
    }
    lexer.finish_markup().map(|()| lexer.tokens)
}

struct Lexer<'a> {
    text: &'a str,
    reading: Reading,
    target: &'a Number,
    rules: Rules,
    labels: Labels,
    calls: Calls,
    last_equals: usize,
    /// Where the present token starts, and how far it has been read.
    start: usize,
    at: usize,
    tokens: Vec<Token>,
    braces: Vec<Brace>,
    /// Whether a single `*` has opened Markdown's italics.
    italic: bool,
    /// The markup that has been passed since the last token.
    markup: Option<&'a str>,
    /// The kinds of markup that have been opened and not closed.
    unpaired: Vec<char>,
    /// The first markup that stands inside an expression.
    inner_markup: Option<&'a str>,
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
        self.place_markup(&kind)?;
        self.tokens.push(Token { kind, span: self.start..self.at });
        Ok(())
    }

    fn check_length(&self) -> Result<(), Fault> {
        if self.tokens.len() + self.braces.len() > MOST_TOKENS {
            return Err(Reason::TooLong.because(format!("it has more than {MOST_TOKENS} symbols")));
        }
        Ok(())
    }

    fn after_operand(&self) -> bool {
        self.tokens.last().is_some_and(|token| token.kind.ends_operand())
    }

    fn unreadable(&self) -> Result<(), Fault> {
        let piece = quoted(&self.text[self.start..self.at]);
        Err(Reason::Unreadable.because(match self.reading.strict {
            true if !self.rules.allow.is_empty() => {
                format!("{piece} is not a digit, a round bracket or an allowed sign in plain ASCII")
            }
            true => format!("{piece} is not a digit, a round bracket or one of + - * /"),
            false => format!("{piece} is not arithmetic"),
        }))
    }

    fn strict_symbol(&mut self, typed: char) -> Result<(), Fault> {
        if self.rules.are_for_digits()
            && let Some(read) = self.strict_digit_symbol(typed)
        {
            return read;
        }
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
        if let Some((kinds, end)) = self.calls.at(self.start) {
            self.at = end;
            return kinds.into_iter().try_for_each(|kind| self.push(kind));
        }
        if self.starts_next_step(symbol, digit_follows) {
            self.push(Kind::Break)?;
        }
        if self.rules.are_for_digits()
            && let Some(read) = self.digit_symbol(symbol)
        {
            return read;
        }
        match symbol {
            ' ' | '\t' => Ok(()),
            '$' | '_' | '"' => self.pass_markup(symbol),
            '“' | '”' => self.pass_markup('"'),
            '✓' | '✔' | '✅' | '🎉' => self.pass_tick(),
            '\n' | '\r' => self.end_line(),
            '.' if digit_follows && !self.after_operand() => self.number(),
            '.' if digit_follows => self.unreadable(),
            ',' | ';' if self.labels.is_list && !self.rest().trim_start().starts_with('-') => {
                self.push(Kind::Break).map(|()| self.skip_line_label())
            }
            ',' | ';' | '.' | '→' | '⇒' => self.push(Kind::Break),
            '-' | '=' if self.eat('>') => self.push(Kind::Break),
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
            '(' if self.opens_note() => self.note_of_leftovers(),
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
                self.pass_markup('`')
            }
            '&' if self.peek() == Some('=') => Ok(()),
            '\\' => self.command(),
            '<' | '>' if self.eat(symbol) => self.push(Kind::Forbidden(Fixity::Between)),
            '^' | '%' | '&' | '|' => self.push(Kind::Forbidden(Fixity::Between)),
            '!' if self.exclaims() => {
                self.eat_while(|symbol| symbol == '!');
                self.push(Kind::Break)
            }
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

    /// The text of the result, if the tokens end in `=` and one number, perhaps signed or a fraction.
    fn stated_result(&self) -> Option<&'a str> {
        let length =
            self.tokens.iter().rev().take(5).position(|token| token.kind == Kind::Equals)?;
        let result = &self.tokens[self.tokens.len() - length..];
        (length > 0 && is_lone_number(result)).then(|| &self.text[span_of(result)])
    }

    /// Whether a symbol comes a space after a result and opens an equation, as in `7-1=6 9-5=4`.
    fn starts_next_step(&self, symbol: char, digit_follows: bool) -> bool {
        let could_carry_on = matches!(symbol, '(' | '[')
            || symbol == '-' && digit_follows
            || self.rules.are_for_digits()
                && (symbol == '√' || self.text[self.start..].starts_with("sqrt"));
        (symbol.is_ascii_digit() || could_carry_on && self.reading.splits_at_spaces)
            && self.start < self.last_equals
            && self.tokens.last().is_some_and(|last| {
                self.text.get(last.span.end..self.start).is_some_and(|gap| gap.contains(' '))
            })
            && self.stated_result().is_some()
            && !self.opens_note()
    }

    /// Whether a `!` only cheers the target, as in `= 24!`.
    fn exclaims(&self) -> bool {
        let next = || self.rest().trim_start_matches(['!', ' ']).chars().next().map(plain);
        let is_target = |result: &str| {
            let result: String = result.chars().map(plain).collect();
            result.parse().is_ok_and(|result: Number| result == *self.target)
        };
        self.stated_result().is_some_and(is_target)
            && !next().is_some_and(|next| next.is_ascii_digit() || "+-/=()".contains(next))
    }

    fn number(&mut self) -> Result<(), Fault> {
        let digit = |symbol: char| symbol.is_ascii_digit();
        self.at = self.start;
        let leading = self.eat_while(digit).chars().count();
        while self.reading.groups_thousands && leading <= 3 && self.rest().starts_with(',') {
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
            && !(self.reading.splits_at_spaces && rest.trim_start().starts_with('='))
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
        let mut stars = 1;
        while !self.calls.has(self.at) && self.eat('*') {
            stars += 1;
        }
        let next = self.rest().chars().map(plain).find(|&symbol| symbol != ' ');
        // After one star, a point starts a decimal and a new line carries the product on.
        let enders = if stars > 1 || self.italic { "=,;.\r\n" } else { "=,;" };
        let is_for_digits = self.rules.are_for_digits();
        let after_point = self.rest().trim_start_matches(' ').strip_prefix('.');
        let decimal_follows = after_point.is_some_and(|rest| rest.starts_with(char::is_numeric));
        let ends = next.is_none_or(|symbol| enders.contains(symbol))
            && !(is_for_digits && decimal_follows);
        let opens = self.tokens.last().is_none_or(|last| last.kind.is_boundary());
        match stars {
            _ if opens || ends => {
                self.italic ^= stars == 1;
                Ok(())
            }
            1 => self.push(Kind::Op(Op::Mul)),
            2 if is_for_digits => self.push(Kind::Power),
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
            "equals" | "makes" | "gives" => self.push(Kind::Equals),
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

    /// A line ends a step, unless it stops where an operand is still owed.
    fn end_line(&mut self) -> Result<(), Fault> {
        if self.after_operand() {
            self.push(Kind::Break)?;
        }
        if self.tokens.last().is_none_or(|last| matches!(last.kind, Kind::Break | Kind::Left(_))) {
            self.skip_line_label();
        }
        Ok(())
    }

    fn skip_line_label(&mut self) {
        if !self.reading.strict {
            self.at = self.text.len() - self.labels.skip(self.rest()).len();
        }
    }

    /// The text after the `left:` that follows an opening bracket.
    fn after_note_label(&self) -> Option<&'a str> {
        let labels = ["left:", "Left:", "remaining:", "Remaining:"];
        labels.iter().find_map(|label| self.rest().strip_prefix(label))
    }

    fn opens_note(&self) -> bool {
        self.after_note_label().is_some()
    }

    fn note_of_leftovers(&mut self) -> Result<(), Fault> {
        let fault =
            || Reason::Unreadable.because("a note of what is left is not a list of numbers");
        let (list, rest) =
            self.after_note_label().and_then(|note| note.split_once(')')).ok_or_else(fault)?;
        let numbers = list.split([' ', ',']).filter(|word| !word.is_empty());
        let numbers = numbers.map(|word| parse_number(word).map_err(|_| fault()));
        let numbers = numbers.take(MOST_TOKENS).collect::<Result<_, _>>()?;
        self.at = self.text.len() - rest.len();
        self.push(Kind::Left(numbers))
    }
}

fn is_function(name: &str) -> bool {
    let names = ["sqrt", "abs", "factorial", "floor", "ceil", "round", "int", "log", "ln", "exp"];
    names.contains(&name)
}
