//! `riddlekit mark`.

use std::io::{self, IsTerminal, Write};
use std::path::Path;

use riddlekit::midend::Reply;
use riddlekit::midend::marking::{self, MarkStatus, Marks, Pupil, Question};
use riddlekit::midend::options::{FileName, Options, Settings, TableDecoding};
use riddlekit::{InputError, options};

use crate::disk;
use crate::run::common::Common;
use crate::run::entry::{Entry, Help};
use crate::run::job::Workspace;
use crate::run::watchdog::Watchdog;
use crate::terminal::failure::{Exit, Failure, conclude, ignoring_closed_pipe};
use crate::terminal::output::{self, FAINT, STRONG, counted, printable};
use crate::terminal::{interrupt, json, table};

/// A file with one of these endings is meant to be something else.
const OTHER_FORMATS: &[&str] = &["json", "jsonl", "ods", "pdf", "tsv", "xls", "xlsx"];

/// A name or an answer is cut short past this many characters. The CSV and the JSON have it whole.
const MOST_SHOWN: usize = 40;

/// With more questions, the marks stand close together in groups.
const MOST_NUMBERED: usize = 20;
const GROUP: usize = 5;

const SIGNS: [(MarkStatus, char, &str); 6] = [
    (MarkStatus::Correct, '✓', "right"),
    (MarkStatus::Wrong, '✗', "wrong"),
    (MarkStatus::NotAnswered, '·', "not answered"),
    (MarkStatus::Lost, '!', "lost by the spreadsheet"),
    (MarkStatus::Incomplete, '?', "stopped at a limit"),
    (MarkStatus::NoVersion, '*', "not marked, with no version"),
];

const MARK: Help = Help {
    name: "mark",
    about: "Mark a class's answers to a sheet, from a spreadsheet",
    examples: &[
        "mark sheet.json answers.xlsx",
        "mark ids.txt answers.csv -o marks.csv",
        "mark set.jsonl answers.csv --json",
    ],
};

options! {
    pub struct MarkOptions {
        /// What `sheet --json` printed, a set, or an id a line
        #[option(place = Place::Positional, value = "PUZZLES")]
        puzzles: Option<FileName>,
        /// A table with a row for each pupil: a name, then an answer for each puzzle
        #[option(place = Place::Positional, value = "ANSWERS")]
        answers: Option<FileName>,
        /// Also write the marks to this file, as CSV; - prints only that
        #[option(short = 'o')]
        output: Option<FileName>,
        ..decoding: TableDecoding,
    }
}

pub fn entry() -> Entry {
    Entry::new(MARK, MarkOptions::description, |settings, _, common| mark(&settings, common))
}

fn mark(settings: &Settings, common: &Common) -> Result<Exit, Failure> {
    let MarkOptions { puzzles, answers, output, decoding } = MarkOptions::read(settings)?;
    let (Some(FileName(puzzles)), Some(FileName(answers))) = (puzzles, answers) else {
        return Err(Failure::new("name two files: the puzzles, and then the answers"));
    };
    let destination = output.map(|FileName(name)| name);
    destination.iter().try_for_each(|name| check_destination(name, common))?;
    let mut workspace = Workspace::new(settings, common);
    // A wait for input cannot ask the budget.
    let watchdog = Watchdog::start(common);
    let marks = workspace.with_context(|context| {
        let paper = marking::read_paper(&puzzles, context)?;
        let class = marking::read_class(&answers, &decoding, &paper, context)?;
        drop(watchdog);
        let marks = interrupt::stoppable(|| marking::mark(&class, context.budget));
        context.notes.warnings.clone_from(&marks.warnings);
        Ok::<_, InputError>(marks)
    });
    workspace.progress.clear();
    let marks = marks?;
    if let Some(name) = destination.as_deref().filter(|name| *name != "-") {
        disk::write(name, |out| out.write_all(marks.csv().as_bytes()))?;
    }
    let printed = output::print(|out| match destination.as_deref() {
        Some("-") if io::stdout().is_terminal() => {
            marks.csv().lines().try_for_each(|line| writeln!(out, "{}", printable(line)))
        }
        Some("-") => out.write_all(marks.csv().as_bytes()),
        _ if common.json => json::line(out, &Reply { outcome: &marks, notes: workspace.notes }),
        Some(name) => {
            write_tables(out, &marks)?;
            let pupils = counted(marks.pupils.len(), "pupil");
            writeln!(out, "\nWrote {}: the marks of {pupils}, with reasons.", printable(name))
        }
        None => write_tables(out, &marks).and_then(|()| write_reasons(out, &marks)),
    });
    ignoring_closed_pipe(printed)?;
    Ok(conclude(marks.status))
}

fn check_destination(name: &str, common: &Common) -> Result<(), Failure> {
    let ending = Path::new(name).extension().map(|ending| ending.to_string_lossy().to_lowercase());
    Err(Failure::new(match ending {
        Some(ending) if OTHER_FORMATS.contains(&ending.as_str()) => {
            format!("the marks are written as CSV: end the file's name in .csv, not .{ending}")
        }
        _ if name == "-" && common.json => {
            "the CSV and the JSON cannot both be printed: give -o a file".to_owned()
        }
        _ => return Ok(()),
    }))
}

/// A pupil's text on one short line.
fn shortened(text: &str) -> String {
    let mut short: String = text.chars().take(MOST_SHOWN).collect();
    if short.len() < text.len() {
        short.push('…');
    }
    short.replace('\n', " ")
}

fn name_of(pupil: &Pupil) -> String {
    match (pupil.name.as_str(), pupil.version) {
        ("", _) => format!("(line {})", pupil.line),
        (name, Some(version)) => format!("{} ({version})", shortened(name)),
        (name, None) => shortened(name),
    }
}

/// The numbers of the questions, and their signs spaced to stand under those.
fn under_numbers(marks: &Marks, sign: impl Fn(usize) -> char) -> [String; 2] {
    let questions = marks.out_of;
    // Within a group, the reader counts on from its first number.
    let has_gaps = marks.questions[questions - 1].number - marks.questions[0].number >= questions;
    let group = if questions > MOST_NUMBERED && !has_gaps { GROUP } else { 1 };
    let (mut numbers, mut signs) = (String::new(), String::new());
    for start in (0..questions).step_by(group) {
        let number = marks.questions[start].number.to_string();
        let together: String = (start..questions.min(start + group)).map(&sign).collect();
        let width = number.len().max(group) + 1;
        numbers += &format!("{number:width$}");
        signs += &format!("{together:width$}");
    }
    [numbers, signs].map(|text| text.trim_end().to_owned())
}

fn write_tables(out: &mut dyn Write, marks: &Marks) -> io::Result<()> {
    let sign_of = |status| SIGNS.iter().find(|sign| sign.0 == status).map_or('?', |sign| sign.1);
    let [numbers, _] = under_numbers(marks, |_| ' ');
    table::write(out, ["Pupil", ">Score", &numbers], || {
        marks.pupils.iter().map(|pupil| {
            let [_, signs] = under_numbers(marks, |at| sign_of(pupil.marks[at].status));
            [name_of(pupil), format!("{}/{}", pupil.score, marks.out_of), signs]
        })
    })?;
    let all = || marks.pupils.iter().flat_map(|pupil| &pupil.marks);
    let used = SIGNS.iter().filter(|(status, ..)| all().any(|mark| mark.status == *status));
    let key: Vec<String> = used.map(|(_, sign, meaning)| format!("{sign} {meaning}")).collect();
    writeln!(out, "{FAINT}{}{FAINT:#}\n", key.join("   "))?;
    let headings = ["Question", ">Right", ">Wrong", ">Blank", "Commonest slip"];
    table::write(out, headings, || marks.questions.iter().map(question_row))
}

fn question_row(question: &Question) -> [String; 5] {
    let slip = question.slip.as_ref().map(|slip| {
        format!("{} ({}), as in: {}", slip.reason, slip.count, slip.example.replace('\n', " "))
    });
    let [correct, wrong, blank] =
        [question.correct, question.wrong, question.not_answered].map(output::grouped);
    [question.label(), correct, wrong, blank, slip.unwrap_or_default()]
}

/// Under each pupil's name, the answers that earned nothing, and why.
fn write_reasons(out: &mut dyn Write, marks: &Marks) -> io::Result<()> {
    let width = marks.numbers().max().unwrap_or(0).to_string().len();
    for pupil in &marks.pupils {
        let has_reason = |status| !matches!(status, MarkStatus::Correct | MarkStatus::NotAnswered);
        let mut slips = marks
            .numbers()
            .zip(&pupil.marks)
            .filter(|(_, mark)| has_reason(mark.status))
            .peekable();
        if slips.peek().is_some() {
            writeln!(out, "\n{STRONG}{}{STRONG:#}", printable(&name_of(pupil)))?;
        }
        for (number, mark) in slips {
            let text = format!("{}: {}.", shortened(&mark.answer), mark.message.replace('\n', " "));
            let reason = mark.reason.map(|reason| format!(" {FAINT}[{reason}]{FAINT:#}"));
            writeln!(
                out,
                "  {number:>width$}. {}{}",
                printable(&text),
                reason.unwrap_or_default()
            )?;
        }
    }
    Ok(())
}
