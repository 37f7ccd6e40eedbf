//! A teacher's own puzzles. All are read and solved before any is refused, so that one run names
//! every line to mend.

mod rows;

use std::collections::BTreeMap;

use riddlekit::{Budget, InputError};

pub use self::rows::Row;
use crate::entry::Entry;
use crate::progress::Stage;
use crate::{Error, Puzzles, Request, alphametic, board, layout, network, numbers};

/// The text of a file: number puzzles, alphametics or boards, one a line, or else one network.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct List {
    pub(crate) name: String,
    /// The list as a message names it.
    pub(crate) label: String,
    pub(crate) text: String,
}

impl List {
    /// A list, with the name of its file for messages and for the footer.
    pub fn new(name: &str, text: &str) -> Self {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        Self { name: name.to_owned(), label: name.to_owned(), text }
    }

    pub(crate) fn fault(&self, line: Option<usize>, message: impl Into<String>) -> InputError {
        self.placed(line, InputError::new(message))
    }

    /// An error with this list's name, and with a line if one is given.
    pub(crate) fn placed(&self, line: Option<usize>, error: InputError) -> InputError {
        line.into_iter().fold(error.in_file(&self.label), InputError::on_line)
    }
}

/// The puzzles, and warnings of what was passed over.
pub fn read(
    request: &Request,
    lists: &[List],
    budget: &Budget,
) -> Result<(Vec<Entry>, Vec<InputError>), Error> {
    let mut intake = Intake::new(request);
    let boards = match &request.puzzles {
        Puzzles::Board(boards) => board::read(lists, boards, &mut intake.warnings, budget),
        _ => board::Listed::default(),
    };
    for (index, list) in lists.iter().enumerate() {
        let before = intake.entries.len() + intake.faults.len();
        match &request.puzzles {
            Puzzles::Numbers(options) => {
                let rows = intake.rows(list, numbers::is_heading)?;
                each_checked(&rows, budget, |row, budget| {
                    intake.take(list, Some(row.line), numbers::read(row, options, budget))
                })?;
            }
            Puzzles::Alphametic(_, options) => {
                let rows = intake.rows(list, alphametic::is_heading)?;
                each_checked(&rows, budget, |row, budget| {
                    intake.take(list, Some(row.line), alphametic::read(row, options.rules, budget))
                })?;
            }
            Puzzles::Board(_) => {
                intake.make_room(boards.lists[index].len())?;
                each_checked(&boards.lists[index], budget, |(line, puzzle), budget| {
                    let entry = puzzle.clone().and_then(|puzzle| boards.solve(&puzzle, budget));
                    intake.take(list, Some(*line), entry)
                })?;
            }
            Puzzles::Network(_) => {
                each_checked(&[list], budget, |list, budget| {
                    let entry = network::read(list, request, &mut intake.warnings, budget);
                    intake.take(list, None, entry)
                })?;
            }
        }
        if intake.entries.len() + intake.faults.len() == before {
            intake.faults.push(list.fault(None, "no line of it is a puzzle"));
        }
    }
    if intake.faults.is_empty() {
        Ok((intake.entries, intake.warnings))
    } else {
        Err(Error::Refused(intake.faults))
    }
}

/// Checks each puzzle of a list in turn, and reports how many are done.
fn each_checked<T>(
    puzzles: &[T],
    budget: &Budget,
    mut check: impl FnMut(&T, &Budget) -> Result<(), Error>,
) -> Result<(), Error> {
    let stage = Stage::start("checking", puzzles.len(), budget);
    puzzles.iter().try_for_each(|puzzle| check(puzzle, &stage.budget).map(|()| stage.advance()))
}

struct Intake<'a> {
    request: &'a Request,
    entries: Vec<Entry>,
    /// Where each id first came.
    seen: BTreeMap<String, String>,
    faults: Vec<InputError>,
    warnings: Vec<InputError>,
}

impl<'a> Intake<'a> {
    fn new(request: &'a Request) -> Self {
        let (entries, faults, warnings) = (Vec::new(), Vec::new(), Vec::new());
        Self { request, entries, seen: BTreeMap::new(), faults, warnings }
    }

    /// The rows of a list.
    fn rows(&mut self, list: &List, is_heading: rows::IsHeading) -> Result<Vec<Row>, Error> {
        let mut rows = Vec::new();
        for row in rows::read(list, is_heading, &mut self.warnings) {
            match row {
                Ok(row) => rows.push(row),
                Err(error) => self.faults.push(list.placed(None, error)),
            }
        }
        self.make_room(rows.len()).map(|()| rows)
    }

    /// Refuses more puzzles than a sheet can have, before any is solved.
    fn make_room(&self, more: usize) -> Result<(), Error> {
        self.request.check(((self.entries.len() + more) / self.request.versions).max(1))
    }

    /// Notes a puzzle or its fault. Only the end of the budget is an error.
    fn take(
        &mut self,
        list: &List,
        line: Option<usize>,
        entry: Result<Entry, Error>,
    ) -> Result<(), Error> {
        match entry.and_then(|entry| layout::check_fit(&entry, self.request.paper).map(|()| entry))
        {
            // The page states the rules once.
            Ok(entry)
                if self.entries.iter().any(|other| other.rules.shared != entry.rules.shared) =>
            {
                self.faults.push(list.fault(line, "its rules are not those of the puzzles above"));
            }
            Ok(entry) => {
                if let Some(first) = self.seen.get(&entry.id) {
                    // Versions must share no puzzle. On one sheet, a repeat may be meant.
                    let is_fault = self.request.versions > 1;
                    let notes = if is_fault { &mut self.faults } else { &mut self.warnings };
                    notes.push(list.fault(line, format!("it repeats {first}")));
                }
                let place = line.map_or_else(|| list.label.clone(), |line| format!("line {line}"));
                self.seen.entry(entry.id.clone()).or_insert(place);
                self.entries.push(entry);
            }
            Err(Error::Invalid(message)) => self.faults.push(list.fault(line, message)),
            Err(Error::Input(error)) => self.faults.push(list.placed(line, error)),
            Err(Error::Refused(faults)) => self.faults.extend(faults),
            Err(stop) => return Err(stop),
        }
        Ok(())
    }
}
