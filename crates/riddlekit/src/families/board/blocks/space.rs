//! Positions of blocks of any shape, packed into words, and the moves between them.
//!
//! A position lists where each piece's first cell is. Pieces that are alike are listed in rising
//! order, so that swapping them makes no new position.

use std::ops::Range;

use indexmap::IndexMap;
use smallvec::{SmallVec, smallvec};

use crate::board::puzzle::Goal;
use crate::board::rules::Symbol;
use crate::board::search::{Side, Successors};
use crate::board::{Metric, Move, Position, Puzzle};

pub type Key = SmallVec<[u64; 2]>;

/// A cell, on the board with a wall added all round. So no step needs a test for the edge.
type Place = usize;

type Places = SmallVec<[Place; 16]>;

/// A flag for each place.
type Flags = SmallVec<[bool; 128]>;

/// Pieces that are alike.
struct Kind {
    symbols: Vec<Symbol>,
    /// Where they start in a position's list.
    first: usize,
    /// Each cell of the shape, counted from its first.
    shape: Vec<usize>,
    /// Each step that it may take, with the cells that it then newly covers.
    steps: Vec<(isize, Vec<isize>)>,
}

impl Kind {
    fn pieces(&self) -> Range<usize> {
        self.first..self.first + self.symbols.len()
    }

    fn mark(&self, taken: &mut [bool], place: Place, is_taken: bool) {
        self.shape.iter().for_each(|offset| taken[place + offset] = is_taken);
    }
}

pub struct Space {
    start: Position,
    metric: Metric,
    kinds: Vec<Kind>,
    walls: Flags,
    place_of: Vec<Place>,
    /// The cell at each place, counted from 1.
    cell_at: Vec<usize>,
    /// How a key is packed: the bits of a place, and the places in a word.
    bits: usize,
    fields: usize,
    /// For each piece that the goal names, its index in the list and where it must be.
    homes: Vec<(usize, Place)>,
}

impl Space {
    /// Pieces of one shape are alike, unless a goal names them.
    pub fn new(start: &Position, goal: Option<&Goal>) -> Self {
        let grid = &start.board.grid;
        let width = grid.columns + 1;
        let place_of: Vec<Place> =
            grid.cells.iter().map(|&(row, column)| (row + 1) * width + column).collect();
        let mut cell_at = vec![0; (grid.rows() + 2) * width];
        (1..).zip(&place_of).for_each(|(cell, &place)| cell_at[place] = cell);

        let mut homes = vec![None; start.board.kinds.len() + 1];
        if let Some(Goal::Cells { wanted, .. }) = goal {
            for (symbol, &place) in wanted.iter().zip(&place_of).rev() {
                symbol
                    .and_then(|symbol| homes.get_mut(usize::from(symbol)))
                    .into_iter()
                    .for_each(|home| *home = Some(place));
            }
        }
        let mut pieces = IndexMap::<Symbol, Vec<Place>>::new();
        for (&symbol, &place) in
            start.cells.iter().zip(&place_of).filter(|(symbol, _)| **symbol != 0)
        {
            pieces.entry(symbol).or_default().push(place);
        }
        let mut alike = IndexMap::<_, Vec<Symbol>>::new();
        for (&symbol, places) in &pieces {
            let shape: Vec<usize> = places.iter().map(|place| place - places[0]).collect();
            alike
                .entry((shape, homes[usize::from(symbol)].map(|home| (symbol, home))))
                .or_default()
                .push(symbol);
        }
        let bits = cell_at.len().ilog2() as usize + 1;
        let mut space = Self {
            start: start.clone(),
            metric: start.metric().expect("it is a position of blocks"),
            kinds: Vec::new(),
            walls: cell_at.iter().map(|&cell| cell == 0).collect(),
            bits,
            fields: u64::BITS as usize / bits,
            place_of,
            cell_at,
            homes: Vec::new(),
        };
        for ((shape, home), symbols) in alike {
            let first = space.piece_count();
            space.homes.extend(home.map(|(_, home)| (first, home)));
            let steps = steps(&shape, width as isize, start.slides_lengthwise());
            space.kinds.push(Kind { symbols, first, shape, steps });
        }
        space
    }

    fn piece_count(&self) -> usize {
        self.kinds.last().map_or(0, |kind| kind.pieces().end)
    }

    /// The cells must hold the pieces of the start, each whole.
    pub fn pack(&self, cells: &[Symbol]) -> Key {
        let mut firsts = vec![0; self.start.board.kinds.len() + 1];
        cells
            .iter()
            .zip(&self.place_of)
            .rev()
            .for_each(|(&symbol, &place)| firsts[usize::from(symbol)] = place);
        let mut places = Places::new();
        for kind in &self.kinds {
            places.extend(kind.symbols.iter().map(|&symbol| firsts[usize::from(symbol)]));
            places[kind.first..].sort_unstable();
        }
        self.packed(&places)
    }

    fn packed(&self, places: &[Place]) -> Key {
        let mut key = Key::new();
        for fields in places.chunks(self.fields) {
            key.push(fields.iter().rev().fold(0, |word, &place| word << self.bits | place as u64));
        }
        key
    }

    fn field(&self, word: u64, field: usize) -> Place {
        (word >> (field * self.bits)) as usize & ((1 << self.bits) - 1)
    }

    fn unpacked(&self, key: &Key) -> Places {
        let mut places: Places = smallvec![0; self.piece_count()];
        for (fields, &word) in places.chunks_mut(self.fields).zip(key) {
            fields
                .iter_mut()
                .enumerate()
                .for_each(|(field, place)| *place = self.field(word, field));
        }
        places
    }

    /// Pieces that are alike take their names in reading order.
    pub fn position(&self, key: &Key) -> Position {
        let (places, mut cells) = (self.unpacked(key), vec![0; self.start.cells.len()]);
        for kind in &self.kinds {
            for (place, &symbol) in places[kind.pieces()].iter().zip(&kind.symbols) {
                kind.shape
                    .iter()
                    .for_each(|offset| cells[self.cell_at[place + offset] - 1] = symbol);
            }
        }
        self.start.with(cells.into())
    }

    /// The puzzle is the one whose goal this space was made for.
    pub fn meets_goal(&self, puzzle: &Puzzle, key: &Key) -> bool {
        let is_home = |&(piece, home): &(usize, Place)| {
            self.field(key[piece / self.fields], piece % self.fields) == home
        };
        self.homes.iter().all(is_home) && puzzle.is_goal(self.position(key).cells.iter().copied())
    }

    /// Hands over each move as its two places and its result.
    fn each_move(&self, key: &Key, mut each: impl FnMut(Place, Place, Key)) {
        let (places, mut taken) = (self.unpacked(key), Flags::from_slice(&self.walls));
        let (places, taken) = (&places[..], &mut taken[..]);
        for kind in &self.kinds {
            places[kind.pieces()].iter().for_each(|&place| kind.mark(taken, place, true));
        }
        for kind in &self.kinds {
            for piece in kind.pieces() {
                let from = places[piece];
                if !kind.steps.iter().any(|(_, front)| is_clear(taken, from, front)) {
                    continue;
                }
                kind.mark(taken, from, false);
                for &to in &self.destinations(kind, from, taken) {
                    let mut after = Places::from_slice(places);
                    after[piece] = to;
                    after[kind.pieces()].sort_unstable();
                    each(from, to, self.packed(&after));
                }
                kind.mark(taken, from, true);
            }
        }
    }

    fn destinations(&self, kind: &Kind, from: Place, taken: &[bool]) -> Places {
        let step = |place: Place, (offset, front): &(isize, Vec<isize>)| {
            is_clear(taken, place, front).then(|| place.wrapping_add_signed(*offset))
        };
        match self.metric {
            Metric::Step => {
                kind.steps.iter().filter_map(|direction| step(from, direction)).collect()
            }
            Metric::Slide => {
                let line = |direction| {
                    std::iter::successors(step(from, direction), move |&place| {
                        step(place, direction)
                    })
                };
                kind.steps.iter().flat_map(line).collect()
            }
            Metric::Move => {
                let mut reached: Places = smallvec![from];
                let mut is_reached: Flags = smallvec![false; taken.len()];
                is_reached[from] = true;
                let mut next = 0;
                while let Some(&place) = reached.get(next) {
                    for to in kind.steps.iter().filter_map(|direction| step(place, direction)) {
                        if !std::mem::replace(&mut is_reached[to], true) {
                            reached.push(to);
                        }
                    }
                    next += 1;
                }
                reached.swap_remove(0);
                reached
            }
        }
    }
}

/// A front lies one step from cells of the board, and so never beyond the walls.
fn is_clear(taken: &[bool], place: Place, front: &[isize]) -> bool {
    front.iter().all(|&offset| !taken[place.wrapping_add_signed(offset)])
}

fn steps(shape: &[usize], width: isize, is_lengthwise: bool) -> Vec<(isize, Vec<isize>)> {
    let is_own = |offset: isize| {
        usize::try_from(offset).is_ok_and(|offset| shape.binary_search(&offset).is_ok())
    };
    let front = |step: isize| {
        shape
            .iter()
            .map(|&offset| offset as isize + step)
            .filter(|&offset| !is_own(offset))
            .collect()
    };
    let is_allowed = |step: &isize| !is_lengthwise || is_own(step.abs());
    [-width, -1, 1, width].into_iter().filter(is_allowed).map(|step| (step, front(step))).collect()
}

impl Successors for Space {
    type Key = Key;
    type Move = Move;

    /// Every move can be taken back, so both sides have the same.
    fn neighbours(&self, key: &Key, _: Side, mut each: impl FnMut(Key)) {
        self.each_move(key, |_, _, next| each(next));
    }

    fn moves(&self, key: &Key) -> Vec<(Move, Key)> {
        let mut moves = Vec::new();
        self.each_move(key, |from, to, next| {
            moves.push((
                Move { from: self.cell_at[from], to: self.cell_at[to], captured: None },
                next,
            ))
        });
        moves.sort_unstable_by_key(|(step, _)| (step.from, step.to));
        moves
    }

    fn most_moves(&self) -> usize {
        let empty = self.start.cells.iter().filter(|&&symbol| symbol == 0).count();
        (self.piece_count() * if self.metric == Metric::Step { 4 } else { 2 * empty }).max(1)
    }

    fn key_bytes(&self) -> usize {
        let words = self.piece_count().div_ceil(self.fields);
        size_of::<Key>() + if words > 2 { 8 * words } else { 0 }
    }
}
