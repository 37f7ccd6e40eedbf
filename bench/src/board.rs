//! Swapping coins across one gap, against the `pathfinding` crate's breadth-first search.

use riddlekit::Budget;
use riddlekit::board::{self, Preset, SolveOptions};

use crate::{Job, Peer};

const PEER: &str = "pathfinding 4.17.0";

pub const JOBS: &[Job] = &[
    Job {
        name: "ten-coins",
        peer_name: PEER,
        ours: || ours(10),
        peer: Peer::Crate(|| peer(10)),
        rounds: 5,
        by_default: true,
    },
    Job {
        name: "twelve-coins",
        peer_name: PEER,
        ours: || ours(12),
        peer: Peer::Crate(|| peer(12)),
        rounds: 1,
        by_default: false,
    },
];

fn ours(side: usize) -> u64 {
    let puzzle = Preset::Coins.puzzle(Some((side, side))).expect("the size is allowed");
    board::solve(&puzzle, &SolveOptions::default(), &Budget::default()).solutions[0].moves().len()
        as u64
}

/// The peer gets a position of four bytes: where the gap is, and a bit for each coin in order. A
/// slide keeps that order, and a jump swaps two neighbours in it.
fn peer(side: u32) -> u64 {
    const GAP: u32 = 1 << 26;
    let (coins, pennies) = (2 * side, (1 << side) - 1);
    let successors = |&position: &u32| {
        let gap = position / GAP;
        let swapped = |first: u32| {
            position ^ ((((position >> first) ^ (position >> (first + 1))) & 1) * (3 << first))
        };
        let moves = [
            (gap >= 1).then(|| position - GAP),
            (gap < coins).then(|| position + GAP),
            (gap >= 2).then(|| swapped(gap - 2) - 2 * GAP),
            (gap + 2 <= coins).then(|| swapped(gap) + 2 * GAP),
        ];
        moves.into_iter().flatten()
    };
    let (start, goal) = (side * GAP + pennies, side * GAP + (pennies << side));
    let path = pathfinding::prelude::bfs(&start, successors, |&position| position == goal);
    path.expect("coins can be swapped").len() as u64 - 1
}
