//! Which columns of a class's table have the names, the versions and each question's answers.

use rustc_hash::FxHashMap;

use super::Paper;
use super::label::{Label, has_word};
use super::top::ADD_HEADINGS;
use crate::base::table::GridRow;
use crate::base::text::quoted;
use crate::base::words::counted;
use crate::midend::sets::Puzzle;
use crate::{Budget, InputError};

/// A longer heading is not read as a puzzle.
const MOST_PUZZLE_BYTES: usize = 1000;

/// How many of the first names are tried as answers, in a table with no headings.
const SAMPLED_NAMES: usize = 10;

const QUOTE_CELLS: &str = "put quotation marks around an answer that has the separator in it";

pub struct Columns {
    /// The parts of a name, in the order in which they are joined.
    pub name: Vec<usize>,
    pub version: Option<usize>,
    /// The column of each question.
    pub answers: Vec<usize>,
    /// The headings that mean nothing here, and have cells under them.
    pub left_out: Vec<String>,
}

/// Whether each column has a cell in any row.
fn filled_columns(rows: &[GridRow], width: usize) -> Vec<bool> {
    let widest = rows.iter().map(|row| row.cells.len()).fold(width, usize::max);
    let mut filled = vec![false; widest];
    rows.iter().flat_map(GridRow::filled).for_each(|(column, _)| filled[column] = true);
    filled
}

fn mismatch(columns: usize, paper: &Paper) -> String {
    let puzzles = counted(paper.questions(), "puzzle");
    format!("the table has {} of answers for {puzzles}", counted(columns, "column"))
}

impl Columns {
    /// For a table with no headings: a name, and then an answer for each question.
    pub fn in_order(rows: &[GridRow], paper: &Paper, budget: &Budget) -> Result<Self, InputError> {
        let name = filled_columns(rows, 0).iter().position(|&is_filled| is_filled).unwrap_or(0);
        let end = name + 1 + paper.questions();
        if let Some(row) = rows.iter().find(|row| row.cells.len() > end) {
            let mismatch = mismatch(row.cells.len() - name - 1, paper);
            return Err(row.fault(format!("{mismatch}: {ADD_HEADINGS}, and {QUOTE_CELLS}")));
        }
        let width = rows.iter().map(|row| row.width).max().unwrap_or(0);
        if width < end {
            let mismatch = mismatch(width.saturating_sub(name + 1), paper);
            return Err(
                rows[0].fault(format!("{mismatch}: a row has a name, and then its answers"))
            );
        }
        let is_name = |row: &GridRow| {
            let cell = row.cell(name + 1);
            cell.starts_with(char::is_uppercase)
                && has_word(cell)
                && !cell.contains(|symbol: char| symbol.is_ascii_digit())
                && !paper.is_attempt(0, cell, budget)
        };
        if rows.len() > 1 && rows.iter().all(is_name) {
            let doubt = "the second column could be names or answers";
            return Err(rows[0].fault(format!("{doubt}: {ADD_HEADINGS}")));
        }
        let is_solution = |row: &&GridRow| paper.is_solution(row.cell(name), budget);
        if let Some(row) = rows.iter().take(SAMPLED_NAMES).find(is_solution) {
            let answer = quoted(row.cell(name));
            return Err(row.fault(format!("{answer} is an answer, and not a name: {ADD_HEADINGS}")));
        }
        let answers = (name + 1..end).collect();
        Ok(Self { name: vec![name], version: None, answers, left_out: Vec::new() })
    }

    pub fn under(headings: &GridRow, rows: &[GridRow], paper: &Paper) -> Result<Self, InputError> {
        let filled = filled_columns(rows, headings.cells.len() + paper.questions());
        let mut labels = labels_of(headings, filled.len(), paper);
        number_puzzles(headings, &mut labels, paper)?;
        let name = name_columns(&labels, &filled)
            .ok_or_else(|| headings.fault("no column has the pupils' names: head one `Name`"))?;
        name.iter().for_each(|&column| labels[column] = Label::Name);
        let version = match with_label(&labels, |label| label == Label::Version)[..] {
            [] => None,
            [column] => Some(column),
            _ => return Err(headings.fault("two columns are headed `version`")),
        };
        let answers = answer_columns(headings, &labels, paper)?;
        answers.iter().for_each(|&column| labels[column] = Label::Detail);
        let first = answers.iter().chain(&name).copied().min().unwrap_or(0);
        for row in rows {
            let is_stray =
                |&(column, _): &(usize, &str)| column > first && labels[column] == Label::Blank;
            if let Some((_, cell)) = row.filled().find(is_stray) {
                let cell = quoted(cell);
                return Err(
                    row.fault(format!("{cell} has no heading: give it one, or {QUOTE_CELLS}"))
                );
            }
            if row.width > headings.width && row.is_spaced && !headings.is_spaced {
                return Err(
                    row.fault(format!("it has more cells than the headings: {QUOTE_CELLS}"))
                );
            }
        }
        let unknown = with_label(&labels, |label| {
            matches!(label, Label::Unknown | Label::Numbered(_) | Label::Answer)
        });
        let left_out = unknown.into_iter().filter(|&column| filled[column]);
        let left_out = left_out.map(|column| quoted(headings.cell(column))).collect();
        Ok(Self { name, version, answers, left_out })
    }
}

/// What each heading means beside the others.
fn labels_of(headings: &GridRow, width: usize, paper: &Paper) -> Vec<Label> {
    let label = |column| match (Label::of(headings.cell(column)), headings.cell(column)) {
        // `Make 24` is not the 24th of ten questions.
        (Label::Numbered(number), heading)
            if number > paper.questions() + 1 && has_word(heading) =>
        {
            Label::Unknown
        }
        (label, _) => label,
    };
    let mut labels: Vec<Label> = (0..width).map(label).collect();
    // Without a surname beside it, `First` could be the first question.
    if let Some(last) = labels.iter().position(|&label| label == Label::LastName) {
        let is_first = |&column: &usize| headings.cell(column).eq_ignore_ascii_case("first");
        if let Some(first) = (last.saturating_sub(1)..last + 2).find(is_first) {
            labels[first] = Label::FirstName;
        }
    }
    labels
}

fn with_label(labels: &[Label], test: impl Fn(Label) -> bool) -> Vec<usize> {
    (0..labels.len()).filter(|&column| test(labels[column])).collect()
}

/// Labels the headings that spell out their puzzles, such as `TO+GO=OUT`. If only some do, they
/// must stand in the puzzles' order.
fn number_puzzles(
    headings: &GridRow,
    labels: &mut [Label],
    paper: &Paper,
) -> Result<(), InputError> {
    let [puzzles] = paper.versions() else { return Ok(()) };
    let columns = with_label(labels, |label| label == Label::Unknown);
    if columns.len() != puzzles.len() || labels.iter().any(|label| label.is_question()) {
        return Ok(());
    }
    let numbers: FxHashMap<_, usize> = puzzles.iter().map(Puzzle::fingerprint).zip(1..).collect();
    if numbers.len() < puzzles.len() {
        return Ok(());
    }
    let number_of = |&column: &usize| {
        let heading = Some(headings.cell(column)).filter(|text| text.len() <= MOST_PUZZLE_BYTES)?;
        let puzzle = Puzzle::from_row([("puzzle", heading)]).ok()?;
        numbers.get(&puzzle.fingerprint()).copied()
    };
    let found: Vec<Option<usize>> = columns.iter().map(number_of).collect();
    let is_whole = found.iter().all(Option::is_some);
    for ((place, column), number) in (1..).zip(columns).zip(found) {
        match number {
            Some(number) if is_whole => labels[column] = Label::Question(number),
            Some(number) if number != place => {
                let heading = quoted(headings.cell(column));
                let doubt = format!("{heading} is puzzle {number}, but stands in place {place}");
                return Err(headings.fault(format!("{doubt}: {ADD_HEADINGS}")));
            }
            _ => {}
        }
    }
    Ok(())
}

fn name_columns(labels: &[Label], filled: &[bool]) -> Option<Vec<usize>> {
    let first = |label| (0..labels.len()).find(|&column| labels[column] == label && filled[column]);
    let whole = first(Label::Name);
    // Beside a first name or a surname, `Name` is the other part.
    let parts = match (first(Label::FirstName), first(Label::LastName)) {
        (None, None) => [whole, None],
        (None, last) => [whole, last],
        (given, last) => [given, last.or(whole)],
    };
    let parts: Vec<usize> = parts.into_iter().flatten().collect();
    if !parts.is_empty() {
        return Some(parts);
    }
    let is_numbered =
        |label: &Label| matches!(label, Label::Question(_) | Label::Numbered(_) | Label::Answer);
    let before_answers = labels.iter().position(is_numbered).unwrap_or(0);
    let stand_in = |label| first(label).filter(|&column| column < before_answers);
    let address =
        (0..labels.len()).rfind(|&column| labels[column] == Label::Identifier && filled[column]);
    let column = stand_in(Label::Unknown).or_else(|| stand_in(Label::Blank)).or(address);
    column.or_else(|| labels.iter().position(|label| label.is_name())).map(|column| vec![column])
}

/// By their numbers if the headings have any, and else in their order.
fn answer_columns(
    headings: &GridRow,
    labels: &[Label],
    paper: &Paper,
) -> Result<Vec<usize>, InputError> {
    let has_questions = labels.iter().any(|label| label.is_question());
    let number_of = |column: usize| match labels[column] {
        Label::Question(number) => Some((column, number)),
        Label::Numbered(number) if !has_questions => Some((column, number)),
        _ => None,
    };
    let numbered: Vec<(usize, usize)> = (0..labels.len()).filter_map(number_of).collect();
    if !numbered.is_empty() {
        return by_number(headings, &numbered, paper.questions());
    }
    let mut columns = with_label(labels, |label| label == Label::Answer);
    if columns.len() != paper.questions() {
        columns = with_label(labels, |label| matches!(label, Label::Answer | Label::Unknown));
    }
    if columns.is_empty() {
        columns.extend((headings.cells.len()..headings.width).take(paper.questions()));
    }
    if columns.len() != paper.questions() {
        return Err(headings.fault(format!("{}: {ADD_HEADINGS}", mismatch(columns.len(), paper))));
    }
    Ok(columns)
}

fn by_number(
    headings: &GridRow,
    numbered: &[(usize, usize)],
    questions: usize,
) -> Result<Vec<usize>, InputError> {
    let puzzles = counted(questions, "puzzle");
    let mut columns = vec![None; questions];
    for &(column, number) in numbered {
        let heading = quoted(headings.cell(column));
        let Some(place) = number.checked_sub(1).and_then(|index| columns.get_mut(index)) else {
            return Err(headings.fault(format!("{heading} is not a question of the {puzzles}")));
        };
        if let Some(earlier) = place.replace(column) {
            let earlier = quoted(headings.cell(earlier));
            return Err(
                headings.fault(format!("{earlier} and {heading} are both question {number}"))
            );
        }
    }
    let found = (1..).zip(columns).map(|(number, column)| {
        column.ok_or_else(|| {
            headings.fault(format!("no column has question {number} of the {puzzles}"))
        })
    });
    found.collect()
}
