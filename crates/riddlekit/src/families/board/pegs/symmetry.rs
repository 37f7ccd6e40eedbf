//! The symmetries of a board: the rearrangements of its holes that keep its jumps and its goal.

use super::goal::Goal;
use super::jumps::{Jump, Jumps, MOST_HOLES, holes_of};

/// As many as a hexagon has. Of a larger group, a subgroup is used.
const MOST_SYMMETRIES: usize = 12;

/// The search keeps what it has found after this many steps.
const MOST_STEPS: usize = 4000;

/// Where each hole goes.
type Permutation = Vec<usize>;

/// What each symmetry makes of a position. The position itself fills the spare places.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub struct Images([u64; MOST_SYMMETRIES]);

impl Images {
    #[inline(always)]
    pub fn flipped(mut self, other: &Self) -> Self {
        self.0.iter_mut().zip(other.0).for_each(|(image, other)| *image ^= other);
        self
    }

    /// The image that stands for them all.
    #[inline(always)]
    pub fn least(&self) -> u64 {
        // Vector instructions compare words only as signed.
        self.0.iter().fold(i64::MAX, |least, &image| least.min(image as i64)) as u64
    }
}

/// A group of symmetries.
pub struct Symmetries {
    order: usize,
    of_hole: Vec<Images>,
    /// The images of the holes that each jump flips.
    pub of_jump: Vec<Images>,
}

impl Symmetries {
    pub fn new(jumps: &Jumps, goal: &Goal) -> Self {
        let group = Finder::new(jumps, goal).group();
        let images = |hole: usize| {
            Images(std::array::from_fn(|index| 1 << group.get(index).map_or(hole, |map| map[hole])))
        };
        let of_hole = (0..jumps.holes).map(images).collect();
        let mut symmetries = Self { order: group.len(), of_hole, of_jump: Vec::new() };
        symmetries.of_jump = jumps.flips.iter().map(|&flips| symmetries.images(flips)).collect();
        symmetries
    }

    #[inline(always)]
    pub fn images(&self, pegs: u64) -> Images {
        let mut images = Images::default();
        for hole in holes_of(pegs) {
            images = images.flipped(&self.of_hole[hole]);
        }
        images
    }

    /// Every image of some positions.
    pub fn closure(&self, positions: &[u64]) -> Vec<u64> {
        let mut images: Vec<u64> = positions.iter().flat_map(|&pegs| self.images(pegs).0).collect();
        images.sort_unstable();
        images.dedup();
        images
    }

    /// How many different images a position has.
    pub fn orbit(&self, pegs: u64) -> u64 {
        let images = self.images(pegs).0;
        (self.order / images[..self.order].iter().filter(|&&image| image == pegs).count()) as u64
    }
}

/// A search that maps one hole after another.
struct Finder<'a> {
    jumps: &'a Jumps,
    /// For two holes, a bit for each pair of parts that they play in one jump.
    ties: Vec<[u16; MOST_HOLES]>,
    /// What a hole shares with its images: its part in the goal, and its jumps from, over and to it.
    marks: Vec<[usize; 4]>,
    /// The holes that some jump uses, each as closely tied to the earlier ones as can be.
    order: Vec<usize>,
    map: Permutation,
    group: Vec<Permutation>,
    steps: usize,
}

impl<'a> Finder<'a> {
    fn new(jumps: &'a Jumps, goal: &Goal) -> Self {
        let in_goal = |hole: usize| (goal.filled >> hole & 1) + 2 * (goal.free >> hole & 1);
        let mut marks: Vec<_> =
            (0..jumps.holes).map(|hole| [0, 0, 0, in_goal(hole) as usize]).collect();
        let mut ties = vec![[0; MOST_HOLES]; jumps.holes];
        let mut neighbours = [0u64; MOST_HOLES];
        for jump in &jumps.all {
            let holes = [jump.from, jump.over, jump.to];
            for (part, hole) in holes.into_iter().enumerate() {
                marks[hole][part] += 1;
                neighbours[hole] |= jump.flips();
                for (other_part, other) in holes.into_iter().enumerate() {
                    ties[hole][other] |= 1 << (3 * part + other_part);
                }
            }
        }
        let mut order = Vec::new();
        let mut waiting = jumps.flips.iter().fold(0, |used, flips| used | flips);
        while let Some(hole) =
            holes_of(waiting).max_by_key(|&hole| (neighbours[hole] & !waiting).count_ones())
        {
            order.push(hole);
            waiting ^= 1 << hole;
        }
        let map: Permutation = (0..jumps.holes).collect();
        Self { jumps, ties, marks, order, group: vec![map.clone()], map, steps: 0 }
    }

    fn group(mut self) -> Vec<Permutation> {
        self.extend(0, self.order.iter().fold(0, |unused, hole| unused | 1 << hole));
        self.group
    }

    fn extend(&mut self, mapped: usize, unused: u64) {
        self.steps += 1;
        let Some(&hole) = self.order.get(mapped) else { return self.admit() };
        for image in holes_of(unused) {
            let keeps_tie =
                |&other: &usize| self.ties[hole][other] == self.ties[image][self.map[other]];
            if self.steps < MOST_STEPS
                && self.marks[hole] == self.marks[image]
                && self.order[..mapped].iter().rev().all(keeps_tie)
            {
                self.map[hole] = image;
                self.extend(mapped + 1, unused ^ 1 << image);
            }
        }
    }

    /// Adds the map and its products to the group, if it is a symmetry and there is room.
    fn admit(&mut self) {
        let map = &self.map;
        let keeps = |jump: &Jump| {
            let image = Jump { from: map[jump.from], to: map[jump.to], over: map[jump.over] };
            self.jumps.all.binary_search(&image).is_ok()
        };
        if self.group.contains(map) || !self.jumps.all.iter().all(keeps) {
            return;
        }
        let mut group = self.group.clone();
        let mut done = 0;
        while done < group.len() {
            for factor in self.group.iter().chain([map]) {
                let product = group[done].iter().map(|&hole| factor[hole]).collect();
                if !group.contains(&product) {
                    group.push(product);
                }
            }
            if group.len() > MOST_SYMMETRIES {
                return;
            }
            done += 1;
        }
        self.group = group;
    }
}

#[cfg(test)]
mod tests {
    use super::super::Pegs;
    use super::Symmetries;
    use crate::board::{Position, Preset, Puzzle, Rules};

    fn order(puzzle: &Puzzle) -> usize {
        let pegs = Pegs::new(puzzle).unwrap();
        Symmetries::new(&pegs.jumps, &pegs.goals[0]).order
    }

    #[test]
    fn symmetries_keep_the_jumps_and_the_goal() {
        assert_eq!(order(&Preset::English.puzzle(None).unwrap()), 8);
        assert_eq!(order(&Preset::Triangle.puzzle(None).unwrap()), 6);
        let row = || Position::parse("o o o o 0 /", Rules::Pegs).unwrap();
        assert_eq!(order(&Puzzle::leaving(row(), 1)), 2);
        assert_eq!(order(&Puzzle::new(row(), "0 o 0 0 0").unwrap()), 1);
    }
}
