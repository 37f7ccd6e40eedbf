//! Finding the words of a file, among its titles, headings and other columns.

use super::words::{WordList, entries, word_of};
use crate::InputError;
use crate::alphametic::letters::Spelling;
use crate::base::table::{Heading, Row, Table};
use crate::base::text::{listed, quoted};

impl WordList {
    /// Reads a file, which may be a table with a column headed `word`, or have a title over its
    /// words. [`WordList::reading`] says what was left out.
    pub fn read(text: &str) -> Result<Self, InputError> {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let lines: Vec<(usize, &str)> =
            (1..).zip(text.lines()).filter(|(_, line)| entries(line).next().is_some()).collect();
        let titles = count_titles(&lines)?;
        let (above, below) = lines.split_at(titles);
        if let Some(list) = from_table(&text, below.first().map_or(usize::MAX, |&(line, _)| line))?
        {
            return Ok(list);
        }
        let (mut list, spelling) = (Self::default(), Spelling::default().for_text(&text));
        below.iter().for_each(|&(line, text)| list.add_line(line, text, spelling));
        list.reading = above.last().map(|&(line, text)| {
            format!("the words are read from under {} on line {line}", quoted(text.trim()))
        });
        Ok(list)
    }
}

/// How many lines are titles. One is if it names a list of words, or has a number or a colon that
/// the lines of words lack.
fn count_titles(lines: &[(usize, &str)]) -> Result<usize, InputError> {
    const MOST_TITLES: usize = 5;
    let width = |line: &str| entries(line).count();
    let has_digit = |line: &str| entries(line).any(|entry| entry.contains(char::is_numeric));
    let body = &lines[lines.len().saturating_sub(1).min(MOST_TITLES)..];
    let is_column = body.iter().filter(|(_, line)| width(line) == 1).count() * 2 > body.len();
    let is_numbered = body.iter().any(|(_, line)| has_digit(line));
    let is_title = |index: usize, line: &str| {
        let names_list = |entry: &str| {
            Heading::of(entry) == Some(Heading::Word)
                || width(line) > 1
                    && ["list", "names"].iter().any(|word| entry.eq_ignore_ascii_case(word))
        };
        let is_first_word = index > 0 && width(line) == 1 && width(lines[index - 1].1) == 1;
        // `Name` over `ada` is a heading, and `name` over `ada` a word.
        let is_capitalised =
            |line: &str| line.starts_with(char::is_uppercase) && line.contains(char::is_lowercase);
        let stands_out =
            index == 0 && is_capitalised(line) && Heading::of(line) == Some(Heading::Name);
        line.trim_end().ends_with(':')
            || has_digit(line) && !is_numbered
            || (is_column || width(line) == 1) && entries(line).any(names_list) && !is_first_word
            || stands_out
    };
    let candidates = &lines[..lines.len() - body.len()];
    let count = candidates
        .iter()
        .enumerate()
        .take_while(|(index, (_, line))| is_title(*index, line))
        .count();
    if let [(line, first), rest @ ..] = &lines[count..]
        && rest.len() > 2
        && width(first) > 1
        && !first.trim_end_matches([',', ';', '\t']).contains([',', ';', '\t'])
        && rest.iter().all(|(_, line)| width(line) == 1)
    {
        let advice = "put # before a title, or one word on each line";
        let message = format!("{} could be a title or words: {advice}", quoted(first.trim()));
        return Err(InputError::new(message).on_line(*line));
    }
    Ok(count)
}

/// The words of a table of several columns, whose headings are on `last_line` at the latest.
fn from_table(text: &str, last_line: usize) -> Result<Option<WordList>, InputError> {
    let is_heading =
        |cell: &&str| cell.is_empty() || *cell == "#" || cell.starts_with(char::is_alphabetic);
    let table =
        Table::headed_by(text.as_bytes(), |cells| cells.len() > 1 && cells.iter().all(is_heading));
    let Some(mut table) = table?.filter(|table| table.heading_line() <= last_line) else {
        return Ok(None);
    };
    let rows: Vec<Result<Row, InputError>> = table.by_ref().collect();
    let spelling = Spelling::default().for_text(text);
    let all = 0..table.headings().len();
    let headed = |wanted| {
        all.clone()
            .filter(|&index| Heading::of(&table.headings()[index]) == Some(wanted))
            .collect::<Vec<_>>()
    };
    let cells = |index: usize| {
        rows.iter()
            .flatten()
            .map(move |row| row.cells[index].as_str())
            .filter(|cell| !cell.is_empty())
    };
    let has_words = |&index: &usize| {
        2 * cells(index).filter(|cell| word_of(cell, spelling).is_some()).count()
            > cells(index).count()
    };
    let is_filled = |&index: &usize| cells(index).next().is_some();
    // A word over a column of numbers shows that the row is headings, whatever they say.
    let is_table = all
        .clone()
        .filter(is_filled)
        .any(|index| cells(index).all(|cell| cell.starts_with(char::is_numeric)));
    let is_known =
        all.clone().filter(|&index| Heading::of(&table.headings()[index]).is_some()).count() > 1;
    let mut columns = headed(Heading::Word);
    if columns.is_empty() && (is_table || is_known) {
        columns = headed(Heading::Name);
    }
    if columns.is_empty() && is_table {
        columns = all.filter(has_words).collect();
        if columns.len() > 1 {
            let names = listed(columns.iter().map(|&index| quoted(&table.headings()[index])));
            let message = format!("{names} all hold words: head the ones to use `word`");
            return Err(InputError::new(message).on_line(table.heading_line()));
        }
    }
    if !columns.iter().any(is_filled) {
        return Ok(None);
    }
    let mut list = WordList::default();
    for row in rows {
        let row = row?;
        columns.iter().for_each(|&index| list.add_line(row.line, &row.cells[index], spelling));
    }
    let names = listed(columns.iter().map(|&index| quoted(&table.headings()[index])));
    list.reading =
        Some(format!("the words are read from under {names} on line {}", table.heading_line()));
    Ok(Some(list))
}
