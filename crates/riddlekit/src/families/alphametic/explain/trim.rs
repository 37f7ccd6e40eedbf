//! Dropping the moves that a finished proof does not need. A move goes if the proof still reaches
//! every end without it.

use super::board::Board;
use super::moves::Move;
use super::proof::{End, Proof};
use crate::base::budget::Meter;

pub fn trim(proof: &mut Proof, board: &Board, meter: &Meter) {
    if let (Some(after), End::Split(cases)) = (play(&proof.moves, board), &mut proof.end) {
        for (value, case) in &mut cases.each {
            trim(case, &after.supposing(cases.var, *value), meter);
        }
    }
    for index in (0..proof.moves.len()).rev() {
        if meter.check().is_err() {
            return;
        }
        let dropped = proof.moves.remove(index);
        if !holds(proof, board) {
            proof.moves.insert(index, dropped);
        }
    }
}

/// The board after some moves, or `None` if they reach a dead end.
fn play<'a>(moves: &[Move], board: &Board<'a>) -> Option<Board<'a>> {
    let mut board = board.clone();
    for it in moves {
        match it.deduce(&board) {
            Some(deduction) if deduction.is_dead_end() => return None,
            Some(deduction) => deduction.apply(&mut board),
            None => {}
        }
    }
    Some(board)
}

fn holds(proof: &Proof, board: &Board) -> bool {
    match (play(&proof.moves, board), &proof.end) {
        (None, End::Contradiction) => true,
        (Some(board), End::Solved) => board.solution().is_some(),
        (Some(board), End::Split(cases)) => {
            let values = board.values(cases.var);
            values.count() == cases.each.len()
                && cases.each.iter().all(|(value, case)| {
                    values.contains(*value) && holds(case, &board.supposing(cases.var, *value))
                })
        }
        _ => false,
    }
}
