//! A puzzle of cars in the terms of [`Lanes`], and the way back to moves and boards.

use super::jam::Site;
use super::lanes::{Berths, Car, Lanes, Lot, members};
use super::traffic::Traffic;
use crate::Limit;
use crate::base::budget::Meter;
use crate::base::random::Random;
use crate::board::puzzle::Goal;
use crate::board::{Metric, Move, Puzzle};

pub struct CarPuzzle<'a> {
    puzzle: &'a Puzzle,
    lot: Lot,
    /// In the order of their symbols.
    cars: Vec<Car>,
    /// The index of each car that the goal names, and where it must start.
    homes: Vec<(usize, usize)>,
    /// The places that the goal wants empty.
    clear: u64,
}

pub enum Solved {
    By(Vec<Move>),
    /// All this many positions that the start leads to were seen.
    Never(u64),
}

impl<'a> CarPuzzle<'a> {
    /// `None` unless its blocks are cars, and its board fits a word.
    pub fn new(puzzle: &'a Puzzle) -> Option<Self> {
        let (start, grid) = (&puzzle.start, &puzzle.start.board.grid);
        let Goal::Cells { wanted, .. } = &puzzle.goal else { return None };
        if !start.slides_lengthwise() || grid.places.len() > u64::BITS as usize {
            return None;
        }
        let kinds = start.board.kinds.len();
        let (mut floor, mut held, mut goal) = (0, vec![0u64; kinds + 1], vec![0u64; kinds + 1]);
        for (cell, &(row, column)) in grid.cells.iter().enumerate() {
            let place = 1 << (row * grid.columns + column);
            floor |= place;
            held[usize::from(start.cells[cell])] |= place;
            if let Some(symbol) = wanted[cell] {
                *goal.get_mut(usize::from(symbol))? |= place;
            }
        }
        let first = |cover: u64| cover.trailing_zeros() as usize;
        let car = |&cover: &u64| {
            let is_upright = first(cover & (cover - 1)) == first(cover) + grid.columns;
            Car { start: first(cover), length: cover.count_ones() as usize, is_upright }
        };
        if kinds == 0 || held[1..].contains(&0) {
            return None;
        }
        let named = goal[1..].iter().enumerate().filter(|(_, cover)| **cover != 0);
        Some(Self {
            puzzle,
            lot: Lot {
                columns: grid.columns,
                rows: grid.rows(),
                floor,
                counts_steps: start.metric() == Some(Metric::Step),
            },
            cars: held[1..].iter().map(car).collect(),
            homes: named.map(|(index, &cover)| (index, first(cover))).collect(),
            clear: goal[0],
        })
    }

    /// The first shortest solution. It is `None` if the cars have too many berths for this search.
    /// `ruled_out` is raised as it goes: no solution has that many moves or fewer.
    pub fn solve(&self, meter: &Meter, ruled_out: &mut usize) -> Option<Result<Solved, Limit>> {
        match Lanes::<u64>::new(&self.lot, &self.cars) {
            Some(lanes) => Some(self.solve_in(&lanes, meter, ruled_out)),
            None => {
                Some(self.solve_in(&Lanes::<u128>::new(&self.lot, &self.cars)?, meter, ruled_out))
            }
        }
    }

    fn solve_in<Set: Berths>(
        &self,
        lanes: &Lanes<Set>,
        meter: &Meter,
        ruled_out: &mut usize,
    ) -> Result<Solved, Limit> {
        let homes = self.homes.iter().try_fold(Set::default(), |homes, &(index, start)| {
            Some(homes | lanes.berth(index, start)?)
        });
        let is_goal = |position: Set, taken: u64| {
            homes.is_some_and(|homes| position & homes == homes) && taken & self.clear == 0
        };
        let mut traffic = Traffic::new(lanes, &[lanes.start], meter);
        let found = traffic.search(usize::MAX, is_goal);
        *ruled_out = traffic.depth();
        let Some(visit) = found? else { return Ok(Solved::Never(traffic.visits().len() as u64)) };
        let places = &self.puzzle.start.board.grid.places;
        let cell = |berth: u8| {
            places[lanes.berths[usize::from(berth)].car.start].expect("a car stands on cells") + 1
        };
        let step = |slide: usize| Move {
            from: cell(lanes.slides[slide].from),
            to: cell(lanes.slides[slide].to),
            captured: None,
        };
        Ok(Solved::By(traffic.way_to(visit).into_iter().map(step).collect()))
    }

    /// Whether the goal asks only that one car gets home, so that the others may be any.
    pub fn has_one_errand(&self) -> bool {
        self.homes.len() == 1 && self.clear == 0
    }

    /// A puzzle with the same board and errand, whose other cars are new: see [`Site::deal`].
    pub fn deal(
        &self,
        length: usize,
        longest: &mut usize,
        random: &mut Random,
        meter: &Meter,
    ) -> Result<Option<Puzzle>, Limit> {
        let (index, start) = self.homes[0];
        let site = Site { lot: self.lot, home: Car { start, ..self.cars[index] } };
        let Some(mut cars) = site.deal(length, longest, random, meter)? else { return Ok(None) };
        cars[1..].sort_by_key(|car| car.start);

        let own = self.puzzle.start.board.kinds[index].clone();
        let letters = ('B'..='Z')
            .map(String::from)
            .filter(|name| *name != own && !matches!(&name[..], "O" | "X"));
        let names: Vec<String> = [own.clone()].into_iter().chain(letters).collect();
        let mut places: Vec<&str> = self
            .puzzle
            .start
            .board
            .grid
            .places
            .iter()
            .map(|cell| if cell.is_some() { "0" } else { "#" })
            .collect();
        for (&car, name) in cars.iter().zip(&names) {
            members(self.lot.cover(car)).for_each(|place| places[place] = name);
        }
        let rows: Vec<String> =
            places.chunks(self.lot.columns).map(|row| row.join(",") + ",/").collect();
        Ok(Some(self.puzzle.starting_at(&rows.concat()).expect("the cars fit the board")))
    }
}
