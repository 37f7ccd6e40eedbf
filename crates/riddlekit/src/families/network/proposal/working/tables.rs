//! A working that is set out in a table, as a line for each step.

use super::decision::Choice;
use super::lex::{self, Token};
use super::routes;
use super::vocabulary::{Meaning, meaning};
use crate::network::proposal::Places;
use crate::network::proposal::words::{MEASURES, TOTALS, is_one_of};

/// What a column holds, by its heading.
#[derive(Clone, Copy, PartialEq)]
enum Column {
    Route,
    Cost,
    /// A yes in it rejects the route.
    Objection,
    /// It counts only where it holds a decision.
    Other,
}

/// The text with each table rewritten. Cells are separated by bars, by tabs, or by commas under a row of
/// headings.
pub fn as_lines(places: &Places, text: &str) -> String {
    let lines: Vec<&str> = text.lines().collect();
    let rewrite = |lines: &[&str]| {
        let separator = separator(lines[0])?;
        let is_rule = |line: &&&str| line.chars().all(|symbol| "|-:= ".contains(symbol));
        let rows = lines.iter().filter(|line| !is_rule(line));
        let rows: Vec<Vec<&str>> =
            rows.map(|line| line.split(separator).map(str::trim).collect()).collect();
        rewritten(places, &rows, separator == ',')
    };
    let blocks = lines.chunk_by(|one, other| separator(one) == separator(other));
    blocks.map(|lines| rewrite(lines).unwrap_or_else(|| lines.join("\n")) + "\n").collect()
}

fn separator(line: &str) -> Option<char> {
    ['|', '\t', ','].into_iter().find(|&separator| line.contains(separator))
}

fn rewritten(places: &Places, rows: &[Vec<&str>], needs_headings: bool) -> Option<String> {
    let (top, below) = rows.split_first().filter(|(_, below)| !below.is_empty())?;
    let has_route = |cell: &&str| {
        let tokens = lex::tokens(places, cell).unwrap_or_default();
        routes::find(places, tokens).0.iter().any(Token::is_route)
    };
    if !top.iter().any(has_route) {
        let columns: Vec<Column> = top.iter().map(|heading| Column::of(heading)).collect();
        let is_headed =
            columns.contains(&Column::Route) && (!needs_headings || top.len() == below[0].len());
        let lines = below.iter().map(|row| step(columns.iter().copied().zip(row.iter().copied())));
        return is_headed.then(|| lines.collect());
    }
    // A table that is laid across has all its routes in its first row, and any headings at the left.
    if needs_headings || below.iter().any(|row| row.len() != top.len() || row.iter().any(has_route))
    {
        return None;
    }
    let first = top.iter().position(has_route)?;
    let column = |(index, row): (usize, &Vec<&str>)| match (index, row[..first].concat()) {
        (0, _) => Column::Route,
        (1, heading) if heading.is_empty() => Column::Cost,
        (_, heading) => Column::of(&heading),
    };
    let columns: Vec<Column> = rows.iter().enumerate().map(column).collect();
    let cells = |at: usize| columns.iter().copied().zip(rows.iter().map(move |row| row[at]));
    Some((first..top.len()).map(|at| step(cells(at))).collect())
}

/// The route, its cost and the decision, in that order.
fn step<'a>(cells: impl Iterator<Item = (Column, &'a str)>) -> String {
    let (mut route, mut cost, mut decision) = (Vec::new(), "", String::new());
    for (column, cell) in cells.filter(|(_, cell)| cell.contains(|symbol| !"-–— ".contains(symbol)))
    {
        let said = match words(cell).next().and_then(meaning) {
            Some(Meaning::Decision(said)) => Some(said.choice),
            _ => None,
        };
        let is_decisive = |word| {
            matches!(meaning(word), Some(Meaning::Decision(_) | Meaning::Cycle | Meaning::Not))
        };
        match column {
            Column::Route => route.push(cell),
            Column::Objection if said == Some(Choice::Reject) || is_one_of(cell, "none") => {}
            Column::Objection => decision += ", cycle",
            _ if words(cell).any(is_decisive) => decision.extend([", ", cell]),
            Column::Cost => cost = cell,
            Column::Other if words(cell).any(|word| is_one_of(word, TOTALS)) => route.push(cell),
            Column::Other => {}
        }
    }
    let cost = if cost.is_empty() { String::new() } else { format!(" ({cost})") };
    let is_pair = route.len() == 2 && !route.iter().any(|cell| cell.contains(' '));
    format!("{}{cost}{decision}\n", route.join(if is_pair { "-" } else { " " }))
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_part = |symbol: char| symbol.is_alphabetic() || "'✓✗".contains(symbol);
    text.split(move |symbol| !is_part(symbol)).filter(|word| !word.is_empty())
}

impl Column {
    fn of(heading: &str) -> Self {
        let has = |list: &str| words(heading).any(|word| is_one_of(word, list));
        let means = |wanted| words(heading).any(|word| meaning(word) == Some(wanted));
        if means(Meaning::Cycle) || has("reject rejected") && !has("accept accepted add added") {
            Self::Objection
        } else if has(TOTALS) || has("running cumulative") || means(Meaning::Options) {
            Self::Other
        } else if has(MEASURES) {
            Self::Cost
        } else if has("edge arc route link road from to") && !heading.contains('?') && !has("tree")
        {
            Self::Route
        } else {
            Self::Other
        }
    }
}
