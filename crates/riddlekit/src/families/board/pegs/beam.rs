//! Some solution, by a search that keeps only the most compact positions of each layer. It proves
//! nothing when it fails.

use super::game::Game;
use super::jumps::{MOST_HOLES, holes_of};
use crate::Limit;
use crate::base::budget::Meter;

/// How many positions are expanded between two looks at the budget.
const STRIDE: usize = 1 << 10;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    cost: u32,
    /// The least image.
    pegs: u64,
}

/// A solution as indices of jumps, if one is found with `width` positions a layer.
pub fn search(game: &Game, width: usize, meter: &Meter) -> Result<Option<Vec<usize>>, Limit> {
    let bytes = width * (game.length * size_of::<u64>() + 8 * size_of::<Candidate>());
    meter.claim(bytes)?;
    let layers = layers(game, width, meter);
    meter.release(bytes);
    Ok(layers?.map(|layers| trace(game, &layers)))
}

/// The positions that are kept after each number of jumps, sorted, unless they run out.
fn layers(game: &Game, width: usize, meter: &Meter) -> Result<Option<Vec<Vec<u64>>>, Limit> {
    let costs = Costs::new(game);
    let mut layers = vec![vec![game.symmetries.images(game.start).least()]];
    let mut candidates = Vec::new();
    for moves_left in (0..game.length).rev() {
        for (done, &pegs) in layers[layers.len() - 1].iter().enumerate() {
            if done % STRIDE == 0 {
                meter.check()?;
            }
            let images = game.symmetries.images(pegs);
            game.jumps.legal(pegs).for_each(|jump| {
                let pegs = images.flipped(&game.symmetries.of_jump[jump]).least();
                if game.goal.is_within(pegs, moves_left) {
                    candidates.push(Candidate { cost: costs.of(pegs), pegs });
                }
            });
            if candidates.len() >= 4 * width {
                keep_best(&mut candidates, width);
            }
        }
        keep_best(&mut candidates, width);
        let mut layer: Vec<u64> = candidates.drain(..).map(|candidate| candidate.pegs).collect();
        if layer.is_empty() {
            return Ok(None);
        }
        layer.sort_unstable();
        layers.push(layer);
    }
    Ok(Some(layers))
}

fn keep_best(candidates: &mut Vec<Candidate>, width: usize) {
    candidates.sort_unstable();
    candidates.dedup();
    candidates.truncate(width);
}

/// A line of play through the layers, the last of which meets the goal.
fn trace(game: &Game, layers: &[Vec<u64>]) -> Vec<usize> {
    let least = |pegs| game.symmetries.images(pegs).least();
    // Back from the goal, which gives the line only up to symmetry.
    let mut images = vec![layers[game.length][0]];
    for layer in layers[..game.length].iter().rev() {
        let pegs = images[images.len() - 1];
        let mut undone = game.jumps.legal(pegs ^ game.jumps.full());
        let mut earlier = std::iter::from_fn(|| undone.pop_first())
            .map(|jump| least(pegs ^ game.jumps.flips[jump]));
        let kept = earlier.find(|earlier| layer.binary_search(earlier).is_ok());
        images.push(kept.expect("a position comes from the layer before"));
    }
    let mut pegs = game.start;
    let step = |&image: &u64| {
        let mut legal = game.jumps.legal(pegs);
        let jump = std::iter::from_fn(|| legal.pop_first())
            .find(|&jump| least(pegs ^ game.jumps.flips[jump]) == image)
            .expect("the images of a position have the same jumps");
        pegs ^= game.jumps.flips[jump];
        jump
    };
    images.iter().rev().skip(1).map(step).collect()
}

/// How scattered a position is.
struct Costs {
    /// For each hole, those that its peg may jump over.
    neighbours: [u64; MOST_HOLES],
    /// How far each hole is from the others, or 0 if the goal fills it.
    remoteness: [u32; MOST_HOLES],
    /// What each gap beside a peg costs.
    gap: u32,
}

impl Costs {
    fn new(game: &Game) -> Self {
        let mut neighbours = [0u64; MOST_HOLES];
        for jump in &game.jumps.all {
            for end in [jump.from, jump.to] {
                neighbours[end] |= 1 << jump.over;
                neighbours[jump.over] |= 1 << end;
            }
        }
        let mut remoteness = [0; MOST_HOLES];
        for hole in holes_of(game.jumps.full() & !game.goal.filled) {
            let mut near = 1u64 << hole;
            for distance in 1..game.jumps.holes as u32 {
                let wider = holes_of(near).fold(near, |wider, hole| wider | neighbours[hole]);
                remoteness[hole] += distance * distance * (wider ^ near).count_ones();
                near = wider;
            }
        }
        Self { neighbours, remoteness, gap: 5 * game.jumps.holes as u32 }
    }

    fn of(&self, pegs: u64) -> u32 {
        let cost = |hole: usize| {
            self.remoteness[hole] + self.gap * (self.neighbours[hole] & !pegs).count_ones()
        };
        holes_of(pegs).map(cost).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::super::Pegs;
    use super::*;
    use crate::Budget;
    use crate::board::Preset;

    #[test]
    fn a_line_through_images_is_legal_from_the_start() {
        for preset in [Preset::Triangle, Preset::English] {
            let puzzle = preset.puzzle(None).unwrap();
            let pegs = Pegs::new(&puzzle).unwrap();
            let game = pegs.games().next().unwrap();
            let line = search(&game, 256, &Meter::new(&Budget::default())).unwrap().unwrap();
            let moves = pegs.moves(&line).into_iter();
            let end =
                moves.fold(puzzle.start.clone(), |position, step| position.after(step).unwrap());
            assert!(puzzle.with_start(end).is_solved());
        }
    }
}
