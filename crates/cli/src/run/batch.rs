//! `--batch`: one puzzle a line in, one JSON object a line out, in order and as they come.

use std::collections::BTreeSet;
use std::io::IsTerminal;
use std::time::{Duration, Instant};

use rayon::prelude::*;
use riddlekit::midend::options::{Decoding, Description, Options, Settings};
use riddlekit::midend::views::{Ending, Invalid};
use riddlekit::midend::{self, Error, Files, Outcome, Verb};
use riddlekit::{Budget, InputError, Limit, Status};

use super::common::{Common, CommonOptions, Limits};
use super::line::{Extras, LineReader};
use crate::disk::{Disk, Line, Lines};
use crate::terminal::failure::{Exit, Failure, conclude, ignoring_closed_pipe, spelled};
use crate::terminal::progress::Progress;
use crate::terminal::{interrupt, json, output};

/// Lines are worked on in rounds of about this long: short enough for results to flow, and long
/// enough that threads seldom wait for each other.
const ROUND: Duration = Duration::from_millis(100);

const MOST_LINES_A_ROUND: usize = 4096;

const MOST_KEY_WARNINGS: usize = 20;

/// Runs a verb, and adds its result to the JSON.
type Call = fn(&Settings, &dyn Files, &Budget, &mut Vec<u8>) -> Result<Status, Error>;

/// Runs a verb for each line of a file, with the command's own options as the defaults.
pub fn run<V: Verb>(
    file: &str,
    decoding: &Decoding,
    defaults: Settings,
    common: &Common,
) -> Result<Exit, Failure> {
    <(V::Spec, V)>::read(&defaults)?;
    let disk = Disk::sharing(&defaults);
    let mut lines = disk.lines(file, &decoding.options())?;
    let mut batch = Batch {
        call: |settings, files, budget, text| {
            let reply = midend::call::<V>(settings, files, budget)?;
            json::line(text, &reply).expect("writing to memory cannot fail");
            Ok(reply.outcome.status())
        },
        description: <((V::Spec, V), CommonOptions)>::description(),
        defaults,
        limits: common.limits.clone(),
        disk,
        has_bad_line: false,
        ignored_keys: BTreeSet::new(),
        stopped_at: None,
    };
    let progress = Progress::new(!std::io::stdout().is_terminal());
    let result = batch.run(&mut lines, &progress);
    progress.clear();
    lines.note().into_iter().for_each(output::note);
    ignoring_closed_pipe(result)?;
    let exit = conclude(batch.stopped_at.map_or(Status::Solved, Status::Incomplete));
    Ok(if batch.has_bad_line { Exit::Invalid } else { exit })
}

struct Batch {
    call: Call,
    description: Description,
    defaults: Settings,
    limits: Limits,
    disk: Disk,
    has_bad_line: bool,
    ignored_keys: BTreeSet<String>,
    stopped_at: Option<Limit>,
}

/// What came of some lines.
#[derive(Default)]
struct Rows {
    json: Vec<u8>,
    /// What the user should hear of, by the line's number.
    events: Vec<(u64, Event)>,
}

#[derive(PartialEq)]
enum Event {
    IgnoredKey(String),
    Invalid(String),
    Stopped(Limit),
}

impl Batch {
    fn run(&mut self, lines: &mut Lines, progress: &Progress) -> Result<(), Failure> {
        let threads = rayon::current_num_threads();
        let (least, mut done) = (if threads == 1 { 1 } else { 8 * threads }, 0);
        // The first line is done alone, so that one thread reads a file that all lines share.
        let mut size = 1;
        loop {
            let round = next_round(lines, size)?;
            if round.is_empty() {
                return Ok(());
            }
            let started = Instant::now();
            interrupt::stoppable(|| {
                let rows = self.work_on(&round, threads);
                progress.aside(|| self.take_note(&rows, &lines.name));
                output::print(|out| rows.iter().try_for_each(|row| out.write_all(&row.json)))
            })?;
            if interrupt::was_pressed() {
                self.stopped_at = Some(Limit::Cancelled);
                return Ok(());
            }
            size = if started.elapsed() < ROUND { 4 * size } else { size / 2 };
            size = size.min(MOST_LINES_A_ROUND).max(least);
            done += round.len();
            progress.show(&output::counted(done, "puzzle"), lines.bytes_read, lines.size);
        }
    }

    /// The rows for a round. After Ctrl-C, they end at the first line that was not begun.
    fn work_on(&self, round: &[Line], threads: usize) -> Vec<Rows> {
        let piece = round.len().div_ceil(32 * threads);
        let work = |lines| self.rows(lines, threads);
        let results: Vec<_> = round.par_chunks(piece).with_max_len(1).map(work).collect();
        let mut all = Vec::new();
        for ((rows, whole), lines) in results.into_iter().zip(round.chunks(piece)) {
            // The threads share the memory, so puzzles that ran out get another try with all of it.
            let ran_out =
                rows.events.iter().any(|(_, event)| *event == Event::Stopped(Limit::Memory));
            let again = ran_out && threads > 1 && !interrupt::was_pressed();
            let (rows, whole) = if again { self.rows(lines, 1) } else { (rows, whole) };
            all.push(rows);
            if !whole {
                break;
            }
        }
        all
    }

    /// The rows for some lines, and whether all were begun.
    fn rows(&self, lines: &[Line], sharers: usize) -> (Rows, bool) {
        let mut rows = Rows::default();
        let mut reader = LineReader::new(&self.description, &self.defaults);
        for line in lines {
            if interrupt::was_pressed() {
                return (rows, false);
            }
            let (mut extras, start) = (Extras::default(), rows.json.len());
            let settings = line.text().and_then(|text| reader.read(text, &mut extras));
            let event = self.answer(settings, line.number, sharers, &mut rows.json);
            if !extras.carried.is_empty() {
                json::put_first(&mut rows.json, start, &extras.carried);
            }
            let events = extras.ignored.into_iter().map(Event::IgnoredKey).chain(event);
            rows.events.extend(events.map(|event| (line.number, event)));
        }
        (rows, true)
    }

    /// Writes the JSON for one line.
    fn answer(
        &self,
        settings: Result<Settings, InputError>,
        line: u64,
        sharers: usize,
        text: &mut Vec<u8>,
    ) -> Option<Event> {
        let status = settings.map_err(Error::from).and_then(|settings| {
            let budget = Limits::read(&settings)?.over(&self.limits).budget(sharers);
            (self.call)(&settings, &self.disk, &budget, text)
        });
        let (written, event) = match status {
            Ok(Status::Incomplete(limit)) => return Some(Event::Stopped(limit)),
            Ok(_) => return None,
            Err(Error::Stopped(limit)) => {
                (json::line(text, &Ending::from(limit)), Event::Stopped(limit))
            }
            Err(Error::Invalid(error)) => {
                let mut invalid = Invalid::new(&error, spelled(&error));
                // The error's own place is in the puzzle, and not in the batch.
                invalid.line = Some(line as usize);
                invalid.column = None;
                (json::line(text, &invalid), Event::Invalid(invalid.error))
            }
        };
        written.expect("writing to memory cannot fail");
        Some(event)
    }

    fn take_note(&mut self, rows: &[Rows], file: &str) {
        for (number, event) in rows.iter().flat_map(|rows| &rows.events) {
            match event {
                Event::IgnoredKey(key) => {
                    if self.ignored_keys.len() < MOST_KEY_WARNINGS
                        && self.ignored_keys.insert(key.clone())
                    {
                        output::warn(format_args!(
                            "{file}, line {number}: the key {key:?} is not an option, and is ignored"
                        ));
                    }
                }
                Event::Invalid(message) => {
                    Failure::new(format!("{file}, line {number}: {message}")).report(false);
                    self.has_bad_line = true;
                }
                Event::Stopped(limit) => self.stopped_at = Some(*limit),
            }
        }
    }
}

/// Up to `most` lines that are not blank. It waits for the first only, so that a program at the
/// other end of a pipe can read each answer before it writes the next puzzle.
fn next_round(lines: &mut Lines, most: usize) -> Result<Vec<Line>, Failure> {
    let mut round = Vec::new();
    while round.is_empty() || (round.len() < most && lines.is_ready()) {
        let Some(line) = lines.read()? else { break };
        if line.text.as_ref().is_none_or(|text| !text.trim().is_empty()) {
            round.push(line);
        }
    }
    Ok(round)
}
