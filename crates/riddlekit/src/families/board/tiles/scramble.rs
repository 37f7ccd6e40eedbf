//! Random starts that are far from the goal.

use super::shape::opposite;
use super::{Direction, Tiles};
use crate::base::random::Random;

/// A move that brings a tile nearer home is made once in this many times that it is drawn.
const RELUCTANCE: usize = 6;

/// The walk may draw this many moves for each cell of the distance that it aims at.
const DRAWS_PER_CELL: usize = 5000;

/// Random moves from the goal, until the Manhattan distance is `distance`. If that is out of reach,
/// they end where it was greatest.
pub fn away_from_goal(tiles: &Tiles, distance: usize, random: &mut Random) -> Tiles {
    let Tiles { shape, home, .. } = *tiles;
    let mut cells: Vec<usize> = (0..shape.cells()).collect();
    let mut gap = home;
    let mut last = None;
    let mut reached = 0;
    let mut farthest = (reached, cells.clone());
    for _ in 0..distance.min(shape.cells() * (shape.rows + shape.columns)) * DRAWS_PER_CELL {
        let direction = random.below(4) as Direction;
        let from = shape.step(gap, direction).filter(|_| last != Some(opposite(direction)));
        let Some(from) = from else { continue };
        let is_further = shape.distance(gap, cells[from]) > shape.distance(from, cells[from]);
        if !is_further && random.below(RELUCTANCE) > 0 {
            continue;
        }
        cells.swap(gap, from);
        gap = from;
        last = Some(direction);
        reached = if is_further { reached + 1 } else { reached - 1 };
        if reached > farthest.0 {
            farthest = (reached, cells.clone());
        }
        if reached == distance {
            break;
        }
    }
    Tiles { shape, cells: farthest.1, home }
}
