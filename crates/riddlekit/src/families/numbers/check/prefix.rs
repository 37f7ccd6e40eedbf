//! Prefix notation, such as `*(-(7,1),4)`, which is read as the infix `((((7)-(1)))*(4))`.

use rustc_hash::FxHashMap;

use super::lex::Kind;
use crate::base::text::plain;
use crate::numbers::operation::Binary;
use crate::numbers::rules::Op;

/// A call is a sign with no operand before it, and then round brackets that hold one comma.
#[derive(Default)]
pub struct Calls {
    /// The parts of every call, by where they start, each with where it ends.
    parts: FxHashMap<usize, (Part, usize)>,
}

#[derive(Clone, Copy)]
enum Part {
    Opening,
    Comma(Binary),
    Closing,
}

struct Bracket {
    /// The sign before it, and where that starts.
    sign: Option<(Binary, usize)>,
    end: usize,
    commas: usize,
    last_comma: (usize, usize),
}

impl Calls {
    /// With `has_powers`, `^` and `pow` are signs too.
    pub fn of(text: &str, has_powers: bool) -> Self {
        let mut calls = Self::default();
        if !text.contains([',', '，']) {
            return calls;
        }
        let mut open: Vec<Bracket> = Vec::new();
        let mut sign = None;
        let mut after_operand = false;
        for (at, typed) in text.char_indices().filter(|&(_, typed)| plain(typed) != ' ') {
            let (symbol, end) = (plain(typed), at + typed.len_utf8());
            match (symbol, open.last_mut()) {
                ('(', _) => open.push(Bracket { sign, end, commas: 0, last_comma: (0, 0) }),
                (',', Some(bracket)) => {
                    bracket.commas += 1;
                    bracket.last_comma = (at, end);
                }
                (')', _) => calls.close(open.pop(), at, end),
                _ => {}
            }
            sign = match symbol {
                '^' if has_powers && !after_operand => Some((Binary::Power, at)),
                'w' if has_powers && text[..end].ends_with("pow") => {
                    Some((Binary::Power, end - "pow".len()))
                }
                _ => Op::from_symbol(symbol)
                    .filter(|_| !after_operand)
                    .map(|op| (Binary::Arithmetic(op), at)),
            };
            after_operand = symbol.is_ascii_digit() || symbol == ')';
        }
        calls
    }

    fn close(&mut self, bracket: Option<Bracket>, at: usize, end: usize) {
        let Some(bracket) = bracket.filter(|bracket| bracket.commas == 1) else { return };
        let Some((op, start)) = bracket.sign else { return };
        let (comma, after_comma) = bracket.last_comma;
        self.parts.insert(start, (Part::Opening, bracket.end));
        self.parts.insert(comma, (Part::Comma(op), after_comma));
        self.parts.insert(at, (Part::Closing, end));
    }

    pub fn has(&self, start: usize) -> bool {
        self.parts.contains_key(&start)
    }

    /// The tokens for the part of a call that starts at a place, and where that part ends.
    pub fn at(&self, start: usize) -> Option<(Vec<Kind>, usize)> {
        let &(part, end) = self.parts.get(&start)?;
        let kinds = match part {
            Part::Opening => vec![Kind::Open(')'), Kind::Open(')')],
            Part::Comma(Binary::Arithmetic(op)) => {
                vec![Kind::Close(')'), Kind::Op(op), Kind::Open(')')]
            }
            Part::Comma(Binary::Power) => vec![Kind::Close(')'), Kind::Power, Kind::Open(')')],
            Part::Closing => vec![Kind::Close(')'), Kind::Close(')')],
        };
        Some((kinds, end))
    }
}
