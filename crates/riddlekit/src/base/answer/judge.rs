//! Handing a response's final answer to a family's checker.

use std::borrow::Cow;
use std::ops::Range;

use super::denial::denies;
use super::markup::{lone_number, without_layout};
use super::offer::{Kind, Offer, first_sentence};
use super::prose::{
    DOUBTS, after_alternative, breaks_off, goes_on_thinking, has_sign, has_word, is_blank, is_idle,
    near_start, retracts,
};
use super::{Response, Unfit, extent};
use crate::Status;
use crate::base::text::span_in;

/// What the verdicts of all families have in common.
pub trait Judged {
    fn status(&self) -> Status;

    fn reason_name(&self) -> Option<&'static str>;

    /// Whether the answer is right, or is wrong but really works the puzzle.
    fn is_attempt(&self) -> bool;

    /// Whether the text was not understood, so that it may be prose around an answer.
    fn is_unread(&self) -> bool;
}

/// A family's checker, for one puzzle.
pub trait Checker {
    type Verdict: Judged;

    /// Whether a line is in the family's notation, right or wrong.
    fn reads(&self, line: &str) -> bool;

    /// Marks an answer with no text around it.
    fn check(&self, answer: &str) -> Self::Verdict;

    /// Marks the answer "no solution".
    fn check_denial(&self) -> Self::Verdict;

    /// The verdict on an answer that is followed by a number, if that number can be what it comes to:
    /// the target, the total or the count of moves.
    fn summed_up(&self, verdict: Self::Verdict, number: &str) -> Option<Self::Verdict>;
}

impl Response<'_> {
    /// The checker's verdict on the final answer.
    pub(crate) fn judge<C: Checker>(&self, checker: &C) -> Result<C::Verdict, Unfit> {
        let judge = Judge { text: &self.spoken, checker };
        let selection = &self.selection;
        if selection.is_choice {
            return Err(Unfit::Several);
        }
        let verdict = match (&selection.last, &selection.result) {
            (Some(offer), None) if self.gives_up => judge.denial(offer)?,
            (Some(offer), None) => judge.offered(offer)?,
            (None, None) if self.gives_up => checker.check_denial(),
            (None, None) if self.spoken.is_empty() => return Err(Unfit::NoAnswer),
            (None, None) => judge.unmarked(0..self.spoken.len())?,
            (last, Some(result)) => judge.summed_up(last.as_ref(), result)?,
        };
        match &selection.rival {
            Some(rival) if judge.contests(rival, self.gives_up) => Err(Unfit::Several),
            _ => Ok(verdict),
        }
    }
}

struct Judge<'a, C> {
    text: &'a str,
    checker: &'a C,
}

impl<C: Checker> Judge<'_, C> {
    fn reads(&self, line: &str) -> bool {
        !is_blank(line) && self.checker.reads(line)
    }

    /// The verdict on an offer, and where the text after its answer starts.
    fn verdict_on(&self, offer: &Offer) -> (C::Verdict, usize) {
        let inside = &self.text[offer.inside.clone()];
        let answer: Cow<str> = match offer.kind {
            Kind::Json => serde_json::from_str::<String>(inside).map_or(inside.into(), Cow::from),
            Kind::Box => without_layout(inside),
            _ => inside.into(),
        };
        let end = offer.whole.end.max(offer.inside.end);
        let verdict = self.checker.check(&answer);
        if !verdict.is_unread() {
            return (verdict, end);
        }
        let Some(found) = extent::opening(&answer, &|line| self.reads(line)) else {
            return (verdict, end);
        };
        let remarks = &answer[found.end..];
        match offer.kind {
            Kind::Label => {
                (self.checker.check(&answer[found.clone()]), offer.inside.start + found.end)
            }
            _ if remarks.lines().all(is_idle) && self.stands(remarks).is_ok() => {
                (self.checker.check(&answer[found]), end)
            }
            _ => (verdict, end),
        }
    }

    fn offered(&self, offer: &Offer) -> Result<C::Verdict, Unfit> {
        let (verdict, end) = self.verdict_on(offer);
        if verdict.is_unread() && self.holds_a_choice(&self.text[offer.inside.clone()]) {
            return Err(Unfit::Several);
        }
        self.stands_after(offer, end).map(|()| verdict)
    }

    fn denial(&self, offer: &Offer) -> Result<C::Verdict, Unfit> {
        let sentence = first_sentence(offer.opening(self.text));
        let end = span_in(self.text, sentence).end;
        let rest = &self.text[end..offer.inside.end.max(end)];
        let next = rest.lines().find(|line| !is_blank(line));
        let is_enclosed = offer.kind != Kind::Label;
        if next.is_some_and(|line| self.reads(line)) || is_enclosed && !rest.lines().all(is_idle) {
            return Err(Unfit::Several);
        }
        if is_enclosed {
            self.stands(rest)?;
        }
        self.stands_after(offer, if is_enclosed { offer.whole.end } else { end })?;
        Ok(self.checker.check_denial())
    }

    /// Tags are meant as final, so only the words straight after them can take their answer back.
    fn stands_after(&self, offer: &Offer, end: usize) -> Result<(), Unfit> {
        let after = &self.text[end..];
        if is_blank(after) {
            return Ok(());
        }
        match offer.kind {
            Kind::Tags => self.stands(near_start(after)),
            _ if breaks_off(after) => self.stands(after).and(Err(Unfit::NoAnswer)),
            _ => self.stands(after),
        }
    }

    /// Refuses an answer if the text after it offers another, or takes it back.
    fn stands(&self, after: &str) -> Result<(), Unfit> {
        if after_alternative(after).is_some_and(|other| self.is_answer(other)) {
            return Err(Unfit::Several);
        }
        if retracts(after) { Err(Unfit::NoAnswer) } else { Ok(()) }
    }

    fn is_answer(&self, text: &str) -> bool {
        has_sign(text) && text.contains(char::is_numeric)
            || denies(text)
            || self.reads(text) && (has_sign(text) || !text.contains(char::is_numeric))
    }

    fn holds_a_choice(&self, text: &str) -> bool {
        let sides = text.split_once(" or ").or_else(|| text.split_once("\nor "));
        sides.is_some_and(|(one, other)| self.is_answer(one) && self.is_answer(other))
    }

    /// Whether an offer beside the final one is a different answer, and not a repeat or a check.
    fn contests(&self, rival: &Offer, gives_up: bool) -> bool {
        if rival.denies(self.text) {
            return !gives_up;
        }
        let (verdict, _) = self.verdict_on(rival);
        verdict.is_attempt() && (gives_up || verdict.status() != Status::Solved)
    }

    /// The verdict on a text in which nothing is marked: on all of it, or else on its closing lines.
    fn unmarked(&self, span: Range<usize>) -> Result<C::Verdict, Unfit> {
        let text = &self.text[span];
        let verdict = self.checker.check(text);
        if !verdict.is_unread() {
            return Ok(verdict);
        }
        if self.holds_a_choice(text.trim_end().rsplit('\n').next().unwrap_or_default()) {
            return Err(Unfit::Several);
        }
        let Some(found) = extent::closing(text, &|line| self.reads(line))? else {
            return Ok(verdict);
        };
        let remarks = &text[found.end..];
        self.stands(remarks)?;
        let is_unfinished = remarks.contains('?') || goes_on_thinking(remarks);
        if is_unfinished || has_word(remarks, DOUBTS) {
            return Err(Unfit::NoAnswer);
        }
        Ok(self.checker.check(&text[found]))
    }

    /// The verdict on what a closing number sums up: the working before it, or an earlier offer.
    fn summed_up(&self, last: Option<&Offer>, result: &Offer) -> Result<C::Verdict, Unfit> {
        let (alone, end) = self.verdict_on(result);
        self.stands_after(result, end)?;
        let Some(number) = lone_number(result.opening(self.text)) else { return Ok(alone) };
        let start = last.map_or(0, |offer| match offer.kind {
            Kind::Label => offer.inside.start,
            _ => offer.whole.end,
        });
        let before = &self.text[start..result.whole.start];
        // In `4 × 6 = \boxed{24}`, the whole equation is marked.
        let ends_equation = before.trim_end_matches([' ', '&', '$']).ends_with('=');
        let end = match ends_equation {
            true => result.whole.end,
            false => start + without_lead_in(before).len(),
        };
        let working = self.unmarked(start..end).ok().filter(|verdict| !verdict.is_unread());
        let verdict = match (working, last) {
            (Some(working), _) if working.is_attempt() || last.is_none() => working,
            (_, Some(offer)) => self.offered(offer)?,
            _ => return Ok(alone),
        };
        if alone.status() == Status::Solved {
            return Ok(alone);
        }
        if ends_equation && verdict.status() != Status::Solved {
            return Ok(verdict);
        }
        Ok(self.checker.summed_up(verdict, number).unwrap_or(alone))
    }
}

/// Drops the words that lead up to a label or a box, such as "So the final".
fn without_lead_in(text: &str) -> &str {
    const WORDS: &str = "so thus therefore hence the my final answer is";
    let mut rest = text;
    loop {
        let bare = rest
            .trim_end_matches(|symbol: char| symbol.is_whitespace() || "*#$:,".contains(symbol));
        let before = bare.trim_end_matches(char::is_alphabetic);
        if !has_word(&bare[before.len()..], WORDS) {
            return bare;
        }
        rest = before;
    }
}
