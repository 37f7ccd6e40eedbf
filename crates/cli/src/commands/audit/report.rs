//! What an audit prints for people.

use std::collections::BTreeMap;
use std::io::{self, Write};

use riddlekit::midend::sets::{Audited, BadRow, Finding, WrongReward};

use crate::terminal::output::{self, FAINT, STRONG, counted, grouped, share};

/// How many rows are named for each finding. The JSON has them all.
const EXAMPLES: usize = 5;

pub fn warn_of(bad: &[BadRow], unit: &str) {
    for BadRow { file, row, error } in bad.iter().take(2 * EXAMPLES) {
        output::warn(format_args!("{file}, {unit} {row}: {error}"));
    }
    if !bad.is_empty() {
        output::warn(format_args!(
            "{} could not be read, and counted for nothing",
            counted(bad.len(), "row")
        ));
    }
}

/// How many rows there are, and the first few.
type Rows = (usize, Vec<String>);

fn numbered(rows: &[u64]) -> Rows {
    (rows.len(), rows.iter().take(EXAMPLES).map(u64::to_string).collect())
}

fn paired(rows: &[Finding]) -> Rows {
    let named =
        rows.iter().take(EXAMPLES).map(|Finding { row, first, .. }| format!("{row} (as {first})"));
    (rows.len(), named.collect())
}

pub fn write(out: &mut dyn Write, audited: &Audited, unit: &str) -> io::Result<()> {
    let write_row = |out: &mut dyn Write, label: &str, (count, named): Rows| {
        write!(out, "{}", tally(label, count, audited.rows))?;
        if count > 0 {
            let plural = if count > 1 { "s" } else { "" };
            let more = if count > named.len() { ", …" } else { "" };
            write!(out, "  {FAINT}{unit}{plural} {}{more}{FAINT:#}", named.join(", "))?;
        }
        writeln!(out)
    };
    let places = &audited.places;
    writeln!(out, "{STRONG}{}{STRONG:#}", counted(audited.rows, "puzzle"))?;
    write_row(out, "unsolvable", numbered(&places.unsolvable))?;
    write_row(out, "repeated", paired(&places.repeated))?;
    write_row(out, "ambiguous", numbered(&places.ambiguous))?;
    places.overlap.iter().try_for_each(|rows| write_row(out, "in the other set", paired(rows)))?;
    let rare = [
        ("by a shared solution", paired(places.leaked.as_deref().unwrap_or_default())),
        ("needs fractions", numbered(&places.needs_fractions)),
        ("mislabelled", numbered(&places.mislabelled)),
        ("too large to settle", numbered(&places.undecided)),
    ];
    for (label, rows) in rare.into_iter().filter(|(_, (count, _))| *count > 0) {
        write_row(out, label, rows)?;
    }
    if let Some(correct) = audited.correct {
        let (answers, accuracy) = (counted(audited.rows, "answer"), share(correct, audited.rows));
        writeln!(out, "{STRONG}{} of {answers} correct: {accuracy}{STRONG:#}", grouped(correct))?;
        let mut wrong: Vec<_> = places.answers.iter().collect();
        wrong.sort_by_key(|(_, rows)| std::cmp::Reverse(rows.len()));
        for (key, rows) in wrong {
            write_row(out, key.trim_start_matches("answer_"), numbered(rows))?;
        }
    }
    if let (Some(compared), Some(overpaid), Some(underpaid), Some(unscored)) =
        (audited.compared, &places.overpaid, &places.underpaid, &places.unscored)
    {
        let wrong = (overpaid.len() + underpaid.len()) as u64;
        let (rewards, part) = (counted(compared, "reward"), share(wrong, compared));
        writeln!(out, "{STRONG}{} of {rewards} wrong: {part}{STRONG:#}", grouped(wrong))?;
        for (label, rows) in [("paid, but wrong", overpaid), ("right, but not paid", underpaid)] {
            writeln!(out, "{}", tally(label, rows.len(), compared))?;
            write_wrong_rewards(out, rows, unit)?;
        }
        if !unscored.is_empty() {
            write_row(out, "no reward given", numbered(unscored))?;
        }
    }
    Ok(())
}

fn tally(label: &str, count: usize, whole: u64) -> String {
    format!("  {label:<20} {:>9}  {:>6}", grouped(count), share(count as u64, whole))
}

/// The first few rows of each reason, with the checker's words.
fn write_wrong_rewards(out: &mut dyn Write, rows: &[WrongReward], unit: &str) -> io::Result<()> {
    let mut by_reason: BTreeMap<&str, Vec<&WrongReward>> = BTreeMap::new();
    for wrong in rows {
        by_reason.entry(wrong.reason.unwrap_or("correct")).or_default().push(wrong);
    }
    for (reason, rows) in by_reason {
        for WrongReward { row, reward, message, .. } in rows.iter().take(EXAMPLES) {
            writeln!(out, "    {FAINT}{unit} {row} got {reward},{FAINT:#} {reason}: {message}")?;
        }
        if rows.len() > EXAMPLES {
            let more = grouped(rows.len() - EXAMPLES);
            writeln!(out, "    {FAINT}and {more} more, {reason}: --json has them all{FAINT:#}")?;
        }
    }
    Ok(())
}
