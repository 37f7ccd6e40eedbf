//! A sum in letters, the same in boxes for its digits, and a table of the letters.

use super::grid::{Grid, Slot};
use crate::entry::Figure;
use crate::layout::{Area, BLACK, Canvas, DARK, GREY, PALE, Point, Type, WASH, WHITE, words};

/// The distance between columns of boxes: the most, enough to write in, and the least.
const MOST_PITCH: f32 = 23.0;
const AMPLE_PITCH: f32 = 15.5;
const LEAST_PITCH: f32 = 12.0;
const KEY_PITCH: f32 = 16.0;

/// How much closer letters stand than boxes.
const LETTER_SHARE: f32 = 0.68;
const GUTTER: f32 = 12.0;
const RULE_ROOM: f32 = 5.0;

/// How far an exponent stands above its base.
const RISE: f32 = 8.0;

/// The table has a cell for each letter, and under that one for its digit.
const CELL: f32 = 20.0;
const HEAD: f32 = 13.0;
const TABLE_GAP: f32 = 10.0;

/// The room for a pupil's digits to cross out, and for notes.
const NOTES: f32 = 54.0;
const LINE: f32 = 18.0;

const TERM_TYPE: Type = Type::regular(9.5);
const TERM_LINE: f32 = 13.0;

pub struct Sum {
    pub grid: Grid,
    /// The conditions and the question, a sentence each.
    pub terms: Vec<String>,
    pub is_key: bool,
}

impl Sum {
    /// How many pitches wide it is. Letters stand beside stacked boxes, and above a line of them.
    fn span(&self) -> (f32, f32) {
        let columns = self.grid.columns() as f32;
        if self.grid.is_stacked { (columns * (1.0 + LETTER_SHARE), GUTTER) } else { (columns, 0.0) }
    }

    fn width_at(&self, pitch: f32) -> f32 {
        self.span().0 * pitch + self.span().1
    }

    fn pitch(&self, width: f32) -> f32 {
        let most = if self.is_key { KEY_PITCH } else { MOST_PITCH };
        ((width - self.span().1) / self.span().0).min(most)
    }

    fn row_height(pitch: f32) -> f32 {
        0.6 * pitch + 10.0
    }

    fn grid_height(&self, pitch: f32) -> f32 {
        let rules = self.grid.rows.iter().filter(|row| row.rule.is_some()).count();
        let rises: f32 = self.grid.rows.iter().map(|row| RISE * f32::from(row.top_level())).sum();
        self.grid.rows.len() as f32 * Self::row_height(pitch) + rules as f32 * RULE_ROOM + rises
    }

    fn sums_height(&self, pitch: f32) -> f32 {
        self.grid_height(pitch) * if self.grid.is_stacked { 1.0 } else { 2.0 }
    }

    fn term_lines(&self, width: f32) -> Vec<String> {
        self.terms.iter().flat_map(|term| TERM_TYPE.paragraph(term, width)).collect()
    }

    fn terms_height(&self, width: f32) -> f32 {
        match self.term_lines(width).len() {
            0 => 0.0,
            lines => (lines as f32 + 0.5) * TERM_LINE,
        }
    }

    fn cell_height(&self) -> f32 {
        if self.is_key { 15.0 } else { 18.0 }
    }

    fn table_height(&self, width: f32) -> f32 {
        let rows = self.grid.letters.len().div_ceil(cells_across(width));
        rows as f32 * (TABLE_GAP + HEAD + self.cell_height())
    }

    fn draw_grid(&self, canvas: &mut Canvas, [left, mut y]: Point, pitch: f32, in_boxes: bool) {
        let (height, size) = (Self::row_height(pitch), (0.62 * pitch).clamp(8.5, 13.0));
        let is_close = self.grid.is_stacked && !in_boxes;
        let pitch = if is_close { pitch * LETTER_SHARE } else { pitch };
        let edge = |column: usize| left + pitch * column as f32;
        for row in &self.grid.rows {
            if let Some((start, end)) = row.rule {
                let level = y + RULE_ROOM / 2.0;
                canvas.line([edge(start) + 1.0, level], [edge(end) - 1.0, level], (BLACK, 1.1));
                y += RULE_ROOM;
            }
            y += RISE * f32::from(row.top_level());
            for (column, (slot, &level)) in row.slots.iter().zip(&row.levels).enumerate() {
                let at = [edge(column) + pitch / 2.0, y + height / 2.0 - RISE * f32::from(level)];
                let size = if level > 0 { 0.78 * size } else { size };
                match slot {
                    Slot::Blank => {}
                    Slot::Fixed(sign) => canvas.label(at, sign, Type::regular(size)),
                    Slot::Unknown(letter, _) if !in_boxes => {
                        canvas.label(at, letter, Type::bold(size).within(letter, 1.05 * pitch));
                    }
                    Slot::Unknown(letter, digit) => {
                        let area = Area::around(at, pitch - 2.0, height - 2.0);
                        let rim = if self.is_key { PALE } else { GREY };
                        let is_given = self.grid.given.contains(letter);
                        canvas.rounded(area, 2.0, is_given.then_some(WASH), Some((rim, 0.7)));
                        if self.is_key || is_given {
                            canvas.label(at, digit, Type::bold(size));
                        }
                    }
                }
            }
            y += height;
        }
    }

    fn draw_table(&self, canvas: &mut Canvas, area: Area, mut y: f32) {
        for letters in self.grid.letters.chunks(cells_across(area.width)) {
            y += TABLE_GAP;
            for (column, (letter, value)) in letters.iter().enumerate() {
                let head = Area::new(area.x + CELL * column as f32, y, CELL, HEAD);
                let cell = Area { y: head.bottom(), height: self.cell_height(), ..head };
                canvas.rounded(head, 0.0, Some(WASH), Some((GREY, 0.6)));
                canvas.rounded(cell, 0.0, Some(WHITE), Some((GREY, 0.6)));
                canvas.label(head.centre(), letter, Type::bold(8.5));
                if self.is_key || self.grid.given.contains(letter) {
                    canvas.label(cell.centre(), &value.to_string(), Type::regular(9.5));
                }
            }
            y += HEAD + self.cell_height();
        }
    }

    /// Lines to work on from `top` down, and under them the digits to cross out.
    fn draw_notes(&self, canvas: &mut Canvas, area: Area, top: f32) {
        let (style, y) = (Type::regular(8.0).inked(DARK), area.bottom() - 4.0);
        let room = y - 10.0 - top;
        let lines = (room / LINE).floor();
        for line in 1..=lines as u16 {
            let y = top + room * f32::from(line) / lines;
            canvas.line([area.x, y], [area.right(), y], (PALE, 0.5));
        }
        let lead = style.width("Digits") + 4.0;
        let pitch = ((area.width - lead) / self.grid.digits.len() as f32).min(CELL);
        canvas.label([area.x + style.width("Digits") / 2.0, y], "Digits", style);
        for (column, digit) in self.grid.digits.iter().enumerate() {
            let at = [area.x + lead + pitch * (column as f32 + 0.5), y];
            canvas.label(at, &digit.to_string(), style.within("00", 0.8 * pitch));
        }
    }
}

fn cells_across(width: f32) -> usize {
    (width / CELL) as usize
}

impl Figure for Sum {
    fn least_width(&self) -> f32 {
        let words = self.terms.iter().flat_map(|term| words(term));
        let floor = if self.terms.is_empty() { 0.0 } else { 5.0 * CELL };
        words
            .map(|word| TERM_TYPE.width(word))
            .fold(self.width_at(LEAST_PITCH).max(floor), f32::max)
    }

    fn ample_width(&self) -> f32 {
        let digits = 15.0 * self.grid.digits.len() as f32;
        if self.is_key {
            self.least_width()
        } else {
            self.width_at(AMPLE_PITCH).max(digits).max(self.least_width())
        }
    }

    fn height(&self, width: f32) -> f32 {
        let notes = if self.is_key { 0.0 } else { NOTES };
        self.sums_height(self.pitch(width))
            + self.terms_height(width)
            + self.table_height(width)
            + notes
    }

    fn draw(&self, canvas: &mut Canvas, area: Area) {
        let pitch = self.pitch(area.width);
        let letters_width = self.grid.columns() as f32 * pitch * LETTER_SHARE;
        let spare = (area.width - self.width_at(pitch)).min(2.0 * GUTTER);
        let boxes = match self.grid.is_stacked {
            true => [area.x + letters_width + GUTTER + spare, area.y],
            false => [area.x, area.y + self.grid_height(pitch)],
        };
        self.draw_grid(canvas, [area.x, area.y], pitch, false);
        self.draw_grid(canvas, boxes, pitch, true);
        let terms = area.y + self.sums_height(pitch);
        for (number, line) in (1u16..).zip(self.term_lines(area.width)) {
            canvas.formula(
                [area.x, terms + (f32::from(number) + 0.2) * TERM_LINE],
                &line,
                TERM_TYPE,
            );
        }
        let table = terms + self.terms_height(area.width);
        self.draw_table(canvas, area, table);
        if !self.is_key {
            self.draw_notes(canvas, area, table + self.table_height(area.width));
        }
    }
}
