//! Trying each way to match an answer's numbers to the hand, by marking it once for each.

use std::hash::{BuildHasher, Hash, RandomState};

use rustc_hash::FxHashSet;

/// The symbols and numbers at hand that may be looked at before no more ways are tried.
const MOST_EFFORT: usize = 1_000_000;

struct Choice {
    taken: usize,
    options: usize,
}

/// A path through a tree of choices, which moves on depth first.
#[derive(Default)]
pub struct Choices {
    path: Vec<Choice>,
    /// How many choices the present try has made.
    depth: usize,
    /// Whether no later choice can make the present try the best.
    is_settled: bool,
    effort: usize,
    /// Hashes of the positions that tries have reached. The keys are random, so that no answer can
    /// be written to make two collide.
    seen: FxHashSet<u64>,
    keys: RandomState,
}

impl Choices {
    /// Which of some options the present try takes.
    pub fn pick(&mut self, options: usize) -> usize {
        if options < 2 || self.is_settled {
            return 0;
        }
        if self.depth == self.path.len() {
            self.path.push(Choice { taken: 0, options });
        }
        self.depth += 1;
        self.path[self.depth - 1].taken
    }

    pub fn settle(&mut self) {
        self.is_settled = true;
    }

    /// Settles a try that has come by new choices to where an earlier one has been.
    pub fn reach(&mut self, position: impl Hash) {
        let is_new = self.depth > 0 && self.depth == self.path.len();
        if is_new && !self.is_settled && !self.is_spent() {
            self.is_settled = !self.seen.insert(self.keys.hash_one(position));
        }
    }

    pub fn spend(&mut self, effort: usize) {
        self.effort += effort;
    }

    pub fn is_spent(&self) -> bool {
        self.effort > MOST_EFFORT
    }

    /// Moves on to the next try, if there is one.
    pub fn advance(&mut self) -> bool {
        self.depth = 0;
        self.is_settled = false;
        while self.path.pop_if(|choice| choice.taken + 1 == choice.options).is_some() {}
        self.path.last_mut().map(|choice| choice.taken += 1).is_some()
    }
}
