//! Some solution, found as a person would: finish a line at the edge, and go on with the rest.

use std::collections::VecDeque;
use std::collections::hash_map::Entry;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::shape::{DIRECTIONS, opposite};
use super::shortest::{self, Search};
use super::{Direction, Shape, Tiles};
use crate::base::budget::Meter;
use crate::{Budget, Limit};

/// What is left is solved in the fewest moves once it has this many cells or fewer.
const MOST_LAST_CELLS: usize = 10;

/// A start that is near its goal is worth a search of this many positions.
const GLANCE: u64 = 100_000;

/// Up to this many cells, each way to finish a line is tried.
const MOST_COMPARED_CELLS: usize = 900;

/// About the moves that it takes to bring a tile one cell nearer.
const MOVES_PER_CELL: usize = 3;

pub struct Quick {
    pub moves: Vec<Direction>,
    /// Whether no solution is shorter.
    pub is_shortest: bool,
}

pub fn solve(tiles: &Tiles, budget: &Budget) -> Result<Quick, Limit> {
    let shape = tiles.shape;
    if shape.cells() <= shortest::MOST_CELLS
        && let Some(moves) = Search::new(tiles, budget).glance(GLANCE)?
    {
        return Ok(Quick { moves, is_shortest: true });
    }
    let meter = Meter::new(budget);
    let neighbours = shape.neighbours();
    let mut board = Board::new(tiles, &neighbours);
    let mut moves = Vec::new();
    let mut rest = Rest { rows: 0..shape.rows, columns: 0..shape.columns };
    while rest.rows.len() * rest.columns.len() > MOST_LAST_CELLS {
        meter.check()?;
        let tries = if shape.cells() <= MOST_COMPARED_CELLS { usize::MAX } else { 1 };
        let finish = |(lines, rest): (Lines, Rest)| {
            let mut board = board.clone();
            board.finish_line(&lines);
            (board, rest)
        };
        let outlook = |(board, _): &(Board, Rest)| {
            board.moves.len() + MOVES_PER_CELL * board.tiles.manhattan_distance()
        };
        let ways = rest.edges(shape, tiles.home).into_iter().take(tries).map(finish);
        (board, rest) = ways.min_by_key(outlook).expect("the gap's home is at one edge at most");
        extend(&mut moves, board.moves.drain(..));
    }
    extend(&mut moves, Search::new(&rest.tiles(&board.tiles), budget).first(&mut 0)?);
    let is_shortest = shape.cells() <= MOST_LAST_CELLS || moves.len() == tiles.manhattan_distance();
    Ok(Quick { moves, is_shortest })
}

/// Adds moves. One that takes back the last cancels it.
fn extend(moves: &mut Vec<Direction>, more: impl IntoIterator<Item = Direction>) {
    for direction in more {
        if moves.pop_if(|last| *last == opposite(direction)).is_none() {
            moves.push(direction);
        }
    }
}

/// The cells of a line at the edge, and of the next two lines.
type Lines = [Vec<usize>; 3];

/// The part of the board that is not finished.
#[derive(Clone)]
struct Rest {
    rows: Range<usize>,
    columns: Range<usize>,
}

impl Rest {
    /// The shorter edges that do not hold the gap's home, each in both directions, and what they leave.
    fn edges(&self, shape: Shape, home: usize) -> Vec<(Lines, Self)> {
        let mut edges = Vec::new();
        for is_row in [true, false] {
            let (across, along) =
                if is_row { (&self.rows, &self.columns) } else { (&self.columns, &self.rows) };
            if across.len() < along.len() {
                continue;
            }
            let cell = |line: usize, place: usize| {
                if is_row { line * shape.columns + place } else { place * shape.columns + line }
            };
            let Range { start, end } = *across;
            let near = ([start, start + 1, start + 2], start + 1..end);
            let far = ([end - 1, end - 2, end - 3], start..end - 1);
            for (lines, left) in [near, far] {
                let mut lines: Lines =
                    lines.map(|line| along.clone().map(|place| cell(line, place)).collect());
                if lines[0].contains(&home) {
                    continue;
                }
                let mut rest = self.clone();
                *(if is_row { &mut rest.rows } else { &mut rest.columns }) = left;
                edges.push((lines.clone(), rest.clone()));
                lines.iter_mut().for_each(|line| line.reverse());
                edges.push((lines, rest));
            }
        }
        edges
    }

    /// The unfinished part as a puzzle of its own.
    fn tiles(&self, whole: &Tiles) -> Tiles {
        let shape = Shape { rows: self.rows.len(), columns: self.columns.len() };
        let inner = |cell: usize| {
            let (row, column) = whole.shape.place(cell);
            (row - self.rows.start) * shape.columns + column - self.columns.start
        };
        let tile = |cell: usize| {
            let (row, column) = shape.place(cell);
            inner(
                whole.cells
                    [(row + self.rows.start) * whole.shape.columns + column + self.columns.start],
            )
        };
        Tiles { shape, cells: (0..shape.cells()).map(tile).collect(), home: inner(whole.home) }
    }
}

#[derive(Clone)]
struct Board<'a> {
    tiles: Tiles,
    neighbours: &'a [[Option<usize>; 4]],
    cell_of: Vec<usize>,
    /// The cells that the gap must keep out of.
    is_fixed: Vec<bool>,
    /// While a way for the gap is sought, the move by which it came to each cell.
    came_by: Vec<Option<Direction>>,
    moves: Vec<Direction>,
}

impl<'a> Board<'a> {
    fn new(tiles: &Tiles, neighbours: &'a [[Option<usize>; 4]]) -> Self {
        let cells = tiles.cells.len();
        let mut cell_of = vec![0; cells];
        tiles.cells.iter().enumerate().for_each(|(cell, &tile)| cell_of[tile] = cell);
        Self {
            tiles: tiles.clone(),
            neighbours,
            cell_of,
            is_fixed: vec![false; cells],
            came_by: vec![None; cells],
            moves: Vec::new(),
        }
    }

    fn gap(&self) -> usize {
        self.cell_of[self.tiles.home]
    }

    fn around(&self, cell: usize) -> impl Iterator<Item = (Direction, usize)> + use<> {
        DIRECTIONS
            .into_iter()
            .zip(self.neighbours[cell])
            .filter_map(|(way, next)| Some((way, next?)))
    }

    fn neighbour(&self, cell: usize, direction: Direction) -> usize {
        self.neighbours[cell][usize::from(direction)].expect("the move stays on the board")
    }

    fn play(&mut self, direction: Direction) {
        let gap = self.gap();
        let from = self.neighbour(gap, direction);
        self.cell_of.swap(self.tiles.home, self.tiles.cells[from]);
        self.tiles.cells.swap(gap, from);
        self.moves.push(direction);
    }

    fn finish_line(&mut self, lines: &Lines) {
        let (others, &[second_last, last]) =
            lines[0].split_last_chunk().expect("a line has two cells");
        for &tile in others {
            self.bring(tile, tile, &[tile]);
            self.is_fixed[tile] = true;
        }
        // The last two go in together, within the six cells at the end of the three lines.
        if self.cell_of[second_last] != second_last || self.cell_of[last] != last {
            let corner: Vec<usize> =
                lines.iter().flat_map(|line| &line[others.len()..]).copied().collect();
            self.bring(second_last, last, &[last]);
            self.is_fixed[last] = true;
            self.bring(last, corner[4], &corner);
            self.lead_gap(self.cell_of[last], |cell| corner.contains(&cell));
            self.place_pair([second_last, last], &corner);
        }
        self.is_fixed[second_last] = true;
        self.is_fixed[last] = true;
    }

    /// Moves a tile towards a cell, until it is in one of `ends`.
    fn bring(&mut self, tile: usize, target: usize, ends: &[usize]) {
        let shape = self.tiles.shape;
        while !ends.contains(&self.cell_of[tile]) {
            let cell = self.cell_of[tile];
            let distance = shape.distance(cell, target);
            let nearer = self.neighbours[cell]
                .map(|next| next.filter(|&next| shape.distance(next, target) < distance));
            self.lead_gap(cell, |next| nearer.contains(&Some(next)));
            let towards = self.around(self.gap()).find(|&(_, next)| next == cell);
            self.play(towards.expect("the gap is beside the tile").0);
        }
    }

    /// Takes the gap by a shortest way to a cell that is wanted, around the cell `avoided`.
    fn lead_gap(&mut self, avoided: usize, is_wanted: impl Fn(usize) -> bool) {
        let gap = self.gap();
        let mut reached = vec![gap];
        let mut index = 0;
        while !is_wanted(reached[index]) {
            for (direction, next) in self.around(reached[index]) {
                if next != avoided
                    && next != gap
                    && !self.is_fixed[next]
                    && self.came_by[next].is_none()
                {
                    self.came_by[next] = Some(direction);
                    reached.push(next);
                }
            }
            index += 1;
        }
        let mut way = Vec::new();
        let mut cell = reached[index];
        while let Some(direction) = self.came_by[cell] {
            way.push(direction);
            cell = self.neighbour(cell, opposite(direction));
        }
        reached.into_iter().for_each(|cell| self.came_by[cell] = None);
        way.into_iter().rev().for_each(|direction| self.play(direction));
    }

    /// Takes two tiles home in the fewest moves within some cells, which hold both and the gap.
    fn place_pair(&mut self, pair: [usize; 2], cells: &[usize]) {
        let start = (pair.map(|tile| self.cell_of[tile]), self.gap());
        let mut ways = FxHashMap::from_iter([(start, Vec::new())]);
        let mut pending = VecDeque::from([start]);
        loop {
            let (places, gap) =
                pending.pop_front().expect("six cells leave room for any order of two");
            let way = ways[&(places, gap)].clone();
            if places == pair {
                return way.into_iter().for_each(|direction| self.play(direction));
            }
            for (direction, from) in self.around(gap).filter(|(_, from)| cells.contains(from)) {
                let next = (places.map(|place| if place == from { gap } else { place }), from);
                if let Entry::Vacant(entry) = ways.entry(next) {
                    entry.insert([&way[..], &[direction]].concat());
                    pending.push_back(next);
                }
            }
        }
    }
}
