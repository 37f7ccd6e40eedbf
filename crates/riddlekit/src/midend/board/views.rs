//! The results of the verbs of boards.

use crate::board::{self, Position};
use crate::midend::views::{Ending, Marking, outcomes};
use crate::{Count, views};

views! {
    pub struct Solved {
        /// The shortest solutions, if all were asked for.
        pub solutions: Option<Vec<Solution>>,
        #[serde(flatten)]
        pub ending: Ending,
        pub length: Option<usize>,
        /// For a quick solution, whether it is proved to be a shortest one.
        pub is_shortest: Option<bool>,
        /// The moves of each kind in the first solution, on a board that has both kinds.
        pub slides: Option<usize>,
        pub jumps: Option<usize>,
        /// For an incomplete search, whether a quick solution could be had.
        pub has_quick_solution: Option<bool>,
        #[cfg_attr(feature = "typescript", ts(as = "Option<u32>"))]
        pub count: Option<Count>,
        /// For an incomplete search: no solution has this many moves or fewer.
        pub depth: Option<usize>,
        #[serde(flatten)]
        pub proof: Proof,
        /// Those of the first solution.
        pub moves: Option<Vec<Move>>,
        /// Those of the first solution, in the notation `list`.
        pub positions: Option<Vec<String>>,
        #[serde(skip)]
        pub first: Option<board::Solution>,
    }

    pub struct Solution {
        pub moves: Vec<Move>,
    }

    pub struct Move {
        pub from: usize,
        pub to: usize,
        pub piece: String,
        pub captured: Option<usize>,
        /// For a block, the move as an answer writes it, such as `B+3`.
        pub text: Option<String>,
    }

    /// Why the goal cannot be reached, if it cannot.
    pub struct Proof {
        pub ground: Option<&'static str>,
        pub states: Option<u64>,
        pub message: Option<String>,
    }

    pub struct Checked {
        #[serde(flatten)]
        pub marking: Marking,
        pub step: Option<usize>,
        pub length: Option<usize>,
        /// The answer's moves as they were read, if all are legal.
        pub moves: Option<Vec<Move>>,
        pub shortest: Option<usize>,
        pub remaining: Option<usize>,
    }

    pub struct Explained {
        #[serde(flatten)]
        pub ending: Ending,
        pub position: String,
        pub length: Option<usize>,
        #[serde(flatten)]
        pub proof: Proof,
        pub best: Option<Move>,
        pub steps: Vec<Step>,
        pub withheld: usize,
        /// The given move after which the goal cannot be reached, counted from 1.
        pub wrong_turn: Option<usize>,
        /// How many moves to take back, that one included.
        pub take_back: Option<usize>,
        pub choices: Vec<Choice>,
        /// The best move alone, to draw.
        #[serde(skip)]
        pub way: Option<board::Solution>,
    }

    pub struct Step {
        pub text: String,
    }

    pub struct Choice {
        #[serde(flatten)]
        pub step: Move,
        #[serde(flatten)]
        pub ending: Ending,
        pub length: Option<usize>,
    }

    pub struct Surveyed {
        #[serde(flatten)]
        pub ending: Ending,
        pub states: Option<u64>,
        pub farthest: Option<usize>,
        pub hardest: Option<Vec<String>>,
        /// For an incomplete survey, the last distance that was searched in full.
        pub depth: Option<usize>,
        pub layers: Vec<u64>,
    }
}

outcomes!(Solved: ending, Checked: marking, Explained: ending, Surveyed: ending);

impl Move {
    /// A move from a position.
    pub(super) fn new(position: &Position, step: board::Move) -> Self {
        let piece = position.piece(step.from).unwrap_or_default().to_owned();
        let text = position.metric().map(|_| position.spell(step));
        Self { from: step.from, to: step.to, piece, captured: step.captured, text }
    }

    /// Legal moves, one after another.
    pub(super) fn along(start: &Position, steps: &[board::Move]) -> Vec<Self> {
        let mut position = start.clone();
        let make = |&step: &board::Move| {
            let view = Self::new(&position, step);
            position.play(step);
            view
        };
        steps.iter().map(make).collect()
    }
}

impl std::fmt::Display for Move {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match &self.text {
            Some(text) => f.write_str(text),
            None => board::Move { from: self.from, to: self.to, captured: self.captured }.fmt(f),
        }
    }
}

impl From<&board::Solution> for Solution {
    fn from(solution: &board::Solution) -> Self {
        Self { moves: Move::along(solution.start(), solution.moves()) }
    }
}

impl From<Option<board::Ground>> for Proof {
    fn from(ground: Option<board::Ground>) -> Self {
        let states = match ground {
            Some(board::Ground::Reachable(states) | board::Ground::Leading(states)) => Some(states),
            _ => None,
        };
        let message = ground.as_ref().map(ToString::to_string);
        Self { ground: ground.as_ref().map(board::Ground::name), states, message }
    }
}
