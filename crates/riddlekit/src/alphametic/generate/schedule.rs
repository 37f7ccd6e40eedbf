//! The order of the work. Walks take turns of bounded length, on all threads, and their puzzles are
//! handed over in an order that does not depend on the threads.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::Arc;

use rayon::prelude::*;

use super::Generated;
use super::cursor::{Cursor, partners};
use super::judge::Judge;
use super::pool::Pool;
use crate::budget::Meter;
use crate::random::Random;
use crate::{Budget, Limit};

type Emit<'a> = dyn FnMut(Generated) -> ControlFlow<()> + 'a;

/// How many walks take their turns together. It must not depend on the threads.
const WAVE: usize = 512;

/// The most steps and puzzles in a turn of the full list, which bound its delay and its memory.
const FULL_TURN: (usize, usize) = (4096, 64);

/// A sample takes one puzzle from each total in turn, so that its puzzles are unlike.
const SAMPLE_TURN: (usize, usize) = (1024, 1);

/// Every puzzle, roughly by total and then by first addend in the list's order.
pub fn every(pool: &Pool, budget: &Budget, emit: &mut Emit) -> Result<(), Limit> {
    let (meter, inner) = (Meter::new(budget), budget.silent());
    let mut pieces = (0..pool.entries.len()).flat_map(|total| {
        let partners: Arc<[usize]> = partners(pool, total).into();
        let count = partners.len();
        Cursor::all(pool, total)
            .flat_map(move |cursor| cursor.pieces(count))
            .map(move |piece| (piece, partners.clone()))
    });
    let mut wave: Vec<(Cursor, Arc<[usize]>)> = Vec::new();
    loop {
        wave.extend(pieces.by_ref().take(WAVE - wave.len()));
        let Some((first, _)) = wave.first() else { return Ok(()) };
        meter.report("trying totals", first.total as u64, pool.entries.len() as u64);
        let judge = || Judge::new(pool, &inner, &meter);
        let walks = wave.par_iter_mut().with_max_len(16);
        let turns = walks.map_init(judge, |judge, (cursor, partners)| {
            turn(pool, judge, &meter, cursor, partners, FULL_TURN)
        });
        if hand_over(turns.collect(), emit)?.is_break() {
            return Ok(());
        }
        wave.retain(|(cursor, _)| !cursor.is_done());
    }
}

/// The puzzles in a seeded order, until `emit` has had enough or none is left.
pub fn sample(pool: &Pool, budget: &Budget, emit: &mut Emit) -> Result<(), Limit> {
    let (meter, inner) = (Meter::new(budget), budget.silent());
    let mut random = Random::new(pool.options.seed);
    let cursors = (0..pool.entries.len()).flat_map(|total| Cursor::all(pool, total));
    let mut walks: Vec<(Cursor, u64)> = cursors.map(|cursor| (cursor, random.seed())).collect();
    random.shuffle(&mut walks);
    let (mut walks, mut size, mut made) =
        (VecDeque::from(walks), 2 * rayon::current_num_threads(), 0);
    // Each walk goes to the back of the queue after its turn, so the size of a wave changes nothing.
    while !walks.is_empty() {
        let mut wave: Vec<_> = walks.drain(..size.min(walks.len())).collect();
        let judge = || Judge::new(pool, &inner, &meter);
        let turns = wave.par_iter_mut().with_max_len(4).map_init(judge, |judge, (cursor, seed)| {
            let mut partners = partners(pool, cursor.total);
            if !pool.options.doubly_true {
                Random::new(*seed).shuffle(&mut partners);
            }
            turn(pool, judge, &meter, cursor, &partners, SAMPLE_TURN)
        });
        let turns: Vec<Turn> = turns.collect();
        made += turns.iter().map(|(found, _)| found.len() as u64).sum::<u64>();
        if hand_over(turns, emit)?.is_break() {
            break;
        }
        meter.report("making puzzles", made, pool.options.sample.unwrap_or(made));
        walks.extend(wave.into_iter().filter(|(cursor, _)| !cursor.is_done()));
        size = WAVE.min(size + size / 2);
    }
    Ok(())
}

/// The puzzles of a turn, and the limit that cut it short.
type Turn = (Vec<Generated>, Result<(), Limit>);

fn turn(
    pool: &Pool,
    judge: &mut Judge,
    meter: &Meter,
    cursor: &mut Cursor,
    partners: &[usize],
    (mut steps, most): (usize, usize),
) -> Turn {
    let (mut found, mut addends) = (Vec::new(), Vec::new());
    let mut ended = meter.check();
    while ended.is_ok()
        && found.len() < most
        && cursor.advance(pool, partners, &mut steps, &mut addends)
    {
        ended = judge.test(&mut addends, cursor.total).map(|puzzle| found.extend(puzzle));
    }
    (found, ended)
}

fn hand_over(turns: Vec<Turn>, emit: &mut Emit) -> Result<ControlFlow<()>, Limit> {
    let ended = turns.iter().try_for_each(|(_, ended)| *ended);
    let flow = turns.into_iter().flat_map(|(found, _)| found).try_for_each(emit);
    ended.map(|()| flow)
}
