//! The pupils of a class and their answers, from a table as a teacher saves it.

use super::columns::Columns;
use super::label::{Label, is_title, is_unanswered};
use super::{Paper, strays, top};
use crate::base::table::{Grid, GridRow, without_guard};
use crate::base::text::{either, listed, quoted};
use crate::base::words::grouped;
use crate::{Budget, InputError};

const MOST_PUPILS: usize = 100_000;
const MOST_ANSWERS: usize = 1_000_000;

/// A note names no more columns or lines than this.
const MOST_NAMED: usize = 5;

/// Each pupil's answers to a [`Paper`].
#[derive(Clone, Debug)]
pub struct Class<'a> {
    pub(super) paper: &'a Paper,
    pub(super) scripts: Vec<Script>,
    /// What the table calls each question.
    pub(super) numbers: Vec<usize>,
    /// Whether a formula would be there as it was typed.
    pub(super) has_formulas: bool,
    pub(super) warnings: Vec<String>,
    reading: String,
}

/// What one pupil handed in.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Script {
    pub line: usize,
    pub name: String,
    /// Or else why it is not known.
    pub version: Result<usize, String>,
    pub answers: Vec<String>,
}

impl Script {
    pub fn is_blank(&self) -> bool {
        self.answers.iter().all(|answer| is_unanswered(answer))
    }
}

impl<'a> Class<'a> {
    /// Reads a table with any separator. A row has a name and then an answer for each puzzle, unless
    /// headings such as `Name`, `Version` and `Q1` say otherwise. For the text of a workbook, see
    /// [`FileOptions::formulas`](crate::encoding::FileOptions::formulas).
    pub fn read(paper: &'a Paper, text: &str, budget: &Budget) -> Result<Self, InputError> {
        let reading = |Grid { separator, rows, fault }| {
            let headings = top::heading_row(&rows, paper, budget);
            let class = fault.map_or_else(|| Self::new(paper, &rows, headings, budget), Err);
            let headed = headings.map_or(0, |index| rows[index].filled().count());
            let cut = rows.iter().filter(|row| is_well_cut(row)).count();
            let merit = (headed > 1, cut, class.is_ok());
            let class = class.and_then(|class| {
                Ok(Self { warnings: strays::swallowed_rows(&rows, separator)?, ..class })
            });
            (merit, separator, class)
        };
        let mut readings: Vec<_> = Grid::readings(text).map(reading).collect();
        readings.sort_by_key(|(merit, ..)| std::cmp::Reverse(*merit));
        match &readings[..] {
            [(merit, one, Ok(first)), (next, other, Ok(second)), ..]
                if merit == next && first.scripts != second.scripts =>
            {
                let separators = either([one, other].map(|separator| format!("{separator:?}")));
                let message =
                    format!("the cells could be separated by {separators}: {}", top::ADD_HEADINGS);
                Err(InputError::new(message).on_line(first.scripts[0].line))
            }
            _ => readings.swap_remove(0).2,
        }
    }

    /// The same for rows that are cut into cells already, whose lines are counted from 1. Without
    /// `headings`, the first rows may hold them.
    pub fn from_rows<Cell: AsRef<str>>(
        paper: &'a Paper,
        headings: Option<&[Cell]>,
        rows: &[Vec<Cell>],
        budget: &Budget,
    ) -> Result<Self, InputError> {
        let headings = headings.and_then(|cells| GridRow::new(1, cells));
        let given = headings.as_ref().map(|_| 0);
        let rows = (1..).zip(rows).filter_map(|(line, cells)| GridRow::new(line, cells));
        let rows: Vec<GridRow> = headings.into_iter().chain(rows).collect();
        Self::new(paper, &rows, given.or_else(|| top::heading_row(&rows, paper, budget)), budget)
    }

    /// What was left out of the table, or matched only by its order, where that could surprise.
    pub fn reading(&self) -> Option<&str> {
        Some(self.reading.as_str()).filter(|reading| !reading.is_empty())
    }

    fn new(
        paper: &'a Paper,
        rows: &[GridRow],
        headings: Option<usize>,
        budget: &Budget,
    ) -> Result<Self, InputError> {
        let (above, rows) = rows.split_at(headings.map_or_else(|| top::titles(rows), |at| at + 1));
        let headings = above.last().filter(|_| headings.is_some());
        // Above headings, only a row that could be a pupil's is worth a word.
        let is_notable = |row: &&GridRow| {
            headings
                .is_none_or(|headings| row.line < headings.line && !is_title(&row.cells.join(" ")))
        };
        let titles = above.iter().filter(is_notable);
        let mut notes: Vec<String> =
            titles.map(|row| format!("line {} is read as a title", row.line)).collect();
        require_fitting_size(rows, paper)?;
        let (summaries, rows): (Vec<GridRow>, Vec<GridRow>) =
            rows.iter().cloned().partition(strays::is_summary);
        if !summaries.is_empty() {
            let lines = summaries.iter().map(|row| format!("line {}", row.line));
            notes.push(format!("the totals on {} are left out", first_few(lines.collect())));
        }
        let mut rows = Some(&rows[..]).filter(|rows| !rows.is_empty()).ok_or_else(no_pupils)?;
        let columns = match headings {
            Some(headings) => Columns::under(headings, rows, paper)?,
            None => {
                top::require_pupil(rows, paper, budget)?;
                Columns::in_order(rows, paper, budget)?
            }
        };
        if let Some(headings) = headings {
            notes.extend(notes_on(&columns, headings));
            if rows.len() > 1 && strays::is_subheading(&rows[0], &columns, paper, budget) {
                notes.push(format!("line {} is read as more headings", rows[0].line));
                rows = &rows[1..];
            }
        }
        let is_repeat =
            |row: &GridRow| headings.is_some_and(|headings| headings.cells == row.cells);
        let rows: Vec<&GridRow> = rows.iter().filter(|row| !is_repeat(row)).collect();
        require_versions(&rows, headings, &columns, paper)?;
        let scripts = rows.iter().filter_map(|row| script(row, &columns, paper).transpose());
        let scripts: Vec<Script> = scripts.collect::<Result<_, _>>()?;
        require_pupils(&scripts, paper)?;
        let (numbers, reading) = (columns.answers.numbers, notes.join("; "));
        Ok(Self { paper, scripts, numbers, has_formulas: false, warnings: Vec::new(), reading })
    }
}

fn notes_on(columns: &Columns, headings: &GridRow) -> Vec<String> {
    let mut notes = Vec::new();
    let answers = columns.answers.columns.iter().map(|&column| headings.cell(column));
    let headed = (1..).zip(answers).filter(|(_, heading)| !heading.is_empty());
    let matches: Vec<String> = headed
        .map(|(number, heading)| format!("{} as question {number}", quoted(heading)))
        .collect();
    if columns.answers.is_by_order && matches.len() > 1 {
        notes.push(format!("the columns are taken in order: {}", first_few(matches)));
    }
    if !columns.left_out.is_empty() {
        notes.push(format!("what is under {} is left out", first_few(columns.left_out.clone())));
    }
    notes
}

fn first_few(mut items: Vec<String>) -> String {
    if let Some(more @ 1..) = items.len().checked_sub(MOST_NAMED) {
        items.truncate(MOST_NAMED);
        items.push(format!("{more} more"));
    }
    listed(items)
}

/// Whether a row is cut, and its first cell does not run on past another separator. A comma and a
/// space may be part of a name.
fn is_well_cut(row: &GridRow) -> bool {
    let first = row.cell(0);
    row.width > 1
        && !first.contains([';', '\t', '|'])
        && first.split(',').skip(1).all(|rest| rest.starts_with(' '))
}

fn no_pupils() -> InputError {
    InputError::new("there are no pupils: give each a row, with a name and then the answers")
}

fn require_pupils(scripts: &[Script], paper: &Paper) -> Result<(), InputError> {
    let mut answered = scripts.iter().filter(|script| !script.is_blank());
    if let Some(Script { version: Err(why), line, .. }) = answered.next()
        && answered.all(|script| script.version.is_err())
    {
        return Err(InputError::new(why.as_str()).on_line(*line));
    }
    let is_question = |script: &&Script| Label::of(&script.name).is_question();
    let questions: Vec<&Script> = scripts.iter().filter(is_question).collect();
    match questions.first() {
        _ if scripts.is_empty() => Err(no_pupils()),
        Some(first)
            if questions.len() == paper.questions() && scripts.len() <= questions.len() + 1 =>
        {
            let message = "the table has a row for each question: give each pupil a row";
            Err(InputError::new(message).on_line(first.line))
        }
        _ => Ok(()),
    }
}

fn require_fitting_size(rows: &[GridRow], paper: &Paper) -> Result<(), InputError> {
    let most = MOST_PUPILS.min(MOST_ANSWERS / paper.questions());
    match rows.get(most) {
        None => Ok(()),
        Some(row) => Err(row.fault(format!(
            "a class may have {} pupils, and {} answers in all",
            grouped(MOST_PUPILS),
            grouped(MOST_ANSWERS)
        ))),
    }
}

/// Refuses a table that does not tell several versions apart, or has several where there is one.
fn require_versions(
    rows: &[&GridRow],
    headings: Option<&GridRow>,
    columns: &Columns,
    paper: &Paper,
) -> Result<(), InputError> {
    match (columns.version, paper.versions().len()) {
        (None, count @ 2..) => {
            let message = format!(
                "the puzzles have {count} versions: add a column headed `version`, with each pupil's letter"
            );
            Err(headings.unwrap_or_else(|| rows[0]).fault(message))
        }
        (Some(column), 1) => {
            let mut stated = rows.iter().filter(|row| !row.cell(column).is_empty());
            let first = stated.next().map_or("", |row| row.cell(column));
            match stated.find(|row| !row.cell(column).eq_ignore_ascii_case(first)) {
                Some(row) => Err(row.fault(
                    "the pupils had different versions, but the puzzles have one: give the JSON of the whole sheet",
                )),
                None => Ok(()),
            }
        }
        _ => Ok(()),
    }
}

/// A row with neither a name nor an answer is no pupil.
fn script(row: &GridRow, columns: &Columns, paper: &Paper) -> Result<Option<Script>, InputError> {
    let parts = columns.name.iter().map(|&column| row.cell(column)).filter(|part| !part.is_empty());
    let name = parts.collect::<Vec<_>>().join(" ");
    let answer = |&column: &usize| without_guard(row.cell(column)).trim().to_owned();
    let answers: Vec<String> = columns.answers.columns.iter().map(answer).collect();
    if (name.is_empty() || Label::of(row.cell(columns.name[0])).is_name())
        && answers.iter().all(|answer| Label::of(answer).is_question())
    {
        return Err(
            row.fault("this is a second row of headings: give the table just one, at its top")
        );
    }
    let version = match columns.version {
        Some(column) if paper.versions().len() > 1 => version_in(row.cell(column), paper),
        _ => Ok(0),
    };
    let script = Script { line: row.line, name, version, answers };
    Ok(Some(script).filter(|script| !(script.name.is_empty() && script.is_blank())))
}

/// The version that `B`, `b` or `Version B` names.
fn version_in(cell: &str, paper: &Paper) -> Result<usize, String> {
    let upper = cell.to_uppercase();
    let letter = upper.strip_prefix("VERSION").unwrap_or(&upper).trim();
    let letters = || (0..paper.versions().len()).filter_map(|version| paper.letter(version));
    letters().position(|known| letter.chars().eq([known])).ok_or_else(|| match cell {
        "" => format!("the pupil's version is missing: write {}", either(letters())),
        _ => format!("{} is not a version: write {}", quoted(cell), either(letters())),
    })
}
