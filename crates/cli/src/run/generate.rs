//! `generate`, in every family.

use std::io::{self, Write};
use std::path::Path;

use riddlekit::midend::options::{FileName, Given, Options, Settings};
use riddlekit::midend::{Family, Row, Rows};
use riddlekit::{Status, options};

use super::common::Common;
use super::entry::{Entry, Help};
use super::job::Workspace;
use super::stream;
use crate::disk;
use crate::terminal::failure::{Exit, Failure, conclude};
use crate::terminal::output::{self, FAINT};
use crate::terminal::{interrupt, json};

options! {
    pub struct Writing {
        /// Print each puzzle's solution beside it
        solutions: bool,
        /// Write JSON lines to a file, which appears only once the set is whole
        #[option(short = 'o')]
        output: Option<FileName>,
    }
}

/// Writes a row for people: whether it is the first, and whether its solution is wanted.
pub type WriteRow<F> = fn(&mut dyn Write, &Row<F>, bool, bool) -> io::Result<()>;

impl Entry {
    pub fn generate<F: Family>(help: Help, write_row: WriteRow<F>) -> Self {
        Self::new(help, <(F::Set, Writing)>::description, move |settings, _, common| {
            generate(settings, write_row, common)
        })
    }
}

fn generate<F: Family>(
    mut settings: Settings,
    write_row: WriteRow<F>,
    common: &Common,
) -> Result<Exit, Failure> {
    let writing = Writing::read(&settings)?;
    let as_json = common.json || writing.output.is_some();
    settings.set("as_text", Given::Flag(!as_json));
    let mut workspace = Workspace::new(&settings, common);
    let mut rows: Rows<F> = workspace.resolve(F::Set::read(&settings)?)?;
    // An empty set is written nowhere, but only a proof makes it impossible.
    let mut is_undecided = false;
    let write_all = |out: &mut dyn Write| {
        let (mut is_first, mut text) = (true, Vec::new());
        loop {
            match rows.next(&workspace.budget) {
                Ok(Some(row)) if as_json => json::line(&mut text, &rows.stored(&row))?,
                Ok(Some(row)) => write_row(&mut text, &row, is_first, writing.solutions)?,
                Ok(None) if is_first && rows.shortfall().is_some() => {
                    is_undecided = rows.has_given_up();
                    return Ok(Status::Impossible);
                }
                Ok(None) => return Ok(Status::Solved),
                Err(limit) => return Ok(Status::Incomplete(limit)),
            }
            out.write_all(&text)?;
            text.clear();
            is_first = false;
        }
    };
    let exit = match writing.output.as_ref().filter(|FileName(name)| name != "-") {
        Some(FileName(name)) => write_file(name, &workspace, write_all),
        None => stream::run(&workspace.progress, write_all),
    }?;
    rows.shortfall().into_iter().for_each(output::warn);
    Ok(if is_undecided { Exit::Incomplete } else { exit })
}

/// A row as a line of a batch.
pub fn write_line<F: Family>(
    out: &mut dyn Write,
    row: &Row<F>,
    _: bool,
    with_solution: bool,
) -> io::Result<()> {
    let (text, settings) = row.puzzle.typed();
    write!(out, "{text}")?;
    settings.phrases().iter().try_for_each(|phrase| write!(out, " {phrase}"))?;
    if with_solution {
        write!(out, "  {FAINT}# {}{FAINT:#}", row.solution.as_deref().unwrap_or("no solution"))?;
    }
    writeln!(out)
}

fn write_file(
    name: &str,
    workspace: &Workspace,
    write_all: impl FnOnce(&mut dyn Write) -> io::Result<Status>,
) -> Result<Exit, Failure> {
    let ending = Path::new(name).extension().and_then(|ending| ending.to_str());
    if let Some(ending @ ("csv" | "tsv" | "parquet" | "gz" | "xlsx")) = ending {
        let message =
            format!("a set is plain JSON lines: end the file's name in .jsonl, not .{ending}");
        return Err(Failure::new(message));
    }
    let mut status = Status::Solved;
    let written = interrupt::stoppable(|| {
        disk::write(name, |out| {
            status = write_all(out)?;
            if status == Status::Solved {
                Ok(())
            } else {
                Err(io::Error::other("the set is not whole"))
            }
        })
    });
    workspace.progress.clear();
    if status == Status::Solved {
        return written.map(|()| Exit::Done);
    }
    let exit = conclude(status);
    output::note(format_args!("{name} was not written"));
    Ok(exit)
}
