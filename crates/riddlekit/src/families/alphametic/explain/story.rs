//! Telling a proof step by step.

use super::board::{Board, Var};
use super::proof::{Cases, End, Proof};
use super::{Step, Technique, words};

pub fn tell(proof: &Proof, board: &Board) -> Vec<Step> {
    let mut steps = Vec::new();
    follow(proof, board.clone(), 0, &mut steps);
    steps
}

pub fn many_solutions(most: u64) -> Step {
    let text = format!(
        "From here it takes trial and error, and there are more than {most} solutions to find."
    );
    step(Technique::Remark, 0, text)
}

fn step(technique: Technique, depth: usize, text: String) -> Step {
    Step { technique, depth, supposes: false, is_dead_end: false, facts: Vec::new(), text }
}

fn follow(proof: &Proof, mut board: Board, depth: usize, steps: &mut Vec<Step>) {
    let sheet = board.sheet;
    for &it in &proof.moves {
        let Some(deduction) = it.deduce(&board) else { continue };
        let facts = deduction.facts.iter().map(|&fact| sheet.fact(fact)).collect();
        let text = words::sentence(it, &deduction, &board, depth);
        steps.push(Step {
            facts,
            is_dead_end: deduction.is_dead_end(),
            ..step(deduction.technique, depth, text)
        });
        if deduction.is_dead_end() {
            return;
        }
        deduction.apply(&mut board);
    }
    match (&proof.end, board.solution()) {
        (End::Split(cases), _) => split(cases, &board, depth, steps),
        (_, Some(digits)) => {
            let text = format!("Every digit is known: {}.", words::in_digits(sheet, &digits));
            steps.push(step(Technique::Remark, depth, text));
        }
        _ => {}
    }
}

/// Tries each case, except that the only one with a solution is concluded and not supposed.
fn split(Cases { var, each }: &Cases, board: &Board, depth: usize, steps: &mut Vec<Step>) {
    let (sheet, name) = (board.sheet, board.sheet.subject(*var));
    let fact = |value: i64| vec![sheet.fact((*var, board.values(*var).within(value..=value)))];
    let survivors = each.iter().filter(|(_, proof)| proof.has_solution()).count();
    for (index, (value, proof)) in each.iter().enumerate() {
        let board_then = board.supposing(*var, *value);
        if survivors == 1 && index + 1 == each.len() {
            let text = format!("That leaves {name} = {value}.");
            steps.push(Step { facts: fact(*value), ..step(Technique::Case, depth, text) });
            return follow(proof, board_then, depth, steps);
        }
        let text = match index {
            0 => format!("{}. Suppose that {name} = {value}.", choices(board, *var)),
            _ => format!("Suppose instead that {name} = {value}."),
        };
        steps.push(Step {
            facts: fact(*value),
            supposes: true,
            ..step(Technique::Case, depth + 1, text)
        });
        follow(proof, board_then, depth + 1, steps);
    }
    if survivors == 0 {
        let text = format!("Every value of {name} fails, {}.", words::failure(depth));
        steps.push(Step { is_dead_end: true, ..step(Technique::Case, depth, text) });
    }
}

fn choices(board: &Board, var: Var) -> String {
    words::fact(board, (var, board.values(var)))
}
