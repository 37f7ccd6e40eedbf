//! `riddlekit audit`.

mod report;
pub mod rows;

use std::ops::ControlFlow;

use riddlekit::midend::options::{FileName, Options, Settings, TableDecoding};
use riddlekit::midend::sets::{
    Audit, Audited, BadRow, Entry as SetEntry, FullReward, Record, ResultColumns, RowDefaults,
};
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
        "audit results.jsonl --answers response --rewards score",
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
        /// List where another scorer was wrong, given its rewards for those answers in this column
        #[option(value = "COLUMN")]
        rewards: Option<String>,
        /// What that scorer pays for a right answer; anything less is not paid in full [default: 1]
        #[option(value = "REWARD")]
        full_reward: Option<f64>,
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
    let results =
        ResultColumns { answers: options.answers.as_deref(), rewards: options.rewards.as_deref() };
    let full_reward = results.full_reward(options.full_reward)?;
    let (workspace, watchdog) = (Workspace::new(settings, common), Watchdog::start(common));
    let defaults = settings.only::<RowDefaults>();
    let mut reading = Reading {
        options: &options,
        defaults,
        full_reward: full_reward.unwrap_or_default(),
        workspace: &workspace,
        bad: Vec::new(),
        unit: "line",
    };
    let mut audit = full_reward.map_or_else(Audit::default, Audit::of_scorer);
    let budget = &workspace.budget;
    let ended = interrupt::stoppable(|| {
        if let Some(FileName(other)) = &options.against {
            reading.read(other, ResultColumns::default(), |rows| audit.avoid(rows, budget))?;
        }
        reading.read(file, results, |rows| audit.examine(rows, budget))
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
        full_reward,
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
    full_reward: FullReward,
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
        results: ResultColumns,
        mut take: impl FnMut(&[SetEntry]) -> Result<(), Limit>,
    ) -> Result<(), Error> {
        let Workspace { disk, budget, .. } = self.workspace;
        let mut lines = disk.lines(file, &self.options.decoding.options())?;
        let (label, mut context) = (lines.name.clone(), Context::new(disk, budget));
        let (mut round, mut bytes, mut rows_read) = (Vec::new(), 0, 0);
        let (mut has_answers, mut has_rewards) = (None, None);
        let mut add = |row: u64, mut record: Result<Record, InputError>| -> Result<(), Error> {
            let mut reward = None;
            if let Ok(record) = &mut record {
                let cell = record.take_reward();
                *has_answers.get_or_insert(false) |= record.has_answer();
                *has_rewards.get_or_insert(false) |= cell.is_some();
                reward = cell.map_or(Ok(None), |cell| self.full_reward.read(&cell))?;
            }
            match record
                .map_err(Error::from)
                .and_then(|record| record.entry(row, &self.defaults, &mut context))
            {
                Ok(mut entry) => {
                    entry.answer = results.answers.map(|_| entry.answer.unwrap_or_default());
                    entry.reward = reward;
                    bytes += entry.answer.as_ref().map_or(0, String::len);
                    round.push(entry);
                }
                Err(Error::Invalid(error)) => {
                    self.bad.push(BadRow { file: label.clone(), row, error: spelled(&error) })
                }
                Err(stopped) => return Err(stopped),
            }
            if self.bad.len() * BYTES_A_BAD_ROW > context.memory() {
                return Err(Limit::Memory.into());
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
        self.unit = rows::read(&mut lines, results, &mut |row, record| {
            ended = add(row, record);
            if ended.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        lines.note().into_iter().for_each(output::note);
        ended?;
        if rows_read == 0 {
            return Err(InputError::new(format!("{label} has no rows")).into());
        }
        for (name, is_there) in [(results.answers, has_answers), (results.rewards, has_rewards)] {
            if let (Some(name), Some(false)) = (name, is_there) {
                return Err(InputError::new(format!("{label} has no column {name:?}")).into());
            }
        }
        Ok(take(&round)?)
    }
}
