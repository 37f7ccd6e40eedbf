//! Stringing moves together, and splitting into cases when they run out.

use super::Technique;
use super::board::{Board, Var};
use super::moves::{self, Move};
use crate::Limit;
use crate::base::budget::Meter;

/// How many letters and carries are weighed up for each split.
const CANDIDATES: usize = 8;

pub struct Proof {
    pub(super) moves: Vec<Move>,
    pub hardest: Technique,
    pub end: End,
}

pub enum End {
    Solved,
    Contradiction,
    Split(Cases),
    Stopped(Limit),
}

/// Each value of a variable, with what follows from it. Those with no solution come first.
pub struct Cases {
    pub(super) var: Var,
    pub(super) each: Vec<(i64, Proof)>,
}

impl Proof {
    pub fn len(&self) -> usize {
        self.moves.len()
    }

    pub fn has_solution(&self) -> bool {
        match &self.end {
            End::Split(cases) => cases.each.last().is_some_and(|(_, proof)| proof.has_solution()),
            end => matches!(end, End::Solved),
        }
    }

    pub fn dead_ends(&self) -> usize {
        match &self.end {
            End::Split(cases) => cases.each.iter().map(|(_, proof)| proof.dead_ends()).sum(),
            end => usize::from(matches!(end, End::Contradiction)),
        }
    }
}

pub struct Prover<'a> {
    meter: &'a Meter<'a>,
    /// How many more cases there may be than splits.
    cases_left: usize,
}

/// The moves that need no split, and the board that they leave.
struct Run<'a> {
    proof: Proof,
    board: Board<'a>,
}

impl<'a> Prover<'a> {
    /// A prover that stops at the first split if it would need more than this many dead ends.
    pub fn new(meter: &'a Meter<'a>, dead_ends: usize) -> Self {
        Self { meter, cases_left: dead_ends }
    }

    pub fn prove(&mut self, board: &Board) -> Proof {
        self.finish(self.run(board.clone()))
    }

    fn run<'b>(&self, mut board: Board<'b>) -> Run<'b> {
        let mut proof = Proof { moves: Vec::new(), hardest: Technique::Remark, end: End::Solved };
        while board.solution().is_none() {
            let found = self.meter.check().and_then(|()| moves::next(&board).ok_or(Limit::Size));
            let (it, deduction) = match found {
                Ok(found) => found,
                Err(limit) => {
                    proof.end = End::Stopped(limit);
                    break;
                }
            };
            proof.moves.push(it);
            proof.hardest = proof.hardest.max(deduction.technique);
            if deduction.is_dead_end() {
                proof.end = End::Contradiction;
                break;
            }
            deduction.apply(&mut board);
        }
        Run { proof, board }
    }

    fn finish(&mut self, Run { mut proof, board }: Run) -> Proof {
        if matches!(proof.end, End::Stopped(Limit::Size)) && self.cases_left > 0 {
            proof.end = self.split(&board).map_or_else(End::Stopped, End::Split);
        }
        proof
    }

    /// Splits on the variable whose cases look the shortest, one step ahead.
    fn split(&mut self, board: &Board) -> Result<Cases, Limit> {
        let mut vars: Vec<Var> = board.open_unknowns().chain(board.open_carries()).collect();
        vars.sort_by_key(|&var| board.values(var).count());
        let (mut bar, mut best) = (usize::MAX, None);
        for &var in vars.iter().take(CANDIDATES) {
            let (mut cost, mut runs) = (0, Vec::new());
            for value in board.values(var).iter() {
                let run = self.run(board.supposing(var, value));
                cost += run.cost();
                runs.push((value, run));
                if cost >= bar {
                    break;
                }
            }
            if cost < bar {
                (bar, best) = (cost, Some((var, runs)));
            }
        }
        self.meter.check()?;
        let (var, runs) = best.expect("a board with nothing open is solved or a dead end");
        self.cases_left = self.cases_left.checked_sub(runs.len() - 1).ok_or(Limit::Size)?;
        let mut each = Vec::new();
        for (value, run) in runs {
            match self.finish(run) {
                Proof { end: End::Stopped(limit), .. } => return Err(limit),
                proof => each.push((value, proof)),
            }
        }
        each.sort_by_key(|(_, proof)| proof.has_solution());
        Ok(Cases { var, each })
    }
}

impl Run<'_> {
    /// A guess at the steps that a case will take, which grows fast with the digits still open.
    fn cost(&self) -> usize {
        let open: usize =
            self.board.open_unknowns().map(|var| self.board.values(var).count()).sum();
        8 + self.proof.len().min(12)
            + if matches!(self.proof.end, End::Stopped(_)) {
                20 + open * open * open / 1200
            } else {
                0
            }
    }
}
