//! `--batch`: one puzzle a line in, one JSON object a line out, in order and as they come.

mod line;

use std::collections::BTreeSet;
use std::io::IsTerminal;
use std::path::Path;
use std::time::{Duration, Instant};

use rayon::prelude::*;
use riddlekit::{Limit, Status};

use self::line::{Reader, Request};
use crate::args::Common;
use crate::failure::Failure;
use crate::input::{Line, Lines};
use crate::job::{self, Answer, Exit, Job};
use crate::progress::Progress;
use crate::{interrupt, json, output};

/// Lines are worked on in rounds of about this long: short enough for results to flow, and long
/// enough that threads seldom wait for each other.
const ROUND: Duration = Duration::from_millis(100);

const MOST_LINES_A_ROUND: usize = 4096;

/// A job whose puzzle and options can also come from a line of a batch.
pub trait Batchable: Job + clap::Args + Clone + Sync {
    /// The key for the puzzle itself, which on a command line has no name.
    const PUZZLE_KEY: &str;

    /// Sets an option by its long name, and tells whether there is such an option. A flag's value
    /// is `true` or `false`.
    fn set(&mut self, key: &str, value: &str) -> Result<bool, Failure>;
}

/// The value of a flag that is set through [`Batchable::set`].
pub fn flag(key: &str, value: &str) -> Result<bool, Failure> {
    value.parse().map_err(|_| Failure::new(format!("`{key}` takes true or false")))
}

/// Runs a job once, or for each line of `batch` with the job's options as the defaults.
pub fn run<J: Batchable>(job: &J, batch: Option<&Path>, common: &Common) -> Result<Exit, Failure> {
    let Some(path) = batch else { return job::run(job, common) };
    let progress = Progress::new(!std::io::stdout().is_terminal());
    let mut batch = Batch {
        reader: Reader::new(Request { job: job.clone(), limits: common.limits.clone() }),
        exit: Exit::Done,
        ignored_keys: BTreeSet::new(),
        stopped_at: None,
    };
    let result = batch.run(&mut Lines::open(path)?, &progress);
    progress.clear();
    match result {
        Ok(()) => batch.stopped_at.into_iter().for_each(job::warn_incomplete),
        Err(Failure::ClosedPipe) => {}
        Err(failure) => return Err(failure),
    }
    Ok(batch.exit)
}

struct Batch<J> {
    reader: Reader<J>,
    exit: Exit,
    ignored_keys: BTreeSet<String>,
    stopped_at: Option<Limit>,
}

/// What came of one line.
struct Row {
    json: Vec<u8>,
    /// The status, or why the line is bad.
    status: Result<Status, String>,
    ignored_keys: Vec<String>,
}

impl<J: Batchable> Batch<J> {
    fn run(&mut self, lines: &mut Lines, progress: &Progress) -> Result<(), Failure> {
        let threads = rayon::current_num_threads();
        let (least, mut done) = (if threads == 1 { 1 } else { 8 * threads }, 0);
        let mut size = least;
        loop {
            let round = next_round(lines, size)?;
            if round.is_empty() {
                return Ok(());
            }
            let started = Instant::now();
            interrupt::stoppable(|| {
                let rows = self.work_on(&round, threads);
                progress.aside(|| self.take_note(&round, &rows, &lines.name));
                output::print_data(|out| rows.iter().try_for_each(|row| out.write_all(&row.json)))
            })?;
            if interrupt::was_pressed() {
                self.stop_at(Limit::Cancelled);
                return Ok(());
            }
            size = if started.elapsed() < ROUND { 4 * size } else { size / 2 };
            size = size.min(MOST_LINES_A_ROUND).max(least);
            done += round.len();
            progress.show(&output::counted(done, "puzzle"), lines.bytes_read, lines.size);
        }
    }

    /// The rows for a round, or for its first lines if Ctrl-C is pressed.
    fn work_on(&self, round: &[Line], threads: usize) -> Vec<Row> {
        let work = |line| (!interrupt::was_pressed()).then(|| self.row(line, threads));
        let piece = round.len().div_ceil(64 * threads);
        let rows: Vec<_> = round.par_iter().with_max_len(piece).map(work).collect();
        // The threads share the memory, so a puzzle that ran out gets another try with all of it.
        let retry = |(row, line): (Option<Row>, _)| match row? {
            row if threads > 1 && row.status == Ok(Status::Incomplete(Limit::Memory)) => {
                Some(self.row(line, 1))
            }
            row => Some(row),
        };
        rows.into_iter().zip(round).map_while(retry).collect()
    }

    fn row(&self, line: &Line, sharers: usize) -> Row {
        let (mut json, mut ignored_keys) = (Vec::with_capacity(256), Vec::new());
        let answer = self.reader.read(line, &mut ignored_keys).and_then(|mut request| {
            request.limits.max_memory /= sharers as u64;
            request.job.run(&request.limits.budget())
        });
        let written = json::line(&mut json, |object| match &answer {
            Ok(answer) => answer.write_json(object),
            Err(failure) => failure.fill(object, Some(line.number)),
        });
        written.expect("writing to memory cannot fail");
        let status = answer.map(|answer| answer.status()).map_err(|failure| failure.message());
        Row { json, status, ignored_keys }
    }

    fn take_note(&mut self, round: &[Line], rows: &[Row], file: &str) {
        for (Line { number, .. }, row) in round.iter().zip(rows) {
            for key in &row.ignored_keys {
                if self.ignored_keys.len() < 20 && self.ignored_keys.insert(key.clone()) {
                    output::warn(format_args!(
                        "{file}, line {number}: the key {key:?} is not an option, and is ignored"
                    ));
                }
            }
            match &row.status {
                Ok(Status::Incomplete(limit)) => self.stop_at(*limit),
                Ok(_) => {}
                Err(message) => {
                    self.exit =
                        Failure::new(format!("{file}, line {number}: {message}")).report(false);
                }
            }
        }
    }

    fn stop_at(&mut self, limit: Limit) {
        self.stopped_at = Some(limit);
        if self.exit != Exit::Invalid {
            self.exit = Exit::Incomplete;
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
