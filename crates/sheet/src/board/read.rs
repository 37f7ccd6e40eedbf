//! A teacher's list of boards: ids, starts, rows of `generate`, or a table of those.

use riddlekit::board::Puzzle;
use riddlekit::midend::Family;
use riddlekit::midend::sets::{self, Record};
use riddlekit::table::{Table, same_heading};
use riddlekit::{Budget, InputError};

use super::{Boards, Setting, solved};
use crate::entry::Entry;
use crate::{Error, List};

/// The headings of a column that states the puzzles, from the one that says most.
const HEADINGS: [&str; 4] = ["id", "start", "puzzle", "board"];

/// The boards of all the lists, which are read and not yet solved.
#[derive(Default)]
pub struct Listed {
    /// For each list, the puzzle of each line or its fault.
    pub lists: Vec<Vec<(usize, Result<Puzzle, Error>)>>,
    differ_in_rules: bool,
}

impl Listed {
    pub fn solve(&self, puzzle: &Puzzle, budget: &Budget) -> Result<Entry, Error> {
        let setting = if self.differ_in_rules { Setting::OwnRules } else { Setting::Plain };
        solved(puzzle, setting, budget)
    }
}

/// `notes` get the lines that are taken for headings.
pub fn read(
    lists: &[List],
    boards: &Boards,
    notes: &mut Vec<InputError>,
    budget: &Budget,
) -> Listed {
    let read_list = |list: &List| {
        let texts = column(&list.text).unwrap_or_else(|| lines(list, notes));
        let read_line = |(line, text): (usize, Result<String, InputError>)| {
            (line, text.map_err(Error::from).and_then(|text| puzzle(&text, boards, budget)))
        };
        texts.into_iter().map(read_line).collect()
    };
    let lists: Vec<Vec<_>> = lists.iter().map(read_list).collect();
    let puzzles = lists.iter().flatten().filter_map(|(_, puzzle)| puzzle.as_ref().ok());
    let mut rules = puzzles.map(|puzzle| (puzzle.describe(), puzzle.start().describe_counting()));
    let first = rules.next();
    let differ_in_rules = rules.any(|other| Some(other) != first);
    Listed { lists, differ_in_rules }
}

type Texts = Vec<(usize, Result<String, InputError>)>;

/// The cells under a heading for puzzles, if the text is a table that has one.
fn column(text: &str) -> Option<Texts> {
    let has = |cells: &[&str], heading: &str| cells.iter().any(|cell| same_heading(cell, heading));
    let is_head = |cells: &[&str]| cells.len() > 1 && HEADINGS.iter().any(|name| has(cells, name));
    if text.trim_start().starts_with('{') {
        return None;
    }
    let mut table = Table::headed_by(text.as_bytes(), is_head).ok()??;
    let under = |name| table.headings().iter().position(|heading| same_heading(heading, name));
    let (id, others) = (under(HEADINGS[0]), HEADINGS[1..].iter().find_map(|name| under(name)));
    let head = table.heading_line();
    let cell = |row: Result<riddlekit::table::Row, InputError>| match row {
        // A column `id` may only count the rows.
        Ok(row) => {
            let spelled = id.filter(|&column| Puzzle::is_id(&row.cells[column]));
            (row.line, Ok(row.cells[spelled.or(others).or(id).unwrap_or(0)].clone()))
        }
        Err(error) => (error.line().unwrap_or(head), Err(error)),
    };
    Some(table.by_ref().map(cell).collect())
}

/// A line is never cut into cells, since a start has commas and `#` of its own.
fn lines(list: &List, notes: &mut Vec<InputError>) -> Texts {
    let mut texts = Vec::new();
    for (line, text) in (1..).zip(list.text.lines()) {
        let text = text.trim().trim_matches(['\u{FEFF}', '"']);
        if text.is_empty() || text.starts_with('#') && !text.contains('/') {
            continue;
        }
        if texts.is_empty() && is_heading(text) {
            let shown: String = text.chars().take(40).collect();
            notes.push(list.fault(Some(line), format!("{shown:?} is taken for a heading")));
        } else if Puzzle::is_id(text) {
            let id = text.split([' ', '\t']).next().filter(|id| Puzzle::from_id(id).is_ok());
            texts.push((line, Ok(id.unwrap_or(text).to_owned())));
        } else {
            texts.push((line, Ok(text.to_owned())));
        }
    }
    texts
}

/// Whether a line has a word, and nothing that an id, a row or a start must have.
fn is_heading(text: &str) -> bool {
    let words = || text.split([' ', ',', '\t']);
    let is_start = |word: &str| matches!(word, "0" | "_" | ".") || word.len() > 24;
    words().any(|word| word.chars().filter(|symbol| symbol.is_alphabetic()).count() > 1)
        && !words().any(is_start)
        && !text.contains(['/', ';', '[', '{', '_'])
}

fn puzzle(text: &str, boards: &Boards, budget: &Budget) -> Result<Puzzle, Error> {
    if !text.starts_with('{') {
        return boards.starting_at(text, budget);
    }
    match Record::from_text(text)?.lone_puzzle(budget)? {
        sets::Puzzle::Board(puzzle) => Ok(puzzle),
        _ => Err(Error::invalid("the row is no board puzzle")),
    }
}
