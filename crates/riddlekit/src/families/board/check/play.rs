//! Playing an answer's moves, and saying why one is illegal.

use super::read::{self, Entry};
use super::{Reason, Verdict, blocks, gap, move_opening};
use crate::base::answer::{within_limit, without_latex};
use crate::base::text::quoted;
use crate::board::rules::Link;
use crate::board::{Move, Position};

/// Fewer new positions than this can be reached with no thought for the goal.
const LEAST_NEW_POSITIONS: usize = 3;

/// A short entry for a block may stand for many moves.
pub const MOST_MOVES: usize = 1_000_000;

pub struct Played {
    pub end: Position,
    pub moves: Vec<Move>,
    /// Whether the moves are more than a token.
    pub gets_somewhere: bool,
}

pub fn play(start: &Position, answer: &str) -> Result<Played, Verdict> {
    within_limit(answer).map_err(|message| Reason::TooLong.because(message))?;
    let answer = &read::with_labels_apart(start, answer);
    let bare = without_latex(answer);
    let entries = read::entries(start, answer)
        .or_else(|_| read::entries(start, &bare))
        .map_err(|message| Reason::Unreadable.because(message))?;
    let mut position = start.clone();
    let mut moves = Vec::with_capacity(entries.len());
    let mut seen = vec![start.cells.clone()];
    for (step, entry) in (1..).zip(&entries) {
        let illegal = |why: String| Verdict {
            step: Some(step),
            ..Reason::IllegalMove.because(move_opening(step) + &why)
        };
        let found = match position.metric() {
            Some(metric) => blocks::moves(&position, entry, metric),
            None => move_of(&position, entry).map(|step| vec![step]),
        };
        for step in found.map_err(illegal)? {
            position.play(step);
            moves.push(step);
        }
        if moves.len() > MOST_MOVES {
            return Err(Reason::TooLong.because(format!("it has more than {MOST_MOVES} moves")));
        }
        if seen.len() <= LEAST_NEW_POSITIONS && !seen.contains(&position.cells) {
            seen.push(position.cells.clone());
        }
    }
    let gets_somewhere = seen.len() > LEAST_NEW_POSITIONS && position.cells != start.cells;
    Ok(Played { end: position, moves, gets_somewhere })
}

fn move_of(position: &Position, entry: &Entry) -> Result<Move, String> {
    match entry {
        Entry::Cells(from, to) => move_of_cells(position, *from, *to),
        Entry::Said(word, from, to) => move_of_cells(position, *from, *to)
            .and_then(|step| misnamed(position, word, *from).map_or(Ok(step), Err)),
        Entry::Piece(name) => only_move(position, name),
        Entry::Gap(direction) => gap::cells(position, *direction)
            .and_then(|(from, to)| move_of_cells(position, from, to)),
        Entry::Position(next) => move_between(position, next),
        Entry::Way(..) => unreachable!("only an answer for blocks is read as ways"),
    }
}

fn move_of_cells(position: &Position, from: usize, to: usize) -> Result<Move, String> {
    position.find_move(from, to).ok_or_else(|| objection(position, from, to))
}

/// The objection, if a word names a piece and the cell holds another.
pub fn misnamed(position: &Position, word: &str, cell: usize) -> Option<String> {
    let is_named = |name: &str| name.to_lowercase() == word;
    let held = position.piece(cell).filter(|name| !is_named(name))?;
    let named = (1..=position.cells.len())
        .filter_map(|cell| position.piece(cell))
        .find(|name| is_named(name))?;
    Some(format!("cell {cell} holds {}, not {}", quoted(held), quoted(named)))
}

/// The objection, if one of a move's cells is not on the board.
pub fn no_such_cell(position: &Position, cells: [usize; 2]) -> Option<String> {
    let last = position.cells.len();
    let cell = cells.into_iter().find(|cell| !(1..=last).contains(cell))?;
    Some(format!("there is no cell {cell}: they run from 1 to {last}"))
}

/// Why there is no move between two cells.
fn objection(position: &Position, from: usize, to: usize) -> String {
    if let Some(objection) = no_such_cell(position, [from, to]) {
        return objection;
    }
    let Some(piece) = position.piece(from).map(quoted) else {
        return format!("cell {from} is empty");
    };
    let links = &position.board.links;
    let is_own = |link: &&Link| {
        link.to + 1 == to && links.sets[link.movers][usize::from(position.cells[from - 1])]
    };
    match links.from(from - 1).iter().find(is_own).and_then(|link| link.over) {
        _ if position.piece(to).is_some() => format!("cell {to} is not empty"),
        Some(over) => match position.piece(over + 1) {
            Some(hurdle) => format!("{piece} may not jump over {}", quoted(hurdle)),
            None => format!("there is no piece in cell {} to jump over", over + 1),
        },
        None => format!("{piece} may not move from cell {from} to cell {to}"),
    }
}

pub fn only_move(position: &Position, name: &str) -> Result<Move, String> {
    let mut moves =
        position.moves().into_iter().filter(|step| position.piece(step.from) == Some(name));
    match (moves.next(), moves.next()) {
        (Some(step), None) => Ok(step),
        (Some(one), Some(other)) => {
            let (one, other) = (position.spell(one), position.spell(other));
            Err(format!("{} could mean {one} or {other}", quoted(name)))
        }
        _ => Err(format!("{} cannot move", quoted(name))),
    }
}

fn move_between(position: &Position, next: &Position) -> Result<Move, String> {
    let changed: Vec<usize> =
        (1..=next.cells.len()).filter(|&cell| position.piece(cell) != next.piece(cell)).collect();
    let pairs = || changed.iter().flat_map(|&from| changed.iter().map(move |&to| (from, to)));
    let leads_there =
        |&step: &Move| position.after(step).is_some_and(|after| after.cells == next.cells);
    if changed.len() <= 3
        && let Some(step) =
            pairs().filter_map(|(from, to)| position.find_move(from, to)).find(leads_there)
    {
        return Ok(step);
    }
    match changed[..] {
        [] => Err("nothing moves".to_owned()),
        [a, b] if position.piece(a) == next.piece(b) && position.piece(b) == next.piece(a) => {
            let (from, to) = if position.piece(a).is_some() { (a, b) } else { (b, a) };
            match position.find_move(from, to) {
                Some(_) => Err("the piece that is jumped must be removed".to_owned()),
                None => Err(objection(position, from, to)),
            }
        }
        _ => Err(format!("no one move leads from {position} to {next}")),
    }
}
