//! Cars that slide along their length on a board of up to 64 places, as bit boards.
//!
//! A berth is one car at one spot of its lane. The berths are numbered by their first cell, so a
//! position is a set of berths, and its members come in the order in which moves are listed.

use std::ops::{BitAnd, BitOr, BitXor, Not};

/// A set of berths.
pub trait Berths:
    Copy
    + Default
    + Eq
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
{
    const MOST: usize;

    fn one(berth: usize) -> Self;

    /// Those that come after a berth.
    fn after(berth: usize) -> Self;

    /// Takes out the lowest. The set is not empty.
    fn pop(&mut self) -> usize;

    fn has(self, berth: usize) -> bool;

    /// Its highest bits are well mixed.
    fn hash(self) -> u64;
}

macro_rules! berths {
    ($($type:ty),+) => {$(
        impl Berths for $type {
            const MOST: usize = Self::BITS as usize;

            #[inline(always)]
            fn one(berth: usize) -> Self {
                1 << berth
            }

            fn after(berth: usize) -> Self {
                !1 << berth
            }

            #[inline(always)]
            fn pop(&mut self) -> usize {
                let lowest = self.trailing_zeros();
                *self &= *self - 1;
                lowest as usize
            }

            #[inline(always)]
            fn has(self, berth: usize) -> bool {
                self >> berth & 1 == 1
            }

            #[inline(always)]
            fn hash(self) -> u64 {
                let high = (u128::from(self) >> 64) as u64;
                let product = u128::from(self as u64 ^ high.wrapping_mul(0xD6E8_FEB8_6659_FD93)) * 0x9E37_79B9_7F4A_7C15;
                product as u64 ^ (product >> 64) as u64
            }
        }
    )+};
}

berths!(u64, u128);

/// The board. Its places are numbered in reading order, with one bit each.
#[derive(Clone, Copy)]
pub struct Lot {
    pub columns: usize,
    pub rows: usize,
    /// The places that are cells.
    pub floor: u64,
    /// Whether a move takes a car one cell, and not any distance.
    pub counts_steps: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Car {
    /// Its first place.
    pub start: usize,
    pub length: usize,
    pub is_upright: bool,
}

impl Lot {
    fn stride(&self, car: Car) -> usize {
        if car.is_upright { self.columns } else { 1 }
    }

    /// The places that a car covers.
    pub fn cover(&self, car: Car) -> u64 {
        (0..car.length).fold(0, |cover, part| cover | 1 << (car.start + part * self.stride(car)))
    }

    /// How many places of its row or column lie before a car's start, and how many from there on.
    pub fn span(&self, car: Car) -> (usize, usize) {
        let (row, column) = (car.start / self.columns, car.start % self.columns);
        if car.is_upright { (row, self.rows - row) } else { (column, self.columns - column) }
    }

    /// How far a car could ever go back and on, given the walls and the other cars of its lane.
    fn room(&self, car: Car, in_line: u64) -> (usize, usize) {
        let ((before, onward), stride) = (self.span(car), self.stride(car));
        let free = |places: &mut dyn Iterator<Item = usize>| {
            let cells = places.take_while(|place| self.floor >> place & 1 == 1);
            cells.filter(|place| in_line >> place & 1 == 0).count()
        };
        let back = free(&mut (1..=before).map(|steps| car.start - steps * stride));
        (back, free(&mut (car.length..onward).map(|steps| car.start + steps * stride)))
    }
}

pub struct Berth {
    /// Its index among the cars, and that car as it stands here.
    pub index: usize,
    pub car: Car,
    pub cover: u64,
    /// The further cells that the car could ever cover, on each side.
    pub behind: u64,
    pub ahead: u64,
    /// The first of its slides onward. Those that go back come just before, the longest first.
    pub onward: u32,
}

pub struct Slide<Set> {
    pub from: u8,
    pub to: u8,
    /// What it changes in a position, and in the cells that are taken.
    pub berths: Set,
    pub cells: u64,
    /// What it changes in [`Lanes::open`].
    pub opens: [Set; 2],
    /// The berths whose slides are listed after it.
    pub later: Set,
    /// The berths whose slides back, and whose slides onward, could meet its path.
    pub crossed: [Set; 2],
}

pub struct Lanes<Set> {
    pub berths: Vec<Berth>,
    pub slides: Vec<Slide<Set>>,
    /// Where the cars were given.
    pub start: Set,
    /// The most cells that one move takes a car.
    pub longest: u32,
    /// For each cell, the berths that have it just behind them, and just ahead.
    beside: [[Set; 2]; 64],
}

impl<Set: Berths> Lanes<Set> {
    /// `None` if the cars have more berths than a set holds.
    pub fn new(lot: &Lot, cars: &[Car]) -> Option<Self> {
        let mut in_line = [0; 2];
        cars.iter().for_each(|&car| in_line[usize::from(car.is_upright)] |= lot.cover(car));
        let mut berths = Vec::with_capacity(Set::MOST);
        for (index, &car) in cars.iter().enumerate() {
            let ((back, onward), stride) =
                (lot.room(car, in_line[usize::from(car.is_upright)]), lot.stride(car));
            let first = car.start - back * stride;
            let (lane, cover) = (
                lot.cover(Car { start: first, length: back + car.length + onward, ..car }),
                lot.cover(car) >> (back * stride),
            );
            for spot in 0..=back + onward {
                let (start, cover) = (first + spot * stride, cover << (spot * stride));
                let behind = lane & ((1 << start) - 1);
                berths.push(Berth {
                    index,
                    car: Car { start, ..car },
                    cover,
                    behind,
                    ahead: lane ^ cover ^ behind,
                    onward: 0,
                });
            }
        }
        if berths.len() > Set::MOST {
            return None;
        }
        berths.sort_unstable_by_key(|berth| (berth.car.start, berth.index));
        let is_given = |(_, berth): &(usize, &Berth)| berth.car == cars[berth.index];
        let start = berths
            .iter()
            .enumerate()
            .filter(is_given)
            .fold(Set::default(), |start, (berth, _)| start | Set::one(berth));
        let mut lanes = Self {
            berths,
            slides: Vec::new(),
            start,
            beside: [[Set::default(); 2]; 64],
            longest: if lot.counts_steps { 1 } else { u32::MAX },
        };
        lanes.add_slides(cars.len(), lot.counts_steps);
        Some(lanes)
    }

    fn add_slides(&mut self, cars: usize, counts_steps: bool) {
        let mut of_car = vec![Set::default(); cars];
        let mut reaching = [[Set::default(); 2]; 64];
        for (id, berth) in self.berths.iter().enumerate() {
            of_car[berth.index] = of_car[berth.index] | Set::one(id);
            for (side, cells) in [berth.behind, berth.ahead].into_iter().enumerate() {
                members(cells)
                    .for_each(|cell| reaching[cell][side] = reaching[cell][side] | Set::one(id));
                if let Some(cell) = if side == 0 {
                    cells.checked_ilog2()
                } else {
                    Some(cells.trailing_zeros()).filter(|_| cells != 0)
                } {
                    let beside = &mut self.beside[cell as usize][side];
                    *beside = *beside | Set::one(id);
                }
            }
        }
        self.slides.reserve(4 * self.berths.len());
        for from in 0..self.berths.len() {
            let own = of_car[self.berths[from].index];
            // Two slides of one car in a row are never a shortest way, unless each is one step.
            let others = if counts_steps { !Set::default() } else { !own };
            for to in members(own) {
                if to == from {
                    self.berths[from].onward = self.slides.len() as u32;
                    continue;
                }
                let (low, high) = (&self.berths[from.min(to)], &self.berths[from.max(to)]);
                let path = low.cover | high.cover | low.ahead & high.behind;
                let crossed = union(&reaching, path);
                let turning = if counts_steps { own } else { Set::default() };
                self.slides.push(Slide {
                    from: from as u8,
                    to: to as u8,
                    berths: Set::one(from) | Set::one(to),
                    cells: low.cover ^ high.cover,
                    opens: union(&self.beside, low.cover ^ high.cover),
                    later: Set::after(from),
                    crossed: crossed.map(|crossed| crossed & others | turning),
                });
            }
        }
    }

    /// The berth of a car at a place, if it can ever be there.
    pub fn berth(&self, index: usize, start: usize) -> Option<Set> {
        self.berths
            .iter()
            .position(|berth| berth.index == index && berth.car.start == start)
            .map(Set::one)
    }

    /// The cars of a position, in the order in which they were given.
    pub fn cars(&self, position: Set) -> Vec<Car> {
        let mut berths: Vec<&Berth> = members(position).map(|berth| &self.berths[berth]).collect();
        berths.sort_by_key(|berth| berth.index);
        berths.into_iter().map(|berth| berth.car).collect()
    }

    /// The berths whose next cell back, and whose next cell onward, is none of these.
    pub fn open(&self, taken: u64) -> [Set; 2] {
        union(&self.beside, !taken)
    }

    pub fn taken(&self, position: Set) -> u64 {
        members(position).fold(0, |taken, berth| taken | self.berths[berth].cover)
    }
}

fn union<Set: Berths>(by_cell: &[[Set; 2]; 64], cells: u64) -> [Set; 2] {
    members(cells).fold([Set::default(); 2], |[back, onward], cell| {
        [back | by_cell[cell][0], onward | by_cell[cell][1]]
    })
}

#[inline(always)]
pub fn members<Set: Berths>(mut set: Set) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || (set != Set::default()).then(|| set.pop()))
}
