//! How far each position of one game is from the goal, with no more searching than that takes.
//!
//! A search settles every position along the solution that it finds. Once there have been several
//! searches, a board with few positions gets a table of them all.

use std::collections::VecDeque;
use std::hash::Hash;
use std::sync::{Mutex, MutexGuard, PoisonError};

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::blocks::Space;
use super::pegs::{Pegs, Plan};
use super::rules::Symbol;
use super::search::{Side, Successors};
use super::{Ground, Move, Position, Puzzle, SolveOptions, solve};
use crate::base::budget::Meter;
use crate::base::outlook::Outlook;
use crate::{Budget, Limit};

/// Each search so far pays for listing this many cells of positions. A search of blocks sees most
/// of their positions anyway, and any other search sees few.
const CELLS_A_SEARCH: usize = 1 << 12;
const BLOCK_CELLS_A_SEARCH: usize = 1 << 17;
const MOST_TABLE_CELLS: usize = 1 << 23;

/// About what a table takes for each cell of each position, with the moves between them.
const BYTES_A_CELL: usize = 16;

type Cells = Box<[Symbol]>;

pub(crate) struct Distances {
    /// For blocks. It gives the same name to pieces that are alike.
    space: Option<Space>,
    is_reversible: bool,
    has_tiles: bool,
    known: Mutex<Known>,
}

#[derive(Default)]
struct Known {
    /// `None` for a position from which the goal cannot be reached.
    distances: FxHashMap<Cells, Option<usize>>,
    /// Where every move can be taken back, this holds for all positions or for none.
    reachable: Option<bool>,
    searches: usize,
}

impl Distances {
    pub fn new(puzzle: &Puzzle) -> Self {
        let start = &puzzle.start;
        let has_tiles = puzzle.has_quick_solution();
        // Tiles need only the right parity.
        let reachable = has_tiles.then(|| Ground::without_search(puzzle).is_none());
        Self {
            space: start.metric().map(|_| Space::new(start, Some(&puzzle.goal))),
            is_reversible: start.metric().is_some() || start.board.links.are_reversible(),
            has_tiles,
            known: Mutex::new(Known { reachable, ..Known::default() }),
        }
    }

    /// For a puzzle that moves have made of the first one.
    pub fn outlook(&self, puzzle: &Puzzle, budget: &Budget) -> Outlook {
        match self.distance(puzzle, budget) {
            Err(limit) if self.known().reachable == Some(true) => Outlook::far(limit),
            distance => distance.into(),
        }
    }

    fn distance(&self, puzzle: &Puzzle, budget: &Budget) -> Result<Option<usize>, Limit> {
        if puzzle.is_solved() {
            return Ok(Some(0));
        }
        let key = self.key(&puzzle.start);
        let searches = {
            let mut known = self.known();
            if known.reachable == Some(false) {
                return Ok(None);
            }
            if let Some(&distance) = known.distances.get(&key) {
                return Ok(distance);
            }
            known.searches += 1;
            known.searches
        };
        // Tiles have tables of their own, and a search that is far quicker than listing positions.
        let is_table_due = searches > 2 && searches.is_power_of_two() && !self.has_tiles;
        let table = is_table_due.then(|| self.table(puzzle, searches, budget)).flatten();
        let settled = table.map_or_else(|| self.line(puzzle, budget), Ok)?;
        let mut known = self.known();
        known.distances.extend(settled);
        let distance = known.distances[&key];
        if self.is_reversible {
            known.reachable = Some(distance.is_some());
        }
        Ok(distance)
    }

    fn known(&self) -> MutexGuard<'_, Known> {
        self.known.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn key(&self, position: &Position) -> Cells {
        match &self.space {
            Some(space) => space.position(&space.pack(&position.cells)).cells,
            None => position.cells.clone(),
        }
    }

    /// The distance of each position along a shortest solution, or else that there is none.
    fn line(&self, puzzle: &Puzzle, budget: &Budget) -> Result<Vec<(Cells, Option<usize>)>, Limit> {
        let mut position = puzzle.start.clone();
        let Some(moves) = shortest(puzzle, budget)? else {
            return Ok(vec![(self.key(&position), None)]);
        };
        let mut line = Vec::with_capacity(moves.len());
        for (made, &step) in moves.iter().enumerate() {
            line.push((self.key(&position), Some(moves.len() - made)));
            position.play(step);
        }
        Ok(line)
    }

    /// The distance of every position that can be reached, if they are few enough.
    fn table(
        &self,
        puzzle: &Puzzle,
        searches: usize,
        budget: &Budget,
    ) -> Option<Vec<(Cells, Option<usize>)>> {
        let (start, meter) = (&puzzle.start, Meter::new(budget));
        let share = if self.space.is_some() { BLOCK_CELLS_A_SEARCH } else { CELLS_A_SEARCH };
        let cells = searches.saturating_mul(share).min(MOST_TABLE_CELLS);
        meter.claim(cells * BYTES_A_CELL).ok()?;
        let most = cells / start.cells.len();
        let (positions, moves): (Vec<Cells>, _) = match &self.space {
            Some(space) => {
                let (keys, moves) =
                    explore(space.pack(&start.cells), most, &meter, |key, each| {
                        space.neighbours(key, Side::Start, each)
                    })?;
                (keys.iter().map(|key| space.position(key).cells).collect(), moves)
            }
            None => explore(start.cells.clone(), most, &meter, |cells, each| {
                let position = start.with(cells.clone());
                for step in position.moves() {
                    let mut next = position.clone();
                    next.play(step);
                    each(next.cells);
                }
            })?,
        };
        let at_goal = |cells: &Cells| puzzle.is_goal(cells.iter().copied()).then_some(0);
        let distances = spread(positions.iter().map(at_goal).collect(), moves);
        Some(positions.into_iter().zip(distances).collect())
    }
}

/// Any shortest solution. For pegs that is far quicker to find than the first.
fn shortest(puzzle: &Puzzle, budget: &Budget) -> Result<Option<Vec<Move>>, Limit> {
    if let Some(pegs) = Pegs::new(puzzle).filter(|_| Ground::without_search(puzzle).is_none()) {
        let meter = Meter::new(budget);
        meter.check()?;
        for game in pegs.games() {
            if let Some(line) = Plan::ANY.solve(&game, &meter)? {
                return Ok(Some(pegs.moves(&line)));
            }
        }
        return Ok(None);
    }
    let mut report = solve(puzzle, &SolveOptions::default(), budget);
    report.status.is_solved().map(|_| report.solutions.pop().map(|solution| solution.moves))
}

/// A move, as the numbers of the position that it reaches and of the one that it leaves.
type Arrival = (u32, u32);

/// Every position that a start leads to, and every move, unless there are more positions than `most`.
fn explore<K: Clone + Eq + Hash>(
    start: K,
    most: usize,
    meter: &Meter,
    successors: impl Fn(&K, &mut dyn FnMut(K)),
) -> Option<(Vec<K>, Vec<Arrival>)> {
    let mut seen = IndexSet::<K, FxBuildHasher>::from_iter([start]);
    let (mut moves, mut from) = (Vec::new(), 0);
    while let Some(key) = seen.get_index(from).cloned() {
        successors(&key, &mut |next| moves.push((seen.insert_full(next).0 as u32, from as u32)));
        if seen.len() > most || meter.check().is_err() {
            return None;
        }
        from += 1;
    }
    Some((seen.into_iter().collect(), moves))
}

/// Works back from the positions that are at the goal.
fn spread(mut distances: Vec<Option<usize>>, mut moves: Vec<Arrival>) -> Vec<Option<usize>> {
    moves.sort_unstable();
    let mut queue: VecDeque<usize> =
        (0..distances.len()).filter(|&position| distances[position].is_some()).collect();
    while let Some(position) = queue.pop_front() {
        let first = moves.partition_point(|&(to, _)| (to as usize) < position);
        for &(_, from) in moves[first..].iter().take_while(|&&(to, _)| to as usize == position) {
            if distances[from as usize].is_none() {
                distances[from as usize] = distances[position].map(|distance| distance + 1);
                queue.push_back(from as usize);
            }
        }
    }
    distances
}
