//! Matching the numbers that a step writes to those at hand, in a digit puzzle.
//!
//! `44` may be dealt, made or joined, and where order counts it matters which 4 a step takes. Each
//! such doubt is put to [`Choices`].

use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::Reason;
use super::choices::Choices;
use super::evaluate::Form;
use super::lex::{Kind, Token, spelling};
use super::line::span_of;
use super::operands::{Literal, divides_as_one, literals};
use super::supply::{Matched, Supply};
use crate::Number;
use crate::numbers::operation::{Binding, numeral};
use crate::numbers::puzzle::Held;
use crate::numbers::rules::Op;
use crate::numbers::{Extra, Puzzle, Rules, Usage};

#[derive(PartialEq, Hash)]
struct Slot {
    value: Number,
    form: Form,
    /// The digits of a dealt whole number, if the rules let it be part of a numeral.
    digits: Option<Rc<str>>,
}

/// The numbers at hand: in the order of the deal if that counts, and otherwise rising.
pub struct Row<'a> {
    puzzle: &'a Puzzle,
    rules: Rules,
    slots: Vec<Slot>,
    /// Every number that was dealt or has been made.
    known: FxHashSet<Number>,
    /// Where the present step has taken its numbers from, if order counts and it has taken any.
    gap: Option<usize>,
    /// Whether the present step leads to another.
    makes: bool,
    choices: &'a mut Choices,
}

impl<'a> Row<'a> {
    pub fn new(puzzle: &'a Puzzle, choices: &'a mut Choices) -> Self {
        let rules = puzzle.rules();
        let mut held: Vec<Held> = puzzle.held().collect();
        if !rules.in_order {
            held.sort();
        }
        choices.spend(held.iter().map(|held| 1 + held.value.bits() / 8).sum());
        let slots = held.into_iter().map(|held| slot(held.value, held.binding.into(), rules));
        let slots = slots.collect();
        let known = puzzle.numbers().iter().cloned().collect();
        Self { puzzle, rules, slots, known, gap: None, makes: false, choices }
    }

    /// The places from which the present step may take its next number.
    fn reach(&self) -> Range<usize> {
        match (self.gap, self.rules.usage) {
            (None, _) => 0..self.slots.len(),
            (Some(gap), Usage::Any) => gap..self.slots.len(),
            (Some(gap), Usage::All) => gap..self.slots.len().min(gap + 1),
        }
    }

    /// The places worth trying for the next number. Of slots that are alike the first is as good as
    /// any, except to start a step whose result must find its place in the order.
    fn places(&mut self, fits: impl Fn(&Slot) -> bool) -> Vec<usize> {
        let tries_each = self.rules.in_order && self.gap.is_none() && self.makes;
        self.choices.spend(self.reach().len());
        let mut places: Vec<usize> = Vec::new();
        for place in self.reach().filter(|&place| fits(&self.slots[place])) {
            if tries_each || places.iter().all(|&other| self.slots[other] != self.slots[place]) {
                places.push(place);
            }
        }
        places
    }

    fn choose(&mut self, places: &[usize]) -> Option<Slot> {
        let place = *places.get(self.choices.pick(places.len()))?;
        Some(self.remove(place))
    }

    /// Numbers that a step passes over can never be used in order, and go with it.
    fn remove(&mut self, place: usize) -> Slot {
        let slot = self.slots.remove(place);
        if self.rules.in_order {
            self.slots.drain(*self.gap.get_or_insert(place)..place);
        }
        slot
    }

    /// Takes a number as a whole, or else the dealt numbers that spell it.
    fn take_number(&mut self, value: &Number, spelled: Option<&str>) -> Option<Form> {
        let is_whole = |slot: &Slot| match slot.digits.as_deref().zip(spelled) {
            Some((digits, spelled)) => digits == spelled,
            None => slot.value == *value,
        };
        let allow = self.rules.allow;
        let mut rest = spelled.filter(|text| allow.has(Extra::Point) || !text.contains('.'));
        let is_piece = |slot: &Slot, rest: Option<&str>| {
            let after = slot.digits.as_deref().zip(rest).and_then(|(digits, rest)| {
                rest.strip_prefix('.').unwrap_or(rest).strip_prefix(digits)
            });
            after.is_some_and(|after| after.is_empty() || allow.has(Extra::Join))
        };
        let mut places = self.places(|slot| is_whole(slot) || is_piece(slot, rest));
        places.sort_by_key(|&place| !is_whole(&self.slots[place]));
        let mut slot = self.choose(&places)?;
        if is_whole(&slot) {
            return Some(slot.form);
        }
        let (mut pieces, mut whole) = (Vec::new(), None);
        loop {
            let (digits, text) = slot.digits.zip(rest)?;
            let has_point = text.starts_with('.');
            whole = whole.or(has_point.then_some(pieces.len()));
            rest = Some(&text[usize::from(has_point) + digits.len()..]);
            pieces.push(digits);
            if rest == Some("") {
                return numeral(&pieces, whole).map(|_| Binding::Numeral.into());
            }
            let places = self.places(|slot| is_piece(slot, rest));
            slot = self.choose(&places)?;
        }
    }

    /// Takes a signed or fractional number that starts at a token, unless it is read as an operation.
    fn take_literal(
        &mut self,
        side: &[Token],
        start: usize,
        text: &str,
    ) -> Option<(Literal, Form)> {
        let mut options = Vec::new();
        for literal in literals(side, start).into_iter().flatten() {
            if holds_together(side, &literal, text) {
                let places = self.places(|slot| slot.value == literal.value);
                options.extend(places.into_iter().map(|place| Some((literal.clone(), place))));
            }
        }
        // A bare `8 / 3` that leads to another step is more likely to make that fraction.
        let is_step =
            options.iter().flatten().any(|(literal, _)| literal.tokens.len() == side.len());
        options.insert(if is_step && self.makes { 0 } else { options.len() }, None);
        let (literal, place) = options.swap_remove(self.choices.pick(options.len()))?;
        Some((literal, self.remove(place).form))
    }

    /// The negative number that starts at a token, if it is a wrong number rather than a negation.
    fn stray_negative(&self, side: &[Token], start: usize) -> Option<Literal> {
        let [_, negative] = literals(side, start);
        negative.filter(|literal| {
            let could_negate = || has_numerals(self.rules) || self.has(&literal.value.negated());
            !self.rules.allow.has(Extra::Negate)
                && literal.tokens.len() == 2
                && (self.had(&literal.value) && literal.value.sign().is_lt() || !could_negate())
                && side.get(start + 2).is_none_or(|next| !binds_tighter_than_a_sign(&next.kind))
        })
    }

    /// Why a numeral cannot be written, if there is more to say than that it was not dealt.
    fn advice_on(&self, value: &Number, spelled: &str) -> Option<String> {
        let allow = self.rules.allow;
        let dealt = self.puzzle.numbers();
        let is_dealt_digit = |digit: char| {
            digit == '.' || dealt.iter().any(|number| number.to_string().contains(digit))
        };
        let bare = spelled.strip_prefix('0').filter(|bare| bare.starts_with('.'));
        if !has_numerals(self.rules) || self.had(value) && spelled == value.to_string() {
            None
        } else if let Some(bare) = bare.filter(|_| allow.has(Extra::Point)) {
            let can_join_zero = allow.has(Extra::Join) && dealt.contains(&0.into());
            Some(match can_join_zero {
                true => format!(
                    "{spelled} cannot be written with the dealt numbers that are left, since it uses a 0"
                ),
                false => format!("{spelled} uses a 0 as well: write {bare}"),
            })
        } else if numeral(&[spelled], None).is_none() {
            Some(format!("{spelled} starts with a needless 0"))
        } else if spelled.contains('.') && !allow.has(Extra::Point) {
            Some(format!("{spelled} was not dealt, and a decimal point is not allowed here"))
        } else if spelled.len() > 1 {
            let mut digits = ('0'..='9').filter(|&digit| spelled.contains(digit));
            Some(match digits.find(|&digit| !is_dealt_digit(digit)) {
                Some(digit) => format!("{spelled} uses a {digit}, which was not dealt"),
                None if allow.has(Extra::Join) => {
                    format!("{spelled} cannot be written with the dealt numbers that are left")
                }
                None => format!("{spelled} is not at hand, and joined digits are not allowed here"),
            })
        } else {
            None
        }
    }
}

fn has_numerals(rules: Rules) -> bool {
    rules.allow.has(Extra::Join) || rules.allow.has(Extra::Point)
}

fn slot(value: Number, form: Form, rules: Rules) -> Slot {
    let is_piece = has_numerals(rules) && form.binding == Binding::Dealt && value.is_whole();
    Slot { digits: is_piece.then(|| value.to_string().into()), value, form }
}

fn binds_tighter_than_a_sign(kind: &Kind) -> bool {
    matches!(kind, Kind::Power | Kind::Raised | Kind::Factorial)
}

/// Whether what stands around some tokens lets them be one number, as it does not in `-3^2` or `√1/4`.
fn holds_together(side: &[Token], literal: &Literal, text: &str) -> bool {
    if side.get(literal.tokens.end).is_some_and(|next| binds_tighter_than_a_sign(&next.kind)) {
        return false;
    }
    let tokens = &side[literal.tokens.clone()];
    if !matches!(tokens, [.., Token { kind: Kind::Op(Op::Div), .. }, _]) {
        return true;
    }
    let mut before = side[..literal.tokens.start].iter().map(|token| &token.kind);
    match before.rfind(|&kind| *kind != Kind::Op(Op::Sub)) {
        Some(Kind::Op(Op::Div)) => divides_as_one(side, literal, text) == Some(true),
        Some(Kind::Power | Kind::Root | Kind::Call(_)) => false,
        _ => true,
    }
}

impl Supply for Row<'_> {
    fn begin_step(&mut self, step: Option<usize>, gravest: Option<Reason>) {
        if gravest.is_some_and(|reason| reason <= Reason::WrongNumbers) {
            self.choices.settle();
            // Steps on wrong numbers add to the row without end, and could not mend the verdict.
            if self.choices.is_spent() {
                self.slots.clear();
            }
        }
        self.choices.spend(self.slots.len());
        self.choices.reach((step, gravest, &self.slots));
    }

    fn take(&mut self, side: &[Token], text: &str, makes: bool) -> Matched {
        self.gap = None;
        self.makes = makes;
        let mut matched = Matched::default();
        let mut start = 0;
        while let Some(token) = side.get(start) {
            let (literal, form, spelled) =
                if let Some((literal, form)) = self.take_literal(side, start, text) {
                    (literal, Some(form), None)
                } else if let Some(literal) = self.stray_negative(side, start) {
                    (literal, None, None)
                } else if let Kind::Number(value) = &token.kind {
                    let spelled = spelling(&text[token.span.clone()]);
                    let form = self.take_number(value, spelled.as_deref());
                    (Literal { tokens: start..start + 1, value: value.clone() }, form, spelled)
                } else {
                    matched.tokens.push(token.clone());
                    start += 1;
                    continue;
                };
            if form.is_none() && matched.missing.is_none() {
                self.choices.settle();
                matched.missing = Some(literal.value.clone());
                matched.spelled = spelled;
            }
            start = literal.tokens.end;
            matched.forms.push(form.unwrap_or(Binding::Dealt.into()));
            let span = span_of(&side[literal.tokens]);
            matched.tokens.push(Token { kind: Kind::Number(literal.value), span });
        }
        matched
    }

    fn put(&mut self, value: Number, form: Form) {
        let comes_first = |slot: &Slot| (&slot.value, slot.form.binding) < (&value, form.binding);
        let place = match self.rules.in_order {
            true => self.gap.unwrap_or(self.slots.len()),
            false => self.slots.partition_point(comes_first),
        };
        self.known.insert(value.clone());
        self.slots.insert(place, slot(value, form, self.rules));
    }

    fn has(&self, number: &Number) -> bool {
        self.slots.iter().any(|slot| slot.value == *number)
    }

    fn had(&self, number: &Number) -> bool {
        self.known.contains(number)
    }

    fn held(&self) -> Vec<Held> {
        let held = |slot: &Slot| Held { value: slot.value.clone(), binding: slot.form.binding };
        self.slots.iter().map(held).collect()
    }

    fn advice(&self, matched: &Matched) -> Option<String> {
        self.advice_on(matched.missing.as_ref()?, matched.spelled.as_deref()?)
    }

    fn spend(&mut self, effort: usize) {
        self.choices.spend(effort);
    }
}
