//! Every size of table against a plain breadth-first search.

use std::collections::HashMap;

use super::cache::Shelf;
use super::plan::Plan;
use super::repeats::Keep;
use super::shape::DIRECTIONS;
use super::walk::{Course, Stop, Visitor};
use super::{Direction, Shape, Tiles};
use crate::base::budget::Meter;
use crate::base::random::Random;
use crate::{Budget, Limit};

type Distances = HashMap<Vec<usize>, usize>;

fn successors(tiles: &Tiles) -> impl Iterator<Item = (Direction, Tiles)> {
    let gap = tiles.find(tiles.home);
    DIRECTIONS.into_iter().filter_map(move |direction| {
        let mut next = tiles.clone();
        next.cells.swap(gap, tiles.shape.step(gap, direction)?);
        Some((direction, next))
    })
}

/// The distances of the positions nearest the goal, and the farthest of those.
fn distances(shape: Shape, home: usize) -> (Distances, Vec<Tiles>) {
    let mut layer = vec![Tiles { shape, cells: (0..shape.cells()).collect(), home }];
    let mut distances = Distances::from([(layer[0].cells.clone(), 0)]);
    for distance in 1.. {
        let mut next: Vec<_> = layer.iter().flat_map(successors).map(|(_, next)| next).collect();
        next.retain(|tiles| {
            !distances.contains_key(&tiles.cells)
                && distances.insert(tiles.cells.clone(), distance).is_none()
        });
        if next.is_empty() {
            break;
        }
        layer = next;
        if distances.len() > 8000 {
            break;
        }
    }
    (distances, layer)
}

fn plain_solutions(tiles: &Tiles, distances: &Distances) -> Vec<Vec<Direction>> {
    let Some(nearer) = distances[&tiles.cells].checked_sub(1) else { return vec![Vec::new()] };
    let onward = |(direction, next): (Direction, Tiles)| {
        let rests = plain_solutions(&next, distances).into_iter();
        rests.map(move |rest| [vec![direction], rest].concat())
    };
    let is_nearer = |(_, next): &(_, Tiles)| distances.get(&next.cells) == Some(&nearer);
    successors(tiles).filter(is_nearer).flat_map(onward).collect()
}

impl Visitor for Vec<Vec<Direction>> {
    fn arrive(&mut self, moves: &[Direction]) -> Result<(), Stop> {
        self.push(moves.to_vec());
        Ok(())
    }

    fn pause(&mut self, _: u64) -> Result<(), Stop> {
        Ok(())
    }
}

#[test]
fn every_plan_finds_the_solutions_of_a_plain_search() {
    let budget = Budget::default();
    let mut random = Random::new(1);
    let boards = [
        (2, 2, 1),
        (2, 3, 4),
        (4, 2, 0),
        (3, 3, 1),
        (3, 3, 6),
        (2, 5, 3),
        (3, 4, 5),
        (4, 4, 7),
        (5, 5, 12),
    ];
    for (rows, columns, home) in boards {
        let shape = Shape { rows, columns };
        let (distances, mut starts) = distances(shape, home);
        random.shuffle(&mut starts);
        for mut plan in Plan::ladder(shape, home).into_iter().filter(|plan| plan.cost < 300_000) {
            plan.runs = 2000;
            let guide = plan.build(&Meter::new(&budget)).unwrap();
            for tiles in starts.iter().take(25) {
                let expected = plain_solutions(tiles, &distances);
                let length = expected[0].len();
                let found = |keep| {
                    let course = Course::new(tiles, &guide, keep);
                    assert!((tiles.manhattan_distance()..=length).contains(&course.estimate()));
                    let mut found = Vec::new();
                    assert!(course.walk(&[], length, length, &mut found).is_ok());
                    found
                };
                assert_eq!(found(Keep::First)[0], expected[0], "{tiles:?}");
                assert_eq!(found(Keep::AllShortest), expected, "{tiles:?}");
            }
        }
    }
}

#[test]
fn tables_grow_with_the_work_and_stay_within_the_memory() {
    let shape = Shape { rows: 4, columns: 4 };
    for home in 0..16 {
        let ladder = Plan::ladder(shape, home);
        let shelf = Shelf::new(shape, home);
        assert_eq!(shelf.best_level(u64::MAX), 0);
        shelf.add_work(u64::MAX);
        let best = |room| &ladder[shelf.best_level(room)];
        assert!((100 << 20..450 << 20).contains(&best(u64::MAX).peak_bytes));
        assert!((1 << 20..32 << 20).contains(&best(32 << 20).peak_bytes));
        assert_eq!(shelf.best_level(1000), 0);
    }
}

#[test]
fn tables_whose_building_was_stopped_are_not_kept() {
    let shelf = Shelf::new(Shape { rows: 4, columns: 4 }, 0);
    shelf.add_work(1 << 40);
    let budget = Budget::default().capped(3);
    assert_eq!(shelf.best(32 << 20, &Meter::new(&budget)).err(), Some(Limit::Time));
    let (level, _) = shelf.best(32 << 20, &Meter::new(&Budget::default())).unwrap();
    shelf.add_work(1 << 40);
    assert!(level < shelf.best_level(32 << 20));
}
