//! `riddlekit numbers`.

mod digits;
mod survey;

use std::io::{self, Write};

use riddlekit::Status;
use riddlekit::midend::Outcome;
use riddlekit::midend::numbers::views::{Solution, Solved};
use riddlekit::midend::numbers::{Check, Explain, Solve};
use riddlekit::numbers::{Notation, Puzzle};

use super::shared::{grade, write_verdict, write_withheld};
use super::{label, trace};
use crate::run::entry::{Entry, Help};
use crate::run::generate::write_line;
use crate::run::job::Job;
use crate::terminal::failure::{Exit, Failure};
use crate::terminal::json;
use crate::terminal::output::{self, BAD, FAINT, STRONG, counted};

pub fn entry() -> Entry {
    let about = "Make a target from dealt numbers: the 24 game, Countdown, Krypto, four fours";
    let verbs = vec![
        Entry::batchable(SOLVE, solve),
        Entry::batchable(CHECK, check),
        Entry::batchable(EXPLAIN, explain),
        label::entry::<Puzzle>(LABEL_EXAMPLES),
        trace::entry::<Puzzle>(TRACE_EXAMPLES),
        Entry::batchable(GRADE, grade::<Puzzle>),
        Entry::generate(GENERATE, write_line::<Puzzle>),
        Entry::batchable(digits::TABLE, digits::table),
        Entry::batchable(digits::FEWEST, digits::fewest),
        Entry::verb(survey::SURVEY, survey::survey),
    ];
    Entry::group(Help { name: "numbers", about, examples: &[] }, verbs)
}

fn require_one_format(is_csv: bool, is_json: bool) -> Result<(), Failure> {
    if is_csv && is_json {
        Err(Failure::new("--csv and --json: give only one of these"))
    } else {
        Ok(())
    }
}

const SOLVE: Help = Help {
    name: "solve",
    about: "Find the ways to make a target: all for up to six numbers, and the first for more",
    examples: &[
        "numbers solve 3 3 8 8",
        "numbers solve A 2 3 Q --distinct tree --notation prefix",
        "numbers solve 25 50 75 100 3 6 --rules countdown --target 952",
        "numbers solve 4 4 4 4 --rules digits --target 33 --first",
        "numbers solve 1 2 3 4 5 6 7 8 9 --target 100 --in-order --no-brackets --allow join --ops +- --all",
    ],
};

fn solve(mut job: Job<Solve>) -> Result<Exit, Failure> {
    let mut solved = job.run()?;
    let has_none = solved.solutions.as_ref().is_none_or(|listed| listed.expressions.is_empty());
    let long_list = solved.solutions.take_if(|_| job.workspace.common.json && !has_none);
    let exit = job.print_either(
        &solved,
        |out| json::line_with_list(out, &solved, "solutions", long_list.as_ref()),
        |out| write_solved(out, &job, &solved),
    );
    job.note(match solved.status() {
        Status::Solved if job.verb.wanted.want().is_none() && solved.count.is_none() => {
            Some("this is one solution; --all lists every one, and --count counts them")
        }
        Status::Incomplete(_) if job.verb.wanted.count => Some("the count was not finished"),
        Status::Incomplete(_) if has_none => Some("no solution was found, but there may be one"),
        Status::Incomplete(_) => Some("there may be more solutions than these"),
        _ => None,
    });
    exit
}

fn write_solved(out: &mut dyn Write, job: &Job<Solve>, solved: &Solved) -> io::Result<()> {
    let (target, notation) =
        (job.subject.target().to_string(), job.verb.notation.unwrap_or_default());
    let write_equation = |out: &mut dyn Write, expression: &str, value: &str| match notation {
        Notation::Steps => writeln!(out, "{expression}"),
        _ => writeln!(out, "{expression} {FAINT}= {value}{FAINT:#}"),
    };
    match (solved.status(), &solved.solutions, &solved.count) {
        (Status::Impossible, ..) => {
            writeln!(out, "{BAD}No solution{BAD:#} makes {target}{}.", solved.proviso.clause())?
        }
        (_, Some(listed), count) => {
            let (solutions, rows) = (&listed.expressions, output::screen_rows());
            // The command, the count and the next prompt each keep a row.
            let room = rows
                .filter(|_| job.verb.wanted.want().is_none())
                .map(|rows| rows.saturating_sub(3).max(1));
            let shown = solutions.len().min(room.unwrap_or(usize::MAX));
            output::write_each(out, shown, |out, index| {
                write_equation(out, &solutions[index].to_text(notation), &target)
            })?;
            if let Some(count) = count.as_ref().filter(|_| rows.is_some() && solutions.len() > 1) {
                let rest = if shown < solutions.len() { "; --all lists them all" } else { "" };
                writeln!(out, "{STRONG}{}{STRONG:#}{rest}", counted(count, "solution"))?;
            }
        }
        (_, None, Some(count)) => writeln!(out, "{}", counted(count, "solution"))?,
        (_, None, None) => {}
    }
    let others = [
        ("Nearest", &solved.nearest),
        ("It takes fractions, which these rules forbid", &solved.with_fractions),
    ];
    for (label, found) in others {
        if let Some(Solution { value, expression, .. }) = found {
            write!(out, "{label}: ")?;
            write_equation(out, expression, value.as_ref().unwrap_or(&target))?;
        }
    }
    Ok(())
}

const CHECK: Help = Help {
    name: "check",
    about: "Mark an answer",
    examples: &[
        "numbers check 1 2 3 4 --answer '4(1+2+3)'",
        "numbers check 1 5 7 9 --answer '7-1=6, 9-5=4, 6*4=24'",
        "numbers check --batch answers.jsonl",
    ],
};

fn check(mut job: Job<Check>) -> Result<Exit, Failure> {
    let checked = job.run()?;
    job.print(&checked, |out| write_verdict(out, &checked.marking))
}

const EXPLAIN: Help = Help {
    name: "explain",
    about: "Give hints, from the start or from the steps made so far",
    examples: &[
        "numbers explain 1 5 7 9",
        "numbers explain 3 3 8 8 --hint 1",
        "numbers explain 1 5 7 9 --given '7-1=6' --hint 1",
    ],
};

fn explain(mut job: Job<Explain>) -> Result<Exit, Failure> {
    let explained = job.run()?;
    job.print(&explained, |out| {
        writeln!(out, "{FAINT}At hand: {}{FAINT:#}", explained.left.join(" "))?;
        for (number, step) in (1..).zip(&explained.steps) {
            match explained.status() {
                Status::Impossible => writeln!(out, "{}", step.text),
                _ => writeln!(out, "{number}. {}", step.text),
            }?;
        }
        write_withheld(out, explained.withheld, "more hint")
    })
}

const TRACE_EXAMPLES: &[&str] = &["numbers trace 3 3 8 8 --seed 1"];

const LABEL_EXAMPLES: &[&str] =
    &["numbers label 1 5 7 9 --given '7-1=6, 6+9=15, undo'", "numbers label --batch steps.jsonl"];

const GRADE: Help = Help {
    name: "grade",
    about: "Say how hard people find a puzzle, and why",
    examples: &["numbers grade 3 3 8 8", "numbers grade --batch hands.txt"],
};

const GENERATE: Help = Help {
    name: "generate",
    about: "Make a set of puzzles, none of them twice",
    examples: &[
        "numbers generate -n 10 --grade easy --seed 7 --solutions",
        "numbers generate -n 1000 --rules countdown --split test -o test.jsonl",
        "numbers generate -n 500 --size 3..4 --pool 1..99 --targets 10..99 --unsolvable 0.2 --json",
    ],
};
