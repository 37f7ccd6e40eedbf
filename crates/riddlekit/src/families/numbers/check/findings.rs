//! Keeping the gravest of an answer's faults.

use super::{Fault, Reason};

#[derive(Default)]
pub struct Findings {
    /// The step that is being marked, in a list of several.
    pub step: Option<usize>,
    /// The first fault of the gravest kind, and its step.
    pub gravest: Option<(Fault, Option<usize>)>,
    /// Whether a value was too large to work out. Any other fault is of more use to hear of.
    pub is_too_large: bool,
}

impl Findings {
    pub fn note(&mut self, reason: Reason, message: impl FnOnce() -> String) {
        if self.reason().is_none_or(|gravest| reason < gravest) {
            self.gravest = Some((reason.because(message()), self.step));
        }
    }

    pub fn reason(&self) -> Option<Reason> {
        self.gravest.as_ref().map(|(fault, _)| fault.reason)
    }

    /// Whether the answer has used only the operations and the numbers that it may.
    pub fn keeps_to_the_hand(&self) -> bool {
        self.reason().is_none_or(|reason| reason > Reason::WrongNumbers)
    }

    /// The fault to report, and its step.
    pub fn take(&mut self) -> Option<(Fault, Option<usize>)> {
        let too_large = || (Reason::TooLong.because("its values are too large to work out"), None);
        self.gravest.take().or(self.is_too_large.then(too_large))
    }
}
