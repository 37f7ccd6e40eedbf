//! Counting solutions, layer by layer from both ends.
//!
//! Swap pegs and gaps, and a game played backwards is a game of the same jumps. So the search from
//! the goal is a search forwards from the complements of the ends. If the only one is the start,
//! one search serves as both.

use dashu_int::UBig;

use super::game::Game;
use super::layer::Layer;
use super::pagoda::Pagodas;
use super::tally::Entry;
use crate::Limit;
use crate::base::budget::Meter;

pub fn count(game: &Game, meter: &Meter) -> Result<UBig, Limit> {
    let start = [[game.symmetries.images(game.start).least(), 1]];
    let towards = |ends: Option<&[u64]>| {
        Pagodas::new(game.jumps, ends.map(|ends| game.symmetries.closure(ends)).as_deref())
    };
    let mut early = Layer::new(&start, towards(game.ends.as_deref()), meter)?;
    let Some(ends) = &game.ends else {
        while early.depth < game.length {
            early = early.next(game)?;
        }
        return sum(&early, |pegs| u8::from(game.goal.is_within(pegs, 0)).into());
    };
    let complements = complements(game, ends);
    if complements == start {
        while early.depth < game.length / 2 {
            early = early.next(game)?;
        }
        if game.length.is_multiple_of(2) {
            return sum(&early, |pegs| ways_on(game, &early, pegs));
        }
        let late = early.next_beside(game)?;
        return sum(&early, |pegs| ways_on(game, &late, pegs));
    }
    let pagodas = towards(Some(&[game.start ^ game.jumps.full()]));
    let mut late = Layer::new(&complements, pagodas, meter)?;
    while early.depth + late.depth < game.length {
        let smaller = if early.len() <= late.len() { &mut early } else { &mut late };
        *smaller = smaller.next(game)?;
    }
    sum(&early, |pegs| ways_on(game, &late, pegs))
}

/// The first layer of the search from the goal. Every image of an end meets the goal too.
fn complements(game: &Game, ends: &[u64]) -> Vec<Entry> {
    let entry = |end: &u64| {
        let complement = end ^ game.jumps.full();
        [game.symmetries.images(complement).least(), game.symmetries.orbit(complement)]
    };
    let mut entries: Vec<Entry> = ends.iter().map(entry).collect();
    entries.sort_unstable();
    entries.dedup();
    entries
}

/// The ways from a position to the goal, read from the layer that holds its complement.
fn ways_on(game: &Game, late: &Layer, pegs: u64) -> UBig {
    let complement = game.symmetries.images(pegs ^ game.jumps.full()).least();
    let ways = late.ways(complement);
    if ways.is_zero() { ways } else { ways / game.symmetries.orbit(complement) }
}

/// The sum, over a layer, of the ways to each position times the ways on from it.
fn sum(layer: &Layer, ways_on: impl Fn(u64) -> UBig + Sync) -> Result<UBig, Limit> {
    let sums = layer.map(|table| {
        let mut sum = UBig::ZERO;
        for (place, entries) in table.digits().enumerate() {
            sum += entries.map(|[pegs, ways]| ways_on(pegs) * ways).sum::<UBig>() << (64 * place);
        }
        sum
    })?;
    Ok(sums.into_iter().sum())
}
