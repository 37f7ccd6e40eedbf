//! Why a puzzle has no solution, and the proofs that need no search.

use std::fmt;

use super::pegs::Colouring;
use super::puzzle::{Goal, Puzzle};
use super::rules::Symbol;
use crate::base::text::quoted;
use crate::base::words::grouped;

/// The proof that a goal cannot be reached.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ground {
    /// The goal needs other pieces than the start can leave. The words say which.
    Pieces(String),
    /// The goal is an odd rearrangement of the tiles where only even ones can be made, or the reverse.
    Parity,
    /// A colouring of the cells, whose count of pieces no jump changes between odd and even, tells
    /// the start from the goal.
    Colouring,
    /// All this many positions that the start leads to were seen.
    Reachable(u64),
    /// All this many positions that lead to the goal were seen.
    Leading(u64),
    /// Every way on from the start strands a piece where it can never move again.
    Stranded,
    /// A search ruled out every way on from the start, without having to see every position.
    Exhausted,
    /// A wall stands where a car must end.
    Walled,
}

impl Ground {
    /// The ground's name in JSON.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Pieces(_) => "pieces",
            Self::Parity => "parity",
            Self::Colouring => "colouring",
            Self::Reachable(_) => "reachable",
            Self::Leading(_) => "leading",
            Self::Stranded => "stranded",
            Self::Exhausted => "exhausted",
            Self::Walled => "walled",
        }
    }

    pub(super) fn without_search(puzzle: &Puzzle) -> Option<Self> {
        if puzzle.is_exit_walled() {
            return Some(Self::Walled);
        }
        let parity = || has_wrong_parity(puzzle, &puzzle.exact_goal()?).then_some(Self::Parity);
        let colouring = || has_wrong_colours(puzzle).then_some(Self::Colouring);
        pieces(puzzle).map(Self::Pieces).or_else(parity).or_else(colouring)
    }
}

impl fmt::Display for Ground {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Pieces(detail) => write!(f, "the pieces differ: {detail}"),
            Self::Parity => f.write_str("the parity of the tiles is wrong: no moves can swap just two of them"),
            Self::Colouring => f.write_str(
                "on some sets of cells every jump keeps the count of pieces odd or keeps it even, and the goal cannot match the start on all of them",
            ),
            Self::Stranded => f.write_str("every way on strands a piece where it can never move again"),
            Self::Walled => f.write_str("a wall stands where the car must end"),
            Self::Exhausted => f.write_str("a complete search ruled out every way on"),
            Self::Reachable(1) => f.write_str("no move can be made"),
            Self::Reachable(count) => write!(f, "all {} reachable positions were seen, and none is the goal", grouped(count)),
            Self::Leading(1) => f.write_str("no move leads to the goal"),
            Self::Leading(count) => write!(f, "all {} positions that lead to the goal were seen, and none is the start", grouped(count)),
        }
    }
}

fn pieces(puzzle: &Puzzle) -> Option<String> {
    let (held, captures) = (puzzle.start.counts(), puzzle.start.board.links.any_captures());
    let wanted = match &puzzle.goal {
        Goal::Cells { wanted, .. } => wanted,
        Goal::PiecesLeft(left) => {
            let pieces = puzzle.start.cells.len() - held[0];
            let why = if captures { "" } else { ", and no move captures" };
            return (*left > pieces || *left < pieces && !captures)
                .then(|| format!("the goal leaves {left}, but the start has {pieces}{why}"));
        }
    };
    let mut needed = vec![0; wanted.len() + held.len()];
    wanted.iter().flatten().for_each(|&symbol| needed[usize::from(symbol)] += 1);
    let has = |symbol: usize| held.get(symbol).copied().unwrap_or(0);
    let symbol = (1..needed.len())
        .chain((!captures).then_some(0))
        .find(|&symbol| needed[symbol] > has(symbol))?;
    let what = if symbol == 0 {
        "empty".to_owned()
    } else {
        format!("of {}", quoted(puzzle.name(symbol as Symbol)))
    };
    Some(format!("the goal has {} {what}, and the start has {}", needed[symbol], has(symbol)))
}

/// With one empty cell and no two pieces alike, a move swaps the gap with a piece. If every move
/// also takes the gap to the other colour of a two-colouring, the two parities change together.
fn has_wrong_parity(puzzle: &Puzzle, goal: &[Symbol]) -> bool {
    let (start, links) = (&puzzle.start.cells, &puzzle.start.board.links);
    if links.any_captures() || puzzle.start.counts().iter().any(|&count| count != 1) {
        return false;
    }
    let mut home = vec![0; goal.len()];
    goal.iter().enumerate().for_each(|(cell, &symbol)| home[usize::from(symbol)] = cell);
    let gap = start.iter().position(|&symbol| symbol == 0).unwrap_or_default();
    let mut sources = vec![Vec::new(); goal.len()];
    links.all.iter().for_each(|link| sources[link.to].push(link.from));
    let (mut colours, mut pending) = (vec![None; goal.len()], vec![(gap, false)]);
    while let Some((cell, colour)) = pending.pop() {
        match colours[cell].replace(colour) {
            None => pending.extend(sources[cell].iter().map(|&next| (next, !colour))),
            Some(earlier) if earlier != colour => return false,
            Some(_) => {}
        }
    }
    let (mut order, mut is_odd): (Vec<usize>, _) =
        (start.iter().map(|&symbol| home[usize::from(symbol)]).collect(), false);
    for cell in 0..order.len() {
        while order[cell] != cell {
            let target = order[cell];
            order.swap(cell, target);
            is_odd = !is_odd;
        }
    }
    colours[home[0]].is_some_and(|colour| colour != is_odd)
}

/// Whether every position that meets the goal is of another class than the start.
fn has_wrong_colours(puzzle: &Puzzle) -> bool {
    let (start, links) = (&puzzle.start.cells, &puzzle.start.board.links);
    if !links.all_capture() || start.len() > 128 {
        return false;
    }
    let cells = |has: &dyn Fn(usize) -> bool| {
        (0..start.len()).filter(|&cell| has(cell)).fold(0u128, |cells, cell| cells | 1 << cell)
    };
    let flips = links.all.iter().map(|link| {
        let flipped = [link.from, link.to].into_iter().chain(link.over);
        flipped.fold(0, |cells, cell| cells ^ 1 << cell)
    });
    let held = cells(&|cell| start[cell] != 0);
    match &puzzle.goal {
        Goal::PiecesLeft(left) => Colouring::new(flips).rules_out(held, cells(&|_| true), *left),
        Goal::Cells { wanted, .. } => {
            // A cell that may hold anything is as good as a move that flips it alone.
            let free = (0..start.len()).filter(|&cell| wanted[cell].is_none());
            let filled = cells(&|cell| wanted[cell].is_some_and(|symbol| symbol != 0));
            Colouring::new(flips.chain(free.map(|cell| 1 << cell))).class(held ^ filled) != 0
        }
    }
}
