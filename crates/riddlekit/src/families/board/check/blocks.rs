//! Playing one entry of an answer on a board of blocks. It may be several moves in the board's metric.

use super::play::{MOST_MOVES, misnamed, no_such_cell, only_move};
use super::read::Entry;
use crate::base::text::quoted;
use crate::base::words::counted;
use crate::board::directions::{self, Direction, ORTHOGONAL};
use crate::board::rigid::{Block, Leg, Obstacle};
use crate::board::{Metric, Move, Position};

pub fn moves(position: &Position, entry: &Entry, metric: Metric) -> Result<Vec<Move>, String> {
    match entry {
        Entry::Way(symbol, legs) => {
            let block = Block::of(position, *symbol).expect("no block is ever removed");
            along(position, block, legs, metric)
        }
        Entry::Cells(from, to) => between_cells(position, *from, *to, metric),
        Entry::Said(word, from, to) => match misnamed(position, word, *from) {
            Some(objection) => Err(objection),
            None => between_cells(position, *from, *to, metric),
        },
        Entry::Piece(name) => only_move(position, name).map(|step| vec![step]),
        Entry::Position(next) => between_positions(position, next, metric),
        Entry::Gap(_) => unreachable!("an answer for blocks is not read as the gap's moves"),
    }
}

/// The moves that take a block along some legs.
fn along(
    position: &Position,
    block: Block,
    legs: &[Leg],
    metric: Metric,
) -> Result<Vec<Move>, String> {
    let name = || quoted(block.name());
    let mut moves: Vec<Move> = Vec::new();
    let mut at = block.first;
    let mut heading = None;
    for &Leg { direction, cells } in legs {
        if !block.may_go(direction) {
            let ways = if direction.0 == 0 { "up and down" } else { "left and right" };
            return Err(format!("{} cannot go {}: it slides only {ways}", name(), word(direction)));
        }
        for _ in 0..cells {
            let next = block.step(at, direction).map_err(|obstacle| {
                let why = match obstacle {
                    Obstacle::Edge => "it would leave the board".to_owned(),
                    Obstacle::Wall => "a wall is in the way".to_owned(),
                    Obstacle::Piece(other) => {
                        format!("{} is in the way", quoted(position.board.name(other)))
                    }
                };
                format!(
                    "{} cannot go {} {}: {why}",
                    name(),
                    counted(cells, "cell"),
                    word(direction)
                )
            })?;
            let goes_on = match metric {
                Metric::Step => false,
                Metric::Slide => heading == Some(direction),
                Metric::Move => true,
            };
            match moves.last_mut().filter(|_| goes_on) {
                Some(last) => last.to = next + 1,
                None => moves.push(Move { from: at + 1, to: next + 1, captured: None }),
            }
            // The caller refuses an answer of this length.
            if moves.len() > MOST_MOVES {
                return Ok(moves);
            }
            at = next;
            heading = Some(direction);
        }
    }
    match moves.first().is_none_or(|step| step.from == step.to) {
        true => Err(format!("{} ends where it started", name())),
        false => Ok(moves),
    }
}

fn word(direction: Direction) -> &'static str {
    directions::names(&[direction], false, |_| true).0[0]
}

/// The moves that take the part of a block that is in one cell to another. Cells are counted from 1.
fn between_cells(
    position: &Position,
    from: usize,
    to: usize,
    metric: Metric,
) -> Result<Vec<Move>, String> {
    no_such_cell(position, [from, to]).map_or(Ok(()), Err)?;
    let block = Block::at(position, from - 1).ok_or_else(|| format!("cell {from} is empty"))?;
    let grid = &position.board.grid;
    let (start, end) = (grid.cells[from - 1], grid.cells[to - 1]);
    let (down, right) = (end.0 as i32 - start.0 as i32, end.1 as i32 - start.1 as i32);
    let route = grid.step(block.first, (down, right)).and_then(|first| block.route(first, metric));
    let direction = (down.signum(), right.signum());
    match route {
        Some(legs) => along(position, block, &legs, metric),
        // The straight way is tried, to name what is in it.
        None if ORTHOGONAL.contains(&direction) => {
            let cells = (down + right).unsigned_abs() as usize;
            along(position, block, &[Leg { direction, cells }], metric)
        }
        None => {
            Err(format!("{} has no free way from cell {from} to cell {to}", quoted(block.name())))
        }
    }
}

fn between_positions(
    position: &Position,
    next: &Position,
    metric: Metric,
) -> Result<Vec<Move>, String> {
    let no_move = || format!("no one move leads from {position} to {next}");
    let mut changes =
        position.cells.iter().zip(&next.cells).filter(|(before, after)| before != after);
    let (&before, &after) = changes.next().ok_or("nothing moves")?;
    let symbol = before.max(after);
    let blocks = Block::of(position, symbol).zip(Block::of(next, symbol));
    let (from, to) = blocks.filter(|_| before.min(after) == 0).ok_or_else(no_move)?;
    let moves = between_cells(position, from.first + 1, to.first + 1, metric)?;
    let mut reached = position.clone();
    moves.iter().for_each(|&step| reached.play(step));
    if reached.cells == next.cells { Ok(moves) } else { Err(no_move()) }
}
