//! Making a Rush Hour board of a given length, by simulated annealing over the choice of cars.

use super::lanes::{Car, Lanes, Lot};
use super::traffic::Traffic;
use crate::Limit;
use crate::base::budget::Meter;
use crate::base::random::Random;

/// One climb tries this many changes. They take a second or two.
const MOST_CHANGES: usize = 12_000;

/// Cars with more positions than this are too free to make a long puzzle, and too slow to measure.
const MOST_POSITIONS: usize = 4000;

const MOST_CARS: usize = 20;

/// A change that costs one move is kept one time in this many, one that costs two in its square, and so on.
const RELUCTANCE: usize = 2;

/// The board, and where the first car must come to stand.
#[derive(Clone, Copy)]
pub struct Site {
    pub lot: Lot,
    pub home: Car,
}

/// Some cars, measured over all the positions that they can reach.
struct Jam {
    /// The most moves that any of those needs, or the moves that are wanted if that is less.
    length: usize,
    /// One that needs so many, and any one.
    hardest: Vec<Car>,
    sample: Vec<Car>,
}

impl Site {
    /// Cars that take just so many moves, and fewer without any one of them. The first is the one
    /// that must get home. It is `None` if this climb falls short. `longest` is raised to the most
    /// moves that any cars on the way took.
    pub fn deal(
        &self,
        length: usize,
        longest: &mut usize,
        random: &mut Random,
        meter: &Meter,
    ) -> Result<Option<Vec<Car>>, Limit> {
        let Some(mut jam) = self.measure(&[self.home], length, random, meter)? else {
            return Ok(None);
        };
        for _ in 0..MOST_CHANGES {
            *longest = jam.length.max(*longest);
            if jam.length == length {
                return self.without_idle_cars(jam.hardest, length, random, meter).map(Some);
            }
            let mut cars =
                if random.below(2) == 0 { jam.hardest.clone() } else { jam.sample.clone() };
            self.change(&mut cars, random);
            if let Some(next) = self.measure(&cars, length, random, meter)?
                && (next.length..jam.length).all(|_| random.below(RELUCTANCE) == 0)
            {
                jam = next;
            }
        }
        Ok(None)
    }

    /// Takes a car away, adds one, or does both.
    fn change(&self, cars: &mut Vec<Car>, random: &mut Random) {
        let choice = random.below(4);
        if cars.len() > 1 && (choice >= 2 || cars.len() == MOST_CARS) {
            cars.swap_remove(1 + random.below(cars.len() - 1));
        }
        let free = cars.iter().fold(self.lot.floor, |free, &car| free ^ self.lot.cover(car));
        let length = if random.below(4) == 0 { 3 } else { 2 };
        let fits = |car: &Car| self.lot.span(*car).1 >= length && self.lot.cover(*car) & !free == 0;
        let every = (0..self.lot.rows * self.lot.columns)
            .flat_map(|start| [false, true].map(|is_upright| Car { start, length, is_upright }));
        let fitting: Vec<Car> = every.filter(fits).collect();
        if fitting.is_empty() && cars.len() > 1 {
            cars.swap_remove(1 + random.below(cars.len() - 1));
        } else if !fitting.is_empty() {
            cars.push(fitting[random.below(fitting.len())]);
        }
    }

    /// `None` if the first car can never get home, or the cars are too free.
    fn measure(
        &self,
        cars: &[Car],
        wanted: usize,
        random: &mut Random,
        meter: &Meter,
    ) -> Result<Option<Jam>, Limit> {
        let Some((lanes, home)) = self.lanes(cars) else { return Ok(None) };
        let mut reachable = Traffic::new(&lanes, &[lanes.start], meter);
        match reachable.search(MOST_POSITIONS, |_, _| false) {
            Err(Limit::Size) => return Ok(None),
            ended => ended?,
        };
        let positions = reachable.visits().iter().map(|visit| visit.position);
        let solved: Vec<_> = positions.filter(|position| position & home != 0).collect();
        if solved.is_empty() {
            return Ok(None);
        }
        // Every slide can be taken back, so a search from the solved positions gives each one's distance.
        let mut distances = Traffic::new(&lanes, &solved, meter);
        distances.search(usize::MAX, |_, _| false)?;
        let length = distances.depth().min(wanted);
        let [hardest, sample] = [distances.layer(length), distances.visits()]
            .map(|visits| lanes.cars(visits[random.below(visits.len())].position));
        Ok(Some(Jam { length, hardest, sample }))
    }

    /// Taking a car away never makes a puzzle longer. So a car that is needed stays needed when
    /// others go, and one pass is enough.
    fn without_idle_cars(
        &self,
        mut cars: Vec<Car>,
        length: usize,
        random: &mut Random,
        meter: &Meter,
    ) -> Result<Vec<Car>, Limit> {
        random.shuffle(&mut cars[1..]);
        for index in (1..cars.len()).rev() {
            let others = [&cars[..index], &cars[index + 1..]].concat();
            if self.fewest_moves(&others, meter)? == Some(length) {
                cars = others;
            }
        }
        Ok(cars)
    }

    fn fewest_moves(&self, cars: &[Car], meter: &Meter) -> Result<Option<usize>, Limit> {
        let (lanes, home) = self.lanes(cars).ok_or(Limit::Size)?;
        let mut traffic = Traffic::new(&lanes, &[lanes.start], meter);
        let solved = traffic.search(usize::MAX, |position, _| position & home != 0)?;
        Ok(solved.map(|visit| traffic.way_to(visit).len()))
    }

    fn lanes(&self, cars: &[Car]) -> Option<(Lanes<u128>, u128)> {
        let lanes = Lanes::new(&self.lot, cars)?;
        let home = lanes.berth(0, self.home.start)?;
        Some((lanes, home))
    }
}
