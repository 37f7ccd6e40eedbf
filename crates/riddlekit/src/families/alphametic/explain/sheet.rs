//! The sum on the page: its columns, and the conditions beside it.

use indexmap::IndexMap;

use super::Subject;
use super::board::Var;
use crate::InputError;
use crate::alphametic::columns::Sum;
use crate::alphametic::condition::{Asked, Condition};
use crate::alphametic::equation::{Cell, Equation, Expr, Token};
use crate::alphametic::puzzle::Problem;

const MOST_COLUMNS: usize = 100;
const MOST_WORDS: usize = 1000;

/// A sum that can be explained. A product by one digit is a sum whose addend counts that often.
pub struct Sheet<'a> {
    pub problem: &'a Problem,
    pub equation: &'a Equation,
    pub sum: Sum,
    pub multiplier: Option<Cell>,
    /// From the units.
    pub columns: Vec<Column>,
    /// All else that must hold, but for the clues.
    pub conditions: Vec<SideCondition>,
    /// For each unknown, every digit if no other letter may share its digit, or else none.
    pub exclusive: Vec<u64>,
    /// The digits that some letter may have.
    pub letter_digits: u64,
    pub base: i32,
}

pub struct Column {
    pub addends: Vec<Cell>,
    pub totals: Vec<Cell>,
    /// How often each unknown stands on each side.
    pub unknowns: Vec<(usize, Sides)>,
    /// What the given digits of each side add up to.
    pub digits: Sides,
}

#[derive(Clone, Copy, Default)]
pub struct Sides {
    pub added: i32,
    pub total: i32,
}

pub struct SideCondition {
    pub condition: Condition,
    pub unknowns: Vec<usize>,
}

impl<'a> Sheet<'a> {
    pub fn of(problem: &'a Problem) -> Result<Self, InputError> {
        if problem.question.as_ref().is_some_and(|question| question.asked != Asked::Value) {
            return Err(refusal("this puzzle asks for the best of many solutions"));
        }
        let mut equations = problem.equations.iter().enumerate();
        let found =
            equations.find_map(|(index, equation)| Some((index, in_columns(problem, equation)?)));
        let (index, (sum, multiplier)) = found
            .filter(|_| problem.working.is_none())
            .ok_or_else(|| refusal(obstacle(problem)))?;
        if sum.width() > MOST_COLUMNS || problem.words.len() > MOST_WORDS {
            let limit = format!("{MOST_COLUMNS} columns or {MOST_WORDS} words");
            return Err(InputError::new(format!(
                "a sum of more than {limit} is not explained or graded"
            )));
        }
        let others = problem.equations.iter().enumerate().filter(|&(other, _)| other != index);
        let is_clue = |condition: &&Condition| matches!(condition, Condition::Compare(equation) if problem.clue(equation).is_some());
        let conditions = others
            .map(|(_, equation)| Condition::Compare(equation.clone()))
            .chain(problem.conditions.iter().filter(|condition| !is_clue(condition)).cloned());
        let exclusive = |unknown| if problem.is_exclusive(unknown) { u64::MAX } else { 0 };
        Ok(Self {
            problem,
            equation: &problem.equations[index],
            multiplier,
            columns: (0..sum.width())
                .map(|place| Column::new(sum.column(problem, place)))
                .collect(),
            sum,
            conditions: conditions
                .map(|condition| SideCondition::new(problem, condition))
                .collect(),
            exclusive: (0..problem.unknowns.len()).map(exclusive).collect(),
            letter_digits: problem.rules.letter_digits(),
            base: problem.rules.base as i32,
        })
    }

    pub fn subject(&self, var: Var) -> Subject {
        let is_hidden = |&unknown: &usize| !self.problem.is_letter(unknown);
        match var {
            Var::Carry(place) => Subject::Carry(place),
            Var::Unknown(unknown) if is_hidden(&unknown) => {
                Subject::Hidden((0..=unknown).filter(is_hidden).count())
            }
            Var::Unknown(unknown) => Subject::Letter(self.problem.name(unknown).to_owned()),
        }
    }

    /// Whether it is a letter whose digit no other letter may have.
    pub fn is_exclusive(&self, var: Var) -> bool {
        matches!(var, Var::Unknown(unknown) if self.exclusive[unknown] != 0)
    }
}

impl Column {
    fn new([addends, totals]: [Vec<Cell>; 2]) -> Self {
        let mut unknowns = IndexMap::<usize, Sides>::new();
        let mut digits = Sides::default();
        let cells = addends.iter().map(|cell| (cell, true));
        for (&cell, is_added) in cells.chain(totals.iter().map(|cell| (cell, false))) {
            let (sides, amount) = match cell {
                Cell::Digit(digit) => (&mut digits, digit.into()),
                Cell::Unknown(unknown) => (unknowns.entry(unknown as usize).or_default(), 1),
            };
            *(if is_added { &mut sides.added } else { &mut sides.total }) += amount;
        }
        Self { addends, totals, unknowns: unknowns.into_iter().collect(), digits }
    }
}

impl Sides {
    /// The added side less the total.
    pub fn balance(self, multiplier: i32) -> i32 {
        self.added * multiplier - self.total
    }
}

impl SideCondition {
    fn new(problem: &Problem, condition: Condition) -> Self {
        let cells = condition.words().flat_map(|word| problem.cells(word));
        let unknowns: indexmap::IndexSet<usize> = cells.filter_map(|cell| cell.unknown()).collect();
        Self { condition, unknowns: unknowns.into_iter().collect() }
    }
}

/// A sum or a difference, or a word and the one digit that multiplies it.
fn in_columns(problem: &Problem, equation: &Equation) -> Option<(Sum, Option<Cell>)> {
    if let Some(sum) = Sum::of(equation) {
        return Some((sum, None));
    }
    let ((Expr::Product(factors), &Expr::Word(total))
    | (&Expr::Word(total), Expr::Product(factors))) = (&equation.left, &equation.right)
    else {
        return None;
    };
    let [(false, Expr::Word(first)), (false, Expr::Word(second))] = factors[..] else {
        return None;
    };
    let (addend, multiplier) = match (problem.cells(first), problem.cells(second)) {
        (&[multiplier @ Cell::Digit(_)], _) => (second, multiplier),
        (_, &[multiplier]) => (first, multiplier),
        (&[multiplier], _) => (second, multiplier),
        _ => return None,
    };
    Some((Sum { addends: vec![addend], totals: vec![total] }, Some(multiplier)))
}

fn obstacle(problem: &Problem) -> &'static str {
    let has = |sign| {
        problem.equations.iter().any(|equation| equation.tokens().contains(&Token::Sign(sign)))
    };
    match &problem.working {
        Some(working) if working.divisor.is_some() => "this puzzle is a long division",
        Some(_) => "this puzzle is a long multiplication",
        None if has('^') => "this puzzle has a power",
        None if has('/') || has('%') => "this puzzle has a division",
        None if has('*') => "this puzzle has a longer product",
        None => "this puzzle has no equation",
    }
}

fn refusal(obstacle: &str) -> InputError {
    InputError::new(format!(
        "{obstacle}: sums, differences and products by one digit are explained, and only those and plain products are graded"
    ))
}
