//! The searches on a source that is no board: a walk across a field.

use std::ops::ControlFlow;

use super::bidirectional::{self, Ends, Outcome};
use super::dead_ends::DeadEnds;
use super::dense::Dense;
use super::hashed::Hashed;
use super::paths::Paths;
use super::successors::Rank;
use super::{Seen, Side, Successors, depth_first};
use crate::Budget;
use crate::base::budget::Meter;

const SIDE: i8 = 6;

type Spot = (i8, i8);

/// The steps that may be taken, each with its letter.
struct Field(&'static [(char, Spot)]);

const ONWARD: Field = Field(&[('E', (1, 0)), ('N', (0, 1))]);
const ANY_WAY: Field = Field(&[('E', (1, 0)), ('N', (0, 1)), ('S', (0, -1)), ('W', (-1, 0))]);

impl Field {
    fn steps(&self, (x, y): Spot, sign: i8) -> impl Iterator<Item = (char, Spot)> {
        let steps =
            self.0.iter().map(move |&(name, (dx, dy))| (name, (x + sign * dx, y + sign * dy)));
        steps.filter(|(_, (x, y))| (0..SIDE).contains(x) && (0..SIDE).contains(y))
    }
}

impl Successors for Field {
    type Key = Spot;
    type Move = char;

    fn neighbours(&self, key: &Spot, side: Side, mut each: impl FnMut(Spot)) {
        self.steps(*key, if side == Side::Start { 1 } else { -1 }).for_each(|(_, next)| each(next));
    }

    fn moves(&self, key: &Spot) -> Vec<(char, Spot)> {
        self.steps(*key, 1).collect()
    }

    fn most_moves(&self) -> usize {
        self.0.len()
    }
}

impl Rank<Spot> for Field {
    fn size(&self) -> u64 {
        (SIDE * SIDE) as u64
    }

    fn rank(&self, (x, y): &Spot) -> usize {
        (x * SIDE + y) as usize
    }
}

/// The count of shortest ways from (1, 1) and the first of them, or else how many spots were seen.
fn walk(field: &Field, goal: Spot, seen: &mut dyn Seen<Field>) -> Result<(String, String), u64> {
    let budget = Budget::default();
    let meter = Meter::new(&budget);
    let is_goal = |spot: &Spot| *spot == goal;
    let ends = Ends { start: (1, 1), goal: Some(goal), is_goal, is_lost: None };
    let meeting = match bidirectional::search(field, ends, seen, &meter, &mut 0) {
        Ok(Outcome::Met(meeting)) => meeting,
        Ok(Outcome::Reachable(count)) => return Err(count),
        _ => panic!("a search this small sees every spot"),
    };
    let is_at = |spot: &Spot, side, depth| seen.is_at(spot, side, depth);
    let paths = Paths::new(field, &is_at, &meter, meeting).unwrap();
    let mut first = String::new();
    let keep = |moves: &[char]| {
        first.extend(moves);
        ControlFlow::Break(())
    };
    paths.list(&(1, 1), keep).unwrap();
    Ok((paths.count().unwrap().to_string(), first))
}

#[test]
fn shortest_ways_across_a_field_are_binomial_under_either_marks() {
    let budget = Budget::default();
    let mut dense = Dense::new(ANY_WAY, &Meter::new(&budget)).unwrap();
    let wanted = Ok(("35".to_owned(), "EEEENNN".to_owned()));
    assert_eq!(walk(&ANY_WAY, (5, 4), &mut dense), wanted);
    assert_eq!(walk(&ANY_WAY, (5, 4), &mut Hashed::new(u64::MAX)), wanted);
    assert_eq!(walk(&ONWARD, (5, 4), &mut Hashed::new(u64::MAX)), wanted);
    assert_eq!(walk(&ONWARD, (0, 4), &mut Hashed::new(u64::MAX)), Err(25));
}

#[test]
fn depth_first_finds_the_first_way() {
    let budget = Budget::default();
    let is_goal = |spot: &Spot| *spot == (2, 1);
    let found = depth_first::search(&ONWARD, (0, 0), is_goal, 3, 100, &Meter::new(&budget));
    assert!(matches!(found, Ok(depth_first::Outcome::Solution(moves)) if moves == ['E', 'E', 'N']));
}

#[test]
fn dead_ends_are_told_within_the_allowance_even_among_cycles() {
    // Nothing leads south, so every spot north of the goal is dead.
    let field = Field(&[('E', (1, 0)), ('N', (0, 1)), ('W', (-1, 0))]);
    let is_goal = |spot: &Spot| *spot == (5, 2);
    let mut dead_ends = DeadEnds::new(&field, is_goal, 10_000);
    for y in 0..SIDE {
        for x in [3, 0, 5, 1, 4, 2] {
            assert_eq!(dead_ends.is_dead(&(x, y)), Some(y > 2), "{x}, {y}");
        }
    }
    assert_eq!(DeadEnds::new(&field, is_goal, 5).is_dead(&(0, 3)), None);
}
