//! Telling a proof step by step.

use super::board::{Board, Var};
use super::choices::Split;
use super::moves::{Facts, Move};
use super::picture::picture;
use super::proof::{End, Made, Proof};
use super::table::Table;
use super::{Step, Technique, words};
use crate::alphametic::value::evaluate;

pub fn tell(proof: &Proof, board: &Board) -> Vec<Step> {
    let mut story = Story { steps: Vec::new() };
    story.follow(proof, board.clone(), 0);
    story.steps
}

pub fn many_solutions(most: u64) -> Step {
    let text = format!(
        "From here it takes trial and error, and there are more than {most} solutions to find."
    );
    step(Technique::Remark, 0, text)
}

pub fn all_solutions(count: u64) -> Step {
    step(
        Technique::Remark,
        0,
        format!("Every case has been tried, so there are {count} solutions."),
    )
}

fn step(technique: Technique, depth: usize, text: String) -> Step {
    Step {
        technique,
        depth,
        supposes: false,
        is_dead_end: false,
        facts: Vec::new(),
        text,
        table: None,
        picture: None,
    }
}

struct Story {
    steps: Vec<Step>,
}

impl Story {
    fn follow(&mut self, proof: &Proof, mut board: Board, depth: usize) {
        for (index, made) in proof.moves.iter().enumerate() {
            let Some(is_fuller) = self.make(made, &mut board, depth) else { return };
            // A case that soon fails, and a sum that is all but done, are not drawn again.
            let is_worth_drawing = proof.has_cases() || index + 2 < proof.moves.len();
            if is_fuller && is_worth_drawing {
                self.draw(&board);
            }
        }
        match (&proof.end, board.solution()) {
            (End::Split(split, cases), _) => self.split(split, cases, &board, depth),
            (_, Some(digits)) => self.conclude(&board, &digits, depth),
            _ => {}
        }
    }

    fn draw(&mut self, board: &Board) {
        if let Some(step) = self.steps.last_mut() {
            step.picture = picture(board);
        }
    }

    /// Tells a move, and whether it settles a letter. `None` at a dead end.
    fn make(&mut self, made: &Made, board: &mut Board, depth: usize) -> Option<bool> {
        let Some(deduction) = made.deduce(board) else { return Some(false) };
        let mut text = words::sentences(&made.how, &deduction, board, depth);
        let mut table = None;
        match made.how {
            Move::OnLine(source, _) => match words::taken_together(board, source) {
                // What is left of two columns may be the conclusion itself.
                Some(joining) if joining.ends_with(&format!(": {text}")) => text = joining,
                Some(joining) => self.steps.push(step(Technique::Substitution, depth, joining)),
                None => {}
            },
            Move::Table(ref plan) => {
                table = Table::of(board, plan).map(|table| words::drawn(board, &table))
            }
            _ => {}
        }
        self.steps.push(Step {
            facts: deduction.facts.iter().map(|&fact| board.fact(fact)).collect(),
            is_dead_end: deduction.is_dead_end(),
            table,
            ..step(deduction.technique, depth, text)
        });
        deduction.apply(board);
        (!deduction.is_dead_end()).then(|| deduction.settles_a_letter())
    }

    fn conclude(&mut self, board: &Board, digits: &[u8], depth: usize) {
        let (sheet, problem) = (board.sheet, board.sheet.problem);
        let sum = words::spaced(sheet, &sheet.equation.tokens(), Some(digits));
        let mut last = step(Technique::Remark, depth, format!("Every digit is known: {sum}."));
        if let Some(question) = &problem.question {
            let asked = words::spaced(sheet, &question.expr.tokens(), None);
            last.text += &match evaluate(problem, &question.expr, digits) {
                Ok(value) => format!(" That makes {asked} = {value}."),
                Err(_) => format!(" But {asked} cannot be worked out."),
            };
        }
        self.steps.push(last);
    }

    /// Tries each case, except that the only one with a solution is concluded and not supposed.
    fn split(&mut self, split: &Split, proofs: &[Proof], board: &Board, depth: usize) {
        let (boards, _) = split.cases(board).expect("the proof has been checked");
        let vars = self.set_out(split, board, depth);
        let mut cases: Vec<_> = boards.into_iter().zip(proofs).collect();
        cases.sort_by_key(|(_, proof)| proof.has_solution());
        let survivors = proofs.iter().filter(|proof| proof.has_solution()).count();
        for (index, (case, proof)) in cases.into_iter().enumerate() {
            let known = vars.iter().filter(|&&var| case.known(var).is_some());
            let supposed: Facts = known.map(|&var| (var, case.values(var))).collect();
            let said = words::facts(board, &supposed);
            let facts = supposed.into_iter().map(|fact| board.fact(fact)).collect();
            let is_concluded = survivors == 1 && index + 1 == proofs.len();
            let text = match index {
                _ if is_concluded => format!("That leaves one choice: {said}."),
                0 => match *split {
                    Split::Values(var) => {
                        let choices =
                            words::capitalised(&words::fact(board, var, board.values(var)));
                        format!("{choices}. Suppose that it is {}.", case.values(var).extremes().0)
                    }
                    Split::Rows(_) => format!("Suppose that {said}."),
                },
                _ => format!("Suppose instead that {said}."),
            };
            let depth = depth + usize::from(!is_concluded);
            self.steps.push(Step {
                facts,
                supposes: !is_concluded,
                ..step(Technique::Case, depth, text)
            });
            if vars.iter().any(|var| !var.is_carry())
                && (proof.moves.len() > 1 || proof.has_cases())
            {
                self.draw(&case);
            }
            self.follow(proof, case, depth);
        }
        if survivors == 0 {
            let each = match *split {
                Split::Values(var) => format!("Every choice for {}", words::name(board, var)),
                Split::Rows(_) => "Every row of that table".to_owned(),
            };
            let text = format!("{each} has failed, so {}.", words::failure(depth));
            self.steps.push(Step { is_dead_end: true, ..step(Technique::Case, depth, text) });
        }
    }

    /// Tells any table that the cases come from, and gives what each of them supposes.
    fn set_out(&mut self, split: &Split, board: &Board, depth: usize) -> Vec<Var> {
        match *split {
            Split::Values(var) => vec![var],
            Split::Rows(ref plan) => {
                let table = Table::of(board, plan).expect("the proof has been checked");
                let start = words::capitalised(&words::how_made(board, &table));
                let text = format!("{start}. {}, so try each of them.", words::outcome(&table));
                self.steps.push(Step {
                    table: Some(words::drawn(board, &table)),
                    ..step(Technique::Table, depth, text)
                });
                table.vars.iter().map(|(var, _)| *var).collect()
            }
        }
    }
}
