//! What the families print alike.

use std::io::{self, Write};

use riddlekit::Status;
use riddlekit::midend::views::Marking;
use riddlekit::midend::{Family, Grade, Outcome};

use crate::run::job::Job;
use crate::terminal::failure::{Exit, Failure};
use crate::terminal::output::{BAD, FAINT, GOOD, STRONG, counted, printable};

pub fn grade<F: Family>(mut job: Job<Grade<F>>) -> Result<Exit, Failure> {
    let graded = job.run()?;
    job.print(&graded, |out| {
        match graded.grade.zip(graded.score) {
            Some((grade, score)) => writeln!(out, "{STRONG}{grade}{STRONG:#} (score {score})"),
            None => writeln!(out, "Not graded."),
        }?;
        graded.reasons.iter().try_for_each(|reason| writeln!(out, "It {}.", printable(reason)))
    })
}

pub fn write_verdict(out: &mut dyn Write, marking: &Marking) -> io::Result<()> {
    let message = printable(&marking.message);
    match (marking.status(), marking.reason) {
        (Status::Incomplete(_), _) => writeln!(out, "Undecided: {message}."),
        (_, None) => writeln!(out, "{GOOD}Correct:{GOOD:#} {message}."),
        (_, Some(reason)) => {
            writeln!(out, "{BAD}Wrong:{BAD:#} {message}. {FAINT}[{reason}]{FAINT:#}")
        }
    }
}

pub fn write_withheld(out: &mut dyn Write, withheld: usize, noun: &str) -> io::Result<()> {
    if withheld > 0 {
        writeln!(out, "{FAINT}{} to go.{FAINT:#}", counted(withheld, noun))?;
    }
    Ok(())
}
