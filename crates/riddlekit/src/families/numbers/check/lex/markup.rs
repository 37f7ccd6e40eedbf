//! Quotes, ticks and the marks of Markdown and LaTeX. They may stand around an expression, or in
//! pairs around its parts. Anywhere else they are stray, and dropping them could change its meaning.

use super::{Fault, Kind, Lexer, Reason};
use crate::base::text::quoted;

fn stray(mark: &str) -> Fault {
    Reason::Unreadable.because(format!("{} is not arithmetic", quoted(mark)))
}

impl Lexer<'_> {
    /// Passes a mark that comes in pairs.
    pub(super) fn pass_markup(&mut self, kind: char) -> Result<(), Fault> {
        match self.unpaired.iter().position(|&open| open == kind) {
            Some(index) => _ = self.unpaired.swap_remove(index),
            None => self.unpaired.push(kind),
        }
        self.markup = Some(&self.text[self.start..self.at]);
        Ok(())
    }

    /// A tick ends the step that it approves.
    pub(super) fn pass_tick(&mut self) -> Result<(), Fault> {
        self.push(Kind::Break)
    }

    /// Looks at where the markup stands that comes before a token.
    pub(super) fn place_markup(&mut self, next: &Kind) -> Result<(), Fault> {
        let Some(mark) = self.markup.take() else { return Ok(()) };
        if next.is_boundary() || self.tokens.last().is_none_or(|last| last.kind.is_boundary()) {
            return Ok(());
        }
        if self.after_operand() && next.starts_operand() {
            return Err(stray(mark));
        }
        self.inner_markup.get_or_insert(mark);
        Ok(())
    }

    pub(super) fn finish_markup(&self) -> Result<(), Fault> {
        self.inner_markup.filter(|_| !self.unpaired.is_empty()).map(stray).map_or(Ok(()), Err)
    }
}
