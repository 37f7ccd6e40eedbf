//! The explanation of an alphametic: its steps, with their pictures and their tables.

use riddlekit::alphametic::{self, CaseTable, Puzzle, Solution};
use riddlekit::{Budget, ExplainOptions};
use unicode_normalization::char::is_combining_mark;

use crate::Error;
use crate::entry::{Blocks, Figure};
use crate::layout::{Area, BLACK, Canvas, DARK, GREY, PALE, Paragraph, Type};

const SYMBOL: Type = Type::bold(8.0).centred();
const CARRY: Type = Type::regular(6.5).inked(DARK).centred();
const NOTE: Type = Type::regular(7.0).inked(DARK);
const CELL: Type = Type::regular(7.5);
const HEADING: Type = Type::bold(7.5);
const LINE: f32 = 9.5;

/// The width of a character of a picture, which has a space after each letter.
const PITCH: f32 = 4.8;
const RULE_ROOM: f32 = 3.0;
const GUTTER: f32 = 8.0;

/// A longer table is cut into parts, each with the headings, so that a column can end in it.
const MOST_ROWS: usize = 12;
const LEAST_LAST_COLUMN: f32 = 70.0;

pub fn working(puzzle: &Puzzle, solution: &Solution, budget: &Budget) -> Result<Blocks, Error> {
    let Ok(explanation) = alphametic::explain(puzzle, &ExplainOptions::default(), budget) else {
        let text = format!(
            "This kind of puzzle has no explanation step by step. To check it, put in the digits: {}.",
            solution.to_string().replace('*', "×").replace('/', "÷").replace('-', "−")
        );
        return Ok(vec![Box::new(Paragraph::new(text))]);
    };
    explanation.status.is_solved()?;
    let mut blocks: Blocks = Vec::new();
    let clues: Vec<_> =
        puzzle.clues().map(|(letter, digit)| format!("{letter} = {digit}")).collect();
    let given = (!clues.is_empty()).then(|| format!("Given at the start: {}.", clues.join(", ")));
    for remark in given.into_iter().chain(explanation.preface) {
        blocks.push(Box::new(Paragraph::new(remark)));
    }
    for (number, step) in (1..).zip(explanation.steps) {
        let indent = Paragraph::indent(step.depth);
        blocks.push(Box::new(Paragraph::step(number, step.depth, step.text)));
        if let Some(CaseTable { headings, rows, .. }) = step.table {
            for rows in rows.chunks(MOST_ROWS) {
                let rows = [headings.clone()].into_iter().chain(rows.to_vec()).collect();
                blocks.push(Box::new(Cases { indent, rows }));
            }
        }
        if let Some(picture) = step.picture {
            blocks.push(Box::new(Picture::new(&picture, indent)));
        }
    }
    Ok(blocks)
}

/// The sum as it stands after a step.
struct Picture {
    indent: f32,
    /// How many characters wide the sum is.
    columns: usize,
    /// The characters of the sum, and the words beside them.
    lines: Vec<(Vec<String>, String)>,
}

impl Picture {
    /// Reads lines for a font of fixed width, in which the rule is as wide as the sum.
    fn new(text: &str, indent: f32) -> Self {
        let lines: Vec<Vec<String>> = text.lines().map(characters).collect();
        let rule = |line: &Vec<String>| line.iter().take_while(|symbol| *symbol == "-").count();
        let widest = lines.iter().map(Vec::len).max().unwrap_or(0);
        let columns = lines.iter().map(rule).find(|&dashes| dashes > 1).unwrap_or(widest);
        let cut = |mut line: Vec<String>| {
            let note = line.split_off(columns.min(line.len())).concat();
            (line, note.trim().to_owned())
        };
        Self { indent, columns, lines: lines.into_iter().map(cut).collect() }
    }

    fn notes_start(&self) -> f32 {
        self.indent + PITCH * self.columns as f32 + GUTTER
    }
}

fn is_rule(symbols: &[String]) -> bool {
    symbols.len() > 1 && symbols.iter().all(|symbol| symbol == "-")
}

/// Each character with its accents.
fn characters(line: &str) -> Vec<String> {
    let mut characters: Vec<String> = Vec::new();
    for symbol in line.chars() {
        match characters.last_mut() {
            Some(last) if is_combining_mark(symbol) => last.push(symbol),
            _ => characters.push(symbol.into()),
        }
    }
    characters
}

impl Figure for Picture {
    fn least_width(&self) -> f32 {
        self.notes_start() + 0.75 * (self.ample_width() - self.notes_start())
    }

    fn ample_width(&self) -> f32 {
        let notes = self.lines.iter().map(|(_, note)| NOTE.width(note));
        self.notes_start() + 0.85 * notes.fold(0.0, f32::max)
    }

    fn height(&self, _: f32) -> f32 {
        let heights =
            self.lines.iter().map(|(line, _)| if is_rule(line) { RULE_ROOM } else { LINE });
        heights.sum::<f32>() + 1.0
    }

    fn draw(&self, canvas: &mut Canvas, area: Area) {
        let (left, notes, mut y) = (area.x + self.indent, area.x + self.notes_start(), area.y);
        for (symbols, note) in &self.lines {
            if is_rule(symbols) {
                let level = y + RULE_ROOM / 2.0;
                canvas.line([left, level], [notes - GUTTER + 2.0, level], (BLACK, 0.7));
                y += RULE_ROOM;
            } else {
                // Only the carries have words beside them.
                let style = if note.is_empty() { SYMBOL } else { CARRY };
                y += LINE;
                for (column, symbol) in
                    symbols.iter().enumerate().filter(|(_, symbol)| *symbol != " ")
                {
                    let at = [left + PITCH * (column as f32 + 0.5), y - 2.0];
                    canvas.text(at, &symbol.replace('-', "−"), style);
                }
            }
            if !note.is_empty() {
                canvas.text([notes, y - 2.0], note, NOTE.within(note, area.right() - notes));
            }
        }
    }
}

/// A table of cases, with the headings as its first row.
struct Cases {
    indent: f32,
    rows: Vec<Vec<String>>,
}

impl Cases {
    fn style(row: usize) -> Type {
        if row == 0 { HEADING } else { CELL }
    }

    /// The width of each column. Headings wrap, and so does the last column if it must.
    fn widths(&self, room: f32) -> Vec<f32> {
        let natural = |column: usize| {
            let heading = self.rows[0][column].split(' ').map(|word| HEADING.width(word));
            let cells = self.rows[1..].iter().map(|row| CELL.width(&row[column]));
            heading.chain(cells).fold(0.0, f32::max)
        };
        let last = self.rows[0].len() - 1;
        let mut widths: Vec<f32> = (0..last).map(natural).collect();
        let left = room - self.indent - widths.iter().map(|width| width + GUTTER).sum::<f32>();
        widths.push(natural(last).min(left.max(LEAST_LAST_COLUMN)));
        widths
    }

    /// The lines of each cell of each row.
    fn cells(&self, widths: &[f32]) -> impl Iterator<Item = Vec<Vec<String>>> {
        self.rows.iter().enumerate().map(move |(index, row)| {
            let cells = row.iter().zip(widths);
            cells.map(|(cell, &width)| Self::style(index).paragraph(cell, width)).collect()
        })
    }

    fn row_height(cells: &[Vec<String>]) -> f32 {
        LINE * cells.iter().map(Vec::len).max().unwrap_or(1) as f32 + 2.0
    }
}

impl Figure for Cases {
    fn least_width(&self) -> f32 {
        self.indent + self.widths(0.0).iter().map(|width| width + GUTTER).sum::<f32>() - GUTTER
    }

    fn ample_width(&self) -> f32 {
        self.least_width()
    }

    fn height(&self, width: f32) -> f32 {
        self.cells(&self.widths(width)).map(|cells| Self::row_height(&cells)).sum()
    }

    fn draw(&self, canvas: &mut Canvas, area: Area) {
        let (widths, left, mut y) = (self.widths(area.width), area.x + self.indent, area.y);
        for (index, cells) in self.cells(&widths).enumerate() {
            let mut x = left;
            for (lines, width) in cells.iter().zip(&widths) {
                for (number, line) in (1u16..).zip(lines).filter(|(_, line)| !line.is_empty()) {
                    canvas.text([x, y + LINE * f32::from(number) - 1.0], line, Self::style(index));
                }
                x += width + GUTTER;
            }
            y += Self::row_height(&cells);
            let ink = if index == 0 { GREY } else { PALE };
            canvas.line([left, y], [x - GUTTER, y], (ink, 0.4));
        }
    }
}
