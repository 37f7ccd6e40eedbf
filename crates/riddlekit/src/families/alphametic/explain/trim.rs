//! Dropping what a finished proof does not need: moves, single facts, and stages of tables. Each
//! goes if the proof still reaches every end without it, at little or no more cost.

use smallvec::smallvec;

use super::board::{Board, Var};
use super::line::Source;
use super::moves::{Move, Reasoning, STEP};
use super::proof::{End, Made, Proof};
use super::table::{Plan, Stage};
use crate::base::budget::Meter;

pub fn trim(proof: &mut Proof, board: &Board, meter: &Meter) {
    if let End::Split(split, cases) = &mut proof.end
        && let Some((boards, _)) = split.cases(&play(&proof.moves, board).board)
    {
        cases.iter_mut().zip(&boards).for_each(|(case, board)| trim(case, board, meter));
    }
    for index in (0..proof.moves.len()).rev() {
        let before = play(&proof.moves[..index], board).board;
        let Some(bar) = cost(&proof.moves[index..], &proof.end, &before) else { return };
        let holds = |moves: &[Made], slack| {
            meter.check().is_ok()
                && cost(moves, &proof.end, &before).is_some_and(|cost| cost <= bar + slack)
        };
        // A step that only saves a later table a row or two is not worth its words.
        if holds(&proof.moves[index + 1..], STEP) {
            proof.moves.remove(index);
            continue;
        }
        let mut rest = proof.moves.split_off(index);
        while let Some(lighter) = lighter(&rest[0], &before)
            .into_iter()
            .find(|lighter| holds(&[std::slice::from_ref(lighter), &rest[1..]].concat(), 0))
        {
            rest[0] = lighter;
        }
        proof.moves.append(&mut rest);
    }
    merge(proof, board, meter);
}

/// Makes one move of a run of moves about one column, where a list of its ways will do.
fn merge(proof: &mut Proof, board: &Board, meter: &Meter) {
    let place = |made: &Made| match made.how {
        Move::OnLine(Source::Column(place), _) => Some(place),
        _ => None,
    };
    for start in (0..proof.moves.len()).rev() {
        let Some(own) = place(&proof.moves[start]).filter(|_| meter.check().is_ok()) else {
            continue;
        };
        let run = proof.moves[start..].iter().take_while(|made| place(made) == Some(own)).count();
        if run < 2 {
            continue;
        }
        let before = play(&proof.moves[..start], board).board;
        let Some(bar) = cost(&proof.moves[start..], &proof.end, &before) else { return };
        let listings = [
            Move::OnLine(Source::Column(own), Reasoning::List),
            Move::Table(Plan { start: None, stages: smallvec![Stage::Column(own)] }),
        ];
        let merged = listings
            .map(|how| [&[Made { how, unsaid: Vec::new() }], &proof.moves[start + run..]].concat());
        // Going back to one column is tiresome, so the list may cost a little more.
        let slack = STEP * (run as u32 - 1);
        let fits = |moves: &Vec<Made>| {
            cost(moves, &proof.end, &before).is_some_and(|cost| cost <= bar + slack)
        };
        if let Some(moves) = merged.into_iter().find(fits) {
            proof.moves.splice(start.., moves);
        }
    }
}

/// The move with one fact or one stage less. A settled letter is always said. In a column that is
/// worked out one fact rests on another, so only the carry out may go.
fn lighter(made: &Made, board: &Board) -> Vec<Made> {
    let facts = made.deduce(board).into_iter().flat_map(|deduction| deduction.facts).rev();
    let spare = facts.filter(|&(var, values)| match made.how {
        Move::OnLine(source, Reasoning::WorkOut) => {
            matches!(source, Source::Column(place) if var == Var::Carry(place + 1))
        }
        _ => var.is_carry() || values.count() > 1,
    });
    let mut lighter: Vec<_> = spare
        .map(|(var, _)| Made { how: made.how.clone(), unsaid: [&made.unsaid[..], &[var]].concat() })
        .collect();
    if let Move::Table(plan) = &made.how {
        for stage in (0..plan.stages.len()).filter(|_| plan.stages.len() > 1) {
            let mut plan = plan.clone();
            plan.stages.remove(stage);
            lighter.push(Made { how: Move::Table(plan), unsaid: made.unsaid.clone() });
        }
    }
    lighter
}

struct Played<'a> {
    board: Board<'a>,
    is_dead_end: bool,
    cost: u32,
}

fn play<'a>(moves: &[Made], board: &Board<'a>) -> Played<'a> {
    let mut played = Played { board: board.clone(), is_dead_end: false, cost: 0 };
    for made in moves {
        let Some(deduction) = made.deduce(&played.board) else { continue };
        played.cost += deduction.cost;
        if deduction.is_dead_end() {
            return Played { is_dead_end: true, ..played };
        }
        deduction.apply(&mut played.board);
    }
    played
}

/// What the moves and all their cases cost, if they reach their end.
fn cost(moves: &[Made], end: &End, board: &Board) -> Option<u32> {
    let Played { board, is_dead_end, cost: own } = play(moves, board);
    match end {
        End::Contradiction => is_dead_end.then_some(own),
        End::Solved if !is_dead_end => board.solution().map(|_| own),
        End::Split(split, cases) if !is_dead_end => {
            let (boards, setting_out) =
                split.cases(&board).filter(|(boards, _)| boards.len() == cases.len())?;
            let costs =
                cases.iter().zip(&boards).map(|(case, board)| cost(&case.moves, &case.end, board));
            Some(own + setting_out + costs.sum::<Option<u32>>()?)
        }
        _ => None,
    }
}
