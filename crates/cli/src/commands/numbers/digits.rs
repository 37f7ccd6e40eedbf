//! `riddlekit numbers table` and `riddlekit numbers fewest`.

use std::io::{self, Write};

use riddlekit::midend::Outcome;
use riddlekit::midend::numbers::views::{TableRow, Tabled};
use riddlekit::midend::numbers::{Fewest, Table};
use riddlekit::numbers::Notation;
use riddlekit::{Status, options};

use super::require_one_format;
use crate::run::entry::Help;
use crate::run::job::Job;
use crate::terminal::failure::{Exit, Failure};
use crate::terminal::output::{BAD, FAINT, STRONG, counted, grouped};

pub const TABLE: Help = Help {
    name: "table",
    about: "Give the simplest way from one hand to each target, and name the gaps",
    examples: &[
        "numbers table 4 4 4 4 --rules digits --targets 0..100",
        "numbers table 2 0 2 7 --rules digits --in-order --targets 1..100 --csv",
        "numbers table 1 2 3 4 5 6 7 8 9 --in-order --allow join --count",
    ],
};

options! {
    pub struct TableLook {
        /// Print only the table, as CSV
        csv: bool,
    }
}

pub fn table(mut job: Job<Table, TableLook>) -> Result<Exit, Failure> {
    require_one_format(job.look.csv, job.workspace.common.json)?;
    if job.look.csv && job.verb.count {
        return Err(Failure::new("--csv and --count: give only one of these"));
    }
    let tabled = job.run()?;
    let rows = tabled.targets.as_deref().unwrap_or_default();
    let exit = job.print(&tabled, |out| {
        if job.look.csv {
            return write_csv(out, rows);
        }
        let width = rows.iter().map(|row| row.target.len()).max().unwrap_or(0);
        let sign = if job.verb.notation == Some(Notation::Steps) { ":" } else { " =" };
        for TableRow { target, expression } in rows {
            match expression {
                Some(expression) => writeln!(out, "{target:>width$}{sign} {expression}"),
                None => writeln!(out, "{FAINT}{target:>width$}   no solution{FAINT:#}"),
            }?;
        }
        write_summary(out, &job.verb, &tabled)
    });
    job.note(
        tabled
            .made
            .is_none()
            .then_some("the table was not finished, and a target that is missing may yet be made"),
    );
    exit
}

fn write_csv(out: &mut dyn Write, rows: &[TableRow]) -> io::Result<()> {
    writeln!(out, "target,expression")?;
    for TableRow { target, expression } in rows {
        writeln!(out, "{target},{}", expression.as_deref().map(cell).unwrap_or_default())?;
    }
    Ok(())
}

/// A spreadsheet would work out `-4 + 8`, and take `4 / 4` for a date. In brackets they stay text.
fn cell(expression: &str) -> String {
    let parts: Vec<&str> = expression.split(['-', '/']).map(str::trim).collect();
    let is_date =
        (2..=3).contains(&parts.len()) && parts.iter().all(|part| part.parse::<u32>().is_ok());
    match expression {
        _ if expression.contains(',') && expression.starts_with(['-', '+']) => {
            format!("\" {expression}\"")
        }
        _ if expression.contains(',') => format!("\"{expression}\""),
        _ if expression.starts_with('-') || is_date => format!("({expression})"),
        _ => expression.to_owned(),
    }
}

fn write_summary(out: &mut dyn Write, verb: &Table, tabled: &Tabled) -> io::Result<()> {
    let Some(made) = tabled.made else { return Ok(()) };
    let proviso = tabled.proviso.clause();
    if tabled.targets.as_ref().is_some_and(|rows| !rows.is_empty()) {
        writeln!(out)?;
    }
    let Some(targets) = &verb.targets else {
        return writeln!(
            out,
            "{STRONG}{}{STRONG:#} can be made{proviso}.",
            counted(made, "positive integer")
        );
    };
    let all = counted(targets.end().abs_diff(*targets.start()) + 1, "target");
    write!(out, "{STRONG}{}{STRONG:#} of {all} can be made", grouped(made))?;
    match tabled.gaps.as_deref() {
        None | Some([]) => writeln!(out, "{proviso}."),
        Some(gaps) => {
            writeln!(out, ".\n{BAD}No solution{BAD:#} makes {}{proviso}.", runs(gaps).join(", "))
        }
    }
}

/// Rising integers, with each run of three or more written as its two ends.
fn runs(integers: &[String]) -> Vec<String> {
    let follows = |before: &String, after: &String| {
        before.parse::<i128>().is_ok_and(|before| after.parse() == Ok(before + 1))
    };
    let written = |run: &[String]| match run {
        [first, _, .., last] => format!("{first} to {last}"),
        _ => run.join(", "),
    };
    integers.chunk_by(follows).map(written).collect()
}

pub const FEWEST: Help = Help {
    name: "fewest",
    about: "Make a target from the fewest copies of a digit, with join, power, root and factorial unless told otherwise",
    examples: &[
        "numbers fewest 7 --target 2016",
        "numbers fewest 4 --target 100 --allow join,point",
    ],
};

pub fn fewest(mut job: Job<Fewest>) -> Result<Exit, Failure> {
    let found = job.run()?;
    let (digit, target, proviso) =
        (&job.subject.numbers()[0], job.subject.target(), found.proviso.clause());
    let copies =
        |count: usize| format!("{count} {} of {digit}", if count == 1 { "copy" } else { "copies" });
    job.print(&found, |out| match (&found.expression, found.ruled_out) {
        (Some(expression), too_few) => {
            match job.verb.notation {
                Some(Notation::Steps) => writeln!(out, "{expression}"),
                _ => writeln!(out, "{expression} {FAINT}= {target}{FAINT:#}"),
            }?;
            write!(out, "It takes {STRONG}{}{STRONG:#}.", copies(too_few + 1))?;
            if too_few == 0 {
                writeln!(out)
            } else {
                writeln!(out, " Fewer cannot do it{proviso}.")
            }
        }
        _ if found.status() == Status::Impossible => {
            writeln!(out, "{BAD}No solution{BAD:#} makes {target} from copies of {digit}{proviso}.")
        }
        (None, 0) => Ok(()),
        (None, too_few) => {
            writeln!(out, "Up to {} cannot make {target}{proviso}.", copies(too_few))
        }
    })
}
