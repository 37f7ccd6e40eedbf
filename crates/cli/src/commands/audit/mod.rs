//! `riddlekit audit`.

mod report;
pub mod rows;

use std::ops::ControlFlow;

use riddlekit::midend::options::{FileName, Options, Settings, TableDecoding};
use riddlekit::midend::sets::{Audit, Audited, BadRow, Entry as SetEntry, Record, RowDefaults};
use riddlekit::midend::{Context, Error, Outcome};
use riddlekit::{InputError, Limit, options};

use crate::run::common::Common;
use crate::run::entry::{Entry, Help};
use crate::run::job::Workspace;
use crate::run::watchdog::Watchdog;
use crate::terminal::failure::{Exit, Failure, conclude, ignoring_closed_pipe, spelled};
use crate::terminal::{interrupt, json, output};

/// Rows are examined together up to this many, or this many bytes of answers.
const MOST_ROWS_A_ROUND: usize = 4096;
const MOST_BYTES_A_ROUND: usize = 32 << 20;

const BYTES_A_BAD_ROW: usize = 256;

const AUDIT: Help = Help {
    name: "audit",
    about: "Find unsolvable, repeated and leaked puzzles in a set, and mark its answers",
    examples: &[
        "audit train.jsonl",
        "audit train.csv --against test.csv",
        "audit results.jsonl --answers response --json",
    ],
};

options! {
    pub struct AuditOptions {
        /// JSON lines, a JSON list or a table, with a column such as id, numbers or puzzle
        #[option(place = Place::Positional)]
        file: Option<FileName>,
        /// Report the rows that this set has too, or gives away
        against: Option<FileName>,
        /// Mark the answers, or whole responses, in this column
        #[option(value = "COLUMN")]
        answers: Option<String>,
        ..defaults: RowDefaults,
        ..decoding: TableDecoding,
    }
}

pub fn entry() -> Entry {
    Entry::new(AUDIT, AuditOptions::description, |settings, _, common| audit(&settings, common))
}

fn audit(settings: &Settings, common: &Common) -> Result<Exit, Failure> {
    let options = AuditOptions::read(settings)?;
    let FileName(file) =
        options.file.as_ref().ok_or_else(|| Failure::new("name the file of the set"))?;
    let (workspace, watchdog) = (Workspace::new(settings, common), Watchdog::start(common));
    let defaults = settings.only::<RowDefaults>();
    let mut reading = Reading {
        options: &options,
        defaults,
        workspace: &workspace,
        bad: Vec::new(),
        unit: "line",
    };
    let (mut audit, budget) = (Audit::default(), &workspace.budget);
    let ended = interrupt::stoppable(|| {
        if let Some(FileName(other)) = &options.against {
            reading.read(other, None, |rows| audit.avoid(rows, budget))?;
        }
        reading.read(file, options.answers.as_deref(), |rows| audit.examine(rows, budget))
    });
    drop(watchdog);
    workspace.progress.clear();
    let limit = match ended {
        Ok(()) => None,
        Err(Error::Stopped(limit)) => Some(limit),
        Err(invalid) => return Err(invalid.into()),
    };
    report::warn_of(&reading.bad, reading.unit);
    let audited = Audited::new(
        audit.finish(),
        limit,
        reading.bad,
        options.against.is_some(),
        options.answers.is_some(),
    );
    let printed = output::print(|out| match common.json {
        true => json::line(out, &audited),
        false => report::write(out, &audited, reading.unit),
    });
    let exit = conclude(audited.status());
    ignoring_closed_pipe(printed)?;
    Ok(if audited.invalid > 0 { Exit::Invalid } else { exit })
}

struct Reading<'a> {
    options: &'a AuditOptions,
    defaults: Settings,
    workspace: &'a Workspace<'a>,
    /// The rows that state no puzzle.
    bad: Vec<BadRow>,
    /// What a row's number counts.
    unit: &'static str,
}

impl Reading<'_> {
    /// Hands over a file's rows in rounds.
    fn read(
        &mut self,
        file: &str,
        answers: Option<&str>,
        mut take: impl FnMut(&[SetEntry]) -> Result<(), Limit>,
    ) -> Result<(), Error> {
        let Workspace { disk, budget, .. } = self.workspace;
        let mut lines = disk.lines(file, &self.options.decoding.options())?;
        let (label, mut context) = (lines.name.clone(), Context::new(disk, budget));
        let (mut round, mut bytes, mut rows_read, mut has_column) = (Vec::new(), 0, 0, None);
        let mut add = |row: u64, record: Result<Record, InputError>| -> Result<(), Limit> {
            if let Ok(record) = &record {
                *has_column.get_or_insert(false) |= record.has_answer();
            }
            match record
                .map_err(Error::from)
                .and_then(|record| record.entry(row, &self.defaults, &mut context))
            {
                Ok(mut entry) => {
                    entry.answer = answers.map(|_| entry.answer.unwrap_or_default());
                    bytes += entry.answer.as_ref().map_or(0, String::len);
                    round.push(entry);
                }
                Err(Error::Invalid(error)) => {
                    self.bad.push(BadRow { file: label.clone(), row, error: spelled(&error) })
                }
                Err(Error::Stopped(limit)) => return Err(limit),
            }
            if self.bad.len() * BYTES_A_BAD_ROW > context.memory() {
                return Err(Limit::Memory);
            }
            // Bad rows fill no round, and the budget must be asked all the same.
            rows_read += 1;
            if rows_read % MOST_ROWS_A_ROUND == 0 || bytes >= MOST_BYTES_A_ROUND {
                bytes = 0;
                take(&std::mem::take(&mut round))?;
            }
            Ok(())
        };
        let mut ended = Ok(());
        self.unit = rows::read(&mut lines, answers, &mut |row, record| {
            ended = add(row, record);
            if ended.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        lines.note().into_iter().for_each(output::note);
        ended?;
        match answers {
            _ if rows_read == 0 => Err(InputError::new(format!("{label} has no rows")).into()),
            Some(name) if has_column == Some(false) => {
                Err(InputError::new(format!("{label} has no column {name:?}")).into())
            }
            _ => Ok(take(&round)?),
        }
    }
}
