//! A game, as data for a host to draw.

use crate::midend::Outcome;
use crate::midend::network::views::Edge;
use crate::{Status, views};

views! {
    /// A game as it stands. Its `id` and `moves` restore it.
    pub struct Played {
        pub id: String,
        pub moves: Vec<String>,
        pub rules: String,
        pub scene: Scene,
        pub verdict: Option<Verdict>,
        /// Only if it was asked for, and is quick to find.
        pub grade: Option<&'static str>,
    }

    pub struct Verdict {
        pub correct: bool,
        /// The rest of a sentence.
        pub message: String,
    }

    pub struct Hinted {
        pub hints: Vec<String>,
    }

    /// How to win: keep this many of the moves that were made, and then make these.
    pub struct Way {
        pub kept: usize,
        pub moves: Vec<String>,
    }

    pub struct Revealed {
        /// A solution from the start, unless there is none.
        pub text: Option<String>,
    }

    pub struct Hand {
        /// The name of the game whose rules these are, if any. Every digit puzzle has `digits`.
        pub game: Option<&'static str>,
        /// The signs that a move may have.
        pub signs: String,
        pub target: String,
        pub uses_all: bool,
        /// A card keeps its place, and `#1*#3` is a move that multiplies the first by the third.
        /// `#2√` takes the root of the second.
        pub cards: Vec<Option<Card>>,
    }

    pub struct Card {
        pub value: String,
        /// How it was made of other cards.
        pub working: Option<String>,
        /// The playing card that it was dealt as, such as `Q♥`.
        pub face: Option<String>,
    }

    pub struct Sum {
        pub puzzle: String,
        pub base: u32,
        /// A mark for each column: the name of a blank, a digit, a sign, a space, or `─` for a rule.
        pub rows: Vec<Vec<String>>,
        pub blanks: Vec<Blank>,
    }

    /// A letter, or a hidden digit such as `?3`. `E=5` is a move that fills it, and `E=?` clears it.
    pub struct Blank {
        pub name: String,
        pub digit: Option<u8>,
        pub clashes: bool,
    }

    pub struct Board {
        /// The name of its preset or of its built-in rules, if it has either.
        pub game: Option<&'static str>,
        /// Where each cell lies, in half cells across and rows down.
        pub layout: Vec<[usize; 2]>,
        pub pieces: Vec<Option<String>>,
        /// A cell that may hold anything has `?`.
        pub goal: Option<Vec<Option<String>>>,
        /// The cells, counted from 1, that each legal move leaves and reaches. `2-3` is a move.
        pub legal: Vec<[usize; 2]>,
        pub made: usize,
        /// Only a board of blocks has this. On it, the cells of one name are one piece, a place with no
        /// cell is a wall, and a move is that of a piece's first cell.
        pub blocks: Option<Blocks>,
    }

    pub struct Blocks {
        pub are_cars: bool,
        /// The row, from 0, whose right end the car `A` must reach. The board then has no other goal.
        pub exit_row: Option<usize>,
    }

    pub struct Map {
        pub places: Vec<Place>,
        pub routes: Vec<Route>,
        /// What the picked routes cost.
        pub total: String,
    }

    pub struct Place {
        pub name: String,
        pub x: i32,
        pub y: i32,
    }

    pub struct Route {
        #[serde(flatten)]
        pub edge: Edge,
        pub picked: bool,
        /// The move that picks it, or takes it out again.
        pub toggle: String,
    }
}

#[derive(Clone, Debug, serde::Serialize)]
#[serde(tag = "family", rename_all = "lowercase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Scene {
    Numbers(Hand),
    Alphametic(Sum),
    Board(Board),
    Network(Map),
}

impl Verdict {
    pub(super) fn right(message: impl Into<String>) -> Self {
        Self { correct: true, message: message.into() }
    }

    pub(super) fn wrong(message: impl Into<String>) -> Self {
        Self { correct: false, message: message.into() }
    }
}

/// A question about a game has an answer or an error, and is never left half done.
macro_rules! settled {
    ($($view:ty),+) => {$(
        impl Outcome for $view {
            fn status(&self) -> Status {
                Status::Solved
            }
        }
    )+};
}

settled!(Played, Hinted, Way, Revealed);
