//! A table of cases, in words and in cells.

use super::super::CaseTable;
use super::super::board::{Board, Var};
use super::super::line::Line;
use super::super::table::{Row, Stage, Table};
use super::super::ways::open_in_condition;
use super::columns::{as_on_the_page, opening};
use super::digits::demand;
use super::reasons::{mismatch, work_out};
use super::{column, name, short_column};
use crate::base::text::listed;

/// The letters and carries that some row reaches.
fn shown<'a>(table: &'a Table) -> impl Iterator<Item = &'a (Var, Option<Stage>)> {
    table
        .vars
        .iter()
        .filter(|(var, _)| table.rows.iter().any(|row| row.board.known(*var).is_some()))
}

/// The sentence that says where the rows come from, without its full stop.
pub fn how_made(board: &Board, table: &Table) -> String {
    if let (None, &[Stage::Column(place)]) = (table.plan.start, &table.plan.stages[..]) {
        let line = Line::column(board, place).expect("the table was made from it");
        let (opening, rest) = opening(board, place, &line);
        return rest.map_or(opening.clone(), |rest| format!("{opening}; {rest}"));
    }
    let mut stages = table.plan.stages.iter().copied();
    let start = match (table.plan.start, table.plan.stages[0]) {
        (Some(var), _) => format!("Try each digit that {} can be", name(board, var)),
        (None, first) => {
            stages.next();
            match first {
                Stage::Column(place) => format!(
                    "List the ways to fill {}, where {}",
                    column(board, place),
                    as_on_the_page(board, place)
                ),
                Stage::Condition(index) => {
                    format!(
                        "List the ways in which {}",
                        demand(board, index, None)
                            .replace(" must be ", " is ")
                            .replace(" must hold", " holds")
                    )
                }
            }
        }
    };
    let (mut tasks, mut is_getting) = (Vec::new(), false);
    for stage in stages {
        let found = shown(table).filter(|(var, source)| *source == Some(stage) && !var.is_carry());
        let found: Vec<_> = found.map(|&(var, _)| name(board, var)).collect();
        let verb = if is_getting { "" } else { "get " };
        is_getting = !found.is_empty() && matches!(stage, Stage::Column(_));
        tasks.push(match stage {
            Stage::Column(place) if is_getting => {
                format!("{verb}{} from {}", listed(found), short_column(board, place))
            }
            Stage::Column(place) => format!("check {}", short_column(board, place)),
            Stage::Condition(index) => format!("use that {}", demand(board, index, None)),
        });
    }
    if tasks.is_empty() { start } else { format!("{start}; then {}", listed(tasks)) }
}

/// How many rows work, as the start of a sentence.
pub fn outcome(table: &Table) -> String {
    match table.cases().count() {
        0 => "No row works".to_owned(),
        1 => "Only one row works".to_owned(),
        count if count == table.rows.len() => format!("The digits left allow {count} ways"),
        count => format!("That leaves {count} rows"),
    }
}

pub fn drawn(board: &Board, table: &Table) -> CaseTable {
    let heading = |&(var, _): &(Var, _)| match var {
        Var::Carry(place) => {
            format!("carry into {}", short_column(board, place).trim_start_matches("the "))
        }
        _ => name(board, var),
    };
    let has_failures = table.cases().count() < table.rows.len();
    let success = if table.cases().count() == 1 { "works" } else { "possible" };
    let cells = |row: &Row| {
        let digits = shown(table)
            .map(|&(var, _)| row.board.known(var).map_or(String::new(), |value| value.to_string()));
        let verdict = row.failed.map_or(success.to_owned(), |stage| failure(&row.board, stage));
        digits.chain(has_failures.then_some(verdict)).collect()
    };
    CaseTable {
        headings: shown(table)
            .map(heading)
            .chain(has_failures.then(|| "Result".to_owned()))
            .collect(),
        rows: table.rows.iter().map(cells).collect(),
    }
}

/// Why a row cannot fit a stage.
fn failure(row: &Board, stage: Stage) -> String {
    let place = match stage {
        Stage::Column(place) => place,
        Stage::Condition(index) if open_in_condition(row, index).next().is_none() => {
            return demand(row, index, Some(&row.digits_so_far()));
        }
        Stage::Condition(index) => {
            return format!("{}, and no digits left fit", demand(row, index, None));
        }
    };
    let line = Line::column(row, place).expect("the row has been through this column");
    let says = as_on_the_page(row, place);
    let goal = says.replace(" ends in ", " end in ");
    let reason = mismatch(row, place).unwrap_or_else(|| match line.needed(row) {
        Some((var, needed)) if needed.count() == 0 => format!("no {} makes {goal}", name(row, var)),
        Some((_, needed)) if needed.count() <= 3 => work_out(row, &line).unwrap_or_default(),
        None if line.unknowns().next().is_none() => format!("no carry makes {goal}"),
        _ => format!("no digits that are left make {goal}"),
    });
    format!("{}: {reason}", short_column(row, place).trim_start_matches("the "))
}
