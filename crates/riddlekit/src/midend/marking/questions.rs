//! Which question each column of answers is for.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::Paper;
use super::label::{Label, is_response, with_label};
use super::mentions::Mentions;
use super::top::ADD_HEADINGS;
use crate::InputError;
use crate::base::table::GridRow;
use crate::base::text::quoted;
use crate::base::words::counted;

/// The columns that have each number in their headings.
type Numbered = BTreeMap<usize, Vec<usize>>;

pub struct Answers {
    /// The column of each question.
    pub columns: Vec<usize>,
    /// What each question is called: its place from 1, or its target on a table of one hand.
    pub numbers: Vec<usize>,
    /// Whether nothing but their order ties the columns to the questions.
    pub is_by_order: bool,
}

pub fn mismatch(columns: usize, paper: &Paper) -> String {
    let puzzles = counted(paper.questions(), "puzzle");
    format!("the table has {} of answers for {puzzles}", counted(columns, "column"))
}

impl Answers {
    pub fn new(columns: Vec<usize>, is_by_order: bool) -> Self {
        Self { numbers: (1..=columns.len()).collect(), columns, is_by_order }
    }

    /// For headings that speak of their puzzles. A table of one hand is numbered by its targets.
    pub fn mentioned(columns: Vec<usize>, paper: &Paper) -> Self {
        let targets = paper.targets().filter(|targets| targets.len() > 1);
        let numbers = targets
            .and_then(|targets| targets.iter().map(|&target| target.try_into().ok()).collect());
        let answers = Self::new(columns, false);
        Self { numbers: numbers.unwrap_or(answers.numbers), ..answers }
    }

    /// By the numbers in the headings if they have any, and else in their order.
    pub fn under(
        headings: &GridRow,
        labels: &[Label],
        rows: &[GridRow],
        paper: &Paper,
        mentions: &Mentions,
    ) -> Result<Self, InputError> {
        let mut numbered = numbered_columns(headings, labels, paper);
        let wordings = take_wordings(headings, &mut numbered);
        let answers = match numbered.is_empty() {
            true => Self::new(in_order(headings, labels, paper)?, true),
            false => by_number(headings, &numbered, paper)?,
        };
        for (question, &column) in answers.columns.iter().enumerate() {
            // A quiz may shuffle its questions, so every wording must fit, as the heading must.
            let beside = wordings.get(&answers.numbers[question]).into_iter().flatten();
            let cells = beside.flat_map(|&column| rows.iter().map(move |row| (row, column)));
            let mut seen = FxHashSet::default();
            for (row, column) in [(headings, column)].into_iter().chain(cells) {
                let text = row.cell(column);
                if seen.insert(text)
                    && let Some(other) = mentions.other_than(question, text)
                {
                    let [meant, place] = [other, question].map(|index| answers.numbers[index]);
                    return Err(row.fault(format!(
                        "{} is puzzle {meant}, but stands in place {place}: {ADD_HEADINGS}, as the puzzles are numbered",
                        quoted(text)
                    )));
                }
            }
        }
        Ok(answers)
    }
}

/// The column of each question, if each has just one heading that speaks of its puzzle.
pub fn mentioned_columns(
    headings: &GridRow,
    labels: &[Label],
    paper: &Paper,
    mentions: &Mentions,
) -> Option<Vec<usize>> {
    if labels.iter().any(|&label| label.is_question() || label == Label::Answer) {
        return None;
    }
    let unknown = with_label(labels, |label| label == Label::Unknown).into_iter();
    let found = unknown.filter_map(|column| Some((mentions.only(headings.cell(column))?, column)));
    let mut found: Vec<(usize, usize)> = found.collect();
    found.sort_unstable();
    let (questions, columns): (Vec<usize>, _) = found.into_iter().unzip();
    questions.into_iter().eq(0..paper.questions()).then_some(columns)
}

/// Beside `Q1` and `Q2`, a heading such as `Year 1` counts only if there is one for every question.
fn numbered_columns(headings: &GridRow, labels: &[Label], paper: &Paper) -> Numbered {
    let (mut sure, mut others) = (Numbered::new(), Numbered::new());
    for (column, &label) in labels.iter().enumerate() {
        let (columns, number) = match label {
            Label::Question(number) => (&mut sure, number),
            Label::Numbered(number) if is_response(headings.cell(column)) => (&mut sure, number),
            Label::Numbered(number) => (&mut others, number),
            _ => continue,
        };
        columns.entry(number).or_default().push(column);
    }
    if sure.is_empty() || (1..=paper.questions()).all(|number| others.contains_key(&number)) {
        for (number, columns) in others {
            sure.entry(number).or_default().extend(columns);
        }
    }
    sure
}

/// Beside `Response 1`, a column `Question 1` has the wording of the question.
fn take_wordings(headings: &GridRow, numbered: &mut Numbered) -> Numbered {
    let is_answer = |column: &usize| is_response(headings.cell(*column));
    let answered = numbered.iter_mut().filter(|(_, columns)| columns.iter().any(is_answer));
    answered
        .map(|(&number, columns)| {
            (number, columns.extract_if(.., |column| !is_answer(column)).collect())
        })
        .collect()
}

fn in_order(headings: &GridRow, labels: &[Label], paper: &Paper) -> Result<Vec<usize>, InputError> {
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
    numbered: &Numbered,
    paper: &Paper,
) -> Result<Answers, InputError> {
    let heading = |column| quoted(headings.cell(column));
    let puzzles = counted(paper.questions(), "puzzle");
    let numbers = match target_numbers(numbered, paper).map_err(|why| headings.fault(why))? {
        Some(targets) => targets,
        None => {
            let places = 1..=paper.questions();
            if let Some((_, columns)) = numbered.iter().find(|(number, _)| !places.contains(number))
            {
                let heading = heading(columns[0]);
                return Err(headings.fault(format!("{heading} is not a question of the {puzzles}")));
            }
            places.collect()
        }
    };
    let column_of = |number: &usize| match numbered.get(number).map_or(&[][..], Vec::as_slice) {
        [] => Err(headings.fault(format!("no column has question {number} of the {puzzles}"))),
        &[column] => Ok(column),
        &[first, second, ..] => Err(headings.fault(format!(
            "{} and {} are both question {number}: head the one that is not to be marked `Notes`",
            heading(first),
            heading(second)
        ))),
    };
    let columns = numbers.iter().map(column_of).collect::<Result<_, _>>()?;
    Ok(Answers { columns, numbers, is_by_order: false })
}

/// The targets, if the headings number the lines of a table of one hand, which has a line for each
/// target. Headings that could number either its lines or its puzzles are refused.
fn target_numbers(numbered: &Numbered, paper: &Paper) -> Result<Option<Vec<usize>>, String> {
    let Some(targets) = paper.targets() else { return Ok(None) };
    let headed = |target: i64| usize::try_from(target).ok().filter(|at| numbered.contains_key(at));
    let Some(missing) = targets.iter().find(|&&target| headed(target).is_none()) else {
        return Ok(targets.iter().map(|&target| headed(target)).collect());
    };
    // `Q-3` has the number 3.
    let is_misplaced = |(place, target): (usize, &i64)| {
        headed(target.saturating_abs()).is_some_and(|number| number != place)
    };
    if (1..).zip(targets).any(is_misplaced) {
        return Err(format!(
            "the puzzles have one hand, so a number in a heading could be a target, but no column has the target {missing}: head each with its target, as `Make {missing}`"
        ));
    }
    Ok(None)
}
