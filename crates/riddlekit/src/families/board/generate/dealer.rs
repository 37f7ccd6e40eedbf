//! Finding starts: layers of the search from the goal, or a climb from its last layer.

use std::ops::ControlFlow;

use rustc_hash::FxHashSet;

use super::{GenerateOptions, WORK_OF_A_CLIMB};
use crate::base::budget::Meter;
use crate::base::patience::Patience;
use crate::base::random::Random;
use crate::board::grade::Work;
use crate::board::search::cells::{self, Goals, Key, Search, Space};
use crate::board::search::{Frontier, Halt, Seen, Side, Successors, paths};
use crate::board::tiles::{Tiles, scramble};
use crate::board::{Ground, Move, Position, Puzzle, Solution, SolveOptions, solve};
use crate::{Budget, Grade, Limit, Status};

/// In a large puzzle the search from the goal stops at this many positions, and starts are found by
/// climbing from its last layer.
const MOST_SEEN: u64 = 1_000_000;

/// Climbing gives up after this many tries in a row that bring nothing new.
const MOST_FAILURES: usize = 200;

/// Few climbs on tiles go further than this before they come to where every move leads back.
const MOST_CLIMBED_TILE_MOVES: usize = 40;

/// About this many starts of a layer are graded to learn whether it is worth dealing from.
const LAYER_SAMPLE: usize = 32;

/// The search for a grade goes no deeper once it has this many starts to deal from.
const AMPLE_POOL: usize = 200_000;

/// A start and its first shortest solution, in little room.
pub struct Dealt {
    start: Position,
    /// The two cells of each move.
    moves: Box<[[u16; 2]]>,
}

impl Dealt {
    pub fn heap_bytes(&self) -> usize {
        size_of_val(&*self.start.cells) + size_of_val(&*self.moves)
    }

    pub fn solution(self) -> Solution {
        let mut position = self.start.clone();
        let play = |&[from, to]: &[u16; 2]| {
            let step = position.find_move(from.into(), to.into()).expect("the move is legal");
            position.play(step);
            step
        };
        Solution { moves: self.moves.iter().map(play).collect(), start: self.start }
    }
}

/// Hands over different starts in an order that the seed fixes, until `each` breaks. If it gives up
/// before that, it tells how many tries in a row were in vain.
pub fn deal(
    puzzle: &Puzzle,
    options: &GenerateOptions,
    seed: u64,
    budget: &Budget,
    each: &mut dyn FnMut(Dealt) -> ControlFlow<()>,
) -> Result<Option<u64>, Limit> {
    if matches!(Ground::without_search(puzzle), Some(Ground::Pieces(_))) {
        return Ok(None);
    }
    let counts = puzzle.start.counts();
    let mut dealer =
        Dealer { puzzle, options, seed, budget, each, counts, dealt: 0, vain_tries: None };
    cells::run(&puzzle.start, &mut dealer, budget)?;
    Ok(dealer.vain_tries)
}

struct Dealer<'a> {
    puzzle: &'a Puzzle,
    options: &'a GenerateOptions,
    seed: u64,
    budget: &'a Budget,
    each: &'a mut dyn FnMut(Dealt) -> ControlFlow<()>,
    counts: Vec<usize>,
    dealt: u64,
    vain_tries: Option<u64>,
}

impl Search for Dealer<'_> {
    fn run<K: Key>(
        &mut self,
        space: &Space<K>,
        seen: &mut dyn Seen<Space<K>>,
        meter: &Meter,
    ) -> Result<(), Halt> {
        let mut frontier = Frontier::new(Side::Goal, Goals::list(self.puzzle, space, meter)?, seen);
        let mut pool = match (self.options.moves, self.options.grade) {
            (Some(moves), _) => self.pool_of_length(moves, &mut frontier, space, seen, meter)?,
            (_, Some(grade)) => self.pool_of_grade(grade, &mut frontier, space, seen, meter)?,
            (None, None) => Vec::new(),
        };
        let mut random = Random::new(self.seed);
        if pool.is_empty() && !frontier.layer.is_empty() {
            frontier.layer.sort_unstable();
            return Ok(self.climb(space, &frontier, &mut random, meter)?);
        }
        while !pool.is_empty() {
            meter.check()?;
            let (key, depth) = pool.swap_remove(random.below(pool.len()));
            let Some(puzzle) = self.taken(space.position(&key)) else { continue };
            let moves = paths::descend(space, seen, key, depth);
            if self.deal(space, puzzle, &moves, meter)?.is_break() {
                break;
            }
        }
        Ok(())
    }
}

/// Makes starts of tiles that are `moves` from the goal.
struct Scrambler {
    tiles: Tiles,
    moves: usize,
    /// The Manhattan distance to aim at. It is kept to where about half the scrambles are far enough.
    distance: usize,
}

/// Starts with their distances from the goal. If there are none and the frontier still has a layer,
/// they lie beyond that.
type Pool<K> = Vec<(K, usize)>;

impl Dealer<'_> {
    fn pool_of_length<K: Key>(
        &self,
        moves: usize,
        frontier: &mut Frontier<Space<K>>,
        space: &Space<K>,
        seen: &mut dyn Seen<Space<K>>,
        meter: &Meter,
    ) -> Result<Pool<K>, Halt> {
        let may_stop =
            self.options.selection.sample.is_some() && !cells::is_compact(&self.puzzle.start);
        while frontier.depth < moves {
            if frontier.layer.is_empty() || may_stop && frontier.seen > MOST_SEEN {
                return Ok(Vec::new());
            }
            self.advance(frontier, space, seen, meter)?;
        }
        frontier.layer.sort_unstable();
        meter.claim(frontier.layer.len() * size_of::<(K, usize)>())?;
        Ok(std::mem::take(&mut frontier.layer).into_iter().map(|key| (key, moves)).collect())
    }

    /// The layers in which a sample has the grade.
    fn pool_of_grade<K: Key>(
        &self,
        grade: Grade,
        frontier: &mut Frontier<Space<K>>,
        space: &Space<K>,
        seen: &mut dyn Seen<Space<K>>,
        meter: &Meter,
    ) -> Result<Pool<K>, Halt> {
        let mut pool = Vec::new();
        while !frontier.layer.is_empty() && pool.len() < AMPLE_POOL {
            if frontier.depth > 0 && frontier.seen > MOST_SEEN {
                break;
            }
            self.advance(frontier, space, seen, meter)?;
            frontier.layer.sort_unstable();
            let Frontier { layer, depth, .. } = &*frontier;
            let graded = |key: &K| {
                let moves = paths::descend(space, seen, key.clone(), *depth);
                let puzzle = self.puzzle.with_start(space.position(key));
                Work::within(space, &puzzle, &moves, meter).map(|work| work.grade())
            };
            let sample = layer.iter().step_by((layer.len() / LAYER_SAMPLE).max(1));
            let grades = sample.map(graded).collect::<Result<Vec<_>, _>>()?;
            if grades.contains(&grade) {
                meter.claim(2 * layer.len() * (space.key_bytes() + size_of::<usize>()))?;
                pool.extend(layer.iter().map(|key| (key.clone(), *depth)));
            } else if grades.iter().all(|&other| other > grade) {
                frontier.layer.clear();
            }
        }
        Ok(pool)
    }

    fn advance<K: Key>(
        &self,
        frontier: &mut Frontier<Space<K>>,
        space: &Space<K>,
        seen: &mut dyn Seen<Space<K>>,
        meter: &Meter,
    ) -> Result<(), Halt> {
        frontier.advance(space, seen, meter)?;
        // Taking back a capture may bring in a piece too many.
        if self.puzzle.start.board.links.any_captures() {
            frontier.layer.retain(|key| self.has_own_pieces(&space.position(key)));
        }
        Ok(())
    }

    fn has_own_pieces(&self, position: &Position) -> bool {
        position.counts().iter().zip(&self.counts).skip(1).all(|(some, all)| some <= all)
    }

    /// The puzzle from a start, if the set takes it.
    fn taken(&self, start: Position) -> Option<Puzzle> {
        // Typed in again, a start with another kind on the left would move the other way.
        let is_turned = start.board.keeps_leader && start.leftmost() != start.board.rules.leader;
        let puzzle = self.puzzle.with_start(start);
        (!is_turned && self.options.selection.takes(|| puzzle.fingerprint())).then_some(puzzle)
    }

    /// Hands over a start if it has the grade.
    fn deal<K: Key>(
        &mut self,
        space: &Space<K>,
        puzzle: Puzzle,
        moves: &[Move],
        meter: &Meter,
    ) -> Result<ControlFlow<()>, Limit> {
        if let Some(grade) = self.options.grade
            && Work::within(space, &puzzle, moves, meter)?.grade() != grade
        {
            return Ok(ControlFlow::Continue(()));
        }
        self.dealt += 1;
        let moves = moves.iter().map(|step| [step.from as u16, step.to as u16]).collect();
        let flow = (self.each)(Dealt { start: puzzle.start, moves });
        let is_full = Some(self.dealt) == self.options.selection.sample;
        Ok(if is_full { ControlFlow::Break(()) } else { flow })
    }

    /// Deals the ends of climbs from the frontier's layer.
    fn climb<K: Key>(
        &mut self,
        space: &Space<K>,
        frontier: &Frontier<Space<K>>,
        random: &mut Random,
        meter: &Meter,
    ) -> Result<(), Limit> {
        let mut reached = FxHashSet::default();
        let far_moves = self.options.moves.filter(|&moves| moves > MOST_CLIMBED_TILE_MOVES);
        let mut scrambler = far_moves.and_then(|moves| {
            Some(Scrambler { tiles: self.puzzle.as_tiles()?, moves, distance: moves / 2 })
        });
        let (mut failures, mut tries, mut patience) = (0, 0, Patience::default());
        while failures < MOST_FAILURES && !patience.has_run_out() {
            failures += 1;
            tries += 1;
            meter.check()?;
            let key = if let Some(scrambler) = &mut scrambler {
                self.scrambled(scrambler, random)?.map(|start| space.pack(&start.cells))
            } else {
                let foot = frontier.layer[random.below(frontier.layer.len())].clone();
                self.summit(space, foot, frontier.depth, random, meter)?
            };
            let Some(key) = key else { continue };
            if !reached.insert(key.clone()) {
                continue;
            }
            let Some(puzzle) = self.taken(space.position(&key)) else {
                failures = 0;
                patience.spend(1, WORK_OF_A_CLIMB);
                continue;
            };
            let moves = self.shortest(&puzzle)?.expect("moves were taken back from the goal");
            let before = self.dealt;
            if self.deal(space, puzzle, &moves, meter)?.is_break() {
                return Ok(());
            }
            if self.dealt > before {
                failures = 0;
                tries = 0;
                patience.renew();
            }
        }
        self.vain_tries = Some(tries);
        Ok(())
    }

    /// Solves a scramble, and takes the position on its way that has just enough moves left. `None` if
    /// the way is too short.
    fn scrambled(
        &self,
        scrambler: &mut Scrambler,
        random: &mut Random,
    ) -> Result<Option<Position>, Limit> {
        let tiles = scramble::away_from_goal(&scrambler.tiles, scrambler.distance, random);
        let goal = self.puzzle.exact_goal().expect("tiles have an exact goal");
        let mut start =
            self.puzzle.start.with(tiles.cells.iter().map(|&tile| goal[tile]).collect());
        let moves = self
            .shortest(&self.puzzle.with_start(start.clone()))?
            .expect("moves were made from the goal");
        let Some(spare) = moves.len().checked_sub(scrambler.moves) else {
            let step = 1 + (scrambler.moves - moves.len()) / 4;
            scrambler.distance = scrambler.distance.saturating_add(step);
            return Ok(None);
        };
        scrambler.distance = tiles.manhattan_distance().saturating_sub(2).max(1);
        moves[..spare].iter().for_each(|&step| start.play(step));
        Ok(Some(start))
    }

    /// Takes moves back at random until the start is long or hard enough, and keeps each move that a
    /// search shows to lead one further from the goal. `None` if it comes to where none does.
    fn summit<K: Key>(
        &self,
        space: &Space<K>,
        mut key: K,
        mut length: usize,
        random: &mut Random,
        meter: &Meter,
    ) -> Result<Option<K>, Limit> {
        loop {
            let mut earlier = Vec::new();
            space.neighbours(&key, Side::Goal, |key| earlier.push(key));
            earlier.retain(|key| self.has_own_pieces(&space.position(key)));
            random.shuffle(&mut earlier);
            length += 1;
            let (puzzle, moves) = loop {
                let Some(next) = earlier.pop() else { return Ok(None) };
                let puzzle = self.puzzle.with_start(space.position(&next));
                key = next;
                if self.options.moves.is_some() && puzzle.fixed_length() == Some(length) {
                    break (puzzle, Vec::new());
                }
                if let Some(moves) = self.shortest(&puzzle)?.filter(|moves| moves.len() == length) {
                    break (puzzle, moves);
                }
            };
            let is_enough = match self.options.moves {
                Some(wanted) => length == wanted,
                None => {
                    Some(Work::within(space, &puzzle, &moves, meter)?.grade()) >= self.options.grade
                }
            };
            if is_enough {
                return Ok(Some(key));
            }
        }
    }

    fn shortest(&self, puzzle: &Puzzle) -> Result<Option<Vec<Move>>, Limit> {
        let mut report = solve(puzzle, &SolveOptions::default(), &self.budget.silent());
        match report.status {
            Status::Incomplete(limit) => Err(limit),
            _ => Ok(report.solutions.pop().map(|solution| solution.moves)),
        }
    }
}
