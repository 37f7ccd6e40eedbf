//! Alphametics on a sheet.

mod figure;
mod grid;
mod starters;
mod working;

use std::collections::BTreeSet;

use riddlekit::alphametic::{
    self, GenerateOptions, Generated, Puzzle, Rules, Solution, SolveOptions,
};
use riddlekit::midend::Family;
use riddlekit::{Budget, Number};

use self::figure::Sum;
use self::grid::Grid;
use crate::deal::Order;
use crate::entry::{Entry, Wording, Working};
use crate::list::Row;
use crate::{Error, Words};

/// Puzzles with different addends come first, as far as twice the count has such.
pub fn deal(
    words: &Words,
    options: &GenerateOptions,
    order: Order,
    budget: &Budget,
) -> Result<Vec<Entry>, Error> {
    let mut options = options.clone();
    let selection = &mut options.selection;
    (selection.sample, selection.seed) = (Some(2 * order.count as u64), order.seed);
    (selection.unsolvable, options.grade) = (0.0, order.grade);
    let mut rows = alphametic::generate(&words.list(), &options)?;
    let (mut addends, mut varied, mut alike) = (BTreeSet::new(), Vec::new(), Vec::new());
    while varied.len() < order.count
        && let Some(row) = rows.next(budget)?
    {
        let is_new = addends.insert(row.puzzle.to_string().split('=').next().map(str::to_owned));
        if is_new { &mut varied } else { &mut alike }.push(row);
        (order.on_found)(varied.len());
    }
    order.require_some(&rows)?;
    let chosen = varied.into_iter().chain(alike).take(order.count);
    let solved = |row: Generated| {
        let solution = row.solution.expect("no unsolvable puzzle was asked for");
        entry(&row.puzzle, &row.puzzle, &solution, None, budget)
    };
    chosen.map(solved).collect()
}

/// Whether a row has no sign of arithmetic.
pub fn is_heading(cells: &[String]) -> bool {
    let has_sign = |cell: &str| cell.contains(['=', '＝', '+', '＋', '*', '×', '|']);
    !cells.iter().any(|cell| has_sign(cell) || alphametic::has_condition(cell))
}

pub fn read(row: &Row, rules: Rules, budget: &Budget) -> Result<Entry, Error> {
    // A semicolon parts cells, and also joins equations. A cell in digits is somebody's answer.
    let is_lettered =
        |cell: &&str| cell.contains(|symbol: char| symbol.is_alphabetic() || symbol == '?');
    let text = row.cells.iter().map(String::as_str).filter(is_lettered).collect::<Vec<_>>();
    let puzzle = match text.join(";") {
        id if id.starts_with("alphametic:") => Puzzle::from_id(&id)?,
        text if text.is_empty() => return Err(Error::invalid("it has no letters")),
        text => Puzzle::parse(&text, &rules)?,
    };
    if puzzle.rules().base != rules.base {
        return Err(Error::invalid("the id has another base than the sheet"));
    }
    let (solution, value) = solved(&puzzle, budget)?;
    entry(&puzzle, &puzzle, &solution, value, budget)
}

/// Fills in the digits of `count` letters. The grade stays that of the puzzle without them.
pub fn give_starters(given: &Entry, count: usize, budget: &Budget) -> Result<Entry, Error> {
    let puzzle = Puzzle::from_id(&given.id)?;
    let (solution, value) = solved(&puzzle, budget)?;
    let helped = starters::with_starters(&puzzle, &solution, count, budget)?;
    Ok(Entry { grade: given.grade, ..entry(&puzzle, &helped, &solution, value, budget)? })
}

/// The one solution, and the value that the puzzle asks about.
fn solved(puzzle: &Puzzle, budget: &Budget) -> Result<(Solution, Option<Number>), Error> {
    let mut two = SolveOptions::default();
    two.limit = Some(2);
    let report = alphametic::solve(puzzle, &two, budget);
    // A teaser may have several solutions, if they agree on the value that it asks for.
    let has_one_value = report.values.as_ref().is_some_and(|values| values.len() == 1);
    if let [one, other, ..] = &report.solutions[..]
        && !has_one_value
    {
        report.status.is_solved()?;
        let message = format!("ambiguous: both {one} and {other} solve {puzzle}");
        return Err(Error::Invalid(message));
    }
    if !report.status.is_solved()? {
        return Err(Error::Invalid(format!("impossible: no digits solve {puzzle}")));
    }
    let value = report.values.and_then(|mut values| values.pop()).or(report.best);
    Ok((report.solutions[0].clone(), value))
}

/// `helped` is the puzzle with any starter digits, and `value` that of the expression that it asks
/// about.
fn entry(
    puzzle: &Puzzle,
    helped: &Puzzle,
    solution: &Solution,
    value: Option<Number>,
    budget: &Budget,
) -> Result<Entry, Error> {
    let verdict = alphametic::check(helped, &solution.stacked(), budget);
    Error::unless_accepted(verdict.status, &verdict.message)?;
    // Only sums and differences have a grade.
    let grading = alphametic::grade(puzzle, budget).ok();
    grading.iter().try_for_each(|grading| grading.status.is_solved().map(|_| ()))?;
    let (grade, score) = grading.map_or((None, None), |grading| (grading.grade, grading.score));
    let grid = Grid::new(puzzle, solution, helped.clues());
    let base = if puzzle.rules().base == 10 { "" } else { " in base 10" };
    let answer = puzzle
        .question()
        .zip(value)
        .map(|((_, subject), value)| format!("{subject} is {value}{base}."));
    let key_notes = puzzle.conditions().into_iter().chain(answer).collect();
    let (explained, solution) = (helped.clone(), solution.clone());
    Ok(Entry {
        id: helped.id(),
        grade,
        score: score.unwrap_or(puzzle.letters().count() as f64),
        rules: wording(helped, &grid),
        reveals: vec![format!("{:?}", Family::fingerprint(puzzle))],
        worked_key: None,
        example: None,
        working: Working::new(move |budget| working::working(&explained, &solution, budget)),
        question: Box::new(Sum { grid: grid.clone(), terms: puzzle.notes(), is_key: false }),
        key: Box::new(Sum { grid, terms: key_notes, is_key: true }),
    })
}

fn wording(puzzle: &Puzzle, grid: &Grid) -> Wording {
    let mut sentences = puzzle.rules_for_children();
    if !grid.given.is_empty() {
        sentences.push("Some digits are filled in to start you off.".to_owned());
    }
    Wording { shared: format!("{:?}", puzzle.rules()), sentences }
}
