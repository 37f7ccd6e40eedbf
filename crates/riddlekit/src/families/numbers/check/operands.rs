//! Matching the numbers that a step writes to those that are left.
//!
//! `-3` and `1/2` may each be one number that was dealt or made, or an operation on others. They
//! are read as one number where that number is at hand.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::evaluate::Form;
use super::lex::{Kind, Token};
use super::supply::{Matched, Supply};
use crate::Number;
use crate::numbers::operation::Binding;
use crate::numbers::puzzle::Held;
use crate::numbers::rules::Op;

/// The numbers at hand, dealt or made, each with how many copies are left.
pub struct Pile(FxHashMap<Number, usize>);

impl Pile {
    pub fn new(dealt: &[Number]) -> Self {
        let mut pile = Self(FxHashMap::default());
        dealt.iter().for_each(|number| pile.put(number.clone(), Binding::Dealt.into()));
        pile
    }

    fn remove(&mut self, number: &Number) -> bool {
        self.0.get_mut(number).filter(|copies| **copies > 0).map(|copies| *copies -= 1).is_some()
    }
}

/// Only digit puzzles care how a number was made.
impl Supply for Pile {
    fn take(&mut self, side: &[Token], text: &str, makes: bool) -> Matched {
        take_numbers(side, text, makes, self)
    }

    fn put(&mut self, number: Number, _: Form) {
        *self.0.entry(number).or_default() += 1;
    }

    fn has(&self, number: &Number) -> bool {
        self.0.get(number).is_some_and(|&copies| copies > 0)
    }

    fn had(&self, number: &Number) -> bool {
        self.0.contains_key(number)
    }

    fn held(&self) -> Vec<Held> {
        let copies =
            self.0.iter().flat_map(|(number, &copies)| std::iter::repeat_n(number, copies));
        let mut held: Vec<_> =
            copies.map(|number| Held { value: number.clone(), binding: Binding::Dealt }).collect();
        held.sort();
        held
    }
}

/// Tokens that could be one signed or fractional number.
#[derive(Clone)]
pub struct Literal {
    pub tokens: Range<usize>,
    pub value: Number,
}

/// The signed or fractional numbers that could start at a token, the longest first.
pub fn literals(side: &[Token], start: usize) -> [Option<Literal>; 2] {
    let kind = |index: usize| side.get(index).map(|token| &token.kind);
    let number = |index| match kind(index) {
        Some(Kind::Number(number)) => Some(number),
        _ => None,
    };
    let is_sign = kind(start) == Some(&Kind::Op(Op::Sub))
        && (start == 0 || !side[start - 1].kind.ends_operand());
    // A sign may also stand before a bracketed fraction, as in LaTeX.
    let bracket = usize::from(is_sign && matches!(kind(start + 1), Some(Kind::Open(_))));
    let first = start + usize::from(is_sign) + bracket;
    let literal = |end: usize, value: Number| {
        let closed = bracket == 0 || matches!(kind(end), Some(Kind::Close(_)));
        let value = if is_sign { value.negated() } else { value };
        closed.then_some(Literal { tokens: start..end + bracket, value })
    };
    let fraction = || {
        let bottom = number(first + 2).filter(|_| kind(first + 1) == Some(&Kind::Op(Op::Div)))?;
        literal(first + 3, number(first)?.over(bottom).filter(|value| !value.is_integer())?)
    };
    [fraction(), number(first).filter(|_| is_sign).and_then(|top| literal(first + 1, top.clone()))]
}

/// Whether a side is one number and no more, perhaps signed, fractional or in brackets.
pub fn is_lone_number(mut side: &[Token]) -> bool {
    while let [Token { kind: Kind::Open(_), .. }, inside @ .., Token { kind: Kind::Close(_), .. }] =
        side
    {
        side = inside;
    }
    side.len() == 1
        || literals(side, 0).iter().flatten().any(|literal| literal.tokens.end == side.len())
}

/// The number that a side opens with, and the rest of the side. `8/3` is one number if it is the one
/// that is expected.
pub fn leading_number<'a>(side: &'a [Token], expected: &Number) -> Option<(Number, &'a [Token])> {
    let [fraction, negative] = literals(side, 0);
    match (fraction.filter(|fraction| fraction.value == *expected).or(negative), &side[0].kind) {
        (Some(literal), _) => Some((literal.value, &side[literal.tokens.end..])),
        (None, Kind::Number(number)) => Some((number.clone(), &side[1..])),
        _ => None,
    }
}

/// Takes a side's numbers from the pile, and joins signed and fractional ones into single tokens.
fn take_numbers(side: &[Token], text: &str, makes: bool, pile: &mut Pile) -> Matched {
    let mut joined: Vec<Option<Literal>> = side.iter().map(|_| None).collect();
    let mut taken = vec![false; side.len()];
    // A decimal has no other reading, and has the first claim. A number in brackets has the next.
    for (index, token) in side.iter().enumerate() {
        if let Kind::Number(value) = &token.kind
            && !value.is_integer()
            && literals(side, index.saturating_sub(1))[1].is_none()
            && pile.remove(value)
        {
            taken[index] = true;
            joined[index] = Some(Literal { tokens: index..index + 1, value: value.clone() });
        }
    }
    for bracketed in [true, false] {
        for start in 0..side.len() {
            for literal in literals(side, start).into_iter().flatten() {
                let tokens = literal.tokens.clone();
                let alone = start > 0
                    && matches!(side[start - 1].kind, Kind::Open(_))
                    && side.get(tokens.end).is_some_and(|next| matches!(next.kind, Kind::Close(_)));
                if alone == bracketed
                    && !taken[tokens.clone()].contains(&true)
                    && (alone || reads_as_one(side, &literal, text, makes, pile))
                    && pile.remove(&literal.value)
                {
                    taken[tokens].fill(true);
                    joined[start] = Some(literal);
                }
            }
        }
    }
    let (mut tokens, mut missing) = (Vec::with_capacity(side.len()), None);
    for (index, token) in side.iter().enumerate() {
        if let Some(Literal { tokens: range, value }) = joined[index].take() {
            tokens.push(Token {
                kind: Kind::Number(value),
                span: super::line::span_of(&side[range]),
            });
        } else if !taken[index] {
            let negative = literals(side, index).into_iter().flatten().last();
            // `-3` with no 3 at hand is a number that was not dealt, rather than a negation.
            if let Some(literal) = negative.filter(|_| token.kind == Kind::Op(Op::Sub))
                && literal.tokens.len() == 2
                && !pile.has(&literal.value.negated())
            {
                taken[index + 1] = true;
                missing.get_or_insert(literal.value.clone());
                tokens.push(Token { kind: Kind::Number(literal.value), span: token.span.clone() });
                continue;
            }
            if let Kind::Number(number) = &token.kind
                && !pile.remove(number)
            {
                missing.get_or_insert(number.clone());
            }
            tokens.push(token.clone());
        }
    }
    Matched { tokens, missing, ..Matched::default() }
}

/// Whether tokens with no brackets of their own may be read as one number.
fn reads_as_one(side: &[Token], literal: &Literal, text: &str, makes: bool, pile: &Pile) -> bool {
    let [.., top, _, bottom] = &side[literal.tokens.clone()] else { return true };
    let (Kind::Number(above), Kind::Number(below)) = (&top.kind, &bottom.kind) else { return true };
    let could_divide = pile.has(above) && pile.has(below);
    let lowest_terms = literal.value.to_ratio().is_none_or(|(_, least)| *below == least.into());
    if could_divide && (!lowest_terms || (makes && literal.tokens.len() == side.len())) {
        return false;
    }
    divides_as_one(side, literal, text).unwrap_or(true)
}

/// For a fraction after a division sign: `8/1/3` divides twice, but `8 ÷ 1/3` and `8 / 1/3` divide
/// by a third.
pub fn divides_as_one(side: &[Token], literal: &Literal, text: &str) -> Option<bool> {
    let [.., top, slash, bottom] = &side[literal.tokens.clone()] else { return None };
    let before =
        side[..literal.tokens.start].last().filter(|token| token.kind == Kind::Op(Op::Div))?;
    let tight = top.span.end == slash.span.start && slash.span.end == bottom.span.start;
    let apart =
        before.span.end < top.span.start || text[before.span.clone()] != text[slash.span.clone()];
    Some(tight && apart)
}

/// A side that only states a result, with each fraction that divides as one joined into a token.
pub fn join_divisors(side: &[Token], text: &str) -> Vec<Token> {
    let (mut tokens, mut index) = (Vec::with_capacity(side.len()), 0);
    while index < side.len() {
        let [fraction, _] = literals(side, index);
        match fraction.filter(|literal| divides_as_one(side, literal, text) == Some(true)) {
            Some(Literal { tokens: range, value }) => {
                index = range.end;
                tokens.push(Token {
                    kind: Kind::Number(value),
                    span: super::line::span_of(&side[range]),
                });
            }
            None => {
                tokens.push(side[index].clone());
                index += 1;
            }
        }
    }
    tokens
}
