//! LaTeX's commands and braces.

use super::{Fault, Fixity, Kind, Lexer, Token, is_function};
use crate::numbers::rules::Op;

/// What an open brace belongs to.
#[derive(Clone, Copy)]
pub enum Brace {
    Bracket,
    /// The argument of a command that only sets the style.
    Style,
    Numerator,
    Denominator,
}

impl Lexer<'_> {
    pub(super) fn command(&mut self) -> Result<(), Fault> {
        let name = self.eat_while(|symbol| symbol.is_ascii_alphabetic());
        if self.rules.are_for_digits()
            && let Some(read) = self.digit_command(name)
        {
            return read;
        }
        match name {
            "" => match self.bump() {
                '(' | ')' | '[' | ']' => self.pass_markup('\\'),
                ',' | ';' | ':' | '!' | ' ' => Ok(()),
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
                if self.eat('}') { self.pass_markup('{') } else { self.unreadable() }
            }
            "left" | "right" | "displaystyle" | "quad" | "qquad" => Ok(()),
            "checkmark" => self.pass_tick(),
            _ if matches!(name.trim_end_matches(['l', 'r']), "big" | "Big" | "bigg" | "Bigg") => {
                Ok(())
            }
            _ if is_function(name) => self.push(Kind::Forbidden(Fixity::Before)),
            _ => self.unreadable(),
        }
    }

    /// Opens a command's argument, which is a group in braces or a single digit.
    pub(super) fn argument(&mut self, brace: Brace) -> Result<(), Fault> {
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

    pub(super) fn open_brace(&mut self, brace: Brace) -> Result<(), Fault> {
        self.braces.push(brace);
        if matches!(brace, Brace::Style) { Ok(()) } else { self.push(Kind::Open('}')) }
    }

    pub(super) fn close_brace(&mut self) -> Result<(), Fault> {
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
}
