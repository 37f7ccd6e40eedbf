//! The rows of a list, whether it was typed or saved from a spreadsheet.

use riddlekit::table::{self, Heading, NumberStyle, Table};
use riddlekit::{InputError, Number};

use super::List;

/// A line that should hold a puzzle.
pub struct Row {
    pub line: usize,
    /// The cells that are not empty, without those that a heading gives another meaning.
    pub cells: Vec<String>,
    /// The cell under the heading of the targets, if there is such a heading.
    pub target: Option<String>,
    /// The heading of a column that was left out, though it could be the targets, and its number here.
    pub rival_target: Option<(String, String)>,
}

/// Whether some cells are words, and no puzzle.
pub type IsHeading = fn(&[String]) -> bool;

#[derive(Clone, Copy, PartialEq)]
enum Column {
    Puzzle,
    Target,
    /// A number there is the target unless that has a column, and anything else a solution.
    Answer,
    /// Its heading says nothing, and other columns hold the puzzle.
    Unknown,
    Aside,
}

/// The rows, without blank lines, comments, titles and headings. `notes` say how they were read.
pub fn read(
    list: &List,
    is_heading: IsHeading,
    notes: &mut Vec<InputError>,
) -> Vec<Result<Row, InputError>> {
    let mut typed = typed_rows(&list.text).peekable();
    let mut titles = Vec::new();
    while let Some(Ok(title)) =
        typed.next_if(|row| row.as_ref().is_ok_and(|row| is_heading(&row.cells)))
    {
        titles.push(title.line);
    }
    let mut note = |line: Option<usize>, message: String| notes.push(list.fault(line, message));
    let table = headed(&list.text, &titles);
    for &line in titles
        .iter()
        .filter(|&&line| table.as_ref().is_none_or(|table| table.heading_line() != line))
    {
        let shown: String =
            list.text.lines().nth(line - 1).unwrap_or_default().trim().chars().take(40).collect();
        note(Some(line), format!("{shown:?} is taken for a heading"));
    }
    let Some(mut table) = table else {
        return typed.map(|row| row.map(|row| Row::of(row.line, row.cells))).collect();
    };
    let rows: Vec<_> = table.by_ref().collect();
    let mut columns = columns_under(table.headings());
    for (index, column) in
        columns.iter_mut().enumerate().filter(|(_, column)| **column == Column::Unknown)
    {
        let cells = || rows.iter().flatten().map(|row| row.cells[index].as_str());
        let is_whole = |cell: &str| {
            table.number_style().plain(cell).ok().is_none_or(|cell| cell.parse::<i64>().is_ok())
        };
        let is_count =
            rows.len() > 1 && cells().zip(1..).all(|(cell, number)| cell.parse() == Ok(number));
        if is_count || !cells().all(is_whole) {
            *column = Column::Aside;
        }
    }
    let is_left_out =
        |(_, column): &(&String, &Column)| matches!(column, Column::Aside | Column::Unknown);
    let left_out = table.headings().iter().zip(&columns).filter(is_left_out);
    let left_out: Vec<_> = left_out
        .filter(|(heading, _)| !heading.is_empty())
        .map(|(heading, _)| format!("{heading:?}"))
        .collect();
    if !left_out.is_empty() {
        note(
            Some(table.heading_line()),
            format!("these columns are left out: {}", left_out.join(", ")),
        );
    }
    table.note().into_iter().for_each(|message| note(None, message));
    let under = |row: table::Row| {
        let line = row.line;
        Row::under(row, table.headings(), &columns, table.number_style())
            .map_err(|error| error.on_line(line))
    };
    rows.into_iter().map(|row| row.and_then(under)).collect()
}

/// The table, if one of the titles has headings that set some column apart from the puzzle.
fn headed<'a>(text: &'a str, titles: &[usize]) -> Option<Table<&'a [u8]>> {
    let sets_apart = |cells: &[&str]| {
        cells.len() > 1
            && !cells.iter().any(|cell| cell.parse::<f64>().is_ok())
            && columns_under(cells).iter().any(|&column| column != Column::Puzzle)
    };
    let open = || Table::headed_by(text.as_bytes(), sets_apart).ok().flatten();
    // A title may have a comma, but then the lines under it do not fit it.
    let fits = |mut table: Table<&[u8]>| {
        let names_target = columns_under(table.headings()).contains(&Column::Target);
        titles.last() == Some(&table.heading_line())
            && (names_target || table.any(|row| row.is_ok()))
            || titles.contains(&table.heading_line()) && names_target
    };
    open().is_some_and(fits).then(open).flatten()
}

/// What each column holds.
fn columns_under(headings: &[impl AsRef<str>]) -> Vec<Column> {
    let named: Vec<_> = headings.iter().map(|heading| Heading::of(heading.as_ref())).collect();
    let has_puzzle = named
        .iter()
        .flatten()
        .any(|named| matches!(named, Heading::Puzzle | Heading::Numbers | Heading::Card));
    let has_others = named.iter().any(|named| matches!(named, None | Some(Heading::Question)));
    let column = |(index, named): (usize, &Option<Heading>)| match named {
        Some(Heading::Puzzle | Heading::Numbers | Heading::Card) => Column::Puzzle,
        Some(Heading::Target) => Column::Target,
        Some(Heading::Answer) => Column::Answer,
        Some(Heading::Question) if has_puzzle => Column::Aside,
        Some(Heading::Id) if !has_puzzle && !has_others => Column::Puzzle,
        Some(
            Heading::Id
            | Heading::RowNumber
            | Heading::Name
            | Heading::Remark
            | Heading::Solution
            | Heading::Solvable,
        ) => Column::Aside,
        // A data frame's index has a blank heading, and so have the other cells under a merged one.
        None if headings[index].as_ref().is_empty() => {
            if index == 0 {
                Column::Aside
            } else {
                Column::Puzzle
            }
        }
        _ if has_puzzle => Column::Unknown,
        _ => Column::Puzzle,
    };
    named.iter().enumerate().map(column).collect()
}

impl Row {
    fn of(line: usize, cells: Vec<String>) -> Self {
        let tidy = |cell: &String| {
            cell.replace(['\u{200B}', '\u{FEFF}'], "").trim().trim_matches('\'').to_owned()
        };
        let mut cells: Vec<String> =
            cells.iter().map(tidy).filter(|cell| !cell.is_empty()).collect();
        if let Some(first) = cells.first_mut() {
            *first = without_label(first).to_owned();
        }
        cells.retain(|cell| !cell.is_empty());
        Self { line, cells, target: None, rival_target: None }
    }

    fn under(
        row: table::Row,
        headings: &[String],
        columns: &[Column],
        style: NumberStyle,
    ) -> Result<Self, InputError> {
        let cells_of = |wanted: Column| {
            let all = row.cells.iter().enumerate();
            all.filter(move |&(index, _)| columns[index] == wanted)
        };
        let number =
            |cell: &str| Ok::<_, InputError>(style.plain(cell.trim_matches('\''))?.into_owned());
        let mut cells: Vec<String> = cells_of(Column::Puzzle)
            .map(|(_, cell)| cell.clone())
            .filter(|cell| !cell.is_empty())
            .collect();
        // A hand in several columns has one number in each.
        if cells.len() > 1 {
            cells = cells.iter().map(|cell| number(cell)).collect::<Result<_, _>>()?;
        }
        let mut read = Self::of(row.line, cells);
        let mut targets = cells_of(Column::Target).map(|(_, cell)| cell);
        read.target = targets.next().map(|cell| number(cell)).transpose()?;
        if targets.any(|other| number(other).ok() != read.target) {
            return Err(InputError::new("two columns give it different targets"));
        }
        for (_, cell) in cells_of(Column::Answer) {
            if read.target.is_none() {
                read.target = Some(number(cell)?).filter(|cell| cell.parse::<Number>().is_ok());
            }
        }
        read.rival_target = cells_of(Column::Unknown)
            .next()
            .map(|(index, cell)| (headings[index].clone(), cell.clone()));
        Ok(read)
    }
}

/// The lines that are not blank or comments, each cut at whatever separates its cells.
fn typed_rows(text: &str) -> impl Iterator<Item = Result<table::Row, InputError>> {
    let row = |(line, text): (usize, &str)| {
        let text =
            without_comment(text.trim_matches(['\u{FEFF}', '\x1A', ' '])).replace(['“', '”'], "\"");
        let cells = match text.split_once(':') {
            Some(("numbers" | "alphametic", _)) => {
                Ok(text.split('\t').map(str::to_owned).collect())
            }
            _ => table::cells_of_line(&text),
        };
        cells.map(|cells| table::Row { line, cells }).map_err(|error| error.on_line(line))
    };
    (1..)
        .zip(text.lines())
        .map(row)
        .filter(|row| !row.as_ref().is_ok_and(|row| row.cells.is_empty()))
}

/// A line as far as a `#` that stands after a space, and is not in quotes.
fn without_comment(line: &str) -> &str {
    let opens_comment = |&(at, _): &(usize, &str)| {
        line[..at]
            .ends_with(|before: char| before == ' ' || before.is_alphanumeric() || before == ']')
            && line[..at].matches('"').count().is_multiple_of(2)
    };
    line.match_indices('#').find(opens_comment).map_or(line, |(at, _)| line[..at].trim_end())
}

/// Without the `3.`, `3)`, `c)` or bullet of a list that was pasted from a document.
fn without_label(cell: &str) -> &str {
    let (first, rest) = cell.split_once(char::is_whitespace).unwrap_or((cell, ""));
    let is_count = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let is_label = matches!(first.as_bytes(), [b'-' | b'*'] | [b'a'..=b'z', b')'])
        || first == "•"
        || first.strip_suffix(['.', ')']).is_some_and(is_count);
    if is_label { rest.trim() } else { cell }
}
