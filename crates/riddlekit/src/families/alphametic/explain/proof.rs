//! Stringing choices together into a proof, and searching among proofs for a short one.
//!
//! At level 0 the prover takes the choice that looks best. At each higher level it tries the few
//! best, finishes each at the level below, and takes the one that costs least. So no level's proof
//! costs more than the one before.

use rustc_hash::FxHashMap;

use super::Technique;
use super::board::{Board, Key, Var};
use super::choices::{Choice, Shortlist, Split};
use super::line::Source;
use super::moves::{Deduction, Move};
use crate::Limit;
use crate::base::budget::Meter;

const HIGHEST_LEVEL: usize = 2;
const CHOICES_TRIED: usize = 8;

/// The most suppositions that a step may rest on.
const MOST_DEPTH: usize = 40;

#[derive(Clone)]
pub struct Proof {
    pub(super) moves: Vec<Made>,
    pub end: End,
    pub cost: u32,
    pub hardest: Technique,
}

/// A move of a proof.
#[derive(Clone)]
pub struct Made {
    pub(super) how: Move,
    /// What it shows of these is not needed, and is left out.
    pub(super) unsaid: Vec<Var>,
}

#[derive(Clone)]
pub enum End {
    Solved,
    Contradiction,
    /// What follows in each case.
    Split(Split, Vec<Proof>),
    /// It would go on by cases.
    Open,
}

impl Made {
    pub(super) fn deduce(&self, board: &Board) -> Option<Deduction> {
        let mut deduction = self.how.deduce(board)?;
        let was_dead_end = deduction.is_dead_end();
        deduction.facts.retain(|(var, _)| !self.unsaid.contains(var));
        (was_dead_end || !deduction.facts.is_empty()).then_some(deduction)
    }
}

impl Proof {
    pub fn has_solution(&self) -> bool {
        match &self.end {
            End::Split(_, cases) => cases.iter().any(Self::has_solution),
            end => matches!(end, End::Solved),
        }
    }

    pub fn has_cases(&self) -> bool {
        matches!(self.end, End::Split(..))
    }
}

pub struct Prover<'a> {
    meter: &'a Meter<'a>,
    /// What a proof costs from a board, at each level.
    costs: [FxHashMap<Key, u32>; HIGHEST_LEVEL],
    /// How many more boards may be looked at. Running out is [`Limit::Size`].
    looks_left: usize,
}

impl<'a> Prover<'a> {
    pub fn new(meter: &'a Meter<'a>, looks: usize) -> Self {
        Self { meter, costs: Default::default(), looks_left: looks }
    }

    /// The proof at level 0.
    pub fn first(&mut self, board: &Board) -> Result<Proof, Limit> {
        self.prove(board.clone(), 0, Some(0))
    }

    /// The moves that come before the first split.
    pub fn opening(&mut self, board: &Board) -> Result<Proof, Limit> {
        self.prove(board.clone(), 0, None)
    }

    /// The proof at the highest level that the looks can reach, if that is above 0.
    pub fn shorter(&mut self, board: &Board) -> Result<Option<Proof>, Limit> {
        let mut best = None;
        for level in 1..=HIGHEST_LEVEL {
            match self.prove(board.clone(), level, Some(0)) {
                Ok(proof) => best = Some(proof),
                Err(Limit::Size) => break,
                Err(limit) => return Err(limit),
            }
        }
        Ok(best)
    }

    /// With no `depth`, it stops where it would split.
    fn prove(
        &mut self,
        mut board: Board,
        level: usize,
        depth: Option<usize>,
    ) -> Result<Proof, Limit> {
        let mut proof =
            Proof { moves: Vec::new(), end: End::Solved, cost: 0, hardest: Technique::Remark };
        while board.solution().is_none() {
            match (self.choose(&board, level, depth.unwrap_or(0))?, depth) {
                (Choice::Move(how, deduction), _) => {
                    let technique = match how {
                        Move::OnLine(Source::Pair { .. }, _) => Technique::Substitution,
                        _ => deduction.technique,
                    };
                    proof.hardest = proof.hardest.max(technique);
                    proof.cost += deduction.cost;
                    proof.moves.push(Made { how, unsaid: Vec::new() });
                    if deduction.is_dead_end() {
                        return Ok(Proof { end: End::Contradiction, ..proof });
                    }
                    deduction.apply(&mut board);
                }
                (Choice::Split(_), None) => return Ok(Proof { end: End::Open, ..proof }),
                (Choice::Split(split), Some(depth)) => {
                    let (boards, cost) = split.cases(&board).expect("it was offered on this board");
                    let cases =
                        boards.into_iter().map(|case| self.prove(case, level, Some(depth + 1)));
                    let cases = cases.collect::<Result<Vec<_>, _>>()?;
                    proof.cost += cost + cases.iter().map(|case| case.cost).sum::<u32>();
                    return Ok(Proof {
                        end: End::Split(split, cases),
                        hardest: Technique::Case,
                        ..proof
                    });
                }
            }
        }
        Ok(proof)
    }

    fn choose(&mut self, board: &Board, level: usize, depth: usize) -> Result<Choice, Limit> {
        self.meter.check()?;
        self.looks_left =
            self.looks_left.checked_sub(1).filter(|_| depth <= MOST_DEPTH).ok_or(Limit::Size)?;
        let mut choices = Shortlist::of(board, if level == 0 { 1 } else { CHOICES_TRIED });
        let (mut best, mut least) = (0, u32::MAX);
        for (index, choice) in choices.iter().enumerate().filter(|_| choices.len() > 1) {
            let cost = self.cost_after(board, choice, level - 1, depth, least)?;
            if cost < least {
                best = index;
                least = cost;
            }
        }
        // There is no choice only where a condition is too large to work out.
        (best < choices.len()).then(|| choices.swap_remove(best)).ok_or(Limit::Size)
    }

    /// The cost of a choice and of all that follows it. Past `bar`, it may be too low.
    fn cost_after(
        &mut self,
        board: &Board,
        choice: &Choice,
        level: usize,
        depth: usize,
        bar: u32,
    ) -> Result<u32, Limit> {
        match choice {
            Choice::Move(_, deduction) if deduction.is_dead_end() => Ok(deduction.cost),
            Choice::Move(_, deduction) => {
                let mut after = board.clone();
                deduction.apply(&mut after);
                Ok(deduction.cost + self.cost(after, level, depth)?)
            }
            Choice::Split(split) => {
                let (cases, mut cost) = split.cases(board).expect("it was offered on this board");
                for case in cases {
                    if cost < bar {
                        cost += self.cost(case, level, depth + 1)?;
                    }
                }
                Ok(cost)
            }
        }
    }

    /// As [`Self::prove`], but it keeps only the cost, for every board on the way.
    fn cost(&mut self, mut board: Board, level: usize, depth: usize) -> Result<u32, Limit> {
        let mut path = Vec::new();
        let mut cost = loop {
            let key = board.key();
            if let Some(&cost) = self.costs[level].get(&key) {
                break cost;
            }
            if board.solution().is_some() {
                break 0;
            }
            match self.choose(&board, level, depth)? {
                Choice::Move(_, deduction) if !deduction.is_dead_end() => {
                    path.push((key, deduction.cost));
                    deduction.apply(&mut board);
                }
                last => {
                    path.push((key, self.cost_after(&board, &last, level, depth, u32::MAX)?));
                    break 0;
                }
            }
        };
        for (key, step) in path.into_iter().rev() {
            cost += step;
            self.costs[level].insert(key, cost);
        }
        Ok(cost)
    }
}
